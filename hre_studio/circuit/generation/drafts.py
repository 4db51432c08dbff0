"""Lays out a circuit that the search has found, and its twin."""

from dataclasses import dataclass
from typing import NamedTuple

from hre_studio.circuit.analysis.obfuscation import obfuscated
from hre_studio.circuit.editing import edits
from hre_studio.circuit.generation.twins import Twin, measured
from hre_studio.circuit.layout import tidy
from hre_studio.circuit.layout.evaluation import Drawing, draw, fits, summarise
from hre_studio.circuit.layout.wires.taps import without_dummy_wire
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.repair.obfuscation_sites import Effect
from hre_studio.core.cancel import Checkpoint

_LAYOUTS = 2


class Draft(NamedTuple):
    """Is a level without a layout."""

    level: Level
    summary: str
    seed: int
    effect: Effect | None = None
    """Is given if the level is a twin, from which the plain one is to be made."""


@dataclass(frozen=True, slots=True)
class Generated:
    """Holds a flawless level, a message with its metrics, and its twin if one was asked for."""

    level: Level
    crossings: int
    message: str
    twin: Twin | None = None

    @property
    def pair(self) -> "tuple[Generated | Twin, ...]":
        """Returns itself, and then its twin if it has one."""
        return (self, self.twin) if self.twin else (self,)


def laid_out(draft: Draft, checkpoint: Checkpoint, effort: float) -> Generated | None:
    """Returns None if no flawless layout is found.

    Of a pair it is the twin that is laid out, so that its gate is drawn like any other.
    """
    for seed in range(draft.seed, draft.seed + _LAYOUTS):
        drawing = plain = draw(
            tidy(draft.level, seed=seed, effort=effort, checkpoint=checkpoint).level, checkpoint
        )
        if not _is_flawless(drawing):
            continue
        twin = None
        if draft.effect:
            plain = draw(_unobfuscated(drawing), checkpoint)
            twin = measured(plain, drawing, draft.effect)
        if _is_flawless(plain):
            message = f"{draft.summary} {summarise(plain, 'Tidied', '').message}"
            return Generated(plain.level, plain.crossings, message, twin)
    return None


def _is_flawless(drawing: Drawing) -> bool:
    return fits(drawing.level) and not (drawing.faults or drawing.covered or drawing.overlaps)


def _unobfuscated(twin: Drawing) -> Level:
    [gate] = obfuscated(twin.level)
    if twin.level.elements[gate].has_dummies:
        return without_dummy_wire(twin, gate)
    return edits.camouflage(twin.level, gate)
