"""Ties the problems of a study to their places in the flow."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from hre_studio.circuit.model.records import Type
from hre_studio.core.problems import Problem
from hre_studio.study.config.study import CONFIG, Study
from hre_studio.study.json_cst.paths import JsonPath
from hre_studio.study.lists.level_list import LEVEL, EntryKey, PoolKey, VariantKey
from hre_studio.study.problems import StudyProblem
from hre_studio.ui.study.flow.layout import layout_of
from hre_studio.ui.study.flow.refs import (
    ConsentRef,
    EntryRef,
    FileRef,
    GroupRef,
    PhaseRef,
    PoolRef,
    Ref,
    TextRef,
    file_behind,
    list_key,
)
from hre_studio.ui.study.wording import plain_message, short_name, short_place


def in_flow(study: Study, problems: Sequence[StudyProblem]) -> Iterator[StudyProblem]:
    """Words them for the window. Their `subjects` become the parts that show them."""
    layout = layout_of(study)
    showing: dict[Hashable, list[Ref]] = defaultdict(list)
    for ref in layout.rects:
        for key in filter(None, (list_key(study, ref), file_behind(study, ref))):
            showing[key].append(ref)
        if isinstance(ref, EntryRef) and isinstance(ref.key, VariantKey):
            showing[EntryKey(ref.key.pool, ref.key.entry)].append(ref)
    for problem in problems:
        texts: list[TextRef] = []
        if file := FileRef.at(problem.file):
            refs, texts = showing[file], _texts(study, file, problem)
        elif problem.file == CONFIG:
            refs = [ref for ref in _in_config(study, problem.path) if ref in layout.rects]
        else:
            refs = [ref for key in problem.subjects for ref in _in_list(showing, key)]
        where = short_place(_name(study, refs[0])) if refs else short_name(problem.file)
        if problem.line and (file or not refs):
            where += f", line {problem.line}"
        yield replace(
            problem, message=plain_message(problem), subjects=(*refs, *texts), where=where
        )


def describe_part(study: Study, ref: Ref) -> str:
    """Names a part in full, for the status bar and the command palette."""
    match ref:
        case GroupRef():
            return f"group {ref.find(study).name}"
        case ConsentRef():
            return f"consent of {ref.group.find(study).name}"
        case PhaseRef():
            return f"{ref.find(study).label} of {ref.group.find(study).name}"
        case PoolRef():
            within = f" in {describe_part(study, ref.phase)}" if ref.phase else ""
            return f"pool {ref.name(study)}{within}"
        case EntryRef():
            return f"{ref.find(study).name} in {ref.pool.name(study)}"
    return ref.name


def _name(study: Study, ref: Ref) -> str:
    if isinstance(ref, EntryRef | FileRef):
        return short_name(ref.find(study).name if isinstance(ref, EntryRef) else ref.name)
    return f"pool {ref.name(study)}" if isinstance(ref, PoolRef) else describe_part(study, ref)


def _in_list(showing: dict[Hashable, list[Ref]], key: Hashable) -> list[Ref]:
    """A part that has no tile is marked at the nearest one around it."""
    if isinstance(key, VariantKey) and not showing[key]:
        key = EntryKey(key.pool, key.entry)
    return showing[key] or (showing[PoolKey(key.pool)] if isinstance(key, EntryKey) else [])


def _in_config(study: Study, path: JsonPath) -> list[Ref]:
    rows = {name: GroupRef(row) for row, name in enumerate(study.groups)}
    match path:
        case ("gamerules", name, *rest):
            groups = [row for n, row in rows.items() if study.groups[n].rules.name == name]
            return [ConsentRef(g) if rest[:1] == ["disclaimer"] else g for g in groups]
        case ("groups", str(name), *rest) if name in rows:
            group, phases = rows[name], study.groups[name].phases
            cards = [PhaseRef(group, p.index) for p in phases if [p.name] == rest[:1]]
            match rest:
                case ["phases", int(index)] if index < len(phases):
                    return [PhaseRef(group, index)]
                case [_, "pools", int(place)] if cards and place < len(cards[0].find(study).pools):
                    return [PoolRef(card, place) for card in cards]
            return [*cards] or [group]
    return []


def _texts(study: Study, file: FileRef, problem: Problem) -> list[TextRef]:
    keys = [key for key in problem.subjects if isinstance(key, int)]
    if file.type == LEVEL:
        elements = level.elements if (level := study.level(file.name)) else {}
        keys = [key for key in keys if key in elements and elements[key].type == Type.TEXT]
    return [TextRef(file, key) for key in keys]
