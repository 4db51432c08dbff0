"""Combo boxes, and the file chooser of the export dialogs."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog

from hre_studio.core.wording import listed
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import named
from hre_studio.ui.widgets.task import Task


def choice(labels: Mapping[str, str], chosen: object = None) -> QComboBox:
    """Returns a combo box whose data are the keys. It starts on `chosen`, or else the first."""
    box = QComboBox()
    for index, (key, text) in enumerate(labels.items()):
        box.addItem(text, key)
        if key == chosen:
            box.setCurrentIndex(index)
    return box


def narrow_combo(name: str, characters: int) -> QComboBox:
    """Returns a combo box that asks for this much room, however long its entries are."""
    policy = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
    return named(QComboBox(minimumContentsLength=characters, sizeAdjustPolicy=policy), name)


def pick_target(
    dialog: QDialog, start: Path, formats: Mapping[str, str], task: Task
) -> Path | None:
    """Asks for a file to write, and refuses other extensions, since those could be a level's."""
    patterns = f"{formats[start.suffix]} (*{start.suffix})"
    target = dialogs.pick_file(dialog, dialog.windowTitle(), start, patterns, start.suffix[1:])
    if target and target.suffix.lower() not in formats:
        task.say(f"Nothing was written. End the name in {listed(formats, 'or')}.", "error")
        return None
    return target
