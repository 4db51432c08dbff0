"""Draws a board as shapes, as it stands in one tick."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import lru_cache

from hre_studio.grid.model.level import (
    DIODES,
    OPPOSITE,
    SIDES,
    Cell,
    Channel,
    Level,
    Module,
    Place,
    neighbour,
    turned,
)
from hre_studio.grid.simulation.engine import Moment
from hre_studio.ui.graphics.shapes import (
    Layer,
    Picture,
    Point,
    Polyline,
    Rect,
    RectShape,
    Shape,
    Stroke,
    Symbol,
    TextShape,
)
from hre_studio.ui.graphics.symbols import SIZE
from hre_studio.ui.graphics.theme import readable_on
from hre_studio.ui.grid.view.channels import CHIPS
from hre_studio.ui.grid.view.geometry import CELL, ROTATOR_AT, TOGGLE_AT, half_wire, middle, square
from hre_studio.ui.grid.view.level_of_detail import LevelOfDetail, map_layers, overview_of

Powered = Mapping[Place, str]
_MODULE, _BADGE = 10, 20
_OFF = 0.35
_GAP = 14
"""From the middle of a cell to a wire that passes under a bridge. Half of it if the cell is off."""
_LOOSE_END, _BAR = 26, 10
"""From the middle of a cell to the bar across a loose half-wire, and half of that bar's length."""
_FURTHEST = 200
"""Cells off the board are drawn up to here."""
_STYLES = {
    "off": ("wire", 2.5, 1),
    "dark": ("wire", 6, 2),
    "live": ("power", 11, 3),
    "loose": ("ink", 3, 4),
}
_turned = lru_cache(maxsize=None)(turned)


def is_drawn(level: Level, place: Place) -> bool:
    return level.holds(place) or (place in level.cells and max(map(abs, place)) < _FURTHEST)


def extent_of(level: Level) -> Rect:
    return Rect(-30, -30, level.width * CELL + 44, level.height * CELL + 44)


def still_layers(level: Level) -> dict[str, Layer]:
    """Draws the whole board before its first tick."""
    return board_layers(level, Moment(), {}, overview_of(level))


def still_picture(level: Level, *marks: Layer) -> Picture:
    return Picture.of(extent_of(level), *still_layers(level).values(), *marks)


def board_layers(
    level: Level, moment: Moment, powered: Powered, detail: LevelOfDetail, behind: float = 0
) -> dict[str, Layer]:
    """Draws the board. `behind` is the part of a quarter turn that turning cells have to go."""
    board = _board(level.width, level.height)
    if detail.is_far:
        return {"board": board, **map_layers(level, powered)}
    cells: dict[Hashable, tuple[Shape, ...]] = {}
    # One item for each row and style: thousands of single wires would be slow to paint.
    lines: defaultdict[tuple[int, str], list[Polyline]] = defaultdict(list)
    shown = {p: c for p, c in level.cells.items() if detail.holds(p) and is_drawn(level, p)}
    unmet = _unmet_sides(shown, moment)
    for place, cell in shown.items():
        turns, is_on, live = moment.turns(cell), moment.is_on(cell), powered.get(place, "")
        lag = behind if cell.rotator and moment.is_active(cell.rotator) else 0
        if shapes := cell_shapes(
            place, cell, turns - lag, is_on, _fires(cell, turns, live, moment)
        ):
            cells[place] = shapes
        for style, line in _wire_lines(place, cell, turns, is_on, live, lag, unmet.get(place, "")):
            lines[place[1], style].append(line)
    wires: Layer = {
        key: (Stroke(tuple(row), *_STYLES[key[1]], flat=True),) for key, row in lines.items()
    }
    return {"board": board, "cells": cells, "wires": wires}


def _unmet_sides(cells: Mapping[Place, Cell], moment: Moment) -> dict[Place, str]:
    """Returns the sides of each cell on which a module stands without a half-wire towards it.

    A module's symbol nearly fills its cell, so a wire up to the edge would look joined to it.
    """
    unmet: defaultdict[Place, str] = defaultdict(str)
    for place, cell in cells.items():
        if cell.module != Module.WIRE:
            for other, side in _facing_bare_sides(place, _turned(cell.wires, moment.turns(cell))):
                unmet[other] += side
    return unmet


@lru_cache(maxsize=1 << 13)
def _facing_bare_sides(place: Place, wires: str) -> list[tuple[Place, str]]:
    return [(neighbour(place, side), OPPOSITE[side]) for side in SIDES if side not in wires]


@lru_cache(maxsize=1 << 15)
def _wire_lines(
    place: Place, cell: Cell, turns: int, is_on: bool, live: str, lag: float, unmet: str
) -> list[tuple[str, Polyline]]:
    """Returns a cell's wires. A straight is one line, since an overlap would show as a bead."""
    sides = _turned(cell.wires, turns)
    styles = {side: "off" if not is_on else "live" if side in live else "dark" for side in sides}
    reach = {side: _LOOSE_END if side in unmet else CELL / 2 for side in sides}
    lines: list[tuple[str, Polyline]] = []
    for side, style in styles.items():
        start, back = -_STYLES[style][1] / 2, OPPOSITE[side]
        if side in unmet:
            along, tip = half_wire(place, side, _LOOSE_END - _BAR, lag, _LOOSE_END)
            dx, dy = tip[1] - along[1], along[0] - tip[0]
            lines.append(("loose", ((tip[0] - dx, tip[1] - dy), (tip[0] + dx, tip[1] + dy))))
        if not is_on or (cell.module == Module.BRIDGE and side in "NS"):
            start = _GAP if is_on else _GAP / 2
        elif styles.get(back) == style:
            if side in "SW":
                continue
            start = -reach[back]
        lines.append((style, half_wire(place, side, start, lag, reach[side])))
    return lines


