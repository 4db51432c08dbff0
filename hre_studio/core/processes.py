"""Starts the studio's own child processes, also from the packaged folder, and waits for others."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from hre_studio.core.cancel import Checkpoint

IS_PACKAGED: bool = getattr(sys, "frozen", False)
"""Then `sys.executable` is the studio. It takes Python's `-P -c CODE`, but is no Python."""
_POLL_SECONDS = 0.02


def cores() -> int:
    """Counts the cores that this process may use, which in a container are often not all."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_python(module: str, function: str, **options: Any) -> "subprocess.Popen[bytes]":
    """Starts a process that calls a function. It imports from where this process does."""
    code = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import {function}; {function}()"
    return subprocess.Popen(
        [sys.executable, "-P", "-c", code, *(Path(entry).absolute() for entry in sys.path)],
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **options,
    )


def wait_for(process: "subprocess.Popen[Any]", checkpoint: Checkpoint) -> tuple[Any, Any]:
    """Waits as `communicate` does. A checkpoint that raises ends the process."""
    with process:
        try:
            while True:
                checkpoint()
                with suppress(subprocess.TimeoutExpired):
                    return process.communicate(timeout=_POLL_SECONDS)
        finally:
            process.kill()
