"""Descriptions of what the Properties panel can edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

L = TypeVar("L")


@dataclass(frozen=True, slots=True)
class Text:
    multiline: bool = False


@dataclass(frozen=True, slots=True)
class Number:
    low: float
    high: float
    whole: bool = True
    step: float = 1
    blank: str = ""
    """What an empty field means, where it may be empty. Its value is then None."""


@dataclass(frozen=True, slots=True)
class Option:
    value: object
    label: str
    symbol: str = ""


@dataclass(frozen=True, slots=True)
class Choice:
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True)
class Flag:
    pass


@dataclass(frozen=True, slots=True)
class Letters:
    """Any subset of some letters, such as the sides NESW."""

    letters: str


Control = Text | Number | Choice | Flag | Letters
MIXED = object()
"""The value of a field in which several selected things differ."""


@dataclass(frozen=True, slots=True)
class Field(Generic[L]):
    label: str
    control: Control
    value: object
    apply: Callable[[L, Any], L]
    help: str = ""
    section: str = ""


@dataclass(frozen=True, slots=True)
class Sheet(Generic[L]):
    title: str
    fields: Sequence[Field[L]] = ()
    note: str = ""


def shared_fields(groups: Sequence[Sequence[Field[L]]]) -> list[Field[L]]:
    """The fields that all groups have, each of which then edits all of them."""
    alike: dict[tuple[str, Control], list[Field[L]]] = {}
    for group in groups:
        for field in group:
            alike.setdefault((field.label, field.control), []).append(field)
    return [_joined(fields) for fields in alike.values() if len(fields) == len(groups)]


def _joined(fields: Sequence[Field[L]]) -> Field[L]:
    def apply(level: L, value: object) -> L:
        for field in fields:
            level = field.apply(level, value)
        return level

    first = fields[0]
    agree = all(field.value == first.value for field in fields)
    return replace(first, value=first.value if agree else MIXED, apply=apply)
