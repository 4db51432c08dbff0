"""Routes all signals on the grid by negotiated congestion (PathFinder)."""

from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush
from itertools import pairwise, product
from random import Random

from hre_studio.circuit.layout import costs
from hre_studio.circuit.layout.netlist import LEVEL, Branch, Cell, Netlist, Plan
from hre_studio.circuit.layout.placement_grid import PlacementGrid
from hre_studio.circuit.layout.wires.wire_shapes import cells_along
from hre_studio.circuit.model.graph import path_to
from hre_studio.core.cancel import Checkpoint

_MOST_ROUNDS = 14
_UNCONTESTED_ROUNDS = 2
_HISTORY_STEP = 8
"""What a cell's history cost rises by, each time that it is contested."""

_Tree = list[tuple[int, list[int]]]
"""Each edge with its cells. Here a cell is a number, and a lane is twice that plus its axis."""
_Hint = Callable[[int], tuple[Cell, ...]]
"""Gives the corners that the annealer chose for an edge."""


class PathFinder:
    """Rips up and reroutes each signal's tree, while contested cells cost ever more."""

    def __init__(self, netlist: Netlist, grid: PlacementGrid, places: dict[int, Cell]) -> None:
        self._netlist, self._places = netlist, places
        self._stride = grid.rows + 2
        size = (grid.columns + 2) * self._stride
        self._open = [False] * size
        # No wire goes round behind the inputs, or beyond the objectives.
        first, last = min(x for x, _ in places.values()), max(x for x, _ in places.values())
        for cell in product(range(1, last + 1), range(1, grid.rows + 1)):
            self._open[self._number(cell)] = cell not in grid.blocked
        self._parts_collide = not grid.covered.isdisjoint(places.values())
        for id_, (x, y) in places.items():
            for back in range(netlist.parts[id_].tail + 1):
                self._parts_collide |= not self._open[self._number((x - back, y))]
                self._open[self._number((x - back, y))] = False
        self._open[: (first + 1) * self._stride] = [False] * (first + 1) * self._stride
        self._penalty = [1] * size
        for cell in grid.under_text:
            self._penalty[self._number(cell)] += costs.OVER_TEXT
        self._history = [0] * size
        self._users = [0] * 2 * size
        self._trees: dict[int, _Tree] = {}
        self.steps = 0
        """How many lanes its searches have reached."""

    def solve(
        self, hint: _Hint, most_steps: float, rng: Random, checkpoint: Checkpoint
    ) -> tuple[int, Plan] | None:
        """Routes from the hints. Returns the cost and the plan, or None if congestion remains."""
        if self._parts_collide:
            return None
        sources = [id_ for id_, edges in self._netlist.out_of.items() if edges]
        for source in sources:
            self._put(source, self._hinted(source, hint))
        uncontested = 0
        for _ in range(_MOST_ROUNDS):
            for source in sources:
                checkpoint()
                if self.steps > most_steps or not self._reroute(source, rng):
                    return None
            contested = [lane for lane, users in enumerate(self._users) if users > 1]
            for lane in contested:
                self._history[lane >> 1] += _HISTORY_STEP
            uncontested += not contested
            if uncontested >= _UNCONTESTED_ROUNDS and not contested:
                break
            rng.shuffle(sources)
        return None if contested else self._result()

    def _number(self, cell: Cell) -> int:
        return cell[0] * self._stride + cell[1]

    def _result(self) -> tuple[int, Plan]:
        self._history = [0] * len(self._history)
        cost, trees = 0, {}
        for source in sorted(self._trees):
            tree = self._rip_up(source)
            cost += self._cost(tree)
            trees[source] = [
                Branch(edge, tuple(divmod(cell, self._stride) for cell in cells))
                for edge, cells in tree
            ]
        return cost, Plan(self._places, trees)

    def _hinted(self, source: int, hint: _Hint) -> _Tree:
        """Builds a tree from the hints. It is empty if one is missing or meets a part."""
        tree: _Tree = []
        grown = {self._number(self._places[source])}
        for edge in self._netlist.out_of[source]:
            if not (corners := hint(edge)):
                return []
            cells = [self._number(cell) for cell in cells_along(corners)]
            cells = cells[max(i for i, cell in enumerate(cells) if cell in grown) :]
            shares_port = any(cells[-2:] == other[-2:] for _, other in tree)
            if shares_port or not all(self._open[cell] for cell in cells[1:-1]):
                return []
            grown.update(cells[1:-1])
            tree.append((edge, cells))
        return tree

    def _lanes(self, tree: _Tree) -> set[int]:
        return {
            2 * cell + (abs(b - a) == 1)
            for _, cells in tree
            for a, b in pairwise(cells)
            for cell in (a, b)
            if self._open[cell]
        }

    def _put(self, source: int, tree: _Tree) -> None:
        self._trees[source] = tree
        for lane in self._lanes(tree):
            self._users[lane] += 1

    def _rip_up(self, source: int) -> _Tree:
        tree = self._trees.pop(source)
        for lane in self._lanes(tree):
            self._users[lane] -= 1
        return tree

    def _cost(self, tree: _Tree) -> int:
        """Returns the cost of a tree that is ripped up."""
        lanes, users = self._lanes(tree), self._users
        cost = sum(self._entry(edge, abs(cells[-1] - cells[-2]) != 1) for edge, cells in tree)
        steps = (b - a for _, cells in tree for a, b in pairwise(cells))
        cost += costs.LEFTWARDS * sum(step == -self._stride for step in steps)
        for lane in lanes:
            cost += (
                self._penalty[lane >> 1] + self._history[lane >> 1] + 2 * costs.CLASH * users[lane]
            )
            if lane ^ 1 in lanes:
                cost += (costs.BEND - 1) * (lane & 1)
            elif users[lane ^ 1]:
                cost += costs.CROSSING
        return cost

    def _entry(self, edge: int, is_level: bool) -> int:
        inputs = self._netlist.parts[self._netlist.edges[edge].target].inputs
        return costs.JOG * (inputs == 2) if is_level else costs.BEND

    def _reroute(self, source: int, rng: Random) -> bool:
        old = self._rip_up(source)
        edges = list(self._netlist.out_of[source])
        rng.shuffle(edges)
        new: _Tree = []
        for edge in edges:
            if not (cells := self._search(edge, new)):
                new = []
                break
            new.append((edge, cells))
        best = min(filter(None, (old, new)), key=self._cost, default=[])
        self._put(source, best)
        return bool(best)

    def _entries(self, edge: int, tree: _Tree) -> Iterator[tuple[int, int, bool]]:
        """Yields for each free port the cell before it, its own, and if it is entered level."""
        target = self._netlist.edges[edge].target
        x, y = self._places[target]
        for back, side in self._netlist.parts[target].ports:
            port = self._number((x - back, y))
            before = port - self._stride if side == LEVEL else port + side
            if all(cells[-2:] != [before, port] for _, cells in tree):
                yield before, port, side == LEVEL

    def _search(self, edge: int, tree: _Tree) -> list[int]:
        """Finds the cheapest path from the tree so far to a port, by A*."""
        stride, users, penalty, history = self._stride, self._users, self._penalty, self._history
        source, target, _ = self._netlist.edges[edge]
        root = self._number(self._places[source])
        entries = {before: (port, level) for before, port, level in self._entries(edge, tree)}
        if root in entries and entries[root][1] and len(self._netlist.out_of[source]) == 1:
            return [root, entries[root][0]]
        part = self._netlist.parts[target]
        goal_x, goal_y = self._places[target]
        free = self._open.copy()
        grown = [cell for _, cells in tree for cell in cells[1:-1]]
        for cell in grown:
            free[cell] = False
        own = self._lanes(tree)
        starts = [lane for cell in grown for lane in (2 * cell, 2 * cell + 1) if lane in own]
        spent = dict.fromkeys(starts or [2 * root], 0)
        came_from: dict[int, int] = {}
        clash, crossing, slack = 2 * costs.CLASH, costs.CROSSING, part.tail + 1
        frontier = [(0, 0, lane) for lane in spent]
        heapify(frontier)
        steps = (stride, 0, 0), (1, 1, 0), (-1, 1, 0), (-stride, 0, costs.LEFTWARDS)
        least, last = 1 << 60, -1
        while frontier:
            estimate, cost, lane = heappop(frontier)
            if estimate >= least:
                break
            if cost > spent[lane]:
                continue
            cell, axis = lane >> 1, lane & 1
            turn = costs.BEND + clash * users[lane ^ 1]
            if cell in entries and cell != root:
                level = entries[cell][1]
                total = cost + self._entry(edge, level) + turn * (axis == level)
                if total < least:
                    least, last = total, lane
            for step, new_axis, extra in steps if cell != root else steps[:1]:
                if free[onto := cell + step]:
                    new = 2 * onto + new_axis
                    total = cost + extra + penalty[onto] + history[onto] + clash * users[new]
                    if users[new ^ 1]:
                        total += crossing
                    if new_axis != axis:
                        total += turn
                    if total < spent.get(new, least):
                        spent[new], came_from[new] = total, lane
                        x, y = divmod(onto, stride)
                        ahead = abs(goal_x - x) + abs(goal_y - y) - slack
                        heappush(frontier, (total + ahead, total, new))
        self.steps += len(spent)
        if last < 0:
            return []
        cells = [*(lane >> 1 for lane in path_to(last, came_from)), entries[last >> 1][0]]
        return cells if len(set(cells)) == len(cells) else []
