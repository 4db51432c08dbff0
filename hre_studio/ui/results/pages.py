"""The pages of the results tab that hold one table, and the base class of all its pages."""

from abc import abstractmethod
from collections.abc import Callable, Container, Mapping, Sequence
from operator import attrgetter
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QLayout, QSplitter, QTabBar, QWidget

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.table import Table
from hre_studio.results.levels import LevelKey
from hre_studio.results.plays import FACTS, PLAY_COLUMNS, PlayRow
from hre_studio.results.selection import Selection
from hre_studio.results.tables.summaries import levels_table, phases_table
from hre_studio.ui.editor.services import Services
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.results.filter_bar import chooser
from hre_studio.ui.results.table_view import ResultsTable
from hre_studio.ui.widgets.basic import (
    ElidedLabel,
    Stretch,
    column,
    holding,
    label,
    placeholder,
    row,
)
from hre_studio.ui.widgets.commands import Handlers

F = TypeVar("F")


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


class OneLevelPage(ResultsPage, Generic[F]):
    """A page about one level at a time, with a side bar. `F` is what it finds out about one."""

    format: formats.Format
    """Of the levels that it offers."""

    def __init__(self, services: Services, noun: str, if_none: str) -> None:
        super().__init__(services)
        self.wanted: LevelKey | None = None
        self.found: F | None = None
        self._keys: list[LevelKey] = []
        self.chooser = chooser(noun, 320)
        self.chooser.activated.connect(lambda index: self.show_level(self._keys[index]))
        self.summary, self.note, self._body = ElidedLabel(), placeholder(if_none), QWidget()

    @abstractmethod
    def _examiner(self) -> Callable[[Selection, LevelKey, Checkpoint], F]:
        """Returns the work on one level, which is done on a worker."""

    @abstractmethod
    def _show(self, found: F) -> None:
        """Fills the page. `self.found` is still what it showed before."""

    def lay_out(self, main: QWidget, side: QLayout, side_width: int) -> None:
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(main)
        splitter.addWidget(holding(side))
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([2 * side_width, side_width])
        top = row(self.chooser, Stretch(self.summary), margin=6, spacing=12)
        self._body.setLayout(column(top, Stretch(splitter), spacing=0))
        self.setLayout(column(self.note, Stretch(self._body)))
        self.note.hide()

    def show_level(self, key: LevelKey) -> None:
        self.wanted = key
        self.refresh()

    def release(self) -> None:
        self.found = None
        super().release()

    def _update(self, selection: Selection) -> None:
        levels, wanted, examine = selection.results.levels, self.wanted, self._examiner()

        def find(checkpoint: Checkpoint) -> tuple[list[LevelKey], LevelKey | None, F | None]:
            fitting = (key for key in selection.by_level if levels[key].format is self.format)
            keys = [key for key in fitting if not levels[key].fault]
            key = wanted if wanted in keys else next(iter(keys), None)
            return keys, key, examine(selection, key, checkpoint) if key else None

        def show(outcome: tuple[list[LevelKey], LevelKey | None, F | None]) -> None:
            self._keys, key, found = outcome
            self.note.setVisible(not key)
            self._body.setVisible(bool(key))
            self.chooser.clear()
            self.chooser.addItems([levels[each].label for each in self._keys])
            if key and found:
                self.chooser.setCurrentIndex(self._keys.index(key))
                self._show(found)
            self.found = found
            self.commands_changed.emit()

        self._job.submit(find, show)


class _OneTablePage(ResultsPage):
    """A page that is one table."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.view = ResultsTable(self.title, services.engine)
        self.view.choice_changed.connect(self.commands_changed)
        self.setFocusProxy(self.view)
        self._layout = column(self.view, spacing=0)
        self.setLayout(self._layout)

    def _fill(self, selection: Selection, make: Callable[[Checkpoint], Table]) -> None:
        """Phases get the labels of the study editor, while the rows keep the game's names."""

        def show(table: Table) -> None:
            label_ = selection.phase_label
            columns = [c._replace(wording=label_) if c.key == "phase" else c for c in table.columns]
            self.view.show_table(Table(columns, table.rows))

        self._job.submit(make, show)


class PlaysPage(_OneTablePage):
    """Lists every play."""

    title = "Plays"
    hint = "Double-click a play to replay it. Click a heading to sort."

    def _update(self, selection: Selection) -> None:
        self._fill(selection, lambda _: _plays_for_people(selection))


def _plays_for_people(selection: Selection) -> Table:
    """Leaves out the columns that say nothing here."""
    rows, results = selection.rows, selection.results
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
    in_use = Table(PLAY_COLUMNS, rows).keys_in_use(None if rows else FACTS)
    return replayable(rows, {key for key in in_use if not idle.get(key)})


def replayable(rows: Sequence[PlayRow], keys: Container[str]) -> Table:
    """Returns some columns of the plays. Beyond them, each row ends with its play."""
    columns = [each for each in PLAY_COLUMNS if each.key in keys]
    return Table(columns, list(map(attrgetter(*(each.key for each in columns), "record"), rows)))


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
        splits = self.splits_groups.isChecked()
        self._fill(
            selection, lambda c: levels_table(selection, c, splits_groups=splits).without_empty()
        )


class PhasesPage(_OneTablePage):
    """Counts the participants who reached each phase."""

    title = "Phases"
    hint = "This counts participants, not plays, so only the filter by group applies."

    def _update(self, selection: Selection) -> None:
        self._fill(selection, lambda _: phases_table(selection.visits))
