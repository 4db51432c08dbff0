"""Maps the names in a list to the files of levels and slides, and back."""

import os
import unicodedata
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from hre_studio import formats
from hre_studio.circuit.model.format import SUFFIX
from hre_studio.core.grouping import group_pairs
from hre_studio.core.problems import Refusal
from hre_studio.study.lists.level_list import LEVEL, Entry

BESIDE_THE_LIST = Path("assets", "levels", "differentComplexityLevels")
SLIDE_FOLDERS = {"info": "infoPanel", "text": "infoPanel", "special": "special"}
"""The folder of each type of slide. They lie beside the levels folder."""
SPECIAL_FOLDERS = "pause", "retut"


def levels_folder(list_path: Path, named: Path | None = None) -> Path:
    return list_path.parent / BESIDE_THE_LIST if named is None else named


def slides_root(levels: Path) -> Path | None:
    """Returns the slides' parent folder, or None if `levels` is not laid out for the game."""
    return levels.parent if levels.name == BESIDE_THE_LIST.name else None


def level_name(file: Path, folder: Path) -> str:
    """Returns what a list calls this file."""
    if not is_circuit_name(file.name):
        raise Refusal(f"{file.name} is no circuit level, and a list plays only those.")
    if name := _below(file, folder):
        return name
    raise Refusal(
        f"{file.name} lies outside the list's levels folder, {folder}. "
        "Move it there, or choose another folder."
    )


def slide_name(file: Path, root: Path) -> tuple[str, str]:
    """Returns the type and the name that a list gives this slide's file."""
    for type_, folder in SLIDE_FOLDERS.items():
        if name := _below(file, root / folder):
            return type_, name
    raise Refusal(
        f"{file.name} lies outside the slides' folders. "
        f"Move it into infoPanel, special/pause or special/retut, in {root}."
    )


def named_files(leaves: Iterable[Entry], levels: Path | None) -> Iterator[Path]:
    """Yields the file that each names, and its folder, which the suggestions depend on."""
    folders = {LEVEL: levels} if levels else {}
    if levels and (root := slides_root(levels)):
        folders |= {type_: root / name for type_, name in SLIDE_FOLDERS.items()}
    for file in (folders[leaf.type] / leaf.name for leaf in leaves if leaf.type in folders):
        yield from (file, file.parent)


def _below(file: Path, folder: Path) -> str | None:
    # Links stay as they are where possible: the folder may link to levels that lie elsewhere.
    for spelt in (os.path.abspath, os.path.realpath):
        path, base = Path(spelt(file)), Path(spelt(folder))
        if base in path.parents:
            return path.relative_to(base).as_posix()
    return None


def is_circuit_name(name: str) -> bool:
    """Tells whether the name has no extension that the studio knows as another format."""
    return formats.by_name(Path(name)) in (formats.CIRCUIT, None)


def leaves_folder(name: str) -> bool:
    if PureWindowsPath(name).root:  # Takes either slash, with or without a drive.
        return True
    depth = 0
    for step in name.split("/"):
        depth += -1 if step == ".." else step not in ("", ".")
        if depth < 0:
            return True
    return False


class FileFinder:
    """Looks names up in the folders' listings, so that case counts on every file system."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def file(self, name: str) -> Path | None:
        """Returns the file with exactly this name."""
        return path if (path := self._path(name)) and _is_file(path) else None

    def respelt(self, name: str) -> str | None:
        """Finds the one level that differs only in case, slashes, spaces, escapes or .txt."""
        paths = [self.folder]
        for step in filter(None, name.replace("\\", "/").split("/")):
            key = loose_name(step)
            paths = [path / real for path in paths for real in self._listing(path).get(key, ())]
        names = [path.relative_to(self.folder).as_posix() for path in paths if _is_file(path)]
        same_extension = [real for real in names if _has_suffix(real) == _has_suffix(name)]
        candidates = same_extension or names
        return candidates[0] if len(candidates) == 1 and is_circuit_name(candidates[0]) else None

    def similar(self, name: str, taken: Container[str]) -> str | None:
        """Returns a neighbour with nearly this name that the list does not use yet."""
        start, slash, typed = name.rpartition("/")
        if not (parent := self._path(start)):
            return None
        neighbours = (real for alike in self._listing(parent).values() for real in alike)
        free = (real for real in neighbours if start + slash + real not in taken)
        close = get_close_matches(typed, list(filter(is_circuit_name, free)), cutoff=0.8)
        return next((start + slash + real for real in close if _is_file(parent / real)), None)

    def _path(self, name: str) -> Path | None:
        if leaves_folder(name):
            return None
        path = self.folder
        for step in name.split("/"):
            if step in ("", ".", "..") and self._listing(path):
                path = path.parent if step == ".." else path
            elif step in self._listing(path).get(loose_name(step), ()):
                path /= step
            else:
                return None
        return path

    def _listing(self, path: Path) -> dict[str, list[str]]:
        if path not in self._listings:
            names = []
            with suppress(OSError):
                names = sorted(child.name for child in path.iterdir())
            self._listings[path] = group_pairs((loose_name(name), name) for name in names)
        return self._listings[path]


def loose_name(step: str) -> str:
    """The same for names that differ only in case, outer spaces, escapes or .txt."""
    return unicodedata.normalize("NFC", unquote(step)).strip().casefold().removesuffix(SUFFIX)


def _has_suffix(name: str) -> bool:
    return name.strip().lower().endswith(SUFFIX)


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises where access is denied)
