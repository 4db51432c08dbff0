"""The designer's editor of a circuit."""

from collections.abc import Collection, Hashable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from hre_studio.circuit.editing import arrange, edits
from hre_studio.circuit.model import format
from hre_studio.circuit.model.level import Level, Ref
from hre_studio.circuit.model.records import GATES, PITCH, Link, Type
from hre_studio.core.fields import Field, PropertySheet
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import counted
from hre_studio.ui.circuit.analysis.panel import AnalysisPanel
from hre_studio.ui.circuit.create.commands import dialog_handlers
from hre_studio.ui.circuit.debugging.debugger import CircuitDebugger
from hre_studio.ui.circuit.design import properties, toolbox
from hre_studio.ui.circuit.design.commands import CHANGES, Change, selection_name
from hre_studio.ui.circuit.design.pointer import CircuitPointerInput
from hre_studio.ui.circuit.design.source_view import SourceView
from hre_studio.ui.circuit.design.text_editor import InPlaceText
from hre_studio.ui.circuit.view import hit_test
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import Edit, Pointer, Tool
from hre_studio.ui.graphics.shapes import Point
from hre_studio.ui.widgets.commands import Handlers

_CONTEXT_MENU = (
    *("why", "probe", None, "edit-text", "camouflage", "make-covert", "make-effective", None),
    *("rotate", "cut", "copy", "paste", "duplicate", "delete", None),
    *("tidy-selection", "keep-stamp", "select-all"),
)


