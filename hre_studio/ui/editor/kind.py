"""The interface through which windows, panels and exports use a kind of file."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QDialog, QWidget

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.files import UTF8, Signature, read_regular, signature, write_atomically
from hre_studio.core.problems import LevelError, Problem, QuickFix
from hre_studio.core.report import ReportKind, ReportScope
from hre_studio.core.wording import counted
from hre_studio.results.record import Play
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.dock_layout import DockLayout
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.picture_options import Illustration, PictureOptions
from hre_studio.ui.editor.play_options import Course, PlayItem, PlayOptions
from hre_studio.ui.editor.play_session import PlaySession
from hre_studio.ui.editor.replay import Replay
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.storage.settings import Settings
from hre_studio.ui.widgets.commands import Command, Menu

L = TypeVar("L")
MOST_SHOWN = 300
"""The window lists at most so many of a level's problems."""


@dataclass(frozen=True)
class CheckResult(Generic[L]):
    """The problems of one version of a level, with their quick fixes."""

    level: L
    problems: Sequence[Problem]
    summary: str
    fixes: Mapping[Problem, QuickFix[L]]

    @staticmethod
    def of(
        level: L,
        problems: Sequence[Problem],
        summary: str,
        fix_for: Callable[[L, Problem], QuickFix[L] | None],
    ) -> "CheckResult[L]":
        fixes = {p: fix for p in problems[:MOST_SHOWN] if (fix := fix_for(level, p))}
        return CheckResult(level, problems, summary, fixes)

    @property
    def errors(self) -> int:
        return sum(problem.is_error for problem in self.problems)

    @property
    def tally(self) -> str:
        counts = {"error": self.errors, "warning": len(self.problems) - self.errors}
        return ", ".join(counted(number, noun) for noun, number in counts.items() if number)


class Origin(NamedTuple):
    """Where a document was last read or written, and what was there."""

    path: Path | None
    data: bytes | None


class SaveConflict(Exception):
    """A save would replace what another program has written."""


