"""The base class and the shared widgets of the pages of the Analysis dock."""

from collections.abc import Callable, Collection, Sequence
from textwrap import wrap

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QLabel, QLayout, QSizePolicy, QWidget

from hre_studio.circuit.analysis.overview import Overview
from hre_studio.ui.circuit.debugging.canvas import SimulationCanvas
from hre_studio.ui.widgets.basic import Slot, column, holding, label, scrolling

_MOST_SETTINGS = 16
_BREAK = "\N{ZERO WIDTH SPACE}"


class Page(QWidget):
    """One tab of the Analysis dock."""

    page_wanted = Signal(str)
    """Carries the id of the command that opens another page."""

    title: str
    help: str

    def __init__(self, editor: SimulationCanvas) -> None:
        super().__init__()
        self.editor = editor

    def lay_out(self, *parts: QWidget | QLayout, spacing: int) -> None:
        """Stacks the parts in a column that scrolls."""
        body = holding(column(*parts, None, margin=8, spacing=spacing))
        self.setLayout(column(scrolling(body)))

    def show_overview(self, found: Overview) -> None:
        """Shows the analysis of the editor's level. Only the page in front is called."""
        raise NotImplementedError

    def retire(self) -> None:
        """Stops using the analysis, which is outdated or no longer shown."""

    def shown_setting(self) -> dict[int, bool]:
        """Returns the switch positions of the state that this page previews on the canvas."""
        return {}


class Stack(Slot):
    """A column of widgets that is replaced as a whole."""

    def fill(self, parts: Sequence[QWidget | QLayout]) -> None:
        if self.content:
            self.content.deleteLater()
        self.hold(holding(column(*parts, spacing=6)))


def sentence(text: str, style: str = "") -> QLabel:
    widget = label(text, style, wrap=True)
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    widget.setMinimumWidth(1)
    widget.setProperty("plain", True)
    return widget


def show_lines(widget: QLabel, lines: Sequence[str]) -> None:
    """Fills a label, or hides it if there is nothing to say."""
    widget.setText("\n".join(lines))
    widget.setVisible(bool(lines))


def settings_links(first: Sequence[str], count: int, ticked: Collection[str] = ()) -> str:
    """Formats each setting as a link. Settings are only digits, so they are safe as markup."""
    links = [
        f"<a href='#{setting}' style='text-decoration: none'>{_BREAK.join(wrap(setting, 8))}</a>"
        + "&nbsp;✓" * (setting in ticked)
        for setting in first[:_MOST_SETTINGS]
    ]
    more = [f"and {count - len(links):,} more"] if count > len(links) else []
    return " &nbsp;".join(links + more) or "none"


class _Links(QLabel):
    def changeEvent(self, event: QEvent, /) -> None:
        """Sets the text again, since Qt colours links only when it parses them."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            text = self.text()
            self.clear()
            self.setText(text)


def settings_label(
    first: Sequence[str], count: int, choose: Callable[[str], None], ticked: Collection[str] = ()
) -> QLabel:
    widget = _Links(settings_links(first, count, ticked))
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