def _fires(cell: Cell, turns: int, live: str, moment: Moment) -> bool:
    if not live:
        return False
    if cell.module == Module.RECEIVER and cell.channel:
        return moment.is_active(cell.channel)
    if cell.module in DIODES:
        inputs = [
            side in live
            for side in _turned(cell.wires, turns)
            if side not in _turned(cell.outputs, turns)
        ]
        return any(inputs) and (cell.module == Module.OR or all(inputs))
    return cell.module == Module.EMITTER or (cell.module == Module.POWER and not moment.active)


@lru_cache(maxsize=8)
def _board(width: int, height: int) -> Layer:
    right, bottom = width * CELL, height * CELL
    uprights = (((x, 0), (x, bottom)) for x in range(CELL, right, CELL))
    across = (((0, y), (right, y)) for y in range(CELL, bottom, CELL))
    places: list[tuple[int, Point]] = [(x, ((x + 0.5) * CELL, -15)) for x in range(width)]
    places += [(y, (-16, (y + 0.5) * CELL)) for y in range(height)]
    return {
        "sheet": (RectShape(Rect(0, 0, right, bottom), -10, "sheet", "border"),),
        "rules": (Stroke((*uprights, *across), "rule", 0, -8),),
        "numbers": tuple(TextShape(str(number), at, 0, 16, "muted") for number, at in places),
    }


@lru_cache(maxsize=1 << 15)
def cell_shapes(
    place: Place, cell: Cell, turns: float, is_on: bool, fires: bool
) -> tuple[Shape, ...]:
    x, y = at = middle(place)
    if cell.is_wall:
        return (Symbol("wall", at, _MODULE),)
    shapes = list(module_shapes(cell, at, turns, 1 if is_on else _OFF, fires))
    if cell.locked:
        shapes.append(RectShape(square(place, 1), -9, "locked"))
        shapes.append(Symbol("lock", (x + 23, y + 23), _BADGE, scale=0.3))
    if cell.toggle:
        shapes += toggle_shapes(
            cell.toggle.channel, is_on, (x + TOGGLE_AT[0], y + TOGGLE_AT[1]), 0.44
        )
    if cell.rotator:
        badge = x + ROTATOR_AT[0], y + ROTATOR_AT[1]
        shapes += rotator_shapes(cell.rotator, turns, at, badge, 0.45)
    return tuple(shapes)


def module_shapes(
    cell: Cell, at: Point = (0, 0), turns: float = 0, opacity: float = 1, fires: bool = False
) -> tuple[Shape, ...]:
    if cell.module == Module.WIRE:
        return ()
    tint = CHIPS[cell.channel].colour if cell.channel else "power"
    name = f"diode-{cell.module}" if cell.module in DIODES else cell.module.value
    shapes: list[Shape] = [Symbol(name, at, _MODULE, tint=tint, opacity=opacity)]
    if cell.channel:
        drop = 2.5 if cell.module == Module.RECEIVER else 0
        shapes.append(_mark(cell.channel, (at[0], at[1] + drop), 17, _MODULE + 1, opacity))
    for side in cell.outputs if cell.module in DIODES else "":
        angle, is_wired = (SIDES.index(side) + turns) * 90, side in cell.wires
        # The arrow reaches the edge, and would look joined to a wire beyond it.
        colour, strength = "power" if fires and is_wired else "ink", opacity if is_wired else _OFF
        shapes.append(Symbol("output", at, _MODULE + 1, angle, tint=colour, opacity=strength))
    if fires:
        shapes.append(Symbol("glow", at, 0, scale=1.6, tint=tint))
    return tuple(shapes)


def toggle_shapes(channel: Channel, is_on: bool, at: Point, scale: float) -> tuple[Shape, ...]:
    """Draws a toggle: a solid square while it is on, and open brackets while it is off."""
    symbol = Symbol("toggle-on" if is_on else "toggle-off", at, _BADGE, 0, scale, _tint(channel))
    mark = _mark(channel, at, 40 * scale, _BADGE + 1)
    return symbol, mark if is_on else mark._replace(colour="text")


def rotator_shapes(
    channel: Channel, turns: float, at: Point, badge_at: Point, scale: float
) -> tuple[Shape, ...]:
    """Draws a rotator: arrows that turn with the cell, and a round badge."""
    return (
        Symbol("turning", at, _MODULE - 1, 90 * turns + 90, tint=_tint(channel)),
        Symbol("rotator", badge_at, _BADGE, scale=scale, tint=_tint(channel)),
        _mark(channel, badge_at, 38 * scale, _BADGE + 1),
    )


def chip_shapes(
    channel: Channel, at: Point, side: float, z: float, *, is_lit: bool = True
) -> tuple[Shape, ...]:
    opacity = 1 if is_lit else 0.16
    mark = _mark(channel, at, side * 0.6, z + 1)
    return (
        Symbol("chip", at, z, scale=side / SIZE, tint=_tint(channel), opacity=opacity),
        mark if is_lit else mark._replace(colour="muted"),
    )


def _tint(channel: Channel) -> str:
    return CHIPS[channel].colour


def _mark(channel: Channel, at: Point, size: float, z: float, opacity: float = 1) -> TextShape:
    colour, mark = CHIPS[channel]
    ink = readable_on(colour) if opacity == 1 else "text"
    return TextShape(mark, at, z, round(size if len(mark) == 1 else size * 0.78), ink, bold=True)
