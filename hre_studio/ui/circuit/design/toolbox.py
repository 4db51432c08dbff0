"""The entries of the circuit's Toolbox, and the edits that place them."""

from dataclasses import dataclass, replace

from hre_studio.circuit.editing import edits, wiring
from hre_studio.circuit.editing.arrange import snap
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import (
    BATTERIES,
    GATES,
    LEFT,
    OBJECTIVES,
    PITCH,
    RIGHT,
    UP,
    WITH_INPUT,
    WITH_OUTPUT,
    Element,
    Link,
    Type,
)
from hre_studio.circuit.routing.pins import heading
from hre_studio.core.problems import Refusal
from hre_studio.ui.circuit.view import hit_test
from hre_studio.ui.circuit.view.drawing import Wiring
from hre_studio.ui.editor.tools import SELECT, WIRE, Edit, Pointer, Tool
from hre_studio.ui.graphics.shapes import Point, Symbol

INPUT_SWITCH = "fed-switch"
_SWAPPABLE = (GATES, OBJECTIVES, BATTERIES)
_ROTATIONS: dict[str, int] = {Type.SPLITTER: LEFT, Type.TEXT: LEFT, Type.BULB: UP, Type.SIGN: UP}


@dataclass(frozen=True, slots=True)
class ToolboxPart:
    """An element that the Toolbox offers."""

    id: str
    label: str
    symbol: str
    help: str
    type: Type
    fields: tuple[str, ...] = ()

    @property
    def has_input(self) -> bool:
        return self.type in WITH_INPUT and self.id != INPUT_SWITCH

    @property
    def has_output(self) -> bool:
        return self.type in WITH_OUTPUT

    @property
    def tool(self) -> Tool:
        return Tool(self.id, self.label, (Symbol(self.symbol),), self.help)


_ON_WIRE = " Drop it on a wire to insert it, or on a gate to swap."
# fmt: off
PARTS = {part.id: part for part in (
    ToolboxPart(INPUT_SWITCH, "Input switch", "fed-switch",
         "A switch with its full battery: an input of the puzzle.", Type.SWITCH, ("false",)),
    ToolboxPart("and", "And", "and", "Gives 1 if all its inputs are 1." + _ON_WIRE, Type.AND),
    ToolboxPart("or", "Or", "or", "Gives 1 if any input is 1." + _ON_WIRE, Type.OR),
    ToolboxPart("inverter", "Inverter", "inverter",
         "Gives the opposite of its input." + _ON_WIRE, Type.INVERTER),
    ToolboxPart("splitter", "Splitter", "splitter",
         "Branches a wire, or steers it. With one wire out, the player does not see it.",
         Type.SPLITTER),
    ToolboxPart("camouflaged", "Camouflage", "blot",
         "A camouflaged gate: an and or an or whose type the player cannot see.",
         Type.COVERT, ("camouflaged", "and")),
    ToolboxPart("covert", "Covert", "covert",
         "Looks like an and or an or, but only one input counts: the others are dummies.",
         Type.COVERT, ("and", "inverter")),
    ToolboxPart("bulb", "Bulb", "bulb-on", "An objective: it must get 1.", Type.BULB),
    ToolboxPart("sign", "Danger", "sign-on", "An objective: this sign must get 0.", Type.SIGN),
    ToolboxPart("text", "Text", "text",
         "A note for the player. Double-click it to edit it.", Type.TEXT, ("Text",)),
    ToolboxPart("switch", "Switch", "switch-open",
         "Passes its input on while it is closed. The player clicks it.", Type.SWITCH, ("false",)),
    ToolboxPart("battery", "Battery", "battery-full", "A full battery: always 1.", Type.VCC),
    ToolboxPart("empty-battery", "Empty", "battery-empty",
         "An empty battery: always 0.", Type.GND),
)}
# fmt: on
TOOLS = (
    Tool(
        SELECT,
        "Select",
        (Symbol("select"),),
        "Click a switch to try it. Drag an element to move it, a pin to wire, a wire to steer.",
        places=False,
    ),
    Tool(
        WIRE,
        "Wire",
        (Symbol("wire"),),
        "Wire: drag from any part of one element to another, or press Enter on each.",
        places=False,
    ),
    *(part.tool for part in PARTS.values()),
)


def drop_point(pointer: Pointer) -> Point:
    x, y = pointer.at
    return (round(x), round(y)) if pointer.free else (snap(x), snap(y))


def put(
    level: Level, part: ToolboxPart, at: Point, rotation: int | None = None
) -> tuple[Level, list[int]]:
    """Adds a part, and returns the new ids too, with its main element's last."""
    x, y = at
    usual = _ROTATIONS.get(part.type, RIGHT)
    if rotation is None or part.type == Type.SPLITTER:
        rotation = usual
    elements = [Element(0, part.type, rotation, x, y, part.fields)]
    if part.id == INPUT_SWITCH:
        elements.insert(0, Element(0, Type.VCC, RIGHT, x - PITCH * (2 if x > 2 * PITCH else 1), y))
    places = {(element.x, element.y) for element in elements}
    if other := next((e for e in level.placed.values() if (e.x, e.y) in places), None):
        raise Refusal(f"{other.name.capitalize()} is in that place.")
    ids = edits.fresh_ids(level, len(elements))
    level = edits.add(level, [replace(e, id=id_) for e, id_ in zip(elements, ids, strict=True)])
    return wiring.connect(level, *ids) if part.id == INPUT_SWITCH else level, ids


def placing(drawn: Wiring, part: ToolboxPart, pointer: Pointer) -> Edit[Level]:
    """Makes the edit for a drop: it swaps an element, inserts into a wire, or adds."""
    level = drawn.level
    ref = hit_test.element_at(level, pointer.at)
    if ref is not None and any({level.placed[ref].type, part.type} <= s for s in _SWAPPABLE):
        fields = None if part.id == "camouflaged" else part.fields
        swapped = edits.retype(level, ref, part.type, fields)
        return Edit(f"Swap {level.placed[ref].name} for {part.label.lower()}", swapped, [ref])
    if part.has_input and part.has_output and (on := hit_test.wire_at(drawn, pointer.at, 14)):
        level, ids = put(level, part, drop_point(pointer), heading(*on.run))
        return Edit(
            f"Insert {level.elements[ids[-1]].name}", wiring.splice(level, on.link, ids[-1]), ids
        )
    level, ids = put(level, part, drop_point(pointer))
    return Edit(f"Add {level.elements[ids[-1]].name}", level, ids)


def attaching(
    level: Level, part: ToolboxPart, at: Point, anchor: int, *, as_source: bool
) -> Edit[Level]:
    """Makes the edit that adds an element at the loose end of a wire."""
    level, ids = put(level, part, at)
    link = Link(anchor, ids[-1]) if as_source else Link(ids[-1], anchor)
    return Edit(f"Add and wire {level.elements[ids[-1]].name}", wiring.connect(level, *link), ids)
