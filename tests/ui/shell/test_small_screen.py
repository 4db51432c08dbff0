"""Windows and dialogs lie within the screen, with room for their title bar."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen

from hre_studio.app import KINDS, build_workbench
from hre_studio.core.bundled import LEVELS
from hre_studio.ui.editor.play_options import PlayOptions
from hre_studio.ui.player.courses import courses_at
from hre_studio.ui.player.window import PlayWindow
from hre_studio.ui.shell.manual import ManualWindow
from tests.support.window import spin

TITLE_BAR = 32
SMALL = QRect(0, 0, 1093, 566)
"""1366 x 768 at 125%, without the task bar."""


@pytest.fixture
def screen(monkeypatch):
    return lambda room: monkeypatch.setattr(QScreen, "availableGeometry", lambda _: room)


def fits(size, room=SMALL):
    return size.width() <= room.width() and size.height() + TITLE_BAR <= room.height()


@pytest.fixture
def start(app, launch, tmp_path):
    """`launch` keeps collections off the workers' threads."""
    workbenches = []

    def build():
        workbenches.append(build_workbench(app, tmp_path / "home"))
        return workbenches[-1].window

    yield build
    for workbench in workbenches:
        workbench.shut_down()
        workbench.window.deleteLater()
    spin()


def test_first_start_on_a_small_screen_is_maximised_and_fits_when_restored(screen, start):
    screen(SMALL)
    window = start()
    assert window.isMaximized()
    assert fits(window.size())


def test_first_start_on_a_large_screen_leaves_room(screen, start):
    screen(QRect(0, 0, 2560, 1400))
    window = start()
    assert not window.isMaximized()
    assert window.size().toTuple() == (1600, 960)


@pytest.mark.parametrize("place", [QRect(0, 30, 1280, 690), QRect(600, 300, 600, 400)])
def test_place_remembered_from_a_larger_screen_is_brought_in(launch, screen, start, place):
    earlier = launch()
    earlier.workbench.start()
    earlier.window.setGeometry(place)
    earlier.window.close()
    screen(SMALL)
    window = start()
    assert not window.isMaximized()
    assert SMALL.contains(window.geometry().adjusted(0, -TITLE_BAR, 0, 0))


def test_players_window_fits(studio, screen):
    screen(SMALL)
    courses = courses_at(LEVELS / "grid", KINDS, PlayOptions())
    studio.workbench.player = window = PlayWindow(KINDS, studio.services, courses, {})
    assert window.isMaximized()
    assert fits(window.size())


@pytest.mark.parametrize("kind", ["circuit", "grid"])
def test_docks_do_not_push_the_window_beyond_the_screen(studio, kind):
    studio.command(f"starter {kind}")
    assert fits(studio.window.minimumSizeHint())


@pytest.mark.parametrize("command", ["build", "generate", "export-picture", "shortcuts"])
def test_dialog_fits(studio, screen, command):
    sizes = []
    studio.command("starter circuit")
    screen(SMALL)
    with studio.answering(lambda dialog: (sizes.append(dialog.size()), dialog.reject())):
        studio.workbench.run_command(command)
    assert fits(sizes[0])


def test_manual_fits(studio, screen):
    screen(SMALL)
    studio.workbench.start()
    studio.key("Shift+F1")
    assert fits(studio.window.findChild(ManualWindow).size())
