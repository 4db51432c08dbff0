"""The studio's own files: versioned JSON objects, in one folder of the user's."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import QStandardPaths

from hre_studio.core.files import write_whole

VERSION = 1
Signature = tuple[int, ...] | None


def home() -> Path:
    if chosen := os.environ.get("HRE_STUDIO_HOME"):
        return Path(chosen)
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(data, "hre-studio")


def write_record(path: Path, format_: str, members: Mapping[str, object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    record = {"format": format_, "version": VERSION, **members}
    write_whole(path, json.dumps(record, indent=1).encode())


def read_record(path: Path, format_: str, *texts: str) -> dict[str, Any] | None:
    """None if the file is absent, damaged, of a later version, or lacks one of the texts."""
    try:
        record = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(record, dict) or (record.get("format"), record.get("version")) != (
        format_,
        VERSION,
    ):
        return None
    return record if all(isinstance(record.get(key), str) for key in texts) else None


def signature(path: Path) -> Signature:
    """Changes whenever the file does. None if it is gone."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
