"""Checks a list's slides: their types, their names and their files."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import decode, describe, read_capped
from hre_studio.core.problems import LevelError, Severity
from hre_studio.study.lists import edits
from hre_studio.study.lists.folder import SLIDE_FOLDERS, SPECIAL_FOLDERS, FileFinder, slides_root
from hre_studio.study.lists.level_list import (
    LEVEL,
    TUTORIALS,
    WEB_TYPES,
    Entry,
    EntryKey,
    LevelList,
    Pool,
)
from hre_studio.study.lists.names import name_fault, renaming, shown, usable_name_fix
from hre_studio.study.lists.problems import list_problem
from hre_studio.study.problems import StudyProblem, fix

_FIRST_BLOCK = "§Label:"
_bad_slide = partial(list_problem, "bad-slide")
_missing_file = partial(list_problem, "missing-file")


def slide_problems(
    level_list: LevelList, levels: Path, checkpoint: Checkpoint
) -> Iterator[StudyProblem]:
    """Checks the slides. Files are looked for only if `levels` is the game's folder."""
    root, content_fault = slides_root(levels), cache(_content_fault)
    finders = (
        {type_: FileFinder(root / name) for type_, name in SLIDE_FOLDERS.items()} if root else {}
    )
    for pool in level_list.pools:
        has_levels = pool.has_levels
        for slide in (leaf for leaf in pool.leaves() if leaf.name and not leaf.is_level):
            checkpoint()
            finder = finders.get(slide.type)
            if problem := type_problem(pool, slide, finder.respelt if finder else lambda _: None):
                yield problem
            elif slide.type in WEB_TYPES and has_levels:
                message = (
                    "A web page is shown only in a phase of web tasks (`Alternative`), which shows "
                    "no levels. Move it to a pool without levels."
                )
                yield _bad_slide(pool, slide, "type", message)
            elif slide.type in SLIDE_FOLDERS and (cause := name_fault(slide.name)):
                usable = usable_name_fix(slide, finder) if finder else None
                yield _missing_file(pool, slide, "name", cause, usable)
            elif finder and not (file := finder.file(slide.name)):
                yield _absent(pool, slide, finder)
            elif finder and file and (fault := content_fault(file)):
                code, cause = fault
                yield list_problem(code, pool, slide, "name", f"{shown(slide.name)}: {cause}")


def type_problem(
    pool: Pool, slide: Entry, respelt: Callable[[str], str | None]
) -> StudyProblem | None:
    """Finds a slide that the game shows in no phase. `respelt` finds the special one meant."""
    name = slide.name
    if slide.type == "tutorial" and name not in TUTORIALS:
        close = get_close_matches(name.lower(), TUTORIALS, 1)
        message = f"The game has no tutorial {shown(name)}, only camouflage and covert."
        remove = fix("Remove it", edits.remove, [EntryKey(slide.key.pool, slide.key.entry)])
        return _bad_slide(
            pool, slide, "name", message, renaming(slide, close[0]) if close else remove
        )
    if slide.type == "localLevel":
        message = "This type is for ReverSim's editor only. In a study, it loads no file."
        retype = fix("Make the type level", edits.set_type, slide.key, LEVEL)
        return _bad_slide(pool, slide, "type", message, retype)
    if slide.type == "special" and name.partition("/")[0] not in SPECIAL_FOLDERS:
        message = "The name of a special slide starts with pause/ or retut/."
        places = (f"{folder}/{name.rpartition('/')[2]}" for folder in SPECIAL_FOLDERS)
        meant = next(filter(None, map(respelt, places)), None)
        return _bad_slide(pool, slide, "name", message, renaming(slide, meant) if meant else None)
    return None


def _absent(pool: Pool, slide: Entry, finder: FileFinder) -> StudyProblem:
    message = f"There is no file {shown(slide.name)} in {finder.folder}."
    if meant := finder.respelt(slide.name):
        message += f" The game needs the exact name. Did you mean {shown(meant)}?"
        return _missing_file(pool, slide, "name", message, renaming(slide, meant))
    if os.path.isdir(finder.folder):  # noqa: PTH112 (Path.is_dir may raise)
        return _missing_file(pool, slide, "name", f"{message} Add the slide, or correct the name.")
    # The slides may all be kept with the game, which has that folder too.
    message += " That folder does not exist. Unless the game has the slide, participants are stuck."
    return replace(_missing_file(pool, slide, "name", message), severity=Severity.WARNING)


def _content_fault(file: Path) -> tuple[str, str] | None:
    """Returns a problem code and its cause."""
    try:
        text = decode(read_capped(file))
    except LevelError as error:
        return error.problems[0].code, error.problems[0].message
    except OSError as error:
        return "missing-file", f"{describe(error)}."
    if not text.lstrip().startswith(_FIRST_BLOCK):
        return "bad-slide", f"A slide's file must start with {_FIRST_BLOCK} and a name."
    return None
