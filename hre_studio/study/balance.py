"""What the participants of each group get, over all draws.

A group is followed from its first phase to its end, with one pass through a qualification.
Positions count the levels of that session from 1.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from random import Random
from statistics import fmean
from typing import NamedTuple

from hre_studio.circuit.model.level import Level
from hre_studio.circuit.report_row import REPORT_KIND, profile
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.level_cache import cached_on_level
from hre_studio.core.problems import Refusal
from hre_studio.core.report import MetricSpread, ReportRow
from hre_studio.study.checks.reach import PoolUse, pool_uses
from hre_studio.study.config.phases import ENDINGS, QUALI
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import SessionTimer, StudyGroup, StudyPhase
from hre_studio.study.lists.draw import draw
from hre_studio.study.lists.level_list import Entry, Pool

_KEYS = (
    *("switches", "objectives", "gates", "obfuscated", "depth", "crossings", "nonlinearity"),
    *("solutions", "min_flips", "case_distinctions"),
)
METRICS = tuple(column for column in REPORT_KIND.columns if column.key in _KEYS)
"""The report's columns that are averaged. Of a level's nonlinearities, the mean counts."""
SAMPLES = 2000
"""The number of simulated participants where the exact figures would take too long."""
_MOST_STEPS = 300_000
_SOLVED = "solved_at_start"

_Positions = dict[str, dict[int, float]]


class LevelExposure(NamedTuple):
    """How a group meets one level."""

    name: str
    positions: Mapping[int, float]
    """The chance that a participant gets it at each position."""
    starts_solved: float | None
    """None if the level is missing, faulty or too complex."""

    @property
    def seen(self) -> float:
        """How often a participant gets it, on average."""
        return sum(self.positions.values())

    @property
    def mean_position(self) -> float:
        return sum(at * chance for at, chance in self.positions.items()) / self.seen


class SessionLength(NamedTuple):
    """The limits on a session, in seconds."""

    longest: float | None
    """Over all skill branches, with the pause. None if nothing bounds it."""
    timed: float
    """The sum of the limits of the group's own phases."""
    unlimited: tuple[str, ...]
    """The labels of its phases that have no limit, or that can repeat without one."""


@dataclass(frozen=True)
class GroupBalance:
    """The figures of one group. With a `fault`, it has no levels."""

    group: str
    length: SessionLength
    levels: Sequence[LevelExposure]
    """In the order of their mean position."""
    metrics: Mapping[str, MetricSpread]
    """By the key in `METRICS`, weighted by how often each level is seen."""
    any_solved: float | None = None
    """The chance that at least one of a participant's levels starts solved."""
    is_exact: bool = True
    fault: str = ""
    """Why the group's phases cannot be drawn."""

    @property
    def level_count(self) -> float:
        return sum(level.seen for level in self.levels)

    @property
    def starts_solved(self) -> float | None:
        """The chance that a level which a participant gets starts solved."""
        if not self.levels or any(level.starts_solved is None for level in self.levels):
            return None
        return sum(lv.seen * (lv.starts_solved or 0) for lv in self.levels) / self.level_count


def balance(study: Study, checkpoint: Checkpoint = never_cancel) -> list[GroupBalance]:
    return [group_balance(study, group, checkpoint) for group in study.groups.values()]


def group_balance(
    study: Study, group: StudyGroup, checkpoint: Checkpoint = never_cancel
) -> GroupBalance:
    length, phases = session_length(study, group), _played(group)
    try:
        drawn = [study.pools_of(phase) for phase in phases]
        for pools in drawn:
            draw(pools, 0)  # Whether the game's draw fails does not depend on chance.
    except Refusal as refusal:
        return GroupBalance(group.name, length, (), {}, fault=str(refusal))
    uses = [use for phase in phases for use in pool_uses(study, phase)]
    names = {leaf.name for use in uses for leaf in use.leaves() if leaf.is_level}
    measured = {name: level_metrics(study, name, checkpoint) for name in names}

    def unsolved(leaf: Entry) -> float:
        return 1 - measured.get(leaf.name, {}).get(_SOLVED, 0) if leaf.is_level else 1

    try:
        positions, is_exact = _positions(drawn, checkpoint), True
        none_solved = math.prod(_mean_product(use, unsolved) for use in uses)
    except _TooMany:
        (positions, none_solved), is_exact = _sampled(drawn, unsolved, checkpoint), False
    levels = [LevelExposure(n, at, measured[n].get(_SOLVED)) for n, at in positions.items()]
    levels.sort(key=lambda level: (round(level.mean_position, 6), level.name))
    metrics = spreads([measured[level.name] for level in levels], [level.seen for level in levels])
    is_known = all(level.starts_solved is not None for level in levels)
    any_solved = max(0.0, 1 - none_solved) if is_known else None
    return GroupBalance(group.name, length, levels, metrics, any_solved, is_exact)


