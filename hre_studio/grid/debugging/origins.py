"""Follows queued signals back to where they came from, and finds the loops among them."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from hre_studio.core.cancel import Checkpoint
from hre_studio.grid.debugging.power_flow import Flow, HalfWire
from hre_studio.grid.model.level import Channel, Module, Place, in_row_order
from hre_studio.grid.simulation.engine import INDEX
from hre_studio.grid.simulation.history import History


class Signal(NamedTuple):
    """A signal's way through the queue."""

    channel: Channel
    queued: int
    taken: int
    """The tick that it makes active."""
    emitter: HalfWire | None
    """None if it arrived from outside."""


class Ancestry(NamedTuple):
    """A chain of signals, the latest first, in which each was caused by the next."""

    signals: tuple[Signal, ...]
    is_loop: bool
    """Whether the last was caused by an earlier signal from the first one's emitter."""


def emitters(history: History, channel: Channel) -> list[Place]:
    cells = history.level.board.items()
    return in_row_order(place for place, cell in cells if cell.emits == channel)


def origin(history: History, tick: int, channel: Channel) -> Signal:
    """Returns the signal that makes the channel active in a tick.

    First in, first out. The signals of one tick queue in row order, then in the order NESW, and
    those that arrive come last.
    """
    # A queue gives one signal a tick, so what it holds after tick t lasts until t + depth.
    queued = bisect_left(range(tick), tick, key=lambda t: t + history.depth(t, channel))
    state = history.state(queued)
    lit = history.engine.powered(state.moment)
    signals: list[HalfWire | None] = [
        HalfWire(place, side) for place in emitters(history, channel) for side in lit.get(place, "")
    ]
    signals += [None] * history.arrived(state)[INDEX[channel]]
    behind_it = queued + state.queue[INDEX[channel]] - tick
    return Signal(channel, queued, tick, signals[-1 - behind_it])


def ancestry(history: History, tick: int, checkpoint: Checkpoint) -> Ancestry:
    """Searches back from a tick's active signals, depth first, for an emitter that causes itself.

    Without such a loop it returns the longest chain, which starts at an arrival or a power tick.
    """
    active = history.state(tick).moment.active_channels
    waiting: list[tuple[Signal, ...]] = [(origin(history, tick, c),) for c in reversed(active)]
    seen: set[Signal] = set()
    longest: tuple[Signal, ...] = ()
    while waiting:
        checkpoint()
        *later, signal = chain = waiting.pop()
        for index, other in enumerate(later):
            if signal.emitter and signal.emitter == other.emitter:
                return Ancestry(chain[index:-1], is_loop=True)
        longest = max(longest, chain, key=len)
        if signal not in seen:
            seen.add(signal)
            waiting += ((*chain, cause) for cause in _causes(history, signal))
    return Ancestry(longest, is_loop=False)


def _causes(history: History, signal: Signal) -> Iterator[Signal]:
    if signal.emitter:
        for place in Flow(history, signal.queued).trace([signal.emitter]).sources:
            cell = history.level.at(place)
            if cell.module == Module.RECEIVER and cell.channel:
                yield origin(history, signal.queued, cell.channel)
