"""The rules of play: scores, stars, hints, and what unlocks what."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import Refusal
from hre_studio.grid.editing.edits import put, puzzle
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model.format import to_bytes
from hre_studio.grid.model.level import Cell, Level, Module, Place
from hre_studio.grid.packs.pack import Pack
from hre_studio.grid.simulation.simulator import Simulator
from hre_studio.grid.simulation.verdict import Verdict

MOST_STARS = 3


class Score(NamedTuple):
    """What a winning board takes. Less is better, and the designer's own score is par."""

    cells: int
    ticks: int
    """Up to the verdict, summed over all tests."""
    channels: int
    """Those that the player's cells emit on or listen to."""


class Lock(NamedTuple):
    """What a player lacks to open a level."""

    stars: int = 0
    after: tuple[str, ...] = ()
    """The ids of the levels that it waits for."""
    earlier: int = 0
    """How many more of the levels before it must be solved."""


def fingerprint(level: Level) -> str:
    """Identifies a puzzle by its locked cells, goal and stock, whatever its words and solution."""
    stock = dict(sorted(level.stock.items()))
    bare = replace(puzzle(level), title="", hint="", notes={}, stock=stock)
    return sha256(to_bytes(bare)).hexdigest()[:8]


def with_exact_board(level: Level, cells: Mapping[Place, Cell]) -> Level:
    """Puts a player's board on the puzzle. Raises `Refusal` if a cell has no right to be there."""
    for (x, y), cell in cells.items():
        if not level.holds((x, y)):
            raise Refusal(f"Cell {x},{y} lies outside the {level.width} x {level.height} board.")
        if cell.locked or (x, y) in level.locked_cells:
            raise Refusal(f"Cell {x},{y} is locked, and the board changes it.")
    return put(puzzle(level), cells)


def score(level: Level, checkpoint: Checkpoint = never_cancel) -> Score | None:
    """Runs the level's board. None unless it wins, within the stock."""
    return judge(level, checkpoint)[1]


def judge(level: Level, checkpoint: Checkpoint) -> tuple[Verdict | None, Score | None]:
    """Returns the deciding verdict and the score, from one run of the board."""
    ticks, verdict = 0, None
    for verdict in Simulator(level).verdicts(checkpoint):
        if not verdict.is_solved:
            return verdict, None
        ticks += verdict.tick
    return verdict, score_of(own_cells(level), ticks) if ticks else None


def score_of(cells: Mapping[Place, Cell], ticks: int) -> Score:
    """Scores a player's cells that are known to win in so many ticks."""
    channels = {channel for cell in cells.values() for channel in cell.channels}
    return Score(len(cells), ticks, len(channels))


def stars(won: Score, par: Score | None) -> int:
    """One star for the win, one for par in cells, and one for par in ticks and channels."""
    if par is None:
        return MOST_STARS
    return 1 + (won.cells <= par.cells) + (won.ticks <= par.ticks and won.channels <= par.channels)


def rank(won: Score, par: Score | None) -> tuple[int, ...]:
    """Orders a player's wins, the best first."""
    return -stars(won, par), *won


def hint_cells(level: Level, allowed: int) -> dict[Place, Cell]:
    """Returns the cells that hints reveal, in order: modules first, and never all of them."""
    cells = own_cells(level)
    places = sorted(cells, key=lambda place: (cells[place].module == Module.WIRE, place[::-1]))
    return {place: cells[place] for place in places[:-1][:allowed]}


def locks(pack: Pack, earned: Mapping[str, int], goalless: Collection[str] = ()) -> dict[str, Lock]:
    """Returns the levels that are still locked, given the stars of each level's id.

    A solved level is never locked. Nothing waits for a `goalless` one, which cannot be solved.
    """
    total = sum(earned.get(entry.id, 0) for entry in pack.entries)
    unsolved = {e.id for e in pack.entries if not earned.get(e.id) and e.id not in goalless}
    found, behind = {}, 0
    for chapter in pack.chapters:
        for entry in chapter.levels:
            lock = Lock(
                max(chapter.stars - total, 0),
                tuple(id_ for id_ in entry.after if id_ in unsolved),
                0 if pack.skips is None else max(behind - pack.skips, 0),
            )
            if any(lock) and not earned.get(entry.id):
                found[entry.id] = lock
            behind += entry.id in unsolved
    return found


def lasting_locks(pack: Pack, goalless: Collection[str] = ()) -> dict[str, Lock]:
    """Returns the levels that stay locked for a player who wins every star within reach."""
    earned: dict[str, int] = {}
    while True:
        locked = locks(pack, earned, goalless)
        opened = {e.id for e in pack.entries}.difference(locked, earned, goalless)
        if not opened:
            return locked
        earned |= dict.fromkeys(opened, MOST_STARS)
