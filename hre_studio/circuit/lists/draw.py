"""What one participant gets from a pool."""

import json
from itertools import chain
from random import Random

from hre_studio.circuit.lists.amounts import amount_problems
from hre_studio.circuit.lists.level_list import Entry, Pool
from hre_studio.circuit.lists.syntax import pool_syntax
from hre_studio.core.problems import Refusal


def draw(pool: Pool, seed: int) -> list[Entry]:
    """The levels and slides in the order of play. From a pool with groups, they are variants."""
    if fault := next(chain(pool_syntax(pool), amount_problems(pool)), None):
        raise Refusal(f"The pool cannot be drawn. {fault.message}")
    # With the seed alone, pools of one size would all be shuffled alike.
    chance = Random(json.dumps([seed, pool.name]))
    amount = pool.amount
    if not isinstance(amount, tuple):
        return _entries(pool, amount if isinstance(amount, int) else len(pool.entries), chance)
    entries = _entries(pool, len(amount), chance)
    names = chance.sample(amount, len(amount)) if pool.shuffle_amount else amount
    return [
        next(variant for variant in entry.variants if variant.group == name)
        for name, entry in zip(names, entries, strict=True)
    ]


def _entries(pool: Pool, count: int, chance: Random) -> list[Entry]:
    if not pool.shuffle:
        return list(pool.entries[:count])
    if pool.eliminate:
        return chance.sample(pool.entries, count)
    return chance.choices(pool.entries, k=count)
