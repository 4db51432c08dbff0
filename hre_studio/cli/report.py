from collections.abc import Callable
from pathlib import Path

import click

from hre_studio.cli import bars, common, pictures
from hre_studio.core.cancel import carry_on
from hre_studio.core.files import write_whole
from hre_studio.core.study import Study, survey, table_of
from hre_studio.core.study_page import page_of

_WRITERS: dict[str, Callable[[Study], bytes]] = {
    ".html": page_of,
    ".htm": page_of,
    ".csv": table_of,
}


@click.command("report")
@click.argument("folder", metavar="DIR", type=common.FOLDER)
@click.option(
    "-o",
    "--output",
    "targets",
    metavar="OUT",
    required=True,
    multiple=True,
    type=common.TARGET,
    help="NAME.html for the page, or NAME.csv for its table. Give -o twice for both.",
)
@common.encoding_option
def command(folder: Path, targets: tuple[Path, ...], encoding: str) -> None:
    """Write one web page on all levels below a folder, or its table as CSV.

    The page has their pictures, figures and problems, and names the levels that are the same
    puzzle in disguise.
    """
    writers = {target: _writer(target) for target in targets}
    with common.reporting(folder), bars.by_share("Reading") as progress:
        if page_of in writers.values():
            with pictures.drawing():
                from hre_studio.app import level_kinds
                from hre_studio.ui.export.report import illustrated_survey
            study = illustrated_survey(folder, level_kinds(), encoding, carry_on, progress)
        else:
            from hre_studio.circuit.profile import SUBJECT as CIRCUITS
            from hre_studio.grid.profile import SUBJECT as GRIDS

            study = survey(folder, (CIRCUITS, GRIDS), encoding, carry_on, progress)
    for target, write in writers.items():
        with common.reporting(target):
            write_whole(target, write(study))
    click.echo(study.summary)


def _writer(target: Path) -> Callable[[Study], bytes]:
    """A wrong name is refused before the work."""
    if target.suffix.lower() not in _WRITERS:
        name = click.format_filename(target)
        raise common.WrongCall(f"{name}: A report is written to a name that ends in .html or .csv.")
    common.vet_folder(target)
    return _WRITERS[target.suffix.lower()]
