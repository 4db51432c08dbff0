import pytest
from PySide6.QtWidgets import QComboBox, QPlainTextEdit

from hre_studio.grid.model.level import Cell, Toggle
from hre_studio.ui.grid.view.geometry import ROTATOR_AT, TOGGLE_AT, middle
from tests.support.grids import beacon, cell, text_of
from tests.support.runs import relay
from tests.support.window import SHIFT, press_button, side_of, type_into, typing

NAME = "level.grid.json"


def wires(studio):
    return {place: cell.wires for place, cell in studio.level.cells.items() if cell.wires}


def badge(place, offset):
    return middle(place)[0] + offset[0], middle(place)[1] + offset[1]


@pytest.fixture
def board(studio):
    """Power and a green emitter in row 0; a green receiver and a blue emitter in row 2."""
    cells = *beacon(), *relay(2, "green", "blue")
    studio.open(text_of(*cells, pattern=[["green"], ["blue"]]), NAME)
    return studio


def test_paste_and_stamp_land_beside_the_cells_under_the_pointer(board):
    before = board.level.cells
    board.click(middle((0, 0)))
    board.key("Ctrl+C")
    with board.answering(typing("Source")):
        board.choose("Edit", "Keep as Stamp…")
    board.hover(middle((1, 2)))
    board.key("Ctrl+V", "Return")
    assert board.editor.selection == {(2, 2)}
    board.place("Source", middle((1, 0)))
    assert board.level.cells == before | {(2, 2): before[0, 0], (2, 0): before[0, 0]}


@pytest.mark.parametrize("end", [(7, 1), (6, 6), (3, 7)])
def test_fast_or_diagonal_drag_leaves_no_gap(grid, end):
    grid.place("Power", middle((1, 1)))
    grid.place("Emitter", middle(end))
    grid.drag(side_of((1, 1), "E"), middle(end))
    grid.key(".")
    assert end in grid.runner.frame.powered
    assert grid.steps[2:] == ["Draw wire"]


def test_going_back_along_a_drag_takes_the_wire_back(grid):
    grid.drag(middle((0, 0)), middle((3, 0)), middle((1, 0)))
    assert wires(grid) == {(0, 0): "E", (1, 0): "W"}


def test_wire_tool_sets_single_half_wires_and_the_eraser_takes_wires_away(grid):
    grid.take("Wire")
    grid.click(side_of((5, 5), "N"))
    grid.drag(middle((0, 0)), middle((4, 0)))
    grid.take("Eraser")
    grid.drag(middle((2, 0)), middle((4, 0)))
    assert wires(grid) == {(5, 5): "N", (0, 0): "E", (1, 0): "W"}
    grid.click(middle((5, 5)))
    assert (5, 5) not in grid.level.cells


def test_module_and_augmentations_are_dragged_from_cell_to_cell(grid):
    for label in ("Receiver", "Toggle", "Rotator"):
        grid.place(label, middle((1, 1)))
    grid.drag(badge((1, 1), TOGGLE_AT), middle((2, 4)))
    grid.drag(badge((1, 1), ROTATOR_AT), middle((3, 4)))
    grid.drag(middle((1, 1)), middle((4, 4)))
    assert grid.level.cells == {
        (2, 4): Cell(toggle=Toggle("green")),
        (3, 4): Cell(rotator="green"),
        (4, 4): Cell("receiver", channel="green"),
    }


def test_context_menu_sets_every_part_of_a_cell(board):
    at = middle((1, 0))
    board.right_click(at, "Channel", "Red")
    assert board.level.at((1, 0)).channel == "red"
    for path in (
        ("Module", "And diode"),
        ("Outputs", "S"),
        ("Toggle", "Blue"),
        ("Starts on",),
        ("Rotator", "Pink"),
        ("Locked",),
    ):
        board.right_click(at, *path)
    assert board.level.at((1, 0)) == Cell(
        "and", "W", None, "SW", Toggle("blue", False), "pink", True
    )


def test_properties_set_every_part_of_several_cells(board):
    board.click(middle((1, 0)))
    board.click(middle((1, 2)), modifiers=SHIFT)
    board.set_field("Channel", "Lime")
    board.set_field("Toggle", "Red")
    board.set_field("Rotator", "Cyan")
    board.click_on(board.field("Wires").buttons["N"])
    board.click_on(board.field("Locked"))
    wanted = Cell("emitter", "NW", "lime", "", Toggle("red"), "cyan", True)
    assert board.level.at((1, 0)) == board.level.at((1, 2)) == wanted


def test_properties_edit_the_level(grid):
    texts = {
        "Title": "Żółw 龟",
        "Hint": "a\nb",
        "Width": "5",
        "Height": "9",
        "Repetitions": "2",
        "Toggle": "3",
    }
    for label, text in texts.items():
        grid.set_field(label, text)
    level = grid.level
    assert (level.title, level.hint, level.width, level.height) == ("Żółw 龟", "a\nb", 5, 9)
    assert (level.repetitions, level.stock) == (2, {"toggle": 3})
    assert len(grid.steps) == len(texts)
    grid.set_field("Toggle", "")
    assert grid.level.stock == {}


@pytest.mark.parametrize("key", ["Del", "Backspace"])
def test_key_clears_the_cell_under_the_pointer(board, key):
    board.click(middle((0, 0)))
    board.hover(middle((1, 2)))
    board.key(key)
    assert set(board.level.cells) == {(0, 0), (1, 0), (0, 2)}


def test_reset_clears_the_board_and_keeps_the_pattern(board):
    board.click_on(board.window.toolbar.button("reset-board"))
    assert (board.level.cells, len(board.level.pattern)) == ({}, 2)


