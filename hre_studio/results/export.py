"""Writes results as tidy CSV with a codebook, and as one self-contained web page."""

from collections.abc import Callable, Mapping

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.table import TEXT, Column, Table, tidy_csv
from hre_studio.results import plots
from hre_studio.results.plays import plays_table
from hre_studio.results.selection import Selection
from hre_studio.results.tables.events import EVENT_COLUMNS, event_rows
from hre_studio.results.tables.mistakes import mistakes
from hre_studio.results.tables.solutions import solutions_table
from hre_studio.results.tables.summaries import levels_table, phases_table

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


def _codebook(of_plays: Table) -> Table:
    tables = {"plays": of_plays.columns, "events": EVENT_COLUMNS}
    rows = [(name, v.key, v.type, v.help) for name, own in tables.items() for v in own]
    return Table(_CODEBOOK_COLUMNS, rows)


def _page(selection: Selection, checkpoint: Checkpoint) -> bytes:
    from hre_studio.core.report_page import render_page  # Jinja would slow down the JSON.

    plays, pictures = plays_table(selection.rows), {}
    for name in (shown := plots.plots_of(selection)):
        checkpoint()
        pictures[name] = plots.render(name, selection, "svg")
    has_groups = len({row.group for row in selection.rows}) > 1
    by_group = levels_table(selection, checkpoint, splits_groups=True) if has_groups else None
    return render_page(
        "results.html",
        checkpoint,
        selection=selection,
        levels=levels_table(selection, checkpoint).without_empty(),
        by_group=by_group and by_group.without_empty(),
        phases=phases_table(selection.visits),
        circuits=[
            (level, mistakes(level.circuit, own, checkpoint))
            for key, own in selection.by_level.items()
            if (level := selection.results.levels[key]).circuit
        ],
        plots=shown,
        solutions=solutions_table(selection, checkpoint),
        pictures=pictures,
        plays=plays,
        codebook=_codebook(plays),
        most_plays=MOST_PLAYS_SHOWN,
        most_settings=MOST_SETTINGS_SHOWN,
    )


EXPORTS: Mapping[formats.Format, Callable[[Selection, Checkpoint], bytes]] = {
    formats.PLAYS_TABLE: lambda selection, _: plays_table(selection.rows).as_csv(),
    formats.EVENTS_TABLE: lambda *given: tidy_csv(EVENT_COLUMNS, event_rows(*given)),
    formats.CODEBOOK: lambda selection, _: _codebook(plays_table(selection.rows)).as_csv(),
    formats.RESULTS_PAGE: _page,
}
"""What makes the file of each format."""
