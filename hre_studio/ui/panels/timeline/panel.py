"""The Timeline dock, which plays a run and shows its lanes and its verdict."""

from collections.abc import Mapping

from PySide6.QtCore import QMargins, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLineEdit, QToolButton, QWidget

from hre_studio.core.wording import quoted
from hre_studio.ui.editor.runner import LAST_STEP, SPEEDS, Runner
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.panels.dock import Panel
from hre_studio.ui.panels.timeline.lane_view import LaneView
from hre_studio.ui.widgets.basic import (
    ElidedLabel,
    IconButton,
    Stretch,
    column,
    framed,
    holding,
    label,
    named,
    restyle,
    row,
)

TRANSPORT = ("reset-run", "step-back", "play", "step", "to-verdict")
BREAKS = ("previous-break", "breakpoints", "next-break")
_FOLD = {False: ("chevron-down", "Hide the lanes"), True: ("chevron-up", "Show the lanes")}
_NO_LIMIT = 2**24 - 1
ZOOM = ("timeline-out", "timeline-in", "timeline-all")


class TimelinePanel(Panel):
    """Holds the lanes and the summary, and makes the controls for the dock's title bar."""

    fold_wanted = Signal()

    def __init__(self, look: Look, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._runner: Runner | None = None
        self.tracks = LaneView(look)
        self.summary = ElidedLabel(lines=2)
        self.summary.setProperty("plain", True)
        self.summary.setIndent(8)
        self.buttons = {id_: _button(actions[id_]) for id_ in (*TRANSPORT, *BREAKS, *ZOOM)}
        self.buttons["why-verdict"] = _text_button(actions["why-verdict"], "Why?")
        self.buttons["stop"] = _text_button(actions["stop"], "Cancel")
        self.fold_button = IconButton(look, *_FOLD[False], self.fold_wanted.emit, focus=False)
        self.speed = named(QComboBox(maxVisibleItems=16), "Speed", tip="Speed")
        self.speed.addItems(
            [*(f"{speed:,}{Runner.speed_unit}" for speed in SPEEDS[:-1]), "Flat out"]
        )
        self.speed.activated.connect(self.set_speed)
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._unit = label(style="note")
        self.position = named(QLineEdit(), "Position", tip="Type a number, and Enter goes there")
        self.position.ensurePolished()
        # Unless both sides are fixed, each new number lays out the whole window.
        self.position.setFixedSize(
            self.fontMetrics().horizontalAdvance(f"{LAST_STEP:,}") + 16,
            self.position.sizeHint().height(),
        )
        self.position.returnPressed.connect(self._go)
        self.position.editingFinished.connect(self._show_position)

        def buttons(*ids: str) -> list[QWidget]:
            return [self.buttons[id_] for id_ in ids]

        groups = (
            row(*buttons(*TRANSPORT), spacing=0),
            self.speed,
            row(self._unit, self.position),
            row(*buttons(*BREAKS), spacing=0),
            None,
            row(*buttons(*ZOOM), self.fold_button, spacing=0),
        )
        self.controls = holding(row(*groups, margin=QMargins(2, 0, 2, 0), spacing=6))
        self._verdict = framed(row(self.summary, *buttons("why-verdict", "stop")))
        self._verdict.setMinimumHeight(self.fontMetrics().height() + 7)
        self.setLayout(column(self._verdict, Stretch(self.tracks), spacing=0))

    def fold(self, is_folded: bool) -> None:
        self.is_folded = is_folded
        for widget in (self.tracks, *map(self.buttons.__getitem__, ZOOM)):
            widget.setVisible(not is_folded)
        self.fold_button.relabel(*_FOLD[is_folded])
        self.summary.set_lines(1 if is_folded else 2)
        self.setMaximumHeight(self._verdict.minimumHeight() if is_folded else _NO_LIMIT)

    def show_runner(self, runner: Runner | None) -> None:
        self._runner = runner
        for index, speed in enumerate(SPEEDS[:-1]):
            self.speed.setItemText(index, f"{speed:,}{(runner or Runner).speed_unit}")
        for id_ in BREAKS:
            self.buttons[id_].setVisible(self.buttons[id_].defaultAction().isVisible())
        self.tracks.show_runner(runner)
        self.refresh()

    def refresh(self) -> None:
        runner = self._runner
        self.speed.setEnabled(runner is not None)
        self.position.setEnabled(runner is not None)
        text, style = "Nothing runs here.", "note"
        if runner:
            self.speed.setCurrentIndex(SPEEDS.index(runner.speed))
            text = runner.progress
            if runner.timeline and not text:
                text, style = runner.timeline.summary
        self._unit.setText(runner.unit.capitalize() if runner else "Step")
        if not self.position.isModified():
            self._show_position()
        self._say(text, style)
        self.buttons["stop"].setVisible(bool(runner and runner.progress))
        self.buttons["why-verdict"].setVisible(
            bool(runner) and self.buttons["why-verdict"].isEnabled()
        )
        self.tracks.refresh()

    def set_speed(self, index: int) -> None:
        if self._runner:
            self._runner.speed = SPEEDS[min(max(index, 0), len(SPEEDS) - 1)]
            self.refresh()

    def ask_position(self) -> None:
        self.position.setFocus()
        self.position.selectAll()

    def _say(self, text: str, style: str) -> None:
        restyle(self.summary, style)
        self.summary.show_text(text)

    def _go(self) -> None:
        typed = self.position.text()
        digits = typed.translate(dict.fromkeys(map(ord, ", _")))
        self.position.setModified(False)
        self.tracks.setFocus()
        if not digits.isdecimal():
            self._say(f"{quoted(typed)} is not a whole number, such as 0 or 12.", "error")
        elif len(digits) >= 20 or int(digits) > LAST_STEP:
            self._say(f"{quoted(typed)} is too far: no run goes past {LAST_STEP:,}.", "error")
        elif self._runner:
            self._runner.seek(int(digits))

    def _show_position(self) -> None:
        self.position.setText(f"{self._runner.position:,}" if self._runner else "")


def _button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setIconSize(QSize(18, 18))
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setDefaultAction(action)
    return button


def _text_button(action: QAction, text: str) -> QToolButton:
    action.setIconText(text)
    button = _button(action)
    button.setObjectName("link")
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    return button
