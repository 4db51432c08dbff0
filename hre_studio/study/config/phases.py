"""The phases that ReverSim has, and what each takes."""

from typing import NamedTuple

from hre_studio.study.problems import spelt

INTRO, ELEMENTS, PENS = "GameIntro", "IntroduceElements", "IntroduceDrawingTools"
QUALI, COMPETITION, SKILL, ALTERNATIVE = "Quali", "Competition", "Skill", "Alternative"
FINAL, EDITOR, VIEWER = "FinalScene", "LevelEditor", "LevelViewer"

LEVEL_PHASES = QUALI, COMPETITION, SKILL
POOL_PHASES = *LEVEL_PHASES, ALTERNATIVE
ENDINGS = FINAL, EDITOR, VIEWER
"""A participant never leaves these."""
THINK_ALOUD_SLIDES = {"concurrent": "thinkaloudCon.txt", "retrospective": "thinkaloudRet.txt"}


class PhaseType(NamedTuple):
    label: str
    help: str


PHASE_TYPES = {
    INTRO: PhaseType(
        "Title and consent", "The title, the choice of language and the consent text."
    ),
    ELEMENTS: PhaseType("Course on elements", "The game's own course on switches and gates."),
    PENS: PhaseType("Course on pens", "Shows the pens. The participant must draw once."),
    QUALI: PhaseType(
        "Qualification",
        "Levels with no Skip. Two wrong answers on one level repeat the course and the phase.",
    ),
    COMPETITION: PhaseType("Tasks", "The levels that the study measures."),
    SKILL: PhaseType("Skill test", "Levels whose score sends the participant to another group."),
    ALTERNATIVE: PhaseType("Web tasks", "Web pages and slides, but no levels."),
    FINAL: PhaseType("End", "Thanks, the pseudonym and the button to the closing survey."),
    EDITOR: PhaseType("Level editor", "ReverSim's own editor, which is never left."),
    VIEWER: PhaseType("Level viewer", "ReverSim's own viewer, which is never left."),
}
"""By the name in the file, in the usual order."""


def spelt_phase(name: str) -> str:
    """One of `PHASE_TYPES`, for a problem's message."""
    return spelt(PHASE_TYPES[name].label, name)
