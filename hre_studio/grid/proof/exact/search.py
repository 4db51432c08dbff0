"""Searches with a SAT solver: for the smallest win, size by size, or quickly for any win."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import hypot

from hre_studio.core.budget import TooComplex
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.grid.model.level import (
    CHANNELS,
    MAX_SIDE,
    Cell,
    Channel,
    Level,
    Module,
    Place,
    in_channel_order,
)
from hre_studio.grid.proof.counting import fewest_cells
from hre_studio.grid.proof.exact.boards import BoardBits
from hre_studio.grid.proof.exact.formula import exceeds
from hre_studio.grid.proof.exact.polyominoes import arrangements
from hre_studio.grid.proof.exact.refinement import Refinement
from hre_studio.grid.proof.observations import allowance, free_places

_MOST_SIGNALS = 12
_MOST_PLACES = 144
_NEAR_PLACES, _NEAR_WORK = (16, 24, 48, 80), 1_000_000
"""How many places `any_win` tries before all of them, and the work that each try gets."""
_MOST_ARRANGED = 9
_LEAST_OPEN_PLACES = 16
"""On a smaller board, one formula for all its places is cheaper than one for each shape."""

_Board = dict[Place, Cell]


def any_win(level: Level, seed: str) -> Iterator[_Board | None]:
    """Yields None every few milliseconds, and then a win of any size. It may end without one."""
    level, rng = replace(level, cells=level.locked_cells), random.Random(seed)
    parts = [place for place, cell in level.cells.items() if cell.wires]
    if not _is_simple(level) or len(parts) > _MOST_PLACES:
        return
    places = _nearest_first(level, parts, rng)[: _MOST_PLACES - len(parts)]
    # Few places are soon decided, and most small wins fit into them.
    for count in (*(count for count in _NEAR_PLACES if count < len(places)), len(places)):
        boards = BoardBits(level, rng.sample(places[:count], count), _channels(level, spare=0))
        refinement = Refinement(boards, never_cancel, allows_rings=False)
        steps = refinement.win()
        try:
            while count == len(places) or refinement.work < _NEAR_WORK:
                yield next(steps)
        except TooComplex:
            return
        except StopIteration as end:
            if end.value is not None:
                yield end.value
                return


def _nearest_first(level: Level, parts: list[Place], rng: random.Random) -> list[Place]:
    """Sorts the empty places by their distance from the box around the locked parts."""
    xs, ys = zip(*parts or [(level.width // 2, level.height // 2)], strict=True)
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)

    def distance(place: Place) -> float:
        x, y = place
        return hypot(max(left - x, x - right, 0), max(top - y, y - bottom, 0)) + rng.random() / 10

    return sorted(_empty_places(level), key=distance)


class ExactSearch:
    """Raises a lower bound on the unlocked cells of a win, in steps of some milliseconds."""

    def __init__(self, level: Level, checkpoint: Checkpoint = never_cancel) -> None:
        self._level, self._checkpoint = replace(level, cells=level.locked_cells), checkpoint
        self.bound = self._counted = fewest_cells(level)
        """No board of fewer cells wins. Above the number of free places, none wins at all."""
        self.board: _Board | None = None
        """A win of `bound` cells, once it is found."""
        self._refinement: Refinement | None = None
        self._earlier_work = 0
        self._steps = self._search()

    @property
    def work(self) -> int:
        return self._earlier_work + (self._refinement.work if self._refinement else 0)

    def step(self) -> bool:
        """Goes on, or returns False if there is nothing more that it can prove."""
        self._checkpoint()
        with suppress(TooComplex):
            return next(self._steps, False) is None
        return False

    def _search(self) -> Iterator[None]:
        level = self._level
        if not (level.has_goal and _is_simple(level)):
            return
        is_open = not level.cells and free_places(level) > _LEAST_OPEN_PLACES
        if is_open and allowance(level, Module.EMITTER):
            yield from self._by_shape()
        elif level.width * level.height <= _MOST_PLACES:
            yield from self._by_place()

    def _by_shape(self) -> Iterator[None]:
        roomy = replace(self._level, width=MAX_SIDE, height=MAX_SIDE)
        while self.bound <= _MOST_ARRANGED:
            for places in arrangements(self.bound):
                refinement = self._refine(
                    BoardBits(roomy, places, self._channels(), fills_all=True)
                )
                yield
                if (board := (yield from refinement.win())) is not None:
                    self.board = board if all(map(self._level.holds, board)) else None
                    return
            self.bound += 1

    def _by_place(self) -> Iterator[None]:
        places = _empty_places(self._level)
        while self.bound <= len(places):
            channels = self._channels()
            refinement = self._refine(boards := BoardBits(self._level, places, channels))
            cells = boards.formula.sum(([bit] for bit in boards.filled), len(places))
            while self.bound <= len(places) and self._channels() == channels:
                yield
                self.board = yield from refinement.win(-exceeds(cells, self.bound))
                if self.board is not None:
                    return
                self.bound += 1

    def _refine(self, boards: BoardBits) -> Refinement:
        self._earlier_work = self.work
        self._refinement = Refinement(boards, self._checkpoint, allows_rings=True)
        return self._refinement

    def _channels(self) -> tuple[Channel, ...]:
        """A spare channel takes an emitter, which is none of the cells that were counted."""
        return _channels(self._level, spare=self.bound - self._counted)


def _is_simple(level: Level) -> bool:
    lines = *level.lines, *(step.outputs for step in level.steps)
    return max(map(len, lines), default=0) <= _MOST_SIGNALS


def _empty_places(level: Level) -> list[Place]:
    return [place for place in level.places if place not in level.cells]


def _channels(level: Level, spare: int) -> tuple[Channel, ...]:
    """Returns the channels that a win can use. Of the free ones that are alike, so many will do."""
    given = set[Channel]().union(*level.alphabet, *(c.channels for c in level.board.values()))
    free = [channel for channel in CHANNELS if channel not in level.judged]
    others = [c for c in free if c not in given][: min(spare, allowance(level, Module.EMITTER))]
    used = {*level.due_channels, *given.intersection(free), *others}
    return in_channel_order(used) or CHANNELS[:1]
