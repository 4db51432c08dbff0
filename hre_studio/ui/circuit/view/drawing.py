"""Draws a circuit as shapes. The player's drawing holds nothing that the game hides."""

import math
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise

from hre_studio.circuit.model import screen, text_boxes
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import HEIGHT, OBJECTIVES, PITCH, WIDTH, Element, Link, Type
from hre_studio.circuit.routing.flaws import indexed_routing
from hre_studio.circuit.routing.pins import offset
from hre_studio.circuit.simulation.engine import CircuitState, closed_at_start
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.ui.circuit.view import label_placement
from hre_studio.ui.circuit.view.label_placement import Placement
from hre_studio.ui.graphics.shapes import (
    Layer,
    Point,
    Polyline,
    Rect,
    RectShape,
    Shape,
    Stroke,
    Symbol,
    TextShape,
    disc,
)

FRAME = Rect(0, 0, WIDTH, HEIGHT)
TEXT_SIZE = 19
"""At this size, the usual system fonts have capitals as tall as the game's."""
_LONGEST_TEXT = 2000
_HOP = 6
_SYMBOLS: dict[str, str] = {
    Type.VCC: "battery-full",
    Type.GND: "battery-empty",
    Type.INVERTER: "inverter",
    Type.AND: "and",
    Type.OR: "or",
}
_LOOKS = {"camouflaged": "blot", "and": "and", "or": "or", "inverter": "inverter"}
_WIRE, _LIVE_WIRE, _BODY, _NOTE = 1, 2, 5, label_placement.NOTE_Z
_UNPLACED = Placement({}, {})


@dataclass(frozen=True, eq=False)
class Wiring:
    """The routed wires of one level."""

    level: Level
    paths: Mapping[Link, Polyline]
    hopping: Mapping[Link, Polyline]
    """The paths with a hop at each crossing."""
    failed: Collection[Link] = ()
    placement: Placement = _UNPLACED
    """Where ids and labels keep clear of the wires."""


def route_wires(level: Level, checkpoint: Checkpoint = never_cancel) -> Wiring:
    routing, index = indexed_routing(level, checkpoint)
    crossings = index.crossings(checkpoint)
    hopping = {
        link: _with_hops(path, crossings.get(link, ())) for link, path in routing.paths.items()
    }
    shapes = [caption for _, caption in controls_layer().values()]
    for element in level.placed.values():
        shapes += element_shapes(element, False, False, _branches(level, element), True)
    placement = label_placement.place(level, routing.paths.values(), shapes, checkpoint)
    return Wiring(level, routing.paths, hopping, routing.failed, placement)


def stretched(old: Wiring, level: Level) -> Wiring:
    """Approximates the wiring while a large level is routed: moved wires are straight lines."""
    paths, hopping = {}, {}
    before, now = old.level.elements, level.elements
    for link in level.sound_links:
        source, target = now[link.source], now[link.target]
        if link in old.paths and before[link.source] is source and before[link.target] is target:
            paths[link], hopping[link] = old.paths[link], old.hopping[link]
        else:
            paths[link] = hopping[link] = (source.x, source.y), (target.x, target.y)
    return Wiring(level, paths, hopping, old.failed, old.placement)


def _with_hops(path: Polyline, crossings: Collection[Point]) -> Polyline:
    if not crossings:
        return path
    points = [path[0]]
    for (x, start), end in pairwise(path):
        way = 1 if end[1] > start else -1
        low, high = sorted((start, end[1]))
        on_run = (y for at, y in crossings if at == x == end[0] and low < y < high)
        for y in sorted(on_run, reverse=way < 0):
            arc = (step * math.pi / 6 for step in range(7))
            points += ((x + _HOP * math.sin(a), y - way * _HOP * math.cos(a)) for a in arc)
        points.append(end)
    return tuple(points)


@cache
def sheet_layer(*, ruled: bool) -> Layer:
    frame = RectShape(FRAME, -10, "sheet", "border")
    uprights = (((x, 0), (x, HEIGHT)) for x in range(PITCH, WIDTH, PITCH))
    across = (((0, y), (WIDTH, y)) for y in range(PITCH, HEIGHT, PITCH))
    return {"frame": (frame, Stroke((*uprights, *across), "rule", 0, -9)) if ruled else (frame,)}


