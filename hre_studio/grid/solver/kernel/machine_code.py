"""Compiles the kernel with Numba, once for an installation and in one process at a time."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numba
import numpy as np
from filelock import FileLock, Timeout
from numba.core import event
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload, register_jitable

from hre_studio.grid.solver.kernel import annealing
from hre_studio.grid.solver.kernel.cache import SHARE_FILE, VERSION
from hre_studio.grid.solver.kernel.state import FIELDS, FUNCTIONS, State, bit_count, lowest_bit

_RECORD = np.dtype(list(FIELDS), align=True)


def new_state() -> State:
    return np.zeros(1, _RECORD).view(np.recarray)[0]


@intrinsic
def _population(_: object, bits: "numba.types.Type") -> tuple[object, object]:
    return bits(bits), lambda _, builder, __, values: builder.ctpop(values[0])


def _compile_as(function: Callable[[int], int], instruction: Callable[..., object]) -> None:
    overload(function)(lambda bits: lambda bits: instruction(bits))


_compile_as(bit_count, _population)
_compile_as(lowest_bit, trailing_zeros)


def _entry() -> "numba.core.dispatcher.Dispatcher":
    for function in FUNCTIONS:
        register_jitable(error_model="numpy", no_cpython_wrapper=True, _nrt=False)(function)
    # Numba's cache notices changes to this file and to a closure's values, but not to other files.
    version = VERSION

    def anneal(s: State, until_work: int) -> bool:
        s.version = version
        return annealing.anneal(s, until_work)

    try:
        return numba.njit(nogil=True, cache=True)(anneal)
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return numba.njit(nogil=True)(anneal)


anneal = _entry()
HAS_CACHE = anneal.stats.cache_path is not None
_SHARE_FILE = Path(anneal.stats.cache_path or "", SHARE_FILE)


class _NotCached(Exception):
    pass


def load() -> bool:
    """Loads the machine code if the cache has it. It never compiles."""

    def refuse(_: float) -> None:
        raise _NotCached

    with suppress(_NotCached):
        prepare(refuse)
        return True
    return False


def prepare(progress: Callable[[float], object]) -> None:
    """Loads the machine code, or else compiles it and tells the share that is done."""
    with event.install_listener("numba:compile", _Listener(progress)):
        anneal(new_state(), 0)


def fill_cache(*, waits: bool = False, progress: Callable[[float], None] = lambda _: None) -> None:
    """Compiles for other processes, unless one of them is doing that already."""

    def tell(share: float) -> None:
        _SHARE_FILE.write_text(f"{share:g}")
        progress(share)

    if not HAS_CACHE:
        return
    with suppress(Timeout), FileLock(f"{_SHARE_FILE}.lock", timeout=-1 if waits else 0):
        prepare(tell)
        tell(1)


def cached_share() -> float:
    """Returns how far `fill_cache` has come, in whichever process."""
    with suppress(OSError, ValueError):
        return float(_SHARE_FILE.read_text())
    return 0


class _Listener(event.Listener):
    """Reports the share of the kernel's functions that Numba has compiled."""

    def __init__(self, progress: Callable[[float], object]) -> None:
        self._progress, self._done = progress, set[object]()

    def on_start(self, started: event.Event) -> None:
        if started.data["dispatcher"] is anneal:
            self._progress(0)

    def on_end(self, ended: event.Event) -> None:
        if (function := ended.data["dispatcher"].py_func) in FUNCTIONS:
            self._done.add(function)
            # The entry comes last, and takes as long as several others.
            self._progress(0.9 * len(self._done) / len(FUNCTIONS))
