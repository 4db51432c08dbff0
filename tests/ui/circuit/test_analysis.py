import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QToolButton

from hre_studio import circuit
from tests.support.circuits import effective, lamp, two_switches, wire
from tests.support.hard_circuits import parity
from tests.support.lanes import clue_texts
from tests.support.window import spin

PAGES = ("Metrics", "Table", "Reasoning", "Audit", "Repair")


def page(studio, name):
    tabs = studio.editor.panel.tabs
    studio.click_on(tabs, tabs.tabRect(PAGES.index(name)).center())
    return studio.editor.panel.page


def metric(studio, name):
    value = studio.editor.panel.page.values[name]
    assert value.isVisible()
    return value.text()


def words(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def cells(view):
    model = view.model()
    columns = range(model.columnCount())
    return ["".join(model.index(r, c).data() for c in columns) for r in range(model.rowCount())]


def point_at(studio, widget):
    for x in (8, 10):
        studio.mouse(QTest.mouseMove, widget, QPoint(x, 8))
    studio.settle()


def test_metrics_follow_each_edit_and_its_undo(gated):
    assert [metric(gated, name) for name in ("Solutions", "Fewest clicks")] == ["1 of 4", "2"]
    assert "Bulb 5 = s2 & s3" in words(gated.editor.panel)
    gated.place("Or", (500, 200))
    assert [metric(gated, name) for name in ("Solutions", "Blind guess")] == ["3 of 4", "75%"]
    gated.key("Ctrl+Z")
    assert metric(gated, "Solutions") == "1 of 4"


def test_metrics_of_an_older_level_are_greyed_out_and_its_result_is_dropped(gated):
    panel, held = gated.editor.panel, threading.Event()
    gated.editor.services.analyses.submit(lambda _: held.wait(20), lambda _: None)
    outdated = panel.page
    for gate in (two_switches("OrGate"), two_switches("OrGate", objective="DangerSign")):
        gated.editor.document.commit("Edit", gate)
        spin()
        assert panel.found is None
        assert not outdated.isEnabled()
    held.set()
    gated.settle()
    assert panel.page.isEnabled()
    assert panel.found.analysis.solutions == ("00",)


def test_each_metric_explains_itself_on_its_name_and_its_value(gated):
    values = gated.editor.panel.page.values
    captions = [w for w in gated.editor.panel.findChildren(QLabel) if w.text() in values]
    assert len(captions) == len(values)
    assert all(label.toolTip() for label in (*captions, *values.values()))


def test_click_on_a_solution_sets_the_switches(gated):
    gated.click_on(gated.editor.panel.page.values["Winning"], QPoint(6, 7))
    assert gated.runner.state.closed == {2, 3}
    assert not gated.tab.document.is_modified


@pytest.mark.parametrize("sweeping", [False, True])
def test_table_and_canvas_follow_each_other(gated, sweeping):
    if sweeping:
        gated.key("Ctrl+T")
    table = page(gated, "Table")
    assert cells(table.view) == ["000", "010", "100", "✓111"]
    gated.click_item(table.view, table.view.model().index(2, 1))
    assert gated.runner.state.closed == {2}
    gated.key("Down")
    assert gated.layer("elements")[5][0].name == "bulb-on"
    gated.click((200, 100))
    assert {index.row() for index in table.view.selectedIndexes()} == {1}
    gated.click_on(table.only_winners, QPoint(6, 8))
    assert cells(table.view) == ["✓111"]


def test_table_of_many_switches_lists_the_first_solutions(studio):
    studio.open(circuit.dumps(parity(30)))
    assert metric(studio, "Solutions") == "536,870,912 of 2³⁰"
    table = page(studio, "Table")
    assert table.view.model().rowCount() == 1000
    assert "first 1,000" in table.note.text()
    assert table.view.model().headerData(999, Qt.Orientation.Vertical) is None


def test_reasoning_marks_what_is_known_on_the_canvas_step_by_step(gated):
    def badges():
        return {k: v[1].text for k, v in gated.layer("state preview").items() if isinstance(k, int)}

    reasoning = page(gated, "Reasoning")
    gated.click_on(reasoning.next_button)
    assert badges() == {2: "?", 3: "?"}
    gated.click_on(reasoning.next_button)
    assert (badges()[2], badges()[3], badges()[5]) == ("?", "?", "1")
    gated.click_item(reasoning.list, reasoning.list.model().index(1, 0))
    gated.key("End")
    assert badges() == {2: "1", 3: "1", 4: "1", 5: "1"}
    assert gated.layer("elements")[2][0].name == "switch-closed"
    gated.key("Esc")
    assert not gated.layer("state preview")
    assert gated.layer("elements")[2][0].name == "switch-open"


def test_why_explains_the_step_of_reasoning_that_the_canvas_shows(gated):
    reasoning = page(gated, "Reasoning")
    gated.click_item(reasoning.list, reasoning.list.model().index(2, 0))
    assert reasoning.list.currentItem().text().endswith("switch 2 and switch 3 must give 1.")
    gated.right_click((700, 150), "Why, or Why Not?")
    assert clue_texts(gated)[0] == "Bulb 5 gets 1, as it must. Switches 2 and 3 decide it."
    assert (gated.runner.state.closed, bool(gated.layer("state preview"))) == ({2, 3}, False)
    gated.key("Ctrl+3")
    gated.click_on(reasoning.next_button)
    assert gated.layer("state preview")
    assert not (gated.editor.why_items or gated.layer("why"))


def test_edit_takes_the_reasoning_off_the_canvas(gated):
    reasoning = page(gated, "Reasoning")
    gated.click_on(reasoning.next_button)
    gated.place("Or", (500, 200))
    assert not gated.layer("state preview")
    assert "1 guess" in reasoning.summary.text()


def test_repair_is_previewed_and_applied_with_one_click(studio):
    studio.open(lamp(state="random"))
    before = studio.level
    assert metric(studio, "Starts solved") == "50%"
    studio.click_on(studio.editor.panel.findChild(QToolButton, "offer"))
    card = studio.editor.panel.page.proposals.cards[0]
    assert "never starts solved" in words(card)
    point_at(studio, card)
    assert studio.editor.shown is card.proposal.level
    assert studio.level is before
    studio.hover((700, 500))
    assert studio.editor.shown is before
    studio.click_on(card.apply)
    assert len(studio.steps) == 1
    assert circuit.solve(studio.level).solved_at_start == 0
    assert "Nothing to repair" in words(studio.editor.panel)


def test_solutions_are_thinned_out_to_the_number_asked_for(gated):
    gated.place("Or", (500, 200))
    gated.key("Ctrl+5")
    mends = gated.editor.panel.page
    assert not mends.proposals.cards
    gated.click_on(mends.limits, QPoint(6, 8))
    gated.click_on(mends.proposals.cards[0].apply)
    assert circuit.solve(gated.level).count == 1


def test_audit_sets_the_apparent_solutions_beside_the_real_ones(studio):
    wires = effective(2, 4), wire(3, 4)
    studio.open(circuit.dumps(two_switches("CovertGate", "and", "inverter", wires=wires)))
    said = words(page(studio, "Audit"))
    assert "A deceived player loses." in said
    looks, really = said.split("As it looks")[1].split("Really")
    assert "#11" in looks
    assert "#00" in really
    assert "#11" not in really


def test_ranked_place_obfuscates_its_gate(gated):
    card = page(gated, "Audit").proposals.cards[0]
    gated.click_on(card.apply)
    assert gated.level.elements[4].type == "CovertGate"
    assert "idle-obfuscation" not in gated.codes


def test_dock_says_why_there_is_nothing_to_analyse(circuit):
    assert "Add a bulb" in words(circuit.editor.panel)
    circuit.open(lamp(wire(1, 99)))
    assert "99" in words(circuit.editor.panel)


def test_analysis_is_out_of_sight_in_playtest(gated):
    panel = gated.editor.panel
    gated.click_on(page(gated, "Reasoning").next_button)
    gated.key("F6")
    assert not panel.isVisible()
    assert not gated.window.commands["analysis-table"].isEnabled()
    gated.key("F6")
    assert panel.isVisible()
    assert not gated.layer("state preview")


def test_legend_of_the_formulas_names_a_switch_of_the_level(studio):
    studio.open(circuit.dumps(two_switches("AndGate")))
    first = studio.level.switches[0]
    assert f"s{first} is switch {first}, closed." in words(page(studio, "Metrics"))
