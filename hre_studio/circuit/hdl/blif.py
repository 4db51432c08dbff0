"""Where Yosys reads BLIF more strictly than its authors write it, or too leniently."""

import re
from collections.abc import Iterator

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted


def for_yosys(name: str, source: bytes) -> bytes:
    """Without comments and indents, and with its last model ended. Lines keep their numbers."""
    source = b"".join(line.partition(b"#")[0].strip() + b"\n" for line in source.splitlines())
    inputs, is_open = None, False
    for number, (keyword, *words) in statements(source.decode(errors="replace")):
        if keyword.startswith("."):
            inputs = len(words) - 1 if keyword == ".names" and words else None
            is_open = keyword == ".model" or (is_open and keyword != ".end")
        elif inputs is not None and not _is_row([keyword, *words], inputs):
            raise Refusal(
                f"{name}, line {number}: syntax error: a row of this table has 0, 1 or - for "
                f"{counted(inputs, 'input')}, and then 0 or 1."
            )
    return source + b".end\n" * is_open


def statements(text: str) -> Iterator[tuple[int, list[str]]]:
    """The words of each, and the number of its last line."""
    words: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        words += line.removesuffix("\\").split()
        if words and not line.endswith("\\"):
            yield number, words
            words = []


def _is_row(words: list[str], inputs: int) -> bool:
    return bool(re.fullmatch(f"[01-]{{{inputs}}} [01]" if inputs else "[01]", " ".join(words)))
