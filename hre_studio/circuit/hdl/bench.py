"""Reads ISCAS netlists (.bench).

ABC reads them too, but it aborts on an xor of three and takes a misspelt net for 0.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from hre_studio.circuit.hdl.cells import Net, NetlistCell, Port, design_of
from hre_studio.circuit.hdl.design import Design, check_ports
from hre_studio.circuit.hdl.source import SourceLine, statements
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.wording import counted, quoted, suggestion

_NAME = r"[^\s(),=]+"
_PORT = re.compile(rf"(INPUT|OUTPUT) ?\( ?({_NAME}) ?\) ?;?", re.IGNORECASE)
_GATE = re.compile(
    rf"({_NAME}) ?= ?(\w+)(?: 0x([0-9a-f]+))? ?(?:\( ?({_NAME}(?: ?, ?{_NAME})*)? ?\))? ?;?",
    re.IGNORECASE,
)
_ALIASES = {"BUFF": "BUF", "INV": "NOT", "NXOR": "XNOR"}
_CONSTANTS = {"GND": "0", "VDD": "1"}
_KINDS = "AND", "NAND", "OR", "NOR", "XOR", "XNOR", "NOT", "BUF", "DFF", "LUT", *_CONSTANTS
_MOST_LUT_INPUTS = 12


def read(name: str, lines: list[SourceLine], checkpoint: Checkpoint) -> Design:
    numbers = count()
    nets: dict[str, int] = defaultdict(numbers.__next__)
    ports: dict[str, dict[str, Port]] = {"INPUT": {}, "OUTPUT": {}}
    gates = []
    for line in statements(lines):
        if port := _PORT.fullmatch(line.text):
            ports[port[1].upper()][port[2]] = Port(port[2], nets[port[2]])
        elif gate := _GATE.fullmatch(line.text):
            gates.append((line, gate))
        else:
            raise line.syntax_error("a line is INPUT(a), OUTPUT(y), or a gate, as y = AND(a, b).")
    inputs, outputs = ([*declared.values()] for declared in ports.values())
    check_ports(name, len(inputs), len(outputs))
    cells: list[NetlistCell] = []
    for line, gate in gates:
        checkpoint()
        sources = [nets[source] for source in re.findall(_NAME, gate[4] or "")]
        kind = _ALIASES.get(gate[2].upper(), gate[2].upper())
        if kind not in _KINDS:
            raise line.refusal(f"{quoted(gate[2])} is no known gate. {suggestion(kind, _KINDS)}")
        most = {"NOT": 1, "BUF": 1, "LUT": _MOST_LUT_INPUTS}.get(kind, len(sources))
        if len(sources) > most or bool(sources) == (kind in _CONSTANTS):
            raise line.refusal(f"{gate[2]} cannot have {counted(len(sources), 'input')}.")
        if (kind == "LUT") != bool(gate[3]) or int(gate[3] or "0", 16) >> (1 << len(sources)):
            raise line.syntax_error("a LUT has one bit for each setting, as y = LUT 0x8 (a, b).")
        if kind == "LUT":
            cells += _lookup(int(gate[3], 16), sources, nets[gate[1]], numbers)
        elif kind in _CONSTANTS:
            cells.append(NetlistCell("BUF", [_CONSTANTS[kind]], nets[gate[1]]))
        else:
            cells.append(NetlistCell(kind, sources, nets[gate[1]]))
    names: dict[Net, str] = {net: text for text, net in nets.items()}
    return design_of(name, inputs, outputs, cells, names, checkpoint)


def _lookup(
    table: int, sources: list[int], output: int, numbers: Iterator[int]
) -> Iterator[NetlistCell]:
    """Expands a look-up table of ABC, whose first input is the lowest bit of a row's number."""
    rows: list[Net] = [str(table >> row & 1) for row in range(1 << len(sources))]
    for source in sources:
        pairs = zip(rows[::2], rows[1::2], strict=True)
        choices = [NetlistCell("MUX", (source, *pair), next(numbers)) for pair in pairs]
        yield from choices
        rows = [cell.output for cell in choices]
    yield NetlistCell("BUF", rows, output)
