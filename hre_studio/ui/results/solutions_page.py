"""The page that shows of a grid level who won, their scores, and their different boards."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.table import Table
from hre_studio.core.wording import counted, listed
from hre_studio.grid.model.level import Level
from hre_studio.grid.packs.rules import Score
from hre_studio.results import record
from hre_studio.results.levels import LevelKey, PlayedLevel
from hre_studio.results.plays import FACTS, PLAY_COLUMNS, PlayRow
from hre_studio.results.plots import PlotStyle
from hre_studio.results.selection import Selection
from hre_studio.results.tables.solutions import FoundSolution, solutions
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.look import untinted
from hre_studio.ui.graphics.shapes import OVERLAY, Rect, RectShape
from hre_studio.ui.graphics.theme import Theme
from hre_studio.ui.grid.view.drawing import still_picture
from hre_studio.ui.grid.view.geometry import CELL
from hre_studio.ui.panels.thumbnails import thumbnail
from hre_studio.ui.results.pages import OneLevelPage, replayable
from hre_studio.ui.results.plot_page import plot_image, plot_style
from hre_studio.ui.results.table_view import ResultsTable
from hre_studio.ui.widgets.basic import column, label, named, plain_tip, show_as_tiles
from hre_studio.ui.widgets.commands import Handlers

MOST_TILES = 60
_TILE, _HISTOGRAMS = QSize(256, 160), QSize(430, 170)
_COLUMNS = "participant", "outcome", "seconds", "cells", "ticks", "runs", "hints"
_MOST_NAMED = 12


class _Tile(NamedTuple):
    """One board of the gallery."""

    name: str
    board: Level
    image: QImage
    caption: str
    tip: str


class _LevelSolutions(NamedTuple):
    """What the page shows of one level."""

    summary: str
    tiles: list[_Tile]
    histograms: QImage
    players: Table


class SolutionsPage(OneLevelPage[_LevelSolutions]):
    """Shows a level's winning boards as thumbnails, beside histograms and its players."""

    board_chosen = Signal(str, object)
    """Carries a name, and the level with the board."""
    format = formats.GRID
    title = "Solutions"
    hint = "Double-click a board to run it on the Timeline, or a player to see their attempts."

    def __init__(self, services: Services) -> None:
        super().__init__(services, "Level", "None of these plays is of a grid level.")
        self._look = services.look
        self._look.changed.connect(self.refresh)
        self.gallery = gallery = named(QListWidget(), "Solutions", "gallery")
        show_as_tiles(gallery)
        gallery.setIconSize(_TILE)
        gallery.setGridSize(_TILE + QSize(14, 14 + 4 * self.fontMetrics().height()))
        gallery.activated.connect(self._open_chosen)
        gallery.itemSelectionChanged.connect(self.commands_changed)
        self.histograms = named(label(), "Histograms of cells and ticks")
        self.histograms.setFixedSize(_HISTOGRAMS)
        self.players = ResultsTable("Players", services.engine)
        side = column(
            label("Each player's best", "section"), self.histograms, self.players, margin=6
        )
        self.lay_out(gallery, side, _HISTOGRAMS.width() + 12)
        self.setFocusProxy(gallery)

    def handlers(self) -> Handlers:
        is_chosen = self.found and self.gallery.selectedIndexes()
        return {"replay-play": self._open_chosen} if is_chosen else {}

    def _open_chosen(self) -> None:
        if self.found and (chosen := self.gallery.selectedIndexes()):
            self.board_chosen.emit(*self.found.tiles[chosen[0].row()][:2])

    def clear(self) -> None:
        self._job.cancel()
        self.gallery.clear()
        self.players.clear()

    def _examiner(self) -> Callable[[Selection, LevelKey, Checkpoint], _LevelSolutions]:
        return partial(_examine, self._look.theme, plot_style(self, self._look.theme, _HISTOGRAMS))

    def _show(self, found: _LevelSolutions) -> None:
        self.gallery.clear()
        self.summary.show_text(found.summary)
        for tile in found.tiles:
            icon = untinted(tile.image)
            item = QListWidgetItem(icon, tile.caption, self.gallery)
            item.setSizeHint(self.gallery.gridSize() - QSize(4, 4))
            item.setTextAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            item.setToolTip(plain_tip(tile.tip))
        self.histograms.setPixmap(QPixmap.fromImage(found.histograms))
        self.players.show_table(found.players)


def _examine(
    theme: Theme, style: PlotStyle, selection: Selection, key: LevelKey, checkpoint: Checkpoint
) -> _LevelSolutions:
    level, rows = selection.results.levels[key], selection.by_level[key]
    found = solutions(level, rows, checkpoint)
    return _LevelSolutions(
        _summary(level, rows, found),
        _tiles(level, found, theme, checkpoint),
        plot_image("scores", replace(selection, rows=rows), style),
        replayable(rows, Table(PLAY_COLUMNS, rows).keys_in_use(FACTS).intersection(_COLUMNS)),
    )


def _summary(level: PlayedLevel, rows: list[PlayRow], found: list[FoundSolution]) -> str:
    players = {row.participant for row in rows}
    winners = {row.participant for row in rows if row.outcome == record.SOLVED}
    text = f"{len(winners):,} of {counted(len(players), 'player')} won"
    text += f", and {len(players - winners):,} gave up." if players - winners else "."
    text += f" {counted(len(found), 'different solution')}"
    if level.grid and level.grid.par and found:
        beats, skips = sum(bool(s.win.beats) for s in found), sum(bool(s.win.skips) for s in found)
        text += f": {counted(beats, 'beats', 'beat')} par, {counted(skips, 'skips', 'skip')} a part"
    text += f". The first {MOST_TILES} are shown." if len(found) > MOST_TILES else "."
    return f"{level.level.title}: {text}" if level.level.title else text


def _tiles(
    level: PlayedLevel, found: list[FoundSolution], theme: Theme, checkpoint: Checkpoint
) -> list[_Tile]:
    def tile(name: str, board: Level, lines: list[str], more: str) -> _Tile:
        checkpoint()
        cells = Rect(0, 0, board.width * CELL, board.height * CELL)
        frame = RectShape(cells, OVERLAY, "", "warning", width=6, radius=6)
        image = thumbnail(still_picture(board, {"frame": (frame,) if lines[2:] else ()}), theme)
        caption = "\n".join(lines)
        return _Tile(f"{level.label}, {name}", board, image, caption, "\n".join([*lines, more]))

    tiles = []
    if level.grid and level.grid.par:
        lines = ["Your solution", _in_words(level.grid.par)]
        tiles.append(tile("par", level.grid.design, lines, "Its score is par."))
    for number, (win, who) in enumerate(found[:MOST_TILES], 1):
        lines = [f"Solution {number}, by {counted(len(who), 'player')}", _in_words(win.score)]
        remarks = {"Beats par in": win.beats, "Skips": win.skips}
        lines += (f"{words} {listed(items)}" for words, items in remarks.items() if items)
        others = [f"{len(who) - _MOST_NAMED:,} more"] * (len(who) > _MOST_NAMED)
        names = f"Participant{'s' * (len(who) > 1)} {listed([*who[:_MOST_NAMED], *others])}"
        tiles.append(tile(f"solution {number}", win.level, lines, names))
    return tiles


def _in_words(score: Score) -> str:
    return ", ".join(map(counted, score, ("cell", "tick", "channel")))
