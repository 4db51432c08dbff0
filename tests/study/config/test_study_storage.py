"""A save writes all of a study's changes or none, and never replaces somebody else's."""

import os
import signal
import sys
from itertools import count

import pytest

from hre_studio import formats
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.study.config import journal, storage
from hre_studio.study.config.study import CONFIG, LIST
from hre_studio.study.editing import files, pools, settings
from tests.study.samples import LAMP, LEVEL_DIR, STUDY, changed
from tests.support.commands import spawn, written

EDITED = files.rename_file(pools.rename_pool(STUDY, "tasks", "work"), "level", "x.txt", "n/z.txt")
KILLED_SAVE = """
import os, signal, sys
from pathlib import Path
from hre_studio.study.config import storage
folder, left = Path(sys.argv[1]), int(sys.argv[2])
base, study = storage.load(folder), storage.from_bytes(Path(sys.argv[3]).read_bytes())
def die(event, _):
    global left
    if event in ("os.rename", "os.remove") and (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(die)
storage.save(study, folder, base)
"""


@pytest.fixture
def conf(tmp_path):
    storage.save(STUDY, tmp_path / "conf")
    return tmp_path / "conf"


def test_folder_and_its_config_are_a_study(conf):
    assert formats.of_named(conf) is formats.of_named(conf / CONFIG) is formats.STUDY
    assert storage.load(conf) == storage.load(conf / CONFIG) == STUDY


def test_rename_is_saved_and_so_is_its_undo(conf):
    storage.save(EDITED, conf, STUDY)
    assert storage.load(conf) == EDITED
    storage.save(STUDY, conf, EDITED)
    assert storage.load(conf) == STUDY


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGKILL")
def test_kill_at_any_step_leaves_the_old_study_or_the_new(tmp_path):
    copy, found = written(tmp_path / "copy", storage.to_bytes(EDITED)), []
    for step in count():
        storage.save(STUDY, folder := tmp_path / str(step))
        result = spawn(sys.executable, "-c", KILLED_SAVE, folder, str(step), copy)
        found.append([STUDY, EDITED].index(storage.load(folder)))
        assert not (folder / journal.JOURNAL).exists()
        if result.returncode != -signal.SIGKILL:
            break
    assert (result.returncode, found[0], found[-1], found == sorted(found)) == (0, 0, 1, True)
    assert len(found) > 6


@pytest.mark.parametrize("name", [CONFIG, f"{LEVEL_DIR}x.txt", f"{LEVEL_DIR}n/z.txt"])
def test_file_changed_outside_stops_the_whole_save(conf, name):
    written(conf / name, "{}")
    with pytest.raises(storage.ChangedOutside) as clash:
        storage.save(EDITED, conf, STUDY)
    assert clash.value.names == (name,)
    assert storage.load(conf) == STUDY.with_files({name: b"{}"})


def test_outside_change_of_another_file_stays_and_is_merged(conf):
    theirs = {f"{LEVEL_DIR}y.txt": b"changed", f"{LEVEL_DIR}new.txt": b"new"}
    for name, data in theirs.items():
        written(conf / name, data)
    assert storage.merged(EDITED, STUDY, storage.load(conf)) == (EDITED.with_files(theirs), [])
    storage.save(EDITED, conf, STUDY)
    assert storage.load(conf) == EDITED.with_files(theirs)


def test_undo_past_a_file_from_outside_does_not_delete_it(conf):
    file = written(conf / LEVEL_DIR / "new.txt", LAMP)
    storage.save(STUDY, conf, storage.load(conf))
    assert file.read_bytes() == LAMP


def test_failed_write_takes_the_others_back(conf):
    (conf / CONFIG).chmod(0o444)
    with pytest.raises(PermissionError):
        storage.save(EDITED, conf, STUDY)
    assert storage.load(conf) == STUDY


def test_copy_takes_pictures_along_and_replaces_no_study(conf, tmp_path):
    written(conf / "assets/logo.png", "picture")
    storage.save_copy(study := storage.load(conf), tmp_path / "other", conf)
    assert storage.load(tmp_path / "other") == study != STUDY
    with pytest.raises(Refusal, match="already holds a study"):
        storage.save_copy(EDITED, conf)


def test_assets_are_found_where_asset_path_says(tmp_path):
    storage.save(study := changed({"assetPath": "conf/mine"}), tmp_path / "any")
    assert (tmp_path / "any/mine/c_en.html").exists()
    assert storage.load(tmp_path / "any") == study


def with_assets_in(study, folder):
    return settings.set_study_setting(study, "assetPath", folder)


def test_new_assets_folder_gets_all_assets_and_the_old_one_stays(conf, tmp_path):
    written(conf / "assets/logo.png", "picture")
    base = storage.load(conf)
    moved = with_assets_in(files.rename_file(base, "level", "x.txt", "z.txt"), "conf/mine")
    storage.save_copy(moved, tmp_path / "other", conf)
    storage.save(moved, conf, base)
    assert storage.load(conf) == storage.load(tmp_path / "other") == moved
    assert (conf / "mine/logo.png").read_text() == "picture"
    assert (conf / LEVEL_DIR / "x.txt").read_bytes() == LAMP


def test_other_name_for_the_same_assets_folder_is_an_ordinary_save(tmp_path):
    storage.save(STUDY, folder := tmp_path / "mine")
    storage.save(study := with_assets_in(EDITED, "mine/assets"), folder, STUDY)
    assert storage.load(folder) == study


@pytest.mark.parametrize("folder", ["conf", "conf/assets/inner", "conf/taken", "../out", "/out"])
def test_assets_folder_that_would_mix_or_replace_files_is_refused(conf, folder):
    written(conf / "taken/c_de.html", "Theirs")
    before = sorted(conf.parent.rglob("*"))
    with pytest.raises(Refusal, match="folder"):
        storage.save(with_assets_in(STUDY, folder), conf, STUDY)
    assert (storage.load(conf), sorted(conf.parent.rglob("*"))) == (STUDY, before)


def test_recovery_copy_holds_the_whole_value():
    copy = storage.from_bytes(storage.to_bytes(EDITED))
    assert (copy, copy.removed) == (EDITED, {f"{LEVEL_DIR}x.txt"})


def test_stored_name_that_leads_out_of_the_study_is_refused(conf):
    with pytest.raises(LevelError):
        storage.from_bytes(storage.to_bytes(STUDY.with_files({"assets/../../x": b""})))
    record = '{"format": "hre-save", "version": 1, "changes": [["../x", null, ""]]}'
    written(conf / journal.JOURNAL, record)
    with pytest.raises(OSError, match="unfinished save"):
        storage.load(conf)
    assert ((conf.parent / "x").exists(), (conf / LIST).exists()) == (False, True)
