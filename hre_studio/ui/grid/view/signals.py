"""Draws the queue beside the board, and the signals on their way into it and out of it."""

import math
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hre_studio.grid.model.level import Channel, Level
from hre_studio.grid.simulation.engine import INDEX, NOTHING, Counts
from hre_studio.grid.simulation.run_state import RunState
from hre_studio.ui.graphics.shapes import (
    OVERLAY,
    Layer,
    Point,
    Polyline,
    Rect,
    RectShape,
    Shape,
    Stroke,
    TextShape,
)
from hre_studio.ui.grid.view.channels import CHIPS
from hre_studio.ui.grid.view.drawing import Powered, chip_shapes, extent_of
from hre_studio.ui.grid.view.geometry import CELL, ROTATOR_AT, TOGGLE_AT, middle

_SLOTS = 4
"""The signals of a channel that are drawn one by one. More are given as a number."""
_MOST_ROUTES = 48
_MOST_TRAILS = 12
"""More lines than this would hide the board."""
_BOW = 0.16


class Route(NamedTuple):
    """The way of one signal into the queue, or from the queue to a listener."""

    channel: Channel
    start: Point
    end: Point

    def at(self, part: float) -> Point:
        """Returns a point of the way, which is bowed so as not to look like a wire."""
        (x, y), across, down = self.start, self.end[0] - self.start[0], self.end[1] - self.start[1]
        # Both ways sag, the one into the queue by less, so that they stay apart and in view.
        bow = 4 * (_BOW if across < 0 else -_BOW / 2) * part * (1 - part)
        return x + across * part + down * bow, y + down * part - across * bow


class Traffic(NamedTuple):
    """The signals that leave the queue as a tick begins, and those that join it as it ends."""

    leaving: tuple[Route, ...] = ()
    joining: tuple[Route, ...] = ()


class QueueLayout:
    """Places the queue to the right of the board, with a row for each channel in use."""

    def __init__(self, level: Level) -> None:
        self.channels = level.channels
        self.unit = unit = round(32 * max(1, level.width / 9, level.height / 9))
        room = max(level.height * CELL, 6 * unit)
        self.box = Rect(level.width * CELL + unit / 2, 0, (_SLOTS + 0.3) * unit, room)
        self.pitch = math.floor(min(unit, (room - unit) / max(len(self.channels), 1)))

    def slot(self, channel: Channel, index: int) -> Point:
        """Returns where a signal waits. The next to leave has index 0, nearest the board."""
        x = self.box.x + self.unit * 0.15 + (min(index, _SLOTS - 1) + 0.5) * self.unit
        return x, self.unit * 0.9 + (self.channels.index(channel) + 0.5) * self.pitch


def extent_with_queue(level: Level) -> Rect:
    (left, top), (right, bottom) = extent_of(level).corners[0], QueueLayout(level).box.corners[1]
    return Rect.around([(left, top), (right + 8, bottom + 14)])


def traffic_of(
    level: Level, state: RunState, powered: Powered, arrived: Counts = NOTHING
) -> Traffic:
    layout = QueueLayout(level)
    leaving = [
        Route(channel, layout.slot(channel, 0), at)
        for channel in state.moment.active_channels
        for at in _listeners(level).get(channel, ())
    ]
    sources: list[tuple[Channel, Point | None]] = []
    if sum(state.emitted) + sum(arrived) <= _MOST_ROUTES:
        for place, sides in powered.items():
            if channel := level.at(place).emits:
                sources += [(channel, middle(place))] * len(sides)
        sources += ((c, None) for c in level.inputs for _ in range(arrived[INDEX[c]]))
    joining, depths = [], list(state.queue)
    for channel, start in reversed(sources):
        depths[INDEX[channel]] -= 1
        end = layout.slot(channel, depths[INDEX[channel]])
        outside = layout.box.corners[1][0] + layout.unit / 2, end[1]
        joining.append(Route(channel, start or outside, end))
    return Traffic(tuple(leaving) if len(leaving) <= _MOST_ROUTES else (), tuple(joining))


@lru_cache(maxsize=4)
def _listeners(level: Level) -> dict[Channel, list[Point]]:
    points: dict[Channel, list[Point]] = {}
    for place, cell in level.board.items():
        (x, y), receives = middle(place), cell.channel if not cell.emits else None
        parts = (receives, (0, 0)), (cell.toggle_channel, TOGGLE_AT), (cell.rotator, ROTATOR_AT)
        for channel, (across, down) in parts:
            if channel in cell.listens_to:
                points.setdefault(channel, []).append((x + across, y + down))
    return points


def signal_layers(level: Level, queue: Counts, traffic: Traffic) -> dict[str, Layer]:
    return {"queue": _queue_layer(level, queue), "trails": _trail_layer(traffic)}


def _queue_layer(level: Level, queue: Counts) -> Layer:
    layout = QueueLayout(level)
    if not layout.channels:
        return {}
    unit = layout.unit
    box = layout.box._replace(height=unit + layout.pitch * len(layout.channels))
    heading = TextShape("Queue", (box.centre[0], unit * 0.48), 0, unit // 2, "muted", bold=True)
    layer: dict[Hashable, tuple[Shape, ...]] = {
        "box": (RectShape(box, -10, "sheet", "border", unit / 5), heading)
    }
    for channel in layout.channels:
        layer[channel] = tuple(_row(layout, channel, queue[INDEX[channel]]))
    return layer


def _row(layout: QueueLayout, channel: Channel, depth: int) -> Iterator[Shape]:
    side = layout.pitch * 0.95
    for index in range(depth if 0 < depth <= _SLOTS else 1):
        yield from chip_shapes(channel, layout.slot(channel, index), side, 20, is_lit=depth > 0)
    if depth > _SLOTS:
        # A shape for each character, so that a growing queue needs no new sprites.
        text, (x, y) = (
            f"\N{MULTIPLICATION SIGN}{depth}" if depth < 10**7 else f"{depth:.1e}",
            layout.slot(channel, 0),
        )
        size = round(layout.unit * 0.55)
        for index, character in enumerate(text):
            yield TextShape(character, (x + layout.unit * 0.75 + index * size * 0.62, y), 20, size)


def _trail_layer(traffic: Traffic) -> Layer:
    """Draws the tick's routes as lines: dashed into the queue, and solid out of it."""
    trails = {(route, False) for route in traffic.leaving}
    trails |= {(route, True) for route in traffic.joining}
    if len(trails) > _MOST_TRAILS:
        return {}
    return {
        (route, joins): (Stroke((_curve(route),), _colour(route), 2.5, 4, joins, opacity=0.7),)
        for route, joins in trails
    }


@lru_cache(maxsize=256)
def _curve(route: Route) -> Polyline:
    return tuple(route.at(step / 16) for step in range(17))


def _colour(route: Route) -> str:
    return "ink" if route.channel == Channel.WHITE else CHIPS[route.channel].colour


def flight_layer(level: Level, routes: tuple[Route, ...], part: float) -> Layer:
    """Draws signals that have come this part of their way."""
    side, eased = QueueLayout(level).pitch * 0.95, part * part * (3 - 2 * part)
    return {
        index: chip_shapes(route.channel, route.at(eased), side, OVERLAY - 2)
        for index, route in enumerate(routes)
    }
