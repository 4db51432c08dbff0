"""Draws a level's thumbnail with its problem count, on any thread."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPixmap

from hre_studio.ui.graphics.picture import render
from hre_studio.ui.graphics.shapes import Picture, Rect, RectShape, Shape, Stroke, TextShape
from hre_studio.ui.graphics.symbols import Symbols
from hre_studio.ui.graphics.theme import Theme

SIZE = QSize(288, 180)


def thumbnail(picture: Picture | None, theme: Theme, badge: str = "", colour: str = "") -> QImage:
    shapes, extent = picture or Picture((), Rect(0, 0, SIZE.width(), SIZE.height()))
    frame = _widened(extent)
    shapes = [_visible(shape, frame.width / SIZE.width()) for shape in shapes]
    shapes += _badge(badge, colour, frame) if badge else []
    return render(shapes, QRectF(*frame), SIZE, Symbols(theme), "sheet")


def no_thumbnail() -> QPixmap:
    """Keeps a thumbnail's room, or the rows would jump when the pictures come."""
    blank = QPixmap(SIZE)
    blank.fill(Qt.GlobalColor.transparent)
    return blank


def _visible(shape: Shape, pixel: float) -> Shape:
    """Thickens a wire that would be a hair at this size."""
    if isinstance(shape, Stroke) and shape.width:
        return shape._replace(width=max(shape.width, 2 * pixel))
    return shape


def _widened(extent: Rect) -> Rect:
    """Widens an extent to the thumbnail's proportions."""
    ratio = SIZE.width() / SIZE.height()
    width, (x, y) = max(extent.width, extent.height * ratio), extent.centre
    return Rect(x - width / 2, y - width / ratio / 2, width, width / ratio)


def _badge(text: str, colour: str, frame: Rect) -> list[Shape]:
    """Draws the count, on a square for errors and on a disc for warnings."""
    half = frame.height / 5
    at = frame.x + frame.width - half * 1.1, frame.y + half * 1.1
    backing = RectShape(
        Rect.around([at], half), 1000, colour, radius=half / (4 if colour == "error" else 1)
    )
    return [
        backing,
        TextShape(text, at, 1001, max(1, min(round(half * 1.3), 2000)), "panel", bold=True),
    ]
