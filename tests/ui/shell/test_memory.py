"""What a closed tab leaves behind."""

import gc
import weakref

import pytest

from tests.support.window import wait_until


@pytest.mark.parametrize("new", ["Ctrl+N", "Ctrl+Shift+N"])
def test_a_closed_tab_frees_its_document(studio, new):
    studio.key(new)
    studio.settle()
    document = weakref.ref(studio.tab.document)
    gc.collect()  # The tab is now as old as one that was worked in.
    studio.key("Ctrl+W")
    assert not studio.tab
    wait_until(lambda: document() is None, "the document to be freed")
