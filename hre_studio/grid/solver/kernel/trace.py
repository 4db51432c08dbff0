"""Records the ticks of a pattern's run as bits, so that other boards can be tried on all at once.

The lines that are due decide the queue, so a board only decides how long each line is awaited.
The trace has every tick of each such wait, up to the power tick that would end it. A word holds
the ticks of some whole waits, and each table has a mask of those ticks for which something holds.
"""

from hre_studio.grid.solver.kernel.power import advance, spread, survey
from hre_studio.grid.solver.kernel.state import (
    DIGITS,
    OFF,
    ROTATOR,
    SLOTS,
    TOGGLE,
    WORD_TICKS,
    WORDS,
    State,
    compiled,
    field,
)


@compiled
def in_phase(s: State, word: int, channel: int, turns: int) -> int:
    """Returns the ticks in which the channel is n short of phase 0, for any bit n of `turns`."""
    return int(s.phase_ticks[(word * SLOTS + channel) * 16 + turns])


@compiled
def switched_on(s: State, word: int, cell: int) -> int:
    return in_phase(s, word, field(cell, TOGGLE), 5 << (cell >> OFF))


@compiled
def facing(s: State, word: int, cell: int, sides: int, side: int) -> int:
    """Returns the ticks in which one of the cell's `sides` is turned to `side`."""
    return in_phase(s, word, field(cell, ROTATOR), sides * 17 >> side & 15)


@compiled
def _add_word(s: State) -> None:
    word = s.words
    s.words += 1
    s.first_ticks[word] = s.early_ticks[word] = s.early_outputs[word] = 0
    for row in range(word * SLOTS, word * SLOTS + s.judged + 1):
        s.active_ticks[row] = 0
        for turns in range(4):
            s.phase_ticks[row * 16 + (1 << turns)] = 0
        for digit in range(DIGITS):
            s.due_ticks[row * DIGITS + digit] = 0


@compiled
def _add_tick(s: State, bit: int, active: int, phases: int, done: int, line: int) -> None:
    word, judged = s.words - 1, s.judged + 1
    s.work += 3
    s.tick_weights[word * WORD_TICKS + bit] = ((done & s.round_mask) * s.lines + line) * judged
    s.tick_shares[word * WORD_TICKS + bit] = s.shares[done]
    # Power has channel 0.
    s.active_ticks[word * SLOTS] |= (active == 0) << bit
    for channel in range(judged):
        row, due = word * SLOTS + channel, s.signals[line * SLOTS + channel]
        s.active_ticks[row] |= (active >> 2 * channel & 1) << bit
        s.phase_ticks[row * 16 + (1 << (-(phases >> 2 * channel) & 3))] |= 1 << bit
        for digit in range(DIGITS):
            s.due_ticks[row * DIGITS + digit] |= (due >> digit & 1) << bit


@compiled
def _add_waits(s: State) -> bool:
    """Follows the board's run, and tells whether all of it has found room."""
    judged, phases, bit = s.judged + 1, 0, WORD_TICKS
    for channel in range(judged):
        s.queue[channel] = 0
    for awaited in range(s.rounds * s.lines):
        done, line = divmod(awaited, s.lines)
        longest = 0
        for channel in range(judged):
            longest = max(longest, s.queue[channel])
        if bit + longest >= WORD_TICKS:
            if s.words == WORDS or longest >= WORD_TICKS:
                return False
            _add_word(s)
            bit = 0
        s.first_ticks[s.words - 1] |= 1 << bit
        output, later = longest, phases
        for wait in range(longest + 1):
            active = 0
            for channel in range(1, judged):
                active |= (s.queue[channel] > wait) << 2 * channel
            later = advance(later, active)
            _add_tick(s, bit, active, later, done, line)
            # After the last two ticks the queue is empty alike, so only earlier ones matter.
            is_early = wait < longest - 1
            s.early_ticks[s.words - 1] |= is_early << bit
            if wait <= output:
                phases = later
                if is_early and spread(s, active, later):
                    s.early_outputs[s.words - 1] |= 1 << bit
                    output = wait
            bit += 1
        for channel in range(judged):
            left = max(s.queue[channel] - output - 1, 0)
            s.queue[channel] = left + s.signals[line * SLOTS + channel]
    return True


@compiled
def record_trace(s: State) -> None:
    s.words = s.is_trace_whole = 0
    if not s.is_traced:
        return
    survey(s)
    s.is_trace_whole = _add_waits(s)
    for word in range(s.words):
        for channel in range(s.judged + 1):
            row = (word * SLOTS + channel) * 16
            for turns in range(3, 16):
                rest = turns & turns - 1
                others, lowest = s.phase_ticks[row + rest], s.phase_ticks[row + turns - rest]
                s.phase_ticks[row + turns] = others | lowest
