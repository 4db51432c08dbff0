"""The page that shows on a circuit where its players began, and what they got wrong."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from hre_studio import formats
from hre_studio.circuit.analysis.phrases import percent
from hre_studio.circuit.simulation.engine import CircuitState, simulate
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.wording import counted, listed
from hre_studio.results.circuits import PlayedCircuit
from hre_studio.results.levels import LevelKey
from hre_studio.results.selection import Selection
from hre_studio.results.tables.mistakes import Mistakes, mistakes
from hre_studio.ui.circuit.view import drawing
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.canvas.input import CanvasInput
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import (
    OVERLAY,
    UNDERLAY,
    Layer,
    Rect,
    RectShape,
    Shape,
    TextShape,
)
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.results.pages import OneLevelPage
from hre_studio.ui.results.table_view import ResultsTable
from hre_studio.ui.widgets.basic import Stretch, column, label
from hre_studio.ui.widgets.commands import Handlers

_NO_CIRCUIT = "None of these plays is of a circuit whose file is there and fits the clicks."


class _Findings(NamedTuple):
    """What the page shows of one circuit."""

    key: LevelKey
    circuit: PlayedCircuit
    plays: int
    tables: Mistakes
    wiring: drawing.Wiring


class _MistakesCanvas(CanvasEditor[None]):
    """A canvas that only zooms and pans."""

    kind_name = "results"
    pitch = 50

    def __init__(self, services: Services) -> None:
        super().__init__(Document(None), services)
        CanvasInput(self)
        self.area = drawing.FRAME

    def draw(self) -> None:
        """The page fills the scene."""

    def extent(self) -> Rect:
        return self.area


class CircuitPage(OneLevelPage[_Findings]):
    """Draws a circuit with its first clicks and deceptions, beside the wrong settings."""

    format = formats.CIRCUIT
    title = "On the Circuit"
    hint = "Choose a wrong setting to see the power as it then was."

    def __init__(self, services: Services) -> None:
        super().__init__(services, "Circuit", _NO_CIRCUIT)
        self._drawing = Latest(services.engine)
        self.canvas = _MistakesCanvas(services)
        self.switches, self.wrong, self.gates = (
            ResultsTable(name, services.engine)
            for name in ("First clicks", "Wrong settings", "Covert gates")
        )
        self.wrong.choice_changed.connect(self._draw)
        self._wrong_title = label(style="section", wrap=True)
        first, self._gates_title = label("Clicked first", "section"), label("Deception", "section")
        top = first, self.switches, self._wrong_title
        side = column(*top, Stretch(self.wrong), self._gates_title, self.gates, margin=6)
        self.lay_out(self.canvas.view, side, 410)
        self.setFocusProxy(self.wrong)

    def handlers(self) -> Handlers:
        commands = self.canvas.commands() if self.found else {}
        return {id_: commands[id_] for id_ in ("zoom-in", "zoom-out", "fit") if id_ in commands}

    def release(self) -> None:
        self._drawing.close()
        self.canvas.close()
        super().release()

    def _examiner(self) -> Callable[[Selection, LevelKey, Checkpoint], _Findings]:
        return _examine

    def _show(self, found: _Findings) -> None:
        level, tables = found.circuit.level, found.tables
        self.summary.show_text(_summary(found))
        self._wrong_title.setText(f"Wrong settings of switches {_ids(level.switches)}")
        if not self.found or self.found.key != found.key:
            self.wrong.clearSelection()
            places = [(e.x, e.y) for e in level.placed.values() if drawing.FRAME.holds((e.x, e.y))]
            self.canvas.area = Rect.around(places, 80) if places else drawing.extent_of(level)
            self.canvas.fit()
        for view, table in zip((self.switches, self.wrong, self.gates), tables, strict=True):
            view.show_table(table)
            if view is not self.wrong:
                view.setFixedHeight(view.height_for(min(len(table.rows), 5)))
        for part in (self.gates, self._gates_title):
            part.setVisible(bool(tables.covert_gates.rows))

    def _draw(self) -> None:
        if found := self.found:
            digits = self.wrong.chosen[0] if self.wrong.chosen else None
            self._drawing.submit(lambda _: _layers(found, digits), self._show_layers)

    def _show_layers(self, layers: dict[str, Layer]) -> None:
        for name, layer in layers.items():
            self.canvas.scene.show_layer(name, layer)


def _examine(selection: Selection, key: LevelKey, checkpoint: Checkpoint) -> _Findings:
    circuit, rows = selection.results.levels[key].circuit, selection.by_level[key]
    assert circuit
    wiring = drawing.route_wires(circuit.level, checkpoint)
    return _Findings(key, circuit, len(rows), mistakes(circuit, rows, checkpoint), wiring)


def _ids(ids: tuple[int, ...]) -> str:
    return listed(ids) if 0 < len(ids) <= 12 else "by ascending id"


def _summary(found: _Findings) -> str:
    wrong = sum(row[1] for row in found.tables.wrong_settings.rows)
    text = f"{counted(found.plays, 'play')}, {counted(wrong, 'wrong Confirm')}."
    if wrong and (gates := found.tables.covert_gates.rows):
        _, deceived, _, share, *_ = gates[-1]
        looks = "gate were what it looks" if len(gates) == 1 else "gates were what they look"
        text += f" {deceived:,} ({percent(share)}) would have won if the covert {looks} like."
    return text


def _layers(found: _Findings, digits: str | None) -> dict[str, Layer]:
    circuit, level = found.circuit, found.circuit.level
    state: CircuitState = drawing.unpowered(level)
    if digits is not None:
        state = simulate(level, circuit.closed(int(f"0{digits}", 2)))
    badges: dict[Hashable, tuple[Shape, ...]] = {}
    for id_, first, share, _ in found.tables.switches.rows:
        badges[id_] = _badge(found, id_, f"{first:,}\xd7 first", share or 0, "accent")
    for id_, (_, _, _, share, *_) in zip(
        circuit.covert_gates, found.tables.covert_gates.rows, strict=False
    ):
        if share is not None:
            badges[id_] = _badge(found, id_, f"{percent(share)} deceived", share, "warning")
    return {
        "sheet": drawing.sheet_layer(ruled=False),
        **drawing.layers(found.wiring, state, designer=True),
        "labels": {},
        "findings": badges,
    }


def _badge(found: _Findings, id_: int, text: str, share: float, colour: str) -> tuple[Shape, ...]:
    element, width = found.circuit.level.elements[id_], 10 * len(text) + 10
    x, y = element.x, element.y
    top = y + (51 if element.function else 30)  # Below a gate's true function, or a switch's die.
    return (
        RectShape(
            Rect.around([(x, y)], 31), UNDERLAY, colour, radius=8, opacity=0.06 + 0.5 * share
        ),
        RectShape(Rect(x - width / 2, top, width, 20), OVERLAY, "raised", colour, radius=6),
        TextShape(text, (x, top + 10), OVERLAY + 1, 16, bold=True),
    )
