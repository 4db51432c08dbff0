"""Edits of a grid's cells. Each returns a new level."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from hre_studio.core.problems import Refusal
from hre_studio.grid.model.level import (
    CHANNEL_MODULES,
    DIODES,
    EMPTY,
    MAX_NOTE,
    MAX_SIDE,
    OPPOSITE,
    STEPS,
    STOCK_ITEMS,
    Cell,
    Channel,
    InvalidEntry,
    Level,
    Line,
    Module,
    Place,
    StreamStep,
    StreamTest,
    Toggle,
    canonical,
    in_channel_order,
    in_order,
    neighbour,
    turned,
)

Turns = Callable[[Cell], int]
"""How far a cell is shown turned, so that an edit lands where the designer sees it."""

_SIDE_TOWARDS = {step: side for side, step in STEPS.items()}


def unturned(_: Cell) -> int:
    return 0


def put(level: Level, changed: Mapping[Place, Cell]) -> Level:
    """Writes cells, and drops the invalid entries at the places that change."""
    changed = {place: cell for place, cell in changed.items() if cell != level.at(place)}
    if not changed:
        return level
    cells = {**level.cells, **changed}
    for place, cell in changed.items():
        if cell == EMPTY:
            del cells[place]
    return replace(
        level,
        cells=cells,
        invalid_entries=tuple(s for s in level.invalid_entries if s.place not in changed),
    )


def change(level: Level, places: Iterable[Place], edit: Callable[[Cell], Cell]) -> Level:
    return put(level, {place: edit(level.at(place)) for place in places})


def clear(level: Level, places: Collection[Place]) -> Level:
    cells = {place: cell for place, cell in level.cells.items() if place not in places}
    return replace(
        level,
        cells=cells,
        notes={place: note for place, note in level.notes.items() if place not in places},
        invalid_entries=tuple(s for s in level.invalid_entries if s.place not in places),
    )


def put_notes(level: Level, changed: Mapping[Place, str]) -> Level:
    """Writes notes. An empty one removes the cell's note."""
    if any(len(note) > MAX_NOTE for note in changed.values()):
        raise Refusal(f"A note has at most {MAX_NOTE} characters.")
    notes = {place: note for place, note in {**level.notes, **changed}.items() if note}
    return level if notes == level.notes else replace(level, notes=notes)


def remove_entry(level: Level, invalid: InvalidEntry) -> Level:
    return replace(
        level, invalid_entries=tuple(other for other in level.invalid_entries if other != invalid)
    )


def puzzle(level: Level) -> Level:
    """Returns the level as the player gets it: the locked cells, and the notes on them."""
    notes = {place: note for place, note in level.notes.items() if place in level.locked_cells}
    return replace(level, cells=level.locked_cells, notes=notes, invalid_entries=(), origin=None)


def with_module(cell: Cell, module: Module, channel: Channel) -> Cell:
    """Sets a cell's module. A new diode gets an output: a wired side if any, east by choice."""
    outputs = ""
    if module in DIODES:
        outputs = cell.outputs or next((side for side in "ESNW" if side in cell.wires), "E")
    return replace(
        cell, module=module, channel=channel if module in CHANNEL_MODULES else None, outputs=outputs
    )


def with_toggle(cell: Cell, channel: Channel | None) -> Cell:
    on = cell.toggle.on if cell.toggle else True
    return replace(cell, toggle=Toggle(channel, on) if channel else None)


def with_start(cell: Cell, on: bool) -> Cell:
    """Sets whether a cell with a toggle is on before the first tick."""
    return replace(cell, toggle=cell.toggle and Toggle(cell.toggle.channel, on))


def with_channel(cell: Cell, channel: Channel, part: str = "") -> Cell:
    """Sets the channel of the part named (`toggle`, `rotator`), or of the first that has one."""
    if cell.module in CHANNEL_MODULES and part not in ("toggle", "rotator"):
        return replace(cell, channel=channel)
    if cell.toggle and part != "rotator":
        return with_toggle(cell, channel)
    return replace(cell, rotator=channel) if cell.rotator else cell


def with_output_flipped(cell: Cell, side: str) -> Cell:
    return replace(cell, outputs=in_order(set(cell.outputs) ^ {side}))


