"""What the windows of one studio share."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from hre_studio.ui.look import Look
from hre_studio.ui.records import Records
from hre_studio.ui.right_of_way import RightOfWay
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
        self.right_of_way = RightOfWay()
        self.workers = [Worker(self.right_of_way) for _ in range(6)]
        self.engine, self.checks, self.files, self.thumbnails, self.analyses, self.tasks = (
            self.workers
        )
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
        for worker in self.workers:
            worker.stop(finishing=worker is self.files)
