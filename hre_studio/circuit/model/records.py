"""Defines the records that a line of a circuit level can hold."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

WIDTH, HEIGHT = 1250, 700
PITCH = 50
MAX_ID = 10**15 - 1
"""The game holds ids in doubles, which are exact to here."""

LEFT, UP, RIGHT, DOWN = range(4)


class Type(StrEnum):
    """Lists the types of element, as the file spells them."""

    VCC = "VCC"
    GND = "GND"
    SWITCH = "Switch"
    INVERTER = "Inverter"
    AND = "AndGate"
    OR = "OrGate"
    SPLITTER = "Splitter"
    COVERT = "CovertGate"
    BULB = "LightBulb"
    SIGN = "DangerSign"
    TEXT = "TextBox"
    IMAGE = "Image"


STATES = ("false", "true", "random")
LOOKS = ("camouflaged", "and", "or", "inverter", "splitter")
CAMOUFLAGED, COVERT = TWIN_KINDS = "camouflaged", "covert"
FUNCTIONS = ("and", "or", "inverter", "identity")

BATTERIES = frozenset({Type.VCC, Type.GND})
OBJECTIVES = frozenset({Type.BULB, Type.SIGN})
MANY_INPUTS = frozenset({Type.AND, Type.OR, Type.COVERT})
GATES = MANY_INPUTS | {Type.INVERTER}
ONE_INPUT = OBJECTIVES | {Type.SWITCH, Type.INVERTER, Type.SPLITTER}
WITH_INPUT = ONE_INPUT | MANY_INPUTS
WITH_OUTPUT = BATTERIES | GATES | {Type.SWITCH, Type.SPLITTER}
IN_GAME = frozenset(Type) - {Type.IMAGE}

NOUNS: dict[str, str] = {
    Type.VCC: "full battery",
    Type.GND: "empty battery",
    Type.SWITCH: "switch",
    Type.INVERTER: "inverter",
    Type.AND: "and-gate",
    Type.OR: "or-gate",
    Type.SPLITTER: "splitter",
    Type.COVERT: "covert gate",
    Type.BULB: "bulb",
    Type.SIGN: "danger sign",
    Type.TEXT: "text box",
    Type.IMAGE: "image",
}


@dataclass(frozen=True, slots=True)
class Element:
    """Is a gate, switch, battery, objective, splitter or text box, with its place."""

    id: int
    type: str
    """A `Type`, or the name of one that the game does not know."""
    rotation: int
    x: float
    y: float
    fields: tuple[str, ...] = ()
    """A switch's state, a gate's look and function, or lines of text."""

    @property
    def state(self) -> str | None:
        return self.fields[0] if self.type == Type.SWITCH else None

    @property
    def look(self) -> str | None:
        return self.fields[0] if self.type == Type.COVERT else None

    @property
    def function(self) -> str | None:
        return self.fields[1] if self.type == Type.COVERT else None

    @property
    def has_dummies(self) -> bool:
        """Tells whether one effective wire decides, and plain wires do nothing."""
        return self.function in ("inverter", "identity")

    @property
    def is_on_canvas(self) -> bool:
        return 0 <= self.x <= WIDTH and 0 <= self.y <= HEIGHT

    @property
    def noun(self) -> str:
        if self.look == "camouflaged":
            return "camouflaged gate"
        return NOUNS.get(self.type, "element")

    @property
    def name(self) -> str:
        return f"{self.noun} {self.id}"


class Link(NamedTuple):
    """Identifies a wire by its two ends."""

    source: int
    target: int


@dataclass(frozen=True, slots=True)
class Connection:
    """Is a line that wires one source to one or more targets."""

    source: int
    targets: tuple[int, ...]
    effective: bool = False

    @property
    def links(self) -> list[Link]:
        return [Link(self.source, target) for target in self.targets]


@dataclass(frozen=True, slots=True)
class Time:
    seconds: float


@dataclass(frozen=True, slots=True)
class Label:
    """Is the designer's name for an element. To the game, its line is a comment."""

    id: int
    text: str


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Stands for a line that cannot be parsed, and says why."""

    reason: str
    id: int | None = None
    """The id that a broken element line still shows."""


Record = Element | Connection | Time | Label | Unreadable | None


def twin_name(name: str, kind: str) -> str:
    """Returns the name of a level's twin. Neither has an extension."""
    return f"{name}-{kind}"
