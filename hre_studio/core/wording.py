"""Builds phrases for messages: plurals, quotations, lists and spelling suggestions."""

from collections.abc import Container, Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import count

_LONGEST_QUOTE = 40


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun.startswith((*'aeiouAEIOU', 'SVG')) else 'a'} {noun}"


def shortened(text: str, longest: int = _LONGEST_QUOTE) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def quoted(text: str) -> str:
    """Quotes a user's text, shortened and with its control characters visible."""
    return repr(shortened(text))


def listed(items: Iterable[object], joint: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {joint} {last}" if most else last


def first_few(items: Sequence[str], most: int = 3, joint: str = "and") -> str:
    """Lists the first items, and "others" for the rest."""
    return listed([*items[:most], "others"] if items[most:] else items, joint)


def suggestion(typed: str, choices: Iterable[str]) -> str:
    """Returns a sentence that names the choice that was probably meant, or else all of them."""
    by_key = {choice.lower(): choice for choice in choices}
    close = get_close_matches(typed[:_LONGEST_QUOTE].strip().lower(), by_key, n=1, cutoff=0.7)
    if close:
        return f"Did you mean {by_key[close[0]]}?"
    return f"Use {listed(by_key.values(), 'or')}."


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return " ".join([f"{minutes} min"] * bool(minutes) + [f"{rest} s"] * bool(rest or not minutes))


def numbered(stem: str, joint: str = "-", ending: str = "") -> Iterator[str]:
    """Yields the names to try until one is free: the plain one, and then with 2, 3 and so on."""
    yield stem + ending
    yield from (f"{stem}{joint}{number}{ending}" for number in count(2))


def fresh_name(stem: str, taken: Container[str], joint: str = "_") -> str:
    return next(name for name in numbered(stem, joint) if name not in taken)
