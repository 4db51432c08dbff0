"""Writes generated levels into a folder, which other runs may fill at the same time."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from hre_studio import formats
from hre_studio.circuit.generation.drafts import Generated
from hre_studio.circuit.model import format
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import TWIN_KINDS, twin_name
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.files import Signature, read_regular, signature, write_atomically, write_new
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import counted

Key = Callable[[Level, Checkpoint], Hashable | None]
"""Equal for two levels of which a folder should hold only one. None equals nothing."""


def levels_in(
    folder: Path, checkpoint: Checkpoint = never_cancel, without: Collection[Path] = ()
) -> list[Level]:
    """Returns the circuit levels that lie directly in the folder. It need not exist."""
    return _read(_listing(folder, without), checkpoint)


class OutputFolder:
    """Adds `count` levels, each with its twin if `twins` names a kind, and no puzzle twice.

    They get new numbers, or with `overwrite` those from 1. Raises `Refusal` if that would
    replace a file of another kind, or leave a twin beside a level that it does not match.
    """

    def __init__(
        self,
        path: Path,
        stem: str,
        key: Key,
        count: int,
        *,
        twins: str | None = None,
        overwrite: bool = False,
        checkpoint: Checkpoint = never_cancel,
    ) -> None:
        self._path, self._stem, self._key, self._checkpoint = path, stem, key, checkpoint
        self._count, self._twins, self._overwrite = count, twins, overwrite
        self._seen: dict[Path, Signature] = {}
        self._keys: set[Hashable] = set()
        self.written: list[list[Path]] = []
        """The path of each level that was added, with that of its twin."""
        self.replaced: set[Path] = set()
        """The names that `overwrite` will write to."""
        for number in range(1, count + 1) if overwrite else ():
            self._require_replaceable(paths := self._paths(number, count))
            self.replaced.update(paths)

    @property
    def summary(self) -> str:
        """Counts what was added, such as "2 levels and 2 twins"."""
        nouns = ("level", "twin") if self._twins else ("level",)
        return " and ".join(counted(len(self.written), noun) for noun in nouns)

    def add(self, generated: Generated) -> list[Path]:
        """Writes the level and its twin. Returns their paths, or none if the puzzle is there."""
        key, number = self._key(generated.level, self._checkpoint), 0
        levels = [made.level for made in generated.pair]
        while True:
            # The listing that gives the number also gives the puzzles. So if another run
            # writes after it, the name is taken, and its level is read in the next round.
            listing = _listing(self._path, self.replaced)
            self._read_changed(listing)
            if key is not None and key in self._keys:
                return []
            if self._overwrite:
                self._require_replaceable(paths := self._paths(len(self.written) + 1, self._count))
                _write(paths, levels, replaces=True)
                break
            number = max(number, self._last_number(listing)) + 1
            paths = self._paths(number, number + self._count - len(self.written) - 1)
            with suppress(FileExistsError):
                _write(paths, levels, replaces=False)
                break
        self.written.append(paths)
        return paths

    def _paths(self, number: int, last: int) -> list[Path]:
        """Numbers have as many digits as the last needs, so that names sort."""
        path = self._path / f"{self._stem}-{number:0{max(2, len(str(last)))}}{format.SUFFIX}"
        return [path, _twin_path(path, self._twins)] if self._twins else [path]

    def _require_replaceable(self, paths: list[Path]) -> None:
        for path in paths:
            formats.require_replaceable(path, formats.CIRCUIT)
        for twin in (_twin_path(paths[0], kind) for kind in TWIN_KINDS if kind != self._twins):
            if twin.exists():
                raise Refusal(
                    f"{twin.name} would no longer be the twin of {paths[0].name}, so that is not "
                    "replaced. Delete the twin first, or ask for twins of its kind."
                )

    def _read_changed(self, paths: list[Path]) -> None:
        before, self._seen = self._seen, {path: signature(path) for path in paths}
        changed = (path for path in paths if self._seen[path] != before.get(path))
        levels = _read(changed, self._checkpoint)
        self._keys.update(self._key(level, self._checkpoint) for level in levels)

    def _last_number(self, paths: list[Path]) -> int:
        """Returns the highest number in use. Like the game, it ignores case and extension."""
        twin = "|".join(twin_name("", kind) for kind in TWIN_KINDS)
        name = re.compile(rf"{re.escape(self._stem)}-([0-9]+)({twin})?(\.txt)?", re.IGNORECASE)
        matches = (name.fullmatch(path.name) for path in paths)
        return max((int(match[1]) for match in matches if match), default=0)


def _twin_path(path: Path, kind: str) -> Path:
    return path.with_stem(twin_name(path.stem, kind))


def _write(paths: list[Path], levels: list[Level], *, replaces: bool) -> None:
    """Writes all the files or none, so that a level and its twin always match."""
    with ExitStack() as undo:
        for path, level in zip(paths, levels, strict=True):
            old = read_regular(path) if replaces and path.exists() else None
            (write_atomically if replaces else write_new)(path, format.to_bytes(level))
            undo.callback(path.unlink if old is None else partial(write_atomically, path, old))
        undo.pop_all()


def _listing(folder: Path, without: Collection[Path]) -> list[Path]:
    return sorted(set(folder.iterdir()).difference(without)) if folder.is_dir() else []


def _read(paths: Iterable[Path], checkpoint: Checkpoint) -> list[Level]:
    levels = []
    for path in paths:
        checkpoint()
        if not path.name.startswith(".") and formats.of_found(path) is formats.CIRCUIT:
            with suppress(OSError, LevelError):
                data = read_regular(path)
                try:
                    levels.append(format.from_bytes(data))
                except LevelError:  # Only the logic matters, so garbled text does no harm.
                    levels.append(format.from_bytes(data, "latin-1"))
    return levels
