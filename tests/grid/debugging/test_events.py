import random

import pytest

from hre_studio.core.cancel import Cancelled
from hre_studio.grid.debugging.events import (
    POWER_TICK,
    ROUND_STARTS,
    active,
    emits,
    powered,
    queue_passes,
    search,
    switches,
    turns,
)
from hre_studio.grid.model.level import Channel
from hre_studio.grid.simulation.engine import INDEX, NOTHING, Engine
from hre_studio.grid.simulation.history import History
from tests.support.grids import beacon, board
from tests.support.runs import cascade, growing, seeded, stepped

FAR = 10**9
LAST = 90


def ticks_by_condition(level, rng):
    """By the rules' words, from each state and the one before it."""
    states, engine = stepped(level, LAST), Engine(level)
    channel, place = rng.choice(level.channels), rng.choice(sorted(level.cells))
    index, cell = INDEX[channel], level.at(place)
    depth = rng.randint(0, max(state.queue[index] for state in states))
    rules = {
        emits(): lambda _, now: now.emitted != NOTHING,
        emits(channel): lambda _, now: now.emitted[index],
        active(channel): lambda old, _: old.queue[index],
        POWER_TICK: lambda old, _: old.queue == NOTHING,
        ROUND_STARTS: lambda old, now: any(now.emitted) and old.emissions % len(level.lines) == 0,
        powered(place): lambda _, now: place in engine.powered(now.moment),
        turns(place): lambda old, now: old.moment.turns(cell) != now.moment.turns(cell),
        switches(place): lambda old, now: old.moment.is_on(cell) != now.moment.is_on(cell),
        queue_passes(channel, depth): lambda old, now: old.queue[index] <= depth < now.queue[index],
    }
    return {
        condition: {t for t in range(1, LAST + 1) if rule(states[t - 1], states[t])}
        for condition, rule in rules.items()
    }


@pytest.mark.parametrize("find_repetition", [True, False])
def test_search_agrees_with_trying_every_tick_in_both_directions(find_repetition):
    for seed in range(80):
        level, rng = seeded(seed), random.Random(seed)
        holding = ticks_by_condition(level, rng)
        new = History(level, find_repetition=find_repetition)
        old = new.extended(LAST)
        for conditions in (*([one] for one in holding), rng.sample(list(holding), 3)):
            ticks = set().union(*map(holding.get, conditions))
            start, lowest = rng.choice([0, rng.randint(0, LAST)]), rng.choice([None, 20])
            history = rng.choice([new, old, old])
            longer, found = search(history, conditions, start, True, until=LAST)
            assert found == min((t for t in ticks if t > start), default=None), (seed, conditions)
            assert longer.knows(found or 0)
            _, found = search(history, conditions, LAST - start, False, until=lowest)
            earlier = (t for t in ticks if (lowest or 1) <= t < LAST - start)
            assert found == max(earlier, default=None), (seed, conditions)


def test_repetition_answers_never():
    assert search(History(growing()), [POWER_TICK, emits(Channel.RED)], 1, True)[1] is None


def test_growing_queue_is_found_to_pass_a_large_depth_from_either_side():
    deep = [queue_passes(Channel.BLUE, FAR)]
    assert search(History(growing()), deep, 0, True)[1] == FAR + 1
    assert search(History(growing()), deep, 10**18, False)[1] == FAR + 1
    assert search(History(growing()), deep, FAR + 1, True)[1] is None


def test_search_back_from_a_far_tick_reaches_the_ticks_before_the_repetition():
    assert search(History(growing()), [POWER_TICK], FAR, False)[1] == 1


def test_round_that_is_longer_than_the_period_is_found():
    history = History(board(*beacon(), pattern=[["green"]] * 50))
    assert search(history, [ROUND_STARTS], FAR + 1, True)[1] == FAR + 101
    assert search(history, [ROUND_STARTS], FAR + 1, False)[1] == FAR - 99


def test_nothing_is_found_without_a_condition_a_pattern_or_a_cell():
    history = History(growing(pattern=[]))
    for conditions in ([], [ROUND_STARTS], [powered((9, 0)), powered((-1, 0)), turns((7, 7))]):
        assert search(history, conditions, 0, True)[1] is None


def test_search_of_a_run_that_does_not_repeat_reports_and_can_be_cancelled():
    reached = []

    def checkpoint():
        if len(reached) > 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        search(History(cascade(12)), [POWER_TICK], 1, True, checkpoint, reached.append)
    assert reached == sorted(reached)


def test_conditions_differ_as_values_and_in_words():
    conditions = ticks_by_condition(seeded(1), random.Random(1))
    assert len({condition.words for condition in conditions}) == 9
    assert queue_passes(Channel.BLUE, 1000).words == "The blue queue passes 1,000"
    assert queue_passes(Channel.BLUE, 1) == queue_passes(Channel.BLUE, 1)
