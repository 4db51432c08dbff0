"""The Source dock: the file's lines, which follow the selection and can be retyped."""

from collections.abc import Collection
from itertools import groupby
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView

from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Unreadable
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import plain_tip
from hre_studio.ui.widgets.tables import plain_table

_Index = QModelIndex | QPersistentModelIndex
_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_ROOT = QModelIndex()
_LONGEST_SHOWN = 300
_LONGEST_TYPED = 30_000
_MOST_MARKED = 500


class _SourceModel(QAbstractTableModel):
    retyped = Signal(int, str)

    def __init__(self, level: Level, look: Look, parent: QTableView) -> None:
        super().__init__(parent)
        self.lines, self._look = level.lines, look

    def show_level(self, level: Level) -> None:
        """Updates the rows without a reset, which would lose the scroll position."""
        old, new = len(self.lines), len(level.lines)
        if new > old:
            self.beginInsertRows(_ROOT, old, new - 1)
        elif new < old:
            self.beginRemoveRows(_ROOT, new, old - 1)
        self.lines = level.lines
        if new != old:
            (self.endInsertRows if new > old else self.endRemoveRows)()
        if new:
            self.dataChanged.emit(self.index(0, 0), self.index(new - 1, 0))

    def rowCount(self, parent: _Index = _ROOT, /) -> int:
        return len(self.lines)

    def columnCount(self, parent: _Index = _ROOT, /) -> int:
        return 1

    def flags(self, index: _Index, /) -> Qt.ItemFlag:
        flags = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable
        is_typable = index.isValid() and len(self.lines[index.row()].text) < _LONGEST_TYPED
        return flags | _Flag.ItemIsEditable if is_typable else flags

    def data(self, index: _Index, /, role: int = _Role.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if role == _Role.DisplayRole:
            return line.text[:_LONGEST_SHOWN]
        if role == _Role.EditRole:
            return line.text
        fault = (
            line.record.reason
            if isinstance(line.record, Unreadable)
            else " ".join(line.misspellings)
        )
        if role == _Role.DecorationRole and fault:
            return self._look.icon("close-circle", "error")
        if role == _Role.ToolTipRole:
            return plain_tip(
                f"{line.text[:_LONGEST_SHOWN]}\n{fault or 'Double-click to retype it.'}"
            )
        return None

    def setData(self, index: _Index, value: Any, /, role: int = _Role.EditRole) -> bool:
        if value != self.lines[index.row()].text:
            self.retyped.emit(index.row() + 1, value)
        return True


class SourceView(QTableView):
    lines_chosen = Signal(object)
    """Carries the numbers of the lines that the user has selected."""

    def __init__(self, level: Level, look: Look) -> None:
        super().__init__(wordWrap=False)
        self.setWindowTitle("Source")
        plain_table(self, "Source", "source")
        self.lines = _SourceModel(level, look, self)
        self.setModel(self.lines)
        self.setEditTriggers(QTableView.EditTrigger.EditKeyPressed)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        numbers = self.verticalHeader()
        numbers.setMinimumSectionSize(18)
        numbers.setDefaultSectionSize(18)
        numbers.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        numbers.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.activated.connect(self._retype)
        self.selectionModel().selectionChanged.connect(self._report_choice)

    def show_level(self, level: Level) -> None:
        if level.lines is not self.lines.lines:
            with QSignalBlocker(self):
                self.lines.show_level(level)

    def mark(self, numbers: Collection[int]) -> None:
        selection, rows = QItemSelection(), sorted(numbers)[:_MOST_MARKED]
        for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            adjacent = [number - 1 for _, number in run]
            selection.select(self.lines.index(adjacent[0], 0), self.lines.index(adjacent[-1], 0))
        flags = QItemSelectionModel.SelectionFlag
        with QSignalBlocker(self):
            self.selectionModel().select(selection, flags.ClearAndSelect)
            if rows:
                first = self.lines.index(rows[0] - 1, 0)
                self.selectionModel().setCurrentIndex(first, flags.NoUpdate)
                self.scrollTo(first)

    def flush(self) -> None:
        if field := self.indexWidget(self.currentIndex()):
            self.commitData(field)
            self.closeEditor(field, QAbstractItemDelegate.EndEditHint.NoHint)

    def _retype(self, index: QModelIndex) -> None:
        if self.lines.flags(index) & _Flag.ItemIsEditable and not self.indexWidget(index):
            self.edit(index)

    def _report_choice(self) -> None:
        ranges = self.selectionModel().selection()
        spans = (ranges.at(index) for index in range(ranges.count()))
        self.lines_chosen.emit({n + 1 for s in spans for n in range(s.top(), s.bottom() + 1)})
