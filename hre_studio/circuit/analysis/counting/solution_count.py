"""Defines the result that both ways of counting solutions return."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from hre_studio.circuit.analysis.truth_tables import nonlinearities
from hre_studio.circuit.model.level import Level

MAX_LISTED = 1000


@dataclass(frozen=True, slots=True)
class Analysis:
    """Holds a circuit's solutions. All but `switches` is None if the level is too complex."""

    switches: tuple[int, ...]
    count: int | None = None
    solutions: tuple[str, ...] | None = None
    min_flips: int | None = None
    solved_at_start: float | None = None
    outputs: Mapping[int, str] | None = None
    idle_switches: tuple[int, ...] | None = None
    """Those that change no objective."""

    @property
    def blind_guess(self) -> float | None:
        """Returns the chance that a setting picked at random wins."""
        return None if self.count is None else chance(self.count, len(self.switches))

    @property
    def nonlinearity(self) -> dict[int, int] | None:
        return nonlinearities(self.outputs)


def fixed_switches(level: Level) -> dict[int, bool]:
    """Returns the switches that are not random, and whether each starts closed."""
    states = {id_: level.elements[id_].state for id_ in level.switches}
    return {id_: state == "true" for id_, state in states.items() if state != "random"}


def chance(wins: int, switches: int) -> float:
    """Returns the share of all settings that win. Rounding never makes it a certainty."""
    settings = 1 << switches
    return 1.0 if wins == settings else min(wins / settings, math.nextafter(1, 0))
