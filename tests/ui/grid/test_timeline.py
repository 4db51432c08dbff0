import json
import random
from itertools import islice

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from hre_studio import grid as grids
from hre_studio.core.bundled import LEVELS
from hre_studio.ui.grid.view.geometry import middle
from tests.support.grids import beacon, cell, random_board, text_of
from tests.support.lanes import click_clue, clue_texts, lane, spot_point, spots
from tests.support.runs import cascade, growing, relay
from tests.support.window import CTRL, typing, wait_until

NAME = "level.grid.json"
PATTERN = [["green"], ["blue"]]


def go_to(studio, tick):
    studio.key("Ctrl+G")
    studio.type(f"{tick}\n")


def summary(studio):
    return studio.docks.timeline.summary.full_text


def play_to_a_stop(studio):
    studio.key(*"]" * 8, "F5")
    wait_until(lambda: not studio.runner.is_playing)
    studio.settle()


@pytest.fixture
def board(studio):
    """Tick 1 emits green, tick 2 blue, tick 3 nothing, and so on."""
    studio.open(text_of(*beacon(), *relay(2, "green", "blue"), pattern=PATTERN), NAME)
    return studio


@pytest.fixture
def faulty(studio):
    """The toggle at 1,2 lets only every other green signal through."""
    gate = cell(1, 2, wires="EW", toggle={"channel": "green", "on": False})
    cells = cell(0, 2, "receiver", "E", "green"), gate, cell(2, 2, "emitter", "W", "blue")
    studio.open(text_of(*beacon(), *cells, pattern=PATTERN), NAME)
    return studio


def test_lanes_show_kind_pattern_emissions_activity_and_queue(board):
    ticks = range(1, 5)
    assert lane(board, "Kind of tick", ticks) == ["P", "S", "S", "P"]
    assert lane(board, "Expected", ticks) == lane(board, "Emitted", ticks) == ["G", "B", "", "G"]
    assert [(s.text, bool(s.outline), s.gauge > 0) for s in spots(board, "blue", ticks)] == [
        ("", False, False),
        ("1", False, True),
        ("", True, False),
        ("", False, False),
    ]
    tip = board.lanes.tip_at(QPointF(spot_point(board, 2, "blue")[1]))
    assert "emits 1" in tip
    assert "1 queued" in tip
    board.command("three lanes")
    assert lane(board, "queue", ticks) == ["1", "", "", "1"]


def test_board_beyond_its_stock_fails_and_why_leads_to_the_cell(studio):
    studio.open(text_of(*beacon(), stock={"emitter": 0}), NAME)
    excess = "The stock allows 0 emitters, and the solution uses 1."
    assert summary(studio).startswith(f"Failed at tick 9. {excess}")
    assert (9, "failed", "error") in studio.runner.timeline.flags
    assert "Failed at tick 9" in studio.window.status.result.text()
    studio.docks["timeline"].bring_forward()
    studio.settle()
    studio.click_on(studio.docks.timeline.buttons["why-verdict"])
    assert clue_texts(studio) == [f"Tick 9: {excess} One is in the green emitter at 1,0."]
    assert studio.editor.selection == {(1, 0)}
    studio.key("F8", "Shift+F8")
    assert summary(studio).startswith("Solved at tick 9.")


def test_keys_travel_by_emission_and_by_round(board):
    board.key("F3")
    for key, tick in ((">", 1), (">", 2), ("Alt+Right", 4), ("<", 2), ("Alt+Left", 1)):
        board.key(key)
        assert board.runner.position == tick, key


def test_summary_gives_verdict_repetition_and_outlook(board):
    wanted = "Solved at tick 14. Repeats every 3 ticks from tick 1. The pattern holds for ever."
    assert summary(board) == wanted
    assert (14, "solved", "good") in board.runner.timeline.flags


def test_failure_says_what_was_missing_and_too_much(faulty):
    assert "1 blue missing, 1 green too many" in summary(faulty)
    assert spots(faulty, "Emitted", [6])[0].outline == "error"


@pytest.mark.parametrize("seed", range(4))
def test_board_and_timeline_are_never_a_tick_apart(studio, seed):
    rng = random.Random(seed)
    studio.open(json.dumps(random_board(rng, 6, 6)), NAME)
    ticks = [None, *islice(grids.run(studio.level), 40)]
    for _ in range(8):
        tick = rng.randint(2, 20)
        studio.click_on(*spot_point(studio, tick, "Kind of tick"))
        for key, expected in ((".", tick + 1), (",", tick), (",", tick - 1)):
            studio.key(key)
            assert studio.docks.timeline.position.text() == str(expected)
            assert studio.runner.frame.powered == ticks[expected].powered
            assert lane(studio, "Kind of tick", [expected]) == [ticks[expected].kind[0].upper()]


