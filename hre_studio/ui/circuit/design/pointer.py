"""Handles the designer's pointer in a circuit."""

from collections.abc import Callable, Collection, Hashable
from functools import partial

from PySide6.QtCore import QSize

from hre_studio.circuit.editing import wiring
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Link, Type
from hre_studio.ui.circuit.debugging.canvas import SimulationCanvas
from hre_studio.ui.circuit.design import gestures, toolbox
from hre_studio.ui.circuit.view import hit_test
from hre_studio.ui.editor.canvas.clipboard import PieceEditor
from hre_studio.ui.editor.canvas.gestures import Click, Gesture, RubberBand
from hre_studio.ui.editor.tools import WIRE, Edit, Pointer
from hre_studio.ui.graphics.shapes import OVERLAY, Layer, Point, Rect, RectShape, disc
from hre_studio.ui.widgets.picker import Picker, PickerItem


class CircuitPointerInput(SimulationCanvas, PieceEditor[Level]):
    """Finds what is under the pointer, and chooses the gesture that a press begins."""

    def key_at(self, point: Point) -> Hashable | None:
        ref = hit_test.element_at(self.level, point)
        if ref is not None and self.level.placed[ref].type != Type.TEXT:
            return ref
        on_wire = hit_test.wire_at(self.committed, point)
        return on_wire.link if on_wire else ref

    def keys_in(self, rect: Rect) -> Collection[Hashable]:
        refs = [ref for ref, e in self.level.placed.items() if rect.holds((e.x, e.y))]
        return [
            *refs,
            *(k for k, path in self.committed.paths.items() if all(map(rect.holds, path))),
        ]

    def begin(self, pointer: Pointer) -> Gesture | None:
        level, key = self.level, self.key_at(pointer.at)
        click = partial(self._click, key, pointer)
        if self.tool_id == WIRE:
            return self._begin_wire(pointer)
        if link := hit_test.handle_at(self.committed, pointer.at):
            return Click(partial(self._make_effective, link))
        if pin := hit_test.pin_at(level, pointer.at):
            held = self._wire_at_pin(pin, pointer.at)
            candidates = gestures.candidates_from(level, pin, held, moving=self.selection == {held})
            return gestures.WireDrag(self, candidates, pin.at, click)
        if isinstance(key, Link) and (grabbed := hit_test.wire_at(self.committed, pointer.at)):
            return gestures.SteerDrag(self, grabbed, click)
        if (ref := hit_test.element_at(level, pointer.at)) is not None:
            return gestures.MoveDrag(self, ref, pointer, click)
        return RubberBand(self, pointer, click)

    def _begin_wire(self, pointer: Pointer) -> Gesture | None:
        element = hit_test.end_at(self.level, pointer.at)
        if not element or not (pins := hit_test.pins_of(element)):
            self.say("A wire starts on an element.")
            return None
        candidates = [gestures.WireCandidate(self.level, element.id, pins[0].is_output)]
        return gestures.WireDrag(self, candidates, pins[0].at, lambda: None)

    def _wire_at_pin(self, pin: hit_test.Pin, point: Point) -> Link | None:
        attached = [link for link in self.committed.paths if link[not pin.is_output] == pin.element]
        attached = [link for link in attached if link in self.selection] or attached
        nearest = hit_test.wire_at(self.committed, point, 40, attached) if attached else None
        return nearest.link if nearest else None

    def _click(self, key: Hashable | None, pointer: Pointer) -> None:
        if key is None:
            self.select(self.selection if pointer.shift else ())
            return
        self.pick(key, pointer)
        if isinstance(key, int) and key in self.level.switches and not pointer.shift:
            self.runner.flip(key)

    def hovered(self, point: Point) -> Layer:
        pin, element = hit_test.pin_at(self.level, point), hit_test.end_at(self.level, point)
        element = self.level.elements[pin.element] if pin else element
        if element is None:
            key = self.key_at(point)
            return {"wire": self.halo(key, "muted")} if isinstance(key, Link) else {}
        if element.type == Type.SPLITTER:
            ring = Rect.around([(element.x, element.y)], 16)
            return {"ring": (RectShape(ring, OVERLAY, "", "accent", 16, 5 if pin else 1.5),)}
        return {
            p: (disc(p.at, 8 if p == pin else 5, OVERLAY, "sheet", "accent"),)
            for p in hit_test.pins_of(element)
        }

    def describe(self, point: Point) -> str:
        place = f"{point[0]:.0f}, {point[1]:.0f}"
        ref = hit_test.element_at(self.level, point)
        return place if ref is None else f"{self.level.placed[ref].name} · {place}"

    def offer_parts(self, anchor: int, pointer: Pointer, *, as_source: bool) -> None:
        def attach(part: toolbox.ToolboxPart) -> None:
            at = toolbox.drop_point(pointer)
            self.perform(
                lambda: toolbox.attaching(self.level, part, at, anchor, as_source=as_source)
            )

        parts = [p for p in toolbox.PARTS.values() if (p.has_input if as_source else p.has_output)]
        look = self.services.look
        entries = [
            PickerItem(p.label, partial(attach, p), icon=look.picture(p.tool.icon)) for p in parts
        ]
        corner = self.on_screen(pointer.at)
        Picker(self.view, "Connect to a new…", entries).pop_up(
            corner, QSize(190, 48 + 26 * len(parts))
        )

    def perform_in_bulk(self, make: Callable[[], Edit[Level]], things: int | None = None) -> bool:
        def indexed() -> Edit[Level]:
            """Also builds the new level's indexes, which the next frame has no time for."""
            edit = make()
            _ = edit.level.elements, edit.level.targets
            return edit

        return super().perform_in_bulk(indexed, things)

    def _make_effective(self, link: Link) -> None:
        self._edit("Pick effective input", lambda level: wiring.set_effective(level, link, True))

    def _edit(self, label: str, change: Callable[[Level], Level]) -> None:
        self.perform(lambda: Edit(label, change(self.level)))
