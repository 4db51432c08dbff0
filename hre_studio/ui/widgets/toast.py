"""Shows a short message over a window's status bar, where it hides none of the work."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from hre_studio.ui.jobs.timers import single_shot

_SHOWN_MS = 5000
_MS_A_LETTER = 50
_PADDING = 28


class Toast(QLabel):
    """A message that hides itself once there was time to read it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._timer = single_shot(self, self.hide)

    def say(self, text: str, least_width: int = 0) -> None:
        room = self.window().size()
        self.setText(text)
        self.ensurePolished()
        width = max(self.fontMetrics().horizontalAdvance(text) + _PADDING, least_width)
        self.resize(width := min(width, room.width()), self.heightForWidth(width))
        self.move(0, room.height() - self.height())
        self.setVisible(bool(text))
        self.raise_()
        self._timer.start(max(_SHOWN_MS, _MS_A_LETTER * len(text)))