class FileKind(ABC, Generic[L]):
    """Reads, writes, checks and edits one kind of file.

    It has no state. Methods that make no editor may be called from any thread. A document
    of many files overrides `gather`, `signature`, `write` and `merge`; its bytes hold them all.
    """

    name: str
    """In lower case. It is stored in command ids, stamps and recovery copies."""
    format: formats.Format
    icon: str
    menu: Menu
    """The commands that only this kind has."""
    go_to_commands: Sequence[Command] = ()
    """Its entries in Run > Go To."""
    new_shortcut = ""
    details_title: str
    """The title of its editor's panel in the Details dock."""
    has_encodings = False
    has_report = False
    """Whether a report can be about one such file, and not only about a folder."""
    refers_to_files = False
    """Whether its problems depend on other files."""
    template_names: Mapping[Command, str] = {}
    """The names of those `templates` that do not open as Untitled."""
    makers: Mapping[Command, Callable[[QWidget, Services], Mapping[str, L | Path]]] = {}
    """Entries of File > New. Each runs a dialog, and returns levels or their files, by name."""
    importers: Mapping[
        formats.Format | None, Callable[[Path, str, QWidget, Services], Mapping[str, L]]
    ] = {}
    """The same for opening a file of another format, given with its encoding."""
    publisher: Callable[[QWidget, Services, Document[Any] | None, Path], QDialog] | None = None
    """Makes the dialog of File > Publish, given the document in front and the open folder."""

    @property
    def file_filter(self) -> str:
        return f"{self.format.noun.capitalize()}s ({self.format.patterns})"

    def dock_layout(self, mode: str) -> DockLayout:
        """Returns the default layout for `design`, `playtest` or `replay`."""
        return DockLayout(closed=frozenset(), left_width=240, right_width=300)

    def templates(self) -> dict[Command, Callable[[], L]]:
        """Returns the entries of File > New that need no dialog."""
        text = f"Blank {self.format.noun.title()}"
        return {Command(f"new-{self.name}", text, self.new_shortcut, self.icon): self.blank}

    def file_name(self, typed: Path) -> Path:
        """Returns the name to save under, with an extension that opens as this kind again."""
        return formats.with_extension(typed, self.format)

    def title(self, level: L) -> str:
        """Returns the title that the document itself holds, if its format has one."""
        return ""

    def proposed_name(self, untitled: Path) -> Path:
        """Returns the name that Save As proposes."""
        return self.file_name(untitled)

    @abstractmethod
    def blank(self) -> L: ...

    @abstractmethod
    def from_bytes(self, data: bytes, encoding: str = UTF8) -> L:
        """Raises `LevelError`."""

    @abstractmethod
    def to_bytes(self, level: L) -> bytes:
        """Encodes as UTF-8. Raises `LevelError` for a level that is too large to open again."""

    def read(self, path: Path) -> bytes:
        """Returns the bytes for `from_bytes`. Raises `OSError` or `LevelError`."""
        return self.gather(path, read_regular(path))

    def gather(self, path: Path, content: bytes) -> bytes:
        """Does what `read` does, given the content of the file at the path."""
        return content

    def signature(self, path: Path) -> Signature:
        """Returns a value that changes whenever `read` would, or None if the file is gone."""
        return signature(path)

    def write(self, level: L, path: Path, origin: Origin, *, overwrite: bool) -> tuple[L, bytes]:
        """Saves, and returns the level and the bytes that are then on disk.

        Without `overwrite`, raises `SaveConflict` if the origin has changed meanwhile.
        """
        data = self.to_bytes(level)
        if not overwrite:
            self._require_unchanged(path, origin, data)
        write_atomically(path, data)
        return level, data

    def _require_unchanged(self, path: Path, origin: Origin, data: bytes) -> None:
        is_known = origin.data is not None and path.is_file()
        if is_known and self.read(path) not in (origin.data, data):
            raise SaveConflict

    def merge(self, edited: L, base: bytes | None, outside: L) -> tuple[L, bool]:
        """Adds the outside changes since `base` that touch no edit, and says if others remain."""
        return edited, True

    def ready_to_save(self, level: L) -> tuple[L, list[str]]:
        """Returns the level as a save writes it, and a note on each change that this makes."""
        return level, []

    def check_options(self, path: Path, settings: Settings) -> object:
        """Returns the `Editor.check_options` of a file that is not open."""
        return None

    def report_scope(self, path: Path, options: object = None) -> ReportScope:
        """Returns what a report on this file covers, if `has_report`. Takes `check_options`."""
        return ReportScope.of_folder(path.parent)

    @abstractmethod
    def review(
        self, level: L, path: Path | None, checkpoint: Checkpoint, options: object = None
    ) -> CheckResult[L]:
        """Finds the level's problems."""

    @abstractmethod
    def picture(self, level: L) -> Picture: ...

    @abstractmethod
    def editor(self, document: Document[L], services: Services) -> Editor[L]: ...

    @abstractmethod
    def courses(self, level: L, path: Path, options: PlayOptions) -> Sequence[Course]:
        """Returns the file's courses, the playable ones first. May raise `Refusal`."""

    def session(self, level: L, path: Path | None, services: Services) -> PlaySession | None:
        """Starts the playtest of a document that is no level, if it has one. May refuse."""
        return None


