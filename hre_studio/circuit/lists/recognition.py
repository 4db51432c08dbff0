"""Tells a level list from a grid level, without parsing either."""

import re
from pathlib import Path

from hre_studio.core.files import read_capped

FILE_NAME = "levelList.json"
_GRID_SUFFIX = ".grid.json"
_GRID_MARK = re.compile(rb'"format"\s*:\s*"hre-grid"', re.IGNORECASE)


def has_list_name(path: Path) -> bool:
    """Whether a file that was found in a folder is a level list."""
    return path.name.lower() == FILE_NAME.lower()


def is_list(path: Path) -> bool:
    """Whether a file that the user named is a level list. A grid with broken JSON is none."""
    if path.suffix.lower() != ".json" or path.name.lower().endswith(_GRID_SUFFIX):
        return False
    try:
        # Without its zero bytes, UTF-16 shows the mark too.
        return not _GRID_MARK.search(read_capped(path).replace(b"\0", b""))
    except OSError:
        return True  # Whoever opens it reports why it cannot be read.
