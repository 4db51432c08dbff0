from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import click

from hre_studio import circuit
from hre_studio.circuit.format import is_level_file as is_circuit_file
from hre_studio.circuit.game_limits import name_clashes
from hre_studio.cli import bars, common
from hre_studio.core.files import visible_files
from hre_studio.core.problems import LevelError, Problem
from hre_studio.core.wording import counted

_MANY_FILES = 50


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=common.FILE_OR_FOLDER)
@click.option(
    "--levels",
    type=common.FOLDER,
    metavar="DIR",
    help="Where a list's levels are; by default, where the game looks for them.",
)
@common.encoding_option
@common.json_option
def command(paths: tuple[Path, ...], levels: Path | None, encoding: str, as_json: bool) -> None:
    """List the problems of levels and level lists, and of all those below folders."""
    lists: dict[Path, list[Problem]] = {}
    by_identity: dict[Path, Path] = {}
    for file, is_list in chain.from_iterable(map(_files, paths)):
        if _identity(file) in by_identity:
            continue
        by_identity[_identity(file)] = file
        if is_list:
            with common.reporting(file):
                lists[file], named = _list_problems(file, levels)
            for level in named:
                by_identity.setdefault(_identity(level), level)

    files = list(by_identity.values())
    clashes = name_clashes(file for file in files if not common.is_grid(file))
    found = {}
    for file in bars.each(files, "Checking", shown=len(files) > _MANY_FILES):
        with common.reporting(file):
            found[file] = lists[file] if file in lists else _problems(file, encoding)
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
        checked = counted(len(files) - len(lists), "level")
        if lists:
            checked = f"{counted(len(lists), 'level list')} and {checked}"
        click.echo(f"{checked}: {', '.join(totals)}")
    common.finish(not errors)


def _files(path: Path) -> Iterator[tuple[Path, bool]]:
    """Each file to check, and whether it is a level list."""
    if not path.is_dir():
        yield path, common.is_list(path)
        return
    from hre_studio.circuit.lists.recognition import has_list_name
    from hre_studio.grid.format import is_level_file as is_grid_file

    for file in visible_files(path):
        if has_list_name(file) or is_grid_file(file) or is_circuit_file(file):
            yield file, has_list_name(file)


def _identity(file: Path) -> Path:
    """The same for a file that a folder and a list reach by different paths."""
    return file.parent.resolve() / file.name


def _list_problems(file: Path, levels: Path | None) -> tuple[list[Problem], Iterable[Path]]:
    """The list's own problems, and the files of its levels."""
    from hre_studio.circuit.lists.checks import review_alone
    from hre_studio.circuit.lists.folder import levels_folder
    from hre_studio.circuit.lists.format import load

    try:
        review = review_alone(load(file), levels_folder(file, levels))
    except LevelError as error:
        return list(error.problems), ()
    return review.problems, review.files.values()


def _problems(file: Path, encoding: str) -> list[Problem]:
    try:
        if common.is_grid(file):
            from hre_studio import grid

            return grid.check(grid.load(file))
        return circuit.check(circuit.load(file, encoding))
    except LevelError as error:
        return list(error.problems)
