"""The words on the cards that stand for what the pilot cannot play."""

import re
from typing import NamedTuple

from hre_studio.study.checks.assets import is_served, why_unloadable
from hre_studio.study.config import phases
from hre_studio.study.config.study import FOLDERS
from hre_studio.study.lists.level_list import TUTORIALS, WEB_TYPES
from hre_studio.study.session import screens
from hre_studio.study.session.engine import Session

_BUILT_IN, _WEB, _FAULT = "Built into ReverSim", "Web page", "The real game fails here"
_BUTTONS = re.compile(r"<button\b[^<]*(?:<(?!/?button)[^<]*)*</button\s*>", re.IGNORECASE)
_LONGEST_PAGE = 100_000


class PilotCard(NamedTuple):
    label: str
    title: str
    text: str = ""
    html: str = ""
    button: str = "Continue"

    @property
    def is_fault(self) -> bool:
        return self.label == _FAULT


def fault_card(cause: str) -> PilotCard:
    return PilotCard(_FAULT, "The participant cannot go on as planned", cause)


def card_for(session: Session, language: str) -> PilotCard:
    """The card for any screen but a level or slide that can be shown."""
    type_, name, _ = session.screen
    if type_ == screens.WELCOME:
        return _consent(session, language, "Welcome page")
    if type_ == screens.SURVEY:
        return PilotCard(_WEB, "Opening survey", f"The participant is sent to {name}")
    if type_ == screens.BUILT_IN:
        return _phase_card(session, language)
    if type_ == screens.TUTORIAL and name in TUTORIALS:
        gates = "covert" if name == "covert" else "camouflaged"
        return PilotCard(_BUILT_IN, f"Lesson on {gates} gates", "It has a small circuit to try.")
    if type_ in WEB_TYPES and session.phase.name == phases.ALTERNATIVE:
        title = f"Web task {session.task_number} of {session.task_count}"
        return PilotCard(_WEB, title, f"The game shows {name}")
    if type_ in FOLDERS and (cause := why_unloadable(session.study, type_, name)):
        return fault_card(cause)
    cause = f"The game cannot show the {type_} {name} here. The study's problems say why."
    return fault_card(name if type_ == screens.FAULT else cause)


def _phase_card(session: Session, language: str) -> PilotCard:
    title, text = phases.PHASE_TYPES[name := session.screen.name]
    if name == phases.INTRO:
        return _consent(session, language, title)
    if name == phases.FINAL:
        text = "The participant is thanked, and sees their pseudonym."
        if survey := session.rules["urlPostSurvey"]:
            is_zoom = survey.lower() == "zoom"
            text += " A notice sends them back to Zoom." if is_zoom else f" A button opens {survey}"
    elif session.is_retaking:
        text = f"The qualification starts again after this. {text}"
    return PilotCard(_BUILT_IN, title, text)


def _consent(session: Session, language: str, title: str) -> PilotCard:
    if not (address := session.rules.disclaimer(language)):
        return PilotCard(_BUILT_IN, title, "There is no consent text.")
    if (html := session.study.page(address)) is not None:
        shown = _BUTTONS.sub("", html[:_LONGEST_PAGE])
        return PilotCard(_BUILT_IN, title, html=shown, button="Accept")
    if is_served(session.study, address):
        return PilotCard(_BUILT_IN, title, f"The consent text is at {address}", button="Accept")
    return fault_card(f"There is no consent text at {address}")
