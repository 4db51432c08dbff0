from pathlib import Path

import click

from hre_studio import circuit, grid
from hre_studio.circuit.format import has_level_name as is_circuit_name
from hre_studio.cli import common


@click.command("convert")
@click.argument("source", metavar="IN", type=common.FILE)
@click.argument("target", metavar="OUT", type=click.Path(dir_okay=False, path_type=Path))
@common.encoding_option
def command(source: Path, target: Path, encoding: str) -> None:
    """Save a level under another name, as UTF-8 and with its spelling mended."""
    if common.is_grid(source):
        if not common.is_grid(target):
            raise common.WrongCall("A grid level is written to a name that ends in .grid.json.")
        with common.reporting(source):
            board = grid.load(source)
        with common.reporting(target):
            grid.save(board, target)
        return
    if not is_circuit_name(target):
        raise common.WrongCall("A circuit level is written to a name with .txt or with no ending.")
    with common.reporting(source):
        level = circuit.load(source, encoding)
    with common.reporting(target):
        notes = circuit.save(level, target)
    for note in notes:
        click.echo(note)
