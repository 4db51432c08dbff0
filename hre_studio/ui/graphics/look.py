"""Applies the current theme to the application, and makes icons in its colours."""

from collections.abc import Hashable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QApplication

from hre_studio.ui.graphics.glyphs import glyph
from hre_studio.ui.graphics.picture import render_icon
from hre_studio.ui.graphics.shapes import Shape, Symbol, TextShape
from hre_studio.ui.graphics.symbols import Symbols
from hre_studio.ui.graphics.theme import THEMES, load_theme, readable_on

_ICON_PIXELS = 3
"""For each logical one, so that icons are sharp on any screen."""


class Look(QObject):
    """Holds the current theme, with caches of its symbols and icons."""

    changed = Signal()

    def __init__(self, app: QApplication, name: str) -> None:
        super().__init__()
        self._app = app
        self._icons: dict[Hashable, QIcon] = {}
        # Scene items borrow renderers, so those of an earlier theme must stay alive.
        self._symbols: dict[str, Symbols] = {}
        self.switch(name)

    @property
    def symbols(self) -> Symbols:
        if self.theme.name not in self._symbols:
            self._symbols[self.theme.name] = Symbols(self.theme)
        return self._symbols[self.theme.name]

    def switch(self, name: str) -> None:
        self.theme = load_theme(name if name in THEMES else THEMES[0])
        self._icons.clear()
        if self._app.styleSheet() != (sheet := self.theme.style_sheet()):
            self._app.setPalette(self.theme.palette())
            self._app.setStyleSheet(sheet)
        self.changed.emit()

    def icon(self, name: str, colour: str = "text") -> QIcon:
        """Returns a Material Design icon as pixmaps: a Python icon engine would need the GIL."""
        if (name, colour) not in self._icons:
            icon = self._icons[name, colour] = QIcon()
            for mode, role in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, "disabled")):
                icon.addPixmap(glyph(name, self.theme.colour(role), 20 * _ICON_PIXELS), mode)
        return self._icons[name, colour]

    def picture(self, shapes: tuple[Shape, ...], side: int = 32) -> QIcon:
        """Returns an icon of shapes that lie around the origin."""
        if (shapes, side) not in self._icons:
            image = render_icon(shapes, side * _ICON_PIXELS, self.symbols)
            self._icons[shapes, side] = untinted(image)
        return self._icons[shapes, side]

    def chip(self, colour: str, mark: str) -> QIcon:
        ink = readable_on(self.theme.hex(colour))
        text = TextShape(mark, z=1, size=38 if len(mark) == 1 else 31, colour=ink, bold=True)
        return self.picture((Symbol("chip", tint=colour), text), 20)

    def logo(self) -> QIcon:
        return self.picture((Symbol("logo"),), 64)


def untinted(image: QImage) -> QIcon:
    """Returns an icon that keeps its colours while its row is selected."""
    icon = QIcon(pixmap := QPixmap.fromImage(image))
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
