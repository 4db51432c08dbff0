"""Writes what a circuit really computes as a module of Verilog's gate primitives."""

import re
from collections.abc import Iterator

from hre_studio.circuit.engine import Step, compile_level
from hre_studio.circuit.level import Level
from hre_studio.circuit.records import GATES, Element, Type
from hre_studio.circuit.structure import require_sound

_ONE, _ZERO = "1'b1", "1'b0"
_LONGEST_NAME = 100
_HEADER = (
    "// A switch is 1 when it is closed.",
    "// The level is solved when every bulb is 1 and every danger sign is 0.",
)


def to_verilog(level: Level, name: str) -> str:
    """The module is level_NAME. Raises `LevelError` for a structural error."""
    require_sound(level)
    # The prefix keeps any name clear of Verilog's keywords.
    module = "_".join(["level", *re.findall("[A-Za-z0-9]+", name[:_LONGEST_NAME])])
    ports = [f"  input switch_{id_}" for id_ in level.switches]
    ports += (f"  output {_port(level.elements[id_])}" for id_ in level.objectives)
    body = (f"  {statement}" for statement in _statements(level))
    return "\n".join(
        [*_HEADER, f"module {module} (", ",\n".join(ports), ");", *body, "endmodule\n"]
    )


def _port(objective: Element) -> str:
    return f"{'bulb' if objective.type == Type.BULB else 'danger'}_{objective.id}"


def _statements(level: Level) -> Iterator[str]:
    nets: dict[int, str] = {}
    gates = []
    for step in compile_level(level).steps:
        element = level.elements[step.id]
        inputs = [nets[source] for source in step.inputs] or [_ONE if step.needs_all else _ZERO]
        if step.is_switch and inputs == [_ONE]:
            nets[step.id] = f"switch_{step.id}"
        elif step.is_switch or element.type in GATES:
            nets[step.id] = net = f"n{step.id}"
            inputs += [f"switch_{step.id}"] * step.is_switch
            primitive = _primitive(step, len(inputs))
            gates.append(f"{primitive} g{step.id} ({net}, {', '.join(inputs)});{_remark(element)}")
            yield f"wire {net};"
        else:
            nets[step.id] = inputs[0]
    yield from gates
    yield from (f"assign {_port(level.elements[id_])} = {nets[id_]};" for id_ in level.objectives)


def _primitive(step: Step, inputs: int) -> str:
    if inputs == 1:
        return "not" if step.inverted else "buf"
    return "and" if step.needs_all or step.is_switch else "or"


def _remark(element: Element) -> str:
    if element.look is None:
        return ""
    return "  // camouflaged" if element.look == "camouflaged" else f"  // shown as {element.look}"
