"""Words the reasons that Why lists, and the questions that lead on from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from hre_studio.core.wording import listed
from hre_studio.grid.debugging.obstacles import Blockage, Cause, Obstacle
from hre_studio.grid.debugging.power_flow import Flow, HalfWire, PathSegment, Trace
from hre_studio.grid.model.level import DIODES, EMPTY, Channel, Level, Module, Place

COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class LastSignal:
    """Asks where the signal came from that last made a channel active, up to a tick."""

    tick: int
    channel: Channel


@dataclass(frozen=True, slots=True)
class NoSignal:
    """Asks why a tick did not emit on a channel."""

    tick: int
    channel: Channel


@dataclass(frozen=True, slots=True)
class Unpowered:
    """Asks why a half-wire has no power."""

    tick: int
    half: HalfWire


Question = LastSignal | NoSignal | Unpowered


@dataclass(frozen=True, slots=True)
class Reason:
    """A reason is one sentence of an explanation, with the tick and cells that it is about."""

    sentence: str
    tick: int
    place: Place | None = None
    segments: tuple[PathSegment, ...] = ()
    """The path from the cell asked about: powered up to the sources, or else up to the cause."""
    cause: Cause | None = None
    """Set where it tells why something did not happen; `place` is then the cell at fault."""
    questions: tuple[Question, ...] = ()
    """`why.causes` answers these on demand, since a chain can be as long as the run."""

    @property
    def path(self) -> tuple[HalfWire, ...]:
        """The half-wires to light up."""
        return tuple(chain.from_iterable(self.segments))

    @property
    def has_causes(self) -> bool:
        return bool(self.questions)


def name(level: Level, place: Place) -> str:
    cell = level.at(place)
    noun = cell.module_name
    if cell.module == Module.WIRE and not cell.wires:
        noun = "empty cell" if cell == EMPTY else "wall" if cell.is_wall else "cell"
    return f"the {noun} at {place[0]},{place[1]}"


def subject(level: Level, place: Place) -> str:
    return name(level, place).capitalize()


def powered(flow: Flow, place: Place, trace: Trace, predicate: str) -> Reason:
    """Says what powers a cell. `predicate` stands between its name and "powered by"."""
    level, tick = flow.level, flow.tick
    if trace.sources == (place,):
        cell = level.at(place)
        trigger = "this is a power tick"
        if cell.module == Module.RECEIVER:
            trigger = f"{cell.channel} is active"
        sentence = f"{subject(level, place)} sends, as {trigger}."
    else:
        names = [name(level, source) for source in trace.sources]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
        sentence = f"{subject(level, place)} {predicate} powered by {listed(names)}."
    sources = map(level.at, trace.sources)
    heard = dict.fromkeys(cell.channel for cell in sources if cell.module == Module.RECEIVER)
    questions = tuple(LastSignal(tick, channel) for channel in heard if channel)
    return Reason(sentence, tick, place, trace.segments, questions=questions)


def blocked(flow: Flow, blockage: Blockage) -> Reason:
    _, obstacle, segment = blockage
    fault, questions = _fault(flow, obstacle)
    sentence = f"{subject(flow.level, obstacle.place)} {fault}."
    segments = (segment,) if segment else ()
    return Reason(sentence, flow.tick, obstacle.place, segments, obstacle.cause, tuple(questions))


def _fault(flow: Flow, obstacle: Obstacle) -> tuple[str, Iterable[Question]]:
    """Says what is wrong with the obstacle's cell, and what to ask next."""
    cause, place, sides = obstacle
    cell, tick = flow.level.at(place), flow.tick
    compass = listed(COMPASS[side] for side in sides) if sides else ""
    match cause:
        case Cause.OFF if channel := cell.toggle_channel:
            return f"is off; {channel} switches it", [LastSignal(tick, channel)]
        case Cause.TURNED_AWAY if channel := cell.rotator:
            return f"is turned away; {channel} turns it", [LastSignal(tick, channel)]
        case Cause.GAP if cell.module == Module.WIRE and not cell.wires:
            return "is a gap in the wire", ()
        case Cause.GAP if sides:
            return f"leaves a gap: it has no half-wire to the {compass}", ()
        case Cause.GAP:
            return "has no half-wire", ()
        case Cause.UNPOWERED_INPUT:
            inputs = "unpowered inputs" if sides[1:] else "an unpowered input"
            halves = (HalfWire(place, side) for side in sides)
            return f"has {inputs} to the {compass}", (Unpowered(tick, half) for half in halves)
        case Cause.NOT_ACTIVE if channel := cell.channel:
            questions = [NoSignal(tick - 1, channel)] if tick > 1 else []
            return f"does not send: {channel} is not active", questions
        case Cause.SIGNAL_TICK:
            active = flow.moment.active_channels
            return "does not send in a signal tick", (LastSignal(tick, each) for each in active)
        case Cause.NO_WAY_THROUGH if cell.module in DIODES:
            return "passes power only from its inputs to its outputs", ()
        case Cause.NO_WAY_THROUGH if cell.module == Module.BRIDGE:
            return "passes power straight across only", ()
        case Cause.NO_WAY_THROUGH:
            return "never passes power on", ()
        case Cause.FEW_HALF_WIRES:
            return "has too few half-wires: it emits one signal for each", ()
    return "is not wired to a power module or a receiver", ()
