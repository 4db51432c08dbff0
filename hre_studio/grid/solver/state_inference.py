"""Infers a Mealy machine with the fewest states from a level's tests, by backtracking.

This is Biermann's algorithm: each arrival that is new to a state may lead to any state so far,
or to one more.
"""

from contextlib import suppress

from hre_studio.core.budget import Budget, TooComplex
from hre_studio.core.cancel import Checkpoint
from hre_studio.grid.model.level import Level
from hre_studio.grid.simulation.engine import Counts, counts_of

Transitions = dict[tuple[int, Counts], tuple[Counts, int]]
"""For a state and arrivals, the output and the next state. A fresh board is in state 0."""

_MOST_STATES = 16
_MOST_ARRIVALS = 32
_WORK = 100_000
"""In steps tried. The search waits for this, and a harder machine seldom fits on the board."""


def inferred_machine(level: Level, checkpoint: Checkpoint) -> Transitions | None:
    """Returns the transitions that the tests use, or None if the work or the states run out."""
    if len(level.alphabet) > _MOST_ARRIVALS:
        return None
    steps = [
        (index == 0, counts_of(step.inputs), counts_of(step.outputs))
        for test in sorted(level.tests or (), key=lambda test: len(test.steps))
        for index, step in enumerate(test.steps)
    ]
    budget = Budget(checkpoint, _WORK)
    known: Transitions = {}

    def extend(first: int, state: int, used: int, most: int) -> bool:
        for index in range(first, len(steps)):
            budget.spend(1)
            is_fresh, arrivals, due = steps[index]
            key = 0 if is_fresh else state, arrivals
            if key not in known:
                for target in range(min(used + 1, most)):
                    known[key] = due, target
                    if extend(index + 1, target, max(used, target + 1), most):
                        return True
                del known[key]
                return False
            output, state = known[key]
            if output != due:
                return False
        return True

    with suppress(TooComplex):
        for most in range(1, _MOST_STATES + 1):
            if extend(0, 0, 1, most):
                return known
    return None
