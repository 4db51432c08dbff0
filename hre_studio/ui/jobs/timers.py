"""Makes timers that belong to an object, and end with it. They wait for `start`."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def repeating(owner: QObject, action: Callable[[], object], ms: int = 0) -> QTimer:
    timer = QTimer(owner, interval=ms)
    timer.timeout.connect(action)
    return timer


def single_shot(owner: QObject, action: Callable[[], object], ms: int = 0) -> QTimer:
    timer = repeating(owner, action, ms)
    timer.setSingleShot(True)
    return timer
