import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hre_studio.app import KINDS
from hre_studio.core.bundled import LEVELS
from hre_studio.ui.editor.play_options import Course
from hre_studio.ui.window.actions import plain
from hre_studio.ui.window.menus import SHARED, foreign_commands
from tests.support.circuits import lamp
from tests.support.commands import written
from tests.support.window import CTRL, press_button, type_into, wait_until

DAMAGED_LAYOUTS = {
    "circuit-design": {
        "closed": [1, "nothing"],
        "state": "é",
        "heights": {"toolbox": 10**12, "properties": "tall"},
        "is_folded": None,
    },
}


def test_empty_window_offers_new_and_copies_of_the_bundled_levels(studio):
    welcome = studio.window.welcome
    tiles = welcome.tiles
    studio.workbench.start()
    firsts = {"circuit": "First light", "grid": "First spark", "stream": "Backstage"}
    for tab, course in ((2, "stream"), (1, "grid"), (0, "circuit")):
        studio.click_on(welcome.courses, welcome.courses.tabRect(tab).center())
        count = len(list(LEVELS.glob(f"{course}/*")))
        wait_until(lambda count=count: tiles.model().rowCount(tiles.rootIndex()) == count)
        first = tiles.model().index(0, 0, tiles.rootIndex())
        assert first.data() == firsts[course]
    studio.click_item(tiles, first)
    assert studio.workbench.workspace.bar.tabText(0) == "First light"
    assert studio.level.elements
    assert studio.tab.document.path is None
    studio.key("Ctrl+W")
    studio.click_on(welcome.buttons["starter-grid"])
    assert studio.window.status.result.text().startswith("Solved")


def test_next_start_restores_tabs_views_layout_and_theme(studio, launch, path):
    studio.wheel_at((400, 300), 2)
    camera = studio.editor.view.camera
    studio.open(lamp(), "second.txt")
    studio.key("Ctrl+PgUp")
    studio.choose("View", "Light Theme")
    studio.click_on(studio.docks["levels"].close_button)
    studio.click_on(studio.docks["properties"].float_button)
    studio.window.close()

    later = launch()
    later.workbench.start()
    later.settle()
    assert [tab.document.name for tab in later.workbench.workspace.tabs] == [
        "level.txt",
        "second.txt",
    ]
    assert (later.tab.document.path, later.editor.view.camera) == (path, camera)
    assert later.services.look.theme.name == "light"
    assert later.docks["levels"].isHidden()
    assert later.docks["properties"].isFloating()
    later.activate()
    later.choose("View", "Reset Layout")
    assert later.docks["levels"].isVisible()
    assert not any(dock.isFloating() for dock in later.docks.by_name.values())


def test_closed_dock_comes_back_from_the_menu(studio):
    studio.key("Ctrl+N")
    studio.click_on(studio.docks["toolbox"].close_button)
    studio.choose("View", "Panels", "Toolbox")
    assert studio.docks["toolbox"].isVisible()


@pytest.mark.parametrize(
    "value",
    [None, 7, "\0é", [1, {"path": 3}, "x\0"], {"open": 5, "save": "Ctrl+Nope"}, DAMAGED_LAYOUTS],
)
def test_damaged_settings_do_not_stop_the_start(launch, tmp_path, value):
    keys = "theme", "recent", "tabs", "layout", "geometry", "folder", "shortcuts", "animate"
    keys += ("layouts",)
    settings = {"format": "hre-settings", "version": 1, **dict.fromkeys(keys, value)}
    written(tmp_path / "home" / "settings.json", json.dumps(settings))
    studio = launch()
    studio.workbench.start()
    studio.key("Ctrl+N")
    assert studio.tab.document.name == "Untitled 1"


def test_palette_finds_an_action_by_its_submenu(studio):
    studio.command("new level list")
    assert studio.tab.kind.format.noun == "level list"


def test_palette_takes_a_name_with_its_dots_and_says_when_nothing_matches(studio):
    studio.key("Ctrl+K")
    studio.type("Study…")
    palette = QApplication.activePopupWidget()
    assert "File > New: Study" in [entry.text for entry in palette.shown]
    studio.type("zz")
    studio.key("Return")
    assert [entry.text for entry in palette.shown] == ["Nothing matches"]


