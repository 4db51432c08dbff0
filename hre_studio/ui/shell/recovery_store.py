"""Reads and writes the folders of recovery copies."""

import logging
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from PySide6.QtCore import QLockFile

from hre_studio.core.files import DRAFTS, UTF8, is_text_encoding
from hre_studio.core.problems import LevelError
from hre_studio.core.stores import RECOVERY
from hre_studio.ui.editor.kind import FileKind, Kinds
from hre_studio.ui.storage.files import is_within_reach
from hre_studio.ui.storage.log import logging_os_error

_log = logging.getLogger(__name__)


class RecoveryCopy(NamedTuple):
    """An unsaved document, with what is needed to open it again."""

    kind: FileKind[Any]
    name: str
    level: object
    path: Path | None
    on_disk: bytes | None
    encoding: str

    def is_saved(self) -> bool:
        """Whether its file holds it, as it is or as a save would have changed it."""
        with suppress(LevelError, OSError):
            if self.path and self.path.is_file():
                saved = self.kind.from_bytes(self.kind.read(self.path))
                return saved in (self.level, self.kind.ready_to_save(self.level)[0])
        return False


class RecoveryStore:
    """One studio's folder of copies. A lock beside it tells others that the studio is alive."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # Only the death of its process frees it, never its age.
        self._written: dict[str, RecoveryCopy] = {}
        self._writing = Lock()

    def claim(self) -> bool:
        if self._lock.isLocked() or self._lock.tryLock(0):
            return True
        # A crash can leave a lock that names no process. Qt removes none that is really held.
        is_damaged = not self._lock.getLockInfo()[0]
        return is_damaged and self._lock.removeStaleLockFile() and self._lock.tryLock(0)

    def write(self, copies: dict[str, RecoveryCopy]) -> None:
        """Makes the folder hold these copies, from any thread. A failure stops no other copy."""
        faults = []
        with self._writing:
            for key in self._written.keys() - copies.keys():
                (self.folder / f"{key}.json").unlink(missing_ok=True)
                del self._written[key]
            for key, copy in copies.items():
                try:
                    self._write(key, copy)
                except (LevelError, OSError) as error:
                    _log.warning("Could not write a recovery copy of %s: %s", copy.name, error)
                    faults.append(error)
        if faults:
            raise faults[0]

    def _write(self, key: str, copy: RecoveryCopy) -> None:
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
        RECOVERY.write(self.folder / f"{key}.json", members)
        self._written[key] = copy

    def read_unsaved(self, kinds: Kinds) -> dict[Path, RecoveryCopy]:
        """Reads the copies, and deletes those that equal their saved file."""
        copies = {}
        for file in sorted(self.folder.glob("*.json")):
            if (copy := _read(file, kinds)) and copy.is_saved():
                with logging_os_error("remove a recovery copy"):
                    file.unlink()
            elif copy:
                copies[file] = copy
        return copies

    def release(self, obsolete: Sequence[Path] = ()) -> None:
        with logging_os_error("remove a recovery copy"):
            for file in (*obsolete, *self.folder.glob(DRAFTS)):
                file.unlink()
        with suppress(OSError):  # It may be absent, or hold copies that are to stay.
            self.folder.rmdir()
        self._lock.unlock()


def _read(file: Path, kinds: Kinds) -> RecoveryCopy | None:
    """Returns None for a file that is damaged, or of a later version."""
    record = RECOVERY.read(file)
    kind = record and next((kind for kind in kinds if kind.name == record["kind"]), None)
    if record and kind:
        try:
            return RecoveryCopy(
                kind,
                record["name"],
                kind.from_bytes(record["level"].encode()),
                Path(record["path"]) if is_within_reach(record["path"]) else None,
                b64decode(record["on_disk"]),
                record["encoding"] if is_text_encoding(record["encoding"]) else UTF8,
            )
        except (LevelError, ValueError) as error:
            _log.warning("Passed over %s: %s", file, error)
    return None
