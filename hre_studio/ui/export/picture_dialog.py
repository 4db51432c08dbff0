"""The dialog of File > Export Picture."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QLabel,
    QSizePolicy,
    QWidget,
)

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import write_atomically
from hre_studio.core.problems import Refusal
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.kind import LevelKind
from hre_studio.ui.editor.picture_options import Illustration, PictureOptions
from hre_studio.ui.editor.runner import LAST_STEP
from hre_studio.ui.export import formats
from hre_studio.ui.graphics.shapes import Rect
from hre_studio.ui.graphics.theme import BLACK_ON_WHITE, load_theme
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import (
    Stretch,
    check_box,
    column,
    form,
    holding,
    label,
    push_button,
    restyle,
    row,
)
from hre_studio.ui.widgets.choosers import choice, pick_target
from hre_studio.ui.widgets.task import Run, TaskDialog

_TITLE = "Export Picture"
VIEWS = {"designer": "The designer's", "player": "The player's"}
COLOURS = {"light": "Light", "dark": "Dark", BLACK_ON_WHITE: "Black on white"}
_FORMATS = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF drawing"}


def export_picture(parent: QWidget, kind: LevelKind[Any], editor: Editor[Any], start: Path) -> None:
    """Runs the dialog. `start` is the level's own file, whether it exists or not."""
    dialog = PictureDialog(parent, kind, editor, start)
    if dialogs.run(dialog):
        editor.say(f"Wrote {dialog.target.name}.")


class _Preview(QLabel):
    """Shows the picture, and signals when it needs another size."""

    resized = Signal()

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName("Preview")
        self.setMinimumSize(320, 240)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self.resized.emit()


class _Illustrator:
    """Keeps the last illustration, since a late tick can take seconds. Only the worker calls it."""

    def __init__(self, kind: LevelKind[Any], level: object) -> None:
        self._kind, self._level = kind, level
        self._last: dict[PictureOptions, Illustration] = {}

    def __call__(self, options: PictureOptions, checkpoint: Checkpoint) -> Illustration:
        if options not in self._last:
            self._last = {options: self._kind.illustrate(self._level, options, checkpoint)}
        return self._last[options]


