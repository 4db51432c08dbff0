"""The results tab, with real mouse and key events."""

import csv
import sqlite3
import time
from contextlib import closing

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hre_studio import circuit
from hre_studio.study.lists.folder import BESIDE_THE_LIST
from hre_studio.ui.results import editor as editor_module
from tests.results.test_pilot import attempt
from tests.support.commands import written
from tests.support.results import ScriptedStudy, gate_level
from tests.support.window import wait_until

AND, COVERT = gate_level(), gate_level("CovertGate", "or", "and")


@pytest.fixture
def study(tmp_path):
    study = ScriptedStudy(tmp_path / "instance")
    for group, name, level, settings, pause in (
        ("plain", "a.txt", AND, ["11"], 30),
        ("covert", "a-covert.txt", COVERT, ["10", "11"], 0.4),
        ("covert", "a-covert.txt", COVERT, ["01", "00", "10"], 2),
    ):
        player = study.join(level, name, group)
        for setting in settings:
            player.set_to(setting, pause)
            player.confirm()
    study.join(AND, group="plain", debug=True)
    return study


def show(studio, path):
    studio.workbench.opener.open(path)
    studio.settle()
    return studio


@pytest.fixture
def results(studio, study):
    return show(studio, study.write())


def shown(view, key):
    column = [each.key for each in view.table.columns].index(key)
    return [view.model().index(row, column).data() for row in range(view.model().rowCount())]


def plays(studio, key):
    return shown(studio.tab.design.plays.view, key)


def click_heading(studio, view, key):
    header = view.horizontalHeader()
    column = [each.key for each in view.table.columns].index(key)
    middle = header.sectionViewportPosition(column) + header.sectionSize(column) // 2
    studio.click_on(header.viewport(), QPoint(middle, 8))


def turn_to(studio, page):
    tabs = studio.editor.tabs
    studio.click_on(tabs.tabBar(), tabs.tabBar().tabRect(tabs.indexOf(page)).center())
    return page


def double_click(studio, view, row):
    studio.click_item(view, view.model().index(row, 0))
    studio.click_item(view, view.model().index(row, 0), action=QTest.mouseDClick)


def test_plays_sort_and_filter(results):
    view, filters = results.editor.plays.view, results.editor.filters
    summary = "3 plays by 3 participants; 1 debug participant left out."
    assert results.editor.task.message.text() == summary
    for expected in (["0.8", "60.0", ""], ["60.0", "0.8", ""]):
        click_heading(results, view, "seconds")
        assert plays(results, "seconds") == expected
    results.pick(filters.choices["group"], "covert")
    assert plays(results, "participant") == ["2", "3"]
    results.click_on(filters.marks["brute_force"], QPoint(8, 8))
    assert plays(results, "participant") == ["2"]
    results.pick(filters.choices["outcome"], "abandoned")
    assert plays(results, "participant") == []


def test_pseudonyms_and_debug_participants_show_only_when_asked(results, launch):
    results.command("include debug participants")
    assert plays(results, "debug") == ["", "", "", "yes"]
    results.command("show pseudonyms")
    assert plays(results, "participant")[0] == "0".ljust(32, "c")
    results.workbench.shut_down()
    later = launch()
    later.workbench.start()
    later.settle()
    assert plays(later, "participant") == ["1", "2", "3"]


def test_levels_and_phases_follow_the_filters(results):
    levels = turn_to(results, results.editor.levels)
    assert shown(levels.view, "level") == ["a-covert.txt", "a.txt"]
    assert shown(levels.view, "win_rate") == ["50%", "100%"]
    assert shown(levels.view, "designed_obfuscated") == ["1", "0"]
    results.click_on(levels.splits_groups, QPoint(8, 8))
    assert shown(levels.view, "group") == ["covert", "plain"]
    results.pick(results.editor.filters.choices["group"], "covert")
    phases = turn_to(results, results.editor.phases)
    assert shown(phases.view, "reached") == ["2", "2"]


