"""The moment of a win: stars, and the score beside par and the player's best."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from hre_studio.grid.packs import rules
from hre_studio.grid.packs.rules import Score
from hre_studio.ui.editor.services import Services
from hre_studio.ui.grid.playtest.progress import UNCOUNTED, BestWin
from hre_studio.ui.grid.playtest.stars import StarRow
from hre_studio.ui.grid.view.channels import CHIPS
from hre_studio.ui.widgets.basic import column, framed, label, named, restyle, row

_SCORES = {
    "Cells": "The cells that you have built on",
    "Ticks": "The ticks up to the win, summed over all tests",
    "Channels": "The colours that your cells emit or listen to",
}
_COLUMNS = {"You": "", "Par": "The designer's solution", "Best": "Your best win before this one"}
_MOMENT_MS, _CONFETTI = 1500, 70
_CENTRED = Qt.AlignmentFlag.AlignCenter


class Win(NamedTuple):
    """A win, and what it is measured against."""

    score: Score
    par: Score | None
    best: BestWin | None
    """The player's best before it."""
    is_par_smallest: bool = False
    """Whether it is proved that no board of fewer cells than par wins."""

    @property
    def stars(self) -> int:
        return rules.stars(self.score, self.par)

    @property
    def remark(self) -> str:
        score, par, best, is_par_smallest = self
        remarks = []
        if best and not best.is_current:
            remarks.append("Your best was on an earlier version.")
        elif best and rules.rank(score, par) < rules.rank(best.score, par):
            remarks.append("A new best!")
        if par and score.cells < par.cells:
            remarks.append("You needed fewer cells than the designer.")
        elif par and score.cells > par.cells:
            remarks.append("Par in cells wins another star.")
        elif is_par_smallest:
            remarks.append("Your board is the smallest possible.")
        if over := [
            k for k in ("ticks", "channels") if par and getattr(score, k) > getattr(par, k)
        ]:
            remarks.append(f"Par in {' and '.join(over)} wins another star.")
        return " ".join(remarks)


class WinOverlay(QWidget):
    """Covers its parent with a card. Esc, or a click beside the card, goes back to the board."""

    dismissed = Signal()

    def __init__(
        self, parent: QWidget, services: Services, main: Sequence[QWidget], more: Sequence[QWidget]
    ) -> None:
        super().__init__(parent)
        self.hide()
        self._screen, self._look, self._preferences = parent, services.look, services.preferences
        self.win: Win | None = None
        self._played = 1.0
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_MOMENT_MS)
        self._animation.valueChanged.connect(self._animate)
        self.stars, self.heading = StarRow(services.look, 60), label(style="gameDisplay")
        self.remark = label(style="note", wrap=True)
        self.numbers = {(score, whose): label() for score in _SCORES for whose in _COLUMNS}
        for text in (self.heading, self.remark, *self.numbers.values()):
            text.setAlignment(_CENTRED)
        top = column(row(None, self.stars, None), self.heading, spacing=0)
        buttons = column(row(*main, spacing=8), row(None, *more, None))
        parts = top, self._table(), self.remark, buttons
        self.card = framed(column(*parts, margin=22, spacing=12), "gameCard")
        self.card.setFixedWidth(400)
        self.setLayout(column(None, row(None, self.card, None), None))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        parent.installEventFilter(self)

    def celebrate(self, win: Win) -> None:
        self.describe(win)
        self.setGeometry(self._screen.rect())
        self.show()
        self.raise_()
        self._animation.stop()
        self._animate(0 if self._preferences.animates else 1)
        if self._preferences.animates:
            self._animation.start()

    def describe(self, win: Win) -> None:
        self.win = win
        self.heading.setText("Perfect!" if win.par and win.stars == rules.MOST_STARS else "Solved!")
        self.remark.setText(win.remark)
        self.remark.setVisible(bool(win.remark))
        scores = win.score, win.par, win.best.score if win.best else None
        for whose, score in zip(_COLUMNS, scores, strict=True):
            for index, name in enumerate(_SCORES):
                is_known = score and not (name == "Channels" and score.channels == UNCOUNTED)
                text = f"{score[index]:,}" if score and is_known else "\N{EN DASH}"
                is_par = whose == "You" and win.par and win.score[index] <= win.par[index]
                self.numbers[name, whose].setText(f"{text} \N{CHECK MARK}" if is_par else text)
                own = "gamePar" if is_par else "gameScore"
                restyle(self.numbers[name, whose], own if whose == "You" else "gameText")

    def dismiss(self) -> None:
        self._animation.stop()
        if not self.isHidden():
            self.hide()
            self.dismissed.emit()

    def eventFilter(self, watched: QObject, event: QEvent, /) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._screen.rect())
        return False

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if not self.card.geometry().contains(event.position().toPoint()):
            self.dismiss()

    def paintEvent(self, event: QPaintEvent, /) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._look.theme.colour("canvas", 0.6))
            if self._played < 1:
                self._paint_confetti(painter)

    def _paint_confetti(self, painter: QPainter) -> None:
        chance, played = Random(0), self._played
        colours = [chip.colour for chip in CHIPS.values()][:9]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for index in range(_CONFETTI):
            angle, reach = chance.uniform(0, math.tau), chance.uniform(0.25, 0.6) * self.width()
            way = reach * (1 - (1 - played) ** 3)
            x = self.width() / 2 + way * math.cos(angle)
            y = self.height() / 2 + 0.6 * way * math.sin(angle) + 120 * played**2
            painter.setBrush(self._look.theme.colour(colours[index % 9], 1 - played**3))
            painter.drawRoundedRect(QRectF(x, y, 10, 10), 3, 3)

    def _table(self) -> QGridLayout:
        table = QGridLayout()
        table.setContentsMargins(16, 0, 8, 0)
        for across, (whose, tip) in enumerate(_COLUMNS.items(), 1):
            table.addWidget(
                named(label(whose.upper()), "", "gameCaption", tip=tip), 0, across, _CENTRED
            )
            table.setColumnStretch(across, 1)
            for down, score in enumerate(_SCORES, 1):
                table.addWidget(self.numbers[score, whose], down, across)
        for down, (score, tip) in enumerate(_SCORES.items(), 1):
            table.addWidget(named(label(score), "", "gameText", tip=tip), down, 0)
        return table

    def _animate(self, played: float) -> None:
        self._played = played
        self.stars.show_stars(min(self.win.stars if self.win else 0, played * 4.5))
        self.update()
