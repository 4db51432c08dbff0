"""Lays out the player's screen around the board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QSlider, QWidget

from hre_studio.core.wording import counted
from hre_studio.grid.model.level import Level
from hre_studio.grid.simulation.goals import Expectation
from hre_studio.grid.simulation.verdict import Verdict
from hre_studio.ui.editor.runner import SPEEDS
from hre_studio.ui.grid.design.board_editor import BoardEditor
from hre_studio.ui.grid.playtest.failure import FailureCard
from hre_studio.ui.grid.playtest.guide import PartGuidePanel
from hre_studio.ui.grid.playtest.stars import StarRow
from hre_studio.ui.grid.playtest.widgets import GameButton
from hre_studio.ui.grid.playtest.win import WinOverlay
from hre_studio.ui.panels.toolbox import Toolbox
from hre_studio.ui.widgets.basic import (
    ElidedLabel,
    FixedLabelBox,
    Stretch,
    column,
    framed,
    holding,
    label,
    named,
    row,
)
from hre_studio.ui.widgets.commands import Handlers

_SIDE_WIDTH, _MARGIN, _SPACING = 320, 14, 8
_LOWEST_ADVICE, _TALLEST_ADVICE, _LOWEST_GOAL = 40, 150, 130
_TILE, _ICON = QSize(66, 64), 40


_FACES = {
    "show-picker": ("chevron-left", "Levels", "Back to the levels"),
    "explain-part": ("help-circle-outline", "Parts", "Explains a part, with an example (G)"),
    "hint": ("lightbulb-on-outline", "Hint", "Reveals one cell of a known solution (Ctrl+Shift+H)"),
    "toggle-timeline": ("chart-timeline", "Timeline", "Shows every tick of the run (I)"),
    "undo": ("undo", "", "Undo"),
    "redo": ("redo", "", "Redo"),
    "reset-board": ("broom", "", "Clear the board"),
    "play": ("play", "Run", "Runs or pauses the board (F5)"),
    "step": ("step-forward", "Step", "Runs one tick (.)"),
    "reset-run": ("skip-backward", "Reset", "Goes back to before the first tick (Shift+F5)"),
    "why-verdict": ("", "Why?", "Traces the failure to its cause"),
    "next-level": ("arrow-right", "Next", "Goes on to the next level"),
    "adopt-board": ("check", "Use as Solution", "Makes this board the level's own solution"),
    "keep-building": ("", "Keep Building", "Goes back to the board (Esc)"),
    "copy-code": ("", "Copy Code…", "A short text that holds this solution"),
    "save-results": ("", "Save My Results…", "One small file with your boards"),
}
"""The icon, the text and the tooltip of each command's button."""
_COLOURED = ("emitter", "receiver", "toggle", "rotator")
_PRIMARY = ("play", "next-level", "adopt-board")
_LINKS = ("why-verdict", "copy-code", "save-results")
_ALWAYS_SHOWN = ("undo", "redo", "play", "step", "reset-run", "keep-building")


class _PartsBar(Toolbox):
    """The Toolbox as a row of large tiles, which wraps in a narrow window."""

    def __init__(self, editor: BoardEditor) -> None:
        super().__init__(editor.services, _TILE, _ICON)
        self.list.setObjectName("gameParts")
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.show_editor(editor, "")
        self.options.hold(None)
        self.setMaximumWidth(len(self.list.tools) * _TILE.width() + 16)

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self.setFixedHeight(self.list.full_height)


class _TextArea(QScrollArea):
    """Is as tall as its label, and scrolls a text that has no room."""

    def __init__(self, text: QLabel) -> None:
        super().__init__(widgetResizable=True)
        self._text = text
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(text)

    def fit_into(self, width: int, most: int) -> int:
        """Returns the height that it takes."""
        self._text.ensurePolished()
        height, bar = max(self._text.heightForWidth(width), 0), Qt.ScrollBarPolicy
        self.setFixedHeight(min(height, most))
        # A bar that came by itself would narrow the text, and so make itself needed.
        self.setVerticalScrollBarPolicy(
            bar.ScrollBarAlwaysOn if height > most else bar.ScrollBarAlwaysOff
        )
        return self.height()


