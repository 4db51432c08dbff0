"""What the previews of slides and of levels share: texts that are placed, moved and removed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from hre_studio.core.fields import Field, PropertySheet
from hre_studio.study.config.study import Study
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.canvas.gestures import EditDrag, Gesture, RubberBand
from hre_studio.ui.editor.tools import Edit, Pointer, Tool
from hre_studio.ui.graphics.shapes import Layer, Point, Rect
from hre_studio.ui.study.flow.refs import FileRef, TextRef
from hre_studio.ui.study.flow.tools import PREVIEW_TOOLS
from hre_studio.ui.study.preview.drawing import SCREEN
from hre_studio.ui.widgets.commands import Handlers

_SNAP = 10


class PreviewPage(ABC):
    """Shows one file of the study as a participant of one language sees it."""

    tools = PREVIEW_TOOLS
    menu = ("duplicate", "delete", None, "study-open-level", "study-flow")

    def __init__(self, editor: CanvasEditor[Study], file: FileRef, language: str) -> None:
        self.editor, self.file, self.language = editor, file, language

    @abstractmethod
    def layer(self) -> Layer: ...

    @abstractmethod
    def is_in(self, study: Study) -> bool:
        """Whether the study has the file, in a state that can be shown."""

    @abstractmethod
    def text_rects(self, study: Study) -> Mapping[int, Rect]: ...

    @abstractmethod
    def added(self, study: Study, at: Point) -> tuple[Study, int]: ...

    @abstractmethod
    def copied(self, study: Study, key: int) -> tuple[Study, int]: ...

    @abstractmethod
    def moved(self, study: Study, key: int, across: float, down: float) -> Study: ...

    @abstractmethod
    def without(self, study: Study, key: int) -> Study: ...

    @abstractmethod
    def fields(self, key: int) -> Sequence[Field[Study]]: ...

    def close(self) -> None:  # noqa: B027 (a slide has none)
        """Ends its background work."""

    def rects(self) -> Mapping[Any, Rect]:
        texts = self.text_rects(self.editor.shown) if self.is_in(self.editor.shown) else {}
        return {TextRef(self.file, key): rect for key, rect in texts.items()}

    def key_at(self, point: Point) -> TextRef | None:
        under = ((ref, rect) for ref, rect in self.rects().items() if rect.holds(point))
        return min(under, key=lambda p: p[1].width * p[1].height, default=(None, None))[0]

    def extent(self) -> Rect:
        return Rect.around(SCREEN.corners, 20)

    def begin(self, pointer: Pointer) -> Gesture:
        editor, ref = self.editor, self.key_at(pointer.at)
        if ref is None:
            return RubberBand(editor, pointer, lambda: editor.select(()))
        keys = self._selected() if ref in editor.selection else [ref.key]

        def drag(later: Pointer) -> Edit[Study]:
            way = (to - start for start, to in zip(pointer.at, later.at, strict=True))
            return self._moving(keys, *(_snapped(by, later.free) for by in way))

        return EditDrag(editor, drag, lambda: editor.pick(ref, pointer))

    def placing(self, tool: Tool, pointer: Pointer) -> Edit[Study]:
        x, y = (_snapped(value, pointer.free) for value in pointer.at)
        study, key = self.added(self.editor.level, (x, y))
        return Edit("Add text", study, [TextRef(self.file, key)])

    def nudge(self, across: int, down: int, *, finely: bool) -> bool:
        step = 1 if finely else _SNAP
        if keys := self._selected():
            self.editor.perform(lambda: self._moving(keys, across * step, down * step))
        return bool(keys)

    def properties(self) -> PropertySheet[Study]:
        if len(keys := self._selected()) == 1:
            return PropertySheet("Text", self.fields(keys[0]))
        note = "Select one text to write it, or drag a new one from the Toolbox."
        return PropertySheet(self.file.name, note=note)

    def handlers(self) -> Handlers:
        editor = self.editor
        handlers: Handlers = {"select-all": lambda: editor.select(self.rects().keys())}
        if self._selected():
            handlers["delete"] = lambda: editor.perform(self._deleting)
            handlers["duplicate"] = lambda: editor.perform(self._duplicating)
        return handlers

    def _selected(self) -> list[int]:
        return sorted(ref.key for ref in self.rects() if ref in self.editor.selection)

    def _moving(self, keys: Sequence[int], across: float, down: float) -> Edit[Study]:
        study = self.editor.level
        for key in self.text_rects(study).keys() & keys:
            study = self.moved(study, key, across, down)
        return Edit("Move text", study, [TextRef(self.file, key) for key in keys])

    def _deleting(self) -> Edit[Study]:
        study = self.editor.level
        for key in reversed(self._selected()):
            study = self.without(study, key)
        return Edit("Delete text", study, ())

    def _duplicating(self) -> Edit[Study]:
        study, copies = self.editor.level, []
        for key in self._selected():
            study, copy = self.copied(study, key)
            study = self.moved(study, copy, 0, 4 * _SNAP)
            copies.append(TextRef(self.file, copy))
        return Edit("Duplicate text", study, copies)


def _snapped(value: float, is_free: bool) -> float:
    return round(value) if is_free else round(value / _SNAP) * _SNAP
