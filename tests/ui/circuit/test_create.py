import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hre_studio import circuit
from hre_studio.circuit.analysis.equivalence import puzzle_key
from hre_studio.core.bundled import LEVELS
from tests.support.circuits import element, lamp, text_of, wire
from tests.support.commands import written
from tests.support.window import LEFT, finishing, press_button, type_into, typing, wait_until

HALF_ADDER = """module half(input a, input b, output sum, output carry);
  assign sum = a ^ b;
  assign carry = a & b;
endmodule
"""


def outputs(level):
    return list(circuit.solve(level).outputs.values())


def built(dialog):
    wait_until(dialog.accept_button.isEnabled, "the preview")
    assert dialog.preview.drawn.layers["all"]


def take(dialog):
    built(dialog)
    QTest.mouseClick(dialog.accept_button, LEFT)


def retype(field, text):
    field.selectAll()
    type_into(field, text)


def click_item(view, row, column=0):
    at = view.visualRect(view.model().index(row, column)).center()
    QTest.mouseClick(view.viewport(), LEFT, pos=at)


@pytest.fixture
def tangled(studio):
    """The wire to inverter 3 touches another."""
    other = element(3, "Inverter", 500, 50), element(4, "DangerSign", 600, 400)
    studio.open(lamp(*other, wire(0, 3), wire(3, 4)))
    assert {"wire-through", "wires-touch"} & set(studio.codes)
    return studio


@pytest.mark.parametrize("entry", ["Tidy…", "Untangle…"])
def test_tidy_and_untangle_land_as_one_undo_step(tangled, entry):
    before = tangled.level
    with tangled.answering(take):
        tangled.choose("Circuit", entry)
    assert tangled.steps == [entry[:-1]]
    assert not {"wire-through", "wires-touch"} & set(tangled.codes)
    assert outputs(tangled.level) == outputs(before)
    tangled.key("Ctrl+Z")
    assert tangled.level is before


def test_tidy_of_a_selection_leaves_the_rest_in_place(tangled):
    before = tangled.level
    with tangled.answering(take):
        tangled.right_click((500, 50), "Tidy Selection…")
    moved = {id_ for id_, old in before.elements.items() if tangled.level.elements[id_] != old}
    assert moved == {3}


def test_stopped_tidy_offers_nothing_and_changes_nothing(tangled):
    held = threading.Event()
    tangled.workbench.services.tasks.submit(lambda _: held.wait(20), lambda _: None)

    def stop(dialog):
        assert dialog.task.bar.isVisible()
        press_button(dialog, "Stop")
        held.set()
        wait_until(lambda: tangled.workbench.services.tasks.is_idle)
        assert not dialog.accept_button.isEnabled()
        press_button(dialog, "Cancel")

    with tangled.answering(stop):
        tangled.key("Ctrl+Shift+T")
    assert not tangled.steps


def test_tidy_names_the_error_that_stops_it(studio):
    studio.open(
        text_of(element(0, "Inverter", 99, 99), element(1, "Inverter", 300, 99), wire(0, 7))
    )

    def read(dialog):
        assert "7" in finishing(dialog)
        press_button(dialog, "Cancel")

    with studio.answering(read):
        studio.key("Ctrl+Shift+T")


def test_typed_and_clicked_functions_open_as_an_unsaved_tab(studio):
    def fill(dialog):
        retype(dialog.objectives[0].function, "a & (b")
        assert "column 7" in dialog.task.message.text()
        assert not dialog.accept_button.isEnabled()
        type_into(dialog.objectives[0].function, " | !a)")
        press_button(dialog, "Add Objective")
        QTest.keyClick(dialog.objectives[1].kind, Qt.Key_Down)
        click_item(dialog.table, 3, 3)
        assert [o.function.text() for o in dialog.objectives] == ["a & (b | !a)", "1110"]
        assert dialog.tally.text() == "1 solution of 4 settings."
        take(dialog)

    with studio.answering(fill):
        studio.choose("File", "New", "Circuit from Functions…")
    assert outputs(studio.level) == ["0001", "1110"]
    assert circuit.solve(studio.level).solutions == ("11",)
    assert studio.tab.document.is_modified


