"""Reads truth tables from CSV files, as Logic Friday and spreadsheets write them."""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from hre_studio.circuit.analysis.truth_tables import MAX_TABLE_SWITCHES, all_rows, digits
from hre_studio.circuit.hdl import cubes
from hre_studio.circuit.hdl.design import Design, check_ports
from hre_studio.circuit.hdl.source import SourceLine, require_decoded
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, listed, quoted

_DIGITS = {
    f"{digit}{decimals}{exponent}": digit
    for digit in "01"
    for decimals in ("", *(point + "0" * zeros for point in ".," for zeros in range(1, 19)))
    for exponent in ("", "e+00")
}
_VALUES = _DIGITS | {"false": "0", "true": "1"} | dict.fromkeys("x-*?d\u2013\u2014\u00d7", "-")
_WORDS = (
    *("f t", "no yes", "n y", "l h", "low high", "off on"),
    *("falsch wahr", "f w", "faux vrai", "falso verdadero", "falso vero", "onwaar waar"),
)
"""Other words for 0 and 1. A table uses one pair, so the others are free to be names."""
_DIVIDERS = "", "|", "||", ":", "=", "=>", "->", "\u2192"
_REMARKS = re.compile(r"(comment|note|remark|description)s?|", re.IGNORECASE)
_SAMPLE = 200
"""The delimiter is guessed from so many lines."""


class _Record(NamedTuple):
    line: SourceLine
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read(name: str, lines: list[SourceLine], checkpoint: Checkpoint) -> Design:
    records = _records(lines, max(",;\t|", key=lambda d: _count_values(lines[:_SAMPLE], d)))
    values = _vocabulary(records)
    start = _first_row(records, values)
    if start is None:
        raise Refusal(
            f"{lines[0].file} holds no truth table: a line of names, and then rows of 0 and 1 "
            "with commas or semicolons between them."
        )
    above = [record for record in records[:start] if sum(map(bool, record.cells)) > 1]
    header = above[-1] if above else _Record(records[start].line, [])
    require_decoded(header.line._replace(text="".join(header.cells)))
    body = [r for r in records[start:] if r.cells != header.cells and not _is_remark(r, values)]
    groups = _column_groups(header, body, values)
    columns = [column for group in groups for column in group]
    check_ports(name, len(columns) - 1, 1)
    names = [header.cell(column) or _letters(column) for column in columns]
    if repeated := [text for text, times in Counter(names).items() if times > 1]:
        raise header.line.refusal(f"two columns are named {quoted(repeated[0])}.")
    texts = []
    for record in body:
        checkpoint()
        cells = zip(map(record.cell, columns), names, strict=True)
        texts.append((record.line, "".join(_value(record.line, *cell, values) for cell in cells)))
    if len(groups) > 2:
        raise header.line.refusal(
            "empty columns stand in more than one place. Keep only the one before the outputs."
        )
    inputs = len(groups[0]) if len(groups) == 2 else _count_inputs(names, texts, checkpoint)
    rows = _split(texts, inputs)
    notes = []
    if inputs <= MAX_TABLE_SWITCHES and (left_out := _left_out(rows, inputs).bit_count()):
        notes.append(f"Outputs are 0 for the {counted(left_out, 'setting')} that no row lists.")
    design = Design(name, names[:inputs], names[inputs:], notes=notes)
    return cubes.with_logic(design, rows, "0", checkpoint)


