"""Time and memory to open a large study's results, and what that costs its server."""

import os
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.cases import ROOT
from tests.support.commands import STUDIO
from tests.support.window import spin


def count(database, rows):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def results_of(database):
    """Returns the seconds, seconds of CPU and megabytes that the command takes."""
    began = time.perf_counter()
    process = subprocess.Popen([*STUDIO, "results", database], cwd=ROOT, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


@pytest.mark.skipif(sys.platform != "linux", reason="the memory is read in Linux's unit")
def test_command(databases, figure):
    events = count(databases[1], "event")
    assert events >= 1_000_000
    (_, tenth, _), (seconds, cpu, memory) = (
        min(results_of(database) for _ in range(3)) for database in databases
    )
    work = f"Results of {count(databases[1], 'participant'):,} participants, {events:,} events"
    figure(work, f"{seconds:.1f} s ({cpu:.1f} s of CPU)", "", "5 s", seconds < 5)
    figure("Their memory", f"{memory:.0f} MB", "", "500 MB", memory < 500)
    few, many = (count(database, "level") for database in databases)
    ratio = cpu / tenth
    figure(f"CPU for {many / few:.1f} times the plays", f"{ratio:.1f} times", "", "12", ratio <= 12)


def test_window(databases, studio, figure):
    began = time.perf_counter()
    studio.workbench.opener.open(databases[1])
    pauses, shares = [], set()
    while not studio.editor.plays.view.table.rows:
        before = time.perf_counter()
        spin()
        time.sleep(0.002)
        pauses.append(time.perf_counter() - before)
        shares.add(studio.editor.task.bar.value())
    seconds = time.perf_counter() - began
    assert not studio.editor.shown.results.notes
    assert len(shares) > 10
    figure("The same in the window", f"{seconds:.1f} s", "", "5 s", seconds < 5)
    figure("The window's longest pause meanwhile", f"{1000 * max(pauses):.0f} ms", "")


def test_wait_of_a_server(databases, figure):
    waits = []
    with (
        ThreadPoolExecutor() as pool,
        closing(sqlite3.connect(databases[1], 10, isolation_level=None)) as server,
    ):
        reading = pool.submit(results_of, databases[1])
        while not reading.done():
            before = time.perf_counter()
            server.execute("BEGIN EXCLUSIVE")
            waits.append(time.perf_counter() - before)
            server.execute("UPDATE participant SET lastConnection = ? WHERE rowid = 1", [before])
            server.execute("COMMIT")
            time.sleep(0.02)
        reading.result()
    longest = max(waits)
    figure("A server's longest wait meanwhile", f"{longest:.2f} s", "", "10 s", longest < 10)
