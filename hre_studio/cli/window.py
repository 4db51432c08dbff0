import os
import sys
from pathlib import Path

import click

from hre_studio.cli import COMMANDS, common
from hre_studio.core.wording import listed


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=common.FILE_OR_FOLDER)
@common.encoding_option
def command(paths: tuple[Path, ...], encoding: str) -> None:
    """Open the studio on these files, the last in front, or on this folder."""
    uses_x_or_wayland = sys.platform not in ("win32", "darwin")
    displays = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    if uses_x_or_wayland and not any(map(os.environ.get, displays)):
        raise common.WrongCall(_no_window("there is no display"))
    try:
        from hre_studio.app import run_studio
    except ImportError as error:
        raise common.WrongCall(_no_window(f"Qt cannot be loaded ({error})")) from None
    sys.exit(run_studio(paths, encoding, _give_up))


def _no_window(cause: str) -> str:
    return (
        f"The studio cannot open, as {cause}. These commands need no display: {listed(COMMANDS)}."
    )


def _give_up(cause: str) -> None:
    """Qt calls this, and would abort if it returned or raised."""
    error = common.WrongCall(_no_window(cause))
    error.show()
    os._exit(error.exit_code)
