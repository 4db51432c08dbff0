"""The `report` command, which describes the levels of a folder, a level list or a study."""

from pathlib import Path

import click

from hre_studio import formats
from hre_studio.cli import common, pictures, progress_bars
from hre_studio.cli.output import Output, output_option
from hre_studio.core.cancel import never_cancel
from hre_studio.core.report import ReportScope, build_report, report_csv
from hre_studio.core.report_paper import report_latex
from hre_studio.study.report import list_scope, study_scope

_WITHOUT_PICTURES = {formats.REPORT_TABLE: report_csv, formats.REPORT_LATEX: report_latex}


@click.command("report")
@click.argument("path", type=common.FILE_OR_FOLDER)
@output_option(
    "NAME.html for the page, .csv for its table, .tex for LaTeX, or .zip for all tables and "
    "figures. It may be given more than once.",
    "targets",
    multiple=True,
)
@common.levels_option
@pictures.view_option
@pictures.colours_option
@common.encoding_option
def command(
    path: Path,
    targets: tuple[Output, ...],
    levels: Path | None,
    view: str | None,
    colours: str | None,
    encoding: str,
) -> None:
    """Write one web page on a folder of levels, a level list or a study, or tables for a paper.

    The page has the levels' pictures, metrics and problems, and names the duplicates: levels that
    are the same puzzle. A list adds the metrics of each pool, and a study its design.
    """
    distinct = {target.path: target for target in targets}.values()
    wanted = {target: target.require(*formats.REPORTS) for target in distinct}
    if (view or colours) and formats.REPORT_ARCHIVE not in wanted.values():
        raise common.UsageFailure("--view and --colours go with a name that ends in .zip.")
    with common.reporting(path), progress_bars.by_share("Reading") as progress:
        scope = _scope(path, levels)
        if set(wanted.values()) <= set(_WITHOUT_PICTURES):
            from hre_studio.circuit.report_row import REPORT_KIND as CIRCUITS
            from hre_studio.grid.report_row import REPORT_KIND as GRIDS

            report = build_report(scope, (CIRCUITS, GRIDS), encoding, never_cancel, progress)
            files = {format_: _WITHOUT_PICTURES[format_](report) for format_ in wanted.values()}
        else:
            with pictures.drawing():
                from hre_studio.app import LEVEL_KINDS
                from hre_studio.ui.export.report import FigureStyle, illustrated_report
            style = FigureStyle(view or "designer", colours or "light")
            report, files = illustrated_report(
                scope, list(wanted.values()), LEVEL_KINDS, encoding, style, never_cancel, progress
            )
    for target, format_ in wanted.items():
        target.write(files[format_], format_)
    common.show_errors([(scope.folder / name, problem) for name, problem in report.errors])
    click.echo(report.summary)


def _scope(path: Path, levels: Path | None) -> ReportScope:
    if not path.is_dir() and formats.of_named(path) is formats.LEVEL_LIST:
        return list_scope(path, levels)
    if levels:
        raise common.UsageFailure("--levels goes with a level list.")
    if formats.is_study(path):
        return study_scope(path)
    if not path.is_dir():
        name = click.format_filename(path)
        raise common.UsageFailure(f"{name} is a file. Give a folder, a level list or a study.")
    return ReportScope.of_folder(path)
