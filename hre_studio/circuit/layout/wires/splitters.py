"""Turns a plan into a level, with the splitters that make the game's router follow it."""

from collections.abc import Mapping
from dataclasses import replace

from hre_studio.circuit.editing import edits
from hre_studio.circuit.editing.wiring import disconnect
from hre_studio.circuit.layout.netlist import ABOVE, BELOW, LEVEL, Branch, Cell, Edge, Netlist, Plan
from hre_studio.circuit.layout.wires.waypoints import (
    NewWiring,
    inlets_of,
    splitter_at,
    start_of,
    stops_along,
)
from hre_studio.circuit.model.graph import nets
from hre_studio.circuit.model.level import MAX_ELEMENTS, Level, Ref
from hre_studio.circuit.model.records import PITCH, RIGHT, Element
from hre_studio.circuit.routing.pins import Inlet, Point


def _point_of(cell: Cell) -> Point:
    return float(cell[0] * PITCH), float(cell[1] * PITCH)


def placed(level: Level, netlist: Netlist, places: Mapping[int, Cell]) -> Level:
    """Puts these parts in their places, facing right, and deletes the dissolved splitters."""
    moved: dict[Ref, Element] = {}
    for id_, (column, row) in places.items():
        part = netlist.parts[id_]
        for back, element in enumerate(filter(None, (part.element, part.battery))):
            x, y = _point_of((column - back, row))
            moved[element.id] = replace(element, x=x, y=y, rotation=RIGHT)
    return edits.delete(edits.update(level, moved), netlist.dissolved)


def apply_plan(level: Level, netlist: Netlist, plan: Plan) -> Level:
    """Applies the plan. A level that has no room for the splitters gets the places only."""
    moved = placed(level, netlist, plan.places)
    steering = _PlanWiring(moved, netlist, plan)
    for source, tree in plan.trees.items():
        steering.follow(source, tree)
    if len(moved.placed) + len(steering.splitters) > MAX_ELEMENTS:
        return _unsteered(level, netlist, plan)
    # A wire that was there before keeps its line, unless it is to change its kind.
    wanted = set(steering.wires)
    stale = [k for k in moved.sound_links if Edge(*k, moved.wires[k].effective) not in wanted]
    return steering.added_to(disconnect(moved, stale))


def _unsteered(level: Level, netlist: Netlist, plan: Plan) -> Level:
    """Applies the places only, and puts each old splitter at the output of its signal."""
    level = placed(level, replace(netlist, dissolved=frozenset()), plan.places)
    source_of = nets(level)
    moved: dict[Ref, Element] = {
        id_: splitter_at(id_, (source.x + PITCH, source.y))
        for id_ in netlist.dissolved
        for source in [level.elements[source_of[id_]]]
    }
    return edits.update(level, moved)


class _PlanWiring(NewWiring):
    """Collects the splitters and wires that follow a plan's trees."""

    def __init__(self, level: Level, netlist: Netlist, plan: Plan) -> None:
        super().__init__()
        self.wires += (Edge(p.battery.id, i, False) for i, p in netlist.parts.items() if p.battery)
        self._level, self._netlist, self._plan = level, netlist, plan
        self._branches = {b.edge: b for tree in plan.trees.values() for b in tree}
        self._inlets: dict[int, Inlet] = {}
        for id_, edges in netlist.into.items():
            if edges:
                ends = inlets_of(level.elements[id_], len(edges))
                self._inlets.update(zip(sorted(edges, key=self._pin_rank), ends, strict=True))

    def _side(self, edge: int) -> int:
        (_, before), (_, row) = self._branches[edge].cells[-2:]
        return ABOVE if before < row else BELOW if before > row else LEVEL

    def _pin_rank(self, edge: int) -> tuple[int, int]:
        """Orders pins from the top. A wire that turns in nearer takes the outer pin."""
        side = self._side(edge)
        return side, side * self._branches[edge].cells[-1][0]

    def follow(self, source: int, tree: list[Branch]) -> None:
        onward: dict[Cell, list[Cell | int]] = {}
        for edge, cells in tree:
            steps: list[Cell | int] = [*cells[1:-1], edge]
            for cell, following in zip(cells, steps, strict=False):
                onward.setdefault(cell, []).append(following)
        start = start_of(self._level.elements[source])
        stack = [(source, start, first) for first in onward[self._plan.places[source]]]
        while stack:
            anchor, start, at = stack.pop()
            points = [start]
            while not isinstance(at, int) and len(onward[at]) == 1:
                points.append(_point_of(at))
                at = onward[at][0]
            if isinstance(at, int):
                self._finish(anchor, points, at)
            else:
                dot = self.through(anchor, [*stops_along([*points, _point_of(at)]), _point_of(at)])
                stack += ((dot, _point_of(at), following) for following in onward[at])

    def _finish(self, anchor: int, points: list[Point], edge: int) -> None:
        _, target, effective = self._netlist.edges[edge]
        approach = self._inlets[edge].approach
        port = _point_of(self._branches[edge].cells[-1])
        if len(self._netlist.into[target]) == 1:
            stops = stops_along([*points, (approach[0], port[1])])
        elif self._side(edge) == LEVEL:
            # The game picks pins by where wires come from, so this one must come from the row.
            stops = stops_along([*points, port], keep_last=True)
        elif port[0] < self._level.elements[target].x - PITCH:
            stops = [*stops_along([*points, (port[0], approach[1])]), (port[0], approach[1])]
        else:
            stops = stops_along([*points, (port[0], approach[1])], keep_last=port[0] != approach[0])
        self.add(Edge(anchor, target, effective), stops)
