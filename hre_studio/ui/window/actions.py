"""Makes a `QAction` for each command, with its menu entry and its shortcuts."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar

from hre_studio.ui.editor.base import ContextMenu, Editor
from hre_studio.ui.editor.kind import FileKind, Kinds
from hre_studio.ui.editor.services import Services
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import no_mnemonic
from hre_studio.ui.widgets.commands import Command, Menu
from hre_studio.ui.window.menus import RUN, SHARED, foreign_commands

_NATIVE = QKeySequence.SequenceFormat.NativeText


def plain(text: str) -> str:
    return text.replace("&", "").removesuffix("…")


def _keys(texts: str) -> list[QKeySequence]:
    return [QKeySequence(text) for text in texts.split("; ") if text]


class Actions(QObject):
    """Builds the menu bar, and keeps the actions' state, icons and shortcuts."""

    triggered = Signal(str)

    def __init__(self, window: QMainWindow, menus: Iterable[Menu], services: Services) -> None:
        super().__init__(window)
        self._look, self._settings = services.look, services.settings
        self.commands: dict[str, Command] = {}
        self.by_id: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self.top_menu: dict[str, str] = {}
        """The title of the top menu that each command is in."""
        self.menu_path: dict[str, str] = {}
        """The menus that lead to each command, as in `File > New`."""
        self._icons: dict[str, str] = {}
        for menu in menus:
            window.menuBar().addMenu(self._build(menu, [menu.title], window))
        self._enabled = set(self.by_id)
        self._checkable = [id_ for id_, command in self.commands.items() if command.checkable]
        window.addActions(list(self.by_id.values()))
        self._bind()
        self._paint_icons()
        self._look.changed.connect(self._paint_icons)

    def __getitem__(self, id_: str) -> QAction:
        return self.by_id[id_]

    def offer(self, enabled: Collection[str], checked: Collection[str]) -> None:
        """Follows every edit, so it spares Qt the hundreds of actions that stay as they are."""
        before, self._enabled = self._enabled, self.by_id.keys() & enabled
        for id_ in before ^ self._enabled:
            self.by_id[id_].setEnabled(id_ in enabled)
        for id_ in self._checkable:
            self.by_id[id_].setChecked(id_ in checked)

    def add_to(self, holder: QMenu | QToolBar, ids: Sequence[str | None]) -> None:
        """Adds the actions with these ids. None is a separator."""
        for id_ in ids:
            if id_:
                holder.addAction(self.by_id[id_])
            else:
                holder.addSeparator()

    def label_history(self, editor: Editor[Any] | None) -> None:
        """Names the steps that Undo and Redo would take."""
        history = editor.document.history if editor else None
        self["undo"].setText(f"&Undo {no_mnemonic(history.undoText()) if history else ''}")
        self["redo"].setText(f"&Redo {no_mnemonic(history.redoText()) if history else ''}")

    def show_context_menu(self, request: ContextMenu) -> None:
        enabled = {id_ for id_, action in self.by_id.items() if action.isEnabled()}
        self.add_to(request.menu, [id_ for id_ in request.commands if not id_ or id_ in enabled])
        if request.menu.isEmpty():
            request.menu.deleteLater()
        else:
            dialogs.pop_up(request.menu, request.position)

    def show_kind(self, kinds: Kinds, kind: FileKind[Any] | None) -> None:
        """Shows this kind's menu, and hides the menus and commands of all other kinds."""
        title, foreign = kind.menu.title if kind else "", foreign_commands(kinds, kind)
        for id_, action in self.by_id.items():
            if self.top_menu[id_] == RUN:
                action.setVisible(id_ not in foreign)
        entries = self.menus[RUN].actions()
        for menu in self.menus.values():
            if menu.menuAction() in entries:
                menu.menuAction().setVisible(not menu.isEmpty())
        for other in set(self.top_menu.values()).difference(SHARED):
            self.menus[other].menuAction().setVisible(other == title)

    def set_icon(self, id_: str, icon: str) -> None:
        if self._icons.get(id_) != icon:
            self._icons[id_] = icon
            self.by_id[id_].setIcon(self._look.icon(icon))

    def keys_of(self, id_: str) -> str:
        return ",  ".join(keys.toString(_NATIVE) for keys in self.by_id[id_].shortcuts())

    def can_conflict(self, first: str, second: str) -> bool:
        """Tells whether two commands can be enabled together. Those of two kinds cannot."""
        return len({self.top_menu[first], self.top_menu[second]}.difference(SHARED)) < 2

    def rebind(self, changed: dict[str, list[QKeySequence]]) -> None:
        texts = {id_: QKeySequence.listToString(keys) for id_, keys in changed.items()}
        self._settings.update(shortcuts=self._rebound() | texts)
        self._bind()

    def reset_shortcuts(self) -> None:
        self._settings.update(shortcuts={})
        self._bind()

    def _paint_icons(self) -> None:
        for id_, icon in self._icons.items():
            self.by_id[id_].setIcon(self._look.icon(icon))

    def _rebound(self) -> dict[str, str]:
        stored: dict[str, object] = self._settings.get("shortcuts", {})
        return {id_: keys for id_, keys in stored.items() if isinstance(keys, str)}

    def _bind(self) -> None:
        """Sets the shortcuts. A default yields to a key of the user's, or Qt obeys neither."""
        chosen = {id_: _keys(text) for id_, text in self._rebound().items() if id_ in self.commands}
        for id_, command in self.commands.items():
            taken = [
                key for other in chosen if self.can_conflict(id_, other) for key in chosen[other]
            ]
            defaults = [key for key in _keys(command.default_keys()) if key not in taken]
            action = self.by_id[id_]
            action.setShortcuts(chosen.get(id_, defaults))
            keys = action.shortcut().toString(_NATIVE)
            action.setToolTip(plain(command.text) + (f" ({keys})" if keys else ""))

    def _build(self, menu: Menu, titles: Sequence[str], window: QMainWindow) -> QMenu:
        self.menus[menu.title] = built = QMenu(menu.title, window)
        for entry in menu.entries:
            if entry is None:
                built.addSeparator()
            elif isinstance(entry, Menu):
                built.addMenu(self._build(entry, [*titles, entry.title], window))
            else:
                action = QAction(entry.text, self, checkable=entry.checkable)
                action.triggered.connect(partial(self._trigger, entry.id))
                self.commands[entry.id], self.by_id[entry.id] = entry, action
                self.top_menu[entry.id] = titles[0]
                self.menu_path[entry.id] = " > ".join(map(plain, titles))
                if entry.icon:
                    self._icons[entry.id] = entry.icon
                built.addAction(action)
        return built

    def _trigger(self, id_: str, _checked: bool = False) -> None:
        self.triggered.emit(id_)
