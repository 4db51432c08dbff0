"""The Timeline's lanes for a grid: kind of tick, pattern, channels and probes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from hre_studio.grid.model.level import CHANNELS, Channel, Line, Place
from hre_studio.grid.simulation.engine import INDEX, NOTHING, Counts, counts_of, in_words, only
from hre_studio.grid.simulation.goals import Goal
from hre_studio.grid.simulation.history import History
from hre_studio.grid.simulation.run_state import RunState
from hre_studio.ui.editor.runner import Chip, Lane, LaneCell, Marker
from hre_studio.ui.grid.debugging.stream_results import StreamResults
from hre_studio.ui.grid.view.channels import CHIPS

_MOST_CHIPS = 8
_SAMPLED = 64
"""So many of the first lines or steps set the width of a tick."""
_BLANK, _NONE = LaneCell(), LaneCell("\N{EN DASH}")
_EMITTED = Lane("Emitted", help="What the board emits on the outputs. A red frame marks a fault.")


class Track(NamedTuple):
    """A lane, with the functions that give its content and tooltip at a tick."""

    lane: Lane
    role: str
    """`kind`, `arrives`, `expected`, `actual` or `probe`.

    Of a channel it is `all`, `emitted`, `active` or `queue`.
    """
    spot: Callable[[RunState], LaneCell]
    tip: Callable[[RunState], str]
    channel: Channel | None = None
    place: Place | None = None


class LaneInputs(NamedTuple):
    """The inputs of `GridLanes`. Equal inputs give equal lanes."""

    history: History
    last: int
    probes: tuple[Place, ...]
    is_split: bool
    difference: int | None
    tells_verdict: bool
    results: StreamResults


class GridLanes:
    """Describes a grid's run for the Timeline."""

    def __init__(self, inputs: LaneInputs) -> None:
        self.inputs, self._history, self.last = inputs, inputs.history, inputs.last
        self._steps = inputs.history.goal.steps if inputs.history.goal else 0
        self.tabs = inputs.results.tabs(inputs.history.test, is_told=inputs.tells_verdict)
        self.tracks = list(self._tracks())
        self.lanes = [track.lane for track in self.tracks]
        self.flags = list(self._flags())
        self.summary = self._summary()

    def cells(self, step: int, lanes: range) -> Sequence[LaneCell]:
        state = self._history.state(step)
        cells = [self.tracks[lane].spot(state) if step else _BLANK for lane in lanes]
        if not self._marks_faults_at(step):
            cells = [c._replace(outline="") if c.outline == "error" else c for c in cells]
        if self._steps and step and not state.moment.active and state.tally.step <= self._steps + 1:
            return [cell._replace(is_divided=True) for cell in cells]
        return cells

    def tip(self, step: int, lane: int) -> str:
        if not step:
            return "The board before tick 1."
        return f"Tick {step:,}: {self.tracks[lane].tip(self._history.state(step))}"

    def _marks_faults_at(self, tick: int) -> bool:
        """A player sees only the fault that ended the run, once the run has got there."""
        verdict = self._history.verdict if self.inputs.tells_verdict else None
        return not self.inputs.results.for_player or bool(verdict and tick <= verdict.tick)

    def _tracks(self) -> Iterator[Track]:
        goal, level = self._history.goal, self._history.level
        if goal and self._steps:
            yield from _step_tracks(self._history, goal)
        else:
            kind = Lane("Kind of tick", help="P for a power tick, S for a signal tick.")
            yield Track(kind, "kind", _kind_spot, _kind_tip)
        yield from map(self._probe, self.inputs.probes)
        if goal and not self._steps:
            tip = partial(_pattern_tip, goal)
            chips = _most_chips(level.pattern[:_SAMPLED])
            expected = Lane("Expected", help="The pattern's next line.", chips=chips)
            yield Track(expected, "expected", partial(_expected_spot, goal), tip)
            yield Track(_EMITTED, "actual", partial(_actual_spot, goal), tip)
        for channel in level.channels:
            side = " (in)" * (channel in level.inputs) + " (out)" * (
                channel in (level.outputs or ())
            )
            for role in ("emitted", "active", "queue") if self.inputs.is_split else ("all",):
                lane = Lane(channel + side if role == "all" else role, CHIPS[channel], channel)
                spot, tip = partial(_channel_spot, channel, role), partial(_channel_tip, channel)
                yield Track(lane, role, spot, tip, channel)

    def _probe(self, place: Place) -> Track:
        cell = self._history.level.at(place)
        is_powered = partial(self._history.is_powered, place=place)

        def spot(state: RunState) -> LaneCell:
            turns = state.moment.turns(cell)
            text = "off" if not state.moment.is_on(cell) else "↑→↓←"[turns] if cell.rotator else ""
            return LaneCell(text or "1", "power") if is_powered(state) else LaneCell(text or "0")

        def tip(state: RunState) -> str:
            facts = ["powered" if is_powered(state) else "not powered"]
            facts += ["on" if state.moment.is_on(cell) else "off"] if cell.toggle else []
            facts += [f"turned by {state.moment.turns(cell) * 90}°"] if cell.rotator else []
            return f"cell {place[0]},{place[1]} is {', '.join(facts)}. Double-click for why."

        name = f"{place[0]},{place[1]}"
        return Track(Lane(f"Probe {name}", topic=name), "probe", spot, tip, place=place)

    def _flags(self) -> Iterator[Marker]:
        history = self._history
        if self.inputs.tells_verdict and (verdict := history.verdict):
            colour = "good" if verdict.is_solved else "error"
            yield Marker(verdict.tick, verdict.outcome, colour)
        if self.inputs.difference:
            yield Marker(self.inputs.difference, "changed", "warning")
        if history.repetition and not self._steps:
            yield Marker(history.repetition.start, "↻", "muted")

    def _summary(self) -> tuple[str, str]:
        history, verdict = self._history, self._history.verdict
        if not self.inputs.tells_verdict:
            return "Play or step to the verdict.", "note"
        if self._steps:
            return self.inputs.results.summary(history.test)
        is_solved = bool(verdict and verdict.is_solved)
        if verdict:
            parts = [
                f"{verdict.headline}." if is_solved else f"{verdict.headline}. {verdict.reason}"
            ]
        else:
            no_goal = "No tests." if history.level.is_stream else "No pattern."
            parts = [f"No verdict in {history.last:,} ticks." if history.goal else no_goal]
        if history.repetition:
            parts.append(f"{history.repetition.describe()}.")
        else:
            parts.append(f"No repetition in {history.last:,} ticks.")
        if history.holds_for_ever:
            parts.append("The pattern holds for ever.")
        elif is_solved and history.breaks_at:
            parts.append(f"The pattern breaks at tick {history.breaks_at:,}.")
        return " ".join(parts), "good" if is_solved else "error" if verdict else "note"


