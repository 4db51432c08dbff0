"""The dialog of File > Publish for the Web."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from hre_studio import formats
from hre_studio.core.bundled import LEVELS
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import write_atomically
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import counted, listed
from hre_studio.grid.model.level import Level
from hre_studio.grid.packs.game import Game, UnsavedEdits, game_of, game_of_level, open_game
from hre_studio.grid.web.page import Publication, publish
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.services import Services
from hre_studio.ui.grid.pack.placed import PlacedPack
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import Stretch, row
from hre_studio.ui.widgets.choosers import narrow_combo, pick_target
from hre_studio.ui.widgets.error_text import cause_of
from hre_studio.ui.widgets.task import Run
from hre_studio.ui.widgets.write_dialog import WriteDialog

_ABOUT = (
    "Writes one HTML file that plays a grid level, a folder of them or a pack in any browser, "
    "with no server. It holds none of your solutions, only the hint cells that a pack allows."
)
_UNSAVED = "It holds your unsaved edits of {}. Save them: solutions are judged by the saved files."
_FORMATS = dict.fromkeys(formats.GAME_PAGE.extensions, "Web page")
_MOST_WARNINGS = 3


class GameSource(NamedTuple):
    """Something that can be published."""

    label: str
    path: Path
    """Where it is, or would be if it were saved."""
    read: Callable[[Checkpoint, UnsavedEdits], Game]


def _saved(noun: str, path: Path) -> GameSource:
    return GameSource(f"{noun}: {path.name}", path, partial(open_game, path))


def _open_source(document: Document[Any], services: Services) -> GameSource | None:
    """Returns the document as it is in its tab, if it is a grid level or a pack."""
    path = document.path or services.usual_folder(None) / document.name
    level = document.level
    if isinstance(level, Level):
        title = f"This level: {document.name}"
        return GameSource(title, path, lambda check, _: game_of_level(level, path, check))
    if isinstance(level, PlacedPack):
        return GameSource(f"This pack: {document.name}", path, partial(game_of, *level))
    return None


class PublishDialog(WriteDialog):
    """Asks what to publish, writes its page, and offers to play it."""

    def __init__(
        self, parent: QWidget, services: Services, document: Document[Any] | None, folder: Path
    ) -> None:
        super().__init__(
            parent, services.tasks, "Publish for the Web", "&Publish…", "Play in &Browser"
        )
        self._services, self._folder = services, folder
        self._sources: list[GameSource] = []
        self.source = narrow_combo("What to publish", 20)
        file = dialogs.plain_button("Pack or &Level…", self._choose_file)
        other_folder = dialogs.plain_button("&Folder…", self._choose_folder)
        self._arrange(_ABOUT, row(Stretch(self.source), file, other_folder, spacing=8))
        self.resize(640, 280)
        self.write_button.clicked.connect(self._publish)
        self.source.currentIndexChanged.connect(self._start_over)
        self._add(_saved("Folder", folder))
        if source := document and _open_source(document, services):
            self._add(source)

    def _add(self, source: GameSource) -> None:
        self._sources.append(source)
        self.source.addItem(source.label)
        self.source.setCurrentIndex(len(self._sources) - 1)

    def _start_over(self) -> None:
        self._written = None
        self.task.say("")
        self._show_state()

    def _show_state(self) -> None:
        super()._show_state()
        self._grow_to_fit()

    def _choose_file(self) -> None:
        patterns = "Packs and grid levels (*.json)"
        for path in dialogs.pick_files(self, self.windowTitle(), self._folder, patterns):
            self._add(_saved("File", path))

    def _choose_folder(self) -> None:
        if folder := dialogs.pick_folder(self, self.windowTitle(), self._folder):
            self._add(_saved("Folder", folder))

    def _publish(self) -> None:
        source = self._sources[self.source.currentIndex()]
        is_bundled = source.path.is_relative_to(LEVELS)
        place = self._services.usual_folder(None) if is_bundled else source.path.parent
        start = place / f"{formats.split_name(source.path)[0] or 'index'}.html"
        if not (target := pick_target(self, start, _FORMATS, self.task)):
            return

        unsaved = self._services.unsaved_edits()

        def work(run: Run) -> str:
            formats.require_replaceable(target, formats.GAME_PAGE)
            try:
                game = source.read(run.checkpoint, unsaved)
                page = publish(game, run.checkpoint)
            except LevelError as error:
                raise Refusal(f"Nothing was written.\n{cause_of(error)}") from None
            run.checkpoint()
            write_atomically(target, page.html)
            files = (each.path for each in game.levels.values())
            return _told(target, page, [file.name for file in files if file.resolve() in unsaved])

        self._start("Checking the levels…", target, work)


def _told(target: Path, page: Publication, unsaved: list[str]) -> str:
    lines = [f"Wrote {target.name}: {page.summary}."]
    if unsaved:
        names = listed(unsaved) if len(unsaved) <= _MOST_WARNINGS else f"{len(unsaved)} levels"
        lines.append(_UNSAVED.format(names))
    lines += (f"Warning: {warning.message}" for warning in page.warnings[:_MOST_WARNINGS])
    if more := page.warnings[_MOST_WARNINGS:]:
        lines.append(f"And {counted(len(more), 'more warning')}.")
    return "\n".join(lines)
