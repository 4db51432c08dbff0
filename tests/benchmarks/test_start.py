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
FURNISHED = """
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QGraphicsView, QTreeView

app, window = QApplication(), QMainWindow()
for _ in range(8):
    menu = window.menuBar().addMenu("Menu")
    for _ in range(20):
        menu.addAction("Action")
for area in [Qt.LeftDockWidgetArea, Qt.RightDockWidgetArea] * 5:
    dock = QDockWidget("Dock")
    dock.setWidget(QTreeView())
    window.addDockWidget(area, dock)
window.setCentralWidget(QGraphicsView())
window.resize(1280, 720)
window.show()
app.exec()
"""
"""What Qt alone takes for as many menus and docks as the studio has."""
STUDIO = "from hre_studio.cli import main; main([])"


def test_start(process, figure, tmp_path):
    def starting(program):
        command = sys.executable, "-c", END_WHEN_SHOWN + program
        return lambda: process(*command, HRE_STUDIO_HOME=str(tmp_path))

    empty, furnished, ours = medians(*map(starting, (EMPTY, FURNISHED, STUDIO)), rounds=15)
    result = f"{ours:.0f} ms, {ours / empty:.1f} x"
    baseline = f"{empty:.0f} ms; with docks {furnished / empty:.1f} x"
    figure("Start to a usable window", result, baseline, "2 x", ours <= 2 * empty)
