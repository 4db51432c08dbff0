"""The Attempts dock, which lists the recorded plays of the level in front."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from hre_studio.core.wording import counted
from hre_studio.results.record import Play
from hre_studio.ui.editor.services import Services
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import Stretch, column, placeholder, push_button, row
from hre_studio.ui.widgets.commands import Handlers
from hre_studio.ui.widgets.tables import flat_list

_BUTTONS = {
    "replay": "Replay",
    "show-results": "Results",
    "export-attempts": "Export CSV…",
    "forget-attempts": "Delete All…",
}


class Attempts(QWidget):
    """Lists attempts, with buttons to replay, analyse, export and delete them."""

    replay_wanted = Signal(object)
    command_chosen = Signal(str)
    choice_changed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._records = services.records
        self._job = Latest(services.files)
        self._key = ""
        self._attempts: Sequence[Play] = ()
        self._hidden_facts: Sequence[str] = ()
        self.note = placeholder()
        self.list = flat_list("Attempts", style="attempts")
        self.list.itemActivated.connect(lambda: self.command_chosen.emit("replay"))
        self.list.itemSelectionChanged.connect(self.choice_changed)
        self.buttons = {
            id_: push_button(text, partial(self.command_chosen.emit, id_))
            for id_, text in _BUTTONS.items()
        }
        buttons = column(*self.buttons.values(), None, margin=6)
        self.setLayout(row(Stretch(column(self.note, self.list)), buttons))
        self._records.changed.connect(self._reread)

    def show_level(self, key: str, note: str, hidden_facts: Sequence[str]) -> None:
        """Shows the attempts of the level with this key, or the note if there are none."""
        self.note.setText(note)
        self._hidden_facts = hidden_facts
        if key != self._key or not key:
            self._key = key
            self._job.cancel()
            self._show([])
            self._reread(key)

    @property
    def has_content(self) -> bool:
        return bool(self._attempts)

    def handlers(self) -> Handlers:
        if not self._attempts:
            return {}
        chosen = self._attempts[-1 - max(self.list.currentIndex().row(), 0)]
        return {
            "replay": lambda: self.replay_wanted.emit(chosen),
            "forget-attempts": self._forget,
        }

    def _reread(self, key: str) -> None:
        if key and key == self._key:
            self._job.submit(lambda _: self._records.read_attempts(key), self._show)

    def _show(self, attempts: Sequence[Play]) -> None:
        self._attempts = attempts
        facts = [
            f
            for f in dict.fromkeys(f for a in attempts for f in a.facts)
            if f not in self._hidden_facts
        ]
        headings = ["Started", "Outcome", "Seconds", *map(str.capitalize, facts), "Longest on"]
        self.list.clear()
        self.list.setColumnCount(len(headings))
        self.list.setHeaderLabels(headings)
        for attempt in reversed(attempts):
            texts = [
                attempt.started[:16].replace("T", " "),
                attempt.outcome,
                f"{attempt.seconds:.0f}",
            ]
            texts += (str(attempt.facts.get(fact, "")) for fact in facts)
            QTreeWidgetItem(self.list, [*texts, next(iter(attempt.time_by_part()), "")])
        for index in range(len(headings)):
            self.list.resizeColumnToContents(index)
        self.note.setVisible(not attempts)
        for widget in (self.list, *self.buttons.values()):
            widget.setVisible(bool(attempts))
        self.choice_changed.emit()

    def _forget(self) -> None:
        question = (
            f"Delete the {counted(len(self._attempts), 'recorded attempt')} at this level for good?"
        )
        if dialogs.confirm(self, "Delete Attempts", question, "Delete"):
            self._records.forget_attempts(self._key)
