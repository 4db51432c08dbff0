"""The rules by which ReverSim has a participant play a circuit. Times are in seconds."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from random import Random

from hre_studio.circuit.engine import closed_at_start
from hre_studio.circuit.level import Level
from hre_studio.circuit.records import Element

FULL_SCORE = 100
PENALTY = 10


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    ADVANCED = "advanced"
    HARD = "hard"


class Phase(Enum):
    WORKING = auto()
    REVIEWING = auto()
    """After a wrong Confirm, or Simulate: the state is shown, and the switches are locked."""
    SOLVED = auto()
    SKIPPED = auto()


@dataclass(frozen=True, slots=True)
class Rules:
    difficulty: Difficulty = Difficulty.MEDIUM
    offers_simulate: bool = False
    cooldown: float = 2
    multiplier: float = 1
    longest_cooldown: float | None = None
    language: str = "EN"

    def cooldown_after(self, wrong_confirms: int) -> float:
        # A player is long gone before the hundredth power, and a float would overflow.
        seconds = self.cooldown * self.multiplier ** min(wrong_confirms - 1, 100)
        return seconds if self.longest_cooldown is None else min(seconds, self.longest_cooldown)


def roll(level: Level, seed: int) -> frozenset[int]:
    """The switches that start closed. A roll that already wins stands."""
    chance = Random(seed)
    rolled = (id_ for id_ in level.switches if level.elements[id_].state == "random")
    return closed_at_start(level).union(id_ for id_ in rolled if chance.random() < 0.5)


def text_for(box: Element, language: str) -> tuple[str, ...]:
    """The lines that a player of this language sees."""
    own = (line.split(":")[1] for line in box.fields if line.startswith(f"{language}:"))
    return next(((line,) for line in own), box.fields)


@dataclass(frozen=True, slots=True)
class Game:
    """A move that the rules do not allow now gives the same game back."""

    rules: Rules
    expected_time: float
    closed: frozenset[int]
    phase: Phase = Phase.WORKING
    clicks: int = 0
    confirms: int = 0
    wrong_confirms: int = 0
    score: int = FULL_SCORE
    locked_until: float = 0

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.SOLVED, Phase.SKIPPED)

    @property
    def shows_objectives(self) -> bool:
        return self.rules.difficulty == Difficulty.EASY or self.phase in (
            Phase.REVIEWING,
            Phase.SOLVED,
        )

    @property
    def shows_wires(self) -> bool:
        is_held_back = (
            self.phase == Phase.REVIEWING and self.rules.difficulty == Difficulty.ADVANCED
        )
        return self.shows_objectives and not is_held_back

    @property
    def has_simulate(self) -> bool:
        return self.rules.offers_simulate and self.rules.difficulty == Difficulty.MEDIUM

    def is_overdue(self, now: float) -> bool:
        return 0 < self.expected_time <= now

    def may_skip(self, now: float) -> bool:
        return not self.is_over and (self.is_overdue(now) or not self.score)

    def click(self, switch: int) -> "Game":
        if self.phase != Phase.WORKING:
            return self
        return replace(self, closed=self.closed ^ {switch}, clicks=self.clicks + 1)

    def confirm(self, wins: bool, now: float) -> "Game":
        if self.phase != Phase.WORKING:
            return self
        if wins:
            return replace(self, confirms=self.confirms + 1, phase=Phase.SOLVED)
        wrong = self.wrong_confirms + 1
        game = replace(
            self._fined(PENALTY * wrong), confirms=self.confirms + 1, wrong_confirms=wrong
        )
        if self.rules.difficulty in (Difficulty.EASY, Difficulty.HARD):
            return game
        return replace(
            game, phase=Phase.REVIEWING, locked_until=now + self.rules.cooldown_after(wrong)
        )

    def simulate(self) -> "Game":
        if self.phase != Phase.WORKING or not self.has_simulate:
            return self
        return replace(self._fined(PENALTY), phase=Phase.REVIEWING, locked_until=0)

    def end_review(self, now: float) -> "Game":
        if self.phase != Phase.REVIEWING or now < self.locked_until:
            return self
        return replace(self, phase=Phase.WORKING)

    def skip(self, now: float) -> "Game":
        return replace(self, phase=Phase.SKIPPED) if self.may_skip(now) else self

    def _fined(self, points: int) -> "Game":
        return replace(self, score=max(0, self.score - points))
