"""Defines the cost function of a layout. Its unit is one cell of wire."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from operator import lt

BEND = 3
JOG = 2 * BEND + 12
"""A level wire into a pin that lies off the gate's centre line takes a small, fussy step."""
CROSSING = 16
CLASH = 32
"""For each cell that two signals, or a signal and a part, would have to share."""
TIGHT_CLASH = 200
"""The same while squeezing, where no gain in looks may outweigh a clash."""
LEFTWARDS = 3
"""For each cell that a wire runs against the flow."""
OVER_TEXT = 12
UNDER_CONTROL = 48
"""For each cell of a part under a control that is shown at times, or step of a wire under any."""
OUT_OF_ORDER = 1000
"""For each two switches of which the higher id is not further down: solutions are read by id."""
CROWDED = 3
"""For each cell of another part that lies next to a part."""
CRAMPED = 12
"""The cost of a wire with little room. It is divided by its spare cells plus two."""
ABUTTING = 14
"""Two parts with no wire to see between them."""
SPREAD = 0.5
"""A reward for each column and further input. Without it, every gate hugs its sources."""
OUT_OF_LINE = 2
"""A part that stands between the columns of the layers."""
RAGGED = 8
"""For each cell that an input or objective stands beside its column."""
DRIFT = 0.3
"""For each cell that a selected part moves from where it was."""

_UNEVEN = 2
_CLOSE = 5
_ROOMY_ROWS = 3
_OFF_CENTRE = 1


def imbalance(inputs: list[int], objectives: list[int]) -> float:
    """Rates the rows of objectives, which should face the inputs and be evenly spaced."""
    if not (inputs and objectives):
        return 0
    rows = sorted(objectives)
    gaps = [lower - upper for upper, lower in pairwise(rows)]
    return (
        _UNEVEN * sum(abs(upper - lower) for upper, lower in pairwise(gaps))
        + _CLOSE * sum(max(0, _ROOMY_ROWS - gap) for gap in gaps)
        + _OFF_CENTRE * abs(rows[0] + rows[-1] - min(inputs) - max(inputs)) / 2
    )


def misplaced(rows: list[int]) -> int:
    """Counts the pairs of rows of which the later is not further down."""
    if all(map(lt, rows, rows[1:])):
        return 0
    return inversions(row * len(rows) - index for index, row in enumerate(rows))


def inversions(numbers: Iterable[int]) -> int:
    """Counts the pairs of which the larger comes first."""
    seen: list[int] = []
    pairs = 0
    for number in numbers:
        place = bisect_right(seen, number)
        pairs += len(seen) - place
        seen.insert(place, number)
    return pairs
