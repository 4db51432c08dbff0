"""Brings levels and slides into a study: from files, and through the clipboard."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QMimeData

from hre_studio import formats
from hre_studio.core.files import MAX_BYTES, describe, read_regular
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.study.config import storage
from hre_studio.study.config.study import FOLDERS, Study, file_of
from hre_studio.study.editing import files
from hre_studio.study.lists import edits, folder, selection, twins
from hre_studio.study.lists.level_list import LEVEL, Key, LevelList
from hre_studio.study.slides.slide import LABEL
from hre_studio.ui.study.flow.refs import FileRef

_FILES_MIME = "application/x-hre-studio-study-files"
_SKILL_FOLDERS = "low", "medium", "high", "guru"
"""A skill test gives a level points by this folder, so a copy keeps it."""


Imported = tuple[FileRef, bytes]
"""A file's content, with the name that it should get in the study."""


def read_files(study: Study, config: Path | None, paths: Iterable[Path]) -> list[Imported]:
    """Reads levels and slides, on a worker. Raises `Refusal` for any other file."""
    return [_read(study, config, path) for path in paths]


def read_twins(
    study: Study, config: Path | None, paths: Sequence[Path]
) -> list[dict[str, Imported]]:
    """The same for levels and the twins that lie beside them, by condition."""
    rows = twins.with_twins(map(str, paths), lambda name: Path(name).is_file())
    return [
        dict(zip(row, read_files(study, config, map(Path, row.values())), strict=True))
        for row in rows
    ]


def copied_in(study: Study, imported: Iterable[Imported]) -> tuple[Study, list[str]]:
    """Adds the files that the study lacks, and names all. A name that is taken gets a number."""
    names = []
    for file, data in imported:
        study, name = files.copy_in(study, file.type, file.name, data)
        names.append(name)
    return study, names


def to_clipboard(study: Study, keys: Iterable[Key]) -> QMimeData:
    """The pools or entries as JSON, with their files for another study."""
    piece, mime = selection.copy(study.level_list, keys), QMimeData()
    named = (file_of(leaf.type, leaf.name) or "" for leaf in piece.leaves())
    carried = Study({file: study.files[file] for file in named if file in study.files})
    mime.setText(selection.to_text(piece))
    mime.setData(_FILES_MIME, storage.to_bytes(carried))
    return mime


def from_clipboard(study: Study, mime: QMimeData | None) -> tuple[Study, LevelList]:
    """Returns the study with the piece's files, and the piece with the names that they got."""
    piece = selection.from_text(mime.text() if mime else "")
    carried: Mapping[str, bytes] = {}
    with suppress(LevelError):
        carried = storage.from_bytes(bytes(mime.data(_FILES_MIME).data())).files if mime else {}
    for leaf in piece.leaves():
        file = FileRef.at(file_of(leaf.type, leaf.name))
        if file and file.file in carried and carried[file.file] != study.files.get(file.file):
            study, name = files.copy_in(study, file.type, file.name, carried[file.file])
            piece = edits.set_name(piece, leaf.key, name)
    return study, piece


def own_file(study: Study, config: Path, path: Path) -> FileRef | None:
    """What the study calls a path below its folders of levels and slides."""
    levels = storage.path_of(study, config.parent, FOLDERS[LEVEL])
    with suppress(Refusal):
        return FileRef(LEVEL, folder.level_name(path, levels))
    with suppress(Refusal):
        return FileRef(*folder.slide_name(path, levels.parent))
    return None


def _read(study: Study, config: Path | None, path: Path) -> Imported:
    if config and (own := own_file(study, config, path)) and own.file in study.files:
        return own, study.files[own.file]
    try:
        data = read_regular(path)
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read. {describe(error)}.") from None
    if len(data) > MAX_BYTES:
        raise Refusal(f"{path.name} is larger than the limit of 4 MB.")
    if formats.CIRCUIT.is_in(data):
        within = f"{path.parent.name}/" if path.parent.name in _SKILL_FOLDERS else ""
        return FileRef(LEVEL, within + path.name), data
    if LABEL.encode() in data:
        return FileRef("info", path.name), data
    raise Refusal(f"{path.name} is no circuit level and no slide, and a study shows only those.")
