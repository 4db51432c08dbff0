"""Describes all the boards that can be built in some places, as bits of a formula."""

from collections.abc import Collection, Sequence
from itertools import product

from hre_studio.grid.model.level import (
    SIDES,
    STOCK_ITEMS,
    Cell,
    Channel,
    Level,
    Module,
    Place,
    neighbour,
)
from hre_studio.grid.proof.exact.cells import PASSING, CellBits
from hre_studio.grid.proof.exact.formula import FALSE, Bit, Cnf, exceeds
from hre_studio.grid.proof.observations import allowance

Border = tuple[Place, int]
"""A place, and the index of one of its sides."""


class BoardBits:
    """The boards within the stock, except those with a half-wire that is plainly of no use."""

    def __init__(
        self,
        level: Level,
        places: Collection[Place],
        channels: Sequence[Channel],
        *,
        fills_all: bool = False,
    ) -> None:
        """With `fills_all`, it also leaves out boards in which a place is empty."""
        self.formula = f = Cnf()
        self.level = level
        self.cells = {p: CellBits.known(c) for p, c in level.locked_cells.items() if c.wires}
        taken = dict.fromkeys((*self.cells, *places))
        self.facing: dict[Border, Border] = {
            (place, side): (beyond, side ^ 2)
            for place, side in product(taken, range(4))
            if (beyond := neighbour(place, SIDES[side])) in taken
        }
        items = [Module.WIRE, *(item for item in STOCK_ITEMS if allowance(level, item))]
        for place in places:
            is_end = fills_all and sum((place, side) in self.facing for side in range(4)) < 2
            useful = [item for item in items if not (is_end and item in PASSING)]
            self.cells[place] = CellBits.unknown(f, useful, channels)
        self._own = {place: self.cells[place] for place in places}
        self.filled = [f.any(*cell.wires) for cell in self._own.values()]
        for is_filled in self.filled if fills_all else ():
            f.require(is_filled)
        for item, limit in level.stock.items():
            used = f.sum(([cell.has(item)] for cell in self._own.values()), limit + 1)
            f.require(-exceeds(used, limit))
        for (place, cell), side in product(self._own.items(), range(4)):
            other = self.cells.get(neighbour(place, SIDES[side]))
            meets = (other.wires[side ^ 2], other.has("rotator")) if other else ()
            f.require(-cell.wires[side], cell.has("rotator"), *meets)
        squares = (((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)) for x, y in self.cells)
        self.squares = [square for square in squares if all(p in taken for p in square)]
        """The smallest rings."""

    def read(self, model: set[Bit]) -> dict[Place, Cell]:
        return {p: cell.read(model) for p, cell in self._own.items() if model & set(cell.wires)}

    def exclude(self, model: set[Bit]) -> None:
        bits = (bit for cell in self._own.values() for bit in cell.bits)
        self.formula.require(FALSE, *(-bit if bit in model else bit for bit in bits))
