"""Runs long work with a progress bar and a Stop button."""

from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.ui.jobs.timers import repeating
from hre_studio.ui.jobs.worker import Latest, Worker
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import Stretch, column, label, restyle, row
from hre_studio.ui.widgets.error_text import cause_of

T = TypeVar("T")
_STEPS = 1000
_UNSEEN_MS = 300
"""Work that is over by then shows no dialog."""


@dataclass
class Run:
    """Lets work on a worker check for cancelling, and report progress and early results."""

    checkpoint: Checkpoint = never_cancel
    share: float | None = None
    doing: str = ""
    results: SimpleQueue[Any] = field(default_factory=SimpleQueue)

    def progress(self, share: float | None, doing: str = "") -> None:
        """Reports the share done from 0 to 1, or None if it is unknown."""
        self.share, self.doing = share, doing

    def publish(self, result: object) -> None:
        """Hands over a result before the end."""
        self.results.put(result)


class Task(QWidget):
    """A widget that runs one job, and shows its message, a progress bar and Stop."""

    result_published = Signal(object)
    busy_changed = Signal()

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._job, self._run = Latest(worker), Run()
        self.message = label(wrap=True)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedSize(140, 8)
        self.stop_button = dialogs.plain_button("Stop", lambda: self.stop("Stopped."))
        self._poll = repeating(self, self._catch_up, 40)
        self.setLayout(row(Stretch(self.message), self.bar, self.stop_button, spacing=10))
        self.setMinimumHeight(self.stop_button.sizeHint().height())
        self._set_busy(False)

    @property
    def is_busy(self) -> bool:
        return self._job.is_busy

    def start(self, doing: str, work: Callable[[Run], T], done: Callable[[T], None]) -> None:
        """Starts work in place of any before it. A refusal or a file's error is shown as text."""
        run = self._run = Run()

        def with_run(checkpoint: Checkpoint) -> T:
            run.checkpoint = checkpoint
            return work(run)

        def succeed(result: T) -> None:
            self.stop("")
            done(result)

        self._job.submit(with_run, succeed, self._fail)
        self.say(doing)
        self._set_busy(True)

    def stop(self, message: str = "") -> None:
        self._job.cancel()
        self._catch_up()
        self._run = Run()
        self.say(message)
        self._set_busy(False)

    def say(self, message: str, style: str = "") -> None:
        self.message.setText(message)
        self.message.setProperty("plain", True)
        restyle(self.message, style)

    def _fail(self, error: Exception) -> None:
        self.stop()
        self.say(cause_of(error), "error")

    def _catch_up(self) -> None:
        run = self._run
        self.bar.setMaximum(0 if run.share is None else _STEPS)
        self.bar.setValue(round((run.share or 0) * _STEPS))
        if run.doing:
            self.message.setText(run.doing)
        while not run.results.empty():
            self.result_published.emit(run.results.get())

    def _set_busy(self, is_busy: bool) -> None:
        self.bar.setVisible(is_busy)
        self.stop_button.setVisible(is_busy)
        if is_busy:
            self._catch_up()
            self._poll.start()
        else:
            self._poll.stop()
        self.busy_changed.emit()


class TaskDialog(QDialog):
    """A dialog with a task, which stops when the dialog closes."""

    def __init__(self, parent: QWidget, worker: Worker, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.task = Task(worker)
        self.finished.connect(lambda: self.task.stop())

    def _grow_to_fit(self) -> None:
        """Makes room for a message of several lines."""
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))


def run_task(
    parent: QWidget, worker: Worker, title: str, doing: str, work: Callable[[Run], T]
) -> T | None:
    """Runs work in a modal dialog. Returns None if it is stopped, or fails with a message."""
    dialog, task = QDialog(parent), Task(worker)
    results: list[T] = []
    dialog.setWindowTitle(title)
    dialog.setObjectName("progress")
    dialog.setLayout(column(task, margin=14))
    dialog.setMinimumWidth(460)
    task.start(doing, work, results.append)
    waiting = QEventLoop()
    QTimer.singleShot(_UNSEEN_MS, waiting, waiting.quit)
    task.busy_changed.connect(waiting.quit)
    task.busy_changed.connect(dialog.accept)
    waiting.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    if task.is_busy:
        dialog.exec()
    dialog.deleteLater()
    failure = task.message.text() if task.message.objectName() == "error" else ""
    task.stop()
    if failure:
        dialogs.tell(parent, title, failure)
    return results[0] if results else None
