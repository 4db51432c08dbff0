from collections import Counter
from contextlib import suppress

import pytest

from hre_studio import circuit
from hre_studio.circuit.analysis.counting.symbolic import symbolic_circuit
from hre_studio.circuit.editing import edits
from hre_studio.circuit.model.structure import structural_problems
from hre_studio.circuit.repair.changes import Changes
from hre_studio.circuit.repair.repairs import RepairTarget, find_repairs
from hre_studio.core import budget
from hre_studio.core.cancel import Cancelled, never_cancel
from hre_studio.core.problems import Refusal
from tests.support import reference_analysis as plain
from tests.support.cases import CASES, needs_cases
from tests.support.circuits import codes, lamp, two_switches, wire
from tests.support.hard_circuits import multiplier

OPPOSITES = {"AndGate": "OrGate", "OrGate": "AndGate", "LightBulb": "DangerSign"}
OPPOSITES |= {"DangerSign": "LightBulb", "VCC": "GND", "GND": "VCC", "Inverter": "Splitter"}
FLAWS = {"wires-touch", "wire-through", "unroutable", "overlap", "off-canvas"}


def meets(level, goal):
    wins = plain.winners(level)
    too_many = len(wins) > (goal.most_solutions or len(wins))
    return wins and not too_many and not (goal.never_starts_solved and wins & plain.starts(level))


def retypings(level):
    for id_, element in level.elements.items():
        if element.type in OPPOSITES:
            yield edits.retype(level, id_, OPPOSITES[element.type])


def restarts(level):
    for id_ in level.switches:
        yield from (edits.set_field(level, id_, 0, state) for state in ("true", "false"))


def ailing(goal, number):
    """Small levels that are drawn cleanly, and that one changed element keeps from the goal."""
    small = (level for level in plain.bundled_puzzles() if len(level.elements) <= 20)
    variants = (variant for level in small for variant in (*retypings(level), *restarts(level)))
    found = [
        level for level in variants if not meets(level, goal) and not FLAWS & set(codes(level))
    ]
    if goal != RepairTarget():
        found = list(filter(plain.winners, found))
    assert len(found) >= number
    return found[:: len(found) // number][:number]


def test_every_edit_has_the_solutions_that_were_foreseen_for_it(each_method):
    verbs = set()
    for seed in range(8):
        level = plain.puzzle(seed, 3, 5)
        model = symbolic_circuit(level, never_cancel, also=level.elements)
        for group in Changes(level, model.steps, model.budget).by_size():
            for change in group:
                foreseen = set(model.space.first(model.wins_with(*change.steps), 8))
                for option in change.options:
                    with suppress(Refusal):
                        edited = option.edit()
                        assert not structural_problems(edited), (seed, option.label)
                        assert plain.winners(edited) == foreseen, (seed, option.label)
                        verbs.add(option.label.split()[0])
    assert verbs == {"Start", "Make", "Turn", "Put", "Remove", "Feed", "Add"}


@pytest.mark.parametrize(
    "goal",
    [RepairTarget(), RepairTarget(never_starts_solved=True), RepairTarget(most_solutions=1)],
    ids=str,
)
def test_repairs_work_and_no_simple_one_is_missed(goal):
    repaired = 0
    for level in ailing(goal, 5):
        found = find_repairs(level, goal, most=1000)
        assert found.is_complete
        repaired += bool(found.found)
        for repair in found:
            assert meets(repair.level, goal), repair.label
            assert repair.result.startswith(f"{len(plain.winners(repair.level))} solution")
            assert circuit.solve(repair.level).solutions == tuple(
                sorted(plain.winners(repair.level))
            )
            assert not FLAWS & set(codes(repair.level)), repair.label
            added = Counter(codes(repair.level)) - Counter(codes(level))
            assert added <= Counter(warning.code for warning in repair.warnings), repair.label
            assert all(part in level.elements or part in level.wires for part in repair.touches)
        warnings = [len(repair.warnings) for repair in found]
        assert warnings == sorted(warnings)
        offered = [(plain.winners(repair.level), plain.starts(repair.level)) for repair in found]
        for other in (*retypings(level), *restarts(level)):
            if meets(other, goal) and not FLAWS & set(codes(other)):
                assert (plain.winners(other), plain.starts(other)) in offered
    assert repaired >= 4


def test_repair_says_what_it_does_and_what_comes_of_it(each_method):
    first = find_repairs(two_switches("OrGate"), RepairTarget(most_solutions=1)).found[0]
    assert (first.label, first.touches) == ("Turn or-gate 4 into an and-gate", (4,))
    assert first.result == "1 solution, 2 clicks, never starts solved"
    assert first.level == two_switches("AndGate")


def test_no_more_are_given_than_were_asked_for():
    assert (
        len(find_repairs(two_switches("OrGate"), RepairTarget(most_solutions=1), most=2).found) == 2
    )


@pytest.mark.parametrize("text", [lamp(), lamp(wire(1, 9)), "time§0"])
def test_sound_or_faulty_or_empty_level_gets_no_repair(text):
    found = find_repairs(circuit.loads(text), RepairTarget(never_starts_solved=True))
    assert (found.found, found.is_complete) == ((), True)


def test_search_that_runs_out_says_so_and_keeps_what_it_has(monkeypatch):
    monkeypatch.setattr(budget, "WORK", 20_000)
    found = find_repairs(two_switches("OrGate"), RepairTarget(most_solutions=1))
    assert (len(found.found), found.is_complete) == (1, False)
    found = find_repairs(multiplier(10), RepairTarget(most_solutions=1))
    assert (found.found, found.is_complete) == ((), False)


def test_search_can_be_cancelled():
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        find_repairs(two_switches("OrGate"), RepairTarget(most_solutions=1), cancel)


@needs_cases
@pytest.mark.parametrize("name", ["Level1_random", "Level4_random"])
def test_published_low_level_can_be_kept_from_starting_solved(name):
    level = circuit.load(CASES / "reversim" / "levels" / "low" / name)
    assert circuit.solve(level).solved_at_start == 3 / 8
    first = find_repairs(level, RepairTarget(never_starts_solved=True)).found[0]
    after = circuit.solve(first.level)
    assert (after.count, after.solved_at_start) == (3, 0)
