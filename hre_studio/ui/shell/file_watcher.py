"""Notices when another program changes the file of an open level."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from hre_studio.core.files import Signature
from hre_studio.core.problems import LevelError
from hre_studio.ui.editor.kind import FileKind
from hre_studio.ui.editor.services import Services
from hre_studio.ui.jobs.timers import repeating
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.shell.saving import Saver
from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.shell.workspace import Workspace
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.error_text import cause_of

_POLL_MS = 700
RELOAD, KEEP = "Reload", "Keep Mine"


class _Watched(NamedTuple):
    """What the studio last knew of a file."""

    kind: FileKind[Any]
    path: Path
    encoding: str
    data: bytes | None
    signature: Signature


class _FileState(NamedTuple):
    """What a poll has found in a file."""

    signature: Signature
    data: bytes | None = None
    level: object = None
    """The new level, if the bytes have changed and can be read."""
    fault: str = ""


class FileWatcher(QObject):
    """Polls the open files. It compares bytes, so a save or a `touch` is no change."""

    def __init__(self, services: Services, workspace: Workspace, saver: Saver) -> None:
        super().__init__(workspace)
        self._workspace, self._saver = workspace, saver
        self._job = Latest(services.files)
        self._timer = repeating(self, self.poll, _POLL_MS)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._job.close()

    def poll(self) -> None:
        if self._job.is_busy or not self._may_act():
            return
        tabs = [tab for tab in self._workspace.tabs if tab.document.path]
        watched = list(map(self._watched, tabs))
        self._job.submit(
            lambda _: list(map(_read_state, watched)),
            lambda states: self._compare(tabs, watched, states),
        )

    def expect_gone(self, tab: Tab) -> None:
        """The studio itself has removed its file, so it is not reported."""
        tab.signature = None
        tab.document.mark_file_gone()

    def _watched(self, tab: Tab) -> _Watched:
        document = tab.document
        assert document.path
        return _Watched(tab.kind, document.path, document.encoding, document.on_disk, tab.signature)

    def _may_act(self) -> bool:
        is_waiting = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        return not (self._saver.is_saving or is_waiting)

    def _compare(
        self, tabs: Sequence[Tab], watched: Sequence[_Watched], states: Sequence[_FileState]
    ) -> None:
        for tab, before, now in zip(tabs, watched, states, strict=True):
            if tab in self._workspace.tabs and self._may_act() and self._watched(tab) == before:
                tab.signature = now.signature
                if now.signature != before.signature:
                    self._react(tab, now)

    def _react(self, tab: Tab, state: _FileState) -> None:
        document = tab.document
        if state.signature is None:
            document.mark_file_gone()
            tab.editor.say(f"{document.name} is gone from the disk. This tab is its only copy.")
        elif state.fault:
            tab.editor.say(
                f"{document.name} was changed outside, and cannot be read. {state.fault}"
            )
        elif state.data is not None and state.level is not None:
            self._workspace.flush_wanted.emit()
            if document.has_edits:
                merged, clashes = tab.kind.merge(document.level, document.on_disk, state.level)
                if not (clashes and self._agrees_to_reload(tab)):
                    document.on_disk = state.data
                    document.commit("Take outside changes", merged)
                    document.history.resetClean()
                    return
            document.reload("Reload", state.level, state.data, document.encoding)
            tab.editor.say(f"Reloaded {document.name}, which was changed outside.")

    def _agrees_to_reload(self, tab: Tab) -> bool:
        self._workspace.bring_forward(tab)
        question = (
            f"{tab.document.name} was changed by another program, and has unsaved edits here.\n\n"
            "After Reload, Undo brings yours back."
        )
        return dialogs.ask(self._workspace, "File Changed", question, RELOAD, KEEP) == RELOAD


def _read_state(file: _Watched) -> _FileState:
    now = file.kind.signature(file.path)
    if now is None or now == file.signature:
        return _FileState(now)
    try:
        data = file.kind.read(file.path)
        if data == file.data:
            return _FileState(now)
        return _FileState(now, data, file.kind.from_bytes(data, file.encoding))
    except (LevelError, OSError) as error:
        return _FileState(now, fault=cause_of(error))
