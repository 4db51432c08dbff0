"""Writes a player's board as a short text, and one solution as a code to paste anywhere."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from hre_studio.core.problems import LevelError
from hre_studio.grid.model.level import (
    CHANNEL_MODULES,
    CHANNELS,
    DIODES,
    EMPTY,
    MAX_SIDE,
    Cell,
    Module,
    Place,
    Toggle,
    bits_of,
    in_row_order,
    sides_of,
)
from hre_studio.grid.packs.pack import ID_PATTERN

VERSION = 1
MAX_CODE = 40_000
"""In characters. A full board of 64 x 64 needs fewer."""

_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
_SKIP = len(_DIGITS) - 1
_MODULES = tuple(map(Module, ("wire", "bridge", "power", "receiver", "emitter", "or", "and")))
_MOST_LINES = 1000
_HAS_TOGGLE, _HAS_ROTATOR, _STARTS_OFF = 8, 16, 16
_CODE = re.compile(rf"({ID_PATTERN})-([0-9a-f]{{8}})([0-9a-z]*)([0-9a-f]{{6}})")


class Solution(NamedTuple):
    """A player's board, and the level that it is for."""

    level: str
    """The level's id in its pack."""
    puzzle: str
    """The fingerprint of the level as it was played."""
    cells: Mapping[Place, Cell]


def write_code(solution: Solution) -> str:
    body = f"{solution.level}-{solution.puzzle}{write_board(solution.cells)}"
    return f"HRE{VERSION}-{body}{_checksum(body)}"


def read_code(text: str) -> Solution:
    """Reads a code in any letter case, also wrapped or in quotes. Raises `LevelError`."""
    if len(text) > 2 * MAX_CODE:
        raise LevelError.single("too-large", f"A code has at most {MAX_CODE:,} characters.")
    # Mail and chat programs wrap long words, and put other dashes and invisible breaks in them.
    plain = re.sub(r"[\s>\xad\u200b\ufeff]", "", re.sub("[\u2010-\u2015]", "-", text)).lower()
    if not (found := re.search("hre([0-9]{1,4})-([0-9a-z-]*)", plain)):
        raise LevelError.single("syntax", f"This is no solution code, which starts HRE{VERSION}-.")
    if int(found[1]) != VERSION:
        message = f"The code has version {found[1]}, and this studio reads version {VERSION}."
        raise LevelError.single("syntax", f"{message} Update the studio.")
    parts = _CODE.fullmatch(found[2])
    if not parts or _checksum(found[2][:-6]) != parts[4]:
        message = "The code is damaged: a character is wrong, missing or added. Copy it again."
        raise LevelError.single("syntax", message)
    try:
        return Solution(parts[1], parts[2], read_board(parts[3]))
    except ValueError as error:
        raise LevelError.single("syntax", str(error)) from None


def read_codes(text: str) -> list[Solution]:
    """Reads each code in a text, such as a mail with words after them. Raises `LevelError`."""
    before, *starts = re.split(r"(?i)(?<![\w-])(?=hre[0-9]{1,4}[-\u2010-\u2015])", text)
    return [_leading_code(start) for start in starts] or [read_code(before)]


def _leading_code(text: str) -> Solution:
    """A code may be wrapped, so only its checksum tells at which space it ends."""
    for space in islice(re.finditer(r"\s+", text[: 2 * MAX_CODE]), _MOST_LINES):
        with suppress(LevelError):
            return read_code(text[: space.start()])
    return read_code(text)


def write_board(cells: Mapping[Place, Cell]) -> str:
    """Writes unlocked cells in base 32: the width, and each cell after the gap before it."""
    if not cells:
        return ""
    width, last = max(x for x, _ in cells) + 1, -1
    numbers = [*divmod(width, len(_DIGITS))]
    for x, y in in_row_order(cells):
        skips, gap = divmod(y * width + x - last - 1, _SKIP)
        numbers += [*[_SKIP] * skips, gap, *_numbers(cells[x, y])]
        last = y * width + x
    return "".join(_DIGITS[number] for number in numbers)


def read_board(text: str) -> dict[Place, Cell]:
    """Raises `ValueError` with the cause."""
    if len(text) > MAX_CODE:
        raise ValueError(f"A board has at most {MAX_CODE:,} characters.")
    if not set(text) <= set(_DIGITS):
        raise ValueError("The board is damaged: it holds a character that is no digit of it.")
    cells: dict[Place, Cell] = {}
    numbers, index = map(_DIGITS.index, text), 0
    try:
        width = next(numbers) * len(_DIGITS) + next(numbers) if text else 1
        for gap in numbers:
            index += gap
            if not 0 < width <= MAX_SIDE or index >= width * MAX_SIDE:
                raise ValueError(f"The board is larger than {MAX_SIDE} x {MAX_SIDE}.")
            if gap != _SKIP:
                cells[index % width, index // width] = _cell(numbers)
                index += 1
    except StopIteration:
        raise ValueError("The board is damaged: it ends in the middle of a cell.") from None
    except IndexError:
        raise ValueError("The board is damaged: it has an unknown module or channel.") from None
    return {place: cell for place, cell in cells.items() if cell != EMPTY}


def _checksum(body: str) -> str:
    return f"{crc32(body.encode()) & 0xFFFFFF:06x}"


def _numbers(cell: Cell) -> Iterator[int]:
    flags = _HAS_TOGGLE * bool(cell.toggle) + _HAS_ROTATOR * bool(cell.rotator)
    yield _MODULES.index(cell.module) + flags
    yield bits_of(cell.wires)
    if cell.module in CHANNEL_MODULES:
        yield CHANNELS.index(cell.channel)
    if cell.module in DIODES:
        yield bits_of(cell.outputs)
    if cell.toggle:
        yield CHANNELS.index(cell.toggle.channel) + _STARTS_OFF * (not cell.toggle.on)
    if cell.rotator:
        yield CHANNELS.index(cell.rotator)


def _cell(numbers: Iterator[int]) -> Cell:
    head, wires = next(numbers), sides_of(next(numbers))
    module, toggle = _MODULES[head % _HAS_TOGGLE], None
    channel = CHANNELS[next(numbers)] if module in CHANNEL_MODULES else None
    outputs = sides_of(next(numbers)) if module in DIODES else ""
    if head & _HAS_TOGGLE:
        is_off, index = divmod(next(numbers), _STARTS_OFF)
        toggle = Toggle(CHANNELS[index], not is_off)
    rotator = CHANNELS[next(numbers)] if head & _HAS_ROTATOR else None
    return Cell(module, wires, channel, outputs, toggle, rotator)
