"""The workers, stores and preferences that windows and editors are given."""

from collections.abc import Callable, Mapping
from copy import copy
from pathlib import Path

from PySide6.QtWidgets import QApplication

from hre_studio.ui.editor.preferences import Preferences
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.jobs.worker import Dispatcher, Worker
from hre_studio.ui.storage.records import Records
from hre_studio.ui.storage.settings import Settings
from hre_studio.ui.storage.stamps import Stamps


class Services:
    """Holds the stores, and a worker for each sort of job so that no sort delays another."""

    def __init__(self, app: QApplication, home: Path) -> None:
        self.home, self.settings = home, Settings(home / "settings.json")
        self.look = Look(app, self.settings.get("theme", ""))
        self.preferences = Preferences(self.settings, self.look)
        self.stamps = Stamps(self.home / "stamps")
        self.dispatcher = Dispatcher()
        self.frame_gate = self.dispatcher.frame_gate
        self.files, self.thumbnails, self.tasks = self._new_workers()
        self.engine, self.checks, self.analyses = self._new_workers()
        self.records = Records(self.home, self.files)
        self.unsaved_edits: Callable[[], Mapping[Path, object]] = dict
        """Returns the open documents that differ from their files, by the files' real paths."""

    def for_document(self) -> "Services":
        """Returns these services with new workers, so that no document waits for another."""
        own = copy(self)
        own.engine, own.checks, own.analyses = self._new_workers()
        return own

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in self.settings.items_of("recent", str)]

    def usual_folder(self, file: Path | None) -> Path:
        """Where a file dialog starts."""
        return next((path.parent for path in (file, *self.recent) if path), Path.cwd())

    def stop(self) -> None:
        """Completes the writing of files, and cancels every other job."""
        self.dispatcher.stop(finishing=self.files)

    def _new_workers(self) -> tuple[Worker, Worker, Worker]:
        return Worker(self.dispatcher), Worker(self.dispatcher), Worker(self.dispatcher)
