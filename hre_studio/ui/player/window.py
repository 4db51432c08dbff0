"""Plays a level, a folder or a pool, with nothing of the editor in reach.

It shows no name of a pool, folder or file, which could tell a participant their condition.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QWidget

from hre_studio import formats
from hre_studio.core.problems import LevelError
from hre_studio.core.stores import key_of
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.dock_layout import DockLayout
from hre_studio.ui.editor.kind import Kinds, LevelKind, kind_named, level_kinds_in, read_file
from hre_studio.ui.editor.play_options import Course, PlayItem
from hre_studio.ui.editor.play_session import PlaySession
from hre_studio.ui.editor.services import Services
from hre_studio.ui.player.menus import player_menus
from hre_studio.ui.player.picker import LevelPicker
from hre_studio.ui.widgets.basic import Slot, fill_screen, label
from hre_studio.ui.widgets.commands import Handlers
from hre_studio.ui.window.actions import Actions
from hre_studio.ui.window.editor_docks import EditorDocks
from hre_studio.ui.window.status import StatusBar

_UNPLAYABLE = "{} cannot be played.\n\nThe studio's Problems dock, or hre-studio check, says why."


class PlayWindow(QMainWindow):
    """Plays the levels of a course one after another."""

    def __init__(
        self,
        kinds: Kinds,
        services: Services,
        courses: Sequence[Course],
        rules: Mapping[str, object],
    ) -> None:
        super().__init__()
        self.kinds, self.services, self._courses, self._rules = kinds, services, courses, rules
        self.editor: Editor[Any] | None = None
        self.session: PlaySession | None = None
        self._course, self.index = courses[0], 0
        self._memories: dict[tuple[str, int], dict[str, Any]] = {}
        self.commands = Actions(self, player_menus(kinds), services)
        self.page, self.status = Slot(), StatusBar(self)
        self.docks = EditorDocks(self, services, self.commands, self.status)
        self.picker = LevelPicker(kinds, services, courses)
        self.page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.docks.add(levels=self.picker)
        if courses[1:] and any(course.session for course in courses):  # A session has no dock.
            self.picker.courses.setMinimumContentsLength(20)
            self.menuBar().setCornerWidget(self.picker.courses)
            self.picker.courses.show()
        self.setCentralWidget(self.page)
        self.setStatusBar(self.status)
        self.setWindowTitle("HRE Studio Play")
        self.setWindowIcon(services.look.logo())
        fill_screen(self)
        self.commands.triggered.connect(self._run)
        self.docks.commands_changed.connect(self._offer_commands)
        self.docks.status_changed.connect(self._show_status)
        self.picker.chosen.connect(self._pick)
        self.picker.course_chosen.connect(self._start_course)
        services.records.failed.connect(self._say)
        self._start_course(0)

    def play(self, index: int) -> None:
        """Starts a level. Past the last one, it says that the course is over."""
        course, self.index = self._course, index
        self.picker.list.setCurrentRow(index if index < len(course.files) else -1)
        if index >= len(course.files):
            over = "That was the last level. Pick any to play it again."
            self._show(None, None, _UNPLAYABLE.format(course.title) if course.fault else over)
            return
        file = course.files[index]
        try:
            kind, level = self.services.files.wait_for(
                lambda _: _read_playable(self.kinds, file, course.encoding)
            )
        except (LevelError, OSError):
            self._show(None, None, _UNPLAYABLE.format(course.title_of(index)))
            return
        seed = None if course.seed is None else course.seed + index
        item = PlayItem(
            key_of(file),
            formats.split_name(file)[0],
            index + 1,
            len(course.files),
            seed,
            self._rules,
            partial(self.play, index + 1),
            player=course.player,
            memory=self._memories.setdefault((course.title, index), {}),
            start_over=self._start_over,
        )
        self._show(kind, kind.playtest(level, self.services, item))

    def closeEvent(self, event: QCloseEvent, /) -> None:
        self.picker.stop()
        self._end_session()
        self._show(None, None)

    def _end_session(self) -> None:
        if self.session:
            self.session.close()
            self.session = None

    def _start_course(self, number: int) -> None:
        """Starts a participant's draw at its beginning, and a folder where the player left off."""
        self._end_session()
        self._course, self.index = self._courses[number], 0
        if self._course.session:
            self.session = self._course.session(self.services)
            self.session.moved.connect(self._show_screen)
            self._show_screen()
            return
        self.picker.show_course(self._course)
        self.play(0 if self._course.is_drawn else self.picker.first_unsolved())

    def _show_screen(self) -> None:
        if session := self.session:
            kind = kind_named(level_kinds_in(self.kinds), session.kind_name)
            self._show(kind, session.new_editor())

    def _start_over(self) -> None:
        self._memories.clear()
        self.play(0)

    def _pick(self, index: int) -> None:
        if index != self.index:
            self.play(index)

    def _show(
        self, kind: LevelKind[Any] | None, editor: Editor[Any] | None, note: str = ""
    ) -> None:
        ended, page, self.editor = self.editor, self.page.content, editor
        layout = kind.dock_layout("playtest") if kind else DockLayout()
        if not (isinstance(editor, CanvasEditor) and editor.runner):
            layout = layout.without("properties")
        key = kind.name if kind else "none"
        if self.session:
            key, layout = f"{key}-session", layout.without("levels")
        if ended:
            ended.suspend()
        self.docks.arranger.switch(key, layout, editor)
        self.commands.show_kind(self.kinds, kind)
        self.docks.show_editor(editor)
        self.page.hold(editor.build_page() if editor else _notice(note))
        if ended:
            ended.close()
        if page:
            page.deleteLater()
        if editor:
            editor.surface.setFocus()
        self._offer_commands()
        self._show_status()

    def _handlers(self) -> Handlers:
        handlers: Handlers = {"quit": self.close}
        if self.index > 0:
            handlers["previous-level"] = partial(self.play, self.index - 1)
        return handlers | self.docks.handlers() | (self.editor.commands() if self.editor else {})

    def _run(self, id_: str) -> None:
        self.docks.flush()
        if handler := self._handlers().get(id_):
            handler()
        self._offer_commands()

    def _offer_commands(self) -> None:
        self.docks.offer(self._handlers(), self.editor.checked_commands() if self.editor else set())

    def _show_status(self) -> None:
        hint = self.editor.hint if self.editor else "Pick a level."
        self.status.show_status(hint, self.docks.canvas)

    def _say(self, message: str) -> None:
        if self.editor:
            self.editor.say(message)


def _read_playable(kinds: Kinds, file: Path, encoding: str) -> tuple[LevelKind[Any], Any]:
    kind, level, _ = read_file(level_kinds_in(kinds), file, encoding)
    kind.require_playable(level)
    return kind, level


def _notice(text: str) -> QWidget:
    notice = label(text, "heading", wrap=True)
    notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return notice
