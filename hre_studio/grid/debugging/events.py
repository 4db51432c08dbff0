"""Defines the conditions of breakpoints, and finds the nearest tick in which one holds."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.grid.model.level import Channel, Place
from hre_studio.grid.simulation.cycle_detection import Repetition
from hre_studio.grid.simulation.engine import INDEX, Counts
from hre_studio.grid.simulation.history import History
from hre_studio.grid.simulation.run_state import RunState
from hre_studio.grid.simulation.simulator import PROGRESS_TICKS, Progress

_ENDLESS = 1 << 256
_CHECKPOINT_TICKS = 32


@dataclass(frozen=True)
class Condition:
    """A condition is something that may hold in a tick. Those with the same words are equal."""

    words: str
    holds: Callable[[History, RunState], bool] = field(compare=False)
    """Tests a state of the history, from tick 1 on."""
    in_later_periods: Callable[[History, Repetition, range], Iterable[int]] = field(
        default=lambda *_: (), compare=False
    )
    """Returns ticks where it holds, the nearest among them, given none in the first period.

    The range runs either way within the repetition. Most conditions are alike in every period.
    """
    place: Place | None = None
    """The cell that it is about."""


def emits(channel: Channel | None = None) -> Condition:
    """The tick emits on this channel, or on any if none is given."""
    words = f"{(channel or 'anything').capitalize()} is emitted"
    return Condition(words, lambda _, state: _has(state.emitted, channel))


def arrives(channel: Channel | None = None) -> Condition:
    """A signal arrives from outside on this channel, or on any if none is given."""
    words = f"{(channel or 'anything').capitalize()} arrives"
    return Condition(words, lambda run, state: _has(run.arrived(state), channel))


def active(channel: Channel) -> Condition:
    return Condition(f"{channel.capitalize()} is active", lambda _, s: s.moment.is_active(channel))


def powered(place: Place) -> Condition:
    return _of_cell(place, "is powered", lambda run, state: run.is_powered(state, place))


def turns(place: Place) -> Condition:
    return _of_cell(place, "turns", lambda run, s: _is_active(s, run.level.at(place).rotator))


def switches(place: Place) -> Condition:
    return _of_cell(
        place, "switches", lambda run, s: _is_active(s, run.level.at(place).toggle_channel)
    )


def queue_passes(channel: Channel, depth: int) -> Condition:
    """The queue holds more than `depth` signals after the tick, and did not before it."""
    index = INDEX[channel]

    def holds(_: History, state: RunState) -> bool:
        after = state.queue[index]
        # A power tick finds the queue empty, whatever arrives in it.
        gain = state.emitted[index] - state.moment.is_active(channel)
        before = after - gain if state.moment.active else 0
        return before <= depth < after

    def in_later_periods(history: History, cycle: Repetition, ticks: range) -> Iterator[int]:
        growth = cycle.growth[index]
        for tick in ticks[: cycle.period if growth else 0]:
            # From here, so many periods leave the queue low enough before and deep enough after.
            most = (depth - history.depth(tick - 1, channel)) // growth
            fewest = (depth - history.depth(tick, channel)) // growth + 1
            if fewest <= most:
                yield tick + (fewest if ticks.step > 0 else most) * cycle.period

    return Condition(f"The {channel} queue passes {depth:,}", holds, in_later_periods)


def _next_round(history: History, _: Repetition, ticks: range) -> Iterable[int]:
    if not (length := history.goal.round_length if history.goal else 0):
        return ()
    rounds = (history.state(ticks[0]).emissions - 1) // length + (ticks.step > 0)
    return filter(None, [history.tick_of_emission(rounds * length + 1)] if rounds >= 0 else [])


POWER_TICK = Condition("A power tick", lambda _, state: not state.moment.active)
ROUND_STARTS = Condition(
    "A round or step starts",
    lambda run, state: bool(run.goal and run.goal.starts_round(state)),
    _next_round,
)
"""A step starts, or a tick has output, right or not, while the pattern's first line is due."""


def _of_cell(place: Place, words: str, holds: Callable[[History, RunState], bool]) -> Condition:
    return Condition(f"Cell {place[0]},{place[1]} {words}", holds, place=place)


def _has(signals: Counts, channel: Channel | None) -> bool:
    return signals[INDEX[channel]] > 0 if channel else any(signals)


def _is_active(state: RunState, channel: Channel | None) -> bool:
    return channel is not None and state.moment.is_active(channel)


def search(
    history: History,
    conditions: Collection[Condition],
    start: int,
    forwards: bool,
    checkpoint: Checkpoint = never_cancel,
    progress: Progress | None = None,
    until: int | None = None,
) -> tuple[History, int | None]:
    """Finds the nearest tick after or before `start` in which any condition holds.

    `until` is the furthest tick tried, in either direction. The history that comes back knows
    the tick found. Raises `TooLong` if the run outgrows a history first.
    """

    def scan(ticks: range) -> int | None:
        for tick in ticks:
            if not tick % _CHECKPOINT_TICKS:
                checkpoint()
            if progress and not tick % PROGRESS_TICKS:
                progress(tick)
            state = history.state(tick)
            if any(condition.holds(history, state) for condition in conditions):
                return tick
        return None

    def in_repetition(cycle: Repetition, ticks: range) -> int | None:
        found = scan(ticks[: cycle.period])
        if found or not ticks[cycle.period :]:
            return found
        later = (
            tick for each in conditions for tick in each.in_later_periods(history, cycle, ticks)
        )
        return min((tick for tick in later if tick in ticks), key=ticks.index, default=None)

    if not conditions:
        return history, None
    if not forwards:
        first, last = start - 1, max(until or 1, 1)
        history = history.extended(first, checkpoint, progress)
        if cycle := history.repetition:
            if found := in_repetition(cycle, range(first, max(last, cycle.start) - 1, -1)):
                return history, found
            first = min(first, cycle.start - 1)
        return history, scan(range(first, last - 1, -1))
    first, last = max(start + 1, 1), _ENDLESS if until is None else until
    while first <= last:
        history = history.extended(first, checkpoint, progress)
        if cycle := history.repetition:
            lead_in = range(first, min(cycle.start, last + 1))
            rest = range(max(first, cycle.start), last + 1)
            return history, scan(lead_in) or in_repetition(cycle, rest)
        if found := scan(range(first, min(history.last, last) + 1)):
            return history, found
        first = history.last + 1
        if first <= last:
            history = history.further(checkpoint)
    return history, None
