"""A study. It is the bytes of its files; groups, pools, slides and levels are views of those.

A file is named by its path below the conf folder, with `/`. `assets/` stands for the folder that
`assetPath` names.
"""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from urllib.parse import unquote

from hre_studio import formats
from hre_studio.circuit.model import format as level_format
from hre_studio.circuit.model.level import Level
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import quoted
from hre_studio.study.config.settings import DEFAULT_ASSET_PATH, STUDY_SETTINGS
from hre_studio.study.config.views import (
    Gamerule,
    Json,
    StudyGroup,
    StudyPhase,
    object_in,
    texts_in,
)
from hre_studio.study.json_cst.file import JsonFile
from hre_studio.study.json_cst.paths import plain
from hre_studio.study.lists.folder import BESIDE_THE_LIST, SLIDE_FOLDERS, leaves_folder
from hre_studio.study.lists.level_list import LEVEL, LevelList, Pool
from hre_studio.study.slides.slide import Slide

CONFIG, LIST, ASSETS = formats.CONFIG_NAME, formats.LIST_NAME, "assets/"
FOLDERS = {
    LEVEL: f"{BESIDE_THE_LIST.as_posix()}/",
    **{type_: f"{ASSETS}levels/{name}/" for type_, name in SLIDE_FOLDERS.items()},
}
"""Where the files of each type of entry lie."""


def file_of(type_: str, name: str) -> str | None:
    """The file that an entry of a pool stands for, whether or not it exists."""
    if type_ not in FOLDERS or not name or name.endswith("/"):
        return None
    return posixpath.normpath(FOLDERS[type_] + name)


def file_at(address: str) -> str | None:
    """The file that the server sends for an address below /assets/. None for any other."""
    path = unquote(address.partition("#")[0].partition("?")[0])
    path = posixpath.normpath(path).removeprefix("/")  # The game's pages all lie at the root.
    return path if f"{path}/".startswith(ASSETS) else None


def is_file_name(name: str) -> bool:
    """Whether a study can have a file of this name."""
    is_plain = posixpath.normpath(name) == name and not leaves_folder(name.replace("\\", "/"))
    return name in (CONFIG, LIST) or (name.startswith(ASSETS) and is_plain and "\0" not in name)


@dataclass(frozen=True)
class Study:
    """ReverSim's conf folder as one frozen value. It may be faulty in any way."""

    files: Mapping[str, bytes] = field(default_factory=dict, hash=False, repr=False)
    """Both JSON files, and all levels, slides and web pages. Never change it in place."""
    other_files: frozenset[str] = frozenset()
    """The assets that are known only by name, such as pictures."""
    removed: frozenset[str] = field(default=frozenset(), compare=False)
    """The files that edits have removed or renamed, which a save may therefore delete."""

    def with_files(self, changes: Mapping[str, bytes | None]) -> "Study":
        """The study with these files added or replaced, and without those given as None."""
        if all(self.files.get(name) == data for name, data in changes.items()):
            return self
        files = {name: data for name, data in {**self.files, **changes}.items() if data is not None}
        gone = {name for name, data in changes.items() if data is None}
        return replace(self, files=files, removed=self.removed | gone)

    def has(self, file: str | None) -> bool:
        return file in self.files or file in self.other_files

    @cached_property
    def config(self) -> JsonFile | LevelError:
        """gameConfig.json as a tree, or why it cannot be read."""
        return _parsed(JsonFile, self.files.get(CONFIG, b"{}\n"))

    @cached_property
    def list_or_error(self) -> JsonFile | LevelError:
        return _parsed(LevelList, self.files.get(LIST, b"{}\n"))

    @cached_property
    def json(self) -> Json:
        """gameConfig.json as plain values. It is empty if the file cannot be read."""
        return plain(self.config.json) if isinstance(self.config, JsonFile) else {}

    @property
    def level_list(self) -> LevelList:
        """levelList.json. It is empty if the file is missing or cannot be read."""
        return self.list_or_error if isinstance(self.list_or_error, LevelList) else LevelList()

    def setting(self, key: str) -> object:
        """One of `STUDY_SETTINGS`, such as author."""
        return STUDY_SETTINGS[key].read(self.json)

    @property
    def languages(self) -> tuple[str, ...]:
        """The codes, of which the first is the default. Without any, English."""
        return tuple(dict.fromkeys(filter(None, texts_in(self.json, "languages")))) or ("en",)

    @property
    def asset_path(self) -> str | None:
        """`assetPath`, from the folder above the study. None if the game cannot use it."""
        value = self.json.get("assetPath", DEFAULT_ASSET_PATH)
        if not isinstance(value, str) or leaves_folder(value.replace("\\", "/")):
            return None
        return posixpath.normpath(value) if value.isprintable() else None

    @cached_property
    def gamerules(self) -> dict[str, Gamerule]:
        all_ = object_in(self.json, "gamerules")
        return {name: Gamerule(name, object_in(all_, name)) for name in all_}

    @cached_property
    def groups(self) -> dict[str, StudyGroup]:
        """By name, in the file's order."""
        all_, groups = object_in(self.json, "groups"), {}
        for name in all_:
            json = object_in(all_, name)
            rules = self.gamerules.get(c) if isinstance(c := json.get("config"), str) else None
            groups[name] = StudyGroup(name, json, rules or Gamerule("", {}))
        return groups

    @cached_property
    def pools(self) -> dict[str, Pool]:
        """By name, in the file's order."""
        return {pool.name: pool for pool in self.level_list.pools}

    def pools_of(self, phase: StudyPhase) -> list[Pool]:
        """Those that the phase draws, in order. Raises `Refusal` if the list lacks one."""
        if unknown := [name for name in phase.pools if name not in self.pools]:
            raise Refusal(f"There is no pool {quoted(unknown[0])}.")
        return [self.pools[name] for name in phase.pools]

    def names(self, type_: str) -> list[str]:
        """The names that an entry of this type can have: level, info or special."""
        folder = FOLDERS[type_]
        return sorted(name.removeprefix(folder) for name in self.files if name.startswith(folder))

    def level(self, name: str) -> Level | None:
        """The level of this name, if its file exists and can be read."""
        data = self.files.get(file_of(LEVEL, name) or "")
        return None if data is None else _level(data)

    def slide(self, type_: str, name: str) -> Slide | None:
        """The slide of this type and name, if its file exists and is UTF-8."""
        data = self.files.get(file_of(type_, name) or "")
        try:
            return None if data is None else Slide.from_bytes(data)
        except LevelError:
            return None

    def page(self, address: str) -> str | None:
        """The HTML at an address below /assets/, such as a consent text."""
        data = self.files.get(file_at(address) or "")
        return None if data is None else data.decode("utf-8-sig", "replace")


@lru_cache(maxsize=16)
def _parsed(type_: type[JsonFile], data: bytes) -> JsonFile | LevelError:
    try:
        return type_.from_bytes(data)
    except LevelError as error:
        return error


@lru_cache(maxsize=2000)
def _level(data: bytes) -> Level | None:
    """Keeps each level with its checks and metrics, since few edits of a study change one."""
    try:
        return level_format.from_bytes(data)
    except LevelError:
        return None
