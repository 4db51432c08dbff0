"""Imports Verilog, netlists and truth tables, and exports Verilog."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from hre_studio import formats
from hre_studio.circuit.hdl import has_modules, import_hdl, to_verilog
from hre_studio.circuit.model.level import Level
from hre_studio.core.files import UTF8, write_atomically
from hre_studio.ui.circuit.create.dialog import ENCODINGS, CircuitDialog
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.services import Services
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import column, label, named, row
from hre_studio.ui.widgets.choosers import choice
from hre_studio.ui.widgets.dialogs import plain_button
from hre_studio.ui.widgets.task import Run, run_task

_IMPORT = "Import Verilog, Netlist or Truth Table"


class ImportDialog(CircuitDialog):
    def __init__(self, parent: QWidget, services: Services, path: Path, encoding: str) -> None:
        super().__init__(parent, services, f"Import {path.name}", "Open in New Tab")
        self._path = path
        self.as_signs = QCheckBox("Outputs become danger signs")
        self.keep_gates = QCheckBox("Keep the gates as written")
        self.top = named(QLineEdit(placeholderText="The one that no other uses"), "Top module")
        self.top.setFixedWidth(220)
        self.encoding = named(
            choice(ENCODINGS | {encoding: ENCODINGS.get(encoding, encoding)}, encoding), "Encoding"
        )
        self.encoding.currentIndexChanged.connect(lambda: self.read())
        self.again = plain_button("Read Again")
        self.top.textEdited.connect(self._top_edited)
        self.top.editingFinished.connect(self._top_typed)
        for button in (self.as_signs, self.keep_gates, self.again):
            button.clicked.connect(lambda: self.read())
        top = (label("Top module"), self.top) if has_modules(path) else ()
        source = row(*top, label("Encoding"), self.encoding, None, self.again, spacing=10)
        options = row(self.as_signs, self.keep_gates, None, spacing=10)
        self.arrange(column(source, options, self.preview, spacing=8))

    def read(self) -> None:
        self.top.setModified(False)
        read = partial(
            import_hdl,
            self._path,
            as_signs=self.as_signs.isChecked(),
            top=self.top.text().strip() or None,
            keep_gates=self.keep_gates.isChecked(),
            encoding=self.encoding.currentData(),
        )
        self.make("Reading…", read)

    def _top_edited(self) -> None:
        self.clear_result()
        self.task.say("Press Enter to read this module.")

    def _top_typed(self) -> None:
        if self.top.isModified() and self.isVisible():
            self.read()


def ask_for_import(parent: QWidget, services: Services) -> dict[str, Level]:
    filters = {"All that can be imported": " ".join(each.patterns for each in formats.IMPORTED)}
    filters |= {f"{f.noun[0].upper()}{f.noun[1:]}s": f.patterns for f in formats.IMPORTED}
    patterns = ";;".join(f"{name} ({pattern})" for name, pattern in filters.items())
    made: dict[str, Level] = {}
    for path in dialogs.pick_files(parent, _IMPORT, services.usual_folder(None), patterns):
        made |= import_file(path, UTF8, parent, services)
    return made


def import_file(path: Path, encoding: str, parent: QWidget, services: Services) -> dict[str, Level]:
    dialog = ImportDialog(parent, services, path, encoding)
    dialog.read()
    return {path.stem: dialog.level} if dialogs.run(dialog) and dialog.level else {}


def export_verilog(editor: CanvasEditor[Level]) -> None:
    title, level, services = "Export Verilog", editor.level, editor.services
    name = formats.split_name(Path(editor.document.name))[0]
    start = services.usual_folder(editor.document.path) / f"{name}.v"
    if not (path := dialogs.pick_file(editor.view, title, start, "Verilog (*.v)", "v")):
        return

    def work(_: Run) -> bool:
        formats.require_replaceable(path, formats.VERILOG_EXPORT)
        write_atomically(path, to_verilog(level, path.stem).encode())
        return True

    if run_task(editor.view, services.files, title, "Writing…", work):
        editor.say(f"Wrote {path.name}.")
