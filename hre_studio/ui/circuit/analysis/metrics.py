"""The Metrics page: solutions, chances, size, study class and formulas."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from PySide6.QtWidgets import QLabel, QToolButton

from hre_studio.circuit.analysis.overview import Overview
from hre_studio.circuit.analysis.phrases import percent, short_list
from hre_studio.ui.circuit.analysis.page import (
    Page,
    sentence,
    settings_label,
    settings_links,
    show_lines,
)
from hre_studio.ui.circuit.debugging.canvas import SimulationCanvas
from hre_studio.ui.widgets.basic import ElidedLabel, form, label, named, plain_tip, restyle

_MOST_FORMULAS = 32
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LINE = 19
"""The digits that fit beside a caption."""
_MEANINGS = {
    "Solutions": "Settings of the switches that win, of all settings.",
    "Winning": "The first solutions: one digit a switch, by id, with 1 for closed.",
    "Fewest clicks": "The fewest switch clicks from the start to a solution. "
    "Random switches count as open.",
    "Starts solved": "The chance that the random switches start in a winning setting.",
    "Blind guess": "The chance that a setting picked at random wins.",
    "Nonlinearity": "For each objective: the rows of its truth table that differ from the "
    "nearest xor of switches.",
    "Gates, depth": "All gates, and the most on one path to an objective.",
    "Crossings": "Places where wires cross in the game's drawing.",
    "Guesses needed": "How often working back from the objectives must try both values of a "
    "wire to find all solutions. It is a property of the circuit, not a measured difficulty.",
    "Study class": "The class of ReverSim's published study levels that it fits.",
}


class MetricsPage(Page):
    title, help = "Metrics", "Solutions, size, study class and formulas"

    def __init__(self, editor: SimulationCanvas) -> None:
        super().__init__(editor)
        self.values: dict[str, QLabel] = {}
        self._form = form(spacing=1)
        self._form.setHorizontalSpacing(10)
        for name, meaning in _MEANINGS.items():
            is_links = name == "Winning"
            value = settings_label((), 0, editor.set_switches) if is_links else _figure(meaning)
            self.values[name] = value
            self._form.addRow(named(label(name, "note"), "", tip=plain_tip(meaning)), value)
        self._offer = named(QToolButton(), "", "offer")
        self._offer.clicked.connect(lambda: self.page_wanted.emit("analysis-mend"))
        self._remarks, self._notes = sentence("", "note"), sentence("", "note")
        self._formulas = sentence("")
        formulas = label("Formulas", "section"), self._formulas, self._notes
        self.lay_out(self._form, self._offer, self._remarks, *formulas, spacing=6)

    def show_overview(self, found: Overview) -> None:
        rows = {name: (text, style) for name, text, style in _rows(found)}
        for name, value in self.values.items():
            text, style = rows.get(name, ("", ""))
            (value.show_text if isinstance(value, ElidedLabel) else value.setText)(text)
            restyle(value, style)
            self._form.setRowVisible(value, name in rows)
        self._offer.setText("Prevent solved starts" if found.analysis.count else "Make it winnable")
        self._offer.setVisible(found.analysis.count == 0 or bool(found.analysis.solved_at_start))
        show_lines(self._remarks, found.metrics.misfits or found.metrics.remarks)
        show_lines(self._formulas, list(self._equations(found)))
        others = ["The command solve lists the others."] * (len(found.formulas) > _MOST_FORMULAS)
        example = [f"s{id_} is switch {id_}, closed." for id_ in self.editor.level.switches[:1]]
        legend = " ".join([*example, "! & | ^ are not, and, or, xor."])
        show_lines(self._notes, [*others, legend])

    def _equations(self, found: Overview) -> Iterator[str]:
        for id_, formula in list(found.formulas.items())[:_MOST_FORMULAS]:
            name = self.editor.level.elements[id_].name
            yield f"{name[0].upper()}{name[1:]} = {formula}"


def _figure(meaning: str) -> ElidedLabel:
    figure = ElidedLabel(tip=meaning, padding=0)
    figure.setProperty("plain", True)
    return figure


def _winning(solutions: Sequence[str], count: int) -> str:
    """Lists as many of the first solutions as fit on a line."""
    each = len(solutions[0]) + 2
    fitting = _LINE // each if count * each <= _LINE else (_LINE - len(f"+{_short(count)}")) // each
    shown = solutions[: max(fitting, 1)]
    more = f" &nbsp;+{_short(count - len(shown))}" if fitting and count > len(shown) else ""
    return settings_links(shown, 0) + more


def _rows(found: Overview) -> Iterator[tuple[str, str, str]]:
    """Yields the name, text and style of each metric that applies."""
    analysis, metrics = found.analysis, found.metrics
    if analysis.count is None:
        yield "Solutions", "too complex to count", ""
    else:
        share = f"{_short(analysis.count)} of {_settings(len(analysis.switches))}"
        yield "Solutions", share, "" if analysis.count else "error"
    if analysis.count and analysis.solutions:
        if analysis.switches:
            yield "Winning", _winning(analysis.solutions, analysis.count), ""
        chance = analysis.solved_at_start or 0
        yield "Fewest clicks", str(analysis.min_flips), ""
        yield "Starts solved", percent(chance), "warning" if chance else ""
        yield "Blind guess", percent(analysis.blind_guess or 0), ""
    if metrics.nonlinearity:
        yield "Nonlinearity", short_list(list(metrics.nonlinearity.values())), ""
    yield "Gates, depth", f"{metrics.gates:,}, {metrics.depth:,}", ""
    if metrics.crossings is not None:
        yield "Crossings", f"{metrics.crossings:,}", ""
    if (cases := found.reasoning.case_distinctions) is not None:
        yield "Guesses needed", f"{'' if found.reasoning.is_fewest else 'at most '}{cases}", ""
    fitted = metrics.study_class
    text = fitted or f"none, near {metrics.nearest_class}"
    yield "Study class", text, "good" if fitted else ""


def _settings(switches: int) -> str:
    """Writes the number of settings out, or as a power of two if that would fill the line."""
    return f"{1 << switches:,}" if switches < 17 else "2" + str(switches).translate(_SUPERSCRIPT)


def _short(number: int) -> str:
    return f"{number:,}" if number < 10**11 else f"{Decimal(number):.3e}"
