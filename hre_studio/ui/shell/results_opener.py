"""Opens the results of a folder, of players, or of the playtests of the document in front."""

import re
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from hre_studio import formats
from hre_studio.core.problems import LevelError
from hre_studio.results.sources.attempts import attempts_folder
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import Kinds, ReadOnlyKind
from hre_studio.ui.editor.services import Services
from hre_studio.ui.shell.docks import Docks
from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.shell.workspace import Workspace
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.commands import Handlers


class ResultsOpener:
    """Offers the commands that lead to results which are no single file."""

    def __init__(
        self, kinds: Kinds, services: Services, workspace: Workspace, docks: Docks
    ) -> None:
        [self._kind] = (kind for kind in kinds if isinstance(kind, ReadOnlyKind))
        self._services, self._workspace, self._docks = services, workspace, docks
        self._players: Tab | None = None
        """The tab that collects what players have sent."""

    def add_file(self, path: Path) -> None:
        self._add(self._kind.from_player(path, self._nearby()))

    def handlers(self) -> Handlers:
        handlers: Handlers = {
            "open-results": self._ask_for_folder,
            "paste-code": self._ask_for_code,
        }
        tab = self._workspace.front
        if not tab or tab.kind is self._kind:
            return handlers
        if self._docks.attempts.has_content:
            handlers["show-results"] = lambda: self._show(*self._attempts_of(tab))
            handlers["export-attempts"] = lambda: self._export(tab)
        elif not tab.level_kind and (path := tab.document.path):
            handlers["show-results"] = lambda: self._show(path, tab.document.name)
        return handlers

    def _attempts_of(self, tab: Tab) -> tuple[Path, str]:
        return attempts_folder(self._services.home, tab.key), tab.document.name

    def _ask_for_folder(self) -> None:
        start = self._docks.levels.own.folder or self._services.usual_folder(None)
        if folder := dialogs.pick_folder(self._workspace, "Results of a Folder or Study", start):
            self._show(folder, formats.shown_path(folder).name)

    def _ask_for_code(self) -> None:
        title, copied = "Paste Solution Code", " ".join(QGuiApplication.clipboard().text().split())
        text = copied if re.search("(?i)hre[0-9]", copied) else ""
        nearby = self._nearby()
        while text := dialogs.ask_text(self._workspace, title, "The player's code:", text):
            try:
                sent = self._services.files.wait_for(lambda _: self._kind.from_player(text, nearby))
            except LevelError as error:
                dialogs.tell(self._workspace, title, error.problems[0].message)
            else:
                self._add(sent)
                return

    def _add(self, sent: object) -> None:
        if self._players and self._players in self._workspace.tabs:
            self._workspace.bring_forward(self._players)
            self._kind.add_to(self._players.design, sent)
        else:
            self._players = self._workspace.add(self._kind, Document(sent, "Players' results"))

    def _nearby(self) -> tuple[Path, ...]:
        """Returns the packs, grid levels and folder that the designer has at hand."""
        opened = (tab.document.path or tab.copy_of for tab in self._workspace.tabs)
        files = (path for path in (*opened, *self._services.recent) if path)
        extensions = formats.PACK.extension, formats.GRID.extension
        games = [path for path in files if path.name.lower().endswith(extensions)]
        return tuple(dict.fromkeys(filter(None, (self._docks.levels.own.folder, *games))))

    def _show(self, path: Path, name: str) -> None:
        level = self._kind.at(path, name, nearby=self._nearby())
        for tab in self._workspace.tabs:
            if tab.kind is self._kind and tab.document.level == level:
                self._workspace.bring_forward(tab)
                tab.design.commands()["reload-results"]()
                return
        self._workspace.add(self._kind, Document(level, f"Results of {name}"))

    def _export(self, tab: Tab) -> None:
        start = self._services.usual_folder(tab.document.path) / "attempts"
        level = self._kind.at(*self._attempts_of(tab))
        self._kind.export(level, self._workspace, self._services, start)
