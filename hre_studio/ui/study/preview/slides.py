"""The preview of a slide, and the fields of its texts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hre_studio.core.fields import Choice, Control, Field, Number, Option, Text
from hre_studio.study.config.study import Study
from hre_studio.study.editing import files
from hre_studio.study.slides import edits, texts
from hre_studio.study.slides.slide import ALIGNMENTS, COUNTDOWN, LEVEL_COUNT, Slide
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.graphics.shapes import Layer, Point, Rect
from hre_studio.ui.study.flow.refs import FileRef
from hre_studio.ui.study.preview import drawing
from hre_studio.ui.study.preview.page import PreviewPage

_PLACE = Number(-100_000, 100_000, step=10)
_ORIGIN = Number(0, 1, whole=False, step=0.5)
_ALIGNMENT = Choice(tuple(map(Option, ALIGNMENTS, ("Left", "Centred", "Right"))))
_TEXT_HELP = (
    f"Left empty, English is shown. {LEVEL_COUNT} becomes the phase's number of levels, and on a "
    f"pause slide {COUNTDOWN} counts down."
)


class SlidePage(PreviewPage):
    """Edits the blocks of a slide."""

    def __init__(self, editor: CanvasEditor[Study], file: FileRef, language: str) -> None:
        super().__init__(editor, file, language)
        self._typed: dict[tuple[int, str], str] = {}
        """The file trims a text, which must not take away a space that was just typed."""

    def is_in(self, study: Study) -> bool:
        return study.slide(self.file.type, self.file.name) is not None

    def layer(self) -> Layer:
        return slide_layer(self._slide(self.editor.shown), self.file, self.language)

    def text_rects(self, study: Study) -> Mapping[int, Rect]:
        return drawing.block_rects(self._slide(study), self.language)

    def added(self, study: Study, at: Point) -> tuple[Study, int]:
        style = {**edits.BODY, "X-POSITION": round(at[0]), "Y-POSITION": round(at[1])}
        own = dict.fromkeys(study.languages, texts.BLANK.en[1])
        return self._with_block(study, own, style)

    def copied(self, study: Study, key: int) -> tuple[Study, int]:
        return self._with_block(study, {}, self._slide(study).blocks[key].fields)

    def moved(self, study: Study, key: int, across: float, down: float) -> Study:
        block = self._slide(study).blocks[key]
        return self._edited(study, edits.place_block, key, block.x + across, block.y + down)

    def without(self, study: Study, key: int) -> Study:
        return self._edited(study, edits.remove_block, key)

    def fields(self, key: int) -> Sequence[Field[Study]]:
        block = self._slide(self.editor.level).blocks[key]

        def text(code: str) -> Field[Study]:
            stored, typed = block.own_text(code) or "", self._typed.get((key, code), "")
            shown = typed if typed.strip() == stored else stored
            write = partial(self._write, key, code)
            return Field(code.upper(), Text(multiline=True), shown, write, _TEXT_HELP)

        def style(
            label: str, control: Control, name: str, value: object, help_: str
        ) -> Field[Study]:
            def apply(study: Study, value: object) -> Study:
                return self._edited(
                    study, edits.set_field, key, name, None if value == "" else value
                )

            return Field(label, control, value, apply, help_, "Look")

        origin = "The point of the text that lies at X and Y, from 0 to 1. The middle is 0.5."
        return [
            *map(text, self.editor.level.languages),
            style("Size", Number(1, 1000, step=2), "SIZE", block.size, "In pixels."),
            style("Colour", Text(is_live=False), "COLOR", block.colour, "Such as gold or #ffcc00."),
            style("Lines", _ALIGNMENT, "ALIGNMENT", block.alignment, "How its lines line up."),
            style("X", _PLACE, "X-POSITION", block.x, "From 0 to 1280."),
            style("Y", _PLACE, "Y-POSITION", block.y, "From 0 to 720, downwards."),
            style("X origin", _ORIGIN, "X-ORIGIN", block.x_origin, origin),
            style("Y origin", _ORIGIN, "Y-ORIGIN", block.y_origin, origin),
        ]

    def _slide(self, study: Study) -> Slide:
        return study.slide(self.file.type, self.file.name) or Slide()

    def _edited(self, study: Study, edit: Callable[..., Slide], *args: object) -> Study:
        return files.edit_slide(study, self.file.file, edit, *args)

    def _write(self, key: int, code: str, study: Study, text: str) -> Study:
        study = self._edited(study, edits.set_text, key, code, text.strip() or None)
        self._typed[key, code] = text
        return study

    def _with_block(
        self, study: Study, own: Mapping[str, str], style: Mapping[str, object]
    ) -> tuple[Study, int]:
        return self._edited(study, edits.add_block, own, style), len(self._slide(study).blocks)


def slide_layer(slide: Slide, file: FileRef, language: str) -> Layer:
    offers_tutorial = file.type == "special" and file.name.startswith("retut/")
    return drawing.slide_layer(slide, language, offers_tutorial)
