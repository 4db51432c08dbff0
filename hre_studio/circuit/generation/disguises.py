"""Chooses the gate of a network that its twin obfuscates, before either is laid out."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from hre_studio.circuit.analysis.truth_tables import all_rows
from hre_studio.circuit.generation.observability import NetworkMetrics
from hre_studio.circuit.repair.obfuscation_sites import Effect
from hre_studio.circuit.synthesis.network import (
    CAMOUFLAGED,
    INVERTER,
    OTHER,
    Gate,
    Network,
)


class Disguise(NamedTuple):
    """Is an obfuscated gate in place of a plain one with the same function."""

    signal: int
    gate: Gate
    effect: Effect


class DisguiseChooser:
    """Accepts the networks that have a misleading twin of one kind, and picks that twin."""

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self.allows_luck = False
        """Whether some of the solutions that a misled player finds may really win."""

    def accepts(self, network: Network) -> bool:
        return any(self._disguises(network))

    def choose(self, network: Network, rng: Random) -> tuple[Network, Effect]:
        """Picks among those that mislead best, preferring a dummy wire that can be short."""
        depths = network.depths()

        def rank(disguise: Disguise) -> tuple[object, ...]:
            dummy = disguise.gate.inputs[1]
            gap = abs(depths[disguise.signal] - 1 - depths[dummy]) * (self._kind != CAMOUFLAGED)
            return disguise.effect.luck, gap, rng.random()

        signal, gate, effect = min(self._disguises(network), key=rank)
        return network.edited({signal: gate}), effect

    def _disguises(self, network: Network) -> Iterator[Disguise]:
        metrics, ones = NetworkMetrics(network), all_rows(network.switches)
        values, wins = metrics.values, metrics.wins
        for signal, gate in self._obfuscations(network):
            seems, apparent = metrics.misread(signal, gate)
            # No plain level has a gate that one input decides, so that would give it away.
            if seems not in (0, ones, *(values[source] for source in gate.inputs)):
                counts = wins.bit_count(), apparent.bit_count(), (wins & apparent).bit_count()
                effect = Effect(*counts, keeps_solutions=True)
                if effect.always_misleads or (self.allows_luck and apparent & ~wins):
                    yield Disguise(signal, gate, effect)

    def _obfuscations(self, network: Network) -> Iterator[tuple[int, Gate]]:
        for signal, (function, inputs, _) in enumerate(network.gates, network.switches):
            if self._kind == CAMOUFLAGED:
                if function in OTHER and len(inputs) > 1:
                    yield signal, Gate(function, inputs, CAMOUFLAGED)
            elif function == INVERTER:
                for dummy in sorted(set(network.signals) - network.downstream(signal)):
                    yield from ((signal, Gate(function, (*inputs, dummy), look)) for look in OTHER)
