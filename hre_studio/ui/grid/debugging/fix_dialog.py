"""The Suggest a Fix dialog, which lists single edits that win or get further."""

from PySide6.QtWidgets import QListWidgetItem

from hre_studio.core.wording import counted
from hre_studio.grid.editing.edits import put
from hre_studio.grid.model.level import Level
from hre_studio.grid.repair.search import Fix, FixResults, find_fixes
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid.solving.dialog import BoardsDialog, board_picture
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import Stretch, column
from hre_studio.ui.widgets.tables import plain_list
from hre_studio.ui.widgets.task import Run

_TRYING = "Trying single edits…"
_LIST_LINES = 7


class FixDialog(BoardsDialog):
    """Shows the board before and after the chosen fix, and applies it as one undo step."""

    def __init__(self, editor: CanvasEditor[Level]) -> None:
        super().__init__(editor, "Suggest a Fix", "Apply", "The board with the edit")
        self._fixes: tuple[Fix, ...] = ()
        self._picked: Fix | None = None
        """The user's own choice, which stays chosen while better fixes arrive."""
        self._drawing = Latest(editor.services.engine, until=self.finished)
        self.own_caption.setText("Now")
        self.found_caption.setText("With the edit")
        self.list = plain_list("Fixes", "list")
        self.list.setFixedHeight(_LIST_LINES * self.fontMetrics().height())
        self.list.currentRowChanged.connect(self._pick)
        self.list.itemDoubleClicked.connect(self.accept)
        self.task.result_published.connect(self._list)
        self.arrange(column(Stretch(self.boards), self.list, spacing=8))
        self.list.setFocus()
        self._preview()

    @property
    def chosen(self) -> Fix | None:
        return self._fixes[self.list.currentRow()] if self._fixes else None

    def run(self) -> None:
        level = self.level

        def work(run: Run) -> FixResults:
            def report(results: FixResults) -> None:
                run.progress(results.share, _TRYING)
                run.publish(results)

            return find_fixes(level, run.checkpoint, report=report)

        self.task.start(_TRYING, work, self._ended)
        if dialogs.run(self) and (fix := self.chosen):
            self.apply(Edit(fix.words.action, put(level, fix.edit), tuple(fix.edit)))

    def _list(self, results: FixResults) -> None:
        if results.fixes == self._fixes:
            return
        self._fixes = fixes = results.fixes
        self.own_caption.setText(f"Now: {results.before.outcome}")
        icon = ("check", "good") if results.wins else ("arrow-right-thin", "warning")
        self.list.blockSignals(True)
        self.list.clear()
        for fix in fixes:
            text = f"{fix.words.action}: {fix.progress.outcome}"
            QListWidgetItem(self.services.look.icon(*icon), text, self.list)
        self.list.setCurrentRow(fixes.index(self._picked) if self._picked in fixes else 0)
        self.list.blockSignals(False)
        self._preview()

    def _pick(self) -> None:
        self._picked = self.chosen
        self._preview()

    def _preview(self) -> None:
        level, fix = self.level, self.chosen
        self.accept_button.setEnabled(bool(fix))

        def draw(_: object) -> tuple[Picture, Picture | None]:
            after = board_picture(put(level, fix.edit), fix.edit) if fix else None
            return board_picture(level, fix.edit if fix else ()), after

        def show(pictures: tuple[Picture, Picture | None]) -> None:
            self.own_view.show_picture(pictures[0])
            self.found_view.show_picture(pictures[1])
            if fix:
                self.found_caption.setText(f"With the edit: {fix.progress.outcome}")

        self._drawing.submit(draw, show)

    def _ended(self, results: FixResults) -> None:
        self._list(results)
        tried = f"Tried {counted(results.tried, 'edit')} of unlocked cells."
        if results.before.wins:
            self.task.say("The board wins already.")
        elif results.wins:
            self.task.say(f"{tried} Each edit in the list wins.")
        elif results.fixes:
            self.task.say(f"{tried} None wins, and these get furthest.")
        else:
            self.task.say(f"{tried} None gets further. Shrink searches for larger changes.")
