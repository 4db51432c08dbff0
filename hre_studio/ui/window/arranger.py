"""Decides which docks show and how large they are, and remembers that for each layout."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QMainWindow, QTabBar, QTabWidget

from hre_studio.ui.editor.dock_layout import DockLayout
from hre_studio.ui.jobs.timers import single_shot
from hre_studio.ui.panels.dock import Dock
from hre_studio.ui.storage.settings import as_state, as_text

_Area = Qt.DockWidgetArea
_AREAS = _Area.LeftDockWidgetArea, _Area.RightDockWidgetArea, _Area.BottomDockWidgetArea
_MOST_OF_COLUMN = {"toolbox": 0.75, "properties": 0.55}
"""These docks are as tall as their content, up to this share of their column."""
_BOTTOM_SHARE = 0.27


@dataclass
class _Choices:
    """What the user has made of one layout."""

    closed: list[str]
    state: str = ""
    """Places and sizes as Qt saves them, in base 64."""
    heights: dict[str, int] = field(default_factory=dict)
    """The heights that were set by dragging, by dock, and as `bottom`."""
    is_folded: bool | None = None
    """Whether the Timeline's lanes are folded away. None folds them until the run is used."""

    @staticmethod
    def read(stored: object) -> "_Choices | None":
        match stored:
            case {
                "closed": list(closed),
                "state": str(state),
                "heights": dict(heights),
                "is_folded": None | bool() as is_folded,
            }:
                sound = {k: v for k, v in heights.items() if isinstance(v, int) and 0 < v < 2**15}
                return _Choices([c for c in closed if isinstance(c, str)], state, sound, is_folded)
        return None


