"""Shows a table of results, however long, and sorts it on a worker."""

import textwrap
from collections.abc import Hashable, Sequence
from itertools import compress
from operator import itemgetter
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from hre_studio.core.table import BOOLEAN, TEXT, Table
from hre_studio.ui.jobs.worker import Latest, Worker
from hre_studio.ui.widgets.basic import plain_tip
from hre_studio.ui.widgets.tables import plain_table, select_one_row

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_LEFT, _RIGHT = (int(side | _Align.AlignVCenter) for side in (_Align.AlignLeft, _Align.AlignRight))
_MEASURED_ROWS, _WIDEST, _PADDING = 60, 260, 15
_KEYS = "participant", "play", "group", "phase", "level", "switch", "setting", "gate"
"""The columns that tell a row from the others."""


class _ResultsModel(QAbstractTableModel):
    """Words the values of a table as they come into view."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.table = Table((), ())

    def rowCount(self, /, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, /, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def text(self, row: int, column: int) -> str:
        value = self.table.rows[row][column]
        # A mark stands out among empty cells.
        return "" if value is False else self.table.columns[column].in_words(value)

    def data(self, index: _Index, /, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole:
            return self.text(index.row(), index.column())
        if role == _Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role == _Role.ToolTipRole:
            text = self.text(index.row(), index.column())
            return plain_tip(f"{text}\n{self.table.columns[index.column()].help}".strip())
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, /, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == _Role.DisplayRole:
            return textwrap.fill(column.title, 8, break_long_words=False, max_lines=2)
        if role == _Role.TextAlignmentRole:
            return self._alignment(section)
        return plain_tip(column.help) if role == _Role.ToolTipRole else None

    def _alignment(self, column: int) -> int:
        return _LEFT if self.table.columns[column].type in (TEXT, BOOLEAN) else _RIGHT


class ResultsTable(QTableView):
    """Keeps its order, its scroll position and its chosen row when new rows come."""

    row_activated = Signal(object)
    choice_changed = Signal()

    def __init__(self, name: str, worker: Worker) -> None:
        super().__init__(wordWrap=False)
        self.setAlternatingRowColors(True)
        select_one_row(plain_table(self, name, "results"))
        self._model, self._job = _ResultsModel(self), Latest(worker)
        self._unsorted = self._model.table
        self._order: tuple[str, bool] | None = None
        self.setModel(self._model)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._sort_by)
        self.activated.connect(lambda index: self.row_activated.emit(self.table.rows[index.row()]))
        self.selectionModel().selectionChanged.connect(self.choice_changed)

    @property
    def table(self) -> Table:
        """As it is shown."""
        return self._model.table

    @property
    def chosen(self) -> Sequence[Any] | None:
        chosen = self.selectionModel().selection()
        return self.table.rows[chosen.first().top()] if chosen.count() else None

    def show_table(self, table: Table) -> None:
        self._unsorted, order = table, self._order
        key = tuple(compress(self.chosen, _is_key(self.table))) if self.chosen else None
        self._job.submit(lambda _: _sorted(table, order, key), lambda found: self._show(*found))

    def clear(self) -> None:
        self._job.cancel()
        self._unsorted = Table((), ())
        self._show(self._unsorted, None)

    def height_for(self, rows: int) -> int:
        """Returns the height that shows so many rows between a heading and a scroll bar."""
        bar = self.horizontalScrollBar().sizeHint().height()
        return (rows + 2) * self.verticalHeader().defaultSectionSize() + bar

    def release(self) -> None:
        self._job.close()

    def _sort_by(self, column: int, order: Qt.SortOrder) -> None:
        is_descending = order == Qt.SortOrder.DescendingOrder
        self._order = (self.table.columns[column].key, is_descending) if column >= 0 else None
        self.show_table(self._unsorted)

    def _show(self, table: Table, chosen: int | None) -> None:
        bars = {bar: bar.value() for bar in (self.verticalScrollBar(), self.horizontalScrollBar())}
        self._model.beginResetModel()
        self._model.table = table
        self._model.endResetModel()
        header, keys = self.horizontalHeader(), [each.key for each in table.columns]
        column = keys.index(self._order[0]) if self._order and self._order[0] in keys else -1
        with QSignalBlocker(header):
            header.setSortIndicator(column, header.sortIndicatorOrder())
        self._fit_columns()
        if chosen is not None:
            self.selectRow(chosen)
        self.updateGeometries()
        for bar, value in bars.items():
            bar.setValue(value)
        self.choice_changed.emit()

    def _fit_columns(self) -> None:
        """Measures a sample. Qt's own fitting would call into Python many times for each cell."""
        self.ensurePolished()
        count, width = len(self.table.rows), self.fontMetrics().horizontalAdvance
        rows = range(0, count, count // _MEASURED_ROWS + 1)
        for column in range(len(self.table.columns)):
            title = self._model.headerData(column, Qt.Orientation.Horizontal)
            texts = {*title.split("\n"), *(self._model.text(row, column) for row in rows)}
            self.setColumnWidth(column, min(max(map(width, texts)) + _PADDING, _WIDEST))


def _is_key(table: Table) -> list[bool]:
    return [column.key in _KEYS for column in table.columns]


def _sorted(
    table: Table, order: tuple[str, bool] | None, chosen: tuple[Hashable, ...] | None
) -> tuple[Table, int | None]:
    """Returns the table in order, with empty values last, and the place of the chosen row."""
    rows, keys = table.rows, [each.key for each in table.columns]
    if order and order[0] in keys:
        column = table.columns[at := keys.index(order[0])]
        # Text is sorted as it is shown, which for a phase is by its label.
        key = (lambda row: column.in_words(row[at])) if column.type == TEXT else itemgetter(at)
        known = sorted((row for row in rows if row[at] is not None), key=key, reverse=order[1])
        rows = [*known, *(row for row in rows if row[at] is None)]
    is_key = _is_key(table)
    places = (at for at, row in enumerate(rows) if tuple(compress(row, is_key)) == chosen)
    return Table(table.columns, rows), next(places, None) if chosen else None
