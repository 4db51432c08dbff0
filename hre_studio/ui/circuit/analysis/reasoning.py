"""The Reasoning page: the steps from the objectives back to the switches."""

from collections.abc import Hashable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hre_studio.circuit.analysis.overview import Overview
from hre_studio.circuit.analysis.reasoning.walkthrough import Reasoning, StepKind
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import BATTERIES, OBJECTIVES, Type
from hre_studio.circuit.simulation.engine import CircuitState
from hre_studio.ui.circuit.analysis.page import Page, sentence
from hre_studio.ui.circuit.debugging.canvas import SimulationCanvas
from hre_studio.ui.graphics.shapes import OVERLAY, Point, Shape, TextShape, disc
from hre_studio.ui.widgets.basic import IconButton, Stretch, column, plain_tip, row
from hre_studio.ui.widgets.tables import plain_list

_MARKS = {
    StepKind.FORCED: ("arrow-right-thin", "muted"),
    StepKind.CASE: ("call-split", "warning"),
    StepKind.CONTRADICTION: ("close", "error"),
    StepKind.SOLUTION: ("check", "good"),
    StepKind.CAUSE: ("alert", "error"),
}
_CAVEAT = "The count is a property of the circuit, not a measured difficulty."


class ReasoningPage(Page):
    title, help = "Reasoning", "The steps from the objectives back to the switches"

    def __init__(self, editor: SimulationCanvas) -> None:
        super().__init__(editor)
        self._reasoning = Reasoning((), None, False, "")
        look = editor.services.look
        self.summary = sentence("", "note")
        self.summary.setToolTip(plain_tip(_CAVEAT))
        self.previous_button = IconButton(look, "chevron-up", "Previous step", lambda: self._go(-1))
        self.next_button = IconButton(look, "chevron-down", "Next step", lambda: self._go(1))
        self.list = plain_list("Steps of reasoning", "steps")
        self.list.setWordWrap(True)
        self.list.setIconSize(QSize(16, 16))
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setLayoutMode(QListWidget.LayoutMode.Batched)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.itemSelectionChanged.connect(self._show_step)
        editor.state_preview_ended.connect(self.list.clearSelection)
        QShortcut(
            QKeySequence("Esc"),
            self,
            editor.end_state_preview,
            Qt.ShortcutContext.WidgetWithChildrenShortcut,
        )
        buttons = column(self.previous_button, self.next_button, None, spacing=0)
        top = row(Stretch(self.summary), buttons, margin=6)
        self.setLayout(column(top, Stretch(self.list), spacing=0))

    def show_overview(self, found: Overview) -> None:
        self.list.clear()
        self._reasoning = found.reasoning
        self.summary.setText(found.reasoning.summary)
        for step in found.reasoning.steps:
            icon = self.editor.services.look.icon(*_MARKS[step.kind])
            QListWidgetItem(icon, "│ " * step.depth + step.sentence, self.list)

    def retire(self) -> None:
        self.list.clearSelection()

    def shown_setting(self) -> dict[int, bool]:
        chosen = self.list.selectedIndexes()
        return self._reasoning.setting_at(chosen[0].row()) if chosen else {}

    def _go(self, by: int) -> None:
        now = self.list.currentRow() if self.list.selectedItems() else -1
        self.list.setCurrentRow(min(max(now + by, 0), self.list.count() - 1))

    def _show_step(self) -> None:
        editor, chosen = self.editor, self.list.selectedIndexes()
        if not chosen:
            editor.end_state_preview()
            return
        step = self._reasoning.steps[chosen[0].row()]
        if editor.why_items:
            editor.explain(())  # The answer was about other positions of the switches.
        values, closed = step.values, step.closed
        state = CircuitState(_true_in(closed), _true_in(values), step.kind is StepKind.SOLUTION)
        role = "accent" if step.kind is StepKind.FORCED else _MARKS[step.kind][1]
        marks: dict[Hashable, tuple[Shape, ...]] = {
            ("halo", id_): editor.halo(id_, role) for id_ in step.elements
        }
        editor.preview_state(state, marks | _badges(editor.level, values, closed))
        editor.notify(
            "1 and 0 are what a win needs so far, and ? is an undecided switch. Esc ends it."
        )
        if step.elements and (point := editor.locate(step.elements[0])):
            editor.view.reveal(point)


def _true_in(values: dict[int, bool]) -> frozenset[int]:
    return frozenset(id_ for id_, value in values.items() if value)


def _badges(
    level: Level, values: dict[int, bool], closed: dict[int, bool]
) -> dict[Hashable, tuple[Shape, ...]]:
    badges: dict[Hashable, tuple[Shape, ...]] = {}
    for id_, element in level.elements.items():
        at = element.x + 34, element.y - (0 if element.type in OBJECTIVES else 26)
        if id_ in values and element.type not in (*BATTERIES, Type.SPLITTER):
            badges[id_] = _badge(at, "01"[values[id_]], "accent", "on_accent")
        elif element.type == Type.SWITCH and id_ not in closed:
            badges[id_] = _badge(at, "?", "raised", "text")
    return badges


def _badge(at: Point, text: str, fill: str, ink: str) -> tuple[Shape, ...]:
    return disc(at, 14, OVERLAY, fill), TextShape(text, at, OVERLAY + 1, 21, ink, bold=True)
