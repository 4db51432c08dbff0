"""Connects studies to the studio's windows. A study's path is that of its gameConfig.json."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from hre_studio import formats
from hre_studio.circuit.model.level import Level
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import UTF8, Signature, read_regular, signature, visible_files
from hre_studio.core.report import ReportScope
from hre_studio.core.wording import counted
from hre_studio.study import templates
from hre_studio.study.checks.review import review
from hre_studio.study.config import journal, storage
from hre_studio.study.config.study import ASSETS, CONFIG, FOLDERS, LIST, Study
from hre_studio.study.lists.level_list import LEVEL
from hre_studio.study.report import study_scope
from hre_studio.study.session.engine import starting_group
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.dock_layout import DockLayout
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import CheckResult, FileKind, LevelKind, Origin, SaveConflict
from hre_studio.ui.editor.play_options import Course, PlayOptions
from hre_studio.ui.editor.play_session import PlaySession
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import Picture, Rect, RectShape
from hre_studio.ui.study import menus
from hre_studio.ui.study.editor import StudyEditor
from hre_studio.ui.study.flow.layout import layout_of
from hre_studio.ui.study.flow.refs import GroupRef
from hre_studio.ui.study.lists.courses import courses_of
from hre_studio.ui.study.new_dialog import ask_for_study
from hre_studio.ui.study.pilot.pilot import Pilot, starting_language
from hre_studio.ui.study.problems import in_flow
from hre_studio.ui.widgets.commands import Command

_MOST_PICTURED = 200


class StudyKind(FileKind[Study]):
    """The kind of document that is ReverSim's conf folder."""

    name = "study"
    icon = "sitemap-outline"
    menu = menus.MENU
    details_title = ""
    has_report = True
    refers_to_files = True
    format = formats.STUDY
    file_filter = f"Studies ({CONFIG})"

    def __init__(self, circuits: LevelKind[Level]) -> None:
        self.circuits = circuits
        """The kind that draws and plays a study's levels."""
        self.makers = {menus.NEW: ask_for_study}
        self.template_names = {menus.EXAMPLE: "Example study"}

    def dock_layout(self, mode: str) -> DockLayout:
        if mode == "playtest":
            return self.circuits.dock_layout(mode).without("properties")
        return DockLayout(left_width=226).without("timeline", "history")

    def templates(self) -> dict[Command, Callable[[], Study]]:
        return {menus.EXAMPLE: partial(storage.load, templates.EXAMPLE)}

    def file_name(self, typed: Path) -> Path:
        """Takes the typed name for that of the study's folder."""
        return storage.folder_of(typed) / CONFIG

    def proposed_name(self, untitled: Path) -> Path:
        return untitled.with_name("study")

    def blank(self) -> Study:
        return templates.new_study([], templates.TemplateOptions())

    def from_bytes(self, data: bytes, encoding: str = UTF8) -> Study:
        return storage.from_bytes(data)

    def to_bytes(self, level: Study) -> bytes:
        return storage.to_bytes(level)

    def gather(self, path: Path, content: bytes) -> bytes:
        return storage.to_bytes(storage.load(path))

    def signature(self, path: Path) -> Signature:
        if (own := signature(path)) is None:
            return None
        files = [path.with_name(LIST)]
        with suppress(OSError):  # `read` reports it.
            assets = storage.path_of(Study({CONFIG: read_regular(path)}), path.parent, ASSETS)
            files += visible_files(assets)
        return *own, hash(tuple((file, signature(file)) for file in files))

    def write(
        self, level: Study, path: Path, origin: Origin, *, overwrite: bool
    ) -> tuple[Study, bytes]:
        """Writes only the files that were edited, so other programs' changes to the rest stay."""
        base, study = storage.from_bytes(origin.data) if origin.data else None, level
        if path != origin.path:
            storage.save_copy(study, path, origin.path and origin.path.parent)
        else:
            if overwrite or base is None or not path.exists():
                on_disk = storage.load(path) if path.exists() else _remains(study, path.parent)
                if base and path.exists():
                    study, _ = storage.merged(study, base, on_disk)
                base = on_disk
            try:
                storage.save(study, path, base)
            except storage.ChangedOutside as error:
                if overwrite:
                    raise
                raise SaveConflict from error
        saved = storage.load(path)
        kept = level if saved == level else replace(saved, removed=level.removed)
        return kept, self.to_bytes(saved)

    def merge(self, edited: Study, base: bytes | None, outside: Study) -> tuple[Study, bool]:
        if not base:
            return edited, True
        study, both = storage.merged(edited, storage.from_bytes(base), outside)
        return study, bool(both)

    def report_scope(self, path: Path, options: object = None) -> ReportScope:
        return study_scope(path)

    def review(
        self, level: Study, path: Path | None, checkpoint: Checkpoint, options: object = None
    ) -> CheckResult[Study]:
        problems = list(in_flow(level, review(level, checkpoint).problems))
        summary = (
            f"{counted(len(level.groups), 'group')}, {counted(len(level.names(LEVEL)), 'level')}"
        )
        return CheckResult(
            level, problems, summary, {p: p.quick_fix for p in problems if p.quick_fix}
        )

    def picture(self, level: Study) -> Picture:
        """Draws the outline of the flow."""
        parts = list(layout_of(level).rects.items())[:_MOST_PICTURED]
        shapes = [
            RectShape(rect, 0, "" if isinstance(ref, GroupRef) else "raised", "muted", 6, 4)
            for ref, rect in parts
        ]
        corners = (corner for _, rect in parts for corner in rect.corners)
        return Picture(shapes, Rect.around([(0, 0), *corners], 20))

    def courses(self, level: Study, path: Path, options: PlayOptions) -> Sequence[Course]:
        """One participant's session, or the pools that the options name."""
        if options.pool is not None:
            levels = storage.path_of(level, path.parent, FOLDERS[LEVEL])
            return courses_of(level.level_list, levels, options)
        starting_group(level, options.group)
        starting_language(level, options.language)
        start = partial(Pilot, level, path, self.circuits, options)
        return [Course(path.parent.name, [], session=start)]

    def session(self, level: Study, path: Path | None, services: Services) -> PlaySession:
        return Pilot(level, path, self.circuits, PlayOptions(), services)

    def editor(self, document: Document[Study], services: Services) -> Editor[Study]:
        return StudyEditor(document, services, self.circuits)


def _remains(study: Study, folder: Path) -> Study:
    """Those of the study's files that are still in a folder whose gameConfig.json is gone."""
    found = {name: journal.content(storage.path_of(study, folder, name)) for name in study.files}
    return Study().with_files(found)
