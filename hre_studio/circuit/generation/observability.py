"""Measures what a network computes and what each signal affects, by parallel fault simulation."""

from collections.abc import Iterator
from functools import cache, lru_cache

from hre_studio.circuit.analysis.truth_tables import (
    all_rows,
    columns,
    digits,
    nonlinearity,
    set_bits,
)
from hre_studio.circuit.synthesis.network import (
    AND,
    CAMOUFLAGED,
    IDENTITY,
    INVERTER,
    OTHER,
    Gate,
    Network,
    output_of,
)
from hre_studio.core.wording import counted, listed

_MOST_LISTED = 4
_MOST_INVERTERS = 0.45
"""The largest share of inverters among the gates. The published levels go up to this."""


@cache
def _lanes(switches: int, signals: int) -> tuple[int, list[int], list[int]]:
    """Lays out integers with one lane for each signal: the truth table with that signal flipped.

    The lowest lane has nothing flipped. Returns the factor that copies a table to all lanes, the
    mask of each signal's lane, and the switches' values.
    """
    rows = 1 << switches
    copies = sum(1 << rows * lane for lane in range(signals + 1))
    masks = [all_rows(switches) << rows * (signal + 1) for signal in range(signals)]
    closed = [
        c * copies ^ mask for c, mask in zip(reversed(columns(switches)), masks, strict=False)
    ]
    return copies, masks, closed


@lru_cache(maxsize=4096)
def _nonlinearity(table: int, switches: int) -> int:
    return nonlinearity(f"{table:0{1 << switches}b}")


class NetworkMetrics:
    """Simulates every setting with every single signal flipped, in one pass over the gates."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._ones = ones = all_rows(network.switches)
        copies, masks, closed = _lanes(network.switches, len(network.signals))
        everywhere, lanes = ones * copies, closed.copy()
        for function, inputs, _ in network.gates:
            lanes.append(output_of(function, inputs, lanes, everywhere) ^ masks[len(lanes)])
        self.values = values = [lane & ones for lane in lanes]
        self.tables = tuple([values[signal] for signal in network.outputs])
        self.met: list[int] = []
        """For each objective, the settings in which it is met."""
        self._observable, wins = 0, everywhere
        for signal, is_bulb in zip(network.outputs, network.bulbs, strict=True):
            self._observable |= lanes[signal] ^ values[signal] * copies
            met = lanes[signal] if is_bulb else lanes[signal] ^ everywhere
            self.met.append(met & ones)
            wins &= met
        self.wins: int = wins & ones
        self._decisive = wins ^ self.wins * copies

    def observable(self, signal: int) -> int:
        """Returns the settings in which flipping it changes an objective."""
        return self._observable >> (signal + 1 << self.network.switches) & self._ones

    def decisive(self, signal: int) -> int:
        """Returns the settings in which flipping it changes who wins."""
        return self._decisive >> (signal + 1 << self.network.switches) & self._ones

    def nonlinearities(self) -> list[int]:
        return sorted([_nonlinearity(table, self.network.switches) for table in self.tables])

    def summary(self) -> str:
        network, count = self.network, self.wins.bit_count()
        settings = [digits(row, network.switches) for row in set_bits(self.wins)]
        won = f"won by {listed(settings)}" if count <= _MOST_LISTED else counted(count, "solution")
        return f"{counted(network.size, 'gate')}, depth {network.depth}, {won}."

    def idle_switches(self) -> int:
        return sum(not self.observable(switch) for switch in range(self.network.switches))

    def doubled_wires(self) -> int:
        """Counts the repeated wires, which the game would take for one."""
        return sum([len(inputs) - len(set(inputs)) for _, inputs, _ in self.network.gates])

    def misreadings(self) -> list[tuple[str, int]]:
        """Returns each obfuscated gate's look, and what wins if it alone is misread."""
        gates = enumerate(self.network.gates, self.network.switches)
        return [(gate.look, self.misread(signal, gate)[1]) for signal, gate in gates if gate.look]

    def misread(self, signal: int, gate: Gate) -> tuple[int, int]:
        """Returns what an obfuscated gate in the signal's place seems to give, and what to win."""
        taken_for = OTHER.get(gate.function, AND) if gate.look == CAMOUFLAGED else gate.look
        assert taken_for
        seems = output_of(taken_for, gate.inputs, self.values, self._ones)
        return seems, self.wins ^ (seems ^ self.values[signal]) & self.decisive(signal)

    def idle_obfuscations(self) -> int:
        return sum(wins == self.wins for _, wins in self.misreadings())

    def penalties(self) -> Iterator[int]:
        """Counts what breaks no rule but makes a level easy or careless, the quickest part first.

        Equal values are signals made twice.
        """
        yield len(self.values) - len(set(self.values)) + self._weak_objectives()
        yield self._redundancy() + self._weak_obfuscations()

    def _redundancy(self) -> int:
        """Counts redundant wires and surplus inverters."""
        network, values, ones = self.network, self.values, self._ones
        redundancy, inverters = 0, 0
        for signal, (function, inputs, _) in enumerate(network.gates, network.switches):
            observable = self.observable(signal)
            if function in OTHER:
                for pin in range(len(inputs)):
                    without = output_of(function, inputs[:pin] + inputs[pin + 1 :], values, ones)
                    redundancy += not (without ^ values[signal]) & observable
            else:
                redundancy += (not observable) - (function == IDENTITY)
                inverters += function == INVERTER
        return redundancy + max(0, inverters - max(1, int(_MOST_INVERTERS * len(network.gates))))

    def _weak_objectives(self) -> int:
        """Counts objectives that follow one switch, or rule out no setting of their own."""
        switches, weak = self.values[: self.network.switches], 0
        for index, own in enumerate(self.met):
            others = self._ones
            for met in self.met[:index] + self.met[index + 1 :]:
                others &= met
            weak += (others == self.wins) + (own in switches or own ^ self._ones in switches)
        return weak

    def _weak_obfuscations(self) -> int:
        """Counts misreadings that leave no solution, or win despite a covert gate."""
        return sum(
            not wins or (look != CAMOUFLAGED and bool(wins & self.wins))
            for look, wins in self.misreadings()
        )
