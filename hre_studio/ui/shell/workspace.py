"""The tabs in the middle of the window."""

import gc
from collections.abc import Mapping
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QTabBar, QTabWidget, QWidget

from hre_studio.core.stores import key_of
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import FileKind
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.titles import distinct, with_folders
from hre_studio.ui.jobs.timers import single_shot
from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.widgets.basic import IconButton, column, no_mnemonic, plain_tip

_SWEEP_MS = 1000


class Workspace(QWidget):
    """Holds the tabs, and tells the workbench when they change."""

    front_changed = Signal()
    """Another editor is in front, or none."""
    tabs_changed = Signal()
    """A tab has come or gone, or has another name or unsaved state."""
    edited = Signal()
    checked = Signal()
    close_wanted = Signal(object)
    play_wanted = Signal(object)
    open_wanted = Signal(object)
    flush_wanted = Signal()
    """What is being typed is to be committed now."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self.bar = QTabWidget(
            documentMode=True,
            movable=True,
            usesScrollButtons=True,
            elideMode=Qt.TextElideMode.ElideNone,
        )
        self.bar.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.front: Tab | None = None
        self.setLayout(column(self.bar))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(300, 200)
        self.bar.currentChanged.connect(self._current_changed)
        self.bar.tabBar().tabMoved.connect(self.tabs_changed)
        services.look.changed.connect(self._relabel)
        # A closed tab's parts refer to each other, and full collections are otherwise rare.
        self._sweep = single_shot(self, lambda: gc.collect(), _SWEEP_MS)

    @property
    def tabs(self) -> list[Tab]:
        pages = map(self.bar.widget, range(self.bar.count()))
        return [page for page in pages if isinstance(page, Tab)]

    def tab_of(self, path: Path) -> Tab | None:
        real = path.resolve()
        return next((t for t in self.tabs if (p := t.document.path) and p.resolve() == real), None)

    def unsaved_edits(self) -> dict[Path, object]:
        documents = (tab.document for tab in self.tabs)
        return {d.path.resolve(): d.level for d in documents if d.path and d.has_edits}

    def untitled_name(self) -> str:
        taken = {tab.document.name for tab in self.tabs}
        return next(name for n in count(1) if (name := f"Untitled {n}") not in taken)

    def add(self, kind: FileKind[Any], document: Document[Any]) -> Tab:
        tab = Tab(kind, document, self._services)
        tab.editor_changed.connect(self.front_changed)
        tab.checked.connect(self.checked)
        tab.design.play_wanted.connect(self.play_wanted)
        tab.design.open_wanted.connect(self.open_wanted)
        tab.design.levels_made.connect(partial(self.add_made, kind))
        tab.design.run_made.connect(partial(self._add_run, kind))
        document.status_changed.connect(self._relabel)
        document.changed.connect(self.edited)
        document.changed.connect(self._retitle)
        index = self.bar.addTab(tab, "")
        ask_to_close = partial(self.close_wanted.emit, tab)
        close = IconButton(self._services.look, "close", "Close", ask_to_close, focus=False)
        close.setObjectName("closeTab")
        self.bar.tabBar().setTabButton(index, QTabBar.ButtonPosition.RightSide, close)
        self.bar.setCurrentIndex(index)
        self._relabel()
        return tab

    def add_made(self, kind: FileKind[Any], levels: Mapping[str, Any]) -> None:
        """Opens generated or imported levels as unsaved tabs. A path stands for a saved one."""
        for name, level in levels.items():
            if isinstance(level, Path):
                self.open_wanted.emit(level)
                continue
            document = Document(level, name)
            document.history.resetClean()
            self.add(kind, document)
        self.edited.emit()

    def _add_run(
        self, own: FileKind[Any], name: str, level: object, other: FileKind[Any] | None
    ) -> None:
        editor = self.add(other or own, Document(level, name)).editor
        editor.dock_wanted.emit("timeline")
        editor.handlers()["to-verdict"]()

    def remove(self, tab: Tab) -> None:
        self.bar.removeTab(self.bar.indexOf(tab))
        tab.release()
        self._relabel()
        if not self._sweep.isActive():
            self._sweep.start()

    def bring_forward(self, tab: Tab) -> None:
        self.bar.setCurrentWidget(tab)

    def follow_rename(self, old: Path, new: Path) -> None:
        self._services.records.move(key_of(old), key_of(new))
        if tab := self.tab_of(old):
            tab.document.attach(new, tab.document.on_disk, tab.document.encoding)
            tab.recheck()
        for tab in self.tabs:
            tab.design.follow_rename(old, new)

    def cycle(self, by: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + by) % self.bar.count())

    def _current_changed(self) -> None:
        page = self.bar.currentWidget()
        if page is self.front:
            return
        if self.front:
            self.front.editor.suspend()
        self.front = page if isinstance(page, Tab) else None
        self.front_changed.emit()
        if self.front:
            self.front.editor.surface.setFocus()

    def _retitle(self) -> None:
        tabs = self.tabs
        titles = distinct([(tab.title, tab.document.name) for tab in tabs])
        paths = (tab.document.path for tab in tabs)
        for index, title in enumerate(with_folders(list(zip(titles, paths, strict=True)))):
            text = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, 220)
            text = no_mnemonic(text) + (" •" if tabs[index].document.is_modified else "")
            if text != self.bar.tabText(index):  # Setting it lays out the window.
                self.bar.setTabText(index, text)

    def _relabel(self) -> None:
        self._retitle()
        for index, tab in enumerate(self.tabs):
            self.bar.setTabToolTip(index, plain_tip(str(tab.document.path or "Not saved yet")))
            self.bar.setTabIcon(index, self._services.look.icon(tab.kind.icon, "muted"))
        self.tabs_changed.emit()
