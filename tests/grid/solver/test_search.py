"""The annealer alone, without the engine's veto, so that a wrong claim shows."""

import random

import pytest

from hre_studio import grid
from hre_studio.core.bundled import LEVELS
from hre_studio.core.cancel import never_cancel
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.solver.search import INTERPRETED, BoardAnnealer, compiled_kernel
from hre_studio.grid.solver.task import SearchTask, bare_puzzle, verify_win
from tests.support.cases import needs_cases
from tests.support.emitting import won_level
from tests.support.solving import (
    ENDS,
    STRAIGHT,
    STREAM_PAR,
    asking,
    assert_wins,
    reds_then_cyan,
    stream_tasks,
    watching,
)
from tests.support.streams import level_of, random_stream, random_watched


def claims(level, runs, start=None, seed="0", work=7_000_000, kernel=None):
    kernel = (kernel or compiled_kernel())._replace(turn_work=work, run_work=work)
    annealer = BoardAnnealer(SearchTask(bare_puzzle(level), start or {}), seed, kernel)
    return (board for _ in range(runs) for board in annealer.take_turn())


def assert_true_claim(level, board):
    found = verify_win(level, board, never_cancel)
    assert found, (grid.dumps(level), board)
    assert own_cells(found.level) == board
    assert_wins(level, found)


def test_every_claim_on_random_levels_is_a_win_within_size_locks_and_stock():
    rng = random.Random(8)
    for _ in range(100):
        level = won_level(rng, most_lines=12)
        boards = list(claims(level, 4, own_cells(level), work=50_000))
        assert len(boards[0]) <= len(own_cells(level))
        for board in boards:
            assert_true_claim(level, board)


@pytest.mark.parametrize("name", ["01-first-spark", "07-crossroads", "09-one-way", "12-last-word"])
def test_distant_locked_cells_are_wired_up_from_nothing(name):
    level = grid.load(LEVELS / "grid" / f"{name}.grid.json")
    assert_true_claim(level, next(claims(level, 200)))


@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize("name", ["26-clockwork", "17-egg-timer", "18-binary-counter"])
def test_hardest_puzzles_of_the_courses_are_won_from_nothing(name, seed):
    level = grid.load(next(LEVELS.glob(f"*/{name}.grid.json")))
    assert_true_claim(level, next(claims(level, 30, seed=seed)))


@pytest.mark.parametrize(("width", "height"), [(1, 4), (4, 1), (2, 2), (64, 64)])
def test_board_of_any_shape_is_used(width, height):
    level = asking("green|blue", width=width, height=height)
    assert_true_claim(level, next(claims(level, 20)))


def test_board_that_goes_wrong_only_in_a_late_round_is_no_win():
    level = asking("green green|green green green", repetitions=40)
    boards = list(claims(level, 2))
    assert boards
    for board in boards:
        assert_true_claim(level, board)


@pytest.mark.parametrize("seed", "abcdefgh")
def test_plain_shortcut_is_found_in_the_first_turn_of_plain_python(seed):
    level = asking("green", *ENDS, *STRAIGHT, stock={"emitter": 0, "receiver": 0})
    annealer = BoardAnnealer(SearchTask(bare_puzzle(level), own_cells(level)), seed, INTERPRETED)
    assert min(map(len, annealer.take_turn())) == 1


def test_seed_decides_the_boards_and_their_order():
    level = asking("0 1|2 3|0 2|1 3")
    first, again, other = (list(claims(level, 1, seed=seed)) for seed in "aab")
    assert first == again != other


@pytest.mark.parametrize("make", [random_watched, lambda seed: random_stream(seed, slips=0)])
def test_every_claim_with_free_channels_is_a_win_and_no_win_is_missed(make):
    levels = [level_of(make(seed)) for seed in range(100)]
    wins = [level for level in levels if verify_win(level, own_cells(level), never_cancel)]
    assert len(wins) > 10
    for level in levels:
        boards = list(claims(level, 3, own_cells(level), work=50_000))
        assert level not in wins or len(boards[0]) <= len(own_cells(level))
        for board in boards:
            assert_true_claim(level, board)


@pytest.mark.parametrize("level", [asking("0 1|1 2|0 1 2"), level_of(random_stream(3, slips=0))])
def test_plain_python_finds_the_same_boards_as_machine_code(level):
    slow, fast = (
        list(claims(level, 4, own_cells(level), work=40_000, kernel=kernel))
        for kernel in (INTERPRETED, compiled_kernel())
    )
    assert slow == fast != []


def test_free_channel_counts_where_the_outputs_cannot():
    level = watching(reds_then_cyan(5))
    assert_true_claim(level, next(claims(level, 100)))


@needs_cases
@pytest.mark.parametrize("name", STREAM_PAR)
def test_stream_task_takes_no_more_cells_than_a_plain_annealer_found(name):
    level = stream_tasks()[name]
    assert_true_claim(level, next(b for b in claims(level, 30) if len(b) <= STREAM_PAR[name]))
