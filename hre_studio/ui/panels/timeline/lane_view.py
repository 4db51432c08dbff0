"""The widget that shows a run's lanes and its playhead."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from hre_studio.ui.editor.runner import Lane, Runner, Timeline
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.panels.timeline.cell_painter import CellPixmaps
from hre_studio.ui.panels.timeline.lane_painter import LANE, NAMES, RULER, Axis, LanePainter
from hre_studio.ui.panels.timeline.run_tabs import RunTabs
from hre_studio.ui.widgets.basic import plain_tip

_WIDEST, _CHIP, _MOST_CHIPS = 120, 13, 4
_BAR_STOPS = 10**9
"""A scroll bar counts in 32 bits, and a run does not."""


class LaneView(QAbstractScrollArea):
    """Scrolls and zooms the lanes along one time axis, and lets the user scrub."""

    scrubbed = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._runner: Runner | None = None
        self._timeline: Timeline | None = None
        self._position = 0
        self._picture = QPixmap()
        self._painted: object = None
        self._cells = CellPixmaps(look.theme, self.font(), 1)
        self.axis = Axis()
        self._usual_pitch = Axis.pitch
        self.tabs = RunTabs(look, self)
        self.tabs.bar.currentChanged.connect(self._choose_tab)
        self.setAccessibleName("Timeline")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumHeight(RULER + 3 * LANE)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setMouseTracking(True)
        self.horizontalScrollBar().actionTriggered.connect(self._follow_bar)
        self.verticalScrollBar().valueChanged.connect(self._follow_lane_bar)
        look.changed.connect(self.viewport().update)

    def show_runner(self, runner: Runner | None) -> None:
        self._set_scrubbing(False)
        self._runner, self._position = runner, -1
        self.axis = replace(self.axis, first=0, pitch=self._usual_pitch)
        self.refresh()

    def refresh(self) -> None:
        runner = self._runner
        self._timeline = runner.timeline if runner else None
        if self.tabs.show_tabs(runner.tabs if runner else ()):
            height = 0 if self.tabs.isHidden() else self.tabs.sizeHint().height()
            self.tabs.setGeometry(0, 0, self.viewport().width(), height)
            self.setViewportMargins(0, height, 0, 0)
        self._make_room_for_chips()
        first, span = self.axis.first, self.axis.span
        if runner and runner.position != self._position:
            self._position = position = runner.position
            if runner.is_scrubbed:
                first = min(max(first, position + 1 - span), position)
            elif not first <= position <= first + span - 1:
                first = position - int(span * (0.1 if runner.is_playing else 0.5))
        self._look_at(first, self.axis.pitch)

    def zoom_by(self, factor: float, x: float | None = None) -> None:
        """Zooms about a point of the axis, by default the playhead."""
        axis = self.axis
        x = min(max(axis.x_of(self._position + 0.5) if x is None else x, NAMES), axis.width)
        pitch = min(max(axis.pitch * factor, min(self._pitch_of_all(), Axis.pitch)), _WIDEST)
        self._look_at(axis.first + (x - NAMES) / axis.pitch - (x - NAMES) / pitch, pitch)

    def show_all(self) -> None:
        self._look_at(0, min(self._pitch_of_all(), self._usual_pitch))

    def _make_room_for_chips(self) -> None:
        """Sets the width of a step by the lanes, unless the user has zoomed."""
        chips = min(max((lane.chips for lane in self._lanes()), default=1), _MOST_CHIPS)
        before, self._usual_pitch = self._usual_pitch, max(Axis.pitch, chips * _CHIP + 2)
        if self.axis.pitch == before:
            self.axis = replace(self.axis, pitch=self._usual_pitch)

    def _choose_tab(self, index: int) -> None:
        if self._runner:
            self._runner.tab_wanted.emit(index)

    def _lanes(self) -> Sequence[Lane]:
        return self._timeline.lanes if self._timeline else ()

    def _steps(self) -> int:
        return self._timeline.last + 1 if self._timeline else 1

    def _pitch_of_all(self) -> float:
        return max(self.axis.width - NAMES, 1) / self._steps()

    def _look_at(self, first: float, pitch: float) -> None:
        size = self.viewport().size()
        axis = replace(self.axis, pitch=pitch, width=size.width(), height=size.height())
        spare = max(0, self._steps() - axis.span)
        self.axis = replace(axis, first=min(max(first, 0), spare))
        bar, unit = self.horizontalScrollBar(), self._bar_unit()
        bar.setRange(0, round(spare / unit))
        bar.setPageStep(max(1, round(min(axis.span / unit, _BAR_STOPS))))
        bar.setValue(round(self.axis.first / unit))
        fitting = max(1, (size.height() - RULER) // LANE)
        self.verticalScrollBar().setRange(0, max(0, len(self._lanes()) - fitting))
        self.verticalScrollBar().setPageStep(fitting)
        self.viewport().update()

    def _bar_unit(self) -> float:
        return max(0.1, self._steps() / _BAR_STOPS)

    def _follow_bar(self) -> None:
        position = self.horizontalScrollBar().sliderPosition()
        self._look_at(position * self._bar_unit(), self.axis.pitch)

    def _follow_lane_bar(self, lane: int) -> None:
        self.axis = replace(self.axis, top_lane=lane)

    def _lane_at(self, point: QPointF) -> int | None:
        lane = self.axis.lane_at(point.y())
        return lane if lane is not None and lane < len(self._lanes()) else None

    def _step_at(self, point: QPointF) -> int:
        return min(max(self.axis.step_at(point.x()), 0), self._steps() - 1)

    def tip_at(self, point: QPointF) -> str:
        if self._timeline is None or (lane := self._lane_at(point)) is None:
            return ""
        if point.x() < NAMES:
            named = self._timeline.lanes[lane]
            return f"{named.label}: {named.help}" if named.help else named.label
        return self._timeline.tip(self._step_at(point), lane)

    def scrollContentsBy(self, dx: int, dy: int, /) -> None:
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self.tabs.resize(self.viewport().width(), self.tabs.height())
        self._look_at(self.axis.first, self.axis.pitch)

    def viewportEvent(self, event: QEvent, /) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), plain_tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        if event.type() == QEvent.Type.Leave and self._runner:
            self._runner.lane_hovered.emit("")
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._set_scrubbing(is_left and event.position().x() >= NAMES)
        if self._runner and self._timeline and self._runner.is_scrubbed:
            self._runner.seek(self._step_at(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        if not (self._runner and self._timeline):
            return
        if self._runner.is_scrubbed:
            self.scrubbed.emit()
            self._runner.scrub(self._step_at(event.position()))
        else:
            lane = self._lane_at(event.position())
            self._runner.lane_hovered.emit("" if lane is None else self._timeline.lanes[lane].topic)

    def mouseReleaseEvent(self, event: QMouseEvent, /) -> None:
        self._set_scrubbing(False)

    def _set_scrubbing(self, is_on: bool) -> None:
        if self._runner:
            self._runner.is_scrubbed = is_on

    def mouseDoubleClickEvent(self, event: QMouseEvent, /) -> None:
        lane = self._lane_at(event.position())
        if self._runner and lane is not None and event.position().x() >= NAMES:
            self._runner.why_wanted.emit(self._step_at(event.position()), lane)

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        across, down = event.angleDelta().x(), event.angleDelta().y()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.4 ** (down / 120), event.position().x())
        elif event.position().x() < NAMES:
            super().wheelEvent(event)
        else:
            self._look_at(self.axis.first - (across + down) / self.axis.pitch, self.axis.pitch)

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        way = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if way and self._runner:
            self._runner.step(way)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent, /) -> None:
        """Keeps the lanes as a pixmap, so that moving the playhead repaints little."""
        theme, axis, ratio = self._look.theme, self.axis, self.devicePixelRatioF()
        if (wanted := (self._timeline, theme, axis, ratio)) != self._painted:
            self._painted = wanted
            if self._cells.style != (style := (theme, self.font(), ratio)):
                self._cells = CellPixmaps(*style)
            self._picture = QPixmap(self.viewport().size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(theme.colour("panel"))
            if self._timeline:
                with QPainter(self._picture) as painter:
                    LanePainter(painter, axis, self._cells).paint(self._timeline)
        with QPainter(self.viewport()) as painter:
            painter.drawPixmap(0, 0, self._picture)
            x = axis.x_of(self._position)
            if self._timeline and NAMES - axis.pitch < x < axis.width:
                painter.setClipRect(NAMES - 1, 0, axis.width, axis.height)
                painter.setPen(QPen(theme.colour("accent"), 2))
                painter.setBrush(theme.colour("accent", 0.12))
                width = max(axis.pitch - 1, 1)
                painter.drawRect(QRectF(x, RULER - 1, width, axis.height - RULER))
