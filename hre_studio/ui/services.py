"""What the parts of one window share."""

from dataclasses import dataclass, field

from hre_studio.ui.look import Look
from hre_studio.ui.settings import Settings
from hre_studio.ui.stamps import Stamps
from hre_studio.ui.worker import Worker


@dataclass(frozen=True)
class Services:
    """There is a worker for each sort of job, so that a long one never delays another sort."""

    look: Look
    settings: Settings
    stamps: Stamps
    engine: Worker = field(default_factory=Worker)
    checks: Worker = field(default_factory=Worker)
    files: Worker = field(default_factory=Worker)
    thumbnails: Worker = field(default_factory=Worker)

    @property
    def animates(self) -> bool:
        return self.settings.get("animate", True)

    @property
    def workers(self) -> tuple[Worker, ...]:
        return self.engine, self.checks, self.files, self.thumbnails
