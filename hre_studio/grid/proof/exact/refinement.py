"""Finds a win among the boards of a formula, by counterexample-guided abstraction refinement.

The formula starts out knowing nothing of the goal. Each board that fits it is run, and if that
loses, the formula learns the run: a bit for each state, and which emission leads to which.
"""

from collections import defaultdict
from collections.abc import Generator, Hashable, Iterator
from dataclasses import replace

from hre_studio.core.cancel import Checkpoint
from hre_studio.grid.model.level import CHANNELS, Cell, Place
from hre_studio.grid.proof.exact.boards import BoardBits
from hre_studio.grid.proof.exact.formula import TRUE, Bit
from hre_studio.grid.proof.exact.power import Emission, PowerBits
from hre_studio.grid.simulation.engine import INDEX
from hre_studio.grid.simulation.goals import Expectation
from hre_studio.grid.simulation.run_state import RunState
from hre_studio.grid.simulation.simulator import Simulator
from hre_studio.grid.simulation.verdict import Outcome

_LONGEST_WAIT = 16
"""Later ticks of a step, or of the wait for a line, get no bits: such runs are mostly endless."""
_RUN_WORK, _TICK_WORK = 150, 4
"""In clauses that could be added in the same time."""


class Refinement:
    """Knows what the runs so far have shown. Every win in `boards` goes on fitting the formula."""

    def __init__(self, boards: BoardBits, checkpoint: Checkpoint, *, allows_rings: bool) -> None:
        self._boards, self._checkpoint, self._formula = boards, checkpoint, boards.formula
        self._power = PowerBits(boards, allows_rings)
        self._reached = defaultdict[Hashable, Bit](self._formula.new)
        self._learnt: set[frozenset[Bit]] = set()
        self._run_work = 0

    @property
    def work(self) -> int:
        return self._formula.work + self._run_work

    def win(self, assumed: Bit = TRUE) -> Generator[None, None, dict[Place, Cell] | None]:
        """Returns a winning board, or None if there is none. It pauses every few milliseconds."""
        level = self._boards.level
        while (fits := self._formula.solve(assumed)) is not False:
            yield
            if fits:
                board = self._boards.read(model := self._formula.model())
                filled = replace(level, cells={**level.cells, **board})
                verdict = Simulator(filled).verdict(self._checkpoint)
                assert verdict
                self._run_work += _RUN_WORK + len(level.steps) + _TICK_WORK * verdict.tick
                if verdict.outcome == Outcome.SOLVED:
                    return board
                yield from self._learn(Simulator(filled, verdict.test or 1), verdict.test, model)
        return None

    def _learn(self, simulator: Simulator, test: int | None, model: set[Bit]) -> Iterator[None]:
        assert simulator.goal
        checked, way = set[Emission](), {TRUE}
        """`way` has the bits that hold if a board's run comes here."""
        for state in simulator.states(checkpoint=self._checkpoint):
            emission = self._power.emission(state.moment)
            if len(way) == 1 and self._is_new(way):
                [reached] = way
                self._require_due(reached, emission, state, simulator.goal.expectation(state))
                yield
            way.add(is_alike := emission.equals(state.emitted))
            if is_alike not in model and emission not in checked:
                # The board may have fitted by a ring that powers itself.
                if not checked:
                    self._boards.exclude(model)
                checked.add(emission)
                emission.rule_out_ring(model, simulator.engine.powered(state.moment))
            if state.verdict:
                self._formula.require(*(-bit for bit in way))
                return
            if state.tally.ticks <= _LONGEST_WAIT:
                phases = state.moment.phases & self._power.observable.visible
                key = test, state.tally.step or state.emissions, state.tally, state.queue, phases
                if self._is_new(clause := {self._reached[key], *(-bit for bit in way)}):
                    self._formula.require(*clause)
                way = {self._reached[key]}

    def _is_new(self, bits: set[Bit]) -> bool:
        known = len(self._learnt)
        self._learnt.add(frozenset(bits))
        return len(self._learnt) > known

    def _require_due(
        self, reached: Bit, emission: Emission, state: RunState, expected: Expectation
    ) -> None:
        """Rules out all that would lose in this tick at once, and not only what the board did."""
        f, level = self._formula, self._boards.level
        for channel in level.judged:
            index = INDEX[channel]
            owed = expected.due[index] - expected.came[index] + state.emitted[index]
            f.require(-reached, -emission.exceeds(channel, owed))
        if level.lines:
            has_output = f.any(*(emission.exceeds(channel, 0) for channel in level.judged))
            for channel, due, _ in expected.by_channel():
                if due:
                    f.require(-reached, -has_output, emission.exceeds(channel, due - 1))
            if not state.moment.active:
                f.require(-reached, *(emission.exceeds(channel, 0) for channel in CHANNELS))
