"""One participant's way from screen to screen. Times are seconds on the caller's clock."""

import json
from collections import Counter
from random import Random

from hre_studio.circuit.simulation.play import Phase, PlayState
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import quoted, suggestion
from hre_studio.study.config import phases
from hre_studio.study.config.study import CONFIG, Study
from hre_studio.study.config.views import SessionTimer, StudyGroup, StudyPhase
from hre_studio.study.lists.level_list import WEB_TYPES
from hre_studio.study.session.rules import skill_points
from hre_studio.study.session.screens import (
    BUILT_IN,
    FAULT,
    SPECIAL,
    SURVEY,
    WELCOME,
    Screen,
    screens_of,
)

_SHORTEST_TIMER = 0.1
"""The server takes a gamerule's timer below this for none."""
_NO_END = "The group has no further phase and no end, so the participant is not counted."


def starting_group(study: Study, name: str | None = None) -> StudyGroup:
    """The group of this name, or else the one that the first participant is given."""
    if isinstance(study.config, LevelError):
        raise Refusal(f"{CONFIG} cannot be read. {study.config.problems[0].message}")
    if not study.groups:
        raise Refusal("The study has no group.")
    if name is None:
        return min(study.groups.values(), key=lambda group: group["ctr"])
    if group := study.groups.get(name) or study.groups.get(name.casefold()):
        return group
    raise Refusal(f"There is no group {quoted(name)}. {suggestion(name, study.groups)}")


