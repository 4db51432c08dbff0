"""Ranks the places where obfuscating a gate would matter."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import groupby, islice, product
from typing import Any, NamedTuple

from hre_studio.circuit.analysis.counting.symbolic import SymbolicCircuit, symbolic_circuit
from hre_studio.circuit.analysis.obfuscation import GUESSES, read_as
from hre_studio.circuit.analysis.phrases import solutions
from hre_studio.circuit.editing import edits, wiring
from hre_studio.circuit.model.graph import reach
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Link, Type
from hre_studio.circuit.model.structure import structural_problems
from hre_studio.circuit.repair.changes import Changes
from hre_studio.circuit.repair.validation import (
    EditOption,
    EditValidator,
    Proposal,
    Proposals,
    within_budget,
)
from hre_studio.circuit.simulation.engine import Operation
from hre_studio.core.budget import TooComplex
from hre_studio.core.cancel import Checkpoint, never_cancel

_MOST_TRIES = 3
"""The attempts to draw a dummy wire without moving other gates."""


@dataclass(frozen=True, slots=True)
class Effect:
    """Counts the solutions of a player who believes a covert gate, or misreads a camouflage."""

    real: int
    apparent: int
    lucky: int
    """The number of apparent solutions that really win."""
    keeps_solutions: bool
    """Whether the same settings really win as before the edit."""

    @property
    def luck(self) -> Fraction:
        """Returns the chance that a solution which the misled player finds really wins."""
        return Fraction(self.lucky, self.apparent or 1)

    @property
    def rank(self) -> tuple[bool, bool, Fraction, int]:
        """Orders effects, the best first. One that leaves no solution gives the gate away."""
        luck, differing = self.luck, self.real + self.apparent - 2 * self.lucky
        return not self.keeps_solutions, luck == 1 or not self.apparent, luck, -differing

    @property
    def always_misleads(self) -> bool:
        """Tells whether the player finds a solution, and loses with any that they find."""
        return self.apparent > 0 and not self.lucky

    def sentence(self, is_covert: bool) -> str:
        belief = "As it looks" if is_covert else "With the wrong guess"
        text = f"{belief}, the level has {solutions(self.apparent)}"
        if not self.apparent:
            text += ", which gives the gate away."
        elif self.lucky == self.apparent:
            text += ", and the player wins anyway."
        elif self.lucky:
            text += f", and the player wins with {self.lucky:,} of them."
        else:
            text += ", and the player loses."
        if not self.keeps_solutions:
            text += f" The puzzle changes: it then has {solutions(self.real)}."
        return text


class _Candidate(NamedTuple):
    gate: int
    is_covert: bool
    """False for a camouflaged gate."""
    option: EditOption
    real_steps: tuple[Operation, ...] = ()
    apparent_steps: tuple[Operation, ...] = ()


def find_sites(
    level: Level, checkpoint: Checkpoint = never_cancel, most: int = 8
) -> Proposals[Proposal]:
    """Finds the best way to camouflage each gate, and to make it covert, by `Effect.rank`.

    Those that would change nothing, or leave no solution, are left out.
    """
    if structural_problems(level) or not level.switches:
        return Proposals((), is_complete=True)
    return within_budget(islice(_search(level, checkpoint), most))


def _rated(level: Level, model: SymbolicCircuit[Any]) -> Iterator[tuple[Effect, _Candidate]]:
    space = model.space
    for candidate in _candidates(level, model):
        real, apparent = (
            model.wins_with(*candidate.real_steps),
            model.wins_with(*candidate.apparent_steps),
        )
        if real not in (apparent, space.nothing):
            counts = [space.count(s) for s in (real, apparent, space.intersection(real, apparent))]
            yield Effect(counts[0], counts[1], counts[2], real == model.wins), candidate


def _search(level: Level, checkpoint: Checkpoint) -> Iterator[Proposal]:
    model = symbolic_circuit(level, checkpoint, also=level.elements)
    validator, found = EditValidator(level, model), within_budget(_rated(level, model))
    rated, done = sorted(found, key=lambda entry: entry[0].rank), set()
    for (_, *use), equals in groupby(rated, lambda e: (e[0].rank, e[1].gate, e[1].is_covert)):
        if tuple(use) not in done and (site := _drawn(list(equals), validator)):
            done.add(tuple(use))
            yield site
    if not found.is_complete:
        raise TooComplex


def _drawn(equals: list[tuple[Effect, _Candidate]], validator: EditValidator) -> Proposal | None:
    """Draws one of these equally good candidates. The level is tidied if none has room."""
    # An and and an or with the same wires are drawn alike.
    unlike = [next(alike) for _, alike in groupby(equals, lambda entry: entry[1].option.touches)]
    tries = [(*entry, False) for entry in unlike[:_MOST_TRIES]] + [(*equals[0], True)]
    for effect, candidate, tidies in tries:
        if site := validator.validate(candidate.option, tidies=tidies):
            return replace(site, result=effect.sentence(candidate.is_covert))
    return None


def _candidates(level: Level, model: SymbolicCircuit[Any]) -> Iterator[_Candidate]:
    """Yields the candidates. Those of inverters come last, since they could use up the budget."""
    gates = [level.elements[id_] for id_ in sorted(reach(level.objectives, level.sources))]
    for gate in gates:
        if gate.type in (Type.AND, Type.OR):
            yield from _of_and_or(level, gate.id)
    changes = Changes(level, model.steps, model.budget)
    for gate in gates:
        if gate.type == Type.INVERTER:
            for net, look in product(changes.new_sources(gate.id), GUESSES):
                shown = Operation(gate.id, (*level.sources[gate.id], net), needs_all=look == "and")
                option = _covert_inverter(level, Link(net, gate.id), look)
                yield _Candidate(gate.id, True, option, apparent_steps=(shown,))


def _of_and_or(level: Level, gate: int) -> Iterator[_Candidate]:
    element = level.elements[gate]
    look, other = GUESSES if element.type == Type.AND else GUESSES[::-1]
    option = EditOption(
        f"Camouflage {element.name}", (gate,), partial(edits.camouflage, level, gate)
    )
    yield _Candidate(gate, False, option, apparent_steps=(read_as(level, gate, other),))
    for source, function in product(level.sources[gate], ("identity", "inverter")):
        link, verb = Link(source, gate), "inverts" if function == "inverter" else "passes on"
        label = f"Make {element.name} covert: it only {verb} {level.elements[source].name}"
        option = EditOption(label, (gate, link), partial(_covert, level, link, look, function))
        hidden = Operation(gate, (source,), inverted=function == "inverter")
        yield _Candidate(gate, True, option, real_steps=(hidden,))


def _covert(level: Level, effective: Link, look: str, function: str) -> Level:
    level = edits.retype(level, effective.target, Type.COVERT, (look, function))
    return wiring.set_effective(level, effective, True)


def _covert_inverter(level: Level, dummy: Link, look: str) -> EditOption:
    def edit() -> Level:
        covert = edits.retype(level, dummy.target, Type.COVERT, (look, "inverter"))
        return wiring.connect(covert, *dummy)

    source, gate = (level.elements[id_].name for id_ in dummy)
    label = f"Show {gate} as an {look}-gate, with a dummy wire from {source}"
    return EditOption(label, (dummy.target, dummy.source), edit)
