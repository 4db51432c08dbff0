"""The formats that need no Yosys: ISCAS netlists, espresso's tables and CSV files."""

import random
import re
from itertools import product

import pytest

from hre_studio import circuit
from hre_studio.circuit import hdl
from hre_studio.core.problems import Refusal
from tests.circuit.hdl.designs import tables
from tests.support.commands import call, written

pytestmark = pytest.mark.usefixtures("no_layout")

TABLE = "A,B,Y,Z\n0,0,1,0\n0,1,0,0\n1,0,1,0\n1,1,1,1\n"
PORTS = "INPUT(a)\nINPUT(b)\nOUTPUT(y)\n"
SPELLINGS = {
    "plain": TABLE,
    "semicolons": "sep=;\r\n" + TABLE.replace(",", ";").replace("\n", "\r\n"),
    "tabs": TABLE.replace(",", "\t"),
    "title": "\ufeffPump control,,,\n\nInputs,,Outputs,\n" + TABLE + ",,,\nChecked in May\n",
    "words": TABLE.replace("0", "FALSCH").replace("1", "WAHR"),
    "decimals": TABLE.replace("0", "0.0").replace("1", "1.00E+00"),
    "units": TABLE.replace("Z\n", "Z\n-,-,-,-\n"),
    "open row": TABLE + "X,X,X,X\n",
    "row numbers": "#,A,B,Y,Z\n0,0,0,1,0\n1,0,1,0,0\n2,1,0,1,0\n3,1,1,1,1\n",
    "Logic Friday": "% Only the rows with a 1\nA,B,,Y,Z\nX,0,,1,0\n1,1,,1,1\n",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spreadsheet_reads_the_same_however_it_is_saved(name, tmp_path):
    imported = hdl.import_hdl(written(tmp_path / "a.csv", SPELLINGS[name]))
    assert tables(imported) == ["1011", "0001"]
    assert list(imported.level.labels.values()) == ["A", "B", "Y", "Z"]


READ = {
    "xor.bench": (PORTS + "INPUT(c)\ny = XOR(a, b, c)", "01101001"),
    "order.bench": ("input(9)\ninput(2)\noutput(1)\n1 = nor(9, 5) # x\r5 = NOT(2)", "0100"),
    "wide.bench": (PORTS + "INPUT(c)\ny = XNOR(a, b, c, a, a)", "10010110"),
    "lut.bench": (PORTS + "y = LUT 0x2 (a, b)", "0010"),
    "overlap.pla": (".i 2\n.o 2\n1- 10\n-1 01\n.e", "0011 0101"),
    "spaces.pla": (".i 2\n.o 1\n1 0 | 1", "0010"),
    "off-set.pla": (".i 2\n.o 1\n.type r\n01 0", "1011"),
    "both-sets.pla": (".i 2\n.o 1\n.type fr\n01 0\n11 1", ".0.1"),
}


@pytest.mark.parametrize("name", READ)
def test_file_gives_its_function(name, tmp_path):
    text, expected = READ[name]
    assert re.fullmatch(expected, " ".join(tables(hdl.import_hdl(written(tmp_path / name, text)))))


@pytest.mark.parametrize("keep_gates", [False, True])
def test_random_cubes_give_their_union(keep_gates, tmp_path):
    rng = random.Random(1)
    for _ in range(10):
        cubes = ["".join(rng.choices("01-", k=4)) for _ in range(rng.randint(1, 5))]
        path = written(tmp_path / "a.pla", ".i 4\n.o 1\n" + "".join(f"{c} 1\n" for c in cubes))
        union = re.compile("|".join(cubes).replace("-", "."))
        expected = "".join("01"[bool(union.match("".join(s)))] for s in product("01", repeat=4))
        assert tables(hdl.import_hdl(path, keep_gates=keep_gates)) == [expected]


REFUSED = {
    "misspelt.bench": (PORTS + "y = AND(a, c)", "'c' is driven by nothing"),
    "gate.bench": (PORTS + "y = NANDD(a, b)", "line 4: 'NANDD' is no known gate"),
    "clock.bench": (PORTS + "y = DFF(a)", "'y' comes from a flip-flop"),
    "twice.bench": (PORTS + "y = NOT(a)\ny = NOT(b)", "'y' is driven more than once"),
    "short.pla": (".i 3\n.o 1\n10 1\n", "line 3: syntax error"),
    "dash.pla": (".i 2\n.o 1\n1\u2013 1\n", "line 3: the en dash"),
    "wide.pla": (".i 999999999\n.o 1\n", "the limit is 200"),
    "conflict.csv": ("A,B,,Y\n0,X,,1\n0,1,,0", "line 3: this row makes 'Y' 0, but line 2"),
    "failed.csv": ("A,B,,Y\n#DIV/0!,0,,1\n1,1,,1", "line 2: the cell for 'A' holds '#DIV/0!'"),
    "missing.csv": ("A,B,,Y\n0,0,,1\n#N/A,1,,1", "line 3: the cell for 'A' holds '#N/A'"),
    "gap.csv": ("A,B,,Y\n0,0,,1\n0,1,,", "line 3: the cell for 'Y' is empty"),
    "part.csv": ("A,B,C,Y\n0,0,1,1\n0,1,0,1\n1,0,0,1", "does not show which columns are inputs"),
    "prose.csv": ("name,age\nAda,36\n", "holds no truth table"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_typo_is_refused_with_the_cause(name, tmp_path):
    text, cause = REFUSED[name]
    with pytest.raises(Refusal, match=cause):
        hdl.import_hdl(written(tmp_path / name, text))


def test_convert_takes_an_encoding_and_stores_the_names(tmp_path):
    source, target = tmp_path / "a.csv", tmp_path / "a.txt"
    source.write_bytes("Tür;Licht\n0;1\n1;0\n".encode("windows-1252"))
    assert "not UTF-8" in call("convert", source, target).stderr
    assert not target.exists()
    assert call("convert", source, target, "--encoding", "windows-1252").exit_code == 0
    assert list(circuit.load(target).labels.values()) == ["Tür", "Licht"]


def test_export_names_ports_by_the_labels_that_verilog_allows(tmp_path):
    path = written(tmp_path / "a.csv", "door open,wire,v[1],,y); //\n1,1,1,,1")
    text = hdl.to_verilog(hdl.import_hdl(path).level, "x")
    ports = re.findall(r"^  (?:in|out)put (.*?),?$", text, re.MULTILINE)
    assert re.fullmatch(r"door_open switch_\d+ v_1 bulb_\d+", " ".join(ports))
