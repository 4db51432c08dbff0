"""Cooperative cancelling: long work calls a checkpoint, which raises to end it."""

from collections.abc import Callable

Checkpoint = Callable[[], None]
ShareDone = Callable[[float], None]
"""Is told how much of the work is done, from 0 to 1."""


class Cancelled(Exception):
    """A checkpoint raises this once the result is no longer wanted."""


def never_cancel() -> None:
    """The checkpoint of work that nobody cancels."""


def ignore_progress(share: float) -> None:
    """Stands in where nobody watches the progress."""


def part_of(progress: ShareDone, start: float, end: float) -> ShareDone:
    """Returns the progress of one step, which goes from `start` to `end` of the whole."""
    return lambda share: progress(start + (end - start) * share)