@cache
def controls_layer() -> Layer:
    """Draws the parts of the canvas that the game's own controls cover."""
    layer: dict[Hashable, tuple[Shape, ...]] = {}
    for name, (left, top, right, bottom), is_permanent in screen.CONTROLS:
        rect = Rect.around([(max(left, 0), top), (min(right, WIDTH), min(bottom, HEIGHT))])
        title = name[0].upper() + name[1:]
        if is_permanent:
            area = RectShape(rect, -7, "locked", "border", 4)
        else:
            area, title = RectShape(rect, -8, "", "disabled", 4, dashed=True), f"{title} (optional)"
        at = rect.centre[0], rect.y + min(rect.height / 2, 16)  # Above the ids of the first row.
        layer[name] = area, TextShape(title, at, -6, 14, "muted")
    return layer


def layers(
    wiring: Wiring,
    state: CircuitState,
    live: Collection[int] | None = None,
    only: Collection[Hashable] | None = None,
    *,
    designer: bool,
) -> dict[str, Layer]:
    """Draws the wires, and all elements or `only` some. `live` are those whose wires show power."""
    level, (ids, labels) = wiring.level, wiring.placement
    placed = level.placed if designer else level.elements
    drawn = [(ref, e) for ref, e in placed.items() if only is None or ref in only]
    noted = [(ref, e) for ref, e in drawn if designer]
    return {
        "wires": wire_layer(wiring, state.powered if live is None else live, designer=designer),
        "elements": {
            ref: element_shapes(
                e, ref in state.powered, ref in state.closed, _branches(level, e), designer
            )
            for ref, e in drawn
        },
        "ids": {ref: _id_shapes(e, ids.get(ref)) for ref, e in noted if e.type != Type.TEXT},
        "labels": {
            ref: (label_placement.label_shape(e, level.labels[e.id], labels.get(e.id)),)
            for ref, e in noted
            if ref in level.labels
        },
    }


def _branches(level: Level, element: Element) -> bool:
    return len(level.targets.get(element.id, ())) > 1


@lru_cache(maxsize=1 << 14)
def _id_shapes(element: Element, offset: Point | None) -> tuple[Shape, ...]:
    return (label_placement.id_shape(element, offset),)


def wire_layer(wiring: Wiring, powered: Collection[int], *, designer: bool) -> Layer:
    level = wiring.level
    if wiring.failed and not designer:
        return {}
    with_dummies = {
        id_ for id_, e in level.elements.items() if designer and e.fields and e.has_dummies
    }
    layer: dict[Hashable, tuple[Shape, ...]] = {}
    for link, path in wiring.hopping.items():
        is_dummy = link.target in with_dummies and level.is_dummy(link)
        layer[link] = _wire_shapes(path, link.source in powered, link in wiring.failed, is_dummy)
        if link.target in with_dummies and (spot := effective_handle(wiring, link)):
            layer[link] += (disc(spot, 6, _NOTE, "sheet", "accent"),)
            if not (is_dummy or link in wiring.failed):
                layer[link] += (disc(spot, 3.5, _NOTE + 1, "accent"),)
    return layer


@lru_cache(maxsize=1 << 14)
def _wire_shapes(
    path: Polyline, is_live: bool, is_failed: bool, is_dummy: bool
) -> tuple[Shape, ...]:
    colour = "error" if is_failed else "power" if is_live else "wire"
    z, width = (_LIVE_WIRE, 4.5) if is_live else (_WIRE, 2.2)
    return (Stroke((path,), colour, width, z, is_failed or is_dummy),)


def effective_handle(wiring: Wiring, link: Link) -> Point | None:
    """Returns where a click makes this wire the effective one of its covert gate."""
    gate = wiring.level.elements[link.target]
    if not gate.has_dummies:
        return None
    return offset(wiring.paths[link][-1], gate.rotation, 0, 40)


def unpowered(level: Level) -> CircuitState:
    """Returns the state with the switches as the level starts, and no power anywhere."""
    return CircuitState(closed_at_start(level), frozenset(), False)


def in_language(element: Element, language: str) -> Element:
    """Leaves a text box only the lines that a player of this language sees."""
    if element.type != Type.TEXT:
        return element
    return replace(element, fields=text_boxes.text_for(element, language))


