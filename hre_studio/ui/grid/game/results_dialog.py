"""Save My Results: shows what the file will hold, and writes it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from secrets import token_hex
from typing import Any

from PySide6.QtWidgets import QDialog, QLineEdit, QTreeWidget, QTreeWidgetItem

from hre_studio import formats
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.packs import results_file
from hre_studio.grid.packs.edits import id_from
from hre_studio.grid.packs.game import Game
from hre_studio.grid.packs.pack import MAX_NAME
from hre_studio.grid.packs.results_file import LevelResult, PlayerResults
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.grid.playtest.progress import LevelProgress
from hre_studio.ui.storage.settings import Settings
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import column, label, row
from hre_studio.ui.widgets.error_text import cause_of
from hre_studio.ui.widgets.tables import flat_list, stretch_first_column

_TITLE = "Save My Results"
_HOLDS = (
    "For each level below, the file holds your board, your best win and the boards of your last "
    f"{results_file.MAX_ATTEMPTS} runs. It also holds the date, and a random number that tells "
    "your files from those of other players. Nothing is sent anywhere: pass it on yourself."
)


class ResultsDialog(QDialog):
    """Lists the levels that were played, and asks for a name and then for a file."""

    def __init__(
        self, editor: Editor[Any], game: Game, progress: Mapping[str, LevelProgress], player: str
    ) -> None:
        super().__init__(editor.surface)
        self.setWindowTitle(_TITLE)
        self._editor, self._player = editor, player
        levels = tuple(each.result(id_) for id_, each in progress.items() if each.is_begun)
        self._results = PlayerResults(game.pack.id, "", levels, title=game.pack.title)
        self.table = flat_list(
            "Your results", ["Level", "Best win", "Runs", "Hints", "Time"], "list"
        )
        self.table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        stretch_first_column(self.table)
        for index, width in enumerate((100, 56, 56, 70), 1):
            self.table.setColumnWidth(index, width)
        for level in levels:
            QTreeWidgetItem(self.table, [game.levels[level.id].title, *_facts(level)])
        self.name = QLineEdit(player, placeholderText="Optional", maxLength=MAX_NAME)
        self.name.setAccessibleName("Your name")
        buttons = dialogs.ok_and_cancel(self)
        save = buttons.button(buttons.StandardButton.Ok)
        save.setText("Save…")
        save.setEnabled(bool(levels))
        note = label(_HOLDS if levels else "You have not played a level yet.", wrap=True)
        named = row(label("Your name"), self.name, spacing=8)
        self.setLayout(column(note, self.table, named, buttons, margin=14, spacing=10))
        self.resize(580, 420)
        self.name.setFocus()

    def accept(self) -> None:
        services, format_ = self._editor.services, formats.PLAYER_RESULTS
        name = self.name.text().strip()
        stem = id_from(f"{self._results.title or 'my'} {name}")
        start = services.usual_folder(None) / f"{stem}{format_.extension}"
        if not (typed := dialogs.pick_file(self, _TITLE, start, f"Results ({format_.patterns})")):
            return
        path = formats.with_extension(typed, format_)
        question = f"{path.name} exists already. Replace it?"
        is_unasked = path != typed and path.exists()
        if is_unasked and dialogs.ask(self, _TITLE, question, "Replace", "Keep") == "Keep":
            return
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        id_ = _player_id(services.settings, self._player)
        results = replace(self._results, player=id_, name=name, saved=now)

        def write(_: object) -> None:
            formats.require_replaceable(path, format_)
            results_file.save(results, path)

        try:
            services.files.wait_for(write)
        except (LevelError, OSError, Refusal) as error:
            dialogs.tell(self, _TITLE, f"{path.name} was not saved. {cause_of(error)}")
            return
        self._editor.say(f"Saved {path.name}.")
        super().accept()


def _facts(level: LevelResult) -> list[str]:
    minutes, seconds = divmod(round(level.seconds), 60)
    best = "none" if level.best is None else counted(len(level.best), "cell")
    return [best, str(level.runs), str(level.hints), f"{minutes}:{seconds:02}"]


def _player_id(settings: Settings, player: str) -> str:
    """Returns the player's random id, which is made at their first save."""
    ids: dict[str, object] = settings.get("player_ids", {})
    if not (isinstance(id_ := ids.get(player), str) and id_ == id_from(id_)):
        settings.update(player_ids=ids | {player: (id_ := token_hex(6))})
    return str(id_)
