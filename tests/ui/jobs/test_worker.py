"""Each document has its own workers, and stopping loses no write."""

import threading

import pytest

from hre_studio.ui.jobs.worker import Latest
from tests.support.circuits import two_switches
from tests.support.window import wait_until


@pytest.fixture
def block():
    """Occupies a worker until the test ends."""
    released = threading.Event()
    yield lambda worker: worker.submit(lambda _: released.wait(60), lambda _: None)
    released.set()


def test_a_blocked_run_in_one_tab_does_not_delay_a_seek_in_another(grid, block):
    background = grid.editor
    grid.key("Ctrl+Shift+N")
    block(background.services.engine)
    background.runner.seek(5)
    grid.runner.seek(7)
    wait_until(lambda: grid.runner.position == 7, "the seek in front")
    assert background.runner.position == 0


def test_blocked_checks_and_analyses_in_one_tab_do_not_delay_another(circuit, block):
    background = circuit.editor.services
    circuit.key("Ctrl+N")
    block(background.checks)
    block(background.analyses)
    circuit.editor.document.commit("Edit", level := two_switches("OrGate"))
    wait_until(lambda: circuit.tab.check_result.level is level, "the check in front")
    wait_until(lambda: circuit.editor.panel.found, "the analysis in front")
    assert {background.checks, background.analyses} <= circuit.services.dispatcher.busy_workers


def test_the_thread_of_a_closed_tab_ends(grid):
    thread = grid.editor.services.engine.wait_for(lambda _: threading.current_thread())
    grid.key("Ctrl+W")
    wait_until(lambda: not thread.is_alive(), "the thread to end")


def test_stopping_completes_writes_and_cancels_the_jobs_of_every_tab(grid):
    events, running = [], threading.Event()

    def endless(checkpoint):
        running.set()
        while True:
            checkpoint()

    grid.editor.services.engine.submit(endless, events.append, events.append)
    assert running.wait(20)
    grid.services.files.submit(lambda _: events.append("written"), events.append)
    grid.services.stop()
    grid.settle()
    assert events == ["written"]


def test_a_closed_editor_drops_its_job_and_takes_no_more(grid):
    results, worker, released = [], grid.services.tasks, threading.Event()
    job = Latest(worker, until=grid.editor.closed)
    job.submit(lambda _: released.wait(20), results.append)
    grid.editor.closed.connect(lambda: released.set())
    grid.key("Ctrl+W")
    assert released.is_set()
    job.submit(lambda _: "later", results.append)
    worker.wait_for(lambda _: None)
    assert not results
