"""From the start of the process until its window has been painted and waits for input."""

import sys

from tests.support.timing import medians

END_WHEN_SHOWN = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

def end_when_shown(app, run=QApplication.exec):
    def look():
        if any(window.isExposed() for window in app.topLevelWindows()):
            app.processEvents()
            os._exit(0)
    timer = QTimer(interval=0, timeout=look)
    timer.start()
    run()

QApplication.exec = end_when_shown
"""
EMPTY = "app = QApplication(); window = QMainWindow(); window.show(); app.exec()"
STUDIO = "from hre_studio.cli import main; main([])"


def test_start(process, figure, tmp_path):
    def starting(program):
        command = sys.executable, "-c", END_WHEN_SHOWN + program
        return lambda: process(*command, HRE_STUDIO_HOME=str(tmp_path))

    empty, ours = medians(starting(EMPTY), starting(STUDIO))
    result = f"{ours:.0f} ms, {ours / empty:.1f} x"
    figure("Start to a usable window", result, f"{empty:.0f} ms", "2 x", ours <= 2 * empty)
