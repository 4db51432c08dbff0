"""A circuit's solutions, from truth tables held in integers, 65,536 rows at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from itertools import islice

from hre_studio.circuit.engine import closed_at_start, compile_level
from hre_studio.circuit.level import Level
from hre_studio.circuit.structure import structural_problems
from hre_studio.core.cancel import Checkpoint, carry_on
from hre_studio.core.problems import LevelError

MAX_SWITCHES = 24
MAX_LISTED = 1000
MAX_TABULATED = 12
_CHUNK_SWITCHES = 16


@dataclass(frozen=True, slots=True)
class Analysis:
    """All but `switches` is None if the level is too complex."""

    switches: tuple[int, ...]
    count: int | None = None
    solutions: tuple[str, ...] | None = None
    min_flips: int | None = None
    solved_at_start: float | None = None
    outputs: Mapping[int, str] | None = None
    idle_switches: tuple[int, ...] | None = None
    """Those that change no objective."""


def solve(level: Level) -> Analysis:
    """Raises `LevelError` if a structural error leaves nothing to compute."""
    if problems := structural_problems(level):
        raise LevelError(problems)
    return analyse(level)


def analyse(level: Level, checkpoint: Checkpoint = carry_on) -> Analysis:
    """The level must be free of structural errors."""
    switches = level.switches
    if len(switches) > MAX_SWITCHES:
        return Analysis(switches)
    circuit = compile_level(level)
    # The last switch is bit 0 of a row's number. The low bits vary within a chunk.
    bit_of = {id_: bit for bit, id_ in enumerate(reversed(switches))}
    low = min(len(switches), _CHUNK_SWITCHES)
    ones, columns = (1 << (1 << low)) - 1, _columns(low)
    start = sum(1 << bit_of[id_] for id_ in closed_at_start(level))
    fixed = [id_ for id_ in switches if level.elements[id_].state != "random"]
    rings = _rings(start, low)

    count = winning_starts = 0
    rows: list[int] = []
    flips: list[int] = []
    matters: set[int] = set()
    digests: list[bytes] = []
    values: dict[int, int] = {}
    for chunk in range(1 << (len(switches) - low)):
        checkpoint()
        closed = {
            id_: columns[bit] if bit < low else ones * (chunk >> (bit - low) & 1)
            for id_, bit in bit_of.items()
        }
        values = circuit.evaluate(closed, ones)
        wins = starts = circuit.winners(values, ones)
        count += wins.bit_count()
        rows += (chunk << low | row for row in islice(_set_bits(wins), MAX_LISTED - len(rows)))
        if wins:
            nearest = next(distance for distance, ring in enumerate(rings) if ring & wins)
            flips.append(nearest + (chunk ^ start >> low).bit_count())
        for id_ in fixed:
            starts &= closed[id_] if start >> bit_of[id_] & 1 else ~closed[id_]
        winning_starts += starts.bit_count()

        tables = [values[id_] for id_ in level.objectives]
        for bit in set(range(low)) - matters:
            if any((table ^ table << (1 << bit)) & columns[bit] for table in tables):
                matters.add(bit)
        digests.append(_digest(tables, low))
        for high in _set_bits(chunk):
            if digests[chunk] != digests[chunk ^ 1 << high]:
                matters.add(low + high)

    outputs = None
    if len(switches) <= MAX_TABULATED:
        outputs = {id_: f"{values[id_]:0{1 << low}b}"[::-1] for id_ in level.objectives}
    return Analysis(
        switches,
        count,
        tuple(f"{row:0{len(switches)}b}" if switches else "" for row in rows),
        min(flips, default=None),
        winning_starts / (1 << (len(switches) - len(fixed))),
        outputs,
        tuple(id_ for id_ in switches if bit_of[id_] not in matters),
    )


@cache
def _columns(bits: int) -> tuple[int, ...]:
    """For each bit of a row's number, the rows in which it is set."""
    if not bits:
        return ()
    half = 1 << (bits - 1)
    return (*(column | column << half for column in _columns(bits - 1)), ((1 << half) - 1) << half)


def _rings(start: int, bits: int) -> list[int]:
    """For each number of clicks, the rows that are so far from the start."""
    rings = [1]
    for bit in range(bits):
        same, other = (1 << bit, 0) if start >> bit & 1 else (0, 1 << bit)
        rings = [a << same | b << other for a, b in zip([*rings, 0], [0, *rings], strict=True)]
    return rings


def _set_bits(number: int) -> Iterator[int]:
    while number:
        lowest = number & -number
        yield lowest.bit_length() - 1
        number ^= lowest


def _digest(tables: list[int], bits: int) -> bytes:
    digest = blake2b()
    for table in tables:
        digest.update(table.to_bytes((1 << bits) // 8 + 1))
    return digest.digest()