def test_clicked_dont_care_keeps_the_names_and_saves_the_gate(studio):
    def fill(dialog):
        retype(dialog.objectives[0].function, "Go = PQ")
        assert "“P & Q” or “one variable PQ”" in dialog.task.message.text()
        retype(dialog.objectives[0].function, "Go = P Q")
        at = dialog.table.visualRect(dialog.table.model().index(2, 2)).center()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at)
        QApplication.sendEvent(dialog.table.viewport(), event)
        assert dialog.objectives[0].function.text() == "Go(P, Q) = 00-1"
        assert dialog.tally.text() == "1 to 2 solutions of 4 settings."
        take(dialog)

    with studio.answering(fill):
        studio.key("Ctrl+B")
    assert outputs(studio.level) == ["0011"]
    assert sorted(studio.level.labels.values()) == ["Go", "P", "Q"]


def test_table_keeps_its_function_when_a_switch_is_added(studio):
    def fill(dialog):
        retype(dialog.objectives[0].function, "x ^ y")
        QTest.keyClick(dialog.switches, Qt.Key_Up)
        assert dialog.objectives[0].function.text() == "00111100"
        press_button(dialog, "Cancel")

    with studio.answering(fill):
        studio.key("Ctrl+B")
    assert studio.tab is None


def order(dialog, amount, **numbers):
    for box, value in ((dialog.amount, amount), (dialog.seed, 5)):
        retype(box, str(value))
    for name, value in numbers.items():
        retype(dialog.numbers[name], str(value))
    QTest.mouseClick(dialog.start_button, LEFT)
    return finishing(dialog)


def test_picked_candidates_open_in_tabs_and_are_saved_beside_older_files(studio):
    older = written(studio.folder / "level-01.txt", "mine")

    def pick(dialog):
        assert "seed 5" in order(dialog, 3, objectives=1, solutions=3)
        for row in (0, 2):
            click_item(dialog.tiles, row)
        press_button(dialog, "Save to Folder…")
        assert dialog.cancel_button.text() == "Close"
        click_item(dialog.tiles, 1)
        press_button(dialog, "Open in Tabs")

    with studio.answering(pick, studio.folder):
        studio.command("generate circuits")
    tabs = studio.workbench.workspace.tabs
    assert [(tab.document.name, tab.document.is_modified) for tab in tabs] == [
        ("level-02.txt", False),
        ("level-02", True),
        ("level-03.txt", False),
    ]
    assert [circuit.solve(tab.document.level).count for tab in tabs] == [3, 3, 3]
    assert older.read_text() == "mine"
    assert circuit.load(studio.folder / "level-03.txt").elements == tabs[2].document.level.elements


def test_gallery_saves_no_puzzle_twice_and_then_makes_new_ones(studio):
    pool = studio.folder / "pool"
    pool.mkdir()

    def save(dialog):
        order(dialog, 2, objectives=1, solutions=3)
        press_button(dialog, "Pick All")
        press_button(dialog, "Save to Folder…")
        return dialog.task.message.text()

    def first(dialog):
        assert save(dialog) == "Saved 2 levels in pool: level-01.txt to level-02.txt."
        QTest.mouseClick(dialog.cancel_button, LEFT)

    def second(dialog):
        assert save(dialog).startswith("Left out 2 puzzles that pool holds already.")
        assert save(dialog) == "Saved 2 levels in pool: level-03.txt to level-04.txt."
        QTest.mouseClick(dialog.cancel_button, LEFT)

    for answers in ((first, pool), (second, pool, pool)):
        with studio.answering(*answers):
            studio.command("generate circuits")
    assert len({puzzle_key(circuit.load(path)) for path in pool.iterdir()}) == 4


def test_constraints_that_cannot_be_met_get_their_reason(studio):
    def ask(dialog):
        assert "8 settings" in order(dialog, 1, solutions=9)
        press_button(dialog, "Cancel")

    with studio.answering(ask):
        studio.command("generate circuits")


