"""Checks each group: its settings, the order of its phases, and their blocks."""

from collections.abc import Iterator, Mapping

from hre_studio.core.problems import LevelError
from hre_studio.core.wording import quoted
from hre_studio.study.checks import reach, values
from hre_studio.study.checks.assets import implied_slide_problems, is_served
from hre_studio.study.checks.order import order_problems
from hre_studio.study.checks.values import closest, did_you_mean
from hre_studio.study.config.phases import PHASE_TYPES, SKILL
from hre_studio.study.config.settings import GROUP_SETTINGS, PHASE_SETTINGS, is_number
from hre_studio.study.config.study import LIST, Study, file_at
from hre_studio.study.config.views import StudyGroup, StudyPhase, object_in
from hre_studio.study.editing import groups, phases
from hre_studio.study.editing.rewriting import with_key_renamed
from hre_studio.study.problems import (
    LOST_PHASE,
    NO_START,
    StudyProblem,
    at_path,
    fix,
)
from hre_studio.study.slides import texts

_KEYS = {"config", "phases", *GROUP_SETTINGS, *PHASE_TYPES}


def group_problems(study: Study) -> Iterator[StudyProblem]:
    earlier, starting = reach.earlier_groups(study), reach.starting_groups(study)
    for name, group in study.groups.items():
        if not isinstance(study.json["groups"][name], Mapping):
            yield values.no_object(("groups", name), NO_START)
            continue
        yield from _settings(study, group)
        yield from _skill(study, group)
        yield from order_problems(study, group, bool(earlier[name]), starting[name])
    for phase in reach.distinct_phases(study):
        if phase.name in PHASE_TYPES:
            yield from _block(study, phase)


def _settings(study: Study, group: StudyGroup) -> Iterator[StudyProblem]:
    path, json = ("groups", group.name), group.json
    if not group.name or group.name != group.name.casefold():
        meant = groups.fresh_group_name(study, group.name)
        message = "A group's name must be in lower case. Its welcome page gives HTTP 500."
        rename = fix(f"Name it {meant}", groups.rename_group, group.name, meant)
        yield at_path("bad-setting", path, message, rename)
    if "ctr" not in json:
        yield values.missing((*path, "ctr"), NO_START, 0)
    if "config" in json and not isinstance(json["config"], str):
        message = f"This must be the name of a gamerule, in quotes. {NO_START}"
        yield at_path("bad-setting", (*path, "config"), message)
    elif "config" in json and json["config"] not in study.gamerules:
        other = closest(json["config"], study.gamerules)
        message = (
            f"There is no gamerule {quoted(json['config'])}, so the participant plays by the "
            f"default rules.{did_you_mean(other)}"
        )
        follow = values.setting_to((*path, "config"), other) if other else None
        yield at_path("unknown-name", (*path, "config"), message, follow)
    yield from values.value_problems(path, json, GROUP_SETTINGS.values())
    unlisted = PHASE_TYPES.keys() - {phase.name for phase in group.phases}
    idle = dict.fromkeys(unlisted, "The group's phases do not include this one.")
    yield from values.key_problems(study, path, _KEYS, idle)


def _skill(study: Study, group: StudyGroup) -> Iterator[StudyProblem]:
    """The server reads this block at its start, whether or not the phase is listed."""
    if SKILL not in group.json:
        return
    path, block = ("groups", group.name, SKILL, "groups"), object_in(group.json, SKILL)
    if not isinstance(group.json[SKILL], Mapping):
        yield values.no_object(path[:-1], NO_START)
    elif "groups" not in block:
        yield values.missing(path, NO_START, {})
    elif not isinstance(block["groups"], Mapping):
        yield values.no_object(path, NO_START)
    for name, score in object_in(block, "groups").items():
        place = *path, name
        if name not in study.groups:
            meant = closest(name, study.groups.keys() - block["groups"].keys())
            rename = fix(f"Name it {meant}", with_key_renamed, path, name, meant) if meant else None
            message = f"There is no such group. {NO_START}{did_you_mean(meant)}"
            yield at_path("unknown-name", place, message, rename or values.removing(place))
        if not is_number(score):
            message = "This must be a number, without quotes. The participant is stuck after it."
            is_quoted = isinstance(score, str) and score.isdecimal() and len(score) < 10
            number = values.setting_to(place, int(score)) if is_quoted else None
            yield at_path("bad-setting", place, message, number)


def _block(study: Study, phase: StudyPhase) -> Iterator[StudyProblem]:
    path, json = phase.path, phase.json
    active = {k: s for k, s in PHASE_SETTINGS.items() if phase.name in s.only_in}
    active["timeLimit"] = PHASE_SETTINGS["timeLimit"]  # The server reads it in any phase.
    yield from values.value_problems(path, json, active.values())
    known = {*active, *(["groups"] if phase.name == SKILL else [])}
    known |= {"pools"} if phase.takes_pools and phase.url is None else set()
    others = {"pools", "groups", *PHASE_SETTINGS} - known
    idle = dict.fromkeys(others, "This does nothing in this phase.")
    idle["shuffle"] = "This does nothing in a phase. Set it in the pool."
    yield from values.key_problems(study, path, known, idle)
    if phase.url is not None:
        if not phase.url.strip() or not is_served(study, phase.url):
            message = f"There is no file {file_at(phase.url) or 'named'}. The task stays empty."
            yield at_path("missing-file", (*path, "url"), message)
    elif phase.takes_pools:
        yield from _pools(study, phase)
    if (slide := phase.think_aloud_slide) and any(e.is_level for e in reach.drawable(study, phase)):
        text = texts.THINK_ALOUD[phase["thinkaloud"]]
        yield from implied_slide_problems(study, (*path, "thinkaloud"), "info", slide, text)


def _pools(study: Study, phase: StudyPhase) -> Iterator[StudyProblem]:
    path, given = (*phase.path, "pools"), phase.json.get("pools")
    if given is None and "levels" in phase.json:
        rename = fix("Name it pools", with_key_renamed, path[:-1], "levels", "pools")
        message = f'The older "levels" does not work: name pools of {LIST}. {LOST_PHASE}'
        yield at_path("bad-phase", (*path[:-1], "levels"), message, rename)
    elif not phase.pools:
        remove = fix("Remove the phase", phases.remove_phase, phase.group, phase.index)
        message = f"The phase needs a pool's name, or a list of at least one. {LOST_PHASE}"
        yield at_path("bad-phase", path, message, None if given else remove)
    if LIST not in study.files or isinstance(study.list_or_error, LevelError):
        return
    for at, name in enumerate(phase.pools):
        if name not in study.pools:
            meant, where = closest(name, study.pools), (phase.group, phase.index)
            quick_fix = fix("Take it out of the phase", phases.take_pool, *where, at)
            if meant:
                pools = [meant if each == name else each for each in phase.pools]
                quick_fix = fix(f"Name it {meant}", phases.set_pools, *where, pools)
            message = f"{LIST} has no pool {quoted(name)}. {LOST_PHASE}{did_you_mean(meant)}"
            yield at_path("unknown-name", (*path, at), message, quick_fix)
