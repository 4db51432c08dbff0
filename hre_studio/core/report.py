"""Collects the metrics and problems of a set of levels, and writes them as CSV."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from hre_studio.core.cancel import Checkpoint, ShareDone, ignore_progress, never_cancel
from hre_studio.core.files import UTF8, problems_of, unreadable, visible_files
from hre_studio.core.grouping import group_pairs
from hre_studio.core.problems import LevelError, Problem, errors_first
from hre_studio.core.table import INTEGER, TEXT, Column, Table, to_csv
from hre_studio.core.wording import counted

Value = str | int | float | tuple[int, ...] | None


@dataclass(frozen=True, slots=True)
class ReportRow:
    """The metrics and problems of one level. It must not hold on to the level."""

    problems: Sequence[Problem]
    values: Mapping[str, Value] = field(default_factory=dict)
    """By the key of their column. One that is not known is missing or None."""
    facts: Sequence[tuple[str, str]] = ()
    """Headings and texts that are too long for the table."""
    puzzle: Hashable = None
    """The same for all levels that are the same puzzle."""
    is_uncompared: bool = False
    """Whether it is a puzzle, but too large for its duplicates to be found."""


@dataclass(frozen=True, eq=False)
class ReportKind:
    """Tells the report how to find, load and measure the levels of one kind."""

    name: str
    columns: Sequence[Column]
    is_level: Callable[[Path], bool]
    load: Callable[[Path, str], Any]
    """Takes an encoding."""
    measure: Callable[[Any, Checkpoint], ReportRow]
    clashes: Callable[[Iterable[Path]], Mapping[Path, Problem]] = lambda _: {}
    """The problems that files have with each other."""


class MetricSpread(NamedTuple):
    """The mean and the range of a metric over several levels."""

    mean: float
    low: float
    high: float

    @property
    def texts(self) -> tuple[str, str]:
        """The mean and the range in words. The range is empty where all levels are alike."""
        mean, low, high = (f"{value:,.1f}".removesuffix(".0") for value in self)
        return mean, "" if self.low == self.high else f"{low}\u2013{high}"


class SummaryTable(NamedTuple):
    """A table on more than single levels, such as the design of a study."""

    key: str
    title: str
    caption: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value | MetricSpread]]


@dataclass(frozen=True, slots=True)
class ReportScope:
    """What a report covers."""

    name: str
    folder: Path
    """Levels are named by their path below it."""
    covers_folder: bool = True
    """Whether it takes all levels below the folder, besides those in `pools`."""
    pools: Mapping[Path, Sequence[str]] = field(default_factory=dict)
    """The pools that each file is in."""
    summarise: Callable[[Mapping[Path, ReportRow], Checkpoint], Sequence[SummaryTable]] = (
        lambda _, __: ()
    )

    @staticmethod
    def of_folder(folder: Path) -> "ReportScope":
        return ReportScope(folder.resolve().name, folder)


@dataclass(frozen=True, slots=True)
class ReportEntry:
    """One level in the report: its name, row, picture and group of duplicates."""

    name: str
    """Its path below the folder."""
    path: Path
    kind: ReportKind
    row: ReportRow
    pools: Sequence[str] = ()
    picture: bytes = b""
    """As SVG."""
    group: int | None = None
    """From 1, if another level is the same puzzle."""

    @property
    def errors(self) -> int:
        return sum(problem.is_error for problem in self.row.problems)

    @property
    def warnings(self) -> int:
        return len(self.row.problems) - self.errors

    @property
    def values(self) -> dict[str, Value]:
        counts = {"errors": self.errors, "warnings": self.warnings}
        return {"file": self.name, **self.row.values, "same_puzzle": self.group, **counts}


@dataclass(frozen=True, slots=True)
class Report:
    """The report on a folder, a level list or a study."""

    name: str
    kinds: Sequence[ReportKind]
    entries: Sequence[ReportEntry]
    others: Sequence[str]
    """The names of the files that are no levels."""
    unreadable_folders: Mapping[str, Problem]
    """The folders that cannot be read, by name."""
    summaries: Sequence[SummaryTable]

    @property
    def played(self) -> Sequence[ReportEntry]:
        """The levels that a paper describes: those in pools, or without any pool, all."""
        return [entry for entry in self.entries if entry.pools] or self.entries

    @property
    def errors(self) -> list[tuple[str, Problem]]:
        """Every error, with the name of its file or folder."""
        found = ((entry.name, p) for entry in self.entries for p in entry.row.problems)
        return [*self.unreadable_folders.items(), *(pair for pair in found if pair[1].is_error)]

    @property
    def groups(self) -> list[list[ReportEntry]]:
        """The levels of each puzzle that occurs more than once, by the number of their group."""
        return list(group_pairs((e.group, e) for e in self.entries if e.group).values())

    @property
    def summary(self) -> str:
        parts = [
            counted(len(self.errors), "error"),
            counted(sum(entry.warnings for entry in self.entries), "warning"),
        ]
        if self.unreadable_folders:
            parts.append(f"{counted(len(self.unreadable_folders), 'folder')} not read")
        if groups := self.groups:
            parts.append(f"{counted(len(groups), 'puzzle')} in more than one level")
        return f"{counted(len(self.entries), 'level')}: {', '.join(parts)}"


Draw = Callable[[ReportKind, Any, Checkpoint], bytes]
FILE = Column("file", "File", TEXT, "Its path below the folder.")
PROBLEM_COLUMNS = (
    Column("errors", "Errors", INTEGER, "Problems that make the level unfit to play."),
    Column("warnings", "Warnings", INTEGER, "Problems that are worth a look."),
)


def build_report(
    scope: ReportScope,
    kinds: Sequence[ReportKind],
    encoding: str = UTF8,
    checkpoint: Checkpoint = never_cancel,
    progress: ShareDone = ignore_progress,
    draw: Draw | None = None,
) -> Report:
    """Reads the levels one at a time. `progress` gets the share that is done.

    A file that cannot be read gets a problem. Raises `OSError` only for the folder itself.
    """
    folder = scope.folder
    os.scandir(folder).close()
    faults: dict[Path, OSError] = {}
    files: dict[Path, ReportKind] = {}
    others = []
    found = visible_files(folder, faults.__setitem__) if scope.covers_folder else ()
    for file in chain(found, scope.pools):
        checkpoint()
        if kind := next((kind for kind in kinds if kind.is_level(file)), None):
            files[file] = kind
        else:
            others.append(_name(file, folder))
    clashes: dict[Path, Problem] = {}
    for kind in kinds:
        clashes |= kind.clashes(file for file, own in files.items() if own is kind)

    entries = []
    for done, (file, kind) in enumerate(files.items()):
        checkpoint()
        progress(done / len(files))
        try:
            level = kind.load(file, encoding)
        except (LevelError, OSError) as error:
            row, picture = ReportRow(problems_of(error)), b""
        else:
            row = kind.measure(level, checkpoint)
            picture = draw(kind, level, checkpoint) if draw else b""
        if file in clashes:
            row = replace(row, problems=errors_first([*row.problems, clashes[file]]))
        pools = scope.pools.get(file, ())
        entries.append(ReportEntry(_name(file, folder), file, kind, row, pools, picture))
    summaries = scope.summarise({entry.path: entry.row for entry in entries}, checkpoint)
    progress(1)
    unread = {_name(path, folder): unreadable(error) for path, error in faults.items()}
    others = list(dict.fromkeys(others))
    return Report(_printable(scope.name), kinds, _grouped(entries), others, unread, summaries)


def _name(path: Path, folder: Path) -> str:
    return _printable(Path(os.path.relpath(path, folder)).as_posix())


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")


def _grouped(entries: Sequence[ReportEntry]) -> list[ReportEntry]:
    keyed = (((e.kind, e.row.puzzle), index) for index, e in enumerate(entries))
    alike = group_pairs((key, index) for key, index in keyed if key[1] is not None)
    groups = (indices for indices in alike.values() if len(indices) > 1)
    numbers = {index: number for number, indices in enumerate(groups, 1) for index in indices}
    return [replace(entry, group=numbers.get(index)) for index, entry in enumerate(entries)]


def level_table(columns: Sequence[Column], entries: Iterable[ReportEntry]) -> Table:
    keys = [column.key for column in columns]
    return Table(columns, [list(map(entry.values.get, keys)) for entry in entries])


def report_csv(report: Report) -> bytes:
    """Returns the table, with the columns of every kind so that a script can rely on them."""
    columns = (*PROBLEM_COLUMNS, *(column for kind in report.kinds for column in kind.columns))
    keys = list(dict.fromkeys(column.key for column in columns))
    rows: list[Sequence[object]] = [["file", "kind", *keys, "problems", "pools"]]
    for entry in report.entries:
        cells = map(entry.values.get, keys)
        codes = dict.fromkeys(problem.code for problem in entry.row.problems)
        rows.append([entry.name, entry.kind.name, *cells, " ".join(codes), "; ".join(entry.pools)])
    for name, problem in report.unreadable_folders.items():
        counts = map({"errors": 1, "warnings": 0}.get, keys)
        rows.append([name, "folder", *counts, problem.code, ""])
    return to_csv(rows)


def summary_csv(table: SummaryTable) -> bytes:
    """Gives a metric three columns: its mean, least and greatest value."""
    columns: list[Sequence[object]] = []
    for at, column in enumerate(table.columns):
        cells = [row[at] for row in table.rows]
        if any(isinstance(cell, MetricSpread) for cell in cells):
            parts = (cell if isinstance(cell, MetricSpread) else (None,) * 3 for cell in cells)
            keys = (f"{column.key}_{part}" for part in ("mean", "min", "max"))
            columns += zip(keys, *parts, strict=True)
        else:
            columns.append([column.key, *cells])
    return to_csv(zip(*columns, strict=True))
