"""Parses an expression's tokens, and builds its gates."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import lark

from hre_studio.circuit.synthesis.builder import Builder
from hre_studio.circuit.synthesis.notation.precedence import Operator, binds_first, reach_of_not
from hre_studio.circuit.synthesis.notation.source import FunctionText
from hre_studio.circuit.synthesis.notation.tokens import CLOSING, ENDS_OPERAND, OPERATORS, Token
from hre_studio.core.wording import quoted

_GRAMMAR = """
    ?expression: chain
        | chain QUESTION expression COLON expression -> ternary
        | chain IF chain ELSE expression -> conditional
    ?chain: factor (OPERATOR factor)*
    ?factor: NOT factor -> inverse | operand
    ?operand: NAME -> name
        | CONSTANT -> constant
        | operand PRIME -> primed
        | OPEN expression CLOSE -> group
        | OPERATOR OPEN expression (COMMA expression)+ CLOSE -> call
    %declare NAME CONSTANT OPERATOR NOT PRIME OPEN CLOSE COMMA QUESTION COLON IF ELSE
"""


class _Part(NamedTuple):
    """Holds the signal of a subexpression, and its span in the text."""

    signal: int
    start: int
    end: int


def build_expression(
    source: FunctionText, tokens: Sequence[Token], switches: Mapping[str, int], builder: Builder
) -> int:
    """Builds the expression's gates and returns its signal. Deep nesting takes no recursion."""
    tree, wiring = _tree(source, tokens), _Wiring(source, switches, builder)
    parts: dict[int, _Part] = {}
    for node in tree.iter_subtrees():
        children: list[Any] = node.children
        args = [parts[id(c)] if id(c) in parts else tokens[int(c)] for c in children]
        signal = getattr(wiring, node.data)(*args)
        parts[id(node)] = _Part(signal, args[0].start, args[-1].end)
    return parts[id(tree)].signal


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_GRAMMAR, start="expression", parser="lalr", lexer="basic")


def _tree(source: FunctionText, tokens: Sequence[Token]) -> lark.ParseTree:
    """Parses the tokens into a tree whose leaves are indexes into them."""
    if not tokens:
        raise source.error(0, "Type an expression such as a & !b, or a truth table such as 0110.")
    parser, end = _parser().parse_interactive(), len(source.text.rstrip())
    wants_operand, tree = True, None
    for index, token in enumerate([*tokens, Token("$END", "", end, end)]):
        if wants_operand and token.kind == "OPERATOR" and not _is_call(tokens, index):
            raise source.error(token.start, _why(tokens[:index], token))
        try:
            tree = parser.feed_token(lark.Token(token.kind, str(index)))
        except lark.UnexpectedToken:
            raise source.error(token.start, _why(tokens[:index], token)) from None
        wants_operand = token.kind not in ENDS_OPERAND
    assert isinstance(tree, lark.Tree)
    return tree


def _is_call(tokens: Sequence[Token], index: int) -> bool:
    opens = any(token.kind == "OPEN" for token in tokens[index + 1 : index + 2])
    return opens and tokens[index].typed.isalpha()


def _why(before: Sequence[Token], token: Token) -> str:
    where = f"before {quoted(token.typed)}" if token.typed else "at the end"
    if not before or before[-1].kind not in ENDS_OPERAND:
        return f"A name, a ! or a ( is missing {where}."
    awaited: list[str] = []
    for earlier in before:
        if earlier.kind in ("OPEN", "QUESTION", "IF"):
            awaited.append({**CLOSING, "?": ":", "if": "else"}[earlier.value])
        elif earlier.kind in ("CLOSE", "COLON", "ELSE"):
            awaited.pop()
    if token.kind not in ("CLOSE", "$END"):
        if token.kind in ("NAME", "CONSTANT", "OPEN", "NOT"):
            return f"An operator is missing {where}. {OPERATORS}"
        return f"{quoted(token.typed)} is out of place. {OPERATORS}"
    if not awaited:
        return f"This {token.typed} closes no bracket."
    if awaited[-1] == token.value:
        return "This operator takes two or more inputs, as in nand(a, b)."
    return f"{'An' if awaited[-1] == 'else' else 'A'} {awaited[-1]} is missing {where}."


