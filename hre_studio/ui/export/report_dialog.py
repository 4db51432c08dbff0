"""The dialog of File > Report."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from hre_studio import formats
from hre_studio.core.bundled import LEVELS
from hre_studio.core.files import UTF8, write_atomically
from hre_studio.core.report import ReportScope
from hre_studio.ui.editor.kind import Kinds, kind_of, level_kinds_in
from hre_studio.ui.editor.services import Services
from hre_studio.ui.export.picture_dialog import COLOURS, VIEWS
from hre_studio.ui.export.report import FigureStyle, illustrated_report
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import ElidedLabel, Stretch, form, row
from hre_studio.ui.widgets.choosers import choice, pick_target
from hre_studio.ui.widgets.task import Run
from hre_studio.ui.widgets.write_dialog import WriteDialog

_FORMATS = {
    ".html": "Web page",
    ".csv": "Table of levels as CSV",
    ".tex": "Tables as LaTeX",
    ".zip": "All tables and figures for a paper",
}
_ENCODINGS = {UTF8: "UTF-8", "windows-1252": "Windows-1252, as in old studies"}
_ABOUT = (
    "The report shows every level with its picture, metrics and problems, and names the "
    "duplicates. A level list adds the metrics of each pool, and a study its design. It reads "
    "the saved files."
)


class ReportDialog(WriteDialog):
    """Asks for a format, writes the report on a folder, list or study, and offers to open it."""

    def __init__(self, parent: QWidget, kinds: Kinds, services: Services, subject: Path) -> None:
        super().__init__(parent, services.tasks, "Report", "&Write Report…", "&Open")
        self._kinds, self._services, self._subject = kinds, services, subject
        self.subject_name = ElidedLabel()
        self.format, self.encoding = choice(_FORMATS), choice(_ENCODINGS)
        self.view, self.colours = choice(VIEWS), choice(COLOURS)
        self.choose_button = dialogs.plain_button("C&hoose Folder…", self._choose_folder)
        self._form = form(
            ("Of", row(Stretch(self.subject_name), self.choose_button)),
            ("&Format", self.format),
            ("Figures' &view", self.view),
            ("Figures' co&lours", self.colours),
            ("&Encoding", self.encoding),
        )
        self._arrange(_ABOUT, self._form)
        self.resize(600, 330)
        self.write_button.clicked.connect(self._write)
        self.format.currentIndexChanged.connect(self._show_state)
        self._show_state()

    def _show_state(self) -> None:
        self.subject_name.show_text(str(formats.shown_path(self._subject)))
        for box in self.view, self.colours:
            self._form.setRowVisible(box, self.format.currentData() == ".zip")
        super()._show_state()

    def _choose_folder(self) -> None:
        if folder := dialogs.pick_folder(self, self.windowTitle(), self._folder()):
            self._subject = folder
            self._show_state()

    def _folder(self) -> Path:
        return self._subject if self._subject.is_dir() else self._subject.parent

    def _write(self) -> None:
        folder, subject, kinds = self._folder(), formats.main_file(self._subject), self._kinds
        place = self._services.usual_folder(None) if folder.is_relative_to(LEVELS) else folder
        if formats.is_study(place):  # Its folder goes to the server, and a report has solutions.
            place = place.parent
        start = place / f"{folder.name}-report{self.format.currentData()}"
        if not (target := pick_target(self, start, _FORMATS, self.task)):
            return
        format_ = next(f for f in formats.REPORTS if target.suffix.lower() in f.extensions)
        encoding = self.encoding.currentData()
        style = FigureStyle(self.view.currentData(), self.colours.currentData())
        kind = None if subject.is_dir() else kind_of(kinds, subject)
        options = kind and kind.check_options(subject, self._services.settings)

        def work(run: Run) -> str:
            formats.require_replaceable(target, format_)
            scope = kind.report_scope(subject, options) if kind else ReportScope.of_folder(subject)
            report, files = illustrated_report(
                scope,
                [format_],
                level_kinds_in(kinds),
                encoding,
                style,
                run.checkpoint,
                run.progress,
            )
            run.checkpoint()
            write_atomically(target, files[format_])
            return f"Wrote {target.name}. {report.summary}."

        self._start("Reading the levels…", target, work)
