from collections.abc import Iterable
from pathlib import Path

import click

from hre_studio import circuit
from hre_studio.circuit.format import is_level_file as is_circuit_file
from hre_studio.circuit.game_limits import name_clashes
from hre_studio.cli import common
from hre_studio.core.files import visible_files
from hre_studio.core.problems import LevelError, Problem
from hre_studio.core.wording import counted

_MANY_FILES = 50


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=common.FILE_OR_FOLDER)
@common.encoding_option
@common.json_option
def command(paths: tuple[Path, ...], encoding: str, as_json: bool) -> None:
    """List the problems of levels, and of all levels below folders."""
    files = list(dict.fromkeys(file for path in paths for file in _level_files(path)))
    clashes = name_clashes(file for file in files if not common.is_grid(file))
    found = {}
    for file in common.progress(files, "Checking", shown=len(files) > _MANY_FILES):
        with common.reporting(file):
            found[file] = _problems(file, encoding)
        if file in clashes:
            found[file].append(clashes[file])

    problems = [problem for own in found.values() for problem in own]
    errors = sum(problem.is_error for problem in problems)
    if as_json:
        common.print_json(
            [
                {"file": click.format_filename(file), "problems": [p.to_json() for p in own]}
                for file, own in found.items()
            ]
        )
    else:
        for file, own in found.items():
            for problem in own:
                click.echo(common.problem_line(file, problem))
        totals = counted(errors, "error"), counted(len(problems) - errors, "warning")
        click.echo(f"{counted(len(files), 'level')}: {', '.join(totals)}")
    common.finish(not errors)


def _level_files(path: Path) -> Iterable[Path]:
    if not path.is_dir():
        return [path]
    from hre_studio.grid.format import is_level_file as is_grid_file

    return (file for file in visible_files(path) if is_grid_file(file) or is_circuit_file(file))


def _problems(file: Path, encoding: str) -> list[Problem]:
    try:
        if common.is_grid(file):
            from hre_studio import grid

            return grid.check(grid.load(file))
        return circuit.check(circuit.load(file, encoding))
    except LevelError as error:
        return list(error.problems)
