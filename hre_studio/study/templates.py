"""Makes new studies that run as they are: consent, the game's course, tasks and the end."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from hre_studio import formats
from hre_studio.circuit.editing import edits as level_edits
from hre_studio.circuit.model import format as level_format
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import TWIN_KINDS, Type
from hre_studio.core.bundled import LEVELS, RESOURCES
from hre_studio.core.files import UTF8, describe, visible_files
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import fresh_name, listed
from hre_studio.study.config.phases import COMPETITION, ELEMENTS, FINAL, QUALI
from hre_studio.study.config.study import CONFIG, LIST, Study
from hre_studio.study.editing import files, groups, phases, pools, settings
from hre_studio.study.editing.rewriting import edit_list, with_value
from hre_studio.study.lists import edits as list_edits
from hre_studio.study.lists.level_list import LEVEL
from hre_studio.study.lists.names import shown
from hre_studio.study.lists.twins import PLAIN, twin_file
from hre_studio.study.slides import texts

EXAMPLE = RESOURCES / "example-study"
_PRACTICE = "04-all-or-nothing", "08-mind-the-sign"
_TASKS = "11-three-of-a-kind", "12-gatekeeper", "13-neither-nor", "14-one-or-the-other"
_RULES, _ONLY_GROUP, _LEAD = "study", "main", "instructions"


class StudyDesign(StrEnum):
    ONE_GROUP = "one-group"
    BETWEEN = "between"
    """A group for each kind of twin or, without twins, for each folder."""
    WITHIN = "within"
    """Each participant gets each level once, some plain and some as their twins."""


class LevelSet(NamedTuple):
    """The levels of one pool, such as a folder's."""

    name: str
    levels: Mapping[str, Level]
    """By file name, in order."""


@dataclass(frozen=True, slots=True)
class TemplateOptions:
    design: StudyDesign = StudyDesign.ONE_GROUP
    languages: tuple[str, ...] = ("en", "de")
    qualification: LevelSet | None = None
    """`practice_levels` gives some."""
    shuffle: bool = False
    """Whether each participant gets a pool's levels in an order of their own."""


_Twins = list[dict[str, str]]
"""For each level, its name in the study by condition."""


def read_levels(folder: Path, encoding: str = UTF8) -> LevelSet:
    """The circuit levels below a folder, by name. Raises `Refusal` if it cannot get them all."""

    def refuse(path: Path, error: OSError) -> None:
        raise Refusal(f"{path} cannot be read. {describe(error)}.")

    levels = {}
    for file in visible_files(folder, refuse):
        if formats.of_found(file) is formats.CIRCUIT:
            try:
                levels[file.relative_to(folder).as_posix()] = level_format.load(file, encoding)
            except OSError as error:
                refuse(file, error)
            except LevelError as error:
                raise Refusal(f"{file}: {error}") from None
    if not levels:
        raise Refusal(f"{folder} holds no circuit levels.")
    return LevelSet(folder.resolve().name or "levels", levels)


def practice_levels() -> LevelSet:
    """Two easy bundled levels, for a qualification."""
    return LevelSet("practice", dict(map(_bundled, _PRACTICE)))


def sample_levels(design: StudyDesign) -> LevelSet:
    """Four bundled levels to start from, with camouflaged twins if the design compares."""
    levels = dict(map(_bundled, _TASKS))
    for name, level in list(levels.items()) if design != StudyDesign.ONE_GROUP else ():
        gate = next(id_ for id_, e in level.elements.items() if e.type in (Type.AND, Type.OR))
        levels[twin_file(name, "camouflaged")] = level_edits.camouflage(level, gate)
    return LevelSet("tasks", levels)


def new_study(sets: Sequence[LevelSet], options: TemplateOptions) -> Study:
    """A study with a pool for each set of levels, in this order. Without any, `sample_levels`."""
    study = _frame(options)
    twins: dict[str, _Twins] = {}
    for level_set in sets or [sample_levels(options.design)]:
        name = fresh_name(level_set.name, {*twins, *study.pools})
        study, names = _copied(study, LevelSet(name, level_set.levels))
        is_compared = options.design != StudyDesign.ONE_GROUP
        twins[name] = list(_paired(names)) if is_compared else [{PLAIN: n} for n in names.values()]
    conditions = _conditions(twins, options.design)
    if options.design == StudyDesign.WITHIN and not any(
        len(rows) % len(rows[0]) for rows in twins.values()
    ):
        for name, rows in twins.items():
            if len(rows[0]) > 1:
                study = pools.add_variants(study, name, rows)
            else:
                study = _with_pool(study, name, [row[PLAIN] for row in rows])
        return _with_groups(study, {_ONLY_GROUP: [_LEAD, *twins]}, options)
    drawn: dict[str, list[str]] = {}
    made: dict[tuple[str, ...], str] = {}
    for group, pool, levels in _assignments(twins, conditions, options.design):
        if levels not in made:
            made[levels] = pools.fresh_pool_name(study, pool)
            study = _with_pool(study, made[levels], levels)
        drawn.setdefault(group, [_LEAD]).append(made[levels])
    return _with_groups(study, drawn, options)


