"""Moves that route or rip up a whole wire.

Half a wire scores no better than none, so cell by cell a search would not join distant parts.
"""

from hre_studio.grid.solver.kernel.parts import random_part
from hre_studio.grid.solver.kernel.state import (
    ALL_SIDES,
    BRIDGE,
    EMITTER,
    MODULE,
    OR,
    OUTPUTS,
    POWER,
    ROTATOR,
    WIRE,
    State,
    chance,
    compiled,
    field,
    is_vacant,
    own_count,
    put,
    random_own_place,
    randrange,
    turned,
)

_UPRIGHT, _ACROSS = 5, 10
_CROSSING = BRIDGE << MODULE | ALL_SIDES


@compiled
def _is_open(s: State, place: int, side: int) -> bool:
    """Whether a wire may end on this side of the cell."""
    cell = s.cells[place]
    return bool(s.is_free[place] or field(cell, ROTATOR) or cell >> side & 1)


@compiled
def _end(s: State, place: int, side: int) -> None:
    """Ends a wire at a cell. Where it meets another wire, the fork may become a diode."""
    cell = s.cells[place]
    diode = OR + randrange(s, 2)
    if cell <= ALL_SIDES and s.stock[diode] > 0 and chance(s, 40):
        outputs = cell & turned(3, randrange(s, 4)) if chance(s, 80) else 1 << side
        if outputs:
            cell |= diode << MODULE | outputs << OUTPUTS
    elif field(cell, ROTATOR) and chance(s, 70):
        return
    put(s, place, cell | 1 << side)


@compiled
def _route(s: State, start: int, target: int) -> int:
    """Routes a wire around random obstacles by Lee's algorithm, with bridges if in stock.

    Returns the place from which it enters the target, or 0 if there is no way.
    """
    s.stamp += 16
    stamp, first_side = s.stamp, randrange(s, 4)
    obstacles = randrange(s, 30) if chance(s, 60) else 0
    may_cross = s.stock[BRIDGE] > 0 and chance(s, 70)
    s.marks[start] = stamp
    s.stack[0] = start
    head, tail = 0, 1
    while head < tail and s.marks[target] < stamp:
        here = s.stack[head]
        head += 1
        s.work += 2
        for turn in range(4):
            side = (first_side + turn) & 3
            place = here + s.steps[side]
            if here == start:
                if not _is_open(s, start, side):
                    continue
            elif s.cells[here] and side != s.marks[here] - stamp:
                continue
            if s.marks[place] >= stamp:
                continue
            if place == target:
                is_joined = s.cells[here] >> side & s.cells[target] >> (side ^ 2) & 1
                if _is_open(s, target, side ^ 2) and not is_joined:
                    s.marks[target] = stamp + side
            elif s.is_free[place]:
                crosses = may_cross and s.cells[place] == (_UPRIGHT if side & 1 else _ACROSS)
                if crosses or (s.cells[place] == 0 and not chance(s, obstacles)):
                    s.marks[place] = stamp + side
                    s.stack[tail] = place
                    tail += 1
    if s.marks[target] < stamp or start == target:
        return 0
    side = s.marks[target] - stamp
    _end(s, target, side ^ 2)
    place = last = int(target - s.steps[side])
    while place != start:
        onward, side = side, s.marks[place] - stamp
        put(s, place, _CROSSING if s.cells[place] else 1 << onward | 1 << (side ^ 2))
        place -= s.steps[side]
    _end(s, start, side)
    return last


@compiled
def _rip_up(s: State, place: int, side: int) -> int:
    """Removes the wire that leaves on this side, and returns the cell or fork that it led to."""
    while True:
        place += int(s.steps[side])
        entry = 1 << (side ^ 2)
        cell = s.cells[place]
        if not s.is_free[place] or not cell & entry:
            return place
        rest = cell ^ entry
        if cell == _CROSSING:
            put(s, place, rest & ALL_SIDES ^ 1 << side)
        elif rest in (1, 2, 4, 8):
            put(s, place, 0)
            side = (rest >> 1) - (rest >> 3)
        else:
            if not field(cell, ROTATOR):
                is_idle_diode = field(cell, MODULE) >= OR and chance(s, 70)
                put(s, place, rest & ALL_SIDES if is_idle_diode else rest)
            return place


@compiled
def _random_terminal(s: State) -> int:
    """Picks a cell to wire up. Plain wires are many, so they get fewer chances."""
    place = s.used[randrange(s, s.used_count)]
    for _ in range(2):
        if s.cells[place] <= ALL_SIDES:
            place = s.used[randrange(s, s.used_count)]
    return int(place)


@compiled
def _rewire(s: State) -> None:
    """Rips up a cell and its wires, and may reroute their ends, with the cell moved or not."""
    place = random_own_place(s)
    cell = s.cells[place]
    put(s, place, 0)
    # `sources` is not in use between two runs.
    count = 0
    for side in range(4):
        if cell >> side & 1 or field(cell, ROTATOR):
            end = _rip_up(s, place, side)
            s.sources[count] = end
            count += s.cells[end] != 0
    if count == 0 or chance(s, 20):
        return
    hub = s.sources[randrange(s, count)]
    if cell > ALL_SIDES and chance(s, 70):
        hub = (
            place + s.steps[randrange(s, 4)]
            if chance(s, 60)
            else s.free[randrange(s, s.free_count)]
        )
        if not is_vacant(s, hub):
            return
        put(s, hub, cell)
    elif chance(s, 50):
        hub = _random_terminal(s)
    for index in range(count):
        if s.cells[s.sources[index]] and (field(cell, MODULE) != WIRE or chance(s, 80)):
            _route(s, hub, s.sources[index])


@compiled
def _route_chain(s: State) -> None:
    """Joins two cells, and goes on from the second while that is a locked one that passes power."""
    start = _random_terminal(s)
    if field(s.cells[start], MODULE) == EMITTER:
        start = _random_terminal(s)
    for _ in range(4):
        target = _random_terminal(s)
        last = _route(s, start, target)
        # The wire may go on round an emitter, for a signal from each side.
        while last and field(s.cells[target], MODULE) == EMITTER and chance(s, 80):
            last = _route(s, last, target)
        if s.is_free[target] or POWER <= field(s.cells[target], MODULE) <= EMITTER:
            return
        start = target


@compiled
def change_wiring(s: State) -> None:
    kind = randrange(s, 100)
    if kind < 16 and own_count(s):
        _rewire(s)
    elif kind < 97 and s.used_count:
        _route_chain(s)
    else:
        place = s.free[randrange(s, s.free_count)]
        if is_vacant(s, place):
            put(s, place, random_part(s))
            for _ in range(1 + randrange(s, 3)):
                _route(s, place, _random_terminal(s))
