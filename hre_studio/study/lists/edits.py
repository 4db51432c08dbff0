"""Edits pools and entries. Each edit returns a new list, or raises `Refusal`.

An index is a place in the list as it is before the edit, and None is the end.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, fresh_name, quoted, suggestion
from hre_studio.study.json_cst.paths import node_of
from hre_studio.study.json_cst.tree import Array, Member, Node, Object, scalar
from hre_studio.study.lists.groups import grouped, set_groups, ungroup, ungrouped
from hre_studio.study.lists.level_list import (
    ALL,
    LEVEL,
    TYPES,
    Entry,
    EntryKey,
    Flag,
    Key,
    LevelList,
    Pool,
    PoolKey,
    VariantKey,
)
from hre_studio.study.lists.rewriting import (
    entry_at,
    inserted,
    moved,
    object_of,
    place_in,
    pool_at,
    required,
    with_entries,
    with_json,
    with_pools,
    with_value,
)

_EMPTY_POOL = node_of({"shuffle": False, "amount": ALL, "eliminate": True, "levels": []})


def add_pool(
    level_list: LevelList, name: str, index: int | None = None, pool: Node = _EMPTY_POOL
) -> LevelList:
    _must_be_free(level_list, name)
    return with_pools(
        level_list, inserted(level_list.json.members, index, Member(scalar(name), pool))
    )


def fresh_pool_name(level_list: LevelList, stem: str = "pool") -> str:
    return fresh_name(stem, {pool.name for pool in level_list.pools})


def rename_pool(level_list: LevelList, key: PoolKey, name: str) -> LevelList:
    if pool_at(level_list, key).name == name:
        return level_list
    _must_be_free(level_list, name)
    members = list(level_list.json.members)
    members[key.pool] = replace(members[key.pool], key=scalar(name))
    return with_pools(level_list, members)


def move_pool(level_list: LevelList, key: PoolKey, index: int | None) -> LevelList:
    return with_pools(
        level_list, moved(level_list.json.members, pool_at(level_list, key).key.pool, index)
    )


def set_flag(level_list: LevelList, key: PoolKey, flag: Flag, value: bool) -> LevelList:
    pool = pool_at(level_list, key)
    if pool.flag(flag) is value:
        return level_list
    if flag == "eliminate" and not value and pool.groups:
        raise Refusal("A pool with groups never draws an entry twice. Make the pool plain first.")
    return with_value(level_list, pool, flag, value)


def set_amount(level_list: LevelList, key: PoolKey, amount: str | int | Sequence[str]) -> LevelList:
    """Sets the amount. Group names make the pool grouped; "all" or a number makes it plain."""
    if not isinstance(amount, str | int):
        return set_groups(level_list, key, amount)
    if isinstance(amount, str | bool) and amount != ALL:
        raise Refusal('The amount is "all", a number, or a list of group names.')
    if pool_at(level_list, key).groups:
        level_list = ungroup(level_list, key)
    pool = pool_at(level_list, key)
    if isinstance(amount, int) and not 1 <= amount <= len(pool.entries):
        size = counted(len(pool.entries), "entry", "entries")
        raise Refusal(f"The amount runs from 1 to the pool's size, and the pool has {size}.")
    return level_list if pool.amount == amount else with_value(level_list, pool, "amount", amount)


def insert_levels(
    level_list: LevelList,
    key: PoolKey,
    index: int | None,
    names: Iterable[str],
    type_: str = LEVEL,
) -> LevelList:
    """Adds an entry for each name. In a pool with groups, it has a variant for each group."""
    pool = pool_at(level_list, key)
    if _known(type_) != LEVEL:
        _must_have_room_for_slides(pool)
    blank = _blank_entry(level_list, pool)
    named = (blank.having("name", scalar(required(name, "An entry"))) for name in names)
    added = (node.having("type", scalar(type_)) for node in named)
    return insert_entries(level_list, key, index, (grouped(node, pool.names) for node in added))


def insert_entries(
    level_list: LevelList, key: PoolKey, index: int | None, nodes: Iterable[Node]
) -> LevelList:
    entries = [entry.json for entry in pool_at(level_list, key).entries]
    return with_entries(level_list, key, inserted(entries, index, *nodes))


def slide_displaces_level(pool: Pool) -> bool:
    """Whether a further slide could be drawn in place of a level, since the amount is fixed."""
    return pool.amount != ALL and pool.has_levels


def move_entries(
    level_list: LevelList, keys: Collection[EntryKey], to: PoolKey, index: int | None
) -> LevelList:
    """Moves them side by side, in the list's order, and fits them to the groups of a new pool."""
    target = pool_at(level_list, to)
    nodes = [_fitted(entry_at(level_list, key), target) for key in sorted(set(keys))]
    if not nodes:
        return level_list
    place = keys_after_move(level_list, keys, to, index)[0].entry
    return insert_entries(remove(level_list, keys), to, place, nodes)


