"""The buttons in the status bar that open and close the docks below the canvas."""

from collections.abc import Collection
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QToolButton, QWidget

from hre_studio.ui.editor.kind import CheckResult
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import named, row
from hre_studio.ui.window.actions import Actions
from hre_studio.ui.window.menus import DOCKS

_NAMES = "timeline", "problems", "source", "attempts"


class DockButtons(QWidget):
    """Has a button for each of those docks that the editor in front can fill."""

    def __init__(self, actions: Actions, look: Look) -> None:
        super().__init__()
        self._look = look
        self.buttons = {name: QToolButton() for name in _NAMES}
        for name, button in self.buttons.items():
            named(button, "", "dockButton", tip=f"Show or hide {DOCKS[name]}")
            button.setCheckable(True)
            button.setText(DOCKS[name])
            button.setIconSize(QSize(12, 12))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(actions[f"show-{name}"].trigger)
            actions[f"show-{name}"].toggled.connect(button.setChecked)
        self.setLayout(row(*self.buttons.values(), spacing=2))

    def offer(self, names: Collection[str]) -> None:
        for name, button in self.buttons.items():
            button.setVisible(name in names)

    def show_problems(self, title: str, report: CheckResult[Any] | None) -> None:
        icon = QIcon()
        if report and report.problems:
            name, colour = ("close-circle", "error") if report.errors else ("alert", "warning")
            icon = self._look.icon(name, colour)
        self.buttons["problems"].setText(title)
        self.buttons["problems"].setIcon(icon)
