"""Improves a placement by simulated annealing, and rates each move by the wires that it needs."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import count, product, takewhile
from operator import or_
from random import Random

from hre_studio.circuit.layout import costs
from hre_studio.circuit.layout.netlist import Cell, Netlist
from hre_studio.circuit.layout.placement.bitset_union import BitsetUnion
from hre_studio.circuit.layout.placement.moves import Move, MoveGenerator
from hre_studio.circuit.layout.placement.sugiyama import InitialPlacement
from hre_studio.circuit.layout.placement_grid import PlacementGrid
from hre_studio.circuit.layout.wires.wire_shapes import DETOUR, WireShape, shapes_between

_RoutedEdge = tuple[WireShape, int]
"""A shape, and its bits on the grid."""

_MOVES_PER_REPORT = 32
_BACKWARDS = 3
"""The clashes that a wire counts for if its ends leave no room for it."""
_HOPELESS = 3
"""If the places alone cost so many clashes more, better wires seldom make up for it."""
_WORK_PER_MOVE, _WORK_PER_EDGE, _WORK_PER_SHAPE = 18, 4.5, 0.6
"""A unit takes about a microsecond on a small grid."""
_CELLS_TO_DOUBLE_WORK = 2000
_SQUEEZING_TEMPERATURE = 45
_MOVES_PER_MARKING = 6 * _MOVES_PER_REPORT


class Annealer:
    """Holds one placement and its estimated wires as bit sets, and anneals it."""

    def __init__(
        self,
        netlist: Netlist,
        grid: PlacementGrid,
        draft: InitialPlacement,
        rng: Random,
        *,
        squeezes: bool = False,
        movable: Iterable[int] | None = None,
        fixed_wires: Iterable[tuple[Cell, int]] = (),
        fixed_bodies: Iterable[Cell] = (),
    ) -> None:
        """With `movable`, the placement has no layers, and those parts may go anywhere.

        If it `squeezes`, it gives up even spacing and straight columns to be rid of clashes.
        A fixed wire is a cell with 0 for horizontal or 1 for vertical.
        """
        self.places = dict(draft.places)
        self._netlist, self.draft, self._rng = netlist, draft, rng
        self._is_layered = movable is None
        self._moves = MoveGenerator(netlist, draft, grid.columns, rng, movable, squeezes)
        self._clash = costs.TIGHT_CLASH if squeezes else costs.CLASH
        self.work = 0.0
        """What its latest run has taken."""
        self._work_scale = 1 + grid.columns * grid.rows / _CELLS_TO_DOUBLE_WORK
        self._contested = 0
        """The bits at which a clash costs treble."""
        self._stride = grid.rows + 2 * DETOUR + 1
        self._along = ((1 << 2 * self._stride * (grid.columns + 2)) - 1) // 3
        outside = set(range(-DETOUR, grid.rows + DETOUR + 1)) - set(range(1, grid.rows + 1))
        rim = product(range(grid.columns + 1), outside)
        self._walls = self._bits([*rim, *grid.blocked, *fixed_bodies])
        self._fixed_bodies = self._bits(fixed_bodies)
        self._text = self._bits(grid.under_text)
        self._covered = self._bits(grid.covered)
        self._covered_at_times = self._bits(grid.covered_at_times) & self._along
        self._balanced = self._moves.in_outer_column.union(draft.switches)
        self._fixed_wires = sum(1 << self._bit(*cell) + axis for cell, axis in set(fixed_wires))
        self._ends = [
            (edge.source, edge.target, part.ports, netlist.gap(edge), part.inputs == 2)
            for edge in netlist.edges
            for part in [netlist.parts[edge.target]]
        ]
        self._footprints = {id_: self._footprint(id_) for id_ in netlist.parts}
        self._bodies = BitsetUnion(netlist.parts)
        self._wires = BitsetUnion(range(len(netlist.edges)))
        self._put_bodies(self.places)
        self._shapes = [WireShape(0, 0, ())] * len(netlist.edges)
        everything = list(range(len(netlist.edges)))
        own = self._own_bits(everything)
        self._keep(
            everything, self._route(everything, self.places, self._solid(), 0, own, math.inf)
        )
        self._present_balance = self._balance(self.places)

    def corners(self, edge: int) -> tuple[Cell, ...]:
        left, top = self.places[self._netlist.edges[edge].source]
        return tuple((left + x, top + y) for x, y in self._shapes[edge].corners)

    def cost(self) -> float:
        everything = list(self._wires.bits)
        own = self._own_bits(everything)
        return self.cost_of_places() + self._current_cost(everything, self._solid(), 0, own)

    def clashes(self) -> int:
        """Counts the wires and parts that have no room, or would share a cell."""
        wires, parts, _ = self._conflicts()
        return len(wires) + len(parts)

    def cost_of_places(self) -> float:
        """Returns the cost without the wires."""
        return self._placement_cost(self.places, 0)[0] + self._balance(self.places)

    def run(self, moves: int, hot: float, cold: float, work: float = math.inf) -> Iterator[float]:
        """Anneals from `hot` to `cold`, and yields the share that is done every few moves.

        It cools sooner if the moves would take more than this work.
        """
        self.work = 0
        for step in range(moves):
            if self.work >= work:
                break
            share = max(step / moves, self.work / work)
            if not step % _MOVES_PER_REPORT:
                yield share
            self._step(hot * (cold / hot) ** share)

    def squeeze(self, work: float) -> Iterator[float]:
        """Like `run`, but works at the clashes, and ends once there is none.

        Where they persist they cost more for a while, which leads out of a local minimum.
        """
        self.work = 0
        for step in takewhile(lambda _: self.work < work, count()):
            if not step % _MOVES_PER_REPORT:
                yield self.work / work
                wires, parts, bits = self._conflicts()
                if not (wires or parts):
                    break
                ends = (id_ for index in wires for id_ in self._ends[index][:2])
                self._moves.focus = [*ends, *self._bodies.meeting(bits)]
                if not step % _MOVES_PER_MARKING:
                    self._contested = bits
            self._step(_SQUEEZING_TEMPERATURE)
        self._moves.focus, self._contested = (), 0

    def _conflicts(self) -> tuple[list[int], list[int], int]:
        """Returns the edges and the parts that clash, and the bits at which they do."""
        taken, misplaced, shared = self._walls, 0, 0
        for body in self._bodies.bits.values():
            misplaced |= body & (taken | self._covered)
            taken |= body
        for edges in self._netlist.out_of.values():
            signal = reduce(or_, map(self._wires.bits.__getitem__, edges), 0)
            shared |= signal & taken
            taken |= signal
        wires = [
            i for i, w in self._wires.bits.items() if w & shared or not self._shapes[i].corners
        ]
        return wires, self._bodies.meeting(misplaced), shared | misplaced

    def _step(self, temperature: float) -> None:
        self.work += _WORK_PER_MOVE * self._work_scale
        if move := self._moves.propose(self.places):
            self._attempt(move, -temperature * math.log(1 - self._rng.random()))

    def _bit(self, column: int, row: int) -> int:
        return 2 * (column * self._stride + row + DETOUR)

    def _bits(self, cells: Iterable[Cell]) -> int:
        return sum(3 << self._bit(*cell) for cell in set(cells))

    def _footprint(self, id_: int) -> tuple[int, int, int, int]:
        """Returns a part's tail, the bits of its body and surroundings, and its further inputs."""
        part = self._netlist.parts[id_]
        body = self._bits((1 + back, 0) for back in range(part.tail + 1))
        # Bulbs and signs are large, and each should stand out.
        rows = range(-2, 3) if part.is_objective else range(-1, 2)
        around = self._bits(product(range(part.tail + 3), rows))
        return part.tail, body, around & self._along, max(0, part.inputs - 1)

    def _put_bodies(self, places: Mapping[int, Cell]) -> None:
        for id_, (x, y) in places.items():
            tail, body, *_ = self._footprints[id_]
            self._bodies.put(id_, body << 2 * ((x - tail) * self._stride + y) >> 2 * self._stride)

    def _solid(self) -> int:
        return self._walls | self._bodies.without(())

    def _attempt(self, move: Move, allowance: float) -> None:
        """Makes the move unless it costs more than the allowance."""
        places, balance = self.places | move, self._present_balance
        if not self._balanced.isdisjoint(move):
            balance = self._balance(places)
            if balance - self._present_balance > costs.OUT_OF_ORDER / 2:
                return
        others = self._bodies.without(move)
        old_cost, old_bodies = self._placement_cost({id_: self.places[id_] for id_ in move}, others)
        new_cost, new_bodies = self._placement_cost(move, others)
        budget = allowance + old_cost - new_cost + self._present_balance - balance
        if budget < -_HOPELESS * self._clash:
            return
        attached = set(self._wires.meeting(old_bodies | new_bodies))
        for id_ in move:
            attached.update(self._netlist.attached[id_])
        self.work += _WORK_PER_EDGE * self._work_scale * len(attached)
        random, rest = self._rng.random, self._wires.without(attached)
        ripped_up = sorted(attached, key=lambda _: random())
        own = self._own_bits(ripped_up)
        others |= self._walls
        budget += self._current_cost(ripped_up, others | old_bodies, rest, own.copy())
        laid = self._route(ripped_up, places, others | new_bodies, rest, own, budget)
        if len(laid) == len(ripped_up) and budget >= 0:
            self._keep(ripped_up, laid)
            self.places.update(move)
            self._put_bodies(move)
            self._present_balance = balance

    def _keep(self, edges: list[int], laid: list[_RoutedEdge]) -> None:
        for index, (shape, wire) in zip(edges, laid, strict=True):
            self._shapes[index] = shape
            self._wires.put(index, wire)

    def _placement_cost(self, places: Mapping[int, Cell], others: int) -> tuple[float, int]:
        """Returns the cost of these places among the other bodies, and their bits."""
        cost, bodies = 0.0, 0
        others |= self._fixed_bodies
        closed = self._walls | self._fixed_wires | self._covered
        for id_, (x, y) in places.items():
            tail, body, around, pull = self._footprints[id_]
            shift = 2 * ((x - tail) * self._stride + y)
            body = body << shift >> 2 * self._stride
            around = around << shift >> 2 * self._stride
            cost += (
                self._clash * 2 * (body & (others | closed)).bit_count()
                + costs.UNDER_CONTROL * (body & self._covered_at_times).bit_count()
                + costs.CROWDED * (around & others).bit_count()
                + costs.OVER_TEXT * (body & self._text).bit_count()
                + costs.OUT_OF_LINE * (x not in self.draft.layer_columns)
                - costs.SPREAD * x * pull
            )
            home_x, home_y = self.draft.places[id_]
            if not self._is_layered:
                cost += costs.DRIFT * (abs(x - home_x) + abs(y - home_y))
            elif id_ in self._moves.in_outer_column:
                cost += costs.RAGGED * abs(x - home_x)
            others |= body
            bodies |= body
        return cost, bodies

    def _balance(self, places: Mapping[int, Cell]) -> float:
        inputs = [places[id_][1] for id_ in self._moves.inputs]
        objectives = [places[id_][1] for id_ in self._moves.objectives]
        switches = [places[id_][1] for id_ in self.draft.switches]
        return costs.imbalance(inputs, objectives) + costs.OUT_OF_ORDER * costs.misplaced(switches)

    def _own_bits(self, ripped_up: list[int]) -> dict[int, int]:
        """Returns, for the signal of each ripped-up edge, the wire that stays."""
        own = {self._ends[index][0]: 0 for index in ripped_up}
        for source in own:
            for index in self._netlist.out_of[source]:
                if index not in ripped_up:
                    own[source] |= self._wires.bits[index]
        return own

    def _hazards(self, solid: int, wires: int, own: int) -> tuple[int, int]:
        """Returns the bits at which a signal would clash, and those at which it would cross."""
        foreign = (wires | self._fixed_wires) & ~own
        turned = (foreign & self._along) << 1 | foreign >> 1 & self._along
        return (foreign | solid) & ~own, turned & ~(own | foreign)

    def _current_cost(
        self, ripped_up: list[int], solid: int, wires: int, own: dict[int, int]
    ) -> float:
        """Returns what these edges add to the other wires, as they run now."""
        total = 0.0
        for index in ripped_up:
            source, wire = self._ends[index][0], self._wires.bits[index]
            clashing, crossing = self._hazards(solid, wires, own[source])
            total += (
                self._shapes[index].cost
                + self._clash * (wire & clashing).bit_count()
                + 2 * self._clash * (wire & clashing & self._contested).bit_count()
                + costs.CROSSING * (wire & crossing).bit_count()
                + costs.OVER_TEXT * (wire & self._text).bit_count()
                - (wire & own[source]).bit_count()
            )
            own[source] |= wire
            wires |= wire
        return total

    def _route(
        self,
        ripped_up: list[int],
        places: Mapping[int, Cell],
        solid: int,
        wires: int,
        own: dict[int, int],
        budget: float,
    ) -> list[_RoutedEdge]:
        """Gives each edge in turn its cheapest shape, for as long as the budget lasts."""
        stride, laid = self._stride, []
        clash, cross = self._clash, costs.CROSSING
        for index in ripped_up:
            source, target, ports, gap, jogs = self._ends[index]
            (x, y), (to_x, to_y) = places[source], places[target]
            shift = 2 * (x * stride + min(y, to_y))
            clashing, crossing = self._hazards(solid, wires, own[source])
            contested = (self._contested & clashing) >> shift
            clashing, crossing = clashing >> shift, crossing >> shift
            shared, text = own[source] >> shift, self._text >> shift
            most_saved = shared.bit_count()
            least, best = budget + 1e-9, None
            dx, dy = to_x - x, to_y - y
            shapes = shapes_between(dx, dy, ports, gap, jogs, stride) or (
                WireShape(clash * (_BACKWARDS + gap - dx) + abs(dy), 0, ()),
            )
            self.work += _WORK_PER_SHAPE * self._work_scale * len(shapes)
            for shape in shapes:
                cost, bits, _ = shape
                if cost - most_saved >= least:
                    break
                cost += clash * (bits & clashing).bit_count()
                if cost - most_saved >= least:
                    continue
                cost += cross * (bits & crossing).bit_count()
                if shared:
                    cost -= (bits & shared).bit_count()
                if contested:
                    cost += 2 * clash * (bits & contested).bit_count()
                if text:
                    cost += costs.OVER_TEXT * (bits & text).bit_count()
                if cost < least:
                    least, best = cost, shape
            if best is None:
                break
            budget -= least
            wire = best.bits << shift
            laid.append((best, wire))
            own[source] |= wire
            wires |= wire
        return laid
