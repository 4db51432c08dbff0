"""Explains a run: why something is powered or emitted, and why not.

Each answer is a short list of reasons, and `causes` leads on from a reason, one level of the
tree at a time. The history must know the tick asked about. Call these from a worker.
"""

from dataclasses import replace
from itertools import islice

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.wording import counted
from hre_studio.grid.debugging import obstacles
from hre_studio.grid.debugging.events import active, search
from hre_studio.grid.debugging.obstacles import NEARLY_AS_LIKELY, Blockage, Cause
from hre_studio.grid.debugging.origins import ancestry, emitters, origin
from hre_studio.grid.debugging.power_flow import Flow, HalfWire
from hre_studio.grid.debugging.reasons import (
    LastSignal,
    NoSignal,
    Reason,
    Unpowered,
    blocked,
    name,
    powered,
    subject,
)
from hre_studio.grid.model.level import (
    DIODES,
    SOURCES,
    Channel,
    Module,
    Place,
)
from hre_studio.grid.simulation.engine import INDEX, NOTHING
from hre_studio.grid.simulation.goals import Expectation
from hre_studio.grid.simulation.history import History
from hre_studio.grid.simulation.run_state import RunState
from hre_studio.grid.simulation.verdict import ENDLESS_TICKS, Outcome, over_stock_message

_MOST_CAUSES = 3
_MOST_SUSPECTS = 8
_MOST_EMITTERS = 32
_MOST_SILENT_TICKS = 8
_NOT_BEGUN = Reason("Nothing is powered before tick 1.", 0)


def why(
    history: History,
    tick: int,
    place: Place,
    checkpoint: Checkpoint = never_cancel,
    side: str | None = None,
) -> list[Reason]:
    """Explains why a cell or one of its half-wires is powered, or why not, likeliest first."""
    if not tick:
        return [replace(_NOT_BEGUN, place=place)]
    flow, cell = Flow(history, tick), history.level.at(place)
    if place not in history.level.board or not cell.wires:
        return [
            Reason(f"{subject(flow.level, place)} has no half-wire.", tick, place, (), Cause.GAP)
        ]
    if side:
        half = HalfWire(place, side)
        if flow.is_powered(half):
            return [powered(flow, place, flow.trace([half]), "is")]
        return _blocked(flow, obstacles.of_half_wire(flow, half, checkpoint))
    if place not in flow.powered:
        return _blocked(flow, obstacles.of_cell(flow, place, checkpoint))
    if cell.module == Module.EMITTER:
        return [_emission(flow, place)]
    reasons = [powered(flow, place, flow.trace(flow.ends(place)), "is")]
    if cell.module in (*SOURCES, *DIODES) and not flow.sends(place):
        # It is lit from outside, and the question is as likely why it does not send.
        wires, outputs = flow.pose(place)
        for exit_ in [s for s in wires if s in outputs or cell.module in SOURCES][:1]:
            blockages = obstacles.of_half_wire(flow, HalfWire(place, exit_), checkpoint)
            reasons += _blocked(flow, blockages)
    return reasons


def why_emitted(
    history: History, tick: int, channel: Channel, checkpoint: Checkpoint = never_cancel
) -> list[Reason]:
    """Gives a reason for each emitter that fired on the channel, or explains why none did."""
    if not history.state(tick).emitted[INDEX[channel]]:
        return why_missed(history, tick, channel, checkpoint)
    flow = Flow(history, tick)
    firing = [place for place in emitters(history, channel) if place in flow.powered]
    reasons = []
    for place in firing[:_MOST_EMITTERS]:
        checkpoint()
        reasons.append(_emission(flow, place))
    if others := firing[_MOST_EMITTERS:]:
        rest = counted(len(others), f"more {channel} emitter")
        reasons.append(Reason(f"The list leaves out {rest}.", tick, others[0]))
    return reasons


def why_missed(
    history: History, tick: int, channel: Channel, checkpoint: Checkpoint = never_cancel
) -> list[Reason]:
    """Explains why a tick did not emit one more signal on the channel, likeliest first."""
    return _missed(history, [tick], channel, checkpoint) if tick else [_NOT_BEGUN]


