"""An open level, with its file and its undo history."""

from collections.abc import Hashable
from pathlib import Path
from time import time_ns
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import uuid4

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from hre_studio import formats
from hre_studio.core.files import UTF8
from hre_studio.core.level_cache import hand_over_cache

L = TypeVar("L")
Selection = frozenset[Hashable]


class Document(QObject, Generic[L]):
    """Holds the current level, the file that it came from and the undo stack."""

    changed = Signal()
    """The level has changed."""
    status_changed = Signal()
    """The name has changed, or whether there are unsaved edits."""
    moved = Signal()
    """The path has changed."""

    def __init__(self, level: L, name: str = "Untitled") -> None:
        super().__init__()
        self._level = level
        self.selection: Selection | None = None
        """What the last change of the level selects, or None if it keeps the selection."""
        self._untitled_name = name
        self.path: Path | None = None
        self.encoding = UTF8
        self.on_disk: bytes | None = None
        """What `FileKind.read` gave, or would have given, at the last reading or writing."""
        self.key = f"{time_ns():016x}{uuid4().hex[:16]}"
        """Recovery copies are named by it, and so come back in the order of their opening."""
        self._is_file_gone = False
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.status_changed)

    @property
    def level(self) -> L:
        return self._level

    @property
    def name(self) -> str:
        return formats.shown_path(self.path).name if self.path else self._untitled_name

    @property
    def has_edits(self) -> bool:
        return not self.history.isClean()

    @property
    def is_modified(self) -> bool:
        """Whether closing it would lose something."""
        return self.has_edits or self._is_file_gone

    def commit(
        self,
        label: str,
        level: L,
        merge_key: Hashable = None,
        selections: tuple[Selection, Selection] | None = None,
    ) -> None:
        """Changes the level; nothing else may. Commits with one `merge_key` are one undo step.

        `selections` are those before and after, which undo and redo bring back.
        """
        if level is not self._level:
            before, after = map(_Snapshot, (self._level, level), selections or (None, None))
            self.history.push(_Step(self, label, before, after, merge_key))

    def attach(self, path: Path, data: bytes | None, encoding: str = UTF8) -> None:
        has_moved = path != self.path
        self.path, self.on_disk, self.encoding = path, data, encoding
        self._is_file_gone = False
        self.status_changed.emit()
        if has_moved:
            self.moved.emit()

    def reload(
        self, label: str, level: L, data: bytes, encoding: str = UTF8, path: Path | None = None
    ) -> None:
        """Takes the level that the file now holds, as an undo step, and counts as saved."""
        path = path or self.path
        assert path
        self.attach(path, data, encoding)
        self.commit(label, level)
        self.history.setClean()

    def mark_file_gone(self) -> None:
        self.on_disk, self._is_file_gone = None, True
        self.status_changed.emit()

    def release(self) -> None:
        """Clears the undo steps, whose cycle with the document Qt hides from the collector."""
        self.blockSignals(True)
        self.history.clear()

    def _become(self, level: L, selection: Selection | None) -> None:
        hand_over_cache(self._level, level)
        self._level, self.selection = level, selection
        self.changed.emit()


class _Snapshot(NamedTuple):
    level: object
    selection: Selection | None


class _Step(QUndoCommand):
    """Undoes and redoes an edit by storing the level and the selection before and after it."""

    def __init__(
        self,
        document: Document[Any],
        label: str,
        before: _Snapshot,
        after: _Snapshot,
        merge_key: Hashable,
    ) -> None:
        super().__init__(label)
        self._document, self._merge_key = document, merge_key
        self._before, self._after = before, after

    def id(self) -> int:
        return -1 if self._merge_key is None else 1

    def mergeWith(self, other: QUndoCommand, /) -> bool:
        if not isinstance(other, _Step) or other._merge_key != self._merge_key:
            return False
        self._after = other._after
        self.setObsolete(self._after.level == self._before.level)
        return True

    def redo(self) -> None:
        self._document._become(*self._after)

    def undo(self) -> None:
        self._document._become(*self._before)
