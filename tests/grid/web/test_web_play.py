"""The published page, played with a mouse, keys and fingers."""

import json
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hre_studio.core.bundled import LEVELS
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model.level import Cell, Channel, Module, Toggle
from hre_studio.grid.packs import results_file, rules
from hre_studio.grid.packs.game import open_game
from hre_studio.grid.packs.solution_code import read_code
from tests.support.commands import call, call_json, written
from tests.support.grids import cell, content_of, random_board
from tests.support.results import selection_of
from tests.support.streams import level_of, steps, stream_content
from tests.support.web import DESKTOP, PHONE, WebPlayer, published

expect.set_options(timeout=30_000)
on_both = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
STRAIGHT = (0, 1), (3, 1)
DETOUR = (0, 1), (1, 1), (1, 0), (2, 0), (2, 1), (3, 1)
MARKUP = '</script><img src="x" onerror="alert(1)"><!-- & {{ 7 }} \u2028'


def gap(channel="green", **members):
    """Two cells of wire are missing between the power and the emitter."""
    ends = cell(0, 1, "power", "E", locked=True), cell(3, 1, "emitter", "W", channel, locked=True)
    wires = cell(1, 1, wires="EW"), cell(2, 1, wires="EW")
    return content_of(*ends, *wires, **{"width": 4, "height": 3, "pattern": [[channel]]} | members)


@pytest.fixture
def publish(tmp_path):
    """Publishes levels, given by id, as a pack. It is always the same pack and the same file."""

    def write(levels, entries=None, **members):
        listed = []
        for id_, content in levels.items():
            written(tmp_path / f"{id_}.grid.json", json.dumps(content))
            listed.append({"id": id_, "file": f"{id_}.grid.json"} | (entries or {}).get(id_, {}))
        pack = {"format": "hre-pack", "version": 1, "id": "test", "title": "Test"}
        pack |= {"chapters": [{"levels": listed}]} | members
        file = written(tmp_path / "test.pack.json", json.dumps(pack))
        return published(file, tmp_path / "game.html")

    return write


def card(player, level):
    return player.page.locator(f'[data-level="{level}"]')


def stars(player, level):
    return int(card(player, level).locator(".stars").get_attribute("aria-label")[0])


def score_table(player):
    rows = player.dialog.locator("tbody tr").all_inner_texts()
    return {name: list(map(int, figures)) for name, *figures in map(str.split, rows)}


def saved_results(player):
    with player.page.expect_download() as download:
        player.press("Save the file")
    assert download.value.suggested_filename.endswith(".results.json")
    return results_file.load(download.value.path())


@on_both
def test_from_the_picker_through_a_loss_to_a_win_and_the_next_level(device, new_player, publish):
    page = publish({"a": gap(), "b": gap("red", title="Second")}, skips=0)
    player = new_player(
        device, reduced_motion="reduce" if device is PHONE else "no-preference"
    ).open(page)
    assert "Solve 1 more level" in card(player, "b").inner_text()
    card(player, "b").click(force=True)
    player.press("Play")
    player.skip_guide().press("Run")
    expect(player.page.locator(".loss")).to_contain_text("Stalled at tick 1")
    player.drag(*STRAIGHT)
    player.press("Run")
    expect(player.dialog).to_contain_text("Solved!")
    assert score_table(player) == {"Cells": [2, 2, 2], "Ticks": [9, 9, 9], "Channels": [0, 0, 0]}
    player.press("Next")
    assert player.page.locator("h1").inner_text() == "Second"
    assert not player.page.locator("dialog[open]").count()
    player.press("Levels")
    assert (stars(player, "a"), stars(player, "b")) == (3, 0)
    player.page.go_back()
    expect(player.page.locator("h1")).to_have_text("Second")


@on_both
def test_every_part_can_be_built_and_undone(device, new_player, publish):
    cells = {
        (0, 0): Cell(Module.POWER, "ES", rotator=Channel.PINK),
        (1, 0): Cell(Module.AND, "W", outputs="NS"),
        (2, 0): Cell(Module.EMITTER, "", Channel.WHITE, toggle=Toggle(Channel.BLUE, False)),
        (0, 1): Cell(Module.RECEIVER, "", Channel.RED),
        (1, 1): Cell(Module.BRIDGE),
        (2, 1): Cell(Module.OR, outputs="E"),
    }
    player = new_player(device).open(publish({"a": content_of(width=3, height=2, pattern=[])}))
    player.skip_guide().build(cells)
    assert player.cells("a") == cells
    player.press("Menu", "Clear the board")
    assert player.cells("a") == {}
    player.press("Undo")
    assert player.cells("a") == cells
    player.press("Redo")
    assert player.cells("a") == {}


