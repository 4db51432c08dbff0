"""Checks the level list as the phases draw it. A fault that no draw can meet is only a warning."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from hre_studio.core.wording import counted, quoted
from hre_studio.study.checks import reach, values
from hre_studio.study.checks.assets import Spellings, is_served, why_unloadable
from hre_studio.study.config.phases import ALTERNATIVE, spelt_phase
from hre_studio.study.config.study import FOLDERS, Study, file_at
from hre_studio.study.config.views import StudyPhase
from hre_studio.study.editing import files, phases, settings
from hre_studio.study.editing.rewriting import edit_list
from hre_studio.study.json_cst.tree import Object
from hre_studio.study.lists import edits
from hre_studio.study.lists.amounts import amount_problems
from hre_studio.study.lists.level_list import (
    FLAG_DEFAULTS,
    WEB_TYPES,
    Entry,
    EntryKey,
    Pool,
)
from hre_studio.study.lists.names import name_fault, shown
from hre_studio.study.lists.problems import list_problem
from hre_studio.study.lists.slides import type_problem
from hre_studio.study.lists.syntax import syntax_problems
from hre_studio.study.problems import (
    DEAD_END,
    LOST_PHASE,
    StudyProblem,
    at_path,
    dormant,
    fix,
)

_POOL_KEYS = "levels", "amount", *FLAG_DEFAULTS
_ENTRY_KEYS = "name", "type", "group"


def pool_problems(study: Study) -> Iterator[StudyProblem]:
    met = _met(study)
    for problem in _list_problems(study):
        yield problem if problem.subjects[0] in met else dormant(problem)
    for pool in study.pools.values():
        if pool.key not in met:
            remove = fix("Remove the pool", edit_list, edits.remove, [pool.key])
            yield list_problem("no-effect", pool, pool, "", "No phase draws this pool.", remove)
    starting = reach.starting_groups(study)
    for phase in reach.distinct_phases(study):
        yield from _used_up(study, phase)
        unpaused = [g.name for g in starting[phase.group] if "pause" not in g.rules.json]
        for leaf in reach.drawable(study, phase):
            yield from _in_phase(phase, study.level_list.pools[leaf.key.pool], leaf, unpaused)
        if unpaused and phase.pools and (rules := study.groups[phase.group].rules).pause:
            message = (
                f"Those who come from {quoted(unpaused[0])} keep its rules, which have no pause, "
                f"so they cannot be shown this one. {DEAD_END}"
            )
            yield at_path("bad-slide", ("gamerules", rules.name, "pause"), message)


def _met(study: Study) -> set[Hashable]:
    """The keys of all in the list that some draw reads."""
    met: set[Hashable] = set()
    for phase in reach.distinct_phases(study):
        for use in reach.pool_uses(study, phase):
            names = use.pool.names
            # With group names, the server measures every entry, drawn or not.
            misfits = (e for e in use.pool.entries if names and len(e.variants) != len(names))
            entries = [*use.entries, *misfits]
            met.update(part.key for part in (*entries, *use.leaves()))
            met.update(v.key for entry in entries for v in entry.variants if not v.group)
        met.update(pool.key for pool in study.level_list.pools if pool.name in phase.pools)
    return met


def _used_up(study: Study, phase: StudyPhase) -> Iterator[StudyProblem]:
    for use in reach.pool_uses(study, phase):
        size, name, taken = len(use.pool.entries), use.pool.name, use.pool.per_draw
        if taken <= size < use.needed:
            at = [n for n, each in enumerate(phase.pools) if each == name][size // taken]
            message = (
                f"The pool {quoted(name)} is used up here: it has "
                f"{counted(size, 'entry', 'entries')}, and each draw takes {taken}. "
                f"{LOST_PHASE}"
            )
            take = fix("Take it out of the phase", phases.take_pool, phase.group, phase.index, at)
            yield at_path("bad-amount", (*phase.path, "pools", at), message, take)


def _list_problems(study: Study) -> Iterator[StudyProblem]:
    spellings = Spellings(study)
    amounts = chain.from_iterable(map(amount_problems, study.pools.values()))
    for problem in chain(syntax_problems(study.level_list), amounts):
        yield _in_study(problem, LOST_PHASE)
    for pool in study.pools.values():
        yield from _unknown_keys(pool, pool, _POOL_KEYS)
        for leaf in pool.leaves():
            yield from _unknown_keys(pool, leaf, _ENTRY_KEYS)
            if leaf.name:
                yield from _entry(study, pool, leaf, spellings)


def _in_study(problem: StudyProblem, effect: str) -> StudyProblem:
    """Adds the effect to a problem of the list alone, and makes its fix an edit of the study."""
    own = problem.quick_fix
    lifted = fix(own.label, edit_list, own.apply) if own else None
    return replace(problem, message=f"{problem.message} {effect}", quick_fix=lifted)


def _unknown_keys(pool: Pool, part: Pool | Entry, known: tuple[str, ...]) -> Iterator[StudyProblem]:
    for member in part.json.members if isinstance(part.json, Object) else ():
        if member.name not in known:
            hint = values.did_you_mean(values.closest(member.name, known))
            message = f"The game ignores the key {quoted(member.name)}.{hint}"
            yield list_problem("no-effect", pool, part, "", message)


def _entry(study: Study, pool: Pool, leaf: Entry, spellings: Spellings) -> Iterator[StudyProblem]:
    name, type_ = leaf.name, leaf.type
    if problem := type_problem(pool, leaf, partial(spellings.meant, type_)):
        yield _in_study(problem, DEAD_END)
    elif type_ in WEB_TYPES and not is_served(study, name):
        message = f"There is no file {file_at(name)}. The task stays empty."
        yield list_problem("missing-file", pool, leaf, "name", message)
    elif type_ in FOLDERS and (cause := why_unloadable(study, type_, name)):
        message, meant = f"{cause} {DEAD_END}", spellings.meant(type_, name)
        mend = fix("Remove it", edit_list, edits.remove, [EntryKey(pool.key.pool, leaf.key.entry)])
        if meant == name:
            usable = files.fresh_file_name(study, type_, name)
            mend = fix(f"Rename the file to {usable}", files.rename_file, type_, name, usable)
        elif meant:
            message += "" if name_fault(meant) else f" Did you mean {shown(meant)}?"
            mend = fix(f"Name it {meant}", edit_list, edits.set_name, leaf.key, meant)
        code = "missing-level" if leaf.is_level else "missing-file"
        yield list_problem(code, pool, leaf, "name", message, mend)


def _in_phase(
    phase: StudyPhase, pool: Pool, leaf: Entry, unpaused: list[str]
) -> Iterator[StudyProblem]:
    """`unpaused` are the groups whose rules a participant can have here, and lack a pause."""
    where = f"{spelt_phase(phase.name)} of {quoted(phase.group)}"
    if leaf.is_level and phase.name == ALTERNATIVE:
        message = f"{where} draws this level, but shows only web pages and slides. {DEAD_END}"
        yield list_problem("bad-slide", pool, leaf, "type", message)
    elif leaf.type in WEB_TYPES and phase.name != ALTERNATIVE:
        message = f"{where} draws this page, but only {spelt_phase(ALTERNATIVE)} shows one."
        yield list_problem("bad-slide", pool, leaf, "type", f"{message} {DEAD_END}")
    elif leaf.type == "special" and leaf.name.startswith("pause/") and unpaused:
        message = (
            f"A pause slide takes its length from the pause rule, which {quoted(unpaused[0])} "
            f"lacks. {DEAD_END}"
        )
        add = fix("Add the rule", settings.add_pause_for_slide, unpaused[0], leaf.name)
        yield list_problem("bad-slide", pool, leaf, "name", message, add)
