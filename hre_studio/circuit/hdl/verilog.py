"""Reads Verilog through Yosys: a quick run shows ports and expressions, a second gives gates."""

import re
from collections.abc import Mapping
from pathlib import Path

from hre_studio import formats
from hre_studio.circuit.hdl import cells, verilog_checks, verilog_text, yosys
from hre_studio.circuit.hdl.design import Design, check_ports
from hre_studio.circuit.hdl.source import SourceLine
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted

_SYSTEM_VERILOG = re.compile(r"\b(always_comb|unique|typedef|logic(?=\s*\[|\s+\w))\b")
_MOST_PRODUCT = 1024
"""The largest product of the widths of two signals that are multiplied or divided."""


def read(
    path: Path, lines: list[SourceLine], top: str | None, encoding: str, checkpoint: Checkpoint
) -> Design:
    if top is not None and not yosys.is_plain(top):
        raise Refusal(f"{quoted(top)} is no plain name of a module.")
    lines = verilog_text.prepared(path, lines, encoding)
    code, is_system = verilog_text.code_of(lines), formats.by_name(path) is formats.SYSTEM_VERILOG
    frontend = f"verilog -defer -mem2reg -noblackbox{' -sv' * is_system}"
    job = yosys.YosysRun(frontend, lines, path.parent, checkpoint)
    choice = f"-top {top}" if top else "-auto-top"
    try:
        output, warnings = job.run(
            f"hierarchy -check {choice}; write_rtlil; delete p:*; write_json"
        )
    except Refusal as refusal:
        if "syntax" in str(refusal) and not is_system and (word := _SYSTEM_VERILOG.search(code)):
            advice = f"{quoted(word[0])} is SystemVerilog: end the file's name in .sv."
            raise Refusal(f"{refusal} {advice}") from None
        if "syntax" in str(refusal) and re.search(r"\bendprimitive\b", code):
            raise Refusal(f"{path.name} defines a primitive. Write it as a module.") from None
        raise
    rtlil, brace, rest = output.partition("\n{\n")
    modules = yosys.modules_in(brace + rest)
    name = next((key for key, module in modules.items() if "top" in module["attributes"]), None)
    if name is None:
        raise Refusal(f"{path.name} holds no module.")
    check_ports(name, *map(len, _ports(modules[name])))
    if not yosys.is_plain(name):
        raise Refusal(f"{quoted(name)} is no plain name of a module. Rename it.")
    _check_size(name, modules)
    verilog_checks.check_case_labels(lines, rtlil)
    if undeclared := verilog_checks.undeclared(warnings):
        verilog_checks.check_undeclared(job, name, undeclared)
    verilog_checks.check_ranges(warnings)
    verilog_checks.check_operands(lines, modules)
    module, warnings = job.gates(name)
    try:
        design = yosys.design_in(name, module, *_ports(module), checkpoint)
    except Refusal as refusal:  # A misspelt name is the likeliest cause, and the warnings have it.
        raise Refusal(" ".join([str(refusal), *yosys.notes_of([*undeclared])])) from None
    used = {name, *(word for key in modules for word in key.split("\\"))}
    spare = [] if top else [m for m in re.findall(r"\bmodule\s+(\w+)", code) if m not in used]
    warnings = [w for w in warnings if not re.search("tri-state|Latch inferred|memory", w.text)]
    return yosys.with_notes(design, spare, warnings)


def _ports(module: yosys.Json) -> tuple[list[cells.Port], list[cells.Port]]:
    ports: dict[str, list[cells.Port]] = {"input": [], "output": []}
    for name, wire in module["ports"].items():
        if wire["direction"] not in ports:
            raise Refusal(f"The port {quoted(name)} is inout. Make it an input or an output.")
        ports[wire["direction"]] += yosys.bits_of(name.removeprefix("\\"), wire)
    return ports["input"], ports["output"]


def _check_size(name: str, modules: Mapping[str, yosys.Json]) -> None:
    """Refuses a wide multiplier, which has few ports but takes Yosys long to turn into gates."""
    for cell in (cell for module in modules.values() for cell in module["cells"].values()):
        if cell["type"] in ("$mul", "$div", "$mod"):
            a, b = (sum(isinstance(n, int) for n in cell["connections"][pin]) for pin in "AB")
            if a * b > _MOST_PRODUCT:
                raise Refusal(f"{quoted(name)} has far too many gates for a level.")
