"""Pairs levels with their twins by name, and puts them into a pool with variant groups."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from hre_studio.circuit.model.format import SUFFIX
from hre_studio.circuit.model.records import TWIN_KINDS, twin_name
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import first_few, quoted
from hre_studio.study.lists import edits, groups
from hre_studio.study.lists.level_list import LevelList, PoolKey
from hre_studio.study.lists.rewriting import pool_at, with_entries

PLAIN = "plain"


def twin_file(name: str, kind: str) -> str:
    """The twin of `a.txt` is named `a-camouflaged.txt` or `a-covert.txt`."""
    stem = name.removesuffix(SUFFIX)
    return twin_name(stem, kind) + name.removeprefix(stem)


def plain_file(name: str) -> str:
    """The name of the level whose twin this is, or the name itself if it is no twin's."""
    stem = name.removesuffix(SUFFIX)
    ending = next(filter(stem.endswith, (twin_name("", kind) for kind in TWIN_KINDS)), "")
    return stem.removesuffix(ending) + name.removeprefix(stem)


def with_twins(names: Iterable[str], exists: Callable[[str], bool]) -> list[dict[str, str]]:
    """For each level that is named, itself or by a twin, its files by condition.

    The conditions are the kinds of twin that are named or, if none is, all that exist.
    """
    names = list(names)
    levels = list(dict.fromkeys(map(plain_file, names)))
    named = [k for k in TWIN_KINDS if any(twin_file(level, k) in names for level in levels)]
    kinds = named or [k for k in TWIN_KINDS if any(exists(twin_file(n, k)) for n in levels)]
    rows = [{PLAIN: n, **{kind: twin_file(n, kind) for kind in kinds}} for n in levels]
    if not kinds:
        raise Refusal(
            "These levels have no twins. Make Twin gives a.txt one named a-covert.txt or "
            "a-camouflaged.txt, in the same folder."
        )
    if lacking := [name for row in rows for name in row.values() if not exists(name)]:
        shown = first_few([*map(quoted, lacking)], joint="or")
        raise Refusal(f"Each level needs the same twins. There is no {shown}.")
    return rows


def counterbalance(level_list: LevelList, key: PoolKey, exists: Callable[[str], bool]) -> LevelList:
    """Turns a plain pool of levels into one of those levels with their twins."""
    pool = pool_at(level_list, key)
    if pool.groups:
        raise Refusal(f"{quoted(pool.name)} has variant groups already.")
    if not pool.entries or not all(entry.is_level for entry in pool.entries):
        raise Refusal("Twins need a pool of levels alone. Move its slides to another pool.")
    return set_variants(level_list, key, with_twins((e.name for e in pool.entries), exists))


def set_variants(
    level_list: LevelList, key: PoolKey, entries: Sequence[Mapping[str, str]]
) -> LevelList:
    """Makes these the entries of a shuffled pool, each a level's name by its condition.

    A participant gets each entry once, in one condition, and each condition equally often. The
    number of entries must therefore be a multiple of the number of conditions.
    """
    conditions = list(entries[0]) if entries else []
    if not conditions or any(set(entry) != set(conditions) for entry in entries):
        raise Refusal("Each level needs a twin for each condition.")
    if len(entries) % len(conditions):
        raise Refusal(
            f"{len(conditions)} conditions cannot get equally many of {len(entries)} levels. "
            "Add or remove a level with its twins."
        )
    level_list = with_entries(level_list, key, [])
    level_list = edits.insert_levels(level_list, key, 0, [e[conditions[0]] for e in entries])
    for flag in ("shuffle", "shuffle_amount"):
        level_list = edits.set_flag(level_list, key, flag, True)
    level_list = groups.set_groups(level_list, key, conditions * (len(entries) // len(conditions)))
    for variant in level_list.pools[key.pool].leaves():
        if name := entries[variant.key.entry].get(variant.group):
            level_list = edits.set_name(level_list, variant.key, name)
    return level_list
