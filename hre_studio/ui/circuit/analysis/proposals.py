"""Lists proposed edits, each with a preview on the canvas and an Apply button."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QWidget

from hre_studio.circuit.repair.validation import Proposal, Proposals
from hre_studio.circuit.simulation.engine import CircuitState, closed_at_start, simulate
from hre_studio.core.cancel import Checkpoint
from hre_studio.ui.circuit.analysis.page import Stack, sentence
from hre_studio.ui.circuit.debugging.canvas import SimulationCanvas
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets.basic import Stretch, column, named, push_button, row

_PREVIEW_EVENTS = QEvent.Type.HoverMove, QEvent.Type.FocusIn
"""Not Enter: a card that appears under a resting pointer would hide the edit just made."""
_MOST_WARNINGS = 2


class Card(QFrame):
    """One proposed edit. Pointing at it previews the edit."""

    def __init__(self, editor: SimulationCanvas, proposal: Proposal, start: CircuitState) -> None:
        super().__init__()
        self.setObjectName("card")
        self.proposal, self._editor, self._start = proposal, editor, start
        self._edit = Edit(proposal.label, proposal.level, proposal.touches)
        self._base = editor.level
        self.apply = named(push_button("Apply", self._apply), proposal.label)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.installEventFilter(self)
        self.apply.installEventFilter(self)
        top = row(Stretch(sentence(proposal.label)), column(self.apply, None))
        warnings = [sentence(w.message, "warning") for w in proposal.warnings[:_MOST_WARNINGS]]
        self.setLayout(column(top, sentence(proposal.result, "note"), *warnings, margin=6))

    def eventFilter(self, watched: QObject, event: QEvent, /) -> bool:
        editor = self._editor
        is_other = self._base is editor.level and editor.shown is not self.proposal.level
        if event.type() in _PREVIEW_EVENTS and is_other and not editor.gesture:
            editor.preview(lambda: self._edit)
            editor.preview_state(self._start, {})
            editor.notify(f"Preview: {self.proposal.label}.")
        elif event.type() == (QEvent.Type.Leave if watched is self else QEvent.Type.FocusOut):
            self.end_preview()
        return False

    def end_preview(self) -> None:
        if self._editor.shown is self.proposal.level:
            self._editor.cancel()

    def _apply(self) -> None:
        if self._base is self._editor.level:
            self._editor.surface.setFocus()
            self._editor.perform(lambda: self._edit)


class ProposalList(Stack):
    """Searches for proposals in a worker, and shows a card for each."""

    def __init__(self, editor: SimulationCanvas) -> None:
        super().__init__()
        self._editor, self._job = editor, Latest(editor.services.analyses)
        self.cards: list[Card] = []

    def search(self, find: Callable[[Checkpoint], Proposals[Proposal]], if_none: str) -> None:
        def work(checkpoint: Checkpoint) -> tuple[Proposals[Proposal], list[CircuitState]]:
            proposals = find(checkpoint)
            return proposals, [simulate(p.level, closed_at_start(p.level)) for p in proposals]

        def done(result: tuple[Proposals[Proposal], list[CircuitState]]) -> None:
            proposals, starts = result
            self.cards = [Card(self._editor, *pair) for pair in zip(proposals, starts, strict=True)]
            parts: list[QWidget] = [*self.cards]
            if not proposals.is_complete:
                parts.append(sentence("The circuit is too large to try every edit.", "note"))
            elif not self.cards:
                parts.append(sentence(if_none, "note"))
            self.fill(parts)

        self.say("Searching…")
        self._job.submit(work, done)

    def say(self, text: str) -> None:
        self.retire()
        self.cards = []
        self.fill([sentence(text, "note")])

    def retire(self) -> None:
        self._job.cancel()
        for card in self.cards:
            card.end_preview()
