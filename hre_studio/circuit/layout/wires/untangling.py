"""Fixes flawed wires by the smallest rip-up and reroute that helps. Only splitters change."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from random import Random

from hre_studio.circuit.layout.evaluation import Drawing, draw, visible_wire
from hre_studio.circuit.layout.wires.rewire import rewire
from hre_studio.circuit.model.graph import nets
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Link
from hre_studio.core.cancel import Checkpoint, ShareDone
from hre_studio.core.problems import Refusal

_PASSES = 6
_WORK = 150_000
"""The budget, in trials times wires: each trial draws the whole level."""
_LEAST_WORK = 300
"""What the search for a way is worth, however small the level."""

_Fault = tuple[Link, ...]


def fix_wires(
    drawing: Drawing,
    checkpoint: Checkpoint,
    progress: ShareDone,
    spared: Collection[_Fault] = (),
) -> Drawing:
    """Reroutes flawed wires, but for those `spared`. The result is never worse."""
    best, rng = drawing, Random(0)
    trials = _WORK // max(_LEAST_WORK, len(drawing.routing.paths))
    for number in range(_PASSES):
        before, faults = drawing, [fault for fault in drawing.faults if fault not in spared]
        for done, fault in enumerate(faults):
            progress(1 - (1 - done / len(faults) / 2) / 2**number)
            # Whole signals are drawn anew only once single wires have had their turn.
            for cuts in _rip_up_sets(drawing, fault, whole_signals=number > 0):
                if (trials := trials - len(cuts)) < 0:
                    return best
                if improved := list(_improvements(drawing, cuts, rng, checkpoint)):
                    drawing = min(improved, key=Drawing.rank)
                    best = drawing if drawing.flaw_rank < best.flaw_rank else best
                    break
        if drawing is before and number > 0:
            break
    return best


def signal_wires(level: Level, members: Collection[int]) -> frozenset[Link]:
    """Returns all the wires of the signals that these elements put out or pass on."""
    net = nets(level)
    chosen = {net[id_] for id_ in members}
    return frozenset(link for link in level.sound_links if net[link.source] in chosen)


def _rip_up_sets(
    drawing: Drawing, fault: _Fault, *, whole_signals: bool
) -> Iterator[list[frozenset[Link]]]:
    """Yields sets of wires to reroute, in groups from the smallest."""
    level = drawing.level
    if fault in drawing.faults:
        wires = [frozenset(visible_wire(level, link)) for link in fault]
        signals = [signal_wires(level, [link.source]) for link in fault]
        for cuts in (wires, signals) if whole_signals and signals != wires else (wires,):
            yield cuts
            if len(cuts) > 1:
                yield [cuts[0] | cuts[1]]


def _improvements(
    drawing: Drawing, cuts: list[frozenset[Link]], rng: Random, checkpoint: Checkpoint
) -> Iterator[Drawing]:
    """Yields the reroutings that lower the flaws, or at least are flawless themselves.

    Two signals that touch twice are one flaw, so a sound new wire counts as a step forward.
    """
    for cut in cuts:
        with suppress(Refusal):
            trial = draw(rewire(drawing, drawing.level, cut, rng, checkpoint), checkpoint)
            kept = drawing.routing.paths.keys() - cut
            is_sound = all(link in kept for left in trial.faults for link in left)
            if trial.flaw_rank < drawing.flaw_rank or (
                trial.flaw_rank == drawing.flaw_rank and is_sound
            ):
                yield trial
