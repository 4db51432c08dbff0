"""Edits of the settings in `config.settings`, of the languages and of the footers' links.

None, or an empty text, turns a setting off or takes it back to the game's default. An edit also
adds the keys and files without which the game would fail on the new value.
"""

import re
from collections.abc import Sequence
from typing import Any

from hre_studio.core.fields import Choice, Flag, Number
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import listed, quoted
from hre_studio.study.config import settings
from hre_studio.study.config.phases import THINK_ALOUD_SLIDES
from hre_studio.study.config.settings import REQUIRED_MEMBERS, TIMERS, UNREPORTED, Setting
from hre_studio.study.config.study import Study, file_at, file_of
from hre_studio.study.config.views import Gamerule, Json, object_in, texts_in
from hre_studio.study.editing import files, groups
from hre_studio.study.editing.rewriting import group_named, node_at, phase_at, with_value, without
from hre_studio.study.problems import spelt
from hre_studio.study.slides import texts

CONSENT_ADDRESS = "/assets/consent_{lang}.html"
LANGUAGE_CODE = re.compile(r"[a-z][a-z0-9_-]*")
_NEVER = 1_000_000
"""Seconds, which are over eleven days."""
_REQUIRED = "ctr", "groupIndex.enabled"


def set_study_setting(study: Study, key: str, value: Any) -> Study:
    """Sets one of `STUDY_SETTINGS`."""
    study = _set(study, (), settings.STUDY_SETTINGS[key], value)
    if key == "assetPath" and study.asset_path is None:
        raise Refusal("Name a folder below the server's instance folder, such as conf/assets.")
    return study


def set_group_setting(study: Study, group: str, key: str, value: Any) -> Study:
    """Sets one of `GROUP_SETTINGS`."""
    owner = "groups", group_named(study, group).name
    return _set(study, owner, settings.GROUP_SETTINGS[key], value)


def set_phase_setting(study: Study, group: str, index: int, key: str, value: Any) -> Study:
    """Sets one of `PHASE_SETTINGS`."""
    phase, setting = phase_at(study, group, index), settings.PHASE_SETTINGS[key]
    if phase.name not in setting.only_in and value is not None:
        raise Refusal(f"{setting.label} has no effect in the phase {quoted(phase.label)}.")
    study = _set(study, phase.path, setting, value)
    if key == "thinkaloud" and value in THINK_ALOUD_SLIDES:
        return with_slide(study, "info", THINK_ALOUD_SLIDES[value], texts.THINK_ALOUD[value])
    return study


def set_rule(study: Study, group: str, key: str, value: Any) -> Study:
    """Sets one of `RULE_SETTINGS` in the group's gamerule, and so for all groups that follow it.

    Without its `after`, a timer is off.
    """
    study, gamerule = _own_rules(study, group)
    setting, owner = settings.RULE_SETTINGS[key], ("gamerules", gamerule)
    parent, *member = setting.path
    if parent in TIMERS and member == ["after"] and value is None:
        return without(study, (*owner, parent))
    if parent in REQUIRED_MEMBERS:
        if node_at(study, (*owner, parent)) is None and value in (None, "", setting.default):
            return study
        study = complete(study, gamerule, parent)
        value = REQUIRED_MEMBERS[parent].get(member[0]) if value is None else value
    study = _set(study, owner, setting, value)
    if parent == "pause" and (pause := study.gamerules[gamerule].pause):
        return with_slide(study, "special", pause.slide, texts.PAUSE)
    return study


def complete(study: Study, gamerule: str, key: str) -> Study:
    """Adds the keys that a timer or the score lacks, with their usual values."""
    for member, value in REQUIRED_MEMBERS[key].items():
        if node_at(study, path := ("gamerules", gamerule, key, member)) is None:
            study = with_value(study, path, value)
    return study


def set_languages(study: Study, languages: Sequence[str]) -> Study:
    """Sets the codes, the default first. A new language gets a consent text to fill in."""
    codes = list(dict.fromkeys(code.strip().lower() for code in languages if code.strip()))
    if not codes or not all(map(LANGUAGE_CODE.fullmatch, codes)):
        raise Refusal("Name at least one language, each by a code such as en or de.")
    before, study = study.languages, with_value(study, ("languages",), codes)
    for rules in study.gamerules.values():
        known = (study.page(rules.disclaimer(code) or "") for code in before)
        if (model := next(filter(None, known), None)) is not None:
            study = complete_consent(study, rules, has_button(model))
    return study


