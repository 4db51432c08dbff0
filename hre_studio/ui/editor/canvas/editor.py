"""The base class of editors that show a level on a canvas."""

import math
from abc import abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from typing import TypeVar

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QMenu, QWidget

from hre_studio.core.fields import PropertySheet
from hre_studio.core.problems import Refusal
from hre_studio.ui.editor.base import ContextMenu, Editor
from hre_studio.ui.editor.canvas.gestures import EditDrag, Gesture
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.explanation import WhyItem
from hre_studio.ui.editor.runner import Runner
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import SELECT, Edit, Pointer, Tool
from hre_studio.ui.graphics import overview
from hre_studio.ui.graphics.scene import LevelScene
from hre_studio.ui.graphics.shapes import (
    OVERLAY,
    UNDERLAY,
    Layer,
    Point,
    Polyline,
    Rect,
    Shape,
    Stroke,
)
from hre_studio.ui.graphics.view import CanvasView
from hre_studio.ui.jobs.timers import single_shot
from hre_studio.ui.widgets.commands import Handlers

L = TypeVar("L")
_FAR_ZOOM = 0.15


@cache
def _pen(role: str, width: float, is_far: bool) -> Stroke:
    """From afar a halo has a pixel or two, and must lie above the level, the selection's on top."""
    if not is_far:
        return Stroke((), role, width, UNDERLAY, flat=True, opacity=0.3)
    return Stroke((), role, width, OVERLAY - 2 + (role == "accent"), flat=True, opacity=0.5)


