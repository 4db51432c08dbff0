"""What the commands share: arguments, reading a level, and reporting its errors."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import click

from hre_studio.core.files import UTF8, describe, is_text_encoding
from hre_studio.core.problems import LevelError, Problem, Refusal

FALLS_SHORT = 1


class WrongCall(click.ClickException):
    exit_code = 2


def _known_encoding(_: click.Context, __: click.Parameter, name: str) -> str:
    if not is_text_encoding(name):
        raise click.BadParameter(f"{name!r} is no text encoding. Try windows-1252.")
    return name


class _LevelFile(click.Path):
    """The argument of a command that takes one level."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(os.fsdecode(super().convert(value, param, ctx)))
        if is_list(path):
            raise WrongCall(
                f"{click.format_filename(path)} is a level list, and this command takes one level. "
                "For a list's problems, use check. A grid level's name ends in .grid.json."
            )
        return path


FILE = _LevelFile(exists=True, dir_okay=False)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
TARGET = click.Path(dir_okay=False, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
encoding_option = click.option(
    "--encoding",
    default=UTF8,
    metavar="NAME",
    callback=_known_encoding,
    help="Of circuit files, such as windows-1252; UTF-8 by default.",
)


def is_grid(path: Path) -> bool:
    """Of a level, by its name alone, so that a circuit's command need not import the grid code."""
    return path.suffix.lower() == ".json"


def is_list(path: Path) -> bool:
    """Of a file that the user named. The name settles most, without importing the lists' code."""
    if not is_grid(path) or path.name.lower().endswith(".grid.json"):
        return False
    from hre_studio.circuit.lists import recognition

    return recognition.is_list(path)


def finish(succeeded: bool) -> NoReturn:
    sys.exit(0 if succeeded else FALLS_SHORT)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def problem_line(path: Path, problem: Problem) -> str:
    where = click.format_filename(path) + (f":{problem.line}" if problem.line else "")
    severity = click.style(problem.severity, fg="red" if problem.is_error else "yellow", bold=True)
    return f"{where}: {severity} {problem.code}: {problem.message}"


def print_table(rows: Iterable[Sequence[object]]) -> None:
    """Plain columns: Rich would take longer to import than these commands take to run."""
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
        raise WrongCall(f"{click.format_filename(path)}: {describe(error)}.") from None


@contextmanager
def refusal_as_wrong_call() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise WrongCall(str(refusal)) from None


def vet_folder(target: Path) -> None:
    """Before long work, whose result would be lost."""
    with reporting(target):
        if not target.parent.is_dir():
            raise WrongCall(f"There is no folder {click.format_filename(target.parent)}.")
