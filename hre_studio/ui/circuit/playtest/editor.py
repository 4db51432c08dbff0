"""The playtest of a circuit, under ReverSim's rules."""

import random
from collections.abc import Hashable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from hre_studio.circuit.analysis import fewest_clicks
from hre_studio.circuit.editing import edits
from hre_studio.circuit.model import format
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Type
from hre_studio.circuit.simulation.engine import CircuitState, simulate
from hre_studio.circuit.simulation.play import Phase, PlayState, roll
from hre_studio.core.fields import Field, Number, PropertySheet
from hre_studio.core.stores import fingerprint
from hre_studio.core.wording import counted
from hre_studio.results.record import ABANDONED, TIME_OUT, TIMED_OUT
from hre_studio.ui.circuit.playtest import pens, play_rules
from hre_studio.ui.circuit.playtest.play_bar import CircuitPlayBar
from hre_studio.ui.circuit.view import hit_test
from hre_studio.ui.circuit.view.canvas import CircuitCanvas
from hre_studio.ui.circuit.view.drawing import in_language
from hre_studio.ui.editor.canvas.gestures import Click, Gesture
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.play_options import PlayItem
from hre_studio.ui.editor.recorder import Recorder
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import SELECT, Pointer, Tool
from hre_studio.ui.graphics.shapes import Symbol
from hre_studio.ui.jobs.timers import repeating
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets.basic import column, holding, push_button
from hre_studio.ui.widgets.commands import Handlers

SEED = "Seed"
_TASK = "Light every bulb, and leave every sign dark."
_PASSED = "At Easy, the game now shows Next in place of Confirm, and records no win."
_FAILED = "Wrong again: the qualification is failed, and starts over."
_TOOLS = (
    Tool(SELECT, "Switches", (Symbol("select"),), "Click the switches, then Confirm.", False),
    *pens.TOOLS,
)
_OUTCOMES = {
    Phase.SOLVED: "solved",
    Phase.SKIPPED: "skipped",
    Phase.FAILED: "failed",
    Phase.TIMED_OUT: TIMED_OUT,
}


