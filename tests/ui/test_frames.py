"""What keeps frames short. Their times are in the benchmarks."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest

from hre_studio import circuit
from hre_studio.core.bundled import LEVELS
from tests.support.circuits import inverter_rows


class Layouts(QObject):
    def __init__(self, window):
        super().__init__(window)
        self.count = 0
        window.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.LayoutRequest
        return False


def test_drag_in_a_large_circuit_shows_what_a_whole_drawing_would(studio):
    studio.open(circuit.dumps(inverter_rows(120)))
    editor = studio.editor
    editor.select([4, 5, 90])
    assert 90 in studio.layer("problems")
    studio.hold((500, 100), (500, 150))
    for point in [(550, 150), (650, 50), (500, 100), (450, 250), (450, 350)]:
        # Without waiting for the router, which would draw all again.
        studio.mouse(QTest.mouseMove, editor.view.viewport(), editor.view.to_view(point))
        assert (editor.shown.placed[4].x, editor.shown.placed[4].y) == point
        shown = dict(editor.scene.layers)
        editor.redraw()
        assert editor.scene.layers == shown
    studio.let_go((450, 350))


def test_moving_pointer_does_not_lay_out_the_window(studio):
    studio.open(circuit.dumps(inverter_rows(3)))
    studio.hover((500, 400))
    studio.settle()
    layouts, before = Layouts(studio.window), studio.window.status.place.text()
    studio.hover((600, 500))
    studio.settle()
    assert studio.window.status.place.text() != before
    assert layouts.count == 0


def test_next_tick_does_not_lay_out_the_window(studio):
    studio.open((LEVELS / "grid" / "22-caterpillar.grid.json").read_bytes(), "level.grid.json")
    studio.runner.seek(1)
    for _ in range(5):  # The first tick unfolds the Timeline, which takes some turns to lay out.
        studio.settle()
    layouts, before = Layouts(studio.window), studio.editor.panel.progress.text()
    studio.runner.seek(4)
    studio.settle()
    assert studio.editor.panel.progress.text() != before
    assert layouts.count == 0
