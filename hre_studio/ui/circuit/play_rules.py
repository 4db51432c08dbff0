"""The playtest's settings: how they are stored, and how Properties edits them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from hre_studio.circuit.play import Difficulty, Rules
from hre_studio.core.fields import Choice, Control, Field, Flag, Number, Option, Text

MOST_SEEDS = 10**9
_SECONDS = Number(0, 3600, whole=False)
_FIELDS: dict[str, tuple[str, Control, str]] = {
    "difficulty": (
        "Difficulty",
        Choice(tuple(Option(difficulty, difficulty.capitalize()) for difficulty in Difficulty)),
        "Easy shows the power live. After a wrong Confirm, Medium shows wires and objectives, "
        "Advanced only objectives, and Hard nothing.",
    ),
    "offers_simulate": (
        "Simulate",
        Flag(),
        "At Medium, a button that shows the power for 10 points.",
    ),
    "cooldown": ("Cooldown (s)", _SECONDS, "How long the first wrong Confirm locks the switches."),
    "multiplier": (
        "Times",
        Number(0, 100, whole=False),
        "Each further one multiplies that by this.",
    ),
    "longest_cooldown": (
        "At most (s)",
        replace(_SECONDS, blank="No limit"),
        "The longest cooldown.",
    ),
    "language": (
        "Language",
        Text(),
        "A text box shows its line that starts with this and a colon.",
    ),
}


def rules_from(stored: Mapping[str, Any]) -> Rules:
    """A value that is missing or out of range is the game's default."""
    rules = Rules()
    for name, (_, control, _) in _FIELDS.items():
        value = stored.get(name)
        match control:
            case Choice() if value in tuple(Difficulty):
                rules = _with(name, rules, Difficulty(stored[name]))
            case Number(low=low, high=high) if (
                isinstance(value, int | float) and low <= value <= high
            ):
                rules = _with(name, rules, value)
            case Flag() | Text() if isinstance(value, type(getattr(rules, name))):
                rules = _with(name, rules, value)
    return rules


def fields_of(rules: Rules) -> list[Field[Any]]:
    """Each applies to `Rules`."""
    return [
        Field(label, control, getattr(rules, name), partial(_with, name), help_)
        for name, (label, control, help_) in _FIELDS.items()
    ]


def _with(name: str, rules: Rules, value: Any) -> Rules:
    return replace(rules, **{name: value})
