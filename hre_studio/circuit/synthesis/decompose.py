"""Builds a first circuit for truth tables by Shannon decomposition."""

from collections.abc import Sequence
from random import Random

from hre_studio.circuit.analysis.truth_tables import (
    all_rows,
    cofactors,
    columns,
    support,
)
from hre_studio.circuit.synthesis import minimal
from hre_studio.circuit.synthesis.builder import Builder
from hre_studio.circuit.synthesis.levels import MAX_GATES
from hre_studio.circuit.synthesis.network import Network, output_of
from hre_studio.core.budget import TooComplex
from hre_studio.core.cancel import Checkpoint

_MOST_DRAFTED = 2 * MAX_GATES


def decompose(
    switches: int, tables: Sequence[int], bulbs: Sequence[bool], rng: Random, checkpoint: Checkpoint
) -> Network | None:
    """Returns a network for the tables, or None if it grows far beyond `MAX_GATES`.

    A lone function of three switches is minimal.
    """
    decomposer = _Decomposer(switches, rng, checkpoint)
    try:
        signals = {table: decomposer.signal(table) for table in rng.sample(tables, len(tables))}
    except TooComplex:
        return None
    return decomposer.builder.network([signals[table] for table in tables], bulbs)


class _Decomposer:
    def __init__(self, switches: int, rng: Random, checkpoint: Checkpoint) -> None:
        self.builder = Builder(switches)
        self._switches, self._ones = switches, all_rows(switches)
        self._rng, self._checkpoint = rng, checkpoint
        self._values = list(reversed(columns(switches)))
        self._known = {value: signal for signal, value in enumerate(self._values)}

    def signal(self, table: int) -> int:
        """Builds a table's gates, and returns its signal. It recurses once a switch."""
        self._checkpoint()
        self._catch_up()
        if table in self._known:
            return self._known[table]
        if table ^ self._ones in self._known:
            return self.builder.inverse(self._known[table ^ self._ones])
        used = support(table, self._switches)
        if len(used) <= minimal.SWITCHES:
            return self._smallest(table, used)
        switch = min(used, key=lambda s: (self._effort(table, s), self._rng.random()))
        if_off, if_on = cofactors(table, switch, self._switches)
        build = self.builder
        if if_off == if_on ^ self._ones:
            return build.xor(switch, self.signal(if_off))
        off, on = self.signal(if_off), self.signal(if_on)
        if not if_off & ~if_on:
            return build.or_(off, build.and_(switch, on))
        if not if_on & ~if_off:
            return build.or_(on, build.mux(switch, off, build.empty))
        return build.mux(switch, off, on)

    def _catch_up(self) -> None:
        """Learns the tables of the newest gates, so that later functions can share them."""
        if len(self.builder.gates) > _MOST_DRAFTED:
            raise TooComplex
        for function, inputs, _ in self.builder.gates[len(self._values) - self._switches :]:
            value = output_of(function, inputs, self._values, self._ones)
            self._known.setdefault(value, len(self._values))
            self._values.append(value)

    def _effort(self, table: int, switch: int) -> int:
        """Returns a guess at the gates that a split on this switch leaves to be made."""
        parts = {min(half, half ^ self._ones) for half in cofactors(table, switch, self._switches)}
        new = (h for h in parts if h not in self._known and h ^ self._ones not in self._known)
        return sum(len(support(half, self._switches)) ** 2 for half in new)

    def _smallest(self, table: int, used: list[int]) -> int:
        signals = used + used[:1] * (minimal.SWITCHES - len(used))
        small = 0
        for row in range(1 << minimal.SWITCHES):
            closed = (s for at, s in enumerate(used, 1) if row >> minimal.SWITCHES - at & 1)
            small |= (table >> sum(1 << self._switches - 1 - s for s in closed) & 1) << row
        for gate in minimal.minimal_gates(small):
            made = self.builder.gate(gate.function, [signals[source] for source in gate.inputs])
            self._catch_up()
            signals.append(self._known[self._values[made]])
        return signals[-1]
