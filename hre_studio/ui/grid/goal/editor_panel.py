"""The designer's Goal panel, which adds the choice of the goal and the edits of its table."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QMargins, Qt
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from hre_studio.grid.editing.goals import goal_kind
from hre_studio.grid.model.level import Level
from hre_studio.ui.grid import menus
from hre_studio.ui.grid.goal import roles
from hre_studio.ui.grid.goal.editing import ChipEditing
from hre_studio.ui.grid.goal.panel import GoalPanel
from hre_studio.ui.grid.goal.pattern_editing import PatternEditing
from hre_studio.ui.grid.goal.stream_editing import StreamEditing
from hre_studio.ui.grid.verification.commands import verification_handlers
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.grid.view.channels import ChannelButtons
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import IconButton, Stretch, holding, named, row
from hre_studio.ui.widgets.commands import Handlers

_FOR_PATTERN = {
    "add-line": ("playlist-plus", "Add a line"),
    "remove-line": ("playlist-remove", "Remove the line"),
    "line-up": ("arrow-up", "Move the line up"),
    "line-down": ("arrow-down", "Move the line down"),
    "type-pattern": ("text-box-edit-outline", "Type or paste the pattern as text"),
    "take-pattern": ("import", "Take the pattern from what the board emits"),
}
_FOR_STREAM = {
    "add-step": ("playlist-plus", "Add a step"),
    "remove-step": ("playlist-remove", "Remove the step"),
    "step-up": ("arrow-up", "Move the step up"),
    "step-down": ("arrow-down", "Move the step down"),
    "add-test": ("plus-box-outline", "Add an empty test"),
    "remove-test": ("minus-box-outline", "Remove the test"),
    "hide-test": ("eye-off-outline", "Hide the test from the player, or open it"),
    "type-tests": ("text-box-edit-outline", "Type or paste the tests as text"),
    "fill-outputs": ("import", "Fill in the outputs from what the board does"),
}
_LEAST_TABLE_HEIGHT = 182
"""Room for a test's heading and six steps."""


