"""Reading files within the size limit, and writing them whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from hre_studio.core.problems import LevelError

MAX_BYTES = 4 * 1024 * 1024
UTF8 = "utf-8-sig"
DRAFTS = ".hre-studio-*.tmp"
"""The names of files that are being written. A kill can leave one behind."""

AnyPath = str | os.PathLike[str]


def read_capped(path: AnyPath) -> bytes:
    """The file's bytes, or just enough of them to show that it is too large."""
    with Path(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def is_text_encoding(name: str) -> bool:
    try:
        "§".encode(name, "replace")
    except (LookupError, ValueError):
        return False
    return True


def decode(data: bytes, encoding: str, advice: str) -> str:
    if len(data) > MAX_BYTES:
        raise LevelError.single("too-large", "The file is larger than the limit of 4 MB.")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        name = "UTF-8" if encoding == UTF8 else encoding
        line = error.object.count(b"\n", 0, error.start) + 1
        message = f"The file is not {name} text (byte 0x{error.object[error.start]:02X}). {advice}"
        raise LevelError.single("encoding", message, line) from None
    except UnicodeError:  # Some codecs do not say where.
        message = f"The file is not {encoding} text. {advice}"
        raise LevelError.single("encoding", message) from None


def write_whole(path: AnyPath, data: bytes) -> None:
    """Replaces the file in one step, keeping its permissions, owner and links."""
    target = Path(os.path.realpath(path))
    old = target.stat() if target.exists() else None
    # A rename would succeed on a read-only file, and so ignore the protection.
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    if old and not target.is_file():
        raise OSError(errno.EINVAL, "It is not a regular file", str(path))
    draft = target.with_name(DRAFTS.replace("*", os.urandom(6).hex()))
    try:
        _write_through(draft, "xb", data)
        if old and old.st_nlink > 1:
            _overwrite(target, data, room=draft)
            return
        if old:
            _inherit(draft, target)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _write_through(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())


def _overwrite(target: Path, data: bytes, room: Path) -> None:
    """A rename would cut hard links. The draft has shown that the disk has room."""
    before = target.read_bytes()
    room.unlink()
    try:
        _write_through(target, "r+b", data)
    except OSError:
        _write_through(target, "r+b", before)
        raise


def _inherit(draft: Path, target: Path) -> None:
    old = target.stat()
    if hasattr(os, "chown"):
        is_root = os.geteuid() == 0
        if is_root or old.st_gid in os.getgroups():
            os.chown(draft, old.st_uid if is_root else -1, old.st_gid)
    shutil.copymode(target, draft)


def visible_files(folder: Path) -> Iterator[Path]:
    """Every regular file below the folder, by name, but for hidden files and folders."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted((name for name in folders if name[0] != "."), key=str.casefold)
        paths = (Path(parent, name) for name in sorted(names, key=str.casefold) if name[0] != ".")
        # `Path.is_file` would raise for a link into a closed folder, and end the listing.
        yield from filter(os.path.isfile, paths)


def describe(error: OSError) -> str:
    return error.strerror or str(error)
