"""Searches for new puzzles that meet the constraints."""

import math
from collections.abc import Iterator, Mapping
from random import Random

from hre_studio.circuit.analysis.equivalence import CanonicalPuzzle, puzzle_key
from hre_studio.circuit.analysis.truth_tables import all_rows
from hre_studio.circuit.generation import moves
from hre_studio.circuit.generation.constraints import Constraints
from hre_studio.circuit.generation.extraction import network_or_none
from hre_studio.circuit.generation.local_search import Filter, NetworkSearch, Rating
from hre_studio.circuit.generation.observability import NetworkMetrics
from hre_studio.circuit.generation.solution_balance import SolutionBalance
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.synthesis.levels import level_of
from hre_studio.circuit.synthesis.network import CAMOUFLAGED, Network
from hre_studio.core.cancel import Checkpoint

_MOVES: Mapping[moves.Move, int] = {
    moves.rewire: 10,
    moves.add_gate: 5,
    moves.add_inverter: 3,
    moves.drop_gate: 3,
    moves.flip_gate: 3,
    moves.flip_objective: 1,
    moves.move_inverter: 2,
    moves.swap_switches: 2,
    moves.dual: 1,
}
_DEPTH_PER_GATE, _DEEPEST = 0.55, 9
"""The published levels are about so deep, and a deeper one crowds the canvas."""


class PuzzleSearch(NetworkSearch):
    """Finds one puzzle after another, no two of which are equivalent."""

    noun = "such puzzle"

    def __init__(
        self, constraints: Constraints, accepts: Filter, rng: Random, checkpoint: Checkpoint
    ) -> None:
        super().__init__(accepts, rng, checkpoint)
        self._constraints, self._nonlinearities = constraints, constraints.nonlinearities
        self._balance = SolutionBalance(constraints.switches, constraints.solutions)
        self._taken: set[CanonicalPuzzle | None] = {None}
        self._size = constraints.gates[0]

    def advice(self, made: int) -> str:
        if made:
            return "For more, allow more gates, switches or objectives."
        return "Allow more gates, or change the objectives, solutions or obfuscated gates."

    def avoid(self, level: Level) -> bool:
        shape = len(level.switches), len(level.objectives)
        if shape != (self._constraints.switches, self._constraints.objectives):
            return False
        if (key := puzzle_key(level, self._checkpoint)) in self._taken:
            return False  # Such as a twin, whose solutions must not count twice.
        self._taken.add(key)
        wins = NetworkMetrics(network).wins if (network := network_or_none(level)) else 0
        if is_alike := wins.bit_count() == self._constraints.solutions:
            self._balance.count(wins)
        return is_alike

    def find(self) -> Network | None:
        gates = self._constraints.gates
        network = self._search(self._rng.choice(gates), 0) or self._search(gates[-1], 8)
        if network:
            self._taken.add(self._key(network))
            self._balance.count(NetworkMetrics(network).wins)
        return network

    def _search(self, size: int, xors: int) -> Network | None:
        """Searches once. Ready-made xors are a last resort, since they make levels alike."""
        obfuscations = 4 * bool(self._constraints.camouflaged or self._constraints.covert)
        self._size = size
        self._move_weights = {**_MOVES, moves.obfuscate: obfuscations, moves.add_xor: xors}
        return self._anneal()

    def level_for(self, network: Network) -> Level:
        return level_of(network, time=self._constraints.time)

    def _start(self) -> Network:
        constraints, rng = self._constraints, self._rng
        outputs = tuple(rng.randrange(constraints.switches) for _ in range(constraints.objectives))
        return Network(
            constraints.switches, (), outputs, tuple(rng.random() < 0.5 for _ in outputs)
        )

    def _scores(self, network: Network) -> Iterator[Rating]:
        size = len(network.gates)
        yield Rating(size not in self._constraints.gates, abs(size - self._size))
        metrics = NetworkMetrics(network)
        ratio = (metrics.wins.bit_count() + 1) / (self._constraints.solutions + 1)
        yield Rating(abs(math.log2(ratio)), self._balance.cost(metrics.wins))
        yield Rating(self._gate_violations(metrics) + self._logic_violations(metrics), 0)
        deepest = min(_DEEPEST, max(3, round(_DEPTH_PER_GATE * size)) + self._constraints.covert)
        yield Rating(0, max(0, network.depth - deepest))
        for penalty in metrics.penalties():
            yield Rating(0, penalty)

    def _slow_score(self, network: Network) -> Rating:
        return Rating(self._key(network) in self._taken or not self._accepts(network), 0)

    def _gate_violations(self, metrics: NetworkMetrics) -> int:
        constraints, gates = self._constraints, metrics.network.gates
        violations = metrics.doubled_wires()
        if constraints.camouflaged or constraints.covert:
            looks = [gate.look for gate in gates if gate.look]
            camouflaged = looks.count(CAMOUFLAGED)
            violations += abs(camouflaged - constraints.camouflaged)
            violations += abs(len(looks) - camouflaged - constraints.covert)
            violations += metrics.idle_obfuscations()
        return violations

    def _logic_violations(self, metrics: NetworkMetrics) -> int:
        constraints = self._constraints
        constant = (0, all_rows(constraints.switches))
        repeated = constraints.objectives - len(set(metrics.met).difference(constant))
        violations = metrics.idle_switches() + repeated
        if self._nonlinearities:
            found = metrics.nonlinearities()
            violations += min(
                sum(a != b for a, b in zip(found, wanted, strict=True))
                for wanted in self._nonlinearities
            )
        return violations
