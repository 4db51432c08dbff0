"""Keeps the garbage collector out of a short command, where it would take a fifth of the time."""

import atexit
import gc

_OBJECTS_BEFORE_A_COLLECTION = 50_000


def calm() -> None:
    gc.set_threshold(_OBJECTS_BEFORE_A_COLLECTION)
    atexit.register(gc.freeze)
