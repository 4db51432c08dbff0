"""Collects each figure with its baseline and target, and prints them as one table at the end."""

import os
import subprocess
import sys

import pytest

from hre_studio.app import tuned
from tests.support.cases import ROOT
from tests.support.window import Studio

FIGURES = pytest.StashKey[list]()
PARTICIPANTS, ROUNDS = 2000, 17
_MAKE = "import sys, pathlib, example_results as e; e.make(pathlib.Path(sys.argv[1]), {}, {})"


@pytest.fixture
def figure(request):
    """A missed target is printed, and fails nothing: timing depends on the machine."""

    def note(work, result, baseline, target="", is_met=None):
        row = work, result, baseline, target, ("met" if is_met else "MISSED") if target else ""
        request.config.stash.setdefault(FIGURES, []).append(row)

    return note


@pytest.fixture
def studio(qapp, tmp_path):
    qapp.setStyle("Fusion")
    with tuned(qapp):
        studio = Studio(qapp, tmp_path / "home", tmp_path)
        yield studio
        studio.close()


@pytest.fixture(scope="session")
def process(tmp_path_factory):
    """Runs a command with compiled bytecode at hand, as after an installation."""
    bytecode = tmp_path_factory.mktemp("bytecode")

    def run(*command, check=True, stdout=subprocess.PIPE, **variables):
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(bytecode)}
        return subprocess.run(command, env=env | variables, stdout=stdout, check=check)

    return run


@pytest.fixture(scope="session")
def databases(tmp_path_factory):
    """A tenth of a large study, and all of it. Other processes make them, and take the memory."""
    made = []
    for participants in (PARTICIPANTS // 10, PARTICIPANTS):
        folder = tmp_path_factory.mktemp("study")
        command = sys.executable, "-c", _MAKE.format(participants, ROUNDS), folder
        subprocess.run(command, cwd=ROOT / "scripts", check=True)
        made.append(folder / "statistics" / "reversim.db")
    return made


def pytest_terminal_summary(terminalreporter, config):
    if figures := config.stash.get(FIGURES, []):
        rows = [("Work", "Result", "Baseline", "Target", ""), *figures]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        terminalreporter.section("figures")
        for row in rows:
            terminalreporter.line("  ".join(map(str.ljust, row, widths)))
