"""A progress bar for work that reports how far it is, and that may end at any moment."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

_QUIET_STEPS = 20_000


@contextmanager
def meter(label: str, goal: int) -> Iterator[Callable[[int], None]]:
    """Yields the function to report to. The bar appears on a terminal, once the work is long."""
    bar = click.progressbar(length=goal, label=label, file=sys.stderr, show_pos=True)
    with ExitStack() as shown:

        def report(reached: int) -> None:
            if reached >= _QUIET_STEPS and sys.stderr.isatty():
                if not bar.entered:
                    shown.enter_context(bar)
                bar.update(reached - bar.pos)

        yield report
        if bar.entered:
            report(goal)