@on_both
def test_locks_and_stock_hold_against_every_tool(device, new_player, publish):
    level = gap(stock={"bridge": 1, "or": 0})
    level["cells"].append(cell(1, 2, locked=True))
    player = new_player(device).open(publish({"a": level})).skip_guide()
    assert not player.tool("or").count()
    player.take("bridge")
    player.tap((1, 2))
    assert player.status == "A wall is in the way."
    player.tap((2, 0))
    assert player.tool("bridge").get_attribute("aria-label") == "Bridge, 0 left"
    player.carry("bridge", (1, 0))
    assert player.status == "No bridge is left."
    player.take("move")
    player.drag((2, 0), (3, 0), (3, 1))
    assert player.status == "Locked cells belong to the puzzle."
    player.drag((2, 0), (3, 0))
    player.tap((3, 0))
    player.tap((0, 0))
    player.take("wire")
    player.drag((0, 1), (2, 1), (2, 2), (1, 2))
    player.take("eraser")
    player.drag((0, 1), (1, 1))
    assert player.cells("a") == {
        (0, 0): Cell(Module.BRIDGE),
        (2, 1): Cell(wires="S"),
        (2, 2): Cell(wires="N"),
    }


def test_going_back_shortens_a_wire_and_escape_or_the_right_button_takes_it_away(player, publish):
    player.open(publish({"a": gap()})).skip_guide().drag((0, 0), (3, 0), (1, 0))
    assert player.cells("a") == {(0, 0): Cell(wires="E"), (1, 0): Cell(wires="W")}
    player.drag((0, 0), button="right")
    mouse, (start, end) = player.page.mouse, player.points((0, 2), (3, 2))
    mouse.move(*start)
    mouse.down()
    mouse.move(*end)
    player.keys("Escape")
    mouse.up()
    assert player.cells("a") == {}


def test_level_is_won_with_keys_alone(player, publish):
    level = gap("red")
    level["cells"][1]["locked"] = False
    player.open(publish({"a": level, "b": gap()}))
    player.keys("Tab", "Tab", "Tab", "Enter", "Escape", "ArrowDown")
    assert "Column 1, row 2: power, wired right, locked" in player.page.content()
    player.keys(*["Shift+ArrowRight"] * 3, "Shift+ArrowUp", "Control+z", "ArrowDown")
    player.keys("m", "Enter", "f")
    loss = player.page.locator(".loss")
    expect(loss).to_contain_text("Line 1 of round 1 has 1 red missing, 1 green too many.")
    shown = [each.get_attribute("aria-label") for each in loss.get_by_role("img").all()]
    assert shown == ["1 red", "1 green"]
    player.keys("Enter", "2", "Escape", "f")
    expect(player.dialog).to_contain_text("Solved!")
    player.keys("Enter")
    assert player.page.url.endswith("#b")


def test_steps_and_the_timeline_move_through_the_run(player, publish):
    player.open(publish({"a": gap()})).skip_guide().drag(*STRAIGHT)
    announced = player.page.locator(".play > [aria-live]")
    player.press("Step", "Step", "Step", "Step back")
    expect(announced).to_have_text("Tick 2, a signal tick. Emitted: nothing. Queue: nothing.")
    player.keys("l")
    assert player.dialog.locator("tbody tr").count() == 9
    player.press("Go to tick 5")
    expect(announced).to_have_text("Tick 5, a power tick. Emitted: 1 green. Queue: 1 green.")
    expect(player.page.locator(".goal")).to_contain_text("Round 4 of 5")
    player.press("Reset")
    expect(player.page.locator(".goal")).to_contain_text("Round 1 of 5")


def test_best_win_is_kept_and_can_be_brought_back(player, publish):
    player.open(publish({"a": gap()})).skip_guide().drag(*DETOUR)
    assert player.win() == 2
    player.press("Stay", "Undo")
    player.drag(*STRAIGHT)
    assert player.win() == 3
    assert "A new best" in player.dialog.inner_text()
    player.press("Stay", "Undo")
    player.drag(*DETOUR)
    assert (player.win(), score_table(player)["Cells"]) == (2, [4, 2, 2])
    player.press("Stay", "Menu", "Bring back my best board")
    assert player.cells("a") == own_cells(level_of(gap()))


