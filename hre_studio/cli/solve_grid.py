"""Searches for a grid's winning board or shortcuts for the `solve` command."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from hre_studio import formats, grid
from hre_studio.cli import common, progress_bars
from hre_studio.cli.output import Output
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.model.format import to_bytes
from hre_studio.grid.solver import (
    SearchPhase,
    SearchProgress,
    SearchResult,
    Shortcut,
    ShortcutResults,
    WinningBoard,
    shortcuts,
    solve,
)
from hre_studio.grid.solver.closing import Closure
from hre_studio.grid.solver.omissions import Omission
from hre_studio.grid.solver.process_pool import ignore

_DOING = {
    SearchPhase.COMPILING: "Searching slowly while the solver compiles (once only)",
    SearchPhase.SEARCHING: "Searching",
}


def solve_grid(file: Path, output: Output | None, seconds: float, seed: int, as_json: bool) -> None:
    so_far: list[WinningBoard] = []
    bounds: list[int] = []
    try:
        with _searching(file, output, as_json) as (level, progress):
            outcome = solve(
                level,
                seconds=seconds,
                seed=seed,
                start=level,
                improved=so_far.append,
                bounded=bounds.append,
                progress=progress,
            )
    except KeyboardInterrupt:
        if not so_far:
            raise
        outcome = SearchResult("solved", so_far[-1], lower_bound=bounds[-1])
    best = outcome.best
    _write(best, output)
    if as_json:
        answer = {"result": outcome.result, **_size(best), "reason": outcome.reason}
        common.print_json(answer | {"lower_bound": outcome.lower_bound} | _streams(level, best))
    elif best:
        size = f"{counted(best.cells, 'cell')} in {counted(best.ticks, 'tick')}"
        click.echo(f"Solved with {size}. {outcome.bound_in_words}")
        if level.is_stream:
            click.echo(best.streams_in_words)
        if not output:
            click.echo("Give -o OUT to write the level with this board.")
    else:
        click.echo(f"{outcome.result.capitalize()}. {outcome.reason}")
    if outcome.note and not outcome.is_smallest:
        click.echo(outcome.note, err=as_json)
    common.finish(best is not None)


def find_shortcuts(
    file: Path, output: Output | None, seconds: float, seed: int, as_json: bool
) -> None:
    so_far: dict[Omission, Shortcut] = {}
    closures: dict[Omission, Closure] = {}
    try:
        with _searching(file, output, as_json) as (level, progress):
            results = shortcuts(
                level,
                seconds=seconds,
                seed=seed,
                improved=lambda shortcut: so_far.update({shortcut.omission: shortcut}),
                closed=lambda shortcut, closure: closures.update({shortcut.omission: closure}),
                progress=progress,
            )
    except KeyboardInterrupt:
        if not so_far:
            raise
        results = ShortcutResults(tuple(so_far.values()), None, "The search was stopped early.")
    _write(results.shortcuts[0].found if results.shortcuts else None, output)
    if as_json:
        entries = [_entry(one, closures.get(one.omission)) for one in results.shortcuts]
        common.print_json({"shortcuts": entries, "searched": results.searched})
    else:
        for shortcut in results.shortcuts:
            click.echo(shortcut.sentence)
            if closure := closures.get(shortcut.omission):
                click.echo(f"  {closure.sentence}")
        if not results.shortcuts:
            click.echo("No shortcut found.")
        click.echo(results.searched)
    common.finish(results.intended is not None and not results.shortcuts)


def compile_solver() -> None:
    """The last step of setting up a checkout or a packaged folder."""
    from hre_studio.grid.solver.kernel.machine_code import fill_cache

    with progress_bars.by_share("Compiling") as move_bar:
        fill_cache(waits=True, progress=move_bar)


def _entry(shortcut: Shortcut, closure: Closure | None) -> dict[str, object]:
    return {
        **_size(shortcut.found),
        **_streams(shortcut.found.level, shortcut.found),
        "spared": shortcut.spared,
        "skipped": shortcut.omission.item,
        "sentence": shortcut.sentence,
        "closure": closure
        and {"walls": closure.walls, "stock": dict(closure.stock), "sentence": closure.sentence},
    }


@contextmanager
def _searching(
    file: Path, output: Output | None, as_json: bool
) -> Iterator[tuple[grid.Level, SearchProgress]]:
    """Refuses a wrong OUT before the search, rather than after it."""
    if output:
        output.require(formats.GRID)
    try:
        with common.reporting(file, as_json), _progress() as progress:
            yield grid.load(file), progress
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None


@contextmanager
def _progress() -> Iterator[SearchProgress]:
    """Shows a bar for the compiling, if there is any, and then one for the search."""
    shown_phase = SearchPhase.STARTING
    move_bar: Callable[[float], None] = ignore
    with ExitStack() as shown:

        def report(phase: SearchPhase, share: float) -> None:
            nonlocal shown_phase, move_bar
            if phase != shown_phase:
                shown.close()
                shown_phase = phase
                move_bar = shown.enter_context(progress_bars.by_share(_DOING[phase]))
            move_bar(share)

        yield report


def _write(found: WinningBoard | None, output: Output | None) -> None:
    if found and output:
        with common.reporting(output.path):
            output.write(to_bytes(found.level), formats.GRID)


def _streams(level: grid.Level, found: WinningBoard | None) -> dict[str, bool | None]:
    return {"every_stream": found.on_every_stream if found else None} if level.is_stream else {}


def _size(found: WinningBoard | None) -> dict[str, int | None]:
    return {"cells": found.cells if found else None, "ticks": found.ticks if found else None}
