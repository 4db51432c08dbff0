"""Runs simulated annealing on one task, in many short restarts with varied parameters."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hre_studio.grid.model.level import Module
from hre_studio.grid.proof.observations import allowance
from hre_studio.grid.solver.kernel import annealing
from hre_studio.grid.solver.kernel.state import (
    CHANNEL,
    DIGITS,
    ROTATOR,
    SLOTS,
    TOGGLE,
    State,
    field,
    plain_state,
)
from hre_studio.grid.solver.packing import Packing
from hre_studio.grid.solver.task import Board, SearchTask

_FIRST_ROUNDS = 8
_FIRST_STEPS = 30
"""Later rounds and tests are scored only once a board has gone wrong in them."""
_NONE_YET = 1 << 30
_PATIENCE = 8
_SPARES_TRIED = (1, 0, 2, 1, 3, 2, 0, 1, 2, 0, 3)
"""How many spare channels each run in turn may use."""
_ROUND_DECAY = 0.89
"""Early rounds weigh more, so that a bad board is dropped sooner."""
_TESTS_WEIGHT = 6
"""To fail every test at once weighs as much as so many wrong signals a round."""
_DIVIDER_SHARE = 25


class Kernel(NamedTuple):
    """The annealer's inner loop, as Python or as machine code."""

    new_state: Callable[[], State]
    anneal: Callable[[State, int], bool]
    turn_work: int
    """The work of one turn, which takes a fraction of a second."""
    run_work: int


INTERPRETED = Kernel(plain_state, annealing.anneal, 10_000, 300_000)


def compiled_kernel() -> Kernel:
    from hre_studio.grid.solver.kernel import machine_code

    return Kernel(machine_code.new_state, machine_code.anneal, 3_500_000, 7_000_000)


class AnnealingParameters(NamedTuple):
    """The settings of one annealing run."""

    temperature: float
    """In wrong signals a round, as `cell_cost` is."""
    cell_cost: float
    wiring_share: int
    """The percentage of moves that route or rip up wires."""
    weight_increment: float
    """What a wrong signal's weight gains at each update."""
    weight_decay: float
    """The share of its gains that every weight loses then."""
    slack: int
    """How many cells more than the best a board may have."""
    round_mask: int = 0
    """With 3, each of four rounds has weights of its own."""
    resumed: float = 0.5
    """The share of runs that begin with the best board so far. The others begin empty."""
    length: float = 1
    """In runs of the usual length."""


_COMPACT = AnnealingParameters(0.15, 0.3, 0, 0.5, 0.005, 3)
_THRIFTY = AnnealingParameters(0.17, 0.45, 0, 0.9, 0.008, 2)
_MIXED = AnnealingParameters(0.1, 0.2, 10, 0.4, 0.01, 8)
_WIRED = AnnealingParameters(0.06, 0.1, 45, 1, 0.02, 8, length=2)
_SPRAWLING = AnnealingParameters(0.05, 0.06, 90, 1, 0.004, 12)
_REBUILDING = AnnealingParameters(0.013, 0.036, 3, 0.4, 0.005, 6, 3, 0.85)
"""Cells are cheap and wrong signals soon dear, so a large board gets rebuilt bit by bit."""
_INSISTENT = _COMPACT._replace(weight_increment=2.5, round_mask=3, length=2)
"""It suits a pattern whose rounds all begin in different phases."""
_FITTING = AnnealingParameters(0.135, 0.5, 0, 1.1, 0.011, 3, 3, 0.55)
"""Cells may be dear where the greedy move soon finds the few that are worth it."""
_CELLS_OF_FULL_RUN = 21
"""Smaller boards are found by shorter runs of it, and more of them."""
_SMALL_BOARD = 13
_FOR_SMALL_BOARDS = (_COMPACT, _THRIFTY) * 4 + (_MIXED,)
_FOR_LARGE_BOARDS = _COMPACT, _REBUILDING, _INSISTENT, _REBUILDING, _INSISTENT, _MIXED
_FOR_PUZZLES = _WIRED, _COMPACT, _SPRAWLING, _MIXED
"""Wires pay only where parts are fixed or scarce, or where many must share little room."""
_FOR_FIRST_WIN = _WIRED, _WIRED, _SPRAWLING, _WIRED, _MIXED
_FOR_FIRST_WIN_BY_WIRES = (_SPRAWLING,) * 4 + (_WIRED,)
"""Where no emitter is in stock, wires must reach the locked ones."""


