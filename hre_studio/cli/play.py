"""The `play` command, which opens the player's window."""

import sys
from pathlib import Path

import click

from hre_studio import formats
from hre_studio.circuit.simulation.play import Difficulty
from hre_studio.cli import common, window


@click.command("play")
@click.argument("path", type=common.FILE_OR_FOLDER)
@click.option("--group", metavar="G", help="Of a study; by default the first participant's.")
@click.option(
    "--pool",
    "pools",
    metavar="NAME",
    multiple=True,
    help="Of a level list; by default the player picks one. Repeat it to play several in order.",
)
@click.option(
    "--levels",
    type=common.FOLDER,
    metavar="DIR",
    help="The folder that a level list's names refer to.",
)
@click.option(
    "--seed", type=click.IntRange(0, 10**8), metavar="N", help="Repeats the draw and the rolls."
)
@click.option("--difficulty", type=click.Choice([d.value for d in Difficulty]), help="Of circuits.")
@click.option("--language", metavar="CODE", help="Of text boxes and slides, such as DE.")
@click.option("--player", metavar="NAME", default="", help="Keeps this player's progress apart.")
@common.encoding_option
def command(
    path: Path,
    group: str | None,
    pools: tuple[str, ...],
    levels: Path | None,
    seed: int | None,
    difficulty: str | None,
    language: str | None,
    player: str,
    encoding: str,
) -> None:
    """Play a level, a folder, a pack, a level list or a whole study, without the editor."""
    if formats.is_study(path):
        path = formats.main_file(path)
        if difficulty and not pools:
            raise common.UsageFailure("A study's rules set the difficulty of each phase.")
    with window.needing_display():
        from hre_studio.app import run_player
        from hre_studio.ui.editor.play_options import PlayOptions
    rules = {
        name: value for name, value in (("difficulty", difficulty), ("language", language)) if value
    }
    options = PlayOptions(encoding, seed, pools or None, levels, player, group, language)
    with common.reporting(path):
        sys.exit(run_player(path, options, rules, window.give_up))
