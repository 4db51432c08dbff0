"""Reads espresso's tables (.pla).

ABC reads them too, but it stops at spaces inside a row and takes a table of type r for 0.
"""

import re
from collections.abc import Iterator
from itertools import accumulate

from hre_studio.circuit.hdl import cubes
from hre_studio.circuit.hdl.design import Design, check_ports
from hre_studio.circuit.hdl.source import SourceLine, statements
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, listed, quoted

_REST = {"f": "0", "fd": "0", "fr": "-", "fdr": "-", "r": "1", "dr": "1"}
"""For each type, the value of the settings that no row lists."""
_LISTED_BY = {"1": "f", "-": "d", "0": "r"}
_SYNONYMS = str.maketrans("2xX43|", "---1~ ")
_KEYWORDS = ".i", ".o", ".ilb", ".ob", ".type", ".p"
_HINTS = ".phase", ".pair", ".model", ".name"
"""They name the table or steer espresso's search, and leave the function as it is."""


def read(name: str, lines: list[SourceLine], checkpoint: Checkpoint) -> Design:
    header: dict[str, SourceLine] = {}
    body: list[SourceLine] = []
    has_ended = False
    for line in statements(lines):
        keyword, _, rest = line.text.partition(" ")
        keyword = keyword.lower()
        if keyword in (".e", ".end"):
            has_ended = True
        elif has_ended:
            raise line.refusal("this follows the .e that ends the table.")
        elif not keyword.startswith("."):
            body.append(line)
        elif keyword in header and header[keyword].text != rest:
            raise line.refusal(f"{keyword} is given for the second time.")
        elif keyword in _KEYWORDS:
            header[keyword] = line._replace(text=rest)
        elif keyword not in _HINTS:
            raise line.refusal(
                f"{quoted(keyword)} is not read. A table of 0 and 1 has {listed(_KEYWORDS)}."
            )
    kind = header[".type"].text.lower() if ".type" in header else "fd"
    if kind not in _REST:
        raise header[".type"].syntax_error(
            f"the type is {listed(_REST, 'or')}, not {quoted(kind)}."
        )
    halves = body[0].text.translate(_SYNONYMS).split() if body else []
    widths = [len(half) for half in halves] if len(halves) == 2 else [None, None]
    inputs = _width(lines[0].file, header, ".i", ".ilb", widths[0])
    outputs = _width(lines[0].file, header, ".o", ".ob", widths[1])
    check_ports(name, inputs, outputs)
    silent = {ord(value): "~" for value, letter in _LISTED_BY.items() if letter not in kind}
    rows = [r._replace(values=r.values.translate(silent)) for r in _rows(body, inputs, outputs)]
    notes = []
    if ".p" in header and (promised := _number(header[".p"])) != len(rows):
        notes.append(f"Warning: .p says {counted(promised, 'row')}, and the file has {len(rows)}.")
    names = (
        header[key].text.split() if key in header else [f"{letter}{at}" for at in range(width)]
        for key, letter, width in ((".ilb", "x", inputs), (".ob", "z", outputs))
    )
    design = Design(name, next(names), next(names), notes=notes)
    return cubes.with_logic(design, rows, _REST[kind], checkpoint)


def _number(line: SourceLine) -> int:
    if not re.fullmatch("[0-9]{1,9}", line.text):
        raise line.syntax_error(f"{quoted(line.text)} is no whole number.")
    return int(line.text)


def _width(file: str, header: dict[str, SourceLine], key: str, names: str, seen: int | None) -> int:
    named = len(header[names].text.split()) if names in header else None
    width = _number(header[key]) if key in header else named or seen
    if width is None:
        raise Refusal(f"{file} has no {key} line. A PLA table starts as in: .i 3, then .o 1.")
    if named not in (None, width):
        raise header[names].refusal(f"{names} has {counted(named or 0, 'name')} for {key} {width}.")
    return width


def _rows(body: list[SourceLine], inputs: int, outputs: int) -> Iterator[cubes.Cube]:
    """Reads the rows, which may have spaces anywhere and run over several lines."""
    shape = re.compile(f"[01-]{{{inputs}}}[01~-]{{{outputs}}}")
    expected = (
        f"a row has 0, 1 or - for {counted(inputs, 'input')}, "
        f"and then for {counted(outputs, 'output')}."
    )
    words: list[str] = []
    for line in body:
        if not words:
            first = line
        words += line.text.translate(_SYNONYMS).split()
        text = "".join(words)
        if len(text) < inputs + outputs and line is not body[-1]:
            continue
        is_split_right = len(words) == 1 or inputs in accumulate(map(len, words), initial=0)
        if not (shape.fullmatch(text) and is_split_right):
            raise first.syntax_error(expected)
        yield cubes.Cube(first, text[:inputs], text[inputs:])
        words = []
