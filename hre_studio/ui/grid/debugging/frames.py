"""Computes a board's state and drawing at a tick of its run, on the worker's thread."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hre_studio.core.cancel import Checkpoint
from hre_studio.grid.debugging.events import Condition, search
from hre_studio.grid.model.level import Level
from hre_studio.grid.simulation.history import History, TooLong, first_difference
from hre_studio.grid.simulation.run_state import START, RunState
from hre_studio.ui.editor.runner import LAST_STEP
from hre_studio.ui.graphics.shapes import Layer
from hre_studio.ui.grid.view.drawing import Powered, board_layers
from hre_studio.ui.grid.view.level_of_detail import LARGE, LevelOfDetail
from hre_studio.ui.grid.view.signals import Traffic, signal_layers, traffic_of

LOOKAHEAD = 200
_SLICE_SECONDS = 0.012
_SLICE_TICKS = 64


class Frame(NamedTuple):
    """The state and the drawing of a board at one tick."""

    level: Level
    state: RunState = START
    powered: Powered | None = None
    layers: dict[str, Layer] | None = None
    detail: LevelOfDetail = LevelOfDetail()
    waves: Sequence[Powered] = ()
    """How the power spreads, if it is to be animated."""
    traffic: Traffic = Traffic()


def frame_at(history: History, tick: int, detail: LevelOfDetail, *, animated: bool) -> Frame:
    level, state = history.level, history.state(tick)
    powered = history.engine.powered(state.moment) if tick else {}
    animated = animated and len(level.cells) <= LARGE
    waves = history.engine.waves(state.moment) or [{}] if animated else []
    traffic = traffic_of(level, state, powered, history.arrived(state)) if tick else Traffic()
    layers = board_layers(level, state.moment, powered, detail)
    layers |= signal_layers(level, state.queue, traffic)
    return Frame(level, state, powered, layers, detail, waves, traffic)


def extend_briefly(history: History, goal: int, checkpoint: Checkpoint) -> History:
    """Simulates towards a tick for about the time of one frame."""
    deadline = time.monotonic() + _SLICE_SECONDS
    with suppress(TooLong):
        while not history.knows(goal) and time.monotonic() < deadline:
            history = history.extended(min(history.last + _SLICE_TICKS, goal), checkpoint)
    return history


def play_on(
    history: History,
    start: int,
    goal: int,
    breakpoints: Sequence[Condition],
    checkpoint: Checkpoint,
) -> tuple[History, int, bool]:
    """Plays one frame. Returns the tick reached, and whether a verdict or breakpoint halts it."""
    history = extend_briefly(history.extended(start + 1, checkpoint), goal, checkpoint)
    goal = goal if history.knows(goal) else history.last
    halts = bool(history.verdict and start < history.verdict.tick <= goal)
    if history.verdict and halts:
        goal = history.verdict.tick
    history, hit = search(history, breakpoints, start, True, checkpoint, until=goal)
    return history, hit or goal, halts or bool(hit) or goal == LAST_STEP


def difference(before: History | None, after: History, checkpoint: Checkpoint) -> int | None:
    """Returns the first tick in which two runs differ, as far as both are known."""
    if before is None or before.test != after.test:
        return None
    until = min(LAST_STEP if run.repetition else run.last for run in (before, after))
    return first_difference(before, after, until, checkpoint)