def test_number_keys_and_the_wheel_set_the_channel_under_the_pointer(board):
    board.hover(middle((1, 0)))
    board.key("2")
    assert board.level.at((1, 0)).channel == "red"
    zoom = board.editor.view.zoom
    board.wheel_at(middle((1, 0)), -1)
    board.wheel_at(middle((1, 0)), -1)
    assert (board.level.at((1, 0)).channel, board.editor.view.zoom) == ("cyan", zoom)
    assert len(board.steps) == 2


def test_click_on_a_side_of_a_diode_makes_it_an_output(grid):
    grid.place("Or diode", middle((3, 3)))
    grid.click(side_of((3, 3), "S"))
    grid.click(side_of((3, 3), "E"))
    assert grid.level.at((3, 3)).outputs == "S"


def test_hovering_over_a_channel_lights_all_that_uses_it(board):
    board.hover(middle((1, 0)))
    assert set(board.layer("overlay")) - {"pointer"} == {(1, 0), (0, 2)}


def test_channel_is_recoloured_everywhere(board):
    def to_pink(dialog):
        dialog.findChildren(QComboBox)[1].setCurrentText("Pink")
        press_button(dialog, "OK")

    with board.answering(to_pink):
        board.choose("Grid", "Swap Channels…")
    assert board.level.channels == ("blue", "pink")
    assert board.level.pattern == (("pink",), ("blue",))


def test_block_is_selected_moved_turned_mirrored_and_copied(board):
    board.drag(middle((0, 0)), middle((1, 0)), modifiers=SHIFT)
    board.drag(middle((0, 0)), middle((3, 4)))
    board.key("Right", "X")
    assert (wires(board)[4, 4], board.level.at((5, 4)).module) == ("E", "power")
    board.key("R")
    assert {wires(board)[place] for place in board.editor.places()} == {"N", "S"}
    board.key("Ctrl+D", "Ctrl+C")
    assert len(board.level.cells) == 6
    board.key("Ctrl+Shift+N")
    board.hover(middle((2, 2)))
    board.key("Ctrl+V", "Return")
    assert wires(board) == {(2, 2): "S", (2, 3): "N"}


def test_board_is_built_with_the_keyboard_alone(grid):
    grid.key(
        "P", "Return", "M", "Right", "Right", "1", "Return", "W", "Return", "Left", "Left", "Return"
    )
    with grid.answering(typing("blue")):
        grid.key("Ctrl+L")
    assert grid.window.status.result.text() == "Solved at tick 9"


def test_pattern_is_edited_with_chips(grid):
    panel = grid.editor.panel
    for button in (
        panel.chips.buttons["red"],
        panel.chips.buttons["blue"],
        panel.buttons["add-line"],
    ):
        grid.click_on(button)
    grid.click_on(panel.chips.buttons["white"])
    grid.click_on(panel.buttons["line-up"])
    assert grid.level.pattern == (("white",), ("red", "blue"))
    grid.click_on(panel.lines, panel.lines.chip_rect(1, 0).center())
    assert grid.level.pattern == (("white",), ("blue",))
    grid.click_on(panel.buttons["remove-line"])
    assert grid.level.pattern == (("white",),)


def test_pattern_is_typed_and_a_wrong_word_is_named(grid):
    def misspell(dialog):
        type_into(dialog.findChild(QPlainTextEdit), "0|gren")
        press_button(dialog, "OK")
        assert dialog.isVisible()
        assert any(
            "Did you mean green?" in c.text() for c in dialog.children() if hasattr(c, "text")
        )
        typing("0|1 red")(dialog)

    with grid.answering(misspell):
        grid.click_on(grid.editor.panel.buttons["type-pattern"])
    assert grid.level.pattern == (("green",), ("blue", "red"))


def test_pattern_is_taken_from_the_board(board):
    board.hover(middle((1, 2)))
    board.key("3", "Ctrl+Shift+L")
    assert board.level.pattern == (("green",), ("yellow",))
    board.choose("Grid", "Reset Board")
    board.key("Ctrl+Shift+L")
    assert "stalls at tick 1" in board.toast


def test_shrinking_says_what_it_cuts_off(board):
    with board.answering("Cancel"):
        board.set_field("Height", "2")
    assert (
        "cuts off 2 cells: the green receiver at 0,2 and the blue emitter at 1,2" in board.asked[0]
    )
    assert (board.level.height, board.field("Height").text()) == (8, "8")
    with board.answering("Shrink"):
        board.set_field("Height", "2")
    assert (board.level.height, len(board.level.cells)) == (2, 2)


def test_faulty_cells_are_listed_fixed_and_kept_until_then(studio):
    faulty = cell(3, 3, "emitter", "W", "mauve"), cell(10**400, 0, wires="N"), cell(9, 1, wires="N")
    path = studio.open(text_of(*beacon(), *faulty), NAME)
    assert studio.codes[:3] == ["syntax", "off-board", "off-board"]
    studio.place("Wall", middle((7, 7)))
    studio.key("Ctrl+S")
    assert "mauve" in path.read_text()
    studio.key("F8")
    assert studio.editor.selection == {(3, 3)}
    studio.key(*["Shift+F8", "F8"] * 3)
    assert studio.codes == []


def test_wheel_over_a_module_zooms_while_the_board_is_far_away(board):
    board.editor.view.look_at(0.15, *middle((1, 0)))
    board.wheel_at(middle((1, 0)), 1)
    assert board.editor.view.zoom > 0.15
    assert not board.steps


@pytest.mark.parametrize("key", ["Ctrl+C", "Ctrl+D"])
def test_empty_cells_are_no_piece(board, key):
    board.take("Wire")
    board.click(side_of((5, 5), "N"))
    board.take("Select")
    board.click(middle((5, 5)))
    board.key("Ctrl+Z", key)
    assert (board.toast, board.steps) == ("The selected cells are empty.", [])
