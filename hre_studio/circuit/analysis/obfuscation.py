"""Finds what a player may take an obfuscated gate for, and whether that makes a difference."""

from typing import Any

from hre_studio.circuit.analysis.counting.symbolic import SymbolicCircuit, symbolic_circuit
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Link, Type
from hre_studio.circuit.simulation.engine import Operation
from hre_studio.core.budget import TooComplex
from hre_studio.core.cancel import Checkpoint, never_cancel

GUESSES = ("and", "or")


def obfuscated(level: Level) -> list[int]:
    return sorted(id_ for id_, element in level.elements.items() if element.type == Type.COVERT)


def readings(level: Level, gate: int) -> list[Operation]:
    """Returns the function that a covert gate shows, or both that a camouflaged one may have."""
    look = level.elements[gate].look
    assert look is not None
    return [read_as(level, gate, kind) for kind in (GUESSES if look == "camouflaged" else (look,))]


def read_as(level: Level, gate: int, kind: str) -> Operation:
    """Returns the gate as a player reads it, to whom dummy wires look like any other.

    A symbol of one input takes the first real wire.
    """
    sources = level.sources[gate]
    if kind not in GUESSES:
        sources = [source for source in sources if not level.is_dummy(Link(source, gate))][:1]
    return Operation(gate, tuple(sources), needs_all=kind == "and", inverted=kind == "inverter")


def is_idle(level: Level, model: SymbolicCircuit[Any], gate: int) -> bool:
    """Tells whether misreading this gate alone changes no solution."""
    if gate not in model.steps:
        return True
    return all(model.wins_with(step) == model.wins for step in readings(level, gate))


def idle_gates(level: Level, checkpoint: Checkpoint = never_cancel) -> tuple[int, ...] | None:
    """Returns the obfuscated gates that change no solution, or None if that is too complex."""
    try:
        model = symbolic_circuit(level, checkpoint)
        return tuple(gate for gate in obfuscated(level) if is_idle(level, model, gate))
    except TooComplex:
        return None
