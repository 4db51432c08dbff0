"""The dock widget that holds each panel."""

from PySide6.QtCore import QMargins, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import IconButton, Stretch, column, framed, label, row


class Panel(QWidget):
    """A dock's body that can do with less room than the dock has."""

    is_folded = False

    def content_height(self) -> int:
        """Returns the height at which nothing scrolls, at the present width."""
        return self.sizeHint().height()

    def fold(self, is_folded: bool) -> None:
        """Shrinks to a summary, or shows everything again."""


class Dock(QDockWidget):
    """A dock whose title bar has room for its panel's controls."""

    wanted = Signal()
    dismissed = Signal()

    def __init__(
        self, look: Look, name: str, title: str, body: QWidget, controls: QWidget | None = None
    ) -> None:
        super().__init__(title)
        self.setObjectName(name)
        self._panel = body if isinstance(body, Panel) else None
        self.caption = label(title, "dockName")
        self.caption.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.windowTitleChanged.connect(self.caption.setText)
        self.float_button = IconButton(
            look, "dock-window", "Float or dock", self._float_or_dock, focus=False
        )
        self.close_button = IconButton(look, "close", "Close", self.close, focus=False)
        parts = self.caption, controls and Stretch(controls), self.float_button, self.close_button
        title_bar = row(*parts, margin=QMargins(8, 2, 2, 2), spacing=0)
        self.setTitleBarWidget(framed(title_bar, "dockTitle"))
        self.setWidget(framed(column(body), "dockBody"))

    @property
    def is_in_front(self) -> bool:
        """Whether it can be seen. Qt moves a dock whose tab is not chosen out of the window."""
        return not self.isHidden() and (self.isFloating() or self.geometry().right() >= 0)

    @property
    def is_folded(self) -> bool:
        return bool(self._panel and self._panel.is_folded)

    def fold(self, is_folded: bool) -> None:
        if (panel := self._panel) and is_folded != panel.is_folded:
            panel.fold(is_folded)
            self.widget().setMaximumHeight(panel.maximumHeight())
            for part in (panel, self.widget(), self):  # Now, since a new height may follow.
                if layout := part.layout():
                    layout.invalidate()
                    layout.activate()

    def content_height(self) -> int:
        body = self._panel.content_height() if self._panel else self.widget().height()
        return self.titleBarWidget().sizeHint().height() + body

    def bring_forward(self) -> None:
        self.wanted.emit()

    def closeEvent(self, event: QCloseEvent, /) -> None:
        super().closeEvent(event)
        self.dismissed.emit()

    def _float_or_dock(self) -> None:
        self.setFloating(not self.isFloating())