def test_playhead_is_dragged(board):
    widget, start = spot_point(board, 1, "Kind of tick")
    board.mouse(QTest.mousePress, widget, start)
    for tick in (4, 8):
        board.mouse(QTest.mouseMove, *spot_point(board, tick, "Kind of tick"))
        board.settle()
        assert board.runner.position == tick
    board.mouse(QTest.mouseRelease, widget, start)
    assert board.layer("cells")[1, 2][-1].name == "glow"


def test_travel_to_emissions_power_ticks_rounds_and_the_verdict(board):
    visited = []
    for words in (
        "next emission",
        "next emission",
        "next power",
        "next round",
        "previous emission",
    ):
        board.command(words)
        visited.append(board.runner.position)
    board.click_on(board.docks.timeline.buttons["to-verdict"])
    visited.append(board.runner.position)
    for words in ("previous round", "previous power"):
        board.command(words)
        visited.append(board.runner.position)
    assert visited == [1, 2, 4, 7, 5, 14, 13, 10]


def test_step_after_a_run_neither_skips_nor_repeats(board):
    play_to_a_stop(board)
    assert board.runner.position == 14
    board.key(".")
    assert board.runner.position == 15
    board.key("F5")
    wait_until(lambda: board.runner.position > 100)
    board.key("F5")
    paused = board.runner.position
    board.key(".")
    assert board.runner.position == board.runner.frame.state.tick == paused + 1


def test_slow_ticks_are_animated_unless_that_is_switched_off(studio):
    line = (cell(x, 0, wires="EW") for x in range(1, 7))
    studio.open(text_of(cell(0, 0, "power", "E"), *line, cell(7, 0, "emitter", "W", "green")), NAME)
    studio.key(*"[[[", ".")
    lengths = set()
    while studio.editor.animation.state() == studio.editor.animation.State.Running:
        studio.settle()
        lengths.add(
            sum(len(s[0].lines) for key, s in studio.layer("wires").items() if "live" in key)
        )
    assert max(lengths) == 8
    assert len(lengths) > 2
    studio.choose("Run", "Animate Slow Runs")
    studio.key(",", ".")
    assert len(studio.layer("wires")[0, "live"][0].lines) == 8


def test_board_shows_turned_and_switched_off_cells(studio):
    turning = cell(3, 3, wires="N", rotator={"channel": "green"})
    studio.open(
        text_of(*beacon(), turning, cell(3, 5, wires="N", toggle={"channel": "green"})), NAME
    )
    go_to(studio, 2)
    assert studio.layer("wires")[3, "dark"][0].lines[0][1] == (256, 224)
    assert (5, "off") in studio.layer("wires")


def test_edit_while_paused_keeps_the_playhead_and_marks_the_first_change(board):
    go_to(board, 8)
    board.hover(middle((1, 2)))
    board.key("2")
    assert board.runner.position == 8
    assert lane(board, "red", [8]) == ["1"]
    assert (2, "changed", "warning") in board.runner.timeline.flags
    board.command("changed by the edit")
    assert board.runner.position == 2


def test_failure_leads_to_the_cell_at_fault_in_one_click(faulty):
    faulty.click_on(faulty.docks.timeline.buttons["why-verdict"])
    lead, *rest = clue_texts(faulty)
    assert lead == "Tick 5: The green toggle at 1,2 is one too many. Fixing that wins."
    assert any("1,2 is off" in text for text in rest)
    assert (faulty.runner.position, faulty.editor.selection) == (5, {(1, 2)})


def test_why_leads_back_to_a_power_module_and_each_entry_jumps_there(board):
    go_to(board, 5)
    board.right_click(middle((1, 2)), "Why, or Why Not?")
    texts = clue_texts(board)
    assert "green receiver at 0,2" in texts[0]
    assert "power module at 0,0" in texts[1]
    assert len(board.layer("why")["path"][0].lines) == 2
    click_clue(board, 1)
    assert (board.runner.position, board.editor.selection) == (4, {(1, 0)})


def test_double_click_on_a_lane_asks_why_not(board):
    board.click_on(*spot_point(board, 4, "blue"), action=QTest.mouseDClick)
    assert "green is not active" in clue_texts(board)[0]


def test_breakpoints_stop_the_playing_and_are_searched_both_ways(faulty):
    faulty.click_on(faulty.docks.timeline.buttons["breakpoints"])
    faulty.choose("Break when a channel emits", "Blue")
    play_to_a_stop(faulty)
    assert (faulty.runner.position, faulty.toast) == (2, "Breakpoint: Blue is emitted.")
    faulty.key("F7")
    assert faulty.runner.position == 7
    faulty.right_click(middle((1, 2)), "Break when cell 1,2 switches")
    faulty.key("Shift+F7")
    assert faulty.runner.position == 5


