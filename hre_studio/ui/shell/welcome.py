"""What an empty window shows: New, Open and the bundled levels."""

from PySide6.QtCore import QModelIndex, QSize, QSortFilterProxyModel, Qt, Signal
from PySide6.QtWidgets import QFrame, QListView, QPushButton, QTabBar

from hre_studio.ui.kind import Kinds, LevelKind
from hre_studio.ui.panels.shelf import KIND, PATH, Shelf
from hre_studio.ui.widgets import column, label, row


class Welcome(QFrame):
    command_chosen = Signal(str)
    bundled_chosen = Signal(object)

    def __init__(self, kinds: Kinds, bundled: Shelf) -> None:
        super().__init__()
        self.setObjectName("welcome")
        self.buttons: dict[str, QPushButton] = {}
        kinds = [kind for kind in kinds if isinstance(kind, LevelKind)]
        for kind in kinds:
            self._add_button(f"new-{kind.name}", f"New {kind.name} level").setObjectName("primary")
        for kind in kinds:
            self._add_button(f"starter-{kind.name}", f"{kind.name.capitalize()} starter")
        self._add_button("open", "Open…")
        self.tiles = tiles = QListView(uniformItemSizes=True)
        tiles.setAccessibleName("Bundled levels")
        tiles.setObjectName("tiles")
        course = QSortFilterProxyModel(self)
        course.setSourceModel(bundled)
        course.setFilterRole(KIND)
        tiles.setModel(course)
        self.courses = QTabBar()
        self.courses.setExpanding(False)
        self.courses.setAccessibleName("Courses")
        self.courses.currentChanged.connect(lambda at: course.setFilterFixedString(kinds[at].name))
        for kind in kinds:
            self.courses.addTab(f"{kind.name.capitalize()} course")
        tiles.setViewMode(QListView.ViewMode.IconMode)
        tiles.setMovement(QListView.Movement.Static)
        tiles.setResizeMode(QListView.ResizeMode.Adjust)
        tiles.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        tiles.setIconSize(QSize(160, 100))
        tiles.setGridSize(QSize(176, 148))
        tiles.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        tiles.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        tiles.clicked.connect(self._open)
        tiles.activated.connect(self._open)
        heading = column(
            label("HRE Studio", "display"),
            label("Design, debug and playtest circuit and grid levels.", "note"),
        )
        buttons = row(*self.buttons.values(), None, spacing=8)
        examples = row(
            label("Or start from a copy of a bundled level", "section"),
            self.courses,
            None,
            spacing=14,
        )
        self.setLayout(page := column(heading, buttons, examples, tiles, spacing=14))
        page.setContentsMargins(24, 18, 12, 0)

    def _add_button(self, command: str, text: str) -> QPushButton:
        self.buttons[command] = button = QPushButton(text)
        button.clicked.connect(lambda: self.command_chosen.emit(command))
        return button

    def _open(self, index: QModelIndex) -> None:
        self.bundled_chosen.emit(index.data(PATH))
