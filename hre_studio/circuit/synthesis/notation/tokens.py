"""Cuts an expression into tokens, and gives each notation's symbols their common meaning."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from hre_studio.circuit.synthesis.notation.source import NAME, FunctionText, plain_name
from hre_studio.core.wording import quoted

MAX_CHARACTERS = 4000
OPERATORS = "Use & (and), | (or), ^ (xor) and ! (not), or another usual notation."
ENDS_OPERAND = frozenset(("NAME", "CONSTANT", "CLOSE", "PRIME"))
CLOSING = {"(": ")", "[": "]", "{": "}"}


class Token(NamedTuple):
    kind: str
    """A terminal of the grammar."""
    value: str
    """A name, a digit, a bracket, or what an operator does."""
    start: int
    end: int
    """The span of the text that it stands for. An implied token has an empty one."""
    typed: str = ""


_SPELLINGS = {
    ("NOT", "not"): r"! ~ ¬ ∼ ￢ not .not. \neg \lnot \sim \bar \overline",  # noqa: RUF001
    ("PRIME", "not"): "' \u2019 \u2032 \u02b9 \u02bc " r"\prime ^\prime ^{\prime} ^{'}",
    ("OPERATOR", "and"): (
        r"& && * · ⋅ ∙ • × ∗ . ∧ ∩ /\ and .and. \land \wedge \cdot \times \cap \&"  # noqa: RUF001
    ),
    ("OPERATOR", "or"): r"| || + ∨ ∪ \/ or .or. \lor \vee \cup",  # noqa: RUF001
    ("OPERATOR", "xor"): r"^ ⊕ ⨁ ⊻ != !== ≠ /= xor exor \oplus \veebar \neq",
    ("OPERATOR", "xnor"): r"~^ ⊙ == === xnor exnor \odot",
    ("OPERATOR", "nand"): r"~& ↑ ⊼ nand \uparrow \barwedge",
    ("OPERATOR", "nor"): r"~| ↓ ⊽ nor \downarrow",
    ("OPERATOR", "implies"): r"-> --> => → ⟶ ⇒ ⟹ ⊃ implies \to \rightarrow \Rightarrow \implies",
    ("OPERATOR", "iff"): r"<-> <=> ↔ ⟷ ⇔ ⟺ ≡ iff \leftrightarrow \Leftrightarrow \iff \equiv",
    ("CONSTANT", "1"): r"1 true ⊤ \top 1'b1 1'h1 1'd1 '1'",  # noqa: RUF001
    ("CONSTANT", "0"): r"0 false ⊥ \bot 1'b0 1'h0 1'd0 '0'",
    ("IF", "if"): "if when",
    ("ELSE", "else"): "else",
    ("QUESTION", "?"): "?",
    ("COLON", ":"): ":",
    ("COMMA", ","): ",",
    **{("OPEN", bracket): bracket for bracket in CLOSING},
    **{("CLOSE", bracket): bracket for bracket in CLOSING.values()},
}
_MEANINGS = {text: meaning for meaning, texts in _SPELLINGS.items() for text in texts.split()}
_SIGNS = sorted((text for text in _MEANINGS if not re.fullmatch(r"\\?\w+", text)), key=len)
_TOKEN = re.compile(
    r"(?P<space>\s+|\\[ ,;:!]|\\(?:left|right|q?quad|[bB]igg?[lr]?)(?![a-zA-Z]))"
    r"|\\(?:text|math)(?:rm|it|tt|sf|bf)?\{\s*(?P<text>\w+)\s*\}"
    rf"|(?P<sign>(?i:{'|'.join(map(re.escape, reversed(_SIGNS)))})|\\[a-zA-Z]+|\d+)"
    rf"|(?P<word>{NAME})(?:\((?P<index>\d{{1,9}})\))?"
    r"|.",
    re.S,
)
_MACRON, _OVERLINE = "\u0304", "\u0305"


def tokens_of(source: FunctionText) -> list[Token]:
    """Tokenises a function. An overbar becomes brackets and a prime."""
    if len(source.text) > MAX_CHARACTERS:
        reason = f"An expression has at most {MAX_CHARACTERS:,} characters."
        raise source.error(MAX_CHARACTERS, reason)
    text, places = _without_bars(source)
    tokens: list[Token] = []
    at = 0
    while found := _TOKEN.match(text, at):
        at = found.end()
        follows_operand = bool(tokens) and tokens[-1].kind in ENDS_OPERAND
        if found["word"] and found["word"].lower() in _MEANINGS:
            at = found.end("word")
        elif follows_operand and found[0] in ("'0'", "'1'"):
            at = found.start() + 1
        if not found["space"]:
            start = places[found.start()]
            meaning = _meaning(found, text[found.start() : at], follows_operand)
            if meaning is None or (meaning[0] == "PRIME" and not follows_operand):
                raise _stray(source, start, found[0])
            tokens.append(Token(*meaning, start, places[at], source.text[start : places[at]]))
    return tokens


def _meaning(found: re.Match[str], typed: str, follows_operand: bool) -> tuple[str, str] | None:
    word = found["text"] or typed
    if meaning := _MEANINGS.get(word) or _MEANINGS.get(word.lower()):
        return meaning
    if found["word"] or found["text"]:
        index = f"[{found['index']}]" if found["index"] else ""
        return "NAME", plain_name(found["word"] or word) + index
    if typed in ("/", "-", "\N{MINUS SIGN}") and not follows_operand:
        return "NOT", "not"
    if typed == "=" and re.match(r"\s*'[01]'", found.string[found.end() :]):
        return "OPERATOR", "xnor"
    return None


def _stray(source: FunctionText, offset: int, typed: str) -> Exception:
    if typed == "=":
        return source.error(offset, "Only a name can stand before =. For equivalence, write ==.")
    if typed == ";":
        return source.error(offset, "Give each function to a bulb or danger sign of its own.")
    if typed in ("'", '"'):
        return source.error(offset, f"The quote {typed} means nothing here. Delete it.")
    if typed.isdecimal():
        return source.error(offset, f"{quoted(typed)} is no constant. Those are 0 and 1.")
    if len(typed) > 1:
        return source.error(offset, f"{quoted(typed)} means nothing here. {OPERATORS}")
    return source.stray(offset, OPERATORS)


def _without_bars(source: FunctionText) -> tuple[str, list[int]]:
    """Returns the text with `(a)'` for each overbar, and where each of its characters came from."""
    pieces = list(_pieces(source))
    places = [offset for offset, piece in pieces for _ in piece]
    return "".join(piece for _, piece in pieces), [*places, len(source.text)]


def _pieces(source: FunctionText) -> Iterator[tuple[int, str]]:
    # A bar on the letter of x1 covers the whole name.
    for found in re.finditer(rf"(?s)((?:.{_OVERLINE})+|.{_MACRON}?)((?:_?[0-9₀-₉])*)", source.text):
        decomposed = unicodedata.normalize("NFD", found[1])
        if _OVERLINE not in decomposed and not decomposed.endswith(_MACRON):
            yield from enumerate(found[0], found.start())
            continue
        under = re.sub(f"[{_MACRON}{_OVERLINE}]", "", decomposed) + found[2]
        letters = re.findall(r"[^\W\d_₀-₉][\d_₀-₉]*", under)
        if len(letters) > 1 and "".join(letters) == under:
            readings = " ".join(f"{letter}'" for letter in letters), f"({under})'"
            fix = "Write it with primes."
            raise source.ambiguity(
                found.start(), f"The bar over {quoted(under)}", *readings, fix=fix
            )
        yield found.start(), f"({under})'"
