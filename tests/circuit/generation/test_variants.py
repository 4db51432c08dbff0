from collections import Counter

import pytest

from hre_studio import circuit
from hre_studio.circuit.generation import Exhausted, variants
from hre_studio.core.problems import Refusal
from tests.circuit.layout.samples import gates_of
from tests.support.cases import ROOT
from tests.support.circuits import chain, codes, element, lamp, wire
from tests.support.reference_circuit import brute_force


def bundled(number):
    [path] = (ROOT / "levels" / "circuit").glob(f"{number}-*")
    return circuit.load(path)


def difficulty(level):
    facts = circuit.solve(level)
    return facts.count, facts.solved_at_start, sorted(facts.nonlinearity.values()), level.time


def stock(level):
    return Counter((gate.type, gate.fields) for gate in gates_of(level))


def texts(level):
    return [(e.x, e.y, e.fields) for e in level.elements.values() if e.type == "TextBox"]


@pytest.mark.parametrize("number", ["13", "19", "21", "23"])
def test_variants_have_the_same_gates_and_difficulty_and_other_solutions(number):
    level = bundled(number)
    made = [variant.level for variant in variants(level, 2, 0)]
    for variant in made:
        assert (stock(variant), difficulty(variant)) == (stock(level), difficulty(level))
        assert (codes(variant), texts(variant)) == (codes(level), texts(level))
    assert len({brute_force(each)["solutions"] for each in (level, *made)}) == 3


def test_fixed_switches_start_as_many_clicks_from_a_solution():
    level = bundled("09")
    assert "random" not in [level.elements[id_].state for id_ in level.switches]
    [variant] = variants(level, 1, 1)
    assert brute_force(variant.level)["min_flips"] == brute_force(level)["min_flips"] > 0


def test_seed_repeats_a_run():
    assert list(variants(bundled("08"), 1, 3)) == list(variants(bundled("08"), 1, 3))


def test_small_level_gives_the_one_variant_that_it_has():
    series = variants(circuit.loads(lamp()), 3, 0)
    variant = next(series)
    assert brute_force(variant.level)["solutions"] == ("0",)
    assert "so are bulbs and signs" in variant.message
    with pytest.raises(Exhausted, match="only 1 variant"):
        next(series)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (chain(["Inverter"]), "needs a switch"),
        (chain(["Switch", *["Inverter"] * 40]), "up to 36 gates and objectives"),
        (chain(["Inverter", "Switch"]), "switch 2 is not"),
        (lamp(element(3, "Inverter", 300, 300), wire(1, 3)), "reaches no objective"),
        (lamp(element(3, "DangerSign", 300, 300), wire(1, 3)), "No setting wins"),
    ],
    ids=["no switch", "large", "switch behind a gate", "dead gate", "unsolvable"],
)
def test_level_that_cannot_be_varied_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        variants(circuit.loads(text), 1, 0)
