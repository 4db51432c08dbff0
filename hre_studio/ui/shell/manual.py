"""Help > Manual: the README and the pages that it lists, read from the installation."""

import re
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from hre_studio.core.bundled import MANUAL
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import IconButton, column, fit_to_screen, named, row

_LISTED_PAGE = re.compile(r"^\| \[(.+?)\]\(([^)#]+)\) \|", re.MULTILINE)
_CONTENTS_WIDTH, _PICTURE_WIDTH = 210, 780
_Resource = QTextDocument.ResourceType
_STYLE = """
h2, h3 {{ margin-top: 20px; margin-bottom: 6px; }}
p {{ margin-top: 8px; margin-bottom: 8px; }}
a {{ color: {accent}; }}
pre {{ background: {raised}; white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
th, td {{ border: 1px solid {border}; padding: 4px 8px; }}
th {{ background: {raised}; text-align: left; }}
"""


def anchor_of(heading: str) -> str:
    """Returns the anchor by which a Markdown link names a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _html(text: str) -> str:
    """Renders Markdown. Qt's own reader makes no anchors, and garbles a table after code."""
    markdown = MarkdownIt(options_update={"html": False}).enable("table")
    tokens = markdown.parse(text)
    for opening, content in pairwise(tokens):
        if opening.type == "heading_open":
            opening.attrSet("id", anchor_of(content.content))
    page: str = markdown.renderer.render(tokens, markdown.options, {})
    return page.replace("\n</code>", "</code>")


class _Browser(QTextBrowser):
    """Shows Markdown files, with their pictures at one width."""

    def doSetSource(self, name: QUrl | str, /, type: _Resource = _Resource.HtmlResource) -> None:
        super().doSetSource(name, _Resource.HtmlResource)

    def loadResource(self, type_: int, name: QUrl | str, /) -> object:
        file = self.source().resolved(name).toLocalFile()
        if file.endswith(".md"):
            return _html(Path(file).read_text("utf-8"))
        if (picture := QImage(file)).isNull():  # Qt asks again for those of the page before.
            return None
        ratio = self.devicePixelRatioF()
        picture = picture.scaledToWidth(
            round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        return picture


class ManualWindow(QDialog):
    """Shows the manual. It is not modal, so that a tutorial can be followed beside it."""

    def __init__(self, parent: QWidget, look: Look) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self.resize(1080, 660)
        fit_to_screen(self)
        self._look = look
        listed = _LISTED_PAGE.findall(MANUAL.read_text("utf-8"))
        titles = {MANUAL: "Overview"} | {MANUAL.parent / name: title for title, name in listed}
        self._texts = {path: path.read_text("utf-8") for path in titles}
        self.page = named(_Browser(), "Page of the manual")
        self.page.document().setDocumentMargin(16)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setFixedWidth(_CONTENTS_WIDTH - 72)
        self.back = IconButton(look, "arrow-left", "Back", self.page.backward)
        self.forward = IconButton(look, "arrow-right", "Forward", self.page.forward)
        self.contents = named(QListWidget(), "Pages")
        self.contents.setFixedWidth(_CONTENTS_WIDTH)
        self.contents.setSpacing(3)
        self.contents.addItems(list(titles.values()))
        side = column(row(self.back, self.forward, self.search), self.contents, spacing=6)
        self.setLayout(row(side, self.page, margin=10, spacing=8))
        self.contents.currentRowChanged.connect(self._choose)
        self.page.historyChanged.connect(self._follow_page)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self.page.backward)
        QShortcut(QKeySequence.StandardKey.Forward, self, self.page.forward)
        look.changed.connect(self._recolour)
        self._recolour()
        self.contents.setCurrentRow(0)
        self.search.setFocus()

    def bring_forward(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    @property
    def _path(self) -> Path:
        return Path(self.page.source().toLocalFile())

    def _choose(self, index: int) -> None:
        if index >= 0:
            self.page.setSource(QUrl.fromLocalFile(list(self._texts)[index]))
            self._find_next()

    def _follow_page(self) -> None:
        self.back.setEnabled(self.page.isBackwardAvailable())
        self.forward.setEnabled(self.page.isForwardAvailable())
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(list(self._texts).index(self._path))

    def _recolour(self) -> None:
        colours = {role: self._look.theme.hex(role) for role in ("accent", "raised", "border")}
        self.page.document().setDefaultStyleSheet(_STYLE.format(**colours))
        scrolled = self.page.verticalScrollBar().value()
        self.page.reload()
        self.page.verticalScrollBar().setValue(scrolled)

    def _filter(self, words: str) -> None:
        """Leaves the pages that hold the words, and goes to the first if this one does not."""
        found = [path for path, text in self._texts.items() if words.casefold() in text.casefold()]
        with QSignalBlocker(self.contents):
            for index, path in enumerate(self._texts):
                self.contents.setRowHidden(index, path not in found)
        if found and self._path not in found:
            self.page.setSource(QUrl.fromLocalFile(found[0]))
        if words:
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self._find_next()

    def _find_next(self) -> None:
        if (words := self.search.text()) and not self.page.find(words):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(words)
