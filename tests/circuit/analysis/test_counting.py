import random
from itertools import islice, product

import pytest

from hre_studio import circuit
from hre_studio.circuit import analysis
from hre_studio.circuit.analysis import solutions
from hre_studio.circuit.analysis.audit import audit
from hre_studio.circuit.analysis.counting import bdd, enumeration, symbolic
from hre_studio.circuit.analysis.overview import overview
from hre_studio.circuit.analysis.phrases import percent
from hre_studio.circuit.analysis.truth_tables import (
    closed_in,
    digits,
    nonlinearity,
    row_of,
    truth_table,
)
from hre_studio.core import budget
from hre_studio.core.budget import Budget, TooComplex
from hre_studio.core.cancel import Cancelled, never_cancel
from tests.support import reference_analysis as plain
from tests.support.circuits import chain, codes, lamp, wire
from tests.support.hard_circuits import Netlist, clauses, far_pairs, multiplier, parity
from tests.support.reference_circuit import brute_force


def assert_agrees_with_brute_force(seeds):
    for seed in seeds:
        level = plain.puzzle(seed, seed % 7, 4 + seed % 9)
        expected, found = brute_force(level), circuit.solve(level)
        assert {key: getattr(found, key) for key in expected} == expected, seed
        assert found.blind_guess == expected["count"] / 2 ** len(level.switches), seed


def test_every_metric_agrees_with_brute_force(each_method):
    assert_agrees_with_brute_force(range(100))


def test_enumeration_in_small_chunks_agrees_with_brute_force(monkeypatch):
    monkeypatch.setattr(enumeration, "_CHUNK_SWITCHES", 2)
    assert_agrees_with_brute_force(range(100, 170))


def test_diagrams_that_are_combined_in_pieces_agree_with_brute_force(by_diagrams, monkeypatch):
    monkeypatch.setattr(bdd, "_PAIRS_AT_ONCE", 9)
    assert_agrees_with_brute_force(range(200, 270))


def test_both_methods_agree_beyond_one_chunk():
    for seed in range(8):
        level = plain.puzzle(seed, 19, 40, plain.PLAIN)
        start = frozenset(random.Random(seed).sample(level.switches, 9))
        assert symbolic.count_solutions(level, start, never_cancel) == enumeration.count_solutions(
            level, start, never_cancel
        )


def test_fewest_clicks_from_any_start(each_method):
    for seed in range(40):
        level = plain.puzzle(seed, 5)
        start = random.Random(seed).choice(plain.settings(level))
        closed = {id_ for id_, digit in zip(level.switches, start, strict=True) if digit == "1"}
        clicks = (sum(map(str.__ne__, start, winner)) for winner in plain.winners(level))
        assert analysis.fewest_clicks(level, closed) == min(clicks, default=None), seed


def test_faulty_level_has_no_fewest_clicks_and_no_overview():
    level = circuit.loads(lamp(wire(1, 9)))
    assert analysis.fewest_clicks(level, ()) is None
    with pytest.raises(circuit.LevelError):
        overview(level)


def test_count_is_exact_beyond_what_a_float_holds():
    found = circuit.solve(far_pairs(60))
    assert (found.count, found.min_flips, found.idle_switches) == (4**60 - 3**60, 2, ())


def test_first_solutions_of_a_hundred_switches_ascend():
    found = circuit.solve(parity(100))
    odd = (f"{row:0100b}" for row in range(2**20) if row.bit_count() % 2)
    assert (found.count, found.solved_at_start) == (2**99, 0.5)
    assert found.solutions == tuple(islice(odd, 1000))


