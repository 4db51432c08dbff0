"""Turns the mouse, the keys and drops on a canvas into an editor's gestures."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)

from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.tools import SELECT, TOOL_MIME, Pointer, Tool
from hre_studio.ui.graphics.shapes import OVERLAY, Point, Rect, RectShape

_Type, _Key, _Modifier = QEvent.Type, Qt.Key, Qt.KeyboardModifier
_DRAG_PIXELS = 4
_NOTCH = 120
_ZOOM_A_NOTCH = 1.2
_ARROWS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}


def _pointer(at: Point, modifiers: Qt.KeyboardModifier) -> Pointer:
    free = modifiers & (_Modifier.ControlModifier | _Modifier.AltModifier)
    return Pointer(at, bool(modifiers & _Modifier.ShiftModifier), bool(free))


class CanvasInput(QObject):
    """Filters a canvas's events, and drives its editor's tools and gestures with them."""

    def __init__(self, editor: CanvasEditor[Any]) -> None:
        super().__init__(editor.view)
        self._editor, self._view = editor, editor.view
        self._pressed_at = QPointF()
        self._has_dragged = False
        self._pan_from: QPointF | None = None
        self._space_held = False
        self._wheel_rest = 0
        self._cursor: Point | None = None
        self._of_viewport: dict[QEvent.Type, Callable[[Any], bool]] = {
            _Type.MouseButtonPress: self._press,
            _Type.MouseButtonDblClick: self._double_click,
            _Type.MouseMove: self._move,
            _Type.MouseButtonRelease: self._release,
            _Type.Leave: self._leave,
            _Type.Wheel: self._wheel,
            _Type.NativeGesture: self._pinch,
            _Type.DragEnter: self._drag_over,
            _Type.DragMove: self._drag_over,
            _Type.DragLeave: self._leave,
            _Type.Drop: self._drop,
            _Type.ContextMenu: self._context_menu,
        }
        self._of_view: dict[QEvent.Type, Callable[[Any], bool]] = {
            _Type.KeyPress: self._key_press,
            _Type.KeyRelease: self._key_release,
            _Type.FocusOut: self._focus_out,
            _Type.ContextMenu: self._context_menu,
        }
        self._view.viewport().installEventFilter(self)
        self._view.installEventFilter(self)
        editor.tools_changed.connect(self._set_mouse_cursor)

    def eventFilter(self, watched: QObject, event: QEvent, /) -> bool:
        handlers = self._of_view if watched is self._view else self._of_viewport
        if not (handler := handlers.get(event.type())):
            return False
        self._editor.services.frame_gate.claim()
        return handler(event)

    # What the mouse and the keyboard's cursor both do.

    def _begin(self, pointer: Pointer) -> None:
        editor, tool = self._editor, self._editor.tool()
        editor.flush()
        self._has_dragged = False
        if tool and tool.places:
            editor.gesture = editor.begin_placing(tool, pointer)
        else:
            editor.cancel()
            editor.gesture = editor.begin(pointer)

    def _point(self, pointer: Pointer) -> None:
        editor, tool = self._editor, self._editor.tool()
        editor.pointer = pointer.at
        if editor.gesture:
            if self._has_dragged:
                editor.gesture.drag(pointer)
        elif tool and tool.places:
            editor.preview(lambda: editor.placing(tool, pointer), quietly=True)
        else:
            editor.overlay(editor.hovered(pointer.at))
        editor.status_changed.emit()

    def _end(self, pointer: Pointer) -> None:
        gesture, self._editor.gesture = self._editor.gesture, None
        if gesture:
            self._editor.cancel()
            if self._has_dragged:
                gesture.drop(pointer)
            else:
                gesture.click()

    # The mouse.

    def _under(self, event: QMouseEvent | QWheelEvent | QDropEvent) -> Pointer:
        return _pointer(self._view.to_scene(event.position()), event.modifiers())

    def _press(self, event: QMouseEvent) -> bool:
        self._view.setFocus()
        self._show_cursor(None)
        is_left = event.button() == Qt.MouseButton.LeftButton
        if event.button() == Qt.MouseButton.MiddleButton or (is_left and self._space_held):
            self._pan_from = event.position()
            self._set_mouse_cursor()
        elif is_left:
            self._pressed_at = event.position()
            self._editor.pointer = self._under(event).at
            self._begin(self._under(event))
        else:
            self._editor.cancel()
        return True

    def _double_click(self, event: QMouseEvent) -> bool:
        selects = event.button() == Qt.MouseButton.LeftButton and self._editor.tool_id == SELECT
        return (selects and self._editor.double_click(self._under(event))) or self._press(event)

    def _move(self, event: QMouseEvent) -> bool:
        if self._pan_from is not None:
            self._view.pan_by(event.position() - self._pan_from)
            self._pan_from = event.position()
            return True
        self._show_cursor(None)
        self._has_dragged |= (event.position() - self._pressed_at).manhattanLength() > _DRAG_PIXELS
        self._point(self._under(event))
        return True

    def _release(self, event: QMouseEvent) -> bool:
        if self._pan_from is not None:
            self._pan_from = None
            self._set_mouse_cursor()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._end(self._under(event))
        return True

    def _leave(self, _: QEvent) -> bool:
        if not self._editor.gesture and self._cursor is None:
            self._editor.pointer = None
            self._editor.cancel()
            self._editor.status_changed.emit()
        return True

    def _wheel(self, event: QWheelEvent) -> bool:
        pointer, turned = self._under(event), event.angleDelta().y()
        is_touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if is_touchpad and not pointer.free:
            self._view.pan_by(QPointF(event.pixelDelta()))
            return True
        notches = int((self._wheel_rest + turned) / _NOTCH)
        self._wheel_rest += turned - notches * _NOTCH
        if pointer.free or self._editor.gesture or not self._editor.wheel(pointer, notches):
            self._view.zoom_by(_ZOOM_A_NOTCH ** (turned / _NOTCH), event.position())
        return True

    def _pinch(self, event: QNativeGestureEvent) -> bool:
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._view.zoom_by(1 + event.value(), event.position())
        return True

    def _context_menu(self, event: QContextMenuEvent) -> bool:
        at = self._cursor or self._view.to_scene(QPointF(event.pos()))
        self._editor.request_menu(Pointer(at))
        return True

    def _set_mouse_cursor(self) -> None:
        shape = Qt.CursorShape.ArrowCursor
        if self._pan_from is not None:
            shape = Qt.CursorShape.ClosedHandCursor
        elif self._space_held:
            shape = Qt.CursorShape.OpenHandCursor
        elif self._editor.tool_id != SELECT:
            shape = Qt.CursorShape.CrossCursor
        self._view.viewport().setCursor(shape)

    # Drops from the Toolbox. Any other is ignored, and so goes on to the window.

    def _dragged_tool(self, event: QDropEvent) -> Tool | None:
        tool_id = bytes(event.mimeData().data(TOOL_MIME).data()).decode(errors="replace")
        tool = self._editor.tool(tool_id) if tool_id else None
        event.setAccepted(tool is not None)
        return tool

    def _drag_over(self, event: QDropEvent) -> bool:
        if tool := self._dragged_tool(event):
            self._editor.preview(lambda: self._editor.placing(tool, self._under(event)))
        return tool is not None

    def _drop(self, event: QDropEvent) -> bool:
        if tool := self._dragged_tool(event):
            self._view.setFocus()
            if self._editor.perform(lambda: self._editor.placing(tool, self._under(event))):
                self._editor.dropped()
        return tool is not None

    # The keyboard.

    def _key_press(self, event: QKeyEvent) -> bool:
        if event.key() in _ARROWS:
            self._arrow(*_ARROWS[event.key()], event.modifiers())
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self._enter(_pointer(self._keyboard_place(), event.modifiers()))
        elif event.key() == _Key.Key_Escape:
            self._escape()
        else:
            return self._key_release(event)
        return True

    def _key_release(self, event: QKeyEvent) -> bool:
        """Tracks Space, and keeps every key but Tab from the view, which would scroll."""
        if event.key() == _Key.Key_Space and not event.isAutoRepeat():
            self._space_held = event.type() == _Type.KeyPress
            self._set_mouse_cursor()
        return event.key() not in (_Key.Key_Tab, _Key.Key_Backtab)

    def _focus_out(self, _: QEvent) -> bool:
        self._space_held = False
        self._set_mouse_cursor()
        return False

    def _keyboard_place(self) -> Point:
        editor = self._editor
        middle = self._view.to_scene(QPointF(self._view.viewport().rect().center()))
        selected = next(map(editor.locate, editor.selection), None)
        return self._cursor or editor.snapped(editor.pointer or selected or middle)

    def _arrow(self, across: int, down: int, modifiers: Qt.KeyboardModifier) -> None:
        """Nudges the selection if there is one; Shift moves the cursor all the same."""
        editor = self._editor
        x, y = self._keyboard_place()
        pointer = _pointer((x + across * editor.pitch, y + down * editor.pitch), modifiers)
        is_idle = editor.tool_id == SELECT and not editor.gesture and not pointer.shift
        if is_idle and editor.nudge(across, down, finely=pointer.free):
            self._show_cursor(None)
            return
        self._has_dragged = True
        self._show_cursor(pointer.at)
        self._point(Pointer(pointer.at))

    def _enter(self, pointer: Pointer) -> None:
        """Clicks at the cursor. With a tool that is dragged, it presses or releases."""
        tool = self._editor.tool()
        self._show_cursor(pointer.at)
        self._editor.pointer = pointer.at
        if self._editor.gesture:
            self._end(pointer)
            return
        self._begin(pointer)
        if tool is None or tool.places or tool.id == SELECT:
            self._end(pointer)

    def _escape(self) -> None:
        if self._editor.gesture:
            self._editor.cancel()
        elif self._editor.tool_id != SELECT:
            self._editor.take_tool(SELECT)
        else:
            self._editor.escape()
            self._show_cursor(None)

    def _show_cursor(self, at: Point | None) -> None:
        self._cursor = at
        if at is None:
            self._editor.scene.show_layer("cursor", {})
            return
        square = Rect.around([at], self._editor.pitch / 2)
        frame = RectShape(square, OVERLAY, outline="text", radius=6, width=2, dashed=True)
        self._editor.scene.show_layer("cursor", {"cursor": (frame,)})
        self._view.reveal(at)
