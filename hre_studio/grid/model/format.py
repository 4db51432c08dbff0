"""Loads and saves grid level files, which are named `NAME.grid.json`."""

from dataclasses import replace

from hre_studio.core.files import (
    AnyPath,
    decode,
    read_capped,
    within_limit,
    write_atomically,
)
from hre_studio.core.problems import LevelError
from hre_studio.grid.model.level import MAX_ENTRIES, AsRead, Level
from hre_studio.grid.model.writer import write


def load(path: AnyPath) -> Level:
    """Reads a level. Raises `LevelError` unless its faults lie in single cells or the stock."""
    return from_bytes(read_capped(path))


def from_bytes(data: bytes) -> Level:
    # pydantic is slow to import, and the solver's processes and circuit commands need none of it.
    from hre_studio.grid.model.reader import read

    level = read(decode(data))
    return replace(level, origin=AsRead(data, level))


def loads(text: str) -> Level:
    """Reads a level from the text of its file."""
    return from_bytes(_encode(text))


def dumps(level: Level) -> str:
    """Returns the text that a save would write."""
    return to_bytes(level).decode()


def to_bytes(level: Level) -> bytes:
    if level.origin and level.origin.level == level:
        return level.origin.data
    if len(level.cells) + len(level.stock) + len(level.invalid_entries) > MAX_ENTRIES:
        message = f"The level has more than the limit of {MAX_ENTRIES:,} entries."
        raise LevelError.single("too-large", message)
    return within_limit(_encode(write(level)), "The level")


def _encode(text: str) -> bytes:
    # Half a surrogate pair becomes the JSON escape that it was read from.
    return text.encode("utf-8", "backslashreplace")


def save(level: Level, path: AnyPath) -> None:
    """Writes the level. One that was read and not edited keeps its bytes."""
    write_atomically(path, to_bytes(level))
