"""Routes one signal by A* among elements and wires that may lie anywhere, on the grid or off."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Mapping
from heapq import heapify, heappop, heappush
from itertools import product

from hre_studio.circuit.layout import costs
from hre_studio.circuit.model.graph import path_to
from hre_studio.circuit.model.records import HEIGHT, PITCH, WIDTH
from hre_studio.circuit.model.screen import Box
from hre_studio.circuit.routing.pins import Point
from hre_studio.core.cancel import Checkpoint

FLAW = 400
_REACH = 200
"""How far a wire may stray beyond its ends."""
_FINE = PITCH // 2
_WIDEST_FILLED = 2500
"""Between ends further apart than this, tracks lie only around each."""
_OFF_GRID = 1.7
_ALONGSIDE = ((0.02, FLAW), (7, 60), (15, 20), (30, 1))
"""For a wire within so many pixels of another that runs the same way, the cost of a step."""
_STEPS_PER_CHECKPOINT = 2000

Lane = tuple[Point, int]
"""A point, and the axis that a wire follows there."""


class TrackRouter:
    """Holds tracks every 25 pixels and through each end, and the cost of each step on them."""

    def __init__(self, ends: Collection[Point]) -> None:
        self._lines = [
            _lines([end[0] for end in ends], WIDTH),
            _lines([e[1] for e in ends], HEIGHT),
        ]
        self._index = [{at: i for i, at in enumerate(lines)} for lines in self._lines]
        # By axis, then by the line followed and the lower end of the step.
        self._penalties: tuple[dict[tuple[int, int], float], ...] = {}, {}
        self.taken: set[Point] = set()
        """The points that it is a flaw to pass through."""

    def avoid_area(self, box: Box, penalty: float) -> None:
        """Adds a penalty to each step that enters the box."""
        for axis in (0, 1):
            lines = self._between(1 - axis, box[1 - axis] + 0.01, box[3 - axis] - 0.01)
            self._charge(
                axis, lines, self._steps(axis, box[axis] + 0.01, box[2 + axis] - 0.01), penalty
            )

    def avoid_run(self, run: Box, *, is_own: bool) -> None:
        """Penalises steps along and across a run. A signal may meet its own run's ends."""
        axis = int(run.left == run.right)
        low, high, at = run[axis], run[2 + axis], run[1 - axis]
        slack = -0.02 if is_own else 0.02
        along = self._steps(axis, low - slack, high + slack)
        for distance, penalty in _ALONGSIDE:
            lines = self._between(1 - axis, at - distance, at + distance)
            self._charge(axis, lines, along, penalty / 4 if is_own else penalty)
        if is_own:
            return
        across = self._steps(1 - axis, at + 0.02, at + 0.02)[:1]
        self._charge(1 - axis, self._between(axis, low, high), across, costs.CROSSING)
        meeting = self._steps(1 - axis, at - 0.02, at + 0.02)
        for end, (distance, penalty) in product((low, high), _ALONGSIDE[:3]):
            lines = self._between(axis, end - distance, end + distance)
            self._charge(1 - axis, lines, meeting, penalty / 2)

    def shortest_path(
        self,
        starts: Mapping[Lane, float],
        goals: Mapping[Point, int | None],
        checkpoint: Checkpoint,
    ) -> list[Point]:
        """Finds the cheapest path. Starts have a cost, and goals the axis to leave by."""
        xs, ys = self._lines
        spent = {
            (self._index[0][x], self._index[1][y], axis): cost
            for ((x, y), axis), cost in starts.items()
        }
        came_from: dict[tuple[int, int, int], tuple[int, int, int]] = {}
        frontier = [(cost, cost, lane) for lane, cost in spent.items()]
        heapify(frontier)
        aim_x, aim_y = next(iter(goals))
        slack = max(abs(x - aim_x) + abs(y - aim_y) for x, y in goals)
        least, last, steps = float("inf"), frontier[0][2], 0
        while frontier and frontier[0][0] < least:
            _, cost, lane = heappop(frontier)
            if cost > spent[lane]:
                continue
            if not (steps := steps + 1) % _STEPS_PER_CHECKPOINT:
                checkpoint()
            i, j, axis = lane
            here = x, y = xs[i], ys[j]
            if here in goals:
                total = cost + costs.BEND * (goals[here] == 1 - axis)
                if total < least:
                    least, last = total, lane
            if lane in came_from and here in self.taken:
                cost += FLAW
            for new in ((i + 1, j, 0), (i, j + 1, 1), (i, j - 1, 1), (i - 1, j, 0)):
                to_i, to_j, new_axis = new
                if 0 <= to_i < len(xs) and 0 <= to_j < len(ys):
                    to_x, to_y = xs[to_i], ys[to_j]
                    step = (i, min(j, to_j)) if new_axis else (j, min(i, to_i))
                    rate = _OFF_GRID if (x if new_axis else y) % PITCH else 1
                    total = (
                        cost
                        + rate * abs(to_x - x + to_y - y) / PITCH
                        + self._penalties[new_axis].get(step, 0)
                        + costs.BEND * (new_axis != axis)
                    )
                    if total < spent.get(new, least):
                        spent[new], came_from[new] = total, lane
                        ahead = (abs(aim_x - to_x) + abs(aim_y - to_y) - slack) / PITCH
                        heappush(frontier, (total + ahead, total, new))
        return [(xs[i], ys[j]) for i, j, _ in path_to(last, came_from)]

    def _between(self, axis: int, low: float, high: float) -> range:
        return range(bisect_left(self._lines[axis], low), bisect_right(self._lines[axis], high))

    def _steps(self, axis: int, low: float, high: float) -> range:
        """Returns the steps that share a point with the stretch."""
        lines = self._between(axis, low, high)
        return range(lines.start - 1, lines.stop)

    def _charge(self, axis: int, lines: range, steps: range, penalty: float) -> None:
        penalties = self._penalties[axis]
        for key in product(lines, steps):
            penalties[key] = penalties.get(key, 0) + penalty


def _lines(ends: list[float], edge: int) -> list[float]:
    """Returns the tracks along one axis. They keep to the canvas, unless an end lies off it."""
    low, high = min(ends), max(ends)
    stretches: Iterable[tuple[float, float]] = (
        [(low, high)] if high - low <= _WIDEST_FILLED else zip(ends, ends, strict=True)
    )
    lines = {
        float(n * _FINE)
        for first, last in stretches
        for n in range(int((first - _REACH) // _FINE), int((last + _REACH) // _FINE) + 1)
    }
    if low >= -PITCH and high <= edge + PITCH:
        lines = {line for line in lines if 0 <= line <= edge}
    return sorted(lines.union(ends))
