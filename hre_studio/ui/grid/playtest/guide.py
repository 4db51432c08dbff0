"""Explains a part to the player, with a small board on which it works."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QToolButton

from hre_studio.grid.model.level import Level
from hre_studio.grid.packs.guide import part_guides
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import Rect
from hre_studio.ui.grid.design.toolbox import icon_of
from hre_studio.ui.grid.playtest.widgets import GameButton
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.grid.view.geometry import CELL
from hre_studio.ui.grid.view.signals import QueueLayout
from hre_studio.ui.storage.settings import Settings
from hre_studio.ui.widgets.basic import IconButton, column, holding, label, named, row, scrolling

_WIDTH, _ACROSS = 280, 6


def _known_parts(settings: Settings, player: str) -> list[object]:
    """Returns the parts that a player has been shown."""
    by_player: dict[str, object] = settings.get("known_parts", {})
    return own if isinstance(own := by_player.get(player), list) else []


def keep_known_parts(settings: Settings, player: str, parts: Collection[object]) -> None:
    by_player: dict[str, object] = settings.get("known_parts", {})
    settings.update(known_parts=by_player | {player: [p for p in part_guides() if p in parts]})


class _Example(GridCanvas):
    """A board that plays by itself, and takes no input."""

    is_designer = False

    def __init__(self, services: Services) -> None:
        super().__init__(Document(Level()), services)
        self.runner.speed = 0.5
        self.view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setAcceptDrops(False)
        self.view.setAccessibleName("Example")
        self.view.setFixedHeight(128)

    def extent(self) -> Rect:
        queue = QueueLayout(self.level)
        height = max(self.level.height * CELL, queue.unit + queue.pitch * len(queue.channels))
        return Rect(-26, -26, queue.box.x + queue.box.width + 36, height + 38)

    def show_board(self, level: Level) -> None:
        self.document.commit("Show example", level)
        self.fit()
        self.redraw()
        self.runner.seek(0)


class PartGuidePanel(QFrame):
    """Shows one part at a time. It opens by itself on those that are new to the player."""

    closed = Signal()

    def __init__(self, services: Services, parts: Sequence[str], player: str) -> None:
        super().__init__()
        self.setObjectName("gameSide")
        self.setFixedWidth(_WIDTH)
        self._look, self._settings, self._player = services.look, services.settings, player
        known = _known_parts(self._settings, player)
        self.new_parts = [part for part in parts if part not in known]
        self.part = ""
        self.example = _Example(services)
        self._caption, self.name = label(style="gameCaption"), label(style="gameHeading")
        self.text = label(style="gameText", wrap=True)
        self.tabs = {part: QToolButton() for part in parts}
        tabs = QGridLayout()
        tabs.setSpacing(1)
        tabs.setAlignment(Qt.AlignmentFlag.AlignLeft)
        for index, (part, tab) in enumerate(self.tabs.items()):
            tab.setIconSize(QSize(28, 28))
            tab.setCheckable(True)
            named(tab, part_guides()[part].name, tip=part_guides()[part].name)
            tab.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            tab.clicked.connect(lambda _=False, part=part: self.explain(part))
            tabs.addWidget(tab, *divmod(index, _ACROSS))
        self.go_on = GameButton(services.look, "", "", self._go_on)
        close = IconButton(services.look, "close", "Close", self.dismiss)
        close.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        body = holding(column(self.name, self.example.view, self.text, None, tabs, spacing=8))
        top = row(self._caption, None, close)
        self.setLayout(column(top, scrolling(body), self.go_on, margin=14, spacing=8))
        services.look.changed.connect(self._recolour)
        self._recolour()

    def explain(self, part: str) -> None:
        self.part, guide, new = part, part_guides()[part], self.new_parts
        place = f", {new.index(part) + 1} of {len(new)}" if part in new and new[1:] else ""
        self._caption.setText(f"New part{place}".upper() if part in new else "PARTS")
        self.name.setText(guide.name)
        self.text.setText(guide.text)
        self.go_on.relabel("", "Next Part" if part in new[:-1] else "Got It")
        for each, tab in self.tabs.items():
            tab.setChecked(each == part)
        self.example.show_board(guide.example)
        self.show()
        if self.isVisible():
            self.example.runner.play()

    def dismiss(self) -> None:
        """Closes it. The level's parts then count as known."""
        if self.new_parts:
            known = _known_parts(self._settings, self._player)
            keep_known_parts(self._settings, self._player, [*known, *self.new_parts])
        self.new_parts = []
        self.hide()
        self.closed.emit()

    def stop(self) -> None:
        self.hide()
        self.example.document.release()
        self.example.close()

    def showEvent(self, event: QShowEvent, /) -> None:
        self.example.runner.play()

    def hideEvent(self, event: QHideEvent, /) -> None:
        self.example.suspend()

    def _go_on(self) -> None:
        if self.part in self.new_parts[:-1]:
            self.explain(self.new_parts[self.new_parts.index(self.part) + 1])
        else:
            self.dismiss()

    def _recolour(self) -> None:
        for part, tab in self.tabs.items():
            tab.setIcon(self._look.picture(icon_of(part)))
