"""The verdict on a run."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from hre_studio.core.wording import counted
from hre_studio.grid.model.level import Level, item_name

ENDLESS_TICKS = 1000
"""The most ticks that a step may take, or that a pattern with outputs may wait for a line."""


class Outcome(StrEnum):
    """The ways in which a run can end."""

    SOLVED = "solved"
    FAILED = "failed"
    STALLED = "stalled"
    ENDLESS = "endless"


@dataclass(frozen=True, slots=True)
class Verdict:
    """A verdict says how a run ended, in which tick, and why."""

    outcome: Outcome
    tick: int
    reason: str
    is_over_stock: bool = False
    """The board met the goal, and failed only by its stock."""
    test: int | None = None
    """In a stream level, the test and its step. Both count from 1."""
    step: int | None = None

    @property
    def is_solved(self) -> bool:
        return self.outcome == Outcome.SOLVED

    @property
    def meets_goal(self) -> bool:
        """Whether the board does what is asked, within its stock or not."""
        return self.is_solved or self.is_over_stock

    @property
    def headline(self) -> str:
        """The verdict in a few words, such as "Failed at tick 7 of test 2"."""
        where = f" of test {self.test}" if self.test else ""
        return f"{self.outcome.capitalize()} at tick {self.tick:,}{where}"


def deciding(verdicts: Iterable[Verdict]) -> Verdict | None:
    """Returns the level's verdict: the first that is not `solved`, or else the last."""
    verdict = None
    for verdict in verdicts:
        if not verdict.is_solved:
            break
    return verdict


def no_goal_message(level: Level) -> str:
    return f"There is nothing to win. Add a {'test' if level.is_stream else 'line to the pattern'}."


def over_stock_message(level: Level, item: str) -> str:
    """Says by how much the board exceeds the stock of an item."""
    return (
        f"The stock allows {counted(level.stock[item], item_name(item))}, "
        f"and the solution uses {level.stock_used[item]}."
    )


def within_stock(level: Level, solved: Verdict) -> Verdict:
    """Turns a win into a failure if the board exceeds its stock."""
    if not level.over_stock:
        return solved
    reason = " ".join(over_stock_message(level, item) for item in level.over_stock)
    return replace(solved, outcome=Outcome.FAILED, reason=reason, is_over_stock=True)
