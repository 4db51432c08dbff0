"""Circuit levels for ReverSim. What `__all__` lists is public; the submodules are internal."""

from hre_studio.circuit.analysis import solve
from hre_studio.circuit.checks import check
from hre_studio.circuit.engine import simulate
from hre_studio.circuit.format import dumps, load, loads, save
from hre_studio.circuit.level import Level
from hre_studio.circuit.wires import route
from hre_studio.core.problems import LevelError, Problem

__all__ = [
    "Level",
    "LevelError",
    "Problem",
    "check",
    "dumps",
    "load",
    "loads",
    "route",
    "save",
    "simulate",
    "solve",
]
