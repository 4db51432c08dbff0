"""A greedy move: it replaces a cell by a source or emitter that supplies missing signals.

It judges by the first word of the trace and by the next neighbours alone, so it may be wrong.
"""

from hre_studio.grid.solver.kernel.bit_parallel import output_ticks, spread_word
from hre_studio.grid.solver.kernel.parts import random_vacancy
from hre_studio.grid.solver.kernel.state import (
    ALL_SIDES,
    CHANNEL,
    DIGITS,
    EMITTER,
    MODULE,
    OFF,
    POWER,
    RECEIVER,
    ROTATOR,
    ROTATORS,
    TOGGLE,
    TOGGLES,
    WORD_TICKS,
    State,
    bit_count,
    chance,
    compiled,
    field,
    own_count,
    put,
    random_own_place,
    randrange,
)
from hre_studio.grid.solver.kernel.trace import facing, in_phase, switched_on

_ATTEMPTS = 4
_HEAVY_WEIGHT = 1.6
_SIGNAL_VALUE, _HEAVY_BONUS, _NOISE = 64, 80, 60


@compiled
def mark_heavy_ticks(s: State) -> None:
    """Notes in which ticks each channel has long been wrong."""
    for channel in range(s.judged + 1):
        ticks = 0
        for bit in range(WORD_TICKS):
            ticks |= (s.weights[s.tick_weights[bit] + channel] > _HEAVY_WEIGHT) << bit
        s.heavy_ticks[channel] = ticks


@compiled
def _survey_sides(s: State, place: int, part: int, reached: int, outputs: int) -> int:
    """Notes for each side when the part would cause a signal there, and whether it is missing.

    Returns the sides where it is in some tick.
    """
    is_emitter, useful = field(part, MODULE) == EMITTER, 0
    for side in range(4):
        other = s.cells[place + s.steps[side]]
        module = field(other, MODULE)
        ticks = wanted = sink = 0
        if POWER <= module <= EMITTER and (module == EMITTER) != is_emitter:
            source = field(other if is_emitter else part, CHANNEL)
            sink = field(part if is_emitter else other, CHANNEL)
            for digit in range(DIGITS - 1):
                wanted |= s.missing[sink * DIGITS + digit]
            wanted &= outputs & ~s.missing[sink * DIGITS + DIGITS - 1]
            ticks = reached & s.active_ticks[source] & switched_on(s, 0, other)
            # A neighbour that does not turn can be given the half-wire.
            if field(other, ROTATOR) or not (ticks & wanted and chance(s, 80)):
                ticks &= facing(s, 0, other, other & ALL_SIDES, side ^ 2)
        s.right[side], s.wrong[side] = ticks & wanted, ticks & ~wanted
        s.heavy[side] = ticks & wanted & s.heavy_ticks[sink]
        useful |= (ticks & wanted != 0) << side
    return useful


@compiled
def _survey_wires(s: State, rotator: int) -> None:
    """Notes the same for each half-wire as the rotator turns it, after the four sides."""
    for wire in range(4):
        right = wrong = heavy = 0
        for side in range(4):
            ticks = in_phase(s, 0, rotator, 1 << (wire - side & 3))
            right |= s.right[side] & ticks
            wrong |= s.wrong[side] & ticks
            heavy |= s.heavy[side] & ticks
        s.right[4 + wire], s.wrong[4 + wire], s.heavy[4 + wire] = right, wrong, heavy


@compiled
def _best_cell(s: State, part: int, old: int) -> int:
    """Gives the part the best rotator, toggle and half-wires that differ from the old cell's."""
    best_value = best = 0
    s.work += 10
    for rotator in range(1 + s.judged * (s.stock[ROTATORS] > 0)):
        _survey_wires(s, rotator)
        for toggle in range(2 + 2 * s.judged * (s.stock[TOGGLES] > 0)):
            cell = part | rotator << ROTATOR | toggle >> 1 << TOGGLE | (toggle & 1) << OFF
            on, value = switched_on(s, 0, cell), 0
            for wire in range(4):
                net = bit_count(s.right[4 + wire] & on) - bit_count(s.wrong[4 + wire] & on)
                gain = _SIGNAL_VALUE * net + _HEAVY_BONUS * bit_count(s.heavy[4 + wire] & on)
                value += max(gain, 0)
                cell |= (gain > 0) << wire
            if value and value + _NOISE > best_value and cell != old:
                value += randrange(s, _NOISE)
                if value > best_value:
                    best_value, best = value, cell
    return best


@compiled
def _random_part(s: State, old: int) -> int:
    if POWER <= field(old, MODULE) <= EMITTER and chance(s, 20):
        return old & (15 << MODULE | 15 << CHANNEL)
    channel = randrange(s, s.judged + 1)
    module = POWER if channel == 0 else RECEIVER + randrange(s, 2)
    return module << MODULE | channel << CHANNEL


@compiled
def _random_place(s: State) -> int:
    if s.undo_count and chance(s, 67):
        return int(s.undo_places[0] + s.steps[randrange(s, 4)])
    return random_own_place(s) if own_count(s) and chance(s, 77) else random_vacancy(s)


@compiled
def fit_part(s: State) -> None:
    home = _random_place(s)
    if not s.is_free[home]:
        return
    old = s.cells[home]
    put(s, home, 0)
    emitting = spread_word(s, 0)
    outputs = output_ticks(s, 0, emitting)
    reached = 2 * outputs - s.first_ticks[0]
    if chance(s, 60):
        # A line that nothing emits may as well come one or two ticks sooner.
        sooner = (outputs & ~emitting) >> 1 & ~s.active_ticks[0]
        outputs |= sooner | sooner >> 1 & ~s.active_ticks[0]
    for attempt in range(_ATTEMPTS):
        place = home if attempt == 0 or chance(s, 45) else random_vacancy(s)
        part = _random_part(s, old)
        if not place or s.stock[field(part, MODULE)] <= 0:
            continue
        useful = _survey_sides(s, place, part, reached, outputs)
        if useful:
            cell = _best_cell(s, part, old if place == home else 0)
            put(s, place, cell)
            for side in range(4):
                beyond = place + s.steps[side]
                is_met = useful >> side & 1 and (field(cell, ROTATOR) or cell >> side & 1)
                if is_met and not field(s.cells[beyond], ROTATOR):
                    put(s, beyond, s.cells[beyond] | 1 << (side ^ 2))
            return
