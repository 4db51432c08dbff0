from dataclasses import replace
from itertools import count
from random import Random

import pytest

from hre_studio import circuit
from hre_studio.circuit.layout import search, tidy
from hre_studio.circuit.layout.evaluation import draw
from hre_studio.circuit.layout.placement_grid import text_box
from hre_studio.core.cancel import never_cancel
from tests.circuit.layout.samples import (
    DRAWING_CODES,
    Sketch,
    Stop,
    adder,
    logic,
    puzzle,
    scrambled,
    stop,
    study_levels,
)
from tests.support.cases import ROOT, needs_cases
from tests.support.circuits import chain, codes, element, lamp, random_circuit, wire

QUICK = 0.15
"""An effort at which the rules must hold all the same."""


def flaws(level):
    """After a trip through the file, by the checks that the user sees."""
    return DRAWING_CODES.intersection(codes(circuit.loads(circuit.dumps(level))))


def assert_well_drawn(before, tidied):
    after = tidied.level
    assert (tidied.is_clean, flaws(after)) == (True, set())
    assert logic(after) == logic(before)
    parts = {i: e for i, e in after.elements.items() if e.type not in ("Splitter", "TextBox")}
    assert all(e.x % 50 == e.y % 50 == 0 for e in parts.values())
    for id_, (_, _, sources) in logic(after).items():
        assert all(parts[source].x < parts[id_].x for source, _ in sources)
    # A signal that branches anywhere but at a splitter gets no dot.
    assert all(len(after.targets[id_]) <= 1 for id_ in parts)
    assert draw(after, never_cancel).overlaps == 0


@pytest.mark.parametrize("gates", [1, 3, 8, 12, 18])
def test_puzzle_comes_out_flawless_from_scrambled_places(gates):
    level = puzzle(Random(gates), gates)
    assert_well_drawn(level, tidy(level, effort=QUICK))


@pytest.mark.parametrize("seed", range(6))
def test_any_kind_of_element_keeps_its_logic(seed):
    level = circuit.loads(random_circuit(Random(seed), 3, 7))
    tidied = tidy(level, effort=QUICK)
    assert_well_drawn(level, tidied)
    assert circuit.solve(tidied.level) == circuit.solve(level)


@pytest.mark.parametrize("inputs", [3, 4, 5])
def test_gate_of_many_inputs(inputs):
    sketch = Sketch()
    sketch.add("LightBulb", sketch.add("AndGate", *(sketch.switch() for _ in range(inputs))))
    assert_well_drawn(sketch.level(), tidy(sketch.level(), effort=QUICK))


@needs_cases
def test_study_levels_get_no_more_crossings_than_their_designers_drew():
    drawn, tidied = [], []
    for path in study_levels():
        level = circuit.load(path)
        drawn.append(draw(level, never_cancel).crossings)
        tidied.append(tidy(scrambled(level, Random(0)), effort=QUICK))
        assert_well_drawn(level, tidied[-1])
    assert len(tidied) == 12
    assert sum(result.crossings for result in tidied) <= sum(drawn)


def test_text_stays_and_the_circuit_keeps_clear_of_it():
    level = circuit.load(ROOT / "levels" / "circuit" / "16-railway-points.txt")
    after = tidy(scrambled(level, Random(0)), effort=QUICK).level
    [text] = (e for e in level.elements.values() if e.type == "TextBox")
    assert (after.elements[text.id], after.time) == (text, level.time)
    assert all(e.y > text_box(text).bottom for e in after.elements.values() if e != text)


def test_lines_that_are_no_part_of_the_circuit_keep_their_bytes():
    extra = "nonsense", element(9, "TextBox", 610.5, 33, "Tür <b>", "zwei", rotation=1)
    text = circuit.dumps(tidy(circuit.loads(lamp(*extra).replace("\n", "\r\n"))).level)
    assert all(f"\r\n{line}\r\n" in text for line in extra)


def test_result_depends_on_the_seed_and_not_on_the_old_places():
    level = puzzle(Random(1), 8)
    first = tidy(level, effort=QUICK).level
    assert tidy(scrambled(level, Random(2)), effort=QUICK).level == first
    assert tidy(level, seed=1, effort=QUICK).level != first


def test_tidying_twice_changes_nothing():
    once = tidy(puzzle(Random(1), 8), effort=QUICK).level
    assert tidy(once, effort=QUICK).level == once


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (circuit.loads(chain(["Inverter"] * 30)), "It needs 32 columns"),
        (adder(7), "It needs"),
        (adder(30), "It needs"),
    ],
    ids=["deep", "tall", "huge"],
)
def test_circuit_that_cannot_fit_is_said_not_to_and_still_laid_out(level, cause):
    tidied = tidy(level, effort=0.02)
    assert (tidied.fits, tidied.is_clean, flaws(tidied.level)) == (False, False, {"off-canvas"})
    assert f"does not fit the canvas of 1250 x 700. {cause}" in tidied.message
    assert logic(tidied.level) == logic(level)


def test_crowded_circuit_is_squeezed_onto_the_canvas():
    assert_well_drawn(adder(4), tidy(adder(4), effort=QUICK))


def test_search_that_finds_no_room_ends_with_its_budget(monkeypatch):
    def work(budget):
        monkeypatch.setattr(search, "_WORK_ON_CANVAS", budget)
        checkpoints = count()
        tidied = tidy(puzzle(Random(5), 30), effort=QUICK, checkpoint=lambda: next(checkpoints))
        assert (tidied.fits, flaws(tidied.level)) == (False, {"off-canvas"})
        assert "No room was found" in tidied.message
        return next(checkpoints)

    assert work(20_000) < work(500_000)


def test_many_wires_that_have_room_fit_the_canvas():
    sketch = Sketch()
    for _ in range(6):
        signal = sketch.switch()
        for _ in range(9):
            signal = sketch.add("Inverter", signal)
        sketch.add("LightBulb", signal)
    assert tidy(sketch.level(), effort=QUICK).is_clean


@pytest.mark.parametrize("text", ["time§0\n", element(0, "TextBox", 600, 300, "Hello")])
def test_level_without_a_circuit_stays(text):
    level = circuit.loads(text)
    assert tidy(level) == replace(tidy(level), level=level, fits=True, flaws=0)


def test_structural_error_is_raised():
    with pytest.raises(circuit.LevelError):
        tidy(circuit.loads(lamp(wire(1, 9))))


def test_progress_rises_to_one_and_the_work_can_be_cancelled():
    level, shares = puzzle(Random(0), 5), []
    tidy(level, effort=QUICK, progress=shares.append)
    assert (shares, shares[0], shares[-1]) == (sorted(shares), 0, 1)
    with pytest.raises(Stop):
        tidy(level, checkpoint=stop)
