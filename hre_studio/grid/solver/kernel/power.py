"""Spreads one tick's power over the kernel's board."""

from hre_studio.grid.solver.kernel.state import (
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
    TOGGLE,
    WIRE,
    State,
    compiled,
    field,
    turned,
)

POWER_TICK = 1 << 30
"""Stands among the active channels, which have two bits each, as the phases do."""
_LOW_BITS = 0x5555555


@compiled
def _trigger(cell: int) -> int:
    module = field(cell, MODULE)
    return POWER_TICK * (module == POWER) | (module == RECEIVER) << 2 * field(cell, CHANNEL)


@compiled
def _live_wires(cell: int, phases: int) -> int:
    is_off = (phases >> 2 * field(cell, TOGGLE) ^ cell >> OFF) & 1
    return turned(cell & 15, phases >> 2 * field(cell, ROTATOR) & 3) & is_off - 1


@compiled
def advance(phases: int, active: int) -> int:
    return (phases & _LOW_BITS) + active ^ phases & ~_LOW_BITS


@compiled
def survey(s: State) -> None:
    """Notes the board's sources, what makes them send, and the phases that it can see."""
    count = triggers = visible = 0
    for index in range(s.used_count):
        cell = s.cells[s.used[index]]
        s.sources[count], s.source_triggers[count] = s.used[index], _trigger(cell)
        count += _trigger(cell) != 0
        triggers |= _trigger(cell)
        visible |= 1 << 2 * field(cell, TOGGLE) | 3 << 2 * field(cell, ROTATOR)
    s.source_count, s.triggers, s.visible = count, triggers, visible
    s.work += s.used_count


@compiled
def spread(s: State, active: int, phases: int) -> int:
    """Adds one tick's signals to `emitted`, and returns their number."""
    top = 0
    for index in range(s.source_count):
        if s.source_triggers[index] & active:
            place = s.sources[index]
            sides = _live_wires(s.cells[place], phases)
            s.stack[top] = place << 4 | sides
            top += sides != 0
    s.stamp += 16
    stamp = s.stamp
    signals = 0
    while top:
        top -= 1
        origin, sides = s.stack[top] >> 4, s.stack[top] & 15
        s.work += 1
        while sides:
            lowest = sides & -sides
            sides ^= lowest
            place = origin + s.steps[(lowest >> 1) - (lowest >> 3)]
            entry = turned(lowest, 2)
            cell = s.cells[place]
            wires = _live_wires(cell, phases)
            module = field(cell, MODULE)
            # Power is never sent back where it came from, so it crosses no border twice.
            is_fed = wires & entry != 0
            is_signal = is_fed & (module == EMITTER)
            s.emitted[field(cell, CHANNEL)] += is_signal
            signals += is_signal
            if not is_fed & ((module < POWER) | (module > EMITTER)):
                continue
            before = max(s.marks[place] - stamp, 0)
            s.marks[place] = stamp + (before | entry)
            outputs = turned(field(cell, OUTPUTS), phases >> 2 * field(cell, ROTATOR) & 3)
            inputs = wires & ~outputs
            onward = 0
            if module == WIRE and not before:
                onward = wires ^ entry
            elif module == BRIDGE:
                onward = wires & lowest
            elif entry & inputs and (
                (module == OR and not before & inputs)
                or (module == AND and (before | entry) & inputs == inputs)
            ):
                onward = wires & outputs
            s.stack[top] = place << 4 | onward
            top += onward != 0
    return int(signals)
