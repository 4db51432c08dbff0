"""Writes a command's output file without replacing other work."""

import os
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import click

from hre_studio import formats
from hre_studio.circuit import Level, check
from hre_studio.circuit.model.format import ready_to_save, to_bytes
from hre_studio.cli import common
from hre_studio.core.files import signature, write_atomically, write_first_free
from hre_studio.core.wording import listed, numbered


class Output:
    """The file that a command writes. Made before any input is read, it notices later changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._before = signature(path)

    def choose_format(self, *allowed: formats.Format) -> formats.Format:
        """Returns the format that the name asks for. Call it before the work begins."""
        name = click.format_filename(self.path)
        named = formats.by_name(self.path)
        fitting = [each for each in allowed if self.path.suffix.lower() in each.extensions]
        if named in (formats.LEVEL_LIST, formats.STUDY):
            raise common.UsageFailure(f"{name} is the name of one of ReverSim's own files.")
        if not fitting:
            choices = listed((f"{each.extension} ({each.noun})" for each in allowed), "or")
            raise common.UsageFailure(f"{name}: OUT must end in {choices}.")
        with common.reporting(self.path):
            if not self.path.parent.is_dir():
                folder = click.format_filename(self.path.parent)
                raise common.UsageFailure(f"{name}: there is no folder {folder}.")
        return fitting[0]

    def require(self, *allowed: formats.Format) -> formats.Format:
        """Like `choose_format`, and refuses to replace a file of another kind."""
        format_ = self.choose_format(*allowed)
        with common.reporting(self.path):
            formats.require_replaceable(self.path, format_)
        return format_

    def is_same_file(self, other: Path) -> bool:
        return self.path.exists() and other.exists() and self.path.samefile(other)

    def write(self, data: bytes, format_: formats.Format) -> None:
        """A file that has changed meanwhile stays, and the data goes to a free name beside it."""
        with common.reporting(self.path):
            if signature(self.path) in (self._before, None):
                self.require(format_)
                write_atomically(self.path, data)
                return
            changed, (stem, extension) = self.path, formats.split_name(self.path)
            names = islice(numbered(stem, ending=extension), 1, None)
            self.path = write_first_free(map(changed.with_name, names), data)
        click.echo(
            f"{click.format_filename(changed)} was changed while the command ran, and stays as it "
            f"is. The result is in {click.format_filename(self.path)}.",
            err=True,
        )

    def write_circuit(self, level: Level) -> None:
        level, notes = ready_to_save(level)
        with common.reporting(self.path):
            self.write(to_bytes(level), formats.CIRCUIT)
        for note in notes:
            click.echo(note)

    def write_laid_out(self, level: Level, message: str) -> None:
        """Also prints the layout's message, and the problems that it does not cover."""
        from hre_studio.circuit.layout import BEYOND_LAYOUT

        self.write_circuit(level)
        click.echo(message)
        for problem in check(level):
            if problem.code in BEYOND_LAYOUT:
                click.echo(common.problem_line(self.path, problem), err=True)


class _OutputType(click.Path):
    """The argument type that gives an `Output`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        name = os.fsdecode(super().convert(value, param, ctx))
        if os.path.basename(name) in ("", ".", ".."):  # noqa: PTH119 (Path drops a last slash)
            self.fail(f"{name!r} names a folder. Give the name of a file.", param, ctx)
        return Output(Path(name))


OUTPUT = _OutputType(dir_okay=False)


def output_option(help_: str, name: str = "target", **settings: bool) -> Callable[[Any], Any]:
    """Returns the option `-o OUT`, which is required unless the settings say otherwise."""
    given: dict[str, Any] = {"required": True, **settings}
    return click.option("-o", "--output", name, metavar="OUT", type=OUTPUT, help=help_, **given)