def test_one_losing_start_among_very_many_is_no_certainty():
    net = Netlist()
    net.add("LightBulb", net.add("OrGate", *net.switches(80)))
    level = net.level()
    found = circuit.solve(level)
    assert (found.count, percent(found.solved_at_start)) == (2**80 - 1, "over 99.9%")
    assert "starts-solved" not in codes(level)


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (1e-9, "under 0.1%"), (0.375, "37.5%"), (1, "100%")]
)
def test_only_never_and_always_are_round(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize("extra", [0, 1])
def test_switches_are_counted_up_to_their_limit(extra):
    level = circuit.loads(chain(["Switch"] * (symbolic.MAX_SWITCHES + extra)))
    assert circuit.solve(level).count == (None if extra else 1)


def test_nothing_is_concluded_from_a_multiplier():
    level = multiplier(16)
    assert circuit.solve(level) == analysis.Analysis(level.switches)


def test_enumeration_counts_what_diagrams_cannot(monkeypatch):
    monkeypatch.setattr(budget, "WORK", 1000)
    monkeypatch.setattr(solutions, "QUICK_OPERATIONS", 0)
    level = multiplier(9)
    assert symbolic.count_solutions(level, frozenset(), never_cancel) is None
    products = (a * b >> 8 & 1 for a, b in product(range(512), repeat=2))
    assert circuit.solve(level).count == sum(products)


@pytest.mark.parametrize("limit", ["MAX_NODES", "MAX_OPERAND"])
def test_diagram_that_outgrows_its_room_is_too_complex(limit, by_diagrams, monkeypatch):
    monkeypatch.setattr(bdd, limit, 200)
    assert circuit.solve(multiplier(7)).count is None


def test_any_budget_gives_the_truth_or_nothing(by_diagrams, monkeypatch):
    level = plain.puzzle(3, 6, 14)
    truth = circuit.solve(level), audit(level)
    counts, audits = set(), set()
    for work in range(0, 40_000, 1000):
        monkeypatch.setattr(budget, "WORK", work)
        found = circuit.solve(level)
        assert found in (truth[0], analysis.Analysis(level.switches))
        counts.add(found.count)
        audits.add(audit(level))
    assert counts == {None, truth[0].count}
    assert audits == {None, truth[1]}


def test_operation_that_makes_no_node_is_paid_for():
    """Two interleaved sets that exclude each other only at the last switch."""
    pairs, allowance = 9, Budget(never_cancel)
    space = bdd.DiagramSpace(range(4 * pairs + 1), allowance)
    last = space.closed(4 * pairs)
    sets = [space.nothing, space.nothing]
    for first in range(2 * pairs):
        pair = space.intersection(space.closed(first), space.closed(first + 2 * pairs))
        sets[first % 2] = space.union(sets[first % 2], pair)
    a, b = space.intersection(sets[0], last), space.intersection(sets[1], space.complement(last))
    allowance.left = 10 * (a.node_count() + b.node_count())
    with pytest.raises(TooComplex):
        space.intersection(a, b)


def test_overview_can_be_cancelled_at_any_checkpoint(each_method):
    calls = []
    overview(plain.puzzle(5), lambda: calls.append(None))
    for allowed in range(0, len(calls), len(calls) // 12):
        left = iter(range(allowed))

        def checkpoint(left=left):
            if next(left, None) is None:
                raise Cancelled

        with pytest.raises(Cancelled):
            overview(plain.puzzle(5), checkpoint)  # Anew: the last level's wires are remembered.


def test_many_objectives_agree_with_brute_force(each_method):
    level = clauses(random.Random(1), 7, 16)
    assert circuit.solve(level).solutions == tuple(sorted(plain.winners(level)))


def test_rows_of_the_truth_table_agree_with_brute_force():
    for seed in range(30):
        level = plain.puzzle(seed, seed % 5)
        table = truth_table(level)
        for row, setting in enumerate(plain.settings(level)):
            got = plain.values(level, setting)
            values = {id_: rows >> row & 1 for id_, rows in table.outputs.items()}
            assert values == {id_: got[id_] for id_ in level.objectives}, seed
            assert table.wins >> row & 1 == plain.is_won(level, got)
            assert digits(row, len(table.switches)) == setting
            assert row_of(closed_in(setting, table.switches), table.switches) == row


def test_truth_table_ends_at_sixteen_switches():
    assert truth_table(parity(16)).wins.bit_count() == 32_768
    assert truth_table(parity(17)) is None


@pytest.mark.parametrize("bits", range(7))
def test_nonlinearity_is_the_distance_to_the_nearest_affine_function(bits):
    rng, rows = random.Random(bits), range(1 << bits)
    affine = [
        [((row & mask).bit_count() + constant) % 2 for row in rows]
        for mask, constant in product(rows, (0, 1))
    ]
    for _ in range(40):
        column = [rng.getrandbits(1) for _ in rows]
        nearest = min(sum(map(int.__ne__, column, function)) for function in affine)
        assert nonlinearity("".join(map(str, column))) == nearest
