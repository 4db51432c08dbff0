"""Searches for a network that violates no constraint, by simulated annealing with restarts."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from hre_studio.circuit.analysis.equivalence import CanonicalPuzzle, puzzle_key
from hre_studio.circuit.generation.moves import Move
from hre_studio.circuit.generation.observability import NetworkMetrics
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.synthesis.levels import level_of
from hre_studio.circuit.synthesis.network import Network
from hre_studio.core.cancel import Checkpoint

_VIOLATION = 1.5
"""The weight of one violation, in units of penalty."""
_TEMPERATURE = 0.45
_STEPS_PER_START = 400
"""Steps for each signal, after which the search starts again."""
_PATIENCE = 1200
"""Steps for each signal that go on lowering the penalty, once a valid network is known."""
_MOST_STEPS = 40_000

Filter = Callable[[Network], bool]
"""Tells whether a network that meets the constraints can be used."""


class Rating(NamedTuple):
    """Rates a network by its violations of constraints, and by penalties for lesser weaknesses."""

    violations: float
    """What rules a network out."""
    penalty: float


class NetworkSearch(ABC):
    """Finds one network after another. A subclass gives the start, the moves and the scores."""

    noun: str
    _move_weights: Mapping[Move, int]
    """The moves, and how often each is tried."""

    def __init__(self, accepts: Filter, rng: Random, checkpoint: Checkpoint) -> None:
        self._accepts, self._rng, self._checkpoint = accepts, rng, checkpoint
        self._keys: dict[object, CanonicalPuzzle | None] = {}

    @abstractmethod
    def find(self) -> Network | None:
        """Returns the next network, or None if the search finds no further one."""

    @abstractmethod
    def avoid(self, level: Level) -> bool:
        """Counts the level as found. Returns whether this search might have found it."""

    @abstractmethod
    def level_for(self, network: Network) -> Level:
        """Makes the level, which has no layout yet."""

    @abstractmethod
    def advice(self, made: int) -> str:
        """Says what to do once the search has given up, after so many levels."""

    @abstractmethod
    def _start(self) -> Network:
        """Returns a network to start or restart from."""

    @abstractmethod
    def _scores(self, network: Network) -> Iterator[Rating]:
        """Yields the parts of the score, the quickest first: most moves fail before the last."""

    @abstractmethod
    def _slow_score(self, network: Network) -> Rating:
        """Returns the further violations and penalties that are too slow for every step."""

    def describe(self, network: Network) -> str:
        return NetworkMetrics(network).summary()

    def _key(self, network: Network) -> CanonicalPuzzle | None:
        """Remembers each canonical form, since a search meets the same logic again and again."""
        logic = network.tables(), network.bulbs
        if logic not in self._keys:
            self._keys[logic] = puzzle_key(level_of(network), self._checkpoint)
        return self._keys[logic]

    def _anneal(self) -> Network | None:
        """Returns the network with the least penalty among those found without violations."""
        moves = [move for move, weight in self._move_weights.items() for _ in range(weight)]
        best, least, rng = None, math.inf, self._rng
        network, energy = self._start(), math.inf
        step, restart, last = 0, 0, _MOST_STEPS
        while step < last and least > 0:
            self._checkpoint()
            if step == restart:
                candidate: Network | None = self._start()
                energy, restart = math.inf, step + _STEPS_PER_START * len(network.signals)
            else:
                candidate = moves[int(rng.random() * len(moves))](network, rng)
            step += 1
            if candidate is None:
                continue
            limit = energy - _TEMPERATURE * math.log(1 - rng.random())
            violations, penalty = 0.0, 0.0
            for part in self._scores(candidate):
                violations, penalty = violations + part.violations, penalty + part.penalty
                if _VIOLATION * violations + penalty > limit and (violations or penalty >= least):
                    break
            if not violations and penalty < least:
                violations, more = self._slow_score(candidate)
                penalty += more
                if not violations and penalty < least:
                    best, least = candidate, penalty
                    last = min(last, step + _PATIENCE * len(candidate.signals))
            if (new_energy := _VIOLATION * violations + penalty) <= limit:
                network, energy = candidate, new_energy
        return best
