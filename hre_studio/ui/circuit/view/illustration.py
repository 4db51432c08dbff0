"""Draws a circuit for export as a picture.

A vector file can be taken apart, so the player's view holds no more than meets the eye.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Link, Type
from hre_studio.circuit.routing.router import simplify
from hre_studio.circuit.simulation.engine import CircuitState, closed_at_start, simulate
from hre_studio.circuit.simulation.play import Rules
from hre_studio.core.cancel import Checkpoint
from hre_studio.ui.circuit.view import drawing
from hre_studio.ui.circuit.view.drawing import Wiring
from hre_studio.ui.editor.picture_options import Illustration, PictureOptions
from hre_studio.ui.graphics.shapes import Picture, Point, Polyline, Rect

_IN_SIGHT = Rect.around(drawing.FRAME.corners, 25)
"""Where the centre of a symbol lies if the game shows any of it."""
_PAST_THE_EDGE = Rect.around(_IN_SIGHT.corners, 40)
_ROOM_FOR_LABELS = 2000


def illustrate(level: Level, options: PictureOptions, checkpoint: Checkpoint) -> Illustration:
    closed = closed_at_start(level) if options.closed is None else options.closed
    state = (
        simulate(level, closed) if options.has_power else CircuitState(closed, frozenset(), False)
    )
    wiring = drawing.route_wires(level, checkpoint)
    if options.for_player:
        return _for_player(wiring, state, options.language or Rules().language)
    limit = Rect.around(drawing.extent_of(level).corners, _ROOM_FOR_LABELS)
    return Illustration(*Picture.of(limit, *drawing.layers(wiring, state, designer=True).values()))


def _for_player(wiring: Wiring, state: CircuitState, language: str) -> Illustration:
    level = wiring.level
    seen = {id_: e for id_, e in level.elements.items() if _IN_SIGHT.holds((e.x, e.y))}
    wires = replace(wiring, hopping=dict(_visible_wires(wiring, state)))
    shapes = [*chain(*drawing.wire_layer(wires, state.powered, designer=False).values())]
    for id_, element in seen.items():
        shapes += drawing.element_shapes(
            drawing.in_language(element, language),
            id_ in state.powered,
            id_ in state.closed,
            len(level.targets[id_]) > 1,
            False,
        )
    notes = []
    if wiring.failed:
        notes.append("The game gives up on a wire, so the player sees none.")
    if len(seen) < len(level.elements):
        notes.append("The player does not see what lies outside the game's canvas.")
    # The file's order would tell ids, and which wire is the effective one.
    return Illustration(sorted(shapes, key=repr), _IN_SIGHT, notes)


def _visible_wires(wiring: Wiring, state: CircuitState) -> Iterator[tuple[Link, Polyline]]:
    """Joins wires across the splitters that have no symbol and leave the power alone."""
    level = wiring.level
    onward = {
        id_: Link(id_, level.targets[id_][0])
        for id_, element in level.elements.items()
        if (element.type == Type.SPLITTER or element.look == "splitter")
        and len(level.sources[id_]) == len(level.targets[id_]) == 1
        and (level.sources[id_][0] in state.powered) == (id_ in state.powered)
    }
    left = dict(wiring.hopping)
    # A loop of such splitters has no first wire, and comes last.
    for first in sorted(left, key=lambda link: link.source in onward):
        points: list[Point] = []
        link: Link | None = first
        while link in left:
            points += left.pop(link)
            link = onward.get(link.target)
        if points:
            yield first, simplify(map(_near_the_canvas, points))


def _near_the_canvas(point: Point) -> Point:
    (left, top), (right, bottom) = _PAST_THE_EDGE.corners
    return min(max(point[0], left), right), min(max(point[1], top), bottom)
