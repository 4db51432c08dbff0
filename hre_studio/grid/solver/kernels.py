"""Gives a worker the fastest kernel at hand, and has the machine code compiled if there is none.

Compiling takes longer than most searches. So a process of its own does it, which outlives the
search, while the kernel runs as plain Python.
"""

import subprocess
from collections.abc import Callable

from hre_studio.grid.solver.kernel.cache import start_compiler
from hre_studio.grid.solver.search import INTERPRETED, compiled_kernel


class KernelLoader:
    """Holds the interpreted kernel at first, and the compiled one as soon as it exists."""

    def __init__(self, *, starts_compiler: bool) -> None:
        self._starts_compiler = starts_compiler
        self._compiler: subprocess.Popen[bytes] | None = None
        self.kernel = INTERPRETED
        self.compiled: float | None = None
        """The share of the machine code that is compiled, once that is known."""

    def start(self) -> None:
        from hre_studio.grid.solver.kernel import machine_code

        if machine_code.load():
            self.kernel, self.compiled = compiled_kernel(), 1
        elif self._starts_compiler:
            self._compiler = start_compiler()

    def update(self, progress: Callable[[float], None]) -> None:
        """Looks into the cache. Where that cannot be filled, it compiles here, with `progress`."""
        from hre_studio.grid.solver.kernel import machine_code

        if self.compiled == 1:
            return
        if not machine_code.HAS_CACHE or (self._compiler and self._compiler.poll()):
            machine_code.prepare(progress)
        elif (share := machine_code.cached_share()) < 1 or not machine_code.load():
            # A share of 1 is left from another Numba, Python or processor.
            self.compiled = max(self.compiled or 0, share % 1)
            return
        self.kernel, self.compiled = compiled_kernel(), 1
