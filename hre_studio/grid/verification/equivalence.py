"""Decides whether two boards do the same on every stream, by a search of their product machine."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from hre_studio.core.budget import WORK, Budget, TooComplex
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import LevelError
from hre_studio.grid.model.level import Level, Line, StreamStep, StreamTest
from hre_studio.grid.model.validation import require_valid
from hre_studio.grid.simulation.engine import Counts, counts_of, line_of
from hre_studio.grid.simulation.mealy_machine import FRESH, MealyMachine, output_line

_Pair = tuple[int, int]


class ComparedStep(NamedTuple):
    """A step's arrivals, and each board's output. An endless step has None."""

    inputs: Line
    a: Line | None
    b: Line | None


@dataclass(frozen=True, slots=True)
class Comparison:
    """The result of `compare`."""

    result: Literal["same", "different", "unknown"]
    steps: tuple[ComparedStep, ...] | None
    """If they differ, a shortest stream that shows it. Only its last step differs."""
    states: int
    """The pairs of states that were reached. For `same` that is all, or 0 for identical boards."""

    def as_test(self) -> StreamTest:
        """Returns the stream as a test that expects the first board's outputs."""
        return StreamTest(tuple(StreamStep(inputs, a or ()) for inputs, a, _ in self.steps or ()))

    def swapped(self) -> "Comparison":
        """Returns the same result with the two boards exchanged."""
        steps = self.steps and tuple(ComparedStep(inputs, b, a) for inputs, a, b in self.steps)
        return replace(self, steps=steps)


def compare(
    a: Level,
    b: Level,
    budget: int = WORK,
    checkpoint: Checkpoint = never_cancel,
    progress: Callable[[float], None] | None = None,
) -> Comparison:
    """Compares two boards on every stream of the arrivals that occur in the tests of `a`.

    `progress` is told the share of the budget that is spent. Raises `LevelError` if `a` has no
    tests, or if a cell is invalid.
    """
    alphabet = alphabet_of(a)
    require_valid(b, with_stock=False)
    if a.board == b.board and a.judged == b.judged:
        return Comparison("same", None, 0)
    work, search = metered(budget, checkpoint, progress), ProductSearch(alphabet)
    try:
        first, second = MealyMachine(a, work), MealyMachine(b, work)
        stream = search.shortest_difference(first, second)
    except TooComplex:
        return Comparison("unknown", None, search.states)
    if stream is None:
        return Comparison("same", None, search.states)
    work.left = WORK  # The stream's steps are cached, and must not be lost to the budget.
    steps = (
        ComparedStep(line_of(arrivals), output_line(one), output_line(other))
        for arrivals, one, other in zip(
            stream, first.outputs(stream), second.outputs(stream), strict=True
        )
    )
    return Comparison("different", tuple(steps), search.states)


def alphabet_of(level: Level) -> list[Counts]:
    """Returns what may arrive in a step. Raises `LevelError` without tests or for a bad cell."""
    require_valid(level, with_stock=False)
    if not level.tests:
        message = "The level has no tests to tell what can arrive. Add a test."
        raise LevelError.single("no-pattern", message)
    return list(map(counts_of, level.alphabet))


def metered(units: int, checkpoint: Checkpoint, progress: Callable[[float], None] | None) -> Budget:
    """Returns a budget that reports each further percent of it that is spent."""
    told = 0

    def report() -> None:
        nonlocal told
        checkpoint()
        if progress and (percent := min(100 * budget.spent // max(units, 1), 100)) > told:
            told = percent
            progress(percent / 100)

    budget = Budget(report if progress else checkpoint, units)
    return budget


class ProductSearch:
    """A breadth-first search of the pairs of states that two machines can be in together."""

    def __init__(
        self,
        alphabet: Sequence[Counts],
        is_allowed: Callable[[Counts | None], bool] = lambda _: True,
    ) -> None:
        """Streams take only those steps in which the first machine's output `is_allowed`."""
        self._alphabet, self._is_allowed = alphabet, is_allowed
        self._came_from: dict[_Pair, tuple[_Pair, Counts] | None] = {}

    @property
    def states(self) -> int:
        return len(self._came_from)

    def shortest_difference(self, a: MealyMachine, b: MealyMachine) -> list[Counts] | None:
        """Returns a shortest stream whose last step differs, or None. Raises `TooComplex`."""
        self._came_from = {(FRESH, FRESH): None}
        waiting = deque(self._came_from)
        while waiting:
            pair = waiting.popleft()
            for arrivals in self._alphabet:
                one = a.step(pair[0], arrivals)
                if not self._is_allowed(one.output):
                    continue
                other = b.step(pair[1], arrivals)
                if one.output != other.output:
                    stream = [arrivals]
                    while edge := self._came_from[pair]:
                        pair, arrivals = edge
                        stream.append(arrivals)
                    return stream[::-1]
                after = one.state, other.state
                if one.output and after not in self._came_from:
                    self._came_from[after] = pair, arrivals
                    waiting.append(after)
        return None
