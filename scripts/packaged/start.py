"""The packaged folder's program. It is the studio, and also the Python of its child processes."""

import os
import platform
import sys
from collections.abc import MutableMapping

# The folder brings the solver's machine code, which must run on any processor that NumPy runs on.
NUMBA_SETTINGS = {
    "NUMBA_CPU_NAME": "x86-64-v2" if platform.machine() in ("x86_64", "AMD64") else "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_CACHE_LOCATOR_CLASSES": "shipped_cache.Locator",
}


def restore(environment: MutableMapping[str, str]) -> None:
    """Undoes PyInstaller's changes, or a browser, Yosys or Python would load our libraries.

    This process has read the variables already, and a child of our own sets them anew.
    """
    environment.pop("LD_LIBRARY_PATH", None)
    if (original := environment.pop("LD_LIBRARY_PATH_ORIG", None)) is not None:
        environment["LD_LIBRARY_PATH"] = original
    for name in list(environment):
        if name.startswith("_PYI_") or name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            del environment[name]


if __name__ == "__main__":
    restore(os.environ)
    os.environ.pop("NUMBA_CACHE_DIR", None)
    if sys.argv[1:3] == ["-P", "-c"]:  # As in hre_studio.core.processes.
        os.environ.update(NUMBA_SETTINGS)
        code, sys.argv[:4] = sys.argv[3], ["-c"]
        exec(code, {})
    else:
        import hre_studio.__main__  # noqa: F401
