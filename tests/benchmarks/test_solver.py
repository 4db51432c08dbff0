"""The solver's targets. They need an idle machine, and about ten minutes.

`-k nine`, `-k random`, `-k stream` and `-k course` run parts of it.
"""

import json
import os
import random
import signal
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from itertools import product
from statistics import mean

import pytest

from hre_studio import grid
from hre_studio.core.bundled import LEVELS
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model.level import CHANNELS, Level
from hre_studio.grid.proof import impossibility
from hre_studio.grid.proof.smallest import is_smallest
from hre_studio.grid.solver import SearchPhase, shortcuts, solve
from tests.support.cases import needs_cases
from tests.support.solving import (
    COMPILE_SOLVER,
    NINE_PATTERNS,
    STREAM_PAR,
    Enough,
    asking,
    assert_wins,
    children,
    compile_solver,
    needs_proc,
    stream_tasks,
)

SECONDS = 5
COURSE = sorted(LEVELS.rglob("*.grid.json"))
OPEN_DESIGNS = "18-binary-counter", "19-adding-machine"
"""Their par can be beaten, but only by a board that is right on every stream."""


@pytest.fixture(scope="module", autouse=True)
def compiled():
    compile_solver()


def random_level(seed):
    """3 to 5 lines of 1 to 3 signals, each drawn from 5 channels."""
    rng = random.Random(seed)
    lengths = [rng.randint(1, 3) for _ in range(rng.randint(3, 5))]
    return Level(pattern=tuple(tuple(rng.choices(CHANNELS[:5], k=n)) for n in lengths))


def timed(level, seconds, enough=-1):
    """Returns the best board, the lower bound and the time. It stops at `enough` cells."""
    boards, bounds, began = [], [], time.perf_counter()

    def tell(found):
        boards.append(found)
        if found.cells <= enough:
            raise Enough

    with suppress(Enough):
        solve(level, seconds=seconds, improved=tell, bounded=bounds.append)
    taken = time.perf_counter() - began
    assert_wins(level, boards[-1])
    assert bounds[-1] <= boards[-1].cells
    return boards[-1].cells, bounds[-1], taken


def test_nine_original_patterns(figure):
    before = 2, 8, 5, 5, 4, 7, 7, 6, 8
    for pattern, released in zip(NINE_PATTERNS, before, strict=True):
        cells, bound, taken = timed(asking(pattern), 60)
        result = f"{cells} cells, bound {bound}, in {taken:.1f} s"
        is_met = cells == bound or (5 < cells < released)
        figure(f"Pattern {pattern}", result, f"{released} cells", "fewer, or proved", is_met)


def test_random_patterns(figure):
    found = [timed(random_level(seed), SECONDS) for seed in range(60)]
    cells = [cells for cells, _, _ in found]
    proved = sum(cells == bound for cells, bound, _ in found)
    print(f"\n{cells}")
    figure("60 random patterns, mean", f"{mean(cells):.2f} cells", "8.03", "7.7", mean(cells) < 7.7)
    figure("60 random patterns, largest", f"{max(cells)} cells", "34", "15", max(cells) <= 15)
    figure("60 random patterns, proved smallest", str(proved), "0")
    hardest = sorted(range(60), key=cells.__getitem__)[-3:]
    for seconds in SECONDS, 10:
        results = (solve(random_level(n), seconds=seconds, seed=s) for n in hardest for s in (1, 2))
        sizes = sorted(result.best.cells for result in results)
        title = f"The three largest with two other seeds, in {seconds} s"
        figure(title, f"{sizes} cells", "", "15", sizes[-1] <= 15)


@needs_cases
def test_stream_tasks(figure):
    for name, level in stream_tasks().items():
        par, seconds = STREAM_PAR.get(name), 30 if name == "xor" else SECONDS
        cells, _, taken = timed(level, seconds, par or -1)
        result, target = f"{cells} cells in {taken:.1f} s", f"{par} in {seconds} s" if par else ""
        figure(f"Stream task {name}", result, f"{par or 'none'} in C", target, par and cells <= par)


def has_board_within(seconds, level):
    """Ends the compiler that the search starts, which would slow the next one."""
    others, compilers, began = children(), set(), time.perf_counter()

    def watch(*_):
        compilers.update(*map(children, children() - others))

    def tell(found):
        watch()
        assert_wins(level, found)
        raise Enough

    try:
        solve(level, seconds=seconds, improved=tell, progress=watch)
    except Enough:
        return time.perf_counter() - began <= seconds
    finally:
        for pid in compilers:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    return False


