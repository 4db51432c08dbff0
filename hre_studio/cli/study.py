"""The `study` command, which makes a ReverSim study from folders of levels."""

from pathlib import Path

import click

from hre_studio.cli import common
from hre_studio.core.wording import counted, listed
from hre_studio.study import templates
from hre_studio.study.checks.review import review
from hre_studio.study.config import storage
from hre_studio.study.config.study import FOLDERS, Study
from hre_studio.study.server.instance import consent_warning
from hre_studio.study.templates import StudyDesign, TemplateOptions


@click.command("study")
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=common.FOLDER)
@click.option(
    "-o",
    "--output",
    "conf",
    required=True,
    metavar="CONF",
    type=click.Path(file_okay=False, path_type=Path),
    help="The study's folder. It is made if need be, and must not hold a study yet.",
)
@click.option(
    "--design",
    type=click.Choice([design.value for design in StudyDesign]),
    default=StudyDesign.ONE_GROUP.value,
    help="between: a group for each kind of twin, or else for each folder. "
    "within: everybody gets some levels plain and some as twins. By default, one group.",
)
@click.option(
    "--languages",
    default="en,de",
    metavar="CODES",
    help="The first is the default; en,de by default.",
)
@click.option("--qualification", is_flag=True, help="Add a qualification of two easy levels.")
@click.option(
    "--qualification-levels",
    "practice",
    type=common.FOLDER,
    metavar="DIR",
    help="Add a qualification of these levels.",
)
@click.option("--shuffle", is_flag=True, help="Shuffle each pool for each participant.")
@common.encoding_option
def command(
    folders: tuple[Path, ...],
    conf: Path,
    design: str,
    languages: str,
    qualification: bool,
    practice: Path | None,
    shuffle: bool,
    encoding: str,
) -> None:
    """Make a ReverSim study that runs as it is, with a pool for each folder of levels.

    Participants get a consent text, the game's course, and the pools in this order.
    """
    with common.reporting(conf):
        first = templates.practice_levels() if qualification else None
        first = templates.read_levels(practice, encoding) if practice else first
        options = TemplateOptions(StudyDesign(design), tuple(languages.split(",")), first, shuffle)
        study = templates.new_study([templates.read_levels(f, encoding) for f in folders], options)
        _require_sound(study)
        storage.save_copy(study, conf)
    click.echo(
        f"Wrote {click.format_filename(conf)}: {counted(len(study.names('level')), 'level')} "
        f"in {counted(len(study.groups), 'group')} ({listed(study.groups)})."
    )
    click.echo(consent_warning(study))


def _require_sound(study: Study) -> None:
    problems = review(study).problems
    if errors := [(Path(p.file.removeprefix(FOLDERS["level"])), p) for p in problems if p.is_error]:
        common.show_errors(errors)
        click.echo("Nothing was written, since participants would meet these errors.", err=True)
        common.finish(False)