def keys_after_move(
    level_list: LevelList, keys: Collection[EntryKey], to: PoolKey, index: int | None
) -> list[EntryKey]:
    """Returns where `move_entries` puts them, given the same arguments."""
    place, chosen = place_in(pool_at(level_list, to).entries, index), set(keys)
    first = place - sum(key.pool == to.pool and key.entry < place for key in chosen)
    return [EntryKey(to.pool, first + offset) for offset in range(len(chosen))]


def remove(level_list: LevelList, keys: Iterable[Key]) -> LevelList:
    """Removes any mix of pools, entries and variants. An entry goes with its last variant."""
    gone = set(keys)
    if any(level_list.find(key) is None for key in gone):
        raise Refusal("That is no longer in the list.")
    pools = level_list.pools
    for at in {key.pool for key in gone if not isinstance(key, PoolKey)}:
        left = (_left_of(entry, gone) for entry in pools[at].entries)
        level_list = with_entries(level_list, PoolKey(at), filter(None, left))
    members = enumerate(level_list.json.members)
    return with_pools(level_list, (member for at, member in members if PoolKey(at) not in gone))


def set_name(level_list: LevelList, key: EntryKey | VariantKey, name: str) -> LevelList:
    return with_value(level_list, entry_at(level_list, key), "name", required(name, "An entry"))


def set_type(level_list: LevelList, key: EntryKey | VariantKey, type_: str) -> LevelList:
    return with_value(level_list, entry_at(level_list, key), "type", _known(type_))


def set_level(level_list: LevelList, key: EntryKey | VariantKey, name: str) -> LevelList:
    """Makes an entry or a variant the level of this name."""
    return set_type(set_name(level_list, key, name), key, LEVEL)


def drop_repeated_keys(level_list: LevelList, key: Key) -> LevelList:
    """Keeps the last value of each key, which is the one that counts."""
    part = pool_at(level_list, key) if isinstance(key, PoolKey) else entry_at(level_list, key)
    node = object_of(part)
    members = {member.name: member for member in node.members}
    return with_json(level_list, part, replace(node, members=tuple(members.values())))


def drop_bom(level_list: LevelList) -> LevelList:
    return replace(level_list, has_bom=False)


def _must_be_free(level_list: LevelList, name: str) -> None:
    if level_list.pool_named(required(name, "A pool")):
        raise Refusal(f"The list already has a pool {quoted(name)}.")


def _must_have_room_for_slides(pool: Pool) -> None:
    if slide_displaces_level(pool):
        raise Refusal(
            f"{quoted(pool.name)} draws a fixed number of entries, so a slide would take a "
            "level's place. Put the slide into a pool of its own."
        )


def _known(type_: str) -> str:
    if type_ not in TYPES:
        raise Refusal(f"{quoted(type_)} is no type of entry. {suggestion(type_, TYPES)}")
    return type_


def _blank_entry(level_list: LevelList, pool: Pool) -> Object:
    """Returns an empty entry that is spaced like its neighbours, on one line or several."""
    others = (leaf.json for each in (pool, *level_list.pools) for leaf in each.leaves())
    return Object(spacing=next((node.spacing for node in others if isinstance(node, Object)), None))


def _fitted(entry: Entry, pool: Pool) -> Node:
    if entry.key.pool == pool.key.pool:
        return entry.json
    if not any(leaf.is_level for leaf in entry.variants or [entry]):
        _must_have_room_for_slides(pool)
    if pool.groups or not entry.variants:
        return grouped(entry.json, pool.names)
    plain, *others = ungrouped(variant.json for variant in entry.variants)
    if others:
        raise Refusal(
            f"The entry has different variants, and {quoted(pool.name)} has no groups. "
            "Name that pool's groups first, or remove all variants but one."
        )
    return plain


def _left_of(entry: Entry, gone: Collection[Key]) -> Node | None:
    if entry.key in gone:
        return None
    if not (isinstance(entry.json, Array) and entry.variants):
        return entry.json
    variants = tuple(variant.json for variant in entry.variants if variant.key not in gone)
    return replace(entry.json, items=variants) if variants else None
