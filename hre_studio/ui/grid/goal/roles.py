"""The controls that choose a level's goal, and mark each channel as input, output or free."""

from functools import partial

from PySide6.QtCore import Qt

from hre_studio.core.fields import Choice, Option
from hre_studio.core.wording import counted
from hre_studio.grid.editing import goals
from hre_studio.grid.editing.goals import ChannelRole, GoalKind
from hre_studio.grid.model.level import CHANNELS, Channel, Level
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.grid.view.channels import ChannelButtons
from hre_studio.ui.widgets.basic import label, named
from hre_studio.ui.widgets.commands import Handlers
from hre_studio.ui.widgets.field_inputs import ChoiceInput

COMMANDS = {
    GoalKind.PATTERN: "goal-pattern",
    GoalKind.PATTERN_WITH_OUTPUTS: "goal-outputs",
    GoalKind.STREAM: "goal-stream",
}
_CAPTIONS = {ChannelRole.INPUT: "in", ChannelRole.OUTPUT: "out", ChannelRole.FREE: "\N{MIDDLE DOT}"}
_MEANINGS = {
    ChannelRole.INPUT: "an input: its signals arrive from the tests",
    ChannelRole.OUTPUT: "an output: its signals are judged",
    ChannelRole.FREE: "free: the board may use it as it likes",
}


class GoalControls:
    """Holds a list of the goals, and a row of chips with the role of each below it."""

    def __init__(self, editor: CanvasEditor[Level]) -> None:
        self._editor, look = editor, editor.services.look
        kinds = Choice(tuple(Option(kind, kind.capitalize()) for kind in GoalKind))
        self.kind = ChoiceInput(kinds, lambda kind, _: self._set_kind(GoalKind(str(kind))), look)
        named(self.kind, "Goal", tip="What the board must do to win")
        self.roles = ChannelButtons(look, "Change the role of {}", self._next_role, 12, 16)
        self._captions = {channel: label(style="role") for channel in CHANNELS}
        for index, caption in enumerate(self._captions.values()):
            caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
            caption.setFixedWidth(20)
            self.roles.grid.addWidget(caption, 1, index)

    def handlers(self) -> Handlers:
        return {command: partial(self._set_kind, kind) for kind, command in COMMANDS.items()}

    def refresh(self) -> None:
        level = self._editor.level
        self.kind.show_value(goals.goal_kind(level))
        for channel, caption in self._captions.items():
            role = goals.role_of(level, channel)
            caption.setText(_CAPTIONS[role])
            tip = f"{channel.capitalize()} is {_MEANINGS[role]}. Click to change that."
            self.roles.buttons[channel].setToolTip(tip)

    def _set_kind(self, kind: GoalKind) -> None:
        editor, before = self._editor, self._editor.level
        editor.perform(lambda: Edit(f"Set goal to {kind}", goals.set_goal_kind(before, kind)))
        if before.has_goal and not editor.level.has_goal:
            editor.say(
                f"Dropped the {'tests' if before.is_stream else 'pattern'}. Undo restores it."
            )

    def _next_role(self, channel: Channel) -> None:
        editor, level = self._editor, self._editor.level
        roles = goals.roles(level)
        role = roles[(roles.index(goals.role_of(level, channel)) + 1) % len(roles)]
        editor.perform(lambda: Edit(f"Make {channel} {role}", goals.set_role(level, channel, role)))
        if lost := goals.signals_on(level, channel):
            editor.say(
                f"Took {counted(lost, f'{channel} signal')} out of the goal. Undo restores it."
            )
