"""Describes a circuit level as one row of a report."""

from collections.abc import Iterator
from dataclasses import replace

from hre_studio import formats
from hre_studio.circuit.analysis import Analysis
from hre_studio.circuit.analysis.equivalence import puzzle_key
from hre_studio.circuit.analysis.metrics import Metrics, compute_metrics
from hre_studio.circuit.analysis.obfuscation import obfuscated
from hre_studio.circuit.analysis.phrases import percent, short_list
from hre_studio.circuit.analysis.reasoning.walkthrough import reason
from hre_studio.circuit.checks.game_limits import name_clashes
from hre_studio.circuit.checks.review import review
from hre_studio.circuit.model import format
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Type
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.report import ReportKind, ReportRow, Value
from hre_studio.core.table import INTEGER, NUMBER, TEXT, Column

_MOST_SOLUTIONS = 8
_COLUMNS = (
    Column("class", "Class", TEXT, "The study class that it fits."),
    Column("switches", "Switches", INTEGER, "The number of switches."),
    Column("objectives", "Objectives", INTEGER, "Bulbs and danger signs."),
    Column("gates", "Gates", INTEGER, "And, or, inverter and obfuscated gates."),
    Column("obfuscated", "Obfus\xadcated", INTEGER, "Covert and camouflaged gates."),
    Column("depth", "Depth", INTEGER, "The most gates on a path to an objective."),
    Column("crossings", "Cross\xadings", INTEGER, "The places where wires cross."),
    Column("nonlinearity", "Non\xadlinearity", INTEGER, "Of each objective, ascending."),
    Column("solutions", "Solutions", INTEGER, "The settings of the switches that win."),
    Column("min_flips", "Fewest clicks", INTEGER, "From the file's start; random counts as open."),
    Column(
        "solved_at_start", "Starts solved", NUMBER, "Over the rolls of random switches.", percent
    ),
    Column("blind_guess", "Blind guess", NUMBER, "The chance that a random setting wins.", percent),
    Column(
        "case_distinctions",
        "Guesses needed",
        INTEGER,
        "How often working back from the objectives must try cases. It is a property of the "
        "circuit, and no measured difficulty. For a large circuit it is an upper bound.",
    ),
    Column("time", "Time (s)", NUMBER, "After which the game offers Skip.", "{:g}".format),
    Column("same_puzzle", "Same puzzle", INTEGER, "Levels with one number are equivalent puzzles."),
)


def profile(level: Level, checkpoint: Checkpoint) -> ReportRow:
    checked = review(level, checkpoint)
    values: dict[str, Value] = {
        "switches": len(level.switches),
        "objectives": len(level.objectives),
        "obfuscated": len(obfuscated(level)),
        "time": level.time,
    }
    boxes = (element for element in level.elements.values() if element.type == Type.TEXT)
    texts = [("Text", text) for box in boxes if (text := "\n".join(box.fields)).strip()]
    plain = ReportRow(checked.problems, values, texts)
    if (analysis := checked.analysis) is None:
        return plain
    found = compute_metrics(level, analysis, checkpoint)
    values |= {"gates": found.gates, "depth": found.depth, "crossings": found.crossings}
    if not (level.switches and level.objectives):
        return plain
    values |= {
        "class": found.study_class,
        "nonlinearity": tuple(sorted((found.nonlinearity or {}).values())) or None,
        "solutions": analysis.count,
        "min_flips": analysis.min_flips,
        "solved_at_start": analysis.solved_at_start,
        "blind_guess": analysis.blind_guess,
        "case_distinctions": reason(level, checkpoint).case_distinctions,
    }
    key = puzzle_key(level, checkpoint)
    facts = [*_facts(analysis, found), *texts]
    return replace(plain, facts=facts, puzzle=key, is_uncompared=key is None)


def _facts(analysis: Analysis, found: Metrics) -> Iterator[tuple[str, str]]:
    if analysis.count and analysis.solutions:
        shown = analysis.solutions[:_MOST_SOLUTIONS]
        more = f" and {analysis.count - len(shown):,} more" if analysis.count > len(shown) else ""
        yield "Wins with", f"{' '.join(shown)}{more} (switches {short_list(analysis.switches)})"
    if found.study_class:
        yield "Class", " ".join((f"{found.study_class}.", *found.remarks))
    else:
        yield "Class", " ".join((f"None; the nearest is {found.nearest_class}.", *found.misfits))


REPORT_KIND = ReportKind(
    "circuit",
    _COLUMNS,
    lambda file: formats.of_found(file) is formats.CIRCUIT,
    format.load,
    profile,
    name_clashes,
)
