"""Tells the shell how to open, check, draw, edit and play grid levels."""

from collections.abc import Sequence
from pathlib import Path

from hre_studio import formats
from hre_studio.core.bundled import RESOURCES
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import UTF8
from hre_studio.core.report import ReportKind
from hre_studio.grid.checks.quick_fixes import quick_fix_for
from hre_studio.grid.checks.review import review
from hre_studio.grid.editing.edits import puzzle
from hre_studio.grid.model import format
from hre_studio.grid.model.level import Level
from hre_studio.grid.packs.game import game_of_level
from hre_studio.grid.report_row import REPORT_KIND
from hre_studio.results import grids
from hre_studio.results.record import Play
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import CheckResult, LevelKind
from hre_studio.ui.editor.play_options import Course, PlayItem, PlayOptions
from hre_studio.ui.editor.replay import Replay
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid import menus
from hre_studio.ui.grid.design.editor import GridEditor
from hre_studio.ui.grid.game.courses import course_of, courses_in
from hre_studio.ui.grid.playtest.editor import GridPlaytest
from hre_studio.ui.grid.publish_dialog import PublishDialog
from hre_studio.ui.grid.view import drawing, illustration
from hre_studio.ui.grid.view.geometry import middle


class GridKind(LevelKind[Level]):
    name = "grid"
    icon = "grid"
    menu = menus.MENU
    go_to_commands = menus.GO_TO
    new_shortcut = "Ctrl+Shift+N"
    details_title = "Goal"
    format = formats.GRID
    has_ticks = True
    publisher = PublishDialog
    puzzle = staticmethod(puzzle)
    illustrate = staticmethod(illustration.illustrate)

    def report_kind(self) -> ReportKind:
        return REPORT_KIND

    def title(self, level: Level) -> str:
        return level.title

    def blank(self) -> Level:
        return Level()

    def starter(self) -> Level:
        return format.load(RESOURCES / "starters" / "grid.grid.json")

    def from_bytes(self, data: bytes, encoding: str = UTF8) -> Level:
        return format.from_bytes(data)

    def to_bytes(self, level: Level) -> bytes:
        return format.to_bytes(level)

    def review(
        self, level: Level, path: Path | None, checkpoint: Checkpoint, options: object = None
    ) -> CheckResult[Level]:
        found = review(level, checkpoint)
        missing = "No tests yet" if level.is_stream else "No pattern yet"
        summary = found.verdict.headline if found.verdict else missing
        return CheckResult.of(level, found.problems, summary, quick_fix_for)

    def picture(self, level: Level) -> Picture:
        """Draws only the locked cells, if there are any, so that a thumbnail gives nothing away."""
        return drawing.still_picture(puzzle(level) if level.locked_cells else level)

    def editor(self, document: Document[Level], services: Services) -> Editor[Level]:
        return GridEditor(document, services)

    def playtest(self, level: Level, services: Services, item: PlayItem) -> CanvasEditor[Level]:
        return GridPlaytest(level, services, item)

    def courses(self, level: Level, path: Path, options: PlayOptions) -> Sequence[Course]:
        return [course_of(game_of_level(level, path), options.player)]

    def folder_courses(
        self, folder: Path, files: Sequence[Path], options: PlayOptions
    ) -> Sequence[Course]:
        return courses_in(folder, options.player)

    def replay(self, attempt: Play) -> Replay:
        boards = grids.boards(attempt)
        centres = {grids.cell_part(place): middle(place) for place in boards[0].places}
        extent = drawing.extent_of(boards[0])
        return Replay(attempt, extent, lambda step: drawing.still_layers(boards[step]), centres)
