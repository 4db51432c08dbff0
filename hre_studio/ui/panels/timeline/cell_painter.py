"""Paints the cells of a timeline: what one lane holds at one step."""

from functools import lru_cache, partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPen, QPixmap

from hre_studio.ui.editor.runner import Chip, LaneCell
from hre_studio.ui.graphics.theme import Theme, readable_on

HEIGHT = 13
_UNCLIPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_MOST_KEPT = 2048


def _picture_of(theme: Theme, font: QFont, ratio: float, cell: LaneCell, width: int) -> QPixmap:
    """Paints a cell, with a pixel to spare on each side for the outline."""
    picture = QPixmap(QSize(width + 3, HEIGHT + 3) * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        if cell.is_divided:
            painter.fillRect(QRectF(0, 0, 1, HEIGHT + 3), theme.colour("muted"))
        CellPainter(painter, theme, font).cell(QRectF(1, 1, width, HEIGHT), cell)
    return picture


class CellPixmaps:
    """Caches pictures of cells: most recur, and copying is ten times as fast as painting."""

    def __init__(self, theme: Theme, font: QFont, ratio: float) -> None:
        self.style = theme, font, ratio
        self.of = lru_cache(_MOST_KEPT)(partial(_picture_of, theme, font, ratio))


class CellPainter:
    """Paints the fills, chips and texts of cells."""

    def __init__(self, painter: QPainter, theme: Theme, font: QFont) -> None:
        self._painter, self._theme, self._bold = painter, theme, QFont(font)
        self._bold.setPixelSize(10)
        self._bold.setBold(True)

    def cell(self, box: QRectF, cell: LaneCell) -> None:
        is_roomy = box.width() >= 13
        if cell.gauge:
            height = box.height() * cell.gauge
            self.fill(QRectF(box.right() - 3, box.bottom() - height, 3, height), "muted")
        if is_roomy and not cell.chips:
            box = box.adjusted(1, 0, -4, 0)
        if cell.fill:
            self.fill(box, cell.fill)
        for index, chip in enumerate(cell.chips):
            width = min((box.width() - 2 * is_roomy) / len(cell.chips), max(20, 8 * len(chip.mark)))
            left = box.center().x() + (index - len(cell.chips) / 2) * width
            self.chip(QRectF(left, box.top(), width, box.height()), chip)
        if cell.outline and (is_roomy or not cell.fill):
            is_loud = is_roomy and cell.outline == "error"
            self._painter.setPen(QPen(self._theme.colour(cell.outline), 1 + is_loud))
            self._painter.drawRect(box)
        elif is_roomy and cell.fill.startswith("#"):
            self._edge(box)
        if cell.text and is_roomy:
            self.text(box, cell.text, cell.fill)

    def chip(self, box: QRectF, chip: Chip) -> None:
        self.fill(box, chip.colour)
        if box.width() >= 7:
            self._edge(box)
            self.text(box, chip.mark, chip.colour)

    def _edge(self, box: QRectF) -> None:
        """Outlines a chip, since a white one would vanish on the light theme."""
        self._painter.setPen(self._theme.colour("border"))
        self._painter.drawRect(box)

    def fill(self, box: QRectF, colour: str) -> None:
        self._painter.fillRect(box, self._theme.colour(colour))

    def text(self, box: QRectF, text: str, background: str) -> None:
        self._painter.setFont(self._bold)
        if self._painter.fontMetrics().horizontalAdvance(text) <= box.width() + 1:
            ink = readable_on(self._theme.hex(background)) if background else "muted"
            self._painter.setPen(self._theme.colour(ink))
            self._painter.drawText(box, _UNCLIPPED, text)
