"""All the problems of a study."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import LevelError, capped
from hre_studio.study.checks import reach
from hre_studio.study.checks.content import content_problems, shown_files, unreadable
from hre_studio.study.checks.gamerules import gamerule_problems
from hre_studio.study.checks.general import general_problems
from hre_studio.study.checks.groups import group_problems
from hre_studio.study.checks.pools import pool_problems
from hre_studio.study.config.study import CONFIG, LIST, Study
from hre_studio.study.json_cst.paths import position_of
from hre_studio.study.problems import NO_START, StudyProblem, fix, in_file

_EFFECTS = {CONFIG: NO_START, LIST: "The participant loses every phase with pools."}


@dataclass(frozen=True, slots=True)
class StudyReview:
    problems: list[StudyProblem]
    """Errors first, then by file and line."""
    files: list[str]
    """The files that were checked: the JSON files, and each level and slide that can be drawn."""


def review(study: Study, checkpoint: Checkpoint = never_cancel) -> StudyReview:
    """Checks the value alone, and so reads no file."""
    shown, problems = shown_files(study), list(_file_problems(study))
    if not isinstance(study.config, LevelError):
        lines = {CONFIG: study.config.line_numbers(), LIST: study.level_list.line_numbers()}
        for check in (general_problems, gamerule_problems, group_problems, pool_problems):
            for problem in check(study):
                checkpoint()
                position = problem.position or position_of(study.config.json, problem.path)
                problems.append(replace(problem, line=lines[problem.file][position]))
    problems += content_problems(study, shown, checkpoint)
    files = [CONFIG, *([LIST] if LIST in study.files else []), *shown]
    places = {file: at for at, file in enumerate(files)}
    problems = sorted(
        dict.fromkeys(problems), key=lambda p: (not p.is_error, places[p.file], p.line or 0)
    )
    return StudyReview(capped(problems), files)


def _file_problems(study: Study) -> Iterator[StudyProblem]:
    for file, parsed in ((CONFIG, study.config), (LIST, study.list_or_error)):
        if study.files.get(file, b"").startswith(BOM_UTF8):
            message = f"The file starts with a byte order mark (BOM). {_EFFECTS[file]}"
            yield in_file(file, "encoding", message, 1, fix("Remove the BOM", _without_bom, file))
        if isinstance(parsed, LevelError):
            yield from unreadable(file, parsed, _EFFECTS[file])
    if LIST not in study.files and any(phase.pools for phase in reach.distinct_phases(study)):
        message = f"There is no {LIST} beside this file. {_EFFECTS[LIST]}"
        yield in_file(CONFIG, "missing-file", message)


def _without_bom(study: Study, file: str) -> Study:
    return study.with_files({file: study.files[file].removeprefix(BOM_UTF8)})
