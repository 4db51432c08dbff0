"""A level's card in the picker."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton

from hre_studio.core.wording import counted
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.grid.playtest.stars import paint_stars
from hre_studio.ui.widgets.basic import plain_tip

CARD = QSize(184, 172)
PICTURE = QSize(182, 112)
_Align = Qt.AlignmentFlag
_LEFT, _RIGHT = _Align.AlignLeft | _Align.AlignVCenter, _Align.AlignRight | _Align.AlignVCenter


class CardFace(NamedTuple):
    """What a card says."""

    number: int
    title: str
    stars: int | None = 0
    """None if the level has none to win."""
    status: str = ""
    lock: str = ""
    """Why the level cannot be played."""
    is_next: bool = False


class LevelCard(QPushButton):
    """Shows a level's puzzle, title and stars. A locked one shows what it waits for instead."""

    def __init__(self, look: Look, face: CardFace) -> None:
        super().__init__()
        self._look, self.face = look, face
        self.picture: QImage | None = None
        self.setFixedSize(CARD)
        self.setAutoDefault(True)  # So that Enter presses it.
        self.setEnabled(not face.lock)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        stars = "" if face.stars is None else counted(face.stars, "star")
        told = f"{face.number}. {face.title}", face.lock or stars, face.status
        self.setAccessibleName(", ".join(filter(None, told)))
        self.setToolTip(plain_tip("\n".join(filter(None, told))))

    def show_picture(self, picture: QImage) -> None:
        self.picture = picture
        self.update()

    def paintEvent(self, event: QPaintEvent, /) -> None:
        face, colour = self.face, self._look.theme.colour
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 10, 10)
        is_lit = self.isEnabled() and (self.underMouse() or self.hasFocus())
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.fillPath(outline, colour("window" if face.lock else "panel"))
            painter.setClipPath(outline)
            self._paint_top(painter, QRect(1, 1, PICTURE.width(), PICTURE.height()))
            painter.setClipping(False)
            self._paint_caption(painter)
            painter.strokePath(outline, QPen(colour("accent" if is_lit else "border"), 1 + is_lit))

    def _paint_top(self, painter: QPainter, box: QRect) -> None:
        if self.face.lock:
            icon = QRect(box.center().x() - 15, box.top() + 24, 30, 30)
            self._look.icon("lock-outline", "muted").paint(painter, icon)
            painter.setPen(self._look.theme.colour("muted"))
            flags = _Align.AlignHCenter | _Align.AlignTop | Qt.TextFlag.TextWordWrap
            painter.drawText(box.adjusted(10, 62, -10, 0), flags, self.face.lock)
        elif self.picture:
            painter.drawImage(box, self.picture)

    def _paint_caption(self, painter: QPainter) -> None:
        face, colour, font = self.face, self._look.theme.colour, self.font()
        line = QRect(12, PICTURE.height() + 7, self.width() - 24, 22)
        below = line.translated(0, 24)
        if face.stars is not None and not face.lock:
            paint_stars(painter, self._look, QRectF(below.x(), below.y() + 1, 60, 20), face.stars)
        painter.setPen(colour("accent" if face.is_next else "muted"))
        painter.drawText(below, _RIGHT, face.status)
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(colour("muted" if face.lock else "text"))
        title = " ".join(f"{face.number}. {face.title}".split())
        elided = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, line.width())
        painter.drawText(line, _LEFT, elided)
