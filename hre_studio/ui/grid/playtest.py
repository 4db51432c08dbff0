"""A grid as its player gets it: the locked cells, the stock and the pattern."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QFrame

from hre_studio.core.fields import Sheet
from hre_studio.grid.edits import puzzle
from hre_studio.grid.level import Level
from hre_studio.grid.player import as_player
from hre_studio.grid.verdict import Outcome
from hre_studio.ui.canvas.tools import SELECT, Edit, Tool
from hre_studio.ui.document import Document
from hre_studio.ui.grid import placing
from hre_studio.ui.grid.editor import BoardEditor
from hre_studio.ui.grid.gestures import BoardEdit
from hre_studio.ui.services import Services
from hre_studio.ui.widgets import ElidedLabel, column, label, restyle, row


class GridPlaytest(BoardEditor):
    is_designer = False

    def __init__(self, level: Level, services: Services) -> None:
        super().__init__(Document(puzzle(level)), services)
        title, hint = ElidedLabel(), ElidedLabel()
        title.setObjectName("heading")
        title.show_text(level.title or "Untitled")
        hint.setObjectName("note")
        hint.show_text(" ".join(level.hint.split()))
        self.result = label()
        self.header = QFrame()
        self.header.setObjectName("header")
        self.header.setLayout(column(row(title, self.result), hint, margin=6, spacing=0))
        self.runner.frame_ready.connect(self._show_result)
        self.document.changed.connect(self._drop_spent_tool)

    def own_tools(self) -> Sequence[Tool]:
        return placing.player_tools(self.level, self.channel)

    def vet(self, edit: Edit[Level]) -> Edit[Level]:
        return replace(
            edit, level=as_player(self.level, edit.level, strict=not isinstance(edit, BoardEdit))
        )

    def sheet(self) -> Sheet[Level]:
        if not self.selection:
            return Sheet(self.level.title or "Playtest", note=self.level.hint)
        if any(self.level.at(place).locked for place in self.places()):
            return Sheet(super().sheet().title, note="Locked cells belong to the puzzle.")
        return super().sheet()

    def _drop_spent_tool(self) -> None:
        if (tool := self.tool()) and tool.exhausted:
            self.take_tool(SELECT)

    def _show_result(self) -> None:
        verdict = self.runner.frame.state.verdict
        is_solved = verdict and verdict.outcome == Outcome.SOLVED
        restyle(self.result, "good" if is_solved else "error" if verdict else "note")
        self.result.setText(
            f"{verdict.outcome.capitalize()} at tick {verdict.tick:,}"
            if verdict
            else "Build, then press Play"
        )
