"""The commands that open the dialogs of this package."""

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hre_studio.circuit.model.level import Level
from hre_studio.ui.circuit.create import build, generate, import_export, tidy, twin
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.services import Services
from hre_studio.ui.widgets.commands import Command, Handlers

MAKERS: dict[Command, Callable[[QWidget, Services], Mapping[str, Level | Path]]] = {
    Command("build", "Circuit from &Functions…", "Ctrl+B", "function-variant"): build.ask_for_build,
    Command("generate", "&Generate Circuits…", icon="dice-multiple-outline"): lambda *args: (
        generate.GenerateDialog(*args).run()
    ),
    Command(
        "import-hdl", "Import &Verilog, Netlist or Truth Table…", icon="import"
    ): import_export.ask_for_import,
}


def dialog_handlers(editor: CanvasEditor[Level], selection: Collection[Hashable]) -> Handlers:
    """Returns the commands for which the level has what they need."""
    level = editor.level
    commands = {
        "tidy": (level.elements, tidy.tidy),
        "untangle": (level.wires, tidy.untangle),
        "tidy-selection": (selection, tidy.tidy_selection),
        "variants": (level.objectives, generate.make_variants),
        "make-twin": (level.objectives, twin.make_twin),
        "export-verilog": (level.objectives, import_export.export_verilog),
    }
    return {id_: partial(run, editor) for id_, (needs, run) in commands.items() if needs}