class PictureDialog(TaskDialog):
    """Offers a picture's options beside a preview, and writes the file."""

    def __init__(
        self, parent: QWidget, kind: LevelKind[Any], editor: Editor[Any], start: Path
    ) -> None:
        super().__init__(parent, editor.services.tasks, _TITLE)
        self._settings = editor.services.settings
        self._as_found = editor.picture_options()
        self._illustrate = _Illustrator(kind, editor.level)
        self._stem = start.name.removesuffix(kind.format.extension)
        self.target = start
        self._extent: Rect | None = None
        """The area of the picture that the options give, once it is known."""
        self._drawing = Latest(editor.services.tasks, until=self.finished)
        self.preview, self.size_note = _Preview(), label(style="note", wrap=True)
        self.remarks = label(style="warning", wrap=True)
        self.export_button = push_button("Export…", self._export, "primary")
        self.export_button.setDefault(True)
        self._make_options(self._settings.get("picture", {}))
        self._lay_out(kind)
        for box in (self.view, self.colours):
            box.activated.connect(self._redraw)
        for signal in (self.power.toggled, self.tick.valueChanged, self.preview.resized):
            signal.connect(self._redraw)
        for signal in (self.format.activated, self.scale.valueChanged, self.task.busy_changed):
            signal.connect(self._show_size)

    def _make_options(self, last: Mapping[str, object]) -> None:
        self.view = choice(VIEWS, "player" if self._as_found.for_player else last.get("view"))
        self.colours = choice(COLOURS, last.get("colours"))
        self.format = choice(_FORMATS, last.get("format"))
        self.power = check_box("Show &power", checked=last.get("power") is not False)
        # A QSpinBox ends at 2^31.
        self.tick = QDoubleSpinBox(decimals=0, maximum=LAST_STEP)
        self.tick.setValue(self._as_found.tick)
        self.scale = QDoubleSpinBox(minimum=0.01, maximum=1000, singleStep=0.5)
        scale = last.get("scale")
        self.scale.setValue(scale if isinstance(scale, float) else formats.USUAL_SCALE)

    def _lay_out(self, kind: LevelKind[Any]) -> None:
        fields = form(
            ("&View", self.view),
            ("&Colours", self.colours),
            ("&Tick", self.tick),
            ("", self.power),
            ("&Format", self.format),
            ("&Scale", self.scale),
        )
        fields.setRowVisible(self.tick, kind.has_ticks)
        self._options = holding(column(fields, self.size_note, self.remarks, None, spacing=10))
        self._options.setFixedWidth(240)
        cancel = dialogs.plain_button(dialogs.CANCEL, self.reject)
        body = row(Stretch(self.preview), self._options, spacing=14)
        foot = row(Stretch(self.task), cancel, self.export_button, spacing=8)
        self.setLayout(column(Stretch(body), foot, margin=14, spacing=12))
        self.resize(980, 540)

    @property
    def picture_options(self) -> PictureOptions:
        return replace(
            self._as_found,
            for_player=self.view.currentData() == "player",
            has_power=self.power.isChecked(),
            tick=int(self.tick.value()),
        )

    @property
    def is_drawing(self) -> bool:
        return self._drawing.is_busy

    def _redraw(self) -> None:
        options, illustrate = self.picture_options, self._illustrate
        theme = load_theme(self.colours.currentData())
        room = self.preview.size() * self.devicePixelRatio()

        def work(checkpoint: Checkpoint) -> tuple[QImage, Rect, str]:
            illustration = illustrate(options, checkpoint)
            picture = formats.framed(illustration, theme, checkpoint)
            size = QSize(round(picture.extent.width), round(picture.extent.height))
            size = size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
            image = formats.to_image(picture, theme, size, checkpoint)
            return image, picture.extent, " ".join(illustration.notes)

        self._drawing.submit(work, lambda drawn: self._show(*drawn), self._refused)
        self._show_size()

    def _show(self, image: QImage, extent: Rect | None, remarks: str) -> None:
        self._extent = extent
        image.setDevicePixelRatio(self.devicePixelRatio())
        self.preview.setPixmap(QPixmap.fromImage(image))
        self.remarks.setText(remarks)
        self._show_size()

    def _refused(self, error: Exception) -> None:
        if not isinstance(error, Refusal):
            raise error
        self._show(QImage(), None, str(error))

    def _show_size(self) -> None:
        is_png, is_refused = self.format.currentData() == ".png", False
        if self.is_drawing or not self._extent:
            text = "Drawing…" if self.is_drawing else ""
        elif not is_png:
            text = "Vectors, which are sharp at any size."
        else:
            try:
                size = formats.pixels(self._extent, self.scale.value())
                text = f"{size.width():,} x {size.height():,} pixels."
            except Refusal as refusal:
                text, is_refused = str(refusal), True
        self.size_note.setText(text)
        restyle(self.size_note, "warning" if is_refused else "note")
        self.scale.setEnabled(is_png)
        self._options.setEnabled(not self.task.is_busy)
        self.export_button.setEnabled(bool(text) and not (is_refused or self.task.is_busy))

    def _export(self) -> None:
        start = self.target.with_name(self._stem + self.format.currentData())
        if not (target := pick_target(self, start, _FORMATS, self.task)):
            return
        self.target = target
        options, illustrate = self.picture_options, self._illustrate
        theme = load_theme(self.colours.currentData())
        scale = self.scale.value()

        def work(run: Run) -> None:
            picture = formats.framed(illustrate(options, run.checkpoint), theme, run.checkpoint)
            data = formats.encode(picture, theme, target.suffix.lower(), scale, run.checkpoint)
            run.checkpoint()
            write_atomically(target, data)

        self.task.start(f"Writing {target.name}…", work, lambda _: self._exported())

    def _exported(self) -> None:
        boxes = {"view": self.view, "colours": self.colours, "format": self.format}
        chosen = {name: box.currentData() for name, box in boxes.items()}
        self._settings.update(
            picture=chosen | {"power": self.power.isChecked(), "scale": self.scale.value()}
        )
        self.accept()
