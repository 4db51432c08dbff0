"""Finds why no setting wins: objectives that exclude each other, or an element that is stuck."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from hre_studio.circuit.analysis.counting.symbolic import SymbolicCircuit, symbolic_circuit
from hre_studio.circuit.analysis.phrases import short_list
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.problems import of_level
from hre_studio.circuit.model.records import BATTERIES, Type
from hre_studio.circuit.simulation.engine import Operation
from hre_studio.core.budget import TooComplex
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import Problem


@dataclass(frozen=True, slots=True)
class Conflict:
    """Names the objectives, and perhaps the stuck element, that make a level unsolvable."""

    objectives: tuple[int, ...]
    """No setting meets them all, but one does if any of them is left out."""
    stuck: int | None
    """For a lone objective: an element with one value under every setting, whose other value
    would let the objective be met. None of its inputs is such an element."""
    sentence: str

    @property
    def elements(self) -> tuple[int, ...]:
        return self.objectives if self.stuck is None else (self.stuck, *self.objectives)


def conflict_of(level: Level, checkpoint: Checkpoint = never_cancel) -> Conflict | None:
    """Finds why no setting wins a level that is free of structural errors.

    Returns None if a setting wins, or the level is too complex.
    """
    with suppress(TooComplex):
        model = symbolic_circuit(level, checkpoint)
        if model.wins != model.space.nothing:
            return None
        for id_ in level.objectives:
            if (alone := model.of_objectives([id_])).wins == model.space.nothing:
                return _stuck(level, alone, id_)
        objectives = _minimal(model)
        names = short_list([level.elements[id_].name for id_ in objectives])
        both = "both" if len(objectives) == 2 else "all"
        sentence = f"{names.capitalize()} cannot {both} get what they must at once."
        return Conflict(objectives, None, sentence)
    return None


def unsolvable(level: Level, checkpoint: Checkpoint) -> Problem:
    """Makes the `unsolvable` problem, which has no line but marks the elements at fault."""
    conflict = conflict_of(level, checkpoint)
    cause = f"{conflict.sentence} " if conflict else ""
    message = f"No setting of the switches wins. {cause}Change a gate, a wire or an objective."
    return replace(of_level("unsolvable", message), subjects=conflict.elements if conflict else ())


def _minimal(model: SymbolicCircuit[Any]) -> tuple[int, ...]:
    """Finds a minimal unsatisfiable subset of the objectives, by insertion."""
    space, needed, others = model.space, list[int](), list(model.wanted)
    while (left := model.of_objectives(needed).wins) != space.nothing:
        at = 0
        while (
            left := space.intersection(left, model.of_objectives([others[at]]).wins)
        ) != space.nothing:
            at += 1
        needed.append(others[at])
        del others[at:]
    return tuple(sorted(needed))


def _stuck(level: Level, model: SymbolicCircuit[Any], objective: int) -> Conflict:
    """Walks back from the objective for as long as one input alone is to blame."""
    space, elements = model.space, level.elements

    def is_to_blame(source: int, target: int) -> bool:
        if model.values[source] not in (space.nothing, space.everything):
            return False
        step = model.steps[target]
        if len(level.targets[source]) == len(step.inputs) == 1 and not step.is_switch:
            return True  # This spares a long chain a simulation for each link.
        opposite = Operation(source, (), inverted=model.values[source] == space.nothing)
        return bool(model.wins_with(opposite) != space.nothing)

    path = [objective, *model.steps[objective].inputs]
    while True:
        blamed = (s for s in model.steps[path[-1]].inputs if is_to_blame(s, path[-1]))
        if (source := next(blamed, None)) is None:
            break
        path.append(source)
    stuck, value = elements[path[-1]], int(model.values[path[-1]] == space.everything)
    cause = f"{stuck.name} gives {value} under every setting"
    if stuck.type in BATTERIES:
        fed = next(id_ for id_ in path[-2::-1] if elements[id_].type != Type.SPLITTER)
        cause = f"{stuck.name} feeds {'it' if fed == objective else elements[fed].name}"
    start = f"{elements[objective].name.capitalize()} never gets {model.wanted[objective]:d}"
    return Conflict((objective,), stuck.id, f"{start}, because {cause}.")
