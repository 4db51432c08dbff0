"""Defines the graph of parts and edges that a layout works on, and their places and routes."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hre_studio.circuit.model.graph import flow_order, reach
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import BATTERIES, MANY_INPUTS, OBJECTIVES, Element, Link, Type

Cell = tuple[int, int]
"""A column and a row of the 50 grid."""

ABOVE, LEVEL, BELOW = -1, 0, 1


class Approach(NamedTuple):
    """Is a way into a part: a cell of its row, and the side from which a wire enters it."""

    back: int
    side: int


class Edge(NamedTuple):
    """Connects one part to another, through however many splitters."""

    source: int
    target: int
    effective: bool


@dataclass(frozen=True)
class Part:
    """Is an element to place, with the room that its inputs need."""

    element: Element
    inputs: int
    battery: Element | None = None
    """A switch's own battery, which stands right behind it."""

    @cached_property
    def ports(self) -> tuple[Approach, ...]:
        if self.inputs < 2:
            return (Approach(0, LEVEL),)
        if self.inputs < 4:
            return Approach(1, ABOVE), Approach(1, BELOW), Approach(1, LEVEL)
        depths = range(1, (self.inputs + 1) // 2 + 1)
        return tuple(Approach(back, side) for back in depths for side in (ABOVE, BELOW))

    @cached_property
    def tail(self) -> int:
        """Returns the cells behind it that no passing wire may use."""
        return 1 if self.battery else max(port.back for port in self.ports)

    @cached_property
    def gap(self) -> int:
        """Returns the fewest columns from a source to this part."""
        may_abut = self.element.type not in MANY_INPUTS | {Type.SWITCH}
        return max(self.tail + 1, 1 if may_abut else 2)

    @property
    def is_objective(self) -> bool:
        return self.element.type in OBJECTIVES


@dataclass(frozen=True)
class Netlist:
    """Is the graph of parts and edges that a layout works on."""

    parts: dict[int, Part]
    """The parts by id, in topological order."""
    edges: tuple[Edge, ...]
    dissolved: frozenset[int]
    """The splitters that the edges replace."""

    @cached_property
    def into(self) -> dict[int, list[int]]:
        """Returns, for each part, the indices of the edges that end there."""
        return self._by([edge.target for edge in self.edges])

    @cached_property
    def out_of(self) -> dict[int, list[int]]:
        return self._by([edge.source for edge in self.edges])

    @cached_property
    def attached(self) -> dict[int, list[int]]:
        return {id_: self.into[id_] + self.out_of[id_] for id_ in self.parts}

    def _by(self, ends: list[int]) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {id_: [] for id_ in self.parts}
        for index, id_ in enumerate(ends):
            found[id_].append(index)
        return found

    def gap(self, edge: Edge) -> int:
        """Returns the fewest columns between its ends, with one for the dot of a branch."""
        return max(self.parts[edge.target].gap, min(2, len(self.out_of[edge.source])))


class Branch(NamedTuple):
    """Holds the cells through which one edge runs."""

    edge: int
    cells: tuple[Cell, ...]
    """From the source or a cell of an earlier branch to a port. Holds at least the corners."""


@dataclass(frozen=True)
class Plan:
    """Holds a finished layout in cells, before it becomes splitters and wires."""

    places: dict[int, Cell]
    trees: dict[int, list[Branch]]
    """The branches of each signal, by the id of its source."""

    @property
    def cells(self) -> list[Cell]:
        wires = (cell for tree in self.trees.values() for branch in tree for cell in branch.cells)
        return [*self.places.values(), *wires]

    def lowered(self, rows: int) -> "Plan":
        return Plan(
            {id_: (x, y + rows) for id_, (x, y) in self.places.items()},
            {
                source: [Branch(e, tuple((x, y + rows) for x, y in cells)) for e, cells in tree]
                for source, tree in self.trees.items()
            },
        )


def loose_splitters(level: Level) -> set[int]:
    """Returns the splitters that only shape wires, and so can be made anew."""
    splitters = {id_ for id_, element in level.elements.items() if element.type == Type.SPLITTER}
    # Others are named by a wire to an unreadable line, or are all that stands on a gate's pin.
    named = {id_ for link in level.wires.keys() - set(level.sound_links) for id_ in link}
    unfed = {
        id_
        for id_ in splitters
        if not level.sources[id_] and not reach([id_], level.targets) <= splitters
    }
    return splitters - named - unfed


def netlist_of(level: Level, dissolved: Collection[int], movable: Collection[int]) -> Netlist:
    """Builds the netlist, in which nothing depends on the order of the file's lines."""
    origin: dict[int, int | None] = {}
    for id_ in flow_order(level.targets):
        fed_by = level.sources[id_]
        origin[id_] = id_ if id_ not in dissolved else origin[fed_by[0]] if fed_by else None
    ids = sorted(i for i, e in level.elements.items() if e.type != Type.TEXT and i not in dissolved)
    edges = sorted(
        Edge(start, id_, level.wires[Link(source, id_)].effective)
        for id_ in ids
        for source in level.sources[id_]
        if (start := origin[source]) is not None
    )
    targets: dict[int, list[int]] = {id_: [] for id_ in ids}
    for edge in edges:
        targets[edge.source].append(edge.target)
    batteries = {
        edge.target: level.elements[edge.source]
        for edge in edges
        if level.elements[edge.source].type in BATTERIES
        and level.elements[edge.target].type == Type.SWITCH
        and len(targets[edge.source]) == 1
        and edge.source in movable
        and edge.target in movable
    }
    for battery in batteries.values():
        del targets[battery.id]
    parts = {
        id_: Part(level.elements[id_], len(level.sources[id_]), batteries.get(id_))
        for id_ in flow_order(targets)
    }
    kept = tuple(edge for edge in edges if edge.target not in batteries)
    return Netlist(parts, kept, frozenset(dissolved))
