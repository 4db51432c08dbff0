"""Defines what a search is asked for, and verifies what it gives back."""

from dataclasses import dataclass, field, replace

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import LevelError
from hre_studio.grid.editing.edits import puzzle
from hre_studio.grid.editing.player_rules import own_cells, with_solution
from hre_studio.grid.model.level import WALL, Cell, Level, Place, line_in_words
from hre_studio.grid.model.validation import require_valid
from hre_studio.grid.simulation.simulator import Simulator
from hre_studio.grid.simulation.verdict import Outcome, no_goal_message
from hre_studio.grid.verification.equivalence import Comparison, compare

Board = dict[Place, Cell]
"""The player's cells."""
_COMPARISON_WORK = 300_000
_MOST_STEPS_NAMED = 6


@dataclass(frozen=True, slots=True)
class SearchTask:
    """A puzzle for the annealer to find a winning board for."""

    level: Level
    """The puzzle alone, without the designer's solution."""
    start: Board = field(default_factory=dict)
    """The board to begin with. It is within the stock, and need not win."""
    spared: Place | None = None
    """A locked cell that the board must win with, and also with `stand_in` in its place."""
    stand_in: Cell = WALL


@dataclass(frozen=True, slots=True)
class WinningBoard:
    """A board that the simulator has confirmed to win."""

    level: Level
    """The level with the board in its unlocked cells."""
    cells: int
    ticks: int
    comparison: Comparison | None = None
    """With the designer's board on every stream, if that passes the tests of a stream level."""

    @property
    def size(self) -> tuple[int, int]:
        """The key by which wins are ranked, smallest first."""
        return self.cells, self.ticks

    @property
    def on_every_stream(self) -> bool | None:
        """Whether it does what the designer's board does. None if that is not known."""
        result = self.comparison and self.comparison.result
        return result == "same" if result in ("same", "different") else None

    @property
    def streams_in_words(self) -> str:
        """Says how far a board of a stream level is known to be right."""
        if self.on_every_stream:
            return "This board is right on every stream."
        if self.comparison and (steps := self.comparison.steps):
            stream = "these arrivals: " + " | ".join(
                line_in_words(step.inputs) or "nothing" for step in steps
            )
            where = stream if len(steps) <= _MOST_STEPS_NAMED else f"a stream of {len(steps)} steps"
            return f"This board is right only on the tests, and differs from yours on {where}."
        if self.comparison:
            return "This board passes the tests, and has too many states to compare with yours."
        return (
            "This board passes the tests, and was not compared on other streams."
            * self.level.is_stream
        )


def require_solvable(level: Level, seconds: float) -> None:
    if not seconds > 0:
        raise ValueError(f"A search needs more than 0 seconds, not {seconds}.")
    require_valid(level)
    if not level.has_goal:
        raise LevelError.single("no-pattern", no_goal_message(level))


def verify_win(level: Level, board: Board, checkpoint: Checkpoint) -> WinningBoard | None:
    """Runs a board in the level, and returns None unless it wins within the stock."""
    filled = with_solution(level, board)
    if filled.over_stock:  # It cannot win, and its run may be long.
        return None
    verdict = Simulator(filled).verdict(checkpoint)
    if verdict and verdict.outcome == Outcome.SOLVED:
        return WinningBoard(filled, len(own_cells(filled)), verdict.tick)
    return None


def compared(found: WinningBoard, level: Level, checkpoint: Checkpoint) -> WinningBoard:
    """Adds the comparison with the designer's board, if that passes a stream level's tests."""
    if not (level.tests and verify_win(level, own_cells(level), checkpoint)):
        return found
    return replace(found, comparison=compare(level, found.level, _COMPARISON_WORK, checkpoint))


def bare_puzzle(level: Level) -> Level:
    """Returns the level without all that a search does not need."""
    return replace(puzzle(level), title="", hint="")
