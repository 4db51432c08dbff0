"""The cause of an unsolvable level, and the agreement of Reasoning with Why."""

import re
from functools import cache
from random import Random

from hre_studio import circuit
from hre_studio.circuit.analysis.reasoning.conflicts import conflict_of
from hre_studio.circuit.analysis.reasoning.walkthrough import StepKind, reason
from hre_studio.circuit.analysis.truth_tables import closed_in
from hre_studio.circuit.model.graph import reach
from hre_studio.circuit.simulation.why import why
from tests.support import reference_analysis as plain
from tests.support.circuits import chain, element, lamp, only, wire
from tests.support.commands import call, written


@cache
def levels():
    return [plain.puzzle(seed, 1 + seed % 4, 3 + seed % 9) for seed in range(400)]


def unsolvable():
    return [(seed, level) for seed, level in enumerate(levels()) if not plain.winners(level)]


def can_meet(level, objectives, forced=None):
    """`forced` maps elements to the value that they give in place of their own."""
    taken_for = {id_: "VCC" if value else "GND" for id_, value in (forced or {}).items()}
    cut = (line for line in circuit.dumps(level).splitlines() if not feeds(line, taken_for))
    level = circuit.loads("\n".join(cut)) if forced else level
    return any(
        all(got[id_] == (level.elements[id_].type == "LightBulb") for id_ in objectives)
        for got in (plain.values(level, s, taken_for) for s in plain.settings(level))
    )


def feeds(line, ids):
    return "onnection" in line and int(line.split("§")[2]) in ids


def is_to_blame(level, id_, objective):
    """It never changes, and the objective could be met if it gave the other value."""
    value, *others = {plain.values(level, setting)[id_] for setting in plain.settings(level)}
    if level.elements[id_].type == "Switch" and not others:
        level = circuit.loads(circuit.dumps(level).replace(f"§{id_}§Switch", f"§{id_}§OrGate"))
    return not others and can_meet(level, [objective], {id_: not value})


def test_cause_is_a_minimal_set_of_objectives_or_the_first_stuck_element(each_method):
    sizes = set()
    for seed, level in unsolvable():
        found = conflict_of(level)
        sizes.add(len(found.objectives))
        assert not can_meet(level, found.objectives), seed
        assert all(can_meet(level, set(found.objectives) - {o}) for o in found.objectives), seed
        if len(found.objectives) > 1:
            assert all(can_meet(level, [id_]) for id_ in level.objectives), seed
            continue
        assert is_to_blame(level, found.stuck, *found.objectives), seed
        wires = (w for w in level.wires if w.target == found.stuck and not level.is_dummy(w))
        assert not any(is_to_blame(level, w.source, *found.objectives) for w in wires), seed
    assert sizes >= {1, 2}


def test_solvable_level_has_no_cause():
    assert all(conflict_of(level) is None for level in levels()[:50] if plain.winners(level))


def test_problem_and_reasoning_point_only_at_the_cause():
    for seed, level in unsolvable():
        found, steps = conflict_of(level), reason(level).steps
        assert (steps[-1].kind, steps[-1].elements) == (StepKind.CAUSE, found.elements), seed
        feeding = reach(found.objectives, level.sources)
        assert all(id_ in feeding for step in steps for id_ in step.elements), seed
        if seed < 100:
            problem = only(level, "unsolvable")
            assert (problem.subjects, found.sentence in problem.message) == (found.elements, True)


def test_solve_names_objectives_that_exclude_each_other(tmp_path):
    file = written(tmp_path / "a.txt", lamp(element(3, "DangerSign", 400, 300), wire(1, 3)))
    assert "Bulb 2 and danger sign 3 cannot both get what they must" in call("solve", file).stdout


def test_long_chain_is_followed_to_its_battery():
    level = circuit.loads(chain(["Switch"] + ["Inverter"] * 4000).replace("VCC", "GND"))
    assert conflict_of(level).stuck == 0


def told_by_why(level, closed, id_):
    sentence = why(level, closed, id_).lead.sentence
    return re.search(r"(?:gives|gets|passes on) ([01])", sentence)[1] == "1"


def test_what_reasoning_states_as_a_fact_why_tells_under_every_setting():
    facts = 0
    for seed, level in enumerate(levels()):
        for step in reason(level).steps:
            fact = re.search(r"(?:so it|and) gives ([01])\.$", step.sentence)
            for setting in plain.settings(level) if fact else ():
                told = told_by_why(level, closed_in(setting, level.switches), step.elements[0])
                assert told == (fact[1] == "1"), (seed, step.sentence)
                facts += 1
    assert facts > 20


def test_why_tells_the_values_of_each_step_that_leads_to_a_solution():
    for seed, level in enumerate(levels()[:150]):
        found, rng = reason(level), Random(seed)
        wins = [plain.values(level, setting) for setting in plain.winners(level)]
        for index, step in enumerate(found.steps):
            shown = found.setting_at(index)
            assert step.closed.items() <= shown.items(), seed
            closed = {s for s in level.switches if shown.get(s, rng.random() < 0.5)}
            if step.kind is not StepKind.CONTRADICTION and any(
                step.values.items() <= got.items() for got in wins
            ):
                told = {id_: told_by_why(level, closed, id_) for id_ in step.values}
                assert told == step.values, (seed, step.sentence)
