"""The editor of a study."""

from collections.abc import Collection, Hashable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from hre_studio.circuit.model.level import Level
from hre_studio.core.fields import Field, PropertySheet
from hre_studio.core.problems import Problem
from hre_studio.study.config import storage
from hre_studio.study.config.study import Study
from hre_studio.study.editing import files
from hre_studio.study.lists.folder import is_circuit_name
from hre_studio.study.lists.level_list import LEVEL
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.canvas.gestures import Gesture
from hre_studio.ui.editor.canvas.input import CanvasInput
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.kind import LevelKind
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import SELECT, Edit, Pointer, Tool
from hre_studio.ui.graphics.shapes import Point, Rect, Shape
from hre_studio.ui.study.balance_view import BalanceView
from hre_studio.ui.study.consent_dialog import edit_consent
from hre_studio.ui.study.flow import drawing, importing
from hre_studio.ui.study.flow.layout import layout_of
from hre_studio.ui.study.flow.page import FlowPage
from hre_studio.ui.study.flow.refs import (
    ConsentRef,
    EntryRef,
    FileRef,
    GroupRef,
    TextRef,
    file_behind,
    group_of,
)
from hre_studio.ui.study.flow.scroll_bars import CanvasScrollBars
from hre_studio.ui.study.flow.thumbnails import TileThumbnails
from hre_studio.ui.study.header import BALANCE, FLOW, PREVIEW, StudyHeader
from hre_studio.ui.study.preview.levels import LevelPage
from hre_studio.ui.study.preview.page import PreviewPage
from hre_studio.ui.study.preview.slides import SlidePage
from hre_studio.ui.study.problems import describe_part
from hre_studio.ui.study.server.bar import ServerBar
from hre_studio.ui.widgets.basic import column, holding, local_files
from hre_studio.ui.widgets.commands import Handlers

_DRAGS = QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop


