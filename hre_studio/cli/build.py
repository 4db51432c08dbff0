"""The `build` command, which synthesises a circuit level from Boolean functions."""

import unicodedata

import click

from hre_studio import formats
from hre_studio.circuit.synthesis import FunctionError, build, parse
from hre_studio.cli import common, progress_bars
from hre_studio.cli.output import Output, output_option
from hre_studio.core.problems import Refusal

_WIDEST_SHOWN = 76


@click.command("build")
@click.option("--bulb", "bulbs", multiple=True, metavar="F", help="What a bulb gets.")
@click.option("--danger", "dangers", multiple=True, metavar="F", help="What a danger sign gets.")
@output_option("The level to write.")
def command(bulbs: tuple[str, ...], dangers: tuple[str, ...], target: Output) -> None:
    """Build a circuit level from expressions, truth tables or minterms.

    F is an expression such as "a & !(b | c)" or "AB' + C", a truth table such as 0001-111, or
    minterms and don't-cares such as "m(1,4,6) + d(3)".
    Repeat --bulb and --danger for more objectives.
    """
    target.require(formats.CIRCUIT)
    try:
        parse(bulbs, dangers)
    except FunctionError as error:
        raise common.UsageFailure(_with_caret(error, [*bulbs, *dangers][error.index])) from None
    except Refusal as refusal:
        raise common.UsageFailure(f"{refusal} Use --bulb F and --danger F.") from None
    with progress_bars.by_share("Building") as progress:
        built = build(bulbs, dangers, progress=progress)
    target.write_laid_out(built.level, built.message)
    common.finish(built.is_clean)


def _with_caret(error: FunctionError, text: str) -> str:
    """Returns the error's message, with a caret under its place in the text."""
    if error.column is None or not (text.isprintable() and 0 < len(text) <= _WIDEST_SHOWN):
        return str(error)
    overlines = sum(map(bool, map(unicodedata.combining, text[: error.column - 1])))
    return f"{error}\n  {text}\n  {'^':>{error.column - overlines}}"
