"""Describes the cells that a layout may use, and the text and controls that it should avoid."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, product

from hre_studio.circuit.layout.netlist import Cell
from hre_studio.circuit.model import screen
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import HEIGHT, PITCH, WIDTH, Element, Type
from hre_studio.circuit.model.screen import Box, square_around
from hre_studio.circuit.model.text_boxes import boxes_of

COLUMNS, ROWS = WIDTH // PITCH, HEIGHT // PITCH - 1
"""The last of the canvas. Both count from 1, since a symbol on the edge is cut in half."""

MAX_CELLS = 12_000
_TEXT_MARGIN = 25
_CENTRE_MARGIN = 40
WIRE_MARGIN = 4
"""The clearance from a control to the middle of a wire."""


@dataclass(frozen=True)
class PlacementGrid:
    """Holds the size of the grid, and the cells that text and controls take."""

    columns: int
    rows: int
    under_text: frozenset[Cell]
    """Under text: to be avoided."""
    blocked: frozenset[Cell]
    """Closed to wires: under a control, or so near a text box's centre that the game turns."""
    covered: frozenset[Cell] = frozenset()
    """Closed to symbols, which would reach under a control."""
    covered_at_times: frozenset[Cell] = frozenset()
    """The same for the controls that come and go: to be avoided."""

    @property
    def first_column(self) -> int:
        """Returns the first free column. The game's pens take most of column 1."""
        return 2 if self.covered else 1

    def with_controls(self, left: int = 0, top: int = 0) -> "PlacementGrid":
        """Marks the controls, on a grid that starts after this column and row."""
        cells = product(range(1, self.columns + 1), range(1, self.rows + 1))
        points = {cell: ((cell[0] + left) * PITCH, (cell[1] + top) * PITCH) for cell in cells}

        def under(controls: list[Box], side: float) -> frozenset[Cell]:
            boxes = ((cell, screen.box_around(*at, side, side)) for cell, at in points.items())
            return frozenset(cell for cell, box in boxes if any(map(box.meets, controls)))

        always = [control.box for control in screen.CONTROLS if control.is_permanent]
        covered = under(always, screen.SYMBOL)
        return replace(
            self,
            blocked=self.blocked | under(always, 2 * WIRE_MARGIN),
            covered=covered,
            covered_at_times=under([c.box for c in screen.CONTROLS], screen.SYMBOL) - covered,
        )

    def uncovered_rows(self, column: int, rows: range) -> range:
        """Returns the tallest band of these rows where a switch in this column is in view."""
        return _tallest(rows, {y for x, y in self.covered if column - 1 <= x <= column}) or rows

    def clear_rows(self, needed: int) -> range:
        """Returns the tallest band without text, if it has so many rows. Otherwise all rows."""
        rows = range(1, self.rows + 1)
        band = _tallest(rows, {row for _, row in self.under_text})
        return band if len(band) >= max(needed, 1) else rows


def _tallest(rows: range, taken: set[int]) -> range:
    runs = (list(run) for is_taken, run in groupby(rows, taken.__contains__) if not is_taken)
    return max((range(run[0], run[-1] + 1) for run in runs), key=len, default=range(0))


def grid_of(level: Level, columns: int = COLUMNS, rows: int = ROWS) -> PlacementGrid:
    under_text: set[Cell] = set()
    blocked: set[Cell] = set()
    for text in texts(level):
        under_text.update(cells_near(text_box(text), _TEXT_MARGIN, columns, rows))
        blocked.update(cells_near(square_around(text.x, text.y), _CENTRE_MARGIN, columns, rows))
    return PlacementGrid(columns, rows, frozenset(under_text | blocked), frozenset(blocked))


def texts(level: Level) -> list[Element]:
    return [element for element in level.elements.values() if element.type == Type.TEXT]


def text_box(text: Element) -> Box:
    """Returns the room that a text takes in any of its languages."""
    corners = (corner for box in boxes_of(text) for corner in (box[:2], box[2:]))
    return Box.around([(text.x, text.y), *corners])


def cells_near(box: Box, margin: float, columns: int, rows: int) -> Iterator[Cell]:
    """Returns the cells of a grid of this size whose centres lie within the margin of the box."""

    def between(low: float, high: float, last: int) -> range:
        first = max(1, math.floor((low - margin) / PITCH) + 1)
        return range(first, min(last + 1, math.ceil((high + margin) / PITCH)))

    return product(between(box.left, box.right, columns), between(box.top, box.bottom, rows))
