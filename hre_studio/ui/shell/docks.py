"""The studio's docks: those of any editor, and those that only a designer has."""

from functools import partial
from weakref import WeakSet

from PySide6.QtWidgets import QUndoView

from hre_studio.results.record import Play
from hre_studio.ui.editor.dock_layout import DockLayout
from hre_studio.ui.editor.kind import Kinds
from hre_studio.ui.editor.services import Services
from hre_studio.ui.panels.attempts import Attempts
from hre_studio.ui.panels.levels import Levels
from hre_studio.ui.panels.problems import Problems
from hre_studio.ui.shell.dock_buttons import DockButtons
from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.shell.window import MainWindow
from hre_studio.ui.widgets.basic import Slot
from hre_studio.ui.widgets.commands import Handlers
from hre_studio.ui.window.editor_docks import EditorDocks

_HIDDEN = "Hidden while you playtest."


class Docks(EditorDocks):
    """Adds the Levels, History, Problems, Source and Attempts docks, and keeps the layout."""

    def __init__(self, window: MainWindow, kinds: Kinds, services: Services) -> None:
        actions, bundled = window.commands, window.welcome.bundled
        super().__init__(window, services, actions, window.status)
        self._tab: Tab | None = None
        self._reported: WeakSet[Tab] = WeakSet()
        self.buttons = DockButtons(actions, services.look)
        window.status.addPermanentWidget(self.buttons)
        self.arranger.load(services.settings.get("layouts", {}))
        self.levels, self.history = Levels(kinds, services, bundled), QUndoView(emptyLabel="Start")
        self.problems, self.attempts = Problems(services.look), Attempts(services)
        self.source = Slot("This editor has no source view.")
        self.add(levels=self.levels, history=self.history, source=self.source)
        self.add(problems=self.problems, attempts=self.attempts)
        self.levels.choice_changed.connect(self.commands_changed)
        self.attempts.choice_changed.connect(self.commands_changed)
        self.attempts.choice_changed.connect(self._follow_content)
        self.attempts.command_chosen.connect(actions.triggered)
        self.attempts.replay_wanted.connect(self._replay)
        self.problems.table.itemSelectionChanged.connect(self.commands_changed)
        self.problems.chosen.connect(
            lambda problem: self._tab and self._tab.design.show_problem(problem)
        )
        self.problems.quick_fix_wanted.connect(
            lambda problem: self._tab and self._tab.apply_fix(problem)
        )

    def show_tab(self, tab: Tab | None) -> None:
        editor = tab.editor if tab else None
        self.properties.flush()
        self._tab = tab
        self._switch_layout(tab)
        self.history.setStack(editor.document.history if editor else None)  # type: ignore[arg-type]
        self.source.hold(editor.source if editor else None)
        self.show_editor(editor)
        self.levels.conceal(_HIDDEN if tab and tab.is_playtesting else "")
        if tab and tab.level_kind:
            self.levels.choose_course(tab.copy_of.parent.name if tab.copy_of else tab.kind.name)
        self.show_report()
        self.show_attempts()
        offered = {
            "timeline": self.runner,
            "problems": tab and not tab.playback,
            "source": self.source.content,
            "attempts": tab and tab.level_kind and not tab.is_playtesting,
        }
        self.buttons.offer([name for name, is_offered in offered.items() if is_offered])

    def show_report(self) -> None:
        tab = self._tab
        report = tab.check_result if tab and not tab.playback else None
        note = "Open a level to see its problems."
        if tab:
            note = "Go back to Design to see the problems." if tab.playback else "Checking…"
        self.problems.show_report(report, note)
        count = len(report.problems) if report else 0
        self["problems"].setWindowTitle(f"Problems ({count:,})" if count else "Problems")
        self.buttons.show_problems(self["problems"].windowTitle(), report)
        self._follow_content()
        if tab and report:
            # Only as a file opens: a level that is being built has errors most of the time.
            if tab not in self._reported and report.errors and tab.document.path:
                self.arranger.suggest("problems")
            elif not count:
                self.arranger.withdraw("problems")
            self._reported.add(tab)

    def show_attempts(self) -> None:
        tab = self._tab
        key = tab.key if tab and not tab.is_playtesting else ""
        note = _HIDDEN if tab and not key else "Each playtest of a level is recorded here."
        hidden = tab.level_kind.hidden_facts if tab and tab.level_kind else ()
        self.attempts.show_level(key, note, hidden)

    def handlers(self) -> Handlers:
        handlers = super().handlers() | self.levels.handlers() | self.attempts.handlers()
        handlers["reset-layout"] = self.arranger.reset
        if (tab := self._tab) and not tab.playback and (report := tab.check_result):
            if report.problems:
                handlers["next-problem"] = self._in("problems", self.problems.choose_next)
            if (problem := self.problems.current) and problem in report.fixes:
                handlers["mend"] = partial(tab.apply_fix, problem)
        return handlers

    def _switch_layout(self, tab: Tab | None) -> None:
        if not tab:
            self.arranger.switch("welcome", DockLayout(left_width=240), None)
            return
        # Settings without a layout for each kind may hold one for all.
        is_design = tab.level_kind and tab.mode == "design"
        start = self._services.settings.state_of("layout") if is_design else None
        default = tab.kind.dock_layout(tab.mode)
        self.arranger.switch(f"{tab.kind.name}-{tab.mode}", default, tab.editor, start)

    def _with_content(self) -> set[str]:
        tab = self._tab
        report = tab.check_result if tab else None
        contents = {
            "levels": not tab.is_playtesting if tab else self.levels.own.folder,
            "history": tab,
            # Beside a canvas it stays while empty, or each edit could move the level.
            "problems": tab and not tab.playback and (self.canvas or (report and report.problems)),
            "source": self.source.content,
            "attempts": self.attempts.has_content,
        }
        inherited = super()._with_content() - contents.keys()
        return inherited | {name for name, content in contents.items() if content}

    def _replay(self, attempt: Play) -> None:
        if self._tab and self._tab.level_kind:
            self._tab.replay(self._tab.level_kind, attempt)