class _Wiring:
    """Has a method for each rule of the grammar, which returns that rule's signal."""

    def __init__(self, source: FunctionText, switches: Mapping[str, int], builder: Builder) -> None:
        self._source, self._switches, self._builder = source, switches, builder
        self._nots: set[int] = set()
        """Where the word not stands."""

    def name(self, token: Token) -> int:
        return self._switches[token.value]

    def constant(self, token: Token) -> int:
        return self._builder.full if token.value == "1" else self._builder.empty

    def inverse(self, token: Token, part: _Part) -> int:
        if token.typed.lower() == "not":
            self._nots.add(token.start)
        return self._builder.inverse(part.signal)

    def primed(self, part: _Part, _: Token) -> int:
        return self._builder.inverse(part.signal)

    def group(self, opening: Token, part: _Part, closing: Token) -> int:
        if closing.value != CLOSING[opening.value]:
            reason = f"A {CLOSING[opening.value]} is missing before {quoted(closing.value)}."
            raise self._source.error(closing.start, reason)
        return part.signal

    def call(self, operator: Token, opening: Token, *rest: Any) -> int:
        self.group(opening, *rest[-2:])
        if operator.value in ("implies", "iff") and len(rest) > 4:
            raise self._source.error(operator.start, "This operator takes two inputs.")
        return self._joined(operator.value, [part.signal for part in rest[::2]])

    def ternary(self, test: _Part, _: Token, if_on: _Part, __: Token, if_off: _Part) -> int:
        return self._builder.mux(test.signal, if_off.signal, if_on.signal)

    def conditional(self, if_on: _Part, _: Token, test: _Part, __: Token, if_off: _Part) -> int:
        return self._builder.mux(test.signal, if_off.signal, if_on.signal)

    def chain(self, first: _Part, *rest: Any) -> int:
        """Applies the operators between factors by the shunting-yard algorithm."""
        parts: list[_Part] = [first, *rest[1::2]]
        operators = [Operator(token.value, token.typed.lower()) for token in rest[::2]]
        operands, waiting = [first], list[Operator]()

        def apply() -> None:
            # A run of one operator is joined at once, which gives a balanced tree.
            operator, count = waiting.pop(), 2
            while waiting and waiting[-1] == operator:
                count, _ = count + 1, waiting.pop()
            row = operands[-count:]
            signal = self._joined(operator.function, [part.signal for part in row])
            operands[-count:] = [_Part(signal, row[0].start, row[-1].end)]

        for at, operator in enumerate(operators):
            if parts[at].start in self._nots and (reach := reach_of_not(operators[at:])):
                negated = parts[at]._replace(start=parts[at].start + len("not"))
                raise self._ambiguity(parts[at], negated, parts[at + reach], rest[2 * at])
            while waiting:
                is_first = binds_first(waiting[-1], operator)
                if is_first is None:
                    last = at + 1
                    while last < len(operators) and binds_first(operator, operators[last]) is False:
                        last += 1
                    raise self._ambiguity(operands[-2], operands[-1], parts[last], rest[2 * at])
                is_run = waiting[-1] == operator and operator.function in ("and", "or", "xor")
                if is_run or not is_first:
                    break
                apply()
            waiting.append(operator)
            operands.append(parts[at + 1])
        while waiting:
            apply()
        return operands[0].signal

    def _ambiguity(self, left: _Part, middle: _Part, right: _Part, at: Token) -> Exception:
        text = self._source.text

        def bracketed(start: int, end: int) -> str:
            start = end - len(text[start:end].lstrip())
            return f"{text[left.start : start]}({text[start:end]}){text[end : right.end]}"

        readings = bracketed(left.start, middle.end), bracketed(middle.start, right.end)
        return self._source.ambiguity(at.start, "This", *readings, fix="Add brackets.")

    def _joined(self, function: str, row: list[int]) -> int:
        if function == "implies":
            return self._builder.or_(self._builder.inverse(row[0]), row[1])
        return self._builder.gate("xnor" if function == "iff" else function, row)
