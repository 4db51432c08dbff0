"""What the edits of a list share: finding a pool or an entry, and replacing its JSON."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted
from hre_studio.study.json_cst.paths import with_member
from hre_studio.study.json_cst.tree import Array, Member, Node, Object, Position
from hre_studio.study.lists.level_list import (
    Entry,
    EntryKey,
    Key,
    LevelList,
    Pool,
    PoolKey,
    VariantKey,
)

T = TypeVar("T")


def pool_at(level_list: LevelList, key: Key) -> Pool:
    """Returns the pool that the key names, or lies in."""
    pool = level_list.find(PoolKey(key.pool))
    if not isinstance(pool, Pool):
        raise Refusal("That pool is no longer in the list.")
    return pool


def entry_at(level_list: LevelList, key: EntryKey | VariantKey) -> Entry:
    entry = level_list.find(key)
    if not isinstance(entry, Entry):
        raise Refusal("That entry is no longer in the list.")
    return entry


def object_of(part: Pool | Entry) -> Object:
    if isinstance(part.json, Object):
        return part.json
    if isinstance(part, Pool):
        raise Refusal(f"{quoted(part.name)} is no pool, in braces. Remove it, and add a new one.")
    if part.is_variant_list:
        raise Refusal("This entry is a list of variants. Choose one of them.")
    raise Refusal("This is no entry, in braces. Remove it, and add a new one.")


def place_in(items: Sequence[object], index: int | None) -> int:
    """An index is a place as it is before the edit, and None is the end."""
    return len(items) if index is None else max(0, min(index, len(items)))


def inserted(items: Sequence[T], index: int | None, *new: T) -> list[T]:
    place = place_in(items, index)
    return [*items[:place], *new, *items[place:]]


def moved(items: Sequence[T], old: int, index: int | None) -> list[T]:
    place = place_in(items, index)
    return inserted([*items[:old], *items[old + 1 :]], place - (old < place), items[old])


def required(text: str, what: str) -> str:
    if not text.strip():
        raise Refusal(f"{what} needs a name.")
    return text


def with_pools(level_list: LevelList, members: Iterable[Member]) -> LevelList:
    return replace(level_list, json=replace(level_list.json, members=tuple(members)))


def with_entries(level_list: LevelList, key: Key, entries: Iterable[Node]) -> LevelList:
    pool = pool_at(level_list, key)
    levels = object_of(pool).get("levels") or Array()
    if not isinstance(levels, Array):
        raise Refusal(f'The "levels" of {quoted(pool.name)} are no list, in square brackets.')
    node = object_of(pool).having("levels", replace(levels, items=tuple(entries)))
    return with_json(level_list, pool, node)


def with_value(level_list: LevelList, part: Pool | Entry, name: str, value: object) -> LevelList:
    """Sets one member of a pool or an entry."""
    return with_json(level_list, part, with_member(object_of(part), name, value))


def with_json(level_list: LevelList, part: Pool | Entry, node: Node) -> LevelList:
    root = _placed(level_list.json, part.position, node)
    assert isinstance(root, Object)
    return replace(level_list, json=root)


def _placed(parent: Node, position: Position, node: Node) -> Node:
    if not position:
        return node
    at, rest = position[0], position[1:]
    if isinstance(parent, Array):
        item = _placed(parent.items[at], rest, node)
        return replace(parent, items=(*parent.items[:at], item, *parent.items[at + 1 :]))
    assert isinstance(parent, Object)
    member = replace(parent.members[at], value=_placed(parent.members[at].value, rest, node))
    return replace(parent, members=(*parent.members[:at], member, *parent.members[at + 1 :]))
