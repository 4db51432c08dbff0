"""Notices when a file that a document names is created, changed, renamed or deleted."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import Signature, signature
from hre_studio.ui.jobs.timers import repeating
from hre_studio.ui.jobs.worker import Latest, Worker

_POLL_MS = 700


class NamedFileWatcher(QObject):
    """Polls files while `view` is visible. What `source` returns is iterated on the worker."""

    changed = Signal()

    def __init__(self, worker: Worker, view: QWidget, source: Callable[[], Iterable[Path]]) -> None:
        super().__init__(view)
        self._job, self._view, self._source = Latest(worker), view, source
        self._seen: dict[Path, Signature] = {}
        self._timer = repeating(self, self._poll, _POLL_MS)
        self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        self._job.close()
        self.changed.disconnect()

    def _poll(self) -> None:
        if self._view.isVisible() and not self._job.is_busy:
            files = self._source()
            self._job.submit(lambda check: _signatures(files, check), self._compare)

    def _compare(self, signatures: dict[Path, Signature]) -> None:
        # A file seen for the first time counts too: it may have changed since the last check.
        seen, self._seen = self._seen, signatures
        if signatures != seen:
            self.changed.emit()


def _signatures(files: Iterable[Path], checkpoint: Checkpoint) -> dict[Path, Signature]:
    signatures: dict[Path, Signature] = {}
    for path in (path for path in files if path not in signatures):
        checkpoint()
        with suppress(ValueError):  # No file has a name with a NUL or half a character.
            signatures[path] = signature(path)
    return signatures
