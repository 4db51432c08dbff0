"""One open level: its editor, its playtest, and the check that follows each edit."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from hre_studio.core.problems import Problem
from hre_studio.ui.canvas.controls import Controls
from hre_studio.ui.canvas.editor import Editor
from hre_studio.ui.canvas.tools import Edit
from hre_studio.ui.commands import Handlers
from hre_studio.ui.document import Document
from hre_studio.ui.kind import LevelKind, Report
from hre_studio.ui.services import Services
from hre_studio.ui.widgets import column
from hre_studio.ui.worker import Latest


class Tab(QStackedWidget):
    editor_changed = Signal()
    checked = Signal()
    menu_wanted = Signal(object)

    def __init__(self, kind: LevelKind[Any], document: Document[Any], services: Services) -> None:
        super().__init__()
        self.kind, self.document, self._services = kind, document, services
        self.copy_of: Path | None = None
        """The bundled level that it started as."""
        self.report: Report[Any] | None = None
        """Of the level as it was a moment ago, while a check is running."""
        self._check = Latest(services.checks)
        self.design = self._mount(kind.editor(document, services))
        self.playtest: Editor[Any] | None = None
        document.changed.connect(self._level_changed)
        self.recheck()

    @property
    def editor(self) -> Editor[Any]:
        return self.playtest or self.design

    def handlers(self) -> Handlers:
        editor = self.editor
        history, view = editor.document.history, editor.view
        handlers: Handlers = {
            "design": lambda: self.set_playtest(False),
            "playtest": lambda: self.set_playtest(self.playtest is None),
            "zoom-in": lambda: view.zoom_by(1.25),
            "zoom-out": lambda: view.zoom_by(1 / 1.25),
            "fit": editor.fit,
            "focus-canvas": view.setFocus,
        }
        if history.canUndo():
            handlers["undo"] = history.undo
        if history.canRedo():
            handlers["redo"] = history.redo
        for tool in editor.tools():
            handlers[f"{self.kind.name}-tool-{tool.id}"] = partial(self._take_tool, tool.id)
        return handlers | editor.handlers()

    def checked_commands(self) -> set[str]:
        tool = f"{self.kind.name}-tool-{self.editor.tool_id}"
        return {"playtest" if self.playtest else "design", tool, *self.editor.checked()}

    def set_playtest(self, wanted: bool) -> None:
        if wanted == (self.playtest is not None):
            return
        self.rest()
        ended, page = self.playtest, self.currentWidget()
        self.playtest = None
        if wanted:
            self.playtest = self._mount(self.kind.playtest(self.document.level, self._services))
        self.setCurrentIndex(int(wanted))
        self.editor_changed.emit()
        self.editor.view.setFocus()
        if ended and page:
            self.removeWidget(page)
            ended.close()
            page.deleteLater()

    def rest(self) -> None:
        """Before another editor comes to the front."""
        self.editor.flush()
        self.editor.cancel()
        if (runner := self.editor.runner) and runner.is_playing:
            runner.pause()

    def recheck(self) -> None:
        kind, level, path = self.kind, self.document.level, self.document.path
        self._check.submit(lambda checkpoint: kind.review(level, path, checkpoint), self._reviewed)

    def show_problem(self, problem: Problem) -> None:
        if any(map(self.design.locate, problem.subjects)):
            self.design.show_keys(problem.subjects)
        elif problem.line:
            self.design.select_line(problem.line)

    def mend(self, problem: Problem) -> None:
        """A mend of an older level could hit the wrong line."""
        report = self.report
        if report and report.level is self.document.level and (mend := report.mends.get(problem)):
            self.design.perform(lambda: Edit(mend.label, mend.apply(report.level)))

    def release(self) -> None:
        self._check.cancel()
        self.document.changed.disconnect(self._level_changed)
        for editor in filter(None, (self.playtest, self.design)):
            editor.close()
        self.document.release()
        self.deleteLater()

    def _take_tool(self, tool_id: str) -> None:
        self.editor.view.setFocus()
        self.editor.take_tool(tool_id)

    def _mount(self, editor: Editor[Any]) -> Editor[Any]:
        Controls(editor).menu_wanted.connect(self.menu_wanted)
        page = QWidget()
        page.setLayout(column(*filter(None, (editor.header, editor.view)), spacing=0))
        self.addWidget(page)
        editor.fit()
        editor.redraw()
        return editor

    def _level_changed(self) -> None:
        self.set_playtest(False)
        self.recheck()

    def _reviewed(self, report: Report[Any]) -> None:
        self.report = report
        self.design.mark_problems(report.problems)
        self.checked.emit()
