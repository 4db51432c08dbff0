"""The base of the circuit's editor and playtest, which draws it and routes its wires."""

from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from hre_studio.circuit.editing.arrange import snap
from hre_studio.circuit.model.level import MAX_ELEMENTS, Duplicate, Level
from hre_studio.circuit.model.records import PITCH, Element, Link
from hre_studio.circuit.simulation.engine import CircuitState
from hre_studio.ui.circuit.playtest.play_rules import rules_from
from hre_studio.ui.circuit.view import drawing, hit_test, level_of_detail
from hre_studio.ui.circuit.view.drawing import Wiring
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.canvas.input import CanvasInput
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.picture_options import PictureOptions
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import UNDERLAY, Point, Polyline, Rect, RectShape, Shape, Stroke
from hre_studio.ui.jobs.timers import single_shot
from hre_studio.ui.jobs.worker import Latest

_ROUTED_AT_ONCE = 80
"""The router takes a few milliseconds for so many wires. More go to the worker."""
_WIRE_HALO = 13
_DEBOUNCE_MS = 30
"""The worker routes a drag's preview once the pointer has rested for so long."""


@lru_cache(maxsize=MAX_ELEMENTS)
def _element_halo(element: Element, role: str) -> tuple[Shape, ...]:
    is_problem = role in ("error", "warning")
    box = Rect.around(hit_test.body(element).corners, 7 if is_problem else 3)
    return (RectShape(box, UNDERLAY, role, role, 9, 1.8, dashed=is_problem, opacity=0.15),)


class CircuitCanvas(CanvasEditor[Level]):
    kind_name = "circuit"
    pitch = PITCH
    is_designer: bool

    def __init__(self, document: Document[Level], services: Services) -> None:
        super().__init__(document, services)
        CanvasInput(self)
        self.scene.fell_behind.connect(services.frame_gate.claim)
        self._routing = Latest(services.engine, until=self.closed)
        self._debounce = single_shot(self, self._route, _DEBOUNCE_MS)
        self._redraw_due = single_shot(self, services.frame_gate.claim)
        self._redraw_due.timeout.connect(self.redraw)
        self.wiring = self.committed = Wiring(Level(), {}, {})
        """The wiring of the level shown, which may be a preview, and that of the document."""
        self._is_exact = True
        self._drawn: tuple[object, ...] = ()

    @abstractmethod
    def state(self) -> CircuitState: ...

    def draw(self) -> None:
        state, designer = self.state(), self.is_designer
        if self.wiring.level is not self.shown:
            self._update_wiring(self.shown)
            if level_of_detail.is_large(self.shown):  # The panels take this turn of the event loop.
                self._redraw_due.start()
                return
        self.scene.show_layer("sheet", drawing.sheet_layer(ruled=designer))
        if designer:
            self.scene.show_layer("controls", drawing.controls_layer())
        drawn = self.wiring, state, self.live_wires(), self.area, self.view.zoom
        if drawn != self._drawn:  # The runner answers each edit, mostly with the same state.
            self._drawn = drawn
            for name, layer in level_of_detail.layers(*drawn, designer=designer).items():
                self.scene.show_layer(name, layer)

    def area_changed(self) -> None:
        super().area_changed()
        if level_of_detail.is_large(self.shown):
            self.draw()

    def draw_moves(self, before: Level) -> Collection[Hashable] | None:
        """Redraws only the dragged elements of a level of middling size, and their wires."""
        level, designer = self.shown, self.is_designer
        is_dragged = level is not self.level and before is not self.level
        is_middling = len(level.wires) > _ROUTED_AT_ONCE and not level_of_detail.is_large(level)
        if not (is_dragged and is_middling and level.wires is before.wires):
            return None
        was = before.placed
        refs = {ref for ref, element in level.placed.items() if element is not was[ref]}
        links = [link for link in level.wires if not refs.isdisjoint(link)]
        self._update_wiring(level)
        self._drawn = ()
        paths = self.wiring.hopping
        wiring = replace(self.wiring, hopping={k: paths[k] for k in links if k in paths})
        layers = drawing.layers(wiring, self.state(), self.live_wires(), refs, designer=designer)
        for name, layer in layers.items():
            self.scene.amend_layer(name, layer)
        return [*refs, *links]

    def live_wires(self) -> frozenset[int]:
        return self.state().powered

    def extent(self) -> Rect:
        return drawing.extent_of(self.level)

    def snapped(self, point: Point) -> Point:
        return snap(point[0]), snap(point[1])

    def contains(self, key: Hashable) -> bool:
        placed = self.shown.placed
        if isinstance(key, Link):
            return key in self.shown.wires and (key[0] in placed or key[1] in placed)
        return key in placed

    def locate(self, key: Hashable) -> Point | None:
        placed = self.shown.placed
        if isinstance(key, Link) and key in self.shown.wires:
            source, target = placed.get(key[0]), placed.get(key[1])
            a, b = source or target, target or source
            return (a.x / 2 + b.x / 2, a.y / 2 + b.y / 2) if a and b else None
        element = placed.get(key) if isinstance(key, (int, Duplicate)) else None
        return (element.x, element.y) if element else None

    def halo(self, key: Hashable, role: str) -> tuple[Shape, ...]:
        if isinstance(key, Link):
            placed = self.shown.placed
            ends = tuple((placed[id_].x, placed[id_].y) for id_ in key if id_ in placed)
            path = self.wiring.paths.get(key) or (*ends, (ends[-1][0] + 30, ends[-1][1] + 30))[:2]
            return (Stroke((path,), role, _WIRE_HALO, UNDERLAY, opacity=0.4),)
        assert isinstance(key, (int, Duplicate))
        return _element_halo(self.shown.placed[key], role)

    def rough_halos(self, keys: Collection[Hashable]) -> Iterator[tuple[Hashable, Polyline, float]]:
        """Goes through the level, which is several times as quick as locating each key."""
        reach, paths = 0.45 * PITCH, self.wiring.paths
        for ref, e in self.shown.placed.items():
            if ref in keys:
                yield ref, ((e.x - reach, e.y), (e.x + reach, e.y)), 2 * reach
        yield from ((link, path, _WIRE_HALO) for link, path in paths.items() if link in keys)
        if len(paths) < len(self.shown.wires):  # Some lack an end.
            yield from super().rough_halos(
                [k for k in self.shown.wires if k in keys and k not in paths]
            )

    def picture_options(self) -> PictureOptions:
        language = rules_from(self.services.settings.get("play_rules", {})).language
        return PictureOptions(not self.is_designer, closed=self.state().closed, language=language)

    def close(self) -> None:
        self._debounce.stop()
        self._redraw_due.stop()
        super().close()

    def _update_wiring(self, level: Level) -> None:
        self._debounce.stop()
        self._routing.cancel()
        if self.committed.level is level and self._is_exact:
            self.wiring = self.committed
        elif len(level.wires) <= _ROUTED_AT_ONCE:
            self._adopt(drawing.route_wires(level), is_exact=True)
        else:
            self._adopt(drawing.stretched(self.wiring, level), is_exact=False)
            (self._route if level is self.level else self._debounce.start)()

    def _route(self) -> None:
        self._routing.submit(partial(drawing.route_wires, self.wiring.level), self._routed)

    def _adopt(self, wiring: Wiring, *, is_exact: bool) -> None:
        self.wiring = wiring
        if wiring.level is self.level:
            self.committed, self._is_exact = wiring, is_exact

    def _routed(self, wiring: Wiring) -> None:
        self._adopt(wiring, is_exact=True)
        self.redraw()