def level_metrics(
    study: Study, name: str, checkpoint: Checkpoint = never_cancel
) -> dict[str, float]:
    """The numbers of a level's row in the report, by key. Empty if it cannot be read."""
    level = study.level(name)
    return {} if level is None else _measured(level, checkpoint)


@cached_on_level
def _measured(level: Level, checkpoint: Checkpoint) -> dict[str, float]:
    return numbers_in(profile(level, checkpoint))


def numbers_in(row: ReportRow) -> dict[str, float]:
    return {
        key: fmean(value) if isinstance(value, tuple) else value
        for key, value in row.values.items()
        if isinstance(value, int | float | tuple)
    }


def spreads(
    levels: Sequence[Mapping[str, float]], weights: Sequence[float] | None = None
) -> dict[str, MetricSpread]:
    """Leaves out a metric that some level lacks, since the mean of the others would mislead."""
    known = (key for key in _KEYS if levels and all(key in level for level in levels))
    values = {key: [level[key] for level in levels] for key in known}
    return {key: MetricSpread(fmean(v, weights), min(v), max(v)) for key, v in values.items()}


def session_length(study: Study, group: StudyGroup) -> SessionLength:
    known: dict[tuple[str, SessionTimer | None], float] = {}

    def of_group(name: str, timer: SessionTimer | None) -> float:
        if (name, timer) not in known:
            known[name, timer] = math.inf  # Meanwhile, reaching it again is a loop.
            known[name, timer] = of_phases(_played(study.groups[name]), timer)
        return known[name, timer]

    def of_phases(phases: Sequence[StudyPhase], timer: SessionTimer | None) -> float:
        """`timer` is the session's limit, while it has not started."""
        spent = longest = 0.0
        for at, phase in enumerate(phases):
            if timer and timer.start_event in (None, phase.name):
                return max(longest, spent + min(timer.after, of_phases(phases[at:], None)))
            spent += phase_limit(phase)
            onward = (of_group(name, timer) for name in phase.thresholds if name in study.groups)
            longest = max(longest, spent + max(onward, default=0))
        return longest

    phases, pause = _played(group), group.rules.pause
    longest = of_phases(phases, group.rules.time_limit)
    longest += pause.duration if pause else 0
    return SessionLength(
        None if math.isinf(longest) else longest,
        sum(filter(math.isfinite, map(phase_limit, phases))),
        tuple(dict.fromkeys(phase.label for phase in phases if math.isinf(phase_limit(phase)))),
    )


def phase_limit(phase: StudyPhase) -> float:
    """The seconds after which the game ends the phase. Infinite if it never does."""
    is_timed = phase.takes_pools and phase.name != QUALI
    return (phase["timeLimit"] if is_timed else None) or math.inf


def _played(group: StudyGroup) -> list[StudyPhase]:
    phases = list(takewhile(lambda phase: phase.name not in ENDINGS, group.phases))
    leaving = (p.index for p in phases if p.is_ending)
    return phases[: next(leaving, len(phases)) + 1]


class _TooMany(Exception):
    """The exact figures are out of reach."""


class _Slot(NamedTuple):
    """One entry of a phase's draw."""

    pool: Pool
    entries: Sequence[Entry]
    """Those that can stand here, all equally likely."""
    names: Sequence[str]
    """The same for the variant groups."""
    taken: int
    """How many of those entries earlier slots hold."""
    is_last: bool
    """Whether no later slot depends on what this and the earlier ones hold."""


def _slots(pools: Sequence[Pool]) -> Iterator[_Slot]:
    used, left = Counter[str](), Counter(pool.name for pool in pools)
    for pool in pools:
        size, first = pool.per_draw, used[pool.name] if pool.eliminate else 0
        used[pool.name] += size
        left[pool.name] -= 1
        for at in range(size):
            names = pool.names if pool.shuffle_amount else pool.names[at : at + 1]
            if pool.shuffle:
                is_last = at == size - 1 and not (pool.eliminate and left[pool.name])
                yield _Slot(pool, pool.entries, names, first + at, is_last)
            else:
                yield _Slot(pool, [pool.entries[first + at]], names, 0, True)


