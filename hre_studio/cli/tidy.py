from pathlib import Path

import click

from hre_studio import circuit
from hre_studio.circuit import layout
from hre_studio.cli import common, making


@click.command("tidy")
@click.argument("file", type=common.FILE)
@making.output_option
@click.option("--untangle", is_flag=True, help="Mend only the flawed wires, and move no gate.")
@click.option("--seed", type=int, metavar="N", help="Another seed gives another look.")
@common.encoding_option
def command(file: Path, target: Path, untangle: bool, seed: int | None, encoding: str) -> None:
    """Lay a circuit level out so that the game draws it cleanly.

    The logic, the text boxes and the ids of all but splitters stay as they are.
    """
    if common.is_grid(file):
        raise common.WrongCall("tidy takes a circuit level, and this is a grid level.")
    if untangle and seed is not None:
        raise common.WrongCall("--seed does not go with --untangle.")
    making.vet_target(target)
    with common.reporting(file):
        level = circuit.load(file, encoding)
        with making.working("Tidying") as progress:
            if untangle:
                tidied = layout.untangle(level, progress=progress)
            else:
                tidied = layout.tidy(level, seed=seed or 0, progress=progress)
    making.deliver(tidied, target)
    making.show_logic_problems(target, tidied.level)
    common.finish(tidied.is_clean)
