"""Fills in the don't-cares of a truth table so that few gates compute it."""

from operator import or_
from random import Random

from hre_studio.circuit.analysis.truth_tables import all_rows, cofactors, columns
from hre_studio.circuit.synthesis import minimal
from hre_studio.core.cancel import Checkpoint

_MOST_REUSED = 64


def fill_dont_cares(
    table: int, care: int, switches: int, rng: Random, checkpoint: Checkpoint
) -> int:
    """Returns a cheap table that agrees in the rows `care`; up to three switches, a cheapest."""
    ones = all_rows(switches)
    if care == ones:
        return table
    if switches <= minimal.SWITCHES:
        fitting = (other for other in range(ones + 1) if not (other ^ table) & care)
        return min(fitting, key=lambda other: minimal.size(other, switches))
    on, off, needed = table & care, care & ~table, []
    for switch in rng.sample(range(switches)[::-1], switches):
        wide_on, wide_off = (or_(*cofactors(rows, switch, switches)) for rows in (on, off))
        if wide_on & wide_off:
            needed.append(switch)
        else:
            on, off = wide_on, wide_off
    made: list[int] = []

    def split(on: int, off: int, left: list[int]) -> int:
        """Splits on one switch after another, and reuses an earlier part wherever it fits."""
        checkpoint()
        if not (on and off):
            return ones if on else 0
        for part in made[-_MOST_REUSED:]:
            if part & (on | off) in (on, off):
                return part if part & on else part ^ ones
        switch, *rest = left
        (on_0, on_1), (off_0, off_1) = (cofactors(rows, switch, switches) for rows in (on, off))
        if not (on_0 | on_1) & (off_0 | off_1):
            return split(on_0 | on_1, off_0 | off_1, rest)
        column = columns(switches)[~switch]
        made.append(split(on_0, off_0, rest) & ~column | split(on_1, off_1, rest) & column)
        return made[-1]

    return split(on, off, needed)