class CanvasEditor(Editor[L]):
    """Adds a scene, tools, gestures with a preview, and a simulation to an editor.

    A subclass says what is drawn, hit and edited, and attaches a `CanvasInput` to itself.
    """

    tools_changed = Signal()
    explained = Signal()
    """`why_items` have changed."""

    kind_name: str
    """The name of its kind, under which its stamps and the commands of its tools go."""
    pitch: float
    """The distance that an arrow key moves, in the scene."""
    runner: Runner | None = None
    tool_options: QWidget | None = None
    """Shown below the Toolbox."""

    def __init__(self, document: Document[L], services: Services) -> None:
        self.scene = LevelScene(services.look)
        self.view = CanvasView(self.scene)
        super().__init__(document, services, self.view)
        self.scene.setParent(self)
        self.shown = document.level
        """The level on the canvas, which is a preview during a gesture."""
        self.tool_id = SELECT
        self.pointer: Point | None = None
        self.gesture: Gesture | None = None
        self.why_items: Sequence[WhyItem] = ()
        self._previewed: Collection[Hashable] | None = None
        self._notice = ""
        self.area = overview.surroundings(self.view.in_view)
        """The part of the scene that a large level is drawn in."""
        self.view.zoomed.connect(self._follow_view)
        self._undrawn_marks: list[str] = []
        self._marks_due = single_shot(self, services.frame_gate.claim)
        self._marks_due.timeout.connect(self._draw_marks_now)

    # What a subclass provides.

    @abstractmethod
    def extent(self) -> Rect:
        """Returns the area that Fit shows."""

    def begin(self, pointer: Pointer) -> Gesture | None:
        """Returns the gesture that a press starts, with a tool that places nothing."""
        return None

    def begin_placing(self, tool: Tool, pointer: Pointer) -> Gesture:
        """Returns the gesture that a press starts with a tool that places something."""
        return EditDrag(
            self,
            lambda later: self.placing(tool, later),
            lambda: self.perform(lambda: self.placing(tool, pointer)),
        )

    def snapped(self, point: Point) -> Point:
        """Returns the nearest stop of the keyboard's cursor."""
        return point

    def draw_moves(self, before: L) -> Collection[Hashable] | None:
        """Redraws only what has moved and returns its keys, or None if `draw` is needed."""
        return None

    def tools(self) -> Sequence[Tool]:
        return ()

    def placing(self, tool: Tool, pointer: Pointer) -> Edit[L]:
        raise Refusal("Nothing can be placed here.")

    def keys_in(self, rect: Rect) -> Collection[Hashable]:
        return ()

    def locate(self, key: Hashable) -> Point | None:
        """Returns where a thing is in `shown`, or None if it is not there."""
        return None

    def halo(self, key: Hashable, role: str) -> tuple[Shape, ...]:
        """Returns the shapes that mark a thing in a colour of the theme, such as `accent`."""
        return ()

    def rough_halos(self, keys: Collection[Hashable]) -> Iterator[tuple[Hashable, Polyline, float]]:
        """Yields for each of very many things the line that marks it, and the line's width."""
        reach = 0.45 * self.pitch
        for key in keys:
            if at := self.locate(key):
                yield key, ((at[0] - reach, at[1]), (at[0] + reach, at[1])), 2 * reach

    def area_changed(self) -> None:
        """Redraws what is only drawn within `area`."""
        if self._has_many_marks():
            self._draw_marks()

    def properties(self) -> PropertySheet[L]:
        return PropertySheet("Playtest", note="The player sees no properties.")

    def context_menu(self, pointer: Pointer, menu: QMenu) -> Sequence[str | None]:
        """Adds entries of its own, and returns the ids of the commands that follow them."""
        return ()

    def hovered(self, point: Point) -> Layer:
        return {}

    def describe(self, point: Point) -> str:
        """Says what is under the pointer, for the status bar."""
        return ""

    def dropped(self) -> None:
        """Runs after a drop from the Toolbox has selected what it placed."""

    def double_click(self, pointer: Pointer) -> bool:
        """Handles a double click. False makes it an ordinary press."""
        return False

    def wheel(self, pointer: Pointer, notches: int) -> bool:
        """Handles the wheel. False leaves it to the zoom."""
        return False

    def nudge(self, across: int, down: int, *, finely: bool) -> bool:
        """Moves the selection by an arrow key. False leaves the key to the cursor."""
        return False

    def escape(self) -> None:
        """Handles Esc when there is no gesture to cancel and no tool to put down."""
        self.select(())

    # Edits.

    def preview(self, make: Callable[[], Edit[L]], *, quietly: bool = False) -> None:
        try:
            edit = self.validate(make())
        except Refusal as refusal:
            self._show(self.level, None)
            self.notify("" if quietly else str(refusal))
        else:
            self._show(edit.level, edit.selection)
            self.notify("")

    def perform(self, make: Callable[[], Edit[L]]) -> bool:
        self.cancel()
        return super().perform(make)

    def cancel(self) -> None:
        """Drops the gesture in progress, and all that it showed."""
        self.gesture = None
        self.overlay({})
        self._show(self.level, None)
        self.notify("")

    def _show(self, level: L, selection: Collection[Hashable] | None) -> None:
        is_another = level is not self.shown and (level is self.level or level != self.shown)
        if is_another or selection != self._previewed:
            before, is_same_selection = self.shown, selection == self._previewed
            self.shown, self._previewed = level, selection
            if is_same_selection and (moved := self.draw_moves(before)):
                self._move_marks(moved)
            else:
                self.redraw()

    def _show_new_level(self) -> None:
        self.services.frame_gate.claim()
        self.cancel()
        self.explain(())

    # Selection and marks.

    def contains(self, key: Hashable) -> bool:
        return self.locate(key) is not None

    def pick(self, key: Hashable, pointer: Pointer) -> None:
        """Selects a clicked thing. With Shift, it adds it to the selection or removes it."""
        self.select(self.selection ^ {key} if pointer.shift else {key})

    def show_keys(self, keys: Collection[Hashable]) -> None:
        self.select(keys)
        if point := next(filter(None, map(self.locate, keys)), None):
            self.view.reveal(point)

    def overlay(self, layer: Layer) -> None:
        self.scene.show_layer("overlay", layer)

    def _marks(self) -> dict[str, dict[Hashable, str]]:
        """Returns the colour of each marked thing, by layer."""
        chosen = self.selection if self._previewed is None else self._previewed
        return {"problems": self._severities, "selection": dict.fromkeys(chosen, "accent")}

    def _has_many_marks(self) -> bool:
        return max(map(len, self._marks().values())) > overview.MANY

    def _draw_marks(self) -> None:
        """Each layer of many marks gets a turn of the event loop, once for all of an edit."""
        self._undrawn_marks = ["problems", "selection"]
        (self._marks_due.start if self._has_many_marks() else self._draw_marks_now)()

    def _draw_marks_now(self) -> None:
        marks, is_late = self._marks(), False
        while self._undrawn_marks:
            name = self._undrawn_marks[-1]
            if is_late and len(marks[name]) > overview.MANY:
                self._marks_due.start()
                break
            self.scene.show_layer(self._undrawn_marks.pop(), self._halos(marks[name]))
            is_late = len(marks[name]) > overview.MANY

    def _halos(self, marks: Mapping[Hashable, str]) -> Layer:
        are_few, holds = len(marks) <= overview.MANY, self.area.holds
        near = (key for key in marks if (at := self.locate(key)) and (are_few or holds(at)))
        first = list(islice(near, overview.MANY + 1))
        if overview.is_crowded(len(first), self.view.zoom):
            halos, is_far = self.rough_halos(marks), self.view.zoom < _FAR_ZOOM
            return overview.batched((_pen(marks[k], wide, is_far), line) for k, line, wide in halos)
        return {key: self.halo(key, marks[key]) for key in (*first, *near)}

    def _follow_view(self) -> None:
        if self.area != (area := overview.surroundings(self.view.in_view)):
            self.area = area
            self.area_changed()

    def _move_marks(self, keys: Collection[Hashable]) -> None:
        if self._has_many_marks():
            self._draw_marks()
            return
        for name, marks in self._marks().items():
            self.scene.amend_layer(name, self._halos({k: marks[k] for k in keys if k in marks}))

    def explain(self, why_items: Sequence[WhyItem]) -> None:
        self.why_items = why_items
        self.spotlight(())
        self.explained.emit()

    def spotlight(self, keys: Collection[Hashable]) -> None:
        """Highlights the things that an entry of the Why dock is about."""
        self.scene.show_layer(
            "why", {key: self.halo(key, "good") for key in keys if self.locate(key)}
        )

    # Tools and messages.

    def tool(self, tool_id: str | None = None) -> Tool | None:
        """Returns the tool with this id, by default the active one."""
        return next((tool for tool in self.tools() if tool.id == (tool_id or self.tool_id)), None)

    def take_tool(self, tool_id: str) -> None:
        self.cancel()
        self.tool_id = tool_id
        self.surface.setFocus()
        self.tools_changed.emit()
        self.status_changed.emit()

    @property
    def hint(self) -> str:
        tool = self.tool()
        if self._notice or tool is None:
            return self._notice or self.idle_hint()
        return (
            f"{tool.label}: click to place, Esc to stop. {tool.help}" if tool.places else tool.help
        )

    def notify(self, notice: str) -> None:
        """Shows a notice in the status bar while a gesture lasts."""
        if notice != self._notice:
            self._notice = notice
            self.status_changed.emit()

    # What the window calls.

    def build_page(self) -> QWidget:
        self.fit()
        return super().build_page()

    def commands(self) -> Handlers:
        handlers: Handlers = {
            "zoom-in": lambda: self.view.zoom_by(1.25),
            "zoom-out": lambda: self.view.zoom_by(1 / 1.25),
            "fit": self.fit,
        }
        for tool in self.tools():
            if not (tool.stamp or tool.exhausted):
                handlers[f"{self.kind_name}-tool-{tool.id}"] = partial(self.take_tool, tool.id)
        return handlers | super().commands()

    def checked_commands(self) -> set[str]:
        return {f"{self.kind_name}-tool-{self.tool_id}", *self.checked()}

    def request_menu(self, pointer: Pointer) -> None:
        menu = QMenu(self.view)
        commands = self.context_menu(pointer, menu)
        self.menu_wanted.emit(ContextMenu(menu, commands, self.on_screen(pointer.at)))

    def on_screen(self, point: Point) -> QPoint:
        return self.view.viewport().mapToGlobal(self.view.to_view(point))

    def fit(self) -> None:
        self.view.fit(self.extent())

    def view_state(self) -> object:
        return self.view.camera

    def restore_view_state(self, state: object) -> None:
        match state:
            case [float(zoom), float(x), float(y)] if math.isfinite(zoom + x + y):
                self.view.look_at(zoom, x, y)

    def suspend(self) -> None:
        super().suspend()
        self.cancel()
        if self.runner and self.runner.is_playing:
            self.runner.pause()

    def close(self) -> None:
        if self.runner:
            self.runner.close()
        self.gesture, self.why_items = None, ()
        self._marks_due.stop()
        self.scene.release()
        if self.tool_options:
            self.tool_options.deleteLater()
        super().close()
