from pathlib import Path

import click

from hre_studio import circuit, grid
from hre_studio.circuit.format import has_level_name as is_circuit_name
from hre_studio.cli import bars, common, pictures
from hre_studio.core.files import write_whole
from hre_studio.core.problems import Refusal
from hre_studio.grid.history import History
from hre_studio.grid.vcd import MAX_TICKS, to_vcd

_DESIGNS = (".v", ".sv", ".blif")
"""Named here, so that other calls need not import the code that reads them."""


@click.command("convert")
@click.argument("source", metavar="IN", type=common.FILE)
@click.argument("target", metavar="OUT", type=common.TARGET)
@click.option(
    "--ticks",
    "last",
    type=click.IntRange(0, MAX_TICKS),
    metavar="N",
    help="The last tick of a .vcd; the verdict's by default.",
)
@click.option("--signs", is_flag=True, help="A design's outputs become danger signs, not bulbs.")
@click.option("--top", metavar="NAME", help="A design's top module; found by itself by default.")
@click.option("--keep-gates", is_flag=True, help="Do not search for fewer gates than a design has.")
@pictures.options
@common.encoding_option
def command(
    source: Path,
    target: Path,
    last: int | None,
    signs: bool,
    top: str | None,
    keep_gates: bool,
    picture: pictures.Flags,
    encoding: str,
) -> None:
    """Save a level under another name, as a picture, as Verilog, or its run as a waveform.

    OUT's ending decides: .png, .svg or .pdf for a picture, .v for a circuit's Verilog, and .vcd
    for a grid's waveform. A level is written as UTF-8, with its spelling mended.

    IN may be a design in Verilog (.v, .sv) or BLIF (.blif). Reading it needs Yosys.
    """
    is_design = source.suffix.lower() in _DESIGNS
    if not is_design and (signs or keep_gates or top is not None):
        raise common.WrongCall("--signs, --top and --keep-gates go with a .v, .sv or .blif as IN.")
    if not pictures.is_picture(target):
        picture.refuse("a name that ends in .png, .svg or .pdf")
    if target.suffix.lower() == ".vcd":
        _write_waveform(source, target, last)
        return
    if last is not None:
        raise common.WrongCall("--ticks goes with a name that ends in .vcd.")
    if common.is_grid(source):
        _convert_grid(source, target, picture)
        return
    if not (is_circuit_name(target) or pictures.is_picture(target) or _is_verilog(target)):
        raise common.WrongCall(
            "A circuit level is written to a name with .txt or with no ending, "
            "its Verilog to .v, and its picture to .png, .svg or .pdf."
        )
    if is_design:
        _convert_design(source, target, picture, signs, top, keep_gates)
        return
    with common.reporting(source):
        _write_circuit(circuit.load(source, encoding), target, picture)


def _is_verilog(path: Path) -> bool:
    return path.suffix.lower() == ".v"


def _convert_design(
    source: Path,
    target: Path,
    picture: pictures.Flags,
    signs: bool,
    top: str | None,
    keep_gates: bool,
) -> None:
    from hre_studio.circuit import hdl
    from hre_studio.cli import making

    common.vet_folder(target)
    with common.reporting(source), making.working("Importing") as progress:
        if target.exists() and target.samefile(source):
            raise common.WrongCall("This would replace the design with bare gates. Name a new OUT.")
        try:
            imported = hdl.import_hdl(
                source, as_signs=signs, top=top, keep_gates=keep_gates, progress=progress
            )
        except hdl.NoYosys:
            raise
        except Refusal as refusal:  # The call is right, and the design falls short.
            raise click.ClickException(str(refusal)) from None
    _write_circuit(imported.level, target, picture)
    click.echo(imported.message)
    if is_circuit_name(target):
        making.show_logic_problems(target, imported.level)


def _write_circuit(level: circuit.Level, target: Path, picture: pictures.Flags) -> None:
    if pictures.is_picture(target):
        pictures.write_circuit(level, target, picture)
    elif _is_verilog(target):
        from hre_studio.circuit.hdl import to_verilog

        verilog = to_verilog(level, target.stem)
        with common.reporting(target):
            write_whole(target, verilog.encode())
    else:
        with common.reporting(target):
            notes = circuit.save(level, target)
        for note in notes:
            click.echo(note)


def _convert_grid(source: Path, target: Path, picture: pictures.Flags) -> None:
    if not (common.is_grid(target) or pictures.is_picture(target)):
        raise common.WrongCall(
            "A grid level is written to a name that ends in .grid.json, its run to .vcd, "
            "and its picture to .png, .svg or .pdf."
        )
    with common.reporting(source):
        level = grid.load(source)
        if pictures.is_picture(target):
            pictures.write_grid(level, target, picture)
            return
    with common.reporting(target):
        grid.save(level, target)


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
        with bars.by_tick("Writing", last) as progress:
            data = to_vcd(History(level), last, progress=progress)
    except Refusal as refusal:
        raise common.WrongCall(f"{refusal} Give --ticks N.") from None
    with common.reporting(target):
        write_whole(target, data)
