"""The player's pens, which draw notes over a circuit."""

import math
from collections.abc import Callable
from itertools import pairwise

from hre_studio.ui.editor.canvas.gestures import Gesture
from hre_studio.ui.editor.tools import ERASER, Pointer, Tool
from hre_studio.ui.graphics.scene import LevelScene
from hre_studio.ui.graphics.shapes import OVERLAY, Point, Stroke, Symbol

PENS = {"red-pen": "error", "green-pen": "good", "blue-pen": "accent"}
_HELP = "Drag to write notes on the circuit."
TOOLS = (
    *(
        Tool(id_, id_.replace("-", " ").capitalize(), (Symbol("pen", tint=colour),), _HELP, False)
        for id_, colour in PENS.items()
    ),
    Tool(ERASER, "Eraser", (Symbol("eraser"),), "Drag across a note to take it away.", False),
)
_REACH = 14


class Pens:
    def __init__(self, scene: LevelScene) -> None:
        self._scene = scene
        self.strokes: dict[int, Stroke] = {}

    def begin(self, tool_id: str, start: Point) -> Gesture:
        if tool_id == ERASER:
            return _Trace(start, lambda points: self._erase(points[-2:]))
        number = max(self.strokes, default=-1) + 1

        def draw(points: list[Point]) -> None:
            self._show(self.strokes | {number: Stroke((tuple(points),), PENS[tool_id], 4, OVERLAY)})

        return _Trace(start, draw)

    def clear(self) -> None:
        self._show({})

    def _erase(self, way: list[Point]) -> None:
        swept = _dense(way)

        def is_hit(stroke: Stroke) -> bool:
            points = _dense(list(stroke.lines[0]))
            return any(math.dist(a, b) <= _REACH for a in points for b in swept)

        self._show({n: stroke for n, stroke in self.strokes.items() if not is_hit(stroke)})

    def _show(self, strokes: dict[int, Stroke]) -> None:
        self.strokes = strokes
        self._scene.show_layer("notes", {number: (stroke,) for number, stroke in strokes.items()})


class _Trace(Gesture):
    """Reports the pointer's path as it grows."""

    def __init__(self, start: Point, report: Callable[[list[Point]], None]) -> None:
        self._points, self._report = [start], report

    def drag(self, pointer: Pointer) -> None:
        self._points.append(pointer.at)
        self._report(self._points)

    def drop(self, pointer: Pointer) -> None:
        self.drag(pointer)

    def click(self) -> None:
        """Draws a dot."""
        self.drag(Pointer((self._points[0][0] + 0.1, self._points[0][1])))


def _dense(points: list[Point]) -> list[Point]:
    """Interpolates points along a line, since a fast drag leaves long gaps between them."""
    dense = points[:1]
    for (x, y), end in pairwise(points):
        steps = min(int(math.dist((x, y), end) / _REACH) + 1, 200)
        dense += (
            (x + (end[0] - x) * n / steps, y + (end[1] - y) * n / steps)
            for n in range(1, steps + 1)
        )
    return dense
