"""The base of the dialogs that make a level on a worker, and preview it before it is accepted."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import Edit, L
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.graphics.scene import LevelScene
from hre_studio.ui.graphics.shapes import Picture, Rect
from hre_studio.ui.graphics.view import CanvasView
from hre_studio.ui.widgets.basic import Stretch, column, push_button, row
from hre_studio.ui.widgets.dialogs import CANCEL, plain_button
from hre_studio.ui.widgets.task import TaskDialog

_ZOOM_A_NOTCH = 1.2


class PictureView(CanvasView):
    """Shows a picture. The wheel zooms, a drag pans, and a double click fits."""

    def __init__(self, look: Look, name: str, parent: QWidget) -> None:
        self.drawn = LevelScene(look, parent)
        super().__init__(self.drawn)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        # The scene paints every pixel, so a repaint of the dialog can leave the picture alone.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._extent: Rect | None = None
        self._held_at = QPointF()

    def show_picture(self, picture: Picture | None) -> None:
        self.drawn.show_layer("all", {s: (s,) for s in picture.shapes} if picture else {})
        if picture and picture.extent != self._extent:
            self._extent = picture.extent
            self.fit(picture.extent)

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        self.zoom_by(_ZOOM_A_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        self._held_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        if event.buttons():
            self.pan_by(event.position() - self._held_at)
            self._held_at = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent, /) -> None:
        self._held_at = event.position()
        if self._extent:
            self.fit(self._extent)


class PreviewDialog(TaskDialog):
    """The base of dialogs with a task, a preview, and buttons to accept or cancel."""

    def __init__(self, parent: QWidget, services: Services, title: str, accept_text: str) -> None:
        super().__init__(parent, services.tasks, title)
        self.services = services
        self.accept_button = push_button(accept_text, self.accept, "primary")
        self.cancel_button = plain_button(CANCEL, self.reject)
        self.accept_button.setDefault(True)
        self.accept_button.setEnabled(False)
        room = parent.window().size()
        self.resize(min(room.width() - 120, 1240), min(room.height() - 100, 760))

    def picture_view(self, name: str) -> PictureView:
        view = PictureView(self.services.look, name, self)
        self.finished.connect(view.drawn.release)
        return view

    def arrange(self, body: QLayout, *buttons: QPushButton) -> None:
        buttons = *buttons, self.accept_button, self.cancel_button
        bottom = row(Stretch(self.task), *buttons, spacing=8)
        self.setLayout(column(Stretch(body), bottom, margin=12, spacing=10))


def apply_result(editor: Editor[L], before: L, edit: Edit[L]) -> bool:
    """Performs a dialog's edit, unless the level was reloaded while the dialog was open."""
    if editor.level is not before:
        editor.say("The file changed meanwhile, so nothing was applied.")
        return False
    return editor.perform(lambda: edit)
