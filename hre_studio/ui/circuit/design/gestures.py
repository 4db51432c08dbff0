"""The drags in a circuit: move elements, lay a wire, move its end, steer or branch it."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Protocol

from hre_studio.circuit.editing import arrange, wiring
from hre_studio.circuit.model.level import Level, Ref
from hre_studio.circuit.model.records import ONE_INPUT, Element, Link
from hre_studio.core.problems import Refusal
from hre_studio.ui.circuit.design.commands import selection_name
from hre_studio.ui.circuit.design.toolbox import PARTS, drop_point, put
from hre_studio.ui.circuit.view import hit_test
from hre_studio.ui.circuit.view.level_of_detail import SQUARE, square_at
from hre_studio.ui.editor.canvas.gestures import Click, EditDrag, Host
from hre_studio.ui.editor.tools import Edit, Pointer
from hre_studio.ui.graphics import overview
from hre_studio.ui.graphics.shapes import OVERLAY, Point, Rect, RectShape, Shape, Stroke

_SNAP_DISTANCE = 6
_MOST_TARGETS = 150
_NEW_PLACE = Stroke((), "good", SQUARE, OVERLAY, flat=True)
Action = Callable[[], object]


class CircuitHost(Host[Level], Protocol):
    """What these gestures need of an editor."""

    @property
    def level(self) -> Level: ...

    def offer_parts(self, anchor: int, pointer: Pointer, *, as_source: bool) -> None: ...
    def perform_in_bulk(self, make: Callable[[], Edit[Level]], things: int) -> bool: ...


class MoveDrag(Click):
    """Moves elements. They snap to the grid, or into line with an element that is off it.

    Of very many it shows only the new places, since a frame has no time for their edit.
    """

    def __init__(self, host: CircuitHost, ref: Ref, start: Pointer, on_click: Action) -> None:
        super().__init__(on_click)
        self._host, self._start, self._held = host, start.at, host.level.placed[ref]
        self._newly_selected = None if ref in host.selection else [ref]
        keys, placed = self._newly_selected or host.selection, host.level.placed
        self._moved = {r: e for r, e in placed.items() if r in keys}
        self._others = [(e.x, e.y) for r, e in placed.items() if r not in keys]
        places = (self._held.x, self._held.y), *self._others
        self._lines = [list(dict.fromkeys(values)) for values in zip(*places, strict=True)]
        self._shown: Point | None = None

    def drag(self, pointer: Pointer) -> None:
        if (at := self._place(pointer)) == self._shown:
            return
        self._shown = at
        marks: dict[Hashable, tuple[Shape, ...]] = {}
        if len(self._moved) <= overview.MANY:
            self._host.preview(lambda: self._moved_to(at))
        else:
            dx, dy = at[0] - self._held.x, at[1] - self._held.y
            squares = (square_at(e.x + dx, e.y + dy) for e in self._moved.values())
            marks.update(overview.batched((_NEW_PLACE, square) for square in squares))
        for axis in (0, 1):
            if in_line := [other for other in self._others if other[axis] == at[axis]]:
                line = min(*in_line, at), max(*in_line, at)
                marks["guide", axis] = (Stroke((line,), "accent", 0, OVERLAY, dashed=True),)
        self._host.overlay(marks)

    def drop(self, pointer: Pointer) -> None:
        self._host.perform_in_bulk(lambda: self._moved_to(self._place(pointer)), len(self._moved))

    def _place(self, pointer: Pointer) -> Point:
        x, y = (
            h + p - s
            for h, p, s in zip((self._held.x, self._held.y), pointer.at, self._start, strict=True)
        )
        place = list(drop_point(pointer._replace(at=(x, y))))
        for axis, wanted in enumerate(() if pointer.free else (x, y)):
            nearest = min(self._lines[axis], key=lambda line: abs(line - wanted))
            if abs(nearest - wanted) <= _SNAP_DISTANCE:
                place[axis] = nearest
        return place[0], place[1]

    def _moved_to(self, at: Point) -> Edit[Level]:
        level = self._host.level
        moved = arrange.move(level, self._moved, at[0] - self._held.x, at[1] - self._held.y)
        return Edit(f"Move {selection_name(level, self._moved)}", moved, self._newly_selected)


class WireCandidate:
    """One thing that a wire's drag may mean: a fixed end, and perhaps a wire to replace."""

    def __init__(self, level: Level, anchor: int, as_source: bool, old: Link | None = None) -> None:
        self.anchor, self.as_source, self.old = anchor, as_source, old
        self._whole = level
        self._level = wiring.disconnect(level, [old]) if old else level
        self.refusals = wiring.refusals(self._level, anchor, as_source=as_source)

    def edit(self, other: int) -> Edit[Level]:
        link = Link(self.anchor, other) if self.as_source else Link(other, self.anchor)
        if link == self.old:
            return Edit("", self._whole)
        level = wiring.connect(self._level, *link)
        if self.old:
            level = wiring.settle_effective(level, self.old.target)
        return Edit(
            f"{'Move wire to' if self.old else 'Wire'} {link.source} → {link.target}", level, ()
        )


