"""The bar of a study that runs in ReverSim. It owns the server."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QMenu

from hre_studio.study.config.study import Study
from hre_studio.study.server.instance import INSTRUCTIONS
from hre_studio.study.server.process import Server
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.jobs.timers import repeating
from hre_studio.ui.study.server.dialogs import RunDialog, ServerExportDialog
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import (
    ElidedLabel,
    Stretch,
    column,
    no_mnemonic,
    push_button,
    restyle,
    row,
)
from hre_studio.ui.widgets.commands import Handlers

SHOW_INSTRUCTIONS = "Show Instructions"


class ServerBar(QFrame):
    """Shows from the first run on: the server's address, and where its results are."""

    def __init__(self, editor: Editor[Study]) -> None:
        super().__init__()
        self.setObjectName("header")
        self._editor = editor
        self.server: Server | None = None
        """That of the last run, which may be over."""
        self._served = editor.level
        self._is_running = False
        self.state, self.place = ElidedLabel("heading"), ElidedLabel("note")
        self.groups = QMenu(self)
        self.open_button = push_button("Open in Browser")
        self.open_button.setMenu(self.groups)
        self.folder_button = push_button("Show Folder", self._show_folder)
        self.results_button = push_button("Results", self._show_results)
        self.stop_button = push_button("Stop", self.stop)
        buttons = self.open_button, self.folder_button, self.results_button, self.stop_button
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(Stretch(column(self.state, self.place, spacing=0)), *buttons, margin=6))
        self._watch = repeating(self, self._look_at_server, 500)
        self.hide()

    def handlers(self) -> Handlers:
        own: Handlers = {"study-stop": self.stop} if self._is_running else {"study-run": self._run}
        return own | {"study-export": self._export}

    def stop(self) -> None:
        if self._is_running and (server := self.server):
            server.ask_to_stop()
            self._editor.services.files.submit(lambda _: server.stop(), lambda _: None)
            self._show("ReverSim is stopped.", is_running=False)

    @property
    def _source(self) -> Path | None:
        return self._editor.document.path and self._editor.document.path.parent

    def _run(self) -> None:
        study = self._editor.level
        dialog = RunDialog(self.window(), study, self._source, self._editor.services)
        if not dialogs.run(dialog) or not (server := dialog.made):
            return
        self.server, self._served = server, study
        self.groups.clear()
        for name in study.groups:
            self.groups.addAction(no_mnemonic(name), partial(self._open, name))
        self._show(f"ReverSim runs at {server.address}", is_running=True)
        self._open(dialog.group.currentData())

    def _export(self) -> None:
        editor = self._editor
        dialog = ServerExportDialog(self.window(), editor.level, self._source, editor.services)
        if dialogs.run(dialog) and (folder := dialog.made):
            text = f"Wrote {folder}. Its {INSTRUCTIONS} has the commands and the addresses."
            answer = dialogs.ask(self.window(), dialog.title, text, SHOW_INSTRUCTIONS, "Close")
            if answer == SHOW_INSTRUCTIONS:
                QDesktopServices.openUrl(QUrl.fromLocalFile(folder / INSTRUCTIONS))

    def _open(self, group: str) -> None:
        assert self.server
        if not QDesktopServices.openUrl(QUrl(address := self.server.address_of(group))):
            self._editor.say(f"No browser opens. The address is {address}")

    def _show_folder(self) -> None:
        assert self.server
        QDesktopServices.openUrl(QUrl.fromLocalFile(self.server.log.parent))

    def _show_results(self) -> None:
        assert self.server
        self._editor.open_wanted.emit(self.server.database)

    def _look_at_server(self) -> None:
        assert self.server
        if not self.server.is_running:
            self.stop()
            restyle(self.state, "error")
            self.state.show_text(f"ReverSim has ended by itself. See {self.server.log.name}.")
        else:
            is_behind = self._editor.level != self._served
            edits = ", without the latest edits" if is_behind else ""
            self.state.show_text(f"ReverSim runs at {self.server.address}{edits}")

    def _show(self, state: str, *, is_running: bool) -> None:
        assert self.server
        self._is_running = is_running
        restyle(self.state, "good" if is_running else "heading")
        self.state.show_text(state)
        self.place.show_text(f"Results: {self.server.database}")
        for button in (self.open_button, self.stop_button):
            button.setVisible(is_running)
        (self._watch.start if is_running else self._watch.stop)()
        self.show()
        self._editor.commands_changed.emit()
