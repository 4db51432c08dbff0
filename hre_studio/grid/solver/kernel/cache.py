"""Looks into Numba's cache and has it filled, without the time that importing Numba takes."""

import hashlib
import os
import subprocess
import threading
from pathlib import Path

from platformdirs import user_cache_path

from hre_studio.core.processes import IS_PACKAGED, start_python

_FOLDER = Path(__file__).parent
_SOURCES = b"".join(path.read_bytes() for path in sorted(_FOLDER.glob("*.py")))
VERSION = int.from_bytes(hashlib.sha256(_SOURCES).digest()[:4])
SHARE_FILE = f"compiled-share-{VERSION:08x}"
"""The file in the cache that tells how far the compiling has come."""


def seems_compiled() -> bool:
    """It may be wrong after a change of Numba, Python or the processor."""
    is_in_tree = IS_PACKAGED or os.access(_FOLDER, os.W_OK)
    usual = _FOLDER if is_in_tree else user_cache_path("numba", appauthor=False)
    parent = Path(os.environ.get("NUMBA_CACHE_DIR") or usual)
    return any(path.read_bytes() == b"1" for path in parent.glob(f"*/{SHARE_FILE}"))


def start_compiler() -> "subprocess.Popen[bytes]":
    """Compiles in a process of its own, which finishes even if this one has ended."""
    return start_python(
        f"{__package__}.machine_code",
        "fill_cache",
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        cwd=Path(os.sep),
        start_new_session=True,
    )


def compile_in_advance() -> None:
    """Spares the first search its wait where installing could not compile, as with pip."""
    if not seems_compiled():
        threading.Thread(target=lambda: start_compiler().wait(), daemon=True).start()