def why_active(
    history: History, tick: int, channel: Channel, checkpoint: Checkpoint = never_cancel
) -> list[Reason]:
    """Explains where the signal that makes the channel active came from, or why none came."""
    if history.state(tick).moment.is_active(channel):
        return [_queued(history, tick, channel)]
    if tick <= 1:
        return [Reason("No channel is active before tick 2.", tick, cause=Cause.NOT_ACTIVE)]
    return why_missed(history, tick - 1, channel, checkpoint)


def why_verdict(history: History, checkpoint: Checkpoint = never_cancel) -> list[Reason]:
    """Explains a lost run: its endless loop, or what was missing or too much and at which cell."""
    verdict = history.verdict
    if not history.goal or not verdict or verdict.is_solved:
        return []
    if verdict.is_over_stock:
        level = history.level
        return [
            Reason(
                f"{over_stock_message(level, item)} One is in {name(level, place)}.",
                verdict.tick,
                place,
                cause=Cause.OVER_STOCK,
            )
            for item, places in level.over_stock.items()
            for place in places[:_MOST_SUSPECTS]
        ]
    state = history.state(verdict.tick)
    expected = history.goal.expectation(state)
    ticks = _ticks_to_blame(history, state, expected)
    loop = _endless(history, state.tick, checkpoint) if verdict.outcome == Outcome.ENDLESS else []
    missing: list[Reason] = []
    surplus: list[Reason] = []
    for channel, due, came in expected.by_channel():
        if came < due and not expected.is_open:
            reasons = _missed(history, ticks, channel, checkpoint)
            missing += _prefixed(f"{due - came} {channel} missing", reasons)
        elif came > due:
            for tick in _ticks_that_emit(history, state, expected, channel):
                reasons = why_emitted(history, tick, channel, checkpoint)
                surplus += _prefixed(f"{came - due} {channel} too many", reasons)
    return loop + missing + surplus


def why_output(history: History, tick: int, checkpoint: Checkpoint = never_cancel) -> list[Reason]:
    """Explains what has come of the line or step that is due in a tick, and what has not."""
    if not history.goal or not tick:
        return []
    state = history.state(tick)
    expected, reasons = history.goal.expectation(state), []
    for channel, due, came in expected.by_channel():
        if came < due:
            reasons += why_missed(history, tick, channel, checkpoint)
        for emitting in _ticks_that_emit(history, state, expected, channel) if came else ():
            reasons += why_emitted(history, emitting, channel, checkpoint)
    return reasons


def causes(history: History, reason: Reason, checkpoint: Checkpoint = never_cancel) -> list[Reason]:
    """Returns the next level of the tree, which is empty unless the reason `has_causes`."""
    reasons = []
    for question in reason.questions:
        checkpoint()
        match question:
            case LastSignal(tick, channel):
                _, last = search(history, [active(channel)], tick + 1, False, checkpoint)
                never = Reason(
                    f"{channel.capitalize()} has not been active yet.", tick, reason.place
                )
                reasons.append(_queued(history, last, channel) if last else never)
            case NoSignal(tick, channel):
                missed = why_missed(history, tick, channel, checkpoint)
                reasons += _prefixed(f"No {channel} in tick {tick:,}", missed)
            case Unpowered(tick, (place, side)):
                reasons += why(history, tick, place, checkpoint, side)
    return reasons


def _queued(history: History, tick: int, channel: Channel) -> Reason:
    _, queued, _, half = origin(history, tick, channel)
    if not half:
        step = history.state(queued).tally.step
        return Reason(f"The {channel} signal for tick {tick:,} arrives with step {step}.", queued)
    flow = Flow(history, queued)
    predicate = f"queued the signal for tick {tick:,},"
    return powered(flow, half.place, flow.trace([half]), predicate)


