"""Finds the keys that are missing, repeated, or hold the wrong kind of value (`syntax`)."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from hre_studio.core.problems import QuickFix
from hre_studio.core.wording import quoted, suggestion
from hre_studio.study.json_cst.tree import Array, Object, Scalar, text_of
from hre_studio.study.lists import edits
from hre_studio.study.lists.level_list import FLAG_DEFAULTS, LEVEL, TYPES, Entry, LevelList, Pool
from hre_studio.study.lists.problems import list_problem
from hre_studio.study.problems import StudyProblem, fix

_fault = partial(list_problem, "syntax")
_TYPES_BY_LOWER_CASE = {type_.lower(): type_ for type_ in TYPES}
_MEANT_FLAGS = {"true": True, "false": False, "1": True, "0": False}


def syntax_problems(level_list: LevelList) -> Iterator[StudyProblem]:
    last = {pool.name: pool.key for pool in level_list.pools}
    for pool in level_list.pools:
        if last[pool.name] != pool.key:
            yield _fault(pool, pool, "", "A later pool has this name, and hides it. Rename one.")
        yield from pool_syntax(pool)
        yield from _repeats(pool, pool)
        for leaf in pool.leaves():
            yield from _entry(pool, leaf)


def pool_syntax(pool: Pool) -> Iterator[StudyProblem]:
    """Yields the faults that leave open how the pool is drawn."""
    if not isinstance(pool.json, Object):
        yield _fault(pool, pool, "", 'A pool must be an object, in braces, with "levels".')
        return
    levels = pool.json.get("levels")
    if levels is None:
        add = fix("Add it", edits.insert_entries, pool.key, None, ())
        yield _fault(pool, pool, "levels", "This key is missing. Add it.", add)
    elif not isinstance(levels, Array):
        yield _fault(pool, pool, "levels", "This must be a list, in square brackets.")
    for flag in FLAG_DEFAULTS:
        if pool.flag(flag) is None:
            node = pool.json.get(flag)
            meant = _MEANT_FLAGS.get(str(node.value).lower()) if isinstance(node, Scalar) else None
            if flag == "eliminate" and pool.groups:
                meant = True
            setting = fix(f"Make it {str(meant).lower()}", edits.set_flag, pool.key, flag, meant)
            message = "This must be true or false, without quotes."
            yield _fault(pool, pool, flag, message, None if meant is None else setting)


def _entry(pool: Pool, entry: Entry) -> Iterator[StudyProblem]:
    if not isinstance(entry.json, Object):
        remove = fix("Remove it", edits.remove, [entry.key])
        yield _fault(pool, entry, "", 'This must be an object with "name" and "type".', remove)
        return
    yield from _repeats(pool, entry)
    for member in ("name", "type"):
        node = entry.json.get(member)
        if node is None:
            type_fix = _retyping(entry, LEVEL) if member == "type" else None
            yield _fault(pool, entry, member, "This key is missing. Add it.", type_fix)
        elif not text_of(node):
            yield _fault(pool, entry, member, "This must be text, in quotes, and not empty.")
    if entry.type and entry.type not in TYPES:
        message = f"{quoted(entry.type)} is no type of entry. {suggestion(entry.type, TYPES)}"
        meant = _TYPES_BY_LOWER_CASE.get(entry.type.strip().lower())
        yield _fault(pool, entry, "type", message, _retyping(entry, meant) if meant else None)


def _retyping(entry: Entry, type_: str) -> QuickFix[LevelList]:
    return fix(f"Make the type {type_}", edits.set_type, entry.key, type_)


def _repeats(pool: Pool, part: Pool | Entry) -> Iterator[StudyProblem]:
    members = part.json.members if isinstance(part.json, Object) else ()
    for name, count in Counter(member.name for member in members).items():
        if count > 1:
            message = f"The key {quoted(name)} is given again, and only the last counts. Keep one."
            yield _fault(
                pool, part, "", message, fix("Keep the last", edits.drop_repeated_keys, part.key)
            )
