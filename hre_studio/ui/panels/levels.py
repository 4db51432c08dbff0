"""The Levels dock, which browses a folder's levels or the bundled ones."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import (
    QFile,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QSize,
    QSortFilterProxyModel,
    Qt,
    Signal,
)
from PySide6.QtWidgets import (
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
    QWidget,
)

from hre_studio import formats
from hre_studio.core.bundled import LEVELS
from hre_studio.core.files import describe, write_first_free
from hre_studio.core.wording import numbered
from hre_studio.ui.editor.kind import Kinds
from hre_studio.ui.editor.services import Services
from hre_studio.ui.panels.folder_model import IS_FOLDER, PATH, SEARCHED, FolderModel
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import column, named, placeholder, plain_tip
from hre_studio.ui.widgets.choosers import narrow_combo
from hre_studio.ui.widgets.commands import Handlers

FILE_COMMANDS = {
    "duplicate-file": "Duplicate",
    "rename-file": "Rename…",
    "trash-file": "Move to Trash",
}
_MOST_UNFOLDED = 40
"""Folders start unfolded until so many levels are listed."""


class _TwoLines(QStyledItemDelegate):
    """Wraps a name that has its row to itself, also after `_` and `-`, before it is elided."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex, /
    ) -> None:
        super().initStyleOption(option, index)
        if not index.data(IS_FOLDER) and "\n" not in index.data():
            option.text = re.sub("[_-]", "\\g<0>\N{ZERO WIDTH SPACE}", option.text)
            option.features |= QStyleOptionViewItem.ViewItemFeature.WrapText


