import random
import re
import weakref

import pytest
from PySide6.QtWidgets import QDialogButtonBox

from hre_studio.core.problems import Refusal
from hre_studio.study.checks.review import review
from hre_studio.study.config import storage
from hre_studio.study.templates import StudyDesign, TemplateOptions, new_study, practice_levels
from hre_studio.ui.panels.problems import PLACE, QUICK_FIX
from hre_studio.ui.study.flow import arranging, placing, properties
from hre_studio.ui.study.flow.drawing import flow_layer
from hre_studio.ui.study.flow.layout import layout_of
from hre_studio.ui.study.flow.refs import ConsentRef, FileRef, PoolRef
from hre_studio.ui.study.flow.tools import FLOW_TOOLS
from hre_studio.ui.study.problems import in_flow
from tests.study.checks.test_study_review import FIXABLE, HARMLESS, UNFIXABLE
from tests.study.samples import GONE, changed
from tests.support import xdo
from tests.support.cases import CASES, needs_cases
from tests.support.circuits import lamp, wire
from tests.support.commands import written
from tests.support.flow import FIRST, SECOND, at, card, names, phase_names, pool, tiles
from tests.support.window import CTRL, SHIFT, press_button, typing, wait_until

LEVELS = "assets/levels/differentComplexityLevels"


def test_new_study_is_made_from_a_template_and_saved_as_a_folder(studio):
    def fill_in(dialog):
        dialog.designs[StudyDesign.WITHIN].click()
        dialog.qualification.click()
        dialog.languages.setText("d e!")
        press_button(dialog, "OK")
        wait_until(lambda: "Name at least one language" in dialog.task.message.text())
        dialog.languages.setText("de, en")
        press_button(dialog, "OK")
        wait_until(lambda: dialog.study)

    with studio.answering(fill_in):
        studio.choose("File", "New", "Study…")
    assert (studio.codes, studio.level.languages) == ([], ("de", "en"))
    assert "Quali" in phase_names(studio)
    wait_until(lambda: len(studio.editor.thumbnails.items) >= 8, "the thumbnails")
    with studio.answering(studio.folder / "new"):
        studio.key("Ctrl+S")
    assert storage.load(studio.folder / "new") == studio.level
    assert studio.window.windowTitle().startswith("new")


def test_phase_and_level_are_dragged_in_from_the_docks(studio, conf):
    xdo.drop_tool(studio, "Qualify", at(studio, card(studio), -37))
    assert phase_names(studio)[-3:] == ["Quali", "Competition", "FinalScene"]
    source = written(studio.folder / "elsewhere" / "a#1.txt", lamp())
    studio.workbench.opener.open(source.parent)
    view, canvas = studio.docks.levels.list, studio.editor.view
    wait_until(lambda: view.model().rowCount() == 1)
    studio.settle()
    start = view.viewport().mapToGlobal(view.visualRect(view.model().index(0, 0)).center())
    quali = card(studio, "Quali")
    xdo.drag(studio, start, canvas.viewport().mapToGlobal(canvas.to_view(at(studio, quali))))
    wait_until(lambda: names(studio, PoolRef(quali, 0)) == ["a-1.txt"])
    xdo.park(studio)
    studio.key("Ctrl+S")
    assert (conf / LEVELS / "a-1.txt").read_bytes() == source.read_bytes()


def test_tiles_pools_and_phases_are_moved_and_copied_by_dragging(studio, conf):
    levels, before = pool(studio, 1), names(studio, pool(studio, 1))
    studio.drag(at(studio, tiles(studio, levels)[0]), at(studio, tiles(studio, levels)[3], 30))
    assert names(studio, levels) == [*before[1:], before[0]]
    studio.key("Alt+Up")
    assert names(studio, levels)[2] == before[0]
    studio.drag(at(studio, levels), at(studio, pool(studio, 0)))
    assert card(studio).find(studio.level).pools == ("tasks_plain", "instructions")
    studio.drag(at(studio, pool(studio, 0)), at(studio, card(studio, group=SECOND)), modifiers=CTRL)
    assert card(studio, group=SECOND).find(studio.level).pools[0] == "tasks_plain"
    assert "share it" in studio.docks.properties.note.text()
    studio.choose("Study", "Separate Pool")
    assert card(studio, group=SECOND).find(studio.level).pools[0] == "tasks_plain_camouflaged"
    studio.drag(at(studio, card(studio)), at(studio, ConsentRef(FIRST)))
    assert (phase_names(studio)[0], studio.codes) == ("Competition", ["bad-phase"])
    assert set(studio.layer("problems")) == {card(studio)}
    studio.key("F8")
    table = studio.docks.problems.table
    assert table.item(0, PLACE).text() == "Tasks of plain"
    studio.click_item(table, table.model().index(0, QUICK_FIX))
    assert (studio.codes, studio.layer("problems")) == ([], {})


