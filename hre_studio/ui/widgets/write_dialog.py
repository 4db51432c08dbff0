"""The base of the dialogs that write one file, and then offer to open it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLayout, QWidget

from hre_studio.ui.jobs.worker import Worker
from hre_studio.ui.widgets.basic import column, label, push_button, restyle, row
from hre_studio.ui.widgets.dialogs import plain_button
from hre_studio.ui.widgets.task import Run, TaskDialog


class WriteDialog(TaskDialog):
    """Has options above a task, and buttons to close, to open the file and to write it."""

    def __init__(self, parent: QWidget, worker: Worker, title: str, write: str, open_: str) -> None:
        super().__init__(parent, worker, title)
        self._written: Path | None = None
        self._options = QWidget()
        self.open_button, self.write_button = push_button(open_, self._open), push_button(write)
        self.task.busy_changed.connect(self._show_state)

    def _arrange(self, about: str, options: QLayout) -> None:
        self._options.setLayout(options)
        close, note = plain_button("Close", self.reject), label(about, "note", wrap=True)
        buttons = row(None, close, self.open_button, self.write_button, spacing=8)
        self.setLayout(column(note, self._options, self.task, None, buttons, margin=14, spacing=12))

    def _show_state(self) -> None:
        self._options.setEnabled(not self.task.is_busy)
        self.write_button.setEnabled(not self.task.is_busy)
        self.open_button.setVisible(self._written is not None)
        (self.open_button if self._written else self.write_button).setDefault(True)
        restyle(self.write_button, "" if self._written else "primary")

    def _start(self, doing: str, target: Path, work: Callable[[Run], str]) -> None:
        """`work` writes the file, and returns what to say of it."""

        def offer(message: str) -> None:
            self._written = target
            self.task.say(message)
            self._show_state()
            self.open_button.setFocus()

        self._written = None
        self.task.start(doing, work, offer)

    def _open(self) -> None:
        if self._written and QDesktopServices.openUrl(QUrl.fromLocalFile(self._written)):
            self.accept()
        else:
            self.task.say(f"No program here opens {self._written}.", "error")
