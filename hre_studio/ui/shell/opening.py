"""Makes tabs: of new levels, of files, and of copies of the bundled levels."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from hre_studio import formats
from hre_studio.core.files import UTF8, Signature, is_text_encoding, signature
from hre_studio.core.problems import LevelError
from hre_studio.core.wording import quoted
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import FileKind, Kinds, kind_of, read_file
from hre_studio.ui.editor.services import Services
from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.shell.workspace import Workspace
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import no_mnemonic
from hre_studio.ui.widgets.error_text import cause_of

ENCODINGS = ("windows-1252", "utf-8", "utf-16", "iso-8859-15", "mac-roman", "cp850")
_MOST_RECENT = 12
_REOPEN = "Reopen with Encoding…"


class Opener(QObject):
    """Opens files and new levels in tabs, and keeps the list of recent files."""

    folder_chosen = Signal(object)
    results_sent = Signal(object)
    """Carries a player's file, or a folder of them."""
    recent_cleared = Signal()

    def __init__(self, kinds: Kinds, services: Services, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._kinds, self._services, self._workspace = kinds, services, workspace
        workspace.open_wanted.connect(self.open)

    def new(self, kind: FileKind[Any], make: Callable[[], object], name: str | None = None) -> None:
        self._workspace.add(kind, Document(make(), name or self._workspace.untitled_name()))

    def make(
        self, kind: FileKind[Any], ask: Callable[[QWidget, Services], Mapping[str, Any]]
    ) -> None:
        self._workspace.add_made(kind, ask(self._workspace, self._services))

    def open(self, path: Path, encoding: str = UTF8) -> Tab | None:
        """Opens a file or a folder. Keys that are pressed meanwhile wait for the tab."""
        path = path.absolute()
        if path.is_dir():
            # A browser puts the number of a second download before the last dot.
            if _holds(path, "*.results*.json"):
                self.results_sent.emit(path)
                if not any(_holds(path, f"*{f.extension}") for f in (formats.GRID, formats.PACK)):
                    return None
            self.folder_chosen.emit(path)
            if (path := formats.main_file(path)).is_dir():
                return None
        for kind in self._kinds if path.is_file() else ():
            if ask := kind.importers.get(formats.by_name(path)):
                self.make(kind, partial(ask, path, encoding))
                return None
        if not (tab := self._workspace.tab_of(path)):
            try:
                kind, level, data, file_signature = self._read(path, encoding)
            except (LevelError, OSError) as error:
                if isinstance(error, LevelError) and formats.is_from_player(path):
                    self.results_sent.emit(path)
                elif self._refuse(path, error, may_retry=True) and (
                    name := self._ask_for_encoding()
                ):
                    return self.open(path, name)
                return None
            document = Document(level)
            document.attach(path, data, encoding)
            tab = self._workspace.add(kind, document)
            tab.signature = file_signature
        self._workspace.bring_forward(tab)
        self.remember(path)
        return tab

    def open_copy(self, path: Path) -> Tab | None:
        """Opens a bundled level as an untitled one."""
        unchanged = (t for t in self._workspace.tabs if not t.document.is_modified)
        tab = next((t for t in unchanged if t.copy_of == path and not t.document.path), None)
        if tab is None:
            try:
                kind, level, *_ = self._read(path, UTF8)
            except (LevelError, OSError) as error:
                self._refuse(path, error)
                return None
            tab = self._workspace.add(kind, Document(level, formats.split_name(path)[0]))
            tab.copy_of = path
            self._workspace.tabs_changed.emit()
        self._workspace.bring_forward(tab)
        return tab

    def ask_for_files(self) -> None:
        filters = (kind.file_filter for kind in self._kinds)
        patterns = ";;".join(["All files (*)", *filters])  # Many circuits have no extension.
        for path in dialogs.pick_files(self._workspace, "Open", self.usual_folder(), patterns):
            self.open(path)

    def ask_for_folder(self) -> None:
        if folder := dialogs.pick_folder(self._workspace, "Open Folder", self.usual_folder()):
            self.open(folder)

    def reopen_with_encoding(self, tab: Tab) -> None:
        document = tab.document
        if not (path := document.path) or not (encoding := self._ask_for_encoding()):
            return
        try:
            _, level, data, _ = self._read(path, encoding)
        except (LevelError, OSError) as error:
            self._refuse(path, error)
            return
        if document.is_modified:
            tab.design.say("Your unsaved edits are one Undo away.")
        document.reload(f"Reopen as {encoding}", level, data, encoding)

    def usual_folder(self) -> Path:
        front = self._workspace.front
        return self._services.usual_folder(front.document.path if front else None)

    def remember(self, path: Path) -> None:
        recent = [path, *(other for other in self._services.recent if other != path)]
        self._services.settings.update(recent=list(map(str, recent[:_MOST_RECENT])))

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._services.recent:
            shown = formats.shown_path(path)
            text = no_mnemonic(f"{shown.name}  —  {shown.parent}")
            menu.addAction(text, partial(self.open, path))
        menu.addSeparator()
        menu.addAction("Clear List", self._clear_recent).setEnabled(bool(self._services.recent))

    def _clear_recent(self) -> None:
        self._services.settings.update(recent=[])
        self.recent_cleared.emit()

    def _read(self, path: Path, encoding: str) -> tuple[FileKind[Any], Any, bytes, Signature]:
        def read(_: object) -> tuple[FileKind[Any], Any, bytes, Signature]:
            before = signature(path)  # Taken first, so that the watcher sees any later change.
            kind, level, data = read_file(self._kinds, path, encoding)
            self._services.records.follow([path], {path: data})
            return kind, level, data, before

        return self._services.files.wait_for(read)

    def _refuse(self, path: Path, error: Exception, *, may_retry: bool = False) -> bool:
        """Says why a file cannot be opened, and returns whether to try another encoding."""
        is_encoding = isinstance(error, LevelError) and error.problems[0].code == "encoding"
        may_retry = may_retry and is_encoding and kind_of(self._kinds, path).has_encodings
        answers = (_REOPEN, dialogs.CANCEL) if may_retry else ("OK",)
        text = f"{path.name} cannot be opened.\n\n{cause_of(error)}"
        return dialogs.ask(self._workspace, "Open", text, *answers) == _REOPEN

    def _ask_for_encoding(self) -> str:
        title, prompt = "Reopen with Encoding", "The file is written in:"
        name = dialogs.ask_text(self._workspace, title, prompt, ENCODINGS[0], ENCODINGS)
        if name and not is_text_encoding(name):
            dialogs.tell(self._workspace, title, f"{quoted(name)} is no text encoding.")
            return ""
        return name


def _holds(folder: Path, pattern: str) -> bool:
    with suppress(OSError):
        return any(folder.glob(pattern))
    return False
