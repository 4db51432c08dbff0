"""Traces one tick's power back to its sources, half-wire by half-wire."""

from collections.abc import Iterable
from typing import NamedTuple

from hre_studio.grid.model.level import (
    DIODES,
    OPPOSITE,
    SIDES,
    SOURCES,
    Cell,
    Module,
    Place,
    neighbour,
    turned,
)
from hre_studio.grid.simulation.history import History


class HalfWire(NamedTuple):
    """A half-wire leads from the middle of a cell to one of its sides."""

    place: Place
    side: str
    """The side that it points to in this tick, after any turns."""

    @property
    def facing(self) -> "HalfWire":
        return HalfWire(neighbour(self.place, self.side), OPPOSITE[self.side])


PathSegment = tuple[HalfWire, ...]
"""A chain of half-wires, in which each faces the one before it or shares its cell."""


class Pose(NamedTuple):
    """A cell's half-wires and output sides, after its rotator has turned them."""

    wires: str
    outputs: str

    @classmethod
    def of(cls, cell: Cell, turns: int) -> "Pose":
        outputs = cell.outputs if cell.module in DIODES else ""
        return cls(turned(cell.wires, turns), turned(outputs, turns))

    @property
    def inputs(self) -> list[str]:
        return [side for side in self.wires if side not in self.outputs]


class Trace(NamedTuple):
    """The paths from some powered half-wires back to their sources."""

    segments: tuple[PathSegment, ...]
    """They run against the flow. Each further input of an and diode starts one of its own."""
    sources: tuple[Place, ...]


class Flow:
    """The flow of power over a board in one tick."""

    def __init__(self, history: History, tick: int) -> None:
        self.level, self.tick, self.moment = history.level, tick, history.state(tick).moment
        self.powered = history.engine.powered(self.moment)
        self.sent = {
            HalfWire(place, side): wave
            for wave, cells in enumerate(history.engine.sending(self.moment))
            for place, sides in cells.items()
            for side in sides
        }
        """The wave in which a half-wire's own cell begins to send through it."""

    def pose(self, place: Place) -> Pose:
        cell = self.level.at(place)
        return Pose.of(cell, self.moment.turns(cell))

    def is_powered(self, half: HalfWire) -> bool:
        return half.side in self.powered.get(half.place, "")

    def sends(self, place: Place) -> bool:
        return any(HalfWire(place, side) in self.sent for side in SIDES)

    def signals(self, place: Place) -> list[HalfWire]:
        """The powered half-wires, each of which makes an emitter emit once."""
        return [HalfWire(place, side) for side in self.powered.get(place, "")]

    def ends(self, place: Place) -> list[HalfWire]:
        """The half-wires from which to trace a whole cell."""
        module = self.level.at(place).module
        if module == Module.WIRE:
            return self._entries(place, SIDES)[:1]
        if module == Module.BRIDGE:
            return self._entries(place, "NS")[:1] + self._entries(place, "EW")[:1]
        powered = self.signals(place)
        return [half for half in powered if half in self.sent] or powered

    def trace(self, ends: Iterable[HalfWire]) -> Trace:
        """Finds the shortest way back from powered half-wires, one wave earlier at each cell."""
        waiting = [(half, self._came_in(half)) for half in ends][::-1]
        seen: set[tuple[HalfWire, bool]] = set()
        segments, sources = [], {}
        while waiting:
            half, came_in = waiting.pop()
            segment = []
            while (half, came_in) not in seen:
                seen.add((half, came_in))
                segment.append(half)
                if came_in:
                    half, came_in = half.facing, False
                elif feeds := self._feeds(half):
                    half, came_in = feeds[0], True
                    waiting += ((other, True) for other in feeds[1:])
                else:
                    sources[half.place] = True
            if segment:
                segments.append(tuple(segment))
        return Trace(tuple(segments), tuple(sources))

    def _came_in(self, half: HalfWire) -> bool:
        """Whether the neighbour powered it before its own cell did."""
        if half not in self.sent:
            return True
        return self.sent.get(half.facing, self.sent[half]) < self.sent[half]

    def _feeds(self, half: HalfWire) -> list[HalfWire]:
        """The half-wires of its own cell that make the cell send through it."""
        place, side = half
        module = self.level.at(place).module
        if module in SOURCES:
            return []
        if module in DIODES:
            lit = self._entries(place, self.pose(place).inputs)
            return lit if module == Module.AND else lit[:1]
        return self._entries(place, SIDES if module == Module.WIRE else side + OPPOSITE[side])[:1]

    def _entries(self, place: Place, sides: Iterable[str]) -> list[HalfWire]:
        """Returns the half-wires that a neighbour sends into, earliest first."""
        halves = (HalfWire(place, side) for side in sides)
        fed = [half for half in halves if self.is_powered(half) and half.facing in self.sent]
        return sorted(fed, key=lambda half: self.sent[half.facing])
