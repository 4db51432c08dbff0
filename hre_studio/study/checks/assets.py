"""Checks that the browser can load the files that a study names."""

from collections.abc import Iterator

from hre_studio.core.grouping import group_pairs
from hre_studio.study.config.study import ASSETS, FOLDERS, Study, file_at, file_of
from hre_studio.study.editing.settings import with_slide
from hre_studio.study.json_cst.paths import JsonPath
from hre_studio.study.lists.folder import leaves_folder, loose_name
from hre_studio.study.lists.names import name_fault, shown
from hre_studio.study.problems import DEAD_END, StudyProblem, at_path, fix
from hre_studio.study.slides.texts import SlideText

STOCK_FILES = (
    "languageLibrary/languageLibrary",
    "levels/elementIntroduction/",
    "levels/introDrawings/",
    "researchInfo/researchInfo.html",
    "researchInfo/your_logo.png",
    "researchInfo/disclaimer_en_beta.html",
    "researchInfo/disclaimer_de_beta.html",
    "customGame.css",
    "customIndex.css",
)
"""ReverSim's own assets, over which a study is laid. A name that ends in / is a whole folder."""


def is_served(study: Study, address: str) -> bool:
    """False if the address lies below /assets/, and neither the study nor the game has it."""
    if (file := file_at(address)) is None or study.has(file):
        return True
    name = file.removeprefix(ASSETS)
    return any(name.startswith(s) if s.endswith("/") else name == s for s in STOCK_FILES)


def why_unloadable(study: Study, type_: str, name: str) -> str:
    """Says why the browser does not get this level or slide. Empty if it does."""
    if fault := name_fault(name):
        return fault
    if leaves_folder(name):
        return f"{shown(name)} leads out of {FOLDERS[type_]}."
    if file_of(type_, name) not in study.files:
        return f"There is no file {shown(name)} in {FOLDERS[type_]}, or it cannot be read."
    return ""


class Spellings:
    """Finds the file whose name differs only in case, slashes, outer spaces, escapes or .txt."""

    def __init__(self, study: Study) -> None:
        self._names = group_pairs(
            ((type_, loose_name(name)), name) for type_ in FOLDERS for name in study.names(type_)
        )

    def meant(self, type_: str, name: str) -> str | None:
        found = self._names.get((type_, loose_name(name.replace("\\", "/").lstrip("/"))), [])
        return found[0] if len(found) == 1 else None


def implied_slide_problems(
    study: Study, path: JsonPath, type_: str, name: str, text: SlideText
) -> Iterator[StudyProblem]:
    """For a slide that a setting shows: the pause, or think aloud."""
    if cause := why_unloadable(study, type_, name):
        is_usable = not name_fault(name) and not leaves_folder(name)
        add = fix("Add the slide", with_slide, type_, name, text) if is_usable else None
        yield at_path("missing-file", path, f"{cause} {DEAD_END}", add)
