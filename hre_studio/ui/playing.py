"""What a playtest is told about its surroundings, and how it records an attempt."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from hre_studio.core.attempts import LEFT, Attempt, Move
from hre_studio.core.files import UTF8
from hre_studio.ui.records import Records


@dataclass(frozen=True)
class Stage:
    key: str
    """Under which the level's records are kept."""
    name: str
    number: int = 1
    of: int = 1
    seed: int | None = None
    """Of the roll; by default a new one at each start."""
    rules: Mapping[str, object] = field(default_factory=dict)
    """Settings that stand in for the stored ones."""
    go_on: Callable[[], None] | None = None
    """To the next level of a course."""
    adopt: Callable[[Callable[[Any], Any]], None] | None = None
    """In the studio: makes this edit of the designer's level."""
    player: str = ""
    """A named player has progress of their own."""
    memory: dict[str, Any] = field(default_factory=dict)
    """What a playtest leaves here, the next of the same level in this sitting finds."""

    @property
    def is_designers(self) -> bool:
        return self.adopt is not None

    @property
    def progress_key(self) -> str:
        return players_key(self.key, self.player)


def players_key(key: str, player: str) -> str:
    return f"{key}\0{player}" if player else key


class Course(NamedTuple):
    title: str
    files: Sequence[Path]
    encoding: str = UTF8
    seed: int | None = None
    fault: str = ""
    """Why it has no levels to play."""
    missing: Sequence[str] = ()
    """The names of levels that belong to it, and are left out for want of a file."""
    is_drawn: bool = False
    """Whether it is one participant's draw from a pool."""
    player: str = ""

    def title_of(self, index: int) -> str:
        """The names in a study often tell the group, or the answer."""
        name = self.files[index].name.removesuffix(".grid.json").removesuffix(".txt")
        return f"Level {index + 1}" if self.is_drawn else name


class Wishes(NamedTuple):
    encoding: str = UTF8
    seed: int | None = None
    pool: str | None = None
    levels: Path | None = None
    """The folder that a list's names refer to."""
    player: str = ""


class Recorder:
    """Writes the attempt after every move, so that one that is cut off is kept too."""

    def __init__(self, records: Records, stage: Stage, level: str) -> None:
        self._records, self._key = records, stage.key
        self._who = {"player": stage.player} if stage.player else {}
        now = datetime.now().astimezone()
        id_ = f"{time.time_ns():020}-{uuid4().hex[:8]}"
        self.attempt = Attempt(id_, stage.name, now.isoformat(timespec="seconds"), level)
        self._began = time.monotonic()

    @property
    def seconds(self) -> float:
        return round(time.monotonic() - self._began, 2)

    def add(
        self,
        action: str,
        facts: Mapping[str, int | str],
        parts: Sequence[str] = (),
        data: str = "",
        outcome: str = LEFT,
    ) -> None:
        moves = (*self.attempt.moves, Move(self.seconds, action, tuple(parts), data))
        self._keep(
            replace(self.attempt, facts={**self._who, **facts}, moves=moves, outcome=outcome)
        )

    def leave(self) -> None:
        """A level that was only looked at leaves no record."""
        if self.attempt.moves and self.attempt.outcome == LEFT:
            self._keep(self.attempt)

    def resume(self, seconds: float) -> None:
        """Time spent on other levels does not count."""
        self._began = time.monotonic() - seconds

    def _keep(self, attempt: Attempt) -> None:
        self.attempt = replace(attempt, seconds=self.seconds)
        self._records.keep_attempt(self._key, self.attempt)
