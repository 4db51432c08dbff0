"""Counts the sources, emitters and wires that any winning board needs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush

from hre_studio.core.wording import counted, listed
from hre_studio.grid.model.level import (
    CHANNELS,
    OPPOSITE,
    SIDES,
    SOURCES,
    Cell,
    Channel,
    Level,
    Module,
    Place,
    neighbour,
)
from hre_studio.grid.proof.observations import allowance, free_places

_SIGNALS_PER_EMITTER = len(SIDES)


def shortage(level: Level) -> str | None:
    locked = level.locked_cells
    has_power = _has_power(level)
    if not has_power and not allowance(level, Module.POWER):
        return "Tick 1 is a power tick and must emit, but the player has no power module."

    most = _most_in_a_tick(level)
    room = allowance(level, Module.EMITTER)
    if not has_power:
        room = min(room, free_places(level) - 1)
    if _emitters_for(most) <= room:
        return None
    lacking = most - _locked_capacity(level, _feeds(level, 0))
    if _emitters_for(lacking) <= room:
        return None
    signals = listed(f"{most[channel]} {channel}" for channel in CHANNELS if channel in lacking)
    beyond = (
        ", beyond the locked ones that power can reach"
        if any(cell.emits in lacking for cell in locked.values())
        else ""
    )
    limit = "the stock allows" if room == level.stock.get(Module.EMITTER) else "there is room for"
    return (
        f"An emitter gives at most {_SIGNALS_PER_EMITTER} signals a tick, on one channel. Lines "
        f"with {signals} need {counted(_emitters_for(lacking), 'emitter')}{beyond}, and "
        f"{limit} {room or 'none'}."
    )


def fewest_cells(level: Level) -> int:
    """Returns a lower bound on the unlocked cells of a win, for any goal.

    It is the parts that the locked cells lack, and the longest of the shortest ways from a source
    to an emitter of each channel due. Sources and emitters pass no power on, so none counts twice.
    """
    most = _most_in_a_tick(level)
    needs_power = bool(level.lines) or any(s.outputs and not s.inputs for s in level.steps)
    adds_power = needs_power and not _has_power(level)
    feeds = list(_feeds(level, int(not adds_power)))
    lacking = most - _locked_capacity(level, feeds)
    may_add = most if allowance(level, Module.EMITTER) else ()
    ways = defaultdict[Channel | None, list[int]](list)
    for cells, place in feeds:
        if cell := level.locked_cells.get(place):
            ways[cell.emits].append(cells)
        else:
            for channel in may_add:
                ways[channel].append(cells + (channel not in lacking))
    longest = max((min(ways[channel], default=0) for channel in most), default=0)
    return adds_power + _emitters_for(lacking) + longest


def _has_power(level: Level) -> bool:
    return any(cell.module == Module.POWER and cell.wires for cell in level.locked_cells.values())


def _most_in_a_tick(level: Level) -> Counter[Channel]:
    """Returns how many signals of each channel some tick must emit. A step may take many ticks."""
    most = Counter(level.due_channels)
    for line in level.lines:
        most |= Counter(line)
    return most


def _feeds(level: Level, source_cells: int) -> Iterator[tuple[int, Place]]:
    """Yields a place for each side on which power could enter it, with the cells that this takes.

    It is Dijkstra's algorithm. A source that the player adds counts as so many cells.
    """
    locked = level.locked_cells
    waiting = [(0, place) for place, cell in locked.items() if cell.module in SOURCES]
    if any(allowance(level, source) for source in SOURCES):
        waiting += ((source_cells, place) for place in level.places if place not in locked)
    heapify(waiting)
    seen = set[Place]()
    while waiting:
        cells, place = heappop(waiting)
        if place in seen:
            continue
        seen.add(place)
        for side in reach(locked[place]) if place in locked else SIDES:
            cell = locked.get(beyond := neighbour(place, side))
            if level.holds(beyond) and (not cell or OPPOSITE[side] in reach(cell)):
                yield cells, beyond
                if not (cell and cell.emits):
                    heappush(waiting, (cells + (cell is None), beyond))


def _emitters_for(signals: Counter[Channel]) -> int:
    return sum(-(-count // _SIGNALS_PER_EMITTER) for count in signals.values())


def reach(cell: Cell) -> str:
    """Returns the sides on which a cell has a half-wire at some time."""
    return SIDES if cell.rotator and cell.wires else cell.wires


def _locked_capacity(level: Level, feeds: Iterable[tuple[int, Place]]) -> Counter[Channel]:
    """Returns an upper bound on what the locked emitters give in a tick, whatever is built."""
    fed, signals = Counter(place for _, place in feeds), Counter[Channel]()
    for place, cell in level.locked_cells.items():
        if cell.emits:
            signals[cell.emits] += min(fed[place], len(cell.wires))
    return signals
