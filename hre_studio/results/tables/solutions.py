"""Finds the different boards that won a grid level, and holds them against the designer's."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import LevelError
from hre_studio.core.table import INTEGER, TEXT, Column, Table
from hre_studio.results.levels import PlayedLevel
from hre_studio.results.plays import PlayRow
from hre_studio.results.selection import Selection

if TYPE_CHECKING:
    from hre_studio.results.grids import JudgedWin

SOLUTION_COLUMNS = (
    Column("level", "Level", TEXT, "The level's name."),
    Column("solution", "Solution", INTEGER, "Counts the level's different winning boards."),
    Column("participants", "Players", INTEGER, "The participants who won with just this board."),
    Column("cells", "Cells", INTEGER, "The cells that the player has built on."),
    Column("ticks", "Ticks", INTEGER, "Up to the verdict, summed over all tests."),
    Column("channels", "Channels", INTEGER, "Those that the player's cells use."),
    Column("beats_par", "Beats par", TEXT, "Where it takes less than your solution."),
    Column("skips", "Skips", TEXT, "The parts that your solution needs and this one does not."),
)


class FoundSolution(NamedTuple):
    """One winning board, and who found it."""

    win: "JudgedWin"
    participants: Sequence[str | int]


def solutions(
    level: PlayedLevel, rows: Sequence[PlayRow], checkpoint: Checkpoint
) -> list[FoundSolution]:
    """Those that skip a part or beat par come first, and then the smallest."""
    if not level.grid:
        return []
    found: dict[int, tuple[JudgedWin, dict[str | int, None]]] = {}
    for row in rows:
        checkpoint()
        with suppress(LevelError):  # Of a damaged attempt.
            for win in level.grid.wins(row.record, checkpoint):
                found.setdefault(id(win), (win, {}))[1][row.participant] = None
    listed = (FoundSolution(win, list(who)) for win, who in found.values())
    return sorted(listed, key=lambda s: (not (s.win.skips or s.win.beats), s.win.score))


def solutions_table(selection: Selection, checkpoint: Checkpoint = never_cancel) -> Table:
    levels = selection.results.levels
    rows = [
        (levels[key].label, number, len(who), *win.score, _joined(win.beats), _joined(win.skips))
        for key, own in selection.by_level.items()
        for number, (win, who) in enumerate(solutions(levels[key], own, checkpoint), 1)
    ]
    return Table(SOLUTION_COLUMNS, rows)


def _joined(names: Sequence[str]) -> str | None:
    return "; ".join(names) or None
