"""Lists the simple shapes that a wire can take between two parts (pattern routing).

A cell has two bits, for horizontal and vertical wire, and a corner has both. Two signals
clash where they share a bit, and cross where one has the bit that the other lacks.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hre_studio.circuit.layout import costs
from hre_studio.circuit.layout.netlist import LEVEL, Approach, Cell

DETOUR = 2
"""The most rows that a shape strays above or below both of its ends."""


class WireShape(NamedTuple):
    """Holds one possible wire as corners and as a bit set, with its cost."""

    cost: float
    bits: int
    """From the source's column, and from `DETOUR` rows above the higher end."""
    corners: tuple[Cell, ...]
    """From the source, at (0, 0), to the port. Empty if the ends leave no room for a wire."""


@lru_cache(maxsize=1 << 14)
def shapes_between(
    dx: int, dy: int, ports: tuple[Approach, ...], gap: int, jogs: bool, stride: int
) -> tuple[WireShape, ...]:
    """Returns the shapes to a target so far away, cheapest first. A column has `stride` cells."""
    found = []
    squeeze = costs.CRAMPED / max(1, dx - gap + 2) + costs.ABUTTING * (dx == 1)
    for port in ports if dx >= gap else ():
        entry = (costs.JOG * jogs) if port.side == LEVEL else costs.BEND
        for corners in _corners(dx - port.back, dy, port.side):
            bits = _bits(corners, DETOUR - min(0, dy), stride)
            cost = bits.bit_count() + costs.BEND * (len(corners) - 2) + entry
            found.append(WireShape(cost + squeeze, bits, corners))
    return tuple(sorted(found))


def _corners(x: int, y: int, side: int) -> list[tuple[Cell, ...]]:
    start, end = (0, 0), (x, y)
    early = [turn for turn in (1, 2, 3) if turn < x]
    if side == LEVEL:
        if y:
            turns = sorted({*early, x // 2, x - 2, x - 1}.intersection(range(1, x)))
            return [(start, (turn, 0), (turn, y), end) for turn in turns]
        rows = [-DETOUR, -1, 1, DETOUR] if x > 3 else []
        return [(start, end), *((start, (1, 0), (1, r), (x - 1, r), (x - 1, 0), end) for r in rows)]
    direct: list[tuple[Cell, ...]] = [(start, (x, 0), end)] if y * side < 0 else []
    rows = sorted({y + side, y + DETOUR * side, *((-1, 1) if direct else ())})
    return direct + [
        (start, (turn, 0), (turn, row), (x, row), end)
        for row in rows
        if row and (row - y) * side > 0
        for turn in early[:2]
    ]


def cells_along(corners: tuple[Cell, ...]) -> list[Cell]:
    cells = [corners[0]]
    for (ax, ay), (bx, by) in pairwise(corners):
        dx, dy = (bx > ax) - (bx < ax), (by > ay) - (by < ay)
        cells += ((ax + dx * n, ay + dy * n) for n in range(1, abs(bx - ax) + abs(by - ay) + 1))
    return cells


def _bits(corners: tuple[Cell, ...], top: int, stride: int) -> int:
    """Returns a wire's bits, without the two ends, which belong to the parts."""
    bits = 0
    for (ax, ay), (bx, by) in pairwise(corners):
        step, count = (2 * stride, abs(bx - ax) + 1) if ay == by else (2, abs(by - ay) + 1)
        run = ((1 << step * count) - 1) // ((1 << step) - 1)
        bits |= run << 2 * (min(ax, bx) * stride + min(ay, by) + top) + (ay != by)
    for x, y in (corners[0], corners[-1]):
        bits &= ~(3 << 2 * (x * stride + y + top))
    return bits
