from itertools import combinations, product
from random import Random

import pytest

from hre_studio import circuit
from hre_studio.circuit.synthesis import build, parse, synthesise
from hre_studio.circuit.synthesis.levels import level_of
from hre_studio.core.problems import Refusal
from tests.circuit.layout.samples import Stop, gates_of, stop
from tests.support.circuits import codes
from tests.support.reference_circuit import brute_force


def bare(*bulbs):
    """Not laid out, which is quicker."""
    return level_of(synthesise(parse(bulbs, [])))


def tables(level):
    return list(brute_force(level)["outputs"].values())


def fewest_gates(most):
    """For each function that so many gates can make. Tries every circuit, with no shortcut."""
    switches = bytes((0b00001111, 0b00110011, 0b01010101))
    fewest, circuits = dict.fromkeys((0, 255, *switches), 0), {switches}
    for gates in range(1, most + 1):
        grown = set()
        for signals in circuits:
            made = {signal ^ 255 for signal in signals}
            made.update([new for a, b in combinations(signals, 2) for new in (a & b, a | b)])
            fewest |= dict.fromkeys(made.difference(fewest), gates)
            if gates < most:
                new_signals = made.difference(signals, (0, 255))
                grown.update(bytes(sorted((*signals, new))) for new in new_signals)
        circuits = grown
    return fewest


def test_all_256_functions_are_right_and_have_the_fewest_gates():
    fewest = fewest_gates(7)
    for table in range(256):
        level = bare(f"{table:08b}")
        assert tables(level) == [f"{table:08b}"]
        gates = gates_of(level)
        assert len(gates) == fewest.get(table, 8)
        shapes = {(gate.type, len(level.sources[gate.id])) for gate in gates}
        assert shapes <= {("AndGate", 2), ("OrGate", 2), ("Inverter", 1)}


def test_clumsy_expression_gets_the_fewest_gates_too():
    assert len(gates_of(bare("a & b & c | a & b & !c | a & !b & c"))) == 2


@pytest.mark.parametrize(("switches", "objectives"), [(1, 2), (2, 3), (3, 2), (4, 1)])
def test_random_tables_are_built_right(switches, objectives):
    rng = Random(switches)
    wanted = ["".join(rng.choices("01", k=1 << switches)) for _ in range(objectives)]
    assert tables(bare(*wanted)) == wanted


def test_objectives_share_gates():
    total, carry = "a ^ b ^ c", "a & b | a & c | b & c"
    apart = len(gates_of(bare(total))) + len(gates_of(bare(carry)))
    together = bare(total, carry)
    assert tables(together) == ["01101001", "00010111"]
    assert len(gates_of(together)) <= 9 < apart


def test_ids_ascend_with_names_then_with_bulbs_and_signs_as_given():
    built = build(["z & !m", "a"], ["m | a", "z"])
    level = built.level
    settings = list(product((0, 1), repeat=3))
    functions = (
        lambda a, m, z: z & ~m,
        lambda a, m, z: a,
        lambda a, m, z: m | a,
        lambda a, m, z: z,
    )
    assert tables(level) == ["".join(str(f(*s)) for s in settings) for f in functions]
    types = [level.elements[id_].type for id_ in level.objectives]
    assert types == ["LightBulb", "LightBulb", "DangerSign", "DangerSign"]
    assert "are a, m and z." in built.message


@pytest.mark.parametrize(
    ("function", "problems"),
    [
        ("00010111", []),
        ("a", []),
        ("00", ["unsolvable", "idle-switch"]),
        ("0011", ["idle-switch"]),
        ("1", []),
    ],
)
def test_result_is_drawn_cleanly_and_survives_its_file(function, problems):
    built = build([function], [])
    assert built.is_clean
    assert codes(circuit.loads(circuit.dumps(built.level))) == problems


def test_same_functions_give_the_same_level():
    assert build(["a ^ b"], ["a & c"]) == build(["a ^ b"], ["a & c"])


def test_function_that_needs_too_many_gates_is_refused():
    with pytest.raises(Refusal, match="limit of 500 gates"):
        build(["".join(Random(0).choices("01", k=1 << 13))], [])


def test_build_can_be_cancelled():
    with pytest.raises(Stop):
        build(["a ^ b ^ c ^ d"], [], checkpoint=stop)
