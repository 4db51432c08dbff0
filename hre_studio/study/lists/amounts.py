"""Checks that a pool can give what its amount asks for (`bad-amount` and `bad-group`)."""

from collections.abc import Iterator
from functools import partial

from hre_studio.core.problems import QuickFix
from hre_studio.core.wording import counted, first_few, quoted
from hre_studio.study.json_cst.paths import at
from hre_studio.study.json_cst.tree import Array, Object, Scalar
from hre_studio.study.lists import edits, groups
from hre_studio.study.lists.level_list import ALL, Entry, LevelList, Pool, VariantKey
from hre_studio.study.lists.problems import list_problem
from hre_studio.study.problems import StudyProblem, fix

_bad_amount = partial(list_problem, "bad-amount")
_bad_group = partial(list_problem, "bad-group")
_MOST_NAMES_SHOWN = 5


def amount_problems(pool: Pool) -> Iterator[StudyProblem]:
    if not isinstance(at(pool.json, "levels"), Array):
        return
    amount, size = pool.amount, len(pool.entries)
    has = f"the pool has {counted(size, 'entry', 'entries')}"
    if not size:
        message = "The pool is empty, and the game's draw fails on that. Add an entry."
        yield _bad_amount(
            pool, pool, "levels", message, fix("Remove the pool", edits.remove, [pool.key])
        )
    elif amount is None:
        message = 'This must be "all", a whole number without quotes, or a list of group names.'
        yield _bad_amount(pool, pool, "amount", message, _meant_amount(pool))
    elif isinstance(amount, tuple):
        if len(amount) > size:
            message = (
                f"Each of {counted(len(amount), 'name')} draws an entry of its own, but {has}. "
                "Add entries, or remove names."
            )
            yield _bad_amount(pool, pool, "amount", message)
        yield from _grouped(pool)
    else:
        if isinstance(amount, int) and not 1 <= amount <= size:
            message = f"A number must be from 1 to the pool's size, and {has}."
            yield _bad_amount(pool, pool, "amount", message, _setting(pool, ALL))
        yield from _plain(pool)


def _setting(pool: Pool, amount: str | int) -> QuickFix[LevelList]:
    return fix(f"Draw {amount}", edits.set_amount, pool.key, amount)


def _meant_amount(pool: Pool) -> QuickFix[LevelList] | None:
    amount = at(pool.json, "amount")
    typed = str(amount.value).strip().lower() if isinstance(amount, Scalar) else ""
    numbers = {str(number): number for number in range(1, len(pool.entries) + 1)}
    meant = ALL if typed == ALL else numbers.get(typed.removesuffix(".0"))
    return _setting(pool, meant) if meant else None


def _plain(pool: Pool) -> Iterator[StudyProblem]:
    for entry in pool.entries:
        if entry.is_variant_list:
            message = (
                "This is a list of variants, but the pool's amount names no groups. "
                "Name them, or make the pool plain."
            )
            yield _bad_group(
                pool, entry, "", message, fix("Make the pool plain", groups.ungroup, pool.key)
            )


def _grouped(pool: Pool) -> Iterator[StudyProblem]:
    if pool.eliminate is False:
        turn_on = fix("Make it true", edits.set_flag, pool.key, "eliminate", True)
        yield _bad_group(pool, pool, "eliminate", "With group names, this must be true.", turn_on)
    names = pool.names
    for entry in pool.entries:
        if entry.is_variant_list:
            yield from _variants(pool, entry, names)
        elif isinstance(entry.json, Object):
            message = "With group names, each entry is a list of variants, one for each name."
            yield _bad_group(
                pool,
                entry,
                "",
                message,
                fix("Use it for each group", groups.complete_variants, entry.key),
            )
        else:
            yield _bad_group(pool, entry, "", "With group names, each entry is a list of variants.")


def _variants(pool: Pool, entry: Entry, names: tuple[str, ...]) -> Iterator[StudyProblem]:
    present = {variant.group for variant in entry.variants}
    lacking = [name for name in dict.fromkeys(names) if name not in present]
    variants = [variant for variant in entry.variants if isinstance(variant.json, Object)]
    wanted, seen, spare = set(names), set[str](), []
    for variant in variants:
        if variant.group not in wanted or variant.group in seen:
            spare.append(variant)
        if not variant.group:
            yield _bad_group(pool, variant, "group", "A variant needs its group's name, in quotes.")
        elif variant.group in seen and variant.group in wanted:
            message = f"The entry already has a variant for {quoted(variant.group)}. Keep one."
            yield _bad_group(pool, variant, "group", message)
        seen.add(variant.group)
    if lacking:
        shown = first_few([*map(quoted, lacking)], _MOST_NAMES_SHOWN)
        add = (
            fix("Copy the first variant", groups.complete_variants, entry.key) if variants else None
        )
        if len(lacking) == len(spare) == 1 and isinstance(key := spare[0].key, VariantKey):
            label = f"Give variant {key.variant + 1} the group {shown}"
            add = fix(label, groups.set_group, key, lacking[0])
        yield _bad_group(pool, entry, "", f"The entry has no variant for {shown}.", add)
    elif len(entry.variants) != len(names) and all(
        variant.group and variant.group not in wanted for variant in spare
    ):
        yield _wrong_length(pool, entry, len(names))


def _wrong_length(pool: Pool, entry: Entry, names: int) -> StudyProblem:
    message = (
        f"The entry has {counted(len(entry.variants), 'variant')} for {counted(names, 'name')}, "
        "and the game's draw fails unless they are as many. "
    )
    if len(entry.variants) > names:
        advice, label = "Remove the spare variant, or name its group.", "Remove spare variants"
    else:
        advice, label = "Each repeat of a name needs a spare variant.", "Add spare variants"
    return _bad_group(pool, entry, "", message + advice, fix(label, groups.fit_spares, pool.key))
