"""The `results` command, which tells what players did."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from hre_studio import formats
from hre_studio.cli import common, progress_bars
from hre_studio.cli.output import OUTPUT, Output, output_option
from hre_studio.core import tuning
from hre_studio.core.cancel import never_cancel
from hre_studio.core.problems import LevelError
from hre_studio.core.table import Table
from hre_studio.results import plots
from hre_studio.results.export import EXPORTS
from hre_studio.results.loading import ResultsQuery, blamed, load
from hre_studio.results.plays import plays_table
from hre_studio.results.selection import Selection
from hre_studio.results.tables.solutions import solutions_table
from hre_studio.results.tables.summaries import levels_table, phases_table

_PRINTED = (
    *("level", "plays", "wins", "win_rate", "median_seconds"),
    *("median_clicks", "median_min_flips", "wrong_confirms", "deceived_share"),
    *("gave_up", "median_cells", "par_cells", "median_ticks", "par_ticks", "boards"),
)


@click.command("results")
@click.argument("sources", metavar="SOURCE...", nargs=-1, type=common.FILE_OR_FOLDER)
@click.option(
    "--levels",
    metavar="PATH",
    type=common.FILE_OR_FOLDER,
    help="The study, pack or folder that was played; by default the one beside SOURCE.",
)
@click.option("--code", "codes", metavar="CODE", multiple=True, help="A player's solution code.")
@click.option("--all", "keeps_debug", is_flag=True, help="Keep debug participants.")
@click.option("--pseudonyms", is_flag=True, help="Name participants, in place of numbers.")
@output_option(
    "NAME.csv for a row for each play, or NAME.html for a page. Give -o twice for both.",
    "targets",
    multiple=True,
    required=False,
)
@click.option("--events", metavar="OUT.csv", type=OUTPUT, help="Write a row for each event.")
@click.option("--codebook", metavar="OUT.csv", type=OUTPUT, help="Describe the columns of both.")
@click.option(
    "--plots",
    "plots_folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write each plot into this folder, as SVG and PDF.",
)
@common.encoding_option
@common.json_option
@tuning.collection_paused()
def command(
    sources: tuple[Path, ...],
    levels: Path | None,
    codes: tuple[str, ...],
    keeps_debug: bool,
    pseudonyms: bool,
    targets: tuple[Output, ...],
    events: Output | None,
    codebook: Output | None,
    plots_folder: Path | None,
    encoding: str,
    as_json: bool,
) -> None:
    """Tell what players did, level by level.

    SOURCE is ReverSim's reversim.db, a player's results file, a text file of solution codes, an
    attempt that a studio has recorded, or a folder of them. A study or a folder of levels stands
    for the attempts at them in this studio.
    """
    if not (sources or codes):
        raise click.UsageError("Name a SOURCE, or give --code.")
    wanted = [(t, t.require(formats.PLAYS_TABLE, formats.RESULTS_PAGE)) for t in targets]
    for target, format_ in ((events, formats.EVENTS_TABLE), (codebook, formats.CODEBOOK)):
        wanted += [(target, target.require(format_))] if target else []
    files = {(target.path.resolve(), format_): target for target, format_ in wanted}
    if len({path for path, _ in files}) < len(files):
        raise common.UsageFailure("Each table needs a file of its own.")

    query = ResultsQuery(sources, levels, keeps_debug, pseudonyms, encoding, codes=codes)
    with (
        _reporting(sources[0] if sources else Path(), as_json),
        progress_bars.by_share("Reading") as progress,
    ):
        selection = Selection.of(load(query, progress=progress))
    for note in selection.results.notes:
        click.echo(f"Warning: {_printable(note)}", err=True)

    for (_, format_), target in files.items():
        target.write(EXPORTS[format_](selection, never_cancel), format_)
    if plots_folder:
        _write_plots(selection, plots_folder)
    found = solutions_table(selection)
    if as_json:
        of_grids = {"solutions": found.as_json()} if formats.GRID in selection.formats else {}
        common.print_json({"plays": plays_table(selection.rows).as_json(), **of_grids})
        return
    if not (files or plots_folder):
        _print(levels_table(selection).only(_PRINTED))
        _print(phases_table(selection.visits))
        # Only those that beat par or skip a part.
        _print(found._replace(rows=[row for row in found.rows if any(row[-2:])]))
    click.echo(selection.summary)


@contextmanager
def _reporting(source: Path, as_json: bool) -> Iterator[None]:
    """Reports an error under the name of the file that has it."""
    with common.reporting(source):
        try:
            yield
        except LevelError as error:
            with common.reporting(blamed(error), as_json):
                raise


def _write_plots(selection: Selection, folder: Path) -> None:
    with common.reporting(folder):
        folder.mkdir(parents=True, exist_ok=True)
    files = [
        (name, format_, Output(folder / f"{name}{format_.extension}"))
        for name in plots.plots_of(selection)
        for format_ in formats.PLOTS
    ]
    for _, format_, target in files:
        target.require(format_)
    for name, format_, target in files:
        target.write(plots.render(name, selection, format_.extension[1:]), format_)


def _print(table: Table) -> None:
    columns, rows = table.without_empty()
    if rows:
        cells = (
            [_printable(v.in_words(value)) for v, value in zip(columns, row, strict=True)]
            for row in rows
        )
        common.print_table([[column.title for column in columns], *cells])
        click.echo()


def _printable(text: str) -> str:
    return text if text.isprintable() else repr(text)[1:-1]
