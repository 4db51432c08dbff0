"""Make Twin, and the options that the Generate dialog shares with the command."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hre_studio import circuit
from hre_studio.cli import generate
from hre_studio.core.bundled import LEVELS
from tests.support.commands import call, written
from tests.support.window import LEFT, finishing, press_button, wait_until
from tests.ui.circuit.test_create import click_item, order, retype

NEITHER = (LEVELS / "circuit" / "13-neither-nor.txt").read_text("utf-8")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def step(combo, times=1):
    for _ in range(times):
        QTest.keyClick(combo, Qt.Key_Down)


def tick(box):
    QTest.mouseClick(box, LEFT, pos=QPoint(6, box.height() // 2))


@pytest.mark.parametrize(("steps", "kind"), [(0, "camouflaged"), (1, "covert")])
def test_twin_of_the_gate_that_is_picked_opens_under_its_name(steps, kind, studio):
    studio.open(NEITHER, "one.txt")
    original, shown = studio.level, []

    def pick(dialog):
        step(dialog.kinds, steps)
        assert "of the wire is the same" in finishing(dialog)
        first = dialog.twin
        step(dialog.gates)
        assert dialog.twin.gate.id != first.gate.id
        assert dialog.plain.drawn.layers["all"] != dialog.preview.drawn.layers["all"] != {}
        shown.append(dialog.twin.level)
        press_button(dialog, "Open in New Tab")

    with studio.answering(pick):
        studio.choose("Circuit", "Make Twin…")
    assert (studio.tab.document.name, [studio.level]) == (f"one-{kind}", shown)
    assert circuit.solve(studio.level) == circuit.solve(original)
    assert studio.workbench.workspace.tabs[0].document.level is original


def test_level_without_a_twin_gets_the_reason_and_nothing_to_open(studio):
    studio.open((LEVELS / "circuit" / "01-first-light.txt").read_text("utf-8"))

    def read(dialog):
        assert finishing(dialog).startswith("No camouflaged gate would lead")
        assert not dialog.accept_button.isEnabled()
        press_button(dialog, "Cancel")

    with studio.answering(read):
        studio.choose("Circuit", "Make Twin…")


def test_dialog_has_a_control_for_every_option_of_the_command(studio):
    def compare(dialog):
        controls = {
            "--count": dialog.amount,
            "--seed": dialog.seed,
            "--twins": dialog.twins,
            "--never-starts-solved": dialog.never_solved,
            "--output": dialog.save_button,
            "--overwrite": dialog.overwrite,
            "--class": dialog.classes,
            **{f"--{name}": box for name, box in dialog.numbers.items()},
            "--gates": dialog.fewest_gates,
            "--variants-of": dialog.file_button,
            "--encoding": dialog.encoding,
        }
        assert set(controls) == {max(p.opts, key=len) for p in generate.command.params}
        hidden = {flag for flag, control in controls.items() if not control.isVisible()}
        assert hidden == {"--variants-of", "--encoding"}
        press_button(dialog, "Cancel")

    with studio.answering(compare):
        studio.command("generate circuits")


def test_gallery_saves_the_pairs_that_the_command_writes(studio):
    ours, theirs = studio.folder / "ours", studio.folder / "theirs"
    written(ours / "level-01.txt", NEITHER)

    def pick(dialog):
        step(dialog.twins, 2)
        tick(dialog.never_solved)
        tick(dialog.overwrite)
        retype(dialog.numbers["time"], "45")
        assert "pairs" in order(dialog, 2)
        press_button(dialog, "Pick All")
        press_button(dialog, "Save to Folder…")
        assert dialog.task.message.text().startswith("Saved 2 levels and 2 twins in ours")
        click_item(dialog.tiles, 0)
        press_button(dialog, "Open in Tabs")

    with studio.answering(pick, ours):
        studio.command("generate circuits")
    flags = "--class medium --count 2 --seed 5 --time 45 --twins covert --never-starts-solved"
    assert call("generate", *flags.split(), "-o", theirs).exit_code == 0
    assert contents(ours) == contents(theirs)
    names = [tab.document.name for tab in studio.workbench.workspace.tabs]
    assert names == ["level-02.txt", "level-02-covert.txt"]


def test_dialog_varies_a_file_in_the_encoding_that_is_picked(studio):
    file = written(studio.folder / "old.txt", NEITHER.encode("windows-1252"))

    def pick(dialog):
        step(dialog.making)
        wait_until(dialog.encoding.isVisible)
        assert "not UTF-8" in finishing(dialog)
        assert not dialog.classes.isVisible()
        step(dialog.encoding)
        order(dialog, 1)
        press_button(dialog, "Pick All")
        press_button(dialog, "Open in Tabs")

    with studio.answering(pick, file):
        studio.command("generate circuits")
    assert studio.tab.document.name == "old-variant-01"
