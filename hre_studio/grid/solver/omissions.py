"""Defines what a shortcut does without, and how a search for such a win is set up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.wording import counted, listed
from hre_studio.grid.editing.edits import put, set_stock
from hre_studio.grid.editing.player_rules import own_cells, with_board
from hre_studio.grid.model.level import (
    STOCK_ITEMS,
    WALL,
    Cell,
    Level,
    Module,
    Place,
    in_row_order,
    item_name,
)
from hre_studio.grid.solver.task import Board, SearchTask, WinningBoard, bare_puzzle, verify_win


@dataclass(frozen=True, slots=True)
class Omission:
    """What a shortcut does without. The methods take the level with the designer's solution.

    With no field set, it is some of the designer's cells. A `place` alone is a locked module, an
    `item` alone is a part of the stock, and both are a locked toggle or rotator.
    """

    place: Place | None = None
    item: str | None = None

    def levels(self, level: Level) -> list[Level]:
        """Returns the level without the thing. Any such win is one of the first level's."""
        if self.place:
            return [put(level, {self.place: self._stand_in(level.at(self.place))})]
        if not self.item:
            return [level]
        # Of a part that is not rationed, only doing without all of them goes against the idea.
        most = level.stock_used[self.item] - 1 if self.item in level.stock else 0
        return [set_stock(level, self.item, limit) for limit in dict.fromkeys((most, 0))]

    def tasks(self, level: Level, start: Board) -> list[SearchTask]:
        if self.place:
            board, stand_in = with_board(level, start), self._stand_in(level.at(self.place))
            return [SearchTask(bare_puzzle(level), own_cells(board), self.place, stand_in)]
        return [
            SearchTask(bare_puzzle(limited), own_cells(with_board(limited, start)))
            for limited in self.levels(level)
        ]

    def holds(self, level: Level, found: WinningBoard, checkpoint: Checkpoint) -> bool:
        """Tells whether a win of the level does without the thing."""
        board = own_cells(found.level)
        if not (self.place or self.item):
            return found.cells < len(own_cells(level))
        return verify_win(self.levels(level)[0], board, checkpoint) is not None

    def name(self, level: Level) -> str:
        """Names a locked part or a part of the stock, as it stands in a sentence."""
        if not self.place:
            return f"the {item_name(self.item or 'cell')}"
        cell = level.at(self.place)
        name = self.item or (
            listed(cell.stock_items) if cell.module == Module.WIRE else cell.module_name
        )
        return f"the locked {name} at {self.place[0]},{self.place[1]}"

    def sentence(self, level: Level, found: WinningBoard) -> str:
        used, yours = found.level.stock_used, level.stock_used
        merit = f"wins, where yours has {len(own_cells(level))}"
        if self.place:
            merit = f"wins, and does not need {self.name(level)}"
        elif self.item:
            noun = item_name(self.item)
            some = counted(used[self.item], noun) if used[self.item] else f"no {noun}"
            merit = f"wins with {some}, where yours has {yours[self.item]}"
        sentence = f"A board of {counted(found.cells, 'cell')} {merit}."
        others = (item for item in STOCK_ITEMS if self.place or item != self.item)
        if skipped := [item_name(item) for item in others if yours[item] and not used[item]]:
            sentence += f" Unlike yours, it adds {listed(f'no {noun}' for noun in skipped)}."
        return f"{sentence} {found.streams_in_words}".strip()

    def _stand_in(self, cell: Cell) -> Cell:
        if self.item == "toggle":
            return replace(cell, toggle=None)
        return replace(cell, rotator=None) if self.item else WALL


FEWER_CELLS = Omission()
_MOST_MODULES = 64
"""The most locked modules of a level that are examined."""
_AUGMENTATIONS = "toggle", "rotator"


def locked_parts(level: Level) -> Iterator[Omission]:
    """Yields each locked module, followed by its toggle and its rotator."""
    modules = in_row_order(place for place, cell in level.locked_cells.items() if cell.stock_items)
    for place in modules[:_MOST_MODULES]:
        yield Omission(place)
        yield from (Omission(place, i) for i in level.at(place).stock_items if i in _AUGMENTATIONS)


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A shortcut is a win that is smaller than the designer's, or that does without a part."""

    found: WinningBoard
    omission: Omission
    sentence: str

    @property
    def spared(self) -> Place | None:
        """The locked cell whose module, toggle or rotator the board does not need."""
        return self.omission.place

    @property
    def rank(self) -> tuple[int, ...]:
        """Orders the shortcuts of one omission, the starkest first."""
        item = None if self.spared else self.omission.item
        return self.found.level.stock_used[item] if item else 0, *self.found.size
