"""Edits keep a study sound, follow each reference, and leave other bytes alone."""

import pytest

from hre_studio.core.fields import Choice, Flag, Number
from hre_studio.core.problems import Refusal
from hre_studio.study.config.study import CONFIG, LIST
from hre_studio.study.editing import files, groups, phases, pools, settings, sheets
from hre_studio.study.lists.draw import draw
from hre_studio.ui.study.flow.arranging import after
from hre_studio.ui.study.flow.placing import with_entries
from hre_studio.ui.study.flow.refs import GroupRef, PhaseRef, PoolRef
from tests.study.samples import LAMP, STUDY, changed, errors, warnings


def names(study, group="a"):
    return [phase.name for phase in study.groups[group].phases]


def drawn(study, seed=0):
    phase = study.groups["a"].phase_named("Competition")
    return [entry.name for entry in draw([study.pools[name] for name in phase.pools], seed)]


def test_edit_changes_only_its_own_bytes():
    edited = pools.rename_pool(STUDY, "tasks", "work")
    assert edited.files == {
        name: data.replace(b'"tasks"', b'"work"') for name, data in STUDY.files.items()
    }
    assert settings.set_rule(STUDY, "a", "reminderTime", 15.0).files[LIST] is STUDY.files[LIST]
    assert groups.remove_group(groups.duplicate_group(STUDY, "a", "b"), "b") == STUDY


def test_groups_are_added_moved_and_renamed_with_all_that_leads_to_them():
    study = groups.add_group(changed({"crashReportBlacklist": ["a"]}), "b", 0)
    study = phases.add_phase(study, "b", "Skill")
    study = phases.set_threshold(phases.put_pool(study, "b", 1, "tasks"), "b", "a", 12.0)
    study = groups.move_group(groups.rename_group(study, "a", "c"), "b", None)
    assert (list(study.groups), study.json["crashReportBlacklist"]) == (["c", "b"], ["c"])
    assert (study.groups["b"].phases[1].thresholds, errors(study)) == ({"c": 12}, set())
    assert groups.remove_group(study, "c").groups["b"].phases[1].thresholds == {}
    for name in ("B", "b", "a&b", ""):
        with pytest.raises(Refusal):
            groups.rename_group(study, "c", name)


def test_phase_takes_its_block_along():
    study = phases.rename_phase(groups.add_group(STUDY, "b"), "a", 1, "Quali")
    study = phases.move_phase(study, "a", 1, "b", 1)
    assert names(study, "b") == ["IntroduceElements", "Quali", "FinalScene"]
    assert (study.groups["b"].phases[1].pools, names(study)) == (
        ("start", "tasks"),
        ["GameIntro", "FinalScene"],
    )
    study = phases.add_phase(study, "b", study.groups["b"].phases[1].name, 2)
    study = phases.take_pool(phases.put_pool(study, "b", 2, "start", None), "b", 1, 0)
    study = phases.remove_phase(study, "b", 1)
    assert study.groups["b"].phases[1].pools == ("tasks", "start")
    assert errors(study) | warnings(study) == set()


def test_renamed_files_are_followed_by_pools_and_the_pause():
    study = settings.set_rule(
        pools.duplicate_pool(STUDY, "tasks", "tasks_2"), "a", "pause.after", 60
    )
    study = files.rename_file(study, "level", "x.txt", "low/z.txt")
    study = files.rename_file(study, "info", "hi.txt", "Hi.txt")
    study = files.rename_file(study, "special", "pause/pause.txt", "pause/rest.txt")
    assert drawn(study) == ["Hi.txt", "low/z.txt", "y.txt"]
    assert study.pools["tasks_2"].entries[0].name == "low/z.txt"
    assert (study.groups["a"].rules.pause.slide, errors(study)) == ("pause/rest.txt", set())
    assert drawn(files.remove_file(study, "level", "y.txt")) == ["Hi.txt", "low/z.txt"]


