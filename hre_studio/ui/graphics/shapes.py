"""The shapes that levels are drawn with, as plain values that any thread can make.

A colour is a role of the theme, or `#rrggbb`. Shapes with a higher `z` lie on top.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

Point = tuple[float, float]
Polyline = tuple[Point, ...]

UNDERLAY = -1
"""Above the sheet and below the level: for halos."""
OVERLAY = 100


class Rect(NamedTuple):
    """A rectangle, given by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(points: Iterable[Point], margin: float = 0) -> "Rect":
        xs, ys = zip(*points, strict=True)
        left, top = min(xs) - margin, min(ys) - margin
        return Rect(left, top, max(xs) + margin - left, max(ys) + margin - top)

    @property
    def corners(self) -> tuple[Point, Point]:
        return (self.x, self.y), (self.x + self.width, self.y + self.height)

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height


class Symbol(NamedTuple):
    """An SVG symbol from `resources/symbols`, centred on a point."""

    name: str
    at: Point = (0, 0)
    z: float = 0
    angle: float = 0
    scale: float = 1
    tint: str = "ink"
    opacity: float = 1


class Stroke(NamedTuple):
    """One or more polylines, drawn with one pen."""

    lines: tuple[Polyline, ...]
    colour: str
    width: float
    """0 is one pixel at any zoom."""
    z: float = 0
    dashed: bool = False
    flat: bool = False
    """Its ends are cut off square, not round."""
    opacity: float = 1


class RectShape(NamedTuple):
    """A rectangle, optionally with a fill, an outline and round corners."""

    rect: Rect
    z: float = 0
    fill: str = ""
    outline: str = ""
    radius: float = 0
    width: float = 0
    dashed: bool = False
    opacity: float = 1
    """It applies only to the fill."""


class TextShape(NamedTuple):
    """Plain text, centred on its place and left-justified."""

    text: str
    at: Point = (0, 0)
    z: float = 0
    size: int = 12
    colour: str = "text"
    bold: bool = False
    opacity: float = 1
    width: float = 0
    """Unless 0, the text is stretched or narrowed to this width, whatever the font."""


Shape = Symbol | Stroke | RectShape | TextShape
Layer = Mapping[Hashable, tuple[Shape, ...]]
"""Shapes by a key that lasts from one state to the next, so that only changes are redrawn."""


class Picture(NamedTuple):
    """Shapes, with the area that they are shown in."""

    shapes: Sequence[Shape]
    extent: Rect

    @staticmethod
    def of(extent: Rect, *layers: Layer) -> "Picture":
        return Picture([s for layer in layers for shapes in layer.values() for s in shapes], extent)

    @staticmethod
    def of_text(text: str, size: int) -> "Picture":
        """Stands for a document that has nothing to draw."""
        return Picture([TextShape(text, size=size, colour="muted")], Rect(-160, -100, 320, 200))


def disc(at: Point, radius: float, z: float, fill: str, outline: str = "") -> RectShape:
    return RectShape(Rect.around([at], radius), z, fill, outline, radius, width=2)
