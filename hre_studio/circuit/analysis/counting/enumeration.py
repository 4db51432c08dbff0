"""Counts solutions by trying every setting, 65,536 at a time."""

from hashlib import blake2b
from itertools import islice

from hre_studio.circuit.analysis.counting.solution_count import (
    MAX_LISTED,
    Analysis,
    chance,
    fixed_switches,
)
from hre_studio.circuit.analysis.truth_tables import (
    all_rows,
    columns,
    depends_on,
    digits,
    row_of,
    set_bits,
)
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.simulation.engine import compile_level
from hre_studio.core.cancel import Checkpoint

_CHUNK_SWITCHES = 16
_OPERATIONS_AN_OBJECTIVE = 100


def operations(level: Level) -> int:
    """Estimates how many operations on whole chunks the level takes."""
    each = len(level.elements) + len(level.wires)
    each += _OPERATIONS_AN_OBJECTIVE * (len(level.objectives) + 1)
    return each << max(len(level.switches) - _CHUNK_SWITCHES, 0)


def count_solutions(level: Level, start: frozenset[int], checkpoint: Checkpoint) -> Analysis:
    """Counts the solutions, and the clicks from the setting with just `start` closed."""
    switches, circuit, fixed = level.switches, compile_level(level), fixed_switches(level)
    # The last switch is bit 0 of a row's number. The low bits vary within a chunk.
    bit_of = {id_: bit for bit, id_ in enumerate(reversed(switches))}
    low = min(len(switches), _CHUNK_SWITCHES)
    ones, start_row = all_rows(low), row_of(start, switches)
    rings = _rings(start_row, low)

    count = winning_starts = 0
    rows: list[int] = []
    flips: list[int] = []
    matters: set[int] = set()
    digests: list[bytes] = []
    for chunk in range(1 << (len(switches) - low)):
        checkpoint()
        closed = {
            id_: columns(low)[bit] if bit < low else ones * (chunk >> (bit - low) & 1)
            for id_, bit in bit_of.items()
        }
        values = circuit.evaluate(closed, ones)
        wins = starts = circuit.winners(values, ones)
        count += wins.bit_count()
        rows += (chunk << low | row for row in islice(set_bits(wins), MAX_LISTED - len(rows)))
        if wins:
            nearest = next(distance for distance, ring in enumerate(rings) if ring & wins)
            flips.append(nearest + (chunk ^ start_row >> low).bit_count())
        for id_, is_closed in fixed.items():
            starts &= closed[id_] if is_closed else closed[id_] ^ ones
        winning_starts += starts.bit_count()

        tables = [values[id_] for id_ in level.objectives]
        for bit in set(range(low)) - matters:
            if any(depends_on(table, bit, low) for table in tables):
                matters.add(bit)
        if not matters.issuperset(range(low, len(switches))):
            digests.append(_digest(tables, low))
            for high in set_bits(chunk):
                if digests[chunk] != digests[chunk ^ 1 << high]:
                    matters.add(low + high)

    return Analysis(
        switches,
        count,
        tuple(digits(row, len(switches)) for row in rows),
        min(flips, default=None),
        chance(winning_starts, len(switches) - len(fixed)),
        idle_switches=tuple(id_ for id_ in switches if bit_of[id_] not in matters),
    )


def _rings(start: int, bits: int) -> list[int]:
    """Returns, for each Hamming distance, the rows that are so far from the start."""
    rings = [1]
    for bit in range(bits):
        same, other = (1 << bit, 0) if start >> bit & 1 else (0, 1 << bit)
        rings = [a << same | b << other for a, b in zip([*rings, 0], [0, *rings], strict=True)]
    return rings


def _digest(tables: list[int], bits: int) -> bytes:
    digest = blake2b()
    for table in tables:
        digest.update(table.to_bytes((1 << bits) // 8 + 1))
    return digest.digest()
