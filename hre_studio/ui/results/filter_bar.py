"""The filters above the results."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from hre_studio.results.plays import PLAY_COLUMNS
from hre_studio.results.record import OUTCOMES
from hre_studio.results.selection import MARKS, PlayFilter, Selection
from hre_studio.ui.widgets.basic import check_box, holding, label, named, plain_tip, row

FILTERS = "group", "phase", "level", "outcome"
Choices = Mapping[str, Mapping[str, str]]
"""For each filter, its values with their labels."""


def choices_of(selection: Selection) -> Choices:
    results = selection.results
    phases = dict.fromkeys(play.phase for play in results.plays)
    outcomes = {play.outcome for play in results.plays}
    return {
        "group": {group: group for group in selection.groups},
        "phase": {phase: selection.phase_label(phase) for phase in phases},
        "level": {name: name for name, _ in results.levels},
        "outcome": {outcome: outcome for outcome in OUTCOMES if outcome in outcomes},
    }


def chooser(name: str, widest: int) -> QComboBox:
    box = named(QComboBox(maxVisibleItems=20), name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMaximumWidth(widest)
    return box


class FilterBar(QWidget):
    """Offers the groups, phases, levels and outcomes that occur, and the marks to leave out."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choices = {key: chooser(key.capitalize(), 260) for key in FILTERS}
        for choice in self.choices.values():
            choice.setMinimumWidth(90)
            choice.activated.connect(self.changed)
        helps = {column.key: column.help for column in PLAY_COLUMNS}
        self.marks = {
            key: check_box(text, tip=plain_tip(helps[key])) for key, text in MARKS.items()
        }
        for box in self.marks.values():
            box.clicked.connect(self.changed)
        self.mark_boxes = holding(row(label("Leave out", "note"), *self.marks.values(), spacing=8))
        self.setLayout(row(row(*self.choices.values(), spacing=6), self.mark_boxes, spacing=14))
        self.offer({key: {} for key in FILTERS})

    @property
    def filter(self) -> PlayFilter:
        values = {key: choice.currentData() for key, choice in self.choices.items()}
        without = tuple(key for key, box in self.marks.items() if box.isChecked())
        return PlayFilter(**values, without=without)

    def offer(self, values: Choices) -> None:
        """Keeps each choice that is still there."""
        for key, choice in self.choices.items():
            offered = [choice.itemData(index) for index in range(choice.count())]
            if offered != [None, *values[key]]:
                before = choice.currentData()
                choice.clear()
                choice.addItem(f"All {key}s")
                for value, text in values[key].items():
                    choice.addItem(text or f"No {key}", value)
                choice.setCurrentIndex(max(choice.findData(before), 0))
            choice.setHidden(not any(values[key]))
