"""Grid levels. What `__all__` lists is public; the submodules are internal."""

from hre_studio.core.problems import LevelError, Problem
from hre_studio.grid.checks import check
from hre_studio.grid.format import dumps, load, loads, save
from hre_studio.grid.level import Level
from hre_studio.grid.runs import judge, run

__all__ = [
    "Level",
    "LevelError",
    "Problem",
    "check",
    "dumps",
    "judge",
    "load",
    "loads",
    "run",
    "save",
]
