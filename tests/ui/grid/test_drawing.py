"""What the drawing of a board shows as joined."""

import pytest

from hre_studio.grid.model.level import Cell, Channel, Level, Module
from hre_studio.grid.simulation.engine import Moment
from hre_studio.ui.grid.view.drawing import board_layers
from hre_studio.ui.grid.view.geometry import CELL
from hre_studio.ui.grid.view.level_of_detail import LevelOfDetail


def drawn(cells, moment=Moment()):  # noqa: B008
    return board_layers(Level(cells=cells), moment, {}, LevelOfDetail())


def reach_and_bars(cells, *moment):
    """The span of the wires in cell 1,0, and the number of bars."""
    wires = drawn(cells, *moment)["wires"]
    xs = [x for line in wires[0, "dark"][0].lines for x, _ in line if CELL <= x <= 2 * CELL]
    return min(xs), max(xs), len(wires[0, "loose"][0].lines) if (0, "loose") in wires else 0


@pytest.mark.parametrize("module", [module for module in Module if module != Module.WIRE])
def test_half_wire_ends_short_in_a_bar_unless_the_module_beside_it_meets_it(module):
    def between(west, east):
        row = Cell(module, west), Cell(wires="EW"), Cell(module, east)
        return reach_and_bars({(x, 0): cell for x, cell in enumerate(row)})

    assert between("E", "W") == (CELL, 2 * CELL, 0)
    assert between("E", "S") == (CELL, 2 * CELL - 6, 1)
    assert between("", "") == (CELL + 6, 2 * CELL - 6, 2)


def test_bar_goes_when_a_rotator_turns_the_module_towards_the_wire():
    cells = {(1, 0): Cell(wires="EW"), (2, 0): Cell(Module.POWER, "S", rotator=Channel.GREEN)}
    assert [reach_and_bars(cells, Moment(0, turns))[2] for turns in range(4)] == [1, 0, 1, 1]


def test_arrow_of_a_diode_is_faint_on_a_side_without_a_half_wire():
    shapes = drawn({(0, 0): Cell(Module.OR, "NW", outputs="NE")})["cells"][0, 0]
    assert [shape.opacity == 1 for shape in shapes if shape.name == "output"] == [True, False]
