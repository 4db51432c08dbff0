"""The Suggest a Fix dialog, which lists single edits that win or get further."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hre_studio.core.wording import counted
from hre_studio.grid.editing.edits import put
from hre_studio.grid.model.level import Level
from hre_studio.grid.repair.search import Fix, FixResults, find_fixes
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.preview_dialog import PreviewDialog, apply_result
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid.solving.dialog import board_picture
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import Stretch, column, label, named, row
from hre_studio.ui.widgets.task import Run

_TRYING = "Trying single edits…"
_LIST_LINES = 7


class FixDialog(PreviewDialog):
    """Shows the board before and after the chosen fix, and applies it as one undo step."""

    def __init__(self, editor: CanvasEditor[Level]) -> None:
        super().__init__(editor.view, editor.services, "Suggest a Fix", "Apply")
        self._editor, self._level = editor, editor.level
        self._fixes: tuple[Fix, ...] = ()
        self._picked: Fix | None = None
        """The user's own choice, which stays chosen while better fixes arrive."""
        self._drawing = Latest(editor.services.engine)
        self.finished.connect(lambda: self._drawing.close())
        self.before_caption = label("Now", "heading")
        self.after_caption = label("With the edit", "heading")
        self.before_view = self.picture_view("Your board")
        self.after_view = self.picture_view("The board with the edit")
        self.list = named(QListWidget(), "Fixes", "list")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFixedHeight(_LIST_LINES * self.fontMetrics().height())
        self.list.currentRowChanged.connect(self._pick)
        self.list.itemDoubleClicked.connect(self.accept)
        self.task.result_published.connect(self._list)
        halves = row(
            Stretch(column(self.before_caption, self.before_view)),
            Stretch(column(self.after_caption, self.after_view)),
            spacing=12,
        )
        self.arrange(column(Stretch(halves), self.list, spacing=8))
        self.list.setFocus()
        self._preview()

    @property
    def chosen(self) -> Fix | None:
        return self._fixes[self.list.currentRow()] if self._fixes else None

    def run(self) -> None:
        level = self._level

        def work(run: Run) -> FixResults:
            def report(results: FixResults) -> None:
                run.progress(results.share, _TRYING)
                run.publish(results)

            return find_fixes(level, run.checkpoint, report=report)

        self.task.start(_TRYING, work, self._ended)
        if dialogs.run(self) and (fix := self.chosen):
            edit = Edit(fix.words.action, put(level, fix.edit), tuple(fix.edit))
            apply_result(self._editor, level, edit)

    def _list(self, results: FixResults) -> None:
        if results.fixes == self._fixes:
            return
        self._fixes = fixes = results.fixes
        self.before_caption.setText(f"Now: {results.before.outcome}")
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
        level, fix = self._level, self.chosen
        self.accept_button.setEnabled(bool(fix))

        def draw(_: object) -> tuple[Picture, Picture | None]:
            after = board_picture(put(level, fix.edit), fix.edit) if fix else None
            return board_picture(level, fix.edit if fix else ()), after

        def show(pictures: tuple[Picture, Picture | None]) -> None:
            self.before_view.show_picture(pictures[0])
            self.after_view.show_picture(pictures[1])
            if fix:
                self.after_caption.setText(f"With the edit: {fix.progress.outcome}")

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
