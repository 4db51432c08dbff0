import gc
from contextlib import ExitStack

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor

from tests.support.window import Studio


@pytest.fixture(scope="session")
def app(qapp):
    qapp.setStyle("Fusion")
    qapp.setAttribute(Qt.AA_DontUseNativeDialogs)
    qapp.setQuitOnLastWindowClosed(False)
    return qapp


@pytest.fixture
def launch(app, qtbot, tmp_path):
    """Starts studios that share one home. qtbot fails the test on an exception in any slot."""

    def start():
        QCursor.setPos(QPoint(1279, 719))
        studio = Studio(app, tmp_path / "home", tmp_path / "levels")
        ending.callback(studio.close)
        return studio

    (tmp_path / "levels").mkdir(exist_ok=True)
    with ExitStack() as ending:
        gc.disable()  # As in the studio: a collection must not run on a worker's thread.
        ending.callback(gc.enable)
        ending.callback(gc.collect, 1)
        yield start


@pytest.fixture
def studio(launch):
    return launch()


@pytest.fixture
def circuit(studio):
    """With a blank circuit."""
    studio.key("Ctrl+N")
    return studio


@pytest.fixture
def grid(studio):
    """With a blank board."""
    studio.key("Ctrl+Shift+N")
    return studio