class Session:
    """Holds the screen that a participant is on, and decides on the next."""

    def __init__(self, study: Study, group: StudyGroup, seed: int, now: float = 0) -> None:
        self.study, self.group, self.seed = study, group, seed
        self.rules = group.rules
        """The browser keeps these after a skill test, whereas the server's timers change."""
        self.index = -1
        """Of the phase in the group. The pages before the game have -1."""
        self.phase = StudyPhase(group.name, -1, "", {})
        self.skill_score: int | None = None
        """That of the last skill test."""
        self.deadline: float | None = None
        """When a time limit ends the level or web task on screen."""
        self._screens = [Screen(WELCOME)]
        if survey := self.rules["urlPreSurvey"]:
            self._screens.append(Screen(SURVEY, survey))
        self._at, self._points = 0, 0.0
        self._shown_at = self._phase_start = now
        self._first_starts: dict[str, float] = {}
        self._visits: Counter[tuple[str, int]] = Counter()
        self._taught: set[str] = set()
        self._has_paused = self.is_over = False
        self.is_retaking = False
        """Whether the course on screen follows a failed qualification."""

    @property
    def screen(self) -> Screen:
        return self._screens[self._at]

    @property
    def task_number(self) -> int:
        return 1 + sum(screen.is_task for screen in self._screens[: self._at])

    @property
    def task_count(self) -> int:
        return sum(screen.is_task for screen in self._screens)

    @property
    def ready_at(self) -> float:
        """When the participant can go on from a pause slide or a web task."""
        if self.screen.is_pause and self.rules.pause:
            return self._shown_at + self.rules.pause.duration
        if self.screen.type in WEB_TYPES and self.deadline is not None:
            return self.deadline
        return self._shown_at

    def advance(self, now: float, game: PlayState | None = None) -> None:
        """Goes on from the screen. After a level, `game` is how that was played."""
        if self.is_over:
            return
        if game:
            self._points += skill_points(self.screen.name, game)
        has_timed_out = self.deadline is not None and now >= self.deadline
        if game and game.phase == Phase.FAILED:
            self._retake_course(now)
        elif self._at + 1 < len(self._screens) and not has_timed_out:
            self._step(now)
        else:
            self._leave_phase(now)
        self._end_if_due(now)

    def repeat_tutorial(self, now: float) -> None:
        """The second button of a `retut` slide. Outside a qualification it only goes on."""
        if self.phase.name == phases.QUALI:
            self._retake_course(now)
            self._end_if_due(now)
        else:
            self.advance(now)

    def jump(self, index: int, now: float) -> None:
        """Enters a phase of the group, as if all before it were done."""
        for passed in self.group.phases[:index]:
            self._first_starts.setdefault(passed.name, now)
        self.is_retaking = False
        self._enter_number(index, now)

    def _step(self, now: float) -> None:
        pause = self.group.rules.pause
        if pause and not self._has_paused and self._has_run_out(pause, now):
            self._has_paused = True
            self._screens.insert(self._at + 1, Screen(SPECIAL, pause.slide))
        self._at += 1
        self._shown_at, self.deadline = now, self._countdown(now)

    def _retake_course(self, now: float) -> None:
        self.is_retaking = True
        self._enter(StudyPhase(self.group.name, self.index, phases.ELEMENTS, {}), now)

    def _leave_phase(self, now: float) -> None:
        index = self.index + (not self.is_retaking)
        self.is_retaking = False
        if self.phase.name == phases.SKILL:
            self.skill_score = score = round(self._points)
            reached = {n: least for n, least in self.phase.thresholds.items() if least <= score}
            if reached:
                name = max(reached, key=reached.__getitem__).casefold()
                if name not in self.study.groups:
                    self._stop(FAULT, f"The skill test leads to {quoted(name)}, which is no group.")
                    return
                self.group, index = self.study.groups[name], 0
        self._enter_number(index, now)

    def _enter_number(self, index: int, now: float) -> None:
        if index < len(self.group.phases):
            self.index = index
            self._enter(self.group.phases[index], now)
        else:
            self._stop(FAULT, _NO_END)

    def _enter(self, phase: StudyPhase, now: float) -> None:
        # Seeded by its place, a phase is drawn alike whether one plays or jumps there.
        place = phase.group, phase.index
        self._visits[place] += 1
        rng = Random(json.dumps([self.seed, place, self._visits[place]]))
        self._screens = screens_of(self.study, phase, rng, self._taught)
        self.phase, self._at, self._points = phase, 0, 0
        self.is_over = phase.name in phases.ENDINGS
        self._shown_at = self._phase_start = now
        self.deadline = self._countdown(now)
        self._first_starts.setdefault(phase.name, now)

    def _stop(self, type_: str, name: str) -> None:
        self._screens, self._at = [Screen(type_, name)], 0
        self.is_over, self.deadline = True, None

    def _end_if_due(self, now: float) -> None:
        limit = self.group.rules.time_limit
        if limit and self._has_run_out(limit, now):
            final = self.group.phase_named(phases.FINAL)
            self.index = final.index if final else self.index
            self.phase = StudyPhase(self.group.name, self.index, phases.FINAL, {})
            self._stop(BUILT_IN, phases.FINAL)

    def _start_of(self, timer: SessionTimer) -> float | None:
        first = next((phase.name for phase in self.group.phases), "")
        return self._first_starts.get(timer.start_event or first)

    def _has_run_out(self, timer: SessionTimer, now: float) -> bool:
        start = self._start_of(timer)
        return timer.after >= _SHORTEST_TIMER and start is not None and now >= start + timer.after

    def _countdown(self, now: float) -> float | None:
        """The end of the one countdown that the browser runs on a task. Slides have none."""
        if not self.screen.is_task:
            return None
        own, limit = self.phase["timeLimit"], self.group.rules.time_limit
        phase_end = None if own is None else self._phase_start + own
        if not limit or limit.after < _SHORTEST_TIMER:
            return phase_end
        if (start := self._start_of(limit)) is None:  # It then counts anew on each task.
            return min(now + limit.after, now + limit.after if phase_end is None else phase_end)
        # Of two running limits, the game takes the shorter one and not the one that ends first.
        # On a phase's first screen, it always takes the session's.
        if own is None or self._at == 0 or own > limit.after:
            return start + limit.after
        return phase_end
