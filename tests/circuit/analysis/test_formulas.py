import re

import pytest

from hre_studio import circuit
from hre_studio.circuit.analysis.formulas import MAX_LENGTH, formulas
from hre_studio.circuit.analysis.truth_tables import TruthTable, truth_table
from tests.support import reference_analysis as plain
from tests.support.circuits import chain, two_switches
from tests.support.hard_circuits import Netlist, parity


def value_of(text, level, setting, got=None):
    """Python's `~`, `&`, `|` and `^` on the lowest bit."""
    names = {f"s{id_}": int(digit) for id_, digit in zip(level.switches, setting, strict=True)}
    names |= {f"g{id_}": int(value) for id_, value in (got or {}).items()}
    return bool(eval(text.replace("!", "~"), names) & 1)


def texts(level):
    return list(formulas(level, truth_table(level)).values())


@pytest.mark.parametrize("minimised", [True, False])
def test_formula_says_what_the_objective_gets(minimised):
    abridged = 0
    for seed in range(90):
        level = plain.puzzle(seed, seed % 6, 3 + seed % 30, plain.PLAIN * 3 + plain.OBFUSCATED)
        found = formulas(level, truth_table(level) if minimised else None)
        for setting in plain.settings(level):
            got = plain.values(level, setting)
            for id_, formula in found.items():
                assert value_of(formula, level, setting, got) == got[id_], seed
        for formula in found.values():
            assert len(formula) <= MAX_LENGTH
            abridged += bool(re.search(r"g\d", formula))
    assert bool(abridged) != minimised


def test_every_function_of_three_switches_gets_a_true_and_short_formula():
    """The gates are a chain too long to write out, so the formula comes from the table."""
    net = Netlist()
    total, *others = net.switches(3)
    for other in others * 4:
        total = net.xor(total, other)
    bulb, level = net.add("LightBulb", total), net.level()
    for rows in range(256):
        text = formulas(level, TruthTable(level.switches, {bulb: rows}, rows))[bulb]
        column = [value_of(text, level, setting) for setting in plain.settings(level)]
        assert column == [bool(rows >> row & 1) for row in range(8)], text
        assert text.count("s") <= 8, text


def test_familiar_functions_look_familiar():
    assert texts(two_switches("AndGate")) == ["s2 & s3"]
    assert texts(two_switches("OrGate", wires=[])) == ["0"]
    assert texts(parity(3)) == ["s3 ^ s4 ^ s5"]
    assert texts(circuit.loads(chain(["Switch"] + ["Inverter"] * 3001))) == ["!s1"]


def test_common_switch_is_factored_out():
    net = Netlist()
    a, b, c = net.switches(3)
    pairs = (net.add("AndGate", *pair) for pair in ((a, b), (a, c), (b, c)))
    net.add("LightBulb", net.add("OrGate", *pairs))
    assert texts(net.level())[0].count("s") == 5


def test_gate_of_too_many_inputs_is_cut_short():
    net = Netlist()
    bulb = net.add("LightBulb", net.add("AndGate", *net.switches(100)))
    found = formulas(net.level(), None)[bulb]
    assert re.fullmatch(r"s100( & s1\d\d)+ & …", found)
    assert len(found) <= MAX_LENGTH
