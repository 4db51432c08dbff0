"""Runs all checks on a level list, and on the levels that it names."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from hre_studio import formats
from hre_studio.circuit.checks import review as level_checks
from hre_studio.circuit.checks.game_limits import name_clashes
from hre_studio.circuit.model import format as level_format
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.files import UTF8, describe
from hre_studio.core.grouping import group_pairs
from hre_studio.core.problems import LevelError, Problem, Severity, capped
from hre_studio.core.wording import shortened
from hre_studio.study.lists import edits
from hre_studio.study.lists.amounts import amount_problems
from hre_studio.study.lists.folder import FileFinder, is_circuit_name, leaves_folder
from hre_studio.study.lists.level_list import Entry, EntryKey, LevelList, Pool, VariantKey
from hre_studio.study.lists.names import name_fault, renaming, shown, usable_name_fix
from hre_studio.study.lists.problems import list_problem
from hre_studio.study.lists.slides import slide_problems
from hre_studio.study.lists.syntax import syntax_problems
from hre_studio.study.problems import StudyProblem, adopted, fix, in_file

_MOST_GUESSES = 20
"""A guess compares a name with every file beside it."""
_BOM = in_file(
    formats.LIST_NAME,
    "encoding",
    "The file starts with a byte order mark (BOM), so the game loads none of its pools. "
    "Save it as UTF-8 without one.",
    quick_fix=fix("Remove the BOM", edits.drop_bom),
)


@dataclass(frozen=True, slots=True)
class ListReview:
    """Holds a list's problems, and the files of its levels."""

    problems: list[StudyProblem]
    files: dict[EntryKey | VariantKey, Path]
    """The file of each level that was found."""


def review(
    level_list: LevelList, folder: Path, encoding: str = UTF8, checkpoint: Checkpoint = never_cancel
) -> ListReview:
    """Checks the list and its levels. A level's problems have its entries as their subjects."""
    alone = review_alone(level_list, folder, checkpoint)
    entries = group_pairs((file, key) for key, file in alone.files.items())
    clashes, of_levels = name_clashes(entries), list[StudyProblem]()
    for file, keys in entries.items():
        checkpoint()
        clash = [clashes[file]] if file in clashes else []
        for problem in _level_problems(file, encoding, checkpoint) + clash:
            where = shortened(file.name) + (f", line {problem.line}" if problem.line else "")
            of_levels.append(adopted(problem, subjects=(*keys,), file=file.name, where=where))
    found = [*alone.problems, *capped(of_levels)]
    return ListReview(sorted(found, key=lambda problem: not problem.is_error), alone.files)


def review_alone(
    level_list: LevelList, folder: Path, checkpoint: Checkpoint = never_cancel
) -> ListReview:
    """Checks just the list. The levels are looked for, but not read."""
    finder, files, missing = FileFinder(folder), {}, []
    levels = [(p, e) for p in level_list.pools for e in p.leaves() if e.is_level and e.name]
    for pool, entry in levels:
        checkpoint()
        file = finder.file(entry.name)
        if file and is_circuit_name(entry.name) and os.access(file, os.R_OK):
            files[entry.key] = file
        if entry.key not in files or name_fault(entry.name):
            missing.append((pool, entry))
    problems = [
        *([_BOM] if level_list.has_bom else []),
        *capped(syntax_problems(level_list)),
        *capped(problem for pool in level_list.pools for problem in amount_problems(pool)),
        *capped(_missing(missing, finder, {entry.name for _, entry in levels}, checkpoint)),
        *capped(slide_problems(level_list, folder, checkpoint)),
    ]
    try:
        lines = level_list.line_numbers()
    except LevelError as error:  # Edits have taken the list beyond a limit.
        return ListReview([*map(adopted, error.problems), *problems], files)
    problems = [replace(problem, line=lines[problem.position]) for problem in problems]
    return ListReview(sorted(problems, key=lambda p: (not p.is_error, p.line)), files)


def _missing(
    entries: Iterable[tuple[Pool, Entry]],
    finder: FileFinder,
    taken: set[str],
    checkpoint: Checkpoint,
) -> Iterator[StudyProblem]:
    for count, (pool, entry) in enumerate(entries):
        checkpoint()
        name, quote, rename = entry.name, shown(entry.name), None
        absent = f"There is no file {quote} in {finder.folder}."
        if not is_circuit_name(name):
            message = f"{quote} is no circuit level, and a list plays only those."
        elif fault := name_fault(name):
            rename = usable_name_fix(entry, finder)
            message = f"{fault} Give the file another name."
            if (meant := finder.respelt(name)) and not name_fault(meant):
                message = f"{fault} Did you mean {shown(meant)}?"
        elif finder.file(name):
            message = f"The file {quote} cannot be read. Check its permissions."
        elif meant := finder.respelt(name):
            message = f"{absent} The game needs the exact name. Did you mean {shown(meant)}?"
            rename = renaming(entry, meant)
        elif leaves_folder(name):
            message = f"{quote} leads out of {finder.folder}. Name a file below that folder."
        elif not os.path.isdir(finder.folder):  # noqa: PTH112 (Path.is_dir may raise)
            message = (
                f"{quote} is looked for in {finder.folder}, which does not exist. "
                "Choose the levels folder; on the command line, with --levels DIR."
            )
        elif count < _MOST_GUESSES and (guess := finder.similar(name, taken)):
            message = f"{absent} Did you mean {shown(guess)}?"
        else:
            message = f"{absent} Add the level, or correct the name."
        yield list_problem("missing-level", pool, entry, "name", message, rename)


def _level_problems(file: Path, encoding: str, checkpoint: Checkpoint) -> list[Problem]:
    try:
        return level_checks.review(level_format.load(file, encoding), checkpoint).problems
    except LevelError as error:
        return list(error.problems)
    except OSError as error:
        return [Problem(Severity.ERROR, "missing-level", f"{describe(error)}.")]
