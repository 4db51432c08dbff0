"""Finds the walls or the stock that close a shortcut, and checks them by searching again.

Each win that the next search finds is closed too, until a search finds none.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.wording import counted, listed
from hre_studio.grid.editing.edits import put
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model.level import SIDES, WALL, Level, Place, in_row_order, neighbour
from hre_studio.grid.proof import impossibility
from hre_studio.grid.proof.counting import fewest_cells
from hre_studio.grid.solver.messages import Claim
from hre_studio.grid.solver.omissions import FEWER_CELLS, Shortcut
from hre_studio.grid.solver.process_pool import ProcessPool, SearchProgress, TimeUp, ignore
from hre_studio.grid.solver.task import Board, verify_win

_MOST_ROUNDS = 12
_LEAST_WORK = 14_000_000
"""For each task, so that a busy machine does not pass a change that was hardly tested."""


@dataclass(frozen=True, slots=True)
class Closure:
    """A change of the puzzle that closes a shortcut, or else the reason why none was found."""

    sentence: str
    level: Level | None = None
    """The level with the change. The designer's solution still wins it."""
    walls: tuple[Place, ...] = ()
    stock: tuple[tuple[str, int], ...] = ()


def close_shortcut(
    level: Level,
    shortcut: Shortcut,
    *,
    seconds: float = 10,
    seed: int = 0,
    checkpoint: Checkpoint = never_cancel,
    progress: SearchProgress = ignore,
    spare_core: bool = False,
) -> Closure:
    """Closes a shortcut. `seconds` is how long a search must then find no other of its sort."""
    with ProcessPool(math.inf, checkpoint, progress, spare_core) as pool:
        return _close(level, shortcut, pool, seconds, seed)


def close_each(
    level: Level,
    shortcuts: Sequence[Shortcut],
    pool: ProcessPool,
    seed: int,
    closed: Callable[[Shortcut, Closure], None],
) -> None:
    """Closes as many shortcuts as the pool's time allows, and tells `closed` of all."""
    for index, shortcut in enumerate(shortcuts):
        # A search that finds another win ends early, and the time kept back is for those.
        seconds = pool.seconds_left / (len(shortcuts) - index + 1)
        try:
            closure = _close(level, shortcut, pool, seconds, seed)
        except TimeUp:
            closure = Closure("The time ran out before a change that closes it was checked.")
        closed(shortcut, closure)


def _close(
    level: Level, shortcut: Shortcut, pool: ProcessPool, seconds: float, seed: int
) -> Closure:
    checkpoint = pool.checkpoint
    if not verify_win(level, own_cells(level), checkpoint):
        return Closure("To close it, the level needs a winning solution that must stay possible.")
    omission, boards = shortcut.omission, [own_cells(shortcut.found.level)]
    for round_ in range(_MOST_ROUNDS):
        closed = _ruling_out(level, boards, checkpoint)
        if not closed:
            which = "another win of that sort" if boards[1:] else "it"
            reason = f"{which} needs no more room or parts than yours"
            return Closure(f"No wall or stock change closes it: {reason}.")
        is_minimal = omission == FEWER_CELLS and fewest_cells(closed) >= len(own_cells(level))
        if is_minimal or impossibility(omission.levels(closed)[0], checkpoint):
            return _closure(level, closed, "No such win is then possible.")
        before = pool.moves
        tasks = omission.tasks(closed, boards[-1]) + omission.tasks(closed, own_cells(closed))
        work = _LEAST_WORK * len(tasks)
        for claim in pool.search(tasks, seed + round_, seconds=seconds, least_work=work):
            assert isinstance(claim, Claim)
            found = verify_win(closed, claim.board, checkpoint)
            if found and omission.holds(closed, found, checkpoint):
                boards.append(claim.board)
                break
        else:
            search = f"A new search of {counted(pool.moves - before, 'try', 'tries')}"
            return _closure(level, closed, f"{search} then found no such win.")
    return Closure(f"It is still open after {_MOST_ROUNDS} changes of walls and stock.")


def _ruling_out(level: Level, boards: Sequence[Board], checkpoint: Checkpoint) -> Level | None:
    """Cuts the stock down to the designer's use, and adds few walls, until no board is allowed."""
    stock: dict[str, int] = {}
    blockers: list[set[Place]] = []
    for board in boards:
        used = Counter(item for cell in board.values() for item in cell.stock_items)
        if beyond := used - level.stock_used:
            stock |= {item: level.stock_used[item] for item in beyond}
            continue
        spare = [place for place in board if place not in level.board]
        if not spare:
            return None
        without = {p: {other: cell for other, cell in board.items() if other != p} for p in spare}
        needed = {p for p in spare if not verify_win(level, without[p], checkpoint)}
        blockers.append(needed or set(spare))

    def merit(place: Place) -> tuple[int, int]:
        # A way around must leave the designer's cells somewhere, so a wall beside them does most.
        beside = sum(neighbour(place, side) in level.board for side in SIDES)
        return sum(place in places for places in blockers), beside

    closed = replace(level, stock={**level.stock, **stock})
    while blockers:
        wall = max(in_row_order(set().union(*blockers)), key=merit)
        closed, blockers = put(closed, {wall: WALL}), [p for p in blockers if wall not in p]
    return closed


def _closure(level: Level, closed: Level, evidence: str) -> Closure:
    walls = in_row_order(p for p, cell in closed.board.items() if cell == WALL != level.at(p))
    stock = [(item, n) for item, n in closed.stock.items() if level.stock.get(item) != n]
    changes = []
    if stock:
        changes.append(f"set the stock of {listed(f'{item} to {n}' for item, n in stock)}")
    if walls:
        places = listed(f"{x},{y}" for x, y in walls)
        changes.append(f"put {'walls' if walls[1:] else 'a wall'} at {places}")
    sentence = f"To close it, {', and '.join(changes)}. {evidence}"
    return Closure(sentence, closed, tuple(walls), tuple(stock))
