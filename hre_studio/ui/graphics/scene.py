"""Keeps a scene's items equal to layers of shapes, touching only what differs.

The items are Qt's own: a `paint` written in Python would wait for the GIL at every call.
"""

from collections.abc import Hashable
from itertools import zip_longest

from PySide6.QtCore import QElapsedTimer, QObject, Signal
from PySide6.QtGui import QTransform
from PySide6.QtSvgWidgets import QGraphicsSvgItem
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsScene,
    QGraphicsSimpleTextItem,
)

from hre_studio.ui.graphics import paint
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.graphics.shapes import Layer, Shape, Symbol, TextShape
from hre_studio.ui.jobs.timers import single_shot

_SLICE_MS = 6
"""A large change is made over several turns of the event loop."""

_Key = tuple[str, Hashable]
_ITEMS: dict[type, type[QGraphicsItem]] = {
    Symbol: QGraphicsSvgItem,
    TextShape: QGraphicsSimpleTextItem,
}


class LevelScene(QGraphicsScene):
    """A scene that shows named layers of shapes."""

    layers_changed = Signal()
    fell_behind = Signal()
    """A slice has left changes for the next."""
    caught_up = Signal()

    def __init__(self, look: Look, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._look = look
        self.layers: dict[str, Layer] = {}
        self._drawn: dict[_Key, list[tuple[Shape, QGraphicsItem]]] = {}
        self._stale: dict[_Key, None] = {}
        self._held_at: dict[str, Layer] | None = None
        self._timer = single_shot(self, self._catch_up)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        look.changed.connect(self._recolour)
        self._recolour()

    @property
    def is_current(self) -> bool:
        return not self._stale and self._held_at is None

    def show_layer(self, name: str, layer: Layer) -> None:
        old = self.layers.get(name, {})
        if layer is not old and (layer or old):
            self._change(name, layer, old, layer)

    def amend_layer(self, name: str, part: Layer) -> None:
        if part:
            old = self.layers.get(name, {})
            self._change(name, {**old, **part}, {key: old.get(key, ()) for key in part}, part)

    def _change(self, name: str, layer: Layer, old_part: Layer, new_part: Layer) -> None:
        self.layers[name] = layer
        self.layers_changed.emit()
        if self._held_at is None:
            self._note_changes(name, old_part, new_part)
            if self._stale and not self._timer.isActive():
                self._catch_up()

    def hold(self) -> None:
        """Leaves the items as they are, until `resume`."""
        if self._held_at is None:
            self._held_at = dict(self.layers)
            self._timer.stop()

    def resume(self) -> None:
        held_at, self._held_at = self._held_at, None
        if held_at is not None:
            for name, layer in self.layers.items():
                self._note_changes(name, held_at.get(name, {}), layer)
            self._catch_up()

    def _note_changes(self, name: str, old: Layer, layer: Layer) -> None:
        changed = [key for key, shapes in layer.items() if old.get(key) != shapes]
        changed += old.keys() - layer.keys()
        self._stale.update(((name, key), None) for key in reversed(changed))

    def release(self) -> None:
        """Removes all items, and draws no more of what is due."""
        self._timer.stop()
        self._stale.clear()
        self._drawn.clear()
        self.clear()

    def _recolour(self) -> None:
        self.setBackgroundBrush(self._look.theme.colour("canvas"))
        self.release()
        was_held, self._held_at = self._held_at is not None, {}
        if not was_held:
            self.resume()

    def _catch_up(self) -> None:
        clock = QElapsedTimer()
        clock.start()
        while self._stale and clock.elapsed() < _SLICE_MS:
            self._redraw(self._stale.popitem()[0])
        if self._stale:
            self._timer.start()
            self.fell_behind.emit()
        else:
            self.caught_up.emit()

    def _redraw(self, key: _Key) -> None:
        drawn = []
        shapes = self.layers[key[0]].get(key[1], ())
        for shape, before in zip_longest(shapes, self._drawn.pop(key, ())):
            old, item = before or (None, None)
            if item is not None and type(shape) is not type(old):
                self.removeItem(item)
                item = None
            if shape is not None:
                if item is None:
                    self.addItem(item := _ITEMS.get(type(shape), QGraphicsPathItem)())
                if shape != old:
                    self._update_item(item, shape)
                drawn.append((shape, item))
        if drawn:
            self._drawn[key] = drawn

    def _update_item(self, item: QGraphicsItem, shape: Shape) -> None:
        theme = self._look.theme
        item.setZValue(shape.z)
        if isinstance(shape, Symbol):
            assert isinstance(item, QGraphicsSvgItem)
            item.setSharedRenderer(self._look.symbols.renderer(shape.name, shape.tint))
            item.setTransform(paint.transform_of(shape))
            item.setOpacity(shape.opacity)
        elif isinstance(shape, TextShape):
            assert isinstance(item, QGraphicsSimpleTextItem)
            item.setFont(paint.font_of(shape))
            item.setText(shape.text)
            item.setBrush(theme.colour(shape.colour, shape.opacity))
            middle, stretch = item.boundingRect().center(), paint.stretch_of(shape)
            item.setTransform(QTransform.fromScale(stretch, 1))
            item.setPos(shape.at[0] - middle.x() * stretch, shape.at[1] - middle.y())
        else:
            assert isinstance(item, QGraphicsPathItem)
            item.setPen(paint.pen_of(shape, theme))
            item.setBrush(paint.brush_of(shape, theme))
            item.setPath(paint.path_of(shape))
