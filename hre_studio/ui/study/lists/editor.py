"""The editor of a level list."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from hre_studio.core.fields import PropertySheet
from hre_studio.core.problems import Problem, Refusal
from hre_studio.core.wording import counted
from hre_studio.study.lists import edits, folder, selection, twins
from hre_studio.study.lists.level_list import (
    LEVEL,
    TUTORIALS,
    Entry,
    EntryKey,
    Key,
    LevelList,
    Pool,
    PoolKey,
    VariantKey,
)
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.play_options import PlayOptions
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.editor.tree_editor import TreeEditor
from hre_studio.ui.study.lists import properties
from hre_studio.ui.study.lists.courses import courses_of
from hre_studio.ui.study.lists.draw_panel import DrawPanel
from hre_studio.ui.study.lists.settings import chosen_folder, store_chosen_folder
from hre_studio.ui.study.lists.tree import ListTree
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import framed, row
from hre_studio.ui.widgets.commands import Handlers

_KEYS = (PoolKey, EntryKey, VariantKey)


class ListEditor(TreeEditor[LevelList, Key]):
    """Edits the pools and entries of a level list in a tree."""

    check_options: Path | None
    """The levels folder that the user has chosen."""
    panel: DrawPanel
    surface: ListTree
    no_tools = "Drag levels from the Levels dock into a pool, or use the List menu."
    menu_commands = (
        *("add-levels", "add-slide", "add-pool", "counterbalance", None),
        *("cut", "copy", "paste", "duplicate", None),
        *("move-up", "move-down", "delete", None, "playtest"),
    )

    def __init__(self, document: Document[LevelList], services: Services) -> None:
        super().__init__(document, services, ListTree(services.look))
        self.panel = DrawPanel(services.look, self._play, self.say)
        self.check_options = chosen_folder(services.settings, document.path)
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.filter.textChanged.connect(self._filter)
        self.header = framed(row(self.filter, margin=4), "header")
        self.refreshed.connect(self._show_draw)
        document.moved.connect(self._folder_changed)
        self._show_draw()

    def draw(self) -> None:
        self.surface.show_list(self.level, self._severities, self._matching())

    def contains(self, key: Hashable) -> bool:
        return isinstance(key, _KEYS) and bool(self.level.find(key))

    def landmarks(self) -> dict[Hashable, str]:
        names: dict[Hashable, str] = {pool.key: f"pool {pool.name}" for pool in self.level.pools}
        return names | {leaf.key: leaf.name for leaf in self.level.leaves()}

    def idle_hint(self) -> str:
        return "Drag entries to reorder them, and levels from the Levels dock to add them."

    def mark_problems(self, problems: Sequence[Problem]) -> None:
        is_new = problems != self._problems
        super().mark_problems(problems)
        if is_new:
            self._show_draw()

    def properties(self) -> PropertySheet[LevelList]:
        found = [self.level.find(key) for key in self._keys()]
        if len(found) == 1 and isinstance(found[0], Pool):
            return properties.pool_properties(found[0])
        if entries := [entry for entry in found if isinstance(entry, Entry)]:
            return properties.entry_properties(self.level, entries)
        where = self._folder() or f"{folder.BESIDE_THE_LIST} beside it, once it is saved"
        note = f"{counted(len(self.level.pools), 'pool')}. Its levels are looked for in {where}."
        return PropertySheet(
            "Level list",
            note=f"{note}\n\nList > Choose Levels Folder names another folder.".replace(
                "/", "/\u200b"
            ),
        )

    def handlers(self) -> Handlers:
        handlers: Handlers = {
            "add-pool": partial(self._edit, "Add pool", self._with_pool),
            "levels-folder": self._choose_folder,
            "playtest": self._play,
            "filter-list": self.filter.setFocus,
            "select-all": lambda: self.select(selection.entry_keys(self._matching())),
            "paste": lambda: self._edit("Paste", self._pasted),
        }
        if keys := self._keys():
            handlers |= {
                "delete": lambda: self._edit(
                    "Remove", lambda: (edits.remove(self.level, keys), [])
                ),
                "copy": self._copy,
                "cut": self._cut,
                "duplicate": lambda: self._edit(
                    "Duplicate", lambda: selection.duplicate(self.level, keys)
                ),
                "counterbalance": lambda: self._edit("Counterbalance twins", self._counterbalanced),
                "add-levels": self._ask_for_levels,
                "add-slide": self._ask_for_slides,
                "move-up": lambda: self._shift(-1),
                "move-down": lambda: self._shift(1),
            }
            for name in TUTORIALS:
                handlers[f"add-{name}-tutorial"] = partial(
                    self._edit,
                    "Add tutorial",
                    partial(self._inserted, keys[-1], True, [("tutorial", name)]),
                )
        return handlers

    def follow_rename(self, old: Path, new: Path) -> None:
        with suppress(Refusal):
            before, after = (folder.level_name(file, self._need_folder()) for file in (old, new))
            level = self.level
            for leaf in self.level.leaves():
                if leaf.is_level and leaf.name == before:
                    level = edits.set_name(level, leaf.key, after)
            self.perform(lambda: Edit("Follow renamed file", level))

    def _filter(self) -> None:
        self.draw()
        self.select(self.selection & self._matching())
        self._draw_marks()

    def _matching(self) -> set[Key]:
        """Returns the rows that the filter leaves: each match, with all in it and around it."""
        words, keys = self.filter.text(), set[Key]()
        for pool in self.level.pools:
            is_match = selection.matches(pool, words)
            for entry in pool.entries:
                parts = entry, *entry.variants
                if is_match or any(selection.matches(part, words) for part in parts):
                    keys |= {pool.key, *(part.key for part in parts)}
            keys |= {pool.key} if is_match else set()
        return keys

    def _copy(self) -> None:
        piece = selection.copy(self.level, self._keys())
        QGuiApplication.clipboard().setText(selection.to_text(piece))

    def _cut(self) -> None:
        self._copy()
        keys = self._keys()
        copied = [key for key in keys if isinstance(key, PoolKey)] or selection.entry_keys(keys)
        self._edit("Cut", lambda: (edits.remove(self.level, copied), []))

    def _pasted(self) -> tuple[LevelList, Sequence[Key]]:
        piece, level = selection.from_text(QGuiApplication.clipboard().text()), self.level
        at = next(reversed(self._keys()), None)
        if selection.holds_pools(piece):
            return selection.paste_pools(level, piece, at.pool + 1 if at else None)
        if at is None:
            level, [at] = self._with_pool()
        index = None if isinstance(at, PoolKey) else at.entry + 1
        return selection.paste_entries(level, piece, PoolKey(at.pool), index)

    def _counterbalanced(self) -> tuple[LevelList, Sequence[Key]]:
        level, keys = self.level, [pool.key for pool in self._pools()]
        finder = folder.FileFinder(self._need_folder())

        def work(_: object) -> LevelList:
            result = level
            for key in keys:
                result = twins.counterbalance(result, key, lambda name: bool(finder.file(name)))
            return result

        return self.services.files.wait_for(work), keys

    def _named_files(self) -> Iterable[Path]:
        return folder.named_files(self.level.leaves(), self._folder())

    def _keys(self) -> list[Key]:
        keys = (key for key in self.selection if isinstance(key, _KEYS) and self.level.find(key))
        return selection.in_order(keys)

    def _pools(self) -> list[Pool]:
        return [self.level.pools[at] for at in dict.fromkeys(key.pool for key in self._keys())]

    def _folder(self) -> Path | None:
        return (
            folder.levels_folder(self.document.path, self.check_options)
            if self.document.path
            else self.check_options
        )

    def _need_folder(self) -> Path:
        if not (levels := self._folder()):
            raise Refusal("Save the list first, or choose its levels folder in the List menu.")
        return levels

    def _show_draw(self) -> None:
        faulty = {key for p in self._problems if p.is_error for key in p.subjects}
        self.panel.show_pools(self._pools(), faulty)

    def _edit(self, label: str, make: Callable[[], tuple[LevelList, Sequence[Key]]]) -> None:
        self.perform(lambda: Edit(label, *make()))

    def _with_pool(self) -> tuple[LevelList, list[PoolKey]]:
        level = self.level
        return edits.add_pool(level, edits.fresh_pool_name(level)), [PoolKey(len(level.pools))]

    def _inserted(
        self, at: Key, is_after: bool, entries: Iterable[tuple[str, str]]
    ) -> tuple[LevelList, Sequence[Key]]:
        """Inserts entries at a row, each given by its type and name."""
        level = self.level if self.level.pools else self._with_pool()[0]
        index = None if isinstance(at, PoolKey) else at.entry + is_after
        return selection.insert(level, PoolKey(at.pool), index, entries)

    def _level_name(self, file: Path) -> str:
        if file.is_dir() or not folder.is_circuit_name(file.name):
            raise Refusal(f"{file.name} is no circuit level. To open it, use File > Open.")
        return folder.level_name(file, self._need_folder())

    def _drop_files(self, at: Key | None, is_after: bool, files: Sequence[Path]) -> None:
        if not isinstance(at, VariantKey):
            self._add_levels(at or PoolKey(0), is_after, files)
        elif len(files) == 1:
            self._edit(
                "Set variant",
                lambda: (edits.set_level(self.level, at, self._level_name(files[0])), [at]),
            )
        else:
            self.say("A variant is one level. Drop several on a pool or an entry to add them.")

    def _add_levels(self, at: Key, is_after: bool, files: Sequence[Path]) -> None:
        levels = ((LEVEL, self._level_name(file)) for file in files)
        self._edit(
            f"Add {counted(len(files), 'level')}", partial(self._inserted, at, is_after, levels)
        )

    def _ask_for_levels(self) -> None:
        if files := dialogs.pick_files(
            self.surface, "Add Levels", self._folder() or Path.cwd(), "All files (*)"
        ):
            self._add_levels(self._keys()[-1], True, files)

    def _ask_for_slides(self) -> None:
        levels, path = self._folder(), self.document.path
        root = (levels and folder.slides_root(levels)) or (
            path and folder.slides_root(folder.levels_folder(path))
        )
        if not root:
            self.say("Save the list first. Its slides lie in assets/levels beside it.")
            return
        usual = root / folder.SLIDE_FOLDERS["info"]
        start = next(place for place in (usual, *usual.absolute().parents) if place.is_dir())
        if files := dialogs.pick_files(self.surface, "Add Slide", start, "All files (*)"):
            label, at = f"Add {counted(len(files), 'slide')}", self._keys()[-1]
            self._edit(
                label, lambda: self._inserted(at, True, [folder.slide_name(f, root) for f in files])
            )

    def _move_selection(self, at: Key, is_after: bool) -> None:
        level, keys = self.level, self._keys()
        if len(keys) == 1 and isinstance(pool := keys[0], PoolKey):
            index = at.pool + (is_after or not isinstance(at, PoolKey))
            self._edit(
                "Move pool",
                lambda: (
                    edits.move_pool(level, pool, index),
                    [PoolKey(index - (index > pool.pool))],
                ),
            )
        elif selection.entry_keys(keys):
            index = 0 if isinstance(at, PoolKey) else at.entry + is_after
            self._edit("Move entries", lambda: selection.move(level, keys, PoolKey(at.pool), index))

    def _shift(self, by: int) -> None:
        key = self._keys()[0 if by < 0 else -1]
        neighbour = (
            PoolKey(key.pool + by)
            if isinstance(key, PoolKey)
            else EntryKey(key.pool, key.entry + by)
        )
        if self.level.find(neighbour):
            self._move_selection(neighbour, by > 0)

    def _choose_folder(self) -> None:
        start = self.check_options or (
            self.document.path.parent if self.document.path else Path.cwd()
        )
        if chosen := dialogs.pick_folder(self.surface, "Levels Folder", start):
            self.check_options = chosen
            self._folder_changed()
            self.recheck_wanted.emit()

    def _folder_changed(self) -> None:
        """Stores the chosen folder under the list's path, after either has changed."""
        if self.check_options and self.document.path:
            store_chosen_folder(self.services.settings, self.document.path, self.check_options)
        self.refreshed.emit()

    def _play(self) -> None:
        self.panel.seed_field.flush()
        level, names = self.level, tuple(pool.name for pool in self._pools())
        options = PlayOptions(seed=self.panel.seed, pool=names or None)
        try:
            levels = self._need_folder()
            courses = self.services.files.wait_for(lambda _: courses_of(level, levels, options))
        except Refusal as refusal:
            self.say(str(refusal))
            return
        if courses[0].fault:
            self.say(courses[0].fault)
        else:
            self.play_wanted.emit(tuple(courses))
