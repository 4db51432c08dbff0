"""Runs all the quick analyses of a circuit in one call."""

from collections.abc import Mapping
from dataclasses import dataclass

from hre_studio.circuit.analysis.audit import Audit, audit
from hre_studio.circuit.analysis.counting.solution_count import Analysis
from hre_studio.circuit.analysis.formulas import formulas
from hre_studio.circuit.analysis.metrics import Metrics, compute_metrics
from hre_studio.circuit.analysis.obfuscation import obfuscated
from hre_studio.circuit.analysis.reasoning.walkthrough import Reasoning, reason
from hre_studio.circuit.analysis.solutions import analyse
from hre_studio.circuit.analysis.truth_tables import TruthTable, truth_table
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.structure import require_sound
from hre_studio.core.cancel import Checkpoint, never_cancel


@dataclass(frozen=True, slots=True)
class Overview:
    """Holds the results of all the quick analyses."""

    analysis: Analysis
    metrics: Metrics
    table: TruthTable | None
    """None above 16 switches."""
    formulas: Mapping[int, str]
    reasoning: Reasoning
    obfuscated: tuple[int, ...]
    audit: Audit | None
    """None if no gate is obfuscated, or if the level is too complex."""


def overview(level: Level, checkpoint: Checkpoint = never_cancel) -> Overview:
    """Analyses the level. Raises `LevelError` for a structural error."""
    require_sound(level)
    analysis, table = analyse(level, checkpoint), truth_table(level, checkpoint)
    gates, audited = tuple(obfuscated(level)), None
    if gates and analysis.count is not None:
        audited = audit(level, checkpoint)
    return Overview(
        analysis,
        compute_metrics(level, analysis, checkpoint),
        table,
        formulas(level, table, checkpoint),
        reason(level, checkpoint),
        gates,
        audited,
    )
