"""Paints the visible part of a timeline: the ruler, and each lane with its name."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen

from hre_studio.ui.editor.runner import Timeline
from hre_studio.ui.panels.timeline.cell_painter import HEIGHT, CellPainter, CellPixmaps

RULER, LANE, NAMES = 18, 16, 112
NARROWEST = 4
"""Where steps get less room than this, only some are shown."""
_CENTRED = Qt.AlignmentFlag.AlignCenter
_AT_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class Axis:
    """Maps the visible steps and lanes to pixels and back."""

    first: float = 0
    pitch: float = 28
    """Pixels a step."""
    top_lane: int = 0
    width: int = 0
    height: int = 0

    @property
    def span(self) -> float:
        return max(self.width - NAMES, 1) / self.pitch

    def x_of(self, step: float) -> float:
        return NAMES + (step - self.first) * self.pitch

    def step_at(self, x: float) -> int:
        return math.floor(self.first + (x - NAMES) / self.pitch)

    def y_of(self, lane: int) -> int:
        return RULER + (lane - self.top_lane) * LANE

    def lane_at(self, y: float) -> int | None:
        return self.top_lane + int(y - RULER) // LANE if y >= RULER else None

    def steps(self, last: int, stride: int) -> range:
        start = int(self.first) // stride * stride
        return range(start, min(last, int(self.first + self.span)) + 1, stride)


class LanePainter(CellPainter):
    """Paints the lanes, the ruler and its markers."""

    def __init__(self, painter: QPainter, axis: Axis, pictures: CellPixmaps) -> None:
        theme, font, _ = pictures.style
        super().__init__(painter, theme, font)
        self._axis, self._pictures, self._font = axis, pictures, QFont(font)
        self._font.setPixelSize(11)

    def paint(self, timeline: Timeline) -> None:
        axis, painter = self._axis, self._painter
        lanes = range(axis.top_lane, min(len(timeline.lanes), axis.top_lane + axis.height // LANE))
        for lane in lanes:
            if lane % 2 == 0:
                self.fill(QRectF(0, axis.y_of(lane), axis.width, LANE), "field")
            self._name(timeline, lane)
        painter.setClipRect(NAMES, 0, axis.width, axis.height)
        stride = math.ceil(NARROWEST / axis.pitch)
        width, picture = round(axis.pitch * stride) - 1, self._pictures.of
        tops = [axis.y_of(lane) for lane in lanes]
        for step in axis.steps(timeline.last, stride):
            left = round(axis.x_of(step)) - 1
            for top, cell in zip(tops, timeline.cells(step, lanes), strict=True):
                if any(cell):
                    painter.drawPixmap(left, top, picture(cell, width))
        self._ruler(timeline)

    def _name(self, timeline: Timeline, index: int) -> None:
        lane, y = timeline.lanes[index], self._axis.y_of(index)
        if lane.chip:
            self.chip(QRectF(6, y + 1, 20, HEIGHT), lane.chip)
        left = 31 if lane.chip else 8
        self._painter.setFont(self._font)
        self._painter.setPen(self._theme.colour("muted"))
        metrics = self._painter.fontMetrics()
        text = metrics.elidedText(lane.label, Qt.TextElideMode.ElideRight, NAMES - left - 2)
        self._painter.drawText(QRectF(left, y, NAMES - left, LANE), _AT_LEFT, text)

    def _ruler(self, timeline: Timeline) -> None:
        axis, painter = self._axis, self._painter
        flagged = self._flags(timeline)
        painter.setFont(self._font)
        room = painter.fontMetrics().horizontalAdvance(f"{int(axis.first + axis.span):,}") + 10
        painter.setPen(self._theme.colour("muted"))
        for step in axis.steps(timeline.last, _round_stride(room / axis.pitch)):
            box = QRectF(axis.x_of(step + 0.5) - room / 2, 0, room, RULER)
            is_whole = box.left() >= NAMES - 5 and box.right() <= axis.width + 5
            if is_whole and not any(map(box.adjusted(5, 0, -5, 0).intersects, flagged)):
                painter.drawText(box, _CENTRED, f"{step:,}")

    def _flags(self, timeline: Timeline) -> list[QRectF]:
        """Paints the markers and returns their labels' boxes. No label covers an earlier one."""
        axis, boxes = self._axis, list[QRectF]()
        self._painter.setFont(self._bold)
        for flag in timeline.flags:
            x = axis.x_of(flag.step + 0.5)
            if NAMES <= x <= axis.width:
                self._painter.setPen(QPen(self._theme.colour(flag.colour), 1, Qt.PenStyle.DashLine))
                for edge in (axis.x_of(flag.step) - 0.5, axis.x_of(flag.step + 1) - 0.5):
                    self._painter.drawLine(QPointF(edge, RULER), QPointF(edge, axis.height))
                width = self._painter.fontMetrics().horizontalAdvance(flag.label) + 8
                left = min(max(x - width / 2, NAMES), axis.width - width)
                box = QRectF(left, 2, width, RULER - 4)
                if not any(map(box.intersects, boxes)):
                    self.fill(box, flag.colour)
                    self.text(box, flag.label, flag.colour)
                    boxes.append(box)
        return boxes


def _round_stride(least: float) -> int:
    power: int = 10 ** max(0, math.floor(math.log10(least)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
