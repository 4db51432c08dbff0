"""Every change that the studio makes to the interpreter's settings, each with its reason.

`tests/benchmarks/test_tuning.py` measures the gains. The Python API applies none of this.
"""

import atexit
import builtins
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

COLLECTION_INTERVAL_MS = 50
_COMMAND_THRESHOLD = 50_000
_WINDOW_THRESHOLDS = 700, 3, 800
"""One for each generation. Frequent small collections each fit into a frame."""
_BULK = 3000
_SWITCH_SECONDS = 0.0002


def collect_rarely() -> None:
    """Saves a short command the time of scanning its imports, as they load and again at exit."""
    gc.set_threshold(_COMMAND_THRESHOLD)
    atexit.register(gc.freeze)


@contextmanager
def collection_paused() -> Iterator[None]:
    """Saves scanning, again and again, the millions of records that a large study is read into."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def stop_automatic_collection() -> None:
    """Prevents a crash: a collection on a worker would destroy Qt's objects on the wrong thread.

    The window's thread calls `collect_due_garbage` instead.
    """
    gc.disable()


def collect_due_garbage() -> None:
    due = [count >= limit for count, limit in zip(gc.get_count(), _WINDOW_THRESHOLDS, strict=True)]
    due[1] = due[1] or is_loading_in_bulk()
    if any(due):
        gc.collect(max(generation for generation in range(3) if due[generation]))


def is_loading_in_bulk() -> bool:
    """Saves a scan: so many new objects are data that stays, and skip the middle generation."""
    return gc.get_count()[0] >= _BULK


def freeze_startup_objects() -> None:
    """Shortens the pause of each full collection, which then skips the modules and the window."""
    gc.freeze()


def switch_threads_quickly() -> None:
    """Shortens frames: each call from Qt into Python waits one interval for a busy worker."""
    sys.setswitchinterval(_SWITCH_SECONDS)


def remove_pyside_import_hook() -> None:
    """Prevents a crash: with the hook, pydantic fails when two threads import it at once.

    PySide installs the hook for `from __feature__ import`, which the studio does not use.
    """
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
