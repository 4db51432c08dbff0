"""Simulates a circuit symbolically: each value is the set of settings in which it is 1."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import reduce
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Generic

from hre_studio.circuit.analysis.counting.setting_sets import S, Space, TableSpace
from hre_studio.circuit.analysis.counting.solution_count import (
    MAX_LISTED,
    Analysis,
    chance,
    fixed_switches,
)
from hre_studio.circuit.analysis.truth_tables import MAX_TABLE_SWITCHES
from hre_studio.circuit.model.graph import flow_order, reach
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.simulation.engine import Circuit, Operation, compile_level
from hre_studio.core.budget import Budget, TooComplex
from hre_studio.core.cancel import Checkpoint

if TYPE_CHECKING:
    from hre_studio.circuit.analysis.counting.bdd import DiagramSpace

MAX_SWITCHES = 1000
"""oxidd recurses once for each, and a float holds one chance in 2^1000."""
_FIRST_TRY = 0.05
"""The share of the budget to try first. It is mostly enough, and quicker to set up."""
_WIRE = 10
"""Units of work for one input of a step."""


class SymbolicCircuit(Generic[S]):
    """Holds every value of a circuit, and tries out changes. May raise `TooComplex`."""

    def __init__(self, circuit: Circuit, space: Space[S], budget: Budget) -> None:
        self.space, self.budget, self.wanted = space, budget, circuit.wanted
        self.steps = {step.id: step for step in circuit.steps}
        self.values: dict[int, S] = {}
        for step in circuit.steps:
            self.values[step.id] = self._output(step, self.values)
        self.wins = self._winners(self.values)

    def wins_with(self, *changed: Operation) -> S:
        """Returns the winning settings with these steps replaced, or added if their id is new.

        Their new inputs must not depend on a changed step, unless they come earlier.
        """
        self.budget.spend(len(self.steps))
        by_id = {step.id: step for step in changed}
        added = [step for step in changed if step.id not in self.steps]
        news: dict[int, S] = {}
        values = ChainMap(news, self.values)
        for step in (*added, *self.steps.values()):
            if step.id in by_id or not news.keys().isdisjoint(step.inputs):
                value = self._output(by_id.get(step.id, step), values)
                if step.id not in self.values or value != self.values[step.id]:
                    news[step.id] = value
        return self.wins if news.keys().isdisjoint(self.wanted) else self._winners(values)

    def of_objectives(self, objectives: Iterable[int]) -> "SymbolicCircuit[S]":
        """Returns the same circuit, in which only these objectives have to be met."""
        model = copy(self)
        model.wanted = {id_: self.wanted[id_] for id_ in objectives}
        model.wins = model._winners(self.values)
        return model

    def count_where(self, settings: S, fixed: Mapping[int, bool]) -> int:
        """Counts those of the settings that have these switches closed or open."""
        closed = {id_: self.space.closed(id_) for id_ in fixed}
        return self.space.count(self.space.intersection(settings, self._meeting(fixed, closed)))

    def _winners(self, values: Mapping[int, S]) -> S:
        return self._meeting(self.wanted, values)

    def _meeting(self, wanted: Mapping[int, bool], values: Mapping[int, S]) -> S:
        self.budget.spend(_WIRE * len(wanted))
        space = self.space
        sets = (values[id_] if on else space.complement(values[id_]) for id_, on in wanted.items())
        return reduce(space.intersection, sets, space.everything)

    def _output(self, step: Operation, values: Mapping[int, S]) -> S:
        self.budget.spend(_WIRE * (len(step.inputs) + 1))
        space, inputs = self.space, [values[source] for source in step.inputs]
        if inputs:
            value = reduce(space.intersection if step.needs_all else space.union, inputs)
        else:
            value = space.everything if step.needs_all else space.nothing
        if step.is_switch:
            value = space.intersection(value, space.closed(step.id))
        return space.complement(value) if step.inverted else value


def symbolic_circuit(
    level: Level, checkpoint: Checkpoint, also: Iterable[int] = ()
) -> SymbolicCircuit[Any]:
    """Simulates all that feeds an objective or `also`, by dummy wires too."""
    needed = reach((*level.objectives, *also), level.sources)
    whole = compile_level(level)
    steps = {step.id: step for step in whole.steps}
    # Dummy wires count for the order, since a changed step may read them.
    ordered = (steps[id_] for id_ in flow_order(level.targets) if id_ in needed)
    circuit = Circuit(tuple(ordered), whole.wanted)
    if len(level.switches) <= MAX_TABLE_SWITCHES:
        return SymbolicCircuit(circuit, TableSpace(level.switches), Budget(checkpoint))
    for space, budget in _diagram_spaces(level, circuit, checkpoint):
        with suppress(TooComplex):
            return SymbolicCircuit(circuit, space, budget)
    raise TooComplex


def count_solutions(level: Level, start: frozenset[int], checkpoint: Checkpoint) -> Analysis | None:
    """Counts with decision diagrams. None if they outgrow their budget."""
    whole = compile_level(level)
    needed = reach(level.objectives, {step.id: step.inputs for step in whole.steps})
    circuit = Circuit(tuple(step for step in whole.steps if step.id in needed), whole.wanted)
    briefly = islice(_diagram_spaces(level, circuit, checkpoint, _FIRST_TRY), 1)
    for space, budget in chain(briefly, _diagram_spaces(level, circuit, checkpoint)):
        with suppress(TooComplex):
            return _count_solutions(level, start, SymbolicCircuit(circuit, space, budget), space)
    return None


def _count_solutions(
    level: Level, start: frozenset[int], model: SymbolicCircuit[Any], space: "DiagramSpace"
) -> Analysis:
    outputs = [model.values[id_] for id_ in level.objectives]
    ignored = space.ignored(outputs, model.steps.keys() & level.switches)
    fixed = fixed_switches(level)
    return Analysis(
        level.switches,
        space.count(model.wins),
        space.first(model.wins, MAX_LISTED),
        space.fewest_clicks(model.wins, start),
        chance(model.count_where(model.wins, fixed), len(level.switches) - len(fixed)),
        idle_switches=tuple(
            id_ for id_ in level.switches if id_ in ignored or id_ not in model.steps
        ),
    )


def _diagram_spaces(
    level: Level, circuit: Circuit, checkpoint: Checkpoint, share: float = 1
) -> Iterator[tuple["DiagramSpace", Budget]]:
    """Yields a space for each variable order worth trying: the order decides the size."""
    if len(level.switches) > MAX_SWITCHES:
        return
    # Importing oxidd takes a fifth of the time of a small level's whole command.
    from hre_studio.circuit.analysis.counting.bdd import DiagramSpace

    for order in dict.fromkeys((_depth_first(circuit, level.switches), level.switches)):
        budget = Budget(checkpoint)
        budget.left = int(budget.left * share)
        yield DiagramSpace(order, budget), budget


def _depth_first(circuit: Circuit, switches: tuple[int, ...]) -> tuple[int, ...]:
    """Orders the switches depth first from the objectives, which keeps a gate's together."""
    inputs = {step.id: step.inputs for step in circuit.steps}
    depths = circuit.depths(inputs)
    met: dict[int, int] = {}
    stack = sorted(circuit.wanted, key=depths.__getitem__)
    while stack:
        if (id_ := stack.pop()) not in met:
            met[id_] = len(met)
            stack += sorted(inputs[id_], key=depths.__getitem__)
    return tuple(sorted(switches, key=lambda id_: met.get(id_, len(met))))
