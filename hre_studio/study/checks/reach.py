"""Works out which groups, phases and pool entries a participant can reach."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hre_studio.circuit.model import graph
from hre_studio.core.grouping import group_pairs
from hre_studio.core.level_cache import cached_on_level
from hre_studio.study.config.phases import SKILL
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import StudyGroup, StudyPhase
from hre_studio.study.lists.level_list import Entry, Pool


def reachable(study: Study, start: str) -> set[str]:
    """The group, and all to which Skill phases lead from it, in any number of steps."""
    return graph.reach([start], _next_groups(study))


@cached_on_level
def _next_groups(study: Study) -> dict[str, list[str]]:
    """For each group with a Skill phase, the groups to which that can lead."""
    return {
        name: [target for target in skill.thresholds if target in study.groups]
        for name, group in study.groups.items()
        if (skill := group.phase_named(SKILL))
    }


def earlier_groups(study: Study) -> dict[str, list[StudyGroup]]:
    """For each group, the others from which Skill phases lead to it, in any number of steps."""
    return group_pairs(
        (later, group)
        for name, group in study.groups.items()
        for later in reachable(study, name) - {name}
    )


def starting_groups(study: Study) -> dict[str, list[StudyGroup]]:
    """For each group, those in which its participants start, and whose rules their browser keeps.

    People start in all groups but those that Skill leads to and `ctr` keeps out.
    """
    least = min((group["ctr"] for group in study.groups.values()), default=0)
    earlier = earlier_groups(study)
    starts = {n for n, group in study.groups.items() if not earlier[n] or group["ctr"] == least}
    return {
        n: [g for g in (group, *earlier[n]) if g.name in starts]
        for n, group in study.groups.items()
    }


def distinct_phases(study: Study) -> Iterator[StudyPhase]:
    """The first phase of each name in each group. Later ones share its block."""
    for group in study.groups.values():
        first: dict[str, StudyPhase] = {}
        for phase in group.phases:
            first.setdefault(phase.name, phase)
        yield from first.values()


class PoolUse(NamedTuple):
    """How one phase draws one pool, over all shuffles."""

    pool: Pool
    times: int
    """How often the phase names it."""

    @property
    def needed(self) -> int:
        """How many entries the pool must have."""
        return self.pool.per_draw * (1 if self.pool.eliminate is False else self.times)

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The entries that some draw takes."""
        entries = self.pool.entries
        return entries[: self.needed] if self.pool.shuffle is False else entries

    def leaves(self) -> Iterator[Entry]:
        """The levels and slides that some participant gets."""
        names = self.pool.names
        is_fixed = self.pool.shuffle is False and self.pool.shuffle_amount is False
        for at, entry in enumerate(self.entries):
            if not entry.is_variant_list:
                yield entry
            wanted = [names[at % len(names)]] if names and is_fixed else names
            yield from (v for v in entry.variants if not names or v.group in wanted)


def pool_uses(study: Study, phase: StudyPhase) -> list[PoolUse]:
    counts = Counter(phase.pools).items()
    return [PoolUse(study.pools[name], times) for name, times in counts if name in study.pools]


def drawable(study: Study, phase: StudyPhase) -> list[Entry]:
    """Each level and slide of the list that the phase can show."""
    return [leaf for use in pool_uses(study, phase) for leaf in use.leaves()]
