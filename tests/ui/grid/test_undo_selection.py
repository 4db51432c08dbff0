"""A grid's selection is a set of places, so it has to move back with the cells."""

import pytest

from hre_studio import grid
from tests.support.grids import board, cell


@pytest.mark.parametrize("keys", [["R"], ["Right", "Right", "Right"], ["Del"]])
def test_undo_selects_a_block_where_it_was(studio, keys):
    level = board(cell(1, 1, wires="EW"), cell(2, 1, wires="NW"))
    studio.open(grid.dumps(level), "level.grid.json")
    studio.key("F3", "Ctrl+A", *keys)
    assert studio.level.cells != level.cells
    studio.key("Ctrl+Z")
    assert studio.level.cells == level.cells
    assert studio.editor.selection == {(1, 1), (2, 1)}
