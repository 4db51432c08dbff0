"""Long work calls a checkpoint now and then, which raises once the result is unwanted."""

from collections.abc import Callable

Checkpoint = Callable[[], None]


class Cancelled(Exception):
    pass


def carry_on() -> None:
    """The checkpoint of work that nobody cancels."""