def test_slide_that_is_put_among_shuffled_levels_gets_a_pool_of_its_own(studio, conf):
    studio.place("Slide", at(studio, tiles(studio, pool(studio, 1))[3], 30))
    assert (names(studio, pool(studio, 2)), studio.codes) == (["slide.txt"], [])


def test_renames_reach_all_that_refers_to_them(studio, conf):
    studio.click(at(studio, pool(studio, 0)))
    studio.set_field("Name", "intro")
    studio.click(at(studio, tiles(studio, pool(studio, 0))[0]))
    studio.set_field("Name", "hello.txt")
    studio.click(at(studio, tiles(studio, pool(studio, 1))[0]))
    studio.set_field("Name", "low/first.txt")
    studio.key("Ctrl+S")
    saved = storage.load(conf)
    assert review(saved).problems == []
    assert {g.phase_named("Competition").pools[0] for g in saved.groups.values()} == {"intro"}
    assert (saved.names("info"), saved.names("level")[0]) == (["hello.txt"], "low/first.txt")
    old, new = (conf / LEVELS / "low" / name for name in ("first.txt", "one.txt"))
    old.rename(new)
    studio.docks.levels.renamed.emit(old, new)
    assert names(studio, pool(studio, 1))[0] == "one.txt"


def test_rules_are_set_in_properties_beside_the_games_default(studio, conf):
    studio.click(at(studio, FIRST))
    remark = studio.docks.properties.remarks["Wrong answer"]
    assert not remark.isVisible()
    studio.set_field("Wrong answer", "-25")
    assert (remark.isVisible(), remark.full_text) == (True, "Default: -10")
    studio.set_field("Pause after (s)", "600")
    assert (FIRST.find(studio.level).rules["scoreValues.wrongSolution"], studio.codes) == (-25, [])
    assert FileRef("special", "pause/pause.txt") in studio.editor.flow.rects()


def test_assets_folder_is_set_in_properties_and_filled_by_a_save(studio, conf):
    studio.set_field("Assets folder", "conf/mine")
    edited = studio.level
    studio.key("Ctrl+S")
    assert (storage.load(conf), studio.level, studio.codes) == (edited, edited, [])
    assert (conf / "mine" / "consent_en.html").exists()


@pytest.mark.parametrize(
    ("changes", "start"),
    [
        ({"groups.a.phases.2": GONE}, "A group's last phase must be End, or a Skill test with"),
        ({"groups.a.Competition.timeLimit": 1}, "Time limit (s): This must be a number"),
        ({"groups.a.ctr": GONE}, "Head start: This key is missing."),
        ({"gamerules.r.timeLimit": {"after": 9}}, "Whole session: This lacks 'Limit counts from'"),
        ({"gamerules.r.x: y": 1}, "'x: y': The game ignores this key."),
        ({"pools.tasks.amount": 3}, "Amount: A number must be"),
    ],
)
def test_problem_is_worded_with_the_windows_labels(changes, start):
    [problem] = in_flow(study := changed(changes), review(study).problems)
    assert problem.message.startswith(start)


def test_no_problem_shows_a_json_path_or_the_files_name_for_a_phase():
    jargon = re.compile(
        r"`|\[\d|(groups|gamerules)\.\w|\b(Quali|Competition|FinalScene|GameIntro|Alternative)\b"
    )
    for _, changes in (*FIXABLE, *UNFIXABLE, *HARMLESS):
        for problem in in_flow(study := changed(changes), review(study).problems):
            label = problem.quick_fix.label if problem.quick_fix else ""
            assert not jargon.search(f"{problem.place} {problem.message} {label}")


def test_levels_are_added_with_their_twins_and_the_balance_follows(studio, conf):
    for name in ("a", "b", "a-covert", "b-covert"):
        written(studio.folder / "twins" / f"{name}.txt", lamp(state="random"))

    def choose(dialog):
        dialog.setDirectory(str(studio.folder / "twins"))
        typing('"a.txt" "b.txt"')(dialog)

    with studio.answering(choose):
        studio.choose("Study", "Add Levels with Twins…")
    assert names(studio, pool(studio, 2)) == ["a.txt", "a-covert.txt", "b.txt", "b-covert.txt"]
    studio.click(at(studio, pool(studio, 1)))
    studio.choose("Study", "Counterbalance Twins")
    assert pool(studio, 1).find(studio.level).groups == ("plain", "camouflaged")
    studio.key("Ctrl+2")
    summary, levels = studio.editor.balance.summary, studio.editor.balance.levels
    assert [summary.item(0, column).text() for column in range(2)] == ["6", "4"]
    assert levels.verticalHeaderItem(11).text() == "b.txt"
    cells = [levels.item(11, column).text() for column in range(levels.columnCount())]
    assert cells == ["50%", "50%", "5.5", "", "", "", "", "25%", "25%"]
    studio.key("Ctrl+Z", "Ctrl+Z")
    assert summary.item(0, 0).text() == "4"


