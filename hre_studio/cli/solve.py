from pathlib import Path

import click

from hre_studio.cli import common


@click.command("solve")
@click.argument("file", type=common.FILE)
@common.encoding_option
@common.json_option
def command(file: Path, encoding: str, as_json: bool) -> None:
    """Find a circuit's solutions, and analyse it."""
    if common.is_grid(file):
        raise common.WrongCall("solve takes a circuit level. For a grid level's verdict, use run.")
    from hre_studio.cli.solve_circuit import solve_circuit

    solve_circuit(file, encoding, as_json)
