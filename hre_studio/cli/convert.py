"""The `convert` command, which imports designs and exports levels, pictures and waveforms."""

import math
from pathlib import Path
from typing import Any

import click

from hre_studio import circuit, formats, grid
from hre_studio.cli import chosen_run, common, pictures, progress_bars
from hre_studio.cli.output import OUTPUT, Output
from hre_studio.core.problems import Refusal
from hre_studio.grid.debugging.vcd import MAX_TICKS, to_vcd
from hre_studio.grid.model.format import to_bytes
from hre_studio.grid.simulation.history import History

_FROM_CIRCUIT = (formats.CIRCUIT, formats.VERILOG_EXPORT, *formats.PICTURES)
_FROM_GRID = (formats.GRID, formats.WAVEFORM, *formats.PICTURES)
_LAST_TICK = 10**12


def _positive(_: click.Context, __: click.Parameter, scale: float | None) -> float | None:
    if scale is not None and not 0 < scale < math.inf:
        raise click.BadParameter(f"{scale:g} is no number above 0.")
    return scale


@click.command("convert")
@click.argument("source", metavar="IN", type=common.FILE)
@click.argument("target", metavar="OUT", type=OUTPUT)
@click.option(
    "--ticks",
    "last",
    type=click.IntRange(0, MAX_TICKS),
    metavar="N",
    help="The last tick of a .vcd; the verdict's by default.",
)
@chosen_run.test_option
@click.option("--signs", is_flag=True, help="A design's outputs become danger signs, not bulbs.")
@click.option("--top", metavar="NAME", help="A design's top module; found by itself by default.")
@click.option("--keep-gates", is_flag=True, help="Do not search for fewer gates than a design has.")
@pictures.view_option
@pictures.colours_option
@click.option(
    "--power/--no-power",
    default=None,
    help="Whether a picture shows power; by default only with --switches or --tick.",
)
@click.option(
    "--switches",
    metavar="DIGITS",
    help="A circuit's setting as solve prints it, such as 011; the file's start by default.",
)
@click.option("--language", metavar="CODE", help="Of the player's text boxes, such as DE.")
@click.option(
    "--tick",
    type=click.IntRange(0, _LAST_TICK),
    metavar="N",
    help="The tick in a grid's picture; the start by default, or 1 with --power.",
)
@click.option(
    "--scale",
    type=float,
    callback=_positive,
    metavar="X",
    help="Pixels of a .png for each unit of the level; 2 by default.",
)
@common.encoding_option
def command(
    source: Path,
    target: Output,
    last: int | None,
    test: int | None,
    signs: bool,
    top: str | None,
    keep_gates: bool,
    encoding: str,
    **flags: Any,
) -> None:
    """Save a level under another name, as a picture, as Verilog, or its run as a waveform.

    OUT's extension decides: .png, .svg or .pdf for a picture, .v for a circuit's Verilog, and .vcd
    for a grid's waveform. A level is written as UTF-8, with its spelling corrected.

    IN may be a design in Verilog (.v, .sv), BLIF (.blif) or ISCAS (.bench), or a truth table
    (.pla, .csv).
    """
    is_design, is_grid = formats.of_named(source) in formats.IMPORTED, common.is_grid(source)
    if not is_design and (signs or keep_gates or top is not None):
        raise common.UsageFailure("--signs, --top and --keep-gates go with a design as IN.")
    wanted = target.choose_format(*(_FROM_GRID if is_grid else _FROM_CIRCUIT))
    picture = pictures.Flags(**flags)
    if wanted not in formats.PICTURES:
        picture.refuse("a name that ends in .png, .svg or .pdf")
    if wanted is not formats.WAVEFORM and (last is not None or test):
        raise common.UsageFailure(
            f"{'--test' if test else '--ticks'} goes with a name that ends in .vcd."
        )
    if is_design and target.is_same_file(source):
        raise common.UsageFailure("This would replace the design with bare gates. Name a new OUT.")

    def write(level: circuit.Level | grid.Level) -> None:
        if wanted in formats.PICTURES:
            pictures.write(level, target, picture)
        elif isinstance(level, grid.Level):
            data = to_bytes(level) if wanted is formats.GRID else _waveform(level, test, last)
            target.write(data, wanted)
        elif wanted is formats.CIRCUIT:
            target.write_circuit(level)
        else:
            from hre_studio.circuit.hdl import to_verilog

            target.write(to_verilog(level, target.path.stem).encode(), wanted)

    with common.reporting(source):
        if is_design:
            level, message = _import(source, signs, top, keep_gates, encoding)
            if wanted is formats.CIRCUIT:
                target.write_laid_out(level, message)
            else:
                write(level)
                click.echo(message)
            return
        write(read := grid.load(source) if is_grid else common.load_circuit(source, encoding))
        if wanted in formats.PICTURES:
            problems = grid.check(read) if isinstance(read, grid.Level) else circuit.check(read)
            common.show_errors([(source, problem) for problem in problems if problem.is_error])


def _import(
    source: Path, signs: bool, top: str | None, keep_gates: bool, encoding: str
) -> tuple[circuit.Level, str]:
    from hre_studio.circuit import hdl

    try:
        with progress_bars.by_share("Importing") as progress:
            imported = hdl.import_hdl(
                source,
                as_signs=signs,
                top=top,
                keep_gates=keep_gates,
                encoding=encoding,
                progress=progress,
            )
    except hdl.NoYosys:
        raise
    except Refusal as refusal:  # The call is right, and the design falls short.
        raise click.ClickException(str(refusal)) from None
    return imported.level, imported.message


def _waveform(level: grid.Level, test: int | None, last: int | None) -> bytes:
    run = chosen_run.choose(level, test, last)
    try:
        with progress_bars.by_tick("Writing", run.last) as progress:
            return to_vcd(History(level, run.test), run.last, progress=progress)
    except Refusal as refusal:
        raise common.UsageFailure(f"{refusal} Give --ticks N.") from None