def trace(start: Place, end: Place) -> list[Place]:
    """Returns the cells along a straight drag, each a neighbour of the last (Bresenham's line)."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    path = [start]
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * down <= (2 * abs(y - start[1]) + 1) * across:
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        path.append((x, y))
    return path


def draw(level: Level, path: Iterable[Place], turns: Turns = unturned) -> Level:
    """Joins each cell of the path to the next. Walls and what is off the board take no wire."""
    changed: dict[Place, Cell] = {}
    for a, b in pairwise(path):
        for here, there in ((a, b), (b, a)):
            cell = changed.get(here, level.at(here))
            if level.holds(here) and not cell.is_wall:
                side = turned(_SIDE_TOWARDS[there[0] - here[0], there[1] - here[1]], -turns(cell))
                changed[here] = replace(cell, wires=in_order(cell.wires + side))
    return put(level, changed)


def erase(level: Level, halves: Iterable[tuple[Place, str]], turns: Turns = unturned) -> Level:
    """Takes these half-wires away, with those that face them."""
    changed: dict[Place, Cell] = {}
    for here, sides in halves:
        for side in sides:
            for place, shown in ((here, side), (neighbour(here, side), OPPOSITE[side])):
                cell = changed.get(place, level.at(place))
                wires = cell.wires.replace(turned(shown, -turns(cell)), "")
                changed[place] = replace(cell, wires=wires)
    return put(level, changed)


def move_part(level: Level, part: str, start: Place, end: Place) -> Level:
    """Swaps a `toggle`, a `rotator`, or a `module` with all it carries. Wires stay."""
    a, b = level.at(start), level.at(end)
    if not level.holds(end):
        raise Refusal("That is off the board.")
    if b.is_wall and start != end:
        raise Refusal("A wall is in the way.")
    if part == "toggle":
        a, b = replace(a, toggle=b.toggle), replace(b, toggle=a.toggle)
    elif part == "rotator":
        a, b = replace(a, rotator=b.rotator), replace(b, rotator=a.rotator)
    elif a.is_wall:
        a, b = b, a
    else:
        a, b = replace(b, wires=a.wires), replace(a, wires=b.wires)
    if part == "module":
        level = put_notes(level, {start: level.notes.get(end, ""), end: level.notes.get(start, "")})
    return put(level, {start: EMPTY if a.is_wall else a, end: b})


def recoloured(cell: Cell, new_for: Mapping[Channel, Channel]) -> Cell:
    """Replaces the channels of a cell's module, toggle and rotator."""

    def new(channel: Channel | None) -> Channel | None:
        return channel and new_for.get(channel, channel)

    return replace(
        with_toggle(cell, new(cell.toggle_channel)),
        channel=new(cell.channel),
        rotator=new(cell.rotator),
    )


def recolour(level: Level, old: Channel, new: Channel) -> Level:
    """Replaces a channel on the board and in the goal. If both are in use, they swap."""
    swap = {old: new, new: old}

    def signals(line: Line) -> Line:
        return tuple(swap.get(signal, signal) for signal in line)

    return replace(
        change_signals(level, signals),
        cells={place: recoloured(cell, swap) for place, cell in level.cells.items()},
        inputs=in_channel_order(signals(level.inputs)),
        outputs=level.outputs and in_channel_order(signals(level.outputs)),
    )


def change_signals(level: Level, edit: Callable[[Line], Line]) -> Level:
    """Changes each line of the pattern, and the arrivals and outputs of each step."""

    def changed(test: StreamTest) -> StreamTest:
        steps = (StreamStep(edit(step.inputs), edit(step.outputs)) for step in test.steps)
        return replace(test, steps=tuple(steps))

    tests = level.tests and tuple(map(changed, level.tests))
    return replace(level, pattern=tuple(map(edit, level.pattern)), tests=tests)


def cut_off(level: Level, width: int, height: int) -> list[Place]:
    """Returns the cells that lie outside a board of this size."""
    return [(x, y) for x, y in {**level.board, **level.notes} if x >= width or y >= height]


def resize(level: Level, width: int, height: int) -> Level:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise Refusal(f"A board has 1 to {MAX_SIDE} cells on each side.")
    return replace(clear(level, set(cut_off(level, width, height))), width=width, height=height)


def set_stock(level: Level, item: str, limit: int | None) -> Level:
    """Sets the stock of an item. None lifts the limit."""
    if limit is not None and limit < 0:
        raise Refusal("A stock is 0 or more.")
    limits = {**level.stock, item: limit}
    return replace(
        level,
        stock={name: amount for name, amount in limits.items() if amount is not None},
        invalid_entries=tuple(
            s for s in level.invalid_entries if canonical(s.stock_name or "") != item
        ),
    )


def stock_from_solution(level: Level) -> Level:
    """Gives the player just what the unlocked cells use, and none of anything else."""
    if len(level.board) == len(level.locked_cells):
        raise Refusal("There is no solution to count: build one from unlocked cells.")
    for item in STOCK_ITEMS:
        level = set_stock(level, item, level.stock_used[item])
    return level
