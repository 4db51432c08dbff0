"""The welcome page, with New, Open, the recent files and the bundled levels."""

from functools import partial

from PySide6.QtCore import QMargins, QSize, Qt, Signal, SignalInstance
from PySide6.QtGui import QHideEvent, QPixmapCache, QShowEvent
from PySide6.QtWidgets import QFrame, QListView, QSizePolicy, QTabBar

from hre_studio.core.bundled import COURSES, LEVELS
from hre_studio.ui.editor.kind import Kinds, level_kinds_in
from hre_studio.ui.editor.services import Services
from hre_studio.ui.panels.folder_model import PATH, FolderModel
from hre_studio.ui.widgets.basic import (
    Stretch,
    column,
    holding,
    label,
    named,
    push_button,
    row,
    show_as_tiles,
)

INVITATION = "Start a level, open one, or drop a file here."
_TILE = QSize(176, 140)
_OTHER_BUTTONS = {"example-study": "Example study", "open": "Open…", "open-folder": "Open folder…"}


class Welcome(QFrame):
    """The page that is shown while no tab is open."""

    command_chosen = Signal(str)
    bundled_chosen = Signal(object)
    recent_chosen = Signal(object)
    """Both carry a path."""

    def __init__(self, kinds: Kinds, services: Services) -> None:
        super().__init__()
        self.setObjectName("welcome")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._services, self.bundled = services, FolderModel(kinds, services, self)
        level_kinds = level_kinds_in(kinds)
        new = {f"new-{kind.name}": f"New {kind.format.noun}" for kind in level_kinds}
        new["new-study"] = "New study…"
        starters = {f"starter-{k.name}": f"{k.name.capitalize()} starter" for k in level_kinds}
        self.buttons = {
            id_: push_button(
                text, partial(self.command_chosen.emit, id_), "primary" if id_ in new else ""
            )
            for id_, text in (new | starters | _OTHER_BUTTONS).items()
        }
        self.recent_files = FolderModel(kinds, services, self)
        self.recent = _tiles("Recent files", self.recent_files, self.recent_chosen)
        self.recent.setFixedHeight(_TILE.height() + 12)
        self.recent.setWrapping(False)
        self._recent_part = holding(column(label("Recent files", "section"), self.recent))
        self.recent_files.scanned.connect(self._show_recent)

        self.tiles = _tiles("Bundled levels", self.bundled, self.bundled_chosen)
        self.courses = named(QTabBar(expanding=False), "Courses")
        for course in COURSES:
            self.courses.addTab(f"{course.capitalize()} course")
        self.courses.currentChanged.connect(self._show_course)
        self.bundled.scanned.connect(self._show_course)

        names = " and ".join(kind.name for kind in level_kinds)
        heading = column(
            label("HRE Studio", "display"),
            label(f"Design, debug and playtest {names} levels.", "note"),
        )
        buttons = row(*self.buttons.values(), None, spacing=8)
        invitation = label("Start from a copy of a bundled level", "section")
        examples = column(row(invitation, self.courses, None, spacing=14), self.tiles)
        parts = heading, buttons, self._recent_part, Stretch(examples)
        self.setLayout(column(*parts, margin=QMargins(24, 18, 12, 0), spacing=14))
        self._recent_part.hide()

    def showEvent(self, event: QShowEvent, /) -> None:
        self.list_recent()

    def hideEvent(self, event: QHideEvent, /) -> None:
        self.recent_files.show_levels(())
        QPixmapCache.clear()  # Qt keeps a scaled copy of each thumbnail, even of one that is gone.

    def list_recent(self) -> None:
        if self.isVisible():
            self.recent_files.show_levels(self._services.recent)
            self._recent_part.setVisible(bool(self._services.recent))

    def _show_recent(self) -> None:
        self._recent_part.setVisible(self.recent_files.rowCount() > 0)

    def _show_course(self) -> None:
        course = LEVELS / COURSES[self.courses.currentIndex()]
        self.tiles.setRootIndex(self.bundled.index_of(course))


def _tiles(name: str, model: FolderModel, chosen: SignalInstance) -> QListView:
    tiles = named(QListView(gridSize=_TILE), name, "tiles")
    tiles.setModel(model)
    tiles.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
    show_as_tiles(tiles)
    tiles.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    tiles.setIconSize(QSize(160, 100))
    tiles.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    for signal in (tiles.clicked, tiles.activated):
        signal.connect(lambda index: chosen.emit(index.data(PATH)))
    return tiles
