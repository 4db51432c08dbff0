"""The results tab: it reads on a worker, filters, and hands the plays to its pages."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMenu, QTabWidget

from hre_studio import formats
from hre_studio.core.cancel import part_of
from hre_studio.core.fields import PropertySheet
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.packs.solution_code import read_codes
from hre_studio.results import record
from hre_studio.results.loading import ResultsQuery, blamed, load
from hre_studio.results.record import CODES, Play
from hre_studio.results.selection import Selection
from hre_studio.ui.editor.base import ContextMenu, Editor
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import LevelKind
from hre_studio.ui.editor.services import Services
from hre_studio.ui.jobs.timers import single_shot
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.results import exporting, menus
from hre_studio.ui.results.circuit_page import CircuitPage
from hre_studio.ui.results.filter_bar import Choices, FilterBar, choices_of
from hre_studio.ui.results.pages import LevelsPage, PhasesPage, PlaysPage, ResultsPage, show_tabs
from hre_studio.ui.results.plot_page import PlotsPage
from hre_studio.ui.results.solutions_page import SolutionsPage
from hre_studio.ui.storage.files import is_within_reach
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import (
    ElidedLabel,
    Stretch,
    column,
    framed,
    push_button,
    row,
)
from hre_studio.ui.widgets.commands import Handlers
from hre_studio.ui.widgets.task import Run, Task

FOLLOW_SECONDS = 5.0
_MOST_NOTES = 8
_KEEP_RELOADING = " Results > Keep Reloading shows new plays as they come."
_REST = 10
"""While it keeps reloading, it rests at least so many times as long as it has read."""
_FIND_LEVELS = "Name the levels' folder with Results > Choose Study or Levels."
_NO_REPLAY = {
    record.MISSING: "Its level file is missing. Results > Choose Study or Levels finds it.",
    record.UNREADABLE: "Its level cannot be read.",
    record.CHANGED: "Its level file no longer fits the recorded clicks.",
}


class ResultsEditor(Editor[ResultsQuery]):
    """Shows results, and never changes them."""

    def __init__(
        self,
        document: Document[ResultsQuery],
        services: Services,
        level_kinds: Sequence[LevelKind[Any]],
    ) -> None:
        self.tabs = QTabWidget(documentMode=True)
        super().__init__(document, services, self.tabs)
        self._kinds = {kind.format: kind for kind in level_kinds}
        self._query = document.level
        self._all: Selection | None = None
        self.shown: Selection | None = None
        """The plays that the filters leave."""
        self._filtering = Latest(services.engine, until=self.closed)
        self._numbers: Mapping[str | int, int] = {}
        self._is_following, self._began = False, 0.0
        self._follow_timer = single_shot(self, self.reload)
        self.plays, self.levels = PlaysPage(services), LevelsPage(services)
        self.phases, self.plots = PhasesPage(services), PlotsPage(services)
        self.circuit, self.solutions = CircuitPage(services), SolutionsPage(services)
        self._level_pages = {page.format: page for page in (self.circuit, self.solutions)}
        self._pages = self.plays, self.levels, self.phases, self.plots, *self._level_pages.values()
        for page in self._pages:
            self.tabs.addTab(page, page.title)
            page.commands_changed.connect(self.commands_changed)
        self.tabs.currentChanged.connect(self.commands_changed)
        self.tabs.currentChanged.connect(self.status_changed)
        self.tabs.setTabVisible(self.tabs.indexOf(self.solutions), False)
        for view in (self.plays.view, self.solutions.players):
            view.row_activated.connect(lambda row: self._replay(row[-1]))
        self.levels.view.row_activated.connect(lambda row: self._show_level(row[0]))
        self.solutions.board_chosen.connect(self._run_board)
        self._wants_solutions = bool(self._query.codes)
        self._build_header()
        self.reload()

    def _build_header(self) -> None:
        self.filters, self.task = FilterBar(), Task(self.services.checks)
        self.notes, self.all_notes = ElidedLabel("warning"), push_button("", self._show_notes)
        self.export_button = push_button("Export…", self._offer_exports)
        for part in (self.notes, self.all_notes):
            part.hide()
        self.filters.changed.connect(self._filter)
        self.task.busy_changed.connect(self._busy_changed)
        top = row(self.filters, None, self.export_button)
        warnings = row(Stretch(self.notes), self.all_notes, spacing=10)
        self.header = framed(column(top, self.task, warnings, margin=6, spacing=0), "header")

    # What an editor must provide.

    def draw(self) -> None:
        """The pages draw themselves as their results come."""

    def properties(self) -> PropertySheet[ResultsQuery]:
        return PropertySheet("Results")

    @property
    def _page(self) -> ResultsPage:
        return self._pages[self.tabs.currentIndex()]

    def idle_hint(self) -> str:
        return self._page.hint if self.shown else ""

    def handlers(self) -> Handlers:
        query = self._query
        handlers: Handlers = {
            "reload-results": self.reload,
            "follow-results": self._toggle_following,
            "results-levels": self._choose_levels,
            "results-debug": lambda: self._ask(replace(query, keeps_debug=not query.keeps_debug)),
            "results-pseudonyms": lambda: self._ask(
                replace(query, shows_pseudonyms=not query.shows_pseudonyms)
            ),
        }
        if not self.shown:
            return handlers
        handlers |= {f"export-{name}": partial(self._export, name) for name in exporting.FILES}
        if self._page is self.plots:
            handlers["export-plot"] = lambda: self._export(self.plots.name)
        if self._page is self.plays and (chosen := self.plays.view.chosen):
            handlers["replay-play"] = lambda: self._replay(chosen[-1])
        return handlers | self._page.handlers()

    def checked(self) -> Collection[str]:
        states = {
            "follow-results": self._is_following,
            "results-debug": self._query.keeps_debug,
            "results-pseudonyms": self._query.shows_pseudonyms,
        }
        return [id_ for id_, is_on in states.items() if is_on]

    def view_state(self) -> object:
        """Pseudonyms are never shown unasked, so that choice is not kept."""
        return {"page": self.tabs.currentIndex(), "levels": str(self._query.levels or "")}

    def restore_view_state(self, state: object) -> None:
        match state:
            case {"page": int(page), "levels": str(levels)} if 0 <= page < len(self._pages):
                self.tabs.setCurrentIndex(page)
                if is_within_reach(levels) and Path(levels).exists():
                    self._ask(replace(self._query, levels=Path(levels)))

    def close(self) -> None:
        self._is_following = False
        self.task.stop()
        for page in self._pages:
            page.release()
        self._all = self.shown = None
        super().close()

    # Reading.

    def add(self, more: ResultsQuery) -> None:
        """Reads further files or codes together with those that it shows."""
        query = self._query
        self._query = replace(
            query,
            sources=tuple(dict.fromkeys((*query.sources, *more.sources))),
            codes=(*query.codes, *more.codes),
            nearby=more.nearby,
        )
        self._wants_solutions = bool(more.codes)
        self.reload()

    def reload(self) -> None:
        query, home, numbers = self._query, self.services.home, self._numbers

        def read(run: Run) -> tuple[Selection, Choices]:
            try:
                results = load(query, run.checkpoint, part_of(run.progress, 0, 0.85), home, numbers)
            except LevelError as error:
                raise Refusal(f"{blamed(error).name}: {error.problems[0].message}") from None
            selection = Selection.of(results, run.checkpoint)
            return selection, choices_of(selection)

        self._began = time.monotonic()
        self.task.start("Reading…", read, lambda found: self._show(*found))

    def _ask(self, query: ResultsQuery) -> None:
        """Clears the plays first, so that no pseudonym stays on screen once it is unwanted."""
        self._query, self._all, self.shown = query, None, None
        self._filtering.cancel()
        self.plays.view.clear()
        self.solutions.clear()
        self.reload()

    def _show(self, selection: Selection, choices: Choices) -> None:
        self._all, self._numbers = selection, selection.results.numbers
        notes = selection.results.notes
        is_missing = any(lv.fault == record.MISSING for lv in selection.results.levels.values())
        self.notes.show_text(" ".join([*[_FIND_LEVELS] * is_missing, *notes]))
        self.notes.setVisible(bool(notes))
        self.all_notes.setText(f"Show {counted(len(notes), 'Warning')}…")
        self.all_notes.setVisible(bool(notes))
        pages = {self.tabs.indexOf(p): f in selection.formats for f, p in self._level_pages.items()}
        show_tabs(self.tabs.tabBar(), pages)
        self.filters.mark_boxes.setVisible(formats.CIRCUIT in selection.formats)
        if self._wants_solutions:
            self._wants_solutions = False
            self._turn_to_code(selection)
        self.filters.offer(choices)
        self._filter()

    def _turn_to_code(self, selection: Selection) -> None:
        """Shows the level of the code that was pasted last."""
        ids = {code.level for code in read_codes(self._query.codes[-1])}
        rows = sorted((r for r in selection.rows if r.group == CODES), key=lambda r: r.level in ids)
        if rows:
            self.solutions.wanted = rows[-1].level_key
            self.tabs.setCurrentWidget(self.solutions)

    def _show_notes(self) -> None:
        notes = self._all.results.notes if self._all else ()
        rest = "\n\n".join(notes[_MOST_NOTES:])
        dialogs.ask(self.tabs, "Warnings", "\n\n".join(notes[:_MOST_NOTES]), "OK", details=rest)

    def _filter(self) -> None:
        everything, filter_ = self._all, self.filters.filter
        if everything:
            # The summary takes a pass over all plays, and so is made on the worker too.
            self._filtering.submit(
                lambda _: ((kept := everything.narrowed(filter_)), kept.summary),
                lambda found: self._show_filtered(*found),
            )

    def _show_filtered(self, selection: Selection, summary: str) -> None:
        self.shown = selection
        if not self.task.is_busy:
            is_empty = not selection.results.plays and not self._is_following
            self.task.say(f"{summary}.{_KEEP_RELOADING * is_empty}")
        for page in self._pages:
            page.show_selection(selection)
        self._enable()
        self.status_changed.emit()

    def _enable(self) -> None:
        for part in (self.filters, self.export_button):
            part.setEnabled(bool(self.shown))
        self.commands_changed.emit()

    def _busy_changed(self) -> None:
        self._enable()
        self._follow_timer.stop()
        if self._is_following and not self.task.is_busy:
            rest = max(FOLLOW_SECONDS, _REST * (time.monotonic() - self._began))
            self._follow_timer.start(round(1000 * rest))

    def _toggle_following(self) -> None:
        self._is_following = not self._is_following
        self._follow_timer.stop()
        if self._is_following:
            self.reload()

    # Commands.

    def _choose_levels(self) -> None:
        start = self._query.levels or self.services.usual_folder(
            next(iter(self._query.sources), None)
        )
        if folder := dialogs.pick_folder(
            self.tabs, "The Folder of the Study, Pack or Levels", start
        ):
            self._ask(replace(self._query, levels=folder))

    def _replay(self, play: Play) -> None:
        if play.level_fault:
            self.say(f"This play cannot be replayed. {_NO_REPLAY[play.level_fault]}")
        elif self._all and (level := self._all.results.levels.get((play.name, play.version))):
            labelled = play._replace(phase=self._all.phase_label(play.phase))
            self.replay_wanted.emit(self._kinds[level.format], labelled)

    def _run_board(self, name: str, level: object) -> None:
        self.run_made.emit(name, level, self._kinds[formats.GRID])

    def _show_level(self, label: str) -> None:
        for key, level in self.shown.results.levels.items() if self.shown else ():
            if level.label == label and level.fault:
                self.say(_NO_REPLAY[level.fault])
            elif level.label == label:
                self._level_pages[level.format].show_level(key)
                self.tabs.setCurrentWidget(self._level_pages[level.format])

    def _offer_exports(self) -> None:
        below = self.export_button.mapToGlobal(self.export_button.rect().bottomLeft())
        self.menu_wanted.emit(ContextMenu(QMenu(self.tabs), menus.EXPORT_COMMANDS, below))

    def _export(self, name: str) -> None:
        if not (shown := self.shown):
            return
        start = self.services.usual_folder(self.document.path) / name.replace("page", "results")
        if path := exporting.export(name, lambda _: shown, self.tabs, self.services, start):
            only = f", of the {counted(len(shown.rows), 'play')} shown" if str(shown.filter) else ""
            self.say(f"Wrote {path.name}{only}.")
