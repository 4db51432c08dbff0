"""Runs cancellable jobs on threads, and delivers their results on the window's thread."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QEventLoop, QObject, Qt, Signal, SignalInstance

from hre_studio.core.cancel import Cancelled, Checkpoint
from hre_studio.ui.jobs.frame_gate import FrameGate

T = TypeVar("T")
Failed = Callable[[Exception], None]


@dataclass(eq=False)
class Job:
    """A piece of work with its callbacks. Once `cancelled` is set, neither is called."""

    worker: "Worker"
    work: Callable[[Checkpoint], Any]
    done: Callable[[Any], None]
    failed: Failed | None
    urgent_until: float
    cancelled: bool = False

    def run(self) -> Any:
        self.checkpoint()
        return self.work(self.checkpoint)

    def checkpoint(self) -> None:
        self.worker.dispatcher.frame_gate.wait(self.urgent_until)
        if self.cancelled:
            raise Cancelled


class Dispatcher(QObject):
    """Keeps the open jobs of all workers, and calls their callbacks on the window's thread."""

    _ended = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.frame_gate = FrameGate()
        self._numbers = count()
        self._open: dict[int, tuple[Job, Future[Any]]] = {}
        self._executors: WeakSet[ThreadPoolExecutor] = WeakSet()
        self._is_stopped = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy_workers(self) -> set["Worker"]:
        return {job.worker for job, _ in self._open.values()}

    def start(self, job: Job, executor: ThreadPoolExecutor) -> None:
        if self._is_stopped:
            return
        self._executors.add(executor)
        number, future = next(self._numbers), executor.submit(job.run)
        self._open[number] = job, future
        future.add_done_callback(lambda _: self._ended.emit(number))

    def stop(self, finishing: "Worker") -> None:
        """Completes one worker's jobs and cancels all others. No result is delivered any more."""
        self._is_stopped = True
        self.frame_gate.release()
        for job, _ in self._open.values():
            job.cancelled |= job.worker is not finishing
        for executor in list(self._executors):
            executor.shutdown()

    def _deliver(self, number: int) -> None:
        job, future = self._open.pop(number)
        if job.cancelled or self._is_stopped:
            return
        self.frame_gate.claim()
        if job.failed and isinstance(error := future.exception(), Exception):
            job.failed(error)
        else:
            job.done(future.result())


class Worker:
    """Runs jobs in order on a thread of its own. Call it only on the window's thread.

    The thread starts with the first job, and ends when the worker is freed or all are stopped.
    """

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self._executor = ThreadPoolExecutor(1, "worker")

    @property
    def is_idle(self) -> bool:
        return self not in self.dispatcher.busy_workers

    def submit(
        self,
        work: Callable[[Checkpoint], T],
        done: Callable[[T], None],
        failed: Failed | None = None,
        urgent_seconds: float = 0,
    ) -> Job:
        """`work` must use only frozen values. Without `failed`, its exception is raised again.

        For the first `urgent_seconds`, the job does not wait for the window's frames.
        """
        job = Job(self, work, done, failed, time.monotonic() + urgent_seconds)
        self.dispatcher.start(job, self._executor)
        return job

    def wait_for(self, work: Callable[[Checkpoint], T]) -> T:
        """Returns the job's result. Meanwhile the window paints, and holds back input."""
        loop = QEventLoop()
        outcome: Future[T] = Future()
        outcome.add_done_callback(lambda _: loop.quit())
        self.submit(work, outcome.set_result, outcome.set_exception)
        while not outcome.done():
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        return outcome.result()


class Latest:
    """Submits jobs to a worker, and cancels each when the next one comes."""

    def __init__(
        self, worker: Worker, urgent_seconds: float = 0, *, until: SignalInstance | None = None
    ) -> None:
        """The signal `until` closes it, such as an editor's `closed` or a dialog's `finished`."""
        self._worker, self._urgent_seconds = worker, urgent_seconds
        self._job: Job | None = None
        self._is_closed = False
        if until is not None:
            until.connect(lambda: self.close())

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def submit(
        self,
        work: Callable[[Checkpoint], T],
        done: Callable[[T], None],
        failed: Failed | None = None,
    ) -> None:
        def succeed(result: T) -> None:
            self._job = None
            done(result)

        def fail(error: Exception) -> None:
            self._job = None
            if failed is None:
                raise error
            failed(error)

        self.cancel()
        if not self._is_closed:
            self._job = self._worker.submit(work, succeed, fail, self._urgent_seconds)

    def close(self) -> None:
        """Refuses later jobs too: signals still reach an owner that is waiting to be deleted."""
        self._is_closed = True
        self.cancel()

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled = True
            self._job = None
