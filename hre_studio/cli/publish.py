"""The `publish` command, which writes one web page that plays grid levels."""

from pathlib import Path

import click

from hre_studio import formats
from hre_studio.cli import common
from hre_studio.cli.output import Output, output_option
from hre_studio.grid.packs.game import open_game
from hre_studio.grid.web.page import publish


@click.command("publish")
@click.argument("path", type=common.FILE_OR_FOLDER)
@output_option("NAME.html.")
def command(path: Path, target: Output) -> None:
    """Write a grid level, a folder of them or a pack as one web page that plays it.

    The page needs no server, and holds no solution. If a level has an error, nothing is written.
    """
    target.require(formats.GAME_PAGE)
    with common.reporting(path):
        page = publish(open_game(path))
    target.write(page.html, formats.GAME_PAGE)
    for warning in page.warnings:
        click.echo(common.problem_line(path, warning), err=True)
    click.echo(f"Wrote {click.format_filename(target.path)}: {page.summary}.")
