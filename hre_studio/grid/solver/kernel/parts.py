"""Moves that change a cell or two. They find compact boards, where parts touch each other."""

from hre_studio.grid.solver.kernel.state import (
    ALL_SIDES,
    AND,
    BRIDGE,
    CHANNEL,
    EMITTER,
    MODULE,
    OFF,
    OR,
    OUTPUTS,
    POWER,
    RECEIVER,
    ROTATOR,
    ROTATORS,
    TOGGLE,
    TOGGLES,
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
    with_field,
)

_MODULE_ODDS = (
    *(EMITTER,) * 6,
    *(RECEIVER,) * 4,
    *(POWER,) * 2,
    *(WIRE,) * 2,
    *(OR, AND, BRIDGE),
)


@compiled
def _random_channel(s: State) -> int:
    return 1 + randrange(s, s.channels_tried)


@compiled
def _free_channel(s: State) -> int:
    return int(s.channels_tried - randrange(s, s.channels_tried - s.judged))


@compiled
def _heard_channel(s: State) -> int:
    """Picks a channel to listen to. In a stream level that is seldom an output."""
    is_free = s.lines == 0 and s.channels_tried > s.judged and chance(s, 70)
    return _free_channel(s) if is_free else _random_channel(s)


@compiled
def with_module(s: State, cell: int, module: int) -> int:
    channel = 0
    if module in (RECEIVER, EMITTER):
        channel = _heard_channel(s) if module == RECEIVER else _random_channel(s)
    outputs = 1 + randrange(s, 14) if module >= OR else 0
    return with_field(
        with_field(with_field(cell, MODULE, module), CHANNEL, channel), OUTPUTS, outputs
    )


@compiled
def _with_toggle(s: State, cell: int, channel: int) -> int:
    return with_field(with_field(cell, TOGGLE, channel), OFF, randrange(s, 2) if channel else 0)


@compiled
def _random_module(s: State) -> int:
    while True:
        module = _MODULE_ODDS[randrange(s, len(_MODULE_ODDS))]
        if module == WIRE or s.stock[module] > 0:
            return module


@compiled
def _new_cell(s: State, module: int) -> int:
    wires = ALL_SIDES if module == EMITTER and chance(s, 60) else 1 + randrange(s, ALL_SIDES)
    cell = with_module(s, wires, module)
    if s.stock[TOGGLES] > 0 and chance(s, 35):
        cell = _with_toggle(s, cell, _heard_channel(s))
    if s.stock[ROTATORS] > 0 and chance(s, 30):
        cell = with_field(cell, ROTATOR, _heard_channel(s))
    return cell


@compiled
def random_part(s: State) -> int:
    return _new_cell(s, _random_module(s))


@compiled
def random_vacancy(s: State) -> int:
    """Returns an empty place, nearly always next to a cell, or 0 if none is hit."""
    for _ in range(6):
        if s.used_count == 0:
            # `free` begins with the middle of the board.
            place = s.free[randrange(s, min(s.free_count, 4))]
        elif chance(s, 3):
            place = s.free[randrange(s, s.free_count)]
        else:
            place = s.used[randrange(s, s.used_count)] + s.steps[randrange(s, 4)]
        if is_vacant(s, place):
            return int(place)
    return 0


@compiled
def join(s: State, place: int, side: int) -> None:
    """Gives the cell and its neighbour, as far as they are there, the half-wires between them."""
    beyond = place + s.steps[side]
    if s.cells[place] and s.cells[beyond]:
        put(s, place, s.cells[place] | 1 << side)
        put(s, beyond, s.cells[beyond] | 1 << (side ^ 2))


@compiled
def _place_cell(s: State, place: int, cell: int) -> None:
    if place:
        put(s, place, cell)
        for side in range(4):
            if cell >> side & 1 and chance(s, 60):
                join(s, place, side)


@compiled
def _add_pair(s: State) -> None:
    place, side = random_vacancy(s), randrange(s, 4)
    if place and is_vacant(s, place + s.steps[side]):
        source, emitter = _new_cell(s, POWER + randrange(s, 2)), _new_cell(s, EMITTER)
        put(s, place, source if side & 1 else emitter)
        put(s, place + s.steps[side], emitter if side & 1 else source)
        join(s, place, side)


