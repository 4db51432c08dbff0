"""Strengthens a level's tests by mutation testing.

A board that passes the tests and yet differs from the designer's shows a gap in them. The shortest
stream that tells the two apart closes it.
"""

import random
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from hre_studio.core.budget import Budget, TooComplex
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.editing.player_rules import own_cells, with_board, with_solution
from hre_studio.grid.editing.stream_tests import require_passing
from hre_studio.grid.model.level import (
    MAX_SIGNALS,
    MAX_STEPS,
    MAX_TESTS,
    Cell,
    Level,
    Place,
    StreamStep,
    StreamTest,
)
from hre_studio.grid.simulation.engine import NOTHING, Counts, counts_of, line_of
from hre_studio.grid.simulation.mealy_machine import MealyMachine
from hre_studio.grid.verification.equivalence import ProductSearch, alphabet_of, metered
from hre_studio.grid.verification.mutation import mutant

MUTATION_WORK = 3_000_000
_BOARD_WORK = 300_000
"""The most that one board may take, so that one with very many states cannot end the search."""
_MUTANT_WORK = 100
_WALK_LENGTH = 12
_MORE_MUTATIONS_SHARE = 0.3

_Stream = list[tuple[Counts, Counts]]
"""The arrivals and the due output of each step."""


@dataclass(frozen=True, slots=True)
class Strengthening:
    """The result of `strengthen`."""

    level: Level
    """With the new hidden tests at the end."""
    exposed: tuple[Level, ...]
    """The boards that passed the tests without doing what the designer's does."""
    tried: int
    undecided: int
    """Boards that had too many states to compare."""
    left_out: int
    """Boards that still pass, since a level has no room for their test."""

    def describe(self) -> str:
        tried = counted(self.tried, "other board")
        parts = [f"Of {tried}, none passes the tests and differs from yours."]
        if wrong := len(self.exposed) + self.left_out:
            parts = [f"Of {tried}, {wrong:,} passed the tests and differed from yours."]
        if self.left_out:
            parts.append(
                f"For {self.left_out:,} there is no room: a level holds {MAX_TESTS} tests of "
                f"{MAX_STEPS} steps."
            )
        if self.undecided:
            parts.append(f"{counted(self.undecided, 'board')} had too many states to compare.")
        return " ".join(parts)


def strengthen(
    level: Level,
    candidates: Iterable[Mapping[Place, Cell]] = (),
    *,
    seed: int = 0,
    budget: int = MUTATION_WORK,
    checkpoint: Checkpoint = never_cancel,
    progress: Callable[[float], None] | None = None,
) -> Strengthening:
    """Tries every candidate, which is a player's cells, and then mutants within the budget.

    Raises `Refusal` unless the designer's board passes the tests, and `LevelError` for an invalid
    cell. `progress` is told the share of the budget that is spent.
    """
    if not level.tests:
        raise Refusal("There are no tests to strengthen. Add one first.")
    search = _MutationTesting(level, checkpoint)
    require_passing(level, checkpoint)
    for cells in candidates:
        search.try_board(with_solution(level, own_cells(with_board(level, cells))))
    with suppress(TooComplex):
        search.try_mutants(random.Random(seed), metered(budget, checkpoint, progress))
    return search.result()


class _MutationTesting:
    """The state of one search: the tests so far, and the boards that they have exposed."""

    def __init__(self, level: Level, checkpoint: Checkpoint) -> None:
        self._level, self._given = level, level.tests or ()
        self._search = ProductSearch(alphabet_of(level), _fits_a_test)
        self._work = Budget(checkpoint)
        self._designer = MealyMachine(level, self._work)
        self._streams = sorted(map(_stream_of, self._given), key=len)
        self._added: list[StreamTest] = []
        self._exposed: list[Level] = []
        self._tried: dict[frozenset[tuple[Place, Cell]], bool] = {_key(level): True}
        self._undecided = self._left_out = 0

    def try_mutants(self, rng: random.Random, budget: Budget) -> None:
        """Walks on from each mutant that passes, since a flaw may take several changes."""
        while True:
            board = self._level
            for _ in range(_WALK_LENGTH):
                changed, before = mutant(board, rng), self._work.spent
                while rng.random() < _MORE_MUTATIONS_SHARE:
                    changed = mutant(changed, rng)
                if not changed.over_stock and self.try_board(changed):
                    board = changed
                budget.spend(_MUTANT_WORK + 2 * len(board.cells) + self._work.spent - before)

    def try_board(self, board: Level) -> bool:
        """Adds a test if the board needs one. Returns whether it passed the tests before that."""
        if (key := _key(board)) not in self._tried:
            self._tried[key] = False
            try:
                self._tried[key] = self._examine(board)
            except TooComplex:
                self._undecided += 1
        return self._tried[key]

    def result(self) -> Strengthening:
        level = replace(self._level, tests=(*self._given, *self._added))
        counts = len(self._tried) - 1, self._undecided, self._left_out
        return Strengthening(level, tuple(self._exposed), *counts)

    def _examine(self, board: Level) -> bool:
        self._work.left = _BOARD_WORK
        machine = MealyMachine(board, self._work)
        for stream in self._streams:
            self._work.left = _BOARD_WORK
            outputs = machine.outputs(arrivals for arrivals, _ in stream)
            if any(output != due for output, (_, due) in zip(outputs, stream, strict=True)):
                return False
        if arrivals := self._search.shortest_difference(self._designer, machine):
            self._work.left = _BOARD_WORK
            pairs = zip(arrivals, self._designer.outputs(arrivals), strict=True)
            steps = (StreamStep(line_of(each), line_of(due or NOTHING)) for each, due in pairs)
            self._add(board, StreamTest(tuple(steps), hidden=True))
        return True

    def _add(self, board: Level, test: StreamTest) -> None:
        # A longer stream exposes all that its beginning does.
        others = [old for old in self._added if old.steps != test.steps[: len(old.steps)]]
        if len(test.steps) > MAX_STEPS or len(self._given) + len(others) >= MAX_TESTS:
            self._left_out += 1
            return
        self._added = [*others, test]
        self._streams.append(_stream_of(test))
        self._exposed.append(board)


def _fits_a_test(output: Counts | None) -> bool:
    return output is not None and sum(output) <= MAX_SIGNALS


def _stream_of(test: StreamTest) -> _Stream:
    return [(counts_of(step.inputs), counts_of(step.outputs)) for step in test.steps]


def _key(level: Level) -> frozenset[tuple[Place, Cell]]:
    return frozenset(own_cells(level).items())
