from itertools import pairwise

import pytest

from hre_studio import circuit
from hre_studio.circuit.editing import edits
from hre_studio.circuit.generation import PRESETS, generate
from hre_studio.circuit.repair.obfuscation_sites import Effect, find_sites
from hre_studio.core import budget
from tests.circuit.layout.samples import branches_without_dot, under_controls
from tests.support import reference_analysis as plain
from tests.support.circuits import chain, codes, element, lamp, text_of, two_switches, wire

LEVELS = [level for level in plain.bundled_puzzles() if len(level.elements) <= 22]


def misread(level, gate):
    look, function = level.elements[gate].fields
    wrong_guess = "or" if function == "and" else "and"
    return plain.winners(level, {gate: wrong_guess if look == "camouflaged" else look})


def site_of(place):
    """Returns the gate, and whether it has become covert and not camouflaged."""
    gate = place.touches[0]
    return gate, place.level.elements[gate].look != "camouflaged"


def test_every_place_has_the_effect_that_it_claims_and_the_best_is_first(each_method):
    verbs = set()
    for level in LEVELS:
        found = find_sites(level, most=100)
        assert found.is_complete
        ranks = []
        for place in found:
            gate, is_covert = site_of(place)
            real, apparent = plain.winners(place.level), misread(place.level, gate)
            kept = real == plain.winners(level)
            effect = Effect(len(real), len(apparent), len(real & apparent), kept)
            ranks.append(effect.rank)
            assert place.result == effect.sentence(is_covert)
            assert real not in (apparent, set())
            assert is_covert != place.label.startswith("Camouflage")
            assert set(codes(place.level)) <= {*codes(level), *(w.code for w in place.warnings)}
            assert not {"wires-touch", "wire-through", "unroutable"} & set(codes(place.level))
            assert len(branches_without_dot(place.level)) <= len(branches_without_dot(level))
            verbs.add(place.label.split()[0])
        assert ranks == sorted(ranks)
        assert len(set(map(site_of, found))) == len(ranks)
    assert verbs == {"Camouflage", "Make", "Show"}


def test_every_gate_whose_camouflage_would_matter_is_listed():
    for level in LEVELS:
        gates = (id_ for id_, e in level.elements.items() if e.type in ("AndGate", "OrGate"))
        real = plain.winners(level)
        expected = {id_ for id_ in gates if misread(edits.camouflage(level, id_), id_) != real}
        sites = map(site_of, find_sites(level, most=100))
        assert {gate for gate, is_covert in sites if not is_covert} == expected


@pytest.mark.parametrize(("name", "count"), [("low", 2), ("medium", 1)])
def test_place_is_drawn_like_a_plain_level(name, count):
    for made in generate(PRESETS[name], count, 1):
        found = find_sites(made.level, most=4).found
        assert any(place.label.startswith("Show inverter") for place in found)
        for place in found:
            level = place.level
            assert (branches_without_dot(level), under_controls(level)) == ([], [])
            runs = (run for path in circuit.route(level).paths.values() for run in pairwise(path))
            assert all(a[0] <= b[0] for a, b in runs)
            gates = [id_ for id_, e in made.level.elements.items() if e.type != "Splitter"]
            moved = {
                id_
                for id_ in gates
                if (level.elements[id_].x, level.elements[id_].y)
                != (made.level.elements[id_].x, made.level.elements[id_].y)
            }
            assert moved <= {place.touches[0]} or place.label.endswith("and tidy the level")


def test_obfuscation_that_keeps_the_puzzle_and_makes_the_player_lose_ranks_highest():
    best_first = [
        Effect(real=1, apparent=2, lucky=0, keeps_solutions=True),
        Effect(real=1, apparent=2, lucky=1, keeps_solutions=True),
        Effect(real=1, apparent=0, lucky=0, keeps_solutions=True),
        Effect(real=2, apparent=1, lucky=1, keeps_solutions=True),
        Effect(real=1, apparent=2, lucky=0, keeps_solutions=False),
    ]
    assert all(a.rank < b.rank for a, b in pairwise(best_first))


def test_place_says_what_it_does_to_a_player():
    [first] = find_sites(two_switches("AndGate"), most=1)
    assert (first.label, first.result) == (
        "Camouflage and-gate 4",
        "With the wrong guess, the level has 3 solutions, and the player wins with 1 of them.",
    )


@pytest.mark.parametrize("text", [lamp(), lamp(wire(1, 9)), "time§0"])
def test_level_without_gates_or_with_a_fault_has_no_place(text):
    found = find_sites(circuit.loads(text))
    assert (found.found, found.is_complete) == ((), True)


def test_search_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr(budget, "WORK", 20_000)
    found = find_sites(two_switches("AndGate"))
    assert (len(found.found), found.is_complete) == (1, False)


@pytest.mark.parametrize("loose", ["Switch", "Inverter", "Splitter"])
def test_loose_element_without_an_input_is_no_source_for_a_dummy_wire(loose):
    fields = ["false"] * (loose == "Switch")
    spare = element(20, loose, 500, 600, *fields)
    level = circuit.loads(text_of(*chain(["Switch", "Inverter"]).splitlines(), spare))
    assert not [problem for problem in circuit.check(level) if problem.is_error]
    assert all(20 not in site.touches for site in find_sites(level))
