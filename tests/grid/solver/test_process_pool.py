"""However a search ends, its processes end too."""

import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from hre_studio import grid
from hre_studio.core.bundled import LEVELS
from hre_studio.core.cancel import Cancelled
from hre_studio.core.problems import Refusal
from hre_studio.grid.solver import SearchPhase, process_pool, shortcuts, solve
from hre_studio.grid.solver.kernel.cache import seems_compiled
from hre_studio.grid.solver.messages import Assignment
from hre_studio.grid.solver.task import SearchTask, bare_puzzle
from tests.support.cases import ROOT
from tests.support.grids import board
from tests.support.solving import (
    ENDS,
    STRAIGHT,
    UNKNOWN,
    asking,
    children,
    needs_proc,
)

pytestmark = needs_proc
LEVEL = board(*ENDS, *STRAIGHT)
OPEN_ENDED = board(**UNKNOWN)
ENDLESS = """
import sys
from hre_studio.grid.solver import solve
from tests.support.grids import board
from tests.support.solving import UNKNOWN

def send(phase, _):
    if phase == sys.argv[1]:
        print("numba" in sys.modules, flush=True)

solve(board(**UNKNOWN), seconds=600, progress=send)
"""
WATCHED_WORKER = """
import os, stat, sys, threading
from hre_studio.grid.solver.worker import serve

def start(_):
    reads_a_pipe = stat.S_ISFIFO(os.fstat(0).st_mode)
    print("numpy" in sys.modules, "numba" in sys.modules, reads_a_pipe, file=sys.stderr, flush=True)
    os._exit(0)

threading.Thread.start = start
serve()
"""


def is_alive(pid):
    """An orphan stays a zombie where nothing reaps it."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize(
    ("search", "phase"),
    [
        (solve, SearchPhase.STARTING),
        (solve, SearchPhase.SEARCHING),
        (shortcuts, SearchPhase.STARTING),
    ],
)
def test_cancelled_search_leaves_none_of_its_processes(search, phase):
    others, workers = children(), set()

    def watch(now, _):
        if now == phase:
            workers.update(children() - others)

    def checkpoint():
        if workers:
            raise Cancelled

    with pytest.raises(Cancelled):
        search(
            OPEN_ENDED if search is solve else LEVEL,
            seconds=600,
            checkpoint=checkpoint,
            progress=watch,
        )
    assert len(workers) == min(len(os.sched_getaffinity(0)), 4)
    assert children() <= others


def test_finished_search_leaves_no_process():
    others = children()
    assert solve(LEVEL, seconds=0.01, start=LEVEL).result == "solved"
    assert children() <= others


def test_death_of_one_process_is_reported_and_ends_the_others():
    others, killed = children(), []

    def kill_one(*_):
        if not killed:
            killed.append(min(children() - others))
            os.kill(killed[0], signal.SIGKILL)

    with pytest.raises(Refusal, match="The search broke off: one of its processes has ended"):
        solve(OPEN_ENDED, seconds=600, progress=kill_one)
    assert children() <= others


@pytest.mark.parametrize("phase", [SearchPhase.STARTING, SearchPhase.SEARCHING])
def test_processes_end_when_their_parent_is_killed(phase):
    command = sys.executable, "-c", ENDLESS, phase
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as parent:
        has_numba = parent.stdout.readline()
        workers = children(parent.pid)
        parent.kill()
    assert has_numba == "False\n"
    assert workers
    patience = time.monotonic() + 30
    while any(map(is_alive, workers)) and time.monotonic() < patience:
        time.sleep(0.01)
    assert not any(map(is_alive, workers))


def test_worker_loads_numpy_and_gives_up_standard_input_before_it_starts_a_thread():
    """On Windows, a thread that reads standard input makes the import of NumPy hang."""
    job = pickle.dumps((True, False)) + pickle.dumps(
        Assignment(1, [SearchTask(OPEN_ENDED)], 0, "seed", 0)
    )
    command = sys.executable, "-c", WATCHED_WORKER
    worker = subprocess.run(command, cwd=ROOT, input=job, capture_output=True, check=True)
    assert worker.stderr.split() == [b"True", b"True", b"False"]


def test_search_makes_some_tries_however_short_its_time(monkeypatch):
    monkeypatch.setattr(process_pool, "_GRACE_SECONDS", 600)
    searched = shortcuts(LEVEL, seconds=0.001).searched
    assert " tries" in searched
    assert "with 0 tries" not in searched


def test_first_search_finds_boards_while_a_process_of_full_priority_compiles(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    others, found, compilers = children(), [], set()

    def watch(phase, share):
        compilers.update(*map(children, children() - others))
        if phase == SearchPhase.COMPILING and share > 0:
            raise Cancelled

    level = asking("0 1 2|1 2 3|2 3 4|3 4 5")
    try:
        with pytest.raises(Cancelled):
            solve(level, seconds=600, improved=found.append, progress=watch, spare_core=True)
        [compiler] = filter(is_alive, compilers)
        assert os.getpriority(os.PRIO_PROCESS, compiler) == os.getpriority(os.PRIO_PROCESS, 0)
    finally:
        for pid in filter(is_alive, compilers):
            os.kill(pid, signal.SIGKILL)
    assert found
    assert children() <= others
    assert not seems_compiled()


def test_search_in_vain_before_the_compiling_is_done_gives_that_as_a_reason(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(process_pool, "_GRACE_SECONDS", 600)
    level = bare_puzzle(grid.load(LEVELS / "stream" / "17-egg-timer.grid.json"))
    result = solve(level, seconds=0.001)
    assert result.result == "unknown"
    assert "none can. The solver was still being compiled." in result.reason


@pytest.mark.parametrize(("level", "outlasts"), [(OPEN_ENDED, True), (asking("0|1|2|3"), False)])
def test_compiling_takes_extra_seconds_only_while_no_board_is_known(level, outlasts, monkeypatch):
    """The pool's own clock moves a tenth of a second at each report, and compiling never ends."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(process_pool, "time", clock)
    monkeypatch.setattr(process_pool.ProcessPool, "_is_compiling", lambda _: True)

    def tick(*_):
        clock.now += 0.1

    solve(level, seconds=1, progress=tick, extra_seconds=3)
    assert (clock.now > 3.9) == outlasts
    assert clock.now < 4.7
