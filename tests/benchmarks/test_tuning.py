"""The gain of each setting in `core/tuning.py`, in processes that run with it and without it."""

import resource
import sys
from functools import partial
from statistics import median

import pytest

from hre_studio.core.bundled import RESOURCES

COMMAND = "from hre_studio.cli import main; main(sys.argv[1:])"
WINDOW = """
import gc, itertools, time
from pathlib import Path
from PySide6.QtWidgets import QApplication
from hre_studio.app import tuned
from tests.support.window import Studio, spin

app = QApplication()
studio = Studio(app, Path(sys.argv[1]), Path(sys.argv[1]))
studio.key("Ctrl+Shift+N")
with tuned(app):
    {}
studio.close()
"""
COLLECTION = "start = time.thread_time(); gc.collect(); print(time.thread_time() - start)"
LOADING = """
    from hre_studio.results.record import Move
    moves, spent = [], 0
    for _ in range(80):
        moves.append([Move(second, "click") for second in range(10_000)])
        start = time.thread_time()
        tuning.collect_due_garbage()
        spent += time.thread_time() - start
    print(spent)
"""
FRAMES = """
    studio.services.tasks.submit(lambda check: [0 for _ in itertools.count() if check()], print)
    start = time.perf_counter()
    for step in range(100):
        studio.runner.seek(step)
        studio.settle()
    print((time.perf_counter() - start) / 100)
"""
RETURNED = {"collection_paused": "lambda function: function"}
"""What a setting returns once it is taken out, if that is not None."""


def python(without, program):
    skip = f"tuning.{without} = lambda: {RETURNED.get(without)}" if without else ""
    return (
        sys.executable,
        "-c",
        f"import sys\nfrom hre_studio.core import tuning\n{skip}\n{program}",
    )


@pytest.fixture
def compare(figure):
    def run(work, setting, seconds):
        rounds = [(seconds(""), seconds(setting)) for _ in range(7)]
        tuned, plain = (f"{1000 * median(times):.1f} ms" for times in zip(*rounds, strict=True))
        figure(work, tuned, f"{plain} without {setting}")

    return run


def processor_seconds(process, arguments, without):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    process(*python(without, COMMAND), *arguments)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])


@pytest.mark.parametrize("level", sorted((RESOURCES / "starters").iterdir()), ids=lambda p: p.name)
def test_command(compare, process, level):
    seconds = partial(processor_seconds, process, ["check", level])
    compare(f"Check {level.name}, processor time", "collect_rarely", seconds)


def test_results(compare, process, databases):
    seconds = partial(processor_seconds, process, ["results", databases[1]])
    compare("Results of a million events, processor time", "collection_paused", seconds)


@pytest.mark.parametrize(
    ("work", "setting", "program"),
    [
        ("Full collection, processor time", "freeze_startup_objects", COLLECTION),
        ("Collections while results load, processor time", "is_loading_in_bulk", LOADING),
        ("A step beside a busy worker", "switch_threads_quickly", FRAMES),
    ],
    ids=["collection", "loading", "switching"],
)
def test_window(compare, process, tmp_path, work, setting, program):
    def seconds(without):
        return float(process(*python(without, WINDOW.format(program)), tmp_path).stdout)

    compare(work, setting, seconds)
