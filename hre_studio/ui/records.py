"""What playing leaves behind for each level: progress, and attempts. It stays on this machine."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from hre_studio.core.attempts import Attempt
from hre_studio.core.bundled import LEVELS
from hre_studio.core.files import describe
from hre_studio.ui.storage import read_record, remove_record, write_record
from hre_studio.ui.worker import Worker

_PROGRESS, _ATTEMPT = "hre-progress", "hre-attempt"


def key_of(path: Path) -> str:
    """A bundled level keeps its records wherever the studio is installed."""
    real = path.resolve()
    return (
        f"bundled:{real.relative_to(LEVELS).as_posix()}"
        if real.is_relative_to(LEVELS)
        else str(real)
    )


def fingerprint(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


class Progress(NamedTuple):
    board: str = ""
    """What the player had built, as the text of a level."""
    best: str = ""
    """The best win, in words."""
    rank: tuple[int, ...] = ()
    """Of that win. Less is better."""
    puzzle: str = ""
    """The fingerprint of the puzzle that it was won on."""

    def with_win(self, best: str, rank: tuple[int, ...], puzzle: str) -> "Progress":
        """A win on a puzzle that has changed since is no yardstick."""
        if self.puzzle == puzzle and self.rank <= rank:
            return self
        return self._replace(best=best, rank=rank, puzzle=puzzle)


class Records(QObject):
    changed = Signal(str)
    """With a level's key."""
    failed = Signal(str)

    def __init__(self, home: Path, files: Worker) -> None:
        super().__init__()
        self._home, self._files = home, files
        self._progress: dict[str, Progress] = {}

    def progress(self, key: str) -> Progress:
        if key not in self._progress:
            record = (
                read_record(self._progress_file(key), _PROGRESS, "board", "best", "puzzle") or {}
            )
            rank = record.get("rank")
            is_sound = isinstance(rank, list) and all(isinstance(number, int) for number in rank)
            self._progress[key] = (
                Progress(record["board"], record["best"], tuple(record["rank"]), record["puzzle"])
                if is_sound
                else Progress()
            )
        return self._progress[key]

    def keep_progress(self, key: str, progress: Progress) -> None:
        if progress != self.progress(key):
            self._progress[key] = progress
            members = {"level": key, **progress._asdict()}
            self._write(key, lambda: write_record(self._progress_file(key), _PROGRESS, members))

    def keep_attempt(self, key: str, attempt: Attempt) -> None:
        file = self._attempts_folder(key) / f"{attempt.id}.json"
        self._write(key, lambda: write_record(file, _ATTEMPT, asdict(attempt)))

    def read_attempts(self, key: str) -> list[Attempt]:
        """From any thread. The oldest comes first."""
        records = (
            read_record(file, _ATTEMPT) for file in self._attempts_folder(key).glob("*.json")
        )
        attempts = filter(None, map(_attempt, filter(None, records)))
        return sorted(attempts, key=lambda attempt: attempt.id)

    def forget_attempts(self, key: str) -> None:
        def remove_files() -> None:
            for file in self._attempts_folder(key).glob("*"):
                remove_record(file)
            with suppress(OSError):
                self._attempts_folder(key).rmdir()

        self._write(key, remove_files)

    def move(self, old: str, new: str) -> None:
        """After a level's first save, or a new name."""

        def move_files() -> None:
            for file in self._attempts_folder(old).glob("*.json"):
                self._attempts_folder(new).mkdir(exist_ok=True)
                file.replace(self._attempts_folder(new) / file.name)
            remove_record(self._progress_file(old))
            with suppress(OSError):
                self._attempts_folder(old).rmdir()

        self.keep_progress(new, self.progress(old))
        del self._progress[old]
        self._write(new, move_files)

    def _progress_file(self, key: str) -> Path:
        return self._home / "progress" / f"{fingerprint(key)}.json"

    def _attempts_folder(self, key: str) -> Path:
        return self._home / "attempts" / fingerprint(key)

    def _write(self, key: str, work: Callable[[], None]) -> None:
        self._files.submit(lambda _: work(), lambda _: self.changed.emit(key), self._complain)

    def _complain(self, error: Exception) -> None:
        if not isinstance(error, OSError):
            raise error
        self.failed.emit(f"The record of this game could not be kept. {describe(error)}.")


def _attempt(record: Mapping[str, Any]) -> Attempt | None:
    from pydantic import TypeAdapter, ValidationError  # A quarter of a second to import.

    try:
        attempt = TypeAdapter(Attempt).validate_python(record)
    except ValidationError:
        return None
    times = attempt.seconds, *(move.seconds for move in attempt.moves)
    return attempt if all(0 <= seconds < 1e9 for seconds in times) else None
