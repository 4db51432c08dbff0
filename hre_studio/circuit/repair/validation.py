"""Draws an edit before it is proposed, and checks it as `check` would."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from hre_studio.circuit.analysis.counting import enumeration
from hre_studio.circuit.analysis.counting.solution_count import Analysis
from hre_studio.circuit.analysis.counting.symbolic import SymbolicCircuit
from hre_studio.circuit.analysis.phrases import percent, solutions
from hre_studio.circuit.analysis.solutions import QUICK_OPERATIONS
from hre_studio.circuit.checks.review import review
from hre_studio.circuit.layout.incremental import IncrementalLayout
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Link
from hre_studio.core.budget import Budget, TooComplex
from hre_studio.core.problems import LevelError, Problem, Refusal
from hre_studio.core.wording import counted

T = TypeVar("T")

_UNACCEPTABLE = frozenset(
    {"wires-touch", "wire-through", "overlap", "off-canvas", "under-controls", "too-complex"}
)
_LINE = 1000
"""Units of work to edit, route and check one element or wire."""


@dataclass(frozen=True, slots=True)
class Proposals(Generic[T]):
    """Holds the results of a search, best first."""

    found: tuple[T, ...]
    is_complete: bool
    """False if the search ran out of its budget, so that it may have missed some."""

    def __iter__(self) -> Iterator[T]:
        return iter(self.found)


def within_budget(search: Iterable[T]) -> Proposals[T]:
    """Collects what a search yields until it ends or runs out of its budget."""
    found: list[T] = []
    try:
        for item in search:
            found.append(item)
    except TooComplex:
        return Proposals(tuple(found), is_complete=False)
    return Proposals(tuple(found), is_complete=True)


class EditOption(NamedTuple):
    """Is one concrete edit, which is yet to be made and drawn."""

    label: str
    touches: tuple[int | Link, ...]
    """Elements and wires of the level before the edit."""
    edit: Callable[[], Level]


@dataclass(frozen=True, slots=True)
class Proposal:
    """Proposes an edit that passed the checks, and holds the level that results."""

    label: str
    touches: tuple[int | Link, ...]
    level: Level
    result: str
    """What comes of the edit, in words."""
    warnings: tuple[Problem, ...]
    """Those that the edit adds."""


class EditValidator:
    """Checks edits, on its own budget, so that an exhausted search can still offer its finds."""

    def __init__(self, level: Level, model: SymbolicCircuit[Any]) -> None:
        self._level, self._budget = level, Budget(model.budget.checkpoint)
        counting = model.budget.spent + min(enumeration.operations(level), QUICK_OPERATIONS)
        self._drawing = _LINE * (len(level.placed) + len(level.wires))
        self._cost = self._drawing + 3 * counting
        self._layout = IncrementalLayout(level, self._budget.checkpoint, self._spend)

    def _spend(self, drawings: int) -> None:
        self._budget.spend(drawings * self._drawing)

    @cached_property
    def _before(self) -> Counter[Hashable]:
        return Counter(map(_identity, review(self._level, self._budget.checkpoint).problems))

    def validate(self, option: EditOption, *, tidies: bool = False) -> Proposal | None:
        """Draws and checks an edit. Returns None if it adds an error or cannot be drawn well.

        With `tidies` the whole level is laid out anew. May raise `TooComplex`.
        """
        self._budget.spend(self._cost)
        try:
            level = (self._layout.tidied if tidies else self._layout.in_place)(option.edit())
        except (LevelError, Refusal):
            return None
        if level is None:
            return None
        after = review(level, self._budget.checkpoint)
        surplus = Counter(map(_identity, after.problems)) - self._before
        added = tuple(problem for problem in after.problems if _identity(problem) in surplus)
        if after.analysis is None or after.analysis.count is None or any(map(_rules_out, added)):
            return None
        label = option.label + ", and tidy the level" * tidies
        return Proposal(label, option.touches, level, _result(after.analysis), added)


def _result(analysis: Analysis) -> str:
    chance = analysis.solved_at_start
    start = f"starts solved {percent(chance)} of the time" if chance else "never starts solved"
    clicks = counted(analysis.min_flips or 0, "click")
    return f"{solutions(analysis.count or 0)}, {clicks}, {start}"


def _identity(problem: Problem) -> Hashable:
    return problem.code, problem.subjects


def _rules_out(problem: Problem) -> bool:
    return problem.is_error or problem.code in _UNACCEPTABLE
