"""A level list as a tree of pools, entries and variants, in which things are dragged."""

from collections.abc import Collection, Hashable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem

from hre_studio.core.wording import counted
from hre_studio.study.lists.level_list import (
    Entry,
    EntryKey,
    Key,
    LevelList,
    Pool,
    PoolKey,
    VariantKey,
)
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.drag_tree import DragTree
from hre_studio.ui.widgets.tables import stretch_first_column

_INVITATION = (
    "The list is empty. Drag levels here from its levels folder, which the Properties dock "
    "names, or use List > Add Pool."
)


class ListTree(DragTree[Key]):
    """Shows a level list's pools, entries and variants, and reports drops on them."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, "Level list", ["Name", "What"], _INVITATION)
        stretch_first_column(self)
        self.setColumnWidth(1, 250)

    def show_list(
        self, level_list: LevelList, roles: Mapping[Hashable, str], shown: Collection[Key]
    ) -> None:
        """Rebuilds the rows. `roles` gives the severity of each row that has a problem."""
        folded = {
            item.text(0)
            for key, item in self.rows.items()
            if isinstance(key, PoolKey) and not item.isExpanded()
        }
        self.invitation.setVisible(not level_list.pools)
        with self._rebuilding(roles):
            for pool in level_list.pools:
                root = self.invisibleRootItem()
                row = self._add_row(root, pool.key, pool.name, _about_pool(pool), "folder-outline")
                for entry in pool.entries:
                    self._add_entry(row, entry)
                row.setExpanded(pool.name not in folded)
        for key in self.rows.keys() - shown:
            self.rows[key].setHidden(True)

    def _add_entry(self, parent: QTreeWidgetItem, entry: Entry) -> None:
        if entry.is_variant_list:
            name = entry.variants[0].name if entry.variants else ""
            row = self._add_row(
                parent, entry.key, name, counted(len(entry.variants), "variant"), "source-branch"
            )
            for variant in entry.variants:
                self._add_entry(row, variant)
            row.setExpanded(True)
        else:
            what = entry.type if entry.is_level else f"{entry.type or 'unknown'} slide"
            what += f" for {entry.group}" if entry.group else ""
            self._add_row(
                parent,
                entry.key,
                entry.name,
                what,
                "gate-and" if entry.is_level else "card-text-outline",
            )

    def _add_row(
        self, parent: QTreeWidgetItem, key: Key, name: str, what: str, icon: str
    ) -> QTreeWidgetItem:
        item = self._add(parent, key, [name or "(no name)", what], icon)
        if isinstance(key, EntryKey):
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsDropEnabled)
        return item

    def _last_key(self) -> Key | None:
        """Skips variants, so that a drop below all rows replaces none."""
        return next((key for key in reversed(self._keys) if not isinstance(key, VariantKey)), None)


def _about_pool(pool: Pool) -> str:
    amount = ", ".join(pool.names) or pool.amount or "?"
    return f"{amount} of {len(pool.entries)}{', shuffled' if pool.shuffle else ''}"