def test_palette_finds_every_action_of_the_menus(studio, path):
    commands = studio.window.commands
    studio.key("Ctrl+K")
    offered = {
        entry.text.split(": ")[1]
        for entry in QApplication.activePopupWidget().shown
        if ": " in entry.text
    }
    assert offered == {
        plain(c.text)
        for id_, c in commands.commands.items()
        if commands.top_menu[id_] in (*SHARED, "&Circuit")
        and id_ not in foreign_commands(KINDS, studio.tab.kind)
    }


def test_shortcut_is_rebound_taken_from_its_owner_and_kept(studio, launch):
    def rebind(dialog):
        type_into(dialog.filter, "starter circuit")
        dialog.list.setCurrentItem(dialog.list.itemAt(5, 5))
        QTest.keyClick(dialog.keys, Qt.Key_N, CTRL)
        assert "taken from Blank Circuit Level" in dialog.note.text()
        press_button(dialog, "Close")

    with studio.answering(rebind):
        studio.key("F1")
    later = launch()
    later.key("Ctrl+N")
    assert later.level.elements


@pytest.mark.parametrize("key", ["Ctrl+N", "Ctrl+Shift+N"])
def test_canvas_gets_most_of_a_small_window(studio, key):
    studio.key(key)
    assert (studio.window.width(), studio.window.height()) == (1280, 720)
    assert studio.editor.view.width() >= 780
    assert studio.editor.view.height() >= 400
    assert studio.docks.toolbox.list.verticalScrollBar().maximum() == 0


def test_welcome_page_shows_the_recent_files_that_still_exist(studio):
    gone = studio.open(lamp(), "gone.txt")
    kept = studio.open((LEVELS / "grid" / "05-echo.grid.json").read_text("utf-8"), "e.grid.json")
    gone.unlink()
    studio.key("Ctrl+W")
    studio.workbench.workspace.remove(studio.tab)
    recent = studio.window.welcome.recent
    wait_until(lambda: recent.model().index(0, 0).data() == "Echo\nlevels")
    assert recent.model().rowCount() == 1
    studio.click_item(recent, recent.model().index(0, 0))
    assert studio.tab.document.path == kept
    studio.key("Ctrl+W")
    studio.choose("File", "Open Recent", "Clear List")
    assert not recent.isVisible()


def test_tab_follows_the_title_unless_another_tab_has_it(studio):
    bar, text = studio.workbench.workspace.bar, (LEVELS / "grid" / "05-echo.grid.json").read_bytes()
    studio.open(text, "a.grid.json")
    assert bar.tabText(0) == "Echo"
    studio.open(text, "b.grid.json")
    assert [bar.tabText(0), bar.tabText(1)] == ["a.grid.json", "b.grid.json"]
    studio.set_field("Title", "Q & A")
    assert [bar.tabText(0), bar.tabText(1)] == ["Echo", "Q && A •"]


def test_bundled_grids_are_named_for_their_titles():
    """The player's list takes the titles from the names, without reading each file."""
    for file in LEVELS.glob("grid/*"):
        course = Course("", [file])
        assert course.title_of(0) == json.loads(file.read_bytes())["title"]
        assert course._replace(is_drawn=True).title_of(0) == "Level 1"
    assert Course("", [LEVELS.parent / "01-hard-condition.txt"]).title_of(0) == "Level 1"


def test_run_menu_has_only_the_commands_of_the_kind_in_front(studio):
    def shown():
        ids = "step", "breakpoints", "next-emission", "why-verdict"
        return [id_ for id_ in ids if studio.window.commands[id_].isVisible()]

    studio.command("starter circuit")
    assert shown() == ["step"]
    studio.command("blank level list")
    assert shown() == []
    assert not studio.window.commands.menus["&Go To"].menuAction().isVisible()
    studio.command("starter grid")
    assert len(shown()) == 4
    studio.choose("Run", "Go To", "Next Emission")
    assert studio.runner.position > 0


def test_tabs_of_one_name_show_the_folder_that_tells_them_apart(studio):
    bar = studio.workbench.workspace.bar
    for name in ("x/same/a.txt", "y/same/a.txt", "z/a.txt", "z/b.txt"):
        studio.open(lamp(), name)
    assert list(map(bar.tabText, range(4))) == ["a.txt (x)", "a.txt (y)", "a.txt (z)", "b.txt"]