def _step_tracks(history: History, goal: Goal) -> Iterator[Track]:
    """Yields the lanes of a test. What a step brings and asks for stands in its first tick."""
    judged, tests = counts_of(history.level.judged), history.level.tests or ()
    steps = [
        each for test in tests[history.test - 1 : history.test] for each in test.steps[:_SAMPLED]
    ]

    def starts(state: RunState) -> bool:
        return not state.moment.active and state.tally.step <= goal.steps

    def signals(counts: Counts) -> LaneCell:
        return _NONE if counts == NOTHING else LaneCell(chips=_chips(counts))

    def step(state: RunState) -> LaneCell:
        if state.tally.step > goal.steps:
            return _BLANK
        return LaneCell(str(state.tally.step), "power") if starts(state) else LaneCell("", "raised")

    def step_tip(state: RunState) -> str:
        return f"{goal.expectation(state).name}, {_kind_tip(state)}"

    def arrives(state: RunState) -> LaneCell:
        return signals(history.arrived(state)) if starts(state) else _BLANK

    def arrives_tip(state: RunState) -> str:
        name, arrivals = goal.expectation(state).name, goal.arrivals(state.tally.step)
        return f"{name} brings {in_words(arrivals)}."

    def expected(state: RunState) -> LaneCell:
        if not (starts(state) or goal.is_violated(state)):
            return _BLANK
        _, due, came, *_ = goal.expectation(state)
        counts = zip(due, came, only(state.emitted, judged), strict=True)
        return signals(tuple(max(wanted - so_far + now, 0) for wanted, so_far, now in counts))

    def emitted(state: RunState) -> LaneCell:
        output = only(state.emitted, judged)
        if goal.is_violated(state):
            return signals(output)._replace(outline="error")
        return _BLANK if output == NOTHING else signals(output)

    def output_tip(state: RunState) -> str:
        name, due, came, *_ = goal.expectation(state)
        return f"{name} expects {in_words(due)}. Emitted in it so far: {in_words(came)}."

    help_ = "A step begins with a power tick, and ends when the queue is empty."
    yield Track(Lane("Step", help=help_), "kind", step, step_tip)
    help_ = "What joins the queue as the step's first tick ends."
    chips = _most_chips(each.inputs for each in steps)
    yield Track(Lane("Arrives", help=help_, chips=chips), "arrives", arrives, arrives_tip)
    help_ = "What the board must emit within the step, in any order. At a fault, what is still due."
    chips = _most_chips(each.outputs for each in steps)
    yield Track(Lane("Expected", help=help_, chips=chips), "expected", expected, output_tip)
    yield Track(_EMITTED, "actual", emitted, output_tip)


