"""Adds a gate or a dummy wire to a drawing, or takes one out, and leaves the rest as it is."""

import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

from hre_studio.circuit.editing import edits, wiring
from hre_studio.circuit.layout.evaluation import Drawing, draw, is_hidden_splitter, visible_wire
from hre_studio.circuit.layout.netlist import Edge
from hre_studio.circuit.layout.wires.rewire import rewire
from hre_studio.circuit.layout.wires.waypoints import NewWiring, splitter_at, start_of, stops_along
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import PITCH, Element, Link, Type
from hre_studio.circuit.model.screen import square_around
from hre_studio.circuit.routing.pins import Point, city_block, heading, offset
from hre_studio.core.cancel import Checkpoint

_STEP = PITCH // 2
_FROM_SYMBOL, _FROM_WIRE = 45, 20
"""The room that a dot needs to be read as one."""


class Tap(NamedTuple):
    """Is a point on a wire, and the way in which the wire runs there."""

    link: Link
    run: int
    point: Point
    heading: int


def taps_on(drawing: Drawing, link: Link) -> Iterator[Tap]:
    """Yields the wire's points on the half grid, without its start."""
    for run, (start, end) in enumerate(pairwise(drawing.routing.paths[link])):
        axis = int(start[0] == end[0])
        low, high = sorted((start[axis], end[axis]))
        for step in range(math.ceil(low / _STEP), math.floor(high / _STEP) + 1):
            point = (end[0], float(step * _STEP)) if axis else (float(step * _STEP), end[1])
            if point != start:
                yield Tap(link, run, point, heading(start, end))


def has_room_for_dot(drawing: Drawing, tap: Tap, checkpoint: Checkpoint) -> bool:
    checkpoint()
    level, net = drawing.level, drawing.net
    for id_, element in level.elements.items():
        distance = max(abs(element.x - tap.point[0]), abs(element.y - tap.point[1]))
        if element.type != Type.SPLITTER and distance < _FROM_SYMBOL:
            return False
        if 0 < distance < _FROM_SYMBOL and not is_hidden_splitter(level, id_):
            return False
    around = square_around(*tap.point, _FROM_WIRE)
    return not any(
        run.meets(around) and net[link.source] != net[tap.link.source] for link, run in drawing.runs
    )


def spliced(drawing: Drawing, tap: Tap, element: Element) -> Level:
    """Leads the wire through a new element, with the splitters that keep its shape."""
    level, (source, target) = drawing.level, tap.link
    path = drawing.routing.paths[tap.link]
    upstream = [start_of(level.elements[source]), *path[1 : tap.run + 1], tap.point]
    new = NewWiring()
    new.add(Edge(source, element.id, False), stops_along(upstream))
    onward = Edge(element.id, target, level.wires[tap.link].effective)
    new.add(onward, stops_along([tap.point, *path[tap.run + 1 :]]))
    return new.added_to(edits.add(wiring.disconnect(level, [tap.link]), [element]))


def with_dummy_wire(drawing: Drawing, tap: Tap, gate: int, checkpoint: Checkpoint) -> Drawing:
    """Wires the tap to a gate of one input. May raise `Refusal`.

    The wire that the gate has keeps its shape up to where it must turn to its new pin.
    """
    dot, drawing = _splitter_on(drawing, tap, checkpoint)
    element = drawing.level.elements[gate]
    [source] = drawing.level.sources[gate]
    behind = offset((element.x, element.y), element.rotation, 0, PITCH)
    link = Link(source, gate)
    if len(drawing.routing.paths[link]) == 2:
        for turn in taps_on(drawing, link):
            if city_block(turn.point, behind) < 1:
                source, drawing = _splitter_on(drawing, turn, checkpoint)
    level = wiring.connect(drawing.level, dot, gate)
    cut = {Link(dot, gate), Link(source, gate)}
    return draw(rewire(drawing, level, cut, Random(0), checkpoint), checkpoint)


def without_dummy_wire(drawing: Drawing, gate: int) -> Level:
    """Turns a covert gate that faces right into an inverter. Its real wire keeps its shape."""
    level, element = drawing.level, drawing.level.elements[gate]
    dummy, real = sorted((Link(s, gate) for s in level.sources[gate]), key=level.is_dummy)[::-1]
    *way, (turn, _), _ = drawing.routing.paths[real]
    start = start_of(level.elements[real.source])
    points = [start, *way[1:], (turn, element.y), (element.x - _STEP, element.y)]
    loose = [link.source for link in visible_wire(level, dummy)[1:]]
    new = NewWiring()
    new.add(Edge(real.source, gate, False), stops_along(points))
    bare = edits.delete(level, [real, dummy, *loose])
    return new.added_to(edits.retype(bare, gate, Type.INVERTER))


def _splitter_on(drawing: Drawing, tap: Tap, checkpoint: Checkpoint) -> tuple[int, Drawing]:
    """Returns the splitter at the tap, which is added if there is none."""
    end = drawing.level.elements[tap.link.target]
    if end.type == Type.SPLITTER and city_block(tap.point, (end.x, end.y)) < 1:
        return end.id, drawing
    [id_] = edits.fresh_ids(drawing.level, 1)
    return id_, draw(spliced(drawing, tap, splitter_at(id_, tap.point)), checkpoint)