def test_phases_have_the_study_editors_labels_and_exports_the_games_names(studio, study):
    study.join(AND, group="plain", phase="Quali")
    editor = show(studio, study.write()).editor
    click_heading(studio, editor.plays.view, "phase")
    assert plays(studio, "phase") == ["Qualification", "Tasks", "Tasks", "Tasks"]
    assert set(shown(turn_to(studio, editor.phases).view, "phase")) == {
        "Arrived",
        "Qualification",
        "Tasks",
    }
    studio.pick(editor.filters.choices["phase"], "Qualification")
    with studio.answering(studio.folder / "p.csv"):
        studio.command("export plays")
    [row] = csv.DictReader((studio.folder / "p.csv").read_text().splitlines())
    assert row["phase"] == "Quali"


def test_circuit_shows_first_clicks_deception_and_a_wrong_setting(results):
    double_click(results, turn_to(results, results.editor.levels).view, 0)
    page = results.editor.circuit
    layer = page.canvas.scene.layers.get
    assert page.isVisible()
    assert {id_: shapes[-1].text for id_, shapes in layer("findings").items()} == {
        2: "1\xd7 first",
        3: "1\xd7 first",
        4: "75% deceived",
    }
    assert shown(page.wrong, "setting") == ["10", "00", "01"]
    assert "closed" not in layer("elements")[2][0].name
    results.click_item(page.wrong, page.wrong.model().index(0, 0))
    assert ["closed" in layer("elements")[id_][0].name for id_ in (2, 3)] == [True, False]


def test_each_plot_is_drawn_in_the_themes_colours(results):
    page, seen = turn_to(results, results.editor.plots), []
    for index in filter(page.chooser.isTabVisible, range(page.chooser.count())):
        results.click_on(page.chooser, page.chooser.tabRect(index).center())
        image = page.picture.pixmap().toImage()
        assert image not in seen
        assert image.width() <= page.width()
        seen.append(image)
    assert len(seen) == 4
    results.command("light theme")
    assert seen[0].pixelColor(1, 1).name() == "#21252d"
    assert page.picture.pixmap().toImage().pixelColor(1, 1).name() == "#f7f8fa"


def test_double_click_replays_with_the_real_pauses_and_escape_goes_back(results):
    double_click(results, results.editor.plays.view, 1)
    runner, arrivals = results.runner, {}
    assert results.docks["timeline"].isVisible()
    runner.frame_ready.connect(lambda: arrivals.setdefault(runner.position, time.monotonic()))
    began = time.monotonic()
    results.key("F5")
    wait_until(lambda: not runner.is_playing)
    # No move may come early. How late one comes depends on the machine.
    assert all(at - began >= (0.39 if step < 3 else 0.79) for step, at in arrivals.items())
    assert (runner.position, results.layer("elements")[5][0].name) == (4, "bulb-on")
    results.key(",", ",")
    assert results.editor.clock.full_text == "At 0 s of 1 s"
    results.key("Esc")
    assert results.editor is results.tab.design
    assert results.editor.plays.view.chosen[0] == 2


def test_changed_level_is_marked_and_not_replayed(studio, study):
    study.write()
    circuit.save(gate_level("OrGate"), study.folder / "conf" / BESIDE_THE_LIST / "a.txt")
    show(studio, study.path)
    assert plays(studio, "level_file") == ["changed", "ok", "ok"]
    assert "a.txt no longer fits" in studio.editor.notes.full_text
    double_click(studio, studio.editor.plays.view, 0)
    assert "no longer fits" in studio.toast
    assert studio.editor is studio.tab.design


def test_levels_can_be_chosen_for_a_database_of_any_name(studio, study, tmp_path):
    show(studio, written(tmp_path / "far" / "away" / "copy.bak", study.write().read_bytes()))
    assert set(plays(studio, "level_file")) == {"missing"}
    assert "Choose Study or Levels" in studio.editor.notes.text()
    with studio.answering(study.folder / "conf"):
        studio.command("choose study or levels")
    assert plays(studio, "start") == ["00"] * 3
    assert not studio.editor.notes.isVisible()


