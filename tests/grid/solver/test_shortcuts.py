import pytest

from hre_studio.core.cancel import never_cancel
from hre_studio.grid.editing.edits import put
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model.level import WALL
from hre_studio.grid.solver import shortcuts
from hre_studio.grid.solver.closing import close_each, close_shortcut
from hre_studio.grid.solver.omissions import Omission
from hre_studio.grid.solver.process_pool import ProcessPool, ignore
from hre_studio.grid.solver.task import verify_win
from tests.support.grids import board, cell
from tests.support.solving import (
    DETOUR,
    ENDS,
    NO_STOCK,
    STRAIGHT,
    asking,
    assert_wins,
    first_found,
    reds_then_cyan,
)
from tests.support.streams import EVERY_SECOND, steps, stream

GATE = cell(1, 0, "or", "EW", outputs="E", locked=True)


def test_smaller_win_is_a_shortcut():
    level = board(*ENDS, *DETOUR, stock=NO_STOCK)
    shortcut = first_found(level, lambda s: s.found.cells == 2, search=shortcuts)
    assert_wins(level, shortcut.found)
    assert shortcut.spared is None
    assert shortcut.sentence == "A board of 2 cells wins, where yours has 4."


def test_win_that_goes_around_a_locked_module_is_a_shortcut_even_if_larger():
    power = cell(0, 0, "power", "ES", locked=True)
    emitter = cell(3, 0, "emitter", "SW", "green", locked=True)
    level = board(power, GATE, STRAIGHT[1], emitter, stock=NO_STOCK)
    shortcut = first_found(level, lambda s: s.found.cells == 4, search=shortcuts)
    assert shortcut.sentence == (
        "A board of 4 cells wins, and does not need the locked or diode at 1,0."
    )
    assert_wins(level, shortcut.found)
    assert verify_win(
        put(level, {shortcut.spared: WALL}), own_cells(shortcut.found.level), never_cancel
    )


def test_bridge_is_not_named_by_a_channel_that_it_does_not_use():
    power = cell(0, 0, "power", "ES", locked=True)
    bridge = cell(1, 0, "bridge", "EW", "red", locked=True)
    emitter = cell(3, 0, "emitter", "SW", "green", locked=True)
    level = board(power, bridge, STRAIGHT[1], emitter, stock=NO_STOCK)
    shortcut = first_found(level, lambda s: s.spared == (1, 0), search=shortcuts)
    assert shortcut.sentence.endswith("does not need the locked bridge at 1,0.")


def test_shortcut_names_the_parts_of_the_lesson_that_it_skips():
    diode = DETOUR[0] | {"module": "or", "outputs": "S"}
    level = board(*ENDS, diode, *DETOUR[1:], stock=NO_STOCK | {"or": 1})
    shortcut = first_found(level, lambda s: s.found.cells == 2, search=shortcuts)
    assert shortcut.sentence.endswith("Unlike yours, it adds no or diode.")


def test_diodes_in_a_list_of_skipped_parts_do_not_read_as_its_joints():
    diode = DETOUR[0] | {"module": "and", "outputs": "S", "toggle": {"channel": "red", "on": True}}
    level = board(*ENDS, diode, *DETOUR[1:], stock=NO_STOCK | {"and": 1, "toggle": 1})
    shortcut = first_found(
        level, lambda s: "where yours has 4" in s.sentence and s.found.cells == 2, search=shortcuts
    )
    assert shortcut.sentence.endswith("Unlike yours, it adds no and diode and no toggle.")


def test_search_without_a_shortcut_says_what_was_searched_proved_and_unused():
    decoy = cell(7, 7, "bridge", "NESW", locked=True)
    level = board(*ENDS, GATE, STRAIGHT[1], decoy, stock=NO_STOCK)
    results = shortcuts(level, seconds=0.2)
    assert (results.shortcuts, results.intended.level) == ((), level)
    assert results.searched.startswith("Searched ")
    assert "for a win of fewer than 1 cell" in results.searched
    assert "Every win is proved to need the locked modules at 0,0" in results.searched
    assert "Your own solution does not need the locked module at 7,7." in results.searched


def test_level_without_a_solution_has_no_size_to_beat():
    results = shortcuts(board(*ENDS, stock=NO_STOCK), seconds=600)
    assert (results.shortcuts, results.intended) == ((), None)
    assert "no winning solution to compare sizes with" in results.searched


def test_impossible_level_is_not_searched():
    results = shortcuts(asking(reds_then_cyan(5)), seconds=600)
    assert results.searched.startswith("Nothing was searched, since no board wins. After line 1")


def found_for(level, omission):
    return first_found(level, lambda s: s.omission == omission, search=shortcuts)


