"""A grid level: a board of cells, and the pattern or the tests that judge it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

MAX_SIDE = 64
MAX_LINES = 256
MAX_SIGNALS = 64
MAX_REPETITIONS = 1000
MAX_TESTS = 64
MAX_STEPS = 256
MAX_NOTE = 200
"""In characters."""
MAX_ENTRIES = 4 * MAX_SIDE * MAX_SIDE
"""The limit on cells and stock together: room for a full board and many invalid entries."""

SIDES = "NESW"
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
OPPOSITE = dict(zip(SIDES, "SWNE", strict=True))


class Channel(StrEnum):
    """A channel is the colour of a signal."""

    GREEN = "green"
    BLUE = "blue"
    RED = "red"
    YELLOW = "yellow"
    CYAN = "cyan"
    PURPLE = "purple"
    ORANGE = "orange"
    LIME = "lime"
    PINK = "pink"
    BROWN = "brown"
    GREY = "grey"
    WHITE = "white"


class Module(StrEnum):
    """A module decides what a cell does with power."""

    WIRE = "wire"
    BRIDGE = "bridge"
    POWER = "power"
    RECEIVER = "receiver"
    EMITTER = "emitter"
    OR = "or"
    AND = "and"


CHANNELS = tuple(Channel)
SOURCES = (Module.POWER, Module.RECEIVER)
DIODES = (Module.OR, Module.AND)
CHANNEL_MODULES = (Module.RECEIVER, Module.EMITTER)
STOCK_ITEMS = (*(module.value for module in Module if module != Module.WIRE), "toggle", "rotator")
_ALIASES = {"gray": "grey", "emittor": "emitter", "reciever": "receiver"}

Place = tuple[int, int]
Line = tuple[Channel, ...]


def canonical(name: str) -> str:
    """Returns a name as the format spells it."""
    return _ALIASES.get(name.lower(), name.lower())


def item_name(item: str) -> str:
    """Returns a stock item's name as it stands in a sentence."""
    return "power module" if item == Module.POWER else item + " diode" * (item in DIODES)


def in_order(sides: Iterable[str]) -> str:
    return "".join(sorted(set(sides), key=SIDES.index))


def bits_of(sides: str) -> int:
    """Returns a number with a bit for each side, the lowest for north."""
    return sum(1 << SIDES.index(side) for side in sides)


def sides_of(bits: int) -> str:
    return "".join(side for index, side in enumerate(SIDES) if bits >> index & 1)


def in_channel_order(signals: Iterable[Channel]) -> Line:
    return tuple(sorted(signals, key=CHANNELS.index))


def line_in_words(line: Line) -> str:
    """Writes signals as "green + 2 red"."""
    counts = Counter(in_channel_order(line))
    return " + ".join(f"{n} {channel}" if n > 1 else channel for channel, n in counts.items())


def in_row_order(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda place: place[::-1])


def neighbour(place: Place, side: str) -> Place:
    return place[0] + STEPS[side][0], place[1] + STEPS[side][1]


def turned(sides: str, quarters: int) -> str:
    """Returns the sides after so many quarter turns clockwise."""
    return in_order(SIDES[(SIDES.index(side) + quarters) % 4] for side in sides)


@dataclass(frozen=True, slots=True)
class Toggle:
    """A toggle flips its cell on or off whenever its channel is active."""

    channel: Channel
    on: bool = True


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell holds a module, its half-wires, and optionally a toggle and a rotator."""

    module: Module = Module.WIRE
    wires: str = ""
    channel: Channel | None = None
    outputs: str = ""
    toggle: Toggle | None = None
    rotator: Channel | None = None
    locked: bool = False

    @property
    def is_wall(self) -> bool:
        return self == WALL

    @property
    def toggle_channel(self) -> Channel | None:
        return self.toggle.channel if self.toggle else None

    @property
    def listens_to(self) -> set[Channel]:
        receives = self.channel if self.module == Module.RECEIVER else None
        return set(filter(None, (receives, self.toggle_channel, self.rotator)))

    @property
    def emits(self) -> Channel | None:
        return self.channel if self.module == Module.EMITTER else None

    @property
    def channels(self) -> set[Channel]:
        return self.listens_to.union(filter(None, [self.emits]))

    @property
    def module_name(self) -> str:
        """The module's name as it stands in a sentence."""
        if self.module in CHANNEL_MODULES and self.channel:
            return f"{self.channel} {self.module}"
        return item_name(self.module.value)

    @property
    def stock_items(self) -> list[str]:
        has = {self.module.value: self.module != Module.WIRE}
        has |= {"toggle": self.toggle is not None, "rotator": self.rotator is not None}
        return [item for item, present in has.items() if present]


