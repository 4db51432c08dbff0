"""Groups values by a key. Unlike `itertools.groupby`, it needs no sorting and keeps the order."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def group_pairs(pairs: Iterable[tuple[K, V]]) -> defaultdict[K, list[V]]:
    """Returns the values of each key. Any other key gives an empty list."""
    groups: defaultdict[K, list[V]] = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
