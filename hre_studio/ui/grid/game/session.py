"""Leads a player through a pack: from the picker into a level, and on to the next."""

from functools import partial
from typing import Any

from hre_studio.core.stores import key_of
from hre_studio.grid.packs import rules
from hre_studio.grid.packs.game import Game, GameLevel
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.play_options import PlayItem
from hre_studio.ui.editor.play_session import PlaySession
from hre_studio.ui.editor.services import Services
from hre_studio.ui.grid.game.picker import GamePicker
from hre_studio.ui.grid.game.results_dialog import ResultsDialog
from hre_studio.ui.grid.playtest.editor import GridPlaytest, PackPlace
from hre_studio.ui.grid.playtest.guide import keep_known_parts
from hre_studio.ui.grid.playtest.progress import LevelProgress
from hre_studio.ui.storage.record_store import players_key
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.commands import Handlers

_START_OVER = "Start Over"


class GameSession(PlaySession):
    """Knows the player's progress in each level of a game, and which screen is due."""

    kind_name = "grid"

    def __init__(self, game: Game, player: str, services: Services) -> None:
        super().__init__()
        self.game, self._player, self._services = game, player, services
        files = [level.path for level in game.levels.values()]
        services.files.wait_for(lambda _: services.records.follow(files))
        self.progress = {id_: self._progress_in(level) for id_, level in game.levels.items()}
        self._due = next(iter(game.levels)) if len(game.pack.entries) == 1 else None
        self._last = ""
        self._editor: Editor[Any] | None = None

    def new_editor(self) -> Editor[Any]:
        handlers: Handlers = {"save-results": self._save_results}
        if self._due is None:
            handlers["reset-progress"] = self._reset
            self._editor = GamePicker(
                self.game, self._services, self.progress, self._last, handlers, self._go_to
            )
        else:
            handlers["show-picker"] = partial(self._go_to, None)
            self._editor = self._playtest(self.game.levels[self._due], handlers)
        return self._editor

    def close(self) -> None:
        self._editor = None
        self.deleteLater()

    def _progress_in(self, level: GameLevel) -> LevelProgress:
        """A pack keeps progress by its ids. It starts from what was played on the level's file."""
        of_file = players_key(key_of(level.path), self._player)
        if self.game.is_improvised:
            return LevelProgress(self._services.records, of_file, level.level)
        key = players_key(f"pack:{self.game.pack.id}/{level.entry.id}", self._player)
        progress = LevelProgress(self._services.records, key, level.level)
        progress.start_from(of_file)
        return progress

    def _playtest(self, level: GameLevel, handlers: Handlers) -> GridPlaytest:
        pack, id_ = self.game.pack, level.entry.id
        chapter = pack.chapters[pack.place_of(id_)[0]].title
        number = pack.entries.index(level.entry) + 1
        item = PlayItem(
            key_of(level.path),
            level.title,
            number,
            len(pack.entries),
            next_level=partial(self._go_on, id_),
            player=self._player,
        )
        if earlier := self._open_among([entry.id for entry in pack.entries[: number - 1]]):
            handlers["previous-level"] = partial(self._go_to, earlier[-1])
        place = PackPlace(id_, chapter, level.hints, self.progress[id_].key, handlers)
        return GridPlaytest(level.level, self._services, item, place)

    def _open_among(self, ids: list[str]) -> list[str]:
        game = self.game
        earned = {id_: self.progress[id_].stars(each.par) for id_, each in game.levels.items()}
        locked = rules.locks(game.pack, earned, game.goalless)
        return [id_ for id_ in ids if id_ in game.levels and id_ not in locked]

    def _go_on(self, id_: str) -> None:
        ids = list(self.game.levels)
        self._go_to(next(iter(self._open_among(ids[ids.index(id_) + 1 :])), None))

    def _go_to(self, id_: str | None) -> None:
        self._last, self._due = self._due or "", id_
        self.moved.emit()

    def _save_results(self) -> None:
        if editor := self._editor:
            editor.suspend()
            dialogs.run(ResultsDialog(editor, self.game, self.progress, self._player))

    def _reset(self) -> None:
        question = "Forget your boards, stars and used hints in every level of this pack?"
        editor = self._editor
        if editor and dialogs.confirm(editor.surface, _START_OVER, question, _START_OVER):
            for progress in self.progress.values():
                progress.forget()
            keep_known_parts(self._services.settings, self._player, ())
            self._go_to(None)
