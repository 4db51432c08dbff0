"""Evaluates a circuit, for one setting of its switches or bit-parallel for many."""

from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from hre_studio.circuit.model.graph import flow_order
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Element, Link, Type
from hre_studio.core.level_cache import cached_on_level


class Operation(NamedTuple):
    """Is one compiled element: an and or an or of its inputs, perhaps inverted."""

    id: int
    inputs: tuple[int, ...]
    needs_all: bool = False
    inverted: bool = False
    is_switch: bool = False


@dataclass(frozen=True, slots=True)
class Circuit:
    """Is a compiled level: its operations in topological order, and its objectives."""

    steps: tuple[Operation, ...]
    wanted: Mapping[int, bool]
    """What each objective must get."""

    def evaluate(self, closed: Mapping[int, int], ones: int) -> dict[int, int]:
        """Computes every value. Each bit stands for one setting, and `ones` has them all."""
        values: dict[int, int] = {}
        for id_, inputs, needs_all, inverted, is_switch in self.steps:
            if needs_all:
                value = ones
                for source in inputs:
                    value &= values[source]
            else:
                value = 0
                for source in inputs:
                    value |= values[source]
            if is_switch:
                value &= closed[id_]
            values[id_] = value ^ ones if inverted else value
        return values

    def winners(self, values: Mapping[int, int], ones: int) -> int:
        wins = ones
        for id_, wanted in self.wanted.items():
            if id_ not in values:
                return 0
            wins &= values[id_] if wanted else values[id_] ^ ones
        return wins

    def depths(self, counted: Container[int]) -> dict[int, int]:
        """Returns, for each element, the most of the counted ones on a path that ends with it."""
        depths: dict[int, int] = {}
        for id_, inputs, *_ in self.steps:
            depths[id_] = (id_ in counted) + max(map(depths.__getitem__, inputs), default=0)
        return depths


@dataclass(frozen=True, slots=True)
class CircuitState:
    """Holds the values of a circuit under one setting."""

    closed: frozenset[int]
    powered: frozenset[int]
    """The elements that put out 1, and the objectives that get 1."""
    solved: bool


@dataclass(frozen=True)
class Waveforms:
    """Holds all values from step 0 to `last`. Bit k of each number stands for step k."""

    last: int
    closed: Mapping[int, int] = field(repr=False)
    values: Mapping[int, int] = field(repr=False)
    wins: int = field(repr=False)

    def state(self, step: int) -> CircuitState:
        bit = 1 << step
        closed, powered = (
            frozenset(id_ for id_, steps in table.items() if steps & bit)
            for table in (self.closed, self.values)
        )
        return CircuitState(closed, powered, bool(self.wins & bit))


@cached_on_level
def compile_level(level: Level) -> Circuit:
    """Compiles a level. A missing input counts as 0, and what a loop feeds is left out."""
    real: dict[int, list[int]] = {
        id_: [target for target in targets if not level.is_dummy(Link(id_, target))]
        for id_, targets in level.targets.items()
    }
    steps = tuple(_step(level, level.elements[id_]) for id_ in flow_order(real))
    return Circuit(steps, {id_: level.elements[id_].type == Type.BULB for id_ in level.objectives})


def _step(level: Level, element: Element) -> Operation:
    sources = level.sources[element.id]
    return Operation(
        element.id,
        tuple(source for source in sources if not level.is_dummy(Link(source, element.id))),
        needs_all=element.type in (Type.AND, Type.VCC) or element.function == "and",
        inverted=element.type == Type.INVERTER or element.function == "inverter",
        is_switch=element.type == Type.SWITCH,
    )


def closed_at_start(level: Level) -> frozenset[int]:
    """Returns the switches that start closed, with `random` counted as open."""
    return frozenset(id_ for id_ in level.switches if level.elements[id_].state == "true")


def simulate(level: Level, closed: Collection[int]) -> CircuitState:
    """Returns the state with just these switches closed, as far as a faulty level allows."""
    return settle(compile_level(level), closed)


def settle(circuit: Circuit, closed: Collection[int]) -> CircuitState:
    setting = {step.id: int(step.id in closed) for step in circuit.steps if step.is_switch}
    values = circuit.evaluate(setting, 1)
    powered = frozenset(id_ for id_, value in values.items() if value)
    return CircuitState(
        frozenset(closed), powered, bool(circuit.wanted and circuit.winners(values, 1))
    )