def test_win_is_called_smallest_only_with_a_proved_par(player, tmp_path):
    level = written(
        tmp_path / "a.grid.json", json.dumps(gap() | {"stock": {"power": 0, "emitter": 0}})
    )
    assert call("publish", level, "-o", tmp_path / "a.html").exit_code == 0
    player.open(tmp_path / "a.html").skip_guide().drag(*DETOUR)
    player.win()
    assert "smallest" not in player.dialog.inner_text()
    player.press("Stay", "Undo")
    player.drag(*STRAIGHT)
    player.win()
    assert "Your board is the smallest possible." in player.dialog.inner_text()


def test_each_part_is_explained_once_by_a_moving_example_and_again_on_request(player, course):
    player.open(course, "01-first-spark")
    names = []
    while player.page.locator("dialog[open]").count():
        names.append(player.dialog.locator("h3").inner_text())
        player.press(re.compile("Next|Got it"))
    assert names[0] == "Wire" and "Emitter" in names and "Toggle" not in names
    assert not player.open(course, "01-first-spark").page.locator("dialog[open]").count()
    player.press("Explain the parts", "Emitter")
    player.page.wait_for_function(
        """() => (window.seen ??= new Set())
            .add(document.querySelector('.example').toDataURL()).size > 2""",
        polling=300,
    )


def test_hints_come_one_at_a_time_up_to_the_packs_limit(player, publish):
    page = publish({"a": gap()}, {"a": {"hints": 5}})
    player.open(page).skip_guide().press("Hint")
    assert "column 2, row 2: wire, wired right and left" in player.status
    player.open(page).press("Hint")
    assert player.status == "You have had all the hints."
    assert (player.stored()["a"]["hints"], player.cells("a")) == (1, {})


@pytest.mark.parametrize("shows_one", [True, False])
def test_hidden_test_is_shown_only_once_it_fails(shows_one, player, publish):
    ends = cell(0, 1, "receiver", "E", "green", locked=True), cell(3, 1, "emitter", "W", "red")
    cells = *ends[:1], ends[1] | {"locked": True}, cell(1, 1, wires="EW"), cell(2, 1, wires="EW")
    tests = steps((17, 17), hidden=True), steps((0, 0), hidden=not shows_one), steps((0, 0))
    level = stream_content(cells, *tests[: 2 + shows_one], width=4, height=3)
    page = publish({"a": level})

    def is_shown():
        return "17" in player.page.locator("body").aria_snapshot()

    player.open(page).skip_guide().keys("l")
    assert not is_shown()
    player.keys("Escape")
    assert "This test was hidden. Step 1 has 17 red missing." in player.lose()
    assert is_shown()
    player.drag(*STRAIGHT)
    player.open(page).press("Run")
    expect(player.dialog).to_contain_text("Solved!")
    assert score_table(player)["Ticks"] == [rules.score(level_of(level)).ticks] * 3
    player.keys("Escape", "l")
    assert not is_shown()


def test_board_and_progress_survive_a_reload_a_rename_and_an_edit(player, publish):
    player.open(publish({"a": gap(), "b": gap("red")}), "a").skip_guide().drag(*STRAIGHT)
    player.win()
    player.page.reload()
    assert player.win() == 3
    player.open(publish({"a": gap("red"), "moved": gap(title="New words")}))
    assert (stars(player, "a"), stars(player, "moved")) == (0, 3)
    player.page.reload()
    assert (stars(player, "a"), stars(player, "moved")) == (0, 3)
    edited = gap()
    edited["cells"] = [*edited["cells"][:3], cell(2, 1, wires="EW", locked=True)]
    player.open(publish({"moved": edited, "b": gap("blue")}))
    assert stars(player, "moved") == 3
    card(player, "moved").click()
    assert player.status == "The level has changed: your board lost 1 cell."
    assert player.stored()["moved"]["best"] is None
    assert player.win() == 3


def test_win_in_another_tab_is_not_written_over(player, publish):
    page = publish({"a": gap()})
    player.open(page).skip_guide()
    other = WebPlayer(player.page.context).open(page)
    player.page.evaluate("addEventListener('storage', e => window.heard = e.newValue)")
    other.drag(*STRAIGHT)
    other.win()
    player.page.wait_for_function("window.heard?.includes('score')", polling=50)
    player.drag((0, 0), (1, 0))
    assert player.stored()["a"]["stars"] == 3


