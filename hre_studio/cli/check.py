"""The `check` command, which lists the problems of files and folders."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from hre_studio import circuit, formats
from hre_studio.circuit.checks.game_limits import name_clashes
from hre_studio.cli import common, progress_bars
from hre_studio.core.files import problems_of, unreadable, visible_files
from hre_studio.core.problems import LevelError, Problem
from hre_studio.core.wording import counted, listed

_MANY_FILES = 50


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=common.FILE_OR_FOLDER)
@common.levels_option
@common.encoding_option
@common.json_option
def command(paths: tuple[Path, ...], levels: Path | None, encoding: str, as_json: bool) -> None:
    """List the problems of levels, packs, level lists and studies, also below folders."""
    lists: dict[Path, list[Problem]] = {}
    packs: dict[Path, list[Problem]] = {}
    parts: dict[Path, dict[str, str]] = {}
    by_identity: dict[Path, Path] = {}
    unreadable_folders: dict[Path, OSError] = {}
    given = [(path, *each) for path in paths for each in _files(path, unreadable_folders)]
    configs = {_identity(file): file for _, file, format_ in given if format_ is formats.STUDY}
    studies = [_study_problems(file) for file in configs.values()]
    covered = {_identity(file) for own, _ in studies for file in own}
    for path, file, format_ in given:
        # A study's other assets are the game's own files, or levels that nobody gets.
        is_asset = file != path and any(a in _identity(file).parents for _, a in studies)
        if is_asset or _identity(file) in covered or _identity(file) in by_identity:
            continue
        by_identity[_identity(file)] = file
        named: Iterable[Path] = ()
        if format_ is formats.LEVEL_LIST:
            lists[file], named = _list_problems(file, levels)
        elif format_ is formats.PACK:
            packs[file], named, parts[file] = _pack_problems(file)
        for level in named:
            if _identity(level) not in covered:
                by_identity.setdefault(_identity(level), level)

    files, listings = list(by_identity.values()), lists | packs
    clashes = name_clashes(file for file in files if not (file in packs or common.is_grid(file)))
    found = {folder: [unreadable(error)] for folder, error in unreadable_folders.items()}
    for own_files, _ in studies:
        found |= own_files
    for file in progress_bars.each(files, "Checking", shown=len(files) > _MANY_FILES):
        found[file] = listings[file] if file in listings else _problems(file, encoding)
        if file in clashes:
            found[file].append(clashes[file])

    problems = [problem for own in found.values() for problem in own]
    errors = sum(problem.is_error for problem in problems)
    if as_json:
        common.print_json(
            [
                {"file": click.format_filename(file), "problems": [p.to_json() for p in own]}
                | ({"parts": parts[file]} if file in parts else {})
                for file, own in found.items()
            ]
        )
    else:
        for file, own in found.items():
            for problem in own:
                click.echo(common.problem_line(file, problem))
            if first := parts.get(file):
                click.echo(f"{click.format_filename(file)}: where each part first appears")
                common.print_table(("", *row) for row in first.items())
        totals = counted(errors, "error"), counted(len(problems) - errors, "warning")
        checked = [counted(len(studies), "study", "studies")] if studies else []
        checked += [counted(len(lists), "level list")] if lists else []
        checked += [counted(len(packs), "pack")] if packs else []
        checked += [counted(len(files) - len(listings), "level")] if files or not studies else []
        click.echo(f"{listed(checked)}: {', '.join(totals)}")
    common.finish(not errors)


def _files(
    path: Path, unreadable_folders: dict[Path, OSError]
) -> list[tuple[Path, formats.Format]]:
    """Lists the files to check. The folders that cannot be read go to `unreadable_folders`."""
    if not path.is_dir():
        return [(path, formats.of_named(path))]
    files = visible_files(path, unreadable_folders.__setitem__)
    return [(file, format_) for file in files if (format_ := formats.of_found(file))]


def _identity(file: Path) -> Path:
    """Returns a path that is the same however a folder or a list reaches the file."""
    return file.parent.resolve() / file.name


def _study_problems(config: Path) -> tuple[dict[Path, list[Problem]], Path | None]:
    """Returns the problems of each file that a participant depends on, and the assets' folder."""
    from hre_studio.study.checks.review import review
    from hre_studio.study.config.storage import load, path_of
    from hre_studio.study.config.study import ASSETS

    try:
        study = load(config)
    except LevelError as error:
        return {config: list(error.problems)}, None
    except OSError as error:
        return {config: [], Path(error.filename or config): [unreadable(error)]}, None
    result, place = review(study), partial(path_of, study, config.parent)
    found: dict[Path, list[Problem]] = {place(file): [] for file in result.files}
    for problem in result.problems:
        found[place(problem.file)].append(problem)
    return found, place(ASSETS).resolve()


def _list_problems(file: Path, levels: Path | None) -> tuple[list[Problem], Iterable[Path]]:
    """Returns the list's own problems, and the files of its levels."""
    from hre_studio.study.lists.checks import review_alone
    from hre_studio.study.lists.folder import levels_folder
    from hre_studio.study.lists.level_list import LevelList

    try:
        review = review_alone(LevelList.load(file), levels_folder(file, levels))
    except (LevelError, OSError) as error:
        return problems_of(error), ()
    return [*review.problems], review.files.values()


def _pack_problems(file: Path) -> tuple[list[Problem], Iterable[Path], dict[str, str]]:
    """Returns the pack's own problems, its levels' files, and the first file with each part."""
    from hre_studio.grid.packs.checks import pack_problems
    from hre_studio.grid.packs.game import open_game

    try:
        game = open_game(file)
    except (LevelError, OSError) as error:
        return problems_of(error), (), {}
    first = {part: game.levels[id_].entry.file for part, id_ in game.first_appearances().items()}
    return pack_problems(game), [each.path for each in game.levels.values()], first


def _problems(file: Path, encoding: str) -> list[Problem]:
    try:
        if formats.of_document(file) is formats.GRID:
            from hre_studio import grid

            return grid.check(grid.load(file))
        return circuit.check(circuit.load(file, encoding))
    except (LevelError, OSError) as error:
        return problems_of(error)
