"""What a closed tab or window leaves behind."""

import gc
import weakref

import pytest
from PySide6.QtGui import QPixmap, QPixmapCache

from hre_studio.core.bundled import LEVELS
from tests.support.window import Studio, spin, wait_until


@pytest.mark.parametrize("new", ["Ctrl+N", "Ctrl+Shift+N"])
def test_a_closed_tab_frees_its_document(studio, new):
    studio.key(new)
    studio.settle()
    document = weakref.ref(studio.tab.document)
    gc.collect()  # The tab is now as old as one that was worked in.
    studio.key("Ctrl+W")
    assert not studio.tab
    wait_until(lambda: document() is None, "the document to be freed")


def test_scaled_pictures_of_the_welcome_page_go_with_it(studio):
    QPixmapCache.insert("tile", QPixmap(160, 100))
    studio.key("Ctrl+N")
    assert not QPixmapCache.find("tile", QPixmap())


@pytest.mark.usefixtures("launch")  # It keeps collections off the workers' threads.
def test_a_closed_studio_frees_its_icons_and_its_player(app, tmp_path):
    studio = Studio(app, tmp_path / "home", tmp_path)
    studio.key("Ctrl+N", "Ctrl+Shift+N")
    studio.workbench.opener.open(LEVELS / "grid")
    studio.workbench.run_command("play-folder")
    kept = weakref.ref(studio.services.look), weakref.ref(studio.workbench.player)
    studio.close()
    del studio
    for _ in range(3):  # Freeing one object can let Qt delete the next.
        gc.collect()
        spin()
    assert [reference() for reference in kept] == [None, None]