class CircuitEditor(CircuitPointerInput):
    """Ties a circuit's canvas to its tools, commands, properties, source and analysis."""

    is_designer = True
    source: SourceView
    panel: AnalysisPanel

    def __init__(self, document: Document[Level], services: Services) -> None:
        super().__init__(document, services)
        self.source = SourceView(self.level, services.look)
        self.typing: InPlaceText | None = None
        self._debugger = CircuitDebugger(self, lambda: self.panel.shown_setting())
        self._is_led_by_source = False
        self._sorted = self.level, self.selection, list[Ref](), list[Link]()
        self.panel = AnalysisPanel(self)
        self.source.lines.retyped.connect(self._retype_line)
        self.source.lines_chosen.connect(self._select_lines)
        self.refreshed.connect(self._update_source)
        document.changed.connect(self._rerun)

    def refs(self) -> list[Ref]:
        return self._selected()[0]

    def links(self) -> list[Link]:
        return self._selected()[1]

    def _selected(self) -> tuple[list[Ref], list[Link]]:
        """Sorts the selection into elements and wires once, since each edit asks many times."""
        level, keys = self.level, self.selection
        if self._sorted[0] is not level or self._sorted[1] is not keys:
            refs = list(filter(keys.__contains__, level.placed if keys else ()))
            links = sorted(filter(keys.__contains__, level.wires if keys else ()))
            self._sorted = level, keys, refs, links
        return self._sorted[2:]

    def double_click(self, pointer: Pointer) -> bool:
        ref = hit_test.element_at(self.level, pointer.at)
        if ref is None or self.level.placed[ref].type != Type.TEXT:
            return False
        self._edit_text(ref)
        return True

    def dropped(self) -> None:
        if edit_text := self.handlers().get("edit-text"):
            edit_text()

    def landmarks(self) -> dict[Hashable, str]:
        names: dict[Hashable, str] = {ref: e.name for ref, e in self.level.placed.items()}
        return names | {id_: f"{names[id_]} ({text})" for id_, text in self.level.labels.items()}

    def context_menu(self, pointer: Pointer, menu: QMenu) -> Sequence[str | None]:
        if (key := self.key_at(pointer.at)) not in self.selection:
            self.select([] if key is None else [key])
        return _CONTEXT_MENU

    # Tools and pieces.

    def own_tools(self) -> Sequence[Tool]:
        return toolbox.TOOLS

    def placing_own(self, tool: Tool, pointer: Pointer) -> Edit[Level]:
        return toolbox.placing(self.committed, toolbox.PARTS[tool.id], pointer)

    def all_keys(self) -> Sequence[Hashable]:
        return [*self.level.placed, *self.level.wires]

    def piece_text(self) -> str:
        if not self.refs():
            raise Refusal("Select the elements too: a wire does not travel alone.")
        return format.dumps(edits.extract(self.level, self.selection))

    def pasting(self, label: str, text: str, at: Point | None) -> Edit[Level]:
        piece = format.from_bytes(text.encode(errors="replace"))
        if not piece.placed:
            raise LevelError.single("syntax", "It holds no element.")
        x, y = arrange.centre(piece.placed.values())
        dx, dy = (arrange.snap(at[0] - x), arrange.snap(at[1] - y)) if at else (0, 0)
        taken = {(e.x, e.y) for e in self.level.placed.values()}
        for _ in range(100):
            if taken.isdisjoint((e.x + dx, e.y + dy) for e in piece.placed.values()):
                break
            dx, dy = dx + PITCH, dy + PITCH
        level, ids = edits.paste(self.level, piece, dx, dy)
        return Edit(f"{label} {counted(len(ids), 'element')}", level, ids)

    def deleting(self, label: str) -> Edit[Level]:
        refs = self.refs()
        what = selection_name(self.level, refs) if refs else counted(len(self.links()), "wire")
        return Edit(f"{label} {what}", edits.delete(self.level, self.selection), ())

    # Commands.

    def handlers(self) -> Handlers:
        handlers = super().handlers() | self._debugger.handlers() | self.panel.handlers()
        handlers["renumber"] = self._renumber
        (refs, links), placed = self._selected(), self.level.placed
        handlers |= dialog_handlers(self, refs)
        types = {placed[ref].type for ref in refs}
        for command, (verb, change) in CHANGES.items() if refs else ():
            if types & GATES or command not in ("camouflage", "make-covert"):
                handlers[command] = partial(self._change, verb, change)
        if len(refs) == 1 and types == {Type.TEXT}:
            handlers["edit-text"] = partial(self._edit_text, refs[0])
        if len(links) == 1 and self.level.is_dummy(links[0]):
            handlers["make-effective"] = partial(self._make_effective, links[0])
        return handlers

    def checked(self) -> Collection[str]:
        return self._debugger.checked()

    def nudge(self, across: int, down: int, *, finely: bool) -> bool:
        step = 1 if finely else PITCH
        if self.refs():
            self._change(
                "Nudge", partial(arrange.move, dx=across * step, dy=down * step), self.selection
            )
        return bool(self.refs())

    def _change(self, verb: str, change: Change, run: Hashable = None) -> None:
        level, refs = self.level, self.refs()
        self.perform_in_bulk(
            lambda: Edit(
                f"{verb} {selection_name(level, refs)}", change(level, refs), merge_key=run
            )
        )

    def _renumber(self) -> None:
        before = self.level
        is_done = self.perform_in_bulk(
            lambda: Edit("Renumber", edits.renumber(before), ()), len(before.placed)
        )
        if is_done and self.level is before:
            self.say("The ids run from 0 without gaps already.")

    def _edit_text(self, ref: Ref) -> None:
        self.flush()
        self.show_keys([ref])
        self.typing = InPlaceText(self, ref)

    # Properties and the source.

    def properties(self) -> PropertySheet[Level]:
        return properties.for_selection(self.level, *self._selected())

    def apply_field(self, field: Field[Level], value: object, run: Hashable = None) -> None:
        if field.label == properties.ID:
            self.perform(lambda: Edit("Set id", field.apply(self.level, value), [value]))
        else:
            super().apply_field(field, value, run)

    def select_line(self, number: int) -> None:
        self.select(())
        self.source.mark([min(number, len(self.level.lines))])
        self.dock_wanted.emit("source")

    def flush(self) -> None:
        typing, self.typing = self.typing, None
        if typing and typing.is_open:
            typing.finish()
        self.source.flush()

    def close(self) -> None:
        self.panel.stop()
        super().close()

    def _rerun(self) -> None:
        self.runner.rerun(self.level)

    def _retype_line(self, number: int, text: str) -> None:
        self._edit(f"Retype line {number}", lambda level: edits.retype_line(level, number, text))

    def _select_lines(self, numbers: Collection[int]) -> None:
        refs = [ref for ref, number in self.level.line_of.items() if number in numbers]
        self._is_led_by_source = True
        self.show_keys(
            [*refs, *(k for k, wire in self.level.wires.items() if wire.line in numbers)]
        )
        self._is_led_by_source = False

    def _update_source(self) -> None:
        level = self.level
        self.source.show_level(level)
        if not self._is_led_by_source:
            numbers = set(map(level.line_of.__getitem__, self.refs()))
            self.source.mark(numbers | {level.wires[link].line for link in self.links()})
