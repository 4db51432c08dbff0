"""The entries of the grid's Toolbox, and the edits that place them."""

from collections.abc import Sequence
from dataclasses import replace

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.editing import edits
from hre_studio.grid.model.level import (
    WALL,
    Cell,
    Channel,
    Level,
    Module,
    Place,
)
from hre_studio.ui.editor.tools import ERASER, SELECT, WIRE, Edit, Tool
from hre_studio.ui.graphics.shapes import OVERLAY, Shape, Symbol, TextShape, disc
from hre_studio.ui.grid.view.drawing import module_shapes, rotator_shapes, toggle_shapes

LOCK, WALL_TOOL = "lock", "wall"
# fmt: off
_ENTRIES = {
    SELECT: ("Select", "Drag across cells to draw wire, and a module to move it. "
                       "Shift-drag selects a block."),
    WIRE: ("Wire", "Wire: drag across cells, or click a cell's side for one half-wire."),
    ERASER: ("Eraser", "Eraser: drag across wires to take them away."),
    "power": ("Power", "Sends on all its wires in a power tick, when no channel is active."),
    "emitter": ("Emitter", "Emits one signal on its channel for each powered half-wire."),
    "receiver": ("Receiver", "Sends on all its wires while its channel is active."),
    "bridge": ("Bridge", "Lets two wires cross: power goes straight over only."),
    "or": ("Or diode", "Sends on its outputs if any input is powered. Click a side to "
                       "make it an output."),
    "and": ("And diode", "Sends on its outputs if all its inputs are powered. Click a side "
                         "to make it an output."),
    "toggle": ("Toggle", "Switches its cell on or off whenever its channel is active. With "
                         "Select, click it to flip how it starts."),
    "rotator": ("Rotator", "Turns its cell clockwise whenever its channel is active."),
    LOCK: ("Lock", "Locks or unlocks a cell. The player gets the locked cells, and cannot "
                   "change them."),
    WALL_TOOL: ("Wall", "A locked, empty cell: nothing can be built there."),
}
"""For each tool's id: its label and its help."""
# fmt: on
_DRAGGED = (SELECT, WIRE, ERASER)


def tools(channel: Channel) -> list[Tool]:
    return [
        Tool(id_, label, icon_of(id_, channel), help_, places=id_ not in _DRAGGED)
        for id_, (label, help_) in _ENTRIES.items()
    ]


def player_tools(level: Level, channel: Channel) -> list[Tool]:
    """Returns the tools that the level allows, each with what is left of its stock."""
    offered = []
    for tool in tools(channel):
        limit = level.stock.get(tool.id)
        if limit:
            left = limit - level.stock_used[tool.id]
            count = (
                disc((19, -17), 13, OVERLAY, "accent"),
                TextShape(str(min(left, 99)), (19, -17), OVERLAY + 1, 18, "on_accent", bold=True),
            )
            help_ = f"{left} left. {tool.help}"
            offered.append(replace(tool, icon=tool.icon + count, help=help_, exhausted=left <= 0))
        elif limit is None and tool.id not in (LOCK, WALL_TOOL):
            offered.append(tool)
    return offered


def icon_of(id_: str, channel: Channel = Channel.GREEN) -> tuple[Shape, ...]:
    if id_ == "toggle":
        return toggle_shapes(channel, True, (0, 0), 0.72)
    if id_ == "rotator":
        return rotator_shapes(channel, 0, (0, 0), (0, 0), 0.6)
    if id_ in (*_DRAGGED, LOCK, WALL_TOOL, "bridge"):
        return (
            Symbol("bridge-tool" if id_ == "bridge" else id_, scale=0.8 if id_ == WALL_TOOL else 1),
        )
    return module_shapes(edits.with_module(Cell(wires="E"), Module(id_), channel))


def placing(level: Level, tool_id: str, place: Place, channel: Channel) -> Edit[Level]:
    if not level.holds(place):
        raise Refusal("That is off the board.")
    old = level.at(place)
    label = f"Place {_ENTRIES[tool_id][0].lower()}"
    if tool_id == LOCK:
        label = "Unlock" if old.locked else "Lock"
    elif old.is_wall and tool_id != WALL_TOOL:
        raise Refusal("A wall is in the way.")
    new = _placed(old, tool_id, channel)
    return Edit(f"{label} at {place[0]},{place[1]}", edits.put(level, {place: new}), [place])


def painting(
    level: Level, tool_id: str, trail: Sequence[Place], channel: Channel, *, is_player: bool
) -> Edit[Level]:
    """Places along a drag, but not on walls. A player paints unlocked cells, within the stock."""
    places = list(dict.fromkeys(trail))
    if len(places) == 1:
        return placing(level, tool_id, places[0], channel)
    if tool_id == LOCK:
        locks = not level.at(places[0]).locked
        label = f"{'Lock' if locks else 'Unlock'} {counted(len(places), 'cell')}"
        return Edit(label, edits.change(level, places, lambda c: replace(c, locked=locks)), ())
    left = len(places)
    if is_player and tool_id in level.stock:
        left = level.stock[tool_id] - level.stock_used[tool_id]
    painted = {}
    for place in places:
        old = level.at(place)
        takes_one = tool_id not in old.stock_items
        if not (old.is_wall or (is_player and old.locked) or left < takes_one):
            painted[place], left = _placed(old, tool_id, channel), left - takes_one
    label = f"Place {_ENTRIES[tool_id][0].lower()} in {counted(len(painted), 'cell')}"
    return Edit(label, edits.put(level, painted), ())


def _placed(cell: Cell, tool_id: str, channel: Channel) -> Cell:
    if tool_id == LOCK:
        return replace(cell, locked=not cell.locked)
    if tool_id == WALL_TOOL:
        return WALL
    if tool_id == "toggle":
        return edits.with_toggle(cell, channel)
    if tool_id == "rotator":
        return replace(cell, rotator=channel)
    return edits.with_module(cell, Module(tool_id), channel)
