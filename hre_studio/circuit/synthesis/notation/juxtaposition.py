"""Finds the ands that are not written: between operands, and between the letters of `AB`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from hre_studio.circuit.synthesis.notation.source import FunctionText
from hre_studio.circuit.synthesis.notation.tokens import ENDS_OPERAND, Token
from hre_studio.core.wording import quoted, shortened

_LETTER = r"[^\W\d_](?:_?\d+)?"
_USUAL_LETTERS = ("abcdefgh", "pqrs", "uvwxyz")
_PROGRAMMING = frozenset(
    ("&", "&&", "|", "||", "^", "!", "~", "~^", "~&", "~|", "==", "!=", "===", "!==", "=", "/=")
) | {"and", "or", "xor", "not", "nand", "nor", "xnor"}
_LIKE_OPERATORS = {"v": "the operator |", "x": "the operator &"}
_STARTS_OPERAND = ("NAME", "OPEN", "NOT")


def with_products(
    expressions: Mapping[FunctionText, Sequence[Token]],
) -> dict[FunctionText, list[Token]]:
    """Inserts the implied ands. A name in one function tells how to read a word in another."""
    declared = {name for source in expressions for name in source.declared}
    names = {t.value for tokens in expressions.values() for t in tokens if t.kind == "NAME"}
    is_textbook = any(map(_is_textbook, expressions.values()))
    words = _Words(names | declared, declared, is_textbook)
    read = {}
    for source, tokens in expressions.items():
        _refuse_operator_as_name(source, tokens, declared)
        _refuse_minterms_as_names(source, tokens)
        _refuse_phrase_as_product(source, tokens)
        _refuse_caret_as_wedge(source, tokens)
        split = [part for token in tokens for part in words.split(source, token)]
        read[source] = list(_with_ands(split))
    return read


def _is_product(left: Token, right: Token) -> bool:
    return left.kind in ENDS_OPERAND and left.kind != "CONSTANT" and right.kind in _STARTS_OPERAND


def _with_ands(tokens: Sequence[Token]) -> Iterator[Token]:
    yield from tokens[:1]
    for left, right in pairwise(tokens):
        if _is_product(left, right):
            yield Token("OPERATOR", "and", right.start, right.start)
        yield right


def _is_textbook(tokens: Sequence[Token]) -> bool:
    """Tells whether it has a symbol that programming lacks, or operands side by side."""
    return any(map(_is_product, tokens, tokens[1:])) or not _spellings(tokens) <= _PROGRAMMING


def _refuse_operator_as_name(
    source: FunctionText, tokens: Sequence[Token], declared: set[str]
) -> None:
    """Refuses the v of `p v q`, a misspelt `andd` and the inv of `inv(a)` as factors."""
    suspects: dict[str, Token] = {}
    operands = set(declared)
    has_neighbours_of_x = any(token.value.lower() in ("w", "y", "z") for token in tokens)
    edge = Token("", "", 0, 0)
    for left, token, right in zip([edge, *tokens], tokens, [*tokens[1:], edge], strict=False):
        if token.kind != "NAME":
            continue
        is_word = len(token.value) > 1 and token.value.isalpha()
        is_between = _is_product(left, token) and _is_product(token, right)
        is_call = right.kind == "OPEN" and right.start == token.end
        is_times = token.value in ("x", "X") and not has_neighbours_of_x
        if (is_between and (is_word or is_times or token.value in "vV")) or (
            is_call and is_word and len(token.value) > 2 and not token.value.isupper()
        ):
            suspects.setdefault(token.value, token)
        else:
            operands.add(token.value)
    for name, token in suspects.items():
        if name not in operands and not _is_run(name):
            operator = _LIKE_OPERATORS.get(name.lower(), "an unknown operator")
            readings = f"a variable, as in … & {shortened(name)} & …", operator
            fix = "Write the operators out."
            raise source.ambiguity(token.start, quoted(name), *readings, fix=fix)


def _spellings(tokens: Sequence[Token]) -> set[str]:
    return {token.typed.lower() for token in tokens if token.kind in ("OPERATOR", "NOT", "PRIME")}


def _refuse_phrase_as_product(source: FunctionText, tokens: Sequence[Token]) -> None:
    """Refuses `door open` among a program's operators, where it is likely one name."""
    typed = _spellings(tokens)
    if source.declared or not typed or not typed <= _PROGRAMMING:
        return
    for left, right in pairwise(tokens):
        pair = left.value, right.value
        has_word = any(name.isalpha() and len(name) > 2 and not _is_run(name) for name in pair)
        if left.kind == right.kind == "NAME" and has_word:
            what = quoted(source.text[left.start : right.end])
            readings = " & ".join(pair), f"one variable {'_'.join(pair)}"
            raise source.ambiguity(left.start, what, *readings, fix="Write the one that you mean.")


