"""Defines the record that the kernel's functions work on, and the edits of its board.

A cell is an integer, and a place is an index into the board with a border around it.
Channels are numbered from 1, the outputs first. 0 is none, or an output that is never due.
The functions are plain Python, which runs as it is until Numba has compiled it.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar

from hre_studio.grid.model.level import MAX_REPETITIONS, MAX_SIDE, MAX_STEPS, MAX_TESTS

State = Any
F = TypeVar("F", bound=Callable[..., object])

# A cell's fields, by their lowest bit. Its half-wires are bits 0 to 3, in the order NESW.
OUTPUTS, MODULE, CHANNEL, TOGGLE, ROTATOR, OFF = 4, 8, 12, 16, 20, 24
WIRE, BRIDGE, POWER, RECEIVER, EMITTER, OR, AND = range(7)
TOGGLES, ROTATORS = 7, 8
"""The indices of the augmentations in the stock, after the modules."""
ALL_SIDES = 15

PLACES = (MAX_SIDE + 2) ** 2
SLOTS = 16
UNDO_DEPTH = 4 * PLACES
ALL_STEPS = MAX_TESTS * MAX_STEPS
MEMO_SIZE = 256
WORDS, WORD_TICKS, DIGITS = 8, 62, 4
"""The size of the trace, and the binary digits with which it counts a channel's signals."""

FIELDS: tuple[tuple[str, str] | tuple[str, str, int], ...] = (
    # The puzzle.
    ("steps", "i8", 4),
    ("channels", "i8"),
    ("judged", "i8"),
    ("is_free", "u1", PLACES),
    ("free", "i8", PLACES),
    ("free_count", "i8"),
    ("spared_place", "i8"),
    ("spared_cell", "i8"),
    # The goal. A round is a repetition of the pattern, or a test. A row of `signals` is a line of
    # the pattern, or what arrives and what is due in a step.
    ("all_rounds", "i8"),
    ("lines", "i8"),
    ("signals", "u1", ALL_STEPS * SLOTS),
    ("step_rows", "i8", ALL_STEPS),
    ("test_ends", "i8", MAX_TESTS),
    # The board. `used` lists the locked cells, then the player's.
    ("cells", "i8", PLACES),
    ("used", "i8", PLACES),
    ("rank", "i8", PLACES),
    ("locked_count", "i8"),
    ("used_count", "i8"),
    ("stock", "i8", SLOTS),
    ("undo_places", "i8", UNDO_DEPTH),
    ("undo_cells", "i8", UNDO_DEPTH),
    ("undo_count", "i8"),
    # How it is annealed. `board` and `best` hold a cell for each place in `free`.
    ("board", "i8", PLACES),
    ("random", "i8"),
    ("rounds", "i8"),
    ("shares", "f8", MAX_REPETITIONS),
    ("weights", "f8", ALL_STEPS),
    ("weight_count", "i8"),
    ("round_mask", "i8"),
    ("temperature", "f8"),
    ("cell_cost", "f8"),
    ("most_cells", "i8"),
    ("channels_tried", "i8"),
    ("patience", "i8"),
    ("wiring_share", "i8"),
    ("divider_share", "i8"),
    ("weight_increment", "f8"),
    ("weight_decay", "f8"),
    # The trace: see `trace.py`.
    ("is_traced", "i8"),
    ("words", "i8"),
    ("is_trace_whole", "i8"),
    ("first_ticks", "i8", WORDS),
    ("early_ticks", "i8", WORDS),
    ("early_outputs", "i8", WORDS),
    ("active_ticks", "i8", WORDS * SLOTS),
    ("phase_ticks", "i8", WORDS * SLOTS * 16),
    ("due_ticks", "i8", WORDS * SLOTS * DIGITS),
    ("heavy_ticks", "i8", SLOTS),
    ("tick_weights", "i8", WORDS * WORD_TICKS),
    ("tick_shares", "f8", WORDS * WORD_TICKS),
    # What the last run and the whole search have found.
    ("ticks", "i8"),
    ("rounds_run", "i8"),
    ("is_exact", "i8"),
    ("patience_needed", "i8"),
    ("work", "i8"),
    ("moves", "i8"),
    ("best", "i8", PLACES),
    ("best_cells", "i8"),
    ("best_ticks", "i8"),
    # Scratch space.
    ("version", "i8"),
    ("sources", "i8", PLACES),
    ("source_triggers", "i8", PLACES),
    ("source_count", "i8"),
    ("triggers", "i8"),
    ("visible", "i8"),
    ("stack", "i8", 4 * PLACES),
    ("marks", "i8", PLACES),
    ("stamp", "i8"),
    ("emitted", "i8", SLOTS),
    ("queue", "i8", SLOTS),
    ("owed", "i8", SLOTS),
    ("round_costs", "f8", MAX_REPETITIONS),
    ("round_ends", "i8", MAX_REPETITIONS),
    ("memo_stamps", "i8", MEMO_SIZE),
    ("memo_keys", "i8", MEMO_SIZE),
    ("memo_phases", "i8", MEMO_SIZE),
    ("memo_wrong", "i8", MEMO_SIZE),
    ("memo_ticks", "i8", MEMO_SIZE),
    ("missing", "i8", SLOTS * DIGITS),
    ("arriving", "i8", 4 * PLACES),
    ("fed", "i8", 4 * PLACES),
    ("sent", "i8", 4 * PLACES),
    ("right", "i8", 8),
    ("wrong", "i8", 8),
    ("heavy", "i8", 8),
)
"""The name, NumPy type and length of each field of a state."""