EMPTY = Cell()
WALL = Cell(locked=True)


@dataclass(frozen=True, slots=True)
class StreamStep:
    """A step of a test: the signals that arrive, and those that the board must answer with."""

    inputs: Line = ()
    outputs: Line = ()


@dataclass(frozen=True, slots=True)
class StreamTest:
    """A test runs a fresh board through its steps. The player does not see a hidden one."""

    steps: tuple[StreamStep, ...]
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class InvalidEntry:
    """An entry of the file that cannot be used. Saving keeps it until it is fixed."""

    json: str
    code: str
    reasons: tuple[str, ...]
    place: Place | None = None
    stock_name: str | None = None
    """Its key, if it is an entry of the stock and not a cell."""


class AsRead(NamedTuple):
    """The bytes of a file, and the level that was read from them."""

    data: bytes
    level: "Level"


@dataclass(frozen=True)
class Level:
    """A grid level as a frozen value. The fields that are keys of the file are public."""

    title: str = ""
    hint: str = ""
    width: int = 8
    height: int = 8
    pattern: tuple[Line, ...] = ()
    repetitions: int = 5
    stock: Mapping[str, int] = field(default_factory=dict, hash=False)
    cells: Mapping[Place, Cell] = field(default_factory=dict, hash=False)
    inputs: tuple[Channel, ...] = ()
    outputs: tuple[Channel, ...] | None = None
    """The channels that are judged. None judges all, as the original game does."""
    tests: tuple[StreamTest, ...] | None = None
    """None unless this is a stream level, which has `outputs` and no pattern."""
    notes: Mapping[Place, str] = field(default_factory=dict, hash=False)
    """Those on locked cells are for the player, and the others are the designer's own."""
    invalid_entries: tuple[InvalidEntry, ...] = field(default=(), hash=False)
    origin: AsRead | None = field(default=None, compare=False, repr=False)
    """What was read, so that a level saved without an edit keeps its bytes."""

    def holds(self, place: Place) -> bool:
        return 0 <= place[0] < self.width and 0 <= place[1] < self.height

    def at(self, place: Place) -> Cell:
        return self.cells.get(place, EMPTY)

    @cached_property
    def board(self) -> dict[Place, Cell]:
        """The cells that take part in a run."""
        return {place: cell for place, cell in self.cells.items() if self.holds(place)}

    @cached_property
    def locked_cells(self) -> dict[Place, Cell]:
        return {place: cell for place, cell in self.board.items() if cell.locked}

    @property
    def places(self) -> list[Place]:
        """Every place of the board, in row order."""
        return [(x, y) for y in range(self.height) for x in range(self.width)]

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """The pattern without the empty lines that it may have while it is edited."""
        return tuple(filter(None, self.pattern))

    @property
    def has_goal(self) -> bool:
        """Whether a run has a verdict. A level without a goal is a sandbox."""
        return any(self.pattern) or bool(self.tests)

    @property
    def is_stream(self) -> bool:
        return self.tests is not None

    @property
    def judged(self) -> tuple[Channel, ...]:
        """The channels whose signals count as output."""
        return CHANNELS if self.outputs is None else self.outputs

    @property
    def steps(self) -> list[StreamStep]:
        """The steps of all tests."""
        return [step for test in self.tests or () for step in test.steps]

    @cached_property
    def due_channels(self) -> tuple[Channel, ...]:
        """The channels on which the goal asks for some signal."""
        due = set[Channel]().union(*self.lines, *(step.outputs for step in self.steps))
        return in_channel_order(due)

    @cached_property
    def alphabet(self) -> tuple[Line, ...]:
        """The distinct arrivals of the tests, the smallest first."""
        distinct = set(map(in_channel_order, {step.inputs for step in self.steps}))
        return tuple(sorted(distinct, key=lambda line: (len(line), [*map(CHANNELS.index, line)])))

    @cached_property
    def stock_used(self) -> Counter[str]:
        unlocked = (cell for cell in self.board.values() if not cell.locked)
        return Counter(item for cell in unlocked for item in cell.stock_items)

    @cached_property
    def over_stock(self) -> dict[str, list[Place]]:
        """Each item that is used beyond its stock, with the unlocked cells that hold it."""
        return {
            item: [p for p, c in self.board.items() if not c.locked and item in c.stock_items]
            for item, limit in self.stock.items()
            if self.stock_used[item] > limit
        }

    @cached_property
    def channels(self) -> tuple[Channel, ...]:
        """The channels on the board or in the goal."""
        used: set[Channel | None] = set().union(*self.pattern, self.inputs, self.outputs or ())
        for cell in self.board.values():
            used.update(cell.channels)
        return tuple(channel for channel in CHANNELS if channel in used)
