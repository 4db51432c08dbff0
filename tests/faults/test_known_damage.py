"""Particular damage, each with the result that it must have."""

import errno
import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from hre_studio.circuit.synthesis.functions import parse
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.grid.model import format as grid_format
from hre_studio.study.config import storage
from hre_studio.study.editing.files import rename_file
from hre_studio.study.lists.level_list import LevelList
from hre_studio.ui.storage.settings import Settings
from hre_studio.ui.study.lists.settings import chosen_folder
from tests.frozen.thawing import thaw
from tests.study.samples import STUDY
from tests.support.circuits import lamp
from tests.support.commands import spawn, written
from tests.support.packs import write_pack
from tests.support.window import wait_until

NO_PATHS = ["x" * 300, "a/" * 3000, "\ud800", "a\0b", ""]


def settings_file(home, **values):
    record = {"format": "hre-settings", "version": 1, **values}
    return written(home / "settings.json", json.dumps(record))


@pytest.mark.parametrize("read", [grid_format.from_bytes, LevelList.from_bytes])
@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (" \n", 1, "The file is empty"),
        ('{\n"a": [1],\n}', 2, "column 9: Remove the comma"),
        ('{"a": [\n1,\n]}', 2, "column 2: Remove the comma"),
        ('{\n// note\n"a": 1}', 2, "no comments"),
        ("```json\n{}\n```", 1, "Remove the ``` lines"),
        ("{'a': 1}", 1, "straight double quotes"),
        ('{"a": “b”}', 1, "straight double quotes"),
        ('{"a":\xa01}', 1, "no-break space"),
        ('{"a": True}', 1, "lower case"),
        ('{"a": "b,\n"c": 1}', 1, "Close the text"),
        ('{"a": [1', 1, "ends before its last bracket"),
        ('{"a": 1\n"b": 2}', 2, "Expecting ','"),
    ],
)
def test_slip_in_json_is_named_with_its_line(read, text, line, words):
    with pytest.raises(LevelError) as caught:
        read(text.encode())
    [problem] = caught.value.problems
    assert (problem.code, problem.line) == ("syntax", line)
    assert words in problem.message


def test_settings_that_qt_or_the_system_would_refuse_count_as_absent(tmp_path):
    file = settings_file(
        tmp_path,
        solver_seconds=2**31,
        folder=NO_PATHS[0],
        recent=[*NO_PATHS, "gone.txt"],
        level_folders={str(number): text for number, text in enumerate(["gone", *NO_PATHS])},
    )
    settings = Settings(file)
    assert (settings.get("solver_seconds", 10), settings.get("folder", "")) == (10, "")
    assert settings.items_of("recent", str) == ["gone.txt"]
    folders = [chosen_folder(settings, Path(str(number))) for number in range(len(NO_PATHS) + 1)]
    assert folders == [Path("gone")] + [None] * len(NO_PATHS)


def test_start_passes_over_tabs_and_a_folder_out_of_reach(launch, tmp_path, monkeypatch):
    forbidden, level = tmp_path / "forbidden", written(tmp_path / "a.txt", lamp())
    paths = [*NO_PATHS, str(forbidden / "b.txt"), str(level)]
    tabs = [{"path": path, "encoding": "utf-8"} for path in paths] + [{"bundled": NO_PATHS[0]}]
    settings_file(tmp_path / "home", tabs=tabs, folder=str(forbidden))
    stat = Path.stat

    def guarded(path, **how):
        if path.is_relative_to(forbidden):
            raise PermissionError(errno.EACCES, "Permission denied")
        return stat(path, **how)

    monkeypatch.setattr(Path, "stat", guarded)
    studio = launch()
    studio.workbench.start()
    studio.settle()
    assert [tab.document.path for tab in studio.workbench.workspace.tabs] == [level]


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_studio_starts_with_other_things_in_place_of_its_files(launch, tmp_path):
    for name in ("stamps", "recovery", "progress", "attempts"):
        written(tmp_path / "home" / name, "")
    os.mkfifo(tmp_path / "home" / "settings.json")
    studio = launch()
    studio.workbench.start()
    studio.open(lamp())
    studio.key("F6")
    assert studio.tab.is_playtesting


