"""The studio's main window: menus, toolbar, status bar and welcome page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from hre_studio import NAME
from hre_studio.ui.editor.kind import Kinds
from hre_studio.ui.editor.services import Services
from hre_studio.ui.panels.folder_model import FOLDER_MIME
from hre_studio.ui.shell.toolbar import ToolBar
from hre_studio.ui.shell.welcome import Welcome
from hre_studio.ui.widgets.basic import fill_screen, fit_to_screen, local_files
from hre_studio.ui.window import menus
from hre_studio.ui.window.actions import Actions
from hre_studio.ui.window.status import StatusBar


class MainWindow(QMainWindow):
    """Holds the widgets around the tabs. The `Workbench` fills it and runs its commands."""

    file_dropped = Signal(object)

    def __init__(self, kinds: Kinds, services: Services) -> None:
        super().__init__()
        self.may_close: Callable[[], bool] = lambda: True
        self.commands = Actions(self, menus.all_menus(kinds), services)
        self.toolbar, self.status = ToolBar(self.commands, services.look), StatusBar(self)
        self.welcome, self.pages = Welcome(kinds, services), QStackedWidget()
        self.pages.addWidget(self.welcome)
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        self.setCentralWidget(self.pages)
        self.setWindowTitle(f"{NAME}[*]")
        self.setWindowIcon(services.look.logo())
        self.setAcceptDrops(True)
        if self.restoreGeometry(services.settings.state_of("geometry")):
            fit_to_screen(self)
        else:
            fill_screen(self)

    def closeEvent(self, event: QCloseEvent, /) -> None:
        event.setAccepted(self.may_close())

    def dragEnterEvent(self, event: QDragEnterEvent, /) -> None:
        data = event.mimeData()
        if local_files(data) and not data.hasFormat(FOLDER_MIME):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent, /) -> None:
        for path in local_files(event.mimeData()):
            # Later, since a dialog must not start inside a drop.
            QTimer.singleShot(0, self, partial(self.file_dropped.emit, path))
