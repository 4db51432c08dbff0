import json

import pytest

from hre_studio.study.lists.level_list import EntryKey, PoolKey, VariantKey
from hre_studio.ui.panels.problems import MESSAGE, PLACE, QUICK_FIX
from tests.support import xdo
from tests.support.cases import CASES, needs_cases
from tests.support.circuits import lamp, wire
from tests.support.commands import written
from tests.support.player import Player
from tests.support.window import CTRL, press_button, wait_until

NAME = "levelList.json"
BELOW = "assets/levels/differentComplexityLevels"
SLIDES = "assets/levels/infoPanel"


def entries(*names):
    return [{"name": name, "type": "level"} for name in names]


@pytest.fixture
def listed(studio):
    for name in "abcd":
        written(studio.folder / BELOW / name, lamp())
    written(studio.folder / SLIDES / "intro", "§Label:intro")
    slide = {"name": "intro", "type": "info", "mine": 1}
    pools = {"main": {"levels": [slide, *entries(*"abc")], "note": "keep"}, "spare": {"levels": []}}
    studio.open(json.dumps(pools, indent=2), NAME)
    return studio


def names(studio, pool=0):
    return [leaf.name for leaf in studio.level.pools[pool].leaves()]


def on_screen(studio, key, down=0):
    tree = studio.editor.surface
    point = tree.viewport().mapToGlobal(tree.visualItemRect(tree.rows[key]).center())
    point.setY(point.y() + down)
    return point


def select(studio, key):
    tree = studio.editor.surface
    studio.click_item(tree, tree.indexFromItem(tree.rows[key]))


def drawn(studio):
    view = studio.editor.panel.entries
    return [view.item(row).text() for row in range(view.count())]


@pytest.mark.parametrize(
    ("chosen", "keys"),
    [(EntryKey(0, 1), "Alt+Down"), (PoolKey(0), "Alt+Down"), (EntryKey(0, 1), "Del")],
)
def test_undo_and_redo_bring_back_the_selection_of_their_level(listed, chosen, keys):
    select(listed, chosen)
    listed.key(keys)
    after = listed.editor.selection
    assert after != {chosen}
    listed.key("Ctrl+A", "Ctrl+Z")
    assert listed.editor.selection == {chosen}
    listed.key("Ctrl+Shift+Z")
    assert listed.editor.selection == after


def test_entries_are_reordered_by_dragging_and_slides_and_unknown_keys_stay(listed):
    xdo.drag(listed, on_screen(listed, EntryKey(0, 0)), on_screen(listed, EntryKey(0, 2), 5))
    wait_until(lambda: names(listed) == ["a", "b", "intro", "c"])
    xdo.drag(listed, on_screen(listed, EntryKey(0, 0)), on_screen(listed, PoolKey(1)))
    wait_until(lambda: names(listed, 1) == ["a"])
    xdo.park(listed)
    select(listed, EntryKey(0, 2))
    listed.key("Alt+Up", "Ctrl+S")
    assert json.loads((listed.folder / NAME).read_text())["main"] == {
        "levels": [*entries("b", "c"), {"name": "intro", "type": "info", "mine": 1}],
        "note": "keep",
    }


def test_level_is_added_by_a_drag_from_the_levels_dock(listed):
    listed.workbench.opener.open(listed.folder / BELOW)
    view = listed.docks.levels.list
    wait_until(lambda: view.model().rowCount() == 4)
    listed.settle()
    start = view.viewport().mapToGlobal(view.visualRect(view.model().index(3, 0)).center())
    xdo.drag(listed, start, on_screen(listed, EntryKey(0, 1), -5))
    wait_until(lambda: names(listed) == ["intro", "d", "a", "b", "c"])
    xdo.park(listed)
    assert (view.model().rowCount(), listed.workbench.workspace.bar.count()) == (4, 1)


def test_folder_of_levels_is_added_by_a_drag_from_the_levels_dock(listed):
    for name in "xy":
        written(listed.folder / BELOW / "more" / name, lamp())
    listed.workbench.opener.open(listed.folder / BELOW)
    view = listed.docks.levels.list
    wait_until(lambda: view.model().rowCount() == 5)
    listed.settle()
    start = view.viewport().mapToGlobal(view.visualRect(view.model().index(4, 0)).center())
    xdo.drag(listed, start, on_screen(listed, EntryKey(0, 1), -5))
    wait_until(lambda: names(listed) == ["intro", "more/x", "more/y", "a", "b", "c"])
    xdo.park(listed)


