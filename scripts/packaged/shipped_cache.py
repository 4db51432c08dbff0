"""Lets Numba load the solver's machine code from the packaged folder, wherever that is put."""

from contextlib import suppress

from numba.core.caching import InTreeCacheLocator


class Locator(InTreeCacheLocator):
    def ensure_cache_path(self) -> None:
        """The folder may be read-only: it is written only while it is built."""
        with suppress(OSError):
            super().ensure_cache_path()

    def get_source_stamp(self) -> int:
        """Numba would hash the program, which signing changes."""
        return 0
