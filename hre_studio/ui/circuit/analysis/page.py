"""What the pages of the Analysis dock have in common."""

from collections.abc import Callable, Collection, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLayout, QSizePolicy, QWidget

from hre_studio.circuit.analysis.overview import Overview
from hre_studio.ui.widgets import column, label

if TYPE_CHECKING:
    from hre_studio.ui.circuit.editor import CircuitEditor

_MOST_SETTINGS = 16
_BREAK = "\N{ZERO WIDTH SPACE}"


class Page(QWidget):
    def __init__(self, editor: "CircuitEditor") -> None:
        super().__init__()
        self.editor = editor

    def show_overview(self, found: Overview) -> None:
        """Of the editor's level. Only the page in front gets it."""
        raise NotImplementedError

    def retire(self) -> None:
        """Its level is outdated, or another page comes to the front."""


class Stack(QWidget):
    """A column of parts that is replaced as a whole."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self._body: QWidget | None = None
        self.setLayout(self._layout)

    def fill(self, parts: Sequence[QWidget | QLayout]) -> None:
        if self._body:
            self._layout.removeWidget(self._body)
            self._body.hide()
            self._body.deleteLater()
        self._body = QWidget()
        self._body.setLayout(column(*parts, spacing=6))
        self._layout.addWidget(self._body)
        self._body.show()


def sentence(text: str, style: str = "") -> QLabel:
    widget = label(text, style, wrap=True)
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    widget.setMinimumWidth(1)
    widget.setProperty("plain", True)
    return widget


def settings_label(
    first: Sequence[str], count: int, choose: Callable[[str], None], ticked: Collection[str] = ()
) -> QLabel:
    """A link for each setting. Settings are only digits, so they are safe as markup."""
    links = [
        f"<a href='#{setting}' style='text-decoration: none'>{_BREAK.join(wrap(setting, 8))}</a>"
        + "&nbsp;✓" * (setting in ticked)
        for setting in first[:_MOST_SETTINGS]
    ]
    more = [f"and {count - len(links):,} more"] if count > len(links) else []
    widget = QLabel(" &nbsp;".join(links + more) or "none")
    widget.setTextFormat(Qt.TextFormat.RichText)
    widget.setWordWrap(True)
    widget.setAlignment(Qt.AlignmentFlag.AlignTop)
    widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    widget.setMinimumWidth(1)
    widget.setTextInteractionFlags(
        Qt.TextInteractionFlag.LinksAccessibleByMouse
        | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
    )
    widget.setToolTip("One digit a switch, by id; 1 is closed. Click one to set the switches.")
    widget.linkActivated.connect(lambda link: choose(link[1:]))
    return widget