def _line_rects(box: Element, lines: tuple[str, ...]) -> list[tuple[str, Rect]]:
    """Returns the lines that are not blank, each with its rectangle in the game."""
    lines = tuple("\n".join(lines)[:_LONGEST_TEXT].split("\n"))
    places = zip(lines, text_boxes.line_boxes(lines, box.x, box.y), strict=True)
    return [(line, Rect.around([at[:2], at[2:]])) for line, at in places if line.strip()]


@lru_cache(maxsize=1 << 12)
def text_extent(box: Element) -> Rect:
    """Returns the rectangle that a text box takes in any of its languages."""
    rects = (rect for lines in text_boxes.versions_of(box) for _, rect in _line_rects(box, lines))
    return Rect.around([(box.x, box.y), *(corner for rect in rects for corner in rect.corners)])


def _text_shapes(box: Element, designer: bool) -> tuple[Shape, ...]:
    """Draws a text box: for the designer its first language, for the player all its lines."""
    shapes = [
        TextShape(line, rect.centre, _BODY, TEXT_SIZE, bold=True, width=rect.width)
        for line, rect in _line_rects(
            box, text_boxes.versions_of(box)[0] if designer else box.fields
        )
    ]
    if designer and not shapes:
        shapes.append(TextShape("(no text)", (box.x, box.y), _BODY, TEXT_SIZE, "muted"))
    if designer and (languages := text_boxes.languages_of(box)):
        above = box.x, min(text_extent(box).y, box.y - 16) - 21
        shapes.append(TextShape(", ".join(languages), above, _NOTE, 13, "muted"))
    return tuple(shapes)


@lru_cache(maxsize=1 << 14)
def element_shapes(
    element: Element, powered: bool, closed: bool, branches: bool, designer: bool
) -> tuple[Shape, ...]:
    at, angle = (element.x, element.y), (element.rotation - 2) * 90
    shapes: list[Shape] = []
    if element.type == Type.TEXT:
        return _text_shapes(element, designer)
    if element.type == Type.SPLITTER or element.look == "splitter":
        if branches:
            shapes.append(disc(at, 6, _BODY, "power" if powered else "wire"))
        elif designer:
            shapes.append(Symbol("waypoint", at, _BODY, tint="power" if powered else "wire"))
    elif element.type == Type.SWITCH:
        shapes.append(Symbol("switch-closed" if closed else "switch-open", at, _BODY, angle))
    elif element.type in OBJECTIVES:
        name, tint = ("bulb", "power") if element.type == Type.BULB else ("sign", "error")
        shapes.append(Symbol(f"{name}-{'on' if powered else 'off'}", at, _BODY, angle + 90))
        if powered:
            shapes.append(
                Symbol("glow", offset(at, element.rotation, 0, -4), 0, scale=1.7, tint=tint)
            )
    else:
        name = _LOOKS[element.look] if element.look else _SYMBOLS.get(element.type, "unknown")
        shapes.append(Symbol(name, at, _BODY, 0 if name in ("blot", "unknown") else angle))
    return (*shapes, *_notes(element)) if designer else tuple(shapes)


def _notes(element: Element) -> list[Shape]:
    """Draws what only the designer sees: random start and true function."""
    x, y = element.x, element.y
    is_upright = element.rotation % 2 == 1
    notes: list[Shape] = []
    below = (x + 58, y) if is_upright else (x + 28, y + 41)
    if element.state == "random":
        die_at = (x + 24, y) if is_upright else (x, y + 21)
        notes.append(Symbol("die", die_at, _NOTE, scale=0.38))
    elif element.function:
        notes.append(TextShape(f"is {element.function}", below, _NOTE, 16, "accent", bold=True))
    elif element.type == Type.IMAGE:
        notes.append(TextShape("image", below, _NOTE, 14, "muted"))
    return notes


def extent_of(level: Level) -> Rect:
    """Returns the game's frame, widened to hold the elements that are not absurdly far off."""
    places = [(e.x, e.y) for e in level.placed.values() if max(abs(e.x), abs(e.y)) < 500_000]
    around = Rect.around(places, 30).corners if places else ()
    return Rect.around([*FRAME.corners, *around], 14)
