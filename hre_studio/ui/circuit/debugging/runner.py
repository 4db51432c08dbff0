"""Steps through the switch changes that the designer makes, or through all settings."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from hre_studio.circuit.analysis.switch_sequence import MAX_SWEPT, SwitchSequence, run_sequence
from hre_studio.circuit.analysis.truth_tables import row_of
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.simulation.engine import CircuitState, closed_at_start
from hre_studio.core.cancel import Checkpoint
from hre_studio.ui.circuit.debugging.lanes import CircuitLanes
from hre_studio.ui.editor.runner import LAST_STEP, Runner
from hre_studio.ui.jobs.worker import Worker


class CircuitRunner(Runner):
    """Computes a circuit's state and lanes for each step of the Timeline."""

    unit = "step"

    def __init__(self, level: Level, worker: Worker, parent: QObject) -> None:
        super().__init__(worker, parent)
        self._level, self._sequence = level, SwitchSequence()
        self.probes: tuple[int, ...] = ()
        self.opened_step: int | None = None
        """The step whose gate delays the timeline shows."""
        self.lanes: CircuitLanes | None = None
        self.state = CircuitState(closed_at_start(level), frozenset(), False)
        self.seek(0)

    @property
    def is_sweep(self) -> bool:
        return self._sequence.sweeps

    @property
    def is_in_use(self) -> bool:
        """A click on a switch does not count, or the canvas would move under the pointer."""
        has_gone_back = self.lanes is not None and self.position < self.lanes.last
        return has_gone_back or self.is_sweep or bool(self.probes) or self.opened_step is not None

    def rerun(self, level: Level) -> None:
        self._level = level
        self.step(0)

    def flip(self, switch: int) -> None:
        self._change_switches(lambda flips: flips ^ {switch})

    def set_closed(self, closed: frozenset[int]) -> None:
        if self.is_sweep and len(self._level.switches) <= MAX_SWEPT:
            self._open(None, 1 + row_of(closed, self._level.switches))
        else:
            self._change_switches(lambda _: closed ^ closed_at_start(self._level))

    def _change_switches(self, change: Callable[[frozenset[int]], frozenset[int]]) -> None:
        """Adds a step that changes which switches differ from the start. Later steps go."""
        step = self._wanted if self.opened_step is None else self.opened_step
        past = self._sequence.flips[: step + 1]
        if self.is_sweep and (swept := self.state.closed ^ closed_at_start(self._level)):
            past += (swept,)
        if (flips := change(past[-1])) == past[-1]:
            return
        self._sequence = SwitchSequence((*past, flips))
        if self.opened_step is None:
            self.seek(len(past))
        else:
            self._open(len(past))
            self.play()

    def restart(self, *, sweeping: bool) -> None:
        self._sequence = SwitchSequence(sweeps=sweeping)
        self._open(None)

    def flip_probe(self, id_: int) -> None:
        kept = tuple(probe for probe in self.probes if probe != id_)
        self.set_probes(kept if id_ in self.probes else (*kept, id_))

    def set_probes(self, probes: tuple[int, ...]) -> None:
        self.probes = probes
        self.step(0)

    def open_or_close_step(self) -> None:
        step = self.opened_step
        self._open(self._wanted if step is None else None, step or 0)

    def next_winner(self, *, forwards: bool) -> int | None:
        if not self.lanes or self.lanes.delays:
            return None
        wins = self.lanes.run.wins
        if forwards:
            later = wins >> self.position + 1
            return self.position + (later & -later).bit_length() if later else None
        earlier = wins & (1 << self.position) - 1
        return earlier.bit_length() - 1 if earlier else None

    def to_end(self) -> None:
        self.seek(LAST_STEP)

    def play(self) -> None:
        if self.lanes and self._wanted == self.position == self.lanes.last:
            self.seek(0)
        super().play()

    def _open(self, step: int | None, position: int = 0) -> None:
        self.opened_step = step
        self.unit = "step" if step is None else "tick"
        self.seek(position)

    def _request(self, step: int) -> None:
        level, sequence, probes = self._level, self._sequence, self.probes
        opened, old, is_playing = self.opened_step, self.lanes, self.is_playing

        def work(_: Checkpoint) -> tuple[CircuitLanes, int, CircuitState]:
            if not (old and old.run.level is level and old.run.script is sequence):
                lanes = CircuitLanes(run_sequence(level, sequence), probes, opened)
            elif (old.probes, old.opened_step) != (probes, opened):
                lanes = CircuitLanes(old.run, probes, opened)
            else:
                lanes = old
            return lanes, min(step, lanes.last), lanes.state(min(step, lanes.last))

        def done(result: tuple[CircuitLanes, int, CircuitState]) -> None:
            self.lanes, reached, self.state = result
            self._sequence = self.lanes.run.script
            self._arrive(reached, self.lanes, halt=is_playing and reached == self.lanes.last)

        self._job.submit(work, done)
