"""The `tidy` command, which lays out a circuit level."""

from pathlib import Path

import click

from hre_studio import formats
from hre_studio.circuit import layout
from hre_studio.cli import common, progress_bars
from hre_studio.cli.output import Output, output_option


@click.command("tidy")
@click.argument("file", type=common.FILE)
@output_option("The level to write.")
@click.option("--untangle", is_flag=True, help="Fix only flawed wires, and move few gates.")
@click.option("--seed", type=int, metavar="N", help="Another seed gives another look.")
@common.encoding_option
def command(file: Path, target: Output, untangle: bool, seed: int | None, encoding: str) -> None:
    """Lay a circuit level out so that the game draws it cleanly.

    The logic, the text boxes and the ids of all but splitters stay as they are.
    """
    common.refuse_grid(file, "tidy")
    if untangle and seed is not None:
        raise common.UsageFailure("--seed does not go with --untangle.")
    target.require(formats.CIRCUIT)
    with common.reporting(file):
        level = common.load_circuit(file, encoding)
        with progress_bars.by_share("Tidying") as progress:
            if untangle:
                tidied = layout.untangle(level, progress=progress)
            else:
                tidied = layout.tidy(level, seed=seed or 0, progress=progress)
    if not tidied.is_clean and target.is_same_file(file):
        name = click.format_filename(file)
        raise click.ClickException(
            f"{tidied.message}\n{name} stays as it was. To see this result, give another OUT."
        )
    target.write_laid_out(tidied.level, tidied.message)
    common.finish(tidied.is_clean)
