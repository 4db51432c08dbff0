"""The annealer's cost function, which scores how far a board is from winning.

Signals on free channels could keep a run going for long. So a line or a step is given up once
more than `patience` of its ticks have emitted.
"""

from hre_studio.grid.simulation.verdict import ENDLESS_TICKS
from hre_studio.grid.solver.kernel.power import POWER_TICK, advance, spread, survey
from hre_studio.grid.solver.kernel.state import MEMO_SIZE, SLOTS, State, bit_count, compiled

NEVER = 1e18
_LAST_STEP_SHARE = 0.3
"""What an error costs in the last step of a test. In the first it costs 1 more."""


@compiled
def _score_pattern(s: State, rounds: int, limit: float, weight_increment: float) -> float:
    """Queues the line due whatever the board emits, so one wrong signal spoils no later tick."""
    judged, slots = s.judged + 1, s.channels + 1
    total = in_round = 0.0
    active = phases = tick = line = done = busy = last_output = 0
    while True:
        tick += 1
        s.work += 1
        phases = advance(phases, active)
        senders = active if active else POWER_TICK
        signals = spread(s, senders, phases) if senders & s.triggers else 0
        is_due = (signals == 0) & (active == 0)
        active = 0
        if judged < slots:
            busy += signals != 0
            s.patience_needed = max(s.patience_needed, busy)
            is_due |= (busy > s.patience) | (tick - last_output == ENDLESS_TICKS)
            for channel in range(judged, slots):
                signals -= s.emitted[channel]
                waiting = s.queue[channel] + s.emitted[channel]
                active |= (waiting > 0) << 2 * channel
                s.queue[channel], s.emitted[channel] = waiting - (waiting > 0), 0
        if not (is_due or signals):
            for channel in range(1, judged):
                waiting = s.queue[channel]
                active |= (waiting > 0) << 2 * channel
                s.queue[channel] = waiting - (waiting > 0)
        else:
            wrong = 0.0
            first = ((done & s.round_mask) * s.lines + line) * judged
            for channel in range(judged):
                due = s.signals[line * SLOTS + channel]
                error = abs(s.emitted[channel] - due)
                wrong += error * s.weights[first + channel]
                if weight_increment and error:
                    s.weights[first + channel] += weight_increment * s.shares[done]
                waiting = s.queue[channel] + due
                active |= (waiting > 0) << 2 * channel
                s.queue[channel], s.emitted[channel] = waiting - (waiting > 0), 0
            in_round += wrong
            total += wrong * s.shares[done]
            if total > limit:
                s.rounds_run = done + 1
                return NEVER
            line, busy, last_output = line + 1, 0, tick
            if line == s.lines:
                s.round_costs[done], s.round_ends[done] = in_round, tick
                in_round, line = 0.0, 0
                done += 1
                if done == rounds:
                    s.ticks = tick
                    return float(total)
        if done and not (active | line | phases & s.visible):
            break

    # All is as before tick 1, so the other rounds repeat these.
    for later in range(done, rounds):
        total += s.round_costs[later % done] * s.shares[later]
    s.ticks = (rounds - 1) // done * tick + s.round_ends[(rounds - 1) % done]
    s.rounds_run = done
    return total if total <= limit else NEVER


@compiled
def _run_step(s: State, row: int, phases: int, slot: int) -> None:
    """Runs a step of a test, and notes its wrong outputs, ticks and phases in the memo."""
    for channel in range(s.channels + 1):
        s.owed[channel] = s.signals[row * SLOTS + channel]
        s.queue[channel] = s.owed[channel] * (channel > s.judged)
    senders = POWER_TICK
    wrong = ticks = busy = 0
    while senders:
        ticks += 1
        if senders & s.triggers:
            busy += spread(s, senders, phases) != 0
        senders = 0
        for channel in range(1, s.channels + 1):
            s.owed[channel] -= s.emitted[channel]
            waiting = s.queue[channel] + s.emitted[channel]
            senders |= (waiting > 0) << 2 * channel
            s.queue[channel], s.emitted[channel] = waiting - (waiting > 0), 0
        phases = advance(phases, senders)
        if senders and (busy > s.patience or ticks == ENDLESS_TICKS):
            wrong, senders = -1, 0
    s.owed[0], s.emitted[0] = s.emitted[0], 0
    for channel in range(s.judged + 1):
        wrong |= (s.owed[channel] != 0) << channel
    s.work += ticks
    s.patience_needed = max(s.patience_needed, busy)
    s.memo_wrong[slot], s.memo_ticks[slot], s.memo_phases[slot] = wrong, ticks, phases & s.visible


@compiled
def _score_tests(s: State, tests: int, limit: float, weight_increment: float) -> float:
    """Counts only each output's first error in a test: what is right after it is mostly luck.

    Each kind of step is run only once from each state, since a board has few of them.
    """
    s.stamp += 16
    stamp, total, first = s.stamp, 0.0, 0
    for test in range(tests):
        phases = s.ticks = 0
        s.rounds_run = test + 1
        right, end = (2 << s.judged) - 1, s.test_ends[test]
        for step in range(first, end):
            row = s.step_rows[step]
            key = row << 32 | phases
            slot = (row + (phases * 0x9E3779B1 >> 24)) & MEMO_SIZE - 1
            if s.memo_stamps[slot] != stamp or s.memo_keys[slot] != key:
                s.memo_stamps[slot], s.memo_keys[slot] = stamp, key
                _run_step(s, row, phases, slot)
            phases = s.memo_phases[slot]
            s.ticks += s.memo_ticks[slot]
            s.work += step & 1
            failing = s.memo_wrong[slot] & right
            if failing:
                share = s.shares[test] * (_LAST_STEP_SHARE + (end - step) / (end - first))
                total += bit_count(failing) * s.weights[step] * share
                if total > limit:
                    return NEVER
                s.weights[step] += weight_increment
                right ^= failing
                if right <= 1:
                    break
        first = end
    return total


@compiled
def score(s: State, rounds: int, limit: float, weight_increment: float) -> float:
    """Returns the weight of the wrong signals in so many rounds, or `NEVER` past the limit.

    Each wrong signal weighs more from now on, by `weight_increment`.
    """
    survey(s)
    for channel in range(s.channels + 1):
        s.queue[channel] = s.emitted[channel] = 0
    if s.lines:
        return _score_pattern(s, rounds, limit, weight_increment)
    return _score_tests(s, rounds, limit, weight_increment)
