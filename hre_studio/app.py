"""Starts the studio or the player's window, and names the kinds of file."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from hre_studio import NAME
from hre_studio.core import stores, tuning
from hre_studio.core.problems import Refusal
from hre_studio.grid.solver.kernel.cache import compile_in_advance
from hre_studio.ui.circuit.kind import CircuitKind
from hre_studio.ui.editor.kind import Kinds, level_kinds_in
from hre_studio.ui.editor.play_options import PlayOptions
from hre_studio.ui.editor.services import Services
from hre_studio.ui.grid.kind import GridKind
from hre_studio.ui.grid.pack.kind import PackKind
from hre_studio.ui.jobs.timers import repeating
from hre_studio.ui.player.courses import courses_at
from hre_studio.ui.player.window import PlayWindow
from hre_studio.ui.results.kind import ResultsKind
from hre_studio.ui.shell.workbench import Workbench
from hre_studio.ui.storage.log import logging_to
from hre_studio.ui.study.kind import StudyKind
from hre_studio.ui.study.lists.kind import ListKind

_CIRCUITS = CircuitKind()
_EDITED: Kinds = _CIRCUITS, GridKind(), ListKind(), StudyKind(_CIRCUITS), PackKind()
LEVEL_KINDS = level_kinds_in(_EDITED)
KINDS: Kinds = *_EDITED, ResultsKind(LEVEL_KINDS)

GiveUp = Callable[[str], None]
"""Gets the cause if Qt cannot open a display, and must end the process."""
_INTERRUPTED = 130
_COMPILE_AFTER_MS = 2000
"""Opening the first files comes first."""


def build_workbench(app: QApplication, home: Path) -> Workbench:
    return Workbench(KINDS, Services(app, home))


def run_studio(paths: Sequence[Path], encoding: str, give_up: GiveUp) -> int:
    app, on_interrupt = _application(give_up), _catch_interrupts()
    with logging_to(stores.home()):
        workbench = build_workbench(app, stores.home())
        on_interrupt.callback(workbench.abandon)
        sys.excepthook = workbench.crashes.excepthook
        workbench.window.show()
        QTimer.singleShot(0, workbench, lambda: workbench.start(paths, encoding))
        QTimer.singleShot(_COMPILE_AFTER_MS, workbench, compile_in_advance)
        with tuned(app):
            return app.exec()


def run_player(
    path: Path, options: PlayOptions, rules: Mapping[str, object], give_up: GiveUp
) -> int:
    """Runs the player's window. Raises `LevelError`, `OSError` or `Refusal` if it cannot."""
    courses = courses_at(path, KINDS, options)
    if courses[0].fault:
        raise Refusal(courses[0].fault)
    for course in courses:
        for warning in filter(None, (course.fault, *course.warnings)):
            print(f"Warning: {warning}", file=sys.stderr)
    app, on_interrupt = _application(give_up), _catch_interrupts()
    with logging_to(stores.home()):
        services = Services(app, stores.home())
        on_interrupt.callback(services.stop)
        window = PlayWindow(KINDS, services, courses, rules)
        on_interrupt.callback(window.close)
        window.show()
        try:
            with tuned(app):
                return app.exec()
        finally:
            services.stop()


def _application(give_up: GiveUp) -> QApplication:
    said: list[str] = []

    def listen(severity: QtMsgType, _: QMessageLogContext, message: str) -> None:
        if severity == QtMsgType.QtFatalMsg:
            causes = (line for line in said if "locale" not in line)
            give_up(f"Qt finds no display ({next(causes, message).splitlines()[0].strip()})")
        said.append(message)

    qInstallMessageHandler(listen)
    app = QApplication([*sys.argv[:1], "-style", "Fusion"])  # Quicker than `setStyle`.
    qInstallMessageHandler(None)
    app.setApplicationName(NAME)
    tuning.stop_automatic_collection()  # Workers start with the window, before `tuned` takes over.
    return app


def _catch_interrupts() -> ExitStack:
    """Ctrl-C then runs the stack's callbacks from the event loop, and ends the process.

    Qt would swallow an exception, and a nested loop may wait for a worker that has stopped.
    """
    callbacks = ExitStack()

    def end() -> None:
        callbacks.close()
        os._exit(_INTERRUPTED)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, end))
    return callbacks


@contextmanager
def tuned(app: QApplication) -> Iterator[None]:
    """Applies the window's tuning, and collects garbage from the event loop."""
    tuning.switch_threads_quickly()
    tuning.stop_automatic_collection()
    tuning.freeze_startup_objects()
    collector = repeating(app, tuning.collect_due_garbage, tuning.COLLECTION_INTERVAL_MS)
    collector.start()
    try:
        yield
    finally:
        collector.stop()
        gc.unfreeze()
