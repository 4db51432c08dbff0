"""Modal questions and notices, whose text is always plain."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QMenu,
    QMessageBox,
    QPushButton,
    QWidget,
)

from hre_studio.ui.widgets.basic import column, fit_to_screen, form, label, push_button

CANCEL = "Cancel"
_SIDEBAR_WIDTH = 120
_Button = QDialogButtonBox.StandardButton


def ask(parent: QWidget, title: str, text: str, *answers: str, details: str = "") -> str:
    """Shows a question and returns the answer. Enter gives the first, and Escape the last."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return next(
        (a for a, button in zip(answers, buttons, strict=True) if button is clicked), answers[-1]
    )


def confirm(parent: QWidget, title: str, text: str, action: str) -> bool:
    return ask(parent, title, text, action, CANCEL) == action


def tell(parent: QWidget, title: str, text: str) -> None:
    ask(parent, title, text, "OK")


def ask_text(
    parent: QWidget, title: str, prompt: str, text: str = "", choices: Sequence[str] = ()
) -> str:
    """Asks for a line of text, which is empty if the user cancels."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    if choices:
        dialog.setComboBoxItems(choices)
        dialog.setComboBoxEditable(True)
    dialog.setTextValue(text)
    dialog.resize(380, 0)
    return dialog.textValue().strip() if run(dialog) else ""


def ask_number(
    parent: QWidget, title: str, prompt: str, number: int, low: int, high: int
) -> int | None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setIntRange(low, high)
    dialog.setIntValue(min(number, high))
    return dialog.intValue() if run(dialog) else None


def ask_form(parent: QWidget, title: str, note: str, *rows: tuple[str, QWidget]) -> bool:
    """Shows fields above OK and Cancel. They can be read until the event loop next runs."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    parts = form(*rows), label(note, "note"), ok_and_cancel(dialog)
    dialog.setLayout(column(*parts, margin=12, spacing=8))
    return run(dialog)


def run(dialog: QDialog) -> bool:
    """Runs a modal dialog, which can be read afterwards until the event loop next runs."""
    fit_to_screen(dialog)
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def ok_and_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def plain_button(text: str, action: Callable[[], object] | None = None) -> QPushButton:
    """Makes a button that Enter does not press."""
    button = push_button(text, action)
    button.setAutoDefault(False)
    return button


def pop_up(menu: QMenu, at: QPoint) -> None:
    """Shows a menu, and deletes it when it closes."""
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)


def pick_file(
    parent: QWidget, title: str, start: Path, patterns: str, extension: str = ""
) -> Path | None:
    """Asks for a file to write. The dialog confirms the name of an existing file."""
    dialog = _file_dialog(parent, title, start, patterns)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(extension)
    return Path(dialog.selectedFiles()[0]) if run(dialog) else None


def pick_files(parent: QWidget, title: str, start: Path, patterns: str) -> list[Path]:
    dialog = _file_dialog(parent, title, start, patterns)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return list(map(Path, dialog.selectedFiles())) if run(dialog) else []


def pick_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    dialog = _file_dialog(parent, title, start)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return Path(dialog.selectedFiles()[0]) if run(dialog) else None


def _file_dialog(parent: QWidget, title: str, start: Path, patterns: str = "") -> QFileDialog:
    dialog = QFileDialog(parent, title, str(start), patterns)
    dialog.setViewMode(QFileDialog.ViewMode.List)
    if sidebar := dialog.findChild(QWidget, "sidebar"):  # The system's own dialog has none.
        sidebar.setMinimumWidth(_SIDEBAR_WIDTH)
    return dialog
