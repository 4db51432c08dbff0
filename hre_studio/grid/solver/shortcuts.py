"""Looks for wins that the designer did not intend."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.wording import counted, listed
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model.level import STOCK_ITEMS, Level, Place, item_name
from hre_studio.grid.proof import LIVE_WORK, impossibility
from hre_studio.grid.solver.closing import Closure, close_each
from hre_studio.grid.solver.messages import Claim
from hre_studio.grid.solver.omissions import FEWER_CELLS, Omission, Shortcut, locked_parts
from hre_studio.grid.solver.process_pool import ProcessPool, SearchProgress, TimeUp, ignore
from hre_studio.grid.solver.task import (
    Board,
    SearchTask,
    WinningBoard,
    compared,
    require_solvable,
    verify_win,
)

_MOST_NAMED = 6


@dataclass(frozen=True, slots=True)
class ShortcutResults:
    """The shortcuts that a search found, and an account of what it searched."""

    shortcuts: tuple[Shortcut, ...]
    """At most one for each omission: fewer cells, then the stock, then locked cells."""
    intended: WinningBoard | None
    """The designer's board, if it wins within the stock."""
    searched: str


def shortcuts(
    level: Level,
    *,
    seconds: float = 10,
    seed: int = 0,
    checkpoint: Checkpoint = never_cancel,
    improved: Callable[[Shortcut], None] = ignore,
    closed: Callable[[Shortcut, Closure], None] | None = None,
    progress: SearchProgress = ignore,
    spare_core: bool = False,
) -> ShortcutResults:
    """Searches for shortcuts.

    Each one told to `improved` replaces the earlier one of the same omission. With `closed`, a
    search that finds any ends halfway, and the time left goes to closing them.

    Threads, exceptions and `spare_core` are as for `solve`.
    """
    require_solvable(level, seconds)
    pool = ProcessPool(seconds, checkpoint, progress, spare_core)
    search = _ShortcutSearch(level, pool.checkpoint, improved)
    with pool:
        with suppress(TimeUp):
            turns = search.turns()
            for claim in pool.search([task for _, task in turns], seed) if turns else ():
                assert isinstance(claim, Claim)
                search.offer(claim.board, turns[claim.task][0])
                if closed and search.best:
                    pool.end_search_in(pool.seconds_left - seconds / 2)
        found = tuple(search.best[key] for key in (FEWER_CELLS, *search.open) if key in search.best)
        results = ShortcutResults(found, search.intended, search.summary(pool))
        if closed:
            close_each(level, found, pool, seed, closed)
    return results


class _ShortcutSearch:
    """Chooses the tasks of a search for shortcuts, and keeps the best win for each."""

    def __init__(
        self, level: Level, checkpoint: Checkpoint, improved: Callable[[Shortcut], None]
    ) -> None:
        self._level, self._checkpoint, self._improved = level, checkpoint, improved
        self._is_judged = False
        self._impossible: str | None = None
        self._needed: list[Place] = []
        self._unused: list[Place] = []
        self.open: list[Omission] = []
        self.intended: WinningBoard | None = None
        self.best: dict[Omission, Shortcut] = {}

    def turns(self) -> list[tuple[Omission, SearchTask]]:
        level, own = self._level, own_cells(self._level)
        self.intended = verify_win(level, own, self._checkpoint)
        self._is_judged = True
        if not self.intended:
            self._impossible = impossibility(level, self._checkpoint)
            if self._impossible:
                return []
        for item in STOCK_ITEMS if self.intended else ():
            if level.stock_used[item] and not self._is_refuted(omission := Omission(item=item)):
                self.open.append(omission)
        for omission in locked_parts(level):
            if omission.place not in self._unused:
                self._examine(omission)

        smaller = [(FEWER_CELLS, t) for t in FEWER_CELLS.tasks(level, own) if self.intended and own]
        others = [(omission, t) for omission in self.open for t in omission.tasks(level, own)]
        # The search for a smaller win gets about a third of the turns, however many the others are.
        turns = []
        for index, turn in enumerate(others):
            turns += [*(smaller if index % 2 == 0 else []), turn]
        return turns or smaller

    def _examine(self, part: Omission) -> None:
        """Opens the search for wins without a locked part, unless it is a decoy or is needed."""
        whole = [part.place] if part.place and not part.item else []
        if self.intended and part.holds(self._level, self.intended, self._checkpoint):
            self._unused += whole
        elif self._is_refuted(part):
            self._needed += whole
        else:
            self.open.append(part)

    def _is_refuted(self, omission: Omission) -> bool:
        without = omission.levels(self._level)[0]
        return impossibility(without, self._checkpoint, LIVE_WORK // 10) is not None

    def offer(self, board: Board, sought: Omission) -> None:
        """Keeps a win for what it was sought for, and for whatever it also saves."""
        if not (found := verify_win(self._level, board, self._checkpoint)):
            return
        savings = [FEWER_CELLS] * bool(self.intended) + [o for o in self.open if not o.place]
        for omission in dict.fromkeys((*savings, sought)):
            known = self.best.get(omission)
            is_better = not known or Shortcut(found, omission, "").rank < known.rank
            if is_better and omission.holds(self._level, found, self._checkpoint):
                found = (
                    found if found.comparison else compared(found, self._level, self._checkpoint)
                )
                self.best[omission] = Shortcut(
                    found, omission, omission.sentence(self._level, found)
                )
                self._improved(self.best[omission])

    def summary(self, pool: ProcessPool) -> str:
        if self._impossible:
            return f"Nothing was searched, since no board wins. {self._impossible}"
        if not self._is_judged:
            return "Nothing was searched: the time ran out while your own board was run."
        aims = []
        if self.intended and self.intended.cells:
            aims.append(f"a win of fewer than {counted(self.intended.cells, 'cell')}")
        if items := [item_name(o.item) + "s" for o in self.open if o.item and not o.place]:
            aims.append(f"a win with {listed((f'fewer {item}' for item in items), 'or')}")
        if places := [o.place for o in self.open if o.place and not o.item]:
            aims.append(f"a win without {'one of ' * (len(places) > 1)}{_modules(places)}")
        if parts := sorted({o.item for o in self.open if o.place and o.item}):
            aims.append(f"a win in which a locked {listed(parts, 'or')} is idle")
        sentences = [
            f"Searched {pool.seconds_taken:.1f} s, with {pool.tries}, for "
            f"{', and for '.join(aims)}. A longer search may find more."
            if aims
            else "There was nothing to search for."
        ]
        if not self.intended:
            sentences.append("The level holds no winning solution to compare sizes with.")
        if self._needed:
            sentences.append(f"Every win is proved to need {_modules(self._needed)}.")
        if self._unused:
            sentences.append(f"Your own solution does not need {_modules(self._unused)}.")
        modules = sum(bool(cell.stock_items) for cell in self._level.locked_cells.values())
        if left := modules - len(self._needed + self._unused + places):
            sentences.append(f"That leaves {counted(left, 'locked module')} not examined.")
        return " ".join([*sentences, pool.note]).strip()


def _modules(places: list[Place]) -> str:
    if len(places) > _MOST_NAMED:
        (x, y), *others = places
        return f"the locked module at {x},{y} and {len(others)} more"
    noun = "module" if len(places) == 1 else "modules"
    return f"the locked {noun} at {listed(f'{x},{y}' for x, y in places)}"