def test_breakpoint_on_a_growing_queue(studio):
    studio.open(grids.dumps(growing()), NAME)
    assert "blue grows by 1" in summary(studio)
    studio.key("F9")
    with studio.answering(typing("1000000")):
        studio.choose("Break when a queue passes a depth", "Blue")
    studio.key("F7")
    assert studio.runner.frame.state.queue[1] == 1_000_001


def test_probe_that_is_removed_and_added_again_shows_the_present_run(board):
    board.right_click(middle((1, 2)), "Probe")
    assert lane(board, "Probe 1,2", range(1, 4)) == ["0", "1", "0"]
    board.right_click(middle((1, 2)), "Probe")
    board.hover(middle((0, 2)))
    board.key("Del")
    board.right_click(middle((1, 2)), "Probe")
    assert lane(board, "Probe 1,2", range(1, 4)) == ["0", "0", "0"]


def test_very_long_history_is_reached_zoomed_and_scrolled(board):
    go_to(board, "1,000,000,000")
    assert board.runner.frame.powered == {(0, 0): "E", (1, 0): "W"}
    tracks = board.lanes
    assert tracks.axis.step_at(tracks.axis.x_of(10**9 + 0.5)) == 10**9
    board.click_on(board.docks.timeline.buttons["timeline-all"])
    assert tracks.axis.span > 10**9
    board.click_on(tracks.viewport(), QPoint(450, 8))
    assert 4e8 < board.runner.position < 6e8
    board.wheel(tracks.viewport(), QPoint(450, 8), 10, CTRL)
    first = tracks.axis.first
    board.wheel(tracks.viewport(), QPoint(450, 8), -1)
    assert tracks.axis.first > first > 0


def test_run_that_does_not_repeat_shows_progress_and_is_cancelled(studio, monkeypatch):
    monkeypatch.setattr("hre_studio.ui.grid.debugging.runner._IDLE_SLICES", 2)
    studio.open(grids.dumps(cascade(12)), NAME)
    go_to(studio, 7)
    studio.key("Ctrl+G")
    QTest.keyClicks(studio.docks.timeline.position, "1000000000\r")
    wait_until(lambda: summary(studio).startswith("Running… tick"))
    studio.click_on(studio.docks.timeline.buttons["stop"])
    assert studio.runner.position == 7
    assert "No repetition in" in summary(studio)


def test_ticks_are_copied_as_a_table_and_exported_as_a_waveform(board):
    with board.answering(typing("2-3")):
        board.choose("Grid", "Copy Ticks as Table…")
    rows = [row.split("\t")[:2] for row in QGuiApplication.clipboard().text().splitlines()]
    assert rows == [["tick", "kind"], ["2", "signal"], ["3", "signal"]]
    with board.answering("OK", board.folder / "run"):
        board.choose("Grid", "Export Waveform (VCD)…")
    assert "blue_queue" in (board.folder / "run.vcd").read_text()
    assert board.toast == "Wrote 14 ticks to run.vcd."


def test_waveform_does_not_replace_a_level(board):
    path = board.editor.document.path
    before = path.read_bytes()

    def choose_the_level(dialog):
        dialog.setOption(dialog.Option.DontConfirmOverwrite)
        typing(str(path))(dialog)

    with board.answering("OK", choose_the_level):
        board.choose("Grid", "Export Waveform (VCD)…")
    assert path.read_bytes() == before
    assert board.toast.startswith(f"{path.name} exists and is no waveform")


def test_furthest_tick_is_shown_whole(studio):
    studio.open((LEVELS / "grid" / "26-clockwork.grid.json").read_bytes(), NAME)
    go_to(studio, 10**12)
    field = studio.docks.timeline.position
    assert field.text() == "1,000,000,000,000"
    assert field.fontMetrics().horizontalAdvance(field.text()) + 10 < field.width()


def test_pattern_scrolls_to_the_expected_line(studio):
    studio.open(text_of(*beacon(), *relay(2, "green", "blue"), pattern=PATTERN * 15), NAME)
    lines = studio.editor.panel.lines
    for tick in 40, 1:
        go_to(studio, tick)
        assert lines.visibleRegion().contains(lines.row_rect(lines.due).center())
        assert (lines.due > 15) == (tick == 40)


def test_ctrl_tab_changes_the_level_from_a_dock_too(board):
    first = board.tab
    board.open(text_of(*beacon()), "other.grid.json")
    go_to(board, 3)
    board.key("Ctrl+Tab")
    assert board.tab is first


def test_quick_scrub_shows_a_frame_on_its_way_and_ends_at_the_last(board):
    shown = []
    board.runner.frame_ready.connect(lambda: shown.append(board.runner.position))
    for tick in 3, 5, 7, 9:
        board.runner.scrub(tick)
    board.settle()
    assert shown == [3, 9]
