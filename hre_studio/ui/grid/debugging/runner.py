"""Seeks and plays a grid's run. All stepping and searching is done in the worker."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal
from hre_studio.grid.debugging.events import Condition, search
from hre_studio.grid.model.level import Level, Place
from hre_studio.grid.simulation.history import History, TooLong
from hre_studio.grid.simulation.simulator import Progress
from hre_studio.grid.simulation.verdict import Verdict, deciding
from hre_studio.ui.editor.runner import LAST_STEP, Runner
from hre_studio.ui.editor.services import Services
from hre_studio.ui.grid.debugging import frames
from hre_studio.ui.grid.debugging.frames import LOOKAHEAD, Frame
from hre_studio.ui.grid.debugging.lanes import GridLanes, LaneInputs
from hre_studio.ui.grid.debugging.stream_results import StreamResults, open_steps
from hre_studio.ui.grid.view.level_of_detail import overview_of
from hre_studio.ui.jobs.timers import repeating

T = TypeVar("T")
Work = Callable[[History, Checkpoint, Progress], T]
_ANIMATED_UP_TO = 4
"""Ticks a second."""
_IDLE_SLICES = 150
"""While nothing else is asked, a run is followed for so many frames in search of its repetition."""


class Stop(NamedTuple):
    """The tick at which a seek or a search ends."""

    history: History
    tick: int
    halts: bool = False
    remark: str = ""


class GridRunner(Runner):
    """Computes a grid's frame and lanes for each tick of the Timeline."""

    unit = "tick"
    remarked = Signal(str)
    test_chosen = Signal(int)

    def __init__(
        self, level: Level, services: Services, parent: QObject, *, reveals_verdict: bool
    ) -> None:
        """Without `reveals_verdict`, the run is a player's.

        Verdicts are then hidden until the playhead reaches one, and hidden tests until they fail.
        """
        super().__init__(services.engine, parent)
        self._services = services
        self._level, self._reveals_verdict = level, reveals_verdict
        self._results = self._results_of(level)
        self._test: int | None = None
        self._is_test_chosen = False
        self._before: History | None = None
        self._idle_slices = _IDLE_SLICES
        self._reached = [0]
        self._progress_timer = repeating(self, self._show_progress, 200)
        self.lanes: GridLanes | None = None
        self.frame = Frame(level)
        self.breakpoints: tuple[Condition, ...] = ()
        self.probes: tuple[Place, ...] = ()
        self.is_split = False
        self.detail = overview_of(level)
        self.tab_wanted.connect(lambda index: self.show_test(index + 1))
        self.seek(0)

    @property
    def history(self) -> History | None:
        """The run of the present level, or None while it is being computed."""
        history = self.lanes.inputs.history if self.lanes else None
        is_current = history and history.level is self._level and self._test in (None, history.test)
        return history if is_current else None

    @property
    def test(self) -> int:
        """The number of the test that is shown. The one run of a pattern is test 1."""
        return self.lanes.inputs.history.test if self.lanes else 1

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on the present level, once the playhead has reached that of the run shown."""
        if not (self.lanes and self.frame.level is self._level and self.frame.state.verdict):
            return None
        return deciding(self.lanes.inputs.results.verdicts) or self.frame.state.verdict

    @property
    def verdicts(self) -> Sequence[Verdict]:
        """The verdict of each test, if the user may know them."""
        inputs = self._inputs_of_tests()
        return inputs.results.verdicts if inputs and inputs.tells_verdict else ()

    def disclosed_steps(self) -> dict[int, int]:
        """Returns how many steps the user may see of each test, by its number."""
        if not (inputs := self._inputs_of_tests()):
            return open_steps(self._level, for_player=not self._reveals_verdict)
        is_on_failure = inputs.results.failure and inputs.results.failure.test == self.test
        return inputs.results.disclosed(with_failure=inputs.tells_verdict or bool(is_on_failure))

    def show_test(self, test: int) -> None:
        """Goes to the start of another test. It then stays shown, whatever fails."""
        if test not in self.disclosed_steps():
            return
        self._is_test_chosen = True
        is_another, self._test = test != (self._test or self.test), test
        if is_another:
            self.seek(0)
        self.test_chosen.emit(test)

    def rerun(self, level: Level) -> None:
        """Until the designer chooses a test or leaves tick 0, the first that fails is shown."""
        self._before, self._results = self.history or self._before, self._results_of(level)
        if self._reveals_verdict and not (self._is_test_chosen or self._wanted):
            self._test = None
        self._level, self._idle_slices = level, _IDLE_SLICES
        self.refresh()

    def refresh(self) -> None:
        """Computes the frame again after a change of probes or lanes. Playing goes on."""
        if self.is_playing:
            self._wanted = self.position
        self._request(self._wanted)

    def pause(self) -> None:
        """Stops at the tick shown, or at 0 if a new edit's run is still far from it."""
        self.seek(0 if self.progress and not self.history else self.position)
        self.changed.emit()

    def to_verdict(self) -> None:
        def work(history: History, checkpoint: Checkpoint, progress: Progress) -> Stop:
            history = history.to_verdict(checkpoint, progress)
            return Stop(history, history.verdict.tick if history.verdict else 0, True)

        self._travel(work)

    def find_repetition(self) -> None:
        def work(history: History, checkpoint: Checkpoint, progress: Progress) -> Stop:
            history = history.extended(LAST_STEP, checkpoint, progress)
            assert history.repetition
            return Stop(
                history, history.repetition.start, True, f"{history.repetition.describe()}."
            )

        self._travel(work)

    def find(self, conditions: Sequence[Condition], what: str, *, forwards: bool) -> None:
        start = self.position if self.is_playing else self._wanted

        def work(history: History, checkpoint: Checkpoint, progress: Progress) -> Stop:
            until = LAST_STEP if forwards else None
            history, tick = search(
                history, conditions, start, forwards, checkpoint, progress, until
            )
            if tick is None:
                remark = f"No {what} {'after' if forwards else 'before'} tick {start:,}."
                return Stop(history.extended(start, checkpoint, progress), start, True, remark)
            return Stop(
                history, tick, True, _hit(history, tick, conditions) if what == "breakpoint" else ""
            )

        self._travel(work)

    def run_long(self, work: Work[T], done: Callable[[T], None]) -> None:
        """Runs a job on the history, with progress. `pause` cancels it."""
        results, test, known = self._results, self._test, self.history
        reached = self._reached = [0]

        def job(checkpoint: Checkpoint) -> T:
            history = known or results(checkpoint).run(test)
            return work(history, checkpoint, lambda tick: reached.__setitem__(0, tick))

        def finish(result: T) -> None:
            self._end_progress()
            done(result)

        self._progress_timer.start()
        self._job.submit(job, finish, self._refused)

    def close(self) -> None:
        super().close()
        self._progress_timer.stop()

    def _results_of(self, level: Level) -> Callable[[Checkpoint], StreamResults]:
        """Returns a function for the worker that judges the level's tests, once."""
        known: list[StreamResults] = []
        for_player = not self._reveals_verdict

        def results(checkpoint: Checkpoint) -> StreamResults:
            known[:] = known or [StreamResults.of(level, checkpoint, for_player=for_player)]
            return known[0]

        return results

    def _inputs_of_tests(self) -> LaneInputs | None:
        """Returns what the lanes show, unless the tests have been edited since."""
        inputs = self.lanes.inputs if self.lanes else None
        return inputs if inputs and inputs.results.level.tests is self._level.tests else None

    def _request(self, step: int) -> None:
        self._travel(
            lambda history, check, progress: Stop(history.extended(step, check, progress), step)
        )

    def _play_towards(self, step: int) -> None:
        start, breakpoints = self.position, self.breakpoints

        def work(history: History, checkpoint: Checkpoint, _: Progress) -> Stop:
            history, tick, halts = frames.play_on(history, start, step, breakpoints, checkpoint)
            return Stop(history, tick, halts, _hit(history, tick, breakpoints) if halts else "")

        self._travel(work)

    def _travel(self, find: Work[Stop]) -> None:
        old, before, probes, is_split = self.lanes, self._before, self.probes, self.is_split
        shown, detail, reveals_verdict = self.frame, self.detail, self._reveals_verdict
        results_of = self._results
        is_slow = (
            self._services.preferences.animates
            and self.speed <= _ANIMATED_UP_TO
            and not self.is_scrubbed
        )

        def work(
            known: History, checkpoint: Checkpoint, progress: Progress
        ) -> tuple[Stop, GridLanes, Frame]:
            stop, results = find(known, checkpoint, progress), results_of(checkpoint)
            stop = stop._replace(
                history=frames.extend_briefly(stop.history, stop.tick + LOOKAHEAD, checkpoint)
            )
            same_level = old.inputs if old and old.inputs.results is results else None
            was_told = reveals_verdict or bool(same_level and same_level.tells_verdict)
            verdict = stop.history.state(stop.tick).verdict
            if verdict and verdict.is_solved and not was_told:
                stop = _at_failure(results, checkpoint) or stop
            history, tells = stop.history, was_told or verdict is not None
            same_run = (
                same_level if same_level and same_level.history.test == history.test else None
            )
            if same_run and (same_run.history is history or same_run.difference):
                changed_at = same_run.difference
            else:
                changed_at = frames.difference(before, history, checkpoint)
            last = _last_shown(history, stop.tick, same_run.last if same_run else 0)
            inputs = LaneInputs(history, last, probes, is_split, changed_at, tells, results)
            lanes = old if old and old.inputs == inputs else GridLanes(inputs)
            if same_run and stop.tick == shown.state.tick:
                return stop, lanes, shown
            animated = is_slow and stop.tick == shown.state.tick + 1
            return stop, lanes, frames.frame_at(history, stop.tick, detail, animated=animated)

        self.run_long(work, self._travelled)

    def _travelled(self, result: tuple[Stop, GridLanes, Frame]) -> None:
        stop, self.lanes, self.frame = result
        self._test, self.tabs = stop.history.test, self.lanes.tabs
        self._arrive(stop.tick, self.lanes, halt=stop.halts)
        if stop.remark:
            self.remarked.emit(stop.remark)
        if self._idle_slices and not (
            self.lanes.inputs.history.repetition or self.is_playing or self._job.is_busy
        ):
            self._idle_slices -= 1
            self._travel(
                lambda run, check, _: Stop(frames.extend_briefly(run, LAST_STEP, check), stop.tick)
            )

    def _refused(self, error: Exception) -> None:
        self._end_progress()
        self._timer.stop()
        self._wanted = self.position
        if not isinstance(error, Refusal):
            raise error
        self.remarked.emit(str(error))
        if isinstance(error, TooLong):
            longest, tick = error.history, min(self.position, error.history.last)
            self._idle_slices = 0
            self._travel(lambda *_: Stop(longest, tick))

    def _show_progress(self) -> None:
        self.progress = f"Running… tick {self._reached[0]:,}"
        self.changed.emit()

    def _end_progress(self) -> None:
        self._progress_timer.stop()
        if self.progress:
            self.progress = ""
            self.changed.emit()


def _at_failure(results: StreamResults, checkpoint: Checkpoint) -> Stop | None:
    """Returns the tick at which the first test fails, for a player who has seen another pass."""
    if not (failure := results.failure):
        return None
    history = results.run(failure.test).extended(failure.tick, checkpoint)
    remark = f"That test passes, but test {failure.test} does not."
    return Stop(history, failure.tick, True, remark)


def _last_shown(history: History, tick: int, so_far: int) -> int:
    """Returns the axis's last tick. It grows in leaps, so that it holds still under the pointer."""
    if not history.repetition:
        return history.last
    wanted = max(tick, history.verdict.tick if history.verdict else 0)
    return so_far if wanted + LOOKAHEAD // 4 < so_far else min(wanted + LOOKAHEAD, LAST_STEP)


def _hit(history: History, tick: int, breakpoints: Sequence[Condition]) -> str:
    state = history.state(tick)
    hits = [condition.words for condition in breakpoints if condition.holds(history, state)]
    return f"Breakpoint: {'; '.join(hits)}." if hits else ""
