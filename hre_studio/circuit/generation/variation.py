"""Searches for variants of a level: the same gates, in other places of its wiring."""

from collections.abc import Hashable, Iterator, Mapping
from random import Random

from hre_studio.circuit.analysis.counting.solution_count import fixed_switches
from hre_studio.circuit.analysis.truth_tables import row_of, set_bits
from hre_studio.circuit.editing import edits
from hre_studio.circuit.generation import moves
from hre_studio.circuit.generation.constraints import MAX_COUNT
from hre_studio.circuit.generation.extraction import network_of, network_or_none
from hre_studio.circuit.generation.local_search import Filter, NetworkSearch, Rating
from hre_studio.circuit.generation.observability import NetworkMetrics
from hre_studio.circuit.generation.solution_balance import SolutionBalance
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Type
from hre_studio.circuit.simulation.engine import closed_at_start
from hre_studio.circuit.synthesis.levels import level_of
from hre_studio.circuit.synthesis.network import Network
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal

_SAME_PUZZLE = 0.5
"""The penalty for an equivalent puzzle, which a player might recognise."""


class VariantSearch(NetworkSearch):
    """Finds one variant after another, each with the original's metrics."""

    noun = "variant"
    _move_weights: Mapping[moves.Move, int] = {
        moves.move_inverter: 4,
        moves.swap_gates: 4,
        moves.swap_switches: 2,
        moves.shuffle_objectives: 1,
    }

    def __init__(self, level: Level, accepts: Filter, rng: Random, checkpoint: Checkpoint) -> None:
        super().__init__(accepts, rng, checkpoint)
        self._level = level
        self._original = self._from = network_of(level)
        metrics = NetworkMetrics(self._original)
        self._wins = metrics.wins
        if not 0 < metrics.wins.bit_count() < 1 << len(level.switches):
            fault = "Every" if metrics.wins else "No"
            raise Refusal(f"{fault} setting wins this level, so there is no solution to vary.")
        self._kept_metrics, self._penalty = _kept_metrics(metrics), sum(metrics.penalties())
        self._balance = SolutionBalance(len(level.switches), metrics.wins.bit_count())
        self._balance.count(metrics.wins, MAX_COUNT)
        self._logic = {_logic(self._original)}
        self._puzzles = {self._key(self._original)}
        self._fixed = row_of(frozenset(fixed_switches(level)), level.switches)
        self._clicks = self._distance_to(
            metrics.wins, row_of(closed_at_start(level), level.switches)
        )

    def advice(self, made: int) -> str:
        return f"The level's gates allow {'no more' if made else 'none'} of the same difficulty."

    def avoid(self, level: Level) -> bool:
        network = network_or_none(level)
        if not network or network.switches != self._original.switches:
            return False
        if _logic(network) in self._logic:
            return False
        self._count(network)
        return _kept_metrics(NetworkMetrics(network)) == self._kept_metrics

    def find(self) -> Network | None:
        network = self._anneal()
        if network is None and self._from is self._original:
            self._from = moves.dual(self._original)
            network = self._anneal()
        if network:
            self._count(network)
        else:
            self._from = self._original
        return network

    def _count(self, network: Network) -> None:
        self._logic.add(_logic(network))
        self._puzzles.add(self._key(network))
        self._balance.count(NetworkMetrics(network).wins)

    def level_for(self, network: Network) -> Level:
        """Makes the level, with the original's time, text boxes and distance to a solution."""
        start = self._rng.choice(self._starts(NetworkMetrics(network).wins))
        states = [
            ("false", "true")[start >> bit & 1] if self._fixed >> bit & 1 else "random"
            for bit in reversed(range(network.switches))
        ]
        level = level_of(network, time=self._level.time or 0, states=states)
        texts = [id_ for id_, element in self._level.elements.items() if element.type == Type.TEXT]
        return edits.paste(level, edits.extract(self._level, texts), 0, 0)[0]

    def describe(self, network: Network) -> str:
        summary = super().describe(network)
        if _gate_counts(network) == _gate_counts(self._original):
            return summary
        return f"{summary} And and or are exchanged, and so are bulbs and signs."

    def _start(self) -> Network:
        return self._from

    def _scores(self, network: Network) -> Iterator[Rating]:
        metrics = NetworkMetrics(network)
        violations = (
            sum(a != b for a, b in zip(_kept_metrics(metrics), self._kept_metrics, strict=True))
            + metrics.doubled_wires()
            + (metrics.wins == self._wins)
        )
        yield Rating(violations, self._balance.cost(metrics.wins))
        yield Rating(0, max(0, sum(metrics.penalties()) - self._penalty))

    def _slow_score(self, network: Network) -> Rating:
        is_new = _logic(network) not in self._logic
        if not (is_new and self._starts(NetworkMetrics(network).wins) and self._accepts(network)):
            return Rating(1, 0)
        return Rating(0, _SAME_PUZZLE * (self._key(network) in self._puzzles))

    def _starts(self, wins: int) -> list[int]:
        """Returns the settings of the fixed switches that are as far from a win as before."""
        starts = (row for row in range(self._fixed + 1) if not row & ~self._fixed)
        return [start for start in starts if self._distance_to(wins, start) == self._clicks]

    def _distance_to(self, wins: int, start: int) -> tuple[int, int]:
        """Returns the fewest clicks on fixed switches, and the rolls that need none."""
        self._checkpoint()
        clicks = [((row ^ start) & self._fixed).bit_count() for row in set_bits(wins)]
        return min(clicks), clicks.count(0)


def variant_key(level: Level, checkpoint: Checkpoint) -> Hashable | None:
    """Returns a key that levels with the same truth tables share.

    Unlike `puzzle_key` it minds the order of switches, since a variant may be an equivalent level.
    """
    checkpoint()
    network = network_or_none(level)
    return network and (network.switches, _logic(network))


def _kept_metrics(metrics: NetworkMetrics) -> tuple[object, ...]:
    """Returns the metrics that a variant must keep."""
    return (
        metrics.wins.bit_count(),
        metrics.nonlinearities(),
        metrics.network.depth,
        metrics.idle_switches(),
        metrics.idle_obfuscations(),
    )


def _logic(network: Network) -> frozenset[tuple[int, bool]]:
    return frozenset(zip(network.tables(), network.bulbs, strict=True))


def _gate_counts(network: Network) -> tuple[object, ...]:
    gates = sorted((gate.function, gate.look or "", len(gate.inputs)) for gate in network.gates)
    return gates, sum(network.bulbs)
