"""The Goal panel: the pattern or the tests, with the place that the run has reached."""

from collections.abc import Mapping

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QWidget

from hre_studio.core.wording import counted, listed
from hre_studio.grid.model.level import Level
from hre_studio.ui.grid.goal import rows
from hre_studio.ui.grid.goal.chip_table import ChipTable, RowMark
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.widgets.basic import (
    ElidedLabel,
    FixedLabelBox,
    Stretch,
    column,
    holding,
    label,
    row,
    scrolling,
)
from hre_studio.ui.widgets.commands import Handlers


class GoalPanel(QWidget):
    """Shows the goal as the runner discloses it, and edits nothing. A click runs a test."""

    def __init__(self, editor: GridCanvas) -> None:
        super().__init__(windowTitle="Goal")
        self._editor, self._runner = editor, editor.runner
        self._position: object = None
        self._laid_out: object = None
        self._stream = rows.StreamRows((), {})
        self._marks: Mapping[int, RowMark] = {}
        self._marked: object = None
        self.lines = ChipTable(editor.services.look)
        self.progress = ElidedLabel("note")
        self.judged = label(style="note", wrap=True)
        self.set_indent(8)
        captions = (Stretch(label(text, "section")) for text in ("Arrives", "Expected"))
        self._captions = holding(row(*captions, margin=QMargins(44, 0, 0, 0), spacing=0))
        self._area = scrolling(self.lines)
        parts = self.judged, FixedLabelBox(self.progress), self._captions, self._area
        self._layout = column(*parts, margin=QMargins(0, 4, 0, 2), spacing=2)
        self.setLayout(self._layout)
        self.lines.cell_clicked.connect(self._click)
        editor.document.changed.connect(self.refresh)
        self._runner.frame_ready.connect(self._show_run)

    @property
    def full_height(self) -> int:
        """The height at which all rows show."""
        return (
            self.sizeHint().height() - self._area.sizeHint().height() + self.lines.minimumHeight()
        )

    def set_indent(self, indent: int) -> None:
        self.progress.setIndent(indent)
        self.judged.setContentsMargins(indent, 0, indent, 2)

    def handlers(self) -> Handlers:
        return {}

    def checked(self) -> list[str]:
        return []

    def refresh(self) -> None:
        level = self._editor.level
        self._captions.setVisible(level.is_stream)
        self.judged.setText(self._channels_text(level))
        self.judged.setVisible(bool(self.judged.text()))
        self._show_run()

    def _channels_text(self, level: Level) -> str:
        if not level.outputs:
            return ""
        verb = "counts" if len(level.outputs) == 1 else "count"
        return f"Only {listed(level.outputs)} {verb}. Use the other channels as you like."

    def _empty_text(self, level: Level) -> str:
        return "No tests." if level.is_stream else "No pattern."

    def _click(self, row: int, column: int) -> None:
        if self._editor.level.is_stream and self._stream.headings:
            self._runner.show_test(self._stream.step_at(row)[0])

    def _lay_out(self) -> None:
        level = self._editor.level
        shown = self._runner.disclosed_steps()
        if self._laid_out == (wanted := (level.pattern, level.tests, shown)):
            return
        self._laid_out = wanted
        self._stream = rows.stream_rows(level.tests or (), shown)
        if level.is_stream:
            self.lines.show_rows(self._stream.rows, 2)
        else:
            self.lines.show_rows(rows.pattern_rows(level), 1)

    def _show_run(self) -> None:
        """Marks the row that is due. Only another tick scrolls, so edits hold the list still."""
        self._lay_out()
        level, state, test = self._editor.level, self._runner.frame.state, self._runner.test
        has_travelled, self._position = (test, state.tick) != self._position, (test, state.tick)
        due, first, text = None, 0, self._empty_text(level)
        if level.tests:
            step = state.tally.step
            due, first = self._stream.row_of(test, step), self._stream.headings.get(test, 0)
            text = f"Test {test}, step {step}" if due else counted(len(level.tests), "test")
        elif level.has_goal:
            due, text = rows.pattern_progress(level, state)
        if self._marked != (marked := (self._stream.headings, self._runner.verdicts)):
            self._marked, self._marks = marked, self._stream.marks(self._runner.verdicts)
        self.lines.show_marks(self._marks, due)
        self.progress.show_text(text)
        if has_travelled and self.lines.rows and (due is not None or self._may_scroll_back()):
            if due is None:  # From below, so that the test's first steps come into view too.
                self._scroll_to(len(self.lines.rows) - 1)
            self._scroll_to(first if due is None else due)

    def _may_scroll_back(self) -> bool:
        """Tells whether the list may go to the start of the run that is shown."""
        return not self._runner.frame.state.tick

    def _scroll_to(self, row: int) -> None:
        self.lines.resize(self.lines.width(), max(self.lines.height(), self.lines.minimumHeight()))
        self._area.ensureVisible(0, self.lines.row_rect(row).center().y(), 0, 14)
