"""Edits a stream level's tests in their table."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QGuiApplication

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.editing import step_tables, stream_tests
from hre_studio.grid.model.level import (
    MAX_SIGNALS,
    MAX_STEPS,
    Channel,
    Level,
    Line,
    StreamStep,
    StreamTest,
    in_channel_order,
)
from hre_studio.grid.model.notation import from_letters
from hre_studio.ui.grid.goal.editing import ChipEditing, no_letter
from hre_studio.ui.widgets.commands import Handlers

_BLANK = StreamTest((StreamStep(),))
_SIDES = "inputs", "outputs"
_TERM = re.compile(r"([0-9]*)(Br|Gy|[Pp][Kk]|[^0-9]|$)")
_TEXT_HELP = (
    "One step a row, such as GGG -> RR or 3 green -> 2 red. A row such as Test 2 (hidden) starts "
    "another test. Cells from a spreadsheet can be pasted too."
)


class StreamEditing(ChipEditing):
    """Edits the steps of tests. One step is chosen, and in it the inputs or the outputs."""

    _test = _step = column = 0

    @property
    def place(self) -> tuple[int, int]:
        """The index of the chosen test, and of its chosen step."""
        tests = self.level.tests or (_BLANK,)
        test = min(self._test, len(tests) - 1)
        return test, min(self._step, len(tests[test].steps) - 1)

    @property
    def is_hidden(self) -> bool:
        return bool(self.level.tests and self.level.tests[self.place[0]].hidden)

    def handlers(self) -> Handlers:
        (test, step), tests = self.place, self.level.tests or ()
        handlers: Handlers = {
            "add-step": self._add_step,
            "add-test": lambda: self._insert("Add test", [_BLANK], len(tests)),
            "paste-tests": self._paste_tests,
            "type-tests": lambda: self._edit_as_text(
                "Tests", _TEXT_HELP, step_tables.to_text(tests), _read
            ),
        }
        if not tests:
            return handlers
        handlers |= {
            "copy-tests": self.copy,
            "remove-step": partial(self._remove_step, step),
            "remove-test": lambda: self._perform(
                "Remove test", lambda level: stream_tests.splice_tests(level, test, 1)
            ),
            "hide-test": lambda: self._perform(
                "Open test" if self.is_hidden else "Hide test",
                lambda level: stream_tests.set_hidden(level, test, not self.is_hidden),
            ),
        }
        for command, to in (("step-up", step - 1), ("step-down", step + 1)):
            if 0 <= to < len(tests[test].steps):
                move = partial(stream_tests.move_step, test=test, step=step, to=to)
                handlers[command] = partial(self._edit_and_choose, "Move step", move, test, to)
        for command, to in (("test-up", test - 1), ("test-down", test + 1)):
            if 0 <= to < len(tests):
                shift = partial(stream_tests.move_test, test=test, to=to)
                handlers[command] = partial(self._edit_and_choose, "Move test", shift, to, step)
        return handlers

    def choose_step(self, test: int, step: int, column: int | None = None) -> None:
        self._test, self._step = test, step
        self.column = self.column if column is None else column
        self._has_moved()

    def go_to_test(self, test: int) -> None:
        """Chooses a test's first step, as no choice of the user's."""
        self._test, self._step = test, 0

    def add(self, channel: Channel) -> None:
        self.choose_step(*self.place, int(channel not in self.level.inputs))
        super().add(channel)

    def paste(self) -> None:
        """Fills one column downwards from the chosen cell, or else adds a table as tests."""
        text = QGuiApplication.clipboard().text()
        cells = text.splitlines()
        with suppress(Refusal):
            if 0 < len(cells) <= MAX_STEPS and not re.search(r"[\t,;|>]", text):
                lines = [step_tables.parse_signals(c, self._channels(self.level)) for c in cells]
                self._perform("Paste signals", lambda level: self._with_lines(level, lines))
                return
        self._paste_tests()

    def _channels(self, level: Level) -> tuple[Channel, ...]:
        return level.judged if self.column else level.inputs

    def _line(self, level: Level) -> Line:
        test, step = self.place
        chosen = (level.tests or (_BLANK,))[test].steps[step]
        return chosen.outputs if self.column else chosen.inputs

    def _with_line(self, level: Level, line: Line) -> Level:
        return self._with_lines(level, [line])

    def _with_lines(self, level: Level, lines: Sequence[Line]) -> Level:
        test, first = self.place
        old = (level.tests or (_BLANK,))[test]
        steps = [*old.steps, *[StreamStep()] * (first + len(lines) - len(old.steps))]
        for at, line in enumerate(map(in_channel_order, lines), first):
            steps[at] = replace(steps[at], **{_SIDES[self.column]: line})
        return stream_tests.splice_tests(level, test, 1, [replace(old, steps=tuple(steps))])

    def _typed(self, level: Level, text: str) -> Line:
        """Letters add signals. A count, as in `3` or `3G`, replaces what the cell held."""
        line, channels = () if text[0].isdigit() else self._line(level), self._channels(level)
        for count, letters in _TERM.findall(text)[:-1]:
            if (signal := from_letters(letters)) is None:
                raise no_letter(text)
            signal = signal or (channels if len(channels) == 1 else ())
            if int(count or 1) > MAX_SIGNALS:
                raise Refusal(f"A step has at most {MAX_SIGNALS} signals in, and as many out.")
            line += signal * int(count or 1)
        return line

    def _move(self, way: str) -> None:
        (test, step), tests = self.place, self.level.tests or (_BLANK,)
        is_last = step == len(tests[test].steps) - 1
        if way in ("left", "right"):
            self.choose_step(test, step, int(way == "right"))
        elif way == "backspace":
            if self.level.tests and tests[test].steps[step] == StreamStep():
                self._remove_step(max(step - 1, 0))
        elif way == "enter" and is_last:
            self._add_step()
        elif way == "enter":
            self.choose_step(test, step + 1, 0)
        elif way == "down":
            is_on = is_last and test + 1 < len(tests)
            self.choose_step(*((test + 1, 0) if is_on else (test, step + 1)))
        elif step or test:
            self.choose_step(*((test, step - 1) if step else (test - 1, MAX_STEPS)))

    def _as_text(self) -> str:
        return step_tables.to_table(self.level)

    def _edit_and_choose(
        self, action: str, edit: Callable[[Level], Level], test: int, step: int
    ) -> None:
        if self._perform(action, edit):
            self.choose_step(test, step)

    def _insert(self, action: str, new: Sequence[StreamTest], at: int, replaced: int = 0) -> None:
        self.column = 0
        self._edit_and_choose(
            action, lambda level: stream_tests.splice_tests(level, at, replaced, new), at, 0
        )

    def _add_step(self) -> None:
        if not self.level.tests:
            self._insert("Add test", [_BLANK], 0)
            return
        (test, step), self.column = self.place, 0
        add = partial(stream_tests.splice_steps, test=test, at=step + 1, count=0, new=_BLANK.steps)
        self._edit_and_choose("Add step", add, test, step + 1)

    def _remove_step(self, chosen: int) -> None:
        test, step = self.place
        remove = partial(stream_tests.splice_steps, test=test, at=step, count=1)
        self._edit_and_choose("Remove step", remove, test, chosen)

    def _paste_tests(self) -> None:
        """Adds the clipboard's tests at the end, or in place of the chosen one if it is blank."""
        try:
            if not (new := step_tables.from_text(QGuiApplication.clipboard().text(), self.level)):
                raise Refusal("The clipboard holds no steps.")
        except Refusal as refusal:
            self._editor.say(str(refusal))
            return
        tests, test = self.level.tests or (), self.place[0]
        at, replaced = (test, 1) if tests[test : test + 1] == (_BLANK,) else (len(tests), 0)
        self._insert(f"Paste {counted(len(new), 'test')}", new, at, replaced)
        if self.level.tests != tests:
            steps = counted(sum(len(each.steps) for each in new), "step")
            self._editor.say(f"Pasted {counted(len(new), 'test')} with {steps}.")


def _read(level: Level, text: str) -> Level:
    return stream_tests.set_tests(level, step_tables.from_text(text, level))