class LevelKind(FileKind[L]):
    """A kind of file that is one level."""

    has_ticks: bool
    """Whether its picture is of one tick."""
    hidden_facts: Sequence[str] = ()
    """The facts of an attempt that the Attempts dock leaves out."""

    def dock_layout(self, mode: str) -> DockLayout:
        if mode == "replay":
            return DockLayout().without("levels", "history")
        layout = DockLayout() if self.has_ticks else DockLayout().without("timeline")
        return layout if mode == "design" else layout.without("history")._replace(right_width=212)

    def templates(self) -> dict[Command, Callable[[], L]]:
        text = f"Starter {self.format.noun.title()}"
        starter = Command(f"starter-{self.name}", text, icon=self.icon)
        return super().templates() | {starter: self.starter}

    @abstractmethod
    def report_kind(self) -> ReportKind:
        """Returns the description of this kind's rows in a report."""

    @abstractmethod
    def starter(self) -> L:
        """Returns a small level that works."""

    def puzzle(self, level: L) -> L:
        """Returns the level without the designer's solution."""
        return level

    def require_playable(self, level: L) -> None:
        """Raises `LevelError` for a level that no player should be given."""

    def courses(self, level: L, path: Path, options: PlayOptions) -> Sequence[Course]:
        self.require_playable(level)
        return [Course(path.name, [path], options.encoding, options.seed)]

    def folder_courses(
        self, folder: Path, files: Sequence[Path], options: PlayOptions
    ) -> Sequence[Course]:
        """Returns the courses of a folder's levels of this kind. May raise `Refusal`."""
        title = Path(os.path.commonpath([file.parent for file in files])).resolve().name
        return [Course(title, files, options.encoding, options.seed)]

    @abstractmethod
    def illustrate(
        self,
        level: L,
        options: PictureOptions,
        checkpoint: Checkpoint = never_cancel,
        progress: Callable[[int], None] | None = None,
    ) -> Illustration:
        """Draws the level for export. `progress` gets ticks. May raise `Refusal`."""

    @abstractmethod
    def playtest(self, level: L, services: Services, item: PlayItem) -> CanvasEditor[L]:
        """Returns an editor that plays the level, on a document of its own."""

    @abstractmethod
    def replay(self, attempt: Play) -> Replay:
        """Prepares the replay of an attempt. Raises `LevelError` if the record is damaged."""


class ReadOnlyKind(FileKind[L]):
    """A kind that shows what players did. Its editor reads the files, and nothing writes them.

    They may be large and change all the time, so a document's bytes are only their path.
    """

    @abstractmethod
    def at(
        self, path: Path, name: str = "", encoding: str = UTF8, nearby: Sequence[Path] = ()
    ) -> L:
        """Returns the document that shows this file or folder. Its levels may be `nearby`."""

    @abstractmethod
    def from_player(self, sent: Path | str, nearby: Sequence[Path]) -> L:
        """Does the same for a player's file or code. Raises `LevelError` for a bad code."""

    @abstractmethod
    def add_to(self, editor: Editor[L], more: L) -> None:
        """Makes one of its editors show further files too."""

    @abstractmethod
    def export(self, level: L, parent: QWidget, services: Services, to: Path) -> None:
        """Asks for a file, by default `to` with an extension, and writes the plays as CSV."""

    def templates(self) -> dict[Command, Callable[[], L]]:
        return {}

    def read(self, path: Path) -> bytes:
        return os.fsencode(path)

    def gather(self, path: Path, content: bytes) -> bytes:
        return self.read(path)

    def from_bytes(self, data: bytes, encoding: str = UTF8) -> L:
        return self.at(Path(os.fsdecode(data)), encoding=encoding)

    def signature(self, path: Path) -> Signature:
        return ()


Kinds = Sequence[FileKind[Any]]


K = TypeVar("K", bound=FileKind[Any])


def level_kinds_in(kinds: Kinds) -> list[LevelKind[Any]]:
    return [kind for kind in kinds if isinstance(kind, LevelKind)]


def kind_named(kinds: Sequence[K], name: str) -> K:
    return next(kind for kind in kinds if kind.name == name)


def kind_of(kinds: Sequence[K], path: Path, data: bytes | None = None) -> K:
    """Returns the kind of a file that the user has named. Raises `LevelError` if it has none."""
    format_ = formats.of_named(path, data)
    for kind in kinds:
        if kind.format is format_:
            return kind
    formats.of_document(path, data)  # It has better advice for most formats.
    raise LevelError.single("syntax", f"{path.name} is {formats.with_article(format_)}, no level.")


def kind_found(kinds: Kinds, path: Path) -> FileKind[Any] | None:
    """Returns the kind of a file that was found in a folder, if it has one."""
    format_ = formats.of_found(path)
    return next((kind for kind in kinds if kind.format is format_), None)


def read_file(kinds: Sequence[K], path: Path, encoding: str) -> tuple[K, Any, bytes]:
    """Reads a file once, and returns its kind, level and bytes. Raises `LevelError`, `OSError`."""
    content = read_regular(path)
    kind = kind_of(kinds, path, content)
    data = kind.gather(path, content)
    return kind, kind.from_bytes(data, encoding), data
