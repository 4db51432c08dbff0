"""Reads BLIF through Yosys, which is stricter than the format in places and laxer in others."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from hre_studio.circuit.hdl import cells, yosys
from hre_studio.circuit.hdl.design import Design, check_ports
from hre_studio.circuit.hdl.source import SourceLine, statements
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, quoted, suggestion

_LOGIC = ".names", ".subckt", ".gate", ".latch", ".conn", ".barbuf", ".blackbox"
_NOT_LOGIC = re.compile(
    r"\.(area|delay|wire(_load_slope)?|(default_)?(max_)?(in|out)put_(arrival|required|drive|load)"
    r"|and_gate_delay|cycle|clock(_event)?|attr|param|cname)"
)


@dataclass
class _Model:
    start: SourceLine
    ports: dict[str, list[str]] = field(default_factory=lambda: {".inputs": [], ".outputs": []})
    body: list[SourceLine] = field(default_factory=list)


def read(path: Path, lines: list[SourceLine], top: str | None, checkpoint: Checkpoint) -> Design:
    models = _models(path, lines)
    if not models:
        raise Refusal(f"{path.name} holds no model.")
    if top is not None and top not in models:
        raise Refusal(f"{path.name} has no model {quoted(top)}. {suggestion(top, models)}")
    parts = (line.text.split() for model in models.values() for line in model.body)
    used = {words[1] for words in parts if words[0] in (".subckt", ".gate") and words[1:]}
    name, *spare = [top] if top else [name for name in models if name not in used] or [*models]
    inputs, outputs = ([*dict.fromkeys(names)] for names in models[name].ports.values())
    check_ports(name, len(inputs), len(outputs))
    # The name of the top model becomes part of Yosys's script.
    alias = name if yosys.is_plain(name) else "top.model"
    text: list[SourceLine] = []
    for key, model in models.items():
        head = [f".model {alias if key == name else key}"]
        head += (" ".join([keyword, *names]) for keyword, names in model.ports.items())
        text += [*(model.start._replace(text=t) for t in head), *model.body]
        text.append(model.start._replace(text=".end"))
    job = yosys.YosysRun("blif -sop", text, path.parent, checkpoint)
    module, warnings = job.gates(alias)
    # Newer versions of Yosys lose the order of a model's ports.
    nets = {key.removeprefix("\\"): wire["bits"][0] for key, wire in module["ports"].items()}
    ins, outs = (
        [cells.Port(n, nets[n.removeprefix("\\")]) for n in ns] for ns in (inputs, outputs)
    )
    design = yosys.design_in(name, module, ins, outs, checkpoint)
    return yosys.with_notes(design, spare, warnings)


def _models(path: Path, lines: list[SourceLine]) -> dict[str, _Model]:
    """Reads the models, without timing and don't-cares. The first .model and .end are optional."""
    models: dict[str, _Model] = {}
    model, is_skipping, inputs, value = None, False, None, ""
    for line in statements(lines):
        keyword, *words = line.text.split()
        if keyword == ".model" or not models:
            name = words[0] if keyword == ".model" and words else path.stem
            if name in models:
                raise line.refusal(f"there is a model {quoted(name)} already.")
            model = models[name] = _Model(line)
            is_skipping, inputs = False, None
        if keyword == ".end":
            model = None
        elif model is None:
            raise line.refusal("this follows an .end, and belongs to no model.")
        elif is_skipping or keyword in (".model", ".exdc"):
            is_skipping = keyword != ".model"
        elif not keyword.startswith("."):
            if inputs is None:
                raise line.syntax_error("a line starts with a command, such as .inputs or .names.")
            model.body.append(row := _row(line, inputs))
            if (value := value or row.text[-1]) != row.text[-1]:
                raise line.refusal("the rows of one table must all end in 1, or all in 0.")
        elif keyword in model.ports:
            model.ports[keyword] += words
        elif keyword in _LOGIC:
            inputs, value = len(words) - 1 if keyword == ".names" and words else None, ""
            model.body.append(line)
        elif not _NOT_LOGIC.fullmatch(keyword):
            raise line.syntax_error(f"the command {quoted(keyword)} is not read.")
    return models


def _row(line: SourceLine, inputs: int) -> SourceLine:
    *cube, value = line.text.split()
    if not re.fullmatch(f"[01-]{{{inputs}}} [01]", text := f"{''.join(cube)} {value}"):
        raise line.syntax_error(
            f"a row of this table has 0, 1 or - for {counted(inputs, 'input')}, and then 0 or 1."
        )
    return line._replace(text=text.strip())
