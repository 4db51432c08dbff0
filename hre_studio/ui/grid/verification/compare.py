"""The Compare dialog: a proof that two boards agree on every stream, or a stream that differs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.editing import stream_tests
from hre_studio.grid.model import format
from hre_studio.grid.model.level import Level
from hre_studio.grid.simulation.simulator import Simulator
from hre_studio.grid.simulation.verdict import Outcome
from hre_studio.grid.verification.equivalence import Comparison, compare
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.grid.verification.difference_dialog import DifferenceDialog, other_picture
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import label, row
from hre_studio.ui.widgets.dialogs import plain_button
from hre_studio.ui.widgets.task import Run


class _Found(NamedTuple):
    other: Level
    comparison: Comparison
    picture: Picture
    passes: bool
    """Whether the designer's board passes the level's tests."""

    @property
    def can_be_a_test(self) -> bool:
        """A board that fails the tests could give outputs that contradict them."""
        return self.passes and all(step.a is not None for step in self.comparison.steps or ())

    @property
    def is_own_wrong(self) -> bool:
        """Whether the designer's board is the one to debug, against the other's outputs."""
        theirs = [step.b for step in self.comparison.steps or ()]
        return not self.can_be_a_test and None not in theirs


class CompareDialog(DifferenceDialog):
    """Compares the board with that of another file, or with its own as it was saved."""

    def __init__(self, editor: GridCanvas) -> None:
        super().__init__(editor, "Compare", "Run on the Timeline")
        self._found: _Found | None = None
        self._name, self._adds_test = "", False
        saved = plain_button("Saved Version", self._compare_saved)
        saved.setEnabled(editor.document.on_disk is not None)
        self.add_button = plain_button("Add as Hidden Test", self._add_test)
        self.add_button.setEnabled(False)
        file = plain_button("Another File…", self._compare_file)
        self.lay_out(row(label("Compare with"), file, saved, None, spacing=8), self.add_button)
        self.task.say("Choose a board to compare yours with.", "note")

    def run(self) -> None:
        if self._editor.document.on_disk and self._editor.document.has_edits:
            self._compare_saved()
        if not (dialogs.run(self) and (found := self._found)):
            return
        if self._adds_test:
            if self.apply(Edit("Add test", self._with_test(found.comparison))):
                self._canvas.runner.show_test(len(self._editor.level.tests or ()))
        elif found.is_own_wrong:
            self._open_on_timeline("Your board", self.level, found.comparison.swapped())
        else:
            self._open_on_timeline(self._name, found.other, found.comparison)

    def _open_on_timeline(self, whose: str, board: Level, comparison: Comparison) -> None:
        """Opens a board in a tab, with the stream as its one test."""
        name, test = f"{whose} on the stream that differs", comparison.as_test()
        # The other level may judge channels that are no outputs here.
        judged = self.level.judged
        steps = (
            replace(s, outputs=tuple(filter(judged.__contains__, s.outputs))) for s in test.steps
        )
        test = replace(test, steps=tuple(steps))
        board = replace(board, title=name, pattern=(), stock={}, tests=(test,), origin=None)
        inputs, outputs = self.level.inputs, self.level.outputs
        self._canvas.run_made.emit(name, replace(board, inputs=inputs, outputs=outputs), None)

    def _with_test(self, comparison: Comparison) -> Level:
        test = replace(comparison.as_test(), hidden=True)
        return stream_tests.set_tests(self.level, (*(self.level.tests or ()), test))

    def _add_test(self) -> None:
        assert self._found
        try:
            self._with_test(self._found.comparison)
        except Refusal as refusal:
            self.task.say(str(refusal), "error")
        else:
            self._adds_test = True
            self.accept()

    def _compare_saved(self) -> None:
        data = self._editor.document.on_disk or b""
        self._compare("Saved version", lambda: format.from_bytes(data))

    def _compare_file(self) -> None:
        folder = self.services.usual_folder(self._editor.document.path)
        for path in dialogs.pick_files(self, "Compare With", folder, "Grid levels (*.json)")[:1]:
            self._compare(path.name.removesuffix(".grid.json"), partial(format.load, path))

    def _compare(self, name: str, load: Callable[[], Level]) -> None:
        level, self._name = self.level, name

        def work(run: Run) -> _Found:
            other = load()
            found = compare(level, other, checkpoint=run.checkpoint, progress=run.progress)
            verdict = Simulator(level).verdict(run.checkpoint)
            passes = not verdict or verdict.outcome == Outcome.SOLVED or verdict.is_over_stock
            return _Found(other, found, other_picture(level, other), passes)

        self.found_caption.setText(name)
        self._show(None)
        self.task.start("Comparing…", work, self._compared)

    def _show(self, found: _Found | None) -> None:
        self._found, steps = found, found.comparison.steps if found else None
        self.show_other(*((found.picture, found.comparison) if found else (None, None)))
        self.accept_button.setEnabled(bool(steps))
        self.add_button.setEnabled(bool(found and steps and found.can_be_a_test))
        whose = "your" if found and found.is_own_wrong else "the other"
        self.accept_button.setToolTip(f"Opens {whose} board in a tab, with this stream as its test")

    def _compared(self, result: _Found) -> None:
        self._show(result)
        found = result.comparison
        pairs = counted(found.states, "pair")
        if found.steps:
            fails = "" if result.passes else " Your board does not pass its own tests."
            self.task.say(f"Different in step {len(found.steps):,} of this stream.{fails}", "error")
        elif found.result == "unknown":
            self.task.say(f"Unknown: no difference in the first {pairs} of states.", "warning")
        elif found.states:
            proof = f"they agree in the {pairs} of states that the tests' arrivals can reach"
            self.task.say(f"The same on every stream: {proof}.", "good")
        else:
            self.task.say("The same on every stream: the boards are identical.", "good")
