"""The bar above a study's canvas: its views, and the filter or the preview's language."""

from collections.abc import Sequence

from PySide6.QtCore import QMargins, Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QTabBar

from hre_studio.ui.widgets.basic import label, named, no_mnemonic, row

FLOW, BALANCE, PREVIEW = range(3)


class StudyHeader(QFrame):
    """Has a tab for the flow, the balance and the file in the preview."""

    view_chosen = Signal(int)
    language_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("header")
        self.tabs = named(QTabBar(expanding=False, drawBase=False), "Views")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for text in ("Flow", "Balance", ""):
            self.tabs.addTab(text)
        self.tabs.currentChanged.connect(self.view_chosen)
        self.filter = QLineEdit(placeholderText="Filter levels and slides", clearButtonEnabled=True)
        self.filter.setFixedWidth(200)
        self.language = named(QComboBox(minimumContentsLength=3), "Language")
        self.language.textActivated.connect(lambda code: self.language_chosen.emit(code.lower()))
        self._caption = label("Language", "note")
        self.setLayout(
            row(
                self.tabs,
                None,
                self.filter,
                self._caption,
                self.language,
                margin=QMargins(0, 2, 6, 2),
            )
        )

    def show_view(self, view: int, file: str, languages: Sequence[str], language: str) -> None:
        self.tabs.blockSignals(True)
        name = self.fontMetrics().elidedText(file, Qt.TextElideMode.ElideMiddle, 220)
        self.tabs.setTabText(PREVIEW, no_mnemonic(name))
        self.tabs.setTabVisible(PREVIEW, view == PREVIEW)
        self.tabs.setCurrentIndex(view)
        self.tabs.blockSignals(False)
        self.filter.setVisible(view == FLOW)
        for widget in (self._caption, self.language):
            widget.setVisible(view == PREVIEW)
        self.language.clear()
        self.language.addItems([code.upper() for code in languages])
        self.language.setCurrentText(language.upper())
