"""The parts of the packaged folder that run without building it."""

import os
import runpy
import shutil
import sys
from pathlib import Path

import pytest

from hre_studio.core import processes
from hre_studio.study.server import environment
from tests.support.cases import ROOT
from tests.support.commands import spawn, written

PACKAGED = ROOT / "scripts" / "packaged"
START = sys.executable, PACKAGED / "start.py"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only there is a desktop entry")


def test_program_is_the_studio():
    done = spawn(*START, "--version", PYTHONPATH=str(ROOT))
    assert done.stdout.startswith(b"hre-studio, version")


@on_linux
def test_program_stands_in_for_python_in_a_child_process(tmp_path, monkeypatch):
    written(tmp_path / "child.py", "import os\ndef main(): os._exit(7)")
    program = written(tmp_path / "program", f"#!/bin/sh\nexec '{START[0]}' '{START[1]}' \"$@\"")
    program.chmod(0o755)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "executable", str(program))
    assert processes.start_python("child", "main").wait() == 7


def test_machine_code_is_loaded_from_a_folder_that_has_moved_and_is_read_only(tmp_path):
    source = "import numba\n@numba.njit(cache=True)\ndef double(n): return 2 * n"
    built = written(tmp_path / "built" / "kernel.py", source).parent
    code = "from kernel import double; double(1); print(len(double.stats.cache_hits))"
    refusing = "import os, tempfile; tempfile.TemporaryFile = lambda **_: os.mkdir(os.sep); "

    def hits(folder, code):
        places = {"PYTHONPATH": str(folder), "NUMBA_CACHE_DIR": str(tmp_path / "elsewhere")}
        return int(spawn(*START, "-P", "-c", code, **places).stdout)

    assert hits(built, code) == 0
    assert hits(built.rename(tmp_path / "moved"), refusing + code) == 1


@pytest.mark.parametrize("own", [{}, {"LD_LIBRARY_PATH": "/opt/lib"}])
def test_other_programs_get_the_users_environment(own):
    variables = {f"{name}_ORIG": value for name, value in own.items()} | {"HOME": "/home/a"}
    variables |= dict.fromkeys(["LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "_PYI_ARCHIVE_FILE"], "/ours")
    runpy.run_path(str(START[1]))["restore"](variables)
    assert variables == own | {"HOME": "/home/a"}


def test_program_is_not_taken_for_reversims_python(monkeypatch):
    assert [sys.executable] in list(environment._usual_pythons())
    monkeypatch.setattr(environment, "IS_PACKAGED", True)
    assert [sys.executable] not in list(environment._usual_pythons())


@on_linux
def test_menu_entry_names_the_folder_wherever_it_is(tmp_path):
    (folder := tmp_path / '"my" $tools').mkdir()
    script = shutil.copy(PACKAGED / "add-to-menu", folder)
    entry = tmp_path / "applications" / "hre-studio.desktop"
    assert spawn(os.path.relpath(script, ROOT), XDG_DATA_HOME=str(tmp_path)).returncode == 0
    lines = entry.read_text().splitlines()
    assert rf'Exec="{tmp_path}/\\"my\\" \\$tools/hre-studio" %F' in lines
    assert f"Icon={folder}/hre-studio.png" in lines
    spawn(script, "--remove", XDG_DATA_HOME=str(tmp_path))
    assert not entry.exists()


@on_linux
def test_menu_entry_that_would_not_start_is_refused(tmp_path):
    (folder := tmp_path / "100%").mkdir()
    done = spawn(shutil.copy(PACKAGED / "add-to-menu", folder), XDG_DATA_HOME=str(tmp_path))
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [folder])


def test_notices_hold_the_licences_of_what_is_bundled_and_no_others(tmp_path):
    import click
    import PySide6

    write = runpy.run_path(str(PACKAGED / "notices.py"))["write"]
    write([Path(click.__file__), Path(PySide6.__file__)], folder := tmp_path / "licences")
    listed = (folder / "README.txt").read_text().partition("in this program:")[2].split()
    assert [name.split("-")[0] for name in listed] == ["click", "PySide6_Essentials", "Python"]
    assert "Pallets" in next(folder.glob("click-*/**/LICENSE.txt")).read_text()
    assert "LESSER GENERAL PUBLIC" in (folder / "LGPL-3.txt").read_text()