def test_win_that_skips_a_part_of_the_stock_in_the_designers_own_cells_cannot_be_closed():
    power = cell(0, 0, "power", "ES", locked=True)
    emitter = cell(2, 0, "emitter", "SW", "green", locked=True)
    bridge = cell(1, 0, "bridge", "EW")
    level = board(power, bridge, emitter, width=3, height=2, stock=NO_STOCK | {"bridge": 1})
    shortcut = found_for(level, Omission(item="bridge"))
    assert_wins(level, shortcut.found)
    assert "wins with no bridge, where yours has 1" in shortcut.sentence
    closure = close_shortcut(level, shortcut, seconds=0.5)
    assert (closure.level, closure.sentence[:34]) == (None, "No wall or stock change closes it:")


def test_way_around_a_locked_module_is_closed_by_a_wall_that_keeps_the_solution():
    power = cell(0, 0, "power", "ES", locked=True)
    emitter = cell(3, 0, "emitter", "SW", "green", locked=True)
    level = board(power, GATE, STRAIGHT[1], emitter, width=4, height=2, stock=NO_STOCK)
    closure = close_shortcut(level, found_for(level, Omission((1, 0))), seconds=0.5)
    assert closure.walls and not closure.stock
    assert verify_win(closure.level, own_cells(level), never_cancel)
    assert not shortcuts(closure.level, seconds=0.5).shortcuts


def test_win_by_a_part_that_the_designer_left_open_is_closed_by_the_stock():
    stock = {item: 0 for item in NO_STOCK if item != "power"}
    level = board(*ENDS, *STRAIGHT, stock=stock)
    closure = close_shortcut(level, found_for(level, Omission()), seconds=0.5)
    assert (closure.stock, closure.walls) == ((("power", 0),), ())
    assert closure.sentence.startswith("To close it, set the stock of power to 0.")


def test_win_in_which_a_locked_toggle_is_idle_is_a_shortcut():
    power = cell(0, 0, "power", "ES", locked=True)
    gate = cell(2, 0, wires="EW", toggle={"channel": "green"}, locked=True)
    ends = (
        cell(3, 0, "emitter", "W", "blue", locked=True),
        cell(0, 1, "emitter", "N", "green", locked=True),
    )
    pattern, stock = [["green", "blue"], ["green"]], NO_STOCK | {"toggle": 1}
    level = board(power, gate, *ends, STRAIGHT[0], pattern=pattern, stock=stock)
    shortcut = found_for(level, Omission((2, 0), "toggle"))
    assert_wins(level, shortcut.found)
    assert shortcut.sentence.endswith("does not need the locked toggle at 2,0.")


def test_larger_win_that_skips_the_bridge_is_closed_by_walls():
    across = (
        cell(0, 2, "power", "E", locked=True),
        cell(2, 2, "emitter", "WES", "green", locked=True),
    )
    down = (
        cell(1, 1, "receiver", "NS", "green", locked=True),
        cell(1, 3, "emitter", "NS", "blue", locked=True),
    )
    pattern, stock = [["green"], ["blue"]], NO_STOCK | {"bridge": 1}
    bridge = cell(1, 2, "bridge", "NESW")
    level = board(*across, *down, bridge, width=4, height=5, pattern=pattern, stock=stock)
    shortcut = found_for(level, Omission(item="bridge"))
    assert_wins(level, shortcut.found)
    assert shortcut.found.cells > 1 and not shortcut.found.level.stock_used["bridge"]
    closure = close_shortcut(level, shortcut, seconds=0.5)
    assert closure.walls and verify_win(closure.level, own_cells(level), never_cancel)


def test_shortcut_through_weak_tests_says_that_it_is_right_only_on_them():
    level = stream([*EVERY_SECOND, cell(5, 5, wires="NS")], steps((1, 0), (0, 0)))
    shortcut = first_found(level, lambda s: s.found.cells == 0, search=shortcuts)
    assert shortcut.sentence.endswith(
        "tests, and differs from yours on these arrivals: green | green."
    )


@pytest.mark.parametrize(
    ("seconds", "words"), [(600, "To close it, set"), (-1, "The time ran out")]
)
def test_closures_keep_to_the_time_of_the_search(seconds, words):
    level = board(*ENDS, *STRAIGHT, stock={item: 0 for item in NO_STOCK if item != "power"})
    shortcut, closures = found_for(level, Omission()), []
    with ProcessPool(seconds, never_cancel, ignore, spare_core=True) as pool:
        close_each(level, [shortcut], pool, 0, lambda _, closure: closures.append(closure))
    assert closures[0].sentence.startswith(words)
