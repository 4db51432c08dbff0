"""The Why dock, which leads with one line and folds the other causes below it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.wording import counted
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.explanation import WhyItem
from hre_studio.ui.editor.services import Services
from hre_studio.ui.jobs.worker import Job
from hre_studio.ui.widgets.basic import (
    Stretch,
    column,
    holding,
    label,
    named,
    placeholder,
    push_button,
    row,
)

_NOTE = (
    "Right-click anything on the canvas and choose Why, or double-click a lane of the Timeline, "
    "to see what powered it or kept it dark."
)
_NO_ANSWER = WhyItem("", lambda: None)
_OPENED_AT_ONCE = 12
_Indicator = QTreeWidgetItem.ChildIndicatorPolicy


class _Row(QTreeWidgetItem):
    """The row of one entry. It can be opened if the entry may have causes."""

    def __init__(self, why: WhyItem, *, is_lone: bool = False) -> None:
        super().__init__([why.text])
        self.why, self.is_lone = why, is_lone
        if why.causes:
            self.setChildIndicatorPolicy(_Indicator.ShowIndicator)


class _Wrapping(QStyledItemDelegate):
    """Makes a tree's rows tall enough for their wrapped text."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex, /
    ) -> QSize:
        tree, depth, parent = self._tree, 1, index.parent()
        while parent.isValid():
            depth, parent = depth + 1, parent.parent()
        # Room for the scroll bar is always left, so that its coming changes no row's height.
        room = tree.contentsRect().width() - tree.verticalScrollBar().sizeHint().width()
        width = max(60, room - depth * tree.indentation() - 32)
        text = tree.fontMetrics().boundingRect(
            QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap, index.data()
        )
        return QSize(width, text.height() + 8)


class WhyPanel(QWidget):
    """Shows the editor's explanation, and has a worker find deeper causes on demand."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self.editor: CanvasEditor[Any] | None = None
        self._answer = _NO_ANSWER
        self._jobs: list[Job] = []
        self._to_open = 0
        self.note = placeholder(_NOTE)
        self.lead = named(label(style="heading", wrap=True), "Answer")
        tip = "Goes back to this answer, and marks it on the canvas"
        self.show_button = push_button("Show", lambda: self._answer.show(), tip=tip)
        self.fix_button = push_button("Suggest a Fix…", self._suggest_fix)
        buttons = row(self.show_button, self.fix_button, None, spacing=6)
        self._head = holding(column(self.lead, buttons, margin=8, spacing=6))
        self.tree = named(QTreeWidget(), "Why")
        self.tree.setHeaderHidden(True)
        self.tree.setWordWrap(True)
        self.tree.setIndentation(12)
        self.tree.setIconSize(QSize(16, 16))
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.tree.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.tree.setItemDelegate(_Wrapping(self.tree))
        for signal in (self.tree.itemClicked, self.tree.itemActivated):
            signal.connect(lambda item: item.why.show())
        self.tree.itemExpanded.connect(self._expanded_by_hand)
        self.setLayout(column(self.note, self._head, Stretch(self.tree), spacing=0))
        services.look.changed.connect(self.refresh)

    def refresh(self) -> None:
        for job in self._jobs:
            job.cancelled = True
        self._jobs, self._to_open = [], 0
        self.tree.clear()
        why_items = self.editor.why_items if self.editor else ()
        self.note.setVisible(not why_items)
        self.tree.setVisible(bool(why_items))
        self._head.setVisible(bool(why_items))
        self._answer, *others = why_items or [_NO_ANSWER]
        self.lead.setText(self._answer.text)
        self.fix_button.setVisible(self._answer.suggest_fix is not None)
        if self._answer.causes:
            self._add_fold("What led to it", self._answer.causes)
        if others:
            self._add_fold(counted(len(others), "more finding"), lambda _: others)

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self.tree.scheduleDelayedItemsLayout()

    def _suggest_fix(self) -> None:
        if suggest := self._answer.suggest_fix:
            suggest()

    def _add_fold(self, text: str, content: Callable[[Checkpoint], Sequence[WhyItem]]) -> None:
        """Adds a closed row, which a click opens."""
        item: _Row = _Row(WhyItem(text, lambda: item.setExpanded(not item.isExpanded()), content))
        self.tree.addTopLevelItem(item)

    def _expanded_by_hand(self, item: _Row) -> None:
        if not item.childCount():
            # A list of further findings stays a list, and a chain of causes is followed.
            is_list = not item.parent() and item.why.causes is not self._answer.causes
            self._to_open = 0 if is_list else _OPENED_AT_ONCE
            self._ask_for_causes(item)

    def _ask_for_causes(self, item: _Row) -> None:
        causes = item.why.causes
        if self.editor and causes and item.childIndicatorPolicy() == _Indicator.ShowIndicator:
            item.setChildIndicatorPolicy(_Indicator.DontShowIndicatorWhenChildless)
            engine = self.editor.services.engine
            self._jobs.append(engine.submit(causes, partial(self._found, item)))

    def _found(self, item: _Row, causes: Sequence[WhyItem]) -> None:
        """Adds causes. A chain of single causes is listed flat, or it would run out of room."""
        parent, is_lone = item.parent(), len(causes) == 1
        if is_lone and parent and item.is_lone:
            at = parent.indexOfChild(item) + 1
        else:
            parent, at = item, 0
        for index, cause in enumerate(causes, at):
            parent.insertChild(index, child := _Row(cause, is_lone=is_lone))
            icon = ("alert", "error") if cause.is_fault else ("arrow-right-bottom", "muted")
            child.setIcon(0, self._services.look.icon(*icon))
            if self._to_open > 0:
                self._to_open -= 1
                self._ask_for_causes(child)
        if parent.childCount():
            parent.setExpanded(True)
