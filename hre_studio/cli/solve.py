"""The `solve` command, which analyses a circuit or searches for a grid's board."""

import math
from pathlib import Path

import click

from hre_studio.cli import common
from hre_studio.cli.output import Output, output_option

_SECONDS = 10.0


@click.command("solve")
@click.argument("file", type=common.FILE)
@output_option("Grid: write the level with the best board here.", "output", required=False)
@click.option(
    "--seconds",
    type=click.FloatRange(0, 1e6, min_open=True),
    metavar="S",
    help=f"Grid: how long to search; {_SECONDS:g} by default.",
)
@click.option("--seed", type=int, metavar="N", help="Grid: another number tries other boards.")
@click.option(
    "--shortcuts",
    is_flag=True,
    help="Grid: look for wins with fewer cells or parts, or that skip a locked part.",
)
@common.encoding_option
@common.json_option
def command(
    file: Path,
    output: Output | None,
    seconds: float | None,
    seed: int | None,
    shortcuts: bool,
    encoding: str,
    as_json: bool,
) -> None:
    """Find a circuit's solutions, or a small board that wins a grid level."""
    if common.is_grid(file):
        from hre_studio.cli.solve_grid import find_shortcuts, solve_grid

        if seconds and math.isnan(seconds):
            raise common.UsageFailure("--seconds takes a number.")
        search = find_shortcuts if shortcuts else solve_grid
        search(file, output, seconds or _SECONDS, seed or 0, as_json)
    elif output or seconds or seed is not None or shortcuts:
        raise common.UsageFailure(
            "-o, --seconds, --seed and --shortcuts are for grid levels (NAME.grid.json)."
        )
    else:
        from hre_studio.cli.solve_circuit import solve_circuit

        solve_circuit(file, encoding, as_json)
