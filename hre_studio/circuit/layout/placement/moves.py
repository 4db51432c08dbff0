"""Proposes the random changes of place that the annealer tries."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from hre_studio.circuit.layout.netlist import Cell, Netlist
from hre_studio.circuit.layout.placement.sugiyama import InitialPlacement, is_input

Move = dict[int, Cell]

_ROW_STEPS = (-1, 1, -1, 1, -1, 1, -2, 2, -2, 2, -3, 3, -5, 5)
_MOST_PUSHED = 6


class MoveGenerator:
    """Proposes moves. Inputs and objectives of layers keep their columns, unless it squeezes."""

    def __init__(
        self,
        netlist: Netlist,
        draft: InitialPlacement,
        columns: int,
        rng: Random,
        movable: Iterable[int] | None,
        squeezes: bool,
    ) -> None:
        self._netlist, self._draft, self._columns, self._rng = netlist, draft, columns, rng
        self._is_layered = movable is None
        self._movable = list(netlist.parts if movable is None else movable)
        self.inputs = [
            i for i in sorted(netlist.parts) if self._is_layered and is_input(netlist, i)
        ]
        self.objectives = [
            i for i, p in netlist.parts.items() if self._is_layered and p.is_objective
        ]
        self.in_outer_column = {*self.inputs, *self.objectives}
        self.focus: Sequence[int] = ()
        """The parts that get half of all moves."""
        self._gaps = [netlist.gap(edge) for edge in netlist.edges]
        self._squeezes = squeezes
        self._pinned = frozenset() if squeezes else draft.pinned
        self._in_column = set() if squeezes else self.in_outer_column

    def propose(self, places: Mapping[int, Cell]) -> Move | None:
        rng, netlist = self._rng, self._netlist
        id_ = rng.choice(self.focus if self.focus and rng.random() < 0.5 else self._movable)
        x, y = places[id_]
        kind = rng.random()
        if id_ in self._pinned or (id_ in self.in_outer_column and kind > 0.8):
            peers = self.inputs if id_ in self.inputs else self.objectives
            peer = rng.choice([i for i in peers if places[i][0] == x])
            return {id_: places[peer], peer: (x, y)}
        if kind < 0.05:
            return {id_: (x, y)}
        new_x, new_y = x, y + rng.choice(_ROW_STEPS)
        if kind < 0.3 and (edges := netlist.attached[id_]):
            source, target, _ = netlist.edges[rng.choice(edges)]
            beside = rng.choice((-1, 1, -1, 1, -2, 2)) if netlist.parts[target].inputs > 1 else 0
            new_y = places[source if target == id_ else target][1] + beside
        if id_ not in self._in_column and rng.random() < 0.4:
            new_x = x + rng.choice((-1, 1)) if self._squeezes else self._other_column(id_, places)
            new_y = y if rng.random() < 0.5 else new_y
        move = {id_: (new_x, new_y)}
        if rng.random() < 0.6:
            shift = new_x - x if rng.random() < 0.5 else 0
            for other in self._in_line_with(id_, places):
                move[other] = places[other][0] + shift * (other not in self._in_column), new_y
        if self._squeezes and new_x != x:
            self._push(move, places, new_x - x)
        for other in self._movable:
            if places[other] == (new_x, new_y) and other not in move:
                if other not in self._pinned and (new_x == x or other not in self._in_column):
                    move[other] = x, y
                break
        rows, columns = self._draft.rows, self._columns
        fits = all(netlist.parts[i].tail < c <= columns and r in rows for i, (c, r) in move.items())
        return move if fits else None

    def _push(self, move: Move, places: Mapping[int, Cell], step: int) -> None:
        """Takes along the parts that a step to the left or right would come too close to."""
        netlist, moved = self._netlist, list(move)
        for id_ in moved:
            for index in (netlist.out_of if step > 0 else netlist.into)[id_]:
                other = netlist.edges[index][step > 0]
                x, y = places[other]
                is_close = (x - move[id_][0]) * step < self._gaps[index]
                if is_close and other not in move and len(move) < _MOST_PUSHED:
                    move[other] = x + step, y
                    moved.append(other)

    def _other_column(self, id_: int, places: Mapping[int, Cell]) -> int:
        netlist, rng, gaps = self._netlist, self._rng, self._gaps
        x, layer_columns, edges = places[id_][0], self._draft.layer_columns, netlist.edges
        first = max(
            (places[edges[i].source][0] + gaps[i] for i in netlist.into[id_]), default=x - 3
        )
        last = min(
            (places[edges[i].target][0] - gaps[i] for i in netlist.out_of[id_]), default=x + 3
        )
        if self._is_layered:
            last = min(last, layer_columns[-1])
        if first > last:
            return rng.randint(last - 1, first + 1)
        lined_up = [column for column in layer_columns if first <= column <= last and column != x]
        return rng.choice(lined_up) if lined_up and rng.random() < 0.5 else rng.randint(first, last)

    def _in_line_with(self, id_: int, places: Mapping[int, Cell]) -> list[int]:
        """Returns the parts that straight wires tie to this one."""
        netlist, row = self._netlist, places[id_][1]
        line = [id_]
        for member in line:
            for index in netlist.attached[member]:
                source, target, _ = netlist.edges[index]
                other = source if target == member else target
                if (
                    places[other][1] == row
                    and netlist.parts[target].inputs == 1
                    and other not in line
                    and other not in self._pinned
                    and other in self._movable
                ):
                    line.append(other)
        return line[1:]
