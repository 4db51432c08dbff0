"""Defines immutable JSON values that remember their spelling, so that a save changes few lines.

White space takes no part in comparisons.
"""

import json
from dataclasses import dataclass, field, replace

Plain = str | int | float | bool | None
Position = tuple[int, ...]
"""The way to a value from the root: the index of one member or item at each step."""


@dataclass(frozen=True, slots=True)
class Scalar:
    text: str
    value: Plain = field(compare=False)  # Python holds true, 1 and 1.0 to be equal.


@dataclass(frozen=True, slots=True)
class Spacing:
    gaps: tuple[str, ...]
    """What stood before, between and after the children, with the commas."""
    margin: str
    """The indentation of the line with the opening bracket."""


@dataclass(frozen=True, slots=True)
class Array:
    items: tuple["Node", ...] = ()
    spacing: Spacing | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Member:
    key: Scalar
    value: "Node"
    colon: str | None = field(default=None, compare=False, repr=False)

    @property
    def name(self) -> str:
        return str(self.key.value)


@dataclass(frozen=True, slots=True)
class Object:
    """Is a JSON object. Of a repeated key the last counts, as it does for any JSON reader."""

    members: tuple[Member, ...] = ()
    spacing: Spacing | None = field(default=None, compare=False, repr=False)

    def index(self, name: str) -> int | None:
        for at in reversed(range(len(self.members))):
            if self.members[at].key.value == name:
                return at
        return None

    def get(self, name: str) -> "Node | None":
        at = self.index(name)
        return None if at is None else self.members[at].value

    def having(self, name: str, value: "Node") -> "Object":
        """Returns the object with this value in the place of the old one, or else at the end."""
        at = self.index(name)
        if at is None:
            return replace(self, members=(*self.members, Member(scalar(name), value)))
        member = replace(self.members[at], value=value)
        return replace(self, members=(*self.members[:at], member, *self.members[at + 1 :]))

    def without(self, name: str) -> "Object":
        return replace(self, members=tuple(m for m in self.members if m.name != name))


Node = Scalar | Array | Object


def scalar(value: Plain) -> Scalar:
    # Half a surrogate pair has no bytes in UTF-8, but it has a JSON escape.
    text = json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace").decode()
    return Scalar(text, value)


def text_of(node: Node | None) -> str | None:
    return node.value if isinstance(node, Scalar) and isinstance(node.value, str) else None
