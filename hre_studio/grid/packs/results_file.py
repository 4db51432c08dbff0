"""Loads and saves a player's results, `NAME.results.json`. It holds boards, and claims no score."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, PlainValidator

from hre_studio.core.files import MAX_BYTES, AnyPath, read_capped, write_atomically
from hre_studio.core.problems import LevelError
from hre_studio.grid.model.level import Cell, Place
from hre_studio.grid.model.schema import StrictModel, VersionedFile
from hre_studio.grid.model.writer import compact, one_a_line, top_level
from hre_studio.grid.packs import json_file
from hre_studio.grid.packs.json_file import Fingerprint, Id, Name
from hre_studio.grid.packs.pack import MAX_LEVELS
from hre_studio.grid.packs.solution_code import read_board, write_board

FORMAT = "hre-results"
VERSION = 1
MAX_ATTEMPTS = 50
"""For each level. A writer keeps the latest."""

Board = Mapping[Place, Cell]


@dataclass(frozen=True, slots=True)
class TriedBoard:
    """A board that the player ran."""

    seconds: float
    """The time spent on the level until then."""
    board: Board


@dataclass(frozen=True, slots=True)
class LevelResult:
    """What a player did in one level."""

    id: str
    puzzle: str
    """The fingerprint of the level as it was played."""
    board: Board
    """As the player left it."""
    best: Board | None = None
    """The board that the player's game took for the best win."""
    attempts: tuple[TriedBoard, ...] = ()
    runs: int = 0
    """The number of attempts, with those that were not kept."""
    hints: int = 0
    seconds: float = 0


@dataclass(frozen=True, slots=True)
class PlayerResults:
    """One player's results in one pack."""

    pack: str
    """The pack's id."""
    player: str
    """A random id, which is the same in each file that this player saves."""
    levels: tuple[LevelResult, ...] = ()
    name: str = ""
    """What the player typed, if anything."""
    title: str = ""
    """The pack's."""
    saved: str = ""
    """ISO 8601, in UTC."""


def _board(text: object) -> Board:
    if not isinstance(text, str):
        raise ValueError("This must be text, in quotes.")
    return read_board(text)


_Board = Annotated[Board, PlainValidator(_board)]
_Seconds = Annotated[float, Field(ge=0, le=10**9, allow_inf_nan=False)]
_Count = Annotated[int, Field(ge=0, le=10**9)]


class _AttemptSchema(StrictModel):
    """One entry of a level's list of attempts."""

    seconds: _Seconds
    board: _Board


class _ResultSchema(StrictModel):
    """One entry of the file's list of levels."""

    id: Id
    puzzle: Fingerprint
    board: _Board
    best: _Board | None = None
    runs: _Count = 0
    hints: _Count = 0
    seconds: _Seconds = 0
    attempts: list[_AttemptSchema] = Field([], max_length=MAX_ATTEMPTS)

    def to_result(self) -> LevelResult:
        attempts = tuple(TriedBoard(each.seconds, each.board) for each in self.attempts)
        counts = max(self.runs, len(attempts)), self.hints, self.seconds
        return LevelResult(self.id, self.puzzle, self.board, self.best, attempts, *counts)


class _ResultsSchema(VersionedFile):
    """The top level of a results file."""

    pack: Id
    title: Name = ""
    player: Id
    name: Name = ""
    saved: Name = ""
    levels: Annotated[list[_ResultSchema], Field(max_length=MAX_LEVELS)]


def load(path: AnyPath) -> PlayerResults:
    """Raises `LevelError` with the cause for a damaged or huge file, or `OSError`."""
    return from_bytes(read_capped(path))


def from_bytes(data: bytes) -> PlayerResults:
    file = json_file.read(data, _ResultsSchema, "results file", FORMAT, VERSION)
    levels = tuple(level.to_result() for level in file.levels)
    if len({level.id for level in levels}) < len(levels):
        raise LevelError.single("syntax", "levels: A level is listed twice.")
    return PlayerResults(file.pack, file.player, levels, file.name, file.title, file.saved)


def to_bytes(results: PlayerResults) -> bytes:
    """Writes one level a line. Old attempts are left out as far as the limits demand."""
    head = {"format": FORMAT, "version": VERSION, "pack": results.pack, "title": results.title}
    head |= {"player": results.player, "name": results.name, "saved": results.saved}
    members = {key: compact(value) for key, value in head.items()}
    for most in (MAX_ATTEMPTS, 10, 0):
        members["levels"] = one_a_line(_level(level, most) for level in results.levels)
        data = top_level(members).encode("utf-8", "replace")
        if len(data) <= MAX_BYTES:
            return data
    raise LevelError.single("too-large", "The results are larger than the limit of 4 MB.")


def save(results: PlayerResults, path: AnyPath) -> None:
    write_atomically(path, to_bytes(results))


def _level(level: LevelResult, most: int) -> str:
    kept = level.attempts[max(len(level.attempts) - most, 0) :]
    return compact(
        {
            "id": level.id,
            "puzzle": level.puzzle,
            "board": write_board(level.board),
            "best": None if level.best is None else write_board(level.best),
            "runs": max(level.runs, len(level.attempts)),
            "hints": level.hints,
            "seconds": round(float(level.seconds), 1),
            "attempts": [
                {"seconds": round(float(each.seconds), 1), "board": write_board(each.board)}
                for each in kept
            ],
        }
    )
