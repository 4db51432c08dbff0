"""Turns a participant's draw from pools into a course to play. Slides are skipped."""

import random
from collections.abc import Sequence
from pathlib import Path

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted, suggestion
from hre_studio.study.lists.checks import review_alone
from hre_studio.study.lists.draw import draw
from hre_studio.study.lists.level_list import LevelList, Pool
from hre_studio.ui.editor.play_options import Course, PlayOptions


def courses_of(level_list: LevelList, folder: Path, options: PlayOptions) -> Sequence[Course]:
    """Returns one course of the chosen pools, or else one of each pool that has levels."""
    if options.pool:
        phases = [[_pool_named(level_list, name) for name in options.pool]]
    else:
        phases = [[pool] for pool in level_list.pools if pool.has_levels]
    if not phases:
        raise Refusal("No pool of this list has a level.")
    seed = random.randrange(100_000) if options.seed is None else options.seed
    files = review_alone(level_list, folder).files
    courses = []
    for pools in phases:
        # By number, since a pool's name may tell the participant their condition.
        course = Course(f"Pool {pools[0].key.pool + 1}", (), options.encoding, seed, is_drawn=True)
        try:
            levels = [entry for entry in draw(pools, seed) if entry.is_level]
        except Refusal as refusal:
            courses.append(course._replace(fault=str(refusal)))
            continue
        found = [files[entry.key] for entry in levels if entry.key in files]
        gone = {at: entry.name for at, entry in enumerate(levels, 1) if entry.key not in files}
        warnings = [f"The level {name} is missing from {folder}." for name in gone.values()]
        missing = [f"Number {at} of the draw has no file." for at in gone]
        fault = next(iter(warnings), "This draw has only slides.")
        courses.append(
            course._replace(files=found, missing=missing, warnings=warnings)
            if found
            else course._replace(fault=fault)
        )
    return sorted(courses, key=lambda course: bool(course.fault))


def _pool_named(level_list: LevelList, name: str) -> Pool:
    if pool := level_list.pool_named(name):
        return pool
    advice = suggestion(name, (pool.name for pool in level_list.pools))
    raise Refusal(f"There is no pool {quoted(name)}. {advice}")
