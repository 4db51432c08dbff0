"""Connects level lists to the studio's windows."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import UTF8
from hre_studio.core.problems import Problem, QuickFix
from hre_studio.core.report import ReportScope
from hre_studio.core.wording import counted
from hre_studio.study.lists import checks
from hre_studio.study.lists.folder import levels_folder
from hre_studio.study.lists.level_list import Entry, Key, LevelList
from hre_studio.study.problems import StudyProblem
from hre_studio.study.report import list_scope
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import CheckResult, FileKind
from hre_studio.ui.editor.play_options import Course, PlayOptions
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.storage.settings import Settings
from hre_studio.ui.study.lists import menus
from hre_studio.ui.study.lists.courses import courses_of
from hre_studio.ui.study.lists.editor import ListEditor
from hre_studio.ui.study.lists.settings import chosen_folder
from hre_studio.ui.study.wording import plain_message, short_name, short_place


class ListKind(FileKind[LevelList]):
    """The kind of file that is a ReverSim level list."""

    name = "list"
    icon = "format-list-numbered"
    menu = menus.MENU
    details_title = "Draw"
    has_report = True
    refers_to_files = True
    format = formats.LEVEL_LIST

    def proposed_name(self, untitled: Path) -> Path:
        return untitled.with_name(formats.LIST_NAME)

    def blank(self) -> LevelList:
        return LevelList()

    def from_bytes(self, data: bytes, encoding: str = UTF8) -> LevelList:
        return LevelList.from_bytes(data)

    def to_bytes(self, level: LevelList) -> bytes:
        return level.to_bytes()

    def check_options(self, path: Path, settings: Settings) -> Path | None:
        return chosen_folder(settings, path)

    def report_scope(self, path: Path, options: object = None) -> ReportScope:
        assert isinstance(options, Path | None)
        return list_scope(path, options)

    def review(
        self, level: LevelList, path: Path | None, checkpoint: Checkpoint, options: object = None
    ) -> CheckResult[LevelList]:
        assert isinstance(options, Path | None)
        folder = levels_folder(path or Path(formats.LIST_NAME).absolute(), options)
        problems = [
            _worded(level, p) for p in checks.review(level, folder, checkpoint=checkpoint).problems
        ]
        fixes: dict[Problem, QuickFix[LevelList]] = {
            p: p.quick_fix for p in problems if p.quick_fix
        }
        return CheckResult(level, problems, counted(len(level.pools), "pool"), fixes)

    def picture(self, level: LevelList) -> Picture:
        names = "\n".join(pool.name[:24] for pool in level.pools[:6])
        return Picture.of_text(names, 22)

    def courses(self, level: LevelList, path: Path, options: PlayOptions) -> Sequence[Course]:
        return courses_of(level, levels_folder(path, options.levels), options)

    def editor(self, document: Document[LevelList], services: Services) -> Editor[LevelList]:
        return ListEditor(document, services)


def _worded(level_list: LevelList, problem: StudyProblem) -> StudyProblem:
    """Names the pool or entry in place of the line, and the field in place of the JSON path."""
    if not problem.path or not (part := level_list.find(cast(Key, problem.subjects[0]))):
        return problem
    is_named = isinstance(part, Entry) and part.name
    name = short_name(part.name) if is_named else f"pool {problem.path[0]}"
    return replace(problem, message=plain_message(problem), where=short_place(name))
