"""The screens of a pilot that are no levels: slides and cards."""

import math
from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from hre_studio.core.fields import PropertySheet
from hre_studio.study.slides.slide import COUNTDOWN, LEVEL_COUNT, Slide
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.canvas.gestures import Click, Gesture
from hre_studio.ui.editor.canvas.input import CanvasInput
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.play_bar import PlayBar
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import Pointer
from hre_studio.ui.graphics.shapes import Rect
from hre_studio.ui.study.page_view import PageView
from hre_studio.ui.study.pilot.cards import PilotCard
from hre_studio.ui.study.pilot.clock import minutes
from hre_studio.ui.study.preview import drawing
from hre_studio.ui.widgets.basic import ElidedLabel, Stretch, column, framed, label, row
from hre_studio.ui.widgets.commands import Handlers

GO_ON, REPEAT = "end-review", "repeat-tutorial"
"""The first is the command that also goes on from a level."""
_NUMBERS = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve",
    "de": "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
}


class ScreenBar(PlayBar):
    """Names the screen, and has its buttons. The one that goes on counts a wait down."""

    def __init__(
        self, title: str, note: str, button: str, actions: Handlers, wait: Callable[[], float]
    ) -> None:
        top, bottom = ElidedLabel("heading"), ElidedLabel("note")
        super().__init__(top, bottom, {REPEAT: "Repeat Tutorial", GO_ON: button}, self.handlers)
        top.show_text(title)
        bottom.show_text(note)
        self._button, self._actions, self._wait = button, actions, wait
        self.seconds = 0
        self.tick()

    def handlers(self) -> Handlers:
        return {} if self.seconds else self._actions

    def tick(self) -> bool:
        """Returns whether the wait has changed."""
        before, self.seconds = self.seconds, math.ceil(max(self._wait(), 0))
        self.show_buttons(always=GO_ON if self._actions else None)
        self.buttons[GO_ON].setText(
            f"Wait {minutes(self.seconds)}" if self.seconds else self._button
        )
        return self.seconds != before


class SlideScreen(CanvasEditor[None]):
    """Shows a slide on the game's screen, whose buttons work."""

    kind_name = "study"
    pitch = 40
    header: ScreenBar

    def __init__(
        self, slide: Slide, language: str, task_count: int, bar: ScreenBar, services: Services
    ) -> None:
        super().__init__(Document(None), services)
        words = _NUMBERS.get(language, _NUMBERS["en"]).split()
        count = words[task_count] if task_count < len(words) else str(task_count)
        self._source, self._language = slide.source.replace(LEVEL_COUNT, count), language
        self.header = bar
        CanvasInput(self)

    @property
    def slide(self) -> Slide:
        return Slide(self._source.replace(COUNTDOWN, minutes(self.header.seconds)))

    def buttons(self) -> Mapping[str, Rect]:
        rects = drawing.button_rects(self.slide, self._language, REPEAT in self.handlers())
        return dict(zip((GO_ON, REPEAT), rects, strict=False))

    def draw(self) -> None:
        layer = drawing.slide_layer(self.slide, self._language, REPEAT in self.handlers())
        self.scene.show_layer("page", layer)

    def extent(self) -> Rect:
        return drawing.SCREEN

    def handlers(self) -> Handlers:
        return self.header.handlers()

    def idle_hint(self) -> str:
        return "A slide of the study. Shift+Enter goes on."

    def begin(self, pointer: Pointer) -> Gesture | None:
        hit = (id_ for id_, rect in self.buttons().items() if rect.holds(pointer.at))
        if action := self.handlers().get(next(hit, "")):
            # The click must be over before this editor is closed.
            return Click(lambda: QTimer.singleShot(0, self, action))
        return None


class CardScreen(Editor[None]):
    """Shows a card in place of a page of the game."""

    header: ScreenBar

    def __init__(self, card: PilotCard, bar: ScreenBar, services: Services) -> None:
        surface = QWidget(focusPolicy=Qt.FocusPolicy.ClickFocus)
        super().__init__(Document(None), services, surface)
        self.card, self.header = card, bar
        title = label(card.title, "cardTitle", wrap=True)
        body: QWidget = PageView(card.html) if card.html else label(card.text[:1000], wrap=True)
        kind = label(card.label, "error" if card.is_fault else "note")
        frame = framed(column(kind, title, body, margin=22, spacing=10), "pilotCard")
        frame.setMaximumWidth(820 if card.html else 560)
        middle = row(None, Stretch(frame, 20), None)
        surface.setLayout(column(*([middle] if card.html else [None, middle, None]), margin=16))

    def draw(self) -> None:
        """A card never changes."""

    def properties(self) -> PropertySheet[None]:
        return PropertySheet("Pilot")

    def handlers(self) -> Handlers:
        return self.header.handlers()

    def idle_hint(self) -> str:
        return "Shift+Enter goes on." if self.handlers() else ""