def candidates_from(
    level: Level, pin: hit_test.Pin, held: Link | None, *, moving: bool
) -> list[WireCandidate]:
    """Lists what a drag from a pin may mean. `held` is the wire that ends there."""
    if held and pin.is_output and moving:
        return [WireCandidate(level, held.target, False, held)]
    if not held or pin.is_output:
        return [WireCandidate(level, pin.element, pin.is_output)]
    is_full = level.elements[pin.element].type in ONE_INPUT
    new_source = WireCandidate(level, pin.element, False, held if is_full else None)
    new_target = WireCandidate(level, held.source, True, held)
    return [new_target] if moving else [new_source, new_target]


def _target_marks(
    level: Level, candidates: Sequence[WireCandidate], near: Point
) -> dict[Hashable, tuple[Shape, ...]]:
    def spot(element: Element, is_output: bool) -> Point:
        pins = (pin.at for pin in hit_test.pins_of(element) if pin.is_output == is_output)
        return next(pins, (element.x, element.y))

    spots = [
        spot(level.elements[id_], not candidate.as_source)
        for candidate in candidates
        for id_, refusal in candidate.refusals.items()
        if not refusal
    ]
    spots.sort(key=lambda at: math.dist(at, near))
    return {
        ("target", at): (
            RectShape(Rect.around([at], 9), OVERLAY, "good", "good", 9, 2, opacity=0.3),
        )
        for at in spots[:_MOST_TARGETS]
    }


class WireDrag(Click):
    """Lays a new wire, or moves an end of an existing one."""

    def __init__(
        self, host: CircuitHost, candidates: Sequence[WireCandidate], start: Point, on_click: Action
    ) -> None:
        super().__init__(on_click)
        self._host, self._candidates, self._start = host, candidates, start
        self._target_marks = _target_marks(host.level, candidates, start)

    def drag(self, pointer: Pointer) -> None:
        level, other = self._host.level, self._other(pointer)
        is_valid = other and any(not candidate.refusals[other.id] for candidate in self._candidates)
        self._host.preview(lambda: self._edit(other, pointer) if other else Edit("", level))
        colour = "error" if other else "accent"
        line = Stroke(((self._start, pointer.at),), colour, 2.5, OVERLAY, dashed=True)
        self._host.overlay(
            self._target_marks if is_valid else self._target_marks | {"line": (line,)}
        )

    def drop(self, pointer: Pointer) -> None:
        first = self._candidates[0]
        if other := self._other(pointer):
            self._host.perform(lambda: self._edit(other, pointer))
        elif not (first.old or hit_test.end_at(self._host.level, pointer.at)):
            self._host.offer_parts(first.anchor, pointer, as_source=first.as_source)

    def _other(self, pointer: Pointer) -> Element | None:
        """Finds the element under the pointer, unless the drag began on it."""
        other = hit_test.end_at(self._host.level, pointer.at)
        return None if other and other.id == self._candidates[0].anchor else other

    def _edit(self, other: Element, pointer: Pointer) -> Edit[Level]:
        pin = min(
            hit_test.pins_of(other), key=lambda pin: math.dist(pin.at, pointer.at), default=None
        )
        is_output = pin is None or pin.is_output
        candidate = min(
            self._candidates, key=lambda a: (bool(a.refusals[other.id]), a.as_source == is_output)
        )
        return candidate.edit(other.id)


class SteerDrag(EditDrag):
    """Drags a wire's middle. That adds a splitter, and a branch if it ends on an input."""

    def __init__(self, host: CircuitHost, grabbed: hit_test.OnWire, on_click: Action) -> None:
        super().__init__(host, self._edit, on_click)
        self._circuit, self._grabbed = host, grabbed
        self._target_marks = _target_marks(
            host.level, [WireCandidate(host.level, grabbed.link.source, True)], grabbed.at
        )

    def drag(self, pointer: Pointer) -> None:
        super().drag(pointer)
        self._host.overlay(self._target_marks)

    def _edit(self, pointer: Pointer) -> Edit[Level]:
        level, link = self._circuit.level, self._grabbed.link
        if not (other := hit_test.end_at(level, pointer.at)):
            level, ids = put(level, PARTS["splitter"], drop_point(pointer))
            return Edit("Steer wire", wiring.splice(level, link, ids[0]), ids)
        label = f"Branch wire to {other.name}"
        direct = wiring.connect(level, link.source, other.id)
        try:
            level, (fork,) = put(level, PARTS["splitter"], self._fork_place())
        except Refusal:
            return Edit(label, direct, ())
        return Edit(label, wiring.connect(wiring.splice(level, link, fork), fork, other.id), [fork])

    def _fork_place(self) -> Point:
        """Returns a point on the wire, and on the grid too where the wire allows."""
        run = Rect.around(self._grabbed.run)
        x, y = self._grabbed.at
        snapped = ((arrange.snap(x), y), (x, arrange.snap(y)))[run.height > run.width]
        x, y = snapped if run.holds(snapped) else (x, y)
        return round(x), round(y)
