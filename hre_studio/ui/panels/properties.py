"""The Properties dock, which edits the selection, or the level while nothing is selected."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from hre_studio.core.fields import Field, PropertySheet
from hre_studio.ui.editor.base import Editor
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.panels.dock import Panel
from hre_studio.ui.widgets.basic import (
    ElidedLabel,
    Slot,
    column,
    form,
    holding,
    label,
    named,
    plain_tip,
    scrolling,
    show_unless_empty,
)
from hre_studio.ui.widgets.field_inputs import (
    AnyInput,
    LineInput,
    TextInput,
    input_for,
)

_WIDEST_CAPTION = 112
"""A longer one wraps, so that the inputs keep their room."""
_NOTHING: PropertySheet[Any] = PropertySheet("", note="Open a level to see its properties.")


class Properties(Panel):
    """A form with an input for each field of the editor in front."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._editor: Editor[Any] | None = None
        self._fields: Sequence[Field[Any]] = ()
        self.inputs: dict[str, AnyInput] = {}
        self.remarks: dict[str, ElidedLabel] = {}
        self.heading = label(style="heading", wrap=True)
        self.note = label(style="note", wrap=True)
        self._form = Slot()
        self._content = holding(
            column(self.heading, self._form, self.note, None, margin=8, spacing=6)
        )
        self.setLayout(column(scrolling(self._content)))

    @property
    def has_content(self) -> bool:
        return bool(self._fields or self.note.text())

    def content_height(self) -> int:
        # A row that was just shown or hidden counts only once its layouts have been told.
        content = self._content
        for part in (self._form.content, self._form, content):
            if part and (layout := part.layout()):
                layout.activate()
        is_wrapping = content.hasHeightForWidth()
        return content.heightForWidth(self.width()) if is_wrapping else content.sizeHint().height()

    def show_editor(self, editor: Editor[Any] | None) -> None:
        self.flush()
        self._editor = editor
        self.refresh()

    def flush(self) -> None:
        """Commits what is being typed."""
        for widget in list(self.inputs.values()):
            if isinstance(widget, LineInput):
                widget.flush()

    def focus_first(self) -> None:
        if self.inputs:
            next(iter(self.inputs.values())).setFocus(Qt.FocusReason.TabFocusReason)

    def refresh(self) -> None:
        sheet = self._editor.properties() if self._editor else _NOTHING
        show_unless_empty(self.heading, sheet.title)
        show_unless_empty(self.note, sheet.note)
        before, self._fields = self._fields, sheet.fields
        if _outline(before) != _outline(sheet.fields):
            self._rebuild()
        for field in sheet.fields:
            self.inputs[field.label].show_value(field.value)
            self.remarks[field.label].show_text(field.remark)
            self.remarks[field.label].setVisible(bool(field.remark))

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        if event.key() == Qt.Key.Key_Escape and self._editor:
            self._editor.surface.setFocus()
        else:
            super().keyPressEvent(event)

    def _rebuild(self) -> None:
        focused = next((name for name, widget in self.inputs.items() if widget.hasFocus()), None)
        self.inputs, self.remarks = {}, {}
        layout = form(spacing=4)
        layout.setHorizontalSpacing(8)
        section = ""
        for field in self._fields:
            if field.section != section:
                layout.addRow(label(section := field.section, "section"))
            report = partial(self._apply, field.label)
            widget = input_for(field.control, report, self._complain, self._look)
            caption = label(field.label)
            if caption.sizeHint().width() > _WIDEST_CAPTION:
                caption.setWordWrap(True)
                caption.setFixedWidth(_WIDEST_CAPTION)
            caption.setToolTip(plain_tip(field.help))
            self.inputs[field.label] = named(widget, field.label, tip=caption.toolTip())
            self.remarks[field.label] = remark = ElidedLabel("note")
            if isinstance(widget, TextInput):
                layout.addRow(caption)
                layout.addRow(column(widget, remark, spacing=0))
            else:
                layout.addRow(caption, column(widget, remark, spacing=0))
        old = self._form.content
        self._form.hold(holding(layout))
        if focused in self.inputs:
            self.inputs[focused].setFocus()
        if old:
            old.deleteLater()

    def _apply(self, name: str, value: object, run: Hashable) -> None:
        field = next((field for field in self._fields if field.label == name), None)
        if self._editor and field:
            self._editor.apply_field(field, value, run)
            self.refresh()  # A refused value gives way to the level's.

    def _complain(self, message: str) -> None:
        if self._editor:
            self._editor.say(message)


def _outline(fields: Sequence[Field[Any]]) -> list[object]:
    return [(field.label, field.control, field.section) for field in fields]
