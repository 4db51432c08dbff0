"""The controller of the studio's main window."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from hre_studio import NAME, __version__
from hre_studio.core.bundled import LEVELS
from hre_studio.core.files import UTF8
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.ui.editor.kind import FileKind, Kinds, LevelKind, ReadOnlyKind, kind_named
from hre_studio.ui.editor.play_options import Course, PlayOptions
from hre_studio.ui.editor.services import Services
from hre_studio.ui.export.picture_dialog import export_picture
from hre_studio.ui.export.report_dialog import ReportDialog
from hre_studio.ui.panels.folder_model import FolderModel
from hre_studio.ui.player.courses import courses_at
from hre_studio.ui.player.window import PlayWindow
from hre_studio.ui.shell.crash import CrashReporter
from hre_studio.ui.shell.docks import Docks
from hre_studio.ui.shell.file_watcher import FileWatcher
from hre_studio.ui.shell.log_dialog import show_log
from hre_studio.ui.shell.manual import ManualWindow
from hre_studio.ui.shell.opening import Opener
from hre_studio.ui.shell.palette import show_palette
from hre_studio.ui.shell.recovery import Recovery
from hre_studio.ui.shell.results_opener import ResultsOpener
from hre_studio.ui.shell.saving import Saver
from hre_studio.ui.shell.session import OpenTabs
from hre_studio.ui.shell.shortcuts import KeyboardDialog
from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.shell.welcome import INVITATION
from hre_studio.ui.shell.window import MainWindow
from hre_studio.ui.shell.workspace import Workspace
from hre_studio.ui.storage.settings import as_text
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import no_mnemonic
from hre_studio.ui.widgets.commands import Handlers
from hre_studio.ui.widgets.error_text import cause_of
from hre_studio.ui.widgets.picker import PickerItem
from hre_studio.ui.window import menus

_ABOUT = (
    f"{NAME} {__version__}\n\nDesign, debug and playtest circuit levels for ReverSim, and grid "
    "levels for Noah Krim's wire game.\n\nMIT licence. Made with Qt for Python and the Material "
    "Design Icons."
)


class Workbench(QObject):
    """Builds the studio's window, connects its parts and runs each command."""

    def __init__(self, kinds: Kinds, services: Services) -> None:
        self.window = window = MainWindow(kinds, services)
        super().__init__(window)
        self.kinds, self.services, self._commands = kinds, services, window.commands
        self._is_closed = False
        self.player: PlayWindow | None = None
        self.workspace = workspace = Workspace(services)
        services.unsaved_edits = workspace.unsaved_edits
        self.docks = Docks(window, kinds, services)
        self.opener = Opener(kinds, services, workspace)
        self._results = ResultsOpener(kinds, services, workspace, self.docks)
        self.saver = Saver(services, workspace, self.opener)
        self.watcher = FileWatcher(services, workspace, self.saver)
        self.recovery = Recovery(services.home / "recovery", kinds, services, workspace)
        self._session = OpenTabs(services, workspace, self.opener)
        self.crashes = CrashReporter(window, self.recovery, services.home)
        window.pages.addWidget(workspace)
        window.may_close = self.close
        self._connect()
        self._show_front()

    def start(self, paths: Sequence[Path] = (), encoding: str = UTF8) -> None:
        """Offers recovery, then opens the paths, or the last session's tabs if there are none."""
        self.recovery.offer()
        if paths:
            self._session.discard_last_tabs()
        else:
            self._session.restore()
        if (folder := self.services.settings.get("folder", "")) and Path(folder).is_dir():
            self.docks.levels.show_folder(Path(folder))
            self.docks.show_tab(self.workspace.front)
        for path in paths:
            self.opener.open(path, encoding)
        self.window.welcome.bundled.show_levels(LEVELS)

    @cached_property
    def manual(self) -> ManualWindow:
        return ManualWindow(self.window, self.services.look)

    def _connect(self) -> None:
        workspace, levels, welcome = self.workspace, self.docks.levels, self.window.welcome
        self._commands.triggered.connect(self.run_command)
        self.window.file_dropped.connect(self.opener.open)
        welcome.command_chosen.connect(self.run_command)
        welcome.bundled_chosen.connect(self.opener.open_copy)
        welcome.recent_chosen.connect(self.opener.open)
        self.opener.recent_cleared.connect(welcome.list_recent)
        workspace.front_changed.connect(self._show_front)
        workspace.tabs_changed.connect(self._tabs_changed)
        workspace.checked.connect(self._show_report)
        workspace.close_wanted.connect(self._close_tab)
        workspace.flush_wanted.connect(self.docks.flush)
        self.docks.commands_changed.connect(self._offer_commands)
        self.docks.status_changed.connect(self._show_status)
        levels.file_chosen.connect(self.opener.open)
        levels.bundled_chosen.connect(self.opener.open_copy)
        levels.folder_wanted.connect(self.opener.ask_for_folder)
        levels.renamed.connect(workspace.follow_rename)
        levels.trashed.connect(self._report_trashed)
        self.opener.results_sent.connect(self._results.add_file)
        self.opener.folder_chosen.connect(self._show_folder)
        self.saver.saved.connect(levels.own.rescan)
        self.recovery.failed.connect(self._say)
        self.services.records.failed.connect(self._say)
        workspace.play_wanted.connect(self._play)
        recent = self._commands.menus[menus.RECENT]
        recent.aboutToShow.connect(lambda: self.opener.fill_recent(recent))
        self._commands.menus[menus.STAMPS].aboutToShow.connect(self._fill_stamps)

    # Commands.

    def run_command(self, id_: str) -> None:
        self.docks.flush()
        if handler := self._handlers().get(id_):
            handler()
        self._offer_commands()

    def _handlers(self) -> Handlers:
        tab, opener = self.workspace.front, self.opener
        handlers: Handlers = {
            "open": opener.ask_for_files,
            "open-folder": opener.ask_for_folder,
            "quit": self.window.close,
            "palette": self._show_palette,
            "play-folder": self._play_folder,
            "report": self._report,
            "manual": lambda: self.manual.bring_forward(),
            "shortcuts": lambda: dialogs.run(KeyboardDialog(self.window, self._commands)),
            "show-log": lambda: show_log(self.window, self.services.home),
            "about": lambda: dialogs.tell(self.window, f"About {NAME}", _ABOUT),
        }
        for kind in self.kinds:
            for command, make in kind.templates().items():
                handlers[command.id] = partial(
                    opener.new, kind, make, kind.template_names.get(command)
                )
            for command, ask in kind.makers.items():
                handlers[command.id] = partial(opener.make, kind, ask)
            if kind.publisher:
                handlers["publish"] = partial(self._publish, kind)
        handlers |= self._results.handlers() | self.docks.handlers()
        return handlers | (self._tab_handlers(tab) if tab else {})

    def _tab_handlers(self, tab: Tab) -> Handlers:
        handlers: Handlers = {
            "save-all": self.saver.save_all,
            "close": lambda: self.saver.close(tab),
            "next-tab": lambda: self.workspace.cycle(1),
            "previous-tab": lambda: self.workspace.cycle(-1),
        }
        if not isinstance(tab.kind, ReadOnlyKind):
            handlers["save"] = lambda: self.saver.save(tab)
            handlers["save-as"] = lambda: self.saver.save_as(tab)
        if tab.kind.has_encodings and tab.document.path:
            handlers["reopen"] = lambda: self.opener.reopen_with_encoding(tab)
        if tab.level_kind:
            handlers["export-picture"] = partial(self._export_picture, tab, tab.level_kind)
        return handlers | tab.handlers()

    def _offer_commands(self) -> None:
        if not self._is_closed:
            tab = self.workspace.front
            self.docks.offer(self._handlers(), tab.checked_commands() if tab else set())

    def _close_tab(self, tab: Tab) -> None:
        self.docks.flush()
        self.saver.close(tab)

    def _stamps(self) -> list[tuple[str, Callable[[], None]]]:
        """Returns the name of each stamp of the editor in front, and what picks it up."""
        if not (canvas := self.docks.canvas):
            return []
        return [(t.label, partial(canvas.take_tool, t.id)) for t in canvas.tools() if t.stamp]

    def _fill_stamps(self) -> None:
        menu = self._commands.menus[menus.STAMPS]
        menu.clear()
        for name, take in self._stamps():
            menu.addAction(no_mnemonic(name), take)
        if menu.isEmpty():
            menu.addAction("None yet: select something, then Keep as Stamp").setEnabled(False)

    def _show_palette(self) -> None:
        tab = self.workspace.front
        stamps = [PickerItem(f"Stamp: {name}", take) for name, take in self._stamps()]
        show_palette(self.window, self._commands, tab.editor if tab else None, stamps)

    def _export_picture(self, tab: Tab, kind: LevelKind[Any]) -> None:
        tab.editor.suspend()
        start = self.services.usual_folder(tab.document.path) / tab.document.name
        export_picture(self.window, kind, tab.editor if tab.is_playtesting else tab.design, start)

    def _report(self) -> None:
        tab = self.workspace.front
        own = tab.document.path if tab and tab.kind.has_report else None
        subject = own or self.docks.levels.folder
        dialog = ReportDialog(self.window, self.kinds, self.services, subject)
        if tab and tab.kind.has_report and (tab.document.is_modified or not own):
            warning = f"Save {tab.document.name} first, or the report lacks its edits."
            dialog.task.say(warning, "warning")
        dialogs.run(dialog)

    def _publish(self, kind: FileKind[Any]) -> None:
        tab, folder = self.workspace.front, self.docks.levels.folder
        if make := kind.publisher:
            dialogs.run(make(self.window, self.services, tab.document if tab else None, folder))

    def _play_folder(self) -> None:
        kinds, folder = self.kinds, self.docks.levels.folder
        try:
            found = self.services.files.wait_for(lambda _: courses_at(folder, kinds, PlayOptions()))
        except (LevelError, OSError, Refusal) as error:
            self._say(cause_of(error))
        else:
            self._play(found)

    def _play(self, courses: Sequence[Course]) -> None:
        self._close_player()
        self.player = PlayWindow(self.kinds, self.services, courses, {})
        self.player.show()

    def _close_player(self) -> None:
        if self.player:
            self.player.close()
            self.player.deleteLater()

    # What the window shows.

    def _show_front(self) -> None:
        tab, window = self.workspace.front, self.window
        window.pages.setCurrentWidget(self.workspace if tab else window.welcome)
        kind = tab.kind if tab else None
        if tab and tab.session:
            kind = kind_named(self.kinds, tab.session.kind_name)
        window.commands.show_kind(self.kinds, kind)
        window.toolbar.show_kind(kind.menu.title if kind else "")
        self.docks.show_tab(tab)
        self._show_title()
        self._show_status()
        self._offer_commands()
        self.docks.timeline.refresh()

    def _show_title(self) -> None:
        document = self.workspace.front.document if self.workspace.front else None
        name = document.name.replace("[*]", "[*][*]") if document else ""
        self.window.setWindowTitle(f"{name}[*] - {NAME}" if document else f"{NAME}[*]")
        self.window.setWindowModified(bool(document and document.is_modified))

    def _show_status(self) -> None:
        tab = self.workspace.front
        result = tab.check_result.summary if tab and tab.check_result and not tab.playback else ""
        hint = tab.editor.hint if tab else INVITATION
        self.window.status.show_status(hint, self.docks.canvas, result)

    def _show_report(self) -> None:
        self.docks.show_report()
        self._show_status()
        self._offer_commands()

    def _show_folder(self, folder: Path) -> None:
        self.docks.levels.show_folder(folder)
        self.docks.arranger.open("levels")
        self.services.settings.update(folder=str(folder))

    def _report_trashed(self, path: Path) -> None:
        message = f"Moved {path.name} to the trash."
        if tab := self.workspace.tab_of(path):
            self.watcher.expect_gone(tab)
            message += " Its tab stays open, and Save brings the file back."
        self._say(message)

    def _say(self, message: str) -> None:
        if tab := self.workspace.front:
            tab.editor.say(message)
        else:
            self.window.status.hint.show_text(message)

    def _tabs_changed(self) -> None:
        if not self._is_closed:
            self._show_title()
            self.docks.show_attempts()
            self._offer_commands()
            self._session.remember()

    # Closing.

    def close(self) -> bool:
        """Asks about unsaved levels and shuts down. Returns False if the user cancels."""
        self.docks.flush()
        if may_close := all(map(self.saver.may_close, self.workspace.tabs)):
            self.shut_down()
        return may_close

    def abandon(self) -> None:
        """Ends without a question. The next start offers to recover what was unsaved."""
        self.recovery.write_now()
        self.shut_down(keep_copies=True)

    def shut_down(self, *, keep_copies: bool = False) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        self._session.remember()
        self.docks.show_tab(None)
        geometry = as_text(self.window.saveGeometry())
        self.services.settings.update(layouts=self.docks.arranger.dump(), geometry=geometry)
        self.watcher.stop()
        for model in self.window.findChildren(FolderModel):
            model.close()
        for tab in self.workspace.tabs:
            self.workspace.remove(tab)
        self._close_player()
        self.services.stop()
        self.recovery.close(keep_copies=keep_copies)
