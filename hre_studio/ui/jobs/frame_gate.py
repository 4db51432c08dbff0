"""Lets the window finish a frame before the workers go on.

They share the GIL with it, so a busy worker would make each frame take twice as long.
"""

import threading
import time

from PySide6.QtCore import QObject

from hre_studio.ui.jobs.timers import repeating

_LONGEST_SECONDS = 0.3
"""It covers the frames of the largest edit. Beyond it, the window may be waiting for a job."""
_TURNS_TO_PAINT = 2
"""In one turn of the event loop the scene notices a change, and in the next it is painted."""


class FrameGate(QObject):
    """Holds workers at their checkpoints until the window has painted."""

    def __init__(self) -> None:
        super().__init__()
        self._released = threading.Event()
        self._until, self._turns = 0.0, 0
        self._timer = repeating(self, self._count_turn)

    def claim(self) -> None:
        """Announces a frame. Call it on the window's thread, before the change to be shown."""
        self._released.clear()
        self._until, self._turns = time.monotonic() + _LONGEST_SECONDS, _TURNS_TO_PAINT
        self._timer.start()

    def wait(self, not_before: float) -> None:
        """Blocks a worker's thread while a frame is due."""
        if (until := self._until) and not_before < (now := time.monotonic()) < until:
            self._released.wait(until - now)

    def release(self) -> None:
        self._timer.stop()
        self._until = 0
        self._released.set()

    def _count_turn(self) -> None:
        self._turns -= 1
        if not self._turns:
            self.release()
