"""The cells that a layout may use, and the text that it should keep clear of."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, product

from hre_studio.circuit.flaws import Box
from hre_studio.circuit.layout.netlist import Cell
from hre_studio.circuit.level import Level
from hre_studio.circuit.records import HEIGHT, PITCH, WIDTH, Element, Type

COLUMNS, ROWS = WIDTH // PITCH, HEIGHT // PITCH - 1
"""The last of the canvas. Both count from 1, since a symbol on the edge is cut in half."""

_CHARACTER, _LINE = 11, 24
_TEXT_MARGIN = 25
_CENTRE_MARGIN = 40


@dataclass(frozen=True)
class Sheet:
    columns: int
    rows: int
    written: frozenset[Cell]
    """Under text: to be avoided."""
    barred: frozenset[Cell]
    """Near the centre of a text box, where the game's router turns aside."""

    def clear_rows(self, needed: int) -> range:
        """The tallest band without text, if it has so many rows. Otherwise all rows."""
        written = {row for _, row in self.written}
        runs = groupby(range(1, self.rows + 1), written.__contains__)
        band = max((list(rows) for taken, rows in runs if not taken), key=len, default=[])
        if len(band) < max(needed, 1):
            return range(1, self.rows + 1)
        return range(band[0], band[-1] + 1)


def sheet_of(level: Level, columns: int = COLUMNS, rows: int = ROWS) -> Sheet:
    written: set[Cell] = set()
    barred: set[Cell] = set()
    for text in texts(level):
        written.update(cells_near(text_box(text), _TEXT_MARGIN, columns, rows))
        centre = Box(text.x, text.y, text.x, text.y)
        barred.update(cells_near(centre, _CENTRE_MARGIN, columns, rows))
    return Sheet(columns, rows, frozenset(written | barred), frozenset(barred))


def texts(level: Level) -> list[Element]:
    return [element for element in level.elements.values() if element.type == Type.TEXT]


def text_box(text: Element) -> Box:
    half_width = max(map(len, text.fields), default=0) * _CHARACTER / 2
    half_height = len(text.fields) * _LINE / 2
    return Box(text.x - half_width, text.y - half_height, text.x + half_width, text.y + half_height)


def cells_near(box: Box, margin: float, columns: int, rows: int) -> Iterator[Cell]:
    """Those of a sheet of this size whose centres lie less than the margin from the box."""

    def between(low: float, high: float, last: int) -> range:
        first = max(1, math.floor((low - margin) / PITCH) + 1)
        return range(first, min(last + 1, math.ceil((high + margin) / PITCH)))

    return product(between(box.left, box.right, columns), between(box.top, box.bottom, rows))
