"""Loads a study from its folder and saves it there. All of it does file work, so use a worker."""

import json
import os
from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from hre_studio.core.files import (
    AnyPath,
    copy_if_absent,
    read_regular,
    visible_files,
    within_limit,
    write_atomically,
)
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import first_few
from hre_studio.study.config import journal
from hre_studio.study.config.journal import FileChange
from hre_studio.study.config.settings import DEFAULT_ASSET_PATH
from hre_studio.study.config.study import ASSETS, CONFIG, FOLDERS, LIST, Study, is_file_name

MAX_STUDY_BYTES = 64 * 1024 * 1024
_PAGES = ".html", ".htm"
_FORMAT = {"format": "hre-study-copy", "version": 1}


class ChangedOutside(Refusal):
    """A save would replace what somebody else has written. Nothing was saved."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
        shown = first_few(self.names)
        super().__init__(f"{shown} changed outside the study, so nothing was saved.")


def folder_of(path: AnyPath) -> Path:
    """The conf folder, given that folder or its gameConfig.json."""
    path = Path(path)
    return path.parent if path.name.lower() == CONFIG.lower() and not path.is_dir() else path


def path_of(study: Study, folder: Path, name: str) -> Path:
    """Where one of the study's files lies on disk. `ASSETS` gives the assets' folder."""
    if not name.startswith(ASSETS):
        return folder / name
    first, _, rest = (assets := study.asset_path or DEFAULT_ASSET_PATH).partition("/")
    # The server calls the study's folder conf, whatever its name is here.
    root = folder / rest if first == "conf" else folder.resolve().parent / assets
    return root / name.removeprefix(ASSETS)


def load(path: AnyPath) -> Study:
    """Reads a study, faulty or not, after completing a save that a kill has cut short.

    Raises `OSError` if a JSON file cannot be read, and `LevelError` past the size limit.
    """
    folder = folder_of(path)
    _finish_save(folder)
    files = {CONFIG: read_regular(folder / CONFIG)}
    if (level_list := journal.content(folder / LIST)) is not None:
        files[LIST] = level_list
    root, others, size = path_of(Study(dict(files)), folder, ASSETS), set(), 0
    for file in visible_files(root):
        name = ASSETS + file.relative_to(root).as_posix()
        if name.startswith(tuple(FOLDERS.values())) or file.suffix.lower() in _PAGES:
            with suppress(OSError):  # The server cannot send it either, which the check reports.
                files[name] = read_regular(file)
            if (size := size + len(files.get(name, b""))) > MAX_STUDY_BYTES:
                message = "The study's levels, slides and pages exceed the limit of 64 MB."
                raise LevelError.single("too-large", message)
        elif os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises where access is denied)
            others.add(name)
    return Study(files, frozenset(others))


def save(study: Study, path: AnyPath, base: Study | None = None) -> None:
    """Writes the files that differ from `base`, all or none. Afterwards, `study` is the base.

    `base` is the study as it was last loaded from or saved to this folder, and None for a new
    folder. Raises `ChangedOutside` if one of those files is no longer as in `base`; to replace it
    all the same, save again with `load(path)` as the base.
    """
    folder, old = folder_of(path), base.files if base else {}
    _finish_save(folder)
    if base and _assets_folder(base, folder) != _assets_folder(study, folder):
        old = {name: old[name] for name in (CONFIG, LIST) if name in old}
        old |= _copy_assets(study, base, folder)
    new = {name: data for name, data in study.files.items() if old.get(name) != data}
    # Undo can go back to before a file appeared from outside, which is no reason to delete it.
    moved = {data for name, data in new.items() if name not in old}
    gone = [n for n in old if n not in study.files and (n in study.removed or old[n] in moved)]
    for name, data in new.items():
        within_limit(max(data, old.get(name, b""), key=len), name)
    locate = partial(_locate, study, folder)
    # Where case does not count, the old name must go before the new one is written.
    folded = {name.casefold() for name in new}
    first = [name for name in gone if name.casefold() in folded]
    order = [*first, *sorted(new, key=lambda n: (n == CONFIG, n == LIST))]
    order += [name for name in gone if name not in first]
    changes = [FileChange(name, old.get(name), new.get(name)) for name in order]
    if clashes := [c.name for c in changes if journal.content(locate(c.name)) not in c[1:]]:
        raise ChangedOutside(clashes)
    if changes:
        folder.mkdir(parents=True, exist_ok=True)
        journal.commit(folder, changes, locate)


def save_copy(study: Study, path: AnyPath, source: Path | None = None) -> None:
    """Saves into a folder that holds no study yet, with the other assets of the folder `source`."""
    folder = folder_of(path)
    if (folder / CONFIG).exists():
        raise Refusal(f"{folder} already holds a study. Choose another folder.")
    if source:
        _copy_other_files(study, source, folder)
    try:
        save(study, folder)
    except ChangedOutside as clash:
        raise Refusal(f"{folder} already has {clash.names[0]}. Choose another folder.") from None


def merged(study: Study, base: Study, on_disk: Study) -> tuple[Study, list[str]]:
    """Takes over the files that changed outside since `base`. `on_disk` is then the new base.

    Also returns the names of the files that both sides changed, which stay as in `study`.
    """
    names = base.files.keys() | on_disk.files.keys()
    theirs = {n: on_disk.files.get(n) for n in names if on_disk.files.get(n) != base.files.get(n)}
    both = sorted(n for n in theirs if study.files.get(n) not in (base.files.get(n), theirs[n]))
    taken = study.with_files({name: data for name, data in theirs.items() if name not in both})
    result = replace(taken, other_files=on_disk.other_files, removed=study.removed)
    return study if result == study else result, both


def to_bytes(study: Study) -> bytes:
    """The whole value as one file, for a recovery copy. Equal studies give equal bytes."""
    files = {name: b64encode(data).decode() for name, data in sorted(study.files.items())}
    removed = sorted(study.removed - study.files.keys())
    record = {**_FORMAT, "files": files, "others": sorted(study.other_files), "removed": removed}
    return json.dumps(record).encode()


def from_bytes(data: bytes) -> Study:
    """Reads what `to_bytes` wrote. Raises `LevelError` for anything else."""
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        record = json.loads(data)
        files = {name: b64decode(text, validate=True) for name, text in record["files"].items()}
        study = Study(files, frozenset(record["others"]), frozenset(record["removed"]))
        names = *study.files, *study.other_files, *study.removed
        if {key: record[key] for key in _FORMAT} == _FORMAT and all(map(is_file_name, names)):
            return study
    raise LevelError.single("syntax", "This is no copy of a study that this version can read.")


def _assets_folder(study: Study, folder: Path) -> Path:
    return Path(os.path.realpath(path_of(study, folder, ASSETS)))


def _copy_assets(study: Study, base: Study, folder: Path) -> dict[str, bytes]:
    """Fills the folder of a new `assetPath`, which nothing reads until the config is saved."""
    old, new = _assets_folder(base, folder), _assets_folder(study, folder)
    if old.is_relative_to(new) or new.is_relative_to(old):
        raise Refusal(f"Choose an assets folder that neither holds {old} nor lies in it.")
    assets = {name: data for name, data in study.files.items() if name.startswith(ASSETS)}
    for name, data in assets.items():
        if journal.content(path := _locate(study, folder, name)) not in (None, data):
            raise Refusal(f"{path} exists already, and differs. Choose another assets folder.")
    for name, data in assets.items():
        (path := _locate(study, folder, name)).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    _copy_other_files(study, folder, folder)
    return assets


def _copy_other_files(study: Study, source: Path, folder: Path) -> None:
    saved = _config_in(source) or study
    for name in sorted(study.other_files):
        copy_if_absent(_locate(saved, source, name), _locate(study, folder, name))


def _config_in(folder: Path) -> Study | None:
    """Enough of the saved study for `path_of`."""
    data = journal.content(folder / CONFIG)
    return None if data is None else Study({CONFIG: data})


def _locate(study: Study, folder: Path, name: str) -> Path:
    if not is_file_name(name):
        raise ValueError(name)
    return path_of(study, folder, name)


def _finish_save(folder: Path) -> None:
    if os.path.lexists(folder / journal.JOURNAL):
        journal.finish(folder, partial(_locate, _config_in(folder) or Study(), folder))
