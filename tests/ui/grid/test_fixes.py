import pytest

from hre_studio import grid
from hre_studio.ui.grid.view.geometry import middle
from tests.support.grids import cell, text_of
from tests.support.lanes import clue_texts
from tests.support.window import finishing, press_button

ENDS = cell(0, 0, "power", "E", locked=True), cell(3, 0, "emitter", "W", "green", locked=True)


@pytest.fixture
def faulty(studio):
    wires = cell(1, 0, wires="EW"), cell(2, 0, wires="NS")
    studio.open(text_of(*ENDS, *wires), "level.grid.json")
    return studio


def ask_why(studio):
    studio.click_on(studio.docks.timeline.buttons["why-verdict"])
    return studio.docks.why


def test_why_leads_with_one_line_marks_the_cell_and_folds_the_rest(faulty):
    panel = ask_why(faulty)
    assert panel.lead.text() == "Tick 1: The wire at 2,0 faces the wrong way. Fixing that wins."
    assert middle((2, 0)) in faulty.layer("why")
    fold = panel.tree.topLevelItem(0)
    assert ("more finding" in fold.text(0), fold.isExpanded()) == (True, False)
    assert "1 green missing" in clue_texts(faulty)[1]
    faulty.click(middle((0, 0)))
    faulty.click_on(panel.show_button)
    assert faulty.editor.selection == {(2, 0)}


def test_fix_is_previewed_and_applied_as_one_step(faulty):
    def apply(dialog):
        assert "Each edit in the list wins" in finishing(dialog)
        assert dialog.list.item(0).text() == "Give the wire at 2,0 a quarter turn clockwise: wins"
        press_button(dialog, "Apply")

    button = ask_why(faulty).fix_button
    with faulty.answering(apply):
        faulty.click_on(button)
    assert (grid.judge(faulty.level).outcome, len(faulty.steps)) == ("solved", 1)
    assert "suggest-fix" not in faulty.editor.handlers()


def test_cancel_changes_nothing(faulty):
    def cancel(dialog):
        finishing(dialog)
        press_button(dialog, "Cancel")

    with faulty.answering(cancel):
        faulty.key("Ctrl+Shift+Return")
    assert not faulty.steps


def test_player_gets_the_trace_and_no_fix(faulty):
    faulty.key("F6")
    faulty.drag(middle((0, 0)), middle((2, 0)))
    faulty.key("Ctrl+End")
    faulty.click_on(faulty.editor.screen.buttons["why-verdict"])
    panel = faulty.docks.why
    assert "1 green missing" in panel.lead.text()
    assert not any("Fixing" in text for text in clue_texts(faulty))
    assert not panel.fix_button.isVisible()
    assert "suggest-fix" not in faulty.editor.handlers()
