"""Simulates a circuit over a sequence of switch settings."""

from dataclasses import dataclass

from hre_studio.circuit.analysis.truth_tables import closed_rows
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.simulation.engine import Waveforms, closed_at_start, compile_level

MAX_SWEPT = 16


@dataclass(frozen=True, slots=True)
class SwitchSequence:
    """Lists settings as flips of the start, so that it still fits after an edit of that."""

    flips: tuple[frozenset[int], ...] = (frozenset(),)
    """For each step, the switches that differ from the start."""
    sweeps: bool = False
    """If set, `flips` is ignored and every setting follows step 0, in ascending order."""


@dataclass(frozen=True)
class SequenceRun(Waveforms):
    """Holds the values over a sequence, with the level and the sequence that gave them."""

    level: Level
    script: SwitchSequence


def run_sequence(level: Level, script: SwitchSequence) -> SequenceRun:
    """Simulates all steps at once. A sweep of over `MAX_SWEPT` switches is just the start."""
    start, switches = closed_at_start(level), level.switches
    if script.sweeps and len(switches) <= MAX_SWEPT:
        last = 1 << len(switches)
        closed = {id_: rows << 1 | (id_ in start) for id_, rows in closed_rows(switches).items()}
    else:
        script = SwitchSequence() if script.sweeps else script
        last = len(script.flips) - 1
        closed = {
            id_: sum(
                1 << k for k, flips in enumerate(script.flips) if (id_ in flips) != (id_ in start)
            )
            for id_ in switches
        }
    circuit, ones = compile_level(level), (1 << last + 1) - 1
    values = circuit.evaluate(closed, ones)
    wins = circuit.winners(values, ones) if circuit.wanted else 0
    return SequenceRun(last, closed, values, wins, level, script)
