"""The edits that put something new at a target in the flow."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted
from hre_studio.study.config.phases import COMPETITION, ENDINGS, PHASE_TYPES
from hre_studio.study.config.study import Study
from hre_studio.study.editing import files, groups, phases, pools, settings
from hre_studio.study.editing.rewriting import edit_list
from hre_studio.study.lists import edits
from hre_studio.study.lists.level_list import LEVEL, EntryKey, LevelList, Pool, PoolKey
from hre_studio.study.slides import texts
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.study.flow import tools
from hre_studio.ui.study.flow.layout import Target, layout_of
from hre_studio.ui.study.flow.refs import EntryRef, GroupRef, PhaseRef, PoolRef, Ref

Filling = Callable[[LevelList, PoolKey, int | None], tuple[LevelList, Sequence[EntryKey]]]
"""Puts entries at an index of a pool, and says where they are."""
_NO_PHASE = "Levels, slides and pools go into a qualification, tasks, a skill test or web tasks."
_SLIDES = {
    tools.SLIDE: ("info", "slide.txt", texts.BLANK),
    tools.RETUT: ("special", "retut/ready.txt", texts.REPEAT_TUTORIAL),
}
_ENTRIES = {tools.LESSON: ("tutorial", "camouflage"), tools.PAGE: ("iframe", "https://example.org")}


@lru_cache(maxsize=8)
def with_tool(study: Study, tool: str, target: Target) -> Edit[Study]:
    if tool == tools.GROUP:
        study = groups.add_group(study, groups.fresh_group_name(study), target.row)
        return Edit("Add group", study, [GroupRef(target.row)])
    if name := tools.PHASE_TOOLS.get(tool):
        study, card = _with_phase(study, name, target)
        return Edit(f"Add {PHASE_TYPES[name].label.lower()}", study, [card])
    if tool == tools.POOL:
        study, pool = _with_new_pool(study, target, "pool")
        return Edit("Add pool", study, [pool])
    if tool in _ENTRIES:
        type_, name = _ENTRIES[tool]
    else:
        type_, wanted, text = _SLIDES[tool]
        name = files.fresh_file_name(study, type_, wanted)
        study = settings.with_slide(study, type_, name, text)
    return with_entries(study, target, type_, [name])


def with_entries(study: Study, target: Target, type_: str, names: Sequence[str]) -> Edit[Study]:
    """Adds levels or slides. A slide gets a pool of its own where a draw would move it."""
    noun, pool = "level" if type_ == LEVEL else "slide", target.pool and target.pool.find(study)
    if target.pool and pool and type_ != LEVEL and _is_for_levels(pool, target):
        is_after = target.entry is None or 2 * target.entry > len(pool.entries)
        target = target._replace(pool=None, place=target.pool.place + is_after)
    study, ref, pool, first = _place_for_entries(study, target, f"{noun}s")
    study = pools.add_to_pool(study, pool.name, names, type_, first)
    added = _tiles(study, ref, range(first, first + len(names)))
    return Edit(f"Add {counted(len(names), noun)}", study, added)


def filled(study: Study, target: Target, label: str, fill: Filling) -> Edit[Study]:
    """Moves or pastes entries to the target."""
    study, ref, pool, index = _place_for_entries(study, target, "pool")
    level_list, keys = fill(study.level_list, pool.key, index)
    study = edit_list(study, lambda _: level_list)
    return Edit(label, study, _tiles(study, ref, [key.entry for key in keys]))


def with_twins(study: Study, target: Target, rows: Sequence[Mapping[str, str]]) -> Edit[Study]:
    name = pools.fresh_pool_name(study, "twins")
    study, ref = with_pool(pools.add_variants(study, name, rows), target, name)
    return Edit("Add levels with twins", study, [ref])


def _with_new_pool(study: Study, target: Target, stem: str) -> tuple[Study, PoolRef]:
    name = pools.fresh_pool_name(study, stem)
    return with_pool(pools.add_pool(study, name), target, name)


def with_pool(study: Study, target: Target, name: str) -> tuple[Study, PoolRef]:
    """Makes the target's phase draw the pool. A group without tasks gets that phase."""
    if target.group is None:
        return study, PoolRef(None, study.pools[name].key.pool)
    card, place = target.phase, target.place
    if card is None or not card.find(study).takes_pools:
        if target.group.find(study).phase_named(COMPETITION):
            raise Refusal(_NO_PHASE)
        (study, card), place = _with_phase(study, COMPETITION, target), 0
    place = len(card.find(study).pools) if place is None else place
    return phases.put_pool(study, *card.address(study), name, place), PoolRef(card, place)


def _tiles(study: Study, pool: PoolRef, entries: Sequence[int]) -> list[Ref]:
    tiles = layout_of(study).children.get(pool, ())
    return [tile for tile in tiles if isinstance(tile, EntryRef) and tile.key.entry in entries]


def row_at(target: Target) -> GroupRef:
    if target.group is None:
        raise Refusal("A phase goes into a group's row.")
    return target.group


def _with_phase(study: Study, name: str, target: Target) -> tuple[Study, PhaseRef]:
    row, gap = row_at(target), target.gap
    group = row.find(study)
    if gap == len(group.phases) > 0 and group.phases[-1].name in ENDINGS:
        gap -= 1  # Nobody would get past the end.
    return phases.add_phase(study, group.name, name, gap), PhaseRef(row, gap)


def _is_for_levels(pool: Pool, target: Target) -> bool:
    is_shuffled = bool(target.phase and pool.shuffle and pool.has_levels)
    return is_shuffled or edits.slide_displaces_level(pool)


def _place_for_entries(study: Study, target: Target, stem: str) -> tuple[Study, PoolRef, Pool, int]:
    """The target's pool, or else a new one, and the index in it."""
    if target.pool and (pool := target.pool.find(study)):
        return study, target.pool, pool, len(pool.entries) if target.entry is None else target.entry
    study, ref = _with_new_pool(study, target, stem)
    return study, ref, study.pools[ref.name(study)], 0
