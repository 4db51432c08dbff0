"""Defines what a process pool and its workers tell each other."""

from collections.abc import Sequence
from typing import NamedTuple

from hre_studio.grid.solver.task import Board, SearchTask


class Assignment(NamedTuple):
    """The tasks that a worker takes turns at, until it gets others."""

    number: int
    tasks: Sequence[SearchTask]
    first: int
    """The index of the task to begin with."""
    seed: str
    proof_share: float
    """The most of its time that the worker may spend on a lower bound for the first task."""
    finds: bool = False
    """Whether a SAT solver also looks for a win of the first task, until one is known."""


class Claim(NamedTuple):
    """A board that a worker holds to be a win of the task with this index."""

    task: int
    board: Board


class LowerBound(NamedTuple):
    """A worker has proved that no board of fewer cells wins the first task."""

    cells: int


class Effort(NamedTuple):
    """What a turn of annealing has taken."""

    moves: int
    work: int
    compiled: float | None
    """The share of the annealer that is compiled, once known. Below 1, it runs as plain Python."""


Finding = Claim | LowerBound
Message = tuple[int, Finding | Effort] | Exception
"""News about the assignment of that number, or a fault."""
