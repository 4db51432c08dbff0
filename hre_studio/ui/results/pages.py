"""The pages of the results tab that hold one table, and the base class of all its pages."""

from abc import abstractmethod
from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSplitter, QTabBar, QWidget

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.table import Table
from hre_studio.results.levels import LevelKey
from hre_studio.results.selection import Selection
from hre_studio.results.tables.plays import plays_table
from hre_studio.results.tables.summaries import levels_table, phases_table
from hre_studio.ui.editor.services import Services
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.results.table_view import ResultsTable
from hre_studio.ui.widgets.basic import ElidedLabel, column, label, placeholder, row
from hre_studio.ui.widgets.commands import Handlers


def show_tabs(bar: QTabBar, is_shown: Mapping[int, bool]) -> None:
    # A call that changes nothing makes Qt forget to lay out the earlier changes.
    for index, is_wanted in is_shown.items():
        if bar.isTabVisible(index) != is_wanted:
            bar.setTabVisible(index, is_wanted)
            bar.updateGeometry()


class ResultsPage(QWidget):
    """Shows the selected plays in one way. It computes on a worker, and only while in front."""

    commands_changed = Signal()
    title: str
    hint: str
    """For the status bar."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._job = Latest(services.analyses)
        self._selection: Selection | None = None
        self._is_stale = False

    @abstractmethod
    def _update(self, selection: Selection) -> None:
        """Starts the work that fills the page."""

    def handlers(self) -> Handlers:
        return {}

    def show_selection(self, selection: Selection) -> None:
        self._selection = selection
        self.refresh()

    def refresh(self) -> None:
        self._is_stale = not self.isVisible()
        if self._selection and not self._is_stale:
            self._update(self._selection)

    def release(self) -> None:
        self._job.close()
        self._selection = None
        for table in self.findChildren(ResultsTable):
            table.release()

    def showEvent(self, event: QShowEvent, /) -> None:
        if self._is_stale:
            self.refresh()


class OneLevelPage(ResultsPage):
    """A page about one level at a time, with a side bar."""

    def __init__(self, services: Services, noun: str, if_none: str) -> None:
        super().__init__(services)
        self.wanted: LevelKey | None = None
        self._keys: list[LevelKey] = []
        self.chooser = QComboBox(maxVisibleItems=20)
        self.chooser.setAccessibleName(noun)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chooser.setMaximumWidth(320)
        self.chooser.activated.connect(lambda index: self.show_level(self._keys[index]))
        self.summary, self.note, self._body = ElidedLabel(), placeholder(if_none), QWidget()

    def lay_out(self, main: QWidget, side: QWidget, side_width: int) -> None:
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(main)
        splitter.addWidget(side)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([2 * side_width, side_width])
        top = row(self.chooser, self.summary, margin=6, spacing=12)
        top.setStretch(1, 1)
        self._body.setLayout(body := column(top, splitter, spacing=0))
        self.setLayout(page := column(self.note, self._body))
        for layout in (body, page):
            layout.setStretch(1, 1)
        self.note.hide()

    def show_level(self, key: LevelKey) -> None:
        self.wanted = key
        self.refresh()

    def offer(self, labels: Mapping[LevelKey, str], shown: LevelKey | None) -> None:
        self._keys = list(labels)
        self.note.setVisible(not shown)
        self._body.setVisible(bool(shown))
        self.chooser.clear()
        self.chooser.addItems(list(labels.values()))
        self.chooser.setCurrentIndex(self._keys.index(shown) if shown else -1)
        self.commands_changed.emit()


class _OneTablePage(ResultsPage):
    """A page that is one table."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.view = ResultsTable(self.title, services.engine, key_columns=2)
        self.view.choice_changed.connect(self.commands_changed)
        self.setFocusProxy(self.view)
        self._layout = column(self.view, spacing=0)
        self.setLayout(self._layout)

    def _fill(self, make: Callable[[Checkpoint], Table]) -> None:
        self._job.submit(make, self.view.show_table)


class PlaysPage(_OneTablePage):
    """Lists every play."""

    title = "Plays"
    hint = "Double-click a play to replay it. Click a heading to sort."

    def _update(self, selection: Selection) -> None:
        self._fill(lambda _: _plays_for_people(selection))


def _plays_for_people(selection: Selection) -> Table:
    """Leaves out the columns that say nothing here. Each row ends with its play."""
    rows, results = selection.rows, selection.results
    table = plays_table(rows)
    idle = {
        "start_by_switch": True,
        **dict.fromkeys(("reloaded", "drawings"), formats.CIRCUIT not in selection.formats),
        "group": not any(selection.groups),
        "phase": not any(play.phase for play in results.plays),
        "debug": not any(visit.is_debug for visit in results.visits),
        "still_playing": not any(row.still_playing for row in rows),
        "level_file": not any(level.fault for level in results.levels.values()),
        "level_version": all(version == 1 for _, version in results.levels),
    }
    in_use = table.keys_in_use() if rows else {column.key for column in table.columns}
    columns, values = table.only({key for key in in_use if not idle.get(key)})
    return Table(columns, [(*own, row.record) for own, row in zip(values, rows, strict=True)])


class LevelsPage(_OneTablePage):
    """Sums up each level, beside its designed metrics."""

    title = "Levels"
    hint = "Double-click a level to see its mistakes or its solutions. Headings have tooltips."

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.splits_groups = QCheckBox("A row for each group")
        self.splits_groups.clicked.connect(self.refresh)
        legend = label(
            "Times and scores are medians of the wins; from and to are 95% intervals.",
            "note",
        )
        self._layout.insertLayout(0, row(self.splits_groups, None, legend, margin=6))

    def _update(self, selection: Selection) -> None:
        results, rows, splits = selection.results, selection.rows, self.splits_groups.isChecked()
        self._fill(lambda c: levels_table(results, rows, c, splits_groups=splits).without_empty())


class PhasesPage(_OneTablePage):
    """Counts the participants who reached each phase."""

    title = "Phases"
    hint = "This counts participants, not plays, so only the filter by group applies."

    def _update(self, selection: Selection) -> None:
        self._fill(lambda _: phases_table(selection.visits))
