"""Scores a board on the ticks of the trace, a word of them at a time."""

from hre_studio.grid.solver.kernel.scoring import NEVER
from hre_studio.grid.solver.kernel.state import (
    ALL_SIDES,
    AND,
    BRIDGE,
    CHANNEL,
    DIGITS,
    EMITTER,
    MODULE,
    OR,
    OUTPUTS,
    POWER,
    RECEIVER,
    SLOTS,
    WORD_TICKS,
    State,
    compiled,
    field,
    lowest_bit,
)
from hre_studio.grid.solver.kernel.trace import facing, switched_on


@compiled
def _send(s: State, top: int, place: int, side: int, ticks: int) -> int:
    """Returns the new top of the stack, which holds each side of a cell at most once."""
    beyond = place + s.steps[side]
    if not (ticks and s.cells[beyond]):
        return top
    entry = beyond << 2 | side ^ 2
    s.stack[top] = entry
    top += int(s.arriving[entry] == 0)
    s.arriving[entry] |= ticks
    return top


@compiled
def _pass_on(s: State, top: int, word: int, place: int, entry: int, ticks: int) -> int:
    cell = s.cells[place]
    module, outputs = field(cell, MODULE), cell & ALL_SIDES
    s.work += 1
    if s.marks[place] != s.stamp:
        s.marks[place] = s.stamp
        for side in range(4):
            s.fed[4 * place + side] = s.sent[4 * place + side] = 0
    s.fed[4 * place + entry] |= ticks
    if module >= OR:
        inputs = outputs & ~field(cell, OUTPUTS)
        outputs ^= inputs
        ticks &= facing(s, word, cell, inputs, entry)
        for side in range(4 * (module == AND)):
            ticks &= s.fed[4 * place + side] | ~facing(s, word, cell, inputs, side)
    for side in range(4):
        if side != entry and (module != BRIDGE or side == entry ^ 2):
            onward = ticks & facing(s, word, cell, outputs, side) & ~s.sent[4 * place + side]
            s.sent[4 * place + side] |= onward
            top = _send(s, top, place, side, onward)
    return top


@compiled
def spread_word(s: State, word: int) -> int:
    """Returns the ticks that emit. `missing` gets what is due less what is emitted.

    That has `DIGITS` masks for each channel, which are the digits of a two's complement.
    """
    for index in range(DIGITS * (s.judged + 1)):
        s.missing[index] = s.due_ticks[word * SLOTS * DIGITS + index]
    top = emitting = 0
    for index in range(s.used_count):
        place = s.used[index]
        cell = s.cells[place]
        channel = field(cell, CHANNEL)
        if field(cell, MODULE) == (RECEIVER if channel else POWER):
            ticks = s.active_ticks[word * SLOTS + channel] & switched_on(s, word, cell)
            for side in range(4):
                live = facing(s, word, cell, cell & ALL_SIDES, side)
                top = _send(s, top, place, side, ticks & live)
    s.stamp += 16
    s.work += 4 + s.used_count // 4
    while top:
        top -= 1
        place, entry = s.stack[top] >> 2, s.stack[top] & 3
        cell, ticks = s.cells[place], s.arriving[s.stack[top]]
        s.arriving[s.stack[top]] = 0
        ticks &= switched_on(s, word, cell) & facing(s, word, cell, cell & ALL_SIDES, entry)
        module = field(cell, MODULE)
        if module == EMITTER:
            emitting |= ticks
            for digit in range(DIGITS):
                index = field(cell, CHANNEL) * DIGITS + digit
                s.missing[index] ^= ticks
                ticks &= s.missing[index]
        elif ticks and module not in (POWER, RECEIVER):
            top = _pass_on(s, top, word, place, entry, ticks)
    return emitting


@compiled
def output_ticks(s: State, word: int, emitting: int) -> int:
    """Returns the tick that ends each wait: the first that emits, or else the power tick."""
    ends = emitting | s.active_ticks[word * SLOTS]
    return int(ends & ~(ends - s.first_ticks[word]))


@compiled
def estimate(s: State, limit: float) -> float:
    """Returns the score as if the board's run were the trace's. `is_exact` tells whether it is."""
    total = 0.0
    s.is_exact = s.is_trace_whole
    for word in range(s.words):
        outputs = output_ticks(s, word, spread_word(s, word))
        s.is_exact &= outputs & s.early_ticks[word] == s.early_outputs[word]
        for channel in range(s.judged + 1):
            wrong = 0
            for digit in range(DIGITS):
                wrong |= s.missing[channel * DIGITS + digit] & outputs
            while wrong:
                bit = lowest_bit(wrong)
                wrong &= wrong - 1
                error, tick = 0, word * WORD_TICKS + bit
                for digit in range(DIGITS):
                    error |= (s.missing[channel * DIGITS + digit] >> bit & 1) << digit
                error = min(error, (1 << DIGITS) - error)
                total += error * s.weights[s.tick_weights[tick] + channel] * s.tick_shares[tick]
            if total > limit:
                return NEVER
    return total
