"""Edits of groups, and of which gamerule each follows."""

import re
from dataclasses import replace

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import fresh_name, quoted
from hre_studio.study.config import phases
from hre_studio.study.config.settings import UNREPORTED
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import texts_in
from hre_studio.study.editing.rewriting import (
    group_named,
    node_at,
    with_key_renamed,
    with_node,
    with_value,
    without,
)
from hre_studio.study.json_cst.tree import Object
from hre_studio.study.lists.rewriting import moved

_NOT_IN_NAME = re.compile(r"[&#+%\\\x00-\x1f\ud800-\udfff]")
"""The game puts a group's name into addresses and scripts without escaping it."""


def add_group(study: Study, name: str, index: int | None = None) -> Study:
    """Adds a group that runs as it is, with the rules of the first group."""
    _must_be_free(study, name)
    rules = next((group.rules.name for group in study.groups.values()), "")
    group = {"ctr": 0, **({"config": rules} if rules else {})}
    study = with_value(
        study, ("groups", name), {**group, "phases": [phases.ELEMENTS, phases.FINAL]}
    )
    return move_group(study, name, index)


def duplicate_group(study: Study, name: str, new: str, index: int | None = None) -> Study:
    """Adds a copy, which shares the pools and the gamerule, but no shown name."""
    group_named(study, name)
    _must_be_free(study, new)
    study = with_node(study, ("groups", new), node_at(study, ("groups", name)))
    study = without(study, ("groups", new, "displayName"))
    return move_group(_exempting(study, name, name, new), new, index)


def remove_group(study: Study, name: str) -> Study:
    """Removes the group, and each way that leads to it. Its pools stay."""
    group_named(study, name)
    if len(study.groups) == 1:
        raise Refusal("A study needs at least one group.")
    study = without(study, ("groups", name))
    for other in study.groups:
        study = without(study, ("groups", other, phases.SKILL, "groups", name))
    return _exempting(study, name)


def move_group(study: Study, name: str, index: int | None) -> Study:
    group_named(study, name)
    node = node_at(study, ("groups",))
    assert isinstance(node, Object)
    members = moved(node.members, node.index(name) or 0, index)
    return with_node(study, ("groups",), replace(node, members=tuple(members)))


def rename_group(study: Study, old: str, new: str) -> Study:
    """Also renames it where a Skill phase leads to it, and among the exempt groups."""
    if group_named(study, old).name == new:
        return study
    _must_be_free(study, new)
    study = with_key_renamed(study, ("groups",), old, new)
    for other in study.groups:
        study = with_key_renamed(study, ("groups", other, phases.SKILL, "groups"), old, new)
    return _exempting(study, old, new)


def usable_group_name(name: str) -> str:
    """The nearest name that the game can use for a group."""
    return _NOT_IN_NAME.sub("_", name.strip().casefold()) or "group"


def fresh_group_name(study: Study, stem: str = "group") -> str:
    return fresh_name(usable_group_name(stem), study.groups)


def set_gamerule(study: Study, group: str, gamerule: str | None) -> Study:
    """Makes the group follow this gamerule. None is the game's defaults."""
    group_named(study, group)
    if gamerule is None:
        return without(study, ("groups", group, "config"))
    if gamerule not in study.gamerules:
        raise Refusal(f"The study has no rules {quoted(gamerule)}.")
    return with_value(study, ("groups", group, "config"), gamerule)


def separate_gamerule(study: Study, group: str) -> Study:
    """Gives the group a copy of its rules, which can then differ from the other groups'."""
    old, name = group_named(study, group).rules.name, fresh_name(group, study.gamerules)
    node = node_at(study, ("gamerules", old)) if old else None
    return set_gamerule(with_node(study, ("gamerules", name), node or Object()), group, name)


def _must_be_free(study: Study, name: str) -> None:
    if name != usable_group_name(name):
        raise Refusal(
            "A group's name is part of its address: lower case, and without & # + % or \\. "
            f"Try {quoted(usable_group_name(name))}."
        )
    if name in study.groups:
        raise Refusal(f"The study already has a group {quoted(name)}.")


def _exempting(study: Study, old: str, *new: str) -> Study:
    """Puts these names in place of a group's, if its browser errors are not recorded."""
    if old not in texts_in(study.json, UNREPORTED):
        return study
    names = [name for each in study.json[UNREPORTED] for name in (new if each == old else [each])]
    return with_value(study, (UNREPORTED,), names)
