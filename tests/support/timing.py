"""Clocks for the benchmarks."""

import sys
import time
from pathlib import Path
from statistics import median

INSTALLED = Path(sys.executable).with_name("hre-studio")


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*works, rounds=9):
    """In milliseconds. The works take turns, so that other load falls on all alike."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [1000 * median(column) for column in zip(*times, strict=True)]
