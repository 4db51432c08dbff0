"""The base class of all editors. Menus and docks work on whichever editor is in front."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QMenu, QWidget

from hre_studio.core.fields import Field, PropertySheet
from hre_studio.core.problems import Problem, Refusal
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.picture_options import PictureOptions
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.widgets.basic import column, holding
from hre_studio.ui.widgets.commands import Handlers

L = TypeVar("L")


@dataclass(frozen=True)
class ContextMenu:
    """A context menu that an editor asks its window to complete and show."""

    menu: QMenu
    """Holds the editor's own entries."""
    commands: Sequence[str | None]
    """The ids of the commands that follow them, if enabled. None is a separator."""
    position: QPoint


class Editor(QObject, Generic[L]):
    """Shows one document in a widget, and holds its selection, commands and properties.

    The things in a document are known by hashable keys of the subclass's choice.
    """

    refreshed = Signal()
    """The level or the selection has changed."""
    status_changed = Signal()
    commands_changed = Signal()
    """Other commands are enabled or checked."""
    said = Signal(str)
    dock_wanted = Signal(str)
    menu_wanted = Signal(object)
    """Carries a `ContextMenu`."""
    play_wanted = Signal(object)
    """Carries the courses to open in the player's window."""
    levels_made = Signal(object)
    """Carries levels by name, or the paths of saved ones, to open in new tabs."""
    run_made = Signal(str, object, object)
    """Carries a name, a level to open in a new tab at its verdict, and its kind if another."""
    open_wanted = Signal(object)
    """Carries the path of a file to open in a tab."""
    replay_wanted = Signal(object, object)
    """Carries a `LevelKind`, and a play of such a level."""
    recheck_wanted = Signal()
    command_wanted = Signal(str)
    """Carries the id of one of the window's commands."""
    closed = Signal()
    """Its parts must end their jobs."""

    banner: QWidget | None = None
    """Shown above the header. It outlives the editor, and moves on to the next one's page."""
    header: QWidget | None = None
    """Shown above the surface."""
    panel: QWidget | None = None
    """Shown in the Details dock, under its `windowTitle`."""
    source: QWidget | None = None
    """Shown in the Source dock."""
    no_tools = "There are no tools here."
    """Shown in the Toolbox while it is empty."""
    is_game = False
    """Whether its page holds its tools and its panel, so that docks show only when asked for."""
    check_options: object = None
    """Passed to the kind's `review`."""

    def __init__(self, document: Document[L], services: Services, surface: QWidget) -> None:
        super().__init__()
        self.document, self.services = document, services
        self.surface = surface
        """The widget that the user works in."""
        self.message = ""
        """What it said last."""
        self.selection: frozenset[Hashable] = frozenset()
        self._severities: dict[Hashable, str] = {}
        document.changed.connect(self._level_changed)

    # What a subclass provides.

    @abstractmethod
    def draw(self) -> None:
        """Updates the surface to show the level."""

    def contains(self, key: Hashable) -> bool:
        """Tells whether the level has a thing with this key."""
        return False

    @abstractmethod
    def properties(self) -> PropertySheet[L]:
        """Returns the fields of the selection, or of the level if nothing is selected."""

    def _draw_marks(self) -> None:
        """Updates the marks of the selection and the problems."""

    def handlers(self) -> Handlers:
        """Returns the subclass's commands that can run now."""
        return {}

    def checked(self) -> Collection[str]:
        """Returns the subclass's checkable commands that are on."""
        return ()

    def landmarks(self) -> dict[Hashable, str]:
        """Returns the names under which the command palette finds things."""
        return {}

    def idle_hint(self) -> str:
        return ""

    def picture_options(self) -> PictureOptions:
        """Returns the options that export a picture of what is shown."""
        return PictureOptions()

    def validate(self, edit: Edit[L]) -> Edit[L]:
        """Has the last word on every edit: it may change it, or raise `Refusal`."""
        return edit

    def select_line(self, number: int) -> None:
        """Shows a line of the file, for a problem that names nothing else."""

    def follow_rename(self, old: Path, new: Path) -> None:
        """Updates what refers to a file that the user has renamed."""

    def flush(self) -> None:
        """Commits what is being typed."""

    def view_state(self) -> object:
        """Returns the scroll position and zoom as JSON values, for the next start."""
        return None

    def restore_view_state(self, state: object) -> None:
        """Restores a stored `view_state`, and ignores a damaged one."""

    # Edits.

    @property
    def level(self) -> L:
        return self.document.level

    def perform(self, make: Callable[[], Edit[L]]) -> bool:
        """Commits the edit. If it is refused, says why and returns False."""
        try:
            edit = self.validate(make())
        except Refusal as refusal:
            self.say(str(refusal))
            return False
        self.say("")
        selections = None if edit.selection is None else (self.selection, frozenset(edit.selection))
        if edit.level != self.level:
            self.document.commit(edit.label, edit.level, edit.merge_key, selections)
        elif edit.selection is not None:
            self.select(edit.selection)
        return True

    def apply_field(self, field: Field[L], value: object, merge_key: Hashable = None) -> None:
        label = f"Set {field.label.lower()}"
        self.perform(lambda: Edit(label, field.apply(self.level, value), merge_key=merge_key))

    def _level_changed(self) -> None:
        if self.document.selection is not None:
            self.selection = self.document.selection
        self._show_new_level()
        self.selection = frozenset(filter(self.contains, self.selection))
        self.refreshed.emit()

    def _show_new_level(self) -> None:
        self.redraw()

    # Selection and problems.

    def select(self, keys: Collection[Hashable]) -> None:
        selection = frozenset(filter(self.contains, keys))
        if selection != self.selection:
            self.selection = selection
            self._draw_marks()
            self.refreshed.emit()

    def show_keys(self, keys: Collection[Hashable]) -> None:
        """Selects these things, and scrolls to them."""
        self.select(keys)

    def show_problem(self, problem: Problem) -> None:
        if any(map(self.contains, problem.subjects)):
            self.show_keys(problem.subjects)
        elif problem.line:
            self.select_line(problem.line)

    def mark_problems(self, problems: Sequence[Problem]) -> None:
        # Errors come first, and outrank warnings.
        self._severities = {key: p.severity.value for p in reversed(problems) for key in p.subjects}
        self._draw_marks()

    def redraw(self) -> None:
        self.draw()
        self._draw_marks()

    # What the window calls.

    def build_page(self) -> QWidget:
        """Draws the level, and returns the widget for a tab or a window to show."""
        page = holding(column(*filter(None, (self.banner, self.header, self.surface)), spacing=0))
        self.redraw()
        return page

    def commands(self) -> Handlers:
        """Returns all commands that can run now: those of every editor, and `handlers`."""
        history = self.document.history
        handlers: Handlers = {"focus-canvas": self.surface.setFocus}
        if history.canUndo():
            handlers["undo"] = history.undo
        if history.canRedo():
            handlers["redo"] = history.redo
        return handlers | self.handlers()

    def checked_commands(self) -> set[str]:
        return set(self.checked())

    @property
    def hint(self) -> str:
        """The advice in the status bar."""
        return self.idle_hint()

    def say(self, message: str) -> None:
        self.message = message
        self.said.emit(message)

    def say_refusal(self, error: Exception) -> None:
        """Shows why a job was refused, and raises any other error."""
        if not isinstance(error, Refusal):
            raise error
        self.say(str(error))

    def suspend(self) -> None:
        """Ends what is in progress, before another editor comes to the front."""
        self.flush()

    def close(self) -> None:
        self.closed.emit()
        self.document.changed.disconnect(self._level_changed)
        for part in filter(None, (self.surface, self.header, self.panel, self.source, self)):
            part.deleteLater()
