"""The tables that sum up: how each level went beside its design, and who reached each phase."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from hre_studio import formats
from hre_studio.circuit.analysis.phrases import percent
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.grouping import group_pairs
from hre_studio.core.table import INTEGER, NUMBER, TEXT, Column, Table
from hre_studio.results import record
from hre_studio.results.levels import PlayedLevel, report_kind
from hre_studio.results.plays import PlayRow
from hre_studio.results.record import Visit
from hre_studio.results.selection import Selection
from hre_studio.results.tables.intervals import median_interval, median_of, share, wilson_interval
from hre_studio.results.tables.solutions import solutions
from hre_studio.study.config.phases import ENDINGS

_OF_WINS = "The median over the wins."
_WILSON = "of the rate's 95% confidence interval, by Wilson's score."
_SIGN = "of the median's 95% confidence interval, by the sign test. It takes six wins."
LEVEL_COLUMNS = (
    Column("level", "Level", TEXT, "The level's name."),
    Column("group", "Group", TEXT, "The group whose plays these are."),
    Column("participants", "Players", INTEGER, "The participants who played it."),
    Column("plays", "Plays", INTEGER, "Repeats count, and plays that still go on do not."),
    Column("wins", "Wins", INTEGER, "The plays that were solved."),
    Column("win_rate", "Win rate", NUMBER, "Wins by plays, from 0 to 1.", percent),
    Column("win_rate_low", "from", NUMBER, f"The lower end {_WILSON}", percent),
    Column("win_rate_high", "to", NUMBER, f"The upper end {_WILSON}", percent),
    Column("median_seconds", "Seconds", NUMBER, f"The time to solve it. {_OF_WINS}"),
    Column("median_seconds_low", "from", NUMBER, f"The lower end {_SIGN}"),
    Column("median_seconds_high", "to", NUMBER, f"The upper end {_SIGN}"),
    Column("median_clicks", "Clicks", NUMBER, f"Switch clicks. {_OF_WINS}", "{:g}".format),
    Column(
        "median_min_flips",
        "Fewest",
        NUMBER,
        f"The fewest clicks possible from each play's start. {_OF_WINS}",
        "{:g}".format,
    ),
    Column(
        "median_extra_clicks",
        "Extra",
        NUMBER,
        f"Each play's clicks beyond its fewest. {_OF_WINS}",
        "{:g}".format,
    ),
    Column("wrong_confirms", "Wrong", INTEGER, "The wrong Confirms of all plays together."),
    Column("median_wrong", "Median wrong", NUMBER, "Wrong Confirms in a play.", "{:g}".format),
    Column(
        "deceived_share",
        "Deceived",
        NUMBER,
        "The share of wrong Confirms that would have won if the covert gates were what they look "
        "like.",
        percent,
    ),
    Column("median_cells", "Cells", NUMBER, f"In a grid level. {_OF_WINS}", "{:g}".format),
    Column("median_ticks", "Ticks", NUMBER, f"In a grid level. {_OF_WINS}", "{:g}".format),
    Column("gave_up", "Gave up", INTEGER, "In a grid level: the participants who never won it."),
    Column("par_cells", "Par cells", INTEGER, "Those of your solution."),
    Column("par_ticks", "Par ticks", INTEGER, "Those of your solution."),
    Column("boards", "Boards", INTEGER, "The different solutions that players found."),
    Column("beat_par", "Beat par", INTEGER, "Those with fewer cells, ticks or channels."),
    Column("skip_part", "Skip a part", INTEGER, "Those without a part that yours needs."),
    Column("level_file", "Level file", TEXT, "Why it has no designed metrics, if so."),
)
_DESIGNED = {
    formats.CIRCUIT: (
        *("class", "switches", "gates", "obfuscated", "depth", "nonlinearity", "solutions"),
        *("case_distinctions", "blind_guess", "solved_at_start", "time"),
    ),
    formats.GRID: ("pattern", "locked"),
}
PHASE_COLUMNS = (
    Column("group", "Group", TEXT, "After a skill test, a participant is in two groups."),
    Column("phase", "Phase", TEXT, "The first row counts all who came by the entry link."),
    Column("reached", "Reached", INTEGER, "The participants who came this far, each once."),
    Column("share", "Share", NUMBER, "Of all in the group.", percent),
    Column(
        "left_here",
        "Left here",
        INTEGER,
        "Those for whom it was the last phase, and who neither finished nor are still playing.",
    ),
)
ARRIVED = "Arrived"


def by_group(rows: Sequence[PlayRow]) -> dict[str, list[PlayRow]]:
    return dict(sorted(group_pairs((row.group, row) for row in rows).items()))


def _designed_columns(selection: Selection) -> list[Column]:
    """Returns the metrics of the kinds of level that were played, as a report words them."""
    return [
        column._replace(
            key=f"designed_{column.key}",
            title=column.title.replace("\xad", ""),
            help=f"As designed. {column.help}",
        )
        for format_, keys in _DESIGNED.items()
        if format_ in selection.formats
        for column in report_kind(format_).columns
        if column.key in keys
    ]


def levels_table(
    selection: Selection, checkpoint: Checkpoint = never_cancel, *, splits_groups: bool = False
) -> Table:
    designed, table = _designed_columns(selection), []
    for key, plays in selection.by_level.items():
        checkpoint()
        level = selection.results.levels[key]
        design = [level.design(checkpoint).get(c.key.removeprefix("designed_")) for c in designed]
        for group, own in (by_group(plays) if splits_groups else {"": plays}).items():
            measured = *_summary(own), *_against_par(level, own, checkpoint)
            table.append([level.label, group or None, *measured, level.fault or None, *design])
    return Table([*LEVEL_COLUMNS, *designed], table)


def _summary(plays: Sequence[PlayRow]) -> list[object]:
    wins = [row for row in plays if row.outcome == record.SOLVED]
    seconds = [row.seconds for row in wins if row.seconds is not None]
    wrong = [row.wrong_confirms for row in plays if row.wrong_confirms is not None]
    deceived = [row.deceived_confirms for row in plays if row.deceived_confirms is not None]
    return [
        len({row.participant for row in plays}),
        len(plays),
        len(wins),
        share(len(wins), len(plays)),
        *wilson_interval(len(wins), len(plays)),
        median_of(seconds),
        *median_interval(seconds),
        median_of(row.switch_clicks for row in wins),
        median_of(row.min_flips for row in wins),
        median_of((r.switch_clicks or 0) - r.min_flips for r in wins if r.min_flips is not None),
        sum(wrong) if wrong else None,
        median_of(wrong),
        share(sum(deceived), sum(wrong)) if deceived else None,
        median_of(row.cells for row in wins),
        median_of(row.ticks for row in wins),
    ]


def _against_par(
    level: PlayedLevel, plays: Sequence[PlayRow], checkpoint: Checkpoint
) -> Sequence[int | None]:
    if not level.grid:
        return [None] * 6
    winners = {row.participant for row in plays if row.outcome == record.SOLVED}
    gave_up = len({row.participant for row in plays} - winners)
    wins = [found.win for found in solutions(level, plays, checkpoint)]
    if not (par := level.grid.par):
        return gave_up, None, None, len(wins), None, None
    beats, skips = sum(bool(win.beats) for win in wins), sum(bool(win.skips) for win in wins)
    return gave_up, par.cells, par.ticks, len(wins), beats, skips


def phases_table(visits: Sequence[Visit]) -> Table:
    rows: list[Sequence[object]] = []
    for group, own in sorted(group_pairs((visit.group, visit) for visit in visits).items()):
        places = group_pairs((phase, at) for visit in own for at, phase in enumerate(visit.phases))
        left = Counter(visit.last_phase for visit in own if visit.has_left)
        if places or group:
            rows.append((group, ARRIVED, len(own), 1.0, left[""]))
        # A detour has the place of the phase that it delays, and fewer take it.
        order = {name: (name in ENDINGS, fmean(at), len(at)) for name, at in places.items()}
        for phase in sorted(order, key=order.__getitem__):
            reached = len(places[phase])
            rows.append((group, phase, reached, reached / len(own), left[phase]))
    return Table(PHASE_COLUMNS, rows)
