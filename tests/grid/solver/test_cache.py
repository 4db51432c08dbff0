"""The machine code is found without Numba, and is compiled before the first search."""

import os
import signal
import subprocess
import time

import pytest

from hre_studio.grid.solver.kernel import cache
from tests.support.cases import ROOT
from tests.support.commands import STUDIO, written
from tests.support.solving import children, compile_solver, needs_proc


def test_full_cache_is_seen_and_starts_no_compiler(monkeypatch):
    compile_solver()
    monkeypatch.setattr(cache.threading, "Thread", lambda **_: pytest.fail("It compiles."))
    cache.compile_in_advance()
    assert cache.seems_compiled()


@pytest.mark.parametrize(("name", "share"), [("compiled-share-0", "1"), (cache.SHARE_FILE, "0.5")])
def test_other_version_or_part_of_the_work_does_not_count(name, share, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    written(tmp_path / "kernel" / name, share)
    assert not cache.seems_compiled()


@needs_proc
def test_read_only_installation_looks_where_numba_then_writes(tmp_path, monkeypatch):
    from numba.core.caching import UserWideCacheLocator

    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert not cache.seems_compiled()
    folder = UserWideCacheLocator(cache.seems_compiled, cache.__file__).get_cache_path()
    written(tmp_path / folder / cache.SHARE_FILE, "1")
    assert cache.seems_compiled()


@needs_proc
def test_studio_starts_the_compiling_by_itself(tmp_path):
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "NUMBA_CACHE_DIR": str(tmp_path)}
    env["HRE_STUDIO_HOME"] = str(tmp_path / "home")
    with subprocess.Popen(STUDIO, cwd=ROOT, env=env) as studio:
        try:
            for _ in range(1200):
                if shares := list(tmp_path.glob(f"*/{cache.SHARE_FILE}")):
                    break
                time.sleep(0.05)
        finally:
            for pid in *children(studio.pid), studio.pid:
                os.kill(pid, signal.SIGKILL)
    assert shares
