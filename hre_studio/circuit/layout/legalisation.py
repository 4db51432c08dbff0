"""Moves elements a short way, where no steering of wires can mend a flaw (legalisation)."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from random import Random

from hre_studio.circuit.editing import edits
from hre_studio.circuit.editing.arrange import snap
from hre_studio.circuit.layout.evaluation import Drawing, draw, visible_wire
from hre_studio.circuit.layout.placement_grid import text_box, texts
from hre_studio.circuit.layout.wires.rewire import rewire
from hre_studio.circuit.layout.wires.untangling import fix_wires
from hre_studio.circuit.layout.wires.waypoints import inlets_of, start_of
from hre_studio.circuit.model import screen
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import OBJECTIVES, PITCH, Element, Link, Type
from hre_studio.circuit.model.screen import Box, square_around
from hre_studio.circuit.routing.flaws import BODY
from hre_studio.core.cancel import Checkpoint, ShareDone, ignore_progress
from hre_studio.core.problems import Refusal

_FARTHEST = 4
"""In cells."""
_PLACES_TRIED = 4
_CLEARANCE = 10
_WORK = 30_000
"""The budget, in trials times wires: each trial draws the whole level."""
_LEAST_WORK = 150


def move_apart(drawing: Drawing, checkpoint: Checkpoint, progress: ShareDone) -> Drawing:
    """Moves one element at a time, for as long as that lessens the flaws."""
    before, rng = drawing, Random(0)
    trials = _WORK // max(_LEAST_WORK, len(drawing.routing.paths))
    tried: set[Element] = set()
    while trials > 0 and (moves := _untried_moves(drawing, tried, checkpoint)):
        progress(max(0, 1 - len(drawing.faults) / len(before.faults)))
        tried.update(moves)
        trials -= len(moves)
        found = [drawing]
        for element in moves:
            with suppress(Refusal):
                found.append(_after_move(drawing, element, rng, checkpoint))
        if (best := min(found, key=Drawing.rank)).flaw_rank < drawing.flaw_rank:
            drawing = best
    return drawing if drawing is before else fix_wires(drawing, checkpoint, ignore_progress)


def _untried_moves(drawing: Drawing, tried: set[Element], checkpoint: Checkpoint) -> list[Element]:
    """Returns the elements at one flaw, each in its nearest place that is still to be tried."""
    # A wire that the game gives up on is too long, which a short move does not change.
    for fault in drawing.faults[len(drawing.routing.failed) :]:
        moves: list[Element] = []
        for element in _involved(drawing, fault):
            checkpoint()
            places = islice(_roomy_places(drawing.level, element), _PLACES_TRIED)
            moves += islice((moved for moved in places if moved not in tried), 1)
        if moves:
            return moves
    return []


def _involved(drawing: Drawing, fault: tuple[Link, ...]) -> list[Element]:
    """Returns the symbols that these wires join or run through."""
    level = drawing.level
    ends = {id_ for link in fault for piece in visible_wire(level, link) for id_ in piece}
    runs = [run for link, run in drawing.runs if link in fault]
    return [
        element
        for element in level.symbols
        if element.id in ends or any(map(square_around(element.x, element.y, BODY).meets, runs))
    ]


def _roomy_places(level: Level, element: Element) -> Iterator[Element]:
    """Yields the element on nearby grid points where its pins are free, the nearest first."""
    home, reach = (element.x, element.y), (_FARTHEST + 4) * PITCH
    others = [e for e in level.symbols if e is not element and math.dist((e.x, e.y), home) < reach]
    taken = [_room(level, other) for other in others]
    body = square_around(*home, screen.SYMBOL / 2)
    taken += (box for text in texts(level) if not (box := text_box(text)).meets(body))
    steps = range(-_FARTHEST * PITCH, _FARTHEST * PITCH + 1, PITCH)
    points = {(snap(element.x) + dx, snap(element.y) + dy) for dx, dy in product(steps, steps)}
    for x, y in sorted(points - {home}, key=lambda point: (math.dist(point, home), point)):
        moved = replace(element, x=float(x), y=float(y))
        room = _room(level, moved)
        is_in_view = screen.VISIBLE.holds(room) and moved.is_on_canvas
        if (
            (is_in_view or not element.is_on_canvas)
            and not screen.covering(screen.box_around(x, y))
            and not any(map(room.meets, taken))
            and _keeps_order(level, element, y)
        ):
            yield moved


def _room(level: Level, element: Element) -> Box:
    """Returns what a symbol takes, with the stretches before its pins that no wire can avoid."""
    inlets = inlets_of(element, len(level.sources[element.id]))
    points = [inlet.approach for inlet in inlets]
    points += [start_of(element)] * bool(level.targets[element.id])
    inner = square_around(element.x, element.y, screen.SYMBOL / 2 - _CLEARANCE)
    return Box.around([inner[:2], inner[2:], *points], _CLEARANCE)


def _keeps_order(level: Level, element: Element, y: float) -> bool:
    """Tells whether switches or objectives that go down by id still do, with this one at `y`."""
    if element.type != Type.SWITCH and element.type not in OBJECTIVES:
        return True
    ids = level.switches if element.type == Type.SWITCH else level.objectives
    before = [level.elements[id_].y for id_ in ids]
    after = [y if id_ == element.id else level.elements[id_].y for id_ in ids]
    return before != sorted(set(before)) or after == sorted(set(after))


def _after_move(drawing: Drawing, moved: Element, rng: Random, checkpoint: Checkpoint) -> Drawing:
    """Reroutes the element's own wires, and those that cross the room which it now takes."""
    level, room = drawing.level, _room(drawing.level, moved)
    links = {link for link, run in drawing.runs if room.meets(run)}
    links.update(link for link in drawing.routing.paths if moved.id in link)
    cut = {piece for link in links for piece in visible_wire(level, link)}
    level = edits.update(level, {moved.id: moved})
    return draw(rewire(drawing, level, cut, rng, checkpoint), checkpoint)