def test_options_are_set_and_the_draw_repeats_by_seed(listed):
    select(listed, PoolKey(0))
    assert drawn(listed) == ["intro", "a", "b", "c"]
    listed.click_on(listed.field("Shuffle"))
    listed.set_field("Amount", "3")
    draws = []
    for seed in "2342":
        listed.click_on(listed.editor.panel.seed_field)
        listed.key("Ctrl+A")
        listed.type(f"{seed}\n")
        draws.append(tuple(drawn(listed)))
    assert draws[0] == draws[3]
    assert ({len(draw) for draw in draws}, len(set(draws)) > 1) == ({3}, True)


def test_groups_give_each_entry_variants_that_can_be_edited(listed):
    select(listed, PoolKey(0))
    listed.set_field("Variant groups", "plain, covert")
    select(listed, VariantKey(0, 1, 1))
    listed.set_field("Name", "d")
    variants = listed.level.pools[0].entries[1].variants
    assert [(v.name, v.group) for v in variants] == [("a", "plain"), ("d", "covert")]
    assert (listed.codes, len(drawn(listed))) == (["bad-amount"], 2)  # Of the empty pool.


def test_level_that_is_dropped_on_a_variant_replaces_only_that(listed):
    select(listed, PoolKey(0))
    listed.set_field("Variant groups", "plain, covert")
    listed.workbench.opener.open(listed.folder / BELOW)
    view = listed.docks.levels.list
    wait_until(lambda: view.model().rowCount() == 4)
    listed.settle()
    start = view.viewport().mapToGlobal(view.visualRect(view.model().index(3, 0)).center())
    xdo.drag(listed, start, on_screen(listed, VariantKey(0, 1, 1)))
    wait_until(lambda: "d" in names(listed))
    xdo.park(listed)
    assert names(listed) == ["intro", "intro", *"adbbcc"]


def test_slides_are_added_by_their_files_and_tutorials_from_the_menu(listed):
    pause = written(listed.folder / "assets/levels/special/pause/rest.txt", "§Label:rest")
    select(listed, PoolKey(1))
    for file in (listed.folder / SLIDES / "intro", pause, listed.folder / BELOW / "a"):
        with listed.answering(file):
            listed.choose("List", "Add Slide…")
    assert "outside the slides' folders" in listed.toast
    listed.choose("List", "Add Covert Tutorial")
    assert [(leaf.type, leaf.name) for leaf in listed.level.pools[1].leaves()] == [
        ("info", "intro"),
        ("special", "pause/rest.txt"),
        ("tutorial", "covert"),
    ]
    assert listed.codes == []


def test_problem_names_its_pool_and_field_in_place_of_the_json_path(listed):
    table = listed.docks.problems.table
    assert table.item(0, PLACE).text() == "pool spare"
    assert table.item(0, MESSAGE).text().startswith("Entries: The pool is empty")


def test_problems_follow_the_files_that_the_list_names(studio):
    level = written(studio.folder / BELOW / "low" / "a", lamp())
    studio.open(json.dumps({"p": {"levels": entries("low/a")}}), NAME)
    for change, codes in (
        (lambda: level.rename(level.with_name("b")), ["missing-level"]),
        (lambda: written(level, lamp(wire(1, 9))), ["unknown-id"]),
        (lambda: written(level, lamp()), []),
        (level.unlink, ["missing-level"]),
    ):
        change()
        wait_until(lambda codes=codes: studio.codes == codes, codes)


def test_list_with_a_bom_opens_and_is_fixed_in_problems(studio):
    written(studio.folder / BELOW / "a", lamp())
    text = json.dumps({"p": {"levels": entries("a")}})
    path = studio.open("\ufeff" + text, NAME)
    assert studio.codes == ["encoding"]
    studio.key("F8")
    table = studio.docks.problems.table
    studio.click_item(table, table.model().index(0, QUICK_FIX))
    studio.key("Ctrl+S")
    assert (studio.codes, path.read_bytes()) == ([], text.encode())


def test_several_selected_pools_are_drawn_as_one_phase(studio):
    studio.open(json.dumps({name: {"levels": entries(name)} for name in "abc"}), NAME)
    select(studio, PoolKey(0))
    tree = studio.editor.surface
    studio.click_item(tree, tree.indexFromItem(tree.rows[PoolKey(2)]), modifiers=CTRL)
    assert drawn(studio) == ["a", "c"]


def test_problems_name_what_a_participant_would_run_into(studio):
    written(studio.folder / BELOW / "a", lamp())
    written(studio.folder / BELOW / "bad", lamp(wire(1, 9)))
    pools = {
        "p": {"levels": entries("A", "gone", "bad"), "amount": 9},
        "g": {"levels": entries("a"), "amount": ["x"]},
    }
    studio.open(json.dumps(pools, indent=1), NAME)
    assert studio.codes == [
        "missing-level",
        "missing-level",
        "bad-amount",
        "bad-group",
        "unknown-id",
    ]
    studio.key("F8")
    assert studio.editor.selection == {EntryKey(0, 0)}
    table = studio.docks.problems.table
    studio.click_item(table, table.model().index(0, QUICK_FIX))
    assert names(studio)[0] == "a"


