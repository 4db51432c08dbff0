"""The editor of a pack."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from pathlib import Path

from hre_studio import formats
from hre_studio.core.fields import PropertySheet
from hre_studio.core.files import read_regular
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.model import format as level_format
from hre_studio.grid.packs import edits, rules
from hre_studio.grid.packs.game import Game, game_of, grid_files_in
from hre_studio.grid.packs.pack import Pack
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.editor.tree_editor import TreeEditor
from hre_studio.ui.grid.pack import properties
from hre_studio.ui.grid.pack.parts_panel import PartsPanel
from hre_studio.ui.grid.pack.placed import PlacedPack
from hre_studio.ui.grid.pack.tree import PackKey, PackTree, title_in
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.commands import Handlers
from hre_studio.ui.widgets.error_text import cause_of

_GRIDS = f"Grid levels ({formats.GRID.patterns})"


class PackEditor(TreeEditor[PlacedPack, PackKey]):
    """Edits the chapters and levels of a pack in a tree."""

    panel: PartsPanel
    surface: PackTree
    no_tools = "Drag levels from the Levels dock into a chapter, or use the Pack menu."
    menu_commands = (
        *("pack-open-level", "pack-choose-file", None, "pack-add-levels", "pack-add-chapter", None),
        *("pack-move-up", "pack-move-down", "delete", None, "playtest"),
    )

    def __init__(self, document: Document[PlacedPack], services: Services) -> None:
        super().__init__(document, services, tree := PackTree(services.look))
        self._read = Game(self.pack, self.level.folder, {}, {})
        """The levels' files, as they were last read."""
        self._named: object = None
        self._reading = Latest(services.analyses, until=self.closed)
        self.panel = PartsPanel(services.look)
        self.panel.chosen.connect(lambda id_: self.select([id_]))
        tree.itemActivated.connect(self._open_levels)
        self._watcher.changed.connect(self._read_levels)

    @property
    def pack(self) -> Pack:
        return self.level.pack

    @property
    def game(self) -> Game:
        """The pack as it is now, with those of its levels that have been read."""
        read = self._read.levels
        levels = {e.id: replace(read[e.id], entry=e) for e in self.pack.entries if e.id in read}
        return replace(self._read, pack=self.pack, levels=levels)

    def draw(self) -> None:
        if self._named != (named := {(e.id, self.level.folder, e.file) for e in self.pack.entries}):
            self._named = named
            self._read_levels()
        self.surface.show_pack(game := self.game, self._severities)
        self.panel.show_game(game)

    def contains(self, key: Hashable) -> bool:
        return key in range(len(self.pack.chapters)) or any(e.id == key for e in self.pack.entries)

    def landmarks(self) -> dict[Hashable, str]:
        game, pack = self.game, self.pack
        names: dict[Hashable, str] = {i: pack.chapter_title(i) for i in range(len(pack.chapters))}
        return names | {entry.id: title_in(game, entry) for entry in pack.entries}

    def idle_hint(self) -> str:
        return "Drag levels and chapters to order them. Esc shows the pack's own properties."

    def properties(self) -> PropertySheet[PlacedPack]:
        if ids := self._ids():
            return properties.level_properties(self.game, list(map(self.pack.entry, ids)))
        if chapters := self._chapters():
            return properties.chapter_properties(self.pack, chapters[0])
        return properties.pack_properties(self.pack)

    def handlers(self) -> Handlers:
        handlers: Handlers = {
            "pack-add-chapter": self._add_chapter,
            "pack-add-levels": self._ask_for_levels,
            "select-all": lambda: self.select([entry.id for entry in self.pack.entries]),
        }
        if self._keys():
            handlers["delete"] = self._remove
            handlers["pack-move-up"] = lambda: self._shift(-1)
            handlers["pack-move-down"] = lambda: self._shift(1)
        if len(self._ids()) == 1:
            handlers["pack-open-level"] = self._open_levels
            handlers["pack-choose-file"] = self._choose_file
        return handlers

    def follow_rename(self, old: Path, new: Path) -> None:
        before, after = (edits.relative_name(file, self.level.folder) for file in (old, new))
        if entry := next((entry for entry in self.pack.entries if entry.file == before), None):
            self._edit("Follow renamed file", edits.set_file, entry.id, after, entry.puzzle)

    def _keys(self) -> list[PackKey]:
        return [*self._chapters(), *self._ids()]

    def _ids(self) -> list[str]:
        return [entry.id for entry in self.pack.entries if entry.id in self.selection]

    def _chapters(self) -> list[int]:
        return [index for index in range(len(self.pack.chapters)) if index in self.selection]

    def _last_selected(self) -> PackKey | None:
        return next(reversed(self._keys()), None)

    def _named_files(self) -> list[Path]:
        return [self.level.folder / entry.file for entry in self.pack.entries]

    def _read_levels(self) -> None:
        placed = self.level
        self._reading.submit(lambda check: game_of(*placed, check), self._show_levels)

    def _show_levels(self, game: Game) -> None:
        self._read = game
        self.redraw()
        self.refreshed.emit()

    def _edit(
        self,
        label: str,
        edit: Callable[..., Pack],
        *arguments: object,
        selection: Collection[Hashable] | None = None,
    ) -> None:
        placed = self.level
        self.perform(lambda: Edit(label, placed.edited(lambda p: edit(p, *arguments)), selection))

    def _place(self, at: PackKey | None, is_after: bool) -> tuple[int, int]:
        """Returns the chapter and the index in it that a row stands for. No row is the end."""
        if isinstance(at, str):
            chapter, index = self.pack.place_of(at)
            return chapter, index + is_after
        chapters = self.pack.chapters
        chapter = max(len(chapters) - 1, 0) if at is None else at
        return chapter, len(chapters[chapter].levels) if chapters else 0

    def _add_chapter(self) -> None:
        at = self._place(self._last_selected(), True)[0] + bool(self.pack.chapters)
        self._edit("Add chapter", edits.add_chapter, "", at, selection=[at])

    def _remove(self) -> None:
        def without(pack: Pack) -> Pack:
            for index in reversed(self._chapters()):
                pack = edits.remove_chapter(pack, index)
            return edits.remove_levels(pack, self._ids())

        self._edit("Remove", without, selection=())

    def _move_selection(self, at: PackKey, is_after: bool) -> None:
        chapter, index = self._place(at, is_after)
        if chapters := self._chapters():
            before = chapter + (is_after or not isinstance(at, int))
            self._move_chapter(chapters[0], before)
        elif ids := self._ids():
            self._move_levels(ids, chapter, 0 if isinstance(at, int) else index)

    def _move_chapter(self, index: int, before: int) -> None:
        moved = [before - (index < before)]
        self._edit("Move chapter", edits.move_chapter, index, before, selection=moved)

    def _move_levels(self, ids: Sequence[str], chapter: int, before: int) -> None:
        self._edit(f"Move {counted(len(ids), 'level')}", edits.move_levels, ids, chapter, before)

    def _shift(self, by: int) -> None:
        chapters, ids = self.pack.chapters, self._ids()
        if chosen := self._chapters():
            if 0 <= chosen[0] + by < len(chapters):
                self._move_chapter(chosen[0], chosen[0] + by + (by > 0))
            return
        chapter, index = self.pack.place_of(ids[0 if by < 0 else -1])
        if 0 <= index + by < len(chapters[chapter].levels):
            self._move_levels(ids, chapter, index + by + (by > 0))
        elif 0 <= chapter + by < len(chapters):
            self._move_levels(ids, chapter + by, len(chapters[chapter - 1].levels) * (by < 0))

    def _ask_for_levels(self) -> None:
        if files := dialogs.pick_files(self.surface, "Add Levels", self._usual_folder(), _GRIDS):
            self._drop_files(self._last_selected(), True, files)

    def _usual_folder(self) -> Path:
        is_placed = self.document.path or self.pack.entries
        return self.level.folder if is_placed else self.services.usual_folder(None)

    def _drop_files(self, at: PackKey | None, is_after: bool, files: Sequence[Path]) -> None:
        def make() -> Edit[PlacedPack]:
            puzzles = self.services.files.wait_for(lambda _: _fingerprints(files))
            pack, folder = self.level
            if not (self.document.path or pack.entries):  # Keeps an untitled pack's names short.
                folder = next(iter(puzzles)).parent
            named = {edits.relative_name(file, folder): puzzle for file, puzzle in puzzles.items()}
            added = edits.add_levels(pack, named, *self._place(at, is_after))
            ids = [entry.id for entry in added.entries if entry.file in named]
            return Edit(f"Add {counted(len(ids), 'level')}", PlacedPack(added, folder), ids)

        self.perform(make)

    def _choose_file(self) -> None:
        [id_] = self._ids()

        def with_file(pack: Pack, chosen: Path) -> Pack:
            [puzzle] = self.services.files.wait_for(lambda _: _fingerprints([chosen])).values()
            return edits.set_file(pack, id_, edits.relative_name(chosen, self.level.folder), puzzle)

        if files := dialogs.pick_files(self.surface, "Level's File", self._usual_folder(), _GRIDS):
            self._edit("Choose file", with_file, files[0])

    def _open_levels(self) -> None:
        if len(ids := self._ids()) == 1:
            found, named = self._read.levels.get(ids[0]), self.pack.entry(ids[0]).file
            self.open_wanted.emit(found.path if found else self.level.folder / named)


def _fingerprints(paths: Sequence[Path]) -> dict[Path, str]:
    """Reads grid levels, and those in folders. Raises `Refusal` if one is none."""
    puzzles = {}
    for path in paths:
        try:
            if not path.is_dir() and formats.of_named(path) is not formats.GRID:
                raise Refusal(f"{path.name} is no grid level. To open it, use File > Open.")
            for file in grid_files_in(path) if path.is_dir() else [path]:
                puzzles[file] = rules.fingerprint(level_format.from_bytes(read_regular(file)))
        except (LevelError, OSError) as error:
            raise Refusal(f"{path.name} cannot be added. {cause_of(error)}") from None
    if not puzzles:
        raise Refusal("There is no grid level in that.")
    return puzzles
