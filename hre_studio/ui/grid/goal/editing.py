"""The base of the edits that a table of chips makes, by mouse and by keys."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import NamedTuple

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit

from hre_studio.core.problems import Refusal
from hre_studio.grid.model.level import Channel, Level, Line
from hre_studio.grid.model.notation import LETTERS
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import column, label, restyle
from hre_studio.ui.widgets.commands import Handlers

_PAIRS = {*(letters for letters in LETTERS.values() if len(letters) == 2), "pk", "PK"}


class _Typing(NamedTuple):
    """A run of keys in one cell. Each is applied to the level before the first, as one step."""

    before: Level
    after: Level
    merge_key: Hashable
    text: str = ""
    refused: str = ""
    """A letter that was refused, but may yet begin a channel with two."""


class ChipEditing(ABC):
    """Keeps the chosen cell of a table, and edits the line of signals in it."""

    def __init__(self, editor: GridCanvas, moved: Callable[[], None]) -> None:
        """`moved` is called when another cell is chosen."""
        self._editor, self._moved = editor, moved
        self._job = Latest(editor.services.checks, until=editor.closed)
        self._typing: _Typing | None = None

    @abstractmethod
    def handlers(self) -> Handlers: ...

    @abstractmethod
    def _line(self, level: Level) -> Line:
        """Returns the signals of the chosen cell."""

    @abstractmethod
    def _with_line(self, level: Level, line: Line) -> Level:
        """Sets the chosen cell, which it adds if the table is empty."""

    @abstractmethod
    def _typed(self, level: Level, text: str) -> Line:
        """Returns the chosen cell's signals after this text is typed in it."""

    @abstractmethod
    def _move(self, way: str) -> None:
        """Handles `up`, `down`, `left`, `right` and `enter`, or `backspace` in an empty cell."""

    @abstractmethod
    def _as_text(self) -> str: ...

    @abstractmethod
    def paste(self) -> None: ...

    @property
    def level(self) -> Level:
        return self._editor.level

    def add(self, channel: Channel) -> None:
        self._set_line(f"Add {channel}", (*self._line(self.level), channel))

    def remove(self, index: int) -> None:
        line = self._line(self.level)
        self._set_line(f"Remove {line[index]}", line[:index] + line[index + 1 :])

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(self._as_text())

    def press(self, key: str) -> None:
        line = self._line(self.level)
        if len(key) == 1:
            self._type(key)
        elif key == "backspace" and line:
            self.remove(len(line) - 1)
        elif key == "delete":
            if line:
                self._set_line("Clear signals", ())
        else:
            others = {"paste": self.paste, "copy": self.copy, "escape": self._editor.view.setFocus}
            others.get(key, lambda: self._move(key))()

    def _type(self, key: str) -> None:
        run = self._typing
        if not run or run.after is not self.level:
            run = _Typing(self.level, self.level, object())
        text = run.text + (run.refused + key if run.refused + key in _PAIRS else key)
        before, merge_key = run.before, run.merge_key

        def edit() -> Edit[Level]:
            level = self._with_line(before, self._typed(before, text))
            return Edit("Type signals", level, merge_key=merge_key)

        if self._editor.perform(edit):
            self._typing = run._replace(after=self.level, text=text, refused="")
        else:
            self._typing = run._replace(refused=key)

    def _has_moved(self) -> None:
        self._typing = None
        self._moved()

    def _set_line(self, action: str, line: Line) -> None:
        self._perform(action, lambda level: self._with_line(level, line))

    def _perform(self, action: str, edit: Callable[[Level], Level]) -> bool:
        return self._editor.perform(lambda: Edit(action, edit(self.level)))

    def _edit_as_text(
        self, title: str, help_: str, text: str, read: Callable[[Level, str], Level]
    ) -> None:
        """Runs a dialog that says what is wrong with its text while it is typed."""
        dialog, level = QDialog(self._editor.view), self.level
        dialog.setWindowTitle(f"{title} as Text")
        area = QPlainTextEdit(text, tabChangesFocus=True)
        note, buttons = label(help_, "note", wrap=True), dialogs.ok_and_cancel(dialog)
        dialog.setLayout(column(area, note, buttons, margin=10, spacing=8))
        dialog.resize(440, 380)

        def validate() -> None:
            fault = ""
            try:
                read(level, area.toPlainText())
            except Refusal as refusal:
                fault = str(refusal)
            note.setText(fault or help_)
            restyle(note, "error" if fault else "note")
            buttons.button(buttons.StandardButton.Ok).setEnabled(not fault)

        area.textChanged.connect(validate)
        area.selectAll()
        if dialogs.run(dialog):
            self._perform(f"Type {title.lower()}", lambda level: read(level, area.toPlainText()))


def no_letter(text: str) -> Refusal:
    return Refusal(f"No chip has the letter {text[-1].upper()}. Esc leaves the table.")
