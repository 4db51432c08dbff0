"""Works out which groups, phases and pool entries a participant can reach."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hre_studio.study.config.phases import SKILL
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import StudyGroup, StudyPhase
from hre_studio.study.lists.level_list import Entry, Pool


def reachable(
    start: StudyGroup, onward: Callable[[StudyGroup], list[StudyGroup]]
) -> list[StudyGroup]:
    """The group, and all that follow it in any number of steps."""
    found, waiting = {start.name: start}, [start]
    while waiting:
        new = {group.name: group for group in onward(waiting.pop()) if group.name not in found}
        found |= new
        waiting += new.values()
    return list(found.values())


def next_groups(study: Study, group: StudyGroup) -> list[StudyGroup]:
    """The groups to which its Skill phase can lead."""
    skill = group.phase_named(SKILL)
    return [study.groups[n] for n in skill.thresholds if n in study.groups] if skill else []


def earlier_groups(study: Study) -> dict[str, list[StudyGroup]]:
    """For each group, the others from which Skill phases lead to it, in any number of steps."""
    earlier: dict[str, list[StudyGroup]] = {name: [] for name in study.groups}
    onward = {name: next_groups(study, group) for name, group in study.groups.items()}
    for start in study.groups.values():
        for group in reachable(start, lambda group: onward[group.name])[1:]:
            earlier[group.name].append(start)
    return earlier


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