@pytest.mark.parametrize("name", ["Y.txt", "../a.txt", "a#.txt", "/a", "a.txt.txt", "y.txt/a", ""])
def test_name_that_is_taken_or_that_the_game_cannot_load_is_refused(name):
    with pytest.raises(Refusal):
        files.rename_file(STUDY, "level", "x.txt", name)


def test_copied_level_never_replaces_another():
    assert files.copy_in(STUDY, "level", "x.txt", LAMP) == (STUDY, "x.txt")
    study, name = files.copy_in(STUDY, "level", "Y.txt", LAMP)
    assert (name, files.copy_in(study, "level", "Y.txt", LAMP)) == ("Y_2.txt", (study, "Y_2.txt"))


def test_slide_added_to_twins_displaces_no_level():
    twins = [{"p": "x.txt", "q": "y.txt"}] * 4
    study = phases.set_pools(pools.add_variants(STUDY, "twins", twins), "a", 1, ["twins"])
    with pytest.raises(Refusal, match="a pool of its own"):
        pools.add_to_pool(study, "twins", ["hi.txt"], "info", 0)
    start = after(study, PoolRef(PhaseRef(GroupRef(0), 1), 0))._replace(entry=0)
    study = with_entries(study, start, "info", ["hi.txt"]).level
    for seed in range(10):
        first, *levels = drawn(study, seed)
        assert (first, sorted(levels)) == ("hi.txt", ["x.txt"] * 2 + ["y.txt"] * 2)


def test_new_language_gets_a_consent_text_that_can_be_accepted():
    study = settings.set_languages(STUDY, ["FR", " en"])
    assert (study.languages, errors(study)) == (("fr", "en"), set())


def test_timer_is_turned_on_whole_and_off_without_a_trace():
    study = settings.set_rule(STUDY, "a", "timeLimit.after", 90.0)
    assert study.json["gamerules"]["r"]["timeLimit"] == {"after": 90, "startEvent": None}
    assert settings.set_rule(study, "a", "timeLimit.after", None) == STUDY


def test_every_field_of_properties_takes_a_value_and_leaves_no_error():
    def fields(study):
        own = sheets.study_sheet(study), sheets.group_sheet(study, "a")
        return [f for sheet in (*own, sheets.phase_sheet(study, "a", 1)) for f in sheet.fields]

    tried = 0
    for at, field in enumerate(fields(STUDY)):
        match field.control:
            case Flag():
                value = not field.value
            case Number():
                value = 7
            case Choice(options) if field.label not in ("Rules", "Phase"):
                value = [o.value for o in options if o.value != field.value][-1]
            case _:
                continue
        study = field.apply(STUDY, value)
        assert (field.label, fields(study)[at].value, errors(study)) == (field.label, value, set())
        tried += 1
    assert tried > 30


def test_unreadable_file_is_not_overwritten_by_an_edit():
    with pytest.raises(Refusal, match="cannot be read"):
        settings.set_languages(STUDY.with_files({CONFIG: b"{ // mine"}), ["en"])
    with pytest.raises(Refusal, match="cannot be read"):
        pools.add_pool(STUDY.with_files({LIST: b"{ // mine"}), "new")


def test_fields_set_footer_links_and_the_crash_report_blacklist():
    def typed(study, sheet, label, value):
        return next(field for field in sheet.fields if field.label == label).apply(study, value)

    study = changed({"footer": {"own": "/own"}})
    study = typed(study, sheets.study_sheet(study), "Imprint", " /imprint ")
    assert study.json["footer"] == {"own": "/own", "imprint": "/imprint"}
    study = typed(study, sheets.group_sheet(study, "a"), "About the research", "")
    assert study.json["gamerules"]["r"]["footer"] == {}
    for reports, names in ((False, ["a"]), (True, [])):
        study = typed(study, sheets.group_sheet(study, "a"), "Record browser errors", reports)
        assert study.json["crashReportBlacklist"] == names