def _refuse_caret_as_wedge(source: FunctionText, tokens: Sequence[Token]) -> None:
    """Refuses a ^ among the signs of logic with no other and, since it may stand for ∧."""
    caret = next((token for token in tokens if token.typed == "^"), None)
    functions = {token.value for token in tokens if token.kind == "OPERATOR"}
    is_logic = functions & {"implies", "iff"} or _spellings(tokens) & {"¬", "\N{LOGICAL OR}", "\\/"}
    if (
        caret
        and is_logic
        and "and" not in functions
        and not any(map(_is_product, tokens, tokens[1:]))
    ):
        readings = "∧, which is and", "⊕, which is xor"
        raise source.ambiguity(caret.start, "'^'", *readings, fix="Write & or xor.")


def _refuse_minterms_as_names(source: FunctionText, tokens: Sequence[Token]) -> None:
    text = source.text.strip()
    if re.fullmatch(r"m_?\d+(\s*\+\s*m_?\d+)+|M_?\d+(\s*[*·⋅.]?\s*M_?\d+)+", text):
        if tokens[0].value in source.declared:
            return
        numbers = ", ".join(re.findall(r"\d+", text))
        names = (" | " if text[0] == "m" else " & ").join(re.findall(r"[mM]_?\d+", text))
        readings = f"{text[0]}({numbers})", names
        raise source.ambiguity(None, "This", *readings, fix="Write the one that you mean.")


def _is_run(word: str) -> bool:
    """Tells whether it is like AB or xyz."""
    return len(word) > 1 and any(word.lower() in letters for letters in _USUAL_LETTERS)


class _Words:
    """Decides whether a word is one name, a product of letters, or could be either."""

    def __init__(self, names: set[str], declared: set[str], is_textbook: bool) -> None:
        self._declared, self._is_textbook = declared, is_textbook
        self._alone = {name for name in names if re.fullmatch(_LETTER, name)}
        self._has_only_letters = all(n in self._alone or self._is_usual(n) for n in names)

    def split(self, source: FunctionText, token: Token) -> list[Token]:
        if token.kind != "NAME":
            return [token]
        factors = self._declared_in(source, token) if source.declared else self._in(source, token)
        if len(factors) == 1 or token.end - token.start != len(token.value):
            return [token._replace(value=factor) for factor in factors]
        parts, start = [], token.start
        for factor in factors:
            parts.append(Token("NAME", factor, start, start := start + len(factor), factor))
        return parts

    def _declared_in(self, source: FunctionText, token: Token) -> list[str]:
        word = token.value
        if word in source.declared:
            return [word]
        ways: dict[int, list[list[str]]] = {0: [[]]}
        for at in range(len(word)):
            for name in source.declared:
                if at in ways and word.startswith(name, at):
                    found = ways.setdefault(at + len(name), [])
                    found += [[*way, name] for way in ways[at]][: 2 - len(found)]
        match ways.get(len(word)):
            case [only]:
                return only
            case [first, second]:
                readings = " & ".join(first), " & ".join(second)
                fix = "Write the one that you mean."
                raise source.ambiguity(token.start, quoted(word), *readings, fix=fix)
        raise source.error(token.start, f"{quoted(word)} is not among the variables before the =.")

    def _in(self, source: FunctionText, token: Token) -> list[str]:
        word = token.value
        letters = re.findall(_LETTER, word)
        if word in self._declared or len(letters) < 2 or "".join(letters) != word:
            return [word]
        if self._is_textbook and self._is_surely_product(word, letters):
            return letters
        if self._is_textbook and re.fullmatch(r"[A-Z]{2,3}[a-z]{1,3}", word):
            letters = re.findall(r"[A-Z][a-z]*", word)
        elif not self._may_be_product(word, letters):
            return [word]
        name = shortened(word)
        fix = f"Write the & out, or list the variables first, as in F({name}, …) = …"
        readings = " & ".join(letters), f"one variable {name}"
        raise source.ambiguity(token.start, quoted(word), *readings, fix=fix)

    def _is_surely_product(self, word: str, letters: list[str]) -> bool:
        is_short = len(letters) == 2 and word.isupper()
        return (
            self._is_made_of_others(letters)
            or _is_run(word)
            or (self._is_usual(word) and self._has_only_letters)
            or (is_short and self._has_one_alone(letters))
        )

    def _may_be_product(self, word: str, letters: list[str]) -> bool:
        if self._is_surely_product(word, letters):
            return True
        if len(set(letters)) < len(letters) or word.istitle():
            return False
        is_short = len(letters) <= (3 if word.isupper() else 2)
        is_like_letters = is_short or (len(letters) <= 4 and letters == sorted(letters))
        return is_like_letters and (self._is_textbook or self._has_one_alone(letters))

    def _is_made_of_others(self, letters: list[str]) -> bool:
        return len(set(letters)) == len(letters) and self._alone.issuperset(letters)

    def _has_one_alone(self, letters: list[str]) -> bool:
        return not self._alone.isdisjoint(letters)

    def _is_usual(self, word: str) -> bool:
        """Tells whether it is like a term in a textbook: ACD, wz, x1x3."""
        if re.fullmatch(r"(?:[^\W\d_]_?\d+){2,}", word):
            return True
        letters = list(word.lower())
        return (
            (word.isupper() or word.islower())
            and letters == sorted(set(letters))
            and any(set(letters) <= set(usual) for usual in _USUAL_LETTERS)
        )
