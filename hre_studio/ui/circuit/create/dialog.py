"""The base of the dialogs that make one circuit and preview it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hre_studio.circuit.checks.review import review
from hre_studio.circuit.generation import Twin
from hre_studio.circuit.layout import BEYOND_LAYOUT, Tidied
from hre_studio.circuit.model.level import Level
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import UTF8
from hre_studio.ui.circuit.view import drawing
from hre_studio.ui.editor.preview_dialog import PreviewDialog
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import Picture, Rect, RectShape
from hre_studio.ui.widgets.task import Run

ENCODINGS = {UTF8: "Unicode", "windows-1252": "Windows-1252", "mac-roman": "Mac Roman"}


def design_picture(level: Level, checkpoint: Checkpoint) -> Picture:
    wiring, state = drawing.route_wires(level, checkpoint), drawing.unpowered(level)
    return Picture.of(
        drawing.extent_of(level),
        drawing.sheet_layer(ruled=False),
        drawing.controls_layer(),
        *drawing.layers(wiring, state, designer=True).values(),
    )


def twin_picture(twin: Twin, checkpoint: Checkpoint) -> Picture:
    """Draws a twin with a frame around its obfuscated gate."""
    picture, gate = design_picture(twin.level, checkpoint), twin.gate
    frame = RectShape(Rect.around([(gate.x, gate.y)], 30), 0, "accent", "accent", 9, 3, opacity=0.2)
    return Picture((*picture.shapes, frame), picture.extent)


class CircuitDialog(PreviewDialog):
    def __init__(self, parent: QWidget, services: Services, title: str, taking: str) -> None:
        super().__init__(parent, services, title, taking)
        self.preview = self.picture_view("Preview")
        self.level: Level | None = None
        """The result of the present settings, once it is ready."""
        self.original: Level | None = None
        """A result that equals this is not offered."""

    def make(self, doing: str, make: Callable[..., Tidied]) -> None:
        """Calls `make` in a worker, with `checkpoint` and `progress`, and previews its result."""

        def work(run: Run) -> tuple[Tidied, Picture, str]:
            tidied = make(checkpoint=run.checkpoint, progress=run.progress)
            problems = review(tidied.level, run.checkpoint).problems
            caveat = next((p.message for p in problems if p.code in BEYOND_LAYOUT), "")
            return tidied, design_picture(tidied.level, run.checkpoint), caveat

        self.clear_result()
        self.task.start(doing, work, lambda result: self._show(*result))

    def clear_result(self) -> None:
        self.task.stop()
        self.level = None
        self.accept_button.setEnabled(False)
        self.preview.show_picture(None)

    def _show(self, tidied: Tidied, picture: Picture, caveat: str) -> None:
        self.level = tidied.level
        self.preview.show_picture(picture)
        is_fine = tidied.is_clean and not caveat
        self.task.say(f"{tidied.message} {caveat}".strip(), "" if is_fine else "warning")
        self.accept_button.setEnabled(tidied.level != self.original)
