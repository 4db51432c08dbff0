"""The bit-parallel score, held against the one that runs tick by tick."""

import random
from dataclasses import replace

import pytest

from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.solver.kernel.bit_parallel import estimate
from hre_studio.grid.solver.kernel.fitting import fit_part
from hre_studio.grid.solver.kernel.parts import change_part
from hre_studio.grid.solver.kernel.scoring import NEVER, score
from hre_studio.grid.solver.kernel.state import is_in_stock, own_count, plain_state, put
from hre_studio.grid.solver.kernel.trace import record_trace
from hre_studio.grid.solver.kernel.wiring import change_wiring
from hre_studio.grid.solver.packing import Packing
from hre_studio.grid.solver.task import SearchTask, bare_puzzle
from tests.support.emitting import won_level
from tests.support.solving import asking


def traced(level, rng):
    packing, s = Packing(SearchTask(bare_puzzle(level), {})), plain_state()
    packing.fill(s)
    for place, cell in zip(s.free, packing.pack(own_cells(level)), strict=False):
        put(s, place, cell)
    s.random, s.rounds = rng.getrandbits(60) | 1, min(s.all_rounds, 8)
    s.channels_tried, s.is_traced = s.judged, True
    s.shares[:8] = [rng.random() for _ in range(8)]
    s.weights[:200] = [1 + rng.random() for _ in range(200)]
    record_trace(s)
    return s


def test_estimate_that_calls_itself_exact_is_the_score():
    rng, exact = random.Random(3), []
    for _ in range(60):
        s = traced(won_level(rng, most_lines=6), rng)
        for _ in range(30):
            rng.choice([change_part, change_wiring, fit_part])(s)
            guess = estimate(s, NEVER)
            exact.append(s.is_exact)
            if not s.is_exact:
                record_trace(s)
                guess = estimate(s, NEVER)
                assert s.is_exact == s.is_trace_whole
            if s.is_exact:
                assert guess == pytest.approx(score(s, s.rounds, NEVER, 0.0))
    assert 1000 < sum(exact) < len(exact)


def test_run_too_long_for_the_trace_is_estimated_from_its_beginning():
    s = traced(asking("|".join(["0 0 0 0 0 0 0"] * 12)), random.Random(0))
    assert 0 < estimate(s, NEVER) < score(s, s.rounds, NEVER, 0.0)
    assert not s.is_exact


def test_greedy_move_keeps_to_the_stock():
    stock = {"toggle": 0, "rotator": 1, "receiver": 1, "emitter": 2}
    level = replace(asking("0|1|0 1"), stock=stock)
    s, sizes = traced(level, random.Random(0)), set()
    for _ in range(300):
        if own_count(s) < 2 and is_in_stock(s):
            change_part(s)
        if is_in_stock(s):
            fit_part(s)
            assert is_in_stock(s)
            sizes.add(own_count(s))
        else:
            s = traced(level, random.Random(s.random))
    assert max(sizes) > 2
