"""Prints a circuit's analysis for the `solve` command."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from hre_studio.circuit.analysis import Analysis
from hre_studio.circuit.analysis.metrics import Metrics
from hre_studio.circuit.analysis.overview import Overview, overview
from hre_studio.circuit.analysis.phrases import percent
from hre_studio.circuit.analysis.reasoning.walkthrough import StepKind
from hre_studio.cli import common

_SHOWN = 16
_LONGEST_TABLE = 64
_OF_ANALYSIS = (
    *("switches", "count", "solutions", "min_flips", "solved_at_start", "outputs"),
    *("blind_guess", "idle_switches"),
)
Rows = Iterator[tuple[str, object]]


def solve_circuit(file: Path, encoding: str, as_json: bool) -> None:
    with common.reporting(file, as_json):
        found = overview(common.load_circuit(file, encoding))
    if as_json:
        common.print_json(_json(found))
    else:
        common.print_table([*_solutions(found.analysis), *_logic(found), *_class(found.metrics)])
    common.finish(found.analysis.count != 0)


def _json(found: Overview) -> dict[str, object]:
    return {
        **{key: getattr(found.analysis, key) for key in _OF_ANALYSIS},
        **asdict(found.metrics),
        "formulas": found.formulas,
        "case_distinctions": found.reasoning.case_distinctions,
        "case_distinctions_fewest": found.reasoning.is_fewest,
        "obfuscation": found.audit and asdict(found.audit),
    }


def _solutions(analysis: Analysis) -> Rows:
    yield "Switches", " ".join(map(str, analysis.switches)) or "none"
    if analysis.count is None or analysis.solutions is None:
        yield "Solutions", "not counted: the circuit is too complex"
        return
    yield "Solutions", f"{analysis.count:,} of {1 << len(analysis.switches):,} settings"
    if analysis.count and analysis.switches:
        more = " ..." if analysis.count > _SHOWN else ""
        yield "Winning (1 = closed)", " ".join(analysis.solutions[:_SHOWN]) + more
        yield "Fewest clicks", analysis.min_flips
        yield "Starts solved", f"{percent(analysis.solved_at_start or 0)} of the time"
        yield "A blind guess wins", f"{percent(analysis.blind_guess or 0)} of the time"
    if analysis.idle_switches:
        yield "Idle switches", " ".join(map(str, analysis.idle_switches))


def _logic(found: Overview) -> Rows:
    yield from (("Cause", s.sentence) for s in found.reasoning.steps if s.kind is StepKind.CAUSE)
    outputs, nonlinearity = found.analysis.outputs or {}, found.metrics.nonlinearity or {}
    for id_, formula in found.formulas.items():
        yield f"Objective {id_} gets", formula
        if id_ in outputs:
            if len(outputs[id_]) <= _LONGEST_TABLE:
                yield "  Truth table", outputs[id_]
            yield "  Nonlinearity", nonlinearity[id_]
    if (count := found.reasoning.case_distinctions) is not None:
        yield "Guesses needed", count if found.reasoning.is_fewest else f"at most {count}"
    if found.obfuscated:
        sentences = found.audit.sentences if found.audit else ["not audited: too complex"]
        for index, sentence in enumerate(sentences):
            yield "" if index else "Obfuscation", sentence


def _class(metrics: Metrics) -> Rows:
    yield "Gates", metrics.gates
    yield "Depth", metrics.depth
    if metrics.crossings is not None:
        yield "Crossings", metrics.crossings
    yield "Study class", metrics.study_class or f"none; the nearest is {metrics.nearest_class}"
    for sentence in metrics.misfits or metrics.remarks:
        yield "", sentence