@pytest.mark.parametrize(
    "damage",
    ["{", "null", "7", '{"board": "!", "best": {"score": 1}, "attempts": [0], "runs": -1}'],
)
def test_damaged_storage_is_left_out(damage, player, publish):
    page = publish({"a": gap(), "b": gap("red")})
    keys = ["level:a", "player", "parts"]
    fill = "([keys, v]) => keys.forEach(k => localStorage['hre-studio:pack:test:' + k] = v)"
    player.open(page).page.evaluate(fill, [keys, damage])
    player.open(page, "a").skip_guide().drag(*STRAIGHT)
    player.win()
    player.press("Stay", "Menu", "Save My Results")
    assert saved_results(player).levels[0].runs == 1


def test_game_plays_in_a_frame_without_storage(player, publish, tmp_path):
    publish({"a": gap(), "b": gap("red")}, skips=0)
    style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0"
    host = f'<iframe sandbox="allow-scripts" src="game.html" style="{style}"></iframe>'
    player.page.goto(written(tmp_path / "host.html", host).as_uri())
    frame = player.page.frame_locator("iframe")
    expect(frame.locator(".picker")).to_contain_text("This browser keeps nothing")
    frame.get_by_role("button", name="Play", exact=True).click()
    frame.get_by_role("button", name="Close").click()
    player.keys("ArrowDown", *["Shift+ArrowRight"] * 3, "f")
    frame.get_by_role("button", name="Next").click()
    expect(frame.locator("h1")).to_have_text("b")


def test_results_file_and_code_hold_what_was_played(new_player, publish, tmp_path):
    player = new_player(permissions=["clipboard-read"])
    player.open(publish({"a": gap(), "b": gap("red")}, {"a": {"hints": 1}}), "a").skip_guide()
    player.lose()
    player.press("Hint")
    player.drag(*STRAIGHT)
    player.win()
    player.press("Copy code", "Copy")
    level = open_game(tmp_path / "test.pack.json").levels["a"]
    won = own_cells(level.level)
    code = player.page.evaluate("navigator.clipboard.readText()")
    assert read_code(code) == ("a", level.puzzle, won)
    player.press("Close", "Stay", "Undo", "Levels", "Save My Results")
    player.dialog.get_by_label("Your name").fill("Zoë ")
    shown = player.dialog.get_by_label("The file's text").input_value()
    results = saved_results(player)
    assert results.levels == results_file.from_bytes(shown.encode()).levels
    judged = selection_of(written(tmp_path / "sent.results.json", shown), codes=(code,)).rows
    assert [(row.level, row.outcome, row.stars) for row in judged] == [("a", "solved", 3)] * 2
    assert (results.pack, results.title, results.name) == ("test", "Test", "Zoë")
    [played] = results.levels
    assert (played.id, played.puzzle, played.board, played.best) == ("a", level.puzzle, {}, won)
    assert (played.runs, played.hints, [each.board for each in played.attempts]) == (
        2,
        1,
        [{}, won],
    )
    assert 0 <= played.attempts[0].seconds <= played.attempts[1].seconds <= played.seconds
    player.page.reload()
    player.press("Save My Results")
    assert saved_results(player).player == results.player
    file = written(tmp_path / "back" / "mine.results.json", shown)
    _, judged = call_json("results", file, "--levels", tmp_path / "test.pack.json")
    assert [play["outcome"] for play in judged["plays"]] == ["solved"]


def test_designers_words_stay_text(player, publish):
    level = gap(title=MARKUP, hint=MARKUP, version=2, notes=[{"x": 0, "y": 1, "text": MARKUP}])
    chapter = {"title": MARKUP, "text": MARKUP}
    chapter["levels"] = [{"id": id_, "file": f"{id_}.grid.json"} for id_ in "ab"]
    page = publish({"a": level, "b": gap("red")}, title=MARKUP, author=MARKUP, chapters=[chapter])
    assert player.open(page).page.locator("main").text_content().count(MARKUP) == 5
    assert player.page.title().startswith(MARKUP[:20])
    player.open(page, "a").skip_guide().tap((0, 1))
    assert player.page.locator("main").text_content().count(MARKUP) == 4
    assert not player.page.locator("img").count()


def test_two_fingers_zoom_a_large_board_and_draw_nothing(new_player, publish):
    player = new_player(PHONE).open(publish({"a": content_of(width=32, height=32, pattern=[])}))
    (x, y), (far, _) = player.skip_guide().points((16, 16), (24, 16))
    player.touch([(x - 20, y)], [(x - 20, y), (x + 20, y)], [(x - 80, y), (x + 80, y)])
    assert player.cells("a") == {}
    player.slide([(x, y), (far, y)])
    assert 2 <= len(player.cells("a")) <= 4
    player.press("Undo", *["Zoom out"] * 5)
    player.drag((0, 31), (1, 31))
    assert list(player.cells("a")) == [(0, 31), (1, 31)]


