"""Tells the shell how to open, check, draw, edit and play circuit levels."""

from collections.abc import Callable
from pathlib import Path

from hre_studio import formats
from hre_studio.circuit.analysis import Analysis
from hre_studio.circuit.checks.game_limits import name_clashes
from hre_studio.circuit.checks.review import review
from hre_studio.circuit.model import format
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.structure import structural_problems
from hre_studio.circuit.repair.quick_fixes import quick_fix_for
from hre_studio.circuit.report_row import REPORT_KIND
from hre_studio.core.bundled import RESOURCES
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.files import UTF8
from hre_studio.core.problems import LevelError, Problem
from hre_studio.core.report import ReportKind
from hre_studio.core.wording import counted
from hre_studio.results.record import Play
from hre_studio.ui.circuit import menus
from hre_studio.ui.circuit.create.commands import MAKERS
from hre_studio.ui.circuit.create.import_export import import_file
from hre_studio.ui.circuit.design.editor import CircuitEditor
from hre_studio.ui.circuit.playtest.editor import CircuitPlaytest
from hre_studio.ui.circuit.playtest.replay import replay
from hre_studio.ui.circuit.view import drawing, illustration
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import CheckResult, LevelKind
from hre_studio.ui.editor.picture_options import Illustration, PictureOptions
from hre_studio.ui.editor.play_options import PlayItem
from hre_studio.ui.editor.replay import Replay
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import Picture, Rect


class CircuitKind(LevelKind[Level]):
    name = "circuit"
    icon = "gate-and"
    menu = menus.MENU
    new_shortcut = "Ctrl+N"
    details_title = "Analysis"
    hidden_facts = ("closed_at_start",)
    format = formats.CIRCUIT
    has_encodings = True
    has_ticks = False
    makers = MAKERS
    importers = dict.fromkeys(formats.IMPORTED, import_file)

    def report_kind(self) -> ReportKind:
        return REPORT_KIND

    def blank(self) -> Level:
        return Level()

    def starter(self) -> Level:
        return format.load(RESOURCES / "starters" / "circuit.txt")

    def from_bytes(self, data: bytes, encoding: str = UTF8) -> Level:
        return format.from_bytes(data, encoding)

    def to_bytes(self, level: Level) -> bytes:
        return format.to_bytes(level)

    def ready_to_save(self, level: Level) -> tuple[Level, list[str]]:
        return format.ready_to_save(level)

    def review(
        self, level: Level, path: Path | None, checkpoint: Checkpoint, options: object = None
    ) -> CheckResult[Level]:
        found = review(level, checkpoint)
        problems = found.problems + (_name_clash(path) if path else [])
        return CheckResult.of(level, problems, _summary(level, found.analysis), quick_fix_for)

    def picture(self, level: Level) -> Picture:
        """Draws the player's view, so that a thumbnail gives nothing away."""
        places = [(e.x, e.y) for e in level.elements.values() if drawing.FRAME.holds((e.x, e.y))]
        drawn = drawing.layers(drawing.route_wires(level), drawing.unpowered(level), designer=False)
        return Picture.of(Rect.around(places, 80) if places else drawing.FRAME, *drawn.values())

    def illustrate(
        self,
        level: Level,
        options: PictureOptions,
        checkpoint: Checkpoint = never_cancel,
        progress: Callable[[int], None] | None = None,
    ) -> Illustration:
        return illustration.illustrate(level, options, checkpoint)

    def require_playable(self, level: Level) -> None:
        if problems := structural_problems(level):
            raise LevelError(problems)

    def editor(self, document: Document[Level], services: Services) -> Editor[Level]:
        return CircuitEditor(document, services)

    def playtest(self, level: Level, services: Services, item: PlayItem) -> CanvasEditor[Level]:
        return CircuitPlaytest(level, services, item)

    def replay(self, attempt: Play) -> Replay:
        return replay(attempt)


def _name_clash(path: Path) -> list[Problem]:
    stem = path.name.casefold().removesuffix(format.SUFFIX)
    alike = (other for other in path.parent.glob("*") if other.name.casefold().startswith(stem))
    levels = (
        o for o in alike if o != path and o.is_file() and formats.of_found(o) is formats.CIRCUIT
    )
    clash = name_clashes([path, *levels]).get(path)
    return [clash] if clash else []


def _summary(level: Level, analysis: Analysis | None) -> str:
    if analysis is None:
        return "Fix the errors to see solutions"
    if not level.objectives:
        return "No objective yet"
    if analysis.count is None:
        return "Too complex to count"
    if analysis.min_flips is None:
        return "No solution"
    return f"{counted(analysis.count, 'solution')}, {counted(analysis.min_flips, 'click')}"
