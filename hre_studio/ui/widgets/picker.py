"""A pop-up list that narrows as the user types."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QTreeWidgetItem,
    QWidget,
)

from hre_studio.ui.widgets.basic import column
from hre_studio.ui.widgets.tables import flat_list, stretch_first_column

_MOST_SHOWN = 300


class PickerItem(NamedTuple):
    """One entry of a `Picker`."""

    text: str
    run: Callable[[], object] | None
    """None while it cannot be chosen."""
    detail: str = ""
    icon: QIcon | None = None


_NO_MATCH = PickerItem("Nothing matches", None)


def matching(entries: Sequence[PickerItem], typed: str) -> list[PickerItem]:
    """Returns the entries that hold every typed word: whole words first, then prefixes."""
    words = typed.casefold().replace("…", " ").replace("...", " ").split()

    def rank(entry: PickerItem) -> tuple[int, ...]:
        own = entry.text.casefold().replace(":", " ").split()
        whole = sum(word in own for word in words)
        started = sum(any(other.startswith(word) for other in own) for word in words)
        return entry.run is None, -whole, -started, len(own) if words else 0

    return sorted((e for e in entries if all(w in e.text.casefold() for w in words)), key=rank)


class Picker(QFrame):
    """A pop-up with a search field above the entries that match it."""

    def __init__(self, parent: QWidget, prompt: str, entries: Sequence[PickerItem]) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("picker")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._entries = entries
        self._tallest = 0
        self.shown: list[PickerItem] = []
        self.field = QLineEdit(placeholderText=prompt)
        self.list = flat_list("Matches", ["Name", "Detail"])
        self.list.setHeaderHidden(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setUniformRowHeights(True)
        self.list.setMinimumHeight(1)
        self.list.setIconSize(QSize(20, 20))
        self.list.header().setMinimumSectionSize(0)
        stretch_first_column(self.list)
        self.setLayout(column(self.field, self.list, margin=6))
        self.field.textChanged.connect(self._narrow)
        self.list.itemClicked.connect(self._choose)
        self._narrow("")

    def pop_up(self, corner: QPoint, size: QSize) -> None:
        room = self.screen().availableGeometry()
        x = max(room.left(), min(corner.x(), room.right() - size.width()))
        y = max(room.top(), min(corner.y(), room.bottom() - size.height()))
        self.setGeometry(x, y, size.width(), size.height())
        self._tallest = size.height()
        self.show()
        self._fit_rows()
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.key() in (
            Qt.Key.Key_Up,
            Qt.Key.Key_Down,
            Qt.Key.Key_PageUp,
            Qt.Key.Key_PageDown,
        ):
            self.list.keyPressEvent(event)

    def _narrow(self, typed: str) -> None:
        self.shown = matching(self._entries, typed)[:_MOST_SHOWN] or [_NO_MATCH]
        self.list.clear()
        for entry in self.shown:
            item = QTreeWidgetItem(self.list, [entry.text, entry.detail])
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setDisabled(entry.run is None)
            if entry.icon:
                item.setIcon(0, entry.icon)
        self.list.resizeColumnToContents(1)
        if self.isVisible():
            self._fit_rows()
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)

    def _fit_rows(self) -> None:
        rows = max(self.list.sizeHintForRow(0), 0) * len(self.shown)
        self.setFixedHeight(min(self._tallest, self.field.sizeHint().height() + rows + 20))

    def _choose(self) -> None:
        index = self.list.currentIndex().row()
        if index >= 0 and (run := self.shown[index].run):
            self.close()
            run()
