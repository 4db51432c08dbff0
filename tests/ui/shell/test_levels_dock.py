import errno
import json
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QStyleOptionViewItem

from hre_studio.ui.study.lists.settings import store_chosen_folder
from tests.support import grids
from tests.support.circuits import lamp, wire
from tests.support.commands import written
from tests.support.window import typing, wait_until


def rows(model, parent=None):
    for row in range(model.rowCount(parent or QModelIndex())):
        yield (index := model.index(row, 0, parent or QModelIndex()))
        yield from rows(model, index)


def captions(studio):
    """Each with a > for each folder that it is in."""

    def depth(index):
        return 1 + depth(index.parent()) if index.parent().isValid() else 0

    return [">" * depth(index) + index.data() for index in rows(studio.docks.levels.list.model())]


def wait_for(studio, *wanted):
    wait_until(lambda: captions(studio) == list(wanted), wanted)


def on_first(studio, entry):
    view = studio.docks.levels.list
    studio.context_menu(view.viewport(), view.visualRect(view.model().index(0, 0)).center(), entry)


FINE = "a"


@pytest.fixture
def file(studio, monkeypatch):
    monkeypatch.setattr("hre_studio.ui.panels.folder_model._POLL_MS", 100)
    file = written(studio.folder / "a.txt", lamp())
    with studio.answering(studio.folder):
        studio.key("Ctrl+Shift+O")
    wait_for(studio, FINE)
    return file


def test_folder_shows_its_levels_and_no_noise_and_follows_the_disk(studio, file):
    for name in ("notes.txt", "picture.png", ".git/x.grid.json", "package.json"):
        written(studio.folder / name, "{}")
    written(studio.folder / "more" / "b.grid.json", grids.text_of(*grids.beacon()))
    written(studio.folder / "c.grid.json", "{")
    written(file, lamp(wire(1, 9)))
    wait_for(studio, "a\n1 error", "c\nunreadable", "more", ">b")
    studio.click_on(studio.docks.levels.filter)
    studio.type("ERROR")
    assert captions(studio) == ["a\n1 error"]


def test_thumbnail_shows_the_level_and_a_badge_its_problems(studio, file):
    def thumbnail():
        return studio.docks.levels.own.item(0).icon().pixmap(288, 180).toImage()

    error = studio.services.look.theme.colour("error")
    assert len({thumbnail().pixel(x, 100) for x in range(288)}) > 1
    assert thumbnail().pixelColor(220, 15) != error
    written(file, lamp(wire(1, 9)))
    wait_until(lambda: thumbnail().pixelColor(220, 15) == error)


def test_level_is_opened_duplicated_and_renamed(studio, file):
    view = studio.docks.levels.list
    studio.click_item(view, view.model().index(0, 0), action=QTest.mouseDClick)
    assert studio.tab.document.path == file
    on_first(studio, "Duplicate")
    wait_for(studio, FINE.replace("a", "a copy", 1), FINE)
    with studio.answering(typing("a"), "OK"):
        on_first(studio, "Rename…")
    assert "a.txt exists already" in studio.asked[-1]
    (studio.folder / "a copy.txt").unlink()
    wait_for(studio, FINE)
    with studio.answering(typing("ü")):
        on_first(studio, "Rename…")
    assert list(studio.folder.iterdir()) == [studio.tab.document.path] == [studio.folder / "ü.txt"]


