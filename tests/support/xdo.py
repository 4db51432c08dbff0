"""The X server's own pointer, which a drag from the Toolbox needs to be a real one."""

import shutil
import subprocess

import pytest
from PySide6.QtGui import QGuiApplication

from tests.support.window import wait_until


def _run(studio, *words):
    if not shutil.which("xdotool") or QGuiApplication.platformName() != "xcb":
        pytest.skip("needs X11 and xdotool")
    process = subprocess.Popen(["xdotool", *map(str, words)])
    wait_until(lambda: process.poll() is not None, "xdotool")
    studio.settle()


def drag(studio, start, end):
    """Between two points of the screen."""
    studio.gestures += 1
    words = ["mousemove", start.x(), start.y(), "sleep", 0.05, "mousedown", 1]
    for part in (0.2, 0.5, 0.9, 1):
        point = start + (end - start) * part
        words += "sleep", 0.04, "mousemove", point.x(), point.y()
    _run(studio, *words, "sleep", 0.1, "mouseup", 1, "sleep", 0.05)


def drop_tool(studio, label, point):
    tools, view = studio.docks.toolbox.list, studio.editor.view
    start = tools.viewport().mapToGlobal(tools.visualRect(studio.tool_index(label)).center())
    before = studio.level
    drag(studio, start, view.viewport().mapToGlobal(view.to_view(point)))
    wait_until(lambda: studio.level is not before, f"the drop of {label}")
    studio.settle()


def park(studio):
    """A pointer that rests over a window would send it events of its own."""
    _run(studio, "mousemove", 1279, 719)
