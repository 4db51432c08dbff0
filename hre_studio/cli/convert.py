from pathlib import Path

import click

from hre_studio import circuit, grid
from hre_studio.circuit.format import has_level_name as is_circuit_name
from hre_studio.cli import common, pictures
from hre_studio.cli.meter import meter
from hre_studio.core.files import write_whole
from hre_studio.core.problems import Refusal
from hre_studio.grid.history import History
from hre_studio.grid.vcd import MAX_TICKS, to_vcd


@click.command("convert")
@click.argument("source", metavar="IN", type=common.FILE)
@click.argument("target", metavar="OUT", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--ticks",
    "last",
    type=click.IntRange(0, MAX_TICKS),
    metavar="N",
    help="The last tick of a .vcd; the verdict's by default.",
)
@pictures.options
@common.encoding_option
def command(
    source: Path, target: Path, last: int | None, picture: pictures.Flags, encoding: str
) -> None:
    """Save a level under another name, as a picture, or a grid's run as a waveform.

    OUT's ending decides: .png, .svg or .pdf for a picture, and .vcd for a waveform.
    A level is written as UTF-8, with its spelling mended.
    """
    if not pictures.is_picture(target):
        picture.refuse("a name that ends in .png, .svg or .pdf")
    if target.suffix.lower() == ".vcd":
        _write_waveform(source, target, last)
        return
    if last is not None:
        raise common.WrongCall("--ticks goes with a name that ends in .vcd.")
    if pictures.is_picture(target):
        _write_picture(source, target, picture, encoding)
        return
    if common.is_grid(source):
        if not common.is_grid(target):
            raise common.WrongCall(
                "A grid level is written to a name that ends in .grid.json, its run to .vcd, "
                "and its picture to .png, .svg or .pdf."
            )
        with common.reporting(source):
            board = grid.load(source)
        with common.reporting(target):
            grid.save(board, target)
        return
    if not is_circuit_name(target):
        raise common.WrongCall(
            "A circuit level is written to a name with .txt or with no ending, "
            "and its picture to .png, .svg or .pdf."
        )
    with common.reporting(source):
        level = circuit.load(source, encoding)
    with common.reporting(target):
        notes = circuit.save(level, target)
    for note in notes:
        click.echo(note)


def _write_picture(source: Path, target: Path, flags: pictures.Flags, encoding: str) -> None:
    with common.reporting(source):
        if common.is_grid(source):
            pictures.write_grid(grid.load(source), target, flags)
        else:
            pictures.write_circuit(circuit.load(source, encoding), target, flags)


def _write_waveform(source: Path, target: Path, last: int | None) -> None:
    if not common.is_grid(source):
        raise common.WrongCall("A .vcd holds the run of a grid level (NAME.grid.json).")
    with common.reporting(source):
        level = grid.load(source)
        verdict = grid.judge(level)
    if last is None:
        if verdict is None:
            raise common.WrongCall("This level has no pattern, and so no verdict. Give --ticks N.")
        last = verdict.tick
    try:
        with meter("Writing", last) as progress:
            data = to_vcd(History(level), last, progress=progress)
    except Refusal as refusal:
        raise common.WrongCall(f"{refusal} Give --ticks N.") from None
    with common.reporting(target):
        write_whole(target, data)
