"""Finds a place beside its element for each id, and for each of the designer's labels."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise, product
from typing import NamedTuple

from hre_studio.circuit.model import screen, text_boxes
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import HEIGHT, OBJECTIVES, WIDTH, Element, Type
from hre_studio.circuit.model.screen import Box
from hre_studio.core.cancel import Checkpoint
from hre_studio.ui.graphics.shapes import Point, Polyline, RectShape, Shape, Stroke, TextShape

_SIZE = 16
NOTE_Z = 8
_LONGEST = 24
_MOST_PLACED = 400
"""Further ids and labels lie in their usual places, whatever is there."""
_BELOW = 0, 40
_FONT_ALLOWANCE = 1.15
"""How much wider than the game's font the system's may be."""
_CANVAS = Box(-14, -14, WIDTH + 14, HEIGHT + 14)
_SQUARE, _REACH = 100, 4000
_WIRE_COST = 4
"""Text that a wire strikes through is harder to read than text that touches a symbol."""
# Offsets of an id, the best first. The usual ones lie outside a problem's frame.
_CORNERS = tuple((x, y) for y in (-36, 36, -18, 18) for x in (-40, 40))
_FAR = tuple((x, y) for y in (-62, 62) for x in (0, -25, 25))
_ABOVE_OR_BELOW = tuple((x, y) for y in (-41, -35, 41, 35) for x in (-4, -22, 22))
_BESIDE_LEVEL = (*_ABOVE_OR_BELOW, *_CORNERS, *_FAR)
_BESIDE_UPRIGHT = ((-46, 4), (46, 4), (-38, 4), (38, 4), *_CORNERS, *_ABOVE_OR_BELOW, *_FAR)
_BESIDE_SPLITTER = tuple(
    (x * across, y * down)
    for across, down in ((15, 14), (19, 12), (25, 14), (15, 25), (25, 25), (0, 14), (38, 14))
    for y in (-1, 1)
    for x in (1, -1)
)


class Placement(NamedTuple):
    """The offsets from elements to their ids and to their labels."""

    ids: Mapping[Hashable, Point]
    """Only of those that are not in their usual place."""
    labels: Mapping[int, Point]


class _Taken:
    """The boxes in use near the canvas, each with the cost of covering it, indexed by squares."""

    def __init__(self) -> None:
        self._by_square: defaultdict[tuple[int, int], list[tuple[Box, int]]] = defaultdict(list)

    def add(self, box: Box, cost: int = 1) -> None:
        for square in _squares(box):
            self._by_square[square].append((box, cost))

    def cost_of(self, box: Box) -> int:
        meets, by_square = box.meets, self._by_square
        met = {each for square in _squares(box) for each in by_square[square] if meets(each[0])}
        return sum(cost for _, cost in met)


def _squares(box: Box) -> Iterator[tuple[int, int]]:
    return product(_span(box.left, box.right), _span(box.top, box.bottom))


def _span(low: float, high: float) -> range:
    return range(int(max(low, -_REACH) // _SQUARE), int(min(high, _REACH) // _SQUARE) + 1)


def id_shape(element: Element, offset: Point | None = None) -> TextShape:
    """Draws an element's id, by default in its usual place."""
    dx, dy = offset or _id_candidates(element)[0]
    size = 13 if element.type == Type.SPLITTER else _SIZE
    return TextShape(str(element.id), (element.x + dx, element.y + dy), NOTE_Z, size, "muted")


def label_shape(element: Element, text: str, offset: Point | None = None) -> TextShape:
    """Draws the designer's label of an element, by default below it."""
    dx, dy = offset or _BELOW
    shown = text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"
    return TextShape(shown, (element.x + dx, element.y + dy), NOTE_Z, _SIZE, "accent")


def place(
    level: Level, paths: Iterable[Polyline], shapes: Iterable[Shape], checkpoint: Checkpoint
) -> Placement:
    """Places ids and then labels greedily, each where it covers the least."""
    taken = _Taken()
    for ends in chain.from_iterable(map(pairwise, paths)):
        taken.add(Box.around(ends, 3), _WIRE_COST)
    for shape in shapes:
        taken.add(_box_of(shape))

    def choose(box: Box, offsets: Iterable[Point]) -> Point:
        checkpoint()
        costs = {}
        for at in offsets:
            moved = box.moved(*at)
            costs[at] = taken.cost_of(moved) + 2 * (not _CANVAS.holds(moved))
            if not costs[at]:
                break
        best = min(costs, key=costs.__getitem__)
        taken.add(box.moved(*best))
        return best

    ids: dict[Hashable, Point] = {}
    for ref, element in islice(level.placed.items(), _MOST_PLACED):
        if element.type != Type.TEXT:
            offsets = _id_candidates(element)
            if (best := choose(_box_of(id_shape(element, (0, 0))), offsets)) != offsets[0]:
                ids[ref] = best
    labels = {}
    for id_, text in islice(level.labels.items(), _MOST_PLACED):
        box = _box_of(label_shape(element := level.placed[id_], text, (0, 0)))
        labels[id_] = choose(box, _candidates(element, (box.right - box.left) / 2))
    return Placement(ids, labels)


def _id_candidates(element: Element) -> Sequence[Point]:
    if element.type == Type.SPLITTER:
        return _BESIDE_SPLITTER
    return _BESIDE_UPRIGHT if element.rotation % 2 else _BESIDE_LEVEL


def _candidates(element: Element, half_width: float) -> Iterator[Point]:
    """Yields offsets, the best first. Next to the id, a label is not taken for a neighbour's."""
    beside = half_width + 30
    if element.type in OBJECTIVES:
        yield beside, 0
    if element.rotation % 2 == 0 and element.type != Type.SPLITTER:
        gap = half_width + 6 * len(str(element.id)) + 4
        yield from ((gap - 4, -41), (-gap - 4, -41))
    for dy in (-38, 40):
        yield from ((0, dy), (20 - half_width, dy), (half_width - 20, dy))
    yield from ((side * beside, dy) for dy in (0, -16, 16) for side in (1, -1))
    yield from ((0, -62), (0, 62))


def _box_of(shape: Shape) -> Box:
    if isinstance(shape, RectShape):
        return Box.around(shape.rect.corners)
    if isinstance(shape, Stroke):
        return Box.around(point for line in shape.lines for point in line)
    if isinstance(shape, TextShape):
        scale = shape.size / text_boxes.FONT_SIZE * _FONT_ALLOWANCE
        across, down = (shape.width or text_boxes.width_of(shape.text) * scale) / 2, shape.size / 2
        return Box(-across, -down, across, down).moved(*shape.at)
    if shape.name == "waypoint":
        return Box.around([shape.at], 6)
    return Box.around([shape.at], screen.SYMBOL / 2 * shape.scale)
