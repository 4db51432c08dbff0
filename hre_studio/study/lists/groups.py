"""Edits groups and variants, and converts between plain and grouped pools."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import fresh_name, quoted
from hre_studio.study.json_cst.paths import at, with_member
from hre_studio.study.json_cst.tree import Array, Node, Object, text_of
from hre_studio.study.lists.level_list import ALL, Entry, EntryKey, LevelList, PoolKey, VariantKey
from hre_studio.study.lists.rewriting import (
    entry_at,
    object_of,
    pool_at,
    required,
    with_entries,
    with_json,
    with_value,
)


def set_groups(level_list: LevelList, key: PoolKey, names: Sequence[str]) -> LevelList:
    """Makes the names the amount, and gives each entry the variants that it lacks, as copies.

    A name may repeat. A variant of a group that is no longer named stays, unless it is a copy.
    """
    if not names:
        raise Refusal("Name at least one group.")
    pool = pool_at(level_list, key)
    node = with_member(object_of(pool), "amount", [required(name, "A group") for name in names])
    if pool.eliminate is not True:
        node = with_member(node, "eliminate", True)
    entries = [grouped(entry.json, names) for entry in pool.entries]
    return with_entries(with_json(level_list, pool, node), key, entries)


def ungroup(level_list: LevelList, key: PoolKey) -> LevelList:
    """Makes the pool plain. Every distinct variant becomes an entry."""
    pool = pool_at(level_list, key)
    entries: list[Node] = []
    for entry in pool.entries:
        entries += (
            ungrouped(v.json for v in entry.variants) if entry.is_variant_list else [entry.json]
        )
    if pool.groups:
        level_list = with_value(level_list, pool, "amount", ALL)
    return with_entries(level_list, key, entries)


def rename_group(level_list: LevelList, key: PoolKey, old: str, new: str) -> LevelList:
    pool = pool_at(level_list, key)
    known = {*pool.groups, *(v.group for entry in pool.entries for v in entry.variants)} - {""}
    if old not in known:
        raise Refusal(f"The pool has no group {quoted(old)}.")
    if required(new, "A group") != old and new in known:
        raise Refusal(f"The pool already has a group {quoted(new)}.")

    def renamed(variant: Entry) -> Node:
        return (
            with_member(object_of(variant), "group", new) if variant.group == old else variant.json
        )

    entries = [_with_variants(entry, map(renamed, entry.variants)) for entry in pool.entries]
    if names := [new if name == old else name for name in pool.names]:
        level_list = with_value(level_list, pool, "amount", names)
    return with_entries(level_list, key, entries)


def set_group(level_list: LevelList, key: VariantKey, group: str) -> LevelList:
    """Sets a variant's group. If another variant of the entry has that group, the two swap."""
    variant = entry_at(level_list, key)
    node = with_member(object_of(variant), "group", required(group, "A group"))
    entry = entry_at(level_list, EntryKey(key.pool, key.entry))
    holder = next((other for other in entry.variants if other.group == group), None)
    if holder and variant.group != group:
        if not variant.group:
            raise Refusal(f"The entry already has a variant for {quoted(group)}.")
        level_list = with_value(level_list, holder, "group", variant.group)
    return with_json(level_list, variant, node)


def complete_variants(level_list: LevelList, key: EntryKey) -> LevelList:
    """Gives one entry the variants that it lacks for the pool's groups."""
    entry = entry_at(level_list, key)
    return with_json(level_list, entry, grouped(entry.json, pool_at(level_list, key).names))


def fit_spares(level_list: LevelList, key: PoolKey) -> LevelList:
    """Adds or removes spare variants, until each entry has as many variants as there are names."""
    pool = pool_at(level_list, key)
    entries = [
        _with_variants(entry, _fitted([v.json for v in entry.variants], pool.names, drop_any=True))
        for entry in pool.entries
    ]
    return with_entries(level_list, key, entries)


def grouped(entry: Node, names: Sequence[str]) -> Node:
    """Returns the entry with a variant for each name. One with nothing to copy stays as it is."""
    variants = entry if isinstance(entry, Array) else Array()
    model = entry if isinstance(entry, Object) else _model(variants.items)
    if model is None or not names:
        return entry
    present = set(map(_group_of, variants.items))
    added = [with_member(model, "group", n) for n in dict.fromkeys(names) if n not in present]
    return replace(variants, items=tuple(_fitted([*variants.items, *added], names, drop_any=False)))


def _fitted(variants: Sequence[Node], names: Sequence[str], drop_any: bool) -> list[Node]:
    """Gives each repeat of a name one spare variant, as the game demands.

    Without `drop_any`, only a spare one that is a copy of a named one is removed.
    """
    groups = set(names)
    surplus = sum(_group_of(node) not in groups for node in variants) - (len(names) - len(groups))
    named = ungrouped(node for node in variants if _group_of(node) in groups)
    kept: list[Node] = []
    for node in reversed(variants):
        may_go = _group_of(node) not in groups and (drop_any or ungrouped([node])[0] in named)
        if surplus > 0 and may_go:
            surplus -= 1
        else:
            kept.append(node)
    spare, model = fresh_name("spare", groups), _model(variants)
    return kept[::-1] + ([with_member(model, "group", spare)] * -surplus if model else [])


def _group_of(node: Node) -> str | None:
    return text_of(at(node, "group"))


def ungrouped(variants: Iterable[Node]) -> list[Node]:
    """Returns plain entries, one for all the variants that differ only in their group."""
    plain = (node.without("group") if isinstance(node, Object) else node for node in variants)
    return list(dict.fromkeys(plain))


def _model(variants: Iterable[Node]) -> Object | None:
    return next((item for item in variants if isinstance(item, Object)), None)


def _with_variants(entry: Entry, variants: Iterable[Node]) -> Node:
    node = entry.json
    return replace(node, items=tuple(variants)) if isinstance(node, Array) else node
