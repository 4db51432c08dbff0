"""Remembers the open tabs and their views for the next start."""

import math
from functools import partial
from pathlib import Path
from typing import Any

from hre_studio.core.bundled import LEVELS
from hre_studio.core.files import UTF8, is_text_encoding
from hre_studio.ui.settings import Settings
from hre_studio.ui.shell.opening import Opener
from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.shell.workspace import Workspace
from hre_studio.ui.storage import is_within_reach


def remember_tabs(settings: Settings, workspace: Workspace) -> None:
    entries = []
    for tab in workspace.tabs:
        entry = {"camera": tab.design.view.camera, "front": tab is workspace.front}
        if path := tab.document.path:
            entries.append({"path": str(path), "encoding": tab.document.encoding, **entry})
        elif tab.copy_of and not tab.document.is_modified:  # Else recovery brings it back.
            entries.append({"bundled": tab.copy_of.relative_to(LEVELS).as_posix(), **entry})
    settings.update(tabs=entries)


def restore_tabs(entries: list[dict[str, Any]], workspace: Workspace, opener: Opener) -> None:
    """Files that have gone since are passed over."""
    front: list[Tab] = []

    def restore_view(entry: dict[str, Any], tab: Tab) -> None:
        match entry.get("camera"):
            case [float(zoom), float(x), float(y)] if math.isfinite(zoom + x + y):
                tab.design.view.look_at(zoom, x, y)
        if entry.get("front"):
            front.append(tab)
        if front and front[0] in workspace.tabs:
            workspace.bring_forward(front[0])

    for entry in entries:
        then = partial(restore_view, entry)
        match entry:
            case {"path": str(path), "encoding": str(encoding)} if _is_file(path):
                opener.open(Path(path), encoding if is_text_encoding(encoding) else UTF8, then)
            case {"bundled": str(name)} if (LEVELS / name).is_relative_to(LEVELS):
                if _is_file(str(LEVELS / name)):
                    opener.open_copy(LEVELS / name, then)


def _is_file(path: str) -> bool:
    return is_within_reach(path) and Path(path).is_file()