class BoardAnnealer:
    """Anneals boards for one task. The same task and seed give the same boards, in order."""

    def __init__(self, task: SearchTask, seed: str, kernel: Kernel) -> None:
        self._random, self._kernel = random.Random(seed), kernel
        self._packing = Packing(task)
        self._start = self._packing.pack(task.start)
        self._s = s = kernel.new_state()
        self._packing.fill(s)
        s.random = self._random.getrandbits(60) | 1
        s.best_cells = _NONE_YET
        self._runs = self._run_end = 0
        steps = task.level.steps
        self._patience = _PATIENCE + 2 * max((len(t.inputs + t.outputs) for t in steps), default=0)
        self._steps = len(steps)
        self._weigh()
        self._fits_trace = s.lines and max(s.signals[: s.lines * SLOTS]) < 1 << DIGITS - 1
        self._has_emitters = allowance(task.level, Module.EMITTER) > 0
        self._is_open = not (task.level.cells or task.level.stock)

    @property
    def work(self) -> int:
        """Counts ticks and cells visited, so it grows with the time taken, but repeatably."""
        return int(self._s.work)

    @property
    def moves(self) -> int:
        return int(self._s.moves)

    def take_turn(self) -> Iterator[Board]:
        """Anneals for a fraction of a second, and yields each win that is the best so far."""
        s, end = self._s, self.work + self._kernel.turn_work
        while s.work < end:
            if s.work >= self._run_end:
                self._restart()
            s.most_cells = s.best_cells + self._slack
            if self._kernel.anneal(s, min(end, self._run_end)):
                yield self._packing.unpack(s.best)

    def _preset(self) -> AnnealingParameters:
        s = self._s
        presets: tuple[AnnealingParameters, ...]
        if self._is_open:
            if self._fits_trace and s.channels == s.judged:
                share = s.best_cells / _CELLS_OF_FULL_RUN if self._runs else 0
                return _FITTING._replace(length=min(max(share, 0.3), 1) ** 3)
            presets = _FOR_SMALL_BOARDS if s.best_cells <= _SMALL_BOARD else _FOR_LARGE_BOARDS
        elif s.best_cells == _NONE_YET and not any(self._start):
            presets = _FOR_FIRST_WIN if self._has_emitters else _FOR_FIRST_WIN_BY_WIRES
        else:
            presets = _FOR_PUZZLES
        return presets[self._runs % len(presets)]

    def _restart(self) -> None:
        s, count = self._s, len(self._start)
        preset = self._preset()
        board = [0] * count
        if not self._runs or self._random.random() < preset.resumed:
            board = self._start if s.best_cells == _NONE_YET else list(map(int, s.best[:count]))
        s.board[:count] = board
        tried = self._packing.needed_channels + _SPARES_TRIED[self._runs % len(_SPARES_TRIED)]
        used = [field(cell, part) for cell in set(board) for part in (CHANNEL, TOGGLE, ROTATOR)]
        s.channels_tried = min(max([1, tried, *used]), s.channels)
        has_dividers = s.channels_tried > s.judged and self._has_emitters
        s.divider_share = _DIVIDER_SHARE * has_dividers
        s.is_traced = self._fits_trace and s.channels_tried <= s.judged
        s.temperature, s.cell_cost, s.wiring_share, s.weight_increment, s.weight_decay = preset[:5]
        s.patience, s.round_mask, self._slack = self._patience, preset.round_mask, preset.slack
        s.weight_count = self._steps or s.lines * (s.judged + 1) * (s.round_mask + 1)
        s.weights[: s.weight_count] = [1.0] * s.weight_count
        self._runs += 1
        self._run_end = self.work + int(self._kernel.run_work * preset.length)

    def _weigh(self) -> None:
        """Chooses the rounds or tests that are scored at first, and the share of each."""
        s, decay = self._s, 1 if self._steps else _ROUND_DECAY
        shares = [max(decay**index, 0.01) for index in range(len(s.shares))]
        if self._steps:
            s.rounds = max(1, sum(end <= _FIRST_STEPS for end in s.test_ends[: s.all_rounds]))
            total = s.rounds / _TESTS_WEIGHT
        else:
            s.rounds = min(s.all_rounds, _FIRST_ROUNDS)
            total = sum(shares[: s.rounds])
        s.shares[:] = [share / total for share in shares]