def test_variant_of_the_level_in_front_has_another_solution(studio):
    studio.open((LEVELS / "circuit" / "13-neither-nor.txt").read_text(), "one.txt")
    original = circuit.solve(studio.level)

    def pick(dialog):
        order(dialog, 1)
        press_button(dialog, "Pick All")
        press_button(dialog, "Open in Tabs")

    with studio.answering(pick):
        studio.choose("Circuit", "Make Variants…")
    variant = circuit.solve(studio.level)
    assert studio.tab.document.name == "one-variant-01"
    assert variant.count == original.count
    assert variant.solutions != original.solutions


def test_exported_verilog_comes_back_by_opening_it(gated):
    before, file = gated.level, gated.folder / "gate.v"
    with gated.answering(file):
        gated.choose("Circuit", "Export Verilog…")
    assert gated.tab.design.message == "Wrote gate.v."
    with gated.answering(file, take):
        gated.key("Ctrl+O")
    assert gated.tab.document.path is None
    assert outputs(gated.level) == outputs(before)


def test_import_makes_signs_when_asked(studio):
    def as_signs(dialog):
        QTest.mouseClick(dialog.as_signs, LEFT, pos=QPoint(6, 8))
        take(dialog)

    with studio.answering(written(studio.folder / "half.v", HALF_ADDER), as_signs):
        studio.choose("File", "New", "Import Verilog, Netlist or Truth Table…")
    assert circuit.solve(studio.level).solutions == ("00",)


def test_dropped_truth_table_is_imported_in_the_encoding_that_is_picked(studio):
    def read(dialog):
        assert "not UTF-8" in finishing(dialog)
        assert not dialog.top.isVisible()
        dialog.encoding.setFocus()
        QTest.keyClick(dialog.encoding, Qt.Key_Down)
        take(dialog)

    file, data = studio.folder / "door.CSV", QMimeData()
    file.write_bytes("Tür;Tag;;Licht\n1;0;;1\n".encode("windows-1252"))
    data.setUrls([QUrl.fromLocalFile(file)])
    with studio.answering(read):
        for event in (QDragEnterEvent, QDropEvent):
            drag = event(QPointF(400, 300), Qt.CopyAction, data, LEFT, Qt.NoModifier)
            QApplication.sendEvent(studio.window, drag)
    assert outputs(studio.level) == ["0010"]
    assert list(studio.level.labels.values()) == ["Tür", "Tag", "Licht"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.pla", ".i 2\n.o 1\n11 1"), ("a.bench", "INPUT(a)\nINPUT(b)\nOUTPUT(y)\ny = AND(a, b)")],
)
def test_opening_a_netlist_imports_it(name, text, studio):
    with studio.answering(written(studio.folder / name, text), take):
        studio.key("Ctrl+O")
    assert outputs(studio.level) == ["0001"]


def test_export_does_not_replace_a_design_that_was_written_by_hand(gated):
    def confirm(dialog):
        dialog.setOption(dialog.Option.DontConfirmOverwrite)
        typing(str(file))(dialog)

    file = written(gated.folder / "half.v", HALF_ADDER)
    with gated.answering(confirm, "OK"):
        gated.choose("Circuit", "Export Verilog…")
    assert "not replaced" in gated.asked[-1]
    assert file.read_text() == HALF_ADDER


def test_import_says_what_is_wrong_with_the_file(studio):
    def read(dialog):
        assert "syntax" in finishing(dialog).lower()
        press_button(dialog, "Cancel")

    with studio.answering(written(studio.folder / "bad.v", "module ("), read):
        studio.command("import verilog")
    assert studio.tab is None


def test_build_warns_of_a_switch_that_changes_nothing(studio):
    def ask(dialog):
        retype(dialog.objectives[0].function, "0011")
        built(dialog)
        [idle] = circuit.check(dialog.level)
        assert idle.code == "idle-switch"
        assert dialog.task.message.text().endswith(idle.message)
        press_button(dialog, "Cancel")

    with studio.answering(ask):
        studio.key("Ctrl+B")


def test_untangle_offers_nothing_for_a_flawless_level(studio):
    studio.open(lamp())

    def read(dialog):
        assert finishing(dialog).startswith("No wire is flawed")
        assert not dialog.accept_button.isEnabled()
        press_button(dialog, "Cancel")

    with studio.answering(read):
        studio.key("Ctrl+U")
