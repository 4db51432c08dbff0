import json
import sys
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from pathlib import Path

import click

from hre_studio import grid
from hre_studio.cli import common
from hre_studio.cli.meter import meter
from hre_studio.grid.level import Channel
from hre_studio.grid.runs import Tick, ticks_from
from hre_studio.grid.verdict import Outcome, Verdict

_TICK = click.IntRange(1, 10**18)
_MANY_TICKS = 20_000
_ROW = "{:>6}  {:<6}  {:<22}  {:<26}  {}"


@click.command("run")
@click.argument("file", type=common.FILE)
@click.option(
    "--ticks",
    "last",
    type=click.IntRange(0, 10**18),
    metavar="N",
    help="The last tick; the verdict's by default.",
)
@click.option("--from", "first", type=_TICK, default=1, metavar="K", help="The first tick shown.")
@common.json_option
def command(file: Path, last: int | None, first: int, as_json: bool) -> None:
    """Run a grid level, and show its ticks and its verdict."""
    if not common.is_grid(file):
        raise common.WrongCall("run takes a grid level (NAME.grid.json). For a circuit, use solve.")
    if last and first > last:
        raise common.WrongCall(f"--from {first} lies after --ticks {last}.")
    with common.reporting(file, as_json):
        level = grid.load(file)
        verdict = grid.judge(level)
    if last is None:
        if verdict is None:
            raise common.WrongCall("This level has no pattern, and so no verdict. Give --ticks N.")
        last = verdict.tick

    numbers = range(first, last + 1)
    is_long = len(numbers) > _MANY_TICKS and not sys.stdout.isatty()
    steps = common.progress(numbers, "Running", shown=is_long)
    with meter(f"Running to tick {first:,}", first) as progress:
        run = ticks_from(level, first, progress)
        reached = list(islice(run, 1 if numbers else 0))
    ticks = (tick for _, tick in zip(steps, chain(reached, run), strict=False))
    (_print_json if as_json else _print_table)(verdict, ticks)
    common.finish(verdict is None or verdict.outcome == Outcome.SOLVED)


def _print_json(verdict: Verdict | None, ticks: Iterable[Tick]) -> None:
    """One tick at a time, so that a long run needs no memory."""
    head = {"verdict": verdict and verdict.outcome, "verdict_tick": verdict and verdict.tick}
    click.echo(json.dumps(head)[:-1] + ', "ticks": [', nl=False)
    for index, tick in enumerate(ticks):
        entry = {key: getattr(tick, key) for key in ("tick", "kind", "active", "emitted", "queue")}
        entry["powered"] = {f"{x},{y}": sides for (x, y), sides in tick.powered.items()}
        click.echo((", " if index else "") + json.dumps(entry), nl=False)
    click.echo("]}")


def _print_table(verdict: Verdict | None, ticks: Iterable[Tick]) -> None:
    click.echo(_ROW.format("Tick", "Kind", "Active", "Emitted", "Queue"))
    for tick in ticks:
        active = ", ".join(tick.active) or "-"
        click.echo(
            _ROW.format(tick.tick, tick.kind, active, _signals(tick.emitted), _signals(tick.queue))
        )
    if verdict:
        click.echo(f"{verdict.outcome.capitalize()} at tick {verdict.tick}. {verdict.reason}")
    else:
        click.echo("No verdict: the level has no pattern.")


def _signals(counts: Mapping[Channel, int]) -> str:
    return ", ".join(f"{count} {channel}" for channel, count in counts.items()) or "-"
