"""Finds a winning board, and makes it smaller until it is proved smallest or the time is up."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.wording import counted
from hre_studio.grid.editing.player_rules import own_cells, with_board
from hre_studio.grid.model.level import Level
from hre_studio.grid.proof import LIVE_WORK, impossibility
from hre_studio.grid.proof.counting import fewest_cells
from hre_studio.grid.proof.observations import free_places
from hre_studio.grid.solver.construction import constructions
from hre_studio.grid.solver.messages import Claim
from hre_studio.grid.solver.process_pool import ProcessPool, SearchProgress, TimeUp, ignore
from hre_studio.grid.solver.task import (
    Board,
    SearchTask,
    WinningBoard,
    bare_puzzle,
    compared,
    require_solvable,
    verify_win,
)

_PROOF_WORK_PER_SECOND = 10_000
_LAST_SECONDS = 1.0
"""How long the search for fewer ticks goes on, once no board can have fewer cells."""


@dataclass(frozen=True, slots=True)
class SearchResult:
    """The result of `solve`: the best board, or the reason why there is none."""

    result: Literal["solved", "impossible", "unknown"]
    best: WinningBoard | None = None
    reason: str | None = None
    """The proof, or what was tried in vain. None if solved."""
    lower_bound: int | None = None
    """No winning board has fewer unlocked cells. None if no board wins."""
    note: str = ""
    """Why another search may find a smaller board."""

    @property
    def is_smallest(self) -> bool:
        return bool(self.best and self.best.cells == self.lower_bound)

    @property
    def bound_in_words(self) -> str:
        if self.is_smallest:
            return "That is the smallest possible."
        return f"Any win needs at least {counted(self.lower_bound or 0, 'cell')}."


def solve(
    level: Level,
    *,
    seconds: float = 10,
    seed: int = 0,
    start: Level | None = None,
    checkpoint: Checkpoint = never_cancel,
    improved: Callable[[WinningBoard], None] = ignore,
    bounded: Callable[[int], None] = ignore,
    progress: SearchProgress = ignore,
    spare_core: bool = False,
    extra_seconds: float = 0,
) -> SearchResult:
    """Searches for the smallest winning board. The level's own counts only if given as `start`.

    `improved` is told each best board so far, a `start` that wins first of all, and `bounded` each
    lower bound. The callbacks run on the caller's thread. Raises `LevelError` for a sandbox or an
    invalid entry, and `Refusal` if the search breaks off. `spare_core` makes way for a window.
    While no board is known and the solver is being compiled, up to `extra_seconds` do not count.
    """
    require_solvable(level, seconds)
    pool = ProcessPool(seconds, checkpoint, progress, spare_core)
    pool.extra_seconds = extra_seconds
    first = own_cells(with_board(level, own_cells(start))) if start else {}
    best: WinningBoard | None = None
    bounded(bound := fewest_cells(level))

    def offer(board: Board) -> None:
        nonlocal best
        if best and len(board) > best.cells:
            return
        found = verify_win(level, board, pool.checkpoint)
        if found and (not best or found.size < best.size):
            best = found  # In case the time is up during the comparison.
            pool.extra_seconds = 0
            improved(best := compared(found, level, pool.checkpoint))

    with pool, suppress(TimeUp):
        offer(first)
        if not best:
            work = max(LIVE_WORK, int(min(seconds, 10) * _PROOF_WORK_PER_SECOND))
            if reason := impossibility(level, pool.checkpoint, work):
                return SearchResult("impossible", reason=reason)
        if first:
            offer({})
        if not best:
            for board in constructions(level, pool.checkpoint):
                offer(board)
        if not best or best.cells:
            task = SearchTask(bare_puzzle(level), own_cells(best.level) if best else first)
            for finding in pool.search([task], seed, proves=True):
                if isinstance(finding, Claim):
                    offer(finding.board)
                    if best and best.cells == len(finding.board):
                        pool.share(finding)
                else:
                    bounded(bound := finding.cells)
                if bound > free_places(level):
                    break
                if best and best.cells == bound:
                    pool.end_search_in(_LAST_SECONDS)
    if best:
        return SearchResult("solved", best, None, bound, pool.note)
    if bound > free_places(level):
        room = counted(free_places(level), "free cell")
        return SearchResult("impossible", reason=f"No way to fill the board's {room} wins.")
    reason = (
        f"No board won among {pool.tries} in {pool.seconds_taken:.1f} s, and no proof was found "
        f"that none can. {pool.note or 'More time, room or stock may help.'}"
    )
    return SearchResult("unknown", None, reason, bound)
