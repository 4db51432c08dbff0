"""Time and memory of `report`, for more and more files."""

import os
import subprocess
import sys
from itertools import cycle

import pytest

from hre_studio.core.bundled import LEVELS
from tests.support.cases import ROOT
from tests.support.commands import STUDIO, written


@pytest.mark.skipif(sys.platform != "linux", reason="the memory is read in Linux's unit")
@pytest.mark.parametrize("count", [50, 500, 2000])
def test_report(count, tmp_path):
    for number, level in zip(range(count), cycle(sorted(LEVELS.glob("*/*")))):
        written(tmp_path / "study" / f"{number}-{level.name}", level.read_bytes())
    page = tmp_path / "out.html"
    process = subprocess.Popen([*STUDIO, "report", tmp_path / "study", "-o", page], cwd=ROOT)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    print(
        f"{count} levels: {usage.ru_utime + usage.ru_stime:.1f} s of CPU, "
        f"{usage.ru_maxrss / 1000:.0f} MB of memory, a page of {page.stat().st_size / 1e6:.1f} MB"
    )
