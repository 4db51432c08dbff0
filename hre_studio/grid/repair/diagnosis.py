"""Ranks the causes that Why lists by the edits that fix the board."""

from collections.abc import Sequence

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.grid.debugging.obstacles import Cause
from hre_studio.grid.debugging.power_flow import Flow, HalfWire
from hre_studio.grid.debugging.reasons import LastSignal, Reason
from hre_studio.grid.debugging.why import why_verdict
from hre_studio.grid.editing.edits import put
from hre_studio.grid.model.level import CHANNELS, Level, Place
from hre_studio.grid.repair.search import Fix, find_fixes
from hre_studio.grid.simulation.engine import Engine
from hre_studio.grid.simulation.history import History, first_difference

_SECONDS = 2
"""For the unlocked cells, and again for the locked ones."""
_MOST_CELLS = 3


def best_fixes(level: Level, checkpoint: Checkpoint = never_cancel) -> list[Fix]:
    """Returns the best fix of each cell, the best first. A locked cell counts only if it wins."""
    results = find_fixes(level, checkpoint, seconds=_SECONDS)
    if not results.wins:
        in_puzzle = find_fixes(level, checkpoint, seconds=_SECONDS, locked=True)
        results = in_puzzle if in_puzzle.wins else results
    by_place: dict[Place, Fix] = {}
    for fix in results.fixes:
        by_place.setdefault(fix.place, fix)
    return list(by_place.values())


def diagnose(
    history: History, fixes: Sequence[Fix], checkpoint: Checkpoint = never_cancel
) -> list[Reason]:
    """Explains a lost run: its endless loop, the cells whose edit helps, then the wrong signals."""
    traced = why_verdict(history, checkpoint)
    if not history.verdict or history.verdict.is_over_stock:
        return ranked(traced, fixes)
    until = history.verdict.tick
    faults = [_fault(history, fix, until, checkpoint) for fix in fixes[:_MOST_CELLS]]
    loop = [reason for reason in traced[:1] if reason.cause == Cause.ENDLESS]
    return loop + faults + ranked(traced[len(loop) :], fixes)


def ranked(reasons: Sequence[Reason], fixes: Sequence[Fix]) -> list[Reason]:
    """Moves up the causes at cells whose edit helps, and keeps the order of the others."""
    ranks = {fix.place: rank for rank, fix in enumerate(fixes)}
    return sorted(
        reasons, key=lambda r: ranks.get(r.place, len(ranks)) if r.place and r.cause else len(ranks)
    )


def _fault(history: History, fix: Fix, until: int, checkpoint: Checkpoint) -> Reason:
    """Shows a fault in the first tick that its fix changes, with the half-wires that differ."""
    fixed = put(history.level, fix.edit)
    tick = first_difference(history, History(fixed, history.test), until, checkpoint) or until
    flow, cell = Flow(history, tick), history.level.at(fix.place)
    then = Engine(fixed).powered(flow.moment)
    differing = tuple(
        (HalfWire(place, side),)
        for place in flow.powered | then
        for side in flow.pose(place).wires
        if (side in flow.powered.get(place, "")) != (side in then.get(place, ""))
    )
    effect = "wins" if fix.progress.wins else "gets further"
    sentence = f"{fix.words.fault}. Fixing that {'locked cell ' * cell.locked}{effect}."
    questions = tuple(LastSignal(tick, c) for c in CHANNELS if c in cell.listens_to)
    return Reason(sentence, tick, fix.place, differing, Cause.FIXABLE, questions)
