"""Help > Show Log: a dialog that shows the log file."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from hre_studio.core.files import describe, read_regular
from hre_studio.ui.storage.log import log_file
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import column, label, named


def show_log(parent: QWidget, home: Path) -> None:
    dialog, text = QDialog(parent), named(QPlainTextEdit(readOnly=True), "Log")
    dialog.setWindowTitle("Log")
    dialog.resize(900, 520)
    text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    try:
        text.setPlainText(read_regular(log_file(home)).decode(errors="replace"))
    except OSError as error:
        text.setPlainText(f"The log cannot be read. {describe(error)}.")
    text.moveCursor(QTextCursor.MoveOperation.End)
    path = label(str(log_file(home)), wrap=True)
    path.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(path, text, buttons, margin=12, spacing=8))
    dialogs.run(dialog)
