"""Edits that add, rename, copy and fill pools, and keep the phases in step."""

from collections.abc import Mapping, Sequence

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import fresh_name
from hre_studio.study.config.phases import ALTERNATIVE
from hre_studio.study.config.study import Study
from hre_studio.study.editing import phases
from hre_studio.study.editing.rewriting import (
    edit_list,
    pool_blocks,
    pool_named,
)
from hre_studio.study.lists import edits, twins
from hre_studio.study.lists.level_list import LEVEL, WEB_TYPES


def add_pool(study: Study, name: str) -> Study:
    """Adds an empty pool to the list. `phases.put_pool` puts it into a phase."""
    return edit_list(study, edits.add_pool, name)


def fresh_pool_name(study: Study, stem: str = "pool") -> str:
    return fresh_name(stem, study.pools)


def rename_pool(study: Study, old: str, new: str) -> Study:
    """Also renames it in every phase."""
    study = edit_list(study, edits.rename_pool, pool_named(study, old).key, new)
    for phase in list(pool_blocks(study)):
        if old in phase.pools:
            study = phases.with_pools(study, phase, [new if n == old else n for n in phase.pools])
    return study


def duplicate_pool(study: Study, name: str, new: str) -> Study:
    """Adds a copy to the list, after the pool. No phase draws it yet."""
    pool = pool_named(study, name)
    return edit_list(study, edits.add_pool, new, pool.key.pool + 1, pool.json)


def add_to_pool(
    study: Study, pool: str, names: Sequence[str], type_: str = LEVEL, index: int | None = None
) -> Study:
    """Puts levels or slides into a pool, at this index among its entries."""
    for phase in (phase for phase in pool_blocks(study) if pool in phase.pools):
        if type_ == LEVEL and phase.name == ALTERNATIVE:
            raise Refusal("A phase of web tasks shows no levels.")
        if type_ in WEB_TYPES and phase.name != ALTERNATIVE:
            raise Refusal("Only a phase of web tasks shows a web page.")
    return edit_list(study, edits.insert_levels, pool_named(study, pool).key, index, names, type_)


def add_variants(study: Study, pool: str, entries: Sequence[Mapping[str, str]]) -> Study:
    """Adds a pool of twins, as `twins.set_variants` makes it."""
    study = add_pool(study, pool)
    return edit_list(study, twins.set_variants, study.pools[pool].key, entries)
