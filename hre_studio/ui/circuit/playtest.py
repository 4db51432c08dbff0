"""A circuit as its player gets it: switches to click, and Confirm."""

import random
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from hre_studio.circuit.engine import State, closed_at_start, simulate
from hre_studio.circuit.level import Level
from hre_studio.core.wording import counted
from hre_studio.ui.canvas.gestures import Click, Gesture
from hre_studio.ui.canvas.tools import Pointer
from hre_studio.ui.circuit import hits
from hre_studio.ui.circuit.canvas import CircuitCanvas
from hre_studio.ui.commands import Handlers
from hre_studio.ui.document import Document
from hre_studio.ui.services import Services
from hre_studio.ui.widgets import ElidedLabel, label, restyle, row
from hre_studio.ui.worker import Latest

_TASK = "Light every bulb, and leave every sign dark."


class CircuitPlaytest(CircuitCanvas):
    is_designer = False

    def __init__(self, level: Level, services: Services) -> None:
        super().__init__(Document(level), services)
        self._job = Latest(services.engine)
        self.message, self.counts = ElidedLabel(), label(style="note")
        self.confirm_button, self.restart_button = QPushButton("Confirm"), QPushButton("Restart")
        self.confirm_button.setObjectName("primary")
        self.confirm_button.clicked.connect(self._confirm)
        self.restart_button.clicked.connect(self._restart)
        self.header = QFrame()
        self.header.setObjectName("header")
        parts = self.message, self.counts, self.restart_button, self.confirm_button
        self.header.setLayout(row(*parts, margin=6, spacing=10))
        self._restart()

    def state(self) -> State:
        return self._state

    def idle_hint(self) -> str:
        return "Click the switches, then Confirm. Nothing here changes the level."

    def begin(self, pointer: Pointer) -> Gesture | None:
        element = hits.end_at(self.level, pointer.at)
        if element and element.id in self.level.switches and not self._state.solved:
            return Click(partial(self._flip, element.id))
        return None

    def handlers(self) -> Handlers:
        return {} if self._state.solved else {"confirm": self._confirm}

    def close(self) -> None:
        self._job.cancel()
        super().close()

    def _restart(self) -> None:
        level = self.level
        rolled = [
            s
            for s in level.switches
            if level.elements[s].state == "random" and random.getrandbits(1)
        ]
        self._clicks = self._confirms = 0
        self._set_switches(closed_at_start(level).union(rolled))

    def _flip(self, switch: int) -> None:
        self._clicks += 1
        self._set_switches(self._state.closed ^ {switch})

    def _set_switches(self, closed: frozenset[int]) -> None:
        self._job.cancel()
        self._show_state(State(closed, frozenset(), False), _TASK, "heading")

    def _confirm(self) -> None:
        level, closed = self.level, self._state.closed
        self._confirms += 1
        self._job.submit(lambda _: simulate(level, closed), self._judged)

    def _judged(self, state: State) -> None:
        if state.solved:
            self._show_state(state, "Solved!", "good")
        else:
            self._show_state(state, "Not solved. Click a switch to go on.", "error")

    def _show_state(self, state: State, message: str, style: str) -> None:
        self._state = state
        restyle(self.message, style)
        self.message.show_text(message)
        self.counts.setText(
            f"{counted(self._clicks, 'click')}, {counted(self._confirms, 'confirm')}"
        )
        self.confirm_button.setEnabled(not state.solved)
        self.draw()
        self.commands_changed.emit()
