"""The edits that move, copy and remove what is selected in the flow."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted
from hre_studio.study.config.study import Study
from hre_studio.study.editing import files, groups, phases, pools
from hre_studio.study.editing.rewriting import edit_list, pool_blocks
from hre_studio.study.lists import edits, selection, twins
from hre_studio.study.lists.level_list import LEVEL, LevelList, PoolKey
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.study.flow import placing
from hre_studio.ui.study.flow.layout import Target
from hre_studio.ui.study.flow.refs import (
    EntryRef,
    FileRef,
    GroupRef,
    PhaseRef,
    PoolRef,
    Ref,
    file_behind,
    phase_of,
)

R = TypeVar("R")


def of_type(refs: Sequence[object], type_: type[R]) -> list[R]:
    return [ref for ref in refs if isinstance(ref, type_)]


def after(study: Study, ref: Ref) -> Target:
    """The target right after a part, or at the end of what it holds."""
    pool = ref.pool if isinstance(ref, EntryRef) else ref if isinstance(ref, PoolRef) else None
    index = ref.key.entry + 1 if isinstance(ref, EntryRef) else None
    if card := phase_of(ref):
        place = pool.place + 1 if pool else None
        return Target(card.group.row + 1, card.group, card.index + 1, card, place, pool, index)
    if isinstance(ref, GroupRef):
        return Target(ref.row + 1, ref, len(ref.find(study).phases))
    return Target(len(study.groups), pool=pool, entry=index)


@lru_cache(maxsize=8)
def dragged(study: Study, refs: tuple[Ref, ...], target: Target, copies: bool) -> Edit[Study]:
    """Moves or copies parts of one sort. Of groups, phases and pools, it takes the first."""
    match refs[0]:
        case GroupRef() as group:
            return _dragged_group(study, group, target.row, copies)
        case PhaseRef() as card:
            return _dragged_phase(study, card, target, copies)
        case PoolRef() as pool:
            return _dragged_pool(study, pool, target, copies)
        case FileRef() as first:
            names = [file.name for file in of_type(refs, FileRef) if file.type == first.type]
            if target.group or target.pool:
                return placing.with_entries(study, target, first.type, names)
        case EntryRef():
            keys = [tile.key for tile in of_type(refs, EntryRef)]
            if copies:
                return pasted(study, selection.copy(study.level_list, keys), target, "Copy")
            return placing.filled(
                study, target, "Move entries", lambda lst, to, at: selection.move(lst, keys, to, at)
            )
    return Edit("Move", study)


def shifted(study: Study, refs: Sequence[Ref], by: int) -> Edit[Study]:
    """Moves the parts one place earlier or later."""
    refs = of_type(refs, type(refs[0]))
    target, step = after(study, refs[0] if by < 0 else refs[-1]), 1 if by > 0 else -2
    match refs[0]:
        case GroupRef():
            target = target._replace(row=max(0, min(target.row + step, len(study.groups))))
        case PhaseRef(group=group):
            last = len(group.find(study).phases)
            target = target._replace(gap=max(0, min(target.gap + step, last)))
        case PoolRef(phase=PhaseRef() as card):
            last = len(card.find(study).pools)
            target = target._replace(place=max(0, min((target.place or 0) + step, last)))
        case EntryRef():
            target = target._replace(entry=max(0, (target.entry or 0) + step))
        case _:
            return Edit("Move", study)
    return dragged(study, tuple(refs), target, False)


def pasted(study: Study, piece: LevelList, target: Target, label: str = "Paste") -> Edit[Study]:
    if not selection.holds_pools(piece):
        return placing.filled(
            study, target, label, lambda lst, to, at: selection.paste_entries(lst, piece, to, at)
        )
    level_list, keys = selection.paste_pools(study.level_list, piece)
    study, added = edit_list(study, lambda _: level_list), []
    for key in keys:
        study, ref = placing.with_pool(study, target, level_list.pools[key.pool].name)
        target = after(study, ref)
        added.append(ref)
    return Edit(label, study, added)


def duplicated(study: Study, refs: Sequence[Ref]) -> Edit[Study]:
    """A pool's copy is a pool of its own, and a slide's copy a file of its own."""
    first = refs[0]
    target = after(study, of_type(refs, type(first))[-1])
    if isinstance(first, PoolRef):
        keys = [pool.key for ref in of_type(refs, PoolRef) if (pool := ref.find(study))]
        return pasted(study, selection.copy(study.level_list, keys), target, "Duplicate pool")
    file = file_behind(study, first)
    if file and len(refs) == 1 and (file.type != LEVEL or first == file):
        copy = FileRef(file.type, files.fresh_file_name(study, file.type, file.name))
        study = study.with_files({copy.file: study.files[file.file]})
        if first == file:
            return Edit("Duplicate file", study, [copy])
        return placing.with_entries(study, target, copy.type, [copy.name])
    return dragged(study, tuple(refs), target, True)


def removed(study: Study, refs: Sequence[Ref]) -> Edit[Study]:
    """A pool goes with its last use, unless its whole phase goes. Files stay on the shelf."""
    before = study
    entries = selection.entry_keys(tile.key for tile in of_type(refs, EntryRef))
    study = edit_list(study, edits.remove, entries) if entries else study
    gone: set[PoolKey] = set()
    # Phases of one name share their pools, so each use counts once.
    uses = {}
    for ref in of_type(refs, PoolRef):
        gone |= {pool.key} if (pool := ref.find(before)) else set()
        if ref.phase:
            uses[ref.phase.find(before).path, ref.place] = ref.phase.address(before)
    for (_, place), address in sorted(uses.items(), reverse=True):
        study = phases.take_pool(study, *address, place)
    drawn = {study.pools[n].key for p in pool_blocks(study) for n in p.pools if n in study.pools}
    if gone := gone - drawn:
        study = edit_list(study, edits.remove, gone)
    for file in of_type(refs, FileRef):
        study = files.remove_file(study, file.type, file.name)
    for card in reversed(of_type(refs, PhaseRef)):
        study = phases.remove_phase(study, *card.address(before))
    for group in of_type(refs, GroupRef):
        study = groups.remove_group(study, group.find(before).name)
    return Edit("Delete", study, ())


def separated(study: Study, ref: PoolRef) -> Edit[Study]:
    """Gives the phase a copy of a pool that it shares."""
    assert ref.phase
    old, (group, index) = ref.name(study), ref.phase.address(study)
    name = pools.fresh_pool_name(study, f"{old}_{group}")
    study = pools.duplicate_pool(study, old, name)
    return Edit("Separate pool", phases.take_pool(study, group, index, ref.place, name), [ref])


def counterbalanced(study: Study, refs: Sequence[PoolRef]) -> Edit[Study]:
    exists = set(study.names(LEVEL)).__contains__
    for key in dict.fromkeys(pool.key for ref in refs if (pool := ref.find(study))):
        study = edit_list(study, twins.counterbalance, key, exists)
    return Edit("Counterbalance twins", study, refs)


def _dragged_group(study: Study, ref: GroupRef, row: int, copies: bool) -> Edit[Study]:
    name = ref.find(study).name
    if copies:
        study = groups.duplicate_group(study, name, groups.fresh_group_name(study, name), row)
        return Edit("Duplicate group", study, [GroupRef(row)])
    return Edit(
        "Move group", groups.move_group(study, name, row), [GroupRef(row - (ref.row < row))]
    )


def _dragged_phase(study: Study, ref: PhaseRef, target: Target, copies: bool) -> Edit[Study]:
    edit, row = phases.copy_phase if copies else phases.move_phase, placing.row_at(target)
    study = edit(study, *ref.address(study), row.find(study).name, target.gap)
    index = target.gap - (not copies and row == ref.group and ref.index < target.gap)
    return Edit("Copy phase" if copies else "Move phase", study, [PhaseRef(row, index)])


def _dragged_pool(study: Study, ref: PoolRef, target: Target, copies: bool) -> Edit[Study]:
    """A copy is one more use of the same pool."""
    if ref.find(study) is None:
        raise Refusal(f"The study has no pool {quoted(ref.name(study))}.")
    after_, new = placing.with_pool(study, target, ref.name(study))
    if copies or ref.phase is None:
        return Edit("Share pool" if ref.phase else "Move pool", after_, [new])
    source, place = ref.phase.find(study), ref.place
    if new.phase and new.phase.find(after_).path == source.path:
        place += new.place <= place
        new = PoolRef(new.phase, new.place - (place < new.place))
    phase = after_.groups[source.group].phase_named(source.name)  # A new phase may precede it.
    assert phase
    return Edit("Move pool", phases.take_pool(after_, phase.group, phase.index, place), [new])