class GoalEditorPanel(GoalPanel):
    """Edits the goal. The test with the chosen step is the one on the Timeline."""

    def __init__(self, editor: GridCanvas) -> None:
        super().__init__(editor)
        look = editor.services.look
        self._pattern = PatternEditing(editor, self._follow_cursor)
        self._tests = StreamEditing(editor, self._follow_cursor)
        self._controlled: object = None
        self.goal = roles.GoalControls(editor)
        self.chips = ChannelButtons(look, "Add {}", lambda c: self._editing.add(c), 12, 16)
        self.buttons: dict[str, IconButton] = {}
        self._pattern_bar, self._stream_bar = map(self._bar, (_FOR_PATTERN, _FOR_STREAM))
        tip = "Make tests, strengthen them, and compare boards"
        self.tools = named(QToolButton(), "", "link", tip=tip)
        self.tools.setText("Tools")
        self.tools.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tools.clicked.connect(self._show_tools)
        top = row(Stretch(self.goal.kind), self.tools, margin=QMargins(6, 0, 6, 2))
        self._layout.insertLayout(0, top)
        self._layout.insertWidget(1, self.goal.roles, alignment=Qt.AlignmentFlag.AlignHCenter)
        self._layout.addWidget(self.chips, alignment=Qt.AlignmentFlag.AlignHCenter)
        self._layout.addWidget(self._pattern_bar)
        self._layout.addWidget(self._stream_bar)
        self.lines.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.lines.chip_clicked.connect(self._remove_chip)
        self.lines.key_pressed.connect(lambda key: self._editing.press(key))
        self._runner.test_chosen.connect(self._follow_timeline)
        self._runner.frame_ready.connect(self._follow_failure)

    def handlers(self) -> Handlers:
        return self.goal.handlers() | self._editing.handlers() | verification_handlers(self._editor)

    def checked(self) -> list[str]:
        hidden = ["hide-test"] if self._tests.is_hidden else []
        return [roles.COMMANDS[goal_kind(self._editor.level)], *hidden]

    def refresh(self) -> None:
        super().refresh()
        level = self._editor.level
        if self._controlled != (controlled := (level.inputs, level.outputs, level.is_stream)):
            self._controlled = controlled
            self.goal.refresh()
            self.goal.roles.setVisible(level.outputs is not None)
            self.tools.setVisible(level.is_stream)
            self._pattern_bar.setVisible(not level.is_stream)
            self._stream_bar.setVisible(level.is_stream)
            self._area.setMinimumHeight(_LEAST_TABLE_HEIGHT if level.is_stream else 0)
            for channel, button in self.chips.buttons.items():
                button.setVisible(channel in level.inputs or channel in level.judged)
        self._show_cursor()

    @property
    def _editing(self) -> ChipEditing:
        return self._tests if self._editor.level.is_stream else self._pattern

    def _channels_text(self, level: Level) -> str:
        return ""

    def _empty_text(self, level: Level) -> str:
        if level.is_stream and not (level.inputs and level.outputs):
            return "Click chips above to mark in and out."
        if not level.judged:
            return "Click a chip above to mark an output."
        return f"No {'tests' if level.is_stream else 'pattern'} yet: click a chip below."

    def _may_scroll_back(self) -> bool:
        return super()._may_scroll_back() and not self.lines.hasFocus()

    def _bar(self, buttons: Mapping[str, tuple[str, str]]) -> QWidget:
        for id_, (icon, tip) in buttons.items():
            run = partial(self._run, id_)
            self.buttons[id_] = IconButton(self._editor.services.look, icon, tip, run)
            self.buttons[id_].setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made = [self.buttons[id_] for id_ in buttons]
        return holding(row(*made[:4], None, *made[4:], margin=2, spacing=0))

    def _run(self, command: str) -> None:
        if handler := self.handlers().get(command):
            handler()

    def _show_tools(self) -> None:
        menu, handlers = QMenu(self), self.handlers()
        for command in menus.TEST_TOOLS:
            if command:
                action = menu.addAction(command.text, partial(self._run, command.id))
                action.setEnabled(command.id in handlers)
            else:
                menu.addSeparator()
        dialogs.pop_up(menu, self.tools.mapToGlobal(self.tools.rect().bottomLeft()))

    def _click(self, row: int, column: int) -> None:
        if self._editor.level.is_stream:
            test, step = self._stream.step_at(row)
            self._tests.choose_step(test - 1, max(step - 1, 0), column if step else 0)
        else:
            self._pattern.choose(row)

    def _remove_chip(self, row: int, column: int, index: int) -> None:
        self._click(row, column)
        self._editing.remove(index)

    def _show_cursor(self) -> int:
        test, step = self._tests.place
        row, column = self._pattern.row, 0
        if self._editor.level.is_stream:
            row, column = self._stream.row_of(test + 1, step + 1) or 0, self._tests.column
        self.lines.show_chosen((row, column))
        handlers = self.handlers()
        for id_, button in self.buttons.items():
            button.setEnabled(id_ in handlers)
        return row

    def _follow_cursor(self) -> None:
        row = self._show_cursor()
        if self._editor.level.tests:
            self._runner.show_test(self._tests.place[0] + 1)
        if self.lines.rows:
            test, step = self._tests.place
            if self._editor.level.tests and not step and not self._is_in_view(row):
                # From below, so that the steps after the first come into view too.
                self._scroll_to(len(self.lines.rows) - 1)
                self._scroll_to(self._stream.headings.get(test + 1, row))
            self._scroll_to(row)
        self._editor.commands_changed.emit()

    def _is_in_view(self, row: int) -> bool:
        top = self.lines.row_rect(row).top() - self._area.verticalScrollBar().value()
        return 0 <= top < self._area.viewport().height()

    def _follow_timeline(self, test: int) -> None:
        if test != self._tests.place[0] + 1:
            self._tests.choose_step(test - 1, 0)

    def _follow_failure(self) -> None:
        """Chooses the test that the runner has gone to by itself, unless one is being typed."""
        test = self._runner.test - 1
        if self._editor.level.tests and test != self._tests.place[0] and not self.lines.hasFocus():
            self._tests.go_to_test(test)
            self._show_cursor()
            self._editor.commands_changed.emit()
