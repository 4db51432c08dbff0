"""Edits of a study's levels, slides and web pages, which a save turns into files.

A level or slide is named as in a pool: by its type (level, info or special) and its name.
"""

import posixpath
import re
from collections.abc import Callable

from hre_studio.circuit.model import format as level_format
from hre_studio.circuit.model.level import Level
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import fresh_name, quoted
from hre_studio.study.config.study import FOLDERS, Study, file_at, file_of, is_file_name
from hre_studio.study.editing.rewriting import edit_list, pool_blocks, with_value
from hre_studio.study.lists import edits
from hre_studio.study.lists.folder import SPECIAL_FOLDERS, is_circuit_name
from hre_studio.study.lists.level_list import LEVEL, Entry, EntryKey
from hre_studio.study.lists.names import name_fault
from hre_studio.study.slides.slide import Slide

_UNUSABLE = re.compile(r'[#?\\<>:"|*\x00-\x1f\ud800-\udfff]|%(?=[0-9A-Fa-f]{2})')
"""In an address, or on Windows."""
_LONGEST_STEP = 200


def add_file(study: Study, type_: str, name: str, data: bytes) -> Study:
    """Adds a level or slide. `fresh_file_name` finds a name, and `pools.add_to_pool` shows it."""
    return study.with_files({_free_file(study, type_, name): data})


def copy_in(study: Study, type_: str, name: str, data: bytes) -> tuple[Study, str]:
    """Adds a file from elsewhere, and says which name it got: this one if possible.

    If the study already has these bytes under that name, nothing is added.
    """
    if study.files.get(FOLDERS[type_] + name) == data:
        return study, name
    names = study.names(type_)
    name = _first_free(name, [n for n in names if study.files[FOLDERS[type_] + n] != data])
    known = next((n for n in names if n.casefold() == name.casefold()), None)
    return (study, known) if known else (add_file(study, type_, name, data), name)


def set_level(study: Study, name: str, level: Level) -> Study:
    """Replaces the content of a level file, as after an edit of its text boxes."""
    return study.with_files({_existing(study, LEVEL, name): level_format.to_bytes(level)})


def edit_slide(study: Study, file: str, edit: Callable[..., Slide], *arguments: object) -> Study:
    """Calls any edit of `slides.edits` with the file's slide and these arguments."""
    try:
        slide = Slide.from_bytes(study.files[file])
    except (KeyError, LevelError):
        raise Refusal(f"{file} is gone or not UTF-8 text, so it is not edited.") from None
    return study.with_files({file: edit(slide, *arguments).to_bytes()})


def set_page(study: Study, address: str, html: str) -> Study:
    """Adds or replaces the web page at an address below /assets/, such as a consent text."""
    file = file_at(address)
    if not (file and is_file_name(file) and file.lower().endswith((".html", ".htm"))):
        raise Refusal("Only a page whose address starts with /assets/ and ends in .html is edited.")
    if study.page(address) == html:
        return study
    return study.with_files({file: html.encode("utf-8", "backslashreplace")})


def rename_file(study: Study, type_: str, old: str, new: str) -> Study:
    """Renames a level or slide, in every pool and pause rule too."""
    if old == new:
        return study
    source = _existing(study, type_, old)
    _must_not_be_fixed(study, source, "renamed")
    data, entries = study.files[source], _entries_of(study, source)
    study = add_file(study.with_files({source: None}), type_, new, data)
    for entry in entries:
        study = edit_list(study, edits.set_name, entry.key, new)
    for rules in _pausing_with(study, source):
        if not new.startswith("pause/"):
            raise Refusal("The pause shows this slide, so its name must start with pause/.")
        path = "gamerules", rules, "pause", "fileName"
        study = with_value(study, path, new.removeprefix("pause/"))
    return study


def remove_file(study: Study, type_: str, name: str) -> Study:
    """Deletes a level or slide, and takes it out of every pool, with its twins' entry."""
    file = _existing(study, type_, name)
    _must_not_be_fixed(study, file, "deleted")
    if _pausing_with(study, file):
        raise Refusal("The pause shows this slide. Turn the pause off first.")
    keys = {EntryKey(entry.key.pool, entry.key.entry) for entry in _entries_of(study, file)}
    return edit_list(study, edits.remove, keys).with_files({file: None})


def _entries_of(study: Study, file: str) -> list[Entry]:
    """The entries and variants of all pools that stand for this file."""
    return [leaf for leaf in study.level_list.leaves() if file_of(leaf.type, leaf.name) == file]


def fresh_file_name(study: Study, type_: str, wanted: str) -> str:
    """The nearest name to the wanted one that the game can load and no file has."""
    return _first_free(wanted, study.names(type_))


def _first_free(wanted: str, names: list[str]) -> str:
    stem, extension = _usable(wanted)
    # The game's logs drop the extension, and some file systems the case.
    taken = {name.casefold().removesuffix(level_format.SUFFIX) for name in names}
    number = fresh_name(stem.casefold(), taken).removeprefix(stem.casefold())
    return stem + number + extension


def _usable(name: str) -> tuple[str, str]:
    """The stem and the extension of the nearest name that the game can load."""
    steps = (_UNUSABLE.sub("-", step).strip(" .") for step in name.split("/"))
    name = "/".join(filter(None, steps))
    stem = re.sub(r"(?:\.txt|[\s.])+$", "", name) or "level"
    return stem, "" if stem == name and is_circuit_name(name) else level_format.SUFFIX


def _existing(study: Study, type_: str, name: str) -> str:
    if (file := file_of(type_, name)) is None or file not in study.files:
        raise Refusal(f"The study has no file {quoted(name)}.")
    return file


def _free_file(study: Study, type_: str, name: str) -> str:
    if type_ not in FOLDERS:
        raise Refusal("Only levels and slides have files.")
    if fault := name_fault(name):
        raise Refusal(fault if name.strip() else "A file needs a name.")
    if (usable := "".join(_usable(name))) != name:
        raise Refusal(f"{quoted(name)} is no name for the game. Try {quoted(usable)}.")
    if max(len(step.encode()) for step in name.split("/")) > _LONGEST_STEP:
        raise Refusal("The name is too long for a file.")
    if type_ == "special" and posixpath.dirname(name).partition("/")[0] not in SPECIAL_FOLDERS:
        raise Refusal("The name of a special slide starts with pause/ or retut/.")
    file = FOLDERS[type_] + name
    own = f"{file.casefold()}/"
    for other in (f"{other.casefold()}/" for other in study.files):
        if own.startswith(other) or other.startswith(own):
            raise Refusal(f"The study already has a file or folder {quoted(name)}.")
    return file


def _pausing_with(study: Study, file: str) -> list[str]:
    pauses = ((name, rules.pause) for name, rules in study.gamerules.items())
    return [name for name, pause in pauses if pause and file_of("special", pause.slide) == file]


def _must_not_be_fixed(study: Study, file: str, done: str) -> None:
    if any(file_of("info", phase.think_aloud_slide or "") == file for phase in pool_blocks(study)):
        raise Refusal(f"Think aloud needs a slide of this name, so it is not {done}.")