class CircuitPlaytest(CircuitCanvas):
    """Shows a circuit as a participant sees it, runs the game and records the attempt."""

    is_designer = False
    header: CircuitPlayBar

    def __init__(self, level: Level, services: Services, item: PlayItem) -> None:
        super().__init__(Document(level), services)
        self._original, self._item = level, item
        stored = {**services.settings.get("play_rules", {}), **item.rules}
        self._rules = item.session.rules if item.session else play_rules.rules_from(stored)
        self._chosen_seed = item.seed
        self._settling = Latest(services.engine, until=self.closed)
        self._counting = Latest(services.checks, until=self.closed)
        self._recorder: Recorder | None = None
        self.notes = pens.Pens(self.scene)
        self.header = CircuitPlayBar(item, self.handlers)
        self.clear_button = push_button("Clear All Notes", self.notes.clear)
        self.tool_options = holding(column(self.clear_button, margin=6))
        self._clock = repeating(self, self._tick, 200)
        self._clock.start()
        self._start(None)
        self._resume()

    # What is shown. Nothing that the game hides gets as far as a shape.

    def state(self) -> CircuitState:
        is_shown = self.game.shows_objectives and self._simulated.closed == self.game.closed
        powered = self._simulated.powered if is_shown else frozenset()
        if not self.game.shows_wires:
            powered &= frozenset(self.level.objectives)
        return CircuitState(self.game.closed, powered, False)

    def tools(self) -> Sequence[Tool]:
        return _TOOLS

    def begin(self, pointer: Pointer) -> Gesture | None:
        if self.tool_id != SELECT:
            may_draw = self._rules.pens_in_review or self.game.phase != Phase.REVIEWING
            return self.notes.begin(self.tool_id, pointer.at) if may_draw else None
        switch = hit_test.switch_at(self.level, pointer.at)
        return None if switch is None else Click(partial(self._click, switch))

    def handlers(self) -> Handlers:
        game, now = self.game, self._now()
        handlers: Handlers = {"clear-notes": self.notes.clear}
        if game.is_working(now):
            handlers["confirm"] = self._confirm
        if game.simulate() is not game:
            handlers["simulate"] = lambda: self._move("simulate", self.game.simulate())
        if game.end_review(now) is not game:
            handlers["end-review"] = lambda: self._move("go on", self.game.end_review(now))
        if game.may_skip(now):
            handlers["skip"] = self._skip
        if session := self._item.session:
            return handlers | ({"end-review": partial(session.leave, game)} if game.is_over else {})
        if game.is_over or self._item.is_designers:
            handlers["restart"] = lambda: self._start(None)
        if game.phase == Phase.FAILED:
            handlers["restart"] = self._item.start_over or handlers["restart"]
        elif game.is_over and self._item.next_level:
            handlers["next-level"] = self._item.next_level
        return handlers

    @property
    def hint(self) -> str:
        if self.tool_id == SELECT and not self.game.is_working(self._now()):
            return "The level is over." if self.game.is_over else "The switches are locked."
        return super().hint

    def properties(self) -> PropertySheet[Level]:
        if not self._item.is_designers:
            return PropertySheet("Settings")
        control = Number(0, play_rules.MOST_SEEDS, blank="New each time")
        help_ = "The same seed gives the same roll of the random switches."
        seed: Field[Any] = Field(SEED, control, self._chosen_seed, lambda rules, _: rules, help_)
        note = f"This roll has the seed {self.seed}. A change here starts the level again."
        return PropertySheet("Playtest settings", [*play_rules.fields_of(self._rules), seed], note)

    def apply_field(self, field: Field[Any], value: Any, run: Hashable = None) -> None:
        if field.label == SEED:
            self._chosen_seed = value
        self._rules = field.apply(self._rules, value)
        self.services.settings.update(play_rules=asdict(self._rules))
        self._start(self.seed)

    def close(self) -> None:
        self._clock.stop()
        if self._recorder:
            self._recorder.leave()
        self._item.memory.clear()
        if self._recorder and not self.game.is_over:
            kept = self.seed, self._first, self.game, self._simulated, self._message, self._recorder
            self._item.memory.update(level=self._original, kept=kept, seconds=self._now())
        super().close()

    # The game.

    def _now(self) -> float:
        if self._item.session:
            return self._item.session.clock()
        return self._recorder.seconds if self._recorder else 0

    def _tick(self) -> None:
        deadline = self._item.session.deadline if self._item.session else None
        if deadline is not None and self._now() >= deadline and not self.game.is_over:
            self._clock.stop()
            wins = self._simulate().solved
            game = self.game.time_out(wins, deadline)
            is_won = game.phase == Phase.SOLVED
            message = (
                ("The time is up. Solved!", "good") if is_won else ("The time is up.", "error")
            )
            self._move(TIME_OUT, game, message=message)
        self._show_bar()

    def _start(self, seed: int | None) -> None:
        level, rules = self._original, self._rules
        if self._recorder:
            self._recorder.leave()
        fresh = random.randrange(100_000)
        self.seed = next(s for s in (self._chosen_seed, seed, fresh) if s is not None)
        self._first = start = roll(level, self.seed)
        game = PlayState(rules, level.time or 0, start)
        self.game = game.start(self._wins_without_confirm(game))
        self._simulated = CircuitState(start, frozenset(), False)
        self._message = _TASK, "heading"
        self._offered: object = None
        self._recorder = Recorder(self.services.records, self._item, format.dumps(level))
        boxes = [id_ for id_, element in level.elements.items() if element.type == Type.TEXT]
        translated = edits.change(level, boxes, lambda box: in_language(box, rules.language))
        self.notes.clear()
        self._counting.cancel()
        self.document.commit("", translated)
        self.document.history.clear()
        self._show_game()

    def _resume(self) -> None:
        """Restores an unfinished game, so that a visit to another level wipes out no penalty."""
        memory = self._item.memory
        if memory.get("level") == self._original:
            self.seed, self._first, self.game, self._simulated, self._message, recorder = memory[
                "kept"
            ]
            self._recorder = recorder
            recorder.resume(memory["seconds"])
            self._show_game()

    def _click(self, switch: int) -> None:
        was_winning = self._wins_without_confirm(self.game)
        game = self.game.click(switch, self._now(), was_winning)
        self._move("click", game, [f"switch {switch}"])

    def _wins_without_confirm(self, game: PlayState) -> bool:
        level, engine = self._original, self.services.engine
        return game.notices_wins and engine.wait_for(lambda _: simulate(level, game.closed)).solved

    def _simulate(self) -> CircuitState:
        level, closed = self.level, self.game.closed
        self._simulated = self.services.engine.wait_for(lambda _: simulate(level, closed))
        return self._simulated

    def _confirm(self) -> None:
        now, wins = self._now(), self._simulate().solved
        if self.game.is_over:  # The time ran out meanwhile.
            return
        game = self.game.confirm(wins, now)
        if wins:
            self._move("solved", game, message=("Solved!", "good"))
            self._record_win()
        elif game.phase == Phase.FAILED:
            self._move("wrong", game, message=(_FAILED, "error"))
        else:
            cost = self.game.score - game.score
            self._move("wrong", game, message=(f"Wrong: that costs {cost:g} points.", "error"))

    def _skip(self) -> None:
        self._move("skip", self.game.skip(self._now()), message=("Skipped.", "heading"))
        if self._item.session:
            self._item.session.leave(self.game)
        elif self._item.next_level:
            self._item.next_level()

    def _move(
        self,
        action: str,
        game: PlayState,
        parts: Sequence[str] = (),
        message: tuple[str, str] = (_TASK, "heading"),
    ) -> None:
        if game is self.game or not self._recorder:
            return
        self.game, self._message = game, message
        facts: dict[str, int | str] = {
            "difficulty": self._rules.difficulty.value,
            "seed": self.seed,
            "closed_at_start": " ".join(map(str, sorted(self._first))),
            "clicks": game.clicks,
            "confirms": game.confirms,
            "score": round(game.score),
            **(self._item.session.facts if self._item.session else {}),
        }
        self._recorder.add(action, facts, parts, outcome=_OUTCOMES.get(game.phase, ABANDONED))
        self._show_game()

    def _record_win(self) -> None:
        if self._item.session:  # A participant learns neither a best result nor the fewest clicks.
            return
        game, records, key = self.game, self.services.records, self._item.progress_key
        best = f"score {game.score}, {counted(game.clicks, 'click')}"
        puzzle = fingerprint(format.dumps(self._original))
        records.keep_win(key, best, (-round(game.score), game.clicks), puzzle)
        level, start = self.level, self._first

        def tell(fewest: int | None) -> None:
            possible = "" if fewest is None else f" The fewest clicks possible: {fewest}."
            self._message = f"Solved with a score of {game.score}.{possible}", "good"
            self._show_bar()

        self._counting.submit(lambda checkpoint: fewest_clicks(level, start, checkpoint), tell)

    def _show_game(self) -> None:
        level, closed = self.level, self.game.closed
        if self.game.shows_objectives:
            self._settling.submit(lambda _: simulate(level, closed), self._settled)
        self.draw()
        self._show_bar()
        self.refreshed.emit()

    def _settled(self, state: CircuitState) -> None:
        self._simulated = state
        self.draw()

    def _show_bar(self) -> None:
        game, now, (message, style) = self.game, self._now(), self._message
        if game.phase == Phase.PASSED and self._item.is_designers:
            message = _PASSED
        elif game.is_overdue(now) and game.is_working(now):
            message, style = "The expected time has passed. Play on, or skip.", "heading"
        self.header.show_game(game, message, style, now)
        if (offered := set(self.handlers())) != self._offered:
            self._offered = offered
            self.commands_changed.emit()