class GameScreen(QFrame):
    """The board, with the parts below it, and the goal and the run's buttons beside it."""

    def __init__(
        self, editor: BoardEditor, guide: PartGuidePanel, run: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._editor, self._run, self.guide = editor, run, guide
        look = editor.services.look
        self.buttons: dict[str, GameButton] = {}
        """By command. Those of the win's card are in `win_buttons`."""
        self.place, self.title = (ElidedLabel(s, padding=0) for s in ("gameCaption", "gameHeading"))
        self.stars, self.best = StarRow(look, 24), label(style="note")
        self.tick, self.parts = label("Tick 0", "note"), _PartsBar(editor)
        self.failure = FailureCard(look, self._button("why-verdict"))
        self.speed = named(QSlider(Qt.Orientation.Horizontal), "Speed")
        self.speed.setMaximum(len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed.valueChanged.connect(self._set_speed)
        stage = holding(column(row(guide, editor.view, spacing=0), self._dock(), spacing=0))
        body = row(stage, self._side(), spacing=0)
        self._bar = self._top()
        self.setLayout(column(self._bar, Stretch(body), spacing=0))
        self.win_buttons: dict[str, GameButton] = {}
        make = partial(self._button, among=self.win_buttons)
        main = list(map(make, ("keep-building", "adopt-board", "next-level")))
        more = list(map(make, ("copy-code", "save-results")))
        self.win = WinOverlay(self, editor.services, main, more)
        self.failure.hide()
        guide.hide()

    def offer(self, handlers: Handlers) -> None:
        """Hides the buttons of commands that cannot run, and disables those that always show."""
        for id_, button in (*self.buttons.items(), *self.win_buttons.items()):
            if id_ in ("undo", "redo"):
                button.setEnabled(id_ in handlers)
            button.setVisible(id_ in handlers or id_ in _ALWAYS_SHOWN)
        self._share_height()

    def show_run(self) -> None:
        runner = self._editor.runner
        icon, text = ("replay", "Rerun") if runner.verdict else ("play", "Run")
        if runner.is_playing:
            icon, text = "pause", "Pause"
        is_next = not all(self.buttons[id_].isHidden() for id_ in ("next-level", "adopt-board"))
        self.buttons["play"].relabel(icon, text, is_primary=not is_next)
        self.tick.setText(runner.progress or f"Tick {runner.position:,}")
        self.speed.setValue(SPEEDS.index(runner.speed))

    def show_failure(self, verdict: Verdict | None, expected: Expectation | None) -> None:
        if verdict:
            self.failure.show_failure(verdict, expected)
        self.failure.setVisible(bool(verdict))
        self._share_height()

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self._share_height()

    def _share_height(self) -> None:
        """In a low window, a failure and the goal's rows come first, then advice, then the rest."""
        width, goal = _SIDE_WIDTH - 2 * _MARGIN - 1, self._editor.panel
        taken = self._bar.sizeHint().height() + self._controls.sizeHint().height()
        room = self.height() - taken - 2 * _MARGIN - _SPACING
        room -= min(goal.full_height, _LOWEST_GOAL)
        if not self.failure.isHidden():
            room -= self.failure.fit_into(width, room - _SPACING) + _SPACING
        advises = bool(self.advice.text()) and room - _SPACING >= _LOWEST_ADVICE
        if advises:
            most = min(room - _SPACING, _TALLEST_ADVICE)
            room -= self._advice_area.fit_into(width, most) + _SPACING
        self._advice_area.setVisible(advises)
        for text in self._texts:
            height = max(text.heightForWidth(width), 0) or text.sizeHint().height()
            room -= height and height + _SPACING
            text.setVisible(height > 0 and room >= 0)

    def show_hints_left(self, left: int | None) -> None:
        text = "Hint" if left is None else f"Hint ({left})"
        self.buttons["hint"].relabel(_FACES["hint"][0], text)

    def _button(self, id_: str, among: dict[str, GameButton] | None = None) -> GameButton:
        (icon, text, tip), look = _FACES[id_], self._editor.services.look
        button = GameButton(look, icon, text, partial(self._run, id_), is_primary=id_ in _PRIMARY)
        (self.buttons if among is None else among)[id_] = button
        return named(button, text or tip, "gameLink" if id_ in _LINKS else "", tip=tip)

    def _top(self) -> QWidget:
        names = column(self.place, self.title, spacing=0)
        helps = row(*map(self._button, ("hint", "explain-part", "toggle-timeline")), spacing=6)
        history = row(*map(self._button, ("undo", "redo", "reset-board")), spacing=4)
        parts = (
            self._button("show-picker"),
            Stretch(names),
            row(self.best, self.stars),
            history,
            helps,
        )
        return framed(row(*parts, margin=QMargins(14, 6, 14, 6), spacing=16), "gameBar")

    def _dock(self) -> QWidget:
        chips, stock = self._editor.channel_buttons, self._editor.level.stock
        parts = Stretch(self.parts, 1000), column(None, chips, None, spacing=0), None
        frame = framed(row(*parts, margin=QMargins(8, 2, 12, 2), spacing=14), "gameDock")
        chips.setVisible(any(stock.get(item, 1) for item in _COLOURED))
        return frame

    def _side(self) -> QWidget:
        level, goal = self._editor.level, self._editor.panel
        goal.lines.set_chip_side(22 if level.is_stream else 30)
        goal.set_indent(0)
        self.advice = label(level.hint, "gameAdvice", wrap=True)
        self._advice_area = _TextArea(self.advice)
        reset, step, play = map(self._button, ("reset-run", "step", "play"))
        transport = row(reset, step, Stretch(play), spacing=6)
        pace = row(Stretch(FixedLabelBox(self.tick)), label("Speed", "note"), self.speed, spacing=8)
        self.speed.setFixedWidth(100)
        won = map(self._button, ("adopt-board", "next-level"))
        self._controls = column(pace, transport, row(*won, spacing=6), spacing=_SPACING)
        caption, task = (
            label("GOAL", "gameCaption"),
            label(_goal_text(level), "gameText", wrap=True),
        )
        about = holding(column(task, goal.judged, spacing=_SPACING))
        self._texts = about, caption
        parts = caption, self._advice_area, about, Stretch(goal), self.failure, self._controls
        side = framed(column(*parts, margin=_MARGIN, spacing=_SPACING), "gameSide")
        side.setFixedWidth(_SIDE_WIDTH)
        task.setVisible(not (level.tests and level.hint))  # Such a hint states the task.
        return side

    def _set_speed(self, index: int) -> None:
        self._editor.runner.speed = SPEEDS[index]
        self.speed.setToolTip(f"{SPEEDS[index]:,} ticks a second")


def _goal_text(level: Level) -> str:
    if not level.has_goal:
        return "There is none. Build what you like."
    if level.tests:
        return f"Give each step its answer, in {counted(len(level.tests), 'test')}."
    return "Emit these signals, line by line."
