"""Frame times through the event loop: from an input event until the window has repainted."""

import statistics
import sys
import time

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hre_studio import circuit
from tests.support.cases import CASES, needs_cases
from tests.support.circuits import element, level_of, wire
from tests.support.window import Studio, spin

FRAMES = 200


@pytest.fixture
def studio(qapp, tmp_path):
    qapp.setStyle("Fusion")
    sys.setswitchinterval(0.0005)
    studio = Studio(qapp, tmp_path / "home", tmp_path)
    yield studio
    studio.close()


def report(what, studio, act):
    """Each frame includes the worker's answer and the repaint that follows it."""
    times = []
    for frame in range(FRAMES):
        began = time.perf_counter()
        act(frame)
        studio.settle()
        times.append((time.perf_counter() - began) * 1000)
    p99 = statistics.quantiles(times, n=100)[98]
    print(f"\n{what}: median {statistics.median(times):.1f} ms, p99 {p99:.1f} ms")
    assert len(times) == FRAMES


@needs_cases
@pytest.mark.parametrize("tick", [100, 10**6, 10**9])
@pytest.mark.parametrize("whole", [False, True])
def test_scrolling_and_scrubbing_the_timeline(studio, tick, whole):
    studio.open((CASES / "bench" / "busy-8x8.grid.json").read_bytes(), "busy.grid.json")
    studio.runner.seek(tick)
    studio.settle()
    tracks = studio.docks.timeline.tracks
    if whole:
        tracks.show_all()
        tracks.zoom_by(2)
    where = f"{tick:,} ticks, {'half in view' if whole else 'close up'}"
    at = QPoint(400, 8)
    report(f"Scroll, {where}", studio, lambda n: studio.wheel(tracks.viewport(), at, 1 - n % 2 * 2))
    studio.mouse(QTest.mousePress, tracks.viewport(), at)
    report(
        f"Scrub, {where}",
        studio,
        lambda n: studio.mouse(QTest.mouseMove, tracks.viewport(), QPoint(150 + n * 31 % 600, 8)),
    )
    studio.mouse(QTest.mouseRelease, tracks.viewport(), at)


@needs_cases
@pytest.mark.parametrize("zoom", [0.09, 0.34, 0.7])
def test_stepping_a_large_board(studio, zoom):
    studio.open((CASES / "bench" / "busy-64x64.grid.json").read_bytes(), "busy.grid.json")
    studio.editor.view.look_at(zoom, 2048, 2048)
    report(f"Step, 64 x 64 at {zoom:.0%}", studio, lambda _: studio.runner.step(1))


@pytest.mark.parametrize("size", [40, 500])
def test_dragging_in_a_circuit(studio, size):
    places = [(100 + 100 * (n % 25), 100 + 100 * (n // 25)) for n in range(size)]
    gates = (element(n, "Inverter" if n % 25 else "VCC", *at) for n, at in enumerate(places))
    studio.open(circuit.dumps(level_of(*gates, *(wire(n - 1, n) for n in range(size) if n % 25))))
    view = studio.editor.view
    studio.hold((500, 100), (500, 150))

    def move(frame):
        studio.mouse(QTest.mouseMove, view.viewport(), view.to_view((550, 150 + frame % 5 * 50)))
        spin()

    report(f"Drag, {size} elements", studio, move)
    studio.let_go((550, 150))
