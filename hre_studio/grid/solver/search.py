"""One annealer at work on one goal: many short runs, each in a style of its own."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hre_studio.grid.solver.goals import Board, Goal
from hre_studio.grid.solver.kernel.annealing import anneal
from hre_studio.grid.solver.packing import Packing

_FIRST_ROUNDS = 8
_NONE_YET = 1 << 30


class Style(NamedTuple):
    """Costs are in wrong signals a round."""

    temperature: float
    cell_cost: float
    wiring_share: int
    """Of 100 moves."""
    pressure: float
    relief: float
    work: int
    slack: int = 2
    decay: float = 0.7
    resume: float = 0.3


COMPACT = Style(0.2, 0.5, 0, 0.1, 0.01, 10_000_000)
WIRED = Style(0.1, 0.04, 50, 0.1, 0.01, 10_000_000, 8)


class Search:
    """The same goal and seed give the same boards, in the same order."""

    def __init__(self, goal: Goal, seed: str) -> None:
        self._random = random.Random(seed)
        self._packing = Packing(goal.level)
        self._states = self._packing.states(goal.spared)
        self._start = self._packing.pack(goal.start)
        self._s = s = self._states[0]
        s.random = self._random.getrandbits(64)
        s.rounds = min(s.repetitions, _FIRST_ROUNDS)
        s.best_cells = _NONE_YET
        self._runs = 0
        self.styles = [COMPACT, WIRED] if s.locked_count or goal.level.stock else [COMPACT]

    @property
    def work(self) -> int:
        """Counts ticks and cells visited, so it grows with the time taken, but repeatably."""
        return int(self._s.work)

    @property
    def moves(self) -> int:
        return int(self._s.moves)

    def run(self) -> Iterator[Board]:
        """Anneals once, for a fraction of a second, and yields each win that is the best so far."""
        s = self._s
        style = self.styles[self._runs % len(self.styles)]
        board = np.zeros_like(self._start)
        if self._runs < len(self.styles) or self._random.random() < style.resume:
            board[:] = self._start if s.best_cells == _NONE_YET else s.best
        self._runs += 1
        s.temperature, s.cell_cost, s.wiring_share, s.pressure, s.relief = style[:5]
        s.weights = 1
        shares = np.maximum(style.decay ** np.arange(len(s.round_weights)), 0.01)
        s.round_weights = shares / shares[: s.rounds].sum()
        end = s.work + style.work
        while s.work < end:
            s.most_cells = s.best_cells + style.slack
            if anneal(self._states, board, end):
                yield self._packing.unpack(s.best)
