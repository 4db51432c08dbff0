"""The Problems dock, which lists the problems of the level in front."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from hre_studio.core.problems import Problem
from hre_studio.core.wording import counted
from hre_studio.ui.editor.kind import MOST_SHOWN, CheckResult
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import column, placeholder, plain_tip, show_unless_empty
from hre_studio.ui.widgets.tables import plain_table, select_one_row

CODE, PLACE, MESSAGE, QUICK_FIX = range(4)
_WRAPPED_ROWS = 40
_ROW_GAP = 6


class Problems(QWidget):
    """A table of problems. A click shows one on the canvas, or applies its quick fix."""

    chosen = Signal(object)
    quick_fix_wanted = Signal(object)
    """Both signals carry a `Problem`."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._rows: list[tuple[Problem, str]] = []
        self.note = placeholder()
        self.table = table = plain_table(QTableWidget(0, 4), "Problems")
        select_one_row(table)
        table.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        table.verticalHeader().hide()
        table.horizontalHeader().hide()
        table.horizontalHeader().setMinimumSectionSize(0)
        table.horizontalHeader().setSectionResizeMode(MESSAGE, QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().sectionResized.connect(self._wrap_rows)
        table.cellClicked.connect(self._clicked)
        table.cellActivated.connect(lambda row, _: self.chosen.emit(self._rows[row][0]))
        self.setLayout(column(table, self.note, spacing=0))
        look.changed.connect(self._refill)

    @property
    def current(self) -> Problem | None:
        rows = self.table.selectionModel().selectedRows()
        return self._rows[rows[0].row()][0] if rows else None

    def choose_next(self) -> None:
        if self._rows:
            row = (self.table.currentRow() + 1) % len(self._rows) if self.current else 0
            self.table.selectRow(row)
            self.chosen.emit(self._rows[row][0])

    def show_report(self, report: CheckResult[Any] | None, otherwise: str) -> None:
        problems: Sequence[Problem] = report.problems if report else ()
        fixes = report.fixes if report else {}
        rows = [(p, fixes[p].label if p in fixes else "") for p in problems[:MOST_SHOWN]]
        note = "" if problems else "No problems." if report else otherwise
        if hidden := len(problems) - len(rows):
            note = f"And {counted(hidden, 'more problem')}, which hre-studio check lists."
        show_unless_empty(self.note, note)
        self.table.setVisible(bool(rows))
        if rows != self._rows:
            self._rows = rows
            self.table.clearSelection()
            self._refill()

    def _refill(self) -> None:
        self.table.setRowCount(len(self._rows))
        for row, (problem, fix) in enumerate(self._rows):
            texts = problem.code, problem.place, problem.message, fix
            items = [QTableWidgetItem(text) for text in texts]
            icon = "close-circle" if problem.is_error else "alert"
            items[CODE].setIcon(self._look.icon(icon, problem.severity))
            items[CODE].setToolTip(problem.severity.capitalize())
            items[PLACE].setForeground(self._look.theme.colour("muted"))
            items[MESSAGE].setToolTip(plain_tip(problem.message))
            if fix:
                items[QUICK_FIX].setIcon(self._look.icon("wrench", "accent"))
                items[QUICK_FIX].setForeground(self._look.theme.colour("accent"))
                items[QUICK_FIX].setToolTip("Click to fix. Undo takes it back.")
            for index, item in enumerate(items):
                self.table.setItem(row, index, item)
        for index in (CODE, PLACE, QUICK_FIX):
            self.table.resizeColumnToContents(index)
        self._wrap_rows()

    def _wrap_rows(self) -> None:
        for row in range(min(len(self._rows), _WRAPPED_ROWS)):
            self.table.setRowHeight(row, self.table.sizeHintForRow(row) + _ROW_GAP)

    def _clicked(self, row: int, index: int) -> None:
        problem, fix = self._rows[row]
        (self.quick_fix_wanted if index == QUICK_FIX and fix else self.chosen).emit(problem)
