"""Describes ReverSim's screen: where a level is drawn, and what the game's controls cover."""

from collections.abc import Iterable
from typing import NamedTuple

WIDTH, HEIGHT = 1280, 720
SYMBOL = 50
"""A symbol's side in pixels. The game scales places, but not symbols."""
_LEFT_MARGIN, _FOOTER = 70, 25
X_SCALE, Y_SCALE = (WIDTH - _LEFT_MARGIN) / WIDTH, (HEIGHT - _FOOTER) / HEIGHT


class Box(NamedTuple):
    """Is a rectangle. A straight run of wire is one without width or height."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(points: Iterable[tuple[float, float]], margin: float = 0) -> "Box":
        xs, ys = zip(*points, strict=True)
        return Box(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def meets(self, other: "Box") -> bool:
        """Tells whether they share more than an edge."""
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def overlap(self, other: "Box") -> "Box | None":
        """Returns the part that both share, which may be just an edge or a point."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right, bottom) if left <= right and top <= bottom else None

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


def run_between(a: tuple[float, float], b: tuple[float, float]) -> Box:
    return Box(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))


def square_around(x: float, y: float, reach: float = 0) -> Box:
    return Box(x - reach, y - reach, x + reach, y + reach)


VISIBLE = Box(-_LEFT_MARGIN / X_SCALE, 0, WIDTH, HEIGHT)
"""The screen above its footer, in level coordinates."""


class Control(NamedTuple):
    """Is a button or display of the game that lies over the level."""

    name: str
    box: Box
    """In level coordinates, and wide enough for German."""
    is_permanent: bool


def _control(name: str, pixels: Box, is_permanent: bool = True) -> Control:
    left, right = ((x - _LEFT_MARGIN) / X_SCALE for x in (pixels.left, pixels.right))
    box = Box(left, pixels.top / Y_SCALE, right, pixels.bottom / Y_SCALE)
    return Control(name, box, is_permanent)


CONTROLS = (
    _control("click counters", Box(30, 20, 266, 76)),
    _control("score", Box(1000, 20, 1106, 83)),
    _control("pens", Box(40, 97, 120, 583)),
    _control("Confirm button", Box(1049, 634, 1260, 679)),
    _control("Simulate and Skip buttons", Box(437, 634, 1073, 679), is_permanent=False),
    _control("time remaining", Box(1042, 600, 1230, 623), is_permanent=False),
)


def box_around(x: float, y: float, width: float = SYMBOL, height: float = SYMBOL) -> Box:
    """Returns the part of the level that something of this size in pixels takes up."""
    across, down = width / 2 / X_SCALE, height / 2 / Y_SCALE
    return Box(x - across, y - down, x + across, y + down)


def covering(box: Box) -> Control | None:
    """Returns the first control that is always on screen and meets the box."""
    return next((c for c in CONTROLS if c.is_permanent and c.box.meets(box)), None)
