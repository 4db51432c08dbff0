"""Records a run so that it can be read at any tick."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from operator import sub

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import Refusal
from hre_studio.grid.model.level import CHANNELS, Channel, Level, Place
from hre_studio.grid.simulation.column_store import ColumnStore, Row
from hre_studio.grid.simulation.cycle_detection import CycleDelta, Repetition
from hre_studio.grid.simulation.engine import INDEX, Counts, Moment
from hre_studio.grid.simulation.goals import Goal
from hre_studio.grid.simulation.run_state import NO_TALLY, START, RunState, Tally
from hre_studio.grid.simulation.simulator import PROGRESS_TICKS, Progress, Simulator
from hre_studio.grid.simulation.verdict import ENDLESS_TICKS, Verdict

MAX_STEPPED = 5_000_000

_LONGEST_GUESS = 4096
_REMEMBERED_CELLS = 1 << 14
# The store's columns. What a tick emitted follows from the queues before and after it.
_ACTIVE, _PHASES, _EMISSIONS, _QUEUES = range(4)
_TALLY = _QUEUES + len(CHANNELS)


class TooLong(Refusal):
    """A run has outgrown its history. `history` keeps the ticks up to the limit."""

    def __init__(self, history: "History") -> None:
        super().__init__(
            f"No repetition was found in {history.last:,} ticks, the most that a history holds."
        )
        self.history = history


class History:
    """A history stores the ticks that were stepped, and derives later ones from their repetition.

    It is a frozen value: any thread may read it while another makes a longer one from it.
    """

    def __init__(
        self, level: Level, test: int = 1, *, steps: int | None = None, find_repetition: bool = True
    ) -> None:
        """In a stream level the run is that of one test, counted from 1, and so is the verdict.

        With `steps`, the test ends after so many, and the run tells nothing of the rest.
        """
        self.level, self.test = level, test
        if steps and level.tests:
            level = replace(
                level, tests=tuple(replace(t, steps=t.steps[:steps]) for t in level.tests)
            )
        self._simulator = Simulator(level, test)
        self.engine = self._simulator.engine
        self.goal = self._simulator.goal
        self._is_powered = lru_cache(_REMEMBERED_CELLS)(self.engine.is_powered)
        self.verdict: Verdict | None = None
        """It is known once stepped or once the repetition is found, so it may lie after `last`."""
        self.breaks_at: int | None = None
        """The first tick known to violate the goal, even after `solved`."""
        self.repetition: Repetition | None = None
        self._delta: CycleDelta | None = None
        self._detector = self._simulator.cycle_detector() if find_repetition else None
        self._row = _row_with_tally if self.goal and self.goal.has_tally else _row
        self._store = ColumnStore().extended([self._row(START)])

    @property
    def last(self) -> int:
        """The highest tick stepped."""
        return self._store.length - 1

    @property
    def holds_for_ever(self) -> bool | None:
        """Whether the goal is met without end. None if unknown, or if nothing is due for ever."""
        if self.breaks_at:
            return False
        return True if self.repetition and self.goal and self.goal.round_length else None

    def knows(self, tick: int) -> bool:
        return tick >= 0 and (tick <= self.last or self.repetition is not None)

    def state(self, tick: int) -> RunState:
        """Returns the state after a tick. Raises `IndexError` if the tick is not known."""
        stepped, periods = self._fold(tick)
        if not stepped:
            return START
        row = self._store.row(stepped)
        queue, tally = row[_QUEUES:_TALLY], NO_TALLY
        if len(row) > _TALLY:
            tally = Tally(row[_TALLY], row[_TALLY + 1], tuple(row[_TALLY + 2 :]))
        if row[_ACTIVE]:
            before = self._store.row(stepped - 1)[_QUEUES:_TALLY]
            emitted = [now - (old and old - 1) for old, now in zip(before, queue, strict=True)]
        else:
            emitted = list(map(sub, queue, self.goal.arrivals(tally.step))) if self.goal else queue
        verdict = self.verdict if self.verdict and self.verdict.tick <= tick else None
        moment, emissions = Moment(row[_ACTIVE], row[_PHASES]), row[_EMISSIONS]
        state = RunState(stepped, moment, tuple(emitted), tuple(queue), emissions, verdict, tally)
        return self._delta.after(state, periods) if periods and self._delta else state

    def states(self, first: int, last: int) -> Iterator[RunState]:
        """Yields the states from `first` to `last`, both included."""
        return map(self.state, range(first, last + 1))

    def arrived(self, state: RunState) -> Counts:
        """Returns the signals that joined the queue from outside as the state's tick ended."""
        return self._simulator.arrived(state)

    def is_powered(self, state: RunState, place: Place) -> bool:
        moment = Moment(state.moment.active, state.moment.phases & self.engine.visible_phases)
        return place in self.level.board and self._is_powered(moment, place)

    def depth(self, tick: int, channel: Channel) -> int:
        """Returns one queue's depth after a tick, at a fraction of the cost of `state`."""
        stepped, periods = self._fold(tick)
        growth = self._delta.growth[INDEX[channel]] if self._delta else 0
        return self._store.value(stepped, _QUEUES + INDEX[channel]) + periods * growth

    def tick_of_emission(self, number: int) -> int | None:
        """Returns the `number`th tick with output, counted from 1, if it is known."""
        skipped = 0
        beyond = number - self._store.value(self.last, _EMISSIONS)
        if beyond > 0:
            if not (self._delta and self._delta.emissions):
                return None
            periods = -(-beyond // self._delta.emissions)
            number -= periods * self._delta.emissions
            skipped = periods * self._delta.ticks
        ticks = range(self.last + 1)
        return skipped + bisect_left(ticks, number, key=lambda t: self._store.value(t, _EMISSIONS))

    def extended(
        self, tick: int, checkpoint: Checkpoint = never_cancel, progress: Progress | None = None
    ) -> "History":
        """Returns a history that knows the tick. Raises `TooLong` past `MAX_STEPPED` ticks."""
        if tick <= self.last or self.repetition:
            return self
        # Only a copy that nobody else has seen yet is ever changed.
        longer = copy(self)
        longer._detector = copy(self._detector)
        steps = self._simulator.states(self.state(self.last), checkpoint)
        wanted = islice(steps, min(tick, MAX_STEPPED) - self.last)
        longer._store = self._store.extended(longer._record(wanted, progress))
        if longer._delta:
            longer._find_start(longer._delta, checkpoint)
            if self.goal and not longer.breaks_at:
                longer._judge_the_rest(self.goal, longer._delta)
        if not longer.knows(tick):
            raise TooLong(longer)
        return longer

    def to_verdict(
        self, checkpoint: Checkpoint = never_cancel, progress: Progress | None = None
    ) -> "History":
        """Returns a history that knows its verdict, if it has a goal. Raises `TooLong`."""
        history = self
        while history.goal and not history.verdict:
            history = history.further(checkpoint, progress)
        return history

    def further(
        self, checkpoint: Checkpoint = never_cancel, progress: Progress | None = None
    ) -> "History":
        """Steps on, for work that cannot tell how many ticks it needs. Raises `TooLong`."""
        target = min(self.last + min(self.last // 4 + 64, _LONGEST_GUESS), MAX_STEPPED)
        return self.extended(max(target, self.last + 1), checkpoint, progress)

    def _fold(self, tick: int) -> tuple[int, int]:
        """Returns the stepped tick that this one repeats, and the periods between them."""
        beyond = tick - self.last
        if tick >= 0 and beyond <= 0:
            return tick, 0
        if tick < 0 or not self._delta:
            raise IndexError(f"Tick {tick} is not known.")
        periods = -(-beyond // self._delta.ticks)
        return tick - periods * self._delta.ticks, periods

    def _record(self, states: Iterator[RunState], progress: Progress | None) -> Iterator[Row]:
        goal, row = self.goal, self._row
        for state in states:
            yield row(state)
            self.verdict = state.verdict
            if state.verdict and not self.breaks_at and goal and goal.is_violated(state):
                self.breaks_at = state.tick
            if progress and not state.tick % PROGRESS_TICKS:
                progress(state.tick)
            if self._detector and (delta := self._detector.detect(state)):
                self._delta = delta
                return

    def _find_start(self, delta: CycleDelta, checkpoint: Checkpoint) -> None:
        """Finds where the repetition starts, by going back while the active channels agree.

        Cells that stand alike after two ticks with the same active channels did so before.
        """
        value, start = self._store.value, self.last - delta.ticks + 1
        while start > 1 and value(start - 1, _ACTIVE) == value(start - 1 + delta.ticks, _ACTIVE):
            start -= 1
            if not start % PROGRESS_TICKS:
                checkpoint()
        self.repetition = Repetition(start, delta.ticks, delta.growth)

    def _judge_the_rest(self, goal: Goal, delta: CycleDelta) -> None:
        """Finds the verdict and the first violation among the ticks that only repeat.

        Two periodic sequences that agree for the sum of their periods agree for ever (Fine and
        Wilf). A whole period has agreed already, so one more round decides. If instead the count
        towards `endless` is never reset, that ends the run.
        """
        done = self._store.value(self.last, _EMISSIONS)
        ticks: Iterable[int | None] = range(self.last + 1, self.last + ENDLESS_TICKS + 1)
        if not delta.tally.ticks:
            ticks = map(self.tick_of_emission, range(done + 1, done + goal.round_length + 1))
        for tick in ticks:
            if tick and goal.is_violated(self.state(tick)):
                self.breaks_at = tick
                break
        if not self.verdict:
            ends = filter(None, (self.breaks_at, self.tick_of_emission(goal.length)))
            self.verdict = goal.verdict(self.state(min(ends)))


def _row(state: RunState) -> Row:
    return (*state.moment, state.emissions, *state.queue)


def _row_with_tally(state: RunState) -> Row:
    step, ticks, output = state.tally
    return (*_row(state), step, ticks, *output)


def first_difference(
    before: History, after: History, until: int, checkpoint: Checkpoint = never_cancel
) -> int | None:
    """Returns the first tick up to `until` whose emission or arrivals differ.

    Steps either run as far as that takes. Raises `TooLong`.
    """
    for tick in range(1, until + 1):
        if not tick % PROGRESS_TICKS:
            checkpoint()
        if not before.knows(tick):
            before = before.further(checkpoint)
        if not after.knows(tick):
            after = after.further(checkpoint)
        # The kind and the active channels follow from the queue before.
        old, new = before.state(tick), after.state(tick)
        if old.emitted != new.emitted or old.queue != new.queue:
            return tick
        one, other = before.repetition, after.repetition
        if one and other and tick >= max(one.start, other.start) + one.period + other.period:
            break
    return None
