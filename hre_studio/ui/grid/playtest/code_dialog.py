"""Shows a solution's code, with what it holds, and copies it."""

from PySide6.QtGui import QGuiApplication, QTextOption
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from hre_studio.core.wording import counted
from hre_studio.grid.packs.solution_code import Solution, write_code
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import column, label, named


def copy_code(parent: QWidget, solution: Solution) -> bool:
    """Puts the code on the clipboard, unless the player cancels."""
    dialog = QDialog(parent)
    dialog.setWindowTitle("Copy Solution Code")
    code = named(QPlainTextEdit(write_code(solution), readOnly=True, tabChangesFocus=True), "Code")
    code.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
    holds = (
        f"The code holds which level this is and the {counted(len(solution.cells), 'cell')} "
        "of your solution, and nothing about you. Paste it into a message to the designer."
    )
    buttons = dialogs.ok_and_cancel(dialog)
    buttons.button(buttons.StandardButton.Ok).setText("Copy")
    dialog.setLayout(column(label(holds, wrap=True), code, buttons, margin=14, spacing=10))
    dialog.resize(460, 200)
    if is_wanted := dialogs.run(dialog):
        QGuiApplication.clipboard().setText(code.toPlainText())
    return is_wanted
