"""A large circuit is drawn only in view or as a map, and its edits are made by a worker."""

import threading
from dataclasses import replace

import pytest

from hre_studio import circuit
from hre_studio.circuit.editing import arrange
from hre_studio.circuit.model.records import Link
from hre_studio.ui.editor.tools import Edit
from tests.support.circuits import inverter_rows
from tests.support.window import wait_until

SIZE = 700


@pytest.fixture
def large(studio):
    studio.open(circuit.dumps(inverter_rows(SIZE)))
    studio.key("F3")
    return studio


def lines_in(layer):
    return sum(len(stroke.lines) for strokes in layer.values() for stroke in strokes)


def test_map_shows_every_element_wire_and_mark_with_few_items(large):
    large.key("Ctrl+A")
    wires = len(large.level.wires)
    counts = [lines_in(large.layer(name)) for name in ("elements", "wires", "selection")]
    assert counts == [SIZE, wires, SIZE + wires]
    assert len(large.editor.scene.items()) < 100


def test_close_up_shows_what_is_in_view_and_follows_the_view(large):
    large.key("Ctrl+A")
    for shown, hidden in ((27, 690), (690, 27)):
        element = large.level.elements[shown]
        large.editor.view.look_at(1, element.x, element.y)
        large.settle()
        for name in ("elements", "ids", "selection"):
            assert (shown in large.layer(name), hidden in large.layer(name)) == (True, False)
        assert Link(shown - 1, shown) in large.layer("wires")


def test_edits_of_everything_are_made_off_the_windows_thread_and_undone(large, monkeypatch):
    before, threads, move = large.level, [], arrange.move

    def watched(*args, **distances):
        threads.append(threading.current_thread())
        return move(*args, **distances)

    monkeypatch.setattr(arrange, "move", watched)
    large.key("Ctrl+A", "Right")
    assert large.level == move(before, before.placed, 50, 0)
    assert len(threads) == 1
    assert threading.main_thread() not in threads
    large.key("Shift+C", "Ctrl+X")
    assert not large.level.placed
    large.key("Ctrl+V")
    assert all(wire.effective for wire in large.level.wires.values())
    assert len(large.level.placed) == SIZE
    large.key(*["Ctrl+Z"] * 4)
    assert large.level is before


def test_edit_is_dropped_if_the_file_changes_while_it_is_made(large):
    before, editor = large.level, large.editor
    reloaded, changed = replace(before, bom=True), threading.Event()

    def reload(_):
        editor.document.commit("Reload", reloaded)
        changed.set()

    def slow_edit():
        changed.wait(60)
        return Edit("Move", arrange.move(before, [0], 50, 0))

    large.services.tasks.submit(lambda _: None, reload)
    assert not editor.perform_in_bulk(slow_edit, SIZE)
    assert (large.level, large.toast) == (reloaded, "The file has changed meanwhile. Try again.")


def test_drag_of_everything_shows_the_new_places_and_is_one_edit(large):
    large.key("Ctrl+A")
    before, selection, held = large.level, large.editor.selection, large.level.elements[27]
    large.editor.view.look_at(0.5, held.x, held.y)
    start, end = (held.x, held.y), (held.x + 100, held.y + 150)
    large.hold(start, end)
    squares = [line for (s,) in large.layer("overlay").values() if s.width for line in s.lines]
    places = {((left + right) / 2, y) for (left, y), (right, _) in squares}
    assert places == {(e.x + 100, e.y + 150) for e in before.elements.values()}
    large.let_go(end)
    assert large.level == arrange.move(before, before.placed, 100, 150)
    assert (large.steps, large.editor.selection) == ([f"Move {SIZE} elements"], selection)
    assert not large.layer("overlay")


def test_many_problems_and_a_large_selection_are_both_marked_after_an_edit(large):
    large.key("Ctrl+A")
    before = large.layer("problems"), large.layer("selection")
    large.key("Down")
    wait_until(lambda: large.layer("problems") != before[0], "the marks")
    assert large.layer("selection") != before[1]
    assert min(map(lines_in, (large.layer("problems"), large.layer("selection")))) > 600
