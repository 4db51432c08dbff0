"""The Toolbox dock, whose tools are clicked or dragged onto the canvas."""

import math
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QDrag, QHoverEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QMenu

from hre_studio.core.files import describe
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import SELECT, TOOL_MIME, Tool
from hre_studio.ui.panels.dock import Panel
from hre_studio.ui.storage.stamps import Stamp
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import (
    Slot,
    Stretch,
    column,
    named,
    no_mnemonic,
    placeholder,
    plain_tip,
    show_as_tiles,
)

_TILE = QSize(70, 47)
_ICON = 28
_SCROLL_BAR = 14
"""Its room stays free, or it would change the number of columns."""


class ToolList(QListWidget):
    """Shows tools as tiles, and starts their drags."""

    def __init__(self, tile: QSize, icon: int) -> None:
        super().__init__()
        self._tile = tile
        self.tools: Sequence[Tool] = ()
        self._pressed_at: QPoint | None = None
        show_as_tiles(named(self, "Toolbox", "toolbox"))
        self.setIconSize(QSize(icon, icon))
        self.setSelectionRectVisible(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def tool_at(self, point: QPoint) -> Tool | None:
        index = self.indexAt(point)
        return self.tools[index.row()] if index.isValid() else None

    @property
    def columns(self) -> int:
        return max(1, (self.width() - _SCROLL_BAR) // self._tile.width())

    @property
    def full_height(self) -> int:
        return math.ceil(len(self.tools) / self.columns) * self._tile.height() + 6

    def size_tiles(self) -> None:
        size = QSize((self.width() - _SCROLL_BAR) // self.columns, self._tile.height())
        self.setGridSize(size)
        self.setMaximumHeight(self.full_height)
        for index in range(self.count()):
            self.item(index).setSizeHint(size - QSize(0, 2))

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self.size_tiles()
        super().resizeEvent(event)

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().toPoint()

    def mouseDoubleClickEvent(self, event: QMouseEvent, /) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent, /) -> None:
        start, self._pressed_at = self._pressed_at, None
        if start is not None and (item := self.itemAt(start)):
            self.itemActivated.emit(item)

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        if (start := self._pressed_at) is None:
            return
        tool, way = self.tool_at(start), event.position().toPoint() - start
        if tool and tool.places and way.manhattanLength() >= QApplication.startDragDistance():
            self._pressed_at = None
            data = QMimeData()
            data.setData(TOOL_MIME, tool.id.encode())
            drag = QDrag(self)
            drag.setMimeData(data)
            drag.setPixmap(self.item(self.tools.index(tool)).icon().pixmap(_ICON, _ICON))
            drag.setHotSpot(QPoint(-12, -12))  # Beside the preview, which it would hide.
            drag.exec(Qt.DropAction.CopyAction)
            QTimer.singleShot(0, self, self._unlight)  # Qt lights the tile again after this event.

    def _unlight(self) -> None:
        """Clears the hover, since no leave event comes during a drag."""
        away = QPointF(-1, -1)
        leave = QHoverEvent(QEvent.Type.HoverLeave, away, away, away)
        QApplication.sendEvent(self.viewport(), leave)


class Toolbox(Panel):
    """Shows the tools, stamps and tool options of the editor in front."""

    def __init__(self, services: Services, tile: QSize = _TILE, icon: int = _ICON) -> None:
        super().__init__()
        self._services = services
        self._editor: CanvasEditor[Any] | None = None
        self.list = ToolList(tile, icon)
        self.options = Slot()
        self._note = placeholder()
        self.setLayout(layout := column(self._note, Stretch(self.list), self.options, spacing=0))
        layout.addStretch()
        self.list.setViewportMargins(3, 3, 0, 0)
        self.list.itemActivated.connect(self._take)
        self.list.customContextMenuRequested.connect(self._offer_removal)
        services.look.changed.connect(self._refill)
        services.stamps.changed.connect(self.refresh)

    def show_editor(self, editor: CanvasEditor[Any] | None, otherwise: str) -> None:
        self._editor = editor
        self.options.hold(editor.tool_options if editor else None)
        self._note.setText(otherwise)
        self.refresh()

    def refresh(self) -> None:
        tools = tuple(self._editor.tools()) if self._editor else ()
        self._note.setVisible(not tools)
        self.list.setVisible(bool(tools))
        if tools != self.list.tools:
            self.list.tools = tools
            self._refill()
        self._mark_tool_in_hand()

    def content_height(self) -> int:
        if not self.list.tools:
            return self._note.heightForWidth(self.width())
        return self.list.full_height + max(self.options.sizeHint().height(), 0)

    def _refill(self) -> None:
        scrolled = self.list.verticalScrollBar().value()
        self.list.clear()
        for tool in self.list.tools:
            item = QListWidgetItem(self._services.look.picture(tool.icon), tool.label, self.list)
            item.setToolTip(plain_tip(f"{tool.label}. {tool.help}"))
            if tool.exhausted:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.list.size_tiles()
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        self._mark_tool_in_hand()

    def _mark_tool_in_hand(self) -> None:
        for index, tool in enumerate(self.list.tools):
            if self._editor and tool.id == self._editor.tool_id:
                self.list.item(index).setSelected(True)

    def _take(self, item: QListWidgetItem) -> None:
        if self._editor:
            self._editor.take_tool(self.list.tools[self.list.row(item)].id)

    def _offer_removal(self, point: QPoint) -> None:
        if (tool := self.list.tool_at(point)) and (stamp := tool.stamp):
            menu = QMenu(self)
            menu.addAction(f"Remove Stamp {no_mnemonic(stamp.name)}", lambda: self._remove(stamp))
            dialogs.pop_up(menu, self.list.viewport().mapToGlobal(point))

    def _remove(self, stamp: Stamp) -> None:
        question = f"Remove the stamp {stamp.name} for good?"
        if not dialogs.confirm(self, "Remove Stamp", question, "Remove"):
            return
        try:
            self._services.stamps.remove(stamp)
        except OSError as error:
            dialogs.tell(self, "The stamp was not removed", describe(error))
        if self._editor and not self._editor.tool():
            self._editor.take_tool(SELECT)
