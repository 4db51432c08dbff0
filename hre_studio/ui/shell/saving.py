"""Saves and closes tabs, so that no edit and no file is lost without a question."""

import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from hre_studio import formats
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.ui.editor.kind import FileKind, Origin, SaveConflict
from hre_studio.ui.editor.services import Services
from hre_studio.ui.shell.opening import Opener
from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.shell.workspace import Workspace
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.error_text import cause_of

_LONGEST_NAME = 40

SAVE, DISCARD, REPLACE = "Save", "Don't Save", "Replace"


class Saver(QObject):
    """Runs Save, Save As and Close, with their questions."""

    saved = Signal()

    def __init__(self, services: Services, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self._files, self._workspace, self._opener = services.files, workspace, opener
        self._records = services.records
        self.is_saving = False

    def save(self, tab: Tab) -> bool:
        if not (path := tab.document.path):
            return self.save_as(tab)
        try:
            return self._write(tab, path, overwrite=False)
        except SaveConflict:
            name = tab.document.name
            question = f"{name} was changed by another program. Replace it with this version?"
            return self._agrees_to_replace(question) and self._write(tab, path)

    def save_as(self, tab: Tab) -> bool:
        kind, document = tab.kind, tab.document
        start = document.path or kind.proposed_name(self._opener.usual_folder() / _name_for(tab))
        patterns = f"{kind.file_filter};;All files (*)"
        if not (typed := dialogs.pick_file(self._workspace, "Save As", start, patterns)):
            return False
        path = typed if typed == document.path else kind.file_name(typed)
        if path != typed and typed.is_file():
            # The dialog has asked about replacing this very file, so no other is written.
            try:
                formats.require_replaceable(path := typed, kind.format)
            except Refusal as refusal:
                dialogs.tell(self._workspace, "Save As", str(refusal))
                return False
        if self._workspace.tab_of(path) not in (None, tab):
            dialogs.tell(self._workspace, "Save As", f"{path.name} is open in another tab.")
            return False
        question = f"{path.name} exists already. Replace it?"
        if path != typed and path.exists() and not self._agrees_to_replace(question):
            return False
        return self._write(tab, path)

    def save_all(self) -> None:
        for tab in self._workspace.tabs:
            if tab.document.is_modified:
                self._workspace.bring_forward(tab)
                if not self.save(tab):
                    return

    def may_close(self, tab: Tab) -> bool:
        if not tab.document.is_modified:
            return True
        self._workspace.bring_forward(tab)
        question = f"Save the changes to {tab.document.name}?"
        answer = dialogs.ask(self._workspace, "Close", question, SAVE, DISCARD, dialogs.CANCEL)
        return self.save(tab) if answer == SAVE else answer == DISCARD

    def close(self, tab: Tab) -> None:
        if self.may_close(tab):
            self._workspace.remove(tab)

    def _agrees_to_replace(self, question: str) -> bool:
        return dialogs.confirm(self._workspace, "Save", question, REPLACE)

    def _write(self, tab: Tab, path: Path, *, overwrite: bool = True) -> bool:
        self._workspace.flush_wanted.emit()  # So that no recovery copy is older than the file.
        kind, document, level = tab.kind, tab.document, tab.document.level
        origin = Origin(document.path, document.on_disk)
        self.is_saving = True
        try:
            saved, data, notes = self._files.wait_for(
                lambda _: _store(kind, level, path, origin, overwrite)
            )
        except (LevelError, OSError, Refusal) as error:
            name = formats.shown_path(path).name
            advice = "\n\nTry Save As, in another place." if isinstance(error, OSError) else ""
            dialogs.tell(
                self._workspace, "Save", f"{name} was not saved. {cause_of(error)}{advice}"
            )
            return False
        finally:
            self.is_saving = False
        untitled_key = None if document.path or tab.copy_of else tab.key
        document.reload("Fix on saving", saved, data, path=path)
        if untitled_key:
            self._records.move(untitled_key, tab.key)
        self._files.submit(lambda _: self._records.follow([path], {path: data}), lambda _: None)
        tab.editor.say(" ".join([f"Saved {document.name}.", *notes]) if notes else "")
        tab.recheck()
        self._opener.remember(path)
        self.saved.emit()
        return True


def _name_for(tab: Tab) -> str:
    """Names an untitled document after the title that it has been given, if any."""
    words = re.findall(r"\w+", tab.kind.title(tab.document.level).lower())
    is_untitled = tab.document.name.startswith("Untitled")
    return "-".join(words)[:_LONGEST_NAME] if words and is_untitled else tab.document.name


def _store(
    kind: FileKind[Any], level: object, path: Path, origin: Origin, overwrite: bool
) -> tuple[object, bytes, list[str]]:
    level, notes = kind.ready_to_save(level)
    return *kind.write(level, path, origin, overwrite=overwrite), notes