FUNCTIONS: list[Callable[..., object]] = []
_MULTIPLIER = 1967773755


def plain_state() -> State:
    """Returns a state of lists, on which Python is much faster than on a NumPy record."""
    zeros = {"i8": [0], "f8": [0.0], "u1": bytearray(1)}
    return SimpleNamespace(
        **{name: zeros[kind] * length[0] if length else 0 for name, kind, *length in FIELDS}  # type: ignore[operator]
    )


def compiled(function: F) -> F:
    """Marks a function to be compiled into its callers."""
    FUNCTIONS.append(function)
    return function


def bit_count(bits: int) -> int:
    """Like `lowest_bit`, it is one instruction in machine code, and takes no negative number."""
    return bits.bit_count()


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


@compiled
def randrange(s: State, limit: int) -> int:
    """Returns a random number below the limit, by multiply-with-carry, which cannot overflow."""
    s.random = (s.random & 0xFFFFFFFF) * _MULTIPLIER + (s.random >> 32)
    return int((s.random & 0xFFFFFFFF) * limit >> 32)


@compiled
def chance(s: State, percent: int) -> bool:
    return randrange(s, 100) < percent


@compiled
def field(cell: int, lowest: int) -> int:
    return cell >> lowest & 15


@compiled
def with_field(cell: int, lowest: int, value: int) -> int:
    return cell & ~(15 << lowest) | value << lowest


@compiled
def turned(sides: int, quarters: int) -> int:
    return sides * 17 << quarters >> 4 & ALL_SIDES


@compiled
def own_count(s: State) -> int:
    return int(s.used_count - s.locked_count)


@compiled
def random_own_place(s: State) -> int:
    """Returns a place that the player has filled. There must be one."""
    return int(s.used[s.locked_count + randrange(s, own_count(s))])


@compiled
def is_vacant(s: State, place: int) -> bool:
    return bool(s.is_free[place] != 0 and s.cells[place] == 0)


@compiled
def _write(s: State, place: int, cell: int) -> None:
    old = s.cells[place]
    s.cells[place] = cell
    s.stock[field(old, MODULE)] += 1
    s.stock[field(cell, MODULE)] -= 1
    s.stock[TOGGLES] += (field(old, TOGGLE) != 0) - (field(cell, TOGGLE) != 0)
    s.stock[ROTATORS] += (field(old, ROTATOR) != 0) - (field(cell, ROTATOR) != 0)
    if old == 0:
        s.used[s.used_count] = place
        s.rank[place] = s.used_count
        s.used_count += 1
    elif cell == 0:
        s.used_count -= 1
        last = s.used[s.used_count]
        s.used[s.rank[place]] = last
        s.rank[last] = s.rank[place]


@compiled
def put(s: State, place: int, cell: int) -> None:
    """Writes a cell, unless its place is locked. A cell without a half-wire is removed."""
    if cell & ALL_SIDES == 0:
        cell = 0
    if s.is_free[place] and s.cells[place] != cell and s.undo_count < UNDO_DEPTH:
        s.undo_places[s.undo_count] = place
        s.undo_cells[s.undo_count] = s.cells[place]
        s.undo_count += 1
        _write(s, place, cell)


@compiled
def roll_back(s: State, kept: int) -> None:
    """Undoes all changes but the first so many."""
    while s.undo_count > kept:
        s.undo_count -= 1
        _write(s, s.undo_places[s.undo_count], s.undo_cells[s.undo_count])


@compiled
def is_in_stock(s: State) -> bool:
    least = 0
    for item in range(ROTATORS + 1):
        least = min(least, s.stock[item])
    return least == 0
