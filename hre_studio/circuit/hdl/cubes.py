"""Turns a list of cubes, as PLA and CSV files hold, into truth tables and gates."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from hre_studio.circuit.analysis.truth_tables import MAX_TABLE_SWITCHES, all_rows
from hre_studio.circuit.hdl.design import Design
from hre_studio.circuit.hdl.source import SourceLine
from hre_studio.circuit.synthesis.builder import Builder
from hre_studio.circuit.synthesis.network import Network
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted

_MOST_LITERALS = 20_000
"""A table with more is not turned into gates row by row."""


class Cube(NamedTuple):
    """Is one row of a table, which gives outputs for all the settings that it matches."""

    line: SourceLine
    cube: str
    """For each input 0, 1, or - for either."""
    values: str
    """For each output 0, 1, - for "do not care", or ~ where the row says nothing."""


def settings_of(cube: str) -> int:
    """Returns the settings that match, as a truth table."""
    settings = 1
    for bit, digit in enumerate(reversed(cube)):
        if digit != "0":
            settings = settings << (1 << bit) | (settings if digit == "-" else 0)
    return settings


def with_logic(design: Design, rows: Sequence[Cube], rest: str, checkpoint: Checkpoint) -> Design:
    """Gives a design the logic of these rows. `rest` is the value where none has one: 0, 1 or -."""
    if conflict := first_conflict(rows, checkpoint):
        earlier, row, at = conflict
        raise row.line.refusal(
            f"this row makes {quoted(design.outputs[at])} {row.values[at]}, but line "
            f"{earlier.line.number} makes it {earlier.values[at]} for the same inputs."
        )
    if sum(len(row.cube) - row.cube.count("-") for row in rows) <= _MOST_LITERALS:
        design = design._replace(network=_as_written(design, rows, rest, checkpoint))
    if len(design.inputs) <= MAX_TABLE_SWITCHES:
        tables, cares = zip(*_functions(design, rows, rest, checkpoint), strict=True)
        return design._replace(tables=tables, cares=cares)
    if design.network is None:
        raise Refusal(f"{quoted(design.name)} has far too many rows for a level.")
    return design


def first_conflict(rows: Sequence[Cube], checkpoint: Checkpoint) -> tuple[Cube, Cube, int] | None:
    """Finds two rows that give one output both 0 and 1 for some setting, and that output."""

    def opposites(texts: list[str]) -> list[dict[str, int]]:
        """Returns, for each column and digit, the set of rows that have the other digit there."""
        return [
            {d: int("".join("01"[c == other] for c in column), 2) for d, other in ("01", "10")}
            for column in zip(*reversed(texts), strict=True)
        ]

    apart, differing = opposites([r.cube for r in rows]), opposites([r.values for r in rows])
    for number, row in enumerate(rows):
        checkpoint()
        rivals = [others.get(v, 0) for v, others in zip(row.values, differing, strict=True)]
        if not any(rivals):
            continue
        disjoint = (others.get(d, 0) for d, others in zip(row.cube, apart, strict=True))
        overlapping = ~reduce(or_, disjoint, 0) & (1 << number) - 1
        for at, rival in enumerate(rivals):
            if clash := rival & overlapping:
                return rows[clash.bit_length() - 1], row, at
    return None


def _functions(
    design: Design, rows: Sequence[Cube], rest: str, checkpoint: Checkpoint
) -> Iterator[tuple[int, int]]:
    """Yields the truth table of each output, and the rows in which it matters."""
    ones = all_rows(len(design.inputs))
    given = [dict.fromkeys("01-~", 0) for _ in design.outputs]
    for row in rows:
        checkpoint()
        settings = settings_of(row.cube)
        for sets, value in zip(given, row.values, strict=True):
            sets[value] |= settings
    for sets in given:
        sets[rest] |= ones & ~(sets["0"] | sets["1"] | sets["-"])
        yield sets["1"], sets["0"] | sets["1"]


def _as_written(design: Design, rows: Sequence[Cube], rest: str, checkpoint: Checkpoint) -> Network:
    """Builds the sum of products: an and for each row, and an or for each output."""
    build = Builder(len(design.inputs))
    sums, wanted = [build.empty] * len(design.outputs), "0" if rest == "1" else "1"
    for row in rows:
        checkpoint()
        digits = ((s, digit) for s, digit in enumerate(row.cube) if digit != "-")
        literals = (s if digit == "1" else build.inverse(s) for s, digit in digits)
        product = reduce(build.and_, literals, build.full)
        for at, value in enumerate(row.values):
            if value == wanted:
                sums[at] = build.or_(sums[at], product)
    signals = sums if wanted == "1" else [*map(build.inverse, sums)]
    return build.network(signals, [True] * len(signals))
