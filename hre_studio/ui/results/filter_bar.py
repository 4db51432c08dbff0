"""The filters above the results."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from hre_studio.results.selection import MARKS, PlayFilter
from hre_studio.results.tables.plays import PLAY_COLUMNS
from hre_studio.ui.widgets.basic import label, plain_tip, row

FILTERS = "group", "phase", "level", "outcome"


class FilterBar(QWidget):
    """Offers the groups, phases, levels and outcomes that occur, and the marks to leave out."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choices = {key: QComboBox(maxVisibleItems=20) for key in FILTERS}
        for key, choice in self.choices.items():
            choice.setAccessibleName(key.capitalize())
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            choice.setMinimumWidth(90)
            choice.setMaximumWidth(260)
            choice.activated.connect(self.changed)
        helps = {column.key: column.help for column in PLAY_COLUMNS}
        self.marks = {key: QCheckBox(text) for key, text in MARKS.items()}
        for key, box in self.marks.items():
            box.setToolTip(plain_tip(helps[key]))
            box.clicked.connect(self.changed)
        self.mark_boxes = QWidget()
        self.mark_boxes.setLayout(row(label("Leave out", "note"), *self.marks.values(), spacing=8))
        self.setLayout(row(row(*self.choices.values(), spacing=6), self.mark_boxes, spacing=14))
        self.offer(dict.fromkeys(FILTERS, ()))

    @property
    def filter(self) -> PlayFilter:
        values = {key: choice.currentData() for key, choice in self.choices.items()}
        without = tuple(key for key, box in self.marks.items() if box.isChecked())
        return PlayFilter(**values, without=without)

    def offer(self, values: Mapping[str, Sequence[str]]) -> None:
        """Keeps each choice that is still there."""
        for key, choice in self.choices.items():
            offered = [choice.itemData(index) for index in range(choice.count())]
            if offered != [None, *values[key]]:
                before = choice.currentData()
                choice.clear()
                choice.addItem(f"All {key}s")
                for value in values[key]:
                    choice.addItem(value or f"No {key}", value)
                choice.setCurrentIndex(max(choice.findData(before), 0))
            choice.setHidden(not any(values[key]))
