"""Tries single edits of a losing board, and ranks those that win or get further."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.grid.debugging.why import why_verdict
from hre_studio.grid.editing.edits import put
from hre_studio.grid.model.level import SIDES, SOURCES, Level, Place, neighbour
from hre_studio.grid.repair.candidates import SOURCES_OF_EDITS, CellEdit, loose_ends, parts
from hre_studio.grid.repair.progress import RunProgress, excess, progress_of
from hre_studio.grid.repair.wording import EditWords, describe
from hre_studio.grid.simulation.engine import Moment
from hre_studio.grid.simulation.history import History
from hre_studio.grid.simulation.simulator import Simulator, deciding_test

MOST_FIXES = 30


@dataclass(frozen=True, slots=True)
class Fix:
    """A fix is a single edit with which the board wins, or gets further."""

    edit: CellEdit
    words: EditWords
    progress: RunProgress
    rank: tuple[int, ...]
    """Orders fixes that get equally far. The lowest is the likeliest."""

    @property
    def place(self) -> Place:
        return next(iter(self.edit))


@dataclass(frozen=True, slots=True)
class FixResults:
    """The best fixes so far, and how much of the search is done."""

    fixes: tuple[Fix, ...]
    """Those that win or, if none does, those that get further. The best is first."""
    before: RunProgress
    tried: int
    share: float
    """1 unless the search is still running, or its time ran out."""

    @property
    def wins(self) -> bool:
        return bool(self.fixes) and self.fixes[0].progress.wins


class _OutOfTime(Exception):
    pass


def find_fixes(
    level: Level,
    checkpoint: Checkpoint = never_cancel,
    *,
    seconds: float = math.inf,
    locked: bool = False,
    report: Callable[[FixResults], None] = lambda _: None,
) -> FixResults:
    """Searches the unlocked cells, or else the locked ones. A board that wins has no fixes.

    Parts are added, removed and exchanged only if no smaller edit wins. `report` is told the
    results after each cell.
    """
    # Counting only this thread's time gives the same answer on a busy machine.
    deadline = time.thread_time() + seconds

    def check() -> None:
        checkpoint()
        if time.thread_time() >= deadline:
            raise _OutOfTime

    before, tried = progress_of(level, checkpoint), set[frozenset[object]]()
    fixes: list[Fix] = []
    results = FixResults((), before, 0, int(before.wins))

    def consider(edit: CellEdit, size: int, distance: int) -> None:
        if (key := frozenset(edit.items())) in tried or (edited := put(level, edit)) is level:
            return
        if size and excess(edited) > -before.stock:
            return
        tried.add(key)
        if (progress := progress_of(edited, check)) > before:
            # An edit that undoes a slip tends to leave the wiring tidy.
            untidy = sum(loose_ends(edited, place) - loose_ends(level, place) for place in edit)
            fixes.append(Fix(edit, describe(level, edit), progress, (untidy, size, distance)))
            fixes.sort(key=lambda fix: fix.rank)
            fixes.sort(key=lambda fix: fix.progress, reverse=True)
            fixes[:] = [f for f in fixes if f.progress.wins == fixes[0].progress.wins][:MOST_FIXES]

    if before.wins:
        return results
    with suppress(_OutOfTime):
        distances, reached = _distances(level, locked, check), _reached(level, check)
        for size, edits_at in enumerate(SOURCES_OF_EDITS):
            if edits_at is parts and results.wins:
                break
            for index, place in enumerate(sorted(distances, key=distances.__getitem__)):
                check()
                for edit in edits_at(level, place):
                    if any(p in reached or cell.module in SOURCES for p, cell in edit.items()):
                        consider(edit, size, distances[place])
                share = (size + index / len(distances)) / len(SOURCES_OF_EDITS)
                report(results := FixResults(tuple(fixes), before, len(tried), share))
        report(results := replace(results, share=1))
    return results


def _distances(level: Level, locked: bool, checkpoint: Checkpoint) -> dict[Place, int]:
    """Returns the cells to edit, each with its distance from the nearest one that Why names."""
    history = History(level, deciding_test(level, checkpoint)).to_verdict(checkpoint)
    suspects = [reason.place for reason in why_verdict(history, checkpoint) if reason.place]
    return {
        (x, y): min((abs(x - a) + abs(y - b) for a, b in suspects), default=0)
        for x, y in level.places
        if level.at((x, y)).locked == locked and not level.at((x, y)).is_wall
    }


def _reached(level: Level, checkpoint: Checkpoint) -> set[Place]:
    """Returns the cells at which any edit can matter. Elsewhere only one of a source can."""
    moments, lit = set[Moment](), set[Place]()
    for test in range(1, deciding_test(level, checkpoint) + 1):
        simulator = Simulator(level, test)
        for state in simulator.states(checkpoint=checkpoint):
            moment = Moment(
                state.moment.active, state.moment.phases & simulator.engine.visible_phases
            )
            if moment not in moments:
                moments.add(moment)
                lit.update(simulator.engine.powered(moment))
            if state.verdict:
                break
    beside = {neighbour(place, side) for place in lit for side in SIDES}
    sources = {place for place, cell in level.board.items() if cell.module in SOURCES}
    return lit.union(beside, sources, *level.over_stock.values())
