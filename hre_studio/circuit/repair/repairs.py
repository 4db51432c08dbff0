"""Finds single edits that make a level solvable, not start solved, or have fewer solutions."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from hre_studio.circuit.analysis.counting.solution_count import fixed_switches
from hre_studio.circuit.analysis.counting.symbolic import symbolic_circuit
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.structure import structural_problems
from hre_studio.circuit.repair.changes import Change, Changes
from hre_studio.circuit.repair.validation import EditValidator, Proposal, Proposals, within_budget
from hre_studio.core.budget import TooComplex
from hre_studio.core.cancel import Checkpoint, never_cancel


@dataclass(frozen=True, slots=True)
class RepairTarget:
    """Says what a repair must achieve, besides leaving at least one solution."""

    never_starts_solved: bool = False
    most_solutions: int | None = None

    def is_met(self, count: int, may_start_solved: bool) -> bool:
        too_many = self.most_solutions is not None and count > self.most_solutions
        return count > 0 and not too_many and not (self.never_starts_solved and may_start_solved)


def find_repairs(
    level: Level, goal: RepairTarget, checkpoint: Checkpoint = never_cancel, most: int = 8
) -> Proposals[Proposal]:
    """Finds repairs: those without new warnings first, then the smaller, then the milder.

    None are found for a level that meets the goal or has a structural error.
    """
    if structural_problems(level) or not level.objectives:
        return Proposals((), is_complete=True)
    search = within_budget(_search(level, goal, checkpoint, most))
    found = sorted(search, key=lambda repair: len(repair.warnings))
    return Proposals(tuple(found[:most]), search.is_complete)


def _search(
    level: Level, goal: RepairTarget, checkpoint: Checkpoint, most: int
) -> Iterator[Proposal]:
    """Yields repairs until `most` of them add no warning."""
    model = symbolic_circuit(level, checkpoint, also=level.elements)
    space, fixed = model.space, fixed_switches(level)
    count = space.count(model.wins)
    if goal.is_met(count, model.count_where(model.wins, fixed) > 0):
        return

    def rate(changes: Iterator[Change]) -> Iterator[tuple[tuple[int, int], Change, Hashable]]:
        for change in changes:
            wins = model.wins_with(*change.steps)
            starts = model.count_where(wins, fixed | dict(filter(None, [change.start])))
            if goal.is_met(left := space.count(wins), starts > 0):
                altered = count + left - 2 * space.count(space.intersection(wins, model.wins))
                yield (altered, starts), change, (change.kind, wins)

    validator, offered, clean = EditValidator(level, model), set(), 0
    for changes in Changes(level, model.steps, model.budget).by_size():
        rated = within_budget(rate(changes))
        for _, change, effect in sorted(rated, key=lambda entry: entry[0]):
            drawn = (validator.validate(option) for option in change.options)
            if effect not in offered and (repair := next(filter(None, drawn), None)):
                offered.add(effect)
                yield repair
                if (clean := clean + (not repair.warnings)) >= most:
                    return
        if not rated.is_complete:
            raise TooComplex
