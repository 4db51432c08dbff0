"""A pack as a document of the studio."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer

from hre_studio.grid.packs import format
from hre_studio.grid.packs.game import open_game
from tests.support import xdo
from tests.support.commands import written
from tests.support.packs import straight, wire_level, write_pack
from tests.support.window import finishing, press_button, wait_until


@pytest.fixture
def packed(studio):
    studio.workbench.opener.open(write_pack(studio.folder))
    studio.settle()
    return studio


def order(studio):
    return ["".join(e.id for e in chapter.levels) for chapter in studio.level.pack.chapters]


def select(studio, key):
    tree = studio.editor.surface
    studio.click_item(tree, tree.indexFromItem(tree.rows[key]))


def on_screen(studio, key, down=0):
    tree = studio.editor.surface
    point = tree.viewport().mapToGlobal(tree.visualItemRect(tree.rows[key]).center())
    point.setY(point.y() + down)
    return point


def test_new_pack_is_filled_saved_elsewhere_and_still_undone(studio):
    level = written(studio.folder / "wires/a.grid.json", wire_level(0))
    studio.choose("File", "New", "Pack")
    studio.set_field("Title", "Mine")
    with studio.answering(level):
        studio.key("Ins")
    studio.set_field("Hints", "2")
    with studio.answering(studio.folder / "mine"):
        studio.key("Ctrl+S")
    game = open_game(studio.folder / "mine.pack.json")
    [entry] = game.pack.entries
    assert (game.pack.title, entry.file, entry.hints) == ("Mine", "wires/a.grid.json", 2)
    assert entry.puzzle == game.levels["a"].puzzle
    studio.key("F3", "Ctrl+Z", "Ctrl+Z")
    assert (studio.level.pack.entries[0].hints, studio.codes) == (0, [])


def test_levels_and_chapters_are_ordered_by_dragging(packed):
    xdo.drag(packed, on_screen(packed, "a"), on_screen(packed, "c", 5))
    wait_until(lambda: order(packed) == ["b", "ca"])
    xdo.drag(packed, on_screen(packed, 1), on_screen(packed, 0, -5))
    wait_until(lambda: order(packed) == ["ca", "b"])
    xdo.park(packed)
    assert packed.steps == ["Move 1 level", "Move chapter"]


def test_drag_outlasts_a_redraw_just_after_the_press(packed):
    packed.editor.surface.pressed.connect(lambda: QTimer.singleShot(0, packed.editor.redraw))
    xdo.drag(packed, on_screen(packed, "a"), on_screen(packed, "c", 5))
    wait_until(lambda: order(packed) == ["b", "ca"])
    xdo.park(packed)


def test_level_is_dropped_from_the_levels_dock(packed):
    written(packed.folder / "more/d.grid.json", wire_level(3))
    packed.workbench.opener.open(packed.folder / "more")
    view = packed.docks.levels.list
    wait_until(lambda: view.model().rowCount() == 1)
    packed.settle()
    start = view.viewport().mapToGlobal(view.visualRect(view.model().index(0, 0)).center())
    xdo.drag(packed, start, on_screen(packed, "b", -5))
    wait_until(lambda: order(packed) == ["adb", "c"])
    xdo.park(packed)
    assert packed.editor.selection
    packed.key("Esc")
    assert not packed.editor.selection


def test_keys_move_a_level_across_chapters_and_remove_it(packed):
    select(packed, "b")
    orders = []
    for key in ("Alt+Down", "Alt+Down", "Alt+Down", "Alt+Up", "Alt+Up", "Alt+Up", "Del"):
        packed.key(key)
        orders.append("|".join(order(packed)))
    assert orders == ["a|bc", "a|cb", "a|cb", "a|bc", "ab|c", "ba|c", "a|c"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("other.json", "{}", "no grid level"),
        ("torn.grid.json", "{", "cannot be added"),
        ("a.grid.json", wire_level(0), "in the pack already"),
    ],
)
def test_what_is_no_new_grid_level_is_refused_with_the_cause(packed, name, content, cause):
    with packed.answering(written(packed.folder / name, content)):
        packed.key("Ins")
    assert (cause in packed.toast, packed.steps) == (True, [])


def test_each_problem_of_the_pack_has_a_quick_fix_that_removes_it(packed):
    packed.key("Ctrl+S")
    for key, field, value in [
        ("a", "Hints", "9"),
        ("a", "Waits for", "2. Wire B"),
        (1, "Stars", "50"),
    ]:
        select(packed, key)
        packed.set_field(field, value)
    (packed.folder / "b.grid.json").rename(packed.folder / "renamed.grid.json")
    wait_until(lambda: "moved-level" in packed.codes)
    assert set(packed.codes) == {"moved-level", "too-many-hints", "never-unlocked"}
    for _ in range(6):
        if packed.codes:
            packed.key("F8", "Shift+F8")
    assert packed.codes == []
    assert packed.level.pack.entry("b").file == "renamed.grid.json"


def test_rows_and_the_parts_panel_say_where_a_part_first_appears(packed):
    written(packed.folder / "b.grid.json", wire_level(1, "Wire B", stock={"power": 0}))
    rows, parts = lambda: packed.editor.surface.rows, packed.editor.panel
    wait_until(lambda: "Bridge" in rows()["b"].text(4))
    assert [rows()["a"].text(n) for n in (1, 4)] == ["3 cells, 9 ticks", "Wire, Power, Emitter"]
    packed.click_item(parts, parts.model().index(3, 0))
    assert (parts.topLevelItem(3).text(1), packed.editor.selection) == ("2. Wire B", {"b"})


def test_f6_plays_the_pack_with_its_unsaved_edits_and_goes_back(packed):
    select(packed, "b")
    packed.key("Alt+Up", "F6", "Return")
    assert packed.editor.screen.title.full_text == "Wire B"
    packed.win_grid(straight(1))
    packed.key("F6")
    assert order(packed) == ["ba", "c"]


def test_f6_and_publish_take_the_unsaved_edits_of_a_level_in_another_tab(packed, tmp_path):
    pack = packed.editor.document.path
    packed.workbench.opener.open(open_game(pack).levels["a"].path)
    packed.settle()
    document = packed.editor.document
    document.commit("Set title", replace(document.level, title="Not saved"))
    packed.workbench.opener.open(pack)
    packed.settle()

    def answer(dialog):
        press_button(dialog, "Publish…")
        assert f"unsaved edits of {document.name}. Save them" in finishing(dialog)
        press_button(dialog, "Close")

    with packed.answering(answer, tmp_path / "game.html"):
        packed.choose("File", "Publish for the Web…")
    assert "Not saved" in (tmp_path / "game.html").read_text("utf-8")
    packed.key("F6", "Return")
    assert packed.editor.screen.title.full_text == "Not saved"


def test_unsaved_pack_is_recovered_with_its_folder(launch):
    first = launch()
    first.workbench.opener.open(path := write_pack(first.folder))
    first.set_field("Author", "Zoë")
    first.workbench.abandon()
    later = launch()
    with later.answering("Recover"):
        later.workbench.start()
    assert later.codes == []
    later.key("Ctrl+S")
    assert format.load(path).author == "Zoë"