@pytest.mark.parametrize("lock", [b"", b"\0" * 60, b"junk\n"])
def test_damaged_lock_and_a_draft_do_not_hold_up_recovery(launch, tmp_path, lock):
    thaw(tmp_path)
    [folder] = tmp_path.glob("home/recovery/*")
    written(folder.with_suffix(".lock"), lock)
    written(folder / ".hre-studio-0123456789ab.tmp", "{")
    studio = launch()
    with studio.answering("Discard"):
        studio.workbench.start()
    assert "3 unsaved files" in studio.asked[0]
    assert not list(folder.parent.iterdir())


def test_copy_whose_path_is_damaged_comes_back_without_one(launch, tmp_path):
    thaw(tmp_path)
    shutil.rmtree(tmp_path / "levels")
    for file, path in zip(tmp_path.glob("home/recovery/*/*"), NO_PATHS, strict=False):
        file.write_text(json.dumps(json.loads(file.read_bytes()) | {"path": path}))
    studio = launch()
    with studio.answering("Recover"):
        studio.workbench.start()
    unsaved = [tab.document for tab in studio.workbench.workspace.tabs if tab.document.is_modified]
    assert [document.path for document in unsaved] == [None] * 3


def test_end_just_after_a_save_offers_no_older_copy_and_keeps_the_others(studio, launch):
    for name in ("unsaved.txt", "saved.txt"):
        studio.open(lamp(), name)
        studio.set_field("Time (s)", "7")
    wait_until(lambda: len(list(studio.home.glob("recovery/*/*.json"))) == 2)
    studio.set_field("Time (s)", "8")
    studio.key("Ctrl+S")
    studio.workbench.shut_down(keep_copies=True)
    later = launch()
    with later.answering("Recover"):
        later.workbench.start()
    documents = [tab.document for tab in later.workbench.workspace.tabs]
    assert [(d.name, d.level.time, d.is_modified) for d in documents] == [
        ("unsaved.txt", 7, True),
        ("saved.txt", 8, False),
    ]


def test_copy_that_equals_its_file_is_not_offered(launch, tmp_path):
    thaw(tmp_path)
    level = tmp_path / "levels" / "circuit.txt"
    level.write_bytes(level.read_bytes().replace("time§90".encode(), "time§77".encode()))
    studio = launch()
    with studio.answering("Ask Me Next Time"):
        studio.workbench.start()
    assert "2 unsaved files" in studio.asked[0]
    assert len(list(tmp_path.glob("home/recovery/*/*"))) == 2


@pytest.mark.parametrize("kind", ["study", "pack"])
def test_end_just_after_a_save_offers_no_copy_of_what_was_saved(studio, launch, kind):
    """A study's copy also lists the files to delete, and a pack's lacks its fingerprints."""
    if kind == "study":
        storage.save(STUDY, path := studio.folder / "conf")
    else:
        path = write_pack(studio.folder)
    studio.workbench.opener.open(path)
    studio.settle()
    if kind == "study":
        studio.tab.document.commit("Rename", rename_file(STUDY, "level", "x.txt", "z.txt"))
    else:
        studio.set_field("Title", "New")
    workspace = studio.workbench.workspace
    workspace.flush_wanted.emit()
    studio.settle()
    copies = {file: file.read_bytes() for file in studio.home.glob("recovery/*/*.json")}
    studio.key("Ctrl+S")
    studio.workbench.shut_down()
    assert [written(file, data) for file, data in copies.items()]
    later = launch()
    later.workbench.start()
    assert (later.asked, list(later.home.glob("recovery/*"))) == ([], [])


def test_long_name_is_shortened_where_a_table_does_not_fit():
    with pytest.raises(Refusal) as refusal:
        parse(["x" * 900 + " & b & c"], ["0110"])
    assert f"about b, c and {'x' * 40}…, which takes 8 digits" in str(refusal.value)


def test_imports_are_not_inspected_once_there_are_workers(tmp_path):
    written(tmp_path / "wary.py", "asked = []\ndef __getattr__(name): asked.append(name)")
    program = "import hre_studio.app, PySide6.QtTest, wary; print('__wrapped__' in wary.asked)"
    done = spawn(sys.executable, "-c", f"import sys; sys.path.append({str(tmp_path)!r}); {program}")
    assert done.stdout.split() == [b"False"]
