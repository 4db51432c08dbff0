"""File > New > Study, which makes a study from a template."""

import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import (
    QLineEdit,
    QRadioButton,
    QWidget,
)

from hre_studio.core.wording import listed
from hre_studio.study import templates
from hre_studio.study.config.study import Study
from hre_studio.study.templates import StudyDesign, TemplateOptions
from hre_studio.ui.editor.services import Services
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import (
    ElidedLabel,
    Stretch,
    check_box,
    column,
    form,
    label,
    named,
    row,
)
from hre_studio.ui.widgets.task import Run, TaskDialog

_DESIGNS = {
    StudyDesign.ONE_GROUP: ("One group", "Everybody gets the same levels."),
    StudyDesign.BETWEEN: (
        "Between groups",
        "One group gets the plain levels and another their twins. Without twins, each folder of "
        "levels is a group.",
    ),
    StudyDesign.WITHIN: (
        "Within, counterbalanced",
        "Everybody gets each level once: some plain, and some as their twins.",
    ),
}


class NewStudyDialog(TaskDialog):
    """Asks for the design, the languages and the levels."""

    def __init__(self, parent: QWidget, services: Services) -> None:
        super().__init__(parent, services.tasks, "New Study")
        self.study: Study | None = None
        self._start, self._folders = services.usual_folder(None), list[Path]()
        self.designs = {design: QRadioButton(title) for design, (title, _) in _DESIGNS.items()}
        self.designs[StudyDesign.ONE_GROUP].setChecked(True)
        choices = column(spacing=2)
        for design, button in self.designs.items():
            about = label(_DESIGNS[design][1], "note", wrap=True)
            about.setContentsMargins(22, 0, 0, 6)
            choices.addLayout(column(button, about, spacing=0))
        self.languages = named(
            QLineEdit("en, de"), "Languages", tip="Codes. The first is the default."
        )
        self.qualification = check_box("Start with a qualification of two easy levels")
        self.shuffle = check_box("Shuffle the levels for each participant", checked=True)
        self.source = ElidedLabel()
        add = dialogs.plain_button("Add Folder…", self._add_folder)
        clear = dialogs.plain_button("Clear", lambda: self._show_folders([]))
        fields = form(
            ("Levels", row(Stretch(self.source), add, clear)),
            ("Languages", self.languages),
            ("", self.qualification),
            ("", self.shuffle),
        )
        intro = label("It runs as it is: consent, the game's course, tasks and the end.", wrap=True)
        parts = intro, choices, fields, None, self.task, dialogs.ok_and_cancel(self)
        self.setLayout(column(*parts, margin=14, spacing=10))
        self._show_folders([])
        self.resize(560, 380)

    def accept(self) -> None:
        """Makes the study, and stays open if the levels do not fit the design."""
        design = next(design for design, button in self.designs.items() if button.isChecked())
        languages = tuple(re.split(r"[\s,;]+", self.languages.text()))
        folders, shuffle = self._folders, self.shuffle.isChecked()
        qualifies = self.qualification.isChecked()

        def make(_: Run) -> Study:
            practice = templates.practice_levels() if qualifies else None
            options = TemplateOptions(design, languages, practice, shuffle)
            return templates.new_study(list(map(templates.read_levels, folders)), options)

        self.task.start("Making the study…", make, self._made)

    def _made(self, study: Study) -> None:
        self.study = study
        super().accept()

    def _add_folder(self) -> None:
        if folder := dialogs.pick_folder(self, "Folder of Levels", self._start):
            self._show_folders([*self._folders, folder])

    def _show_folders(self, folders: list[Path]) -> None:
        self._folders = folders
        names = [folder.name for folder in folders]
        self.source.show_text(listed(names) if names else "Four samples, to replace later")


def ask_for_study(parent: QWidget, services: Services) -> Mapping[str, Study]:
    dialog = NewStudyDialog(parent, services)
    return {"Untitled study": dialog.study} if dialogs.run(dialog) and dialog.study else {}
