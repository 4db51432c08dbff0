"""The row of tests above the lanes, each with its verdict."""

from collections.abc import Sequence

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtWidgets import QTabBar, QWidget

from hre_studio.ui.editor.runner import RunTab
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import Stretch, label, named, plain_tip, row


class RunTabs(QWidget):
    """Shows a tab for each run that the Timeline can show."""

    def __init__(self, look: Look, parent: QWidget) -> None:
        super().__init__(parent)
        self._look = look
        self._tabs: Sequence[RunTab] = ()
        self.bar = named(QTabBar(expanding=False, iconSize=QSize(14, 14)), "Tests", "runs")
        self.bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        parts = label("Tests", "note"), Stretch(self.bar)
        self.setLayout(row(*parts, margin=QMargins(8, 0, 0, 0), spacing=10))
        look.changed.connect(self._fill)
        self.hide()

    def show_tabs(self, tabs: Sequence[RunTab]) -> bool:
        """Returns whether that changed anything."""
        if tabs == self._tabs:
            return False
        self._tabs = tabs
        self._fill()
        self.bar.updateGeometry()  # A hidden bar does not tell its layout that it has grown.
        self.setVisible(bool(tabs))
        return True

    def _fill(self) -> None:
        bar = self.bar
        bar.blockSignals(True)
        while bar.count() > len(self._tabs):
            bar.removeTab(bar.count() - 1)
        for index, tab in enumerate(self._tabs):
            if index == bar.count():
                bar.addTab("")
            bar.setTabText(index, tab.label)
            bar.setTabIcon(index, self._look.icon(tab.icon, tab.colour))
            bar.setTabToolTip(index, plain_tip(tab.tip))
            bar.setTabEnabled(index, tab.is_enabled)
        bar.setCurrentIndex(next((i for i, tab in enumerate(self._tabs) if tab.is_shown), 0))
        bar.blockSignals(False)
