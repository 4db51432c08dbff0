"""Shares a result between the canvas, the check and the analysis, which all follow one edit."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

L = TypeVar("L")
P = ParamSpec("P")
T = TypeVar("T")


def last_remembered(work: Callable[Concatenate[L, P], T]) -> Callable[Concatenate[L, P], T]:
    """Keeps the result for the last level, by identity: hashing one would cost too much.

    The other arguments must not bear on the result, and no caller may change it.
    """
    last: tuple[L, T] | None = None

    @wraps(work)
    def recall(level: L, /, *args: P.args, **flags: P.kwargs) -> T:
        nonlocal last
        known = last  # Another thread may replace it.
        if known is None or known[0] is not level:
            known = last = level, work(level, *args, **flags)
        return known[1]

    return recall
