"""A participant's draw from a pool, as a course to play."""

import random
from collections.abc import Sequence
from pathlib import Path

from hre_studio.circuit.lists.checks import review_alone
from hre_studio.circuit.lists.draw import draw
from hre_studio.circuit.lists.level_list import LevelList
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted, suggestion
from hre_studio.ui.playing import Course, Wishes


def courses_of(level_list: LevelList, folder: Path, wishes: Wishes) -> Sequence[Course]:
    """Of the pool wished for, or else of each that has levels. Slides are skipped."""
    pools = [pool for pool in level_list.pools if any(leaf.is_level for leaf in pool.leaves())]
    if not pools:
        raise Refusal("No pool of this list has a level.")
    if wishes.pool is not None:
        advice = suggestion(wishes.pool, (pool.name for pool in pools))
        if not (pools := [pool for pool in pools if pool.name == wishes.pool][-1:]):
            raise Refusal(f"There is no pool {quoted(wishes.pool)} with levels. {advice}")
    seed = random.randrange(100_000) if wishes.seed is None else wishes.seed
    files = review_alone(level_list, folder).files
    courses = []
    for pool in pools:
        course = Course(pool.name, (), wishes.encoding, seed, is_drawn=True)
        try:
            levels = [entry for entry in draw(pool, seed) if entry.is_level]
        except Refusal as refusal:
            courses.append(course._replace(fault=str(refusal)))
            continue
        found = [files[entry.key] for entry in levels if entry.key in files]
        missing = [entry.name for entry in levels if entry.key not in files]
        remark = f"The level {missing[0]} is missing from {folder}." if missing else ""
        if found:
            courses.append(course._replace(files=found, missing=tuple(missing)))
        else:
            courses.append(course._replace(fault=remark or "This draw has only slides."))
    return sorted(courses, key=lambda course: bool(course.fault))