def test_theme_follows_the_system_until_the_player_chooses(new_player, course):
    player = new_player(color_scheme="light").open(course)
    expect(player.page.locator("body")).to_have_css("background-color", "rgb(221, 225, 232)")
    player.press("Switch theme")
    player.page.reload()
    expect(player.page.locator("body")).to_have_css("background-color", "rgb(18, 20, 25)")


_MISFITS = """() => [...document.querySelectorAll('.play button, .board')].filter(element => {
    const {left, top, right, bottom, width, height} = element.getBoundingClientRect();
    if (!width || element.closest('.tabs')) return false;
    const name = element.ariaLabel || element.textContent;
    const isOutside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    return !name || isOutside || Math.min(width, height) < (element.matches('.board') ? 240 : 32);
}).map(element => element.outerHTML)"""


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (768, 1024), (1280, 720)])
def test_every_control_is_named_in_view_and_large_enough(size, new_player, tmp_path):
    player = new_player(viewport=dict(zip(("width", "height"), size, strict=True)))
    player.open(published(LEVELS, tmp_path / "all.html"))
    assert player.page.evaluate("document.documentElement.scrollWidth") <= size[0]
    for level, each in list(open_game(LEVELS).levels.items())[::9]:
        player.page.evaluate("id => { location.hash = id }", level)
        expect(player.page.locator("h1")).to_have_text(each.title)
        assert player.page.evaluate(_MISFITS) == [], level


@on_both
def test_monkey_breaks_nothing_and_leaves_lawful_boards(device, new_player, publish, tmp_path):
    rng = random.Random("has_touch" in device)
    sandbox = random_board(rng, 12, 12) | {"pattern": [], "stock": {"power": 60, "toggle": 40}}
    stream = json.loads(Path(max(LEVELS.glob("stream/*"))).read_bytes())
    page = publish({"a": gap(stock={"emitter": 1, "rotator": 2}), "b": sandbox, "c": stream})
    player, (width, height) = new_player(device), device["viewport"].values()
    arrows = [f"{held}Arrow{way}" for held in ("", "Shift+") for way in ("Up", "Right", "Down")]
    keys = [*"wevpmcboatq037rf.,lh?zx", *arrows, "Enter", "Tab", "Delete", "Control+z", "Control+y"]

    def point():
        return rng.uniform(0, width), rng.uniform(56, height)

    for level in "abc":
        player.open(page, level).skip_guide()
        for _ in range(40):
            roll = rng.random()
            if roll < 0.45:
                player.keys(rng.choice(keys))
            elif roll < 0.9:
                player.slide([point() for _ in range(rng.choice((1, 1, 3)))])
            else:
                player.keys("Escape")
    player.open(page).press("Save My Results")
    levels, played = open_game(tmp_path / "test.pack.json").levels, saved_results(player).levels
    assert len(played) == 3 and any(each.board for each in played)
    for each in played:
        for board in (each.board, *(attempt.board for attempt in each.attempts)):
            assert not rules.with_exact_board(levels[each.id].level, board).over_stock


def test_win_names_only_the_score_that_misses_par(new_player, publish):
    player = new_player(DESKTOP).open(publish({"a": gap()}))
    player.skip_guide().build({(1, 1): Cell(Module.EMITTER, "W", Channel.GREEN)})
    player.win()
    expect(player.dialog).to_contain_text("Reach par in channels for another star.")


_PIXEL = """(canvas, [x, y]) => {
    const {left, top} = canvas.getBoundingClientRect();
    return [...canvas.getContext('2d').getImageData(x - left, y - top, 1, 1).data];
}"""


def test_wire_stops_short_of_a_module_that_it_does_not_join(player, publish):
    wires = [cell(0, y, wires="E", locked=True) for y in (0, 1)]
    joined, apart = cell(1, 0, "power", "W", locked=True), cell(1, 1, "power", "E", locked=True)
    level = content_of(*wires, joined, apart, width=3, height=2)
    player.open(publish({"a": level}), "a").skip_guide()
    (x, first), (_, second) = player.points((0, 0), (0, 1))
    size = second - first
    middle, *edges = (
        player.page.locator(".board").evaluate(_PIXEL, [x + share * size, y])
        for share, y in ((0.1, first), (0.47, first), (0.47, second))
    )
    assert [edge == middle for edge in edges] == [True, False]
