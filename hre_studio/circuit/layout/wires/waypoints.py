"""Finds the fewest splitters that make the game's router follow a given path."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from hre_studio.circuit.editing import edits
from hre_studio.circuit.editing.wiring import with_wires
from hre_studio.circuit.layout.netlist import Edge
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import LEFT, PITCH, Element, Type
from hre_studio.circuit.routing.pins import Inlet, Point, city_block, inlets, output_pin, stub

_LONGEST_WALK = 90 * PITCH
"""The game gives up on a wire after about 100 steps."""


class NewWiring:
    """Collects new splitters and wires. Until they are added, splitters have negative ids."""

    def __init__(self) -> None:
        self.splitters: list[Point] = []
        self.wires: list[Edge] = []

    def through(self, anchor: int, stops: Iterable[Point]) -> int:
        """Leads a wire on through a splitter at each stop, and returns where it has got to."""
        for stop in stops:
            self.wires.append(Edge(anchor, ~len(self.splitters), False))
            anchor = ~len(self.splitters)
            self.splitters.append(stop)
        return anchor

    def add(self, edge: Edge, stops: Iterable[Point]) -> None:
        self.wires.append(edge._replace(source=self.through(edge.source, stops)))

    def added_to(self, level: Level) -> Level:
        fresh = {~n: id_ for n, id_ in enumerate(edits.fresh_ids(level, len(self.splitters)))}
        splitters = [splitter_at(fresh[~n], point) for n, point in enumerate(self.splitters)]
        wires = (
            Edge(fresh.get(source, source), fresh.get(target, target), effective)
            for source, target, effective in self.wires
        )
        return with_wires(edits.add(level, splitters), wires)


def start_of(element: Element) -> Point:
    """Returns where the game's walk starts."""
    return stub(element) or output_pin(element)


def inlets_of(element: Element, inputs: int) -> list[Inlet]:
    """Returns an element's inlets from the top, or else from the left."""
    return sorted(inlets(element, [(element.x, element.y)] * inputs), key=lambda i: i.pin[::-1])


def splitter_at(id_: int, point: Point) -> Element:
    return Element(id_, Type.SPLITTER, LEFT, *point)


def stops_along(points: list[Point], *, keep_last: bool = False) -> list[Point]:
    """Returns where a wire needs splitters: at the corners that the game would not take."""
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
    """Adds points on the runs that are too long for the game's router.

    They lie between two grid lines, where no other wire crosses.
    """
    yield corners[0]
    for start, end in pairwise(corners):
        axis = int(start[0] == end[0])
        way = _LONGEST_WALK if end[axis] > start[axis] else -_LONGEST_WALK
        at = start[axis] // PITCH * PITCH + PITCH / 2
        while abs(end[axis] - at) > _LONGEST_WALK + PITCH:
            at += way
            yield (start[0], at) if axis else (at, start[1])
        yield end
