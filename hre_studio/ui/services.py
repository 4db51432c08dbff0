"""What the windows of one studio share."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from hre_studio.ui.look import Look
from hre_studio.ui.records import Records
from hre_studio.ui.settings import Settings
from hre_studio.ui.stamps import Stamps
from hre_studio.ui.worker import Worker


class Services:
    """There is a worker for each sort of job, so that a long one never delays another sort."""

    def __init__(self, app: QApplication, home: Path) -> None:
        self.home = home
        self.settings = Settings(home / "settings.json")
        self.look = Look(app, self.settings.get("theme", ""))
        self.stamps = Stamps(home / "stamps")
        self.engine, self.checks, self.files, self.thumbnails = (Worker() for _ in range(4))
        self.analyses, self.tasks = Worker(), Worker()
        self.records = Records(home, self.files)

    @property
    def animates(self) -> bool:
        return self.settings.get("animate", True)

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in self.settings.items_of("recent", str) if "\0" not in name]

    def usual_folder(self, file: Path | None) -> Path:
        """Where a file dialog starts."""
        return next((path.parent for path in (file, *self.recent) if path), Path.cwd())

    def flip_animation(self) -> None:
        self.settings.update(animate=not self.animates)

    def switch_theme(self, name: str) -> None:
        self.look.switch(name)
        self.settings.update(theme=name)

    def checked(self) -> set[str]:
        """The commands that stand for these settings."""
        return {f"theme-{self.look.theme.name}", "animate" if self.animates else ""}

    def stop(self) -> None:
        """What is still to be written is written."""
        self.files.stop(finishing=True)
        for worker in (self.engine, self.checks, self.thumbnails, self.analyses, self.tasks):
            worker.stop()
