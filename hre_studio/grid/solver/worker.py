"""The child process of a `ProcessPool`. It searches until it is killed or its parent is gone."""

import os
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from typing import IO

from hre_studio.grid.model.level import Level
from hre_studio.grid.proof.exact.search import ExactSearch, any_win
from hre_studio.grid.solver.kernel.cache import seems_compiled
from hre_studio.grid.solver.kernels import KernelLoader
from hre_studio.grid.solver.messages import Assignment, Claim, Effort, Finding, LowerBound, Message
from hre_studio.grid.solver.search import BoardAnnealer, Kernel
from hre_studio.grid.solver.task import Board

_SEARCHES_KEPT = 256
_NICENESS = 3
"""A window comes first, yet on a busy machine the search gets half of what others get."""
_SECONDS_BEFORE_NUMBA = 0.3
"""How long the first worker searches in plain Python. It is short, since it starts the compiler."""
_SECONDS_UNCOMPILED = 2.5
"""How long the other workers do, if there is no machine code to load."""
_FINDER_SHARE, _FINDER_SHARE_UNCOMPILED = 0.5, 0.85
_LEAST_PROOF_SHARE = 0.1
_PROVABLE_GAP = 2
_SETTLED_SECONDS = (0, 0, 0, 0, 0, 0, 1, 3, 5)
"""A proof gets its full share once a best board of so many cells, near its bound, has stood this
long. A larger board takes longer to prove, and is likelier to be beaten."""


def serve() -> None:
    # On Windows, loading NumPy or SciPy hangs while a thread reads standard input (numpy#24290).
    # So the thread reads a copy. And whatever a library prints must not get between the messages.
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)

    def send(message: Message) -> None:
        outbox.write(pickle.dumps(message))
        outbox.flush()

    try:
        _work(inbox, send)
    except Exception as error:
        send(RuntimeError(f"{type(error).__name__}: {error}"))


def _work(inbox: IO[bytes], send: Callable[[Message], None]) -> None:
    is_first, gives_way = pickle.load(inbox)
    assignment: Assignment = pickle.load(inbox)
    orders = SimpleQueue[Assignment | Claim]()
    loader = KernelLoader(starts_compiler=is_first)

    def listen() -> None:
        try:
            while True:
                orders.put(pickle.load(inbox))
        finally:
            os._exit(0)

    def kernels() -> Iterator[Kernel]:
        """Plain Python and the SAT solver answer most tasks sooner than Numba is imported."""
        until = time.monotonic() + (_SECONDS_BEFORE_NUMBA if is_first else _SECONDS_UNCOMPILED)
        if is_first or not seems_compiled():
            yield loader.kernel
            while searches.is_finding and time.monotonic() < until:
                yield loader.kernel
        loader.start()
        # Only now: NumPy must be loaded before the thread, and the compiler keeps its priority.
        threading.Thread(target=listen, daemon=True).start()
        if gives_way and hasattr(os, "nice"):
            os.nice(_NICENESS)
        while True:
            loader.update(lambda share: send((assignment.number, Effort(0, 0, share))))
            yield loader.kernel

    searches = _Searches(assignment)
    for kernel in kernels():
        while not orders.empty():
            if isinstance(order := orders.get(), Claim):
                searches.adopt(order)
            else:
                searches = _Searches(assignment := order)
        for news in searches.take_turn(kernel, loader.compiled):
            send((assignment.number, news))


class _Searches:
    """The searches of one assignment, which take turns."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, tasks = assignment, assignment.tasks
        # A task that is listed twice gets two turns of one search.
        self._first_index = {id(task): index for index, task in reversed(list(enumerate(tasks)))}
        self._turns, self._seeds = count(assignment.first), count()
        self._annealer = lru_cache(_SEARCHES_KEPT)(self._new_annealer)
        self._best: dict[int, Board] = {}
        self._improved_at, self._bound = time.monotonic(), 0
        self._finder = _TimeShare(self._find(tasks[0].level))
        self._proof = _TimeShare(self._prove(tasks[0].level))

    @property
    def is_finding(self) -> bool:
        return self._assignment.finds and not (self._best or self._finder.has_ended)

    def adopt(self, claim: Claim) -> None:
        """Goes on from another worker's win, if that is smaller."""
        if claim.task not in self._best or len(claim.board) < len(self._best[claim.task]):
            self._best[claim.task], self._improved_at = claim.board, time.monotonic()
            self._annealer.cache_clear()

    def take_turn(self, kernel: Kernel, compiled: float | None) -> Iterator[Finding | Effort]:
        tasks, began = self._assignment.tasks, time.monotonic()
        index = next(self._turns) % len(tasks)
        first = self._first_index[id(tasks[index])]
        annealer = self._annealer(first, kernel)
        moves, work = annealer.moves, annealer.work
        for board in annealer.take_turn():
            if len(board) < len(self._best.get(first, board)):
                self._improved_at = time.monotonic()
            self._best[first] = board
            yield Claim(index, board)
        yield Effort(annealer.moves - moves, annealer.work - work, compiled)
        annealed, is_slow = time.monotonic() - began, compiled != 1
        if self.is_finding and (is_slow or self._assignment.proof_share):
            share = _FINDER_SHARE_UNCOMPILED if is_slow else _FINDER_SHARE
            yield from self._finder.run(share, annealed)
        if self._assignment.proof_share and compiled is not None:
            has_priority = not self.is_finding and (is_slow or self._is_settled())
            share = self._assignment.proof_share if has_priority else _LEAST_PROOF_SHARE
            yield from self._proof.run(share, annealed)

    def _new_annealer(self, index: int, kernel: Kernel) -> BoardAnnealer:
        task = self._assignment.tasks[index]
        # With a new seed, a search that was dropped does not repeat itself.
        seed = f"{self._assignment.seed}/{next(self._seeds)}"
        return BoardAnnealer(replace(task, start=self._best.get(index, task.start)), seed, kernel)

    def _is_settled(self) -> bool:
        best = self._best.get(0)
        is_near = best is None or len(best) - self._bound <= _PROVABLE_GAP
        patience = _SETTLED_SECONDS[: len(best) + 1 if best else None][-1]
        return is_near and time.monotonic() - self._improved_at > patience

    def _find(self, level: Level) -> Iterator[Finding | None]:
        for board in any_win(level, self._assignment.seed):
            if board is not None:
                self.adopt(Claim(0, board))
            yield None if board is None else Claim(0, board)

    def _prove(self, level: Level) -> Iterator[Finding | None]:
        proof, goes_on = ExactSearch(level), True
        while goes_on:
            self._bound, goes_on = proof.bound, proof.step()
            yield LowerBound(proof.bound) if proof.bound > self._bound else None
        if proof.board is not None:
            yield Claim(0, proof.board)


class _TimeShare:
    """Runs a search that pauses often, for a share of the time that it and the annealer take."""

    def __init__(self, steps: Iterator[Finding | None]) -> None:
        self._steps, self._seconds_due, self.has_ended = steps, 0.0, False

    def run(self, share: float, annealed: float) -> Iterator[Finding]:
        self._seconds_due += annealed * share / (1 - share)
        until = time.monotonic() + self._seconds_due
        while not self.has_ended and time.monotonic() < until:
            try:
                if finding := next(self._steps):
                    yield finding
            except StopIteration:
                self.has_ended = True
        self._seconds_due = until - time.monotonic()
