from random import Random

import pytest

from hre_studio import circuit
from hre_studio.circuit.hdl import to_verilog
from tests.circuit.hdl.designs import needs_yosys, proves_equal
from tests.support.cases import ROOT
from tests.support.circuits import effective, lamp, random_circuit, two_switches, wire
from tests.support.commands import written
from tests.support.reference_circuit import brute_force


def is_proved(level, folder):
    """Against a module that only looks up the truth tables of the plain reference."""
    tables = list(brute_force(level)["outputs"].values())
    switches = len(level.switches)
    lookups = ", ".join(f"t{at}[s]" for at in range(len(tables)))
    written(
        folder / "gold.v",
        f"module gold (input [1:{switches}] s, output [1:{len(tables)}] o);\n"
        + "".join(f"wire [0:{len(t) - 1}] t{at} = {len(t)}'b{t};\n" for at, t in enumerate(tables))
        + f"assign o = {{{lookups}}};\nendmodule\n",
    )
    return proves_equal(folder, to_verilog(level, "x"), "gold.v", ([switches], [len(tables)]))


@needs_yosys
@pytest.mark.parametrize("seed", range(8))
def test_any_kind_of_gate_is_proved_equal(seed, tmp_path):
    assert is_proved(circuit.loads(random_circuit(Random(seed), 4, 10, 6)), tmp_path)


@needs_yosys
@pytest.mark.parametrize("number", ["06", "12", "24"])
def test_empty_batteries_and_switches_behind_gates_are_proved_equal(number, tmp_path):
    [path] = (ROOT / "levels" / "circuit").glob(f"{number}-*")
    assert is_proved(circuit.load(path), tmp_path)


def test_covert_gate_is_written_as_what_it_does():
    level = two_switches("CovertGate", "and", "inverter", wires=[wire(2, 4), effective(3, 4)])
    assert "not g4 (n4, switch_3);  // shown as and" in to_verilog(level, "x")


@pytest.mark.parametrize(
    ("name", "module"), [("module", "level_module"), ("01 Tür;", "level_01_T_r"), ("", "level")]
)
def test_any_name_gives_a_plain_module_name(name, module):
    assert f"\nmodule {module} (\n" in to_verilog(circuit.loads(lamp()), name)


def test_level_with_a_structural_error_is_refused():
    with pytest.raises(circuit.LevelError):
        to_verilog(circuit.loads(lamp(wire(1, 9))), "x")
