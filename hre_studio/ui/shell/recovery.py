"""Keeps a copy of every unsaved level, and offers those that a dead studio left."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from hre_studio.core.files import DRAFTS, UTF8, is_text_encoding, read_capped
from hre_studio.core.problems import LevelError
from hre_studio.core.wording import counted
from hre_studio.ui import dialogs
from hre_studio.ui.causes import cause_of
from hre_studio.ui.document import Document
from hre_studio.ui.kind import FileKind, Kinds
from hre_studio.ui.services import Services
from hre_studio.ui.shell.workspace import Workspace
from hre_studio.ui.storage import is_within_reach, read_record, write_record

RECOVER, DISCARD, LATER = "Recover", "Discard", "Ask Me Next Time"
_FORMAT = "hre-recovery"
_DELAY_MS = 1000


class _Copy(NamedTuple):
    kind: FileKind[Any]
    name: str
    level: object
    path: Path | None
    on_disk: bytes | None
    encoding: str

    def is_saved(self) -> bool:
        with suppress(LevelError, OSError):
            if self.path and self.path.is_file():
                return read_capped(self.path) == self.kind.to_bytes(self.level)
        return False


class _Store:
    """One studio's folder of copies. A lock beside it tells others that the studio is alive."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # Only the death of its process frees it, never its age.
        self._written: dict[str, _Copy] = {}
        self._writing = Lock()

    def claim(self) -> bool:
        if self._lock.isLocked() or self._lock.tryLock(0):
            return True
        # A crash can leave a lock that names no process. Qt removes none that is really held.
        is_damaged = not self._lock.getLockInfo()[0]
        return is_damaged and self._lock.removeStaleLockFile() and self._lock.tryLock(0)

    def write(self, copies: dict[str, _Copy]) -> None:
        """From any thread. One copy that fails does not stop the others."""
        faults = []
        with self._writing:
            for key in self._written.keys() - copies.keys():
                (self.folder / f"{key}.json").unlink(missing_ok=True)
                del self._written[key]
            for key, copy in copies.items():
                try:
                    self._write(key, copy)
                except (LevelError, OSError) as error:
                    faults.append(error)
        if faults:
            raise faults[0]

    def _write(self, key: str, copy: _Copy) -> None:
        if self._written.get(key) == copy:
            return
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        self.claim()
        members = {
            "kind": copy.kind.name,
            "name": copy.name,
            "level": copy.kind.to_bytes(copy.level).decode(),
            "path": str(copy.path or ""),
            "on_disk": b64encode(copy.on_disk or b"").decode(),
            "encoding": copy.encoding,
        }
        write_record(self.folder / f"{key}.json", _FORMAT, members)
        self._written[key] = copy

    def _read(self, kinds: Kinds) -> dict[Path, _Copy]:
        """A file that is damaged, or of a later version, is passed over and stays."""
        copies = {}
        for file in sorted(self.folder.glob("*.json")):
            record = read_record(
                file, _FORMAT, "kind", "name", "level", "path", "on_disk", "encoding"
            )
            kind = record and next((kind for kind in kinds if kind.name == record["kind"]), None)
            if record and kind:
                with suppress(LevelError, ValueError):
                    copies[file] = _Copy(
                        kind,
                        record["name"],
                        kind.from_bytes(record["level"].encode()),
                        Path(record["path"]) if is_within_reach(record["path"]) else None,
                        b64decode(record["on_disk"]),
                        record["encoding"] if is_text_encoding(record["encoding"]) else UTF8,
                    )
        return copies

    def read_unsaved(self, kinds: Kinds) -> dict[Path, _Copy]:
        """A studio that died just after a save has left a copy that is of no use."""
        copies = self._read(kinds)
        for file in [file for file, copy in copies.items() if copy.is_saved()]:
            with suppress(OSError):
                file.unlink()
            del copies[file]
        return copies

    def release(self, doomed: Sequence[Path] = ()) -> None:
        with suppress(OSError):
            for file in (*doomed, *self.folder.glob(DRAFTS)):
                file.unlink()
            self.folder.rmdir()
        self._lock.unlock()


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, root: Path, kinds: Kinds, services: Services, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._root, self._kinds, self._workspace = root, kinds, workspace
        self._files = services.files
        self._store = _Store(root / uuid4().hex)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._write_in_worker)
        workspace.edited.connect(self._schedule)
        workspace.tabs_changed.connect(self._schedule)
        workspace.flush_wanted.connect(self._write_in_worker)

    def write_now(self) -> str:
        """Without the worker, which may be what has failed. Returns the cause of a failure."""
        try:
            self._store.write(self._copies())
        except (LevelError, OSError) as error:
            return cause_of(error)
        return ""

    def close(self, *, keep_copies: bool) -> None:
        """After the worker has stopped."""
        self._timer.stop()
        if not keep_copies:
            with suppress(OSError):
                self._store.write({})
        self._store.release()

    def offer(self) -> None:
        stores = [
            _Store(path) for path in sorted(self._root.glob("*/")) if path != self._store.folder
        ]
        orphans = [store for store in stores if store.claim()]
        if not orphans:
            return
        found = self._files.wait_for(lambda _: [o.read_unsaved(self._kinds) for o in orphans])
        copies = [copy for of_store in found for copy in of_store.values()]
        answer = self._ask(copies) if copies else LATER
        if answer == RECOVER:
            for copy in copies:
                self._restore(copy)
        # The old copies go only once this studio holds its own.
        is_settled = answer == DISCARD or (answer == RECOVER and not self.write_now())
        for store, of_store in zip(orphans, found, strict=True):
            store.release(list(of_store) if is_settled else ())

    def _ask(self, copies: Sequence[_Copy]) -> str:
        names = "\n".join(f"• {copy.name}" for copy in copies[:15])
        text = (
            f"The studio did not close properly, and kept {counted(len(copies), 'unsaved level')}:"
            f"\n\n{names}\n\nRecovering changes no file until you save."
        )
        return dialogs.ask(self._workspace, "Recover", text, RECOVER, DISCARD, LATER)

    def _restore(self, copy: _Copy) -> None:
        document = Document(copy.level, copy.name)
        if copy.path and not self._workspace.tab_of(copy.path):
            document.attach(copy.path, copy.on_disk, copy.encoding)
        document.history.resetClean()
        self._workspace.add(copy.kind, document)

    def _copies(self) -> dict[str, _Copy]:
        documents = ((tab.kind, tab.document) for tab in self._workspace.tabs)
        return {
            d.key: _Copy(kind, d.name, d.level, d.path, d.on_disk, d.encoding)
            for kind, d in documents
            if d.is_modified
        }

    def _schedule(self) -> None:
        """Further edits do not put it off."""
        if not self._timer.isActive():
            self._timer.start()

    def _write_in_worker(self) -> None:
        store, copies = self._store, self._copies()
        self._files.submit(lambda _: store.write(copies), lambda _: None, self._complain)

    def _complain(self, error: Exception) -> None:
        self.failed.emit(f"No recovery copy could be kept, so save soon. {cause_of(error)}")
