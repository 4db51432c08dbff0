"""Keeps a recovery copy of every unsaved level, and offers those left by a crash."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QObject, Signal

from hre_studio.core.problems import LevelError
from hre_studio.core.wording import counted
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import Kinds
from hre_studio.ui.editor.services import Services
from hre_studio.ui.jobs.timers import single_shot
from hre_studio.ui.shell.recovery_store import RecoveryCopy, RecoveryStore
from hre_studio.ui.shell.workspace import Workspace
from hre_studio.ui.storage.log import logging_os_error
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.error_text import cause_of

RECOVER, DISCARD, LATER = "Recover", "Discard", "Ask Me Next Time"
_DELAY_MS = 1000


class Recovery(QObject):
    """Writes recovery copies a second after an edit, and restores those of a crash."""

    failed = Signal(str)

    def __init__(self, root: Path, kinds: Kinds, services: Services, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._root, self._kinds, self._workspace = root, kinds, workspace
        self._files = services.files
        self._store = RecoveryStore(root / uuid4().hex)
        self._timer = single_shot(self, self._write_in_worker, _DELAY_MS)
        workspace.edited.connect(self._schedule)
        workspace.tabs_changed.connect(self._schedule)
        workspace.flush_wanted.connect(self._write_in_worker)

    def write_now(self) -> str:
        """Writes on this thread, since the worker may have failed. Returns any error's text."""
        try:
            self._store.write(self._copies())
        except (LevelError, OSError) as error:
            return cause_of(error)
        return ""

    def close(self, *, keep_copies: bool) -> None:
        """Releases the store. Call it after the worker has stopped."""
        self._timer.stop()
        if not keep_copies:
            with logging_os_error("remove a recovery copy"):
                self._store.write({})
        self._store.release()

    def offer(self) -> None:
        stores = [
            RecoveryStore(path)
            for path in sorted(self._root.glob("*/"))
            if path != self._store.folder
        ]
        orphans = [store for store in stores if store.claim()]
        if not orphans:
            return
        found = self._files.wait_for(lambda _: [o.read_unsaved(self._kinds) for o in orphans])
        copies = [copy for of_store in found for copy in of_store.values()]
        answer = self._ask(copies) if copies else LATER
        if answer == RECOVER:
            for file, copy in chain.from_iterable(of_store.items() for of_store in found):
                self._restore(file.stem, copy)
        # The old copies go only once this studio holds its own.
        is_settled = answer == DISCARD or (answer == RECOVER and not self.write_now())
        for store, of_store in zip(orphans, found, strict=True):
            store.release(list(of_store) if is_settled else ())

    def _ask(self, copies: Sequence[RecoveryCopy]) -> str:
        names = "\n".join(f"• {copy.name}" for copy in copies[:15])
        text = (
            f"The studio did not close properly, and kept {counted(len(copies), 'unsaved file')}:"
            f"\n\n{names}\n\nRecovering changes no file until you save."
        )
        return dialogs.ask(self._workspace, "Recover", text, RECOVER, DISCARD, LATER)

    def _restore(self, key: str, copy: RecoveryCopy) -> None:
        document = Document(copy.level, copy.name)
        if all(tab.document.key != key for tab in self._workspace.tabs):
            document.key = key  # An untitled level's attempts are filed under it.
        if copy.path and not self._workspace.tab_of(copy.path):
            document.attach(copy.path, copy.on_disk, copy.encoding)
        document.history.resetClean()
        self._workspace.add(copy.kind, document)

    def _copies(self) -> dict[str, RecoveryCopy]:
        return {
            d.key: RecoveryCopy(tab.kind, d.name, d.level, d.path, d.on_disk, d.encoding)
            for tab in self._workspace.tabs
            if (d := tab.document).is_modified
        }

    def _schedule(self) -> None:
        """Starts the timer unless it is running, so that further edits do not delay the copy."""
        if not self._timer.isActive():
            self._timer.start()

    def _write_in_worker(self) -> None:
        store, copies = self._store, self._copies()
        self._files.submit(lambda _: store.write(copies), lambda _: None, self._complain)

    def _complain(self, error: Exception) -> None:
        self.failed.emit(f"No recovery copy could be kept, so save soon. {cause_of(error)}")
