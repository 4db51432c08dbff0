"""Checks the gamerules: their values, timers, consent texts and surveys."""

from collections.abc import Iterator, Mapping

from hre_studio.core.wording import listed, quoted
from hre_studio.study.checks import reach, values
from hre_studio.study.checks.assets import implied_slide_problems, is_served
from hre_studio.study.checks.general import placeholders
from hre_studio.study.checks.values import Keys
from hre_studio.study.config import phases
from hre_studio.study.config.settings import REQUIRED_MEMBERS, RULE_SETTINGS, TIMERS
from hre_studio.study.config.study import Study, file_at
from hre_studio.study.config.views import Gamerule, StudyGroup, object_in
from hre_studio.study.editing import settings
from hre_studio.study.editing.rewriting import with_value
from hre_studio.study.problems import NO_START, StudyProblem, at_path, dormant, fix, spelt
from hre_studio.study.slides import texts

_KEYS = {"footer", *(setting.path[0] for setting in RULE_SETTINGS.values())}
_IDLE = {
    "showHelp": "The game has no use for this key.",
    "insertTutorials": "This does nothing in a gamerule. Set it in a phase's block.",
    "hide": "This does nothing in a gamerule. Set it in the group.",
}
_EFFECTS = {
    "scoreValues": "The score can become NaN.",
    "phaseDifficulty": "The levels are played at another difficulty, or not at all.",
    **dict.fromkeys(TIMERS, NO_START),
}
_SURVEYS = "urlPreSurvey", "urlPostSurvey"
_PLACEHOLDERS = "ui", "lang", "group", "timeStamp"


def gamerule_problems(study: Study) -> Iterator[StudyProblem]:
    starting, earlier = reach.starting_groups(study), reach.earlier_groups(study)
    for name, rules in study.gamerules.items():
        path = "gamerules", name
        followers = [group for group in study.groups.values() if group.rules is rules]
        own = _own_problems(study, path, rules, followers)
        yield from own if followers else map(dormant, own)
        if not followers:
            message = "No group follows these rules."
            yield at_path("no-effect", path, message, values.removing(path))
        for group in followers:
            yield from _timer_starts(group, earlier[group.name])
    for group in study.groups.values():
        if group in starting[group.name] and (group.rules.name or "config" not in group.json):
            yield from _consent(study, group)


def _own_problems(
    study: Study, path: Keys, rules: Gamerule, followers: list[StudyGroup]
) -> Iterator[StudyProblem]:
    json = rules.json
    if not isinstance(study.json["gamerules"][rules.name], Mapping):
        yield values.no_object(path, NO_START)
    for key, effect in _EFFECTS.items():
        place, members = (*path, key), [s for s in RULE_SETTINGS.values() if s.path[0] == key]
        if key in json and not isinstance(json[key], Mapping):
            yield values.no_object(place, effect, values.removing(place))
        elif key in json:
            yield from _incomplete(rules, key, effect)
            yield from values.value_problems(path, json, members, effect)
            yield from values.key_problems(study, place, [setting.path[1] for setting in members])
    single = (setting for setting in RULE_SETTINGS.values() if len(setting.path) == 1)
    yield from values.value_problems(path, json, single)
    yield from values.footer_problems(path, json)
    yield from values.key_problems(study, path, _KEYS, _IDLE)
    for key in _SURVEYS:
        if (address := rules[key]) is not None:
            yield from _survey(study, (*path, key), address, followers)
    if pause := rules.pause:
        place = *path, "pause", "fileName"
        slide = implied_slide_problems(study, place, "special", pause.slide, texts.PAUSE)
        can_pause = any(phase.pools for group in followers for phase in group.phases)
        yield from slide if can_pause else map(dormant, slide)


def _incomplete(rules: Gamerule, key: str, effect: str) -> Iterator[StudyProblem]:
    given = object_in(rules.json, key)
    if lacking := [member for member in REQUIRED_MEMBERS.get(key, ()) if member not in given]:
        names = listed(spelt(quoted(RULE_SETTINGS[f"{key}.{n}"].label), n) for n in lacking)
        message = f"This lacks {names}, and the game adds no default. {effect}"
        add = fix("Add the usual values", settings.complete, rules.name, key)
        yield at_path("bad-setting", ("gamerules", rules.name, key), message, add)


def _survey(
    study: Study, path: Keys, address: str, followers: list[StudyGroup]
) -> Iterator[StudyProblem]:
    if not address.strip():
        message = "This is empty, which leads the participant nowhere. For no survey, write null."
        yield at_path("bad-setting", path, message, values.setting_to(path, None, "none"))
        return
    if (names := placeholders(address)) is None:
        message = "Braces must come in pairs, around a name such as {ui}. The link gives HTTP 500."
        yield at_path("bad-setting", path, message)
        return
    if path[-1] == "urlPreSurvey" and "ui" not in names:
        page, mark, fragment = address.partition("#")
        meant = f"{page}{'&' if '?' in page else '?'}ui={{ui}}{mark}{fragment}"
        message = "The survey is not given {ui}, so the participant has no way back into the game."
        yield at_path("bad-setting", path, message, fix("Add {ui}", with_value, path, meant))
    for name in dict.fromkeys(name for name in names if name not in _PLACEHOLDERS):
        message = f"{{{name}}} becomes empty, unless the participant's own link has such a value."
        yield at_path("no-effect", path, message)
    pages = dict.fromkeys(
        address.replace("{lang}", code).replace("{group}", group.name)
        for code in study.languages
        for group in followers
    )
    for page in pages:
        if "{" not in (file := file_at(page) or "") and not is_served(study, page):
            message = f"There is no file {file}. The participant gets HTTP 404 for the survey."
            yield at_path("missing-file", path, message)


def _timer_starts(group: StudyGroup, earlier: list[StudyGroup]) -> Iterator[StudyProblem]:
    reached = {phase.name for each in (group, *earlier) for phase in each.phases}
    reached |= {phases.ELEMENTS} if phases.QUALI in reached else set()
    for key in TIMERS:
        if (start := group.rules[f"{key}.startEvent"]) and start not in reached:
            path = "gamerules", group.rules.name, key, "startEvent"
            message = f"The group {quoted(group.name)} has no such phase, so its time never starts."
            yield at_path("no-effect", path, message)


def _consent(study: Study, group: StudyGroup) -> Iterator[StudyProblem]:
    rules = group.rules
    path = ("gamerules", rules.name, "disclaimer") if rules.name else ("groups", group.name)
    if rules["disclaimer"] == "":
        message = "This is empty, so nobody gets a consent text. For none, write null."
        yield at_path("bad-setting", path, message, values.setting_to(path, None, "none"))
    addresses = filter(None, map(rules.disclaimer, study.languages))
    if lacking := [address for address in addresses if not is_served(study, address)]:
        is_default = "disclaimer" not in rules.json
        message = (
            f"{'The default consent text' if is_default else 'The consent text'} does not exist: "
            f"{listed(dict.fromkeys(map(file_at, lacking)))}. "
            "The welcome page never offers Accept, so the participant cannot start."
        )
        has_button = group.phase_named(phases.INTRO) is not None
        edit, owner = (
            (settings.add_consent, group.name) if is_default else (settings.complete_consent, rules)
        )
        add = fix("Add a consent text to fill in", edit, owner, has_button)
        yield at_path("missing-file", path, message, add)
