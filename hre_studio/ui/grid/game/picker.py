"""The first screen of a game: its chapters, and a card for each level."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QMargins, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QResizeEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QProgressBar,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from hre_studio.core.fields import PropertySheet
from hre_studio.core.wording import counted
from hre_studio.grid.editing.edits import puzzle
from hre_studio.grid.model.level import Level
from hre_studio.grid.packs import rules
from hre_studio.grid.packs.game import Game
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.picture import render
from hre_studio.ui.graphics.shapes import TextShape
from hre_studio.ui.graphics.symbols import Symbols
from hre_studio.ui.graphics.theme import Theme
from hre_studio.ui.grid.game.level_card import CARD, PICTURE, CardFace, LevelCard
from hre_studio.ui.grid.playtest.progress import LevelProgress
from hre_studio.ui.grid.playtest.widgets import GameButton
from hre_studio.ui.grid.view import drawing
from hre_studio.ui.grid.view.geometry import CELL
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets.basic import ElidedLabel, Stretch, column, framed, holding, label, row
from hre_studio.ui.widgets.commands import Handlers

_GAP, _MARGIN, _HEADING = 12, 32, 214


class _ChapterList(QScrollArea):
    """Scrolls the chapters, and wraps their cards to its width."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._grids: list[tuple[QGridLayout, Sequence[LevelCard]]] = []
        self._has_headings = False
        self._chapters = column(None, margin=QMargins(_MARGIN, 24, _MARGIN, 8), spacing=10)
        self._columns = 0
        self.setWidget(framed(self._chapters, "gameGround"))

    def add(self, heading: QWidget | None, cards: Sequence[LevelCard]) -> None:
        grid = QGridLayout()
        grid.setSpacing(_GAP)
        grid.setContentsMargins(0, 0, 0, 16)
        grid.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self._has_headings |= bool(heading)
        parts = [heading] if heading else []
        self._chapters.insertLayout(self._chapters.count() - 1, row(*parts, grid, None, spacing=0))
        self._grids.append((grid, cards))
        for index, card in enumerate(cards):
            grid.addWidget(card, index, 0)

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        columns = max(
            1, (self.width() - 2 * _MARGIN - _HEADING * self._has_headings) // (CARD.width() + _GAP)
        )
        if columns != self._columns:
            self._columns = columns
            for grid, cards in self._grids:
                for index, card in enumerate(cards):
                    grid.removeWidget(card)
                    grid.addWidget(card, *divmod(index, columns))
        super().resizeEvent(event)


