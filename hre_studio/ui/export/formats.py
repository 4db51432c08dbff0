"""Writes an illustration as PNG, SVG or PDF. Any thread can, once Qt's application exists."""

import math
import re
from collections.abc import Iterator

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import Refusal
from hre_studio.ui.editor.picture_options import Illustration
from hre_studio.ui.graphics import paint
from hre_studio.ui.graphics.picture import paint_shapes, render
from hre_studio.ui.graphics.shapes import (
    Picture,
    Point,
    Rect,
    RectShape,
    Shape,
    Stroke,
    Symbol,
    TextShape,
    disc,
)
from hre_studio.ui.graphics.svg import to_svg
from hre_studio.ui.graphics.symbols import SIZE, Symbols
from hre_studio.ui.graphics.theme import BlackOnWhite, Theme

USUAL_SCALE = 2
MAX_SIDE = 32_000
MAX_PIXELS = 100_000_000
_MARGIN = 24
_GLOW = "glow"
_GLOW_RINGS = 16
_BLANK = Rect(0, 0, 100, 100)
_UNITS_AN_INCH = 96
_POINTS_AN_INCH = 72
_METRES_AN_INCH = 0.0254
_LONGEST_PAGE = 14_400
"""Points: the most that PDF readers must take."""
_UNPRINTABLE = re.compile("[\0-\t\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
"""XML cannot hold most of these."""


def framed(
    illustration: Illustration, theme: Theme, checkpoint: Checkpoint = never_cancel
) -> Picture:
    """Prepares shapes for export: sorted from the bottom up, in an extent of whole units."""
    shapes = sorted(_on_paper(illustration, theme), key=lambda shape: shape.z)
    (left, top), (right, bottom) = illustration.limit.corners
    points: list[Point] = []
    for shape in shapes:
        checkpoint()
        points += ((min(max(x, left), right), min(max(y, top), bottom)) for x, y in _corners(shape))
    return Picture(shapes, Rect(*map(round, Rect.around(points, _MARGIN))) if points else _BLANK)


def _on_paper(illustration: Illustration, theme: Theme) -> Iterator[Shape]:
    for shape in illustration.shapes:
        if isinstance(shape, TextShape):
            yield shape._replace(text=_UNPRINTABLE.sub(" ", shape.text))
        elif isinstance(shape, Stroke | RectShape):
            # A line of one pixel would fade away as the scale grows.
            yield shape._replace(width=shape.width or 1)
        elif not (shape.name == _GLOW and isinstance(theme, BlackOnWhite)):
            yield shape


def _corners(shape: Shape) -> tuple[Point, ...]:
    if isinstance(shape, Symbol):
        # A glow does not count, so that the pictures with and without power line up.
        return (
            () if shape.name == _GLOW else Rect.around([shape.at], SIZE / 2 * shape.scale).corners
        )
    if isinstance(shape, TextShape):
        return paint.bounds_of(shape).corners if shape.text.strip() else ()
    if isinstance(shape, RectShape):
        return shape.rect.corners
    return tuple(point for line in shape.lines for point in line)


def encode(
    picture: Picture,
    theme: Theme,
    extension: str,
    scale: float,
    checkpoint: Checkpoint = never_cancel,
) -> bytes:
    """Encodes a `framed` picture. Only a PNG has a scale, and raises `Refusal` if too large."""
    if extension == ".png":
        return _to_png(picture, theme, scale, checkpoint)
    return {".svg": to_svg, ".pdf": _to_pdf}[extension](picture, theme, checkpoint)


def pixels(extent: Rect, scale: float) -> QSize:
    """Returns the size of a PNG, or raises `Refusal` beyond its limits."""
    sides = extent.width, extent.height
    largest = min(MAX_SIDE / max(sides), math.sqrt(MAX_PIXELS / math.prod(sides)))
    if scale > largest:
        raise Refusal(
            f"A PNG has at most {MAX_PIXELS // 10**6} million pixels, and {MAX_SIDE:,} a side. "
            f"Use a scale of up to {math.floor(largest * 100) / 100:g}, or SVG or PDF."
        )
    return QSize(*(max(1, round(side * scale)) for side in sides))


def to_image(picture: Picture, theme: Theme, size: QSize, checkpoint: Checkpoint) -> QImage:
    return render(
        picture.shapes, QRectF(*picture.extent), size, Symbols(theme), "sheet", checkpoint
    )


def _to_png(picture: Picture, theme: Theme, scale: float, checkpoint: Checkpoint) -> bytes:
    image = to_image(picture, theme, pixels(picture.extent, scale), checkpoint)
    if image.isNull():
        raise Refusal("There is not enough memory for this PNG. Use a smaller scale.")
    image.reinterpretAsFormat(QImage.Format.Format_RGB32)
    # So that it takes the same room on a page at any scale.
    density = max(1, round(scale * _UNITS_AN_INCH / _METRES_AN_INCH))
    image.setDotsPerMeterX(density)
    image.setDotsPerMeterY(density)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _to_pdf(picture: Picture, theme: Theme, checkpoint: Checkpoint) -> bytes:
    extent = QRectF(*picture.extent)
    longest = max(extent.width(), extent.height())
    scale = min(_POINTS_AN_INCH / _UNITS_AN_INCH, _LONGEST_PAGE / longest)
    page = QSizeF(math.ceil(extent.width() * scale), math.ceil(extent.height() * scale))
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_POINTS_AN_INCH)
    writer.setPageSize(
        QPageSize(page, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.fillRect(QRectF(0, 0, page.width(), page.height()), theme.colour("sheet"))
        painter.scale(scale, scale)
        painter.translate(-extent.topLeft())
        paint_shapes(painter, _without_gradients(picture), Symbols(theme), checkpoint)
    return bytes(buffer.data().data())


def _without_gradients(picture: Picture) -> Iterator[Shape]:
    """Replaces each glow with faint discs, as Qt's PDF can draw a fading gradient solid."""
    for shape in picture.shapes:
        if isinstance(shape, Symbol) and shape.name == _GLOW:
            for ring in range(_GLOW_RINGS):
                radius = SIZE / 2 * shape.scale * (1 - 0.75 * ring / _GLOW_RINGS)
                yield disc(shape.at, radius, shape.z, shape.tint)._replace(opacity=0.05)
        else:
            yield shape
