"""Starts the studio: the application, its two kinds of level, and the window."""

import gc
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from hre_studio.ui import storage
from hre_studio.ui.circuit.kind import CircuitKind
from hre_studio.ui.grid.kind import GridKind
from hre_studio.ui.look import Look
from hre_studio.ui.services import Services
from hre_studio.ui.settings import Settings
from hre_studio.ui.shell.crash import CrashReporter
from hre_studio.ui.shell.window import NAME, MainWindow
from hre_studio.ui.stamps import Stamps

KINDS = (CircuitKind(), GridKind())
_COLLECT_MS = 250


def build_window(app: QApplication, home: Path) -> MainWindow:
    settings = Settings(home / "settings.json")
    look = Look(app, settings.get("theme", ""))
    return MainWindow(KINDS, Services(look, settings, Stamps(home / "stamps")), home)


def run_studio(paths: Sequence[Path], encoding: str, give_up: Callable[[str], None]) -> int:
    """`give_up` gets the cause if Qt cannot open a display, and must end the process."""
    app = _application(give_up)
    app.setApplicationName(NAME)
    app.setStyle("Fusion")
    # Each call from Qt into Python waits this long for a busy worker.
    sys.setswitchinterval(0.0005)
    window = build_window(app, storage.home())
    sys.excepthook = CrashReporter(window, window.recovery).excepthook
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, lambda: _abandon(window)))
    _collect_garbage_here(window)
    window.show()
    QTimer.singleShot(0, lambda: window.start(paths, encoding))
    return app.exec()


def _application(give_up: Callable[[str], None]) -> QApplication:
    said: list[str] = []

    def listen(severity: QtMsgType, _: QMessageLogContext, message: str) -> None:
        if severity == QtMsgType.QtFatalMsg:
            causes = (line for line in said if "locale" not in line)
            give_up(f"Qt finds no display ({next(causes, message).splitlines()[0].strip()})")
        said.append(message)

    qInstallMessageHandler(listen)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    return app


def _abandon(window: MainWindow) -> None:
    """A signal asks no questions: the next start offers what was unsaved."""
    window.recovery.write_now()
    window.shut_down(keep_copies=True)
    QApplication.exit(130)


def _collect_garbage_here(window: MainWindow) -> None:
    """A collection that a worker sets off would destroy Qt's objects on the wrong thread."""

    def collect() -> None:
        due = [count >= limit for count, limit in zip(gc.get_count(), (700, 10, 50), strict=True)]
        if any(due):
            gc.collect(max(generation for generation in range(3) if due[generation]))

    gc.disable()
    gc.freeze()
    timer = QTimer(window, interval=_COLLECT_MS)
    timer.timeout.connect(collect)
    timer.start()
