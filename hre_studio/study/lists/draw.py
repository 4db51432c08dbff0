"""Draws what one participant gets in a phase, by ReverSim's rules."""

import json
from collections.abc import Sequence
from itertools import chain
from random import Random

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, quoted
from hre_studio.study.lists.amounts import amount_problems
from hre_studio.study.lists.level_list import ALL, Entry, Pool
from hre_studio.study.lists.problems import list_label
from hre_studio.study.lists.syntax import pool_syntax


def draw(pools: Sequence[Pool], seed: int) -> list[Entry]:
    """Returns the levels and slides in the order of play, and variants from a pool with groups.

    A pool that is named again has only what its last draw left.
    """
    drawn: list[Entry] = []
    left = {pool.key: list(pool.entries) for pool in pools}
    # With the seed alone, pools of one size would all be shuffled alike.
    rngs = {pool.key: Random(json.dumps([seed, pool.name])) for pool in pools}
    for pool in pools:
        if fault := next(chain(pool_syntax(pool), amount_problems(pool)), None):
            cause = fault.labelled(list_label(fault.path))
            raise Refusal(f"The pool {quoted(pool.name)} cannot be drawn. {cause}")
        drawn += _take(pool, left[pool.key], rngs[pool.key])
    return drawn


def _take(pool: Pool, left: list[Entry], rng: Random) -> list[Entry]:
    """Draws from one pool. With `eliminate`, it removes the drawn entries from `left`."""
    count = len(left) if pool.amount == ALL else pool.per_draw
    if not 1 <= count <= len(left):
        raise Refusal(
            f"The pool {quoted(pool.name)} cannot be drawn again: it has "
            f"{counted(len(left), 'entry', 'entries')} left. "
            "Lower its amount, add entries, or turn eliminate off."
        )
    entries = rng.sample(left, count) if pool.shuffle else left[:count]
    if pool.eliminate:
        gone = {entry.key for entry in entries}
        left[:] = (entry for entry in left if entry.key not in gone)
    if not pool.names:
        return entries
    names = rng.sample(pool.names, count) if pool.shuffle_amount else pool.names
    return [
        next(variant for variant in entry.variants if variant.group == name)
        for name, entry in zip(names, entries, strict=True)
    ]