@compiled
def add_divider(s: State) -> None:
    """Repeats every second or fourth signal on a free channel, which then toggles some cell."""
    place, side = random_vacancy(s), randrange(s, 4)
    if not (place and is_vacant(s, place + s.steps[side]) and own_count(s)):
        return
    heard, emitted, toggled = _heard_channel(s), _free_channel(s), random_own_place(s)
    put(s, toggled, _with_toggle(s, with_field(s.cells[toggled], ROTATOR, 0), emitted))
    receiver = RECEIVER << MODULE | heard << CHANNEL
    if chance(s, 50):
        put(s, place, _with_toggle(s, receiver | 1 << side, heard))
    else:
        put(s, place, receiver | heard << ROTATOR | 1 << randrange(s, 4))
    put(s, place + s.steps[side], EMITTER << MODULE | emitted << CHANNEL | 1 << (side ^ 2))


@compiled
def _add_gate(s: State) -> None:
    """Adds an and diode with its sources and emitters, since no part of one is any use alone."""
    place = random_vacancy(s)
    if not place or s.stock[AND] <= 0:
        return
    cell, first = AND << MODULE, randrange(s, 4)
    for turn in range(4):
        side = (first + turn) & 3
        beyond = place + s.steps[side]
        if is_vacant(s, beyond) and (turn < 3 or chance(s, 30)):
            module = EMITTER if turn == 0 or turn == 3 else RECEIVER
            put(s, beyond, with_module(s, 1 << (side ^ 2), module))
        elif s.cells[beyond] and chance(s, 80):
            put(s, beyond, s.cells[beyond] | 1 << (side ^ 2))
        else:
            continue
        cell |= 1 << side | (field(s.cells[beyond], MODULE) == EMITTER) << OUTPUTS + side
    put(s, place, cell)


@compiled
def _mutated(s: State, cell: int) -> int:
    kind = randrange(s, 100)
    module = field(cell, MODULE)
    if kind < 18:
        return _with_toggle(s, cell, 0 if chance(s, 25) else _heard_channel(s))
    if kind < 36:
        cell = with_field(cell, ROTATOR, 0 if chance(s, 25) else _heard_channel(s))
        return cell if chance(s, 50) else with_field(cell, 0, 1 + randrange(s, ALL_SIDES))
    if kind < 54:
        return with_module(s, cell, module)
    if kind < 66:
        return with_module(s, cell, _random_module(s))
    if kind < 80:
        return cell ^ 1 << randrange(s, 4)
    if kind < 86:
        quarters = 1 + randrange(s, 3)
        cell = with_field(cell, OUTPUTS, turned(field(cell, OUTPUTS), quarters))
        return with_field(cell, 0, turned(cell & ALL_SIDES, quarters))
    if kind < 92:
        return with_field(cell, 0, 1 + randrange(s, ALL_SIDES))
    return _new_cell(s, module if chance(s, 50) else _random_module(s))


@compiled
def _swap(s: State, place: int, other: int) -> None:
    """Swaps two cells, or only their toggles, their rotators, or all but their half-wires."""
    kind = randrange(s, 4)
    mask = (-1, ~ALL_SIDES, 15 << TOGGLE | 1 << OFF, 15 << ROTATOR)[kind]
    difference = (s.cells[place] ^ s.cells[other]) & mask
    put(s, place, s.cells[place] ^ difference)
    put(s, other, s.cells[other] ^ difference)


@compiled
def change_part(s: State) -> None:
    kind = randrange(s, 100) if own_count(s) else randrange(s, 16)
    if kind < 12:
        _place_cell(s, random_vacancy(s), random_part(s))
        return
    if kind < 16:
        _add_pair(s)
        return
    if kind >= 96:
        _add_gate(s)
        return
    place = random_own_place(s)
    cell = s.cells[place]
    if kind < 22:
        put(s, place, 0)
    elif kind < 34:
        put(s, place, 0)
        wires = turned(cell & ALL_SIDES, randrange(s, 4))
        _place_cell(s, random_vacancy(s), with_field(cell, 0, wires))
    elif kind < 42:
        _swap(s, place, random_own_place(s))
    elif kind < 48:
        join(s, place, randrange(s, 4))
    else:
        put(s, place, _mutated(s, cell))
