"""Handles a grid's Run commands: jumps, breakpoints and probes."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from hre_studio.grid.debugging import events
from hre_studio.grid.debugging.events import Condition
from hre_studio.grid.model.level import Channel, Level, Line, Place
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.graphics.shapes import OVERLAY, Rect, RectShape, Shape, disc
from hre_studio.ui.grid.debugging.runner import GridRunner
from hre_studio.ui.grid.view.channels import CHIPS
from hre_studio.ui.grid.view.geometry import middle
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.commands import Handlers

_JUMPS: dict[str, tuple[tuple[Condition, ...], str]] = {
    "emission": ((events.emits(),), "emission"),
    "power": ((events.POWER_TICK,), "power tick"),
    "round": ((events.ROUND_STARTS,), "round or step starts"),
}


class GridDebugger:
    def __init__(self, editor: CanvasEditor[Level], runner: GridRunner) -> None:
        self._editor, self._runner = editor, runner

    def handlers(self) -> Handlers:
        runner = self._runner
        handlers: Handlers = {
            "breakpoints": self._show_breakpoints,
            "find-repetition": runner.find_repetition,
            "split-lanes": self._split_lanes,
        }
        jumps = _JUMPS | (
            {"break": (runner.breakpoints, "breakpoint")} if runner.breakpoints else {}
        )
        for way, forwards in (("next", True), ("previous", False)):
            for name, sought in jumps.items():
                handlers[f"{way}-{name}"] = partial(runner.find, *sought, forwards=forwards)
        if self._editor.level.has_goal:
            handlers["to-verdict"] = runner.to_verdict
        if runner.lanes and (changed_at := runner.lanes.inputs.difference):
            handlers["to-difference"] = partial(runner.seek, changed_at)
        tests = runner.disclosed_steps()
        if later := [test for test in tests if test > runner.test]:
            handlers["next-test"] = partial(runner.show_test, later[0])
        if earlier := [test for test in tests if test < runner.test]:
            handlers["previous-test"] = partial(runner.show_test, earlier[-1])
        if runner.probes:
            handlers["clear-probes"] = partial(self._set_probes, ())
        return handlers

    def flip_probes(self, places: Sequence[Place]) -> None:
        probes = self._runner.probes
        if set(places) <= set(probes):
            self._set_probes(tuple(probe for probe in probes if probe not in places))
        else:
            self._set_probes(tuple(dict.fromkeys((*probes, *places))))

    def add_cell_breakpoints(self, menu: QMenu, place: Place) -> None:
        cell = self._editor.level.at(place)
        parts = {events.powered: cell, events.turns: cell.rotator, events.switches: cell.toggle}
        for condition in (make(place) for make, part in parts.items() if part):
            self._add_entry(menu, f"Break when {condition.words.lower()}", condition)

    def _show_breakpoints(self) -> None:
        editor, runner = self._editor, self._runner
        menu, look, channels = QMenu(editor.view), editor.services.look, editor.level.channels
        for condition in runner.breakpoints:
            self._add_entry(menu, condition.words, condition)
        if runner.breakpoints:
            menu.addAction("Remove All Breakpoints", lambda: self._set_breakpoints(()))
        menu.addSeparator()

        def add_submenu(trigger: str, among: Line, choose: Callable[[Channel], None]) -> None:
            submenu = menu.addMenu(f"Break when {trigger}")
            submenu.setEnabled(bool(among))
            for each in among:
                submenu.addAction(look.chip(*CHIPS[each]), each.capitalize(), partial(choose, each))

        add_submenu("a channel emits", channels, lambda c: self._flip(events.emits(c)))
        add_submenu("a channel is active", channels, lambda c: self._flip(events.active(c)))
        add_submenu("a queue passes a depth", channels, self._ask_for_depth)
        if inputs := editor.level.inputs:
            add_submenu("a signal arrives", inputs, lambda c: self._flip(events.arrives(c)))
        self._add_entry(menu, "Break at a power tick", events.POWER_TICK)
        if editor.level.has_goal:
            self._add_entry(menu, "Break when a round or step starts", events.ROUND_STARTS)
        places = [place for place in editor.level.board if place in editor.selection]
        if len(places) == 1:
            self.add_cell_breakpoints(menu, places[0])
        else:
            menu.addAction("Select a cell to break on it").setEnabled(False)
        dialogs.pop_up(menu, QCursor.pos())

    def _add_entry(self, menu: QMenu, text: str, condition: Condition) -> None:
        action = menu.addAction(text, lambda: self._flip(condition))
        action.setCheckable(True)
        action.setChecked(condition in self._runner.breakpoints)

    def _ask_for_depth(self, channel: Channel) -> None:
        prompt = f"Break when the {channel} queue grows past:"
        depth = dialogs.ask_number(self._editor.view, "Breakpoint", prompt, 2, 0, 10**9)
        if depth is not None:
            self._flip(events.queue_passes(channel, depth))

    def _flip(self, condition: Condition) -> None:
        old = self._runner.breakpoints
        kept = tuple(other for other in old if other != condition)
        self._set_breakpoints(kept if condition in old else (*kept, condition))
        if condition not in old:
            self._editor.say(f"Playing stops when: {condition.words.lower()}.")

    def _set_breakpoints(self, conditions: tuple[Condition, ...]) -> None:
        self._runner.breakpoints = conditions
        self._mark_cells()

    def _set_probes(self, places: tuple[Place, ...]) -> None:
        self._runner.probes = places
        self._runner.refresh()
        self._mark_cells()

    def _split_lanes(self) -> None:
        self._runner.is_split = not self._runner.is_split
        self._runner.refresh()

    def _mark_cells(self) -> None:
        """Draws a round mark for each breakpoint, and a square one for each probe."""
        marks: dict[Hashable, tuple[Shape, ...]] = {}
        for place in filter(None, (condition.place for condition in self._runner.breakpoints)):
            x, y = middle(place)
            marks["break", place] = (disc((x + 11, y + 25), 5.5, OVERLAY, "error", "sheet"),)
        for place in self._runner.probes:
            x, y = middle(place)
            marks["probe", place] = (
                RectShape(Rect.around([(x + 25, y + 11)], 4.5), OVERLAY, "accent"),
            )
        self._editor.scene.show_layer("marks", marks)
        self._editor.commands_changed.emit()
