"""The fields that Properties shows for a study, a group and a phase."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hre_studio.core.fields import Choice, Field, Flag, Number, Option, PropertySheet, Text
from hre_studio.core.wording import listed
from hre_studio.study.config import settings as table
from hre_studio.study.config.phases import LEVEL_PHASES, PHASE_TYPES, SKILL
from hre_studio.study.config.settings import Setting
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import StudyGroup, texts_in
from hre_studio.study.editing import groups, phases, settings
from hre_studio.study.editing.rewriting import group_named, phase_at

_LIMIT = 1_000_000_000
_THRESHOLD = Number(-_LIMIT, _LIMIT, whole=False, blank="Never")
_OWN_RULES = object()


def study_sheet(study: Study) -> PropertySheet[Study]:
    languages: Field[Study] = Field(
        "Languages",
        Text(is_live=False),
        ", ".join(study.languages),
        lambda s, text: settings.set_languages(s, re.split(r"[\s,;]+", text)),
        "Codes such as en, de. The first is the default. The game's own texts are in these two.",
    )
    others = (
        _field(setting, study.setting(key), settings.set_study_setting, key)
        for key, setting in table.STUDY_SETTINGS.items()
    )
    return PropertySheet("Study", [languages, *others, *_link_fields(study, None)])


def group_sheet(study: Study, name: str) -> PropertySheet[Study]:
    """The group's own settings, and then its rules."""
    group = group_named(study, name)
    fields: list[Field[Study]] = [
        Field(
            "Name",
            Text(is_live=False),
            name,
            lambda s, new: groups.rename_group(s, name, new),
            "Part of the group's address, and so in lower case.",
        ),
        *(
            _field(setting, group[key], settings.set_group_setting, name, key)
            for key, setting in table.GROUP_SETTINGS.items()
        ),
        Field(
            "Record browser errors",
            Flag(),
            name not in texts_in(study.json, table.UNREPORTED),
            lambda s, reports: settings.set_reports_errors(s, name, reports),
            "If off, the server records no error in the browsers of this group.",
        ),
        _gamerule_field(study, group),
        *(_rule_field(group, key) for key in table.RULE_SETTINGS),
        *_link_fields(study, group),
    ]
    return PropertySheet(f"Group {group.display_name}", fields, _sharing(study, group))


def phase_sheet(study: Study, group: str, index: int) -> PropertySheet[Study]:
    phase = phase_at(study, group, index)
    fields: list[Field[Study]] = [
        Field(
            "Phase",
            Choice(tuple(Option(name, type_.label) for name, type_ in PHASE_TYPES.items())),
            phase.name,
            lambda s, name: phases.rename_phase(s, group, index, name),
            PHASE_TYPES[phase.name].help if phase.name in PHASE_TYPES else "",
        )
    ]
    if phase.name in LEVEL_PHASES:
        difficulty = _rule_field(study.groups[group], f"phaseDifficulty.{phase.name}")
        help_ = f"{difficulty.help} {_sharing(study, study.groups[group])}".strip()
        fields.append(replace(difficulty, label="Difficulty", help=help_, section=""))
    for key, setting in table.PHASE_SETTINGS.items():
        if phase.name in setting.only_in:
            fields.append(
                _field(setting, phase[key], settings.set_phase_setting, group, index, key)
            )
    for target in study.groups if phase.name == SKILL else ():
        if target != group or target in phase.thresholds:
            fields.append(_threshold_field(group, target, phase.thresholds.get(target)))
    note, namesakes = fields[0].help, sum(p.name == phase.name for p in study.groups[group].phases)
    if phase.takes_pools and namesakes > 1:
        note += f" The group has it {namesakes} times, with one set of pools and settings."
    return PropertySheet(phase.label, fields, note)


def _field(
    setting: Setting, value: object, edit: Callable[..., Study], *place: object
) -> Field[Study]:
    """`edit` is called with the study, the `place` and the new value."""
    control = setting.control
    if isinstance(control, Number):
        control = replace(control, low=max(control.low, -_LIMIT))
        if value is None and not control.blank:
            control = replace(control, blank="None")

    def apply(study: Study, value: Any) -> Study:
        return edit(study, *place, value)

    shown = "" if value is None and isinstance(control, Text) else value
    default = setting.label_of(setting.default)
    help_ = f"{setting.help} The game's default: {default}."
    is_plain = setting.default in (value, None, "")
    remark = "" if is_plain else f"Default: {default}"
    return Field(setting.label, control, shown, apply, help_, setting.section, remark)


def _link_fields(study: Study, group: StudyGroup | None) -> list[Field[Study]]:
    links = settings.footer_of(group.rules.json if group else study.json)

    def field(label: str) -> Field[Study]:
        return Field(
            table.FOOTER_LABELS.get(label, label),
            Text(is_live=False),
            links.get(label, ""),
            lambda s, address: settings.set_link(s, group.name if group else None, label, address),
            "The address of a link in the footer. Without one, there is no link.",
            "Links in the game" if group else "Links on the welcome page",
        )

    return [field(label) for label in table.FOOTER_LABELS | links]


def _rule_field(group: StudyGroup, key: str) -> Field[Study]:
    return _field(table.RULE_SETTINGS[key], group.rules[key], settings.set_rule, group.name, key)


def _gamerule_field(study: Study, group: StudyGroup) -> Field[Study]:
    def follow(study: Study, choice: Any) -> Study:
        if choice is _OWN_RULES:
            return groups.separate_gamerule(study, group.name)
        return groups.set_gamerule(study, group.name, choice)

    options = (
        *(Option(name, name) for name in study.gamerules),
        Option(None, "The game's defaults"),
        Option(_OWN_RULES, "A copy for this group"),
    )
    help_ = "Groups with the same rules share all the settings below."
    return Field("Rules", Choice(options), group.rules.name or None, follow, help_)


def _threshold_field(group: str, target: str, score: float | None) -> Field[Study]:
    return Field(
        target,
        _THRESHOLD,
        score,
        lambda study, value: phases.set_threshold(study, group, target, value),
        "The least score that leads to this group. The highest threshold reached counts.",
        "Next group",
    )


def _sharing(study: Study, group: StudyGroup) -> str:
    name = group.rules.name
    others = [g.name for g in study.groups.values() if g.rules.name == name and g is not group]
    return f"The rules also hold for {listed(others)}." if name and others else ""