def test_reload_keeps_numbers_order_and_choice(results, study):
    view = results.editor.plays.view
    click_heading(results, view, "seconds")
    results.click_item(view, view.model().index(1, 0))
    newcomer = study.join(AND, group="plain")
    for table in ("participant", "phase", "event"):
        for row in study.database.rows[table]:
            row[:] = ["0" * 32 if value == newcomer.pseudonym else value for value in row]
    study.write()
    results.key("Ctrl+R")
    assert plays(results, "participant") == ["2", "1", "3", "5"]
    assert view.chosen[0] == 1


def test_chosen_level_stays_chosen_when_more_have_played_it(results, study):
    view = turn_to(results, results.editor.levels).view
    results.click_item(view, view.model().index(1, 0))
    study.join(AND, group="plain")
    study.write()
    results.key("Ctrl+R")
    assert view.chosen[:2] == ("a.txt", 2)


def test_keep_reloading_follows_the_file_and_outlasts_a_fault(results, study, monkeypatch):
    monkeypatch.setattr(editor_module, "FOLLOW_SECONDS", 0.05)
    results.command("keep reloading")
    study.path.unlink()
    wait_until(lambda: "cannot be read" in results.editor.task.message.text())
    assert len(plays(results, "participant")) == 3
    study.join(AND)
    study.write()
    wait_until(lambda: len(plays(results, "participant")) == 4)
    results.command("keep reloading")


def test_window_stays_alive_while_the_file_is_locked_and_stop_ends_the_wait(results, study):
    with closing(sqlite3.connect(study.path, isolation_level=None)) as server:
        server.execute("BEGIN EXCLUSIVE")
        QTest.keyClick(results.editor.plays.view, Qt.Key_R, Qt.ControlModifier)
        wait_until(results.editor.task.stop_button.isVisible)
        results.click_on(results.editor.task.stop_button)
    assert results.editor.task.message.text() == "Stopped."


def test_file_that_is_no_database_says_so(studio, tmp_path):
    show(studio, written(tmp_path / "reversim.db", "<html>404</html>"))
    assert studio.editor.task.message.text().startswith("reversim.db: It is no SQLite database")
    assert not studio.editor.export_button.isEnabled()


def test_exports_hold_what_the_filters_show_and_never_replace_the_database(results, study):
    before = study.path.read_bytes()
    results.pick(results.editor.filters.choices["level"], "a.txt")
    turn_to(results, results.editor.plots)
    for words, name in {
        "export plays": "p.csv",
        "export events": "e.csv",
        "export codebook": "c.csv",
        "export web page": "r.html",
        "export plot": "t.pdf",
    }.items():
        with results.answering(results.folder / name):
            results.command(words)
        assert results.toast == f"Wrote {name}, of the 1 play shown."
    [row] = csv.DictReader((results.folder / "p.csv").read_text().splitlines())
    assert row["level"] == "a.txt"
    assert "Only plays with: level a.txt" in (results.folder / "r.html").read_text("utf-8")
    assert (results.folder / "t.pdf").read_bytes().startswith(b"%PDF")
    with results.answering(results.folder / "new.db", "OK"):
        results.command("export plays")
    assert not (results.folder / "new.db").exists()
    results.key("Ctrl+S", "Ctrl+W")
    assert results.tab is None
    assert study.path.read_bytes() == before


def test_pilot_is_analysed_for_a_folder_and_for_one_level(studio):
    for name, player in (("a.txt", "Ann"), ("a.txt", "Bo"), ("b.txt", "Bo")):
        attempt(studio.home, studio.folder / name, player=player)
    with studio.answering(studio.folder):
        studio.command("results of a folder")
    assert plays(studio, "participant") == ["1", "2", "2"]
    double_click(studio, studio.editor.plays.view, 2)
    assert studio.runner.timeline.last == 4
    studio.click_on(studio.editor.header.buttons["design"])
    assert studio.editor is studio.tab.design
    show(studio, studio.folder / "a.txt")
    studio.command("show results of playtests")
    assert (studio.tab.document.name, plays(studio, "level")) == ("Results of a.txt", ["a.txt"] * 2)


def test_database_without_plays_says_how_to_follow_the_study(studio, tmp_path):
    show(studio, ScriptedStudy(tmp_path / "new").write())
    assert "Keep Reloading" in studio.editor.task.message.text()
