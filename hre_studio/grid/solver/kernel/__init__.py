"""The annealer's inner loop, compiled by Numba. Only a search's own processes run it."""

import os
from pathlib import Path

SHARE_FILE = "compiled-share"
"""The file in Numba's cache that tells how far the compiling has come."""


def seems_compiled() -> bool:
    """Looks where Numba usually has its cache, without the time that importing it takes."""
    parent = Path(os.environ.get("NUMBA_CACHE_DIR") or Path(__file__).parent)
    return any(path.read_bytes() == b"1" for path in parent.glob(f"*/{SHARE_FILE}"))
