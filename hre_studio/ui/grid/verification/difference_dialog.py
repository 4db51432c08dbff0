"""The base of the dialogs that show another board beside the designer's, and where they differ."""

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QLayout, QPushButton

from hre_studio.grid.model.level import Level
from hre_studio.grid.verification.equivalence import Comparison
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid.goal.chip_table import ChipRow, ChipTable, RowMark
from hre_studio.ui.grid.solving.dialog import BoardsDialog, board_picture
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.widgets.basic import Stretch, column, holding, label, row, scrolling


def other_picture(own: Level, other: Level) -> Picture:
    """Draws the other board, with a frame on each cell that differs."""
    return board_picture(other, [p for p in other.places if own.at(p) != other.at(p)])


class DifferenceDialog(BoardsDialog):
    """Shows two boards, and a table of the stream on which they differ."""

    def __init__(self, editor: GridCanvas, title: str, accept_text: str) -> None:
        super().__init__(editor, title, accept_text)
        self.own_view.show_picture(board_picture(self.level))
        editor.runner.pause()
        self._canvas, self.steps = editor, ChipTable(editor.services.look)
        names = (Stretch(label(name, "section")) for name in ("Arrives", "Yours", "The other"))
        captions = row(*names, margin=QMargins(44, 0, 0, 0), spacing=0)
        heading = label("Shortest stream that differs", "heading")
        self._table = holding(column(heading, captions, scrolling(self.steps)))
        self._table.setFixedWidth(340)
        self._table.hide()
        self.boards.addWidget(self._table)

    def lay_out(self, top: QLayout, *buttons: QPushButton) -> None:
        self.arrange(column(top, Stretch(self.boards), spacing=8), *buttons)

    def show_other(self, picture: Picture | None, comparison: Comparison | None) -> None:
        steps = (comparison.steps if comparison else None) or ()
        rows = [ChipRow(str(n), tuple(line or () for line in s)) for n, s in enumerate(steps, 1)]
        marks = {len(rows) - 1: RowMark("not-equal-variant", "error", "The outputs differ.")}
        last = {"Yours": steps[-1].a, "The other": steps[-1].b} if steps else {}
        endless = (whose for whose, output in last.items() if output is None)
        rows += (ChipRow(f"{whose} never ends step {len(steps)}") for whose in endless)
        self.found_view.show_picture(picture)
        self.steps.show_rows(rows, 3)
        self.steps.show_marks(marks, None)
        self._table.setVisible(bool(steps))
