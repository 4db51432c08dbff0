"""The SVG symbols of `resources/symbols`, in a theme's colours."""

from functools import cache

from PySide6.QtSvg import QSvgRenderer

from hre_studio.core.bundled import RESOURCES
from hre_studio.ui.theme import Theme, readable_on

SIZE = 64
"""Each symbol is drawn in a square of this side, around its centre."""


@cache
def _source(name: str) -> str:
    return (RESOURCES / "symbols" / f"{name}.svg").read_text("utf-8")


def coloured(name: str, tint: str, theme: Theme) -> str:
    return theme.fill_in(_source(name), tint=tint, mark=readable_on(theme.hex(tint)))


class Symbols:
    """Keeps renderers, so each thread that draws needs its own."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self._renderers: dict[tuple[str, str], QSvgRenderer] = {}

    def renderer(self, name: str, tint: str) -> QSvgRenderer:
        if (name, tint) not in self._renderers:
            self._renderers[name, tint] = QSvgRenderer(coloured(name, tint, self.theme).encode())
        return self._renderers[name, tint]
