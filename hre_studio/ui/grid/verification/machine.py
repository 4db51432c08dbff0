"""The State Machine dialog: the smallest machine that does what the board does."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from hre_studio.core.budget import TooComplex
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.verification.state_machine import StateMachine, state_machine
from hre_studio.ui.editor.preview_dialog import PreviewDialog
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid.verification import diagram
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import Stretch, row
from hre_studio.ui.widgets.tables import plain_table
from hre_studio.ui.widgets.task import Run

_MOST_ROWS = 1000
_COLUMNS = "State", "Arrives", "Emitted", "Next"


class MachineDialog(PreviewDialog):
    """Shows the board's state machine as a table, and as a diagram if that can be read."""

    def __init__(self, editor: GridCanvas) -> None:
        super().__init__(editor.view, editor.services, "State Machine", "Close")
        editor.runner.pause()
        self._level = editor.level
        self.view = self.picture_view("State diagram")
        self.table = plain_table(QTableWidget(0, len(_COLUMNS)), "Transitions", "list")
        self.table.setHorizontalHeaderLabels(_COLUMNS)
        self.table.setMinimumWidth(300)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(22)
        self.arrange(row(Stretch(self.view), self.table, spacing=12))
        self.accept_button.setEnabled(True)
        self.cancel_button.hide()

    def run(self) -> None:
        level = self._level

        def work(run: Run) -> tuple[StateMachine, Picture | None]:
            try:
                machine = state_machine(level, checkpoint=run.checkpoint)
            except TooComplex:
                raise Refusal("The board has too many states to list.") from None
            return machine, diagram.diagram_of(machine) if diagram.is_readable(machine) else None

        self.task.start("Exploring the states…", work, self._show)
        dialogs.run(self)

    def _show(self, result: tuple[StateMachine, Picture | None]) -> None:
        machine, picture = result
        self.view.show_picture(picture)
        self.view.setVisible(picture is not None)
        self.table.setRowCount(len(listed := machine.transitions[:_MOST_ROWS]))
        for index, (source, inputs, outputs, target) in enumerate(listed):
            signals = map(diagram.in_letters, (inputs, outputs))
            for column, text in enumerate((source, *signals, "" if target is None else target)):
                item = QTableWidgetItem(str(text))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.table.setItem(index, column, item)
        note = "An arrow is a step: what arrives / what is emitted."
        if not picture:
            note = (
                f"A diagram has up to {diagram.MOST_STATES} states and {diagram.MOST_TRANSITIONS} "
                f"transitions. The table lists {len(listed):,} of {len(machine.transitions):,}."
            )
        self.task.say(f"The board behaves as {counted(machine.states, 'state')}. {note}")
