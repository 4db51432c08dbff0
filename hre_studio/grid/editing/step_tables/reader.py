"""Reads tests from the rows of a table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat

from hre_studio.core.files import MAX_BYTES
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted
from hre_studio.grid.editing.step_tables.layout import TableColumn, TextRow, columns_of, split
from hre_studio.grid.editing.step_tables.signals import TOO_MANY, as_count, parse_signals
from hre_studio.grid.model.level import (
    MAX_SIGNALS,
    MAX_STEPS,
    MAX_TESTS,
    Channel,
    Level,
    StreamStep,
    StreamTest,
    in_channel_order,
)

_HIDDEN = dict.fromkeys(("yes", "y", "x", "hidden", "1", "true", "\u2713"), True)
_HIDDEN |= dict.fromkeys(("", "no", "n", "open", "0", "false", "-"), False)
_MOST_LINES = 4 * MAX_TESTS * MAX_STEPS


def from_text(text: str, level: Level) -> tuple[StreamTest, ...]:
    """Parses tests for the level's inputs and outputs. Raises `Refusal`, which names the line."""
    if len(text) > MAX_BYTES or text.count("\n") > _MOST_LINES:
        raise Refusal(f"The text is too long for {MAX_TESTS} tests of {MAX_STEPS} steps.")
    columns, rows = columns_of(split(text), level)
    reader = _TableReader(level, columns, rows)
    for row in rows:
        try:
            reader.take(row)
        except Refusal as refusal:
            raise Refusal(f"Line {row.line}: {refusal}") from None
    tests = tuple(StreamTest(tuple(d.steps), d.hidden) for d in reader.drafts if d.steps)
    if text.strip() and not tests:
        raise Refusal("The text holds no step. Write one a line, such as: 2 green -> red")
    return tests


@dataclass
class _TestDraft:
    """A test whose rows are being read."""

    hidden: bool = False
    steps: list[StreamStep] = field(default_factory=list)
    last_number: int | None = None
    """From the column of steps, if there is one."""


class _TableReader:
    """Collects rows into tests. A heading, a name, a first step or an empty row starts one."""

    def __init__(self, level: Level, columns: list[TableColumn], rows: Sequence[TextRow]) -> None:
        self._columns = columns
        self._sides = dict.fromkeys(level.inputs, "in") | dict.fromkeys(level.outputs or (), "out")
        self._channels = {"in": level.inputs, "out": level.outputs or (), "signals": level.inputs}
        self._named: dict[str, _TestDraft] = {}
        self._draft: _TestDraft | None = None
        self._gap: TextRow | None = None
        self.drafts: list[_TestDraft] = []
        cells = [self._cells(row) for row in rows if row.filled and row.heading() is None]
        # Where an empty cell means no signal, an empty row could be a step without any.
        self._has_empty_cells = any(
            not text and column.content in self._channels for row in cells for column, text in row
        )

    def take(self, row: TextRow) -> None:
        if not row.filled:
            self._gap = row
        elif (hidden := row.heading()) is not None:
            self._draft, self._gap = self._start(hidden), None
        elif any(row.cells[len(self._columns) :]):
            raise Refusal("It has more cells than the table has columns.")
        else:
            self._take_step(self._cells(row))

    def _cells(self, row: TextRow) -> list[tuple[TableColumn, str]]:
        return list(zip(self._columns, chain(row.cells, repeat("")), strict=False))

    def _take_step(self, cells: list[tuple[TableColumn, str]]) -> None:
        texts = {column.content: text for column, text in cells}
        draft = self._draft_for(texts.get("test", ""), texts.get("step", ""))
        if (hidden := _HIDDEN.get(texts.get("hidden", "").lower())) is None:
            raise Refusal(
                f"{quoted(texts['hidden'])} does not say if it is hidden. Write yes or no."
            )
        draft.hidden |= hidden
        signals: dict[str, list[Channel]] = {"in": [], "out": []}
        for column, text in cells:
            if column.content in self._channels:
                channels = [column.channel] if column.channel else self._channels[column.content]
                for channel in parse_signals(text, channels):
                    signals[self._side(column, channel)].append(channel)
        if any(len(line) > MAX_SIGNALS for line in signals.values()):
            raise Refusal(TOO_MANY)
        if len(draft.steps) == MAX_STEPS:
            raise Refusal(f"A test has at most {MAX_STEPS} steps.")
        draft.steps.append(StreamStep(*map(in_channel_order, signals.values())))

    def _side(self, column: TableColumn, channel: Channel) -> str:
        """Tells whether a signal arrives or is due. A free channel takes the side it first has."""
        if column.content == "signals":
            if channel not in self._sides:
                raise Refusal(f"{channel.capitalize()} is free. Mark it as an input or an output.")
        elif self._sides.setdefault(channel, column.content) != column.content:
            raise Refusal(f"{channel.capitalize()} is an {self._sides[channel]}put.")
        return self._sides[channel]

    def _draft_for(self, name: str, step: str) -> _TestDraft:
        draft, gap, self._gap = self._draft, self._gap, None
        number = as_count(step) if step else None
        if step and number is None:
            raise Refusal(f"{quoted(step)} is no number of a step.")
        if name:
            if name not in self._named:
                self._vet_name(name, draft if not gap else None)
                self._named[name] = draft if draft and not draft.steps else self._start()
            draft = self._named[name]
        elif draft and number is not None:
            if draft.last_number is not None and number <= min(draft.last_number, 1):
                draft = None
        elif gap and gap.cells and self._has_empty_cells:
            raise Refusal(
                f"The empty row in line {gap.line} could end a test, or be a step without signals. "
                "Write 0 in such a step, or number every row's test in a column named test."
            )
        elif gap and draft and draft.steps:
            draft = None
        self._draft = draft = draft or self._start()
        if number is not None:
            if draft.last_number not in (None, number - 1):
                raise Refusal(f"Step {number} follows step {draft.last_number}. Sort the rows.")
            draft.last_number = number
        return draft

    def _vet_name(self, name: str, before: _TestDraft | None) -> None:
        """Keeps a row of totals, a failed cell or a missing name from becoming a test."""
        first = next(iter(self._named), name)
        if (as_count(first) is None) != (as_count(name) is None):
            raise Refusal(
                f"The tests are called {quoted(first)} and {quoted(name)}. Number all, or name all."
            )
        if before and before.steps and not self._named:
            raise Refusal("The rows above belong to no test. Fill in the first one's.")

    def _start(self, hidden: bool = False) -> _TestDraft:
        self.drafts = [draft for draft in self.drafts if draft.steps]
        if len(self.drafts) == MAX_TESTS:
            raise Refusal(f"A level has at most {MAX_TESTS} tests.")
        self.drafts.append(_TestDraft(hidden))
        return self.drafts[-1]
