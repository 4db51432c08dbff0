"""The dialog that builds a circuit from expressions or from a clicked truth table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from hre_studio.circuit.model.level import Level
from hre_studio.circuit.synthesis import DONT_CARE, FunctionError, Functions, build, parse
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted
from hre_studio.ui.circuit.create.dialog import CircuitDialog
from hre_studio.ui.editor.services import Services
from hre_studio.ui.jobs.timers import single_shot
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import IconButton, column, holding, label, named, row
from hre_studio.ui.widgets.dialogs import plain_button
from hre_studio.ui.widgets.tables import plain_table

_KINDS = ("Bulb", "Sign")
_MOST_OBJECTIVES = 6
_MOST_TABULATED = 8
_DEBOUNCE_MS = 350
_HELP = (
    "Type a & !(b | c), AB' + C, m(1, 4) + d(3) or a truth table such as 01-0. "
    "Or click the table, and right-click for a don't-care."
)


class _ObjectiveRow(QWidget):
    def __init__(self, dialog: "BuildDialog", text: str) -> None:
        super().__init__()
        self.kind = named(QComboBox(), "Kind of objective")
        self.kind.addItems(_KINDS)
        self.function = named(QLineEdit(text, maxLength=1 << 17), "Function")
        self.remove = IconButton(dialog.services.look, "close", "Remove", lambda: dialog.drop(self))
        self.kind.activated.connect(dialog.reread)
        self.function.textEdited.connect(dialog.reread)
        self.setLayout(row(self.kind, self.function, self.remove))

    @property
    def is_bulb(self) -> bool:
        return self.kind.currentIndex() == 0


class BuildDialog(CircuitDialog):
    def __init__(self, parent: QWidget, services: Services) -> None:
        super().__init__(parent, services, "Build from Functions", "Open in New Tab")
        self.objectives: list[_ObjectiveRow] = []
        self._functions: Functions | None = None
        self._rows = column()
        self._debounce = single_shot(self, self._build, _DEBOUNCE_MS)
        self.finished.connect(self._debounce.stop)
        self.add_button = plain_button("Add Objective", lambda: self._add(self._blank()))
        tip = "Another number turns the functions into truth tables of that size"
        self.switches = named(QSpinBox(minimum=1, maximum=16), "Switches", tip=tip)
        self.switches.setKeyboardTracking(False)
        self.switches.valueChanged.connect(self._resize_tables)
        self.tally = label(style="note")
        self.table = self._make_table()
        sizes = row(self.add_button, None, label("Switches"), self.switches)
        help_ = label(_HELP, "note", wrap=True)
        side = holding(column(help_, self._rows, sizes, self.table, self.tally, spacing=6))
        side.setFixedWidth(340)
        self.arrange(row(side, self.preview, spacing=12))
        self._add("a & !(b | c)")

    def drop(self, objective: _ObjectiveRow) -> None:
        self.objectives.remove(objective)
        objective.hide()
        objective.deleteLater()
        self.reread()

    def reread(self) -> None:
        self.clear_result()
        self._debounce.stop()
        self.add_button.setEnabled(len(self.objectives) < _MOST_OBJECTIVES)
        for objective in self.objectives:
            objective.remove.setEnabled(len(self.objectives) > 1)
        try:
            self._functions = parse(*self._texts())
        except Refusal as refusal:
            self._functions = None
            self.task.say(self._with_position(refusal), "error")
        else:
            self._debounce.start()
        self._fill_table()

    def _make_table(self) -> QTableWidget:
        table = plain_table(QTableWidget(), "Truth table", "list")
        table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        table.horizontalHeader().setMinimumSectionSize(24)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(22)
        table.cellClicked.connect(self._flip)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._flip_care)
        return table

    def _add(self, text: str) -> None:
        self.objectives.append(objective := _ObjectiveRow(self, text))
        self._rows.addWidget(objective)
        objective.function.setFocus()
        objective.function.selectAll()
        self.reread()

    def _blank(self) -> str:
        count = len(self._functions.variables) if self._functions else 0
        return "1" * (1 << count if count <= _MOST_TABULATED else 1)

    def _in_order(self) -> list[_ObjectiveRow]:
        return sorted(self.objectives, key=lambda objective: not objective.is_bulb)

    def _texts(self) -> tuple[list[str], list[str]]:
        bulbs = [o.function.text() for o in self.objectives if o.is_bulb]
        return bulbs, [o.function.text() for o in self.objectives if not o.is_bulb]

    def _with_position(self, refusal: Refusal) -> str:
        if not isinstance(refusal, FunctionError) or not refusal.column or "“" in refusal.reason:
            return str(refusal)
        text = self._in_order()[refusal.index].function.text().rstrip()
        before = text[: refusal.column - 1]
        is_within = before.strip() and before != text
        return f"{refusal} It is after “{before[-16:]}”." if is_within else str(refusal)

    def _build(self) -> None:
        self.make("Building…", partial(build, *self._texts()))

    def _fill_table(self) -> None:
        functions, table = self._functions, self.table
        self.switches.setEnabled(functions is not None)
        if functions is None:
            self.tally.clear()
            table.setRowCount(0)
            table.setColumnCount(0)
            return
        count = len(functions.variables)
        with QSignalBlocker(self.switches):
            self.switches.setValue(count)
        fewest, most = functions.solutions[0], functions.solutions[-1]
        span = "" if fewest == most else f"{fewest:,} to "
        tally = f"{span}{counted(most, 'solution')} of {counted(1 << count, 'setting')}."
        is_shown = count <= _MOST_TABULATED
        self.tally.setText(tally if is_shown else f"{tally} Too many for a table.")
        headings = [*functions.variables, *self._headings(functions)]
        table.setColumnCount(len(headings))
        table.setHorizontalHeaderLabels(headings)
        table.setRowCount(1 << count if is_shown else 0)
        for setting in range(table.rowCount()):
            digits = f"{setting:0{count}b}"[:count] + "".join(t[setting] for t in functions.tables)
            for at, digit in enumerate(digits):
                table.setItem(setting, at, self._item(digit, is_output=at >= count))

    def _headings(self, functions: Functions) -> list[str]:
        numbered = [
            f"{kind} {number}"
            for kind, texts in zip(_KINDS, self._texts(), strict=True)
            for number in range(1, len(texts) + 1)
        ]
        return [name or other for name, other in zip(functions.names, numbered, strict=True)]

    def _item(self, digit: str, *, is_output: bool) -> QTableWidgetItem:
        item, theme = QTableWidgetItem(digit), self.services.look.theme
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        item.setForeground(theme.colour("text" if is_output else "muted"))
        if is_output:
            item.setBackground(theme.colour("chosen" if digit == "1" else "panel"))
        return item

    def _flip(self, setting: int, at: int) -> None:
        self._change_cell(setting, at, lambda digit: "0" if digit == "1" else "1")

    def _flip_care(self, point: QPoint) -> None:
        cell = self.table.indexAt(point)
        self._change_cell(cell.row(), cell.column(), lambda d: "0" if d == DONT_CARE else DONT_CARE)

    def _change_cell(self, setting: int, at: int, change: Callable[[str], str]) -> None:
        """Rewrites the function as a truth table, naming its variables if they would be lost."""
        functions = self._functions
        if not functions or (index := at - len(functions.variables)) < 0:
            return
        old, name = functions.tables[index], functions.names[index]
        digits = old[:setting] + change(old[setting]) + old[setting + 1 :]
        field = self._in_order()[index].function
        for heading in (name, f"{name or 'F'}({', '.join(functions.variables)})"):
            field.setText(f"{heading} = {digits}" if heading else digits)
            self.reread()
            if self._functions and self._functions.variables == functions.variables:
                break

    def _resize_tables(self, count: int) -> None:
        """Adds switches that change nothing, or removes the last ones, taking them as open."""
        if functions := self._functions:
            size, rows = 1 << count, (self._in_order(), functions.names, functions.tables)
            for objective, name, table in zip(*rows, strict=True):
                digits = "".join(table[k * len(table) // size] for k in range(size))
                objective.function.setText(f"{name} = {digits}" if name else digits)
            self.reread()


def ask_for_build(parent: QWidget, services: Services) -> dict[str, Level]:
    dialog = BuildDialog(parent, services)
    return {"Built": dialog.level} if dialogs.run(dialog) and dialog.level else {}
