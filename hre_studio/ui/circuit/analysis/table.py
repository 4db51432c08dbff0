"""The Table page: a truth table whose rows set the switches on the canvas."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTableView

from hre_studio.circuit.analysis.overview import Overview
from hre_studio.circuit.analysis.truth_tables import MAX_TABLE_SWITCHES, TruthTable, digits
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Type
from hre_studio.ui.circuit.analysis.page import Page, sentence, show_lines
from hre_studio.ui.circuit.debugging.canvas import SimulationCanvas
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import column
from hre_studio.ui.widgets.tables import plain_table, select_one_row

_Role = Qt.ItemDataRole
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_NARROWEST = 27


class _TruthTableModel(QAbstractTableModel):
    """Has a column for the result, one for each switch and one for each objective."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._level = look, Level()
        self._table: TruthTable | None = None
        self._winners: tuple[str, ...] | None = ()
        self._columns: tuple[int, ...] = ()

    def show(self, level: Level, found: Overview, *, only_winners: bool) -> None:
        self.beginResetModel()
        self._level, self._table = level, found.table
        self._winners = (found.analysis.solutions or ()) if only_winners else None
        self._columns = level.switches + (level.objectives if found.table else ())
        self.endResetModel()

    def setting(self, row: int) -> str:
        if self._winners is None:
            return digits(row, len(self._level.switches))
        return self._winners[row]

    def row_of(self, closed: frozenset[int]) -> int | None:
        setting = "".join("01"[id_ in closed] for id_ in self._level.switches)
        if self._winners is None:
            return int(setting or "0", 2)
        return self._winners.index(setting) if setting in self._winners else None

    def rowCount(self, parent: _Index = _ROOT, /) -> int:
        return 1 << len(self._level.switches) if self._winners is None else len(self._winners)

    def columnCount(self, parent: _Index = _ROOT, /) -> int:
        return 1 + len(self._columns)

    def data(self, index: _Index, /, role: int = _Role.DisplayRole) -> object:
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role not in (_Role.DisplayRole, _Role.ForegroundRole):
            return None
        text, colour = self._cell(self.setting(index.row()), index.column())
        return text if role == _Role.DisplayRole else self._look.theme.colour(colour)

    def headerData(
        self, section: int, orientation: Qt.Orientation, /, role: int = _Role.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        element = self._level.elements[self._columns[section - 1]] if section else None
        if role == _Role.ToolTipRole:
            return element.name if element else "Whether the setting wins"
        if role != _Role.DisplayRole:
            return None
        if element is None:
            return "Win"
        marks: dict[str, str] = {Type.SWITCH: "s", Type.BULB: "☼", Type.SIGN: "⚠"}
        return f"{marks[element.type]}{element.id}"

    def _cell(self, setting: str, column: int) -> tuple[str, str]:
        if 0 < column <= len(setting):
            return setting[column - 1], "text" if setting[column - 1] == "1" else "muted"
        if self._table is None:
            return "✓", "good"
        row = int(setting or "0", 2)
        if not column:
            return "✓" * (self._table.wins >> row & 1), "good"
        objective = self._level.elements[self._columns[column - 1]]
        value = self._table.outputs[objective.id] >> row & 1
        is_wanted = value == (objective.type == Type.BULB)
        return "01"[value], "good" if is_wanted else "muted"


class TablePage(Page):
    title, help = "Table", "The truth table"

    def __init__(self, editor: SimulationCanvas) -> None:
        super().__init__(editor)
        self._found: Overview | None = None
        self._rows = _TruthTableModel(editor.services.look)
        self._is_following = False
        self.only_winners = QCheckBox("Solutions only")
        self.only_winners.clicked.connect(self._refill)
        self.note = sentence("", "note")
        self.view = view = plain_table(QTableView(), "Truth table", "truth")
        view.setModel(self._rows)
        select_one_row(view)
        view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        view.horizontalHeader().setHighlightSections(False)
        view.horizontalHeader().setMinimumSectionSize(_NARROWEST)
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        view.verticalHeader().hide()
        view.verticalHeader().setMinimumSectionSize(1)
        view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 5)
        view.selectionModel().selectionChanged.connect(self._chosen)
        editor.runner.frame_ready.connect(self._follow_canvas)
        self.setLayout(column(column(self.only_winners, self.note, margin=6), view, spacing=0))

    def show_overview(self, found: Overview) -> None:
        self._found = found
        self._refill()

    def retire(self) -> None:
        self._found = None

    def _refill(self) -> None:
        if not (found := self._found):
            return
        analysis, notes = found.analysis, []
        only_winners = found.table is None or self.only_winners.isChecked()
        if found.table is None:
            notes.append(f"Above {MAX_TABLE_SWITCHES} switches, only solutions are listed.")
        if only_winners and analysis.count != (listed := len(analysis.solutions or ())):
            notes.append(f"These are the first {listed:,}." if listed else "They were not counted.")
        show_lines(self.note, notes)
        self.only_winners.setVisible(found.table is not None)
        self._rows.show(self.editor.level, found, only_winners=only_winners)
        widest = max((*analysis.switches, *found.formulas), default=0)
        width = self.view.horizontalHeader().fontMetrics().horizontalAdvance(f"⚠{widest}") + 4
        self.view.horizontalHeader().setMinimumSectionSize(max(width, _NARROWEST))
        self._follow_canvas()

    def _chosen(self) -> None:
        chosen = self.view.selectionModel().selection().indexes()
        if self._found and chosen and not self._is_following:
            self.editor.set_switches(self._rows.setting(chosen[0].row()))

    def _follow_canvas(self) -> None:
        if not self._found:
            return
        self._is_following = True
        if (row := self._rows.row_of(self.editor.runner.state.closed)) is None:
            self.view.clearSelection()
        else:
            self.view.selectRow(row)
        self._is_following = False
