"""The Solve and Shrink dialog, which shows the best board as it improves."""

from hre_studio.core.wording import counted
from hre_studio.grid.model.level import Level
from hre_studio.grid.solver import SearchResult, WinningBoard, solve
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid.solving.dialog import SearchDialog, board_picture, size_of, solver_options
from hre_studio.ui.widgets.basic import label
from hre_studio.ui.widgets.task import Run

_COMPILE_SECONDS = 180


class SolveDialog(SearchDialog):
    def __init__(self, editor: CanvasEditor[Level], *, shrinks: bool) -> None:
        self.proved = label(wrap=True)
        self.proved.setToolTip("What is proved about all boards, and about the one found")
        super().__init__(editor, "Shrink" if shrinks else "Solve", self.proved)
        self._shrinks, self._bound = shrinks, 0
        self.task.result_published.connect(self._improved)

    def search(self) -> None:
        """Starts a search, from the best board so far if there is one."""
        level, seconds, seed = self.level, self.seconds.value(), self.seed
        start = self.found.level if self.found else level if self._shrinks else None

        def work(run: Run) -> SearchResult:
            def tell(found: WinningBoard) -> None:
                run.publish((found, board_picture(found.level)))

            return solve(
                level,
                seconds=seconds,
                seed=seed,
                start=start,
                improved=tell,
                bounded=run.publish,
                extra_seconds=_COMPILE_SECONDS,
                **solver_options(run),
            )

        if not self.found:
            self.show_found(None, None)
        self.task.start("Starting…", work, self._ended)

    def _improved(self, news: tuple[WinningBoard, Picture] | int) -> None:
        """Shows a better board, or a higher lower bound."""
        if isinstance(news, int):
            self._bound = max(self._bound, news)
        else:
            self.show_found(*news)
        bound = f"Any win needs at least {counted(self._bound, 'cell')}." * bool(self._bound)
        if not (found := self.found):
            self.proved.setText(bound)
            return
        size = size_of(found) + ", smallest possible" * (found.cells == self._bound)
        self.found_caption.setText(f"Found: {size}")
        if found.level == self.level:
            self.own_caption.setText(f"Yours: {size}")
        self.proved.setText(f"{bound} {found.streams_in_words}".strip())

    def _ended(self, outcome: SearchResult) -> None:
        if outcome.best is None:
            is_proved = outcome.result == "impossible"
            self.found_caption.setText("Impossible" if is_proved else "Unknown")
            self.again.setEnabled(not is_proved)
            self.proved.setVisible(not is_proved)
            self.task.say(outcome.reason or "", "error" if is_proved else "warning")
        elif outcome.best.cells == self._bound:
            self.task.say("No board of fewer cells wins.")
        elif outcome.best.level == self.level:
            self.task.say(f"No smaller board than yours was found. {outcome.note}".strip())
        else:
            longer = outcome.note or "A longer search may find a smaller board."
            self.task.say(f"The time is up. {longer}")
