"""The balance view, which compares what the groups of a study get."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from hre_studio.circuit.analysis.phrases import percent
from hre_studio.core.wording import duration, listed
from hre_studio.study.balance import METRICS, SAMPLES, GroupBalance, LevelExposure, balance
from hre_studio.study.config.study import Study
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets.basic import column, holding, label, plain_tip, scrolling
from hre_studio.ui.widgets.tables import plain_table

_NONE = "\u2013"
_ROW_HEIGHT = 21
_MOST_POSITIONS, _MOST_LEVELS = 40, 300
_Row = tuple[str, str, Callable[[GroupBalance], str]]


class BalanceView(QWidget):
    """A table with a column for each group, and one of the levels of the chosen group."""

    def __init__(self, editor: Editor[Study]) -> None:
        super().__init__()
        self._look = editor.services.look
        self._job = Latest(editor.services.analyses, until=editor.closed)
        self._groups: Sequence[GroupBalance] = ()
        self.summary, self.levels = _table("Groups"), _table("Levels of the group")
        self.summary.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.summary.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectColumns)
        self.summary.itemSelectionChanged.connect(self._show_levels)
        self.note, self.caption = label(style="note", wrap=True), label(style="heading", wrap=True)
        title = label("What a participant of each group gets", "heading")
        parts = title, self.summary, self.note, self.caption, self.levels, None
        self.setLayout(column(scrolling(holding(column(*parts, margin=10, spacing=6)))))
        self._look.changed.connect(self._show_levels)

    def show_study(self, study: Study | None) -> None:
        """None stops the work, while the view is hidden."""
        self._job.cancel()
        if study:
            self.note.setText("Measuring the levels…")
            self._job.submit(partial(balance, study), self._show_groups)

    def _show_groups(self, groups: Sequence[GroupBalance]) -> None:
        table, rows, self._groups = self.summary, _rows(), groups
        chosen = min(max(table.currentColumn(), 0), len(groups) - 1)
        table.setColumnCount(len(groups))
        table.setRowCount(len(rows))
        for at, group in enumerate(groups):
            table.setHorizontalHeaderItem(at, _cell(group.group[:40], "Click to see its levels."))
        for line, (title, help_, text) in enumerate(rows):
            table.setVerticalHeaderItem(line, _head(title, help_))
            for at, group in enumerate(groups):
                table.setItem(line, at, _cell(text(group), help_))
        table.selectColumn(chosen)
        _fit(table, 110)
        self._show_levels()

    def _show_levels(self) -> None:
        at, table = self.summary.currentColumn(), self.levels
        group = self._groups[at] if 0 <= at < len(self._groups) else None
        levels = group.levels[:_MOST_LEVELS] if group else ()
        self.note.setText(_note(group) if group else "The study has no group.")
        self.caption.setText(f"How often {group.group} sees each level, and where" if group else "")
        last = min(max((max(level.positions) for level in levels), default=0), _MOST_POSITIONS)
        heads = [
            ("Seen by", "The share of participants who get it. Over 100%, it comes repeatedly."),
            ("Starts solved", "The chance that its switches start in a winning position."),
            ("Mean position", "Among the levels of the session, from 1."),
            *((f"#{n}", f"The chance that it is level number {n}.") for n in range(1, last + 1)),
        ]
        table.setRowCount(len(levels))
        table.setColumnCount(len(heads))
        for index, head in enumerate(heads):
            table.setHorizontalHeaderItem(index, _cell(*head))
        for line, level in enumerate(levels):
            name = self.fontMetrics().elidedText(level.name, Qt.TextElideMode.ElideMiddle, 200)
            table.setVerticalHeaderItem(line, _head(name, level.name))
            for index, item in enumerate(self._cells(level, last)):
                item.setToolTip(plain_tip(heads[index][1]))
                table.setItem(line, index, item)
        self.caption.setVisible(bool(levels))
        table.setVisible(bool(levels))
        _fit(table, 40)

    def _cells(self, level: LevelExposure, last: int) -> Iterator[QTableWidgetItem]:
        yield from map(_cell, (_chance(level.seen), _chance(level.starts_solved)))
        yield _cell(_number(level.mean_position))
        for position in range(1, last + 1):
            item = _cell(_chance(chance) if (chance := level.positions.get(position, 0)) else "")
            if chance:
                item.setBackground(self._look.theme.colour("accent", 0.08 + 0.35 * min(chance, 1)))
            yield item


def _rows() -> list[_Row]:
    averaged = "The mean of the levels that the group plays, and their range."
    return [
        (
            "Levels",
            "How many a participant gets on average, with one pass through a qualification.",
            lambda group: _NONE if group.fault else _number(group.level_count),
        ),
        *(
            (m.title.replace("\xad", ""), f"{m.help} {averaged}", partial(_spread, m.key))
            for m in METRICS
        ),
        (
            "A level starts solved",
            "The chance that a level which a participant gets needs no click.",
            lambda group: _chance(group.starts_solved),
        ),
        (
            "Any level starts solved",
            "The share of participants who get at least one such level.",
            lambda group: _chance(group.any_solved),
        ),
        (
            "Timed phases",
            "The sum of the time limits of the group's phases.",
            lambda group: duration(group.length.timed) if group.length.timed else _NONE,
        ),
        (
            "Longest session",
            "From the first phase until the last time limit ends play, over all skill branches "
            "and with the pause. Consent and surveys come on top.",
            lambda group: "No limit" if (s := group.length.longest) is None else duration(s),
        ),
    ]


def _note(group: GroupBalance) -> str:
    method = "are exact, over all draws" if group.is_exact else f"come from {SAMPLES:,} draws"
    text = f"The figures of {group.group} {method}."
    if group.fault:
        text = f"{group.group} cannot be drawn. {group.fault}"
    elif any(level.starts_solved is None for level in group.levels):
        text += " Some are left out, since a level is missing, faulty or too complex."
    if group.length.longest is None and group.length.unlimited:
        text += f" No time limit ends {listed(group.length.unlimited)}."
    return text


def _spread(key: str, group: GroupBalance) -> str:
    if (spread := group.metrics.get(key)) is None:
        return _NONE
    mean, low, high = map(_number, spread)
    return mean if low == high else f"{mean}  ({low}{_NONE}{high})"


def _number(value: float) -> str:
    return f"{value:.3g}" if value >= 1e6 else f"{round(value, 2):g}"


def _chance(chance: float | None) -> str:
    return _NONE if chance is None else percent(round(chance, 9))


def _table(name: str) -> QTableWidget:
    table = plain_table(QTableWidget(), name, "list")
    table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
    table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    table.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
    table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
    table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    table.verticalHeader().setHighlightSections(False)
    return table


def _fit(table: QTableWidget, least_width: int) -> None:
    """Makes it as tall as its rows, so that the view scrolls as one page."""
    table.horizontalHeader().setMinimumSectionSize(least_width)
    table.resizeColumnsToContents()
    frame = (
        table.horizontalHeader().sizeHint().height()
        + table.horizontalScrollBar().sizeHint().height()
    )
    table.setFixedHeight(table.verticalHeader().length() + frame)


def _cell(text: str, tip: str = "") -> QTableWidgetItem:
    item = _head(text, tip)
    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    return item


def _head(text: str, tip: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(plain_tip(tip))
    return item
