"""Asks where results are to be written, and writes them on a worker."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import write_atomically
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import listed
from hre_studio.results import plots
from hre_studio.results.export import EXPORTS
from hre_studio.results.selection import Selection
from hre_studio.ui.editor.services import Services
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.task import Run, run_task

Select = Callable[[Checkpoint], Selection]
FILES = {
    "plays": formats.PLAYS_TABLE,
    "events": formats.EVENTS_TABLE,
    "codebook": formats.CODEBOOK,
    "page": formats.RESULTS_PAGE,
}


def export(
    name: str, select: Select, parent: QWidget, services: Services, start: Path
) -> Path | None:
    """Writes one of `FILES` or `PLOTS`, and returns the file. `start` has no extension."""
    allowed = [FILES[name]] if name in FILES else formats.PLOTS
    extensions = [format_.extension for format_ in allowed]
    patterns = ";;".join(f"{extension[1:].upper()} (*{extension})" for extension in extensions)
    title, proposed = "Export", start.with_name(start.name + extensions[0])
    if not (path := dialogs.pick_file(parent, title, proposed, patterns, extensions[0][1:])):
        return None

    def write(run: Run) -> Path:
        # No other extension is taken, so that an export never replaces a database or a level.
        if not any(path.suffix.lower() in format_.extensions for format_ in allowed):
            raise Refusal(
                f"{path.name} was not written. It must end in {listed(extensions, 'or')}."
            )
        selection = select(run.checkpoint)
        if name in FILES:
            data = EXPORTS[FILES[name]](selection, run.checkpoint)
        else:
            data = plots.render(name, selection, path.suffix.lower()[1:])
        run.checkpoint()
        write_atomically(path, data)
        return path

    return run_task(parent, services.tasks, title, f"Writing {path.name}…", write)
