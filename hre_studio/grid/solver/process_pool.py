"""Searches in child processes, at most one for each core.

Unlike threads they can be stopped at any moment, and they never hold the window's GIL.
"""

import math
import pickle
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from enum import StrEnum
from queue import Empty, SimpleQueue
from typing import IO

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal
from hre_studio.core.processes import cores, start_python
from hre_studio.core.wording import counted
from hre_studio.grid.solver.kernel.cache import seems_compiled
from hre_studio.grid.solver.messages import Assignment, Claim, Effort, Finding, Message
from hre_studio.grid.solver.task import SearchTask

_MOST_WORKERS = 4
_POLL_SECONDS = 0.04
_GRACE_SECONDS, _LEAST_GRACE_SECONDS = 0.4, 0.15
"""How long past the deadline a board is judged. A short search also awaits a first turn."""
_PROOF_SHARE_ALONE, _PROOF_SHARE = 0.6, 0.9
"""The most of the first worker's time that a lower bound gets, without and with other workers."""
_WAS_SLOW = "The solver was still being compiled. A search in a minute will be much stronger."
_SERVE = "hre_studio.grid.solver.worker", "serve"


class SearchPhase(StrEnum):
    """The phases that a search's processes go through."""

    STARTING = "starting"
    COMPILING = "compiling"
    """This happens once for an installation. The search goes on meanwhile, but slowly."""
    SEARCHING = "searching"


SearchProgress = Callable[[SearchPhase, float], None]
"""A callback that is often told the phase, and the share of the compiling or of the time."""


def ignore(*_: object) -> None:
    """The callback of a caller who only wants the result."""


class TimeUp(Exception):
    """The time allowed for a search has run out."""


class ProcessPool(ExitStack):
    """The pool runs searches in child processes, until a deadline counted from its creation.

    The processes start with the first search, and end with the `with` block.
    """

    def __init__(
        self, seconds: float, checkpoint: Checkpoint, progress: SearchProgress, spare_core: bool
    ) -> None:
        super().__init__()
        self._checkpoint, self._progress, self._spare_core = checkpoint, progress, spare_core
        self._began = time.monotonic()
        self._deadline = self._until = self._began + seconds
        self._limit = max(min(seconds, 1) + _GRACE_SECONDS, seconds + _LEAST_GRACE_SECONDS)
        self._inbox = SimpleQueue[Message]()
        self._workers: list[Callable[[object], object]] = []
        self._number = 0
        self._compiled: float | None = None
        self._was_slow = False
        self.moves = 0
        self.extra_seconds = 0.0
        """How long the clock may yet stand still for the compiling."""

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    @property
    def seconds_taken(self) -> float:
        return time.monotonic() - self._began

    @property
    def tries(self) -> str:
        return counted(self.moves, "try", "tries")

    @property
    def note(self) -> str:
        """A sentence if the search was slower than the next one will be."""
        return _WAS_SLOW * (self._was_slow or self._is_compiling())

    def checkpoint(self) -> None:
        """Raises `TimeUp` in the caller's own work, since judging a board can take long."""
        self._checkpoint()
        if self.seconds_taken > self._limit:
            raise TimeUp

    def end_search_in(self, seconds: float) -> None:
        self._until = min(self._until, time.monotonic() + seconds)

    def share(self, claim: Claim) -> None:
        """Lets all workers go on from a win that one of them has found."""
        for send in self._workers:
            send(claim)

    def search(
        self,
        tasks: Sequence[SearchTask],
        seed: int,
        *,
        seconds: float = math.inf,
        least_work: int = 1,
        proves: bool = False,
    ) -> Iterator[Finding]:
        """Yields findings for so many seconds, and until so much work is done on a busy machine.

        Raises `TimeUp` if the deadline comes before that work is done. `proves` adds the SAT
        solver's boards and lower bounds for the first task.
        """
        self._assign(tasks, seed, proves)
        began, work = time.monotonic(), 0
        self._until = min(self._deadline, began + seconds)
        now = began
        while time.monotonic() < self._until or work < least_work:
            before, now = now, time.monotonic()
            if self.extra_seconds and self._is_compiling():
                self._postpone(min(now - before, self.extra_seconds))
            self.checkpoint()
            is_timed = self._deadline < math.inf
            first, last = (self._began, self._deadline) if is_timed else (began, self._until)
            self._report((now - first) / max(last - first, _POLL_SECONDS))
            try:
                message = self._inbox.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            if isinstance(message, Exception):
                raise Refusal(f"The search broke off: {message}")
            number, news = message
            if number != self._number:
                continue
            if not isinstance(news, Effort):
                yield news
                continue
            self.moves, work = self.moves + news.moves, work + news.work
            if news.compiled is not None:
                self._compiled = max(self._compiled or 0, news.compiled)
                self._was_slow |= news.compiled < 1 and not self.extra_seconds

    def _is_compiling(self) -> bool:
        if self._compiled is None:  # No worker has looked into the cache yet.
            return bool(self._workers) and not seems_compiled()
        return self._compiled < 1

    def _postpone(self, seconds: float) -> None:
        self.extra_seconds -= seconds
        self._deadline += seconds
        self._until += seconds
        self._limit += seconds

    def _assign(self, tasks: Sequence[SearchTask], seed: int, proves: bool) -> None:
        count = min(max(cores() - self._spare_core, 1), _MOST_WORKERS)
        for index in range(len(self._workers), count):
            self._workers.append(self.enter_context(_worker(self._inbox)))
            self._workers[index]((index == 0, self._spare_core))
        self._number += 1
        share = proves * (_PROOF_SHARE if count > 1 else _PROOF_SHARE_ALONE)
        for index, send in enumerate(self._workers):
            first = index * len(tasks) // count
            send(Assignment(self._number, tasks, first, f"{seed}/{index}", share, proves))
            share = 0

    def _report(self, share: float) -> None:
        if self._compiled is None:
            self._progress(SearchPhase.STARTING, 0)
        elif self._compiled < 1:
            self._progress(SearchPhase.COMPILING, self._compiled)
        else:
            self._progress(SearchPhase.SEARCHING, min(share, 1))


@contextmanager
def _worker(inbox: SimpleQueue[Message]) -> Iterator[Callable[[object], object]]:
    """Runs a worker, and yields the function that sends to it. It ends if its pipe is closed."""
    process = start_python(*_SERVE, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    sender = ThreadPoolExecutor(1)
    receiver = threading.Thread(target=_receive, args=(process.stdout, inbox), daemon=True)

    def send(message: object) -> None:
        assert process.stdin
        process.stdin.write(pickle.dumps(message))
        process.stdin.flush()

    try:
        receiver.start()
        yield lambda message: sender.submit(send, message)
    finally:
        process.kill()
        sender.shutdown()
        receiver.join()
        with suppress(OSError), process:
            pass


def _receive(pipe: IO[bytes], inbox: SimpleQueue[Message]) -> None:
    try:
        while True:
            inbox.put(pickle.load(pipe))
    except (OSError, EOFError, pickle.UnpicklingError):
        inbox.put(RuntimeError("one of its processes has ended."))
