"""The buttons of the player's screen."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton

from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import restyle


class GameButton(QPushButton):
    """A large button whose icon follows the theme. A click leaves the focus on the board."""

    def __init__(
        self,
        look: Look,
        icon: str,
        text: str,
        action: Callable[[], object],
        *,
        is_primary: bool = False,
    ) -> None:
        super().__init__()
        self.setIconSize(QSize(20, 20))
        self._look = look
        self._shown: tuple[str, str, bool] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: action())
        look.changed.connect(self._recolour)
        self.relabel(icon, text, is_primary=is_primary)

    def relabel(self, icon: str, text: str, *, is_primary: bool = False) -> None:
        if self._shown != (icon, text, is_primary):
            self._shown = icon, text, is_primary
            self.setText(f" {text}" if text and icon else text)
            restyle(self, "gamePrimary" if is_primary else "gameButton")
            self._recolour()

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def _recolour(self) -> None:
        if self._shown and (icon := self._shown[0]):
            self.setIcon(self._look.icon(icon, "on_accent" if self._shown[2] else "text"))