def _frame(options: TemplateOptions) -> Study:
    """All but the tasks, with one group."""
    study = settings.set_languages(Study({CONFIG: b"{}\n", LIST: b"{}\n"}), options.languages)
    # Not the course on pens, in which the server fails on each choice of a pen.
    names = [ELEMENTS, *([QUALI] if options.qualification else []), COMPETITION, FINAL]
    # The default footers link to a page about ReverSim's authors' own research.
    config = {
        "groupIndex": {"enabled": False},
        "crashReportLevel": 2,
        "footer": {},
        "gamerules": {_RULES: {"footer": {}}},
        "groups": {_ONLY_GROUP: {"ctr": 0, "config": _RULES, "phases": names}},
    }
    study = settings.add_consent(with_value(study, (), {**study.json, **config}), _ONLY_GROUP)
    if options.qualification:
        study, levels = _copied(study, LevelSet("qualification", options.qualification.levels))
        study = settings.with_slide(study, "info", "qualification.txt", texts.QUALIFICATION)
        study = _with_pool(study, "qualification", ["qualification.txt"], "info")
        study = pools.add_to_pool(study, "qualification", list(levels.values()))
        study = phases.put_pool(study, _ONLY_GROUP, names.index(QUALI), "qualification")
    study = settings.with_slide(study, "info", "instructions.txt", texts.TASKS)
    return _with_pool(study, _LEAD, ["instructions.txt"], "info")


def _assignments(
    twins: Mapping[str, _Twins], conditions: Sequence[str], design: StudyDesign
) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Each group with the name and the levels of each of its pools."""
    if len(conditions) == 1:
        taken: list[str] = []
        for name, rows in twins.items():
            taken.append(fresh_name(groups.usable_group_name(name), taken))
            group = taken[-1] if design == StudyDesign.BETWEEN else _ONLY_GROUP
            yield group, name, tuple(row[PLAIN] for row in rows)
        return
    for turn, condition in enumerate(conditions):
        group = condition if design == StudyDesign.BETWEEN else f"order_{turn + 1}"
        for name, rows in twins.items():
            if len(rows[0]) == 1:
                yield group, name, tuple(row[PLAIN] for row in rows)
                continue
            # Within, a Latin square: from level to level, each group moves on by one condition.
            step = design == StudyDesign.WITHIN
            picks = (conditions[(turn + at * step) % len(conditions)] for at in range(len(rows)))
            levels = tuple(row[pick] for row, pick in zip(rows, picks, strict=True))
            yield group, f"{name}_{group}", levels


def _conditions(twins: Mapping[str, _Twins], design: StudyDesign) -> list[str]:
    """Refuses levels that the design cannot be made from."""
    kinds = [k for k in TWIN_KINDS if any(k in row for rows in twins.values() for row in rows)]
    for rows in twins.values():
        for row in rows if any(len(row) > 1 for row in rows) else ():
            if lacking := [kind for kind in kinds if kind not in row]:
                raise Refusal(
                    f"{shown(row[PLAIN])} has no {listed(lacking, 'or')} twin, unlike other "
                    "levels. Make one, or move the level to a folder without twins."
                )
    if not kinds and design == StudyDesign.WITHIN:
        raise Refusal("This design needs twins, named like a.txt and a-covert.txt.")
    if not kinds and design == StudyDesign.BETWEEN and len(twins) < 2:
        raise Refusal("This design needs a folder for each group, or levels with twins.")
    return [PLAIN, *kinds]


def _paired(names: Mapping[str, str]) -> Iterator[dict[str, str]]:
    twins = {twin_file(name, kind) for name in names for kind in TWIN_KINDS}
    for name in names:
        if name not in twins:
            own = {PLAIN: name, **{kind: twin_file(name, kind) for kind in TWIN_KINDS}}
            yield {condition: names[file] for condition, file in own.items() if file in names}


def _copied(study: Study, level_set: LevelSet) -> tuple[Study, dict[str, str]]:
    """Adds the files in a folder of the set's name, and maps their names to those in the study."""
    names = {}
    for name, level in level_set.levels.items():
        names[name] = files.fresh_file_name(study, LEVEL, f"{level_set.name}/{name}")
        data = level_format.to_bytes(level_format.ready_to_save(level)[0])
        study = files.add_file(study, LEVEL, names[name], data)
    return study, names


def _with_pool(study: Study, name: str, entries: Sequence[str], type_: str = LEVEL) -> Study:
    return pools.add_to_pool(pools.add_pool(study, name), name, entries, type_)


def _with_groups(
    study: Study, drawn: Mapping[str, Sequence[str]], options: TemplateOptions
) -> Study:
    """Makes these groups from the frame's one, each with its pools of tasks."""
    first, *others = drawn
    study = groups.rename_group(study, _ONLY_GROUP, first)
    for name in others:
        study = groups.duplicate_group(study, first, name)
    for name, names in drawn.items():
        study = phases.set_pools(study, name, len(study.groups[name].phases) - 2, names)
        for key in [study.pools[pool].key for pool in names if pool != _LEAD]:
            study = edit_list(study, list_edits.set_flag, key, "shuffle", options.shuffle)
    return study


def _bundled(stem: str) -> tuple[str, Level]:
    """A level of the bundled course, without its hints."""
    level = level_format.load(LEVELS / "circuit" / f"{stem}{level_format.SUFFIX}")
    hints = [id_ for id_, element in level.elements.items() if element.type == Type.TEXT]
    return stem.partition("-")[2] + level_format.SUFFIX, level_edits.delete(level, hints)
