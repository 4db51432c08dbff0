"""Adds a study's design, and the metrics of its groups and pools, to the report on its levels."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from pathlib import Path

from hre_studio.circuit.analysis.phrases import percent
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.grouping import group_pairs
from hre_studio.core.problems import LevelError
from hre_studio.core.report import MetricSpread, ReportRow, ReportScope, SummaryTable, Value
from hre_studio.core.table import NUMBER, TEXT, Column
from hre_studio.core.wording import counted, duration, listed
from hre_studio.study.balance import METRICS, balance, numbers_in, phase_limit, spreads
from hre_studio.study.checks.reach import PoolUse, pool_uses
from hre_studio.study.config import storage
from hre_studio.study.config.phases import LEVEL_PHASES
from hre_studio.study.config.study import FOLDERS, Study
from hre_studio.study.config.views import StudyPhase
from hre_studio.study.lists.folder import FileFinder, levels_folder
from hre_studio.study.lists.level_list import LEVEL, LevelList

_GROUP = Column("group", "Group", TEXT, "The group of participants.")
_DESIGN = (
    _GROUP,
    Column("phase", "Phase", TEXT, "In the order of play."),
    Column("draw", "Content", TEXT, "What each participant gets from the pools."),
    Column("difficulty", "Difficulty", TEXT, "It decides when power is shown."),
    Column("time_limit", "Time limit", NUMBER, "Of the phase. In the CSV, seconds.", duration),
)
_GROUPS = (
    _GROUP,
    Column("levels", "Levels", NUMBER, "How many a participant gets, on average.", "{:.3g}".format),
    *METRICS,
    Column(
        "solved_at_start", "Starts solved", NUMBER, "The chance for one of those levels.", percent
    ),
    Column("longest", "Longest session", NUMBER, "If every phase has a limit.", duration),
)
_POOLS = (
    Column("pool", "Pool", TEXT, "Its name in the level list."),
    Column("variant_group", "Variant", TEXT, "A pool with variant groups has a row for each."),
    Column("levels", "Levels", NUMBER, "How many different ones it holds."),
    *METRICS,
)

_Members = Mapping[tuple[str, str], Sequence[Path | None]]
"""The levels of each pool and variant group. None is one whose file is missing."""


def study_scope(path: Path) -> ReportScope:
    """Covers all levels below a conf folder. Raises `OSError` or `LevelError`."""
    folder, study = storage.folder_of(path), storage.load(path)
    members = _members(study.level_list, storage.path_of(study, folder, FOLDERS[LEVEL]))

    def summarise(rows: Mapping[Path, ReportRow], checkpoint: Checkpoint) -> list[SummaryTable]:
        tables = _design(study), _groups(study, checkpoint), _pools(members, rows)
        return [table for table in tables if table.rows]

    return ReportScope(folder.resolve().name, folder, True, _pools_by_file(members), summarise)


def list_scope(path: Path, levels: Path | None = None) -> ReportScope:
    """Covers the levels that a list names. Raises `OSError` or `LevelError`."""
    level_list, folder = LevelList.load(path), levels_folder(path, levels)
    if not folder.is_dir():
        raise LevelError.single("missing-level", f"There is no folder of levels at {folder}.")
    members = _members(level_list, folder)
    return ReportScope(
        path.name, folder, False, _pools_by_file(members), lambda rows, _: [_pools(members, rows)]
    )


def _members(level_list: LevelList, folder: Path) -> _Members:
    finder = FileFinder(folder)
    named: defaultdict[tuple[str, str], dict[str, Path | None]] = defaultdict(dict)
    for pool in level_list.pools:
        for leaf in pool.leaves():
            # An entry without variants is the same for every variant group.
            groups = [leaf.group] if leaf.group in pool.groups else pool.groups or [""]
            for group in groups if leaf.is_level else ():
                named[pool.name, group][leaf.name] = finder.file(leaf.name)
    return {key: list(files.values()) for key, files in named.items()}


def _pools_by_file(members: _Members) -> dict[Path, list[str]]:
    pairs = ((file, pool) for (pool, _), files in members.items() for file in files if file)
    return dict(group_pairs(dict.fromkeys(pairs)))


def _pools(members: _Members, rows: Mapping[Path, ReportRow]) -> SummaryTable:
    lines: list[Sequence[Value | MetricSpread]] = []
    for (pool, group), files in members.items():
        numbers = [numbers_in(rows[file]) if file and file in rows else {} for file in files]
        metrics = spreads(numbers)
        lines.append([pool, group or None, len(files), *(metrics.get(m.key) for m in METRICS)])
    caption = "Mean and range over each pool's levels."
    return SummaryTable("pools", "Pools", caption, _POOLS, lines)


def _design(study: Study) -> SummaryTable:
    rows = [
        (
            group.name,
            phase.label,
            "; ".join(_contents(study, phase)) or None,
            group.rules.difficulty(phase.name).capitalize() if phase.name in LEVEL_PHASES else None,
            limit if isfinite(limit := phase_limit(phase)) else None,
        )
        for group in study.groups.values()
        for phase in group.phases
    ]
    return SummaryTable("design", "Design", "The phases of each group.", _DESIGN, rows)


def _contents(study: Study, phase: StudyPhase) -> Iterator[str]:
    yield from map(_draw, pool_uses(study, phase))
    if phase.url:
        yield phase.url
    for name, score in phase.thresholds.items():
        yield f"to {name} from a score of {score:g}"


def _draw(use: PoolUse) -> str:
    pool, size = use.pool, len(use.pool.entries)
    levels = sum(any(leaf.is_level for leaf in (e, *e.variants)) for e in pool.entries)
    counts = {"level": levels, "slide": size - levels}
    held = listed(counted(n, noun) for noun, n in counts.items() if n) if size else "empty"
    drawn = pool.per_draw * use.times
    parts = [held if drawn == size else f"{drawn} of {held}"]
    if pool.groups:
        parts.append(listed(f"{pool.names.count(name) * use.times} {name}" for name in pool.groups))
    if pool.shuffle and size > 1:
        parts.append("shuffled")
    return f"{pool.name} ({', '.join(parts)})"


def _groups(study: Study, checkpoint: Checkpoint) -> SummaryTable:
    rows = [
        (
            group.group,
            None if group.fault else group.level_count,
            *(group.metrics.get(metric.key) for metric in METRICS),
            group.starts_solved,
            group.length.longest,
        )
        for group in balance(study, checkpoint)
    ]
    caption = "Mean and range over the levels that a participant gets, in all phases."
    return SummaryTable("groups", "Groups", caption, _GROUPS, rows)
