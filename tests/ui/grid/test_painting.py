"""Painting, pasting, recolouring, notes and stock, by mouse and keys."""

import pytest
from PySide6.QtWidgets import QComboBox

from hre_studio import grid as grids
from hre_studio.grid.model.level import WALL, Cell, Toggle
from hre_studio.ui.grid.view.geometry import TOGGLE_AT, middle
from tests.support.grids import beacon, text_of
from tests.support.runs import relay
from tests.support.window import SHIFT, press_button, typing

NAME = "level.grid.json"


def toggle_of(place):
    return middle(place)[0] + TOGGLE_AT[0], middle(place)[1] + TOGGLE_AT[1]


@pytest.fixture
def board(studio):
    cells = *beacon(), *relay(2, "green", "blue", toggle={"channel": "red"})
    studio.open(text_of(*cells, pattern=[["green"], ["blue"]]), NAME)
    return studio


def test_drag_paints_walls_and_modules_in_one_step_each(grid):
    grid.take("Wall")
    grid.drag(middle((2, 0)), middle((2, 3)))
    assert grid.level.cells == {(2, y): WALL for y in range(4)}
    grid.take("Emitter")
    grid.hold(middle((0, 1)), middle((4, 1)))
    assert grid.editor.shown.at((3, 1)).emits == "green"
    assert grid.level.at((3, 1)) == Cell()
    grid.let_go(middle((4, 1)))
    assert [grid.level.at((x, 1)).emits for x in range(5)] == [*["green"] * 2, None, *["green"] * 2]
    assert grid.steps == ["Place wall in 4 cells", "Place emitter in 4 cells"]


def test_first_cell_decides_whether_a_drag_locks_or_unlocks(board):
    board.take("Lock")
    board.click(middle((1, 0)))
    board.drag(middle((0, 0)), middle((1, 0)), middle((0, 0)))
    assert set(board.level.locked_cells) == {(0, 0), (1, 0)}
    board.drag(middle((1, 0)), middle((0, 0)), middle((0, 2)))
    assert not board.level.locked_cells


def test_player_paints_around_locked_cells_until_the_stock_ends(studio):
    studio.open(text_of(*beacon(locked=True), stock={"bridge": 2}), NAME)
    studio.key("F6")
    studio.take("Bridge")
    studio.drag(middle((0, 0)), middle((6, 0)))
    assert [p for p, c in studio.level.cells.items() if c.module == "bridge"] == [(2, 0), (3, 0)]


def test_paste_follows_the_pointer_turns_and_lands_on_a_click(board):
    before = board.level
    board.drag(middle((0, 0)), middle((1, 0)), modifiers=SHIFT)
    board.key("Ctrl+C", "Ctrl+V")
    board.hover(middle((4, 4)))
    assert set(board.editor.shown.cells) - set(before.cells) == {(4, 4), (5, 4)}
    board.key("R")
    shown = board.editor.shown
    assert set(shown.cells) - set(before.cells) == {(4, 4), (4, 5)}
    assert board.level is before
    board.click(middle((4, 4)))
    assert (board.level, board.editor.tool_id) == (shown, "select")
    board.key("Ctrl+V", "Esc")
    assert (board.editor.shown, board.steps) == (shown, ["Paste 2 cells"])


def test_selection_is_recoloured_and_the_rest_stays(board):
    def choose(dialog):
        for box, name in zip(dialog.findChildren(QComboBox), ("Blue", "Lime", "Red"), strict=True):
            box.setCurrentText(name)
        press_button(dialog, "OK")

    board.drag(middle((0, 2)), middle((1, 2)), modifiers=SHIFT)
    with board.answering(choose):
        board.right_click(middle((0, 2)), "Recolour Selection…")
    assert [board.level.at(p).channel for p in ((1, 0), (0, 2), (1, 2))] == [
        "green",
        "blue",
        "lime",
    ]
    assert board.level.pattern == (("green",), ("blue",))


def test_two_channels_swap_everywhere(board):
    def choose(dialog):
        dialog.findChildren(QComboBox)[1].setCurrentText("Blue")
        press_button(dialog, "OK")

    with board.answering(choose):
        board.choose("Grid", "Swap Channels…")
    assert [board.level.at(p).channel for p in ((1, 0), (0, 2), (1, 2))] == [
        "blue",
        "blue",
        "green",
    ]
    assert board.level.pattern == (("blue",), ("green",))


def test_click_flips_how_a_toggle_starts_and_its_shape(board):
    def symbols():
        return {getattr(shape, "name", "") for shape in board.layer("cells")[1, 2]}

    assert "toggle-on" in symbols()
    board.click(toggle_of((1, 2)))
    assert board.level.at((1, 2)).toggle == Toggle("red", False)
    assert "toggle-off" in symbols()
    board.click(toggle_of((1, 2)))
    assert board.steps == ["Start toggle off", "Start toggle on"]


def test_stock_is_set_from_the_solution(board):
    board.click(middle((0, 0)))
    board.key("K")
    board.choose("Grid", "Set Stock from Solution")
    given = {"emitter": 2, "receiver": 1, "toggle": 1}
    assert (
        board.level.stock == dict.fromkeys(("power", "bridge", "or", "and", "rotator"), 0) | given
    )
    assert board.toast == "The player may add 1 receiver, 2 emitters, 1 toggle and any wire."


def test_diodes_of_the_stock_are_named_as_in_the_toolbox(board):
    board.place("Or diode", middle((5, 5)))
    board.choose("Grid", "Set Stock from Solution")
    assert "1 power module, 1 receiver, 2 emitters, 1 or diode, " in board.toast
    board.key("Esc")
    assert board.field("Or diode").text() == "1"


def test_number_key_and_typed_number_mean_the_same_channel(board):
    for number in "0479":
        board.hover(middle((5, 5)))
        board.hover(middle((1, 0)))
        board.key(number)
        with board.answering(typing(number)):
            board.key("Ctrl+L")
        assert board.level.pattern == ((board.level.at((1, 0)).channel,),)


def test_player_sees_only_the_notes_on_locked_cells_and_cannot_remove_them(board):
    with board.answering(typing("<b>Start</b> here")):
        board.right_click(middle((0, 0)), "Note on Cell…")
    board.key("K")
    board.click(middle((1, 2)))
    board.set_field("Note", "The trick")
    board.key("Ctrl+S")
    notes = {(0, 0): "<b>Start</b> here", (1, 2): "The trick"}
    assert grids.load(board.folder / NAME).notes == notes
    assert set(board.layer("notes")) == set(notes)
    board.key("F6")
    board.choose("Grid", "Reset Board")
    assert set(board.layer("notes")) == {(0, 0)}
    board.hover(middle((0, 0)))
    assert board.layer("overlay")["note"][1].text == "<b>Start</b> here"
    assert "trick" not in grids.dumps(board.level)


def test_locking_a_module_without_a_half_wire_says_that_it_cannot_be_joined(grid):
    grid.place("Power", middle((2, 2)))
    grid.place("Lock", middle((2, 2)))
    assert grid.level.at((2, 2)).locked
    grid.hover(middle((2, 2)))
    grid.key("K", "K")
    assert "at 2,2 is locked without a half-wire" in grid.toast
    grid.key("K")
    grid.take("Wire")
    grid.drag(middle((2, 2)), middle((3, 2)))
    grid.take("Lock")
    grid.click(middle((2, 2)))
    assert (grid.level.at((2, 2)).locked, grid.toast) == (True, "")
