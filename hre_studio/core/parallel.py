"""Maps a slow function over items on all cores, with the results in the items' order.

`multiprocessing` would run the caller's main script again, and cannot stop a task that has begun.
"""

import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import islice
from queue import SimpleQueue
from subprocess import PIPE, Popen
from typing import Any, TypeVar

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.processes import cores, start_python

A = TypeVar("A")
R = TypeVar("R")

_MOST_CHILDREN = 7
_AHEAD = 3
"""The items that may wait for each child, so that it never runs dry."""
_POLL_SECONDS = 0.02


def ordered_map(
    function: Callable[[A, Checkpoint], R], items: Iterator[A], most: int, checkpoint: Checkpoint
) -> Generator[R, None, None]:
    """Yields the results for the next `most` items. Closing it ends the child processes.

    The caller's thread makes the items, and takes over those that no child has begun or that a
    child fails at. So the function must be pure, and it and its values must be picklable.
    """
    items, children = islice(items, most), min(cores() - 1, most - 1, _MOST_CHILDREN)
    if children < 1:
        yield from (function(item, checkpoint) for item in items)
        return
    with _pool(children) as submit:
        tasks: deque[tuple[A, Future[R]]] = deque()
        while True:
            checkpoint()
            if tasks and tasks[0][1].done():
                item, future = tasks.popleft()
                yield function(item, checkpoint) if future.exception() else future.result()
            elif sum(not future.done() for _, future in tasks) <= _AHEAD * children and (
                more := list(islice(items, 1))
            ):
                # Pickled here, since the caller may go on to fill the item's caches.
                tasks.append((more[0], submit(pickle.dumps((function, more[0])))))
            elif not tasks:
                return
            elif (at := next((n for n, (_, f) in enumerate(tasks) if f.cancel()), None)) is None:
                wait([tasks[0][1]], _POLL_SECONDS)
            else:
                tasks[at] = item, future = tasks[at][0], Future()
                future.set_result(function(item, checkpoint))


@contextmanager
def _pool(size: int) -> Iterator[Callable[[bytes], Future[Any]]]:
    """Yields what hands a pickled task to child processes, each of which one thread waits for."""
    threads, children = ThreadPoolExecutor(size, "child"), []
    idle: SimpleQueue[Popen[bytes]] = SimpleQueue()

    def call(task: bytes) -> Any:
        child = idle.get_nowait()
        assert child.stdin and child.stdout
        try:
            child.stdin.write(task)
            child.stdin.flush()
            return pickle.load(child.stdout)
        finally:
            idle.put(child)

    try:
        with suppress(OSError):
            for _ in range(size):
                children.append(start_python(__name__, "serve", stdin=PIPE, stdout=PIPE))
                idle.put(children[-1])
        yield lambda task: threads.submit(call, task)
    finally:
        for child in children:
            child.kill()
        threads.shutdown(cancel_futures=True)
        for child in children:
            with suppress(OSError), child:
                pass


def serve() -> None:
    """Is the child process. It ends with an error once its parent's pipes are closed."""
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        function, item = pickle.load(sys.stdin.buffer)
        results.write(pickle.dumps(function(item, never_cancel)))
        results.flush()
