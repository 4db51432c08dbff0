"""Shows a lost run: the line or step that was due, against what came."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QWidget

from hre_studio.grid.model.level import Channel
from hre_studio.grid.simulation.engine import in_words
from hre_studio.grid.simulation.goals import Expectation
from hre_studio.grid.simulation.verdict import Verdict
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.grid.view.channels import CHIPS
from hre_studio.ui.widgets.basic import Stretch, column, label, named, row

_CHIP, _STEP, _CAPTIONS, _ROW = 24, 28, 48, 30


class SignalPair(NamedTuple):
    """One column of the comparison."""

    channel: Channel
    is_due: bool
    has_come: bool


class DueAndCame(QWidget):
    """Two rows of signals. A missing one is an empty frame, and one too many is crossed out."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.pairs: list[SignalPair] = []
        self._is_open = False
        self.setFixedHeight(2 * _ROW)

    def compare(self, expected: Expectation) -> None:
        self.pairs = [
            SignalPair(channel, index < due, index < came)
            for channel, due, came in expected.by_channel()
            for index in range(max(due, came))
        ]
        self._is_open = expected.is_open
        words = f"Due: {in_words(expected.due)}. Came: {in_words(expected.came)}."
        named(self, words, tip=words)
        self.update()

    def paintEvent(self, event: QPaintEvent, /) -> None:
        room, pairs = (self.width() - _CAPTIONS) // _STEP, self.pairs
        if len(pairs) > room:  # What differs comes first, since not all fit.
            pairs = sorted(pairs, key=lambda pair: pair.is_due == pair.has_come)[: room - 1]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self._look.theme.colour("muted"))
            for line, caption in enumerate(("Due", "Came")):
                box = QRect(0, line * _ROW, self.width(), _ROW)
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, caption)
                if pairs is not self.pairs:
                    box.setLeft(_CAPTIONS + len(pairs) * _STEP)
                    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, "\N{HORIZONTAL ELLIPSIS}")
            for index, pair in enumerate(pairs):
                self._paint_pair(painter, pair, QRect(_CAPTIONS + index * _STEP, 3, _CHIP, _CHIP))

    def _paint_pair(self, painter: QPainter, pair: SignalPair, above: QRect) -> None:
        look, below = self._look, above.translated(0, _ROW)
        chip = look.chip(*CHIPS[pair.channel])
        if pair.is_due:
            chip.paint(painter, above)
        else:
            painter.setPen(look.theme.colour("muted"))
            painter.drawText(above, Qt.AlignmentFlag.AlignCenter, "\N{EN DASH}")
        if not pair.has_come:
            colour = look.theme.colour("muted" if self._is_open else "error")
            painter.setPen(QPen(colour, 1.5, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(QRectF(below).adjusted(2, 2, -2, -2), 5, 5)
            return
        chip.paint(painter, below)
        if not pair.is_due:
            mark = QRect(below.right() - 9, below.top() - 6, 15, 15)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(look.theme.colour("field"))
            painter.drawEllipse(mark)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            look.icon("close-circle", "error").paint(painter, mark)


class FailureCard(QFrame):
    """Says where a run was lost, and why."""

    def __init__(self, look: Look, why: QWidget) -> None:
        super().__init__()
        self.setObjectName("gameFailure")
        self.headline, self.reason = label(style="error", wrap=True), label(wrap=True)
        self.signals = DueAndCame(look)
        self._has_signals = False
        top = row(Stretch(self.headline), why)
        self.setLayout(column(top, self.signals, self.reason, margin=10))

    def show_failure(self, verdict: Verdict, expected: Expectation | None) -> None:
        self.headline.setText(verdict.headline)
        self.reason.setText(verdict.reason)
        if expected:
            self.signals.compare(expected)
        self._has_signals = bool(expected and self.signals.pairs)

    def fit_into(self, width: int, height: int) -> int:
        """Leaves out the signals if there is no room for them. Returns the height that it needs."""
        self.signals.setVisible(self._has_signals)
        if self.heightForWidth(width) > height:
            self.signals.hide()
        self.setFixedHeight(self.heightForWidth(width))
        return self.height()
