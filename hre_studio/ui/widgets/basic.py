"""Small widgets and layout helpers, which keep a user's text from being read as markup."""

import html
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QMargins, QMimeData, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFormLayout,
    QFrame,
    QLabel,
    QLayout,
    QListView,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from hre_studio.ui.graphics.look import Look

_Widget = TypeVar("_Widget", bound=QWidget)
_LONGEST_SHOWN = 1000
_FRAME = QMargins(0, 40, 0, 4)
"""Room for the title bar and border, whose size is unknown until a window is shown."""
_ROOMY = QSize(1600, 960)


def plain_tip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def no_mnemonic(text: str) -> str:
    return text.replace("&", "&&")


def local_files(data: QMimeData) -> tuple[Path, ...]:
    """Returns the files and folders that a drag carries."""
    return tuple(Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())


def named(widget: _Widget, name: str, style: str = "", *, tip: str = "") -> _Widget:
    """Gives a widget its name for screen readers, and a style and a tooltip if any."""
    widget.setAccessibleName(name)
    if style:
        widget.setObjectName(style)
    if tip:
        widget.setToolTip(tip)
    return widget


def push_button(
    text: str, action: Callable[[], object] | None = None, style: str = "", *, tip: str = ""
) -> QPushButton:
    button = named(QPushButton(text), "", style, tip=tip)
    if action:
        button.clicked.connect(lambda: action())
    return button


def check_box(text: str, *, checked: bool = False, tip: str = "") -> QCheckBox:
    box = named(QCheckBox(text), "", tip=tip)
    box.setChecked(checked)
    return box


def label(text: str = "", style: str = "", *, wrap: bool = False) -> QLabel:
    return named(QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap), "", style)


def show_unless_empty(widget: QLabel, text: str) -> None:
    widget.setText(text)
    widget.setVisible(bool(text))


def placeholder(text: str = "") -> QLabel:
    """Returns a label that says why a panel is empty."""
    widget = label(text, "note", wrap=True)
    widget.setMargin(8)
    widget.setAlignment(Qt.AlignmentFlag.AlignTop)
    return widget


def restyle(widget: QWidget, style: str) -> None:
    if widget.objectName() != style:
        widget.setObjectName(style)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Stretch(NamedTuple):
    """A part of a `row` or `column` that takes up the spare room, or its share of it."""

    part: QWidget | QLayout
    factor: int = 1


Part = QWidget | QLayout | Stretch | None


