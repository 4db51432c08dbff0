"""Plays a study's session in a window, and lets the designer steer it."""

import random
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from hre_studio import formats
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.simulation.play import PlayState
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.stores import key_of
from hre_studio.core.wording import quoted, suggestion
from hre_studio.study.checks.assets import why_unloadable
from hre_studio.study.config import storage
from hre_studio.study.config.phases import LEVEL_PHASES
from hre_studio.study.config.study import FOLDERS, Study
from hre_studio.study.config.views import StudyGroup
from hre_studio.study.lists.level_list import LEVEL
from hre_studio.study.session.engine import Session, starting_group
from hre_studio.study.session.rules import level_rules
from hre_studio.study.session.screens import INFO
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.kind import LevelKind
from hre_studio.ui.editor.play_options import PlayItem, PlayOptions, SessionLevel
from hre_studio.ui.editor.play_session import PlaySession
from hre_studio.ui.editor.services import Services
from hre_studio.ui.jobs.timers import repeating
from hre_studio.ui.study.pilot.bar import SPEEDS, PilotBar, ask_for_session
from hre_studio.ui.study.pilot.cards import card_for
from hre_studio.ui.study.pilot.clock import PilotClock
from hre_studio.ui.study.pilot.editors import GO_ON, REPEAT, CardScreen, ScreenBar, SlideScreen
from hre_studio.ui.widgets.commands import Handlers

_UNSAVED = "Save the study first if this pilot is to count among its results."


def starting_language(study: Study, code: str | None) -> str:
    """The study's language of this code in any case, or else its default."""
    known = {own.lower(): own for own in study.languages}
    if code and code.lower() not in known:
        raise Refusal(f"The study has no language {quoted(code)}. {suggestion(code, known)}")
    return known[code.lower()] if code else study.languages[0]


class Pilot(PlaySession):
    """Raises `Refusal` if the study lacks the group or language to start with."""

    def __init__(
        self,
        study: Study,
        path: Path | None,
        circuits: LevelKind[Level],
        options: PlayOptions,
        services: Services,
    ) -> None:
        group = starting_group(study, options.group)
        self.language = starting_language(study, options.language)
        super().__init__()
        self._study, self._path, self._circuits, self._services = study, path, circuits, services
        self.kind_name = circuits.name
        self._is_designers = not options.player
        self.bar = bar = PilotBar(self._is_designers)
        self._begin(group, options.seed, options.player)
        bar.group.textActivated.connect(lambda name: self._restart(study.groups[name]))
        bar.phase.activated.connect(self._jump)
        bar.language.activated.connect(self._set_language)
        bar.speed.activated.connect(lambda index: self.clock.set_speed(SPEEDS[index]))
        bar.again.clicked.connect(self._ask_for_session)
        self._timer = repeating(self, self._show_time, 100)

    def new_editor(self) -> Editor[Any]:
        editor = self._editor = self._playtest() or self._slide() or self._card()
        editor.banner = self.bar
        self.bar.show_session(self.session, self.language)
        self._show_time()
        self._timer.start()
        return editor

    def close(self) -> None:
        self._timer.stop()
        self.deleteLater()

    # The designer's controls.

    def _begin(self, group: StudyGroup, seed: int | None, player: str) -> None:
        self.clock = PilotClock(SPEEDS[self.bar.speed.currentIndex()])
        self._first_group = group
        # The results take equal names for one person, so each session needs its own.
        self.player = player or f"Pilot {datetime.now().astimezone():%Y-%m-%d %H:%M:%S}"
        seed = random.randrange(100_000) if seed is None else seed
        self.session = Session(self._study, group, seed)

    def _restart(self, group: StudyGroup, seed: int | None = None, player: str = "") -> None:
        self._begin(group, seed, player)
        self.moved.emit()

    def _ask_for_session(self) -> None:
        if answer := ask_for_session(self.bar.window(), self.session.seed):
            self._restart(self._first_group, *answer)

    def _jump(self, entry: int) -> None:
        if entry:
            self._move(partial(self.session.jump, entry - 1))
        else:
            self._restart(self.session.group, self.session.seed)

    def _set_language(self, index: int) -> None:
        self.language = self._study.languages[index]
        self.moved.emit()

    def _show_time(self) -> None:
        self.bar.show_time(self.session, self.clock())
        if isinstance(bar := self._editor.header, ScreenBar) and bar.tick():
            self._editor.draw()
            self._editor.commands_changed.emit()

    # The screens.

    def _move(self, step: Callable[[float], None]) -> None:
        step(self.clock())
        self.moved.emit()

    def _leave_level(self, game: PlayState) -> None:
        self._move(partial(self.session.advance, game=game))

    def _playtest(self) -> Editor[Any] | None:
        session, clock, began = self.session, self.clock, self.clock()
        (type_, name, seed), phase = session.screen, session.phase.name
        if type_ != LEVEL or phase not in LEVEL_PHASES or not (level := self._playable(name)):
            return None
        part = SessionLevel(
            level_rules(session.rules, phase, self.language),
            {"group": session.group.name, "phase": phase},
            lambda: clock() - began,
            None if session.deadline is None else session.deadline - began,
            self._leave_level,
        )
        key = f"untitled:study/{name}"
        if self._path:
            key = key_of(storage.path_of(self._study, self._path.parent, FOLDERS[LEVEL] + name))
        title = formats.split_name(Path(PurePosixPath(name).name))[0]
        place = session.task_number, session.task_count
        item = PlayItem(key, title, *place, seed, player=self.player, session=part)
        return self._circuits.playtest(level, self._services, item)

    def _playable(self, name: str) -> Level | None:
        if not why_unloadable(self._study, LEVEL, name) and (level := self._study.level(name)):
            with suppress(LevelError):
                self._circuits.require_playable(level)
                return level
        return None

    def _slide(self) -> Editor[Any] | None:
        session, screen = self.session, self.session.screen
        is_slide = screen.type == INFO or screen.is_pause or screen.offers_tutorial
        if not is_slide or why_unloadable(self._study, screen.type, screen.name):
            return None
        if not (slide := self._study.slide(screen.type, screen.name)) or not slide.blocks:
            return None
        note = screen.name if self._is_designers else ""
        bar = self._screen_bar(
            "Pause" if screen.is_pause else session.phase.label, note, "Continue"
        )
        return SlideScreen(slide, self.language, session.task_count, bar, self._services)

    def _card(self) -> Editor[Any]:
        session, card = self.session, card_for(self.session, self.language)
        title = "The session is over." if session.is_over else session.phase.label or card.title
        note = "" if self._path else _UNSAVED
        return CardScreen(card, self._screen_bar(title, note, card.button), self._services)

    def _screen_bar(self, title: str, note: str, button: str) -> ScreenBar:
        session, clock, ready_at = self.session, self.clock, self.session.ready_at
        actions: Handlers = {} if session.is_over else {GO_ON: partial(self._move, session.advance)}
        if session.screen.offers_tutorial:
            actions[REPEAT] = partial(self._move, session.repeat_tutorial)
        return ScreenBar(title, note, button, actions, lambda: ready_at - clock())
