"""Moves parts about by simulated annealing, and judges each move by the wires that it needs."""

import math
from collections.abc import Iterable, Mapping
from itertools import product
from random import Random

from hre_studio.circuit.layout import costs
from hre_studio.circuit.layout.courses import DETOUR, Course, courses
from hre_studio.circuit.layout.layers import Draft, is_input
from hre_studio.circuit.layout.netlist import Cell, Netlist
from hre_studio.circuit.layout.sheet import Sheet
from hre_studio.core.cancel import Checkpoint

_Move = dict[int, Cell]
_Laid = tuple[Course, int]
"""A course, and its bits on the sheet."""

_ROW_STEPS = (-1, 1, -1, 1, -1, 1, -2, 2, -2, 2, -3, 3, -5, 5)
_MOVES_PER_CHECKPOINT = 64


class Annealer:
    def __init__(
        self,
        netlist: Netlist,
        sheet: Sheet,
        draft: Draft,
        rng: Random,
        *,
        movable: Iterable[int] | None = None,
        fixed_wires: Iterable[tuple[Cell, int]] = (),
        fixed_bodies: Iterable[Cell] = (),
    ) -> None:
        """With `movable`, the draft is no layered one, and those parts may go anywhere.

        A fixed wire is a cell with 0 for along or 1 for across.
        """
        self.places = dict(draft.places)
        self._netlist, self._sheet, self._draft, self._rng = netlist, sheet, draft, rng
        self._is_layered = movable is None
        self._movable = list(netlist.parts if movable is None else movable)
        self._inputs = {i for i in self._movable if self._is_layered and is_input(netlist, i)}
        self._stride = sheet.rows + 2 * DETOUR + 1
        self._along = ((1 << 2 * self._stride * (sheet.columns + 2)) - 1) // 3
        outside = set(range(-DETOUR, sheet.rows + DETOUR + 1)) - set(range(1, sheet.rows + 1))
        rim = product(range(sheet.columns + 1), outside)
        self._walls = self._bits([*rim, *sheet.barred, *fixed_bodies])
        self._fixed_bodies = self._bits(fixed_bodies)
        self._text = self._bits(sheet.written)
        self._fixed_wires = 0
        for cell, axis in fixed_wires:
            self._fixed_wires |= 1 << self._bit(*cell) + axis
        self._ends = [
            (lead.source, lead.target, part.ports, netlist.gap(lead), part.inputs == 2)
            for lead in netlist.leads
            for part in [netlist.parts[lead.target]]
        ]
        self._footprints = {id_: self._footprint(id_) for id_ in netlist.parts}
        self._bodies = {id_: self._body(id_, cell) for id_, cell in self.places.items()}
        self._courses = [Course(0, 0, ())] * len(netlist.leads)
        self._wires = [0] * len(netlist.leads)
        everything = list(range(len(netlist.leads)))
        self._keep(everything, self._lay(everything, self.places, self._solid(), 0, math.inf))

    def corners(self, lead: int) -> tuple[Cell, ...]:
        left, top = self.places[self._netlist.leads[lead].source]
        return tuple((left + x, top + y) for x, y in self._courses[lead].corners)

    def cost(self) -> float:
        everything = list(range(len(self._wires)))
        return self._standing(self.places, 0)[0] + self._present(everything, self._solid(), 0)

    def run(self, moves: int, hot: float, cold: float, checkpoint: Checkpoint) -> None:
        for step in range(moves):
            if not step % _MOVES_PER_CHECKPOINT:
                checkpoint()
            temperature = hot * (cold / hot) ** (step / moves)
            if move := self._propose():
                self._attempt(move, -temperature * math.log(1 - self._rng.random()))

    def _bit(self, column: int, row: int) -> int:
        return 2 * (column * self._stride + row + DETOUR)

    def _bits(self, cells: Iterable[Cell]) -> int:
        return sum(3 << self._bit(*cell) for cell in set(cells))

    def _footprint(self, id_: int) -> tuple[int, int, int]:
        """Its tail, and the bits of its body and surroundings from the corner of the latter."""
        part = self._netlist.parts[id_]
        body = self._bits((1 + back, 0) for back in range(part.tail + 1))
        # Bulbs and signs are large, and each should stand out.
        rows = range(-2, 3) if part.is_objective else range(-1, 2)
        around = self._bits(product(range(part.tail + 3), rows))
        return part.tail, body, around & self._along

    def _body(self, id_: int, cell: Cell) -> int:
        tail, body, _ = self._footprints[id_]
        return body << 2 * ((cell[0] - tail) * self._stride + cell[1]) >> 2 * self._stride

    def _solid(self) -> int:
        solid = self._walls
        for body in self._bodies.values():
            solid |= body
        return solid

    def _propose(self) -> _Move | None:
        rng, netlist, places = self._rng, self._netlist, self.places
        id_ = rng.choice(self._movable)
        x, y = places[id_]
        kind = rng.random()
        if id_ in self._inputs and kind < 0.6:
            peer = rng.choice([i for i in self._movable if places[i][0] == x])
            return {id_: places[peer], peer: (x, y)}
        if kind < 0.05 or (id_ in self._inputs and self._has_peers(id_)):
            return {id_: (x, y)}
        new_x, new_y = x, y + rng.choice(_ROW_STEPS)
        if kind < 0.3 and (leads := netlist.into[id_] + netlist.out_of[id_]):
            source, target, _ = netlist.leads[rng.choice(leads)]
            beside = rng.choice((-1, 1, -1, 1, -2, 2)) if netlist.parts[target].inputs > 1 else 0
            new_y = places[source if target == id_ else target][1] + beside
        at_edge = id_ in self._inputs or (self._is_layered and netlist.parts[id_].is_objective)
        if not at_edge and rng.random() < 0.4:
            new_x = self._other_column(id_)
            new_y = y if rng.random() < 0.5 else new_y
        move = {id_: (new_x, new_y)}
        if new_y != y and rng.random() < 0.6:
            move.update({i: (places[i][0], new_y) for i in self._in_line_with(id_)})
        for other in self._movable:
            if places[other] == (new_x, new_y) and other not in move:
                if at_edge or not (other in self._inputs or netlist.parts[other].is_objective):
                    move[other] = x, y
                break
        rows, columns = self._draft.rows, self._sheet.columns
        fits = all(netlist.parts[i].tail < c <= columns and r in rows for i, (c, r) in move.items())
        return move if fits else None

    def _has_peers(self, id_: int) -> bool:
        """Inputs in one column keep their even rows, and only change places."""
        return any(i != id_ and self.places[i][0] == self.places[id_][0] for i in self._inputs)

    def _other_column(self, id_: int) -> int:
        netlist, places, rng = self._netlist, self.places, self._rng
        x, stations = places[id_][0], self._draft.stations
        into = (self._ends[index] for index in netlist.into[id_])
        out_of = (self._ends[index] for index in netlist.out_of[id_])
        first = max((places[end[0]][0] + end[3] for end in into), default=x - 3)
        last = min((places[end[1]][0] - end[3] for end in out_of), default=x + 3)
        if self._is_layered:
            last = min(last, stations[-1])
        if first > last:
            return x + rng.choice((-2, -1, 1, 2))
        lined_up = [column for column in stations if first <= column <= last and column != x]
        return rng.choice(lined_up) if lined_up and rng.random() < 0.5 else rng.randint(first, last)

    def _in_line_with(self, id_: int) -> list[int]:
        """The parts that straight wires tie to this one."""
        netlist, row = self._netlist, self.places[id_][1]
        line = [id_]
        for member in line:
            for index in netlist.into[member] + netlist.out_of[member]:
                source, target, _ = netlist.leads[index]
                other = source if target == member else target
                if (
                    self.places[other][1] == row
                    and netlist.parts[target].inputs == 1
                    and other not in line
                    and other not in self._inputs
                    and other in self._movable
                ):
                    line.append(other)
        return line[1:]

    def _attempt(self, move: _Move, allowance: float) -> None:
        """Makes the move unless it costs more than the allowance."""
        netlist, others = self._netlist, 0
        for id_, body in self._bodies.items():
            if id_ not in move:
                others |= body
        old_cost, old_bodies = self._standing({id_: self.places[id_] for id_ in move}, others)
        new_cost, new_bodies = self._standing(move, others)
        attached = {index for id_ in move for index in netlist.into[id_] + netlist.out_of[id_]}
        lifted, rest = [], 0
        for index, wire in enumerate(self._wires):
            if index in attached or wire & (old_bodies | new_bodies):
                lifted.append(index)
            else:
                rest |= wire
        self._rng.shuffle(lifted)
        others |= self._walls
        budget = allowance + old_cost - new_cost + self._present(lifted, others | old_bodies, rest)
        laid = self._lay(lifted, self.places | move, others | new_bodies, rest, budget)
        if len(laid) == len(lifted) and budget >= 0:
            self._keep(lifted, laid)
            self.places.update(move)
            self._bodies.update({id_: self._body(id_, cell) for id_, cell in move.items()})

    def _keep(self, leads: list[int], laid: list[_Laid]) -> None:
        for index, (course, wire) in zip(leads, laid, strict=True):
            self._courses[index], self._wires[index] = course, wire

    def _standing(self, places: Mapping[int, Cell], others: int) -> tuple[float, int]:
        """What it costs that these parts stand there among the other bodies, and their bits."""
        cost, bodies = 0.0, 0
        others |= self._fixed_bodies
        for id_, (x, y) in places.items():
            tail, body, around = self._footprints[id_]
            shift = 2 * ((x - tail) * self._stride + y)
            body = body << shift >> 2 * self._stride
            around = around << shift >> 2 * self._stride
            cost += (
                costs.CLASH * 2 * (body & (others | self._walls | self._fixed_wires)).bit_count()
                + costs.CROWDED * (around & others).bit_count()
                + costs.OVER_TEXT * (body & self._text).bit_count()
                + costs.OUT_OF_LINE * (x not in self._draft.stations)
            )
            if not self._is_layered:
                home_x, home_y = self._draft.places[id_]
                cost += costs.DRIFT * (abs(x - home_x) + abs(y - home_y))
            others |= body
            bodies |= body
        return cost, bodies

    def _own_bits(self, lifted: list[int]) -> dict[int, int]:
        """For the signal of each lifted lead, the wire that stays."""
        own = {self._ends[index][0]: 0 for index in lifted}
        for source in own:
            for index in self._netlist.out_of[source]:
                if index not in lifted:
                    own[source] |= self._wires[index]
        return own

    def _hazards(self, solid: int, wires: int, own: int) -> tuple[int, int]:
        """The bits at which a signal would clash, and those at which it would cross."""
        foreign = (wires | self._fixed_wires) & ~own
        turned = (foreign & self._along) << 1 | foreign >> 1 & self._along
        return (foreign | solid) & ~own, turned & ~(own | foreign)

    def _present(self, lifted: list[int], solid: int, wires: int) -> int:
        """What these leads add to the other wires, as they run now."""
        own, total = self._own_bits(lifted), 0
        for index in lifted:
            source, wire = self._ends[index][0], self._wires[index]
            clashing, crossing = self._hazards(solid, wires, own[source])
            total += (
                self._courses[index].cost
                + costs.CLASH * (wire & clashing).bit_count()
                + costs.CROSSING * (wire & crossing).bit_count()
                + costs.OVER_TEXT * (wire & self._text).bit_count()
                - (wire & own[source]).bit_count()
            )
            own[source] |= wire
            wires |= wire
        return total

    def _lay(
        self, lifted: list[int], places: Mapping[int, Cell], solid: int, wires: int, budget: float
    ) -> list[_Laid]:
        """The cheapest course for each lead in turn, for as long as the budget lasts."""
        own, stride, laid = self._own_bits(lifted), self._stride, []
        clash, cross = costs.CLASH, costs.CROSSING
        for index in lifted:
            source, target, ports, gap, jogs = self._ends[index]
            (x, y), (to_x, to_y) = places[source], places[target]
            shift = 2 * (x * stride + min(y, to_y))
            clashing, crossing = self._hazards(solid, wires, own[source])
            clashing, crossing = clashing >> shift, crossing >> shift
            shared, text = own[source] >> shift, self._text >> shift
            most_saved = shared.bit_count()
            least, best = budget + 1e-9, None
            for course in courses(to_x - x, to_y - y, ports, gap, jogs, stride):
                cost, bits, _ = course
                if cost - most_saved >= least:
                    break
                cost += (
                    clash * (bits & clashing).bit_count() + cross * (bits & crossing).bit_count()
                )
                if shared:
                    cost -= (bits & shared).bit_count()
                if text:
                    cost += costs.OVER_TEXT * (bits & text).bit_count()
                if cost < least:
                    least, best = cost, course
            if best is None:
                break
            budget -= least
            wire = best.bits << shift
            laid.append((best, wire))
            own[source] |= wire
            wires |= wire
        return laid
