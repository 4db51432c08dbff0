"""Layouts keep clear of the game's controls, and keep the switches in the order of their ids."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from hre_studio import circuit
from hre_studio.circuit.editing import edits
from hre_studio.circuit.generation import PRESETS, generate, variants
from hre_studio.circuit.layout import tidy, tidy_selection, untangle
from hre_studio.circuit.model.labels import with_labels
from hre_studio.circuit.synthesis import build
from tests.circuit.layout.samples import (
    DRAWING_CODES,
    Sketch,
    adder,
    branches_without_dot,
    is_ordered,
    puzzle,
    under_controls,
)
from tests.support.circuits import chain, codes, element, lamp, level_of, wire

QUICK = 0.15


def assert_in_view(tidied):
    assert DRAWING_CODES.isdisjoint(codes(tidied.level))
    assert under_controls(tidied.level, at_times=True) == []
    assert is_ordered(tidied.level)


def side_by_side(count):
    sketch = Sketch()
    for _ in range(count):
        sketch.add("LightBulb", sketch.switch())
    return sketch.level()


@pytest.mark.parametrize(("gates", "switches"), [(2, 2), (5, 3), (8, 4), (8, 5), (12, 3)])
def test_tidy(gates, switches):
    assert_in_view(tidy(puzzle(Random(gates), gates, switches), effort=QUICK))


@pytest.mark.parametrize(("name", "count"), [("low", 4), ("covert", 1)])
def test_generate(name, count):
    for made in generate(PRESETS[name], count, 1):
        assert_in_view(made)
        assert branches_without_dot(made.level) == []


def test_build_and_variants():
    built = build(["a & c & !(b | d)"], [])
    assert_in_view(built)
    assert_in_view(next(variants(built.level, 1, 0)))


def test_switches_on_one_battery_are_in_order():
    sketch = Sketch()
    battery = sketch.add("VCC")
    a, b, c = (sketch.add("Switch", battery, fields=["false"]) for _ in range(3))
    sketch.add("LightBulb", sketch.add("AndGate", sketch.add("OrGate", a, c), b))
    assert_in_view(tidy(sketch.level(), effort=QUICK))


@pytest.mark.parametrize("level", [adder(7), adder(30)], ids=["searched", "ladder"])
def test_switches_are_in_order_beyond_the_canvas_too(level):
    after = tidy(level, effort=0.02).level
    assert is_ordered(after)
    assert "pens" not in under_controls(after)


@pytest.mark.parametrize(
    "level", [side_by_side(11), circuit.loads(chain(["Inverter"] * 22))], ids=["tall", "wide"]
)
def test_circuit_that_just_fits_between_the_controls_is_clear_of_them(level):
    tidied = tidy(level, effort=QUICK)
    assert (tidied.is_clean, under_controls(tidied.level)) == (True, [])


def test_circuit_that_needs_every_row_still_fits():
    tidied = tidy(side_by_side(13), effort=QUICK)
    assert (tidied.is_clean, is_ordered(tidied.level)) == (True, True)


def test_covered_text_moves_as_a_paragraph_and_labels_stay():
    lines = [element(3 + n, "TextBox", 200, 50 + 25 * n, f"EN:Line {n}") for n in range(3)]
    level = with_labels(circuit.loads(lamp(*lines, element(9, "TextBox", 600, 40, "Hi"))), {1: "a"})
    assert "under-controls" in codes(level)
    after = tidy(level).level
    assert (codes(after), after.labels, after.elements[9]) == ([], {1: "a"}, level.elements[9])
    pairs = ((level.elements[id_], after.elements[id_]) for id_ in (3, 4, 5))
    assert len({(new.x - old.x, new.y - old.y) for old, new in pairs}) == 1


def test_circuit_that_needs_every_column_gets_it_and_is_said_to_be_covered():
    tidied = tidy(circuit.loads(chain(["Inverter"] * 23)), effort=QUICK)
    assert (tidied.is_clean, is_ordered(tidied.level)) == (True, True)
    assert under_controls(tidied.level)
    assert tidied.message.endswith("lies under the game's controls.")


def test_selection_comes_out_from_under_the_controls():
    level = tidy(puzzle(Random(5), 5), effort=QUICK).level
    switch, objective = level.switches[1], level.objectives[0]
    chosen = [switch, *level.sources[switch], objective]
    level = edits.change(level, chosen[:2], lambda e: replace(e, x=50 if e.type == "VCC" else 100))
    level = edits.change(level, [objective], lambda e: replace(e, x=1200, y=650))
    assert {"pens", "Confirm button"} <= set(under_controls(level))
    assert_in_view(tidy_selection(level, chosen))


def test_selected_switches_keep_their_order_where_another_would_save_a_crossing():
    level = build(["(a | c) & b"], []).level
    chosen = [id_ for switch in level.switches for id_ in (switch, *level.sources[switch])]
    assert is_ordered(tidy_selection(level, chosen).level)


def test_untangle_goes_round_on_the_side_that_is_in_view():
    ends = element(0, "VCC", 900, 100), element(1, "LightBulb", 1200, 100, rotation=2), wire(0, 1)
    in_the_way = (element(2 + n, "GND", 1050, 110 + 50 * n) for n in range(3))
    fixed = untangle(level_of(*ends, *in_the_way))
    paths = circuit.route(fixed.level).paths.values()
    assert max(y for path in paths for (_, y), _ in pairwise(path)) > 210
    assert fixed.is_clean
