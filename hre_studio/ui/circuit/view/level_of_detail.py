"""Draws a circuit's layers: all of it, of a large one the part in view, or from afar a map."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from hre_studio.circuit.model.level import Level, Ref
from hre_studio.circuit.model.records import OBJECTIVES, WIDTH, Type
from hre_studio.circuit.simulation.engine import CircuitState
from hre_studio.ui.circuit.view import drawing
from hre_studio.ui.circuit.view.drawing import Wiring
from hre_studio.ui.graphics import overview
from hre_studio.ui.graphics.shapes import Layer, Polyline, Rect, Stroke

SQUARE = 32
_SQUARES = {role: Stroke((), role, SQUARE, 5, flat=True) for role in ("ink", "power")}
_LINES = {role: Stroke((), role, 0, 1, flat=True) for role in ("wire", "power", "error")}


def is_large(level: Level) -> bool:
    return len(level.placed) > overview.MANY


def square_at(x: float, y: float) -> Polyline:
    """Returns the line that draws an element from afar, with a pen as wide as `SQUARE`."""
    return (x - SQUARE / 2, y), (x + SQUARE / 2, y)


def layers(
    wiring: Wiring,
    state: CircuitState,
    live: Collection[int],
    area: Rect,
    zoom: float,
    *,
    designer: bool,
) -> dict[str, Layer]:
    """Returns the layers by name. `live` are the elements whose wires show power."""
    level, only = wiring.level, None
    if is_large(level):
        only = _refs_in(level, area)
        if overview.is_crowded(len(only), zoom):
            lines = _lines(wiring, live) if designer or not wiring.failed else ()
            squares = overview.batched(_squares(level, state))
            return {"ids": {}, "labels": {}, "elements": squares, "wires": overview.batched(lines)}
        wiring = _wires_in(wiring, area)
    return drawing.layers(wiring, state, live, only, designer=designer)


def _refs_in(level: Level, area: Rect) -> set[Ref]:
    (left, top), (right, bottom) = area.corners
    for_text, text = Rect.around(area.corners, WIDTH), Type.TEXT
    return {
        ref
        for ref, e in level.placed.items()
        if (left <= e.x <= right and top <= e.y <= bottom)
        or (e.type == text and for_text.holds((e.x, e.y)))
    }


def _wires_in(wiring: Wiring, area: Rect) -> Wiring:
    """Drops the wires whose ends lie on one side of the area. The game's wires stray little."""
    (left, top), (right, bottom) = area.corners
    near = {}
    for link, path in wiring.hopping.items():
        (x, y), (to_x, to_y) = path[0], path[-1]
        is_beside = (x < left and to_x < left) or (x > right and to_x > right)
        if not (is_beside or (y < top and to_y < top) or (y > bottom and to_y > bottom)):
            near[link] = path
    return replace(wiring, hopping=near)


def _squares(level: Level, state: CircuitState) -> Iterator[tuple[Stroke, Polyline]]:
    for e in level.symbols:
        if not (e.fields and e.look == "splitter"):
            pen = _SQUARES["power" if e.id in state.powered and e.type in OBJECTIVES else "ink"]
            yield pen, square_at(e.x, e.y)


def _lines(wiring: Wiring, live: Collection[int]) -> Iterator[tuple[Stroke, Polyline]]:
    for link, path in wiring.paths.items():
        role = "error" if link in wiring.failed else "power" if link.source in live else "wire"
        yield _LINES[role], path
