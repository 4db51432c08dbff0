"""Propagates known values through gates, and plans case splits where propagation stops.

Each net and each switch's position is one bit of a number.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from hre_studio.circuit.analysis.truth_tables import set_bits
from hre_studio.circuit.model.graph import reach
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import OBJECTIVES, Type
from hre_studio.circuit.simulation.engine import compile_level
from hre_studio.core.budget import Budget


class Constraint(NamedTuple):
    """Relates a gate's output to its inputs. A switch is an and of input and position."""

    id: int
    output: int
    inputs: int
    decisive: bool
    """The value with which one input decides."""
    inverted: bool


class InferenceRule(Enum):
    """Names the rule by which a value follows."""

    EVERY_INPUT = auto()
    LAST_INPUT = auto()
    FORWARD = auto()
    CONFLICT = auto()


class Deduction(NamedTuple):
    """Records that a rule, applied to a gate, gives these bits a value."""

    rule: InferenceRule
    gate: Constraint
    bits: int
    value: bool


class Decision(NamedTuple):
    """Names an input to split cases on, of a gate that several inputs could satisfy."""

    gate: Constraint
    bit: int


@dataclass(slots=True)
class PartialAssignment:
    """Holds the values that are known so far."""

    known: int = 0
    ones: int = 0
    unjustified: set[Constraint] = field(default_factory=set)
    """Gates whose output is known, but does not follow from their inputs yet."""

    def learn(self, bits: int, value: bool) -> None:
        self.known |= bits
        self.ones |= bits * value

    def assuming(self, bit: int, value: bool) -> "PartialAssignment":
        return PartialAssignment(self.known | bit, self.ones | bit * value, set(self.unjustified))

    def deciding(self, gate: Constraint) -> int:
        """Returns the inputs that are known to have the gate's controlling value."""
        return gate.inputs & (self.ones if gate.decisive else self.known ^ self.ones)

    def choices(self) -> Iterator[Decision]:
        """Yields the possible case splits, first those of gates with the fewest open inputs."""
        unknown = ~self.known
        for gate in sorted(self.unjustified, key=lambda g: ((g.inputs & unknown).bit_count(), g)):
            yield from (Decision(gate, 1 << at) for at in set_bits(gate.inputs & unknown))


class ConstraintGraph:
    """Holds the gates that feed the objectives. Splitters are part of their nets."""

    def __init__(self, level: Level, objectives: Iterable[int]) -> None:
        steps = compile_level(level).steps
        needed = reach(objectives, {step.id: step.inputs for step in steps})
        self.net: dict[int, int] = {}
        self.position_bit: dict[int, int] = {}
        self.owner: dict[int, int] = {}
        """For each bit, the element that puts it out, or the switch that it is the position of."""
        self.gates: list[Constraint] = []
        for id_, sources, needs_all, inverted, is_switch in steps:
            if level.elements[id_].type in (Type.SPLITTER, *OBJECTIVES):
                if sources and sources[0] in self.net:
                    self.net[id_] = self.net[sources[0]]
            elif id_ in needed:
                inputs = sum({self.net[source] for source in sources})
                if is_switch:
                    self.position_bit[id_] = self._new_bit(id_)
                    inputs |= self.position_bit[id_]
                self.net[id_] = self._new_bit(id_)
                decisive = not (needs_all or is_switch)
                self.gates.append(Constraint(id_, self.net[id_], inputs, decisive, inverted))
        self._around: list[list[Constraint]] = [[] for _ in self.owner]
        for gate in reversed(self.gates):
            for at in set_bits(gate.inputs | gate.output):
                self._around[at].append(gate)

    def _new_bit(self, owner: int) -> int:
        bit = 1 << len(self.owner)
        self.owner[bit] = owner
        return bit

    def constants(self) -> PartialAssignment:
        """Returns what follows from the batteries alone, and so holds under every setting."""
        state = PartialAssignment()
        for gate in self.gates:
            if found := _examine(gate, state):
                state.learn(found.bits, found.value)
        return state

    def around(self, bits: int) -> list[Constraint]:
        return [gate for at in set_bits(bits) for gate in self._around[at]]

    def deduce(self, state: PartialAssignment, gates: Iterable[Constraint]) -> Iterator[Deduction]:
        """Adds what follows to the state, looking at these gates first. A conflict ends it.

        A player works backwards, and forwards only while that may explain a gate.
        """
        waiting, forwards = deque(dict.fromkeys(gates)), deque[Constraint]()
        while waiting or (forwards and state.unjustified):
            may_go_forwards = not waiting
            gate = (waiting or forwards).popleft()
            found = _examine(gate, state)
            if found and found.rule is InferenceRule.FORWARD and not may_go_forwards:
                forwards.append(gate)
            elif found and found.rule is InferenceRule.CONFLICT:
                yield found
                return
            elif found:
                state.learn(found.bits, found.value)
                yield found
                waiting += dict.fromkeys(self.around(found.bits))


def _examine(gate: Constraint, state: PartialAssignment) -> Deduction | None:
    unknown = gate.inputs & ~state.known
    is_decided = state.deciding(gate)
    if is_decided or not unknown:
        state.unjustified.discard(gate)
        gives = (gate.decisive == bool(is_decided)) != gate.inverted
        if not state.known & gate.output:
            return Deduction(InferenceRule.FORWARD, gate, gate.output, gives)
        if gives != bool(state.ones & gate.output):
            return Deduction(InferenceRule.CONFLICT, gate, gate.output, gives)
    elif state.known & gate.output:
        if (bool(state.ones & gate.output) != gate.inverted) != gate.decisive:
            return Deduction(InferenceRule.EVERY_INPUT, gate, unknown, not gate.decisive)
        if unknown.bit_count() == 1:
            return Deduction(InferenceRule.LAST_INPUT, gate, unknown, gate.decisive)
        state.unjustified.add(gate)
    return None


class Planner:
    """Finds the choices that need the fewest case distinctions, by iterative deepening."""

    def __init__(self, network: ConstraintGraph, budget: Budget) -> None:
        self._network, self._budget = network, budget
        self._at_least: dict[tuple[int, int], int] = {}
        self._cases: dict[tuple[int, int, int, bool], PartialAssignment | None] = {}
        self.best: dict[tuple[int, int], Decision] = {}

    def fewest(self, state: PartialAssignment | None, most: int) -> int | None:
        """Returns the fewest case splits, or None if that is more than `most`."""
        if state is None or not state.unjustified:
            return 0
        key = state.known, state.ones
        for count in range(self._at_least.get(key, 1), most + 1):
            if key in self.best:
                return count
            for choice in state.choices():
                self._budget.spend(1)
                first = self.fewest(self._case(state, choice.bit, True), count - 1)
                if first is None:
                    continue
                if self.fewest(self._case(state, choice.bit, False), count - 1 - first) is not None:
                    self.best[key] = choice
                    return count
            self._at_least[key] = count + 1
        return None

    def _case(self, state: PartialAssignment, bit: int, value: bool) -> PartialAssignment | None:
        """Assumes a value and propagates it. Returns None after a conflict."""
        key = state.known, state.ones, bit, value
        if key not in self._cases:
            case = self._cases[key] = state.assuming(bit, value)
            self._budget.spend(len(case.unjustified))
            for deduction in self._network.deduce(case, self._network.around(bit)):
                self._budget.spend(len(self._network.around(deduction.bits)))
                if deduction.rule is InferenceRule.CONFLICT:
                    self._cases[key] = None
        return self._cases[key]
