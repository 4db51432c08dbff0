"""The tab of one open document."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from hre_studio import formats
from hre_studio.core.files import Signature
from hre_studio.core.problems import LevelError, Problem, Refusal
from hre_studio.core.stores import key_of
from hre_studio.results.record import CHROME, Play
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import CheckResult, FileKind, LevelKind, ReadOnlyKind
from hre_studio.ui.editor.play_options import PlayItem
from hre_studio.ui.editor.play_session import PlaySession
from hre_studio.ui.editor.replay import ReplayEditor
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.titles import title_of
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets.commands import Handlers


class Tab(QStackedWidget):
    """Shows a document's editor, or a playtest or replay of it, and checks each edit."""

    editor_changed = Signal()
    checked = Signal()

    def __init__(self, kind: FileKind[Any], document: Document[Any], services: Services) -> None:
        super().__init__()
        services = services.for_document()
        self.kind, self.document, self._services = kind, document, services
        self.level_kind = kind if isinstance(kind, LevelKind) else None
        """The kind, if its files are levels that can be played and pictured."""
        self.signature: Signature = ()
        """The signature of its file when that was last compared with the document."""
        self.mode = "design"
        """`design`, `playtest` or `replay`."""
        self.copy_of: Path | None = None
        """The bundled level that it started as."""
        self.check_result: CheckResult[Any] | None = None
        """The last result. While a check is running, it is that of an earlier level."""
        self.design = kind.editor(document, services)
        self._check = Latest(services.checks, until=self.design.closed)
        self.playback: Editor[Any] | None = None
        """A playtest or a replay, in front of the design."""
        self.session: PlaySession | None = None
        """Supplies the playtest's screens, if it has several."""
        self.addWidget(self.design.build_page())
        document.changed.connect(self._level_changed)
        self.design.recheck_wanted.connect(self.recheck)
        self.design.replay_wanted.connect(self.replay)
        self.recheck()

    @property
    def editor(self) -> Editor[Any]:
        return self.playback or self.design

    @property
    def is_playtesting(self) -> bool:
        return self.mode == "playtest"

    @property
    def title(self) -> str:
        """Its title, if it has one other than its file's name."""
        stem = formats.split_name(Path(self.document.name))[0]
        return title_of(self.kind.title(self.document.level), stem)

    @property
    def key(self) -> str:
        """The key under which its progress and attempts are stored."""
        file = self.document.path or self.copy_of
        return key_of(file) if file else f"untitled:{self.document.key}"

    def handlers(self) -> Handlers:
        handlers: Handlers = {"design": lambda: self._switch_to(None)}
        if not isinstance(self.kind, ReadOnlyKind):
            handlers["playtest"] = self._toggle_playtest
        return handlers | self.editor.commands()

    def checked_commands(self) -> set[str]:
        return {self.mode, *self.editor.checked_commands()} - {"replay"}

    def replay(self, kind: LevelKind[Any], play: Play) -> None:
        play = play._replace(moves=[move for move in play.moves if move.action not in CHROME])
        try:
            replay = self._services.engine.wait_for(lambda _: kind.replay(play))
        except LevelError as error:
            self.editor.say(f"This record is damaged. {error.problems[0].message}")
            return
        editor = ReplayEditor(replay, self._services, lambda: self._switch_to(None))
        self._switch_to(editor, "replay")
        editor.dock_wanted.emit("timeline")

    def recheck(self) -> None:
        kind, level, path = self.kind, self.document.level, self.document.path
        options = self.design.check_options
        self._check.submit(lambda check: kind.review(level, path, check, options), self._reviewed)

    def apply_fix(self, problem: Problem) -> None:
        """Applies a problem's quick fix, unless it was found for an earlier level."""
        result = self.check_result
        if result and result.level is self.document.level and (fix := result.fixes.get(problem)):
            self.design.perform(lambda: Edit(fix.label, fix.apply(result.level)))

    def release(self) -> None:
        self.document.changed.disconnect(self._level_changed)
        if self.session:
            self.session.close()
        for editor in filter(None, (self.playback, self.design)):
            editor.close()
        self.document.release()
        self.deleteLater()

    def _toggle_playtest(self) -> None:
        if self.is_playtesting:
            self._switch_to(None)
        elif not (kind := self.level_kind):
            self._start_session()
        else:
            item = PlayItem(self.key, self.document.name, adopt=self._adopt)
            self._switch_to(kind.playtest(self.document.level, self._services, item), "playtest")
            try:
                kind.require_playable(self.document.level)
            except LevelError as error:
                self.editor.say(f"This level is not fit to play. {error.problems[0].message}")

    def _start_session(self) -> None:
        self.design.flush()
        try:
            session = self.kind.session(self.document.level, self.document.path, self._services)
        except Refusal as refusal:
            self.editor.say(str(refusal))
            return
        if session:
            self.session = session
            session.moved.connect(self._show_screen)
            self._show_screen()

    def _show_screen(self) -> None:
        if self.session:
            self._switch_to(self.session.new_editor(), "playtest")

    def _adopt(self, change: Callable[[Any], Any]) -> None:
        self._switch_to(None)
        self.design.perform(
            lambda: Edit("Take playtest as solution", change(self.document.level), ())
        )

    def _switch_to(self, playback: Editor[Any] | None, mode: str = "design") -> None:
        if playback is self.playback:
            return
        self.editor.suspend()
        self.mode = mode
        if self.session and not self.is_playtesting:
            self.session.close()
            self.session = None
        ended, page, self.playback = self.playback, self.currentWidget(), playback
        self.setCurrentIndex(self.addWidget(playback.build_page()) if playback else 0)
        self.editor_changed.emit()
        self.editor.surface.setFocus()
        if ended and page:
            self.removeWidget(page)
            ended.close()
            page.deleteLater()

    def _level_changed(self) -> None:
        self._switch_to(None)
        self.recheck()

    def _reviewed(self, result: CheckResult[Any]) -> None:
        self.check_result = result
        self.design.mark_problems(result.problems)
        self.checked.emit()
