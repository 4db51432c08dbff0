"""Answers Why for a grid's run, and shows each answer on the board."""

from collections.abc import Callable, Sequence
from functools import partial

from hre_studio.core.cancel import Checkpoint
from hre_studio.grid.debugging import why
from hre_studio.grid.debugging.reasons import Reason
from hre_studio.grid.model.level import CHANNELS, Channel, Level, Place
from hre_studio.grid.repair.diagnosis import best_fixes, diagnose, ranked
from hre_studio.grid.repair.search import Fix
from hre_studio.grid.simulation.engine import INDEX
from hre_studio.grid.simulation.history import History
from hre_studio.ui.editor.explanation import WhyItem
from hre_studio.ui.graphics.shapes import OVERLAY, Layer, RectShape, Stroke
from hre_studio.ui.grid.debugging.fix_dialog import FixDialog
from hre_studio.ui.grid.debugging.runner import GridRunner
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.grid.view.geometry import half_wire, middle, square
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets.commands import Handlers

Question = Callable[[History, Checkpoint], Sequence[Reason]]
ChannelQuestion = Callable[[History, int, Channel, Checkpoint], list[Reason]]


class WhyController:
    """Asks Why for a board. Only the designer's answers draw on fixes, which would be hints."""

    def __init__(self, editor: GridCanvas, runner: GridRunner) -> None:
        self._editor, self._runner = editor, runner
        # The search for fixes must not hold up the run, which has the engine's worker.
        self._job = Latest(editor.services.analyses, until=editor.closed)
        self._shown: Reason | None = None
        self._fixes: tuple[Level, list[Fix]] | None = None
        self._waiting: int | None = None
        runner.frame_ready.connect(self._resume)
        runner.why_wanted.connect(self._about_spot)
        runner.frame_ready.connect(self._light)
        editor.explained.connect(self._forget)
        editor.document.changed.connect(self._job.cancel)

    def handlers(self) -> Handlers:
        history, lanes = self._runner.history, self._runner.lanes
        if not (history and lanes and lanes.inputs.tells_verdict):
            return {}
        if not _is_lost(history):
            if not (self._editor.is_designer and (failure := lanes.inputs.results.failure)):
                return {}
            diagnose_it = partial(self._diagnose_test, failure.test or 1)
            return {"why-verdict": diagnose_it, "suggest-fix": self._suggest_fix}
        if not self._editor.is_designer:
            return {"why-verdict": lambda: self._ask(why.why_verdict)}
        return {"why-verdict": self._diagnose, "suggest-fix": self._suggest_fix}

    def about_cell(self, place: Place, side: str | None = None) -> None:
        tick = max(self._runner.position, 1)
        self._ask(lambda run, check: why.why(run.extended(tick), tick, place, check, side))

    def _about_spot(self, tick: int, lane: int) -> None:
        if not (lanes := self._runner.lanes) or not tick:
            return
        track, state = lanes.tracks[lane], lanes.inputs.history.state(tick)
        active, channel = state.moment.active_channels, track.channel

        def ask_each(question: ChannelQuestion, channels: Sequence[Channel]) -> None:
            self._ask(
                lambda run, check: [r for c in channels for r in question(run, tick, c, check)]
            )

        if place := track.place:
            self._ask(lambda run, check: why.why(run, tick, place, check))
        elif channel:
            is_only_active = channel in active and not state.emitted[INDEX[channel]]
            about_active = track.role == "active" or (track.role == "all" and is_only_active)
            ask_each(why.why_active if about_active else why.why_emitted, [channel])
        elif track.role != "kind":
            self._ask(lambda run, check: why.why_output(run, tick, check))
        elif active:
            ask_each(why.why_active, active)
        else:
            ask_each(why.why_emitted, [c for c in CHANNELS if state.emitted[INDEX[c]]])

    def _suggest_fix(self) -> None:
        self._runner.pause()
        FixDialog(self._editor).run()

    def _diagnose(self) -> None:
        self._submit(lambda run, check: diagnose(run, self._fixes_of(run.level, check), check))

    def _diagnose_test(self, test: int) -> None:
        self._runner.show_test(test)
        self._waiting = test

    def _resume(self) -> None:
        """Diagnoses the test that `_diagnose_test` went to, once its run is there."""
        if self._waiting and (history := self._runner.history):
            test, self._waiting = self._waiting, None
            if history.test == test and _is_lost(history):
                self._diagnose()

    def _fixes_of(self, level: Level, checkpoint: Checkpoint) -> list[Fix]:
        """Searches once for each level. It runs in the worker."""
        if not self._fixes or self._fixes[0] is not level:
            self._fixes = level, best_fixes(level, checkpoint)
        return self._fixes[1]

    def _ask(self, question: Question) -> None:
        is_designer = self._editor.is_designer

        def ask(history: History, checkpoint: Checkpoint) -> Sequence[Reason]:
            reasons = question(history, checkpoint)
            has_choice = len(reasons) > 1 and all(reason.cause for reason in reasons)
            if has_choice and is_designer and _is_lost(history):
                return ranked(reasons, self._fixes_of(history.level, checkpoint))
            return reasons

        self._submit(ask)

    def _submit(self, question: Question) -> None:
        if not (history := self._runner.history):
            return

        def answer(reasons: Sequence[Reason]) -> None:
            if history.level is self._editor.level:
                self._editor.explain(self._why_items(history, reasons))
                if reasons:
                    self._show(reasons[0])

        self._job.submit(partial(question, history), answer)

    def _why_items(self, history: History, reasons: Sequence[Reason]) -> list[WhyItem]:
        def causes(reason: Reason, checkpoint: Checkpoint) -> list[WhyItem]:
            return self._why_items(history, why.causes(history, reason, checkpoint))

        offers_fix = self._editor.is_designer and _is_lost(history)
        return [
            WhyItem(
                f"Tick {reason.tick:,}: {reason.sentence}",
                partial(self._show, reason),
                partial(causes, reason) if reason.has_causes else None,
                reason.cause is not None,
                self._suggest_fix if reason.cause and offers_fix else None,
            )
            for reason in reasons
        ]

    def _show(self, reason: Reason) -> None:
        self._shown = reason
        self._runner.seek(reason.tick)
        self._editor.show_keys([reason.place] if reason.place else [])

    def _forget(self) -> None:
        self._shown = None

    def _light(self) -> None:
        """Highlights the chosen reason's path, only at its own tick since cells turn."""
        reason = self._shown
        is_now = reason and reason.tick == self._runner.position
        self._editor.scene.show_layer("why", _lit(reason) if reason and is_now else {})


def _is_lost(history: History) -> bool:
    return history.verdict is not None and not history.verdict.is_solved


def _lit(reason: Reason) -> Layer:
    colour = "error" if reason.cause else "good"
    path = Stroke(tuple(half_wire(*half) for half in reason.path), colour, 26, 0.5, opacity=0.5)
    if not reason.place:
        return {"path": (path,)}
    ring = RectShape(square(reason.place, -3), OVERLAY, "", colour, 10, 4)
    return {"path": (path,), middle(reason.place): (ring,)}
