"""Edits of a group's phases, and of the pools that each draws.

A phase is named by its group and its index there. Phases of one name in a group share one block,
so an edit of one's pools or settings holds for all of them.
"""

from collections.abc import Sequence

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted, suggestion
from hre_studio.study.config.phases import ENDINGS, PHASE_TYPES, POOL_PHASES, SKILL
from hre_studio.study.config.settings import is_number
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import StudyPhase
from hre_studio.study.editing.rewriting import (
    group_named,
    node_at,
    phase_at,
    pool_named,
    with_key_renamed,
    with_node,
    with_value,
    without,
)
from hre_studio.study.lists.rewriting import inserted, moved


def add_phase(study: Study, group: str, name: str, index: int | None = None) -> Study:
    """Adds a phase of one of `PHASE_TYPES`. Without an index, it comes before the group's end."""
    names = _names(study, group)
    if index is None and names and names[-1] in ENDINGS and name not in ENDINGS:
        index = len(names) - 1
    return _with_block(_with_names(study, group, inserted(names, index, _known(name))), group, name)


def remove_phase(study: Study, group: str, index: int) -> Study:
    """Its block goes with the last phase of its name. The pools stay in the list."""
    phase, names = phase_at(study, group, index), _names(study, group)
    del names[index]
    study = _with_names(study, group, names)
    is_last = phase.name in PHASE_TYPES and phase.name not in names
    return without(study, phase.path) if is_last else study


def copy_phase(study: Study, group: str, index: int, to_group: str, to: int | None) -> Study:
    """Puts a phase into a group, with its pools and settings."""
    phase = phase_at(study, group, index)
    if there := group_named(study, to_group).phase_named(phase.name):
        if there.json != phase.json:
            raise Refusal(
                f"{quoted(to_group)} has another phase {quoted(phase.label)}, and the game keeps "
                "one set of pools for both. Move the pools instead."
            )
    else:
        block = node_at(study, phase.path)
        study = with_node(study, ("groups", to_group, _known(phase.name)), block)
    return add_phase(study, to_group, phase.name, to)


def move_phase(study: Study, group: str, index: int, to_group: str, to: int | None) -> Study:
    """Moves a phase within its group, or into another."""
    if to_group != group:
        return remove_phase(copy_phase(study, group, index, to_group, to), group, index)
    phase_at(study, group, index)
    return _with_names(study, group, moved(_names(study, group), index, to))


def rename_phase(study: Study, group: str, index: int, name: str) -> Study:
    """Makes it another of `PHASE_TYPES`. It keeps its block, if the group has none of that name."""
    phase, names = phase_at(study, group, index), _names(study, group)
    if phase.name == _known(name):
        return study
    names[index] = name
    study = _with_names(study, group, names)
    block = node_at(study, phase.path) if phase.json else None
    if block and name not in study.groups[group].json:
        if phase.name in names:
            study = with_node(study, ("groups", group, name), block)
        else:
            study = with_key_renamed(study, ("groups", group), phase.name, name)
    return _with_block(study, group, name)


def set_pools(study: Study, group: str, index: int, pools: Sequence[str]) -> Study:
    """Sets the names of the pools that the phase draws, in order."""
    phase = phase_at(study, group, index)
    if not phase.takes_pools:
        raise Refusal(f"{phase.label} is built into the game, and takes no levels or slides.")
    if phase.url is not None:
        raise Refusal("This phase shows one web page in place of pools. Clear that first.")
    return with_pools(study, phase, pools)


def with_pools(study: Study, phase: StudyPhase, pools: Sequence[str]) -> Study:
    """Writes a block's pools. One name that stood without brackets stays so."""
    is_bare = isinstance(phase.json.get("pools"), str) and len(pools) == 1
    return with_value(study, (*phase.path, "pools"), pools[0] if is_bare else list(pools))


def put_pool(study: Study, group: str, index: int, pool: str, place: int | None = None) -> Study:
    """Makes the phase draw a pool of the list, at this place among its pools."""
    pools = inserted(phase_at(study, group, index).pools, place, pool_named(study, pool).name)
    return set_pools(study, group, index, pools)


def take_pool(study: Study, group: str, index: int, place: int, *instead: str) -> Study:
    """Takes the pool at this place out of the phase, for any others. It stays in the list."""
    pools = phase_at(study, group, index).pools
    if not 0 <= place < len(pools):
        raise Refusal("That pool is no longer in the phase.")
    return set_pools(study, group, index, [*pools[:place], *instead, *pools[place + 1 :]])


def set_threshold(study: Study, group: str, target: str, score: float | None) -> Study:
    """Sets the least score with which the group's Skill phase leads to `target`. None: never."""
    if not group_named(study, group).phase_named(SKILL):
        raise Refusal(f"The group {quoted(group)} has no skill test.")
    path = "groups", group, SKILL, "groups", target
    if score is None:
        return without(study, path)
    group_named(study, target)
    if not is_number(score):
        raise Refusal("A threshold is a number.")
    return with_value(study, path, int(score) if score == int(score) else score)


def _known(name: str) -> str:
    if name not in PHASE_TYPES:
        raise Refusal(f"The game has no phase {quoted(name)}. {suggestion(name, PHASE_TYPES)}")
    return name


def _names(study: Study, group: str) -> list[str]:
    return [phase.name for phase in group_named(study, group).phases]


def _with_names(study: Study, group: str, names: Sequence[str]) -> Study:
    return with_value(study, ("groups", group, "phases"), names)


def _with_block(study: Study, group: str, name: str) -> Study:
    """Adds the keys that the game needs in the phase's block."""
    path = "groups", group, name
    if name in POOL_PHASES and node_at(study, path) is None:
        study = with_value(study, path, {"pools": []})
    if name == SKILL and node_at(study, (*path, "groups")) is None:
        study = with_value(study, (*path, "groups"), {})
    return study
