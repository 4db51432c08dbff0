import pytest

from hre_studio import circuit, grid
from hre_studio.core.bundled import LEVELS
from tests.support.commands import call_json

CIRCUITS = sorted((LEVELS / "circuit").iterdir())
GRIDS = sorted((LEVELS / "grid").iterdir())


def test_six_levels_of_each_kind_are_bundled():
    assert (len(CIRCUITS), len(GRIDS)) == (6, 6)


def test_no_bundled_level_has_a_problem():
    expected = [{"file": str(path), "problems": []} for path in CIRCUITS + GRIDS]
    assert call_json("check", LEVELS) == (0, expected)


@pytest.mark.parametrize("path", CIRCUITS, ids=lambda path: path.name)
def test_bundled_circuit_is_won_by_clicking(path):
    level = circuit.load(path)
    analysis = circuit.solve(level)
    assert analysis.min_flips > 0
    setting = zip(analysis.switches, analysis.solutions[0], strict=True)
    assert circuit.simulate(level, {id_ for id_, digit in setting if digit == "1"}).solved


@pytest.mark.parametrize("path", GRIDS, ids=lambda path: path.name)
def test_bundled_grid_has_a_title_a_hint_and_a_solution(path):
    level = grid.load(path)
    assert level.title
    assert level.hint
    assert grid.judge(level).outcome == "solved"
