"""Shows a board at the runner's tick, and finds its cells."""

from collections.abc import Collection, Hashable

from PySide6.QtCore import QVariantAnimation

from hre_studio.grid.debugging.reasons import name
from hre_studio.grid.model.level import Cell, Channel, Level, Module, Place
from hre_studio.grid.simulation.engine import NOTHING, Moment, add_phases
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.canvas.input import CanvasInput
from hre_studio.ui.editor.canvas.raster_overlay import RasterOverlay
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.picture_options import PictureOptions
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import OVERLAY, UNDERLAY, Layer, Point, Rect, RectShape, Shape
from hre_studio.ui.grid.debugging.runner import GridRunner
from hre_studio.ui.grid.view import drawing, notes, signals
from hre_studio.ui.grid.view.channels import CHIPS, channel_of
from hre_studio.ui.grid.view.geometry import (
    CELL,
    hit_at,
    middle,
    nearest_on_board,
    place_at,
    square,
)
from hre_studio.ui.grid.view.level_of_detail import LevelOfDetail, detail_for

_LEAVING, _TURNING, _SPREADING, _JOINING = (0, 0.3), (0.28, 0.42), (0.42, 0.7), (0.7, 1)
"""The parts of an animated tick: signals reach their listeners, cells turn, power spreads, and
what is emitted joins the queue."""
_STEP_MS = 800
_MOST_LIT = 400
_MOST_CELLS_AS_ITEMS = 40
"""The ticks of a board with more cells than this are painted by a worker."""