def test_filtered_tiles_are_pasted_into_another_study_with_their_files(studio, conf):
    studio.key("Ctrl+F")
    studio.type("gatekeeper")
    studio.key("F3", "Ctrl+A", "Ctrl+C")
    first = studio.level
    other = new_study([], TemplateOptions())
    clash = {f"{LEVELS}/tasks/gatekeeper.txt": lamp().encode()}
    storage.save_copy(other.with_files(clash), studio.folder / "other")
    studio.workbench.opener.open(studio.folder / "other")
    studio.settle()
    studio.key("Ctrl+V")
    assert names(studio, pool(studio, 2)) == ["gatekeeper_2.txt", "gatekeeper-camouflaged.txt"]
    assert studio.level.level("tasks/gatekeeper_2.txt") == first.level("tasks/gatekeeper.txt")


def test_slide_is_written_in_each_language_and_moved_on_its_preview(studio, conf):
    studio.double_click(at(studio, tiles(studio, pool(studio, 0))[0]))
    studio.start_typing("DE", "Guten Tag")
    assert (studio.layer("page")[0][0].text, len(studio.steps)) == ("Guten Tag", 1)
    studio.drag((640, 120), (540, 60))
    studio.place("Text", (640, 690))
    blocks = studio.level.slide("info", "instructions.txt").blocks
    assert (blocks[0].x, blocks[0].y, blocks[0].text("en")) == (540, 30, "Your tasks")
    assert set(studio.codes) == {"under-controls"}
    studio.key("Esc")
    assert len(studio.layer("problems")) == 2
    studio.key("F8", "F3", "Del")
    assert (len(studio.level.slide("info", "instructions.txt").blocks), studio.codes) == (2, [])


def test_text_box_of_a_level_has_a_field_for_each_language(studio, conf):
    tile = tiles(studio, pool(studio, 1))[0]
    name = tile.find(studio.level).name
    studio.double_click(at(studio, tile))
    studio.place("Text", (640, 40))
    studio.start_typing("DE", "Achtung:")
    assert "colon" in studio.toast
    assert ("EN:Text", "DE:Achtung") in [
        e.fields for e in studio.level.level(name).elements.values()
    ]
    assert studio.layer("page")["circuit"]
    studio.choose("Study", "Open Level in a Tab")
    assert "Save the study first" in studio.toast
    studio.key("Ctrl+S")
    studio.choose("Study", "Open Level in a Tab")
    studio.click((640, 40))
    studio.start_typing("EN", "Mind")
    assert ("EN:Mind", "DE:Achtung") in [e.fields for e in studio.level.elements.values()]


def test_consent_text_is_written_in_a_dialog(studio, conf):
    def write(dialog):
        dialog.sources["de"].selectAll()
        dialog.sources["de"].insertPlainText("<p>Einverstanden?</p>")
        dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.Ok).click()

    before = studio.level
    with studio.answering(write):
        studio.double_click(at(studio, ConsentRef(FIRST)))
    assert studio.level == before.with_files({"assets/consent_de.html": b"<p>Einverstanden?</p>"})


def test_outside_change_joins_unsaved_edits_and_a_clash_is_asked_about(studio, conf):
    studio.set_field("Author", "Me")
    written(conf / LEVELS / "tasks" / "gatekeeper.txt", lamp(wire(1, 9)))
    wait_until(lambda: "unknown-id" in studio.codes)
    assert (studio.level.setting("author"), studio.asked) == ("Me", [])
    assert [t.find(studio.level).name for t in studio.layer("problems")] == ["tasks/gatekeeper.txt"]
    config, page = conf / "gameConfig.json", conf / "assets" / "consent_en.html"
    with studio.answering("Keep Mine"):
        page.write_text("Theirs")
        config.write_bytes(config.read_bytes() + b"\n")
    studio.key("Ctrl+S")
    assert (storage.load(conf).setting("author"), page.read_text()) == ("Me", "Theirs")
    studio.workbench.watcher.stop()
    studio.set_field("Author", "You")
    page.write_text("Later")
    config.write_bytes(config.read_bytes() + b"\n")
    with studio.answering("Replace"):
        studio.key("Ctrl+S")
    assert (storage.load(conf).setting("author"), page.read_text()) == ("You", "Later")


