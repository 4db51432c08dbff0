"""Finds and fixes the file names that ReverSim cannot use."""

import re
from pathlib import Path

from hre_studio.circuit.model.format import SUFFIX
from hre_studio.core.files import describe, read_capped
from hre_studio.core.problems import QuickFix, Refusal
from hre_studio.core.wording import numbered, shortened
from hre_studio.study.lists import edits
from hre_studio.study.lists.folder import FileFinder
from hre_studio.study.lists.level_list import Entry, LevelList
from hre_studio.study.problems import fix

_NOT_IN_ADDRESS = re.compile(r"[#?\\\t\r\n]|%(?=[0-9A-Fa-f]{2})")
"""The browser puts a name into an address without escaping it."""
_LONGEST_SHOWN = 200


def shown(name: str) -> str:
    """Quotes a name at length, as it differs from its neighbours' at the end."""
    return repr(shortened(name, _LONGEST_SHOWN))


def name_fault(name: str) -> str:
    """Says why the game cannot load a file of this name. Empty if it can."""
    if found := _NOT_IN_ADDRESS.search(name):
        part = name[found.start() :][:3] if found[0] == "%" else found[0]
        return f"The browser cannot ask for {shown(name)}, because of its {part!r}."
    logged = _logged(name)
    if not logged or _logged(logged) != logged:
        return f"The game's server fails on {shown(name)}, because of how its name ends."
    return ""


def _logged(name: str) -> str:
    """Returns the name in the server's log, which must not change if it is shortened again."""
    return name.strip().removesuffix(SUFFIX).strip().strip(".")


def renaming(entry: Entry, name: str) -> QuickFix[LevelList]:
    return fix(f"Name it {name}", edits.set_name, entry.key, name)


def usable_name_fix(entry: Entry, finder: FileFinder) -> QuickFix[LevelList] | None:
    """Offers to name the file that was meant, or a copy that the game can load.

    It is a copy so that Undo, and other lists that name the file, still find the original.
    """
    meant = finder.respelt(entry.name)
    if meant and not name_fault(meant):
        return renaming(entry, meant)
    source = finder.file(meant or entry.name)
    stem = _NOT_IN_ADDRESS.sub("-", meant or entry.name)
    while stem != _logged(stem):
        stem = _logged(stem)
    for name in numbered(stem or "level", ending=SUFFIX):
        existing = finder.file(name)
        if existing and (not source or _have_same_bytes(source, existing)):
            return renaming(entry, name)
        if not existing:
            break
    if not source:
        return None

    def copy(level_list: LevelList) -> LevelList:
        target = finder.folder / name
        try:
            data = read_capped(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                file.write(data)
        except OSError as error:
            raise Refusal(f"The copy was not made. {describe(error)}.") from None
        return edits.set_name(level_list, entry.key, name)

    return QuickFix(f"Use a copy named {Path(name).name}", copy)


def _have_same_bytes(one: Path, other: Path) -> bool:
    try:
        return read_capped(one) == read_capped(other)
    except OSError:
        return False
