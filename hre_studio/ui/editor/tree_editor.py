"""The base class of editors that show a document which names other files as a tree."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from hre_studio.core.problems import Problem
from hre_studio.ui.editor.base import ContextMenu, Editor
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.named_files import NamedFileWatcher
from hre_studio.ui.editor.services import Services
from hre_studio.ui.widgets.drag_tree import DragTree

L = TypeVar("L")
K = TypeVar("K", bound=Hashable)


class TreeEditor(Editor[L], Generic[L, K]):
    """Follows a tree's selection and drops, and checks again when a named file changes."""

    surface: DragTree[K]
    menu_commands: Sequence[str | None]
    """The ids of the commands in its context menu. None is a separator."""

    def __init__(self, document: Document[L], services: Services, tree: DragTree[K]) -> None:
        super().__init__(document, services, tree)
        self._problems: Sequence[Problem] = ()
        tree.chosen.connect(self.select)
        tree.selection_dropped.connect(self._move_selection)
        tree.files_dropped.connect(self._drop_files)
        tree.customContextMenuRequested.connect(self._request_menu)
        services.look.changed.connect(self.redraw)
        self._watcher = NamedFileWatcher(services.files, tree, self._named_files)
        self._watcher.changed.connect(self.recheck_wanted)

    @abstractmethod
    def _keys(self) -> list[K]:
        """Returns the keys of the selected rows."""

    @abstractmethod
    def _named_files(self) -> Iterable[Path]: ...

    @abstractmethod
    def _move_selection(self, at: K, is_after: bool) -> None: ...

    @abstractmethod
    def _drop_files(self, at: K | None, is_after: bool, files: Sequence[Path]) -> None:
        """`at` is None if the tree has no row."""

    def mark_problems(self, problems: Sequence[Problem]) -> None:
        if problems != self._problems:
            self._problems = problems
            super().mark_problems(problems)
            self.redraw()

    def close(self) -> None:
        self._watcher.close()
        super().close()

    def _draw_marks(self) -> None:
        self.surface.mark(self._keys())

    def _request_menu(self, point: QPoint) -> None:
        position = self.surface.viewport().mapToGlobal(point)
        self.menu_wanted.emit(ContextMenu(QMenu(self.surface), self.menu_commands, position))
