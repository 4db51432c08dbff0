"""What the edits share: finding a part by its name, and putting new JSON into the files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import quoted
from hre_studio.study.config.phases import POOL_PHASES
from hre_studio.study.config.study import CONFIG, LIST, Study
from hre_studio.study.config.views import StudyGroup, StudyPhase, object_in
from hre_studio.study.json_cst.file import JsonFile
from hre_studio.study.json_cst.paths import at, node_of, put, renamed
from hre_studio.study.json_cst.tree import Node, Object
from hre_studio.study.lists.level_list import LevelList, Pool


def edit_list(study: Study, edit: Callable[..., LevelList], *arguments: object) -> Study:
    """Calls any edit of `study.lists` with the study's level list and these arguments."""
    old = _readable(LIST, study.list_or_error)
    return study if (new := edit(old, *arguments)) is old else _written(study, LIST, new)


def node_at(study: Study, path: Sequence[str]) -> Node | None:
    return at(_readable(CONFIG, study.config).json, *path)


def with_node(study: Study, path: Sequence[str], node: Node | None) -> Study:
    """Sets a value of gameConfig.json. None removes its key."""
    config = _readable(CONFIG, study.config)
    return _written(study, CONFIG, replace(config, json=put(config.json, path, node)))


def with_value(study: Study, path: Sequence[str], value: Any) -> Study:
    """Sets a value of gameConfig.json. None is null."""
    return with_node(study, path, node_of(value, node_at(study, path)))


def without(study: Study, path: Sequence[str]) -> Study:
    return with_node(study, path, None)


def with_key_renamed(study: Study, path: Sequence[str], old: str, new: str) -> Study:
    """Renames a key of the object at the path, if it has that key."""
    node = node_at(study, path)
    return with_node(study, path, renamed(node, old, new)) if isinstance(node, Object) else study


def group_named(study: Study, name: str) -> StudyGroup:
    if name not in study.groups:
        raise Refusal(f"The study has no group {quoted(name)}.")
    return study.groups[name]


def phase_at(study: Study, group: str, index: int) -> StudyPhase:
    phases = group_named(study, group).phases
    if not 0 <= index < len(phases):
        raise Refusal("That phase is no longer in the group.")
    return phases[index]


def pool_named(study: Study, name: str) -> Pool:
    if name not in study.pools:
        raise Refusal(f"The study has no pool {quoted(name)}.")
    return study.pools[name]


def pool_blocks(study: Study) -> Iterator[StudyPhase]:
    """Each block that can name pools, once, even if its group does not list the phase."""
    for group in study.groups.values():
        for name in POOL_PHASES:
            if block := object_in(group.json, name):
                yield group.phase_named(name) or StudyPhase(group.name, -1, name, block)


def _readable(name: str, file: JsonFile | LevelError) -> JsonFile:
    if isinstance(file, LevelError):
        raise Refusal(f"{name} cannot be read, so it is not edited. {file}")
    return file


def _written(study: Study, name: str, file: JsonFile) -> Study:
    try:
        return study.with_files({name: file.to_bytes()})
    except LevelError as error:
        raise Refusal(str(error)) from None
