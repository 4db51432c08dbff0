"""Reads the functions that a user types, and finds the variables that they share."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase

from hre_studio.circuit.analysis.truth_tables import column_digits
from hre_studio.circuit.synthesis.builder import Builder
from hre_studio.circuit.synthesis.network import Network
from hre_studio.circuit.synthesis.notation.expressions import build_expression
from hre_studio.circuit.synthesis.notation.juxtaposition import with_products
from hre_studio.circuit.synthesis.notation.source import (
    MAX_SWITCHES,
    FunctionText,
    read_heading,
)
from hre_studio.circuit.synthesis.notation.tables import DONT_CARE, TypedTable, read_table
from hre_studio.circuit.synthesis.notation.tokens import Token, tokens_of
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, listed, quoted, shortened

MAX_OBJECTIVES = 64


@dataclass(frozen=True, slots=True)
class Functions:
    """Holds the parsed functions of all objectives, as truth tables over shared variables."""

    variables: tuple[str, ...]
    """In the order of the switches. The first is the highest digit of a setting."""
    tables: tuple[str, ...]
    """For each function, bulbs first: 0, 1 or `DONT_CARE` for each setting, ascending."""
    names: tuple[str, ...]
    """For each function, what stands before its `=`, if anything."""
    are_named: bool
    """Whether the user named the variables, which tables alone do not."""
    as_typed: Network = field(repr=False)
    """The expressions, gate for gate. In place of a truth table stands an empty battery."""

    @property
    def solutions(self) -> range:
        """Returns the numbers of winning settings that the don't-cares leave possible."""
        wanted = tuple("1" if is_bulb else "0" for is_bulb in self.as_typed.bulbs)
        rows = list(zip(*self.tables, strict=True))
        losing = sum(any(map(_misses, row, wanted)) for row in rows)
        return range(rows.count(wanted), len(rows) - losing + 1)


def _misses(digit: str, wanted: str) -> bool:
    return digit not in (wanted, DONT_CARE)


def parse(bulbs: Sequence[str], dangers: Sequence[str]) -> Functions:
    """Parses the functions, quickly enough for each keystroke. May raise `FunctionError`."""
    labels = [
        f"{noun} {number}"
        for noun, texts in (("Bulb", bulbs), ("Danger sign", dangers))
        for number in range(1, len(texts) + 1)
    ]
    if not 0 < len(labels) <= MAX_OBJECTIVES:
        raise Refusal(f"Give a function for 1 to {MAX_OBJECTIVES} bulbs and danger signs.")
    sources = [read_heading(labels[i], i, text) for i, text in enumerate([*bulbs, *dangers])]
    tables = {source: table for source in sources if (table := read_table(source))}
    expressions = with_products({s: tokens_of(s) for s in sources if s not in tables})
    names = _names(sources, expressions)
    variables = _with_those_of_tables(names, tables)
    builder, switches = Builder(len(variables)), {name: at for at, name in enumerate(variables)}
    outputs = [
        builder.empty if s in tables else build_expression(s, expressions[s], switches, builder)
        for s in sources
    ]
    network = builder.network(outputs, [source.index < len(bulbs) for source in sources])
    digits = [
        _digits(s, tables[s], variables) if s in tables else column_digits(rows, len(variables))
        for s, rows in zip(sources, network.tables(), strict=True)
    ]
    return Functions(variables, tuple(digits), tuple(s.name for s in sources), bool(names), network)


def _names(
    sources: Sequence[FunctionText], expressions: Mapping[FunctionText, Sequence[Token]]
) -> set[str]:
    names: set[str] = set()
    outputs = {source.name: source for source in sources if not source.declared}
    for source in sources:
        used = [(t.value, t.start) for t in expressions.get(source, ()) if t.kind == "NAME"]
        for name, offset in [*used, *((name, None) for name in source.declared)]:
            names.add(name)
            if len(names) > MAX_SWITCHES:
                reason = f"{quoted(name)} is one variable too many. The limit is {MAX_SWITCHES}."
                raise source.error(offset, reason)
            if name in outputs:
                readings = f"the output of {outputs[name].label.lower()}", "a switch"
                fix = "Write that function out here, or rename one of the two."
                raise source.ambiguity(offset, quoted(name), *readings, fix=fix)
    return names


def _name_order(name: str) -> tuple[str, str]:
    """Sorts alphabetically, with x2 before x10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold()), name


def _with_those_of_tables(
    names: set[str], tables: Mapping[FunctionText, TypedTable]
) -> tuple[str, ...]:
    """Returns all variables. A table that lists none has the others', or a, b, c, …"""
    sizes = (table.switches for source, table in tables.items() if not source.declared)
    letters = ascii_lowercase[: max(sizes, default=0)]
    return tuple(sorted(letters if names <= set(letters) else names, key=_name_order))


def _digits(source: FunctionText, table: TypedTable, variables: Sequence[str]) -> str:
    own = source.declared or variables
    if table.switches > len(own) or (not table.others and table.switches < len(own)):
        whose = "it is" if source.declared else "the other functions are"
        about, rows = f"{whose} about {listed(map(shortened, own))}", 1 << len(own)
        if not table.others:
            has = f"The truth table has {len(table.rows):,} digits"
            raise source.error(None, f"{has}, but {about}, which takes {counted(rows, 'digit')}.")
        has = f"The list needs {counted(table.switches, 'variable')}"
        raise source.error(None, f"{has}, but {about}.")
    digits, own_rows = table.digits(len(own)), [0]
    for name in variables:
        weight = 1 << len(own) - 1 - own.index(name) if name in own else 0
        own_rows = [row + added for row in own_rows for added in (0, weight)]
    return "".join(digits[row] for row in own_rows)
