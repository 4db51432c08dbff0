"""The screens of a session, and those that a phase gets when it is entered."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted
from hre_studio.study.config import phases
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import StudyPhase
from hre_studio.study.lists.draw import draw
from hre_studio.study.lists.level_list import LEVEL, WEB_TYPES

INFO, SPECIAL, TUTORIAL = "info", "special", "tutorial"
BUILT_IN = "phase"
"""A phase that is the game's own from start to end. The screen has the phase's name."""
WELCOME, SURVEY = "welcome", "survey"
"""The pages before the game."""
FAULT = "fault"
"""Stands where the game would fail. Its name says why."""
MOST_SEEDS = 10**8


class Screen(NamedTuple):
    """One thing that a participant is shown."""

    type: str
    """That of an entry of a pool, or one of the constants above."""
    name: str = ""
    seed: int = 0
    """For the roll of a level's random switches."""

    @property
    def is_task(self) -> bool:
        return self.type in (LEVEL, *WEB_TYPES)

    @property
    def is_pause(self) -> bool:
        return self.type == SPECIAL and self.name.startswith("pause/")

    @property
    def offers_tutorial(self) -> bool:
        return self.type == SPECIAL and self.name.startswith("retut/")


def screens_of(study: Study, phase: StudyPhase, rng: Random, taught: set[str]) -> list[Screen]:
    """Draws a phase. `taught` has the tutorials inserted so far, and gets the new ones."""
    if phase.name not in phases.PHASE_TYPES:
        return [Screen(FAULT, f"The game has no phase {quoted(phase.name)}.")]
    if not phase.takes_pools:
        return [Screen(BUILT_IN, phase.name)]
    if phase.url is not None:
        return [Screen("iframe" if phase["iframe"] else "url", phase.url)]
    try:
        return list(_drawn(study, phase, rng, taught))
    except Refusal as refusal:
        return [Screen(FAULT, f"The participant loses the phase {phase.label}. {refusal}")]


def _drawn(study: Study, phase: StudyPhase, rng: Random, taught: set[str]) -> Iterator[Screen]:
    if not phase.pools:
        raise Refusal("It names no pool.")
    think_aloud = [Screen(INFO, name) for name in filter(None, [phase.think_aloud_slide])]
    comes_first = phase["thinkaloud"] == "concurrent"
    for entry in draw(study.pools_of(phase), rng.randrange(MOST_SEEDS)):
        if not entry.is_level:
            yield Screen(INFO if entry.type == "text" else entry.type, entry.name)
            continue
        yield from think_aloud if comes_first else ()
        for tutorial in _tutorials_for(study, entry.name) if phase["insertTutorials"] else ():
            if tutorial not in taught:
                taught.add(tutorial)
                yield Screen(TUTORIAL, tutorial)
        yield Screen(LEVEL, entry.name, rng.randrange(MOST_SEEDS))
        yield from () if comes_first else think_aloud


def _tutorials_for(study: Study, name: str) -> Iterator[str]:
    level = study.level(name)
    looks = {element.look for element in level.elements.values()} if level else set()
    if looks - {None, "camouflaged"}:
        yield "covert"
    if "camouflaged" in looks:
        yield "camouflage"
