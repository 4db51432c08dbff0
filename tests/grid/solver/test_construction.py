import random

import pytest

from hre_studio.core.cancel import never_cancel
from hre_studio.grid.model.level import CHANNELS, Level
from hre_studio.grid.solver.construction import constructions
from hre_studio.grid.solver.task import verify_win
from tests.support.cases import needs_cases
from tests.support.grids import beacon, cell
from tests.support.solving import (
    NINE_PATTERNS,
    asking,
    assert_wins,
    reds_then_cyan,
    stream_tasks,
    watching,
)


def count_built(level):
    boards = list(constructions(level, never_cancel))
    for board in boards:
        assert_wins(level, verify_win(level, board, never_cancel))
    return len(boards)


@pytest.mark.parametrize("pattern", [*NINE_PATTERNS, reds_then_cyan(3), reds_then_cyan(4)])
def test_first_answer_is_built_without_a_search(pattern):
    assert count_built(asking(pattern))


def test_whatever_is_built_for_a_random_pattern_wins():
    rng = random.Random(8)
    patterns = [
        tuple(tuple(rng.choices(CHANNELS[:5], k=rng.randint(1, 3))) for _ in range(4))
        for _ in range(20)
    ]
    built = [count_built(Level(width=24, height=24, pattern=p)) for p in patterns]
    assert sum(map(bool, built)) >= 15


def test_strips_keep_clear_of_locked_cells_and_use_what_those_emit():
    level = asking("green red|blue", *beacon(locked=True), cell(3, 0, wires="NESW", locked=True))
    assert count_built(level)


@pytest.mark.parametrize("pattern", ["green|blue", "green blue|red", reds_then_cyan(3), "0|0|1 2"])
def test_strips_start_at_a_locked_power_module_where_the_stock_has_none(pattern):
    power = cell(5, 5, module="power", wires="NESW", locked=True)
    level = asking(pattern, power, width=12, height=12, stock={"power": 0})
    wins = [verify_win(level, board, never_cancel) for board in constructions(level, never_cancel)]
    assert_wins(level, next(filter(None, wins)))


def test_nothing_is_built_where_there_is_no_room_or_no_win():
    assert not count_built(asking("0|1|2|3", width=2, height=2))
    assert not count_built(asking(reds_then_cyan(5)))


def test_free_channels_count_the_lines_of_a_pattern():
    assert count_built(watching(reds_then_cyan(5)))


@needs_cases
@pytest.mark.parametrize("name", ["not", "delay", "edge", "xor", "every-third", "serial-adder"])
def test_board_for_a_stream_level_is_built_from_the_machine_that_its_tests_suggest(name):
    assert count_built(stream_tasks()[name])
