"""Reads ReverSim's level files, and writes them back byte for byte."""

import codecs
import re
from dataclasses import replace
from itertools import chain

from hre_studio import formats
from hre_studio.circuit.model.level import MAX_ELEMENTS, Level
from hre_studio.circuit.model.lines import Line, read_line
from hre_studio.circuit.model.records import Element
from hre_studio.circuit.model.spelling import fix_spelling, misspelt_lines
from hre_studio.core.files import (
    UTF8,
    AnyPath,
    decode,
    read_capped,
    within_limit,
    write_atomically,
)
from hre_studio.core.problems import LevelError
from hre_studio.core.wording import counted

SUFFIX = formats.CIRCUIT.extension
_ENCODING_ADVICE = (
    "Old studies used Windows-1252: name the encoding with --encoding windows-1252, "
    "or with File > Reopen with Encoding."
)
_LEVEL_LINE = re.compile(r"\s*(?:element|time)\s*§", re.IGNORECASE)


def load(path: AnyPath, encoding: str = UTF8) -> Level:
    """Reads a level, faulty or not. Raises `LevelError` if the file cannot be read at all."""
    return from_bytes(read_capped(path), encoding)


def from_bytes(data: bytes, encoding: str = UTF8) -> Level:
    level = loads(decode(data, encoding, _ENCODING_ADVICE))
    if codecs.lookup(encoding).name in ("utf-8", UTF8):
        return replace(level, bom=data.startswith(codecs.BOM_UTF8))
    if data and not is_level(level):
        message = f"Read as {encoding}, the file holds no level. Is it written in another encoding?"
        raise LevelError.single("encoding", message)
    return replace(level, foreign_encoding=encoding)


def is_level(level: Level) -> bool:
    """Tells whether the text has an element or time line, however faulty."""
    return any(_LEVEL_LINE.match(line.text) for line in level.lines)


def loads(text: str) -> Level:
    """Reads a level from the text of its file."""
    *ended, rest = text.removeprefix("\ufeff").split("\n")
    pieces = chain(
        ((piece[:-1], "\r\n") if piece.endswith("\r") else (piece, "\n") for piece in ended),
        [(rest, None)] if rest else [],
    )
    lines: list[Line] = []
    known: dict[tuple[str, str | None], Line] = {}  # Millions of blank lines share one value.
    elements = 0
    for piece in pieces:
        lines.append(known.get(piece) or known.setdefault(piece, read_line(*piece)))
        elements += isinstance(lines[-1].record, Element)
        if elements > MAX_ELEMENTS:
            message = f"The level has more than the limit of {MAX_ELEMENTS:,} elements."
            raise LevelError.single("too-large", message)
    newline = (lines[0].ending if lines else None) or "\n"
    return Level(tuple(lines), text.startswith("\ufeff"), newline, final_newline=not rest)


def dumps(level: Level) -> str:
    """Returns the level's text as it stands, with any spelling problems."""
    pieces = ["\ufeff"] if level.bom else []
    for line in level.lines:
        pieces += line.text, line.ending or level.newline
    if level.lines and not level.final_newline:
        pieces.pop()
    return "".join(pieces)


def to_bytes(level: Level) -> bytes:
    # Half a surrogate pair can be pasted into a text box, and UTF-8 has no bytes for it.
    return within_limit(dumps(level).encode("utf-8", "backslashreplace"), "The level")


def ready_to_save(level: Level) -> tuple[Level, list[str]]:
    """Returns the level as a save writes it, and a note on each way in which that changes it."""
    notes = []
    if misspellings := sum(1 for _ in misspelt_lines(level)):
        notes.append(f"Fixed {counted(misspellings, 'spelling problem')}.")
        level = fix_spelling(level)
    if level.foreign_encoding:
        notes.append(f"The encoding changed from {level.foreign_encoding} to UTF-8.")
        level = replace(level, foreign_encoding=None)
    return level, notes


def save(level: Level, path: AnyPath) -> list[str]:
    """Writes UTF-8 with the spelling fixed. Returns a note on each such change."""
    level, notes = ready_to_save(level)
    write_atomically(path, to_bytes(level))
    return notes
