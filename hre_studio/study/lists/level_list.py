"""Defines a level list as its whole JSON. Pools and entries are views of the known keys."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Final, Literal

from hre_studio.study.json_cst.file import JsonFile
from hre_studio.study.json_cst.tree import Array, Node, Object, Position, Scalar, text_of

LEVEL = "level"
SLIDE_TYPES = ("info", "text", "tutorial", "special", "url", "iframe", "localLevel")
TYPES = (LEVEL, *SLIDE_TYPES)
TUTORIALS = "camouflage", "covert"
WEB_TYPES = "url", "iframe"
"""The types of entry that only an Alternative phase shows."""
ALL: Final = "all"

Amount = Literal["all"] | int | tuple[str, ...]
Flag = Literal["shuffle", "eliminate", "shuffle_amount"]
FLAG_DEFAULTS: dict[Flag, bool] = {"shuffle": False, "eliminate": True, "shuffle_amount": True}


@dataclass(frozen=True, slots=True, order=True)
class PoolKey:
    pool: int


@dataclass(frozen=True, slots=True, order=True)
class EntryKey:
    pool: int
    entry: int


@dataclass(frozen=True, slots=True, order=True)
class VariantKey:
    pool: int
    entry: int
    variant: int


Key = PoolKey | EntryKey | VariantKey
"""Names a part by its place, since a faulty list may repeat a name or lack one."""


@dataclass(frozen=True, slots=True)
class Entry:
    """Is a level, a slide, a list of variants, or one of those variants. It may be faulty."""

    key: EntryKey | VariantKey
    json: Node
    position: Position
    variants: tuple["Entry", ...] = ()

    @property
    def name(self) -> str:
        """Returns the name. Like type and group, it is empty where it is missing or no text."""
        return text_of(_member(self.json, "name")) or ""

    @property
    def type(self) -> str:
        return text_of(_member(self.json, "type")) or ""

    @property
    def group(self) -> str:
        return text_of(_member(self.json, "group")) or ""

    @property
    def is_level(self) -> bool:
        return self.type == LEVEL

    @property
    def is_variant_list(self) -> bool:
        return isinstance(self.key, EntryKey) and isinstance(self.json, Array)

    @property
    def leaves(self) -> tuple["Entry", ...]:
        """Returns the variants, or else itself. Each should be a level or slide."""
        return self.variants if self.is_variant_list else (self,)


@dataclass(frozen=True, slots=True)
class Pool:
    """Is a named set of entries, with the rules for drawing from it."""

    key: PoolKey
    name: str
    json: Node
    entries: tuple[Entry, ...]

    @property
    def position(self) -> Position:
        return (self.key.pool,)

    def flag(self, name: Flag) -> bool | None:
        """Returns a flag, or None where the file has something other than true or false."""
        match _member(self.json, name):
            case None:
                return FLAG_DEFAULTS[name]
            case Scalar(value=bool(value)):
                return value
        return None

    @property
    def shuffle(self) -> bool | None:
        return self.flag("shuffle")

    @property
    def eliminate(self) -> bool | None:
        return self.flag("eliminate")

    @property
    def shuffle_amount(self) -> bool | None:
        return self.flag("shuffle_amount")

    @property
    def amount(self) -> Amount | None:
        """Returns the amount, or None if it is no "all", whole number or list of names."""
        match _member(self.json, "amount"):
            case None | Scalar(value="all"):
                return ALL
            case Scalar(value=int(number)) if not isinstance(number, bool):
                return number
            case Array(items=items) if items and all(map(text_of, items)):
                return tuple(text_of(item) or "" for item in items)
        return None

    @property
    def names(self) -> tuple[str, ...]:
        """Returns the amount's group names, with their repeats. A plain pool has none."""
        amount = self.amount
        return amount if isinstance(amount, tuple) else ()

    @property
    def groups(self) -> tuple[str, ...]:
        """Returns the amount's group names, each once."""
        return tuple(dict.fromkeys(self.names))

    @property
    def per_draw(self) -> int:
        """Returns how many entries one draw takes."""
        amount = self.amount
        return max(amount, 1) if isinstance(amount, int) else len(self.names or self.entries)

    @property
    def has_levels(self) -> bool:
        return any(leaf.is_level for leaf in self.leaves())

    def leaves(self) -> Iterator[Entry]:
        return (leaf for entry in self.entries for leaf in entry.leaves)


@dataclass(frozen=True)
class LevelList(JsonFile):
    """Is an immutable level list. It may be faulty."""

    no_object = "A level list is an object, in braces, that maps names to pools."

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(
            Pool(PoolKey(at), member.name, member.value, tuple(_entries(at, member.value)))
            for at, member in enumerate(self.json.members)
        )

    def leaves(self) -> list[Entry]:
        """The leaves of all pools."""
        return [leaf for pool in self.pools for leaf in pool.leaves()]

    def pool_named(self, name: str) -> Pool | None:
        at = self.json.index(name)
        return None if at is None else self.pools[at]

    def find(self, key: Key) -> Pool | Entry | None:
        pool = self.pools[key.pool] if 0 <= key.pool < len(self.pools) else None
        if pool is None or isinstance(key, PoolKey):
            return pool
        entry = pool.entries[key.entry] if 0 <= key.entry < len(pool.entries) else None
        if entry is None or isinstance(key, EntryKey):
            return entry
        return entry.variants[key.variant] if 0 <= key.variant < len(entry.variants) else None


def _member(node: Node, name: str) -> Node | None:
    return node.get(name) if isinstance(node, Object) else None


def _entries(pool: int, node: Node) -> Iterator[Entry]:
    if not isinstance(node, Object) or (member := node.index("levels")) is None:
        return
    for entry, item in enumerate(_items(node.members[member].value)):
        position = pool, member, entry
        variants = (
            Entry(VariantKey(pool, entry, at), variant, (*position, at))
            for at, variant in enumerate(_items(item))
        )
        yield Entry(EntryKey(pool, entry), item, position, tuple(variants))


def _items(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Array) else ()
