"""The page of figures: solutions, chances, size, study class and formulas."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from hre_studio.circuit.analysis.overview import Overview
from hre_studio.circuit.analysis.phrases import percent, some
from hre_studio.ui.circuit.analysis.page import Page, Stack, sentence, settings_label
from hre_studio.ui.widgets import column, label, plain_tip, scrolling

if TYPE_CHECKING:
    from hre_studio.ui.circuit.editor import CircuitEditor

_MOST_FORMULAS = 32
_MEANINGS = {
    "Solutions": "Settings of the switches that win, of all settings.",
    "Fewest clicks": "From the file's start, with random switches open.",
    "Starts solved": "The chance, over the rolls of random switches.",
    "Blind guess": "The chance that a setting picked at random wins.",
    "Nonlinearity": "For each objective: the rows in which it differs from the nearest xor.",
    "Gates, depth": "All gates, and the most on one path to an objective.",
    "Crossings": "Places where wires cross in the game's drawing.",
    "Case distinctions": "Needed to work back from the objectives. It is a property of the "
    "circuit, not a measured difficulty.",
    "Study class": "The class of the published studies that it fits.",
}


class FiguresPage(Page):
    def __init__(self, editor: "CircuitEditor", open_mends: Callable[[], None]) -> None:
        super().__init__(editor)
        self.values: dict[str, QWidget] = {}
        self._open_mends, self._parts = open_mends, Stack()
        body = QWidget()
        body.setLayout(column(self._parts, None, margin=8))
        self.setLayout(column(scrolling(body)))

    def show_overview(self, found: Overview) -> None:
        grid, figures = QGridLayout(), found.figures
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(10)
        grid.setColumnStretch(1, 1)
        self.values = dict(self._rows(found))
        for index, (name, value) in enumerate(self.values.items()):
            caption = label(name, "note")
            caption.setToolTip(plain_tip(_MEANINGS.get(name, "")))
            grid.addWidget(caption, index, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(value, index, 1)
        remarks = [sentence(text, "note") for text in figures.misfits or figures.remarks]
        self._parts.fill([grid, *self._offer(found), *remarks, *self._formulas(found)])

    def _rows(self, found: Overview) -> Iterator[tuple[str, QWidget]]:
        analysis, figures = found.analysis, found.figures
        if analysis.count is None:
            yield "Solutions", sentence("too complex to count")
        else:
            share = f"{_short(analysis.count)} of {_short(1 << len(analysis.switches))}"
            yield "Solutions", sentence(share, "" if analysis.count else "error")
        if analysis.count and analysis.solutions:
            if analysis.switches:
                first, choose = analysis.solutions[:4], self.editor.set_switches
                yield "Winning", settings_label(first, analysis.count, choose)
            chance = analysis.solved_at_start or 0
            yield "Fewest clicks", sentence(str(analysis.min_flips))
            yield "Starts solved", sentence(percent(chance), "warning" if chance else "")
            yield "Blind guess", sentence(percent(analysis.blind_guess or 0))
        if figures.nonlinearity:
            values = list(figures.nonlinearity.values())
            yield "Nonlinearity", sentence(some(values))
        yield "Gates, depth", sentence(f"{figures.gates:,}, {figures.depth:,}")
        if figures.crossings is not None:
            yield "Crossings", sentence(f"{figures.crossings:,}")
        if (cases := found.reasoning.case_distinctions) is not None:
            bound = "" if found.reasoning.is_fewest else "at most "
            yield "Case distinctions", sentence(f"{bound}{cases}")
        fitted = figures.study_class
        text = fitted or f"none; nearest is {figures.nearest_class}"
        yield "Study class", sentence(text, "good" if fitted else "")

    def _offer(self, found: Overview) -> Iterator[QWidget]:
        if found.analysis.count == 0 or found.analysis.solved_at_start:
            button = QToolButton()
            button.setText("Find an edit that mends it")
            button.setObjectName("offer")
            button.clicked.connect(lambda: self._open_mends())
            yield button

    def _formulas(self, found: Overview) -> Iterator[QWidget]:
        yield label("Formulas", "section")
        for id_, formula in list(found.formulas.items())[:_MOST_FORMULAS]:
            name = self.editor.level.elements[id_].name
            yield sentence(f"{name[0].upper()}{name[1:]} = {formula.text}")
        if len(found.formulas) > _MOST_FORMULAS:
            yield sentence("The command solve lists the others.", "note")
        yield sentence("s4 is switch 4, closed. ! & | ^ are not, and, or, xor.", "note")


def _short(number: int) -> str:
    return f"{number:,}" if number < 10**15 else f"{Decimal(number):.3e}"
