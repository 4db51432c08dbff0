"""A finished layout in cells, before it becomes splitters and wires."""

from dataclasses import dataclass
from typing import NamedTuple

from hre_studio.circuit.layout.netlist import Cell


class Branch(NamedTuple):
    lead: int
    cells: tuple[Cell, ...]
    """From the source or a cell of an earlier branch to a port. Holds at least the corners."""


@dataclass(frozen=True)
class Plan:
    places: dict[int, Cell]
    trees: dict[int, list[Branch]]
    """By the id of their source."""
