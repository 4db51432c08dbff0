"""Editors whose selection can be cut, copied, pasted and kept as a stamp."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

from PySide6.QtGui import QGuiApplication

from hre_studio.core.fields import Field
from hre_studio.core.files import describe
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.tools import Edit, Pointer, Tool
from hre_studio.ui.graphics.overview import MANY
from hre_studio.ui.graphics.shapes import Point
from hre_studio.ui.jobs.worker import Worker
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.commands import Handlers

L = TypeVar("L")
T = TypeVar("T")
_CHARACTERS_PER_THING = 30


class PieceEditor(CanvasEditor[L]):
    """Adds the clipboard and stamps to a canvas editor.

    A copied piece is the text of a level file, so it also pastes to and from a text editor.
    """

    @abstractmethod
    def own_tools(self) -> Sequence[Tool]: ...

    @abstractmethod
    def placing_own(self, tool: Tool, pointer: Pointer) -> Edit[L]: ...

    @abstractmethod
    def all_keys(self) -> Sequence[Hashable]: ...

    @abstractmethod
    def piece_text(self) -> str:
        """Returns the selection as the text of a level file. May raise `Refusal`."""

    @abstractmethod
    def pasting(self, label: str, text: str, at: Point | None) -> Edit[L]:
        """Pastes at a point, or beside the selection. Raises `LevelError` for other text."""

    @abstractmethod
    def deleting(self, label: str) -> Edit[L]:
        """Returns the edit that deletes the selection."""

    def in_bulk(self, work: Callable[[], T], things: int | None = None) -> T:
        """Does work on so many things, by default the selected ones. It must not touch Qt.

        If they are many, a worker does it, and the window goes on painting.
        """
        if (len(self.selection) if things is None else things) <= MANY:
            return work()
        before, result = self.level, self._worker.wait_for(lambda _: work())
        if self.level is not before:
            raise Refusal("The file has changed meanwhile. Try again.")
        return result

    def perform_in_bulk(self, make: Callable[[], Edit[L]], things: int | None = None) -> bool:
        return self.perform(partial(self.in_bulk, make, things))

    @cached_property
    def _worker(self) -> Worker:
        return Worker(self.services.dispatcher)

    def apply_field(self, field: Field[L], value: object, merge_key: Hashable = None) -> None:
        apply = field.apply
        in_bulk = replace(field, apply=lambda *args: self.in_bulk(partial(apply, *args)))
        super().apply_field(in_bulk, value, merge_key)

    def tools(self) -> Sequence[Tool]:
        stamps = self.services.stamps.of_kind(self.kind_name)
        return (*self.own_tools(), *map(Tool.of_stamp, stamps))

    def placing(self, tool: Tool, pointer: Pointer) -> Edit[L]:
        if not tool.places:
            raise Refusal("Click this tool to take it.")
        if tool.stamp is None:
            return self.placing_own(tool, pointer)
        try:
            return self.pasting(f"Stamp {tool.label}", tool.stamp.text, pointer.at)
        except LevelError as error:
            raise Refusal(f"This stamp is damaged. {error}") from None

    def handlers(self) -> Handlers:
        handlers: Handlers = {
            "paste": lambda: self.paste(QGuiApplication.clipboard().text()),
            "select-all": lambda: self.select(self.all_keys()),
        }
        if self.selection:
            handlers |= {
                "copy": self._copy,
                "cut": lambda: self._copy() and self.perform_in_bulk(lambda: self.deleting("Cut")),
                "delete": lambda: self.perform_in_bulk(lambda: self.deleting("Delete")),
                "duplicate": lambda: self.perform_in_bulk(self._duplicated),
                "keep-stamp": self._keep_stamp,
            }
        return handlers

    def _duplicated(self) -> Edit[L]:
        return self.pasting("Duplicate", self.piece_text(), None)

    def paste(self, text: str) -> None:
        self.perform(lambda: self.pasted(text, self.pointer))

    def pasted(self, text: str, at: Point | None) -> Edit[L]:
        """Like `pasting`, but refuses text that is no piece."""
        try:
            paste = partial(self.pasting, "Paste", text, at)
            return self.in_bulk(paste, len(text) // _CHARACTERS_PER_THING)
        except LevelError:
            raise Refusal(f"The clipboard holds no piece of a {self.kind_name} level.") from None

    def _piece_or_say_why(self) -> str:
        try:
            return self.in_bulk(self.piece_text)
        except Refusal as refusal:
            self.say(str(refusal))
            return ""

    def _copy(self) -> bool:
        if text := self._piece_or_say_why():
            QGuiApplication.clipboard().setText(text)
        return bool(text)

    def _keep_stamp(self) -> None:
        text = self._piece_or_say_why()
        if text and (name := dialogs.ask_text(self.view, "Keep as Stamp", "Name in the Toolbox:")):
            try:
                self.services.stamps.add(self.kind_name, name, text)
            except OSError as error:
                dialogs.tell(self.view, "The stamp was not kept", describe(error))
