"""Turns a plan into a level: the splitters that make the game's router follow it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, pairwise

from hre_studio.circuit import edits
from hre_studio.circuit.graph import nets
from hre_studio.circuit.layout.netlist import ABOVE, BELOW, Cell, Lead, Netlist
from hre_studio.circuit.layout.plan import Branch, Plan
from hre_studio.circuit.level import MAX_ELEMENTS, Level, Ref
from hre_studio.circuit.lines import line_for
from hre_studio.circuit.pins import Inlet, Point, city_block, inlets, output_pin, stub
from hre_studio.circuit.records import LEFT, PITCH, RIGHT, Connection, Element, Link, Type
from hre_studio.circuit.wiring import disconnect

_LONGEST_WALK = 90 * PITCH
"""The game gives up on a wire after about 100 steps."""


def point_of(cell: Cell) -> Point:
    return float(cell[0] * PITCH), float(cell[1] * PITCH)


def start_of(element: Element) -> Point:
    """Where the game's walk starts."""
    return stub(element) or output_pin(element)


def inlets_of(element: Element, inputs: int) -> list[Inlet]:
    return sorted(inlets(element, [(element.x, element.y)] * inputs), key=lambda i: i.pin[::-1])


def splitter_at(id_: int, point: Point) -> Element:
    return Element(id_, Type.SPLITTER, LEFT, *point)


def placed(level: Level, netlist: Netlist, places: Mapping[int, Cell]) -> Level:
    """These parts in their places, facing right, and the dissolved splitters gone."""
    moved: dict[Ref, Element] = {}
    for id_, (column, row) in places.items():
        part = netlist.parts[id_]
        for back, element in enumerate(filter(None, (part.element, part.battery))):
            x, y = point_of((column - back, row))
            moved[element.id] = replace(element, x=x, y=y, rotation=RIGHT)
    return edits.delete(edits.update(level, moved), netlist.dissolved)


def battery_leads(netlist: Netlist) -> list[Lead]:
    return [Lead(p.battery.id, id_, False) for id_, p in netlist.parts.items() if p.battery]


def with_wires(level: Level, wires: Iterable[Lead]) -> Level:
    """Adds those that it lacks, last."""
    lines = (
        line_for(Connection(source, (target,), effective))
        for source, target, effective in wires
        if Link(source, target) not in level.wires
    )
    return replace(level, lines=(*level.lines, *lines))


def realise(level: Level, netlist: Netlist, plan: Plan) -> Level:
    """A level that has no room for the splitters gets the places only."""
    moved = placed(level, netlist, plan.places)
    steering = _Steering(moved, netlist, plan)
    for source, tree in plan.trees.items():
        steering.follow(source, tree)
    if len(moved.placed) + len(steering.splitters) > MAX_ELEMENTS:
        return _unsteered(level, netlist, plan)
    fresh = dict(zip(count(-1, -1), edits.fresh_ids(moved, len(steering.splitters))))
    splitters = [splitter_at(fresh[~n], point) for n, point in enumerate(steering.splitters)]
    wires = battery_leads(netlist) + [
        Lead(fresh.get(source, source), fresh.get(target, target), effective)
        for source, target, effective in steering.wires
    ]
    # A wire that was there before keeps its line, unless it is to change its kind.
    wanted = set(wires)
    stale = [k for k in moved.sound_links if Lead(*k, moved.wires[k].effective) not in wanted]
    return with_wires(edits.add(disconnect(moved, stale), splitters), wires)


def _unsteered(level: Level, netlist: Netlist, plan: Plan) -> Level:
    """The old splitters stay, each at the output of its signal's source."""
    level = placed(level, replace(netlist, dissolved=frozenset()), plan.places)
    source_of = nets(level)
    moved: dict[Ref, Element] = {
        id_: splitter_at(id_, (source.x + PITCH, source.y))
        for id_ in netlist.dissolved
        for source in [level.elements[source_of[id_]]]
    }
    return edits.update(level, moved)