def _leaves(entry: Entry, names: Sequence[str]) -> list[Entry]:
    """What the entry gives for each of the names, or else itself."""
    by_group = {variant.group: variant for variant in entry.variants}
    return [by_group[name] for name in names] or [entry]


def _positions(phases: Sequence[Sequence[Pool]], checkpoint: Checkpoint) -> _Positions:
    """Follows how many levels have come, since a shuffled pool may mix them with slides."""
    positions: _Positions = defaultdict(lambda: defaultdict(float))
    # By the number of levels so far, and the pool of each that a later slot depends on.
    states: dict[tuple[int, tuple[str, ...]], float] = {(0, ()): 1.0}
    steps = 0
    for slot in (slot for pools in phases for slot in _slots(pools)):
        checkpoint()
        options = [_leaves(entry, slot.names) for entry in slot.entries]
        levels = [leaves for leaves in options if any(leaf.is_level for leaf in leaves)]
        shares = Counter(leaf.name if leaf.is_level else "" for each in levels for leaf in each)
        steps += len(states) * max(1, len(shares))
        if steps > _MOST_STEPS or (slot.pool.groups and _mixes_types(slot.entries, slot.pool)):
            raise _TooMany
        name, total = slot.pool.name, shares.total()
        later: dict[tuple[int, tuple[str, ...]], float] = defaultdict(float)
        for (count, drawn), chance in states.items():
            is_level = (len(levels) - drawn.count(name)) / (len(options) - slot.taken)
            without = with_level = tuple(other for other in drawn if other != name)
            if not slot.is_last:
                without, with_level = drawn, tuple(sorted((*drawn, name)))
            if is_level < 1:
                later[count, without] += chance * (1 - is_level)
            if is_level > 0:
                later[count + 1, with_level] += chance * is_level
                for level, share in shares.items():
                    positions[level][count + 1] += chance * is_level * share / total
        states = later
    return {name: dict(at) for name, at in positions.items()}


def _mixes_types(entries: Sequence[Entry], pool: Pool) -> bool:
    return any(len({v.is_level for v in _leaves(e, pool.groups)}) > 1 for e in entries)


def _mean_product(use: PoolUse, value: Callable[[Entry], float]) -> float:
    """The expected product of the values of all that a phase draws from one pool."""
    pool, size = use.pool, use.pool.per_draw
    names = pool.names or ("",) * size
    draws, repeats = (use.times, 1) if pool.eliminate else (1, use.times)

    def of(entry: Entry, name: str) -> float:
        return value(_leaves(entry, [name] if name else [])[0])

    if pool.shuffle:
        return _dealt(pool.entries, names * draws, of) ** repeats
    product = 1.0
    for first in range(0, size * draws, size):
        entries = pool.entries[first : first + size]
        is_mixed = pool.shuffle_amount
        product *= _dealt(entries, names, of) if is_mixed else math.prod(map(of, entries, names))
    return product**repeats


def _dealt(
    entries: Sequence[Entry], names: Sequence[str], value: Callable[[Entry, str], float]
) -> float:
    """The expected product of the values, if each name goes to an entry of its own at random."""
    counts = Counter(names)
    if len(entries) * math.prod(count + 1 for count in counts.values()) > _MOST_STEPS:
        raise _TooMany
    states = {tuple(counts.values()): 1.0}  # By how many of each name are left.
    for at, entry in enumerate(entries):
        left, values = len(entries) - at, [value(entry, name) for name in counts]
        later: dict[tuple[int, ...], float] = defaultdict(float)
        for state, weight in states.items():
            if sum(state) < left:
                later[state] += weight * (1 - sum(state) / left)
            for which, count in enumerate(state):
                if count:
                    rest = *state[:which], count - 1, *state[which + 1 :]
                    later[rest] += weight * count / left * values[which]
        states = later
    return sum(states.values())


def _sampled(
    phases: Sequence[Sequence[Pool]], value: Callable[[Entry], float], checkpoint: Checkpoint
) -> tuple[_Positions, float]:
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    products, rng = [], Random(0)
    for _ in range(SAMPLES):
        checkpoint()
        levels = [e for pools in phases for e in draw(pools, rng.getrandbits(32)) if e.is_level]
        for at, level in enumerate(levels, 1):
            counts[level.name][at] += 1
        products.append(math.prod(map(value, levels)))
    shares = {name: {at: n / SAMPLES for at, n in own.items()} for name, own in counts.items()}
    return shares, fmean(products)
