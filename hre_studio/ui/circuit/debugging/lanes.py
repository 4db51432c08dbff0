"""The Timeline's lanes for a circuit: result, objectives, probes and switches."""

from collections.abc import Sequence

from hre_studio.circuit.analysis.switch_sequence import SequenceRun
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Type
from hre_studio.circuit.simulation.propagation import propagate
from hre_studio.core.wording import counted
from hre_studio.ui.editor.runner import Lane, LaneCell, Marker

_ZERO, _ONE = LaneCell("0"), LaneCell("1", "power")
_WIN = LaneCell("✓", "good")


class CircuitLanes:
    """Describes the steps of a run, or the gate delays within one step, for the Timeline."""

    flags: Sequence[Marker] = ()

    def __init__(self, run: SequenceRun, probes: Sequence[int], opened_step: int | None) -> None:
        self.run, self.probes, self.opened_step, level = run, probes, opened_step, run.level
        self.delays = None
        if opened_step is not None:
            self.opened_step = step = min(opened_step, run.last)
            before, after = (run.state(at).closed for at in (max(step - 1, 0), step))
            self.delays = propagate(level, before, after)
        self._shown = self.delays or run
        self.last, self.state = self._shown.last, self._shown.state
        probed = [id_ for id_ in probes if id_ in level.elements]
        self.ids: Sequence[int | None] = (None, *level.objectives, *probed, *level.switches)
        self._first_probe = 1 + len(level.objectives)
        self._first_switch = self._first_probe + len(probed)
        self.lanes = [self._lane(level, index) for index in range(len(self.ids))]
        self.summary = self._summary()

    def cells(self, step: int, lanes: range) -> list[LaneCell]:
        result = _WIN if self._wins(step) else LaneCell()
        return [(_ZERO, _ONE)[self._is_high(step, lane)] if lane else result for lane in lanes]

    def tip(self, step: int, lane: int) -> str:
        when = f"{'Tick' if self.delays else 'Step'} {step:,}"
        if (id_ := self.ids[lane]) is None:
            return f"{when}: {'solved' if self._wins(step) else 'not solved'}."
        element, is_high = self.run.level.elements[id_], self._is_high(step, lane)
        if lane >= self._first_switch:
            return f"{when}: {element.name} is {'closed' if is_high else 'open'}."
        if lane >= self._first_probe:
            return f"{when}: {element.name} gives {is_high:d}. Double-click for why."
        wanted = element.type == Type.BULB
        facts = f"gets {is_high:d}, and must get {wanted:d}"
        return f"{when}: {element.name} {facts}. Double-click for why."

    def _lane(self, level: Level, index: int) -> Lane:
        if (id_ := self.ids[index]) is None:
            return Lane("Solved", help="Whether every bulb is lit and every sign is dark.")
        name, is_probe = level.elements[id_].name, self._first_probe <= index < self._first_switch
        return Lane(f"Wire from {id_}" if is_probe else name.capitalize(), topic=str(id_))

    def _is_high(self, step: int, lane: int) -> bool:
        id_ = self.ids[lane]
        assert id_ is not None
        table = self._shown.closed if lane >= self._first_switch else self._shown.values
        return bool(table.get(id_, 0) >> step & 1)

    def _wins(self, step: int) -> bool:
        return bool(self._shown.wins >> step & 1)

    def _summary(self) -> tuple[str, str]:
        run = self.run
        if self.delays:
            count = counted(self.last, "gate delay")
            return (
                f"Step {self.opened_step:,} spreads in {count}. The game itself settles at once.",
                "note",
            )
        if run.script.sweeps:
            winners = (run.wins >> 1).bit_count()
            found = counted(winners, "solution")
            text = f"Steps 1 to {run.last:,} are all the settings, with {found}."
            return text, "good" if winners else "error"
        if not run.last:
            return "Click a switch on the canvas: each change becomes a step here.", "note"
        if self._wins(run.last):
            return f"Solved after {counted(run.last, 'click')}.", "good"
        return f"Not solved after {counted(run.last, 'click')}.", "note"
