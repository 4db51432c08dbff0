"""The Strengthen Tests dialog, which shows the wrong boards that pass, and adds tests for them."""

from PySide6.QtWidgets import QComboBox

from hre_studio.core.wording import counted
from hre_studio.grid.verification.equivalence import Comparison, compare
from hre_studio.grid.verification.strengthening import Strengthening, strengthen
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid.verification.difference_dialog import DifferenceDialog, other_picture
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import named, row
from hre_studio.ui.widgets.task import Run

_Shown = list[tuple[Picture, Comparison]]


class StrengthenDialog(DifferenceDialog):
    """Searches for boards that pass the tests and yet differ from the designer's."""

    def __init__(self, editor: GridCanvas) -> None:
        super().__init__(editor, "Strengthen Tests", "Add the Tests")
        self._found: Strengthening | None = None
        self._shown: _Shown = []
        self.found_caption.setText("A board that passes, and is wrong")
        chooser = QComboBox(placeholderText="No wrong board yet", minimumContentsLength=24)
        self.wrong = named(chooser, "Wrong boards")
        chooser.currentIndexChanged.connect(lambda index: self.show_other(*self._shown[index]))
        self.lay_out(row(chooser, self.again_button(self._search), None, spacing=8))

    def run(self) -> None:
        self._search()
        found = self._found if dialogs.run(self) else None
        if found and self.apply(Edit("Strengthen tests", found.level)):
            self._canvas.runner.show_test(len(self.level.tests or ()) + 1)

    def _search(self) -> None:
        """Goes on from the tests that earlier searches have added."""
        level, seed = self._found.level if self._found else self.level, self.seed

        def work(run: Run) -> tuple[Strengthening, _Shown]:
            found = strengthen(level, seed=seed, checkpoint=run.checkpoint, progress=run.progress)
            return found, [
                (other_picture(level, board), compare(level, board, checkpoint=run.checkpoint))
                for board in found.exposed
            ]

        self.task.start("Trying other boards…", work, self._searched)

    def _searched(self, result: tuple[Strengthening, _Shown]) -> None:
        self._found, shown = result
        first = len(self._shown)
        self._shown += shown
        self.wrong.addItems([f"Wrong board {n + 1}" for n in range(first, len(self._shown))])
        if shown:
            self.wrong.setCurrentIndex(first)
        added = len(self._found.level.tests or ()) - len(self.level.tests or ())
        if added:
            self.accept_button.setText(f"Add {counted(added, 'Hidden Test')}")
        self.accept_button.setEnabled(added > 0)
        style = "warning" if shown or self._found.left_out else "good"
        self.task.say(self._found.describe(), style)