def test_unsaved_study_is_recovered(studio, launch, conf):
    studio.click(at(studio, tiles(studio, pool(studio, 1))[0]))
    studio.click(at(studio, tiles(studio, pool(studio, 1))[1]), modifiers=SHIFT)
    studio.key("Del")
    edited = studio.level
    studio.workbench.abandon()
    later = launch()
    with later.answering("Recover"):
        later.workbench.start()
    assert (later.level, len(later.workbench.workspace.tabs)) == (edited, 1)
    later.key("Ctrl+S")
    assert len(storage.load(conf).pools["tasks_plain"].entries) == 2


def test_study_opens_again_from_the_dock_recent_files_and_the_last_session(studio, launch, conf):
    dock = studio.docks.levels.list
    wait_until(lambda: studio.docks.levels.own.kind_at(conf / "gameConfig.json"))
    studio.key("Ctrl+W")
    studio.click_item(dock, dock.model().index(0, 0))
    assert not studio.window.commands["rename-file"].isEnabled()
    studio.key("Return")
    assert studio.tab.document.name == "mine"
    studio.key("Ctrl+W")
    studio.choose("File", "Open Recent", f"mine  —  {studio.folder}")
    assert studio.tab.document.name == "mine"
    studio.workbench.shut_down()
    later = launch()
    later.workbench.start()
    assert later.level == storage.load(conf)


def test_save_as_copies_the_study_with_its_pictures_and_replaces_no_other(studio, conf):
    written(conf / "assets" / "logo.png", b"picture")
    wait_until(lambda: studio.level.other_files)
    with studio.answering(studio.folder / "copy"):
        studio.key("Ctrl+Shift+S")
    assert (studio.folder / "copy" / "assets" / "logo.png").read_bytes() == b"picture"
    studio.set_field("Author", "Me")
    with studio.answering("OK"):
        assert not studio.workbench.saver._write(studio.tab, conf / "gameConfig.json")
    assert "already holds a study" in studio.asked[-1]
    assert storage.load(conf).setting("author") == ""


def test_closed_study_is_freed(studio, conf):
    studio.key("Ctrl+2", "Ctrl+1")
    studio.double_click(at(studio, tiles(studio, pool(studio, 1))[0]))
    document = weakref.ref(studio.tab.document)
    studio.key("Ctrl+W")
    wait_until(lambda: document() is None, "the document to be freed")


def test_every_handler_has_a_menu_entry(studio, conf):
    for ref in (*tiles(studio, pool(studio, 1))[:1], FIRST):
        studio.editor.select([ref])
        assert set(studio.workbench._handlers()) <= set(studio.window.commands.by_id)


def shake(study, rng, steps):
    """Random edits select only what exists, and every part has distinct fields."""
    for _ in range(steps):
        layout = layout_of(study)
        if not (refs := [ref for ref in layout.rects if not isinstance(ref, ConsentRef)]):
            return
        ref, (x, y) = rng.choice(refs), layout.rects[rng.choice(refs)].centre
        labels = [field.label for field in properties.sheet_of(study, [ref]).fields]
        assert len(labels) == len(set(labels))
        target = layout.target_at((x + rng.uniform(-60, 60), y + rng.uniform(-60, 60)))
        edit, *args = rng.choice(
            [
                (arranging.dragged, (ref,), target, rng.random() < 0.3),
                (arranging.dragged, (ref,), target, False),
                (arranging.shifted, [ref], rng.choice([-1, 1])),
                (arranging.duplicated, [ref]),
                (arranging.removed, [r for r in refs if rng.random() < 0.05]),
                (placing.with_tool, rng.choice(FLOW_TOOLS[1:]).id, target),
            ]
        )
        try:
            done = edit(study, *args)
        except Refusal:
            continue
        study = done.level
        assert set(done.selection or ()) <= layout_of(study).rects.keys(), (done.label, args)


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_keep_the_flow_whole(seed):
    options = TemplateOptions(list(StudyDesign)[seed % 3], qualification=practice_levels())
    shake(new_study([], options), random.Random(seed), 100)


@needs_cases
def test_recorded_studies_are_drawn_and_edited_with_their_problems_placed(app):
    configs = sorted((CASES / "studies").rglob("gameConfig.json"))
    assert configs
    for config in configs:
        study = storage.load(config)
        assert flow_layer(study).keys() >= layout_of(study).rects.keys()
        assert all(problem.place for problem in in_flow(study, review(study).problems))
        shake(study, random.Random(0), 6)
