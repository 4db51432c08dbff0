"""Writes a run's lanes for other programs: a Value Change Dump, or a table to paste."""

from collections.abc import Callable, Iterator
from io import BytesIO, TextIOWrapper
from typing import NamedTuple

from vcd.writer import VCDWriter

from hre_studio import __version__
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import Refusal
from hre_studio.grid.model.level import Channel
from hre_studio.grid.simulation.engine import INDEX
from hre_studio.grid.simulation.history import History
from hre_studio.grid.simulation.run_state import RunState
from hre_studio.grid.simulation.simulator import PROGRESS_TICKS, Progress

MAX_TICKS = 1_000_000
MAX_ROWS = 100_000

_SCOPE = "run"
# An emitter has four half-wires, and a board 4,096 cells; a queue sums that over every tick.
_EMITTED_BITS, _QUEUE_BITS = 16, 40


class _Signal(NamedTuple):
    """A signal of the waveform, and a column of the table."""

    name: str
    bits: int
    value: Callable[[RunState], int]


def to_vcd(
    history: History,
    last: int,
    checkpoint: Checkpoint = never_cancel,
    progress: Progress | None = None,
) -> bytes:
    """Writes ticks 0 to `last`, one a second. Raises `Refusal` beyond `MAX_TICKS`."""
    if last > MAX_TICKS:
        raise Refusal(f"A waveform holds up to {MAX_TICKS:,} ticks, not {last:,}.")

    data = BytesIO()
    text = TextIOWrapper(data, encoding="ascii", newline="\n")
    # No date, so that the same run gives the same bytes.
    writer = VCDWriter(text, "1 s", date="", version=f"HRE Studio {__version__}")
    kinds = (
        _Signal("power tick", 1, lambda state: not state.moment.active),
        _Signal("signal tick", 1, lambda state: bool(state.moment.active)),
    )
    variables = []
    for name, bits, value in (*kinds, *_columns(history)):
        type_ = "wire" if bits == 1 else "integer"
        variables.append(
            (writer.register_var(_SCOPE, name.replace(" ", "_"), type_, bits, 0), value)
        )
    for tick in range(1, last + 1):
        if not history.knows(tick):
            history = history.extended(min(tick + PROGRESS_TICKS, last), checkpoint)
        if not tick % PROGRESS_TICKS:
            checkpoint()
            if progress:
                progress(tick)
        state = history.state(tick)
        for variable, value in variables:
            writer.change(variable, tick, value(state))
    # A viewer draws a value only up to the last time in the file.
    writer.close(last + 1)
    text.flush()
    return data.getvalue()


def as_table(history: History, first: int, last: int) -> str:
    """Writes ticks that the history knows as tab-separated text, with a header and no tick 0."""
    first = max(first, 1)
    if last - first >= MAX_ROWS:
        raise Refusal(f"A table holds up to {MAX_ROWS:,} ticks, not {last - first + 1:,}.")
    columns = list(_columns(history))
    lines = ["\t".join(("tick", "kind", *(column.name for column in columns)))]
    for state in history.states(first, last):
        row = state.tick, state.moment.kind, *(column.value(state) for column in columns)
        lines.append("\t".join(map(str, row)))
    return "\n".join(lines) + "\n"


def _columns(history: History) -> Iterator[_Signal]:
    goal = history.goal
    has_steps = bool(goal and goal.steps)
    if has_steps:
        yield _Signal("step", _QUEUE_BITS, lambda state: state.tally.step)

    def of_channel(channel: Channel, index: int) -> Iterator[_Signal]:
        if has_steps and channel in history.level.inputs:
            yield _Signal(f"{channel} arrived", _EMITTED_BITS, lambda s: history.arrived(s)[index])
        if goal and channel in (history.level.outputs or ()):
            yield _Signal(f"{channel} due", _EMITTED_BITS, lambda s: goal.expectation(s).due[index])
        yield _Signal(f"{channel} emitted", _EMITTED_BITS, lambda s: s.emitted[index])
        yield _Signal(f"{channel} active", 1, lambda s: int(s.moment.is_active(channel)))
        yield _Signal(f"{channel} queue", _QUEUE_BITS, lambda s: s.queue[index])

    for channel in history.level.channels:
        yield from of_channel(channel, INDEX[channel])