class GamePicker(Editor[Game]):
    """Shows titles, chapters and stars. Its pictures hold only the cells that a player is given."""

    is_game = True
    surface: _ChapterList

    def __init__(
        self,
        game: Game,
        services: Services,
        progress: Mapping[str, LevelProgress],
        last_played: str,
        handlers: Handlers,
        choose: Callable[[str], None],
    ) -> None:
        super().__init__(Document(game), services, _ChapterList())
        self._progress, self._handlers = progress, handlers
        self._earned = {id_: progress[id_].stars(each.par) for id_, each in game.levels.items()}
        self._locks = rules.locks(game.pack, self._earned, game.goalless)
        self._solvable = [id_ for id_ in game.levels if id_ not in game.goalless]
        unsolved = (i for i in self._solvable if not self._earned[i] and i not in self._locks)
        self._next = next(unsolved, "")
        self._numbers = {entry.id: number for number, entry in enumerate(game.pack.entries, 1)}
        self.cards = {id_: LevelCard(services.look, self._face(id_)) for id_ in self._numbers}
        for id_, card in self.cards.items():
            card.clicked.connect(lambda _=False, id_=id_: choose(id_))
        for index, chapter in enumerate(game.pack.chapters):
            if chapter.levels:
                self.surface.add(self._heading(index), [self.cards[e.id] for e in chapter.levels])
        self.header = self._build_header(partial(choose, self._next))
        self._drawing = Latest(services.analyses, until=self.closed)
        services.look.changed.connect(self.draw)
        if first := self.cards.get(self._next or last_played):
            self.surface.setFocusProxy(first)
            shown = self.cards.get(last_played, first)
            QTimer.singleShot(0, self, lambda: self.surface.ensureWidgetVisible(shown, 0, 80))

    def draw(self) -> None:
        self._draw_pictures([id_ for id_, card in self.cards.items() if card.isEnabled()])

    def properties(self) -> PropertySheet[Game]:
        return PropertySheet("")

    def handlers(self) -> Handlers:
        return dict(self._handlers)

    def idle_hint(self) -> str:
        return (
            "Pick a level. Stars: one for the win, one for par in cells, one for par in the rest."
        )

    def _face(self, id_: str) -> CardFace:
        number = self._numbers[id_]
        if not (each := self.level.levels.get(id_)):
            return CardFace(number, "Missing level", lock="This level cannot be played")
        if lock := self._locks.get(id_):
            return CardFace(number, each.title, lock=self._lock_text(lock))
        if not each.level.has_goal:
            return CardFace(number, each.title, None, "Sandbox")
        best, is_next = self._progress[id_].best, id_ == self._next
        status = "Begun" if self._progress[id_].is_begun else "Play" if is_next else ""
        status = counted(best.score.cells, "cell") if best else status
        return CardFace(number, each.title, self._earned[id_], status, is_next=is_next)

    def _lock_text(self, lock: rules.Lock) -> str:
        if lock.stars:
            return f"Win {counted(lock.stars, 'more star')}"
        if lock.after:
            return f"Solve level {self._numbers[lock.after[0]]} first"
        return f"Solve {counted(lock.earlier, 'more level')}"

    def _tally(self, ids: Sequence[str]) -> str:
        won = sum(self._earned[id_] for id_ in ids)
        return f"\N{BLACK STAR} {won} / {rules.MOST_STARS * len(ids)}" if ids else ""

    def _heading(self, index: int) -> QWidget | None:
        pack = self.level.pack
        chapter = pack.chapters[index]
        if not (pack.chapters[1:] or chapter.title or chapter.text):
            return None
        ids = [entry.id for entry in chapter.levels if entry.id in self._solvable]
        parts = {
            "gameCaption": f"CHAPTER {index + 1}" if chapter.title else "",
            "gameHeading": pack.chapter_title(index),
            "note": chapter.text,
            "gameTally": self._tally(ids),
        }
        lines = (label(text, style, wrap=True) for style, text in parts.items() if text)
        heading = holding(column(*lines, None, margin=QMargins(0, 4, 20, 16)))
        heading.setFixedWidth(_HEADING)
        return heading

    def _build_header(self, play: Callable[[], None]) -> QWidget:
        pack, look, total = self.level.pack, self.services.look, len(self._solvable)
        title, author = ElidedLabel("gameDisplay", padding=0), ElidedLabel("note", padding=0)
        title.show_text(pack.title or "Untitled pack")
        author.show_text(f"by {pack.author}" if pack.author else "")
        solved = sum(bool(stars) for stars in self._earned.values())
        self.tally = label(f"{solved} of {total} solved", "note")
        bar = QProgressBar(maximum=max(total, 1), value=solved, textVisible=False)
        bar.setFixedSize(190, 8)
        stars = label(self._tally(self._solvable), "gameStars")
        save = GameButton(
            look, "tray-arrow-down", "Save My Results…", self._handlers["save-results"]
        )
        is_begun = any(progress.is_begun for progress in self._progress.values())
        self.play = GameButton(
            look, "play", "Continue" if is_begun else "Play", play, is_primary=True
        )
        standing = column(None, row(stars, None, self.tally), bar, None)
        parts = Stretch(column(title, author, spacing=0)), standing, row(save, self.play, spacing=8)
        header = framed(
            row(*parts, margin=QMargins(_MARGIN, 16, _MARGIN, 16), spacing=28), "gameBar"
        )
        header.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.play.setVisible(bool(self._next))
        return header

    def _draw_pictures(self, ids: Sequence[str]) -> None:
        """Draws one picture in each job, so that leaving the picker waits for none."""
        if ids:
            level, theme = self.level.levels[ids[0]].level, self.services.look.theme
            self._drawing.submit(lambda _: _picture(level, theme), partial(self._drawn, ids))

    def _drawn(self, ids: Sequence[str], picture: QImage) -> None:
        self.cards[ids[0]].show_picture(picture)
        self._draw_pictures(ids[1:])


def _picture(level: Level, theme: Theme) -> QImage:
    """Draws the puzzle, without the numbers along the board's edges."""
    shapes = drawing.still_picture(puzzle(level)).shapes
    inside = [s for s in shapes if not (isinstance(s, TextShape) and min(s.at) < 0)]
    board = QRectF(0, 0, level.width * CELL, level.height * CELL)
    margin = max(board.width(), board.height()) / 16
    extent = board.adjusted(-margin, -margin, margin, margin)
    return render(inside, extent, PICTURE * 2, Symbols(theme), "field")
