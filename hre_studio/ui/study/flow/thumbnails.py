"""Lays pictures of levels and slides over the flow's tiles. A worker draws those in view."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem

from hre_studio.circuit.model.level import Level
from hre_studio.study.config.study import Study
from hre_studio.study.lists.level_list import LEVEL
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.kind import LevelKind
from hre_studio.ui.graphics.shapes import Picture, Rect
from hre_studio.ui.graphics.theme import Theme
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.panels.thumbnails import thumbnail
from hre_studio.ui.study.flow import drawing
from hre_studio.ui.study.flow.layout import layout_of
from hre_studio.ui.study.flow.refs import FileRef, file_behind
from hre_studio.ui.study.preview.slides import slide_layer

_SIZE = QSize(156, 96)
_MOST_KEPT = 600
_SLIDE_CROP = Rect(64, 0, 1152, 720)


class _Source(NamedTuple):
    """All that a picture depends on, besides the theme."""

    file: FileRef
    data: bytes
    language: str


class TileThumbnails(QObject):
    """Keeps a pixmap item in the editor's scene for each tile in view."""

    def __init__(self, editor: CanvasEditor[Study], circuits: LevelKind[Level]) -> None:
        super().__init__(editor)
        self._editor, self._circuits = editor, circuits
        self._job = Latest(editor.services.thumbnails, until=editor.closed)
        self._tiles: list[tuple[Rect, _Source]] = []
        self._pixmaps: dict[_Source, QPixmap] = {}
        self.items: dict[tuple[Rect, _Source], QGraphicsPixmapItem] = {}
        editor.view.zoomed.connect(self._update)
        editor.services.look.changed.connect(self._start_over)

    def show_study(self, study: Study | None) -> None:
        self._tiles = []
        for ref, rect in layout_of(study).rects.items() if study else ():
            if study and (file := file_behind(study, ref)):
                source = _Source(file, study.files[file.file], study.languages[0])
                self._tiles.append((drawing.picture_rect(rect), source))
        self._update()

    def close(self) -> None:
        self.show_study(None)

    def _start_over(self) -> None:
        """The scene has deleted its items for the new theme."""
        self._job.cancel()
        self._pixmaps, self.items = {}, {}
        self._update()

    def _update(self) -> None:
        near = QRectF(*Rect.around(self._editor.view.in_view.corners, 150))
        wanted = [tile for tile in self._tiles if near.intersects(QRectF(*tile[0]))]
        for tile in self.items.keys() - set(wanted):
            self._editor.scene.removeItem(self.items.pop(tile))
        if len(self._pixmaps) > _MOST_KEPT + len(wanted):
            self._pixmaps = {s: self._pixmaps[s] for _, s in wanted if s in self._pixmaps}
        for rect, source in wanted:
            if source in self._pixmaps and (rect, source) not in self.items:
                self.items[rect, source] = self._add_item(rect, self._pixmaps[source])
        lacking = next((source for _, source in wanted if source not in self._pixmaps), None)
        if lacking and not self._job.is_busy:
            circuits, theme = self._circuits, self._editor.services.look.theme
            self._job.submit(
                lambda _: _image(lacking, circuits, theme),
                lambda image: self._drawn(lacking, image),
            )

    def _drawn(self, source: _Source, image: QImage) -> None:
        self._pixmaps[source] = QPixmap.fromImage(image)
        self._update()

    def _add_item(self, rect: Rect, pixmap: QPixmap) -> QGraphicsPixmapItem:
        item = QGraphicsPixmapItem(pixmap)
        item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        scale = rect.width / _SIZE.width(), rect.height / _SIZE.height()
        item.setTransform(QTransform.fromScale(*scale))
        item.setPos(rect.x, rect.y)
        item.setZValue(drawing.PICTURE)
        self._editor.scene.addItem(item)
        return item


def _image(source: _Source, circuits: LevelKind[Level], theme: Theme) -> QImage:
    file, data, language = source
    study, picture = Study({file.file: data}), None
    if file.type == LEVEL:
        picture = circuits.picture(level) if (level := study.level(file.name)) else None
    elif slide := study.slide(file.type, file.name):
        picture = Picture.of(_SLIDE_CROP, slide_layer(slide, file, language))
    mode = Qt.TransformationMode.SmoothTransformation
    return thumbnail(picture, theme).scaled(_SIZE, Qt.AspectRatioMode.IgnoreAspectRatio, mode)
