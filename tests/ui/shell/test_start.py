"""The window shows before the workbench has loaded, and is of use at once."""

import sys

import pytest

from hre_studio.app import LISTINGS
from hre_studio.core.files import UTF8
from hre_studio.ui.shell.menus import first_commands
from tests.support.circuits import lamp
from tests.support.commands import spawn, written
from tests.support.window import wait_until

_IMPORTED_FOR_THE_WINDOW = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from hre_studio.app import build_window

build_window(QApplication(), Path(sys.argv[1])).grab()
print(*sys.modules)
"""


def shown_docks(studio):
    return {name for name, dock in studio.docks.by_name.items() if dock.isVisible()}


def test_window_needs_no_engine_editor_or_worker(tmp_path):
    program = sys.executable, "-c", _IMPORTED_FOR_THE_WINDOW, tmp_path
    modules = set(spawn(*program, QT_QPA_PLATFORM="offscreen").stdout.decode().split())
    assert "hre_studio.ui.shell.welcome" in modules
    later = "circuit", "grid", "ui.canvas.editor", "ui.panels", "ui.worker"
    assert not modules & {f"hre_studio.{name}" for name in later}


def test_first_commands_are_all_that_a_key_gives_without_a_level(studio):
    commands, offered = studio.window.commands.commands, studio.workbench._handlers().keys()
    assert {id_ for id_ in offered if commands[id_].shortcut} <= first_commands(LISTINGS) <= offered


def test_key_works_while_it_loads_and_the_paths_open_all_the_same(studio):
    studio.window.start([written(studio.folder / "a.txt", lamp())], UTF8)
    studio.key("Ctrl+N")
    wait_until(lambda: len(studio.workbench.workspace.tabs) == 2)
    assert {tab.document.name for tab in studio.workbench.workspace.tabs} == {"Untitled 1", "a.txt"}


def test_menu_is_complete_when_it_opens(studio):
    commands, bar = studio.window.commands, studio.window.menuBar()
    view = commands.menus["&View"]
    view.popup(bar.mapToGlobal(bar.rect().bottomLeft()))
    assert commands["theme-dark"].isChecked()
    assert commands["theme-light"].isEnabled()
    assert not commands["copy"].icon().isNull()


def test_closing_at_once_opens_nothing_and_keeps_tabs_and_layout(launch):
    first = launch()
    first.open(lamp())
    first.docks["toolbox"].close()
    first.window.close()

    brief = launch()
    brief.window.start([], UTF8)
    assert brief.window.close()

    later = launch()
    later.window.start([], UTF8)
    wait_until(lambda: later.window.windowTitle().startswith("level.txt"))
    assert not brief.workbench.workspace.tabs
    assert "toolbox" not in shown_docks(later)
    assert "properties" in shown_docks(later)


@pytest.mark.parametrize("commands", [["quit"], ["new-circuit", "quit"]])
@pytest.mark.parametrize("is_reading", [False, True])
def test_last_tabs_outlast_an_end_before_they_are_back(launch, commands, is_reading):
    first = launch()
    first.open(lamp())
    first.window.close()

    brief = launch()
    if is_reading:
        brief.workbench.start()
    for command in commands:
        brief.window.run_command(command)
    assert not brief.window.isVisible()

    later = launch()
    later.workbench.start()
    later.settle()
    assert [tab.document.name for tab in later.workbench.workspace.tabs] == ["level.txt"]


def test_key_while_it_loads_keeps_the_last_tabs_and_later_closing_counts(launch):
    first = launch()
    first.open(lamp())
    first.window.close()

    hasty = launch()
    hasty.window.start([], UTF8)
    hasty.key("Ctrl+N")
    wait_until(lambda: len(hasty.workbench.workspace.tabs) == 2)
    hasty.settle()
    hasty.key("Ctrl+W", "Ctrl+W")
    assert hasty.services.settings.items_of("tabs", dict) == []


def test_layout_outlasts_a_start_without_docks(launch):
    first = launch()
    first.key("Ctrl+N")
    first.docks["toolbox"].close()
    first.window.close()
    bare = launch()
    bare.workbench.start()
    bare.window.close()
    later = launch()
    later.key("Ctrl+N")
    assert {"toolbox", "properties"} & shown_docks(later) == {"properties"}


@pytest.mark.parametrize("way", ["new-grid", "show-levels", "reset-layout", "folder"])
def test_docks_come_when_they_are_first_needed(studio, way):
    studio.workbench.start()
    assert not shown_docks(studio)
    if way == "folder":
        studio.workbench.opener.open(studio.folder)
    else:
        studio.window.commands[way].trigger()
    assert {"levels", "toolbox", "timeline"} <= shown_docks(studio)
    assert not any(dock.isFloating() for dock in studio.docks.by_name.values())
