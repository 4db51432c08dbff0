"""The properties of what is selected in the flow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from hre_studio.core.fields import Choice, Field, Option, PropertySheet, Text
from hre_studio.core.wording import counted, listed
from hre_studio.study.config.settings import RULE_SETTINGS
from hre_studio.study.config.study import Study
from hre_studio.study.editing import files, phases, pools, sheets
from hre_studio.study.editing.rewriting import edit_list
from hre_studio.study.lists.level_list import LEVEL, TUTORIALS, LevelList
from hre_studio.ui.study.flow.refs import (
    ConsentRef,
    EntryRef,
    FileRef,
    GroupRef,
    PhaseRef,
    PoolRef,
    Ref,
    file_behind,
)
from hre_studio.ui.study.lists.properties import entry_properties, pool_properties


def sheet_of(study: Study, refs: Sequence[Ref]) -> PropertySheet[Study]:
    if not refs:
        note = "Select a group for its rules, scores, timers and surveys."
        return replace(sheets.study_sheet(study), note=note)
    if len(refs) > 1:
        return PropertySheet(counted(len(refs), "part"), note="Select one to edit it.")
    match ref := refs[0]:
        case GroupRef():
            return sheets.group_sheet(study, ref.find(study).name)
        case ConsentRef():
            return _consent(study, ref)
        case PhaseRef():
            return sheets.phase_sheet(study, *ref.address(study))
        case PoolRef():
            return _pool(study, ref)
    return _tile(study, ref)


def _name_field(file: FileRef) -> Field[Study]:
    return Field(
        "Name",
        Text(is_live=False),
        file.name,
        lambda study, name: files.rename_file(study, file.type, file.name, name.strip()),
        "Renames the file, in every pool too. A slash puts it into a folder.",
    )


def _consent(study: Study, ref: ConsentRef) -> PropertySheet[Study]:
    sheet = sheets.group_sheet(study, ref.group.find(study).name)
    section = RULE_SETTINGS["disclaimer"].section
    fields = [replace(field, section="") for field in sheet.fields if field.section == section]
    note = f"Double-click the card to write the consent text. {sheet.note}"
    return PropertySheet(section, fields, note.strip())


def _pool(study: Study, ref: PoolRef) -> PropertySheet[Study]:
    if (pool := ref.find(study)) is None:
        return _unknown_pool(study, ref)
    sheet = _lifted(pool_properties(pool))
    rename = replace(
        sheet.fields[0],
        apply=lambda study, name: pools.rename_pool(study, pool.name, name),
        help="Renames the pool, in every phase too.",
    )
    users = [g.name for g in study.groups.values() if any(pool.name in p.pools for p in g.phases)]
    advice = "Study > Separate Pool gives this phase a copy."
    note = f"{listed(users)} share it. {advice}" if users[1:] else ""
    return PropertySheet(sheet.title, [rename, *sheet.fields[1:]], note)


def _unknown_pool(study: Study, ref: PoolRef) -> PropertySheet[Study]:
    def choose(study: Study, name: str) -> Study:
        assert ref.phase
        return phases.take_pool(study, *ref.phase.address(study), ref.place, name)

    options = Choice(tuple(Option(name, name) for name in study.pools))
    field = Field("Pool", options, None, choose, "The pool that the phase draws here.")
    return PropertySheet("Pool", [field], "The study has no pool of this name. Choose another.")


def _tile(study: Study, ref: EntryRef | FileRef) -> PropertySheet[Study]:
    entries = [ref.find(study)] if isinstance(ref, EntryRef) else []
    own = _lifted(entry_properties(study.level_list, entries)).fields
    if file := file_behind(study, ref):
        group = [field for field in own if field.label == "Group"]
        title = "Level" if file.type == LEVEL else "Slide"
        note = "Double-click it to write its texts."
        if file.type == LEVEL:
            note += " Study > Open Level in a Tab edits its circuit."
        return PropertySheet(title, [_name_field(file), *group], note)
    if own and entries[0].type == "tutorial":
        lessons = Choice(tuple(Option(name, name.capitalize()) for name in TUTORIALS))
        return PropertySheet("Lesson", [replace(own[0], label="About", control=lessons, help="")])
    return PropertySheet("Entry", own)


def _lifted(sheet: PropertySheet[LevelList]) -> PropertySheet[Study]:
    """The list editor's fields, for the list inside a study."""

    def apply(field: Field[LevelList], study: Study, value: object) -> Study:
        return edit_list(study, field.apply, value)

    fields = [
        Field(f.label, f.control, f.value, partial(apply, f), f.help, f.section)
        for f in sheet.fields
    ]
    return PropertySheet(sheet.title, fields, sheet.note)
