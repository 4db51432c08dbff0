"""Converts between points on the canvas and cells and their parts."""

import math
from typing import NamedTuple

from hre_studio.grid.model.level import STEPS, Level, Module, Place
from hre_studio.ui.graphics.shapes import Point, Polyline, Rect

CELL = 64
TOGGLE_AT, ROTATOR_AT = (-19, -19), (19, -19)
"""From the middle of the cell."""
_CORE = 19
_BADGE = 13


class CellHit(NamedTuple):
    """The cell, and the part of it, that lies at a point."""

    place: Place
    part: str
    """`toggle`, `rotator`, `module` (the middle), or the side N, E, S or W."""


def middle(place: Place) -> Point:
    return (place[0] + 0.5) * CELL, (place[1] + 0.5) * CELL


def square(place: Place, inset: float = 0) -> Rect:
    return Rect.around([middle(place)], CELL / 2 - inset)


def place_at(point: Point) -> Place:
    return math.floor(point[0] / CELL), math.floor(point[1] / CELL)


def nearest_on_board(level: Level, point: Point) -> Place:
    x, y = place_at(point)
    return min(max(x, 0), level.width - 1), min(max(y, 0), level.height - 1)


def hit_at(level: Level, point: Point) -> CellHit:
    place = place_at(point)
    cell, (x, y) = level.at(place), middle(place)
    dx, dy = point[0] - x, point[1] - y
    if cell.toggle and math.dist((dx, dy), TOGGLE_AT) <= _BADGE:
        return CellHit(place, "toggle")
    if cell.rotator and math.dist((dx, dy), ROTATOR_AT) <= _BADGE:
        return CellHit(place, "rotator")
    if cell.is_wall or math.hypot(dx, dy) <= (_CORE if cell.module != Module.WIRE else _CORE / 1.5):
        return CellHit(place, "module")
    return CellHit(place, max(STEPS, key=lambda side: dx * STEPS[side][0] + dy * STEPS[side][1]))


def half_wire(
    place: Place, side: str, start: float = 0, behind: float = 0, end: float = CELL / 2
) -> Polyline:
    """Returns the line from `start` to `end` off the middle, turned back by `behind`."""
    (x, y), (dx, dy) = middle(place), map(float, STEPS[side])
    if behind:
        cos, sin = math.cos(behind * math.pi / 2), math.sin(behind * math.pi / 2)
        dx, dy = dx * cos + dy * sin, dy * cos - dx * sin
    return (x + dx * start, y + dy * start), (x + dx * end, y + dy * end)