def _records(lines: list[SourceLine], delimiter: str) -> list[_Record]:
    """Splits the lines into cells, without comments, empty rows and trailing empty cells."""
    texts = ("\n" if _is_comment(line.text, delimiter) else f"{line.text}\n" for line in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    records, start = [], 0
    try:
        for cells in reader:
            cells = [" ".join(cell.split()) for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                records.append(_Record(lines[start], cells))
            start = reader.line_num
    except csv.Error:
        raise lines[start].refusal("a cell is too long. Is a quotation mark left open?") from None
    return records


def _is_comment(text: str, delimiter: str) -> bool:
    """Tells a comment from a # that heads row numbers, and from #N/A or #REF! in a cell."""
    cell = rf'(?:N/[AV]|NV|#+|[^\s{delimiter}]+[!?])?"?\s*[{delimiter}]'
    return bool(re.match(rf'\s*"?(%|//|#(?!{cell}))', text))


def _count_values(lines: list[SourceLine], delimiter: str) -> int:
    records = _records(lines, delimiter)
    values = _vocabulary(records)
    return sum(cell.lower() in values for record in records for cell in record.cells)


def _vocabulary(records: Sequence[_Record]) -> dict[str, str]:
    """Returns what each spelling of a value stands for."""
    seen = Counter(cell.lower() for record in records for cell in record.cells)
    words = max(map(str.split, _WORDS), key=lambda pair: seen[pair[0]] + seen[pair[1]])
    if sum(seen[word] for word in words) <= sum(seen[text] for text in (*_DIGITS, "true", "false")):
        return _VALUES
    return _VALUES | dict(zip(words, "01", strict=True))


def _first_row(records: Sequence[_Record], values: Mapping[str, str]) -> int | None:
    """Finds the first row of values. A row with a typo must not pass for a heading."""
    [(usual, _)] = Counter(len(record.cells) for record in records).most_common(1) or [(0, 0)]
    for at, (_, cells) in enumerate(records):
        filled = [cell.lower() for cell in cells if cell not in _DIVIDERS]
        found = [values[cell] for cell in filled if cell in values]
        is_wide = len(cells) >= usual
        has_digit = not _DIGITS.keys().isdisjoint(filled)
        is_mostly_values = 2 * len(found) > len(filled) and (
            # Names such as X, D and F are values too, but no two names are the same.
            len(set(filled)) < len(filled) or set(found) >= {"0", "1"} or has_digit
        )
        is_all_values = len(found) == len(filled) and (at > 0 and set(found) != {"-"})
        if len(filled) > 1 and (is_mostly_values or is_all_values or (is_wide and has_digit)):
            return at
    return None


def _is_remark(record: _Record, values: Mapping[str, str]) -> bool:
    """Tells whether a row has just one cell of prose, or only dashes."""
    filled = [cell for cell in record.cells if cell]
    if all(re.fullmatch(r"[-=_+:]+", cell) for cell in filled):
        return True
    return len(filled) == 1 and not any(
        w in values for w in re.split(r"[\s,;]", filled[0].lower())[:1]
    )


def _column_groups(
    header: _Record, body: Sequence[_Record], values: Mapping[str, str]
) -> list[list[int]]:
    """Returns the columns of values, in the groups that empty columns divide them into."""
    kept: dict[int, bool] = {}
    width = max(len(record.cells) for record in (header, *body))
    check_ports(header.line.file, width // 2, 1)
    for column in range(width):
        title, cells = header.cell(column), [record.cell(column) for record in body]
        has_values = any(cell.lower() in values for cell in cells)
        if all(cell in _DIVIDERS for cell in (title, *cells)):
            kept[column] = False
        elif (not kept and _counts_rows(cells)) or (not has_values and _REMARKS.fullmatch(title)):
            continue
        elif header.cells and not title:
            record = next(record for record in body if record.cell(column))
            raise record.line.refusal(f"column {_letters(column)} has a value, but no name.")
        else:
            kept[column] = True
    return [list(group) for is_kept, group in groupby(kept, kept.get) if is_kept]


def _counts_rows(cells: Sequence[str]) -> bool:
    numbers = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,9}", cell)]
    is_binary = all(re.fullmatch("[01]+", cell) for cell in cells)
    return len(set(numbers)) == len(cells) > 2 and not is_binary


def _letters(column: int) -> str:
    """Returns a spreadsheet's name for the column."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _value(line: SourceLine, cell: str, name: str, values: Mapping[str, str]) -> str:
    if cell.lower() in values:
        return values[cell.lower()]
    if not cell.isascii() and not cell.isalpha():
        raise line._replace(text=cell).syntax_error("a cell holds 0, 1 or X.")
    found = f"holds {quoted(cell)}" if cell else "is empty"
    raise line.refusal(f"the cell for {quoted(name)} {found}. Write 0, 1, or X for don't-care.")


def _split(texts: Sequence[tuple[SourceLine, str]], inputs: int) -> list[cubes.Cube]:
    return [cubes.Cube(line, text[:inputs], text[inputs:]) for line, text in texts]


def _left_out(rows: Sequence[cubes.Cube], inputs: int) -> int:
    return all_rows(inputs) & ~reduce(or_, (cubes.settings_of(row.cube) for row in rows))


def _count_inputs(
    names: Sequence[str], texts: Sequence[tuple[SourceLine, str]], checkpoint: Checkpoint
) -> int:
    """Takes as inputs the first columns, whose every setting has a row."""
    cause = ""
    texts = [(line, text) for line, text in texts if text.strip("-")] or texts
    for inputs in range(1, min(len(names) - 1, MAX_TABLE_SWITCHES + 1) + 1):
        checkpoint()
        if left_out := _left_out(_split(texts, inputs), inputs):
            setting = digits((left_out & -left_out).bit_length() - 1, inputs)
            cause = f", since no row has {listed(map('{} = {}'.format, names, setting))}"
            inputs -= 1
            break
    if len(names) > 1 and inputs <= MAX_TABLE_SWITCHES:
        rows = _split(texts, inputs)
        if inputs == len(names) - 1:
            return inputs
        # A list of just the rows that give 1 can look like a whole table of fewer inputs.
        is_list = len({row.values[-1] for row in rows}) == 1
        if inputs > 1 and not is_list and not cubes.first_conflict(rows, checkpoint):
            return inputs
    raise Refusal(
        f"{texts[0][0].file} does not show which columns are inputs{cause}. "
        "Put the inputs first, and an empty column before the outputs, or list every setting once."
    )
