import json
import random
from collections import Counter
from dataclasses import replace
from itertools import chain, combinations, islice, product

import pytest

from hre_studio import grid
from hre_studio.core.bundled import LEVELS
from hre_studio.grid.editing.player_rules import own_cells, with_solution
from hre_studio.grid.model.level import SIDES, WALL, Cell, Channel, Level, Module, Toggle
from hre_studio.grid.proof.counting import fewest_cells
from hre_studio.grid.proof.exact import formula
from hre_studio.grid.proof.exact.polyominoes import arrangements, one_sided
from hre_studio.grid.proof.exact.search import ExactSearch, any_win
from hre_studio.grid.proof.smallest import is_smallest
from hre_studio.grid.simulation.engine import line_of
from hre_studio.grid.simulation.simulator import Simulator
from tests.support.cases import CASES, needs_cases
from tests.support.emitting import won_level
from tests.support.grids import beacon, board, cell
from tests.support.solving import ENDS, NINE_PATTERNS, NO_STOCK, UNKNOWN, asking
from tests.support.streams import level_of, random_stream, random_watched

ROW_STOCK = dict.fromkeys(("rotator", "or", "and", "bridge"), 0)
ROW_PATTERNS = [
    tuple((Channel.GREEN,) * count for count in counts) for counts in product((1, 2), repeat=3)
]


@pytest.mark.parametrize(
    ("level", "cells"),
    [
        (asking("0|1|2|3"), 5),
        (asking("red " * 5), 3),
        (board(*beacon(locked=True)), 0),
        (board(*ENDS), 1),
        (board(*ENDS, stock=NO_STOCK), 2),
        (board(*ENDS, cell(1, 0, wires="EW", locked=True), stock=NO_STOCK), 1),
        (board(*ENDS, cell(2, 0, wires="SE", locked=True), stock=NO_STOCK), 3),
    ],
)
def test_parts_and_wires_are_counted(level, cells):
    assert fewest_cells(level) == cells
    assert is_smallest(level, cells)


def test_board_with_a_cell_to_spare_is_not_the_smallest():
    assert not is_smallest(board(*ENDS, stock=NO_STOCK), 3)


def wins(level):
    return not level.over_stock and Simulator(level).verdict().outcome == "solved"


def searched(level, work=10**9, enough=1000):
    search = ExactSearch(level)
    while search.work < work and search.bound <= enough and search.step():
        pass
    if search.board is not None:
        assert wins(with_solution(level, search.board))
        assert len(search.board) == search.bound, grid.dumps(level)
    return search


def assert_bound_holds(levels, work):
    """Returns how many of the levels that their own boards win were decided."""
    decided = 0
    for level in filter(wins, levels):
        search = searched(level, work)
        assert search.bound <= len(own_cells(level)), grid.dumps(level)
        decided += search.board is not None
    return decided


def test_no_shipped_win_is_below_the_bound():
    assert assert_bound_holds(map(grid.load, LEVELS.rglob("*.grid.json")), 50_000) > 5


def test_no_win_of_a_random_board_is_below_the_bound():
    rng = random.Random(8)
    assert assert_bound_holds((won_level(rng, 8) for _ in range(150)), 40_000) > 100


def test_no_win_with_free_channels_is_below_the_bound():
    makers = random_watched, lambda seed: random_stream(seed, slips=0)
    levels = (level_of(make(seed)) for make in makers for seed in range(150))
    assert assert_bound_holds(levels, 10_000) > 20


@needs_cases
def test_no_recorded_win_is_below_the_bound():
    files = CASES / "grids.jsonl", CASES / "goals.jsonl"
    levels = (level_of(json.loads(c)["level"]) for f in files for c in f.read_text().splitlines())
    assert assert_bound_holds((level for level in levels if level.has_goal), 20_000)


def won_levels(rng):
    streams = (level_of(random_stream(seed, slips=0)) for seed in range(100))
    watched = (level_of(random_watched(seed)) for seed in range(100))
    yield from (won_level(rng, 10) for _ in range(120))
    yield from filter(wins, chain(streams, watched))


def test_exact_search_accepts_a_winning_board_with_any_one_cell_left_to_it():
    """A bound is wrong only if the formula leaves out a win, so this tries it on many."""
    rng = random.Random(9)
    for level in won_levels(rng):
        left = rng.choice(list(level.cells))
        cells = {p: replace(c, locked=p != left) for p, c in level.cells.items()}
        level = replace(level, cells=dict.fromkeys(level.places, WALL) | cells, stock={})
        assert searched(level).board is not None, grid.dumps(level)


def every_cell(channels):
    sides = ["".join(chosen) for n in range(5) for chosen in combinations(SIDES, n)]
    toggles = [None, *(Toggle(c, on) for c in channels for on in (True, False))]
    for module, wires, toggle, rotator in product(Module, sides[1:], toggles, [None, *channels]):
        tunings = channels if module in (Module.RECEIVER, Module.EMITTER) else [None]
        for channel, outputs in product(tunings, sides if module in ("or", "and") else [""]):
            if set(outputs) <= set(wires):
                yield Cell(module, wires, channel, outputs, toggle, rotator)