class _Steering:
    """Until they get ids, splitters go by the complement of their index."""

    def __init__(self, level: Level, netlist: Netlist, plan: Plan) -> None:
        self.splitters: list[Point] = []
        self.wires: list[Lead] = []
        self._level, self._netlist, self._plan = level, netlist, plan
        self._branches = {b.lead: b for tree in plan.trees.values() for b in tree}
        self._inlets: dict[int, Inlet] = {}
        for id_, leads in netlist.into.items():
            if leads:
                ends = inlets_of(level.elements[id_], len(leads))
                self._inlets.update(zip(sorted(leads, key=self._pin_rank), ends, strict=True))

    def _side(self, lead: int) -> int:
        (_, before), (_, row) = self._branches[lead].cells[-2:]
        return ABOVE if before < row else BELOW if before > row else 0

    def _pin_rank(self, lead: int) -> tuple[int, int]:
        """From the top. A wire that turns in nearer to the gate takes the pin further out."""
        side = self._side(lead)
        return side, side * self._branches[lead].cells[-1][0]

    def follow(self, source: int, tree: list[Branch]) -> None:
        onward: dict[Cell, list[Cell | int]] = {}
        for lead, cells in tree:
            steps: list[Cell | int] = [*cells[1:-1], lead]
            for cell, following in zip(cells, steps, strict=False):
                onward.setdefault(cell, []).append(following)
        start = start_of(self._level.elements[source])
        stack = [(source, start, first) for first in onward[self._plan.places[source]]]
        while stack:
            anchor, start, at = stack.pop()
            points = [start]
            while not isinstance(at, int) and len(onward[at]) == 1:
                points.append(point_of(at))
                at = onward[at][0]
            if isinstance(at, int):
                self._finish(anchor, points, at)
            else:
                dot = self._through(anchor, [*_stops([*points, point_of(at)]), point_of(at)])
                stack += ((dot, point_of(at), following) for following in onward[at])

    def _finish(self, anchor: int, points: list[Point], lead: int) -> None:
        _, target, effective = self._netlist.leads[lead]
        approach = self._inlets[lead].approach
        port = point_of(self._branches[lead].cells[-1])
        if len(self._netlist.into[target]) == 1:
            stops = _stops([*points, (approach[0], port[1])])
        elif not self._side(lead):
            # The game picks pins by where wires come from, so this one must come from the row.
            stops = _stops([*points, port], keep_last=True)
        elif port[0] < self._level.elements[target].x - PITCH:
            stops = [*_stops([*points, (port[0], approach[1])]), (port[0], approach[1])]
        else:
            stops = _stops([*points, (port[0], approach[1])], keep_last=port[0] != approach[0])
        self.wires.append(Lead(self._through(anchor, stops), target, effective))

    def _through(self, anchor: int, stops: list[Point]) -> int:
        for stop in stops:
            self.wires.append(Lead(anchor, ~len(self.splitters), False))
            anchor = ~len(self.splitters)
            self.splitters.append(stop)
        return anchor


def _stops(points: list[Point], *, keep_last: bool = False) -> list[Point]:
    """Where a wire along these points needs splitters: at corners that the game would not take."""
    corners = list(_in_walks(_corners(points)))
    stops, here = [], 0
    while here + 2 < len(corners):
        start, corner, end = corners[here : here + 3]
        is_wide = abs(end[0] - start[0]) > abs(end[1] - start[1])
        taken = (end[0], start[1]) if is_wide else (start[0], end[1])
        is_kept = keep_last and here + 3 == len(corners)
        here += (
            2 if taken == corner and city_block(start, end) < _LONGEST_WALK and not is_kept else 1
        )
        if here + 1 < len(corners):
            stops.append(corners[here])
    return stops


def _corners(points: list[Point]) -> list[Point]:
    kept: list[Point] = []
    for point in points:
        if len(kept) > 1 and (kept[-2][0] == point[0] or kept[-2][1] == point[1]):
            kept.pop()
        if point not in kept[-1:]:
            kept.append(point)
    return kept


def _in_walks(corners: list[Point]) -> Iterator[Point]:
    """With further points on runs that are too long for one walk."""
    yield corners[0]
    for start, end in pairwise(corners):
        axis = int(start[0] == end[0])
        way = _LONGEST_WALK if end[axis] > start[axis] else -_LONGEST_WALK
        at = start[axis] // PITCH * PITCH
        while abs(end[axis] - at) > _LONGEST_WALK + PITCH:
            at += way
            yield (start[0], at) if axis else (at, start[1])
        yield end
