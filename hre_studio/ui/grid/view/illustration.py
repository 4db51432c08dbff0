"""Draws a board at one tick for export as a picture."""

from dataclasses import replace

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.wording import counted
from hre_studio.grid.editing.edits import puzzle
from hre_studio.grid.model.level import Level
from hre_studio.grid.simulation.history import History
from hre_studio.grid.simulation.simulator import Progress, deciding_test
from hre_studio.ui.editor.picture_options import Illustration, PictureOptions
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid.debugging.stream_results import open_steps
from hre_studio.ui.grid.view import drawing
from hre_studio.ui.grid.view.level_of_detail import LevelOfDetail


def illustrate(
    level: Level,
    options: PictureOptions,
    checkpoint: Checkpoint = never_cancel,
    progress: Progress | None = None,
) -> Illustration:
    """Draws a tick. The player's view runs the locked cells alone, to betray no solution."""
    shown = puzzle(level) if options.for_player else level
    history = History(shown, _test_of(shown, options, checkpoint))
    history = history.extended(options.tick, checkpoint, progress)
    moment = history.state(options.tick).moment
    powered = history.engine.powered(moment) if options.has_power and options.tick else {}
    layers = drawing.board_layers(
        replace(shown, cells=shown.board), moment, powered, LevelOfDetail()
    )
    notes = []
    if faulty := len(level.invalid_entries) + len(level.cells) - len(level.board):
        notes.append(f"Left out as faulty: {counted(faulty, 'entry', 'entries')}.")
    if options.for_player and not shown.cells:
        notes.append("No cell is locked, so the player starts with an empty board.")
    if options.has_power and not options.tick:
        notes.append("Nothing has power before tick 1.")
    return Illustration(*Picture.of(drawing.extent_of(level), *layers.values()), notes)


def _test_of(level: Level, options: PictureOptions, checkpoint: Checkpoint) -> int:
    shown = open_steps(level, for_player=options.for_player)
    if options.test and options.test in shown:
        return options.test
    return next(iter(shown), 1) if options.for_player else deciding_test(level, checkpoint)
