"""The flow's gestures and commands."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtGui import QGuiApplication

from hre_studio.core.fields import PropertySheet
from hre_studio.core.problems import Refusal
from hre_studio.study.config.phases import COMPETITION
from hre_studio.study.config.study import Study
from hre_studio.study.editing.rewriting import edit_list
from hre_studio.study.lists.edits import set_level
from hre_studio.study.lists.level_list import LEVEL, Key, VariantKey
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.canvas.gestures import EditDrag, Gesture, RubberBand
from hre_studio.ui.editor.tools import Edit, Pointer, Tool
from hre_studio.ui.graphics.shapes import Layer, Point, Rect
from hre_studio.ui.study.flow import arranging, drawing, importing, placing, properties
from hre_studio.ui.study.flow.arranging import of_type
from hre_studio.ui.study.flow.layout import ROW_HEAD, FlowLayout, Target, layout_of
from hre_studio.ui.study.flow.refs import (
    ConsentRef,
    EntryRef,
    FileRef,
    GroupRef,
    PhaseRef,
    PoolRef,
    Ref,
    group_of,
    list_key,
    phase_of,
)
from hre_studio.ui.study.flow.tools import FLOW_TOOLS
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.commands import Handlers

T = TypeVar("T")
_MARGIN = 10
_LEAST_ZOOM, _MOST_ZOOM = 0.75, 1.2
"""Fit keeps the text readable, and leaves the rest to scrolling."""


class FlowPage:
    """Builds a study by dragging its parts, tools and files."""

    tools = FLOW_TOOLS
    menu = (
        *("study-edit-texts", "study-open-level", None, "study-add-levels", "study-add-twins"),
        *("study-counterbalance", "study-separate-pool", None),
        *("cut", "copy", "paste", "duplicate", "delete"),
    )

    def __init__(self, editor: CanvasEditor[Study]) -> None:
        self.editor = editor
        self.words = ""
        """The filter."""

    @property
    def _layout(self) -> FlowLayout:
        """That of the level and not of a preview, so that targets hold still during a drag."""
        return layout_of(self.editor.level)

    @property
    def selected(self) -> list[Ref]:
        chosen = self.editor.selection
        return [ref for ref in self._layout.rects if ref in chosen] if chosen else []

    def layer(self) -> Layer:
        study = self.editor.shown
        return {**drawing.flow_layer(study), **drawing.veil_layer(study, self.words)}

    def rects(self) -> Mapping[Any, Rect]:
        return layout_of(self.editor.shown).rects

    def key_at(self, point: Point) -> Ref | None:
        return self._layout.at(point)

    def content(self) -> Rect:
        return Rect.around(self._layout.extent.corners, _MARGIN)

    def extent(self) -> Rect:
        content, size = self.content(), self.editor.view.viewport().size()
        zoom = min(max(size.width() / content.width, _LEAST_ZOOM), _MOST_ZOOM)
        width, height = (max(side, 1) / zoom for side in (size.width(), size.height()))
        return content._replace(width=width, height=height)

    def begin(self, pointer: Pointer) -> Gesture:
        editor, ref = self.editor, self.key_at(pointer.at)

        def click() -> None:
            if ref:
                editor.pick(ref, pointer._replace(shift=pointer.shift or pointer.free))
            else:
                editor.select(())

        is_ground = isinstance(ref, GroupRef) and pointer.at[1] > self.rects()[ref].y + ROW_HEAD
        if ref is None or is_ground:
            return RubberBand(editor, pointer, click)
        is_tile = isinstance(ref, EntryRef | FileRef) and ref in editor.selection
        refs = tuple(of_type(self.selected, type(ref))) if is_tile else (ref,)

        def drag(later: Pointer) -> Edit[Study]:
            if not all(each in self._layout.rects for each in refs):
                raise Refusal("That is no longer in the study.")
            return arranging.dragged(
                editor.level, refs, self._layout.target_at(later.at), later.free
            )

        return EditDrag(editor, drag, click)

    def placing(self, tool: Tool, pointer: Pointer) -> Edit[Study]:
        return placing.with_tool(self.editor.level, tool.id, self._layout.target_at(pointer.at))

    def nudge(self, across: int, down: int, *, finely: bool) -> bool:
        """Selects the neighbour: left and right among its own sort, down within, up around."""
        children, selected = self._layout.children, self.selected
        if not selected:
            return False
        ref = selected[0]
        parent = next(owner for owner, inner in children.items() if ref in inner)
        at = children[parent].index(ref) + across
        if down:
            near = next(iter(children.get(ref, ())), None) if down > 0 else parent
        else:
            near = children[parent][at] if 0 <= at < len(children[parent]) else None
        self.editor.show_keys([near or ref])
        return True

    def properties(self) -> PropertySheet[Study]:
        return properties.sheet_of(self.editor.level, self.selected)

    def handlers(self) -> Handlers:
        study = self.editor.level
        refs = [ref for ref in self.selected if not isinstance(ref, ConsentRef)]

        def doing(edit: Callable[..., Edit[Study]], *args: object) -> Callable[[], bool]:
            return lambda: self.editor.perform(lambda: edit(self.editor.level, *args))

        handlers: Handlers = {
            "select-all": self._select_all,
            "paste": doing(self._pasted),
            "study-add-levels": self._ask_for_levels,
            "study-add-twins": self._ask_for_twins,
        }
        if refs:
            handlers |= {
                "delete": doing(arranging.removed, refs),
                "duplicate": doing(arranging.duplicated, refs),
                "study-earlier": doing(arranging.shifted, refs, -1),
                "study-later": doing(arranging.shifted, refs, 1),
            }
        if listed := [ref for ref in refs if list_key(study, ref)]:
            copied = of_type(listed, PoolRef) or listed
            keys = [key for ref in copied if (key := list_key(study, ref))]
            cut = doing(arranging.removed, copied)
            handlers |= {
                "copy": lambda: self._copy(keys),
                "cut": lambda: self._copy(keys) and cut(),
            }
            pools = [*of_type(listed, PoolRef), *(t.pool for t in of_type(listed, EntryRef))]
            handlers["study-counterbalance"] = doing(arranging.counterbalanced, pools)
            if len(set(pools)) == 1 and pools[0].phase:
                handlers["study-separate-pool"] = doing(arranging.separated, pools[0])
        return handlers

    def drop_marker(self, point: Point) -> Layer:
        """Frames what a file that is dropped here would go into."""
        target, layout = self._layout.target_at(point), self._layout
        ref = self._variant_at(point) or target.pool or target.phase or target.group
        return {"drop": drawing.mark(layout.rects[ref] if ref else layout.shelf, "good")}

    def drop_files(self, point: Point, paths: Sequence[Path]) -> None:
        variant = self._variant_at(point) if len(paths) == 1 else None
        self._add_files(self._layout.target_at(point), paths, variant)

    def _variant_at(self, point: Point) -> EntryRef | None:
        tile = self.key_at(point)
        return tile if isinstance(tile, EntryRef) and isinstance(tile.key, VariantKey) else None

    def _target(self) -> Target:
        """Where a command adds something: at the selection, or else in a group's tasks."""
        study, selected = self.editor.level, self.selected
        ref = selected[-1] if selected else GroupRef(0) if study.groups else None
        card, group = phase_of(ref), group_of(ref)
        if group and not (card and card.find(study).takes_pools):
            tasks = group.find(study).phase_named(COMPETITION)
            ref = PhaseRef(group, tasks.index) if tasks else group
        return arranging.after(study, ref) if ref else Target(0)

    def _pick_files(self, title: str) -> list[Path]:
        start = self.editor.services.usual_folder(self.editor.document.path)
        return dialogs.pick_files(self.editor.view, title, start, "All files (*)")

    def _ask_for_levels(self) -> None:
        if paths := self._pick_files("Add Levels"):
            self._add_files(self._target(), paths)

    def _add_files(
        self, target: Target, paths: Sequence[Path], tile: EntryRef | None = None
    ) -> None:
        def add() -> Edit[Study]:
            read = self._read(importing.read_files, paths)
            study, names = importing.copied_in(self.editor.level, read)
            type_, *others = {file.type for file, _ in read}
            if tile and type_ == LEVEL:
                return Edit("Set variant", edit_list(study, set_level, tile.key, names[0]), [tile])
            if others:
                raise Refusal("Add levels and slides one after the other.")
            return placing.with_entries(study, target, type_, names)

        self.editor.perform(add)

    def _ask_for_twins(self) -> None:
        def add() -> Edit[Study]:
            study, rows = self.editor.level, []
            for row in self._read(importing.read_twins, paths):
                study, names = importing.copied_in(study, row.values())
                rows.append(dict(zip(row, names, strict=True)))
            return placing.with_twins(study, self._target(), rows)

        if paths := self._pick_files("Add Levels with Twins"):
            self.editor.perform(add)

    def _read(self, read: Callable[..., T], paths: Sequence[Path]) -> T:
        """Waits for the worker that reads files."""
        study, config = self.editor.level, self.editor.document.path
        result = self.editor.services.files.wait_for(lambda _: read(study, config, paths))
        if self.editor.level is not study:
            raise Refusal("The study was reloaded meanwhile. Add the files again.")
        return result

    def _select_all(self) -> None:
        study = self.editor.level
        tiles = (ref for ref in self._layout.rects if isinstance(ref, EntryRef | FileRef))
        self.editor.select([tile for tile in tiles if drawing.matches(study, tile, self.words)])

    def _copy(self, keys: Sequence[Key]) -> bool:
        QGuiApplication.clipboard().setMimeData(importing.to_clipboard(self.editor.level, keys))
        return True

    def _pasted(self, study: Study) -> Edit[Study]:
        study, piece = importing.from_clipboard(study, QGuiApplication.clipboard().mimeData())
        return arranging.pasted(study, piece, self._target())
