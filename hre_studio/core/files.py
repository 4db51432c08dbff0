"""Reads files within the size limit, writes them atomically, and lists folders."""

import errno
import os
import shutil
import stat
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import filterfalse
from pathlib import Path
from typing import BinaryIO

from hre_studio.core.problems import LevelError, Problem, Severity

if sys.platform != "win32":
    import fcntl

MAX_BYTES = 4 * 1024 * 1024
UTF8 = "utf-8-sig"
DRAFTS = ".hre-studio-*.tmp"
"""The names of files that are being written. One that a kill leaves goes at the next save."""

AnyPath = str | os.PathLike[str]
Signature = tuple[int, ...] | None


def read_capped(path: AnyPath) -> bytes:
    """Returns the file's bytes, or just enough of them to show that it is too large."""
    with Path(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def require_regular(path: Path) -> None:
    """Refuses a pipe or a device, whose reading might never end."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, "It is not a regular file", str(path))


def read_regular(path: Path) -> bytes:
    require_regular(path)
    return read_capped(path)


def signature(path: Path) -> Signature:
    """Returns a value that changes whenever the file does, or None if it is gone."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def is_text_encoding(name: str) -> bool:
    try:
        "§".encode(name, "replace")
    except (LookupError, ValueError):
        return False
    return True


def within_limit(data: bytes, subject: str = "The file") -> bytes:
    """Returns the bytes. Raises `LevelError` if they are too many for a file that can be opened."""
    if len(data) > MAX_BYTES:
        raise LevelError.single("too-large", f"{subject} is larger than the limit of 4 MB.")
    return data


def decode(data: bytes, encoding: str = UTF8, advice: str = "Save it as UTF-8.") -> str:
    try:
        return within_limit(data).decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        name = "UTF-8" if encoding == UTF8 else encoding
        line = error.object.count(b"\n", 0, error.start) + 1
        message = f"The file is not {name} text (byte 0x{error.object[error.start]:02X}). {advice}"
        raise LevelError.single("encoding", message, line) from None
    except UnicodeError:  # Some codecs do not say where.
        message = f"The file is not {encoding} text. {advice}"
        raise LevelError.single("encoding", message) from None


def write_atomically(path: AnyPath, data: bytes) -> None:
    """Replaces the file in one step, keeping its permissions, owner and links."""
    target = Path(os.path.realpath(path))
    old = target.stat() if target.exists() else None
    # A rename would succeed on a read-only file, and so ignore the protection.
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    if old:
        require_regular(target)
    with _draft(target.parent, data) as draft:
        if old and old.st_nlink > 1:
            _overwrite(target, data, room=draft)
            return
        if old:
            _copy_owner_and_mode(draft, target)
        draft.replace(target)


def write_new(path: Path, data: bytes) -> None:
    """Creates a file. Raises `FileExistsError` if the name is taken, even at this moment."""
    with _draft(path.parent, data) as draft:
        path.touch(exist_ok=False)
        draft.replace(path)


def write_first_free(paths: Iterable[Path], data: bytes) -> Path:
    """Creates the first of the files whose name is not taken, and returns it."""
    for path in filterfalse(os.path.lexists, paths):
        with suppress(FileExistsError):
            write_new(path, data)
            return path
    raise FileExistsError(errno.EEXIST, "Every name is taken")


def copy_if_absent(origin: Path, target: Path) -> None:
    if origin.is_file() and not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(origin, target)


@contextmanager
def _draft(folder: Path, data: bytes) -> Iterator[Path]:
    """Writes a hidden file, and holds a lock on it to show that its writer is alive."""
    _clear_abandoned_drafts(folder)
    while True:
        draft = folder / DRAFTS.replace("*", os.urandom(6).hex())
        try:
            with draft.open("xb") as file:
                if sys.platform != "win32":
                    with suppress(OSError):  # Some network folders have no locks.
                        fcntl.flock(file, fcntl.LOCK_EX)
                if not draft.exists():  # Another save has cleared it before the lock.
                    continue
                _write_and_sync(file, data)
                if sys.platform == "win32":  # There an open file is its own lock, and cannot move.
                    file.close()
                yield draft
                return
        finally:
            draft.unlink(missing_ok=True)


def _clear_abandoned_drafts(folder: Path) -> None:
    for draft in filter(os.path.isfile, folder.glob(DRAFTS)):
        with suppress(OSError):
            if sys.platform == "win32":
                draft.unlink()
            else:
                with draft.open("rb") as file:
                    fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                    draft.unlink()


def _write_and_sync(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.truncate()
    file.flush()
    os.fsync(file.fileno())


def _overwrite(target: Path, data: bytes, room: Path) -> None:
    """Writes in place, as a rename would cut hard links. The draft has shown there is room."""
    before = target.read_bytes()
    room.unlink()
    try:
        with target.open("r+b") as file:
            _write_and_sync(file, data)
    except OSError:
        with target.open("r+b") as file:
            _write_and_sync(file, before)
        raise


def _copy_owner_and_mode(draft: Path, target: Path) -> None:
    old = target.stat()
    if hasattr(os, "chown"):
        is_root = os.geteuid() == 0
        if is_root or old.st_gid in os.getgroups():
            os.chown(draft, old.st_uid if is_root else -1, old.st_gid)
    shutil.copymode(target, draft)


def visible_files(
    folder: Path, on_error: Callable[[Path, OSError], None] = lambda *_: None
) -> list[Path]:
    """Lists the files below a folder by name, without hidden ones, pipes and devices.

    Each folder is entered once, by a link only if no plain path leads to it. A broken link is
    listed, so that its reader reports it. `on_error` gets each folder that cannot be read.
    """
    files, entered = [], set()
    waiting = deque([folder])
    while waiting:
        parent = waiting.popleft()
        try:
            if (real := os.path.realpath(parent)) in entered:
                continue
            entered.add(real)
            paths = sorted(path for path in parent.iterdir() if not path.name.startswith("."))
        except OSError as error:
            on_error(parent, error)
            continue
        for path in paths:
            try:
                mode = path.stat().st_mode
            except OSError:
                mode = stat.S_IFREG
            if stat.S_ISDIR(mode):
                (waiting.append if path.is_symlink() else waiting.appendleft)(path)
            elif stat.S_ISREG(mode):
                files.append(path)
    return sorted(files, key=lambda p: (list(map(str.casefold, p.parts[:-1])), p.name.casefold()))


def describe(error: OSError) -> str:
    return error.strerror or str(error)


def unreadable(error: OSError) -> Problem:
    return Problem(Severity.ERROR, "unreadable", f"It cannot be read. {describe(error)}.")


def problems_of(error: LevelError | OSError) -> list[Problem]:
    """Returns the reasons why a file did not load."""
    return list(error.problems) if isinstance(error, LevelError) else [unreadable(error)]
