"""The Shortcuts dialog, which lists wins that the designer did not intend, and closes them."""

from hre_studio.core.wording import counted
from hre_studio.grid.model.level import Level
from hre_studio.grid.solver import Shortcut, ShortcutResults, shortcuts
from hre_studio.grid.solver.closing import Closure, close_shortcut
from hre_studio.grid.solver.omissions import Omission
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid.solving.dialog import SearchDialog, board_picture, size_of, solver_options
from hre_studio.ui.widgets.basic import Stretch, label, row
from hre_studio.ui.widgets.dialogs import plain_button
from hre_studio.ui.widgets.tables import plain_list
from hre_studio.ui.widgets.task import Run


class ShortcutsDialog(SearchDialog):
    """Searches for shortcuts, and then for the change that closes each."""

    def __init__(self, editor: CanvasEditor[Level]) -> None:
        self.list, self.closure = plain_list("Shortcuts", "list"), label(wrap=True)
        self.close_button = plain_button("Close Shortcut", self._apply_closure)
        closing = row(Stretch(self.closure), self.close_button, spacing=8)
        super().__init__(editor, "Shortcuts", self.list, closing)
        self._best: dict[Omission, tuple[Shortcut, Picture]] = {}
        self._closures: dict[Omission, tuple[Closure, Picture]] = {}
        self._own_picture = board_picture(self.level)
        self._summary = ""
        self.list.setWordWrap(True)
        self.list.setFixedHeight(5 * self.fontMetrics().height())
        self.list.currentRowChanged.connect(self._show_chosen)
        self.close_button.setEnabled(False)
        self.close_button.setToolTip("Adds these walls and sets this stock. Your solution stays")
        self.task.result_published.connect(self._improved)
        self.task.busy_changed.connect(self._show_chosen)
        self._show_chosen()

    def search(self) -> None:
        level, seconds, seed = self.level, self.seconds.value(), self.seed

        def work(run: Run) -> ShortcutResults:
            def tell(shortcut: Shortcut) -> None:
                spared = [shortcut.spared] if shortcut.spared else []
                run.publish((shortcut, board_picture(shortcut.found.level, spared)))

            return shortcuts(
                level, seconds=seconds, seed=seed, improved=tell, **solver_options(run)
            )

        self.task.start("Starting…", work, self._ended)

    def _improved(self, news: tuple[Shortcut, Picture]) -> None:
        shortcut, known = news[0], self._best.get(news[0].omission)
        if known and known[0].rank <= shortcut.rank:
            return
        if not known:
            self.list.addItem("")
        self._best[shortcut.omission] = news
        self._closures.pop(shortcut.omission, None)
        self.list.item(list(self._best).index(shortcut.omission)).setText(shortcut.sentence)
        self.list.setCurrentRow(max(self.list.currentRow(), 0))
        self._show_chosen()

    def _chosen(self) -> Omission:
        return list(self._best)[self.list.currentRow()]

    def _show_chosen(self) -> None:
        for widget in (self.list, self.closure, self.close_button):
            widget.setVisible(bool(self._best))
        if not self._best:
            return
        shortcut, picture = self._best[self._chosen()]
        self.show_found(shortcut.found, picture)
        waiting = "What closes it is worked out after the search."
        if not self.task.is_busy:
            waiting = "Search Again also works out what closes it."
        closure, own = self._closures.get(self._chosen(), (Closure(waiting), self._own_picture))
        self.closure.setText(closure.sentence)
        self.close_button.setEnabled(closure.level is not None)
        self.own_view.show_picture(own)

    def _ended(self, results: ShortcutResults) -> None:
        if results.intended:
            self.own_caption.setText(f"Yours: {size_of(results.intended)}")
        if not self._best:
            self.found_caption.setText("Found: no shortcut")
        tally = counted(len(self._best), "shortcut") if self._best else "No shortcut"
        self._summary = f"{tally}. {results.searched}"
        self._close_next()

    def _close_next(self) -> None:
        """Works out one more closure, that of the chosen shortcut first."""
        if not (left := [key for key in self._best if key not in self._closures]):
            self.task.say(self._summary)
            return
        key = self._chosen() if self._chosen() in left else left[0]
        level, shortcut, seconds = self.level, self._best[key][0], self.seconds.value()
        doing = f"Closing shortcut {list(self._best).index(key) + 1}, and searching again…"

        def work(run: Run) -> tuple[Closure, Picture]:
            options = solver_options(run)
            options["progress"] = lambda _, share: run.progress(share, doing)
            closure = close_shortcut(level, shortcut, seconds=seconds, **options)
            return closure, board_picture(closure.level or level, closure.walls)

        def done(result: tuple[Closure, Picture]) -> None:
            self._closures[key] = result
            self._close_next()
            self._show_chosen()

        self.task.start(doing, work, done)

    def _apply_closure(self) -> None:
        closure, _ = self._closures[self._chosen()]
        self.reject()
        if closure.level:
            self.apply(Edit("Close shortcut", closure.level, closure.walls))
