"""Breakpoints, Why and the exports, for levels with free channels and with tests."""

from collections import defaultdict, deque
from itertools import islice

from hre_studio import grid
from hre_studio.grid.debugging import events, vcd, why
from hre_studio.grid.debugging.obstacles import Cause
from hre_studio.grid.debugging.origins import origin
from hre_studio.grid.debugging.power_flow import HalfWire
from hre_studio.grid.model.level import CHANNELS
from hre_studio.grid.simulation.engine import INDEX
from hre_studio.grid.simulation.history import History
from hre_studio.grid.simulation.simulator import Simulator, deciding_test
from tests.support.grids import beacon, board
from tests.support.runs import relay
from tests.support.streams import (
    ECHO,
    EVERY_SECOND,
    LOOP,
    countdown,
    level_of,
    random_stream,
    random_watched,
    steps,
    stream,
)

GREEN, BLUE, RED = CHANNELS[:3]


def lost(level):
    return History(level, deciding_test(level)).to_verdict()


def random_levels(count):
    for seed in range(count):
        yield seed, level_of(random_stream(seed, slips=0.3))
        yield seed, level_of(random_watched(seed))


def sentences(reasons):
    return [reason.sentence for reason in reasons]


def test_endless_step_is_explained_by_its_loop_and_not_by_what_set_it_off():
    head, *links = why.why_verdict(lost(stream(LOOP, steps((1, 1)))))
    assert head.sentence == "A loop keeps the queue alive: cyan → blue → cyan."
    assert head.cause == Cause.ENDLESS
    assert [link.place for link in links] == [(1, 6), (1, 5)]
    assert all(link.path for link in links)


def test_step_that_is_only_long_is_not_called_a_loop():
    head, *_ = why.why_verdict(lost(stream(countdown(0, "green", "blue", "cyan"), steps((64, 0)))))
    assert head.sentence == "No loop is found: working off so much cyan takes too long."


def test_endless_pattern_names_what_keeps_it_alive_and_what_is_missing():
    reasons = why.why_verdict(lost(board(*beacon(), version=2, outputs=["red"], pattern=[["red"]])))
    assert reasons[0].sentence == "Power ticks keep the queue alive with free signals: green."
    assert reasons[-1].sentence == "1 red missing. The board has no red emitter."


def test_missing_output_is_traced_to_a_tick_of_its_own_step():
    first, *_ = why.why_verdict(lost(stream(EVERY_SECOND, steps((2, 1), (1, 1)))))
    assert (first.tick, first.cause) == (6, Cause.OFF)
    assert first.sentence.startswith("1 red missing.")


def test_surplus_leads_back_to_the_arrival_and_an_open_step_misses_nothing():
    test = {"steps": [{"in": ["green"] * 3, "out": ["red", "blue"]}]}
    history = lost(stream(ECHO, test, outputs=["red", "blue"]))
    reasons = why.why_verdict(history)
    assert [(r.tick, r.sentence[:14]) for r in reasons] == [(t, "1 red too many") for t in (3, 2)]
    [cause] = why.causes(history, reasons[0])
    assert (cause.tick, cause.sentence) == (1, "The green signal for tick 3 arrives with step 1.")


def test_input_that_is_not_active_is_explained_by_its_step():
    history = History(stream(ECHO, steps((0, 0), (1, 1)))).extended(9)
    assert sentences(why.why_missed(history, 1, GREEN)) == ["Step 1 brings no green."]
    assert sentences(why.why_active(history, 4, GREEN)) == ["Step 2 brings 1 green."]
    assert sentences(why.why_active(history, 9, GREEN)) == ["Nothing arrives after the last step."]


def test_signals_come_first_in_first_out_and_arrivals_last():
    arrivals = 0
    for seed, level in random_levels(30):
        history, queues = History(level).extended(40), defaultdict(deque)
        for state in history.states(1, 40):
            for channel in state.moment.active_channels:
                signal = origin(history, state.tick, channel)
                assert (signal.queued, signal.emitter) == queues[channel].popleft(), seed
                arrivals += not signal.emitter
            for place, sides in history.engine.powered(state.moment).items():
                queues[level.at(place).emits] += ((state.tick, HalfWire(place, s)) for s in sides)
            for channel in level.inputs:
                queues[channel] += [(state.tick, None)] * history.arrived(state)[INDEX[channel]]
    assert arrivals > 50


def test_every_lost_run_is_explained_and_every_reason_leads_on():
    endless = 0
    for seed, level in random_levels(80):
        history = lost(level)
        reasons = why.why_verdict(history)
        assert bool(reasons) == (history.verdict.outcome != "solved"), seed
        if history.verdict.outcome == "endless":
            assert reasons[0].cause == Cause.ENDLESS, seed
            endless += 1
        for reason in (*reasons[:3], *why.why_output(history, history.verdict.tick)[:2]):
            assert 0 < reason.tick <= history.verdict.tick, seed
            assert bool(why.causes(history, reason)) == reason.has_causes, seed
    assert endless > 8


def test_breakpoints_stop_at_steps_arrivals_and_queues_that_arrivals_fill():
    history = History(stream(ECHO, steps((1, 1), (0, 0), (3, 3))))

    def hits(condition):
        ticks = [0]
        while tick := events.search(history, [condition], ticks[-1], True, until=9)[1]:
            ticks.append(tick)
        return ticks[1:]

    assert hits(events.ROUND_STARTS) == [1, 4, 5]
    assert hits(events.arrives()) == hits(events.arrives(GREEN)) == [1, 5]
    assert hits(events.queue_passes(GREEN, 1)) == [5]


def test_round_of_a_pattern_starts_with_an_output():
    cells = *beacon(), *relay(1, "green", "red")
    history = History(board(*cells, version=2, outputs=["red"], pattern=[["red"], ["red"]]))
    assert events.search(history, [events.ROUND_STARTS], 2, True)[1] == 8


def test_search_agrees_with_trying_every_tick_in_both_directions():
    for seed, level in random_levels(25):
        history, channel = History(level).extended(200), level.channels[0]
        states = list(islice(Simulator(level).states(), 200))
        for condition in (events.ROUND_STARTS, events.arrives(), events.queue_passes(channel, 2)):
            ticks = [state.tick for state in states if condition.holds(history, state)]
            for start in (0, 3, 20, 150):
                after = events.search(history, [condition], start, True, until=200)[1]
                before = events.search(history, [condition], start, False)[1]
                assert after == min((t for t in ticks if t > start), default=None), seed
                assert before == max((t for t in ticks if t < start), default=None), seed


def test_table_and_waveform_have_steps_arrivals_and_what_is_due():
    level = stream(ECHO, steps((2, 2), (0, 0)))
    history = History(level).extended(grid.judge(level).tick)
    rows = (row.split("\t") for row in vcd.as_table(history, 1, 5).splitlines())
    columns = {name: "".join(values) for name, *values in zip(*rows, strict=True)}
    names = "step", "green arrived", "green emitted", "red due", "red emitted"
    assert [columns[name] for name in names] == ["11112", "20000", "00000", "22220", "01100"]
    waveform = vcd.to_vcd(history, 5).decode()
    assert all(f" {name.replace(' ', '_')} $end" in waveform for name in names)