@needs_proc
def test_first_search_of_an_installation(figure, tmp_path, monkeypatch):
    """The set-up has compiled the solver, or each level meets an empty cache and a compiler."""
    groups = {
        "the courses' puzzles": {path.name.partition(".")[0]: grid.load(path) for path in COURSE},
        "the nine original patterns": {pattern: asking(pattern) for pattern in NINE_PATTERNS},
    }
    for (group, levels), way in product(groups.items(), ("after the set-up", "an empty cache")):
        missed = []
        with monkeypatch.context() as patch:
            for name, level in levels.items():
                if way == "an empty cache":
                    patch.setenv("NUMBA_CACHE_DIR", tempfile.mkdtemp(dir=tmp_path))
                if not has_board_within(3, level):
                    missed.append(name)
        print(f"\n{way}: no board for {missed}")
        found = f"{len(levels) - len(missed)} of {len(levels)}"
        figure(f"First search, {way}: a board in 3 s for {group}", found, "", "all", not missed)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    began = time.perf_counter()

    def stop(phase, _):
        if phase == SearchPhase.SEARCHING:
            raise Enough

    with pytest.raises(Enough):
        solve(random_level(24), seconds=600, progress=stop)
    figure("First search, to machine code", f"{time.perf_counter() - began:.0f} s", "")


def test_command_ends_in_time(figure, process, tmp_path):
    rng = random.Random(0)
    long = tuple(tuple(rng.choices(CHANNELS, k=40)) for _ in range(256))
    huge = Level(width=64, height=64, pattern=long, repetitions=1000)
    open_level = replace(grid.load(LEVELS / "grid" / "22-caterpillar.grid.json"), stock={})
    calls = {
        "a hard pattern": (random_level(24), [], {}),
        "the largest level": (huge, [], {}),
        "shortcuts": (open_level, ["--shortcuts"], {}),
        "not yet compiled": (random_level(24), [], {"NUMBA_CACHE_DIR": str(tmp_path)}),
    }
    file = tmp_path / "level.grid.json"
    for name, (level, flags, variables) in calls.items():
        grid.save(level, file)
        command = sys.executable, "-m", "hre_studio", "solve", file, "--json", *flags, "--seconds"
        process(*command, "1", check=False)  # Writes the bytecode.
        began = time.perf_counter()
        assert json.loads(process(*command, "2", check=False, **variables).stdout)
        taken = time.perf_counter() - began
        figure(f"solve --seconds 2, {name}", f"{taken:.2f} s", "", "3 s", taken <= 3)
    # The last call has left a compiler running, which would slow the next benchmark.
    process(sys.executable, "-c", COMPILE_SOLVER, NUMBA_CACHE_DIR=str(tmp_path))


def test_proofs_of_the_courses_par(figure):
    seconds, proved = [], 0
    for level in map(grid.load, COURSE):
        began = time.perf_counter()
        proved += is_smallest(level, len(own_cells(level)))
        seconds.append(time.perf_counter() - began)
    figure("Proof of par, slowest", f"{max(seconds):.1f} s", f"{proved} of {len(COURSE)} proved")


@pytest.mark.parametrize("path", COURSE, ids=lambda path: path.name.partition(".")[0])
def test_course_level_has_no_shortcut(path):
    """That covers smaller wins, and wins without a locked module or a kind of part."""
    level, name = grid.load(path), path.name.partition(".")[0]
    boards = [each.found.level for each in shortcuts(level, seconds=SECONDS).shortcuts]
    if name in OPEN_DESIGNS:
        assert all(grid.compare(level, board).result == "same" for board in boards)
    elif name == "23-swell":  # One emitter will do, at the price of a further cell.
        assert all(len(own_cells(board)) > len(own_cells(level)) for board in boards)
    else:
        assert not boards


def test_live_proof(figure):
    """Answers are cached, so each level is asked once."""
    rng = random.Random(0)
    levels = [random_level(seed) for seed in range(1000, 1200)]
    for lines, signals, channels in [(256, 64, 12), (256, 3, 12), (256, 2, 2), (30, 4, 3)] * 5:
        pattern = [rng.choices(CHANNELS[:channels], k=signals) for _ in range(lines)]
        levels.append(Level(pattern=tuple(map(tuple, pattern)), repetitions=1000))
    seconds = []
    for level in levels:
        began = time.perf_counter()
        impossibility(level)
        seconds.append(time.perf_counter() - began)
    result = f"{max(seconds[:200]):.3f} s small, {max(seconds[200:]):.3f} s long"
    figure("Live proof, slowest", result, "", "1 s", max(seconds) < 1)
