"""A widget for each sort of field. Each shows a value, and reports the user's changes."""

import math
from collections.abc import Callable, Hashable

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QToolButton,
    QWidget,
)

from hre_studio.core.fields import MIXED, Choice, Control, Flag, Letters, Number, Text
from hre_studio.core.wording import quoted
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import row

OnChange = Callable[[object, Hashable], None]
"""Takes the new value, and the run of typing that it belongs to."""
_SEVERAL = "(several)"
_LONGEST_LINE = 2**22
_MOST_LINES = 200
"""A longer text scrolls in its field."""


def is_for_window(event: QEvent) -> bool:
    """Whether the window gets this key: Undo, Redo, or Ctrl+K, which on X11 cuts the line."""
    keys = QKeySequence.StandardKey
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and any(map(event.matches, (keys.Undo, keys.Redo, keys.DeleteEndOfLine)))
    )


class LineInput(QLineEdit):
    """Edits one line of text."""

    def __init__(self, report: OnChange, *, is_live: bool, blank: str = "") -> None:
        super().__init__(maxLength=_LONGEST_LINE)
        self._report, self._is_live, self._blank, self._run = report, is_live, blank, object()
        (self.textEdited if is_live else self.editingFinished).connect(self.flush)

    def flush(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._commit()

    def _commit(self) -> None:
        self._report(self.text(), self._run if self._is_live else None)

    def show_value(self, value: object) -> None:
        self.setPlaceholderText(_SEVERAL if value is MIXED else self._blank)
        if (text := "" if value is MIXED else str(value)) != self.text() and not self.isModified():
            self.setText(text)
            self.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent, /) -> None:
        self._run = object()
        super().focusInEvent(event)

    def event(self, event: QEvent, /) -> bool:
        return not is_for_window(event) and super().event(event)


class TextInput(QPlainTextEdit):
    """Edits several lines of text, and grows to show them all."""

    def __init__(self, report: OnChange) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._grow)
        self._grow()
        self._run = object()
        self.textChanged.connect(lambda: report(self.typed(), self._run))

    def _grow(self) -> None:
        document, margins = self.document(), self.contentsMargins()
        blocks = map(document.findBlockByNumber, range(min(document.blockCount(), _MOST_LINES)))
        text = sum(self.blockBoundingRect(block).height() for block in blocks)
        line, edges = self.fontMetrics().lineSpacing(), 2 * document.documentMargin() + 2
        height = min(max(text, 2 * line), _MOST_LINES * line) + edges
        self.setFixedHeight(math.ceil(height) + margins.top() + margins.bottom())

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        super().resizeEvent(event)
        self._grow()

    def typed(self) -> str:
        """Returns the text with its no-break spaces, which `toPlainText` would replace."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def show_value(self, value: object) -> None:
        self.setPlaceholderText(_SEVERAL if value is MIXED else "")
        if (text := "" if value is MIXED else str(value)) != self.typed():
            cursor = self.textCursor()
            position = cursor.position()
            with QSignalBlocker(self):
                self.setPlainText(text)
            cursor.setPosition(min(position, self.document().characterCount() - 1))
            self.setTextCursor(cursor)

    def focusInEvent(self, event: QFocusEvent, /) -> None:
        self._run = object()
        super().focusInEvent(event)

    def event(self, event: QEvent, /) -> bool:
        return not is_for_window(event) and super().event(event)


class NumberInput(LineInput):
    """Edits a number, and reports it only when the typing ends."""

    def __init__(self, control: Number, report: OnChange, complain: Callable[[str], None]) -> None:
        super().__init__(report, is_live=False, blank=control.blank)
        self._control, self._complain = control, complain
        self._value: object = None

    def show_value(self, value: object) -> None:
        self._value = value
        super().show_value(
            value if value is MIXED else "" if value is None else str(value).removesuffix(".0")
        )

    def _commit(self) -> None:
        try:
            value = self._parsed()
        except ValueError:
            low, high = self._control.low, self._control.high
            sort = "whole number" if self._control.whole else "number"
            self._complain(f"{quoted(self.text())} is not a {sort} from {low:,.0f} to {high:,.0f}.")
        else:
            self._report(value, None)
        self.show_value(self._value)

    def _parsed(self) -> float | None:
        control, text = self._control, self.text().strip()
        if not text and control.blank:
            return None
        number = int(text) if control.whole else float(text.replace(",", "."))
        if not (control.low <= number <= control.high and math.isfinite(number)):
            raise ValueError(text)
        return number

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        way = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self.show_value(self._value)
            event.ignore()
        elif way:
            self.flush()
            control = self._control
            stepped = (
                self._value + way * control.step if isinstance(self._value, int | float) else 0
            )
            self._report(min(max(stepped, control.low), control.high), None)
        else:
            super().keyPressEvent(event)


class ChoiceInput(QComboBox):
    """Chooses one option from a list."""

    def __init__(self, control: Choice, report: OnChange, look: Look) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=6)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setPlaceholderText(_SEVERAL)
        self._values = [option.value for option in control.options]
        for option in control.options:
            if option.colour:
                self.addItem(look.chip(option.colour, option.mark), option.label)
            else:
                self.addItem(option.label)
        self.activated.connect(lambda index: report(self._values[index], None))

    def show_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        event.ignore()  # Scrolling the panel must not edit the level.


class FlagInput(QCheckBox):
    """Edits a flag, and can show that the selection is mixed."""

    def __init__(self, report: OnChange) -> None:
        super().__init__()
        self._report = report

    def show_value(self, value: object) -> None:
        state = Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
        self.setCheckState(Qt.CheckState.PartiallyChecked if value is MIXED else state)

    def hitButton(self, point: QPoint, /) -> bool:
        """Takes a click anywhere, since the box alone is a small target."""
        return self.rect().contains(point)

    def nextCheckState(self) -> None:
        self._report(self.checkState() != Qt.CheckState.Checked, None)


class LettersInput(QWidget):
    """Edits a set of letters, with a toggle button for each."""

    def __init__(self, control: Letters, report: OnChange) -> None:
        super().__init__()
        self.buttons = {letter: QToolButton() for letter in control.letters}
        self.setLayout(row(*self.buttons.values(), None, spacing=2))
        for letter, button in self.buttons.items():
            button.setText(letter)
            button.setCheckable(True)
            button.setObjectName("letter")
            button.clicked.connect(lambda: report(self._chosen(), None))

    def _chosen(self) -> str:
        return "".join(letter for letter, button in self.buttons.items() if button.isChecked())

    def show_value(self, value: object) -> None:
        for letter, button in self.buttons.items():
            button.setChecked(isinstance(value, str) and letter in value)


AnyInput = LineInput | TextInput | NumberInput | ChoiceInput | FlagInput | LettersInput


def input_for(
    control: Control, report: OnChange, complain: Callable[[str], None], look: Look
) -> AnyInput:
    match control:
        case Text(multiline=True):
            return TextInput(report)
        case Text():
            return LineInput(report, is_live=control.is_live)
        case Number():
            return NumberInput(control, report, complain)
        case Choice():
            return ChoiceInput(control, report, look)
        case Flag():
            return FlagInput(report)
        case Letters():
            return LettersInput(control, report)