def test_level_is_moved_to_the_trash(studio, file, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    on_first(studio, "Move to Trash")
    wait_for(studio)
    assert (tmp_path / "Trash" / "files" / "a.txt").read_text("utf-8") == lamp()
    assert studio.hint == "Moved a.txt to the trash."


def test_open_level_outlasts_its_move_to_the_trash(studio, file, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    on_first(studio, "Open")
    on_first(studio, "Move to Trash")
    wait_for(studio)
    studio.workbench.watcher.poll()
    studio.settle()
    assert studio.toast.startswith("Moved a.txt to the trash. Its tab stays open")
    assert studio.tab.document.is_modified
    studio.key("Ctrl+S")
    assert file.is_file()


def test_count_of_problems_follows_the_other_files_that_it_depends_on(studio, file):
    namesake = written(studio.folder / "a", lamp())
    wait_until(lambda: sum("\n1 " in caption for caption in captions(studio)) == 2)
    namesake.unlink()
    wait_for(studio, FINE)
    pools = '{"p": {"levels": [{"name": "a.txt", "type": "level"}]}}'
    listed = written(studio.folder / "levelList.json", pools)
    wait_for(studio, FINE, "levelList\n1 error")
    store_chosen_folder(studio.services.settings, listed, studio.folder)
    wait_for(studio, FINE, "levelList")
    file.unlink()
    wait_for(studio, "levelList\n1 error")


def test_folder_that_cannot_be_read_is_named(studio, file, monkeypatch):
    shut, iterdir = written(studio.folder / "shut" / "b.txt", lamp()).parent, Path.iterdir

    def refusing(path):
        if path == shut:
            raise PermissionError(errno.EACCES, "Permission denied")
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", refusing)
    labels = studio.docks.levels.findChildren(QLabel)
    note = "shut cannot be read. Permission denied."
    wait_until(lambda: any(label.isVisible() and label.text() == note for label in labels))


def titled(title):
    return json.dumps({**json.loads(grids.text_of(*grids.beacon())), "title": title})


def test_folders_form_a_tree_that_follows_the_disk_and_opens_for_the_filter(studio, file):
    deep = written(studio.folder / "x" / "y" / "07-first-light.txt", lamp())
    written(studio.folder / "x" / "g.grid.json", titled("<b>Dawn"))
    wait_for(studio, "a", "x", "><b>Dawn", ">y", ">>First light")
    view = studio.docks.levels.list
    view.collapseAll()
    studio.click_on(studio.docks.levels.filter)
    studio.type("07-")
    assert captions(studio) == ["x", ">y", ">>First light"]
    studio.click_item(view, list(rows(view.model()))[-1], action=QTest.mouseDClick)
    assert studio.tab.document.path == deep
    studio.docks.levels.filter.clear()
    deep.unlink()
    wait_for(studio, "a", "x", "><b>Dawn")


def test_levels_of_one_title_go_by_their_names(studio, file):
    written(studio.folder / "b.grid.json", titled("Dawn"))
    wait_for(studio, "a", "Dawn")
    copy = written(studio.folder / "c.grid.json", titled("Dawn"))
    wait_for(studio, "a", "b", "c")
    copy.unlink()
    wait_for(studio, "a", "Dawn")


def test_folder_has_no_file_commands_and_opens_no_tab(studio, file):
    written(studio.folder / "x" / "b.txt", lamp())
    wait_for(studio, "a", "x", ">b")
    view = studio.docks.levels.list
    studio.click_item(view, view.model().index(1, 0))
    assert not studio.window.commands["trash-file"].isEnabled()
    studio.key("Return")
    assert studio.tab is None


def test_level_with_errors_and_warnings_has_the_warnings_in_its_tooltip(studio, file):
    written(file, lamp(wire(1, 9), "element§20§AndGate§0§9000§9000"))
    wait_until(lambda: "error" in captions(studio)[0])
    tip = studio.docks.levels.list.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert ("warning" in captions(studio)[0], "warning" in tip) == (False, True)


def test_one_stalled_scan_does_not_put_off_the_next_for_long(studio, file, monkeypatch):
    clock = SimpleNamespace(monotonic=count(step=60).__next__)
    monkeypatch.setattr("hre_studio.ui.panels.folder_model.time", clock)
    written(studio.folder / "b.txt", lamp())
    studio.docks.levels.own.rescan()
    wait_for(studio, "a", "b")
    assert studio.docks.levels.own.findChild(QTimer).interval() == 15_000


def test_long_name_wraps_unless_its_problems_need_the_second_line(studio, file):
    def wraps():
        view, option = studio.docks.levels.list, QStyleOptionViewItem()
        view.itemDelegate().initStyleOption(option, view.model().index(0, 0))
        return bool(option.features & option.ViewItemFeature.WrapText)

    assert wraps()
    written(file, lamp(wire(1, 9)))
    studio.docks.levels.own.rescan()
    wait_for(studio, "a\n1 error")
    assert not wraps()
