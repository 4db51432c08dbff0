"""Edits of several selected pools or entries, for the editors of lists and of studies.

Each returns the new list with the keys to select afterwards, or raises `Refusal`.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from hre_studio.core.problems import LevelError, Refusal
from hre_studio.study.json_cst.paths import plain
from hre_studio.study.json_cst.reader import read
from hre_studio.study.json_cst.tree import Array, Member, Object, Scalar, scalar
from hre_studio.study.lists import edits
from hre_studio.study.lists.level_list import Entry, EntryKey, Key, LevelList, Pool, PoolKey
from hre_studio.study.lists.rewriting import entry_at, inserted, pool_at, with_pools

_LOOSE = ""
"""The name of the pool that holds copied entries. No pool of a list can get that name."""


def in_order(keys: Iterable[Key]) -> list[Key]:
    return sorted(
        set(keys), key=lambda k: (k.pool, getattr(k, "entry", -1), getattr(k, "variant", -1))
    )


def entry_keys(keys: Iterable[Key]) -> list[EntryKey]:
    """The entries among the keys, in order. A variant stands for its entry."""
    return sorted({EntryKey(key.pool, key.entry) for key in keys if not isinstance(key, PoolKey)})


def matches(part: Pool | Entry, words: str) -> bool:
    """Whether a filter's words are all in the name, the type or the group."""
    text = part.name if isinstance(part, Pool) else f"{part.name} {part.type} {part.group}"
    return all(word in text.casefold() for word in words.casefold().split())


def insert(
    level_list: LevelList, to: PoolKey, index: int | None, entries: Iterable[tuple[str, str]]
) -> tuple[LevelList, list[EntryKey]]:
    """Inserts entries, each given by its type and name."""
    first = at = len(pool_at(level_list, to).entries) if index is None else index
    for type_, alike in groupby(entries, key=lambda entry: entry[0]):
        names = [name for _, name in alike]
        level_list = edits.insert_levels(level_list, to, at, names, type_)
        at += len(names)
    return level_list, [EntryKey(to.pool, entry) for entry in range(first, at)]


def move(
    level_list: LevelList, keys: Iterable[Key], to: PoolKey, index: int | None
) -> tuple[LevelList, list[EntryKey]]:
    place = entry_keys(keys), to, index
    return edits.move_entries(level_list, *place), edits.keys_after_move(level_list, *place)


def duplicate(level_list: LevelList, keys: Iterable[Key]) -> tuple[LevelList, Sequence[Key]]:
    """Copies the selected pools or, without any, each entry to after the last one of its pool."""
    keys = in_order(keys)
    if pools := [key for key in keys if isinstance(key, PoolKey)]:
        return paste_pools(level_list, copy(level_list, pools), pools[-1].pool + 1)
    copies: list[Key] = []
    for at, of_pool in groupby(entry_keys(keys), key=lambda key: key.pool):
        chosen = [key.entry for key in of_pool]
        nodes, end = [level_list.pools[at].entries[n].json for n in chosen], chosen[-1] + 1
        level_list = edits.insert_entries(level_list, PoolKey(at), end, nodes)
        copies += (EntryKey(at, end + offset) for offset in range(len(chosen)))
    return level_list, copies


def copy(level_list: LevelList, keys: Iterable[Key]) -> LevelList:
    """The selected pools or, without any, the selected entries, as a list of their own."""
    keys = in_order(keys)
    if pools := [key for key in keys if isinstance(key, PoolKey)]:
        return LevelList(Object(tuple(level_list.json.members[key.pool] for key in pools)))
    return _loose(Array(tuple(entry_at(level_list, key).json for key in entry_keys(keys))))


def holds_pools(piece: LevelList) -> bool:
    return piece.pool_named(_LOOSE) is None


def to_text(piece: LevelList) -> str:
    """A copied piece as JSON: an object of pools, or an array of entries."""
    value = plain(piece.json)
    return json.dumps(
        value if holds_pools(piece) else value[_LOOSE]["levels"], indent="\t", ensure_ascii=False
    )


def from_text(text: str) -> LevelList:
    """Reads pools, an array of entries or one entry, also as copied from a text editor."""
    with suppress(LevelError):
        node = read(text)
        if isinstance(node, Object) and node.get("name"):
            node = Array((node,))
        if not isinstance(node, Scalar):
            piece = _loose(node) if isinstance(node, Array) else LevelList(node)
            if piece.leaves() and all(leaf.name and leaf.type for leaf in piece.leaves()):
                return piece
    raise Refusal("The clipboard holds no piece of a level list or a study.")


def paste_pools(
    level_list: LevelList, piece: LevelList, index: int | None = None
) -> tuple[LevelList, list[PoolKey]]:
    """Adds the piece's pools. One whose name is taken gets a number."""
    first = len(level_list.pools) if index is None else index
    for at, member in enumerate(piece.json.members, first):
        new = Member(scalar(edits.fresh_pool_name(level_list, member.name)), member.value)
        level_list = with_pools(level_list, inserted(level_list.json.members, at, new))
    return level_list, [PoolKey(first + offset) for offset in range(len(piece.pools))]


def paste_entries(
    level_list: LevelList, piece: LevelList, to: PoolKey, index: int | None
) -> tuple[LevelList, list[EntryKey]]:
    """Adds the piece's entries, fitted to the pool's groups as a move would."""
    own = level_list.json.members
    both = with_pools(level_list, own + piece.json.members)
    keys = (entry.key for pool in both.pools[len(own) :] for entry in pool.entries)
    both, pasted = move(both, keys, to, index)
    return with_pools(both, both.json.members[: len(own)]), pasted


def _loose(entries: Array) -> LevelList:
    return LevelList(Object().having(_LOOSE, Object().having("levels", entries)))
