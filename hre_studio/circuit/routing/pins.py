"""Computes where ReverSim attaches wires to elements.

The game compares doubles exactly and rounding settles its ties, so every sum here is
written in the game's order of operations.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from hre_studio.circuit.model.records import (
    BATTERIES,
    DOWN,
    GATES,
    LEFT,
    MANY_INPUTS,
    RIGHT,
    UP,
    Element,
    Type,
)

Point = tuple[float, float]
MAX_ORDERED_INPUTS = 8

_ANGLES = {rotation: (rotation - 1) * 90 * math.pi / 180 for rotation in range(-1, 4)}
_TURNS = {rotation: (math.cos(angle), math.sin(angle)) for rotation, angle in _ANGLES.items()}


class Inlet(NamedTuple):
    """Holds an input pin, and the point from which a wire approaches it."""

    approach: Point
    pin: Point


def offset(point: Point, rotation: int, side: float, back: float) -> Point:
    cos, sin = _TURNS[rotation]
    return point[0] + side * cos - back * sin, point[1] + back * cos + side * sin


def output_pin(element: Element) -> Point:
    centre = element.x, element.y
    if element.type in BATTERIES:
        return offset(centre, element.rotation, 0, -20)
    if element.type == Type.SWITCH:
        return offset(centre, element.rotation - 1, 25, 0)
    return centre


def stub(element: Element) -> Point | None:
    if element.type in GATES:
        return offset((element.x, element.y), element.rotation, 0, -25)
    return None


def inlets(element: Element, source_pins: Sequence[Point]) -> list[Inlet]:
    """Returns the inlet of each source, in the order given."""
    centre, rotation, count = (element.x, element.y), element.rotation, len(source_pins)
    if element.type in MANY_INPUTS:
        pins = [
            offset(centre, rotation, k * (50 / (count + 1)) - 25, 0) for k in range(1, count + 1)
        ]
        back = 25 if element.look == "inverter" else 50
        order = _pin_order(tuple(pins), tuple(source_pins))
        by_source = sorted(zip(order, pins, strict=True))
        return [Inlet(offset(pin, rotation, 0, back), pin) for _, pin in by_source]
    if element.type == Type.SWITCH:
        approach = pin = offset(centre, rotation - 1, -25, 0)
    elif element.type == Type.SPLITTER:
        approach = pin = centre
    else:
        approach = offset(centre, rotation, 0, 25)
        pin = offset(centre, rotation, 0, 18) if element.type == Type.SIGN else centre
    return [Inlet(approach, pin)] * count


def city_block(a: Point, b: Point) -> float:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@lru_cache(maxsize=4096)
def _pin_order(pins: tuple[Point, ...], sources: tuple[Point, ...]) -> tuple[int, ...]:
    """Assigns sources to pins: the first of the shortest orders that Heap's algorithm yields."""
    count = len(pins)
    if count > MAX_ORDERED_INPUTS:
        dx, dy = pins[-1][0] - pins[0][0], pins[-1][1] - pins[0][1]
        return tuple(sorted(range(count), key=lambda s: sources[s][0] * dx + sources[s][1] * dy))
    cost = [[city_block(source, pin) for source in sources] for pin in pins]
    # The least total for each set of sources on the first pins. Rounding is monotonic, so exact.
    least = [0.0] * (1 << count)
    for chosen in range(1, 1 << count):
        row = cost[chosen.bit_count() - 1]
        least[chosen] = min(
            least[chosen ^ 1 << s] + row[s] for s in range(count) if chosen >> s & 1
        )

    def best_total(order: tuple[int, ...], free: int) -> float:
        total = least[sum(1 << source for source in order[:free])]
        for pin in range(free, count):
            total += cost[pin][order[pin]]
        return total

    # Heap's algorithm goes through all orders of the first pins before it moves a later one.
    orders, index = _heap_orders(count), 0
    for free in range(count - 1, 0, -1):
        while best_total(orders[index], free) != least[-1]:
            index += math.factorial(free)
    return orders[index]


@cache
def _heap_orders(count: int) -> list[tuple[int, ...]]:
    order, swaps = list(range(count)), [0] * count
    orders = [tuple(order)]
    position = 1
    while position < count:
        if swaps[position] < position:
            other = swaps[position] if position % 2 else 0
            order[other], order[position] = order[position], order[other]
            orders.append(tuple(order))
            swaps[position] += 1
            position = 1
        else:
            swaps[position] = 0
            position += 1
    return orders


def heading(start: Point, end: Point) -> int:
    """Returns the rotation that faces most nearly from one point to the other."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    if abs(dx) >= abs(dy):
        return RIGHT if dx >= 0 else LEFT
    return DOWN if dy > 0 else UP
