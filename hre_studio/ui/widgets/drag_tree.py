"""A tree whose rows stand for keys, and which reports drags and drops without carrying them out."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QDrag, QDragEnterEvent, QDragMoveEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QTreeWidget, QTreeWidgetItem

from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import column, local_files, named, placeholder, plain_tip

K = TypeVar("K", bound=Hashable)
_LONGEST_SHOWN = 200
_MARKS = {"error": "close-circle", "warning": "alert"}


class DragTree(QTreeWidget, Generic[K]):
    """Shows rows by key, and reports the selection and what is dropped on them."""

    chosen = Signal(object)
    """Carries the keys that the user has selected."""
    selection_dropped = Signal(object, object)
    files_dropped = Signal(object, object, object)
    """Both carry the row's key and whether the drop is below it; this one also the paths."""

    def __init__(self, look: Look, name: str, headers: Sequence[str], invitation: str) -> None:
        super().__init__()
        self._look = look
        self.rows: dict[K, QTreeWidgetItem] = {}
        self._keys: list[K] = []
        self._is_following = False
        self._held_at: QPoint | None = None
        named(self, name, "list").setHeaderLabels(headers)
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeWidget.DragDropMode.DragDrop)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.itemSelectionChanged.connect(self._report_choice)
        self.invitation = placeholder(invitation)
        self.viewport().setLayout(column(self.invitation))

    def key_of(self, item: QTreeWidgetItem) -> K:
        key: K = self._keys[item.data(0, Qt.ItemDataRole.UserRole)]
        return key

    def mark(self, keys: Collection[K]) -> None:
        if set(keys) == set(map(self.key_of, self.selectedItems())):
            return
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        indexes = [self.indexFromItem(item) for key, item in self.rows.items() if key in keys]
        for index in indexes:
            selection.select(index, index)
        self._is_following = True
        self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], flags.NoUpdate)
            self.scrollTo(indexes[0])
        self._is_following = False

    def mimeTypes(self) -> list[str]:
        return [*super().mimeTypes(), "text/uri-list"]

    def supportedDropActions(self) -> Qt.DropAction:
        """Allows only copies, since after a move Qt would remove the rows itself."""
        return Qt.DropAction.CopyAction

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        super().mousePressEvent(event)
        item = self.itemAt(point := event.position().toPoint())
        self._held_at = point if item and item.isSelected() else None

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        """Starts drags itself: Qt forgets the press if the rows are rebuilt before the move."""
        if self._held_at is None or event.buttons() != Qt.MouseButton.LeftButton:
            super().mouseMoveEvent(event)
            return
        way = event.position().toPoint() - self._held_at
        if way.manhattanLength() >= QApplication.startDragDistance():
            self._held_at = None
            self.startDrag(Qt.DropAction.CopyAction)

    def startDrag(self, actions: Qt.DropAction, /) -> None:
        drag = QDrag(self)
        drag.setMimeData(self.mimeData(self.selectedItems()))
        drag.exec(Qt.DropAction.CopyAction)

    def dragEnterEvent(self, event: QDragEnterEvent, /) -> None:
        super().dragEnterEvent(event)
        event.setAccepted(event.source() is self or event.mimeData().hasUrls())

    def dragMoveEvent(self, event: QDragMoveEvent, /) -> None:
        super().dragMoveEvent(event)
        event.accept()

    def dropEvent(self, event: QDropEvent, /) -> None:
        point = event.position().toPoint()
        item = self.itemAt(point)
        key = self.key_of(item) if item else self._last_key()
        is_after = not item or point.y() > self.visualItemRect(item).center().y()
        self.stopAutoScroll()
        self.setState(QTreeWidget.State.NoState)
        self.viewport().update()  # Or the mark of a refused drop would stay.
        event.accept()
        self.setFocus()
        if event.source() is self:
            self.selection_dropped.emit(key, is_after)
        else:
            self.files_dropped.emit(key, is_after, local_files(event.mimeData()))

    @contextmanager
    def _rebuilding(self, roles: Mapping[Hashable, str]) -> Iterator[None]:
        """Clears the rows for `_add`. `roles` gives the severity of each that has a problem."""
        scrolled = self.verticalScrollBar().value()
        self._is_following = True
        self.clear()
        self.rows, self._keys = {}, []
        yield
        for key, row in self.rows.items():
            if role := roles.get(key):
                row.setIcon(0, self._look.icon(_MARKS[role], role))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self._is_following = False

    def _add(
        self, parent: QTreeWidgetItem, key: K, texts: Sequence[str], icon: str
    ) -> QTreeWidgetItem:
        item = self.rows[key] = QTreeWidgetItem(parent, [text[:_LONGEST_SHOWN] for text in texts])
        item.setData(0, Qt.ItemDataRole.UserRole, len(self._keys))
        item.setIcon(0, self._look.icon(icon, "muted"))
        item.setToolTip(0, plain_tip(item.text(0)))
        for index in range(1, len(texts)):
            item.setForeground(index, self._look.theme.colour("muted"))
        self._keys.append(key)
        return item

    def _last_key(self) -> K | None:
        """Returns the row that a drop below all rows goes after."""
        return next(reversed(self._keys), None)

    def _report_choice(self) -> None:
        if not self._is_following:
            self.chosen.emit(frozenset(map(self.key_of, self.selectedItems())))
