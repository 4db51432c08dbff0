"""What there is to play, and what a playtest is told about its surroundings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from hre_studio.core.files import UTF8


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
