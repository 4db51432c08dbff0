"""The Analysis dock, which analyses the level after each edit."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from hre_studio.circuit.analysis.overview import Overview, overview
from hre_studio.core.problems import LevelError
from hre_studio.ui.circuit.analysis.audit import AuditPage
from hre_studio.ui.circuit.analysis.metrics import MetricsPage
from hre_studio.ui.circuit.analysis.page import Page
from hre_studio.ui.circuit.analysis.reasoning import ReasoningPage
from hre_studio.ui.circuit.analysis.repairs import RepairsPage
from hre_studio.ui.circuit.analysis.table import TablePage
from hre_studio.ui.circuit.debugging.canvas import SimulationCanvas
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets.basic import column, named, placeholder
from hre_studio.ui.widgets.commands import Handlers

_PAGES: dict[str, type[Page]] = {
    "analysis-figures": MetricsPage,
    "analysis-table": TablePage,
    "analysis-reasoning": ReasoningPage,
    "analysis-audit": AuditPage,
    "analysis-mend": RepairsPage,
}
"""By the id of the command that opens each."""
_HURRY_SECONDS = 0.05
"""A level of a study's size is then analysed while the window shows the edit."""


class AnalysisPanel(QWidget):
    """Analyses the level while it is visible, and makes each page on first use."""

    def __init__(self, editor: SimulationCanvas) -> None:
        super().__init__()
        self.setWindowTitle("Analysis")
        self._editor = editor
        self._job = Latest(editor.services.analyses, _HURRY_SECONDS, until=editor.closed)
        self.found: Overview | None = None
        """Of the level as it is now."""
        self.page: Page | None = None
        self._pages: dict[type[Page], Page] = {}
        self.tabs = named(QTabBar(), "Pages of the analysis", "pages")
        self.tabs.setUsesScrollButtons(False)
        for page in _PAGES.values():
            self.tabs.setTabToolTip(self.tabs.addTab(page.title), page.help)
        self.note = placeholder("Analysing…")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.note)
        self.setLayout(column(self.tabs, self._stack, spacing=0))
        self.tabs.currentChanged.connect(self._show_page)
        editor.services.look.changed.connect(self._recolour)
        editor.document.changed.connect(self._level_changed)

    def handlers(self) -> Handlers:
        return {command: partial(self.open_page, command) for command in _PAGES}

    def shown_setting(self) -> dict[int, bool]:
        return self.page.shown_setting() if self.page else {}

    def stop(self) -> None:
        self._retire_page()
        self._editor.document.changed.disconnect(self._level_changed)

    def showEvent(self, event: QShowEvent, /) -> None:
        if self.found:
            self._show_page()
        else:
            self._analyse()

    def hideEvent(self, event: QHideEvent, /) -> None:
        self._job.cancel()
        self._retire_page()

    def open_page(self, command: str) -> None:
        self._editor.dock_wanted.emit("details")
        self.tabs.setCurrentIndex(list(_PAGES).index(command))
        self.tabs.setFocus()

    def _recolour(self) -> None:
        if self.page:
            self._show_page()

    def _level_changed(self) -> None:
        """Greys out the old result and leaves it in place, so that the dock does not jump."""
        self.found = None
        self._retire_page()
        self._stack.setEnabled(False)
        if self.isVisible():
            self._analyse()

    def _analyse(self) -> None:
        level = self._editor.level
        if level.objectives:
            self._job.submit(partial(overview, level), self._analysed, self._failed)
        else:
            self._job.cancel()
            self._say("Add a bulb or a danger sign, and its solutions are counted here.")

    def _analysed(self, found: Overview) -> None:
        self.found = found
        self._show_page()

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, LevelError):
            raise error
        self._say(f"An error leaves nothing to analyse. {error.problems[0].message}")

    def _say(self, text: str) -> None:
        self.note.setText(text)
        self._stack.setCurrentWidget(self.note)
        self._stack.setEnabled(True)

    def _retire_page(self) -> None:
        if self.page:
            self.page.retire()
            self.page = None

    def _show_page(self) -> None:
        self._retire_page()
        if not self.found:
            return
        page = list(_PAGES.values())[self.tabs.currentIndex()]
        if page not in self._pages:
            self._pages[page] = page(self._editor)
            self._pages[page].page_wanted.connect(self.open_page)
            self._stack.addWidget(self._pages[page])
        self.page = self._pages[page]
        self.page.show_overview(self.found)
        self._stack.setCurrentWidget(self.page)
        self._stack.setEnabled(True)
