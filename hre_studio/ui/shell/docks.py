"""The panels around the canvas: where they stand, and that they follow the editor in front."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal, SignalInstance
from PySide6.QtWidgets import QMainWindow, QTabWidget, QUndoView, QWidget

from hre_studio.ui.canvas.editor import Editor
from hre_studio.ui.commands import Handlers
from hre_studio.ui.kind import Kinds
from hre_studio.ui.panels.dock import Dock
from hre_studio.ui.panels.levels import Levels
from hre_studio.ui.panels.problems import Problems
from hre_studio.ui.panels.properties import Properties
from hre_studio.ui.panels.shelf import Shelf
from hre_studio.ui.panels.timeline import TimelinePanel
from hre_studio.ui.panels.toolbox import Toolbox
from hre_studio.ui.panels.why import WhyPanel
from hre_studio.ui.services import Services
from hre_studio.ui.shell.actions import Actions
from hre_studio.ui.shell.menus import DOCKS
from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.widgets import Slot

_Area = Qt.DockWidgetArea


class Docks(QObject):
    commands_changed = Signal()
    status_changed = Signal()

    def __init__(
        self, window: QMainWindow, kinds: Kinds, services: Services, actions: Actions, shelf: Shelf
    ) -> None:
        super().__init__(window)
        self._window, look = window, services.look
        self._tab: Tab | None = None
        self._is_answering = False
        self._links: list[tuple[SignalInstance, Callable[..., object]]] = []
        self.toolbox, self.levels = Toolbox(services), Levels(kinds, services, shelf)
        self.properties, self.details = Properties(look), Slot()
        self.why, self.history = WhyPanel(services), QUndoView(emptyLabel="Start")
        self.timeline, self.problems = TimelinePanel(look, actions.by_id), Problems(look)
        self.by_name: dict[str, Dock] = {}
        for name, title in DOCKS.items():
            body: QWidget = getattr(self, name)
            controls = self.timeline.controls if body is self.timeline else None
            self.by_name[name] = dock = Dock(look, name, title, body, controls)
            dock.toggleViewAction().toggled.connect(self.commands_changed)
        self.levels.choice_changed.connect(self.commands_changed)
        self.problems.table.itemSelectionChanged.connect(self.commands_changed)
        self.problems.chosen.connect(lambda problem: self._tab and self._tab.show_problem(problem))
        self.problems.mend_wanted.connect(lambda problem: self._tab and self._tab.mend(problem))
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)

    def __getitem__(self, name: str) -> Dock:
        return self.by_name[name]

    def reset_layout(self) -> None:
        window = self._window
        for dock in self.by_name.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        for area, stacks in (
            (_Area.LeftDockWidgetArea, (["toolbox"], ["levels"])),
            (_Area.RightDockWidgetArea, (["properties"], ["details", "why", "history"])),
            (_Area.BottomDockWidgetArea, (["timeline", "problems"],)),
        ):
            for first, *others in stacks:
                window.addDockWidget(area, self[first])
                for name in others:
                    window.tabifyDockWidget(self[first], self[name])
        for dock in self.by_name.values():
            dock.show()
        self["details"].raise_()
        self["timeline"].raise_()
        tall = max(window.height() - 720, 0)
        window.resizeDocks(
            [self["toolbox"], self["properties"]], [226, 250], Qt.Orientation.Horizontal
        )
        heights = {"toolbox": 372, "levels": 260 + tall, "timeline": 198 + tall // 4}
        heights |= {"properties": 316 + tall // 2, "details": 292 + tall // 2}
        docks = [self[name] for name in heights]
        window.resizeDocks(docks, list(heights.values()), Qt.Orientation.Vertical)

    def show_tab(self, tab: Tab | None) -> None:
        for signal, slot in self._links:
            signal.disconnect(slot)
        editor = tab.editor if tab else None
        self.properties.show_editor(editor)
        self._tab = tab
        self.toolbox.show_editor(editor)
        self.why.editor = editor
        self._explained()
        self.timeline.show_runner(editor.runner if editor else None)
        self.history.setStack(editor.document.history if editor else None)  # type: ignore[arg-type]
        panel = editor.panel if editor else None
        self.details.hold(panel)
        self["details"].setWindowTitle(panel.windowTitle() if panel else "Details")
        self.show_report()
        self._links = self._links_of(editor) if editor else []
        for signal, slot in self._links:
            signal.connect(slot)

    def show_report(self) -> None:
        tab = self._tab
        report = tab.report if tab and not tab.playtest else None
        note = "Open a level to see its problems."
        if tab:
            note = "The player sees no problems." if tab.playtest else "Checking…"
        self.problems.show_report(report, note)
        count = len(report.problems) if report else 0
        self["problems"].setWindowTitle(f"Problems ({count:,})" if count else "Problems")

    def handlers(self) -> Handlers:
        handlers: Handlers = {f"show-{name}": partial(self._flip, name) for name in self.by_name}
        handlers |= self.levels.handlers() | {"reset-layout": self.reset_layout}
        if (tab := self._tab) and not tab.playtest:
            handlers["edit-properties"] = self._in("properties", self.properties.focus_first)
            if tab.report and tab.report.problems:
                handlers["next-problem"] = self._in("problems", self.problems.choose_next)
            if tab.report and (problem := self.problems.current) and problem in tab.report.mends:
                handlers["mend"] = partial(tab.mend, problem)
        if tab and (runner := tab.editor.runner):
            timeline, tracks = self.timeline, self.timeline.tracks
            handlers |= {
                "play": runner.pause if runner.is_playing else runner.play,
                "step": lambda: runner.step(1),
                "step-back": lambda: runner.step(-1),
                "reset-run": lambda: runner.seek(0),
                "faster": lambda: timeline.set_speed(timeline.speed.currentIndex() + 1),
                "slower": lambda: timeline.set_speed(timeline.speed.currentIndex() - 1),
                "go-to": self._in("timeline", timeline.ask_position),
                "timeline-in": lambda: tracks.zoom_by(2),
                "timeline-out": lambda: tracks.zoom_by(1 / 2),
                "timeline-all": tracks.show_all,
            }
            if runner.progress:
                handlers["stop"] = runner.pause
        return handlers

    def checked(self) -> set[str]:
        return {f"show-{name}" for name, dock in self.by_name.items() if not dock.isHidden()}

    def _links_of(self, editor: Editor[Any]) -> list[tuple[SignalInstance, Callable[..., object]]]:
        links: list[tuple[SignalInstance, Callable[..., object]]] = [
            (editor.refreshed, self._editor_refreshed),
            (editor.tools_changed, self._editor_refreshed),
            (editor.commands_changed, self._commands_changed),
            (editor.document.history.indexChanged, self._commands_changed),
            (editor.status_changed, self._status_changed),
            (editor.view.zoomed, self._status_changed),
            (editor.panel_wanted, self["details"].bring_forward),
            (editor.explained, self._explained),
        ]
        if editor.runner:
            links.append((editor.runner.changed, self._runner_changed))
        return links

    def _editor_refreshed(self) -> None:
        self.properties.refresh()
        self.toolbox.refresh()
        self.commands_changed.emit()
        self.status_changed.emit()

    def _commands_changed(self) -> None:
        self.commands_changed.emit()

    def _status_changed(self) -> None:
        self.status_changed.emit()

    def _runner_changed(self) -> None:
        self.commands_changed.emit()
        self.timeline.refresh()

    def _explained(self) -> None:
        """The Why dock comes forward with an answer, and gives way again when that is outdated."""
        self.why.refresh()
        was_answering = self._is_answering
        self._is_answering = bool(self._tab and self._tab.editor.clues)
        if self._is_answering:
            self["why"].bring_forward()
        elif was_answering:
            self["details"].raise_()

    def _in(self, name: str, action: Callable[[], None]) -> Callable[[], None]:
        def run() -> None:
            self[name].bring_forward()
            action()

        return run

    def _flip(self, name: str) -> None:
        (self[name].bring_forward if self[name].isHidden() else self[name].hide)()
