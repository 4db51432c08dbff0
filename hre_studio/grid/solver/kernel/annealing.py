"""The simulated annealing loop: it tries moves, and remembers the smallest win."""

import math

from hre_studio.grid.simulation.verdict import ENDLESS_TICKS
from hre_studio.grid.solver.kernel.bit_parallel import estimate
from hre_studio.grid.solver.kernel.fitting import fit_part, mark_heavy_ticks
from hre_studio.grid.solver.kernel.parts import add_divider, change_part
from hre_studio.grid.solver.kernel.scoring import NEVER, score
from hre_studio.grid.solver.kernel.state import (
    ALL_SIDES,
    OFF,
    ROTATOR,
    TOGGLE,
    State,
    chance,
    compiled,
    is_in_stock,
    own_count,
    put,
    randrange,
    roll_back,
)
from hre_studio.grid.solver.kernel.trace import record_trace
from hre_studio.grid.solver.kernel.wiring import change_wiring

_MOVES_PER_WEIGHT_UPDATE = 500
_REMOVABLE_BITS = (
    *(-1, 15 << TOGGLE | 1 << OFF, 15 << ROTATOR),
    *(0x11 << side for side in range(4)),
    ~ALL_SIDES,
)
"""Bits that a cell may do without: all, an augmentation, a side, or what makes it no plain wire."""


@compiled
def _wins(s: State, rounds: int) -> bool:
    """Tells whether the board wins, both with the spared cell and with its stand-in."""
    if score(s, rounds, 0.0, 0.0):
        return False
    if not s.spared_place:
        return True
    stand_in = s.cells[s.spared_place]
    s.cells[s.spared_place] = s.spared_cell
    wins = score(s, rounds, 0.0, 0.0) == 0
    s.cells[s.spared_place] = stand_in
    return wins


@compiled
def _trim(s: State) -> None:
    """Takes from a winning board all that it wins as quickly without, until `roll_back`."""
    ticks, before = s.ticks, -1
    while before != s.undo_count:
        before = s.undo_count
        for index in range(s.used_count - 1, s.locked_count - 1, -1):
            place = s.used[index]
            for bits in _REMOVABLE_BITS:
                cell, kept = s.cells[place], s.undo_count
                if cell & bits:
                    put(s, place, cell & ~bits)
                    if _wins(s, s.rounds) and (s.ticks <= ticks or not s.cells[place]):
                        ticks = s.ticks
                    else:
                        roll_back(s, kept)
    s.ticks = ticks


@compiled
def _record(s: State) -> bool:
    """Keeps the board if it is the best so far. It has just scored 0."""
    if own_count(s) > s.best_cells or not _wins(s, s.rounds):
        return False
    # Only now are the ticks known, since `estimate` does not count them.
    if (own_count(s), s.ticks) >= (s.best_cells, s.best_ticks):
        return False
    _trim(s)
    ticks = s.ticks
    is_best = (own_count(s), ticks) < (s.best_cells, s.best_ticks)
    if is_best and not _wins(s, s.all_rounds):
        # It goes wrong late, so the search must look further from now on.
        s.rounds = max(s.rounds, s.rounds_run)
        record_trace(s)
        is_best = False
    if is_best:
        s.best_cells, s.best_ticks = own_count(s), ticks
        for index in range(s.free_count):
            s.best[index] = s.cells[s.free[index]]
    roll_back(s, 0)
    return is_best


@compiled
def _update_weights(s: State) -> float:
    """Raises the weights of signals that stay wrong, until fixing them is worth some cells."""
    for index in range(s.weight_count):
        s.weights[index] += (1 - s.weights[index]) * s.weight_decay
    score(s, s.rounds, NEVER, s.weight_increment)
    mark_heavy_ticks(s)
    return score(s, s.rounds, NEVER, 0.0)


@compiled
def _load_board(s: State) -> None:
    """Puts `board` into the cells. If it wins, other boards may take as long as it does."""
    for index in range(s.free_count):
        put(s, s.free[index], s.board[index])
        s.undo_count = 0
    patience = s.patience
    s.patience, s.patience_needed = ENDLESS_TICKS, patience
    s.patience = patience if score(s, s.all_rounds, 0.0, 0.0) else s.patience_needed


@compiled
def _move(s: State) -> None:
    fitting_share = 10
    while True:
        if chance(s, s.wiring_share):
            change_wiring(s)
        elif s.words and chance(s, fitting_share):
            fit_part(s)
        elif s.divider_share and chance(s, s.divider_share):
            add_divider(s)
        else:
            change_part(s)
        if not chance(s, 25):
            return
        fitting_share = 16


@compiled
def _search(s: State, until_work: int) -> bool:
    record_trace(s)
    wrong = score(s, s.rounds, NEVER, 0.0)
    if wrong == 0 and _record(s):
        return True
    while s.work < until_work and s.free_count:
        s.work += 4
        s.moves += 1
        if s.moves % _MOVES_PER_WEIGHT_UPDATE == 0:
            wrong = _update_weights(s)
        tolerance = -s.temperature * math.log((1 + randrange(s, 1 << 30)) / (1 << 30))
        allowed = wrong + s.cell_cost * own_count(s) + tolerance
        _move(s)
        allowed -= s.cell_cost * own_count(s)
        if s.undo_count and allowed >= 0 and own_count(s) <= s.most_cells and is_in_stock(s):
            now = estimate(s, allowed)
            if now < NEVER and not s.is_exact:
                now = score(s, s.rounds, allowed, 0.0)
                if now < NEVER:
                    record_trace(s)
            if now < NEVER:
                wrong = now
                s.undo_count = 0
                if wrong == 0 and _record(s):
                    return True
        roll_back(s, 0)
    s.work = max(s.work, until_work)
    return False


@compiled
def anneal(s: State, until_work: int) -> bool:
    """Goes on from `board` until the work is done, or a better win is found, and says which.

    `board` is left as the search has changed it.
    """
    _load_board(s)
    has_improved = _search(s, until_work)
    for index in range(s.free_count):
        s.board[index] = s.cells[s.free[index]]
    return has_improved