def test_levels_folder_is_named_in_the_window(studio):
    written(studio.folder / "mine" / "a", lamp())
    studio.open(json.dumps({"p": {"levels": entries("a")}}), NAME)
    assert studio.codes == ["missing-level"]
    with studio.answering(studio.folder / "mine"):
        studio.choose("List", "Choose Levels Folder…")
    assert studio.codes == []


def test_draw_is_played_through_without_its_slides(listed):
    select(listed, PoolKey(0))
    listed.click_on(listed.editor.panel.play_button)
    player = Player(listed.workbench.player)
    for _ in range(3):
        player.win_circuit("1")
        player.key("Ctrl+PgDown")
    assert [caption[:9] for caption in player.captions] == [f"Level {n}\n✓" for n in (1, 2, 3)]


def test_list_is_built_from_nothing(studio):
    level = written(studio.folder / BELOW / "a", lamp())
    studio.command("blank level list")
    with studio.answering(studio.folder / "levelList"):
        studio.key("Ctrl+S")
    studio.choose("List", "Add Pool")
    studio.set_field("Name", "main")
    with studio.answering(level):
        studio.choose("List", "Add Levels…")
    studio.key("Ctrl+S")
    assert json.loads((studio.folder / NAME).read_text())["main"]["levels"] == entries("a")


def test_new_list_proposes_the_games_name_and_a_drop_starts_its_pool(studio):
    written(studio.folder / BELOW / "a", lamp())
    studio.open(lamp())
    studio.command("blank level list")
    with studio.answering(lambda dialog: press_button(dialog, "Save")):
        studio.key("Ctrl+S")
    assert studio.tab.document.path == studio.folder / NAME
    studio.workbench.opener.open(studio.folder / BELOW)
    view, tree = studio.docks.levels.list, studio.editor.surface
    wait_until(lambda: view.model().rowCount() == 1)
    studio.settle()
    start = view.viewport().mapToGlobal(view.visualRect(view.model().index(0, 0)).center())
    xdo.drag(studio, start, tree.mapToGlobal(tree.rect().center()))
    wait_until(lambda: studio.level.pools)
    xdo.park(studio)
    assert (names(studio), studio.steps) == (["a"], ["Add 1 level"])


def test_levels_folder_that_is_chosen_before_the_first_save_is_remembered(studio):
    levels = written(studio.folder / "elsewhere" / "a", lamp()).parent
    studio.command("blank level list")
    with studio.answering(levels):
        studio.choose("List", "Choose Levels Folder…")
    with studio.answering(studio.folder / NAME):
        studio.key("Ctrl+S")
    studio.key("Ctrl+W")
    studio.workbench.opener.open(studio.folder / NAME)
    studio.settle()
    assert studio.editor.check_options == levels


@needs_cases
def test_real_list_opens_and_saves_unchanged(studio):
    data = (CASES / "reversim" / NAME).read_bytes()
    path = studio.open(data, NAME)
    path.unlink()
    studio.key("Ctrl+S")
    assert path.read_bytes() == data


def test_entries_and_pools_are_copied_duplicated_and_filtered(listed):
    select(listed, EntryKey(0, 1))
    tree = listed.editor.surface
    listed.click_item(tree, tree.indexFromItem(tree.rows[EntryKey(0, 3)]), modifiers=CTRL)
    listed.key("Ctrl+C", "Ctrl+D")
    assert names(listed) == ["intro", "a", "b", "c", "a", "c"]
    select(listed, PoolKey(1))
    listed.key("Ctrl+V")
    assert names(listed, 1) == ["a", "c"]
    select(listed, PoolKey(0))
    listed.key("Ctrl+D", "Ctrl+F")
    assert [pool.name for pool in listed.level.pools] == ["main", "main_2", "spare"]
    listed.type("c")
    listed.key("F3", "Ctrl+A", "Del")
    assert [names(listed, at) for at in range(3)] == [["intro", "a", "b", "a"]] * 2 + [["a"]]


def test_levels_are_paired_with_their_twins_and_follow_a_rename(studio):
    for name in ("a.txt", "b.txt", "a-covert.txt"):
        written(studio.folder / BELOW / name, lamp())
    studio.open(json.dumps({"p": {"levels": entries("a.txt", "b.txt")}}), NAME)
    select(studio, PoolKey(0))
    studio.choose("List", "Counterbalance Twins")
    assert "There is no 'b-covert.txt'" in studio.toast
    twin = written(studio.folder / BELOW / "b-covert.txt", lamp())
    studio.choose("List", "Counterbalance Twins")
    studio.docks.levels.renamed.emit(twin, twin.with_name("c.txt"))
    assert names(studio) == ["a.txt", "a-covert.txt", "b.txt", "c.txt"]
