"""The bar above a playtest's canvas."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from hre_studio.ui.widgets.basic import Stretch, column, push_button, row
from hre_studio.ui.widgets.commands import Handlers

_PRIMARY = ("end-review", "confirm", "next-level")


class PlayBar(QFrame):
    """Shows two lines of text, and a button for each of the player's commands that can run."""

    def __init__(
        self,
        top: QLabel,
        bottom: QLabel,
        texts: Mapping[str, str],
        handlers: Callable[[], Handlers],
    ) -> None:
        super().__init__()
        self.setObjectName("header")
        self._handlers = handlers
        self.buttons = {
            id_: push_button(text, partial(self._run, id_), "primary" if id_ in _PRIMARY else "")
            for id_, text in texts.items()
        }
        for button in self.buttons.values():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        lines = Stretch(column(top, bottom, spacing=0))
        self.setLayout(row(lines, *self.buttons.values(), margin=6, spacing=6))

    def show_buttons(self, always: str | None = None) -> None:
        """Hides the buttons that cannot run. That of the command `always` is only disabled."""
        handlers = self._handlers()
        for command, button in self.buttons.items():
            button.setVisible(command in handlers or command == always)
            button.setEnabled(command in handlers)

    def _run(self, command: str) -> None:
        if handler := self._handlers().get(command):
            handler()