def test_bound_agrees_with_brute_force_on_one_free_place():
    rng, answers = random.Random(10), Counter()
    while min(answers[True], answers[False]) < 4:
        level = won_level(rng, 5)
        if len(level.due_channels) > 2 or len(level.cells) > 8:
            continue
        free = rng.choice(list(level.cells))
        cells = {p: replace(c, locked=True) for p, c in level.cells.items()}
        cells = {p: cells.get(p, WALL) for p in level.places if p != free}
        pattern = (*level.pattern, tuple(rng.choices(level.due_channels, k=rng.randint(1, 2))))
        level = replace(level, cells=cells, pattern=pattern, stock={})
        if not wins(level):
            boards = ({**cells, free: each} for each in every_cell(level.due_channels))
            has_win = any(wins(replace(level, cells=each)) for each in boards)
            assert (searched(level).bound == 1) == has_win, grid.dumps(level)
            answers[has_win] += 1


@pytest.mark.parametrize("length", [2, 3])
def test_bound_agrees_with_brute_force_on_a_row(length):
    """Tries every board of green parts without rotators on every short pattern."""
    cells = [c for c in every_cell([Channel.GREEN]) if not c.rotator and set(c.wires) <= set("EW")]
    cells = [c for c in cells if c.module in ("wire", "power", "receiver", "emitter")]
    row, fewest = Level(width=length, height=1, repetitions=1, stock=ROW_STOCK), {}
    for chosen in product([None, *cells], repeat=length):
        board_ = {(x, 0): each for x, each in enumerate(chosen) if each}
        if {Module.POWER, Module.EMITTER} <= {each.module for each in board_.values()}:
            # A board can win only the pattern that it emits, and none of these takes 8 ticks.
            states = islice(Simulator(replace(row, cells=board_)).states(), 8)
            pattern = tuple(line_of(state.emitted) for state in states if any(state.emitted))[:3]
            is_smaller = pattern in ROW_PATTERNS and len(board_) < fewest.get(pattern, length + 1)
            if is_smaller and wins(replace(row, pattern=pattern, cells=board_)):
                fewest[pattern] = len(board_)
    for pattern in ROW_PATTERNS:
        bound = searched(replace(row, pattern=pattern)).bound
        assert min(bound, length + 1) == fewest.get(pattern, length + 1), pattern


def test_search_by_shapes_agrees_with_the_search_by_places():
    rng = random.Random(11)
    for _ in range(6):
        pattern = "|".join(" ".join(rng.choices("01", k=rng.randint(1, 2))) for _ in range(3))
        by_shape, by_place = (
            searched(asking(pattern, width=width, height=height, repetitions=2), enough=4)
            for width, height in [(8, 8), (4, 4)]
        )
        assert by_shape.bound == by_place.bound, pattern


def test_shapes_are_as_many_as_the_literature_counts():
    assert [len(one_sided(cells)) for cells in range(1, 8)] == [1, 1, 2, 7, 18, 60, 196]
    assert len(list(arrangements(6))) == 60 + 7 + 3 + 1


@pytest.mark.parametrize(("index", "cells"), [(0, 2), (2, 5), (3, 5), (4, 4), (7, 6)])
def test_original_pattern_is_proved_to_need_its_cells(index, cells):
    level = asking(NINE_PATTERNS[index])
    assert (is_smallest(level, cells), is_smallest(level, cells + 1)) == (True, False)


def test_smallest_board_may_need_a_spare_channel():
    """Power can reach the two emitters only by a signal, which must not be judged."""
    level = asking(
        "red cyan",
        cell(0, 0, "power", "E", locked=True),
        cell(2, 0, "emitter", "E", "red", locked=True),
        cell(4, 0, "emitter", "W", "cyan", locked=True),
        width=5,
        height=1,
        stock={"power": 0},
    )
    assert searched(level).bound == 3
    assert len(searched(replace(level, outputs=level.due_channels)).board) == 2


@pytest.mark.parametrize("name", ["08-braid", "25-toll-gates", "01-backstage", "14-fuse"])
def test_any_win_is_found_for_each_goal(name):
    [level] = map(grid.load, LEVELS.rglob(f"{name}.grid.json"))
    *pauses, found = any_win(level, "seed")
    assert not any(pauses)
    assert wins(with_solution(level, found))


def test_any_win_is_found_near_the_locked_parts_of_the_largest_board():
    level = replace(grid.load(LEVELS / "grid" / "07-crossroads.grid.json"), width=64, height=64)
    *_, found = islice(any_win(level, "seed"), 2000)
    assert wins(with_solution(level, found))


def test_any_win_ends_without_a_board_where_there_is_none():
    assert not any(any_win(board(**UNKNOWN | {"width": 4, "height": 1}), "seed"))


def test_formula_that_grows_too_large_ends_the_search_and_proves_nothing(monkeypatch):
    level = grid.load(LEVELS / "grid" / "08-braid.grid.json")
    monkeypatch.setattr(formula, "_MOST_LITERALS", 10_000)
    search = searched(level)
    assert (search.bound, search.board) == (fewest_cells(level), None)
    assert not any(any_win(level, "seed"))
