"""Covers a canvas with pictures that a worker paints, while its scene changes too fast for items.

Moving and painting the thousands of items of a large level would take the window several frames.
"""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel

from hre_studio.core.cancel import Checkpoint
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.scene import LevelScene
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.graphics.sprites import Sprites
from hre_studio.ui.graphics.view import CanvasView
from hre_studio.ui.jobs.timers import repeating
from hre_studio.ui.jobs.worker import Latest

_QUIET_MS = 120


class RasterOverlay(QLabel):
    """Shows a worker's picture of the scene in place of its items."""

    def __init__(
        self, view: CanvasView, scene: LevelScene, services: Services, is_needed: Callable[[], bool]
    ) -> None:
        """Makes a hidden overlay. After `take_over`, it stays for as long as `is_needed`."""
        super().__init__(view)
        self._view, self._scene, self._look = view, scene, services.look
        self._is_needed = is_needed
        self._job = Latest(services.thumbnails)
        self._sprites = Sprites(self._look.theme)
        self._is_outdated = self._is_on = False
        self._quiet = repeating(self, self._hand_back, _QUIET_MS)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()
        for signal in (scene.layers_changed, view.zoomed, self._look.changed):
            signal.connect(self._follow)
        scene.caught_up.connect(self.stop)

    def is_current(self) -> bool:
        return not (self._is_outdated or self._job.is_busy)

    def take_over(self) -> None:
        """Freezes the scene's items and starts painting. Call it before changing the scene."""
        self._scene.hold()
        self._is_on = True
        self._quiet.start()

    def stop(self) -> None:
        self._is_on = self._is_outdated = False
        self._quiet.stop()
        self._job.cancel()
        self.hide()

    def _hand_back(self) -> None:
        """Lets the items catch up. The picture covers them until they have."""
        if not self._is_needed():
            self._quiet.stop()
            self._scene.resume()

    def _follow(self) -> None:
        if self._is_on and not self._is_outdated:
            self._is_outdated = True
            QTimer.singleShot(0, self, self._paint)

    def _paint(self) -> None:
        """Has the newest state painted, unless a picture is on its way."""
        if self._job.is_busy:
            return
        is_wanted, self._is_outdated = self._is_on and self._is_outdated, False
        if not is_wanted or (size := self._view.viewport().size()).isEmpty():
            return
        if self._sprites.theme is not self._look.theme:
            self._sprites = Sprites(self._look.theme)
        extent, layers = self._view.in_view, list(self._scene.layers.values())
        sprites, ratio = self._sprites, self.devicePixelRatioF()

        def work(checkpoint: Checkpoint) -> QImage:
            shapes = Picture.of(extent, *layers).shapes
            image = sprites.render(shapes, extent, size * ratio, checkpoint)
            image.setDevicePixelRatio(ratio)
            return image

        self._job.submit(work, self._show)

    def _show(self, image: QImage) -> None:
        self.setGeometry(self._view.viewport().geometry())
        self.setPixmap(QPixmap.fromImage(image))
        self.show()
        self._paint()