def _endless(history: History, tick: int, checkpoint: Checkpoint) -> list[Reason]:
    """Names the loop that keeps the queue alive, and gives a reason for each of its signals."""
    if not history.state(tick).moment.active:
        tick -= 1
    signals, is_loop = ancestry(history, tick, checkpoint)
    links = [_queued(history, s.taken, s.channel) for s in signals[:_MOST_EMITTERS]][::-1]
    names = [signal.channel for signal in signals[:_MOST_EMITTERS]][::-1]
    if is_loop:
        chain = " → ".join([names[-1], *names])
        sentence = f"A loop keeps the queue alive: {chain}."
    elif history.state(signals[-1].queued).tally.step:
        sentence = f"No loop is found: working off so much {names[-1]} takes too long."
    else:
        sentence = f"Power ticks keep the queue alive with free signals: {' → '.join(names)}."
    # Cells may turn between the ticks of a loop, so only one link's path can be lit.
    head = replace(links[-1], sentence=sentence, cause=Cause.ENDLESS, questions=())
    return [head, *links]


def _emission(flow: Flow, place: Place) -> Reason:
    signals = flow.signals(place)
    predicate = f"emits {counted(len(signals), 'signal')},"
    return powered(flow, place, flow.trace(signals), predicate)


def _ticks_to_blame(history: History, state: RunState, expected: Expectation) -> list[int]:
    """Returns the ticks that may have lost the signals: the step's, or any since the last line."""
    emits = expected.came != NOTHING
    if expected.since:
        before = expected.since - 1
    elif emits and all(came <= due for _, due, came in expected.by_channel()):
        before = state.tick - 1
    else:
        before = history.tick_of_emission(state.emissions - emits) or 0
    due = range(state.tick, before, -1)
    half = _MOST_SILENT_TICKS // 2
    return [*due[:half], *due[half:][-half:]]


def _ticks_that_emit(
    history: History, state: RunState, expected: Expectation, channel: Channel
) -> list[int]:
    """Returns the latest few of the ticks in which the expectation got signals on a channel."""
    ticks = range(state.tick, (expected.since or state.tick) - 1, -1)[:ENDLESS_TICKS]
    emitting = (tick for tick in ticks if history.state(tick).emitted[INDEX[channel]])
    return list(islice(emitting, _MOST_CAUSES))


def _arrivals(history: History, tick: int, channel: Channel) -> list[Reason]:
    """Says what the tick's step brings on the channel, if that is an input."""
    step, ticks, _ = history.state(tick).tally
    if not (history.goal and step and channel in history.level.inputs):
        return []
    count = history.goal.arrivals(step)[INDEX[channel]]
    sentence = f"Step {step} brings {count or 'no'} {channel}."
    if step > history.goal.steps:
        sentence = "Nothing arrives after the last step."
    return [Reason(sentence, tick - ticks + 1, cause=Cause.NOT_ACTIVE)]


def _missed(
    history: History, ticks: list[int], channel: Channel, checkpoint: Checkpoint
) -> list[Reason]:
    places, arrivals = emitters(history, channel), _arrivals(history, ticks[0], channel)
    if not places:
        sentence = f"The board has no {channel} emitter."
        return arrivals or [Reason(sentence, ticks[0], cause=Cause.NO_EMITTER)]
    rated = []
    for tick in ticks:
        flow = Flow(history, tick)
        blockages = obstacles.of_emitters(flow, places, checkpoint)[:_MOST_CAUSES]
        rated += [(blockage.cost, blocked(flow, blockage)) for blockage in blockages]
    rated.sort(key=lambda entry: entry[0])
    by_place: dict[Place | None, Reason] = {}
    for cost, reason in rated:
        if cost <= rated[0][0] + NEARLY_AS_LIKELY:
            by_place.setdefault(reason.place, reason)
    return [*arrivals, *by_place.values()][:_MOST_CAUSES]


def _blocked(flow: Flow, blockages: list[Blockage]) -> list[Reason]:
    return [blocked(flow, blockage) for blockage in blockages[:_MOST_CAUSES]]


def _prefixed(head: str, reasons: list[Reason]) -> list[Reason]:
    return [replace(reason, sentence=f"{head}. {reason.sentence}") for reason in reasons]