class StudyEditor(CanvasEditor[Study]):
    """Shows a study's flow, its balance, or the preview of one of its slides or levels."""

    kind_name = "study"
    pitch = 40
    header: StudyHeader

    def __init__(
        self, document: Document[Study], services: Services, circuits: LevelKind[Level]
    ) -> None:
        super().__init__(document, services)
        self.circuits, self.flow = circuits, FlowPage(self)
        self.previewed: PreviewPage | None = None
        self._flow_state: tuple[object, frozenset[Hashable]] = None, frozenset()
        self._language = ""
        self.header, self.balance = StudyHeader(), BalanceView(self)
        self.server_bar = ServerBar(self)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.view)
        self._stack.addWidget(self.balance)
        self.thumbnails = TileThumbnails(self, circuits)
        self.scroll_bars = CanvasScrollBars(
            self.view, lambda: None if self.previewed else self.flow.content()
        )
        CanvasInput(self)
        self.view.viewport().installEventFilter(self)
        self.header.view_chosen.connect(self.show_view)
        self.header.language_chosen.connect(self._show_language)
        self.header.filter.textChanged.connect(self._filter)
        self._show_header()

    @property
    def page(self) -> FlowPage | PreviewPage:
        """What the canvas shows. It answers for the editor, with methods of the same names."""
        return self.previewed or self.flow

    @property
    def shown_view(self) -> int:
        return BALANCE if self._stack.currentIndex() else PREVIEW if self.previewed else FLOW

    @property
    def language(self) -> str:
        """That of the preview."""
        languages = self.level.languages
        return self._language if self._language in languages else languages[0]

    # The views.

    def build_page(self) -> QWidget:
        page = holding(column(self.server_bar, self.header, self._stack, spacing=0))
        self.fit()
        self.redraw()
        return page

    def show_view(self, view: int) -> None:
        if view != PREVIEW:
            self._turn_to(None)
            self._stack.setCurrentIndex(view)
            self._show_header()
            self.take_tool(SELECT)
            self.balance.show_study(self.level if view == BALANCE else None)

    def show_file(self, file: FileRef) -> None:
        """Opens the preview of a slide or level, with its first text selected."""
        page = (
            LevelPage(self, file, self.language, self.circuits)
            if file.type == LEVEL
            else SlidePage(self, file, self.language)
        )
        if not page.is_in(self.level):
            self.say(f"{file.name} cannot be shown. Problems says why.")
            return
        self.show_view(FLOW)
        self._turn_to(page)
        self.select(list(page.rects())[:1])

    def _turn_to(self, page: PreviewPage | None) -> None:
        if page is self.previewed:
            return
        if self.previewed:
            self.previewed.close()
        else:
            self._flow_state = self.view.camera, self.selection
        self.previewed, self.shown = page, self.level
        camera, selection = (None, frozenset()) if page else self._flow_state
        self.selection = frozenset(filter(self.contains, selection))
        self.take_tool(SELECT)
        self.fit()
        self.restore_view_state(camera)
        self.redraw()
        self._show_header()
        self.refreshed.emit()

    def _show_header(self) -> None:
        name = self.previewed.file.name if self.previewed else ""
        self.header.show_view(self.shown_view, name, self.level.languages, self.language)

    def _show_language(self, code: str) -> None:
        self._language = code
        if self.previewed:
            self.previewed.language = self.language
            self.redraw()
        self._show_header()

    def _filter(self, words: str) -> None:
        self.flow.words = words
        self.draw()

    def _show_new_level(self) -> None:
        if self.previewed and not self.previewed.is_in(self.level):
            self._turn_to(None)
        super()._show_new_level()
        if self.previewed and self.previewed.language != self.language:
            self._show_language(self.language)
        if self.view.camera is None:
            self.fit()
        self.scroll_bars.update()
        self.balance.show_study(self.level if self.shown_view == BALANCE else None)

    def view_state(self) -> object:
        return self._flow_state[0] if self.previewed else super().view_state()

    def close(self) -> None:
        self.view.viewport().removeEventFilter(self)
        if self.previewed:
            self.previewed.close()
        self.thumbnails.close()
        self.server_bar.stop()
        self._stack.deleteLater()
        super().close()

    # What the page in front answers.

    def draw(self) -> None:
        self.scene.show_layer("page", self.page.layer())
        self.thumbnails.show_study(None if self.previewed else self.shown)

    def extent(self) -> Rect:
        return self.page.extent()

    def locate(self, key: Hashable) -> Point | None:
        if (rect := self.page.rects().get(key)) is None:
            return None
        return rect.x + min(rect.width / 2, 40), rect.y + min(rect.height / 2, 14)

    def halo(self, key: Hashable, role: str) -> tuple[Shape, ...]:
        return drawing.mark(self.page.rects()[key], role)

    def keys_in(self, rect: Rect) -> Collection[Hashable]:
        things = self.page.rects().items()
        leaves = (pair for pair in things if isinstance(pair[0], EntryRef | FileRef | TextRef))
        return [key for key, place in leaves if rect.holds(place.centre)]

    def landmarks(self) -> dict[Hashable, str]:
        return {ref: describe_part(self.level, ref) for ref in layout_of(self.level).rects}

    def describe(self, point: Point) -> str:
        ref = None if self.previewed else self.flow.key_at(point)
        return describe_part(self.level, ref) if ref else ""

    def tools(self) -> Sequence[Tool]:
        return self.page.tools

    def take_tool(self, tool_id: str) -> None:
        if tool_id != SELECT and self.shown_view == BALANCE:
            self.show_view(FLOW)
        super().take_tool(tool_id)

    def begin(self, pointer: Pointer) -> Gesture | None:
        return self.page.begin(pointer)

    def placing(self, tool: Tool, pointer: Pointer) -> Edit[Study]:
        return self.page.placing(tool, pointer)

    def nudge(self, across: int, down: int, *, finely: bool) -> bool:
        return self.page.nudge(across, down, finely=finely)

    def wheel(self, pointer: Pointer, notches: int) -> bool:
        if not self.previewed:
            self.scroll_bars.step(notches, sideways=pointer.shift)
        return not self.previewed

    def escape(self) -> None:
        if self.previewed:
            self.show_view(FLOW)
        else:
            super().escape()

    def properties(self) -> PropertySheet[Study]:
        return self.page.properties()

    def context_menu(self, pointer: Pointer, menu: QMenu) -> Sequence[str | None]:
        if (key := self.page.key_at(pointer.at)) not in self.selection:
            self.select([key])
        return self.page.menu

    # Commands.

    def handlers(self) -> Handlers:
        handlers: Handlers = {
            "study-flow": partial(self.show_view, FLOW),
            "study-balance": partial(self.show_view, BALANCE),
        }
        if self.level.groups:
            handlers["study-consent"] = self._edit_consent
        handlers |= self.server_bar.handlers()
        if self.shown_view == BALANCE:
            return handlers
        handlers |= self.page.handlers()
        [ref] = self.selection if len(self.selection) == 1 else [None]
        file = self.previewed.file if self.previewed else file_behind(self.level, ref)
        if not self.previewed:
            handlers["study-filter"] = self.header.filter.setFocus
            if file:
                handlers["study-edit-texts"] = partial(self.show_file, file)
            elif isinstance(ref, ConsentRef):
                handlers["study-edit-texts"] = self._edit_consent
        if file and file.type == LEVEL:
            handlers["study-open-level"] = partial(self._open_level, file)
        return handlers

    def checked(self) -> Collection[str]:
        return {FLOW: ["study-flow"], BALANCE: ["study-balance"]}.get(self.shown_view, [])

    def double_click(self, pointer: Pointer) -> bool:
        self.cancel()
        self.select([self.page.key_at(pointer.at)])
        if edit := self.handlers().get("study-edit-texts"):
            QTimer.singleShot(0, self, edit)  # A dialog must not start inside a press.
        return True

    def apply_field(self, field: Field[Study], value: object, merge_key: Hashable = None) -> None:
        """Keeps a renamed file selected, and shows the language that is being written."""
        before = self.level
        was_file = any(isinstance(ref, FileRef) for ref in self.selection)
        super().apply_field(field, value, merge_key)
        if was_file and (added := self.level.files.keys() - before.files.keys()):
            self.select(list(map(FileRef.at, added)))
        code = field.label.lower()
        if self.previewed and code in before.languages and code != self.language:
            self._show_language(code)

    def show_keys(self, keys: Collection[Hashable]) -> None:
        text = next((key for key in keys if isinstance(key, TextRef)), None)
        if text is None:
            self.show_view(FLOW)
        elif not self.previewed or self.previewed.file != text.file:
            self.show_file(text.file)
        super().show_keys([key for key in keys if self.contains(key)][:1])

    def show_problem(self, problem: Problem) -> None:
        self.show_keys(problem.subjects)

    def follow_rename(self, old: Path, new: Path) -> None:
        if config := self.document.path:
            before, after = (importing.own_file(self.level, config, path) for path in (old, new))
            if before and after and before.file in self.level.files:
                names = before.type, before.name, after.name
                self.perform(
                    lambda: Edit("Follow renamed file", files.rename_file(self.level, *names))
                )

    def _edit_consent(self) -> None:
        group = next(filter(None, map(group_of, self.selection)), GroupRef(0)).find(self.level)
        self.perform(lambda: Edit("Edit consent text", edit_consent(self.view, self.level, group)))

    def _open_level(self, file: FileRef) -> None:
        document = self.document
        saved = storage.from_bytes(document.on_disk) if document.on_disk else Study()
        if document.path and saved.files.get(file.file) == self.level.files[file.file]:
            self.open_wanted.emit(storage.path_of(saved, document.path.parent, file.file))
        else:
            self.say("Save the study first. The level then opens from its folder.")

    # Resizing, and drops of files. Any other drop goes on to the canvas or the window.

    def eventFilter(self, watched: QObject, event: QEvent, /) -> bool:
        if event.type() == QEvent.Type.Resize and self.view.camera is None:
            self.fit()
        if event.type() not in _DRAGS or self.previewed:
            return False
        assert isinstance(event, QDropEvent)
        paths = local_files(event.mimeData())
        if not paths or not all(is_circuit_name(p.name) and not p.is_dir() for p in paths):
            return False
        event.acceptProposedAction()
        point = self.view.to_scene(event.position())
        if event.type() == QEvent.Type.Drop:
            self.overlay({})
            self.view.setFocus()
            QTimer.singleShot(0, self, partial(self.flow.drop_files, point, paths))
        else:
            self.overlay(self.flow.drop_marker(point))
        return True
