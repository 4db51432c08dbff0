"""Connects results to the studio's window."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import UTF8
from hre_studio.core.problems import Refusal
from hre_studio.grid.packs.solution_code import read_codes
from hre_studio.results.loading import ResultsQuery, load
from hre_studio.results.selection import Selection
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.editor.dock_layout import DockLayout
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import CheckResult, LevelKind, ReadOnlyKind
from hre_studio.ui.editor.play_options import Course, PlayOptions
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.results import exporting, menus
from hre_studio.ui.results.editor import ResultsEditor


class ResultsKind(ReadOnlyKind[ResultsQuery]):
    """The kind of file that holds what players did. Its document only says where that is."""

    name = "results"
    icon = "chart-box-outline"
    menu = menus.MENU
    details_title = ""
    format = formats.DATABASE
    file_filter = f"Results ({formats.DATABASE.patterns} *{formats.PLAYER_RESULTS.extension})"

    def __init__(self, level_kinds: Sequence[LevelKind[Any]]) -> None:
        self._level_kinds = level_kinds

    def dock_layout(self, mode: str) -> DockLayout:
        layout = DockLayout().without("levels", "history", "toolbox")
        return layout if mode == "replay" else layout.without("properties")

    def at(
        self, path: Path, name: str = "", encoding: str = UTF8, nearby: Sequence[Path] = ()
    ) -> ResultsQuery:
        return ResultsQuery((path,), encoding=encoding, name=name, nearby=tuple(nearby))

    def from_player(self, sent: Path | str, nearby: Sequence[Path]) -> ResultsQuery:
        if isinstance(sent, Path):
            return ResultsQuery((sent,), nearby=tuple(nearby), is_lenient=True)
        read_codes(sent)
        return ResultsQuery(codes=(sent,), nearby=tuple(nearby), is_lenient=True)

    def add_to(self, editor: Editor[ResultsQuery], more: ResultsQuery) -> None:
        assert isinstance(editor, ResultsEditor)
        editor.add(more)

    def export(self, level: ResultsQuery, parent: QWidget, services: Services, to: Path) -> None:
        def selection(checkpoint: Checkpoint) -> Selection:
            return Selection.of(load(level, checkpoint, home=services.home), checkpoint)

        exporting.export("plays", selection, parent, services, to)

    def blank(self) -> ResultsQuery:
        return ResultsQuery()

    def to_bytes(self, level: ResultsQuery) -> bytes:
        return os.fsencode(level.sources[0]) if level.sources else b""

    def review(
        self, level: ResultsQuery, path: Path | None, checkpoint: Checkpoint, options: object = None
    ) -> CheckResult[ResultsQuery]:
        return CheckResult(level, (), "", {})

    def picture(self, level: ResultsQuery) -> Picture:
        return Picture.of_text("Results", 34)

    def courses(self, level: ResultsQuery, path: Path, options: PlayOptions) -> Sequence[Course]:
        raise Refusal(f"{path.name} holds results, and nothing to play.")

    def editor(self, document: Document[ResultsQuery], services: Services) -> Editor[ResultsQuery]:
        return ResultsEditor(document, services, self._level_kinds)
