from contextlib import suppress
from dataclasses import replace

import pytest

from hre_studio import grid
from hre_studio.core.cancel import Cancelled
from hre_studio.core.problems import Refusal
from hre_studio.grid.editing.stream_tests import fill_in_outputs
from hre_studio.grid.verification.strengthening import strengthen
from tests.grid.verification.test_equivalence import FAILS_THIRD, TURNING, many_states
from tests.support.streams import ECHO, EVERY_SECOND, LOOP, level_of, random_stream, steps, stream

WEAK = stream(ECHO, steps((1, 1), (0, 0)))
BUDGET = 150_000


def cells(entries):
    return stream(entries).cells


def test_candidate_that_passes_by_chance_gets_its_shortest_stream_as_a_hidden_test():
    found = strengthen(WEAK, [cells(FAILS_THIRD), cells([]), cells([*ECHO, TURNING])], budget=0)
    assert (
        found.level.tests
        == stream([], steps((1, 1), (0, 0)), steps((1, 1), (1, 1), hidden=True)).tests
    )
    assert [wrong.cells for wrong in found.exposed] == [cells(FAILS_THIRD)]
    assert found.level.cells == WEAK.cells
    assert "1 passed the tests and differed from yours." in found.describe()


def test_mutants_expose_weak_tests_and_then_no_more():
    found = strengthen(WEAK, budget=BUDGET)
    assert len(found.level.tests) > len(WEAK.tests)
    assert found == strengthen(WEAK, budget=BUDGET)
    again = strengthen(found.level, [wrong.cells for wrong in found.exposed], budget=0)
    assert (again.level, again.exposed) == (found.level, ())


def test_mutants_keep_to_the_locks_and_the_stock():
    locked = [ECHO[0] | {"locked": True}, ECHO[1]]
    level = stream(locked, steps((1, 1), (0, 0)), stock={"rotator": 0})
    exposed = strengthen(level, budget=BUDGET).exposed
    assert exposed
    for wrong in exposed:
        assert (wrong.locked_cells, wrong.over_stock) == (level.locked_cells, {})


def test_stream_on_which_the_designer_s_board_is_endless_is_no_test():
    once = [entry | {"toggle": {"channel": "green"}} for entry in LOOP[:2]]
    level = stream([*ECHO, *once, *LOOP[2:]], steps((1, 1)))
    found = strengthen(level, [cells(ECHO)], budget=0)
    assert (found.level, found.exposed) == (level, ())


def test_full_level_says_what_is_left_out():
    level = replace(WEAK, tests=WEAK.tests * 64)
    found = strengthen(level, [cells(FAILS_THIRD)], budget=0)
    assert (found.level, found.left_out) == (level, 1)
    assert "no room" in found.describe()


def test_board_with_too_many_states_is_counted_as_undecided():
    level = fill_in_outputs(many_states(*EVERY_SECOND))
    found = strengthen(level, [many_states(*EVERY_SECOND, TURNING).cells], budget=0)
    assert (found.undecided, found.level) == (1, level)
    assert "too many states" in found.describe()


@pytest.mark.parametrize("level", [stream(ECHO), stream(ECHO, steps((1, 0)))])
def test_designer_s_board_must_have_tests_and_pass_them(level):
    with pytest.raises(Refusal):
        strengthen(level)


def test_search_can_be_cancelled():
    shares = []

    def checkpoint():
        if shares:
            raise Cancelled

    with pytest.raises(Cancelled):
        strengthen(WEAK, budget=BUDGET, checkpoint=checkpoint, progress=shares.append)


def test_every_exposed_board_passed_before_and_fails_now_while_the_designer_s_passes():
    exposed = 0
    for seed in range(30):
        with suppress(Refusal):
            level = fill_in_outputs(level_of(random_stream(seed)))
            found = strengthen(level, seed=seed, budget=60_000)
            assert grid.judge(found.level).outcome == "solved", seed
            assert found.level.alphabet == level.alphabet, seed
            for wrong in found.exposed:
                assert grid.judge(wrong).outcome == "solved", seed
                assert grid.judge(replace(wrong, tests=found.level.tests)).outcome != "solved", seed
                exposed += 1
    assert exposed > 10
