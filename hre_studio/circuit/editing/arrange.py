"""Moves, rotates, mirrors and aligns elements. No edit here adds or drops a wire."""

import math
from collections.abc import Callable, Collection, Iterable

from hre_studio.circuit.editing.edits import update
from hre_studio.circuit.model.level import Level, Ref
from hre_studio.circuit.model.records import DOWN, LEFT, PITCH, RIGHT, UP, Element, Type
from hre_studio.circuit.routing.pins import Point
from hre_studio.core.problems import Refusal

Pick = Callable[[list[float]], float]


def snap(value: float) -> float:
    return math.floor(value / PITCH + 0.5) * PITCH


def centre(elements: Iterable[Element]) -> Point:
    xs, ys = zip(*((element.x, element.y) for element in elements), strict=True)
    return min(xs) / 2 + max(xs) / 2, min(ys) / 2 + max(ys) / 2


def _each(level: Level, refs: Iterable[Ref], change: Callable[[Element], Element]) -> Level:
    return level.with_places(update(level, {ref: change(level.placed[ref]) for ref in refs}).lines)


def _put(element: Element, x: float, y: float, rotation: int | None = None) -> Element:
    """Moves an element, and rounds its place so that no floating-point error reaches the file."""
    if rotation is None or element.type == Type.TEXT:
        rotation = element.rotation
    return Element(element.id, element.type, rotation, round(x, 6), round(y, 6), element.fields)


def _put_along(element: Element, axis: int, value: float) -> Element:
    return _put(element, element.x, value) if axis else _put(element, value, element.y)


def move(level: Level, refs: Iterable[Ref], dx: float, dy: float) -> Level:
    return _each(level, refs, lambda e: _put(e, e.x + dx, e.y + dy))


def rotate(level: Level, refs: Collection[Ref]) -> Level:
    """Turns a quarter clockwise, about the element nearest the middle, to stay on the grid."""
    elements = sorted((level.placed[ref] for ref in refs), key=lambda element: element.id)
    mean = [
        math.fsum(axis) / len(elements)
        for axis in zip(*((e.x, e.y) for e in elements), strict=True)
    ]
    pivot = min(elements, key=lambda e: round(math.dist((e.x, e.y), mean), 3))
    x, y = pivot.x, pivot.y
    return _each(level, refs, lambda e: _put(e, x + y - e.y, y + e.x - x, (e.rotation + 1) % 4))


def mirror(level: Level, refs: Collection[Ref], *, sideways: bool) -> Level:
    x, y = centre(level.placed[ref] for ref in refs)
    flipped = {LEFT: RIGHT, RIGHT: LEFT} if sideways else {UP: DOWN, DOWN: UP}

    def mirrored(e: Element) -> Element:
        place = (2 * x - e.x, e.y) if sideways else (e.x, 2 * y - e.y)
        return _put(e, *place, flipped.get(e.rotation))

    return _each(level, refs, mirrored)


def middle(values: list[float]) -> float:
    return snap((min(values) + max(values)) / 2)


def align(level: Level, refs: Collection[Ref], axis: int, pick: Pick) -> Level:
    """Gives all the same x (axis 0) or y (axis 1)."""
    if len(refs) < 2:
        raise Refusal("Select two or more elements to align.")
    value = pick([(level.placed[ref].x, level.placed[ref].y)[axis] for ref in refs])
    return _each(level, refs, lambda e: _put_along(e, axis, value))


def distribute(level: Level, refs: Collection[Ref], axis: int) -> Level:
    """Evens the gaps between the outermost two, in whole numbers, as the game's server needs."""
    if len(refs) < 3:
        raise Refusal("Select three or more elements to distribute.")
    places = {ref: (level.placed[ref].x, level.placed[ref].y)[axis] for ref in refs}
    first, *inner, last = sorted(refs, key=lambda ref: (places[ref], level.line_of[ref]))
    gap = (places[last] - places[first]) / (len(refs) - 1)
    changed = {
        ref: _put_along(level.placed[ref], axis, round(places[first] + index * gap))
        for index, ref in enumerate(inner, 1)
    }
    return update(level, changed)
