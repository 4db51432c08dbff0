"""Searches for winning boards. Importing this loads no Numba: only the child processes do."""

from hre_studio.grid.solver.bypasses import Shortcut, Survey, shortcuts
from hre_studio.grid.solver.crew import Progress, Stage
from hre_studio.grid.solver.goals import Found
from hre_studio.grid.solver.smallest import Outcome, solve

__all__ = ["Found", "Outcome", "Progress", "Shortcut", "Stage", "Survey", "shortcuts", "solve"]
