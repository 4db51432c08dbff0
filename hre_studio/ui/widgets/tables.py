"""Sets up the tables and lists that are only read."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QListWidget, QTableView, QTreeWidget

from hre_studio.ui.widgets.basic import named

_Table = TypeVar("_Table", bound=QTableView)


def plain_table(table: _Table, name: str, style: str = "") -> _Table:
    """Makes a table read-only and takes its grid away. Tab leaves it."""
    table.setShowGrid(False)
    table.setTabKeyNavigation(False)
    table.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
    return named(table, name, style)


def select_one_row(table: QTableView) -> None:
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)


def flat_list(name: str, headers: Sequence[str] = (), style: str = "") -> QTreeWidget:
    """Returns a list with columns, whose rows have no children."""
    tree = QTreeWidget()
    tree.setRootIsDecorated(False)
    tree.setHeaderLabels(headers)
    return named(tree, name, style)


def plain_list(name: str, style: str = "") -> QListWidget:
    """Returns a list that never scrolls sideways."""
    view = QListWidget()
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return named(view, name, style)


def stretch_first_column(tree: QTreeWidget) -> None:
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
