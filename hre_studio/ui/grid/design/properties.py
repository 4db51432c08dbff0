"""The fields of the Properties panel for a grid's cells and level."""

from collections.abc import Iterator, Sequence
from functools import partial

from hre_studio.core.fields import (
    Choice,
    Field,
    Flag,
    Letters,
    Number,
    Option,
    PropertySheet,
    Text,
)
from hre_studio.core.wording import counted
from hre_studio.grid.editing import edits
from hre_studio.grid.model.level import (
    CHANNEL_MODULES,
    DIODES,
    MAX_REPETITIONS,
    MAX_SIDE,
    SIDES,
    STOCK_ITEMS,
    Cell,
    Channel,
    Level,
    Module,
    Place,
    item_name,
)
from hre_studio.ui.editor.selection_fields import SelectionFields
from hre_studio.ui.grid.view.channels import OPTIONS

WIDTH, HEIGHT = "Width", "Height"
NOTE_HELP = {
    True: "The player sees this note, since the cell is locked.",
    False: "This note is your own. The player sees it only if you lock the cell.",
}
"""By whether the cell is locked."""
_MODULES = Choice(
    tuple(Option(m, m.capitalize() + (" diode" if m in DIODES else "")) for m in Module)
)
_CHANNEL, _CHANNEL_OR_NONE = Choice(OPTIONS), Choice((Option(None, "None"), *OPTIONS))
_SIDE = Number(1, MAX_SIDE)
_STOCK = Number(0, MAX_SIDE**2, blank="No limit")


def for_level(level: Level) -> PropertySheet[Level]:
    attribute = SelectionFields[Level, Level]([level], lambda lv, change: change(lv)).attribute
    resize, repetitions = edits.resize, Number(1, MAX_REPETITIONS)
    fields = [
        attribute("Title", Text(), "title", "The player sees it above the board."),
        attribute("Hint", Text(multiline=True), "hint", "The player sees it beside the board."),
        Field(WIDTH, _SIDE, level.width, lambda lv, n: resize(lv, n, lv.height), "In cells."),
        Field(HEIGHT, _SIDE, level.height, lambda lv, n: resize(lv, lv.width, n), "In cells."),
    ]
    if not level.is_stream:
        help_ = "How often the board must emit the whole pattern."
        fields.append(attribute("Repetitions", repetitions, "repetitions", help_))
    for item in STOCK_ITEMS:
        help_ = f"How many the player may add. Your solution uses {level.stock_used[item]}."
        apply = partial(_with_stock, item)
        label = (item_name(item) if item in DIODES else item).capitalize()  # As in the Toolbox.
        fields.append(Field(label, _STOCK, level.stock.get(item), apply, help_, "Stock"))
    return PropertySheet("Grid level", fields)


def _with_stock(item: str, level: Level, limit: int | None) -> Level:
    return edits.set_stock(level, item, limit)


def cell_properties(
    level: Level, places: Sequence[Place], channel: Channel, *, may_lock: bool
) -> PropertySheet[Level]:
    title = (
        f"Cell {places[0][0]},{places[0][1]}" if len(places) == 1 else counted(len(places), "cell")
    )
    return PropertySheet(title, list(_cell_fields(level, places, channel, may_lock)))


def _cell_fields(
    level: Level, places: Sequence[Place], channel: Channel, may_lock: bool
) -> Iterator[Field[Level]]:
    cells = list(map(level.at, places))

    selected = SelectionFields[Level, Cell](cells, lambda lv, f: edits.change(lv, places, f))
    field, attribute = selected.field, selected.attribute

    yield field(
        "Module",
        _MODULES,
        lambda c: c.module,
        lambda c, m: edits.with_module(c, m, c.channel or channel),
        "What the cell does with power.",
    )
    if all(cell.module in CHANNEL_MODULES for cell in cells):
        help_ = "The channel that it emits on, or listens to."
        yield field("Channel", _CHANNEL, lambda c: c.channel, edits.with_channel, help_)
    help_ = "Its half-wires, before any rotator has turned it."
    yield attribute("Wires", Letters(SIDES), "wires", help_)
    if all(cell.module in DIODES for cell in cells):
        help_ = "Half-wires on the other sides are inputs."
        yield attribute("Outputs", Letters(SIDES), "outputs", help_)
    help_ = "The channel that switches the cell on and off."
    yield field("Toggle", _CHANNEL_OR_NONE, lambda c: c.toggle_channel, edits.with_toggle, help_)
    if all(cell.toggle for cell in cells):
        help_ = "Whether the cell conducts before its toggle first switches it."
        yield field(
            "Starts on", Flag(), lambda c: c.toggle and c.toggle.on, edits.with_start, help_
        )
    help_ = "The channel that turns the cell clockwise."
    yield attribute("Rotator", _CHANNEL_OR_NONE, "rotator", help_)
    if may_lock:
        help_ = "The player gets it, and cannot change it. Unlocked cells are your own solution."
        yield attribute("Locked", Flag(), "locked", help_)
    if may_lock and len(places) == 1:
        note, help_ = level.notes.get(places[0], ""), NOTE_HELP[cells[0].locked]
        yield Field("Note", Text(), note, lambda lv, s: edits.put_notes(lv, {places[0]: s}), help_)
