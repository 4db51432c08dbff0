import pytest
from PySide6.QtCore import QPoint

from tests.support.cases import ROOT
from tests.support.window import wait_until


@pytest.fixture
def manual(studio):
    studio.choose("Help", "Manual")
    wait_until(lambda: studio.workbench.manual.windowHandle().isExposed())
    studio.workbench.manual.activateWindow()
    wait_until(studio.workbench.manual.isActiveWindow)
    return studio.workbench.manual


def title(manual):
    return manual.page.document().firstBlock().text().strip()


def test_every_page_is_listed_and_opens(studio, manual):
    titles = set()
    for row in range(manual.contents.count()):
        studio.click_item(manual.contents, manual.contents.model().index(row, 0))
        titles.add(f"# {title(manual)}")
    pages = *ROOT.glob("*.md"), *ROOT.glob("docs/*.md")
    assert titles == {page.read_text("utf-8").partition("\n")[0] for page in pages}


def test_link_leads_to_its_heading_and_back(studio, manual):
    page = manual.page
    assert page.find("budget of work")
    studio.click_on(page.viewport(), page.cursorRect().center() - QPoint(20, 0))
    assert title(manual) == "Circuit analysis"
    assert page.cursorForPosition(QPoint(30, 8)).block().text() == "Budgets"
    studio.click_on(manual.back)
    assert (title(manual), manual.back.isEnabled()) == ("HRE Studio", False)
    assert page.verticalScrollBar().value() > 0
    studio.click_on(manual.forward)
    assert (title(manual), manual.forward.isEnabled()) == ("Circuit analysis", False)


def test_search_leaves_the_pages_that_hold_the_words(studio, manual):
    studio.type("brent's method")
    rows = range(manual.contents.count())
    shown = [manual.contents.item(n).text() for n in rows if not manual.contents.isRowHidden(n)]
    assert shown == [title(manual)] == ["Architecture"]
    assert manual.page.textCursor().selectedText() == "Brent's method"


def test_first_visit_leaves_room_for_the_pictures(studio, manual):
    studio.click_item(manual.contents, manual.contents.model().index(1, 0))
    page = manual.page.document()
    block = page.find("\N{OBJECT REPLACEMENT CHARACTER}").block()
    assert page.documentLayout().blockBoundingRect(block).height() > 400
