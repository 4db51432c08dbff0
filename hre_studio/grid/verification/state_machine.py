"""Derives a board's minimal state machine, by Moore's partition refinement."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hre_studio.core.budget import WORK, Budget
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.grid.model.level import Level, Line
from hre_studio.grid.simulation.mealy_machine import FRESH, MealyMachine, output_line
from hre_studio.grid.verification.equivalence import alphabet_of


class Transition(NamedTuple):
    """An arrow of a state machine. An endless step has neither outputs nor a target."""

    source: int
    inputs: Line
    outputs: Line | None
    target: int | None


@dataclass(frozen=True, slots=True)
class StateMachine:
    """The smallest Mealy machine that does what a board does.

    A fresh board is in state 0, and the others are numbered breadth first. So two boards do the
    same on an alphabet just if their machines are equal.
    """

    states: int
    transitions: tuple[Transition, ...]
    """One for each state and each of the level's distinct arrivals, in that order."""


def state_machine(
    level: Level, budget: int = WORK, checkpoint: Checkpoint = never_cancel
) -> StateMachine:
    """Returns the board's machine over the arrivals in the level's tests.

    Raises `TooComplex` beyond the budget, and `LevelError` without tests or for an invalid cell.
    """
    work = Budget(checkpoint, budget)
    machine, alphabet = MealyMachine(level, work), alphabet_of(level)
    states, numbers, outputs, targets = [FRESH], {FRESH: 0}, [], []
    for state in states:
        results = [machine.step(state, arrivals) for arrivals in alphabet]
        for _, after in results:
            if numbers.setdefault(after, len(states)) == len(states):
                states.append(after)
        outputs.append(tuple(output for output, _ in results))
        # The target of an endless step means nothing, and is the same for all.
        targets.append([numbers[after] for _, after in results])
    blocks = _numbered(outputs)
    while True:
        signatures = []
        for block, row in zip(blocks, targets, strict=True):
            work.spend(1 + len(row) // 4)
            signatures.append((block, *(blocks[target] for target in row)))
        if (finer := _numbered(signatures)) == blocks:
            break
        blocks = finer
    member = {block: state for state, block in enumerate(blocks)}
    transitions = (
        Transition(block, inputs, output_line(output), blocks[target] if output else None)
        for block, state in member.items()
        for inputs, output, target in zip(
            level.alphabet, outputs[state], targets[state], strict=True
        )
    )
    return StateMachine(len(member), tuple(transitions))


def _numbered(values: Iterable[Hashable]) -> list[int]:
    """Gives equal values equal numbers, in the order in which they first occur."""
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(value, len(numbers)) for value in values]
