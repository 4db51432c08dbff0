"""Connects packs to the studio's windows."""

from collections.abc import Callable, Sequence
from pathlib import Path

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import UTF8
from hre_studio.core.problems import Problem, QuickFix, Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.packs import checks, edits, format
from hre_studio.grid.packs.game import game_of
from hre_studio.grid.packs.quick_fixes import quick_fix_for
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.dock_layout import DockLayout
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import CheckResult, FileKind, Origin
from hre_studio.ui.editor.play_options import Course, PlayOptions
from hre_studio.ui.editor.play_session import PlaySession
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid.game.courses import course_of
from hre_studio.ui.grid.game.session import GameSession
from hre_studio.ui.grid.pack import menus, placed
from hre_studio.ui.grid.pack.editor import PackEditor
from hre_studio.ui.grid.pack.placed import PlacedPack
from hre_studio.ui.widgets.commands import Command


class PackKind(FileKind[PlacedPack]):
    """The kind of file that is a pack of grid levels."""

    name = "pack"
    icon = "book-open-variant"
    menu = menus.MENU
    details_title = "Parts"
    refers_to_files = True
    format = formats.PACK

    def dock_layout(self, mode: str) -> DockLayout:
        return super().dock_layout(mode)._replace(left_width=210, right_width=270)

    def templates(self) -> dict[Command, Callable[[], PlacedPack]]:
        return {Command("new-pack", "Pack", icon=self.icon): self.blank}

    def title(self, level: PlacedPack) -> str:
        return level.pack.title

    def blank(self) -> PlacedPack:
        return PlacedPack(edits.new_pack(), Path.cwd())

    def gather(self, path: Path, content: bytes) -> bytes:
        return placed.with_folder(path.parent, content)

    def from_bytes(self, data: bytes, encoding: str = UTF8) -> PlacedPack:
        return placed.from_bytes(data)

    def to_bytes(self, level: PlacedPack) -> bytes:
        return placed.with_folder(level.folder, format.to_bytes(level.pack))

    def ready_to_save(self, level: PlacedPack) -> tuple[PlacedPack, list[str]]:
        """Notes each level's present fingerprint, by which it is found after a rename."""
        pack = game_of(*level).updated_pack()
        pairs = zip(level.pack.entries, pack.entries, strict=True)
        notes = [f"{old.file} is now {new.file}." for old, new in pairs if old.file != new.file]
        return level if pack == level.pack else level._replace(pack=pack), notes

    def write(
        self, level: PlacedPack, path: Path, origin: Origin, *, overwrite: bool
    ) -> tuple[PlacedPack, bytes]:
        level = level.moved_to(path.parent.absolute())
        data = self.to_bytes(level)
        if not overwrite:
            self._require_unchanged(path, origin, data)
        format.save(level.pack, path)
        return level, data

    def review(
        self, level: PlacedPack, path: Path | None, checkpoint: Checkpoint, options: object = None
    ) -> CheckResult[PlacedPack]:
        game = game_of(*level, checkpoint)

        def fix_for(_: PlacedPack, problem: Problem) -> QuickFix[PlacedPack] | None:
            fix = quick_fix_for(game, problem)
            return QuickFix(fix.label, lambda each: each.edited(fix.apply)) if fix else None

        summary = counted(len(level.pack.entries), "level")
        return CheckResult.of(level, checks.check(game, checkpoint), summary, fix_for)

    def picture(self, level: PlacedPack) -> Picture:
        chapters = range(len(level.pack.chapters))[:6]
        names = "\n".join(level.pack.chapter_title(index)[:24] for index in chapters)
        return Picture.of_text(names, 22)

    def courses(self, level: PlacedPack, path: Path, options: PlayOptions) -> Sequence[Course]:
        return [course_of(game_of(*level), options.player)]

    def session(self, level: PlacedPack, path: Path | None, services: Services) -> PlaySession:
        unsaved = services.unsaved_edits()
        game = services.files.wait_for(lambda check: game_of(*level, check, unsaved))
        if fault := course_of(game).fault:
            raise Refusal(fault)
        return GameSession(game, "", services)

    def editor(self, document: Document[PlacedPack], services: Services) -> Editor[PlacedPack]:
        return PackEditor(document, services)
