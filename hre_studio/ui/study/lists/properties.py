"""The properties of a level list's pools and entries."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from hre_studio.core.fields import (
    Choice,
    Field,
    Flag,
    Number,
    Option,
    PropertySheet,
    Text,
    common_value,
)
from hre_studio.core.wording import counted
from hre_studio.study.lists import edits, groups
from hre_studio.study.lists.level_list import TYPES, Entry, LevelList, Pool, VariantKey
from hre_studio.study.lists.level_list import Flag as FlagName
from hre_studio.study.lists.problems import LIST_LABELS

_NAME = Text(is_live=False)
_TYPES = Choice(tuple(Option(type_, type_) for type_ in TYPES))
_FLAGS: dict[FlagName, str] = {
    "shuffle": "Shuffles the pool, slides too.",
    "eliminate": "If a phase names the pool again, the entries already drawn are gone.",
    "shuffle_amount": "Shuffles the order in which the groups draw.",
}


def pool_properties(pool: Pool) -> PropertySheet[LevelList]:
    key = pool.key
    fields: list[Field[LevelList]] = [
        Field("Name", _NAME, pool.name, lambda lst, name: edits.rename_pool(lst, key, name))
    ]
    if not pool.groups:
        control = Number(1, max(1, len(pool.entries)), blank="All")
        amount = pool.amount if isinstance(pool.amount, int) else None
        fields.append(
            Field(
                "Amount",
                control,
                amount,
                lambda lst, n: edits.set_amount(lst, key, n or "all"),
                "How many entries a participant gets.",
            )
        )
    help_ = (
        "Names for the variants of each entry, such as 'plain, covert'. For each name, a "
        "participant draws one entry and plays that variant. They are not groups of participants."
    )
    names = ", ".join(pool.names)
    fields.append(
        Field(
            "Variant groups", _NAME, names, lambda lst, text: _with_groups(lst, pool, text), help_
        )
    )
    fields += (_flag(pool, name) for name in _FLAGS if pool.groups or name != "shuffle_amount")
    return PropertySheet("Pool", fields)


def _flag(pool: Pool, name: FlagName) -> Field[LevelList]:
    return Field(
        LIST_LABELS[name],
        Flag(),
        bool(pool.flag(name)),
        lambda lst, on: edits.set_flag(lst, pool.key, name, on),
        _FLAGS[name],
    )


def _with_groups(level_list: LevelList, pool: Pool, text: str) -> LevelList:
    """Sets a pool's groups. Replacing names by as many others renames those groups."""
    names = list(filter(None, map(str.strip, text.split(","))))
    gone, new = (
        [g for g in pool.groups if g not in names],
        [n for n in dict.fromkeys(names) if n not in pool.groups],
    )
    if len(gone) == len(new):
        for old, name in zip(gone, new, strict=True):
            level_list = groups.rename_group(level_list, pool.key, old, name)
    return edits.set_amount(level_list, pool.key, names or "all")


def entry_properties(level_list: LevelList, entries: Sequence[Entry]) -> PropertySheet[LevelList]:
    leaves = [leaf for entry in entries for leaf in entry.leaves]
    if not leaves:
        return PropertySheet("Entry", note="It has no variant.")

    def each(
        edit: Callable[[LevelList, Any, Any], LevelList],
    ) -> Callable[[LevelList, Any], LevelList]:
        return lambda lst, value: reduce(
            lambda so_far, leaf: edit(so_far, leaf.key, value), leaves, lst
        )

    fields = [
        Field(
            "Name",
            _NAME,
            common_value(leaf.name for leaf in leaves),
            each(edits.set_name),
            "The file's exact path below its folder, a tutorial's name, or an address.",
        ),
        Field(
            "Type",
            _TYPES,
            common_value(leaf.type for leaf in leaves),
            each(edits.set_type),
            "All but level are slides, which the studio checks, and skips in play.",
        ),
    ]
    if len(leaves) == 1 and isinstance(key := leaves[0].key, VariantKey):
        names = Choice(tuple(Option(name, name) for name in level_list.pools[key.pool].groups))
        fields.append(Field("Group", names, leaves[0].group, each(groups.set_group)))
    return PropertySheet(
        "Entry" if len(entries) == 1 else counted(len(entries), "entry", "entries"), fields
    )
