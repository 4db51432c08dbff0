"""The dialog that lists the keyboard shortcuts and rebinds them."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QKeySequenceEdit,
    QLineEdit,
    QTreeWidgetItem,
    QWidget,
)

from hre_studio.ui.widgets.basic import column, label, row
from hre_studio.ui.widgets.dialogs import plain_button
from hre_studio.ui.widgets.tables import flat_list
from hre_studio.ui.window.actions import Actions, plain

_CANVAS_KEYS = (
    "On the canvas, the arrow keys nudge the selection or move a cursor (always, with Shift), "
    "Enter clicks at the cursor, Esc cancels, and a drag with Space held pans."
)
_RESERVED = {"Left", "Right", "Up", "Down", "Return", "Enter", "Esc", "Space", "Tab"}


class KeyboardDialog(QDialog):
    """Lists every command, and lets the user change its shortcut."""

    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard Shortcuts")
        self.resize(600, 520)
        self._actions = actions
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.list = flat_list("Commands", ["Menu", "Action", "Shortcut"])
        self.list.setUniformRowHeights(True)
        self.list.setColumnWidth(0, 80)
        self.list.setColumnWidth(1, 300)
        self._rows = {
            id_: QTreeWidgetItem(self.list, [plain(actions.top_menu[id_]), plain(command.text)])
            for id_, command in actions.commands.items()
        }
        self.keys = QKeySequenceEdit(maximumSequenceLength=1)
        self.note = label(_CANVAS_KEYS, "note", wrap=True)
        self.note.setMinimumHeight(self.fontMetrics().lineSpacing() * 2)
        self.remove = plain_button("Remove", self._unbind)
        self.reset = plain_button("Reset All", self._reset)
        close = plain_button("Close", self.accept)
        editing = row(label("New shortcut"), self.keys, self.remove, self.reset, close, spacing=6)
        self.setLayout(column(self.filter, self.list, self.note, editing, margin=10, spacing=8))
        self.filter.textChanged.connect(self._refresh)
        self.list.currentItemChanged.connect(self._refresh)
        self.list.itemActivated.connect(lambda: self.keys.setFocus())
        self.keys.keySequenceChanged.connect(self._bind)
        self._refresh()

    def _chosen(self) -> str | None:
        current = self.list.currentItem()
        return next((id_ for id_, item in self._rows.items() if item is current), None)

    def _refresh(self) -> None:
        typed = self.filter.text().casefold()
        for id_, item in self._rows.items():
            item.setText(2, self._actions.keys_of(id_))
            item.setHidden(not any(typed in item.text(index).casefold() for index in range(3)))
        for widget in (self.keys, self.remove):
            widget.setEnabled(self._chosen() is not None)

    def _bind(self, keys: QKeySequence) -> None:
        if keys.isEmpty() or not (chosen := self._chosen()):
            return
        self.keys.clear()
        if keys.toString() in _RESERVED:
            self.note.setText(f"{keys.toString()} belongs to the canvas.")
            return
        changed = {
            id_: [other for other in action.shortcuts() if other != keys]
            for id_, action in self._actions.by_id.items()
            if keys in action.shortcuts()
            and id_ != chosen
            and self._actions.can_conflict(id_, chosen)
        }
        losers = ", ".join(self._rows[id_].text(1) for id_ in changed)
        self.note.setText(f"{keys.toString()} was taken from {losers}." if losers else _CANVAS_KEYS)
        self._actions.rebind(changed | {chosen: [keys]})
        self._refresh()

    def _unbind(self) -> None:
        if chosen := self._chosen():
            self._actions.rebind({chosen: []})
            self._refresh()

    def _reset(self) -> None:
        self._actions.reset_shortcuts()
        self._refresh()
