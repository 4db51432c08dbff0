"""Writes a level as the text of a grid file: one cell or step a line, without defaults."""

import json
from collections.abc import Iterable, Mapping

from hre_studio.grid.model.level import Cell, Level, Module, Place, StreamTest, in_row_order

FORMAT = "hre-grid"
VERSION = 2
"""The newest version. A level that uses none of its keys is written as version 1."""


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def write(level: Level) -> str:
    blank = Level()
    version = VERSION if level.inputs or level.notes or level.outputs is not None else 1
    members = {"format": compact(FORMAT), "version": compact(version)}
    for key in ("title", "hint", "width", "height", "inputs", "outputs"):
        if getattr(level, key) != getattr(blank, key):
            members[key] = compact(getattr(level, key))
    if level.tests is None:
        members["pattern"] = one_a_line(map(compact, level.lines))
    else:
        members["tests"] = one_a_line(map(_test, level.tests))
    if level.repetitions != blank.repetitions:
        members["repetitions"] = compact(level.repetitions)

    stock = [f"{compact(item)}: {limit}" for item, limit in level.stock.items()]
    cells = [compact(_entry(place, level.cells[place])) for place in in_row_order(level.cells)]
    for invalid in level.invalid_entries:
        if invalid.stock_name is None:
            cells.append(invalid.json)
        else:
            stock.append(f"{compact(invalid.stock_name)}: {invalid.json}")
    if stock:
        members["stock"] = "{" + ", ".join(stock) + "}"
    if cells:
        members["cells"] = one_a_line(cells)
    if level.notes:
        notes = ({"x": x, "y": y, "text": level.notes[x, y]} for x, y in in_row_order(level.notes))
        members["notes"] = one_a_line(map(compact, notes))
    return top_level(members)


def top_level(members: Mapping[str, str]) -> str:
    """Lays out a file's top level, given the JSON of each value."""
    return "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in members.items()) + "\n}\n"


def one_a_line(entries: Iterable[str], indent: str = "  ") -> str:
    body = ",\n".join(f"{indent}  {entry}" for entry in entries)
    return f"[\n{body}\n{indent}]" if body else "[]"


def _test(test: StreamTest) -> str:
    steps = ({"in": step.inputs, "out": step.outputs} for step in test.steps)
    lines = (compact({key: line for key, line in step.items() if line}) for step in steps)
    hidden = '"hidden": true, ' if test.hidden else ""
    return f'{{{hidden}"steps": {one_a_line(lines, "    ")}}}'


def _entry(place: Place, cell: Cell) -> dict[str, object]:
    toggle = cell.toggle
    optional = {
        "module": cell.module != Module.WIRE and cell.module,
        "wires": cell.wires,
        "channel": cell.channel,
        "outputs": cell.outputs,
        "toggle": toggle and {"channel": toggle.channel, **({} if toggle.on else {"on": False})},
        "rotator": cell.rotator and {"channel": cell.rotator},
        "locked": cell.locked,
    }
    return {"x": place[0], "y": place[1]} | {key: value for key, value in optional.items() if value}