class GridCanvas(CanvasEditor[Level]):
    kind_name = "grid"
    pitch = CELL
    runner: GridRunner
    is_designer: bool

    def __init__(self, document: Document[Level], services: Services) -> None:
        super().__init__(document, services)
        CanvasInput(self)
        self.runner = GridRunner(self.level, services, self, reveals_verdict=self.is_designer)
        self.raster_overlay = RasterOverlay(self.view, self.scene, services, self._is_travelling)
        self.runner.is_shown = self.raster_overlay.is_current
        self.animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._frame, self._part_played = self.runner.frame, 1.0
        self._noted = self.level, notes.note_marks(self.level)
        self.animation.valueChanged.connect(self._animate)
        self.runner.frame_ready.connect(self._show_frame)
        self.runner.remarked.connect(self.say)
        self.runner.lane_hovered.connect(self._light_lane)
        self.view.zoomed.connect(self._follow_camera)
        self._size = self.level.width, self.level.height
        document.changed.connect(self._rerun)

    def turns(self, cell: Cell) -> int:
        return self._frame.state.moment.turns(cell)

    def draw(self) -> None:
        frame, played = self._frame, self._part_played
        self.runner.detail = detail = self._detail()
        layers, level, moment = frame.layers, self.shown, frame.state.moment
        if played < 1:
            layers = self._animated_layers(played, detail)
        elif not layers or level is not frame.level or detail != frame.detail:
            layers = drawing.board_layers(level, moment, frame.powered or {}, detail)
            traffic = frame.traffic if level is frame.level else signals.Traffic()
            layers |= signals.signal_layers(level, frame.state.queue, traffic)
        for layer_name, layer in {"flights": {}, **layers, "notes": self._note_marks()}.items():
            self.scene.show_layer(layer_name, layer)

    def _animated_layers(self, played: float, detail: LevelOfDetail) -> dict[str, Layer]:
        frame, level = self._frame, self.shown
        leaving, turning, spreading, joining = (
            min(max((played - start) / (end - start), 0), 1)
            for start, end in (_LEAVING, _TURNING, _SPREADING, _JOINING)
        )
        powered: dict[Place, str] = {}
        for wave in frame.waves[: round(spreading * len(frame.waves))]:
            powered |= {at: powered.get(at, "") + sides for at, sides in wave.items()}
        moment, traffic = frame.state.moment, frame.traffic
        if turning:
            layers = drawing.board_layers(level, moment, powered, detail, 1 - turning)
        else:
            before = Moment(0, add_phases(moment.phases, moment.active, -1))
            layers = drawing.board_layers(level, before, {}, detail)
        waiting = frame.state.queue if moment.active else NOTHING
        waiting = tuple(
            max(0, n - new) for n, new in zip(waiting, frame.state.emitted, strict=True)
        )
        routes, part = (traffic.joining, joining) if joining else (traffic.leaving, leaving)
        layers["flights"] = signals.flight_layer(frame.level, routes, part) if part < 1 else {}
        trails = traffic if joining else traffic._replace(joining=())
        return layers | signals.signal_layers(level, waiting, trails)

    def _note_marks(self) -> Layer:
        if self._noted[0] is not self.shown:
            self._noted = self.shown, notes.note_marks(self.shown)
        return self._noted[1]

    def extent(self) -> Rect:
        return signals.extent_with_queue(self.level)

    def snapped(self, point: Point) -> Point:
        return middle(nearest_on_board(self.level, point))

    def locate(self, key: Hashable) -> Point | None:
        match key:
            case (int(x), int(y)) if drawing.is_drawn(self.shown, (x, y)):
                return middle((x, y))
        return None

    def keys_in(self, rect: Rect) -> Collection[Hashable]:
        reach = Rect.around(rect.corners, CELL / 4)
        used = {**self.level.board, **self.level.notes}
        return [place for place in used if reach.holds(middle(place))]

    def halo(self, key: Hashable, role: str) -> tuple[Shape, ...]:
        at = self.locate(key)
        assert at
        is_problem = role in ("error", "warning")
        box = square(place_at(at), 5 if is_problem else 1.5)
        return (RectShape(box, UNDERLAY, role, role, 7, 2.5, dashed=is_problem, opacity=0.16),)

    def hovered(self, point: Point) -> Layer:
        place, part = hit_at(self.level, point)
        if not self.level.holds(place):
            return {}
        channel = channel_of(self.level.at(place), part)
        frame: Layer = {
            "pointer": (RectShape(square(place, 1), UNDERLAY, "text", radius=6, opacity=0.07),)
        }
        note = notes.note_text(self.level, place, self.view.in_view, self.view.zoom)
        return {**frame, **(self._users_of(channel) if channel else {}), **note}

    def describe(self, point: Point) -> str:
        place = place_at(point)
        return name(self.level, place).removeprefix("the ") if self.level.holds(place) else ""

    def landmarks(self) -> dict[Hashable, str]:
        board = self.level.board.items()
        notable = (p for p, cell in board if cell.module != Module.WIRE or cell.listens_to)
        return {place: name(self.level, place).removeprefix("the ") for place in notable}

    def picture_options(self) -> PictureOptions:
        return PictureOptions(tick=self.runner.position, test=self.runner.test)

    def close(self) -> None:
        self.animation.stop()
        self.raster_overlay.stop()
        super().close()

    def _is_travelling(self) -> bool:
        return self.runner.is_travelling and not self._frame.waves

    def _detail(self) -> LevelOfDetail:
        return detail_for(self.shown, self.view.in_view, self.view.zoom)

    def _follow_camera(self) -> None:
        if self._detail() != self.runner.detail:
            self.draw()

    def _users_of(self, channel: Channel) -> Layer:
        """Frames the cells that emit the channel, and with dashes those that listen to it."""
        colour, board = CHIPS[channel].colour, self.level.board.items()
        users = [(p, cell.emits != channel) for p, cell in board if channel in cell.channels]
        return {
            place: (
                RectShape(square(place, 2), UNDERLAY, colour, radius=8, opacity=0.25),
                RectShape(square(place, 2), OVERLAY, "", "text", 8, 2, dashed=listens),
            )
            for place, listens in users[:_MOST_LIT]
        }

    def _light_lane(self, topic: str) -> None:
        if topic in CHIPS:
            self.overlay(self._users_of(Channel(topic)))
        else:
            place = tuple(map(int, topic.split(","))) if topic else None
            self.overlay({"probe": self.halo(place, "accent")} if self.locate(place) else {})

    def _rerun(self) -> None:
        self.runner.rerun(self.level)
        if self._size != (size := (self.level.width, self.level.height)):
            self._size = size
            self.fit()

    def _show_frame(self) -> None:
        if self.runner.frame is self._frame:
            return
        self.animation.stop()
        before, self._frame = self._frame, self.runner.frame
        is_travel = (
            self._frame.level is before.level and self._frame.state.tick != before.state.tick
        )
        if is_travel and len(self.level.cells) > _MOST_CELLS_AS_ITEMS and not self._frame.waves:
            self.raster_overlay.take_over()
        self._part_played = 0 if self._frame.waves else 1
        if self._frame.waves:
            is_playing = self.runner.is_playing
            self.animation.setDuration(round(900 / self.runner.speed) if is_playing else _STEP_MS)
            self.animation.start()
        self.draw()

    def _animate(self, played: float) -> None:
        if self._part_played < 1:
            self._part_played = played
            self.draw()
