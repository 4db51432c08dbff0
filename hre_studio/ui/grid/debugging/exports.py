"""Exports a grid's run as a waveform file, or as a table on the clipboard."""

import re

from PySide6.QtGui import QGuiApplication

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import describe, write_atomically
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, quoted
from hre_studio.grid.debugging import vcd
from hre_studio.grid.model.level import Level
from hre_studio.grid.simulation.history import History
from hre_studio.grid.simulation.simulator import Progress
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.grid.debugging.runner import GridRunner
from hre_studio.ui.widgets import dialogs

_RANGE = re.compile(r"(\d{1,12})(?:\D+(\d{1,12}))?")
_SANDBOX_TICKS = 100


def _usual_end(runner: GridRunner) -> int:
    verdict = runner.history and runner.history.verdict
    return verdict.tick if verdict else max(runner.position, _SANDBOX_TICKS)


def export_waveform(editor: CanvasEditor[Level], runner: GridRunner) -> None:
    title, document = "Export Waveform", editor.document
    last = dialogs.ask_number(
        editor.view, title, "Up to tick:", _usual_end(runner), 1, vcd.MAX_TICKS
    )
    folder = editor.services.usual_folder(document.path)
    test = f"-test-{runner.test}" if editor.level.tests else ""
    start = folder / f"{document.name.removesuffix('.grid.json')}{test}.vcd"
    path = last and dialogs.pick_file(editor.view, title, start, "Waveforms (*.vcd)", "vcd")
    if not last or not path:
        return

    def work(history: History, checkpoint: Checkpoint, progress: Progress) -> None:
        try:
            formats.require_replaceable(path, formats.WAVEFORM)
            write_atomically(path, vcd.to_vcd(history, last, checkpoint, progress))
        except OSError as error:
            raise Refusal(f"{path.name} was not written. {describe(error)}.") from None

    runner.pause()
    runner.run_long(work, lambda _: editor.say(f"Wrote {counted(last, 'tick')} to {path.name}."))


def copy_ticks(editor: CanvasEditor[Level], runner: GridRunner) -> None:
    usual = f"1-{min(_usual_end(runner), vcd.MAX_ROWS)}"
    if not (typed := dialogs.ask_text(editor.view, "Copy Ticks as Table", "From and to:", usual)):
        return
    match = _RANGE.fullmatch(typed.replace(",", ""))
    first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= first <= last < first + vcd.MAX_ROWS:
        editor.say(f"{quoted(typed)} is no range such as 1-40, of up to {vcd.MAX_ROWS:,} ticks.")
        return

    def done(table: str) -> None:
        QGuiApplication.clipboard().setText(table)
        editor.say(f"Copied {counted(last - first + 1, 'tick')}.")

    runner.pause()
    runner.run_long(
        lambda run, check, progress: vcd.as_table(run.extended(last, check, progress), first, last),
        done,
    )
