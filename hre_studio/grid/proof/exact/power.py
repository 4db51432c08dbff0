"""Writes how power spreads in a moment as a formula, for all boards at once.

Every board fits the formula with what it really emits. It may also fit with more, where the
formula lets a ring of wires power itself.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from hre_studio.grid.model.level import CHANNELS, Channel, Module, Place
from hre_studio.grid.proof.exact.boards import BoardBits, Border
from hre_studio.grid.proof.exact.cells import CellBits
from hre_studio.grid.proof.exact.formula import FALSE, TRUE, Bit, Cnf, Unary, exceeds
from hre_studio.grid.proof.observations import Observability
from hre_studio.grid.simulation.engine import Counts, Moment

_EAST, _SOUTH = 1, 2
_MOST_CORNERS = 2


class _Pose(NamedTuple):
    """A cell as it stands in a moment: the half-wires that are on, and the outputs."""

    wires: list[Bit]
    outputs: list[Bit]


class Emission:
    """Where power flows in one moment, and what the board emits."""

    def __init__(
        self,
        boards: BoardBits,
        sends: dict[Place, Bit],
        flows: dict[Border | None, Bit],
        emitters: dict[Channel, list[Unary]],
    ) -> None:
        self._formula, self._facing = boards.formula, boards.facing
        self._sends, self._flows, self._emitters = sends, flows, emitters
        self.exceeds, self.equals = cache(self._exceeds), cache(self._equals)

    def require_cause(self, places: Collection[Place]) -> None:
        """Adds a loop formula: power among these cells has a source there, or has come in."""
        f, flows = self._formula, self._flows
        pairs = [(b, o) for b in product(places, range(4)) if (o := self._facing.get(b))]
        entering = (flows[other] for _, other in pairs if other[0] not in places)
        is_caused = f.any(*entering, *(self._sends[place] for place in places))
        for border, other in pairs:
            if other[0] in places:
                f.require(-flows[border], is_caused)

    def rule_out_ring(self, model: set[Bit], powered: Collection[Place]) -> None:
        """Requires a cause where the model has a ring of power and its board has none."""
        flowing = [(b[0], o[0]) for b, o in self._facing.items() if self._flows[b] in model]
        ring, before = {place for place, _ in flowing if place not in powered}, None
        while ring != before:
            ring, before = {a for a, b in flowing if a in ring and b in ring}, ring
        self.require_cause(ring)

    def _exceeds(self, channel: Channel, count: int) -> Bit:
        return exceeds(self._formula.sum(self._emitters.get(channel, ()), count + 1), count)

    def _equals(self, counts: Counts) -> Bit:
        wanted = dict(zip(CHANNELS, counts, strict=True))
        enough = (self.exceeds(channel, n - 1) for channel, n in wanted.items() if n)
        return self._formula.all(*enough, *(-self.exceeds(c, wanted[c]) for c in self._emitters))


class PowerBits:
    """Adds each moment that is asked for to the formula, once."""

    def __init__(self, boards: BoardBits, allows_rings: bool) -> None:
        """Without rings the solver is much faster on a large board, but may miss every win."""
        self._boards, self._formula = boards, boards.formula
        self.observable = Observability.of(boards.level)
        self._poses, self._emission = cache(self._pose_all), cache(self._spread)
        self._passages = {} if allows_rings else self._acyclic_passages()

    def emission(self, moment: Moment) -> Emission:
        heard = moment.active & self.observable.heard if moment.active else None
        return self._emission(heard, moment.phases & self.observable.visible)

    def _acyclic_passages(self) -> dict[tuple[Place, int, int], Bit]:
        """Returns a bit for each way through a cell, of which those that hold form no ring.

        Every ring has a top left corner, so it is enough to count such corners along the way.
        """
        f, facing = self._formula, self._boards.facing
        corners = {b: [TRUE, *(f.new() for _ in range(_MOST_CORNERS)), FALSE] for b in facing}
        passages = {}
        for place in self._boards.cells:
            for entry, side in permutations([s for s in range(4) if (place, s) in facing], 2):
                passages[place, entry, side] = passage = f.new()
                after = corners[place, side][{entry, side} == {_EAST, _SOUTH} :]
                for before, then in zip(corners[facing[place, entry]], after, strict=False):
                    f.require(-passage, -before, then)
        return passages

    def _pose_all(self, phases: int) -> dict[Place, _Pose]:
        f, moment = self._formula, Moment(0, phases)
        once, twice, thrice = ([c for c in CHANNELS if moment.phase(c) == n] for n in (1, 2, 3))
        poses = {}
        for place, cell in self._boards.cells.items():
            is_off = f.differ(cell.starts_off, _among(f, cell.toggle, once + thrice))
            turns = [_among(f, cell.rotator, channels) for channels in (once, twice, thrice)]
            quarters = list(enumerate([-f.any(*turns), *turns]))
            wires, outputs = (
                [f.select((bit, sides[side - n]) for n, bit in quarters) for side in range(4)]
                for sides in (cell.wires, cell.outputs)
            )
            poses[place] = _Pose([f.all(wire, -is_off) for wire in wires], outputs)
        return poses

    def _spread(self, heard: int | None, phases: int) -> Emission:
        """`heard` is None in a power tick. Power that goes back the way it came is left out."""
        f, cells, facing = self._formula, self._boards.cells, self._boards.facing
        poses, active = self._poses(phases), Moment(heard or 0).active_channels
        sends = {
            place: cell.has(Module.POWER)
            if heard is None
            else f.all(cell.has(Module.RECEIVER), _among(f, cell.channel, active))
            for place, cell in cells.items()
        }
        links: dict[Border, Bit] = {}
        flows: dict[Border | None, Bit] = defaultdict(lambda: FALSE)
        for (place, side), (beyond, entry) in facing.items():
            link = f.all(poses[place].wires[side], poses[beyond].wires[entry])
            if link != FALSE and cells[place].passes != FALSE:
                links[place, side], flows[place, side] = link, f.new()
            else:
                flows[place, side] = f.all(link, sends[place])
        fed = {place: [flows[facing.get((place, side))] for side in range(4)] for place in cells}
        fires = {place: self._fires(cells[place], poses[place], fed[place]) for place in cells}

        for (place, side), link in links.items():
            cell, flow, inputs = cells[place], flows[place, side], fed[place]
            is_bridge, outputs = cell.has(Module.BRIDGE), poses[place].outputs
            others = [entry for entry in range(4) if entry != side]
            f.require(-flow, link)
            f.require(-flow, sends[place], cell.passes)
            f.require(-flow, sends[place], *(inputs[entry] for entry in others))
            f.require(-flow, -is_bridge, inputs[side ^ 2])
            f.require(-flow, -cell.is_diode, fires[place])
            f.require(-flow, -cell.is_diode, outputs[side])
            f.require(flow, -link, -sends[place])
            f.require(flow, -link, -is_bridge, -inputs[side ^ 2])
            f.require(flow, -link, -fires[place], -outputs[side])
            for entry in others:
                f.require(flow, -link, -cell.has(Module.WIRE), -inputs[entry])
                if passage := self._passages.get((place, entry, side)):
                    crosses = FALSE if entry == side ^ 2 else is_bridge
                    f.require(passage, -flow, -inputs[entry], sends[place], crosses, outputs[entry])

        emitters = defaultdict[Channel, list[Unary]](list)
        for place, cell in cells.items():
            if (is_emitter := cell.has(Module.EMITTER)) != FALSE:
                count = f.sum(([bit] for bit in fed[place]), 4)
                for channel in filter(None, cell.channel):
                    emits = f.all(is_emitter, cell.channel[channel])
                    emitters[channel].append([f.all(emits, bit) for bit in count])
        emission = Emission(self._boards, sends, flows, emitters)
        for square in () if self._passages else self._boards.squares:
            emission.require_cause(square)
        return emission

    def _fires(self, cell: CellBits, pose: _Pose, fed: list[Bit]) -> Bit:
        """Tells whether the cell is a diode that sends."""
        if cell.is_diode == FALSE:
            return FALSE
        f, sides = self._formula, list(zip(fed, *pose, strict=True))
        some = f.any(*(f.all(has_power, -output) for has_power, _, output in sides))
        lacking = (f.all(cell.has(Module.AND), -on, wire, -output) for on, wire, output in sides)
        return f.all(cell.is_diode, some, *(-bit for bit in lacking))


def _among(f: Cnf, choice: dict[Channel | None, Bit], channels: Sequence[Channel]) -> Bit:
    return f.any(*(choice[channel] for channel in channels if channel in choice))
