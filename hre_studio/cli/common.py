"""Shared parts of the commands: argument types, loading a level, and printing errors."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from hre_studio import formats
from hre_studio.core.files import UTF8, describe, is_text_encoding
from hre_studio.core.problems import LevelError, Problem
from hre_studio.core.wording import counted

if TYPE_CHECKING:
    from hre_studio.circuit import Level

FALLS_SHORT = 1
_MOST_ERRORS_SHOWN = 20


class UsageFailure(click.ClickException):
    """A wrong call, which ends with status 2 and prints no usage text."""

    exit_code = 2


def _known_encoding(_: click.Context, __: click.Parameter, name: str) -> str:
    if not is_text_encoding(name):
        raise click.BadParameter(f"{name!r} is no text encoding. Try windows-1252.")
    return name


class _LevelFile(click.Path):
    """The argument of a command that takes one level."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(os.fsdecode(super().convert(value, param, ctx)))
        if (named := formats.of_named(path)) in (formats.LEVEL_LIST, formats.STUDY, formats.PACK):
            raise UsageFailure(
                f"{click.format_filename(path)} is a {named.noun}, and this command takes one "
                "level. For its problems, use check. A grid level's name ends in .grid.json."
            )
        return path


FILE = _LevelFile(exists=True, dir_okay=False)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
levels_option = click.option(
    "--levels",
    type=FOLDER,
    metavar="DIR",
    help="Where a list's levels are; by default, where the game looks for them.",
)
encoding_option = click.option(
    "--encoding",
    default=UTF8,
    metavar="NAME",
    callback=_known_encoding,
    help="Of circuit files, such as windows-1252; UTF-8 by default.",
)


def is_grid(path: Path) -> bool:
    return formats.of_named(path) is formats.GRID


def refuse_grid(path: Path, taker: str) -> None:
    if is_grid(path):
        raise UsageFailure(f"{taker} takes a circuit level, and this is a grid level.")


def load_circuit(path: Path, encoding: str) -> "Level":
    """Raises `LevelError` for a file of another format, and for text that holds no level."""
    from hre_studio.circuit.model import format

    formats.of_document(path)
    if format.is_level(level := format.load(path, encoding)):
        return level
    message = "It is no circuit level: no line starts with element§ or time§."
    raise LevelError.single("syntax", message)


def finish(succeeded: bool) -> NoReturn:
    sys.exit(0 if succeeded else FALLS_SHORT)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def problem_line(path: Path, problem: Problem) -> str:
    where = click.format_filename(path) + (f":{problem.line}" if problem.line else "")
    severity = click.style(problem.severity, fg="red" if problem.is_error else "yellow", bold=True)
    return f"{where}: {severity} {problem.code}: {problem.message}"


def show_errors(errors: Sequence[tuple[Path, Problem]]) -> None:
    """Lists the errors of levels that a command has written or drawn all the same."""
    for path, problem in errors[:_MOST_ERRORS_SHOWN]:
        click.echo(problem_line(path, problem), err=True)
    if more := errors[_MOST_ERRORS_SHOWN:]:
        click.echo(f"And {counted(len(more), 'more error')}. Use check to list all.", err=True)


def print_table(rows: Iterable[Sequence[object]]) -> None:
    """Prints plain columns. Rich would take longer to import than the commands take to run."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@contextmanager
def reporting(path: Path, as_json: bool = False) -> Iterator[None]:
    """Ends the command in order if the file cannot be read, or leaves nothing to compute."""
    try:
        yield
    except LevelError as error:
        if as_json:
            print_json({"problems": [problem.to_json() for problem in error.problems]})
        else:
            for problem in error.problems:
                click.echo(problem_line(path, problem), err=True)
        finish(False)
    except BrokenPipeError:
        raise  # Of the output, and no fault of the file.
    except OSError as error:
        raise UsageFailure(f"{click.format_filename(path)}: {describe(error)}.") from None
