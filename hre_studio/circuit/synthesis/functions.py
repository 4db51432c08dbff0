"""Reads the functions that a user types: expressions and truth tables."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any

from hre_studio.circuit.analysis.tables import column_digits
from hre_studio.circuit.synthesis.builder import Builder
from hre_studio.circuit.synthesis.network import Network
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, listed, quoted, shortened

if TYPE_CHECKING:
    from lark import Lark, ParseTree

MAX_SWITCHES = 16
"""The game tries every setting when it loads a level."""
MAX_OBJECTIVES = 64
MAX_CHARACTERS = 4000
"""Of an expression."""

_GRAMMAR = r"""
    ?either: differ ("|" differ)*
    ?differ: both ("^" both)*
    ?both: operand ("&" operand)*
    ?operand: NAME -> name | /[01]/ -> constant | /[!~]/ operand -> inverse | "(" either ")"
    NAME: /[^\W\d]\w*/
    %ignore /\s+/
"""
_TABLE = re.compile(r"\s*\d[\s_]*\d[\d\s_]*")
_OPERATORS = "& (and), | (or), ^ (xor) and ! (not)"


class FunctionError(Refusal):
    """`index` counts the functions from 0, bulbs first. `column` counts characters from 1."""

    def __init__(self, label: str, index: int, column: int | None, reason: str) -> None:
        super().__init__(f"{label}, column {column}: {reason}" if column else f"{label}: {reason}")
        self.index, self.column, self.reason = index, column, reason


@dataclass(frozen=True, slots=True)
class Functions:
    variables: tuple[str, ...]
    """In the order of the switches. The first is the highest digit of a setting."""
    tables: tuple[str, ...]
    """For each function, bulbs first: a digit for each setting, ascending."""
    as_typed: Network = field(repr=False)
    """The expressions, gate for gate. In place of a truth table stands an empty battery."""

    @property
    def solutions(self) -> int:
        wanted = tuple("1" if is_bulb else "0" for is_bulb in self.as_typed.bulbs)
        return sum(row == wanted for row in zip(*self.tables, strict=True))


@dataclass(frozen=True, slots=True)
class _Typed:
    label: str
    index: int
    text: str

    def error(self, offset: int | None, reason: str) -> FunctionError:
        return FunctionError(self.label, self.index, None if offset is None else offset + 1, reason)


def parse(bulbs: Sequence[str], dangers: Sequence[str]) -> Functions:
    """Quick enough for each keystroke. Raises `FunctionError` if one function is at fault."""
    labels = [
        f"{noun} {number}"
        for noun, texts in (("Bulb", bulbs), ("Danger sign", dangers))
        for number in range(1, len(texts) + 1)
    ]
    if not 0 < len(labels) <= MAX_OBJECTIVES:
        raise Refusal(f"Give a function for 1 to {MAX_OBJECTIVES} bulbs and danger signs.")
    tables: dict[_Typed, str] = {}
    trees: dict[_Typed, ParseTree] = {}
    functions = [_Typed(labels[i], i, text) for i, text in enumerate([*bulbs, *dangers])]
    for typed in functions:
        if _TABLE.fullmatch(typed.text):
            tables[typed] = _table(typed)
        else:
            trees[typed] = _tree(typed)
    variables = _with_those_of_tables(_names(trees), tables)
    builder = Builder(len(variables))
    outputs = [
        _wired(trees[f], variables, builder) if f in trees else builder.empty for f in functions
    ]
    network = builder.network(outputs, [f.index < len(bulbs) for f in functions])
    digits = [
        tables.get(typed) or column_digits(rows, len(variables))
        for typed, rows in zip(functions, network.tables(), strict=True)
    ]
    return Functions(variables, tuple(digits), network)


def _table(typed: _Typed) -> str:
    if stray := re.search(r"[^01\s_]", typed.text):
        raise typed.error(stray.start(), "A truth table has only the digits 0 and 1.")
    digits = re.sub(r"[\s_]", "", typed.text)
    if len(digits) > 1 << MAX_SWITCHES:
        raise typed.error(None, f"The truth table is for more than {MAX_SWITCHES} switches.")
    if len(digits).bit_count() != 1:
        more = 1 << len(digits).bit_length()
        raise typed.error(
            None,
            f"The truth table has {len(digits):,} digits. It needs one for each setting of the "
            f"switches: {more // 2:,} or {more:,}, say.",
        )
    return digits


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="either", parser="lalr", lexer="basic")


def _tree(typed: _Typed) -> "ParseTree":
    from lark import UnexpectedCharacters, UnexpectedToken

    text = typed.text
    if len(text) > MAX_CHARACTERS:
        reason = f"An expression has at most {MAX_CHARACTERS:,} characters."
        raise typed.error(MAX_CHARACTERS, reason)
    if not text.strip():
        raise typed.error(0, "Type an expression such as a & !b, or a truth table such as 0110.")
    try:
        return _parser().parse(text)
    except UnexpectedCharacters as error:
        reason = f"{quoted(error.char)} means nothing here. The operators are {_OPERATORS}."
        raise typed.error(error.pos_in_stream, reason) from None
    except UnexpectedToken as error:
        offset = len(text.rstrip()) if error.token.type == "$END" else error.token.start_pos
        raise typed.error(offset, _why(str(error.token), "NAME" in error.expected)) from None


def _why(found: str, wants_operand: bool) -> str:
    """`found` is empty at the end of the text."""
    if wants_operand:
        where = f"before {quoted(found)}" if found else "at the end"
        return f"A name, a ! or a ( is missing {where}."
    if found == ")":
        return "This ) closes no bracket."
    if not found:
        return "A ) is missing at the end."
    return f"An operator is missing before {quoted(found)}. The operators are {_OPERATORS}."


def _names(trees: Mapping[_Typed, "ParseTree"]) -> set[str]:
    names: set[str] = set()
    for typed in trees:
        for token in _parser().lex(typed.text):
            if token.type == "NAME":
                names.add(str(token))
            if len(names) > MAX_SWITCHES:
                name = quoted(str(token))
                reason = f"{name} is one variable too many. The limit is {MAX_SWITCHES}."
                raise typed.error(token.start_pos, reason)
    return names


def _name_order(name: str) -> tuple[list[str | int], str]:
    """Alphabetical, with x2 before x10."""
    pieces = re.split(r"(\d+)", name.casefold())
    return [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)], name


def _with_those_of_tables(names: set[str], tables: Mapping[_Typed, str]) -> tuple[str, ...]:
    """A table is about the expressions' variables, or else about a, b, c and so on."""
    letters = ascii_lowercase[: max(map(len, tables.values()), default=1).bit_length() - 1]
    variables = tuple(sorted(letters if names <= set(letters) else names, key=_name_order))
    for typed, digits in tables.items():
        if len(digits) != 1 << len(variables):
            about = listed(map(shortened, variables))
            raise typed.error(
                None,
                f"The truth table has {len(digits):,} digits, but the other functions are about "
                f"{about}, which takes {counted(1 << len(variables), 'digit')}.",
            )
    return variables


def _wired(tree: "ParseTree", variables: Sequence[str], builder: Builder) -> int:
    signals: dict[int, int] = {}
    joints = {"both": builder.both, "either": builder.either, "differ": builder.differ}
    for node in tree.iter_subtrees():
        last: Any = node.children[-1]
        if node.data == "name":
            signal = variables.index(last)
        elif node.data == "constant":
            signal = builder.full if last == "1" else builder.empty
        elif node.data == "inverse":
            signal = builder.inverse(signals[id(last)])
        else:
            # Pair by pair: a balanced tree needs fewer columns of the canvas than a chain.
            row, join = [signals[id(child)] for child in node.children], joints[node.data]
            while len(row) > 1:
                row = [*map(join, row[::2], row[1::2]), *row[len(row) // 2 * 2 :]]
            [signal] = row
        signals[id(node)] = signal
    return signals[id(tree)]
