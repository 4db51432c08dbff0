import random

import pytest

from hre_studio import circuit
from hre_studio.circuit.simulation.engine import compile_level, simulate
from hre_studio.circuit.simulation.why import why
from tests.support.circuits import (
    chain,
    effective,
    element,
    lamp,
    level_of,
    random_circuit,
    two_switches,
    wire,
)


def told(explanation):
    """Returns the lines in reading order, each with its depth."""
    found, waiting = [], [(0, explanation.lead)]
    while waiting:
        depth, line = waiting.pop()
        found.append((depth, line.sentence))
        waiting += ((depth + 1, cause) for cause in reversed(line.causes))
    return found


@pytest.mark.parametrize(
    ("gate", "closed", "deciding"),
    [
        ("AndGate", {2}, {3}),
        ("AndGate", {2, 3}, {2, 3}),
        ("OrGate", {2}, {2}),
        ("OrGate", set(), {2, 3}),
    ],
)
def test_controlling_input_decides_alone(gate, closed, deciding):
    links = why(two_switches(gate), closed, 5).links
    assert {link.source for link in links if link.target == 4} == deciding


def test_entries_read_from_the_objective_back():
    assert told(why(two_switches("AndGate"), {2}, 5)) == [
        (0, "Bulb 5 gets 0, but must get 1."),
        (1, "And-gate 4 gives 0: 1 input is 0."),
        (2, "Switch 3 is open, so it gives 0."),
    ]


def test_dummy_wire_is_passed_over():
    level = two_switches("CovertGate", "and", "inverter", wires=(effective(2, 4), wire(3, 4)))
    explanation = why(level, {2}, 4)
    assert explanation.elements == {0, 2, 4}
    assert explanation.lead.sentence == (
        "Covert gate 4 works as inverter, and gives 0: its input is 1. It ignores 1 dummy wire."
    )


def test_splitter_lights_up_without_an_entry():
    explanation = why(circuit.loads(chain(["Splitter"])), [], 2)
    assert told(explanation) == [(0, "Bulb 2 gets 1, as it must."), (1, "Full battery 0 gives 1.")]
    assert explanation.links == {(0, 1), (1, 2)}


def test_switches_left_out_of_an_explanation_cannot_change_the_value():
    for seed in range(60):
        rng = random.Random(seed)
        level = circuit.loads(random_circuit(rng, switches=5, gates=15))
        closed = {id_ for id_ in level.switches if rng.random() < 0.5}
        id_ = rng.choice(compile_level(level).steps[-8:]).id
        explanation = why(level, closed, id_)
        assert not any(map(level.is_dummy, explanation.links)), seed
        assert {id_, *(link.source for link in explanation.links)} == explanation.elements, seed
        for _ in range(4):
            others = {s for s in level.switches if rng.random() < 0.5} - explanation.elements
            changed = simulate(level, closed & explanation.elements | others)
            assert (id_ in changed.powered) == (id_ in simulate(level, closed).powered), seed


def test_element_reached_twice_is_explained_once():
    gates = element(3, "Splitter", 300, 200), element(4, "AndGate", 400, 200)
    level = circuit.loads(lamp(*gates, wire(1, 3, 4), wire(3, 4)))
    assert told(why(level, [1], 4))[-1] == (1, "Switch 1 gives 1, as above.")


def test_faulty_level_is_explained_as_far_as_it_goes():
    level = level_of(element(0, "Inverter", 0, 0), element(1, "LightBulb", 99, 0), wire(0, 0))
    assert "loop" in why(level, [], 0).lead.sentence
    assert "lack of a wire" in why(level, [], 1).lead.sentence


def test_long_chain_does_not_recurse():
    assert told(why(circuit.loads(chain(["Inverter"] * 4000)), [], 4001))[-1][0] == 4001
