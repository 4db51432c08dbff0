"""The drags on a board: draw wire, erase it, or move a module or a block."""

from collections.abc import Callable, Collection

from hre_studio.grid.editing import blocks, edits
from hre_studio.grid.model.level import SIDES, Level, Module, Place
from hre_studio.ui.editor.canvas.gestures import EditDrag, Host
from hre_studio.ui.editor.tools import Edit, Pointer
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.grid.view.geometry import CellHit, nearest_on_board, place_at

EditAt = Callable[[Pointer], Edit[Level]]
"""Returns the edit that a release at the pointer would make."""


class BoardEdit(Edit[Level]):
    """An edit that, for a player, skips locked cells and is not refused for touching them."""


class Trail:
    """The cells that the pointer has crossed, each a neighbour of the last."""

    def __init__(self, level: Level, start: Pointer, *, retreats: bool) -> None:
        self._level, self._retreats = level, retreats
        self._places = [nearest_on_board(level, start.at)]

    def to(self, pointer: Pointer) -> list[Place]:
        """Extends the trail to the pointer. If it `retreats`, going back shortens it."""
        places = self._places
        for place in edits.trace(places[-1], nearest_on_board(self._level, pointer.at))[1:]:
            if self._retreats and places[-2:-1] == [place]:
                places.pop()
            else:
                places.append(place)
        return places


class PieceDrag(EditDrag):
    """Shows a piece under the pointer, and has it landed where the press ends."""

    def __init__(
        self,
        host: Host[Level],
        edit_at: EditAt,
        start: Pointer,
        land: Callable[[Pointer], None],
    ) -> None:
        super().__init__(host, edit_at, lambda: land(start))
        self._land = land

    def drop(self, pointer: Pointer) -> None:
        self._land(pointer)


def drawing(board: GridCanvas, start: Pointer) -> EditAt:
    level, trail = board.level, Trail(board.level, start, retreats=True)
    return lambda to: BoardEdit("Draw wire", edits.draw(level, trail.to(to), board.turns), ())


def erasing(board: GridCanvas, start: Pointer) -> EditAt:
    trail = Trail(board.level, start, retreats=False)
    return lambda to: erased(board, [(place, SIDES) for place in trail.to(to)])


def erased(board: GridCanvas, halves: Collection[tuple[Place, str]]) -> Edit[Level]:
    return BoardEdit("Erase wire", edits.erase(board.level, halves, board.turns), ())


def moving_part(board: GridCanvas, start: Pointer, hit: CellHit) -> EditAt:
    """Moves a module, toggle or rotator. Onto another module, it draws a wire."""
    level, trail = board.level, Trail(board.level, start, retreats=True)

    def edit(pointer: Pointer) -> Edit[Level]:
        path, end = trail.to(pointer), place_at(pointer.at)
        modules = level.at(hit.place).module, level.at(end).module
        if hit.part == "module" and Module.WIRE not in modules and end != hit.place:
            return BoardEdit("Draw wire", edits.draw(level, path, board.turns), ())
        return Edit(f"Move {hit.part}", edits.move_part(level, hit.part, hit.place, end), [end])

    return edit


def moving_block(level: Level, places: Collection[Place], start: Place) -> EditAt:
    def edit(pointer: Pointer) -> Edit[Level]:
        x, y = place_at(pointer.at)
        return Edit("Move cells", *blocks.move(level, places, x - start[0], y - start[1]))

    return edit