class DockArranger(QObject):
    """Shows a dock if it is open and has content, or if it was asked for in this editor."""

    changed = Signal()

    def __init__(self, window: QMainWindow, docks: Mapping[str, Dock]) -> None:
        super().__init__(window)
        self._window, self._docks = window, docks
        self._key, self._default = "", DockLayout()
        self._choices = _Choices([])
        self._by_key: dict[str, _Choices] = {}
        self._with_content: Collection[str] = ()
        self._asked: dict[str, bool] = {}
        """For the editor in front: True for a dock that was asked for, False once dismissed."""
        self._asked_by_editor: WeakKeyDictionary[QObject, dict[str, bool]] = WeakKeyDictionary()
        self._only: set[str] | None = None
        """While all docks are hidden: those that were asked for since."""
        self._is_bottom_open = False
        self._heights_at_press: dict[str, int] = {}
        self._fitting = single_shot(self, self._fit)
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        window.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Qt's list of docks.
        window.installEventFilter(self)

    def manage(self, name: str) -> None:
        dock = self._docks[name]
        dock.wanted.connect(partial(self.ask_for, name))
        dock.dismissed.connect(partial(self._close, name))
        dock.topLevelChanged.connect(self._apply)

    # Layouts.

    def switch(
        self, key: str, default: DockLayout, editor: QObject | None, start: QByteArray | None = None
    ) -> None:
        """Changes to the layout of this key, which is first `start` or else the default."""
        self._asked = self._asked_by_editor.setdefault(editor or self, {})
        if key == self._key:
            return
        self._keep_state()
        self._key, self._default = key, default
        known = self._by_key.get(key)
        self._choices = self._by_key[key] = known or _Choices(sorted(default.closed))
        state = as_state(known.state) if known else start
        self._place()
        if state and self._window.restoreState(state) and not known:
            hidden = (name for name, dock in self._docks.items() if dock.isHidden())
            self._choices.closed = sorted(default.closed.union(hidden))

    def reset(self) -> None:
        self._choices = self._by_key[self._key] = _Choices(sorted(self._default.closed))
        self._asked.clear()
        self._only = None
        self._place()
        self._apply()

    def load(self, stored: Mapping[str, object]) -> None:
        self._by_key = {key: read for key in stored if (read := _Choices.read(stored[key]))}

    def dump(self) -> dict[str, object]:
        self._keep_state()
        return {key: asdict(choices) for key, choices in self._by_key.items()}

    def _keep_state(self) -> None:
        self._choices.state = as_text(self._window.saveState())

    def _place(self) -> None:
        window, layout = self._window, self._default
        for dock in self._docks.values():
            with QSignalBlocker(dock):
                dock.setFloating(False)
            dock.fold(False)
            window.removeDockWidget(dock)
        widths = layout.left_width, layout.right_width, 0
        sides = layout.left, layout.right, layout.bottom
        for area, stacks, width in zip(_AREAS, sides, widths, strict=True):
            for stack in stacks:
                first, *others = (self._docks[name] for name in stack if name in self._docks)
                window.addDockWidget(area, first)
                if width:
                    window.resizeDocks([first], [width], Qt.Orientation.Horizontal)
                for dock in others:
                    window.tabifyDockWidget(first, dock)
        self._is_bottom_open = False

    # Which docks show.

    @property
    def hides_all(self) -> bool:
        return self._only is not None

    def set_content(self, names: Collection[str]) -> None:
        """Takes the names of the docks that have something to say."""
        self._with_content = names
        self._apply()

    def ask_for(self, name: str) -> None:
        """Brings a dock to the front, for as long as this editor is there."""
        if self._only is not None:
            self._only.add(name)
        self._raise(name)

    def suggest(self, name: str) -> None:
        """Brings a dock to the front once in an editor, unless the user does not want it."""
        is_unwanted = name in self._choices.closed and name not in self._default.closed
        if name not in self._asked and not is_unwanted:
            self._raise(name)

    def withdraw(self, name: str) -> None:
        """Ends a request for a dock, whose cause is gone."""
        if self._asked.get(name):
            self._asked[name] = False
            self._apply()

    def open(self, name: str) -> None:
        self._choices.closed = [other for other in self._choices.closed if other != name]
        self.ask_for(name)

    def toggle(self, name: str) -> None:
        (self.open if self._docks[name].isHidden() else self._close)(name)

    def toggle_all(self) -> None:
        self._only = None if self.hides_all else set()
        self._apply()

    def toggle_fold(self) -> None:
        self._choices.is_folded = not self._docks["timeline"].is_folded
        if self._choices.is_folded:
            for dock in self._window.tabifiedDockWidgets(self._docks["timeline"]):
                self._close(dock.objectName())
        self._apply()

    def _raise(self, name: str) -> None:
        self._asked[name] = True
        self._apply()
        self._docks[name].raise_()

    def _close(self, name: str) -> None:
        self._choices.closed = sorted({*self._choices.closed, name})
        self._asked[name] = False
        self._apply()

    def _shows(self, name: str) -> bool:
        if self._only is not None and name not in self._only:
            return False
        is_open = name not in self._choices.closed
        return self._asked.get(name, False) or (is_open and name in self._with_content)

    def _apply(self) -> None:
        flipped = [name for name, d in self._docks.items() if d.isHidden() == self._shows(name)]
        for name in flipped:
            self._docks[name].setHidden(not self._shows(name))
        layout = self._default
        for first, *others in (*layout.left, *layout.right, *layout.bottom):
            if first in flipped and not any(map(self._asked.get, others)):
                self._docks[first].raise_()
        timeline, choice = self._docks["timeline"], self._choices.is_folded
        is_alone = not timeline.isFloating() and self._column_of(timeline) == [timeline]
        timeline.fold(is_alone and (not self._asked.get("timeline") if choice is None else choice))
        self._size_bottom()
        self._fitting.start()
        if flipped:
            self.changed.emit()

    # Sizes.

    def _shown_in(self, area: Qt.DockWidgetArea) -> list[Dock]:
        docked = (d for d in self._docks.values() if not (d.isHidden() or d.isFloating()))
        return [dock for dock in docked if self._window.dockWidgetArea(dock) == area]

    def _column_of(self, dock: Dock) -> list[Dock]:
        return self._shown_in(self._window.dockWidgetArea(dock))

    def _size_bottom(self) -> None:
        """Gives the bottom docks their height as they open. Qt would keep that of a fold."""
        docks = [d for d in self._shown_in(_Area.BottomDockWidgetArea) if not d.is_folded]
        if docks and not self._is_bottom_open:
            usual = round(self._window.height() * _BOTTOM_SHARE)
            height = self._choices.heights.get("bottom", usual)
            self._window.resizeDocks(docks[:1], [height], Qt.Orientation.Vertical)
        self._is_bottom_open = bool(docks)

    def _fit(self) -> None:
        """Gives the height that Toolbox and Properties do not need to the dock below."""
        for name, share in _MOST_OF_COLUMN.items():
            dock = self._docks[name]
            column = [each for each in self._column_of(dock) if each.is_in_front]
            if len(column) != 2 or dock not in column or column[0].x() != column[1].x():
                continue
            [other] = (each for each in column if each is not dock)
            # A click in the other dock may change the selection, and must not move that dock.
            if not other.underMouse():
                room = dock.height() + other.height()
                fitting = min(dock.content_height(), round(room * share))
                # A height that was set by dragging may be from a taller window.
                most = room - other.minimumSizeHint().height()
                height = max(1, min(self._choices.heights.get(name, fitting), most))
                if height != dock.height():
                    tabs = self._tab_height(other)
                    self._window.resizeDocks(
                        [dock, other], [height, room - height + tabs], Qt.Orientation.Vertical
                    )

    def _tab_height(self, dock: Dock) -> int:
        """Returns the height of the tabs below a dock, which Qt counts as the dock's."""
        bars = (bar for bar in self._window.children() if isinstance(bar, QTabBar))
        below = dock.geometry().bottomLeft() + QPoint(1, 2)
        return sum(b.height() for b in bars if b.isVisible() and b.geometry().contains(below))

    def _heights(self) -> dict[str, int]:
        heights = {name: self._docks[name].height() for name in _MOST_OF_COLUMN}
        for dock in self._shown_in(_Area.BottomDockWidgetArea):
            if dock.is_in_front:
                heights["bottom"] = dock.height() + self._tab_height(dock)
        return heights

    def eventFilter(self, watched: QObject, event: QEvent, /) -> bool:
        """Follows the window's size, and notes the heights that a drag of a separator sets."""
        match event.type():
            case QEvent.Type.Resize:
                self._fitting.start()
            case QEvent.Type.MouseButtonPress:
                self._heights_at_press = self._heights()
            case QEvent.Type.MouseButtonRelease:
                before, self._heights_at_press = self._heights_at_press, {}
                now = self._heights().items()
                self._choices.heights |= {k: v for k, v in now if before.get(k, v) != v}
                self._fitting.start()
        return False
