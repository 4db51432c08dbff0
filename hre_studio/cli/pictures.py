"""Draws a level for `convert` or `report`, with Qt but without a display."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from itertools import compress

import click

from hre_studio import circuit
from hre_studio.cli import common, progress_bars
from hre_studio.cli.output import Output
from hre_studio.core.wording import counted
from hre_studio.formats import PICTURES


@dataclass(frozen=True, slots=True)
class Flags:
    """The picture options as given on the command line. An absent one is None."""

    view: str | None
    colours: str | None
    power: bool | None
    switches: str | None
    language: str | None
    tick: int | None
    scale: float | None

    def refuse(self, goes_with: str, *names: str) -> None:
        """Raises a usage error if one of these flags was given, or any flag without names."""
        for name in names or (field.name for field in fields(self)):
            if getattr(self, name) is not None:
                raise common.UsageFailure(f"--{name} goes with {goes_with}.")


view_option = click.option(
    "--view",
    type=click.Choice(("designer", "player")),
    help="Whose view a picture shows; the designer's by default.",
)
colours_option = click.option(
    "--colours",
    type=click.Choice(("light", "dark", "black-on-white")),
    help="Of a picture; light by default.",
)


@contextmanager
def drawing() -> Iterator[None]:
    """Wraps the imports of the drawing code, and then starts Qt, which fonts need."""
    try:
        from PySide6.QtWidgets import QApplication

        yield
    except ImportError as error:
        raise common.UsageFailure(
            f"Nothing can be drawn, as Qt cannot be loaded ({error})."
        ) from None
    if not QApplication.instance():
        # Windows and macOS need no display, and only their own platform finds their fonts.
        is_native = sys.platform in ("win32", "darwin")
        QApplication(["hre-studio", *(() if is_native else ("-platform", "offscreen"))])


def write(level: object, target: Output, flags: Flags) -> None:
    if isinstance(level, circuit.Level):
        flags.refuse("a grid level", "tick")
        if flags.view != "player":
            flags.refuse("--view player", "language")
        kind_name, closed = "circuit", _closed(level, flags.switches)
    else:
        flags.refuse("a circuit level", "switches", "language")
        kind_name, closed = "grid", None
    extension = target.path.suffix.lower()
    if extension != ".png":
        flags.refuse("a name that ends in .png", "scale")
    with drawing():
        from hre_studio.app import LEVEL_KINDS
        from hre_studio.ui.editor.picture_options import PictureOptions
        from hre_studio.ui.export import formats
        from hre_studio.ui.graphics.theme import load_theme
    [kind] = (kind for kind in LEVEL_KINDS if kind.name == kind_name)
    is_posed = flags.tick is not None or closed is not None
    has_power = is_posed if flags.power is None else flags.power
    tick = int(has_power) if flags.tick is None else flags.tick
    picture_options = PictureOptions(
        flags.view == "player", has_power, tick, closed, flags.language or ""
    )
    theme = load_theme(flags.colours or "light")
    with progress_bars.by_tick("Running", tick) as progress:
        illustration = kind.illustrate(level, picture_options, progress=progress)
    picture = formats.framed(illustration, theme)
    data = formats.encode(picture, theme, extension, flags.scale or formats.USUAL_SCALE)
    target.write(data, target.choose_format(*PICTURES))
    for note in illustration.notes:
        click.echo(note)


def _closed(level: circuit.Level, digits: str | None) -> frozenset[int] | None:
    if digits is None:
        return None
    if len(digits) != len(level.switches) or digits.strip("01"):
        has = counted(len(level.switches), "switch", "switches")
        raise common.UsageFailure(f"The level has {has}. Give --switches a 0 or 1 for each.")
    return frozenset(compress(level.switches, map(int, digits)))
