"""Loads and saves pack files, which are named `NAME.pack.json`."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from hre_studio.core.files import AnyPath, read_capped, write_atomically
from hre_studio.core.problems import LevelError
from hre_studio.grid.model.schema import StrictModel, VersionedFile
from hre_studio.grid.model.writer import compact, one_a_line, top_level
from hre_studio.grid.packs import json_file
from hre_studio.grid.packs.json_file import Fingerprint, Id, Name
from hre_studio.grid.packs.pack import (
    MAX_CHAPTERS,
    MAX_HINTS,
    MAX_LEVELS,
    MAX_TEXT,
    Chapter,
    Pack,
    PackEntry,
)

FORMAT = "hre-pack"
VERSION = 1


class _LevelSchema(StrictModel):
    """One entry of a chapter's list of levels."""

    id: Id
    file: Annotated[str, Field(max_length=MAX_TEXT, pattern=r"^[^\x00]+$")]
    hints: Annotated[int, Field(ge=0, le=MAX_HINTS)] = 0
    after: list[Id] = Field([], max_length=MAX_LEVELS)
    puzzle: Fingerprint = ""

    def to_entry(self) -> PackEntry:
        file = self.file.replace("\\", "/")
        return PackEntry(self.id, file, self.hints, tuple(self.after), self.puzzle)


class _ChapterSchema(StrictModel):
    """One entry of the file's list of chapters."""

    title: Name = ""
    text: Annotated[str, Field(max_length=MAX_TEXT)] = ""
    stars: Annotated[int, Field(ge=0, le=3 * MAX_LEVELS)] = 0
    levels: list[_LevelSchema] = Field([], max_length=MAX_LEVELS)


class _PackSchema(VersionedFile):
    """The top level of a pack's file."""

    id: Id
    title: Name = ""
    author: Name = ""
    skips: Annotated[int, Field(ge=0, le=MAX_LEVELS)] | None = None
    chapters: list[_ChapterSchema] = Field([], max_length=MAX_CHAPTERS)


def load(path: AnyPath) -> Pack:
    """Reads a pack, but none of its levels. Raises `LevelError` or `OSError`."""
    return from_bytes(read_capped(path))


def from_bytes(data: bytes) -> Pack:
    file = json_file.read(data, _PackSchema, "pack", FORMAT, VERSION)
    chapters = tuple(
        Chapter(each.title, each.text, tuple(level.to_entry() for level in each.levels), each.stars)
        for each in file.chapters
    )
    pack = Pack(file.id, file.title, file.author, chapters, file.skips)
    if len(pack.entries) > MAX_LEVELS:
        raise LevelError.single("too-large", f"chapters: The limit is {MAX_LEVELS} levels.")
    for id_, times in Counter(entry.id for entry in pack.entries).items():
        if times > 1:
            message = f"chapters: {times} levels have the id {id_!r}. Give each its own."
            raise LevelError.single("syntax", message)
    return replace(pack, origin=(data, pack))


def to_bytes(pack: Pack) -> bytes:
    """Writes one level a line, without defaults."""
    if pack.origin and pack.origin[1] == pack:
        return pack.origin[0]
    head = {"format": FORMAT, "version": VERSION, "id": pack.id}
    head |= _given(title=pack.title, author=pack.author)
    head |= {} if pack.skips is None else {"skips": pack.skips}
    members = {key: compact(value) for key, value in head.items()}
    members["chapters"] = one_a_line(map(_chapter, pack.chapters))
    return top_level(members).encode("utf-8", "backslashreplace")


def save(pack: Pack, path: AnyPath) -> None:
    write_atomically(path, to_bytes(pack))


def _given(**members: object) -> dict[str, object]:
    return {key: value for key, value in members.items() if value}


def _chapter(chapter: Chapter) -> str:
    head = _given(title=chapter.title, text=chapter.text, stars=chapter.stars)
    levels = (
        compact(_given(id=e.id, file=e.file, hints=e.hints, after=e.after, puzzle=e.puzzle))
        for e in chapter.levels
    )
    members = [f'"{key}": {compact(value)}' for key, value in head.items()]
    return "{" + ", ".join([*members, f'"levels": {one_a_line(levels, "    ")}']) + "}"
