"""The bases of the dialogs that show a board found beside the designer's."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtWidgets import QPushButton, QSpinBox

from hre_studio.core.wording import counted
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model.level import Level, Place
from hre_studio.grid.solver import SearchPhase, WinningBoard
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.preview_dialog import PreviewDialog, apply_result
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.graphics.shapes import OVERLAY, Layer, Picture, RectShape
from hre_studio.ui.grid.view import drawing
from hre_studio.ui.grid.view.geometry import square
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import Part, Stretch, column, label, named, row
from hre_studio.ui.widgets.dialogs import plain_button
from hre_studio.ui.widgets.task import Run

_MOST_SECONDS = 3600
_DOING = {
    SearchPhase.STARTING: "Starting…",
    SearchPhase.COMPILING: "Compiling the solver, which happens once. Searching slowly meanwhile…",
    SearchPhase.SEARCHING: "Searching…",
}


def board_picture(level: Level, marked: Collection[Place] = ()) -> Picture:
    marks: Layer = {
        p: (RectShape(square(p, 2), OVERLAY, "", "warning", 7, 3, dashed=True),) for p in marked
    }
    return drawing.still_picture(level, marks)


def size_of(found: WinningBoard) -> str:
    return f"{counted(found.cells, 'cell')}, {counted(found.ticks, 'tick')}"


def solver_options(run: Run) -> dict[str, Any]:
    """Returns the arguments that tie a search to a task, and leave a core to the window."""

    def report(phase: SearchPhase, share: float) -> None:
        run.progress(None if phase is SearchPhase.STARTING else share, _DOING[phase])

    return {"checkpoint": run.checkpoint, "progress": report, "spare_core": True}


class BoardsDialog(PreviewDialog):
    """Shows the designer's board and another one, each below a caption."""

    def __init__(
        self,
        editor: CanvasEditor[Level],
        title: str,
        accept_text: str,
        other: str = "The other board",
    ) -> None:
        super().__init__(editor.view, editor.services, title, accept_text)
        self._editor, self.level, self.seed = editor, editor.level, 0
        self.own_caption = label("Your board", "heading")
        self.found_caption = label(other, "heading")
        self.own_view, self.found_view = map(self.picture_view, ("Your board", other))
        self.boards = row(
            Stretch(column(self.own_caption, self.own_view)),
            Stretch(column(self.found_caption, self.found_view)),
            spacing=12,
        )

    def apply(self, edit: Edit[Level]) -> bool:
        return apply_result(self._editor, self.level, edit)

    def again_button(self, search: Callable[[], None]) -> QPushButton:
        """Makes the button that searches with the next seed."""

        def search_again() -> None:
            self.seed += 1
            search()

        button = plain_button("Search Again", search_again)
        self.task.busy_changed.connect(lambda: button.setEnabled(not self.task.is_busy))
        return button


class SearchDialog(BoardsDialog):
    """The base of the solver's dialogs."""

    def __init__(self, editor: CanvasEditor[Level], title: str, *below: Part) -> None:
        super().__init__(editor, title, "Use as Solution")
        self.own_view.show_picture(board_picture(self.level))
        self.found: WinningBoard | None = None
        self.own_caption.setText(f"Yours: {counted(len(own_cells(self.level)), 'cell')}")
        seconds = self.services.settings.get("solver_seconds", 10)
        self.seconds = named(
            QSpinBox(minimum=1, maximum=_MOST_SECONDS, suffix=" s", value=seconds),
            "Seconds to search",
            tip="A longer search may find a smaller board",
        )
        self.again = self.again_button(self._search_again)
        timing = row(label("Search for"), self.seconds, self.again, None, spacing=8)
        self.arrange(column(Stretch(self.boards), *below, timing, spacing=8))
        self.show_found(None, None)

    def search(self) -> None:
        raise NotImplementedError

    def show_found(self, found: WinningBoard | None, picture: Picture | None) -> None:
        self.found = found
        self.found_caption.setText(f"Found: {size_of(found) if found else 'nothing yet'}")
        self.found_view.show_picture(picture)
        self.accept_button.setEnabled(bool(found and found.cells and found.level != self.level))

    def run(self) -> None:
        self.search()
        if dialogs.run(self) and (found := self.found):
            self.apply(Edit(f"Take solution of {size_of(found)}", found.level, ()))

    def _search_again(self) -> None:
        self.services.settings.update(solver_seconds=self.seconds.value())
        self.search()
