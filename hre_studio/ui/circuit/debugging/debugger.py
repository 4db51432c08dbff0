"""Handles a circuit's Run commands: sweep, gate delays, probes and Why."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

from hre_studio.circuit.analysis.switch_sequence import MAX_SWEPT
from hre_studio.circuit.model.records import Link
from hre_studio.circuit.simulation.why import Explanation, ExplanationLine, why
from hre_studio.core.wording import listed
from hre_studio.ui.circuit.debugging.canvas import SimulationCanvas
from hre_studio.ui.editor.explanation import WhyItem
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets.commands import Handlers

_MOST_LIT = 2000
_MOST_NAMED = 4


def _deciding(switches: Sequence[int]) -> str:
    """Names the switches at the far ends of an explanation, for its leading line."""
    if len(switches) > _MOST_NAMED:
        return f" {len(switches)} switches decide it."
    if len(switches) > 1:
        return f" Switches {listed(switches)} decide it."
    return f" Switch {switches[0]} decides it." if switches else ""


class CircuitDebugger:
    def __init__(
        self, editor: SimulationCanvas, shown_setting: Callable[[], dict[int, bool]]
    ) -> None:
        self._editor, self._shown_setting = editor, shown_setting
        self._runner = runner = editor.runner
        self._job = Latest(editor.services.engine, until=editor.closed)
        self._explained: frozenset[int] | None = None
        runner.frame_ready.connect(self._drop_stale_answer)
        runner.why_wanted.connect(self._ask_about_lane)
        runner.lane_hovered.connect(self._light_lane)

    def handlers(self) -> Handlers:
        runner, subject = self._runner, self._subject()
        handlers: Handlers = {
            "to-verdict": runner.to_end,
            "sweep": self._sweep,
            "forget-steps": lambda: runner.restart(sweeping=False),
        }
        if runner.position or runner.opened_step is not None:
            handlers["gate-delays"] = runner.open_or_close_step
        for command, forwards in (("next-winner", True), ("previous-winner", False)):
            if (step := runner.next_winner(forwards=forwards)) is not None:
                handlers[command] = partial(runner.seek, step)
        if subject is not None:
            handlers["why"] = lambda: self._ask(subject, self._settled_setting())
            handlers["probe"] = lambda: runner.flip_probe(subject)
        if runner.probes:
            handlers["clear-probes"] = lambda: runner.set_probes(())
        return handlers

    def checked(self) -> list[str]:
        runner = self._runner
        states = {
            "sweep": runner.is_sweep,
            "gate-delays": runner.opened_step is not None,
            "probe": self._subject() in runner.probes,
        }
        return [command for command, is_on in states.items() if is_on]

    def _subject(self) -> int | None:
        """Returns the selected element, or the source of the selected wire."""
        if len(self._editor.selection) != 1:
            return None
        (key,) = self._editor.selection
        id_ = key.source if isinstance(key, Link) else key
        return id_ if isinstance(id_, int) and id_ in self._editor.level.elements else None

    def _sweep(self) -> None:
        if len(self._editor.level.switches) > MAX_SWEPT:
            self._editor.say(f"A sweep takes up to {MAX_SWEPT} switches.")
        else:
            self._runner.restart(sweeping=not self._runner.is_sweep)

    def _settled_setting(self) -> frozenset[int]:
        """Settles the circuit that the canvas shows, and returns its closed switches.

        The switches take the positions of a step of Reasoning, or a change runs to its end.
        """
        runner = self._runner
        if shown := self._shown_setting():
            kept = runner.state.closed - shown.keys()
            runner.set_closed(closed := kept | {id_ for id_ in shown if shown[id_]})
            return closed
        if runner.lanes and runner.lanes.delays and runner.position:
            runner.to_end()
        return runner.state.closed

    def _ask_about_lane(self, step: int, lane: int) -> None:
        if (lanes := self._runner.lanes) and (id_ := lanes.ids[lane]) is not None:
            self._runner.seek(lanes.last if lanes.delays and step else step)
            self._ask(id_, lanes.state(step).closed)

    def _ask(self, id_: int, closed: frozenset[int]) -> None:
        level = self._editor.level
        self._editor.end_state_preview()

        def answer(explanation: Explanation) -> None:
            if level is self._editor.level:
                self._explained = closed
                lead = self._why_item(explanation.lead, closed)
                switches = sorted(explanation.elements.intersection(level.switches) - {id_})
                self._editor.explain([replace(lead, text=lead.text + _deciding(switches))])
                self._light(explanation)

        self._job.submit(lambda _: why(level, closed, id_), answer)

    def _why_item(self, line: ExplanationLine, closed: frozenset[int]) -> WhyItem:
        return WhyItem(
            line.sentence,
            partial(self._show, line.element, closed),
            (lambda _: [self._why_item(c, closed) for c in line.causes]) if line.causes else None,
        )

    def _show(self, id_: int, closed: frozenset[int]) -> None:
        level = self._editor.level
        self._editor.show_keys([id_])
        self._job.submit(lambda _: why(level, closed, id_), self._light)

    def _light(self, explanation: Explanation) -> None:
        if self._editor.why_items:
            keys: list[Hashable] = [*explanation.elements, *explanation.links]
            self._editor.spotlight(keys[:_MOST_LIT])

    def _light_lane(self, topic: str) -> None:
        editor = self._editor
        is_there = topic and editor.locate(int(topic))
        editor.overlay({"lane": editor.halo(int(topic), "accent")} if is_there else {})

    def _drop_stale_answer(self) -> None:
        if self._editor.why_items and self._explained != self._runner.state.closed:
            self._editor.explain(())
