import random
from itertools import product

from hre_studio import circuit
from hre_studio.circuit.analysis.reasoning import walkthrough
from hre_studio.circuit.analysis.reasoning.deduction import (
    ConstraintGraph,
    InferenceRule,
    PartialAssignment,
)
from hre_studio.circuit.analysis.reasoning.walkthrough import MAX_STEPS, StepKind, reason
from tests.support import reference_analysis as plain
from tests.support.circuits import chain, effective, element, lamp, level_of, two_switches, wire
from tests.support.hard_circuits import clauses, parity


def levels():
    yield from (plain.puzzle(seed, seed % 6, 3 + seed % 12) for seed in range(120))
    yield from (clauses(random.Random(seed), 4, 4 + seed % 9) for seed in range(20))


def facts(step):
    levers = {("closed", id_): value for id_, value in step.closed.items()}
    return {*step.values.items(), *levers.items()}


def facts_of_winners(level):
    for setting in plain.winners(level):
        pairs = zip(level.switches, setting, strict=True)
        levers = {("closed", id_): digit == "1" for id_, digit in pairs}
        yield {*plain.values(level, setting).items(), *levers.items()}


def test_forced_values_hold_in_every_solution_of_their_case():
    seen = set()
    for index, level in enumerate(levels()):
        in_case = [list(facts_of_winners(level))]
        for step in reason(level).steps:
            seen.add((step.kind, step.depth > 0))
            if step.kind is StepKind.CASE:
                supposed = [w for w in in_case[step.depth - 1] if facts(step) <= w]
                in_case[step.depth :] = [supposed]
            elif step.kind is StepKind.CONTRADICTION:
                assert not in_case[step.depth], index
            else:
                assert all(facts(step) <= winner for winner in in_case[step.depth]), index
    assert len(seen) == 2 * len(StepKind) - 2


def test_cases_end_in_every_solution_exactly_once():
    for index, level in enumerate(levels()):
        found, reached = reason(level), []
        for step in found.steps:
            if step.kind is StepKind.SOLUTION:
                known = {id_: f"{closed:d}" for id_, closed in step.closed.items()}
                reached += map("".join, product(*(known.get(s, "01") for s in level.switches)))
        assert sorted(reached) == sorted(plain.winners(level)), index
        ends = sum(step.kind in (StepKind.SOLUTION, StepKind.CONTRADICTION) for step in found.steps)
        assert found.case_distinctions == ends - 1, index


def fewest_cases(network, state, gates):
    """Tries every order of cases, with no pruning and no memory."""
    if any(found.rule is InferenceRule.CONFLICT for found in network.deduce(state, gates)):
        return 0
    return min(
        (
            1 + sum(fewest_cases(network, state.assuming(bit, v), gates) for v in (True, False))
            for bit in {choice.bit for choice in state.choices()}
        ),
        default=0,
    )


def test_no_other_choice_of_cases_needs_fewer():
    counts = set()
    for seed in range(120):
        level = plain.puzzle(seed, 4, 6, plain.PLAIN)
        network, state, found = (
            ConstraintGraph(level, level.objectives),
            PartialAssignment(),
            reason(level),
        )
        if found.case_distinctions and plain.winners(level):
            for id_ in level.objectives:
                state.learn(network.net[id_], level.elements[id_].type == "LightBulb")
            for gate in network.gates:
                if not gate.inputs:
                    state.learn(gate.output, level.elements[gate.id].type == "VCC")
            assert found.is_fewest
            assert found.case_distinctions == fewest_cases(network, state, network.gates), seed
            counts.add(found.case_distinctions)
    assert counts >= {1, 2, 3}


def test_and_gate_needs_no_case():
    found = reason(two_switches("AndGate"))
    assert [step.sentence for step in found.steps] == [
        "Every full battery gives 1.",
        "Bulb 5 must get 1, so and-gate 4 must give 1.",
        "And-gate 4 must give 1, so switch 2 and switch 3 must give 1.",
        "Switch 3 must give 1, so it must be closed.",
        "Switch 2 must give 1, so it must be closed.",
        "This wins: switches 2 and 3 closed.",
    ]
    assert found.summary == "Working back through this circuit needs no guess."


def test_or_gate_needs_one_case():
    found = reason(two_switches("OrGate"))
    assert [step.sentence for step in found.steps if step.kind is StepKind.SOLUTION] == [
        "This wins: switch 2 closed; switch 3 either way.",
        "This wins: switch 3 closed; switch 2 open.",
    ]
    assert (found.case_distinctions, found.is_fewest) == (1, True)


def test_unsolvable_level_ends_in_a_contradiction_and_its_cause():
    *_, last, cause = reason(circuit.loads(lamp().replace("VCC", "GND"))).steps
    assert cause.sentence.endswith("Bulb 2 never gets 1, because empty battery 0 feeds switch 1.")
    assert last.sentence == "Switch 1 must give 1, but it has no power and gives 0."


def test_covert_gate_is_taken_for_what_it_is():
    wires = [effective(2, 4), wire(3, 4)]
    found = reason(two_switches("CovertGate", "and", "inverter", wires=wires))
    assert found.steps[-1].closed == {2: False}
    assert "what they really are" in found.summary


def test_level_without_an_objective_has_no_steps():
    assert reason(level_of(element(0, "VCC", 0, 0))).steps == ()


def test_count_that_is_not_proved_least_says_at_most(monkeypatch):
    monkeypatch.setattr(walkthrough, "PLANNING", 0)
    found = reason(two_switches("OrGate"))
    assert (found.case_distinctions, found.is_fewest) == (1, False)
    assert "at most 1 guess" in found.summary


def test_long_reasoning_is_cut_off_without_a_count():
    for level in (parity(30), circuit.loads(chain(["Switch"] + ["Inverter"] * 2000))):
        found = reason(level)
        assert (len(found.steps), found.case_distinctions) == (MAX_STEPS, None)
        assert not found.is_fewest
