"""The status bar: what the tool does, what lies under the pointer, the zoom and the result."""

from PySide6.QtWidgets import QStatusBar

from hre_studio.ui.shell.tab import Tab
from hre_studio.ui.widgets import ElidedLabel, label


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.hint = ElidedLabel()
        self.place, self.zoom, self.result = label(), label(), label()
        self.addWidget(self.hint, 1)
        for widget in (self.place, self.zoom, self.result):
            self.addPermanentWidget(widget)

    def show_tab(self, tab: Tab | None) -> None:
        editor = tab.editor if tab else None
        self.hint.show_text(
            editor.hint if editor else "Start a level, open one, or drop a file here."
        )
        self.place.setText(editor.describe(editor.pointer) if editor and editor.pointer else "")
        self.zoom.setText(f"{editor.view.zoom:.0%}" if editor else "")
        report = tab.report if tab and not tab.playtest else None
        self.result.setText(report.summary if report else "")
