"""A pack as a tree of chapters and levels, in which things are dragged."""

from collections.abc import Hashable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent

from hre_studio.core.wording import counted
from hre_studio.grid.packs.game import Game
from hre_studio.grid.packs.guide import part_guides
from hre_studio.grid.packs.pack import PackEntry
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.grid.playtest.progress import in_words
from hre_studio.ui.widgets.basic import plain_tip
from hre_studio.ui.widgets.drag_tree import DragTree

PackKey = int | str
"""A chapter's index, or a level's id."""
_COLUMNS = {
    "Level": ("", 260),
    "Par": ("The cells and ticks of the solution in the level's file", 130),
    "Hints": ("How many cells of that solution the player may see", 48),
    "Opens": ("What the player needs first", 100),
    "New parts": ("The parts that the player meets here for the first time", 100),
}
_INVITATION = "Drag grid levels here from the Levels dock, or use Pack > Add Levels."


class PackTree(DragTree[PackKey]):
    """Shows a pack's chapters and levels, with what the levels' files say."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, "Pack", list(_COLUMNS), _INVITATION)
        self.setIconSize(QSize(18, 22))
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setItemsExpandable(False)
        self.setRootIsDecorated(False)
        for index, (tip, width) in enumerate(_COLUMNS.values()):
            self.headerItem().setToolTip(index, tip)
            self.setColumnWidth(index, width)
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.invitation.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clearSelection()
        else:
            super().keyPressEvent(event)

    def show_pack(self, game: Game, roles: Mapping[Hashable, str]) -> None:
        pack, new_parts = game.pack, dict[str, list[str]]()
        for part, id_ in game.first_appearances().items():
            new_parts.setdefault(id_, []).append(part_guides()[part].name)
        numbers = {entry.id: number for number, entry in enumerate(pack.entries, 1)}
        self.invitation.setVisible(not numbers)
        bold = self.font()
        bold.setBold(True)
        with self._rebuilding(roles):
            for index, chapter in enumerate(pack.chapters):
                opens = f"with {counted(chapter.stars, 'star')}" if chapter.stars else ""
                texts = [pack.chapter_title(index), "", "", opens, ""]
                heading = self._add(self.invisibleRootItem(), index, texts, "folder-outline")
                heading.setFont(0, bold)
                for entry in chapter.levels:
                    texts = [
                        f"{numbers[entry.id]}. {title_in(game, entry)}",
                        _par(game, entry),
                        str(entry.hints or ""),
                        _opens(entry, numbers),
                        ", ".join(new_parts.get(entry.id, ())),
                    ]
                    row = self._add(heading, entry.id, texts, "grid")
                    row.setFlags(row.flags() & ~Qt.ItemFlag.ItemIsDropEnabled)
                    for column, tip in enumerate([entry.file, *texts[1:]]):
                        row.setToolTip(column, plain_tip(tip))
                heading.setExpanded(True)


def title_in(game: Game, entry: PackEntry) -> str:
    return game.levels[entry.id].title if entry.id in game.levels else entry.file


def _par(game: Game, entry: PackEntry) -> str:
    if not (level := game.levels.get(entry.id)):
        return ""
    if not level.par:
        return "no solution" if level.level.has_goal else "sandbox"
    return in_words(level.par)


def _opens(entry: PackEntry, numbers: Mapping[str, int]) -> str:
    after = ", ".join(str(numbers.get(id_, "?")) for id_ in entry.after)
    return f"after {after}" if after else ""
