"""Writes results as tidy CSV with a codebook, and as one self-contained web page."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.table import TEXT, Column, Table, tidy_csv
from hre_studio.results import plots
from hre_studio.results.selection import Selection
from hre_studio.results.tables.events import EVENT_COLUMNS, event_rows
from hre_studio.results.tables.mistakes import mistakes
from hre_studio.results.tables.plays import plays_table
from hre_studio.results.tables.summaries import all_solutions, by_level, levels_table, phases_table

MOST_PLAYS_SHOWN = 2000
MOST_SETTINGS_SHOWN = 12
_CODEBOOK_COLUMNS = (
    Column("table", "Table", TEXT, "plays or events."),
    Column("column", "Column", TEXT, "Its name in the CSV."),
    Column(
        "type", "Type", TEXT, "text, integer, number or boolean (TRUE, FALSE). Cells may be empty."
    ),
    Column("meaning", "Meaning", TEXT, "What it holds."),
)


class ExportKind(NamedTuple):
    """One sort of file that results can be written as."""

    format: formats.Format
    make: Callable[[Selection, Checkpoint], bytes]


def plays_csv(selection: Selection, checkpoint: Checkpoint) -> bytes:
    return plays_table(selection.rows).as_csv()


def events_csv(selection: Selection, checkpoint: Checkpoint) -> bytes:
    return tidy_csv(EVENT_COLUMNS, event_rows(selection.results, selection.rows, checkpoint))


def codebook_csv(selection: Selection, checkpoint: Checkpoint) -> bytes:
    return _codebook(plays_table(selection.rows).columns).as_csv()


def _codebook(of_plays: Sequence[Column]) -> Table:
    tables = {"plays": of_plays, "events": EVENT_COLUMNS}
    rows = [(name, v.key, v.type, v.help) for name, own in tables.items() for v in own]
    return Table(_CODEBOOK_COLUMNS, rows)


def results_html(selection: Selection, checkpoint: Checkpoint) -> bytes:
    from hre_studio.core.report_page import render_page  # Jinja would slow down the JSON.

    results, rows = selection.results, selection.rows
    plays, pictures = plays_table(rows), {}
    for name in (shown := plots.plots_of(selection)):
        checkpoint()
        pictures[name] = plots.render(name, selection, "svg")
    has_groups = len({row.group for row in rows}) > 1
    by_group = levels_table(results, rows, checkpoint, splits_groups=True) if has_groups else None
    return render_page(
        "results.html",
        checkpoint,
        selection=selection,
        levels=levels_table(results, rows, checkpoint).without_empty(),
        by_group=by_group and by_group.without_empty(),
        phases=phases_table(selection.visits),
        circuits=[
            (level, mistakes(level.circuit, own, checkpoint))
            for key, own in by_level(results, rows).items()
            if (level := results.levels[key]).circuit
        ],
        plots=shown,
        solutions=all_solutions(results, rows, checkpoint),
        pictures=pictures,
        plays=plays,
        codebook=_codebook(plays.columns),
        most_plays=MOST_PLAYS_SHOWN,
        most_settings=MOST_SETTINGS_SHOWN,
    )


EXPORTS: Mapping[str, ExportKind] = {
    "plays": ExportKind(formats.PLAYS_TABLE, plays_csv),
    "events": ExportKind(formats.EVENTS_TABLE, events_csv),
    "codebook": ExportKind(formats.CODEBOOK, codebook_csv),
    "page": ExportKind(formats.RESULTS_PAGE, results_html),
}
