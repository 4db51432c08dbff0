"""The docks that serve the editor in front, in the studio and in the player's window."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal, SignalInstance
from PySide6.QtWidgets import QMainWindow, QWidget

from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.runner import Runner
from hre_studio.ui.editor.services import Services
from hre_studio.ui.panels.dock import Dock
from hre_studio.ui.panels.properties import Properties
from hre_studio.ui.panels.timeline.panel import TimelinePanel
from hre_studio.ui.panels.toolbox import Toolbox
from hre_studio.ui.panels.why import WhyPanel
from hre_studio.ui.widgets.basic import Slot
from hre_studio.ui.widgets.commands import Handlers
from hre_studio.ui.window.actions import Actions
from hre_studio.ui.window.arranger import DockArranger
from hre_studio.ui.window.menus import DOCKS
from hre_studio.ui.window.status import StatusBar

_NO_DETAILS = "In Design, this shows details of the open file, such as its analysis."
_Link = tuple[SignalInstance, Callable[..., object] | SignalInstance]


class EditorDocks(QObject):
    """Connects Toolbox, Properties, Details, Why and Timeline to the editor in front."""

    commands_changed = Signal()
    status_changed = Signal()

    def __init__(
        self, window: QMainWindow, services: Services, actions: Actions, status: StatusBar
    ) -> None:
        super().__init__(window)
        self._window, self._services, self._actions, self._status = (
            window,
            services,
            actions,
            status,
        )
        self._editor: Editor[Any] | None = None
        self.canvas: CanvasEditor[Any] | None = None
        """The editor in front, if it has a canvas. Toolbox, Why and Timeline serve only those."""
        self._is_answering = False
        self._travel: object = None
        self._links: list[_Link] = []
        self.by_name: dict[str, Dock] = {}
        self.arranger = DockArranger(window, self.by_name)
        self.toolbox, self.properties = Toolbox(services), Properties(services.look)
        self.details, self.why = Slot(_NO_DETAILS), WhyPanel(services)
        self.timeline = TimelinePanel(services.look, actions.by_id)
        self.timeline.tracks.scrubbed.connect(services.frame_gate.claim)
        self.add(
            toolbox=self.toolbox, properties=self.properties, details=self.details, why=self.why
        )
        self.add(self.timeline.controls, timeline=self.timeline)
        self.timeline.fold_wanted.connect(self.arranger.toggle_fold)
        self.arranger.changed.connect(self._docks_changed)

    def __getitem__(self, name: str) -> Dock:
        return self.by_name[name]

    @property
    def runner(self) -> Runner | None:
        return self.canvas.runner if self.canvas else None

    @property
    def _is_game(self) -> bool:
        return bool(self._editor and self._editor.is_game)

    def add(self, controls: QWidget | None = None, /, **bodies: QWidget) -> None:
        for name, body in bodies.items():
            self.by_name[name] = Dock(self._services.look, name, DOCKS[name], body, controls)
            self.arranger.manage(name)

    def show_editor(self, editor: Editor[Any] | None) -> None:
        for signal, slot in self._links:
            signal.disconnect(slot)
        self.properties.show_editor(editor)
        if editor is not self._editor:
            self._status.say("")
        self._editor = editor
        self.canvas = self.why.editor = editor if isinstance(editor, CanvasEditor) else None
        no_tools = editor.no_tools if editor else "Open a level to see its tools."
        self.toolbox.show_editor(None if self._is_game else self.canvas, no_tools)
        self.timeline.show_runner(self.runner)
        panel = editor.panel if editor and not editor.is_game else None
        self.details.hold(panel)
        self["details"].setWindowTitle(panel.windowTitle() if panel else "Details")
        self._links = self._links_of(editor) if editor else []
        for signal, slot in self._links:
            signal.connect(slot)
        self._explained()

    def handlers(self) -> Handlers:
        handlers: Handlers = {
            f"show-{name}": partial(self.arranger.toggle, name) for name in self.by_name
        }
        handlers |= {"hide-docks": self.arranger.toggle_all} | self._services.preferences.handlers()
        if self._editor and self.properties.inputs:
            handlers["edit-properties"] = self._in("properties", self.properties.focus_first)
        if runner := self.runner:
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

    def offer(self, enabled: Collection[str], checked: set[str]) -> None:
        """Updates all actions. The docks and the preferences add to those that are checked."""
        own = {f"show-{name}" for name, dock in self.by_name.items() if not dock.isHidden()}
        if self.arranger.hides_all:
            own.add("hide-docks")
        self._actions.offer(enabled, checked | own | self._services.preferences.checked())
        is_playing = self.runner and self.runner.is_playing
        self._actions.set_icon("play", "pause" if is_playing else "play")
        self._actions.label_history(self._editor)

    def flush(self) -> None:
        """Commits what is being typed."""
        self.properties.flush()
        if self._editor:
            self._editor.flush()

    def _with_content(self) -> set[str]:
        """Returns the names of the docks that have something to say."""
        contents = {
            "toolbox": self.toolbox.list.tools,
            "levels": True,
            "properties": self._editor and self.properties.has_content,
            "details": self.details.content,
            "why": self._is_answering,
            "timeline": self.runner,
        }
        return {name for name, content in contents.items() if content}

    def _follow_content(self) -> None:
        names = self._with_content()
        self.arranger.set_content(names & {"levels", "why"} if self._is_game else names)

    def _docks_changed(self) -> None:
        focused = self._window.focusWidget()
        if self._editor and not (focused and focused.isVisible()):
            self._editor.surface.setFocus()
        self.commands_changed.emit()

    def _links_of(self, editor: Editor[Any]) -> list[_Link]:
        links: list[_Link] = [
            (editor.refreshed, self._editor_refreshed),
            (editor.commands_changed, self.commands_changed),
            (editor.document.history.indexChanged, self.commands_changed),
            (editor.status_changed, self.status_changed),
            (editor.said, self._status.say),
            (editor.dock_wanted, self.arranger.ask_for),
            (editor.command_wanted, self._actions.triggered),
            (editor.menu_wanted, self._actions.show_context_menu),
        ]
        if canvas := self.canvas:
            links += [
                (canvas.tools_changed, self._editor_refreshed),
                (canvas.view.zoomed, self.status_changed),
                (canvas.explained, self._explained),
            ]
        if self.runner:
            links.append((self.runner.changed, self._runner_changed))
        return links

    def _editor_refreshed(self) -> None:
        self.properties.refresh()
        self.toolbox.refresh()
        self._follow_content()
        self.commands_changed.emit()
        self.status_changed.emit()

    def _runner_changed(self) -> None:
        """Refreshes the Timeline, and the commands unless only the frame has changed."""
        runner = self.runner
        before, self._travel = self._travel, None
        if runner and runner.is_travelling and runner.timeline and runner.position:
            self._travel = runner.is_playing, runner.progress, runner.timeline.summary
        if not before or before != self._travel:
            self.commands_changed.emit()
        if runner and runner.is_in_use and not self._is_game:
            self.arranger.suggest("timeline")
        self.timeline.refresh()

    def _explained(self) -> None:
        """Raises the Why dock for an answer, and lowers it when that is outdated."""
        self.why.refresh()
        was_answering = self._is_answering
        self._is_answering = bool(self.canvas and self.canvas.why_items)
        self._follow_content()
        if self._is_answering:
            self["why"].bring_forward()
        elif was_answering:
            self.arranger.withdraw("why")
            self["details"].raise_()

    def _in(self, name: str, action: Callable[[], None]) -> Callable[[], None]:
        def run() -> None:
            self[name].bring_forward()
            action()

        return run