def add_consent(study: Study, group: str, with_button: bool = False) -> Study:
    """Makes the group's rules name a consent text of the study's own, in each language."""
    study = set_rule(study, group, "disclaimer", CONSENT_ADDRESS)
    return complete_consent(study, study.groups[group].rules, with_button)


def complete_consent(study: Study, rules: Gamerule, with_button: bool) -> Study:
    """Adds a consent text to fill in, for each language in which the rules lack one."""
    for code in study.languages:
        if not study.has(file_at(address := rules.disclaimer(code) or "")):
            html = texts.consent(code) + texts.accept_button(code) * with_button
            study = files.set_page(study, address, html)
    return study


def has_button(html: str) -> bool:
    """Whether a consent text can be accepted in a GameIntro phase."""
    return bool(re.search(r"<button[\s>/]", re.sub(r"(?s)<!--.*?(?:-->|$)", "", html), re.I))


def add_pause_for_slide(study: Study, group: str, slide: str) -> Study:
    """Gives the group a pause rule that only sets the length of a pause slide in a pool."""
    study, gamerule = _own_rules(study, group)
    rule = {**REQUIRED_MEMBERS["pause"], "after": _NEVER, "fileName": slide.removeprefix("pause/")}
    return with_value(study, ("gamerules", gamerule, "pause"), rule)


def footer_of(owner: Json) -> dict[str, str]:
    """The addresses by label, in the study's top level or in a gamerule."""
    links = object_in(owner, "footer") if "footer" in owner else settings.DEFAULT_FOOTER
    return {label: address for label, address in links.items() if isinstance(address, str)}


def set_link(study: Study, group: str | None, label: str, address: str) -> Study:
    """Sets one link in the footer of a group's game or, with None, of the welcome page."""
    path, owner = ["footer"], study.json
    if group is not None:
        study, gamerule = _own_rules(study, group)
        path, owner = ["gamerules", gamerule, "footer"], study.gamerules[gamerule].json
    links = footer_of(owner) | {label: address.strip()}
    return with_value(study, path, {k: v for k, v in links.items() if v or k != label})


def set_reports_errors(study: Study, group: str, reports: bool) -> Study:
    """Sets whether the server records the browser errors of this group."""
    others = [name for name in texts_in(study.json, UNREPORTED) if name != group]
    return with_value(study, (UNREPORTED,), others if reports else [*others, group])


def with_slide(study: Study, type_: str, name: str, text: texts.SlideText) -> Study:
    """Adds a slide with this text, unless the study has one of that name."""
    if study.has(file_of(type_, name)):
        return study
    return files.add_file(study, type_, name, text.slide(study.languages).to_bytes())


def expectation(setting: Setting) -> str:
    """What the setting must be, in the words of the file."""
    match setting.control:
        case Flag():
            return "true or false, without quotes"
        case Choice(options):
            names = (spelt(o.label, "null" if o.value is None else o.value) for o in options)
            return listed(names, "or")
        case Number(low=low, whole=whole):
            bound = "" if low < 0 else " over 1" if low > 1 else f" from {low:g}"
            marks = "quotes or a decimal point" if whole else "quotes"
            return f"a {'whole ' * whole}number{bound}, without {marks}"
    return "text, in quotes" + ", or null" * setting.is_nullable


def _own_rules(study: Study, group: str) -> tuple[Study, str]:
    """Names the group's gamerule. The game's defaults cannot be edited, so they are copied."""
    if not group_named(study, group).rules.name:
        study = groups.separate_gamerule(study, group)
    return study, study.groups[group].rules.name


def _set(study: Study, owner: Sequence[str], setting: Setting, value: Any) -> Study:
    path = *owner, *setting.path
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value in (None, ""):
        value = setting.default if setting.key in _REQUIRED else None
    if value is None and not setting.is_nullable:
        return without(study, path)
    if not setting.accepts(value):
        raise Refusal(f"{setting.label} must be {expectation(setting)}.")
    if value == setting.default and setting.key not in _REQUIRED and node_at(study, path) is None:
        return study
    return with_value(study, path, value)
