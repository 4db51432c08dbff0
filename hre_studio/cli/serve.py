"""The `serve` command, which runs a study in the real ReverSim."""

import sys
from pathlib import Path

import click

from hre_studio import formats
from hre_studio.cli import common, window
from hre_studio.core import stores
from hre_studio.study.checks.review import review
from hre_studio.study.config import storage
from hre_studio.study.config.study import CONFIG, Study
from hre_studio.study.server import instance, process
from hre_studio.study.server.checkout import Checkout
from hre_studio.study.server.process import ServerOptions
from hre_studio.study.session.engine import starting_group

_PATH = click.Path(path_type=Path)


@click.command("serve")
@click.argument("conf", type=common.FILE_OR_FOLDER)
@click.option(
    "--reversim", required=True, type=_PATH, metavar="DIR", help="A checkout. It is only read."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=process.DEFAULT_PORT,
    metavar="N",
    help=f"{process.DEFAULT_PORT} by default; 0 is any free one.",
)
@click.option("--group", metavar="G", help="The group whose address the browser opens.")
@click.option(
    "--open/--no-open",
    "opens",
    default=None,
    help="Open the browser; by default only from a terminal on a desktop.",
)
@click.option("--python", type=_PATH, metavar="FILE", help="A Python 3.12, if none is found.")
@click.option("--force", is_flag=True, help="Go on even if the study has errors.")
@click.option(
    "--export",
    "target",
    type=_PATH,
    metavar="DIR",
    help="Start nothing, and write a new folder for a server, with instructions.",
)
def command(
    conf: Path,
    reversim: Path,
    port: int,
    group: str | None,
    opens: bool | None,
    python: Path | None,
    force: bool,
    target: Path | None,
) -> None:
    """Run a study in the real ReverSim, for this computer only, until Ctrl-C.

    Each run records into a new folder, so earlier results stay.
    """
    if not formats.is_study(conf):
        raise common.UsageFailure(f"{click.format_filename(conf)} is no folder with a {CONFIG}.")
    folder = storage.folder_of(conf)
    with common.reporting(conf):
        study, checkout = storage.load(conf), Checkout.at(reversim)
    _show_errors(study, folder, force)
    if target:
        with common.reporting(target):
            instance.export(study, folder, checkout, target)
        page = click.format_filename(target / instance.INSTRUCTIONS)
        click.echo(f"Wrote {click.format_filename(target)}. {page} says how to start it.")
        if warning := instance.consent_warning(study):
            _tell(f"Warning: {warning}")
        return
    first, options = starting_group(study, group), ServerOptions(reversim, port, python)
    with common.reporting(home := stores.home()):
        server = process.start(study, folder, options, home, _tell)
    try:
        common.print_table((name, server.address_of(name)) for name in study.groups)
        _tell(f"Results: {server.database}\nLog: {server.log}\nCtrl-C stops the server.")
        if (sys.stdout.isatty() and window.has_display()) if opens is None else opens:
            click.launch(server.address_of(first.name))
        server.wait()
    finally:
        server.stop()
        _tell(f"Stopped. The results are in {server.database}")
    raise click.ClickException(f"ReverSim ended by itself:\n{server.last_output()}")


def _tell(message: str) -> None:
    click.echo(message, err=True)


def _show_errors(study: Study, folder: Path, goes_on: bool) -> None:
    errors = [problem for problem in review(study).problems if problem.is_error]
    common.show_errors([(storage.path_of(study, folder, p.file), p) for p in errors])
    if errors and not goes_on:
        _tell("Participants would meet these errors. Fix them, or go on with --force.")
        common.finish(False)