class Levels(QWidget):
    """Shows levels as a tree with a filter, and duplicates, renames and trashes their files."""

    file_chosen = Signal(object)
    bundled_chosen = Signal(object)
    folder_wanted = Signal()
    renamed = Signal(object, object)
    trashed = Signal(object)
    choice_changed = Signal()

    def __init__(self, kinds: Kinds, services: Services, bundled: FolderModel) -> None:
        super().__init__()
        self._bundled, self._files = bundled, services.files
        self.own = FolderModel(kinds, services, self)
        self._shown = QSortFilterProxyModel(
            self,
            filterCaseSensitivity=Qt.CaseSensitivity.CaseInsensitive,
            filterRole=SEARCHED,
            recursiveFilteringEnabled=True,
        )
        self._shown.setSourceModel(bundled)
        self._course = ""
        self.source = narrow_combo("Folder", 8)
        self.source.addItems(["Bundled levels", "Open a folder…"])
        self.source.activated.connect(self._choose_source)
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.filter.textChanged.connect(self._narrow)
        self.list = named(QTreeView(headerHidden=True, indentation=10), "Levels", "levels")
        self.list.setIconSize(QSize(45, 28))
        self.list.setItemDelegate(_TwoLines(self))
        self.list.setModel(self._shown)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QTreeView.ScrollMode.ScrollPerPixel)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.setDragEnabled(True)
        self.list.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.list.setDefaultDropAction(Qt.DropAction.CopyAction)
        self.list.activated.connect(self._open)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.selectionModel().selectionChanged.connect(self.choice_changed)
        self._empty = placeholder()
        self._concealed = ""
        for signal in (self._shown.rowsInserted, self._shown.rowsRemoved, self._shown.modelReset):
            signal.connect(self._note_emptiness)
        self.own.scanned.connect(self._note_emptiness)
        self._shown.rowsInserted.connect(self._unfold_new)
        bundled.scanned.connect(self._unfold_course)
        top = column(self.source, self.filter, margin=5)
        self.setLayout(column(top, self._empty, self.list, spacing=0))

    def show_folder(self, folder: Path) -> None:
        if self.own.folder:
            self.source.removeItem(1)
        self.source.insertItem(1, folder.name or str(folder))
        self.source.setItemData(1, plain_tip(str(folder)), Qt.ItemDataRole.ToolTipRole)
        self.own.show_levels(folder)
        self._choose_source(1)

    @property
    def folder(self) -> Path:
        return (self._shows_own and self.own.folder) or LEVELS

    @property
    def _shows_own(self) -> bool:
        return self._shown.sourceModel() is self.own

    def choose_course(self, name: str) -> None:
        """Unfolds one bundled course, and folds the others."""
        if name != self._course and not (self._shows_own or self.filter.text()):
            self.list.collapseAll()
        self._course = name
        self._unfold_course()

    def _unfold_course(self) -> None:
        if not (self._shows_own or self.filter.text()):
            index = self._bundled.index_of(LEVELS / self._course)
            self.list.expand(self._shown.mapFromSource(index))

    def _unfold_new(self, parent: QModelIndex) -> None:
        if self._shows_own and self.own.level_count <= _MOST_UNFOLDED:
            self.list.expand(parent)

    def _narrow(self, text: str) -> None:
        self._shown.setFilterFixedString(text)
        if text:
            self.list.expandAll()

    def conceal(self, why: str) -> None:
        """Shows this reason in place of the list, which would tell a player too much."""
        for widget in (self.source, self.filter, self.list):
            widget.setVisible(not why)
        self._concealed = why
        self._note_emptiness()

    def handlers(self) -> Handlers:
        rows = self.list.selectionModel().selectedIndexes()
        if not self._shows_own or len(rows) != 1 or rows[0].data(IS_FOLDER):
            return {}
        path: Path = rows[0].data(PATH)
        if formats.shown_path(path) != path:  # One file of many is not the document.
            return {}
        return {
            "duplicate-file": lambda: self._duplicate(path),
            "rename-file": lambda: self._rename(path),
            "trash-file": lambda: self._trash(path),
        }

    def _note_emptiness(self) -> None:
        faults = self.own.unreadable[:3] if self._shows_own else []
        note = self._concealed or "\n".join(faults)
        is_scanned = (self.own if self._shows_own else self._bundled).is_scanned
        self._empty.setText(note or ("No levels here." if is_scanned else "Looking for levels…"))
        self._empty.setVisible(bool(note) or not self._shown.rowCount())

    def _choose_source(self, index: int) -> None:
        if index == self.source.count() - 1:
            self.source.setCurrentIndex(int(self._shows_own))
            self.folder_wanted.emit()
        else:
            self.source.setCurrentIndex(index)
            self._shown.setSourceModel(self.own if index else self._bundled)
            self._unfold_course()
            self._note_emptiness()
            self.choice_changed.emit()

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and not index.data(IS_FOLDER):
            (self.file_chosen if self._shows_own else self.bundled_chosen).emit(index.data(PATH))

    def _show_menu(self, point: QPoint) -> None:
        if (index := self.list.indexAt(point)).isValid() and not index.data(IS_FOLDER):
            self.list.setCurrentIndex(index)
            menu = QMenu(self)
            menu.addAction(
                "Open" if self._shows_own else "Open a Copy",
                lambda: self._open(self.list.currentIndex()),
            )
            for command, handler in self.handlers().items():
                menu.addAction(FILE_COMMANDS[command], handler)
            dialogs.pop_up(menu, self.list.viewport().mapToGlobal(point))

    def _duplicate(self, path: Path) -> None:
        stem, extension = formats.split_name(path)
        copies = map(path.with_name, numbered(f"{stem} copy", " ", extension))
        self._attempt(
            f"{path.name} was not duplicated", lambda: write_first_free(copies, path.read_bytes())
        )

    def _rename(self, path: Path) -> None:
        stem, extension = formats.split_name(path)
        typed = dialogs.ask_text(self, "Rename", "New name:", stem).removesuffix(extension)
        if not typed or typed == stem:
            return

        def rename() -> None:
            if typed.startswith(".") or set(typed) & set("/\\\0"):
                raise OSError("A name has no slash in it, and does not start with a dot")
            target = path.with_name(typed + extension)
            if target.exists() and not target.samefile(path):
                raise OSError(f"{target.name} exists already")
            path.rename(target)

        if self._attempt(f"{path.name} was not renamed", rename):
            self.renamed.emit(path, path.with_name(typed + extension))

    def _trash(self, path: Path) -> None:
        def trash() -> None:
            file = QFile(str(path))
            if not file.moveToTrash():
                raise OSError(f"The system's trash does not take it: {file.errorString()}")

        if self._attempt(f"{path.name} was not moved to the trash", trash):
            self.trashed.emit(path)

    def _attempt(self, failure: str, work: Callable[[], object]) -> bool:
        try:
            self._files.wait_for(lambda _: work())
        except OSError as error:
            dialogs.tell(self, "Levels", f"{failure}. {describe(error)}.")
            return False
        self.own.rescan()
        return True