def _kind_spot(state: RunState) -> LaneCell:
    return LaneCell("S", "raised") if state.moment.active else LaneCell("P", "power")


def _kind_tip(state: RunState) -> str:
    active = ", ".join(state.moment.active_channels)
    return f"a signal tick, with {active} active." if active else "a power tick."


def _expected_spot(goal: Goal, state: RunState) -> LaneCell:
    expected = goal.expectation(state)
    is_skipped = expected.came == NOTHING and not goal.is_violated(state)
    return _BLANK if is_skipped else LaneCell(chips=_chips(expected.due))


def _actual_spot(goal: Goal, state: RunState) -> LaneCell:
    came, outline = goal.expectation(state).came, "error" if goal.is_violated(state) else ""
    if came == NOTHING:
        return LaneCell("0", outline=outline) if outline else _BLANK
    return LaneCell(chips=_chips(came), outline=outline)


def _pattern_tip(goal: Goal, state: RunState) -> str:
    name, due, came, *_ = goal.expectation(state)
    return f"{name} expects {in_words(due)}. Emitted: {in_words(came)}."


def _channel_spot(channel: Channel, role: str, state: RunState) -> LaneCell:
    emitted, depth = state.emitted[INDEX[channel]], state.queue[INDEX[channel]]
    is_active = state.moment.is_active(channel)
    text, fill = (str(emitted), CHIPS[channel].colour) if emitted else ("", "")
    gauge = round(depth / (depth + 2), 2)  # Small depths are told apart, and none overflows.
    if role == "emitted":
        return LaneCell(text, fill)
    if role == "active":
        return LaneCell(outline="text") if is_active else _BLANK
    if role == "queue":
        return LaneCell(str(depth), gauge=gauge) if depth else _BLANK
    return LaneCell(text, fill, "text" if is_active else "", gauge)


def _channel_tip(channel: Channel, state: RunState) -> str:
    index, active = INDEX[channel], "active" if state.moment.is_active(channel) else "not active"
    return (
        f"{channel} is {active} (frame), emits {state.emitted[index]:,} (number), and has "
        f"{state.queue[index]:,} queued (bar). Double-click for why."
    )


def _most_chips(lines: Iterable[Line]) -> int:
    return max((len(_chips(counts_of(line))) for line in lines), default=1)


@lru_cache(maxsize=1024)
def _chips(counts: Counts) -> tuple[Chip, ...]:
    """Returns a chip for each signal or, if there are many, for each channel."""
    if max(counts) == sum(counts) > 2:
        colour, mark = CHIPS[CHANNELS[counts.index(sum(counts))]]
        return (Chip(colour, f"{sum(counts)}{mark}"),)
    most = _MOST_CHIPS if sum(counts) <= _MOST_CHIPS else 1
    return tuple(
        CHIPS[c] for c, count in zip(CHANNELS, counts, strict=True) for _ in range(min(count, most))
    )