def row(*parts: Part, margin: int | QMargins = 0, spacing: int = 4) -> QBoxLayout:
    """Lays the parts out from left to right. None takes up the spare room."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setContentsMargins(QMargins() + margin)
    layout.setSpacing(spacing)
    for entry in parts:
        part, factor = entry if isinstance(entry, Stretch) else (entry, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, factor)
        else:
            layout.addWidget(part, factor)
    return layout


def column(*parts: Part, margin: int | QMargins = 0, spacing: int = 4) -> QBoxLayout:
    layout = row(*parts, margin=margin, spacing=spacing)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


def form(*rows: tuple[str, QWidget | QLayout], spacing: int = 8) -> QFormLayout:
    """Lays fields out below each other, each after its caption."""
    layout = QFormLayout(verticalSpacing=spacing)
    layout.setContentsMargins(0, 0, 0, 0)
    for caption, field in rows:
        layout.addRow(caption, field)
    return layout


def framed(layout: QLayout, style: str = "") -> QFrame:
    """Returns a frame around a layout. Unlike a plain widget, it can have a border."""
    frame = named(QFrame(), "", style)
    frame.setLayout(layout)
    return frame


def holding(layout: QLayout, style: str = "") -> QWidget:
    """Returns a plain widget around a layout."""
    widget = named(QWidget(), "", style)
    widget.setLayout(layout)
    return widget


def _room(window: QWidget) -> QRect:
    return window.screen().availableGeometry().marginsRemoved(_FRAME)


def fill_screen(window: QWidget) -> None:
    """Gives a main window its first size. On a small screen it is maximised."""
    room = _room(window).size()
    window.resize(_ROOMY.boundedTo(room))
    if window.size() != _ROOMY:
        window.setWindowState(Qt.WindowState.WindowMaximized)


def fit_to_screen(window: QWidget) -> None:
    """Shrinks a window that is about to be shown, and moves it in if it has a position."""
    if window.isMaximized() or window.isFullScreen():
        return
    room = _room(window)
    if window.testAttribute(Qt.WidgetAttribute.WA_Moved):
        place = QRect(window.geometry().topLeft(), window.size().boundedTo(room.size()))
        place.moveLeft(max(room.left(), min(place.left(), room.right() + 1 - place.width())))
        place.moveTop(max(room.top(), min(place.top(), room.bottom() + 1 - place.height())))
        window.setGeometry(place)
    elif window.testAttribute(Qt.WidgetAttribute.WA_Resized):  # Else Qt picks a size that fits.
        window.resize(window.size().boundedTo(room.size()))


def show_as_tiles(view: QListView) -> None:
    view.setViewMode(QListView.ViewMode.IconMode)
    view.setMovement(QListView.Movement.Static)
    view.setResizeMode(QListView.ResizeMode.Adjust)
    view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setObjectName("scrolled")
    area.setWidget(content)
    return area


class Slot(QWidget):
    """Shows a widget that belongs to an editor, and that comes and goes with it."""

    def __init__(self, otherwise: str = "") -> None:
        super().__init__()
        self._note = placeholder(otherwise)
        self._layout = column(self._note)
        self.setLayout(self._layout)
        self._note.setVisible(bool(otherwise))
        self.content: QWidget | None = None

    def hold(self, content: QWidget | None) -> None:
        if content is self.content:
            return
        if self.content:
            self.content.hide()
            self._layout.removeWidget(self.content)
        self.content = content
        self._note.setVisible(bool(self._note.text()) and not content)
        if content:
            self._layout.addWidget(content)
            content.show()


class FixedLabelBox(QWidget):
    """Holds a label that changes often, so that a change does not lay out the window again."""

    def __init__(self, line: QLabel) -> None:
        super().__init__()
        self._line = line
        line.setParent(self)
        self.setFixedHeight(line.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self._line.resize(self.size())


class IconButton(QToolButton):
    """A tool button whose icon follows the theme."""

    def __init__(
        self, look: Look, icon: str, tip: str, action: Callable[[], object], *, focus: bool = True
    ) -> None:
        """Without `focus` it leaves the keys to the canvas, where Space would else press it."""
        super().__init__()
        self.setIconSize(QSize(16, 16))
        if not focus:
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._look = look
        self.clicked.connect(lambda: action())
        look.changed.connect(self._recolour)
        self.relabel(icon, tip)

    def relabel(self, icon: str, tip: str) -> None:
        self._icon = icon
        named(self, tip, tip=tip)
        self._recolour()

    def _recolour(self) -> None:
        self.setIcon(self._look.icon(self._icon, "muted"))


class ElidedLabel(QLabel):
    """A label that elides its text to a number of lines, and then has it all in its tooltip."""

    def __init__(self, style: str = "", lines: int = 1, tip: str = "", padding: int = 14) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.full_text, self._lines, self._tip, self._padding = "", lines, tip, padding
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_text(self, text: str) -> None:
        if text != self.full_text:
            self.full_text = text
            self._fit()

    def set_lines(self, lines: int) -> None:
        self._lines = lines
        self._fit()

    def _fit(self) -> None:
        text = self.full_text
        rows: list[str] = []
        words = text[:_LONGEST_SHOWN].split()
        metrics, room = self.fontMetrics(), self.width() - self._padding
        while len(rows) < self._lines - 1 and metrics.horizontalAdvance(" ".join(words)) > room:
            widths = (metrics.horizontalAdvance(" ".join(words[:n])) for n in range(2, len(words)))
            fitting = 1 + sum(1 for _ in takewhile(lambda width: width <= room, widths))
            rows.append(" ".join(words[:fitting]))
            words = words[fitting:]
        rows.append(metrics.elidedText(" ".join(words), Qt.TextElideMode.ElideRight, room))
        self.setText("\n".join(rows))
        elided = "" if self.text().split() == text.split() else text
        self.setToolTip(plain_tip(f"{elided}\n{self._tip}".strip()))

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self._fit()

    def changeEvent(self, event: QEvent, /) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()
