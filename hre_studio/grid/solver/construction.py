"""Builds a first winning board without searching. It is large, but comes at once.

A *strip* is a row of a source, some diodes and an emitter. Each of its cells can let power
pass in one phase of a channel alone, by a rotator, and in every other one, by a toggle.
Strips are added until they emit what a plan asks for.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from hre_studio.core.cancel import Checkpoint
from hre_studio.grid.editing.edits import puzzle
from hre_studio.grid.model.level import (
    CHANNELS,
    EMPTY,
    OPPOSITE,
    STEPS,
    Cell,
    Channel,
    Level,
    Module,
    Place,
    Toggle,
    neighbour,
    turned,
)
from hre_studio.grid.proof.counting import reach
from hre_studio.grid.proof.observations import allowance, free_places
from hre_studio.grid.simulation.engine import INDEX, Engine
from hre_studio.grid.solver.plans import EmissionPlan, plans
from hre_studio.grid.solver.task import Board

Moments = int
"""A set of the plan's moments, one bit each."""


class PhaseCondition(NamedTuple):
    """The condition that a channel has been active `phase` times, modulo 2 or 4."""

    channel: Channel
    modulus: int
    phase: int


class Strip(NamedTuple):
    """A strip emits one signal when its source sends and all its conditions hold."""

    source: Channel | None
    """None for a power module."""
    conditions: tuple[PhaseCondition, ...]
    emits: Channel

    def cells(self, side: str, *, has_source: bool = True) -> list[Cell]:
        """Returns the strip's cells, from the source or the place after it towards this side."""
        turns = [c for c in self.conditions if c.modulus == 4]
        flips = [c for c in self.conditions if c.modulus == 2]
        back = OPPOSITE[side]
        source = Cell(Module.RECEIVER if self.source else Module.POWER, side, self.source)
        diodes = max(len(turns), len(flips)) - 1 - has_source
        cells = [
            *[source] * has_source,
            *[Cell(Module.OR, side + back, outputs=side)] * diodes,
            Cell(Module.EMITTER, back, self.emits),
        ]
        return [
            replace(
                cell,
                wires=turned(cell.wires, -turn.phase if turn else 0),
                outputs=turned(cell.outputs, -turn.phase if turn else 0),
                rotator=turn.channel if turn else None,
                toggle=Toggle(flip.channel, flip.phase == 0) if flip else None,
            )
            for cell, turn, flip in zip_longest(cells, turns, flips)
        ]


def constructions(level: Level, checkpoint: Checkpoint) -> Iterator[Board]:
    """Yields boards that should win. The caller judges them, and holds them to the stock."""
    for plan in plans(level, checkpoint):
        if (strips := _strips(level, plan, checkpoint)) is not None:
            boards = (_lay_out(level, strips, side, checkpoint) for side in "ES")
            yield from (board for board in boards if board is not None)


def _strips(level: Level, plan: EmissionPlan, checkpoint: Checkpoint) -> list[Strip] | None:
    """Chooses strips that together emit what the plan asks for, by greedy set cover."""
    given = Engine(puzzle(level))
    moduli = [m for m, item in ((2, "toggle"), (4, "rotator")) if allowance(level, item)]
    sources: dict[Channel | None, Moments] = dict.fromkeys((None, *plan.moduli), 0)
    counters = [(c, m) for m in moduli for c, most in plan.moduli.items() if m <= most]
    conditions = {PhaseCondition(c, m, p): 0 for c, m in counters for p in range(m)}
    owed: dict[Channel, list[int]] = {channel: [] for channel in CHANNELS}
    for index, (moment, emitted) in enumerate(plan.schedule.items()):
        checkpoint()
        for source in moment.active_channels or [None]:
            sources[source] |= 1 << index
        already = given.emitted(moment)
        for channel, counts in owed.items():
            counts.append(emitted[INDEX[channel]] - already[INDEX[channel]])
        for channel, modulus in counters:
            condition = PhaseCondition(channel, modulus, moment.phase(channel) % modulus)
            conditions[condition] |= 1 << index

    strips: list[Strip] = []
    for channel, counts in owed.items():
        while wanted := sum(1 << index for index, count in enumerate(counts) if count > 0):
            checkpoint()
            first = wanted & -wanted
            options = [
                (Strip(source, narrowed[0], channel), narrowed[1])
                for source, moments in sources.items()
                if moments & first and (narrowed := _narrow(moments, wanted, first, conditions))
            ]
            if not options or 2 * len(strips) >= free_places(level):
                return None
            strip, moments = max(options, key=lambda option: option[1].bit_count())
            strips.append(strip)
            counts[:] = [count - (moments >> index & 1) for index, count in enumerate(counts)]
    return strips


def _narrow(
    moments: Moments, wanted: Moments, kept: Moments, conditions: dict[PhaseCondition, Moments]
) -> tuple[tuple[PhaseCondition, ...], Moments] | None:
    """Picks conditions that leave only wanted moments, `kept` among them, and returns both."""
    chosen = []
    while unwanted := moments & ~wanted:
        purities = {
            condition: (moments & holds & wanted).bit_count() / (moments & holds).bit_count()
            for condition, holds in conditions.items()
            if holds & kept and unwanted & ~holds
        }
        if not purities:
            return None
        chosen.append(max(purities, key=purities.__getitem__))
        moments &= conditions[chosen[-1]]
    return tuple(chosen), moments


def _lay_out(level: Level, strips: list[Strip], side: str, checkpoint: Checkpoint) -> Board | None:
    """Puts each strip at the first place where it can touch no other cell's half-wire."""
    taken = dict(level.locked_cells)
    strips = [strip for strip in strips if strip.source or not _attach(level, taken, strip)]
    # Dropping the places that a strip has passed over keeps the work linear.
    starts = iter(level.places)
    for cells in sorted((strip.cells(side) for strip in strips), key=len, reverse=True):
        for start in starts:
            checkpoint()
            if _fits(level, taken, row := _row(start, side, cells)):
                taken |= row
                break
        else:
            return None
    return {place: cell for place, cell in taken.items() if not cell.locked}


def _attach(level: Level, taken: Board, strip: Strip) -> bool:
    """Adds the strip to `taken` with a locked power module as its source, if one has room."""
    for place, cell in level.locked_cells.items():
        if cell.module == Module.POWER and not (cell.toggle or cell.rotator):
            for side in cell.wires:
                row = _row(neighbour(place, side), side, strip.cells(side, has_source=False))
                if _fits(level, taken | {place: EMPTY}, row):
                    taken |= row
                    return True
    return False


def _row(start: Place, side: str, cells: list[Cell]) -> Board:
    (x, y), (right, down) = start, STEPS[side]
    return {(x + i * right, y + i * down): cell for i, cell in enumerate(cells)}


def _fits(level: Level, taken: Board, row: Board) -> bool:
    return all(level.holds(place) and place not in taken for place in row) and not any(
        OPPOSITE[side] in reach(taken.get(neighbour(place, side), EMPTY))
        for place, cell in row.items()
        for side in reach(cell)
    )
