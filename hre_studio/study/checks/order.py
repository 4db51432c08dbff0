"""Checks that a group's phases lead from the first to a proper end (`bad-phase`)."""

from collections.abc import Iterator

from hre_studio.core.wording import quoted
from hre_studio.study.checks import reach, values
from hre_studio.study.config.phases import (
    ELEMENTS,
    FINAL,
    INTRO,
    LEVEL_PHASES,
    PENS,
    PHASE_TYPES,
    SKILL,
    spelt_phase,
)
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import StudyGroup, StudyPhase
from hre_studio.study.editing import files, phases, settings
from hre_studio.study.editing.rewriting import with_value
from hre_studio.study.problems import StudyProblem, at_path, fix
from hre_studio.study.slides.texts import accept_button

_RETIRED = {"FinalSceneNPS": FINAL, "GameIntroND": INTRO, "LanguageScene": INTRO}


def order_problems(
    study: Study, group: StudyGroup, follows_skill: bool, starts: list[StudyGroup]
) -> Iterator[StudyProblem]:
    """`starts` are the groups in which its participants start, and whose rules they keep."""
    path, all_ = ("groups", group.name, "phases"), group.phases
    if not all_:
        is_absent = "phases" not in group.json
        message = "The group needs a list of at least one phase. The participant cannot start."
        add = fix("Add the course and the end", with_value, path, [ELEMENTS, FINAL])
        usual = None if group.json.get("phases") else add
        yield at_path("bad-setting" if is_absent else "bad-phase", path, message, usual)
        return
    for phase in all_:
        if phase.name not in PHASE_TYPES:
            yield _unknown(phase)
    first, last = all_[0], all_[-1]
    if first.name in (*LEVEL_PHASES, PENS) and group.rules["enableLogging"] and not follows_skill:
        message = (
            f"{spelt_phase(first.name)} must not come first: the server answers each of its "
            "screenshots with HTTP 500, and the browser tries again every second."
        )
        add = fix("Start with the course on elements", phases.add_phase, group.name, ELEMENTS, 0)
        yield at_path("bad-phase", (*path, 0), message, add)
    ending = _ending(group)
    if last.name in PHASE_TYPES and not last.is_ending:
        message = (
            f"A group's last phase must be {spelt_phase(FINAL)}, or a {spelt_phase(SKILL)} with a "
            "threshold of 0 or less. Otherwise its last screen comes twice, and the participant is "
            "not counted."
        )
        end = fix("Add the last screen", phases.add_phase, group.name, FINAL, len(all_))
        if ending:
            where = group.name, ending.index, group.name, None
            end = fix(f"Move {ending.label} to the last place", phases.move_phase, *where)
        yield at_path("bad-phase", (*path, last.index), message, end)
    elif ending and ending.name == SKILL and not _can_end(study, group):
        message = "Every score leads to another skill test, so the participant never finishes."
        yield at_path("bad-phase", (*path, ending.index), message)
    elif ending and any(phase.name != FINAL for phase in all_[ending.index + 1 :]):
        message = f"No participant gets past {spelt_phase(ending.name)}, so this phase never comes."
        yield at_path("no-effect", (*path, ending.index + 1), message)
    if intro := group.phase_named(INTRO):
        for start in starts:
            yield from _intro(study, intro, start)


def _ending(group: StudyGroup) -> StudyPhase | None:
    return next((phase for phase in group.phases if phase.is_ending), None)


def _can_end(study: Study, start: StudyGroup) -> bool:
    for name in reach.reachable(study, start.name):
        ending = _ending(study.groups[name])
        if not ending or ending.name != SKILL or ending.thresholds.keys() - study.groups.keys():
            return True  # Or it has another error.
    return False


def _unknown(phase: StudyPhase) -> StudyProblem:
    meant = _RETIRED.get(phase.name) or values.closest(phase.name, PHASE_TYPES)
    quick_fix = fix("Remove the phase", phases.remove_phase, phase.group, phase.index)
    if meant:
        quick_fix = fix(
            f"Make it {PHASE_TYPES[meant].label}",
            phases.rename_phase,
            phase.group,
            phase.index,
            meant,
        )
    message = (
        f"The game has no phase {quoted(phase.name)}, and the participant is stuck before it."
        + (f" Did you mean {spelt_phase(meant)}?" if meant else "")
    )
    path = "groups", phase.group, "phases", phase.index
    return at_path("bad-phase", path, message, quick_fix)


def _intro(study: Study, phase: StudyPhase, start: StudyGroup) -> Iterator[StudyProblem]:
    path = "groups", phase.group, "phases", phase.index
    if start.rules["disclaimer"] is None:
        message = "This phase needs a consent text, but the rules have none. Nobody gets past it."
        add = fix("Add a consent text to fill in", settings.add_consent, start.name, True)
        yield at_path("bad-phase", path, message, add)
    pages = {start.rules.disclaimer(code) or "": code for code in reversed(study.languages)}
    for address, code in pages.items():
        if (html := study.page(address)) is not None and not settings.has_button(html):
            message = f"This phase needs a <button> in {address}. Nobody gets past it."
            html = f"{html.rstrip()}\n{accept_button(code)}"
            add = fix("Add an Accept button", files.set_page, address, html)
            yield at_path("bad-phase", path, message, add)
