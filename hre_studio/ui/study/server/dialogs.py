"""The dialogs that start a study in ReverSim, and that export it for a server."""

import os
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLineEdit, QPushButton, QSpinBox, QWidget

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, numbered
from hre_studio.study.checks.review import review
from hre_studio.study.config.study import Study
from hre_studio.study.server import instance, process
from hre_studio.study.server.checkout import SOURCE, Checkout
from hre_studio.study.server.process import Server, ServerOptions
from hre_studio.study.session.engine import starting_group
from hre_studio.ui.editor.services import Services
from hre_studio.ui.storage.files import is_path
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import column, form, holding, label, row
from hre_studio.ui.widgets.choosers import choice
from hre_studio.ui.widgets.task import Run, TaskDialog

T = TypeVar("T")
_CHECKOUT, _PORT, _PYTHON = "reversim", "reversim_port", "reversim_python"


class _CheckoutDialog(TaskDialog, Generic[T]):
    """Asks for ReverSim's checkout, warns once of the study's faults, and does its work."""

    title: str
    verb: str
    about: str

    def __init__(
        self, parent: QWidget, study: Study, source: Path | None, services: Services
    ) -> None:
        super().__init__(parent, services.tasks, self.title)
        self._study, self._source, self._services = study, source, services
        self._has_warned = False
        self.made: T | None = None
        self.form = form()
        self._fields = holding(self.form)
        pick, last = (
            partial(dialogs.pick_folder, self, "ReverSim's Checkout"),
            services.settings.get(_CHECKOUT, ""),
        )
        self.checkout = self._add_path("&ReverSim", last, pick, f"A checkout of {SOURCE}")
        self.go = QPushButton(self.verb, default=True)
        cancel = dialogs.plain_button(dialogs.CANCEL, self.reject)
        about, buttons = label(self.about, "note", wrap=True), row(None, cancel, self.go)
        self.setLayout(column(about, self._fields, self.task, None, buttons, margin=14, spacing=10))
        self.setMinimumWidth(600)
        self.go.clicked.connect(self._start)
        self.task.busy_changed.connect(self._show_state)

    @abstractmethod
    def _work(self, checkout: Path) -> Callable[[Run], T]:
        """Reads the fields, and returns the job. May raise `Refusal`."""

    def _warning(self, errors: int) -> str:
        """What speaks against going on, if anything does."""
        if not errors:
            return ""
        return f"Participants would meet {counted(errors, 'error')}. Problems lists them."

    def _add_path(
        self, caption: str, text: str, pick: Callable[[Path], Path | None], hint: str = ""
    ) -> QLineEdit:
        field = QLineEdit(text, placeholderText=hint)

        def choose() -> None:
            if chosen := pick(_path_in(field) or self._services.usual_folder(self._source)):
                field.setText(str(chosen))

        self.form.addRow(
            name := label(caption), row(field, dialogs.plain_button("Choose…", choose))
        )
        name.setBuddy(field)
        return field

    def _start(self) -> None:
        study = self._study
        try:
            if not (checkout := _path_in(self.checkout)):
                raise Refusal(f"Download ReverSim from {SOURCE}, and choose its folder.")
            work = self._work(checkout)
        except Refusal as refusal:
            self.task.say(str(refusal), "error")
            return

        def count_errors(run: Run) -> int:
            Checkout.at(checkout)
            return sum(problem.is_error for problem in review(study, run.checkpoint).problems)

        def go_on(errors: int) -> None:
            self._services.settings.update(**{_CHECKOUT: str(checkout)})
            if self._has_warned or not (warning := self._warning(errors)):
                self.task.start("Copying the study.", work, self._finish)
                return
            self._has_warned = True
            self.go.setText(f"{self.verb} Anyway")
            self.task.say(warning, "error")

        self.task.start("Checking the study.", count_errors, go_on)

    def _finish(self, made: T) -> None:
        self.made = made
        self.accept()

    def _show_state(self) -> None:
        for part in (self._fields, self.go):
            part.setEnabled(not self.task.is_busy)
        self._grow_to_fit()


class RunDialog(_CheckoutDialog[Server]):
    title, verb = "Run in ReverSim", "Run"
    about = (
        "Starts the real game with the study as it is now, for this computer only, and opens it "
        "in your browser. Each run records into a new folder. The first one needs the internet."
    )

    def __init__(
        self, parent: QWidget, study: Study, source: Path | None, services: Services
    ) -> None:
        super().__init__(parent, study, source, services)
        self.python = self._add_path(
            "P&ython 3.12",
            services.settings.get(_PYTHON, ""),
            self._pick_python,
            "Looked for automatically",
        )
        self.group = choice({name: name for name in study.groups})
        self.port = QSpinBox(maximum=65535)
        self.port.setSpecialValueText("Any free one")
        self.port.setValue(services.settings.get(_PORT, process.DEFAULT_PORT))
        self.form.addRow("&Group to open", self.group)
        self.form.addRow("&Port", self.port)

    def _pick_python(self, start: Path) -> Path | None:
        return next(iter(dialogs.pick_files(self, "Python 3.12", start, "All files (*)")), None)

    def _work(self, checkout: Path) -> Callable[[Run], Server]:
        starting_group(self._study)
        options = ServerOptions(checkout, self.port.value(), _path_in(self.python))
        self._services.settings.update(**{_PORT: options.port, _PYTHON: self.python.text()})
        start = partial(process.start, self._study, self._source, options, self._services.home)
        return lambda run: start(partial(run.progress, None), run.checkpoint)


class ServerExportDialog(_CheckoutDialog[Path]):
    title, verb = "Export for the Server", "Export"
    about = (
        "Writes a new folder with the study as it is now, ReverSim's stock files, and a page "
        "that says how to start it with and without Docker."
    )

    def __init__(
        self, parent: QWidget, study: Study, source: Path | None, services: Services
    ) -> None:
        super().__init__(parent, study, source, services)
        pick = partial(dialogs.pick_folder, self, "An Empty Folder")
        first = services.usual_folder(source) / f"{source.name if source else 'study'}-server"
        free = next(name for name in numbered(str(first)) if not os.path.lexists(name))
        self.target = self._add_path("New &folder", free, pick)

    def _warning(self, errors: int) -> str:
        gaps = instance.consent_warning(self._study)
        advice = gaps and f"{gaps} A double-click on Consent opens the text."
        return f"{super()._warning(errors)} {advice}".strip()

    def _work(self, checkout: Path) -> Callable[[Run], Path]:
        study, source = self._study, self._source
        if not (target := _path_in(self.target)):
            raise Refusal("Name the folder to write.")

        def export(_: Run) -> Path:
            instance.export(study, source, Checkout.at(checkout), target)
            return target

        return export


def _path_in(field: QLineEdit) -> Path | None:
    """The path as it is typed, or pasted in the quotes that a file manager adds."""
    text = os.path.expanduser(field.text().strip().strip("\"'"))  # noqa: PTH111 (Path's raises)
    return Path(text).absolute() if is_path(text) else None
