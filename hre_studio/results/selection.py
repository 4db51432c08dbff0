"""The plays that a filter leaves, from which tables, plots and exports are made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.wording import counted, listed
from hre_studio.formats import CIRCUIT, Format
from hre_studio.results.levels import LevelKey
from hre_studio.results.loading import Results
from hre_studio.results.plays import PlayRow, play_rows
from hre_studio.results.record import Visit
from hre_studio.study.config.phases import PHASE_TYPES

MARKS = {"started_solved": "started solved", "reloaded": "reloaded", "brute_force": "brute force"}
"""The columns that mark plays which an analysis may want to leave out."""


class PlayFilter(NamedTuple):
    """Keeps the plays that have these values. None stands for any."""

    group: str | None = None
    phase: str | None = None
    level: str | None = None
    outcome: str | None = None
    without: tuple[str, ...] = ()
    """Some of `MARKS`."""

    @property
    def values(self) -> dict[str, str]:
        named = zip(self._fields, self, strict=True)
        return {key: value for key, value in named if isinstance(value, str)}

    def __str__(self) -> str:
        parts = [f"{key} {value}" for key, value in self.values.items()]
        if self.without:
            parts.append(f"not {listed(map(MARKS.get, self.without), 'or')}")
        return ", ".join(parts)


@dataclass(frozen=True)
class Selection:
    """Results, with the rows of the plays that a filter keeps."""

    results: Results
    rows: Sequence[PlayRow]
    visits: Sequence[Visit]
    filter: PlayFilter

    @staticmethod
    def of(results: Results, checkpoint: Checkpoint = never_cancel) -> "Selection":
        return Selection(results, play_rows(results, checkpoint), results.visits, PlayFilter())

    def narrowed(self, filter_: PlayFilter) -> "Selection":
        rows = self.rows
        for key, value in filter_.values.items():
            rows = [row for row in rows if getattr(row, key) == value]
        for mark in filter_.without:
            rows = [row for row in rows if not getattr(row, mark)]
        visits = [visit for visit in self.visits if filter_.group in (None, visit.group)]
        return replace(self, rows=rows, visits=visits, filter=filter_)

    @cached_property
    def by_level(self) -> dict[LevelKey, list[PlayRow]]:
        """The plays that are over, in the order of the levels."""
        found: dict[LevelKey, list[PlayRow]] = {key: [] for key in self.results.levels}
        for row in self.rows:
            if not row.still_playing:
                found[row.level, row.level_version].append(row)
        return {key: plays for key, plays in found.items() if plays}

    @cached_property
    def groups(self) -> list[str]:
        """All groups of the results, whatever the filter."""
        results = self.results
        return sorted({v.group for v in results.visits} | {play.group for play in results.plays})

    @cached_property
    def formats(self) -> set[Format]:
        """The kinds of level in the results. A study that nobody has played is of circuits."""
        return {level.format for level in self.results.levels.values()} or {CIRCUIT}

    def phase_label(self, name: str) -> str:
        """Returns a phase's name as the study editor has it. A pack's chapters keep theirs."""
        return PHASE_TYPES[name].label if name in PHASE_TYPES and CIRCUIT in self.formats else name

    @cached_property
    def summary(self) -> str:
        everyone = len({visit.participant for visit in self.visits})
        players = len({row.participant for row in self.rows})
        of_all = f"{players:,} of " if players != everyone else ""
        text = f"{counted(len(self.rows), 'play')} by {of_all}{counted(everyone, 'participant')}"
        if running := sum(row.still_playing for row in self.rows):
            text += f", {running:,} still playing"
        if debug := self.results.debug_left_out:
            text += f"; {counted(debug, 'debug participant')} left out"
        return text
