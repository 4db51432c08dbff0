"""Makes tabs: of new levels, of files, and of copies of the bundled levels."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMenu

from hre_studio.core.files import UTF8, describe, is_text_encoding, read_capped
from hre_studio.core.problems import LevelError
from hre_studio.core.wording import counted, quoted
from hre_studio.ui import dialogs
from hre_studio.ui.document import Document
from hre_studio.ui.kind import Kinds, LevelKind, kind_of
from hre_studio.ui.services import Services
from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.shell.workspace import Workspace
from hre_studio.ui.widgets import no_mnemonic

ENCODINGS = ("windows-1252", "utf-8", "utf-16", "iso-8859-15", "mac-roman", "cp850")
_MOST_RECENT = 12
_MOST_CAUSES = 6
_REOPEN = "Reopen with Encoding…"

Then = Callable[[Tab], None]


def cause_of(error: Exception) -> str:
    """In words, for an error that reading or writing a level may raise. Any other is raised."""
    if isinstance(error, OSError):
        return f"{describe(error)}."
    if not isinstance(error, LevelError):
        raise error
    lines = [
        (f"Line {problem.line}: " if problem.line else "") + problem.message
        for problem in error.problems[:_MOST_CAUSES]
    ]
    if more := len(error.problems) - len(lines):
        lines.append(f"And {counted(more, 'more problem')}.")
    return "\n".join(lines)


def read_level(kind: LevelKind[Any], path: Path, encoding: str) -> tuple[Any, bytes]:
    if path.exists() and not path.is_file():
        raise OSError("It is not a regular file")  # Reading a pipe would never end.
    data = read_capped(path)
    return kind.from_bytes(data, encoding), data


class Opener(QObject):
    folder_chosen = Signal(object)

    def __init__(self, kinds: Kinds, services: Services, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._kinds, self._services, self._workspace = kinds, services, workspace

    def new(self, kind: LevelKind[Any], *, starter: bool = False) -> None:
        level = kind.starter() if starter else kind.blank()
        self._workspace.add(kind, Document(level, self._workspace.untitled_name()))

    def open(self, path: Path, encoding: str = UTF8, then: Then | None = None) -> None:
        """Files are read in the worker, and their tabs appear in the order of the calls."""
        if path.is_dir():
            self.folder_chosen.emit(path.absolute())
        else:
            self._read(path.absolute(), encoding, partial(self._opened, then=then))

    def open_copy(self, path: Path, then: Then | None = None) -> None:
        self._read(path, UTF8, partial(self._copied, then=then))

    def ask_for_files(self) -> None:
        filters = [f"{kind.name.capitalize()} levels ({kind.patterns})" for kind in self._kinds]
        every = f"Levels ({' '.join(kind.patterns for kind in self._kinds)})"
        patterns = ";;".join([every, *filters, "All files (*)"])
        dialog = QFileDialog(self._workspace, "Open", str(self.usual_folder()), patterns)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        for name in dialog.selectedFiles() if dialogs.run(dialog) else ():
            self.open(Path(name))

    def ask_for_folder(self) -> None:
        dialog = QFileDialog(self._workspace, "Open Folder", str(self.usual_folder()))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        if dialogs.run(dialog):
            self.open(Path(dialog.selectedFiles()[0]))

    def reopen_with_encoding(self, tab: Tab) -> None:
        document = tab.document
        if not (path := document.path) or not (encoding := self._ask_for_encoding()):
            return
        try:
            level, data = self._services.files.wait_for(
                lambda _: read_level(tab.kind, path, encoding)
            )
        except (LevelError, OSError) as error:
            self._refuse(path, error)
            return
        if document.is_modified:
            tab.design.say("Your unsaved edits are one Undo away.")
        document.reload(f"Reopen as {encoding}", level, data, encoding)

    def usual_folder(self) -> Path:
        front = self._workspace.front
        known = [front.document.path] if front and front.document.path else self._recent()
        return known[0].parent if known else Path.cwd()

    def remember(self, path: Path) -> None:
        recent = [path, *(other for other in self._recent() if other != path)]
        self._services.settings.update(recent=list(map(str, recent[:_MOST_RECENT])))

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._recent():
            text = no_mnemonic(f"{path.name}  —  {path.parent}")
            menu.addAction(text, partial(self._open_recent, path))
        menu.addSeparator()
        forget = menu.addAction("Clear List", lambda: self._services.settings.update(recent=[]))
        forget.setEnabled(bool(self._recent()))

    def _open_recent(self, path: Path, _checked: bool = False) -> None:
        self.open(path)

    def _recent(self) -> list[Path]:
        names = self._services.settings.items_of("recent", str)
        return [Path(name) for name in names if "\0" not in name]

    def _read(
        self, path: Path, encoding: str, done: Callable[[Path, str, Any, bytes], None]
    ) -> None:
        kind = kind_of(self._kinds, path)
        self._services.files.submit(
            lambda _: read_level(kind, path, encoding),
            lambda result: done(path, encoding, *result),
            lambda error: self._failed(path, error),
        )

    def _opened(
        self, path: Path, encoding: str, level: object, data: bytes, then: Then | None
    ) -> None:
        if not (tab := self._workspace.tab_of(path)):
            document = Document(level)
            document.attach(path, data, encoding)
            tab = self._workspace.add(kind_of(self._kinds, path), document)
        self._workspace.bring_forward(tab)
        self.remember(path)
        if then:
            then(tab)

    def _copied(self, path: Path, _: str, level: object, __: bytes, then: Then | None) -> None:
        unchanged = (t for t in self._workspace.tabs if not t.document.is_modified)
        tab = next((t for t in unchanged if t.copy_of == path and not t.document.path), None)
        if tab is None:
            kind = kind_of(self._kinds, path)
            tab = self._workspace.add(kind, Document(level, path.name.removesuffix(kind.suffix)))
            tab.copy_of = path
            self._workspace.tabs_changed.emit()
        self._workspace.bring_forward(tab)
        if then:
            then(tab)

    def _failed(self, path: Path, error: Exception) -> None:
        if tab := self._workspace.tab_of(path):
            self._workspace.bring_forward(tab)
        elif self._refuse(path, error, may_retry=True) and (encoding := self._ask_for_encoding()):
            self.open(path, encoding)

    def _refuse(self, path: Path, error: Exception, *, may_retry: bool = False) -> bool:
        """Whether the user wants to try another encoding."""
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
