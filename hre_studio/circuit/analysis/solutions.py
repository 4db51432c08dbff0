"""Solves a circuit: counts and lists the switch settings that win."""

from collections.abc import Collection
from dataclasses import replace

from hre_studio.circuit.analysis.counting import enumeration, symbolic
from hre_studio.circuit.analysis.counting.solution_count import Analysis
from hre_studio.circuit.analysis.truth_tables import (
    MAX_TABLE_SWITCHES,
    column_digits,
    truth_table,
)
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.structure import require_sound, structural_problems
from hre_studio.circuit.simulation.engine import closed_at_start
from hre_studio.core.cancel import Checkpoint, never_cancel

MAX_TABULATED = 12
QUICK_OPERATIONS = 100_000
"""Up to so many operations, enumeration is quicker than setting up decision diagrams."""
MAX_OPERATIONS = 5_000_000


def solve(level: Level) -> Analysis:
    """Counts and lists the winning settings. Raises `LevelError` for a structural error."""
    require_sound(level)
    return analyse(level)


def analyse(level: Level, checkpoint: Checkpoint = never_cancel) -> Analysis:
    """Solves a level that is free of structural errors."""
    found, switches = _count_solutions(level, closed_at_start(level), checkpoint), level.switches
    if (
        len(switches) <= MAX_TABULATED
        and found.count is not None
        and (table := truth_table(level, checkpoint))
    ):
        outputs = {id_: column_digits(rows, len(switches)) for id_, rows in table.outputs.items()}
        return replace(found, outputs=outputs)
    return found


def fewest_clicks(
    level: Level, closed: Collection[int], checkpoint: Checkpoint = never_cancel
) -> int | None:
    """Returns the fewest clicks that win from the start with just these switches closed.

    None if no setting wins, a structural error stands, or the level is too complex.
    """
    if structural_problems(level):
        return None
    return _count_solutions(level, frozenset(closed), checkpoint).min_flips


def _count_solutions(level: Level, start: frozenset[int], checkpoint: Checkpoint) -> Analysis:
    operations = enumeration.operations(level)
    if len(level.switches) <= MAX_TABLE_SWITCHES or operations <= QUICK_OPERATIONS:
        return enumeration.count_solutions(level, start, checkpoint)
    found = symbolic.count_solutions(level, start, checkpoint)
    if found is None and operations <= MAX_OPERATIONS:
        return enumeration.count_solutions(level, start, checkpoint)
    return found or Analysis(level.switches)
