"""Puts a single edit into words."""

from dataclasses import replace
from typing import NamedTuple

from hre_studio.core.wording import listed, with_article
from hre_studio.grid.debugging.reasons import COMPASS, name
from hre_studio.grid.model.level import DIODES, EMPTY, SIDES, Cell, Level, Module, Place, neighbour
from hre_studio.grid.repair.candidates import CellEdit, turned_cell

_TURNS = {1: "a quarter turn clockwise", 3: "a quarter turn anticlockwise", 2: "half a turn"}


class EditWords(NamedTuple):
    """An edit in words, without full stops."""

    action: str
    """What to do, such as "Start the toggle at 4,5 off"."""
    fault: str
    """What is wrong if the edit is right, such as "The toggle at 4,5 starts on"."""


def describe(level: Level, edit: CellEdit) -> EditWords:
    (place, new), *others = edit.items()
    if others:
        action, fault = _joint(level, place, others[0][0])
    else:
        old, it, at = level.at(place), name(level, place), _at(place)
        action, fault = (
            _module(old, new, it, at) or _augmentation(old, new, it, at) or _sides(old, new, it)
        )
    return EditWords(action, fault[0].upper() + fault[1:])


def _joint(level: Level, place: Place, other: Place) -> tuple[str, str]:
    it, ends = name(level, place), f"{_at(place)} to {_at(other)}"
    if any(neighbour(place, side) == other for side in level.at(place).wires):
        return f"Erase the wire from {ends}", f"{it} should not be joined to {_at(other)}"
    return f"Draw a wire from {ends}", f"{it} is not joined to {_at(other)}"


def _module(old: Cell, new: Cell, it: str, at: str) -> tuple[str, str] | None:
    if new == EMPTY:
        return f"Remove {it}", f"{it} is one too many"
    if old.module == new.module and old != EMPTY:
        if old.channel == new.channel:
            return None
        return f"Make {it} {new.channel}", f"{it} should be {new.channel}"
    what = with_article(new.module_name)
    if new.module in DIODES:
        what += f" that sends {_compass(new.outputs)}"
    if old != EMPTY:
        return f"Replace {it} with {what}", f"{it} should be {what}"
    if new.module == Module.WIRE:
        return f"Wire {at} to the {_compass(new.wires)}", f"{it} is a gap in the wire"
    return f"Place {what} at {at}", f"{it} lacks {what}"


def _augmentation(old: Cell, new: Cell, it: str, at: str) -> tuple[str, str] | None:
    start = f" that starts {_start(new)}" if old.toggle != new.toggle and new.toggle else ""
    if start and old.toggle_channel == new.toggle_channel:
        toggle = f"the toggle at {at}"
        return f"Start {toggle} {_start(new)}", f"{toggle} starts {_start(old)}"
    channels = {
        "toggle": (old.toggle_channel, new.toggle_channel),
        "rotator": (old.rotator, new.rotator),
    }
    for part, (was, now) in channels.items():
        if was == now:
            continue
        if not was:
            what = with_article(f"{now} {part}")
            return f"Add {what}{start} to {it}", f"{it} lacks {what}"
        present = f"the {was} {part} at {at}"
        if not now:
            return f"Remove {present}", f"{present} is one too many"
        also = f", and start it {_start(new)}" * (_start(old) != _start(new))
        return f"Make {present} {now}{also}", f"{present} should be {now}"
    return None


def _sides(old: Cell, new: Cell, it: str) -> tuple[str, str]:
    for quarters, how in _TURNS.items():
        if turned_cell(old, quarters) == new:
            return f"Give {it} {how}", f"{it} faces the wrong way"
    if replace(old, outputs=new.outputs) == new:
        sends = f"send {_compass(new.outputs)}" if new.outputs else "have no output"
        return f"Let {it} {sends}", f"{it} should {sends}"
    changed = [side for side in SIDES if (side in old.wires) != (side in new.wires)]
    if len(changed) > 1:
        sides = _compass(new.wires)
        return f"Wire {it} to the {sides} only", f"{it} should lead {sides} only"
    side = COMPASS[changed[0]]
    if changed[0] in new.wires:
        return f"Add the {side} half-wire to {it}", f"{it} has no half-wire to the {side}"
    return f"Erase the {side} half-wire of {it}", f"{it} has a stray half-wire to the {side}"


def _at(place: Place) -> str:
    return f"{place[0]},{place[1]}"


def _start(cell: Cell) -> str:
    return "off" if cell.toggle and not cell.toggle.on else "on"


def _compass(sides: str) -> str:
    return listed(COMPASS[side] for side in sides)
