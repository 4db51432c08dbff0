"""Searches for the places and wires of a whole circuit, within a budget of counted work.

A unit of work takes about a microsecond. Only a placement that has room for all its wires is
polished beyond the budget, so a circuit that does not fit takes no longer than that.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from hre_studio.circuit.layout.netlist import Netlist, Plan
from hre_studio.circuit.layout.placement import sugiyama
from hre_studio.circuit.layout.placement.annealing import Annealer
from hre_studio.circuit.layout.placement_grid import PlacementGrid
from hre_studio.circuit.layout.wires.pathfinder import PathFinder
from hre_studio.core.cancel import Checkpoint, ShareDone

_WORK_ON_CANVAS, _WORK_BEYOND = 1_450_000, 600_000
"""The search beyond the canvas also gets some of what is left of the first."""
_WORK_PER_ROUTING_STEP, _WORK_PER_DRAFTED_EDGE = 2.5, 40
_DRAFTS = 40
_FULL_POPULATION = 60
"""With more edges than these, fewer drafts are followed up."""
_ROUNDS = ((6, 25, 8, 3), (3, 50, 7, 2), (2, 100, 5, 0.5))
"""For each round of annealing, its placements, its moves for each part, and its temperatures."""
_POLISHING = 150, 12, 0.5
_BEYOND = 100, 8, 1
_FEW_CLASHES = 8
"""With more, neither routing nor further squeezing makes a placement fit."""


class PlanSearch:
    """Anneals placements and routes them. Its methods yield plans, the best first."""

    def __init__(
        self,
        netlist: Netlist,
        rng: Random,
        effort: float,
        checkpoint: Checkpoint,
        progress: ShareDone,
    ) -> None:
        self._netlist, self._rng, self._effort = netlist, rng, effort
        self._checkpoint, self._progress = checkpoint, progress
        self._breadth = _FULL_POPULATION / max(_FULL_POPULATION, len(netlist.edges))
        self._left = _WORK_ON_CANVAS * max(1, effort)
        self._runs = 0

    def on_canvas(self, grids: Sequence[PlacementGrid], band: range) -> Iterator[Plan]:
        """Tries even spacing on the first grid, first within a band. Then it squeezes on each."""
        every_row = range(1, grids[0].rows + 1)
        for rows in dict.fromkeys((band, every_row)):
            population = self._evenly_spaced(grids[0], rows)
            yield from self._routed(population, grids[0], rows)
        annealer = min(population, key=Annealer.clashes)
        for at, grid in enumerate(grids):
            annealer = self._squeezed(annealer, grid, self._left / (len(grids) - at))
            if (clashes := annealer.clashes()) > _FEW_CLASHES:
                return
            if not clashes:
                self._anneal(annealer, *_POLISHING, math.inf)
            yield from self._routed([annealer], grid, every_row)

    def beyond_canvas(self, grid: PlacementGrid, rows: range) -> Iterator[Plan]:
        """Anneals one placement briefly: there is room, and the drawing is only to be split up."""
        self._left = min(self._left, _WORK_ON_CANVAS * max(1, self._effort) * 0.6)
        if self._left > -_WORK_BEYOND / 2:
            [annealer] = self._drafted(grid, rows, 1, _DRAFTS // 5)
            self._anneal(annealer, *_BEYOND, 0.4 * (self._left + _WORK_BEYOND))
            annealer = self._squeezed(annealer, grid, 0.4 * (self._left + _WORK_BEYOND))
            yield from self._routed([annealer], grid, rows, is_beyond=True)

    def _evenly_spaced(self, grid: PlacementGrid, rows: range) -> list[Annealer]:
        """Anneals ever fewer placements ever longer, while that leaves work for squeezing."""
        rounds = [(math.ceil(kept * self._breadth**2), *rest) for kept, *rest in _ROUNDS]
        population = self._drafted(grid, rows, rounds[0][0], _DRAFTS)
        work_per_move = 0.0
        for at, (kept, moves, hot, cold) in enumerate(rounds):
            has_room = not all(map(Annealer.clashes, population))
            to_come = work_per_move * sum(later[0] * later[1] for later in rounds[at:])
            if 2 * to_come > self._left and not has_room:
                break
            population = sorted(population, key=Annealer.cost)[:kept]
            work = math.inf if has_room else self._left / 2 / kept
            for annealer in population:
                self._anneal(annealer, moves, hot, cold, work)
            work_per_move = population[0].work / moves
        else:
            return population
        return [min(population, key=Annealer.clashes)]

    def _drafted(self, grid: PlacementGrid, rows: range, kept: int, among: int) -> list[Annealer]:
        drafts = []
        for _ in range(math.ceil(among * self._effort * self._breadth)):
            self._checkpoint()
            drafts.append(sugiyama.draft(self._netlist, grid, rows, self._rng))
        self._left -= len(drafts) * _WORK_PER_DRAFTED_EDGE * len(self._netlist.edges)
        drafts.sort(key=lambda draft: draft.crossings)
        return [Annealer(self._netlist, grid, draft, self._rng) for draft in drafts[:kept]]

    def _squeezed(self, annealer: Annealer, grid: PlacementGrid, work: float) -> Annealer:
        draft = replace(annealer.draft, places=annealer.places)
        annealer = Annealer(self._netlist, grid, draft, self._rng, squeezes=True)
        self._follow(annealer, annealer.squeeze(work))
        return annealer

    def _anneal(
        self, annealer: Annealer, moves_per_part: int, hot: float, cold: float, work: float
    ) -> None:
        moves = math.ceil(moves_per_part * self._effort * len(self._netlist.parts))
        self._follow(annealer, annealer.run(moves, hot, cold, work))

    def _follow(self, annealer: Annealer, shares: Iterator[float]) -> None:
        """Drives one run of annealing. Their number is open, so each takes less of the bar."""
        for share in shares:
            self._checkpoint()
            self._progress(1 - 0.88 ** (self._runs + share))
        self._runs += 1
        self._left -= annealer.work

    def _routed(
        self, population: list[Annealer], grid: PlacementGrid, rows: range, is_beyond: bool = False
    ) -> Iterator[Plan]:
        found = []
        for annealer in population:
            if is_beyond or (clashes := annealer.clashes()) <= _FEW_CLASHES:
                work = self._left + _WORK_BEYOND if is_beyond or clashes else math.inf
                router = PathFinder(self._netlist, grid, annealer.places)
                steps = work / _WORK_PER_ROUTING_STEP
                if routed := router.solve(annealer.corners, steps, self._rng, self._checkpoint):
                    found.append((routed[0] + annealer.cost_of_places(), routed[1]))
                self._left -= router.steps * _WORK_PER_ROUTING_STEP
        return (_centred(plan, grid, rows) for _, plan in sorted(found, key=lambda pair: pair[0]))


def _centred(plan: Plan, grid: PlacementGrid, rows: range) -> Plan:
    """Centres a plan as far as the controls allow, unless it is fitted around text."""
    used = [row for _, row in plan.cells]
    if max(used) - min(used) >= len(rows) or any(row in rows for _, row in grid.under_text):
        return plan
    shift, avoided = (rows[0] + rows[-1] - min(used) - max(used)) // 2, grid.covered_at_times
    for step in range(shift, 0, -1 if shift > 0 else 1):
        moved = plan.lowered(step)
        bodies = [(x - back, y) for x, y in moved.places.values() for back in (0, 1)]
        if (avoided | grid.covered).isdisjoint(bodies) and grid.blocked.isdisjoint(moved.cells):
            return moved
    return plan
