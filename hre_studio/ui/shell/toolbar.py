"""The toolbar: files, history, the selection, the kind's own commands, the view and the mode."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import named
from hre_studio.ui.window.actions import Actions
from hre_studio.ui.window.menus import TOOLBAR, TOOLBAR_END


class ToolBar(QToolBar):
    """Shows the common commands, and those of the kind in front."""

    def __init__(self, actions: Actions, look: Look) -> None:
        super().__init__("Toolbar", movable=False, iconSize=QSize(18, 18))
        self.setObjectName("toolbar")
        self.toggleViewAction().setVisible(False)
        self._actions, self._look = actions, look
        popup = QToolButton.ToolButtonPopupMode.InstantPopup
        self.new = named(QToolButton(popupMode=popup), "New", tip="New")
        self.new.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.new.setMenu(actions.menus["&New"])
        self.addWidget(self.new)
        self._of_kinds = [id_ for id_, command in actions.commands.items() if command.in_toolbar]
        actions.add_to(self, (*TOOLBAR, *self._of_kinds))
        wide = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(QWidget(sizePolicy=wide))
        actions.add_to(self, TOOLBAR_END)
        for mode in ("design", "playtest"):
            self.button(mode).setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        look.changed.connect(self._recolour)
        self._recolour()

    def button(self, command: str) -> QToolButton:
        button = self.widgetForAction(self._actions[command])
        assert isinstance(button, QToolButton)
        return button

    def show_kind(self, menu_title: str) -> None:
        for id_ in self._of_kinds:
            self._actions[id_].setVisible(self._actions.top_menu[id_] == menu_title)

    def _recolour(self) -> None:
        self.new.setIcon(self._look.icon("file-plus-outline"))
