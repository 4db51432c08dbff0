"""Drives the player's window with the studio's driver."""

from contextlib import contextmanager

from PySide6.QtCore import QTimer

from hre_studio.app import KINDS
from hre_studio.ui.editor.play_options import PlayOptions
from hre_studio.ui.player.courses import courses_at
from hre_studio.ui.player.window import PlayWindow
from tests.support.window import Studio, wait_until


class Player(Studio):
    def __init__(self, window):
        self.window, self.gestures = window, 0
        self.asked, self._answers, self._surprises, self._answering = [], [], [], set()
        self._watch = QTimer(window, interval=5)
        self._watch.timeout.connect(self._answer_dialog)
        window.setGeometry(0, 0, 1280, 720)
        window.show()
        self.activate()
        self.settle()

    @classmethod
    def of(cls, studio, path, rules=None, **options):
        courses = courses_at(path, KINDS, PlayOptions(**options))
        studio.workbench._close_player()
        studio.workbench.player = PlayWindow(KINDS, studio.services, courses, rules or {})
        return cls(studio.workbench.player)

    @contextmanager
    def answering(self, *answers):
        self._watch.start()
        with super().answering(*answers):
            yield
        self._watch.stop()
        assert not self._surprises, self._surprises

    @property
    def workbench(self):
        return self.window

    @property
    def tab(self):
        return self.window.editor and self.window

    @property
    def captions(self):
        levels = self.window.picker.list
        return [levels.item(row).text() for row in range(levels.count())]

    def win_circuit(self, solution):
        level, closed = self.level, self.editor.game.closed
        for id_, digit in zip(level.switches, solution, strict=True):
            if (id_ in closed) != (digit == "1"):
                self.click((level.elements[id_].x, level.elements[id_].y))
        self.key("Ctrl+Return")
        wait_until(lambda: self.editor.header.message.full_text.startswith("Solved"))
