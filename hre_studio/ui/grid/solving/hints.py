"""Reveals a known solution to the player, one cell at a time."""

from collections.abc import Callable, Hashable, Mapping

from hre_studio.core.problems import Refusal
from hre_studio.grid.debugging.reasons import name
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model.level import Cell, Level, Module, Place
from hre_studio.grid.solver import solve
from hre_studio.grid.solver.task import verify_win
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.graphics.shapes import OVERLAY, RectShape, Shape
from hre_studio.ui.grid.solving.dialog import solver_options
from hre_studio.ui.grid.view import drawing
from hre_studio.ui.grid.view.geometry import middle, square
from hre_studio.ui.widgets.task import Run, run_task

_SECONDS = 3
"""How long to search if the designer left no winning board."""
_ALL_SEEN = "You have seen every cell of the known solution. It needs no others."


class Hints:
    """Gives hints. A revealed cell stays on the board as a ghost until the player builds it."""

    def __init__(
        self,
        editor: CanvasEditor[Level],
        original: Level,
        given: Callable[[], None],
        allowed: Mapping[Place, Cell] | None,
        used: int,
    ) -> None:
        """`allowed` has the only cells to reveal, if any is kept back. `used` of them were seen."""
        self._editor, self._original, self._given = editor, original, given
        self._allowed = allowed
        self._solution = original if allowed else None
        self.revealed: list[Place] = list(allowed or ())[:used]

    @property
    def left(self) -> int | None:
        """How many more hints the player may have. None is any number."""
        return None if self._allowed is None else len(self._allowed) - len(self.revealed)

    def know(self, solution: Level) -> None:
        self._solution = solution

    def give(self) -> None:
        editor = self._editor
        if self._solution is None:
            self._solution = run_task(
                editor.view, editor.services.tasks, "Hint", "Searching…", self._find
            )
        if not (solution := self._solution):
            return
        cells = own_cells(solution) if self._allowed is None else self._allowed
        left = [p for p in cells if p not in self.revealed and editor.level.at(p) != cells[p]]
        if not left:
            is_all = self._allowed is None
            editor.say(_ALL_SEEN if is_all else "You have built all that the hints would show.")
            return
        place = min(left, key=lambda place: (cells[place].module == Module.WIRE, place[::-1]))
        if self._allowed:  # Only their number is stored, so those before it count as seen.
            self.revealed = list(cells)[: list(cells).index(place)]
        self.revealed.append(place)
        self.draw()
        editor.view.reveal(middle(place))
        editor.say(f"A known solution has {name(solution, place)}, as shown.")
        self._given()

    def draw(self) -> None:
        solution, level = self._solution, self._editor.level
        ghosts: dict[Hashable, tuple[Shape, ...]] = {
            place: _ghost(level, place, solution.at(place))
            for place in self.revealed
            if solution and level.at(place) != solution.at(place)
        }
        self._editor.scene.show_layer("hints", ghosts)

    def _find(self, run: Run) -> Level:
        level = self._original
        if level.has_goal and (own := verify_win(level, own_cells(level), run.checkpoint)):
            return own.level
        outcome = solve(level, seconds=_SECONDS, **solver_options(run))
        if outcome.best is None:
            raise Refusal(f"No solution is known. {outcome.reason}")
        return outcome.best.level


def _ghost(level: Level, place: Place, cell: Cell) -> tuple[Shape, ...]:
    alone = Level(width=level.width, height=level.height, cells={place: cell})
    layers = drawing.still_layers(alone)
    shapes = [s for key in ("cells", "wires") for group in layers[key].values() for s in group]
    frame = RectShape(square(place, 2), OVERLAY, "good", "good", 7, 2.5, dashed=True, opacity=0.12)
    return frame, *(shape._replace(opacity=0.45, z=shape.z + OVERLAY) for shape in shapes)
