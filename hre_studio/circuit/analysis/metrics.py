"""Computes the metrics by which circuit levels are compared."""

from collections.abc import Mapping
from dataclasses import dataclass

from hre_studio.circuit.analysis.counting.solution_count import Analysis
from hre_studio.circuit.analysis.study_classes import fit
from hre_studio.circuit.analysis.truth_tables import nonlinearities
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.routing.flaws import indexed_routing
from hre_studio.circuit.simulation.engine import compile_level
from hre_studio.core.cancel import Checkpoint, never_cancel


@dataclass(frozen=True, slots=True)
class Metrics:
    """Holds a level's size, depth, nonlinearity, crossings and study class."""

    nonlinearity: Mapping[int, int] | None
    """For each objective. None above 12 switches."""
    gates: int
    """And, or, inverter and obfuscated gates, also those that reach no objective."""
    depth: int
    """The most gates on a path to an objective. Dummy wires are no path."""
    crossings: int | None
    """The places where wires plainly cross. None if the game draws no wires."""
    study_class: str | None
    nearest_class: str
    misfits: tuple[str, ...]
    """A sentence for each thing that keeps the level out of the nearest class."""
    remarks: tuple[str, ...]
    """What differs from that class's published levels without keeping it out."""


def compute_metrics(
    level: Level, analysis: Analysis, checkpoint: Checkpoint = never_cancel
) -> Metrics:
    """Measures a level, given its analysis from `analyse` or `review`."""
    by_objective = nonlinearities(analysis.outputs, checkpoint)
    values = None if by_objective is None else by_objective.values()
    nearest, misfits, remarks = fit(level, analysis, values)
    depths = compile_level(level).depths({gate.id for gate in level.gates})
    routing, index = indexed_routing(level, checkpoint)
    return Metrics(
        by_objective,
        gates=len(level.gates),
        depth=max((depths[id_] for id_ in level.objectives), default=0),
        crossings=None if routing.failed else index.count_crossings(checkpoint),
        study_class=None if misfits else nearest.name,
        nearest_class=nearest.name,
        misfits=misfits,
        remarks=remarks,
    )
