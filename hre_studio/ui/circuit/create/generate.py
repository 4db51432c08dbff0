"""The Generate and Variants dialogs."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QSizePolicy, QWidget

from hre_studio.circuit.analysis.equivalence import puzzle_key
from hre_studio.circuit.generation import (
    MAX_GATES,
    MAX_OBJECTIVES,
    MAX_SWITCHES,
    PRESETS,
    Constraints,
    Levels,
    generate,
    usual_gates,
    variant_key,
    variants,
)
from hre_studio.circuit.model import format
from hre_studio.circuit.model.level import Level
from hre_studio.ui.circuit.create.dialog import ENCODINGS
from hre_studio.ui.circuit.create.gallery import GalleryDialog, Source, spin_box
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.services import Services
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import Stretch, label, named, no_mnemonic, plain_tip, row
from hre_studio.ui.widgets.choosers import choice
from hre_studio.ui.widgets.dialogs import plain_button

_NUMBERS = {
    "switches": ("The inputs that the player clicks.", 1, MAX_SWITCHES),
    "objectives": ("Bulbs and danger signs together.", 1, MAX_OBJECTIVES),
    "solutions": ("How many settings of the switches win.", 1, (1 << MAX_SWITCHES) - 1),
    "camouflaged": ("Gates whose type the player cannot see.", 0, MAX_GATES),
    "covert": ("Gates that look like one type and work as another.", 0, MAX_GATES),
    "time": ("The expected solving time, after which the game offers Skip.", 0, 10**6),
}
_GATES = "Inverters and obfuscated gates count."
_CLASS = "A class of study levels, which sets the numbers below"
_FIRST_CLASS = "medium"
_KINDS = {"puzzles": "New puzzles", "variants": "Variants of a file"}


class GenerateDialog(GalleryDialog):
    def __init__(self, parent: QWidget, services: Services) -> None:
        super().__init__(parent, services, "Generate Levels", 6)
        self.making = named(choice(_KINDS), "Make")
        classes = choice({name: name for name in PRESETS} | {"": "No class"}, _FIRST_CLASS)
        self.classes = named(classes, "Class", tip=_CLASS)
        self.numbers = {name: spin_box(name.capitalize(), *spec) for name, spec in _NUMBERS.items()}
        self.numbers["time"].setSuffix(" s")
        self.numbers["time"].setSpecialValueText("None")
        self.fewest_gates = spin_box("Fewest gates", _GATES, 1, MAX_GATES)
        self.most_gates = spin_box("Most gates", _GATES, 1, MAX_GATES)
        self.file_button = named(plain_button("Choose…", self._choose_original), "Level to vary")
        self.file_button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.encoding = named(choice(ENCODINGS), "Encoding")
        self._original: Path | None = None
        self._gates = row(Stretch(self.fewest_gates), label("to"), Stretch(self.most_gates))
        self.form.addRow("Make", self.making)
        self.form.addRow("Level", self.file_button)
        for field in (self.encoding, self.classes, *self.numbers.values()):
            self.form.addRow(field.accessibleName(), field)
        self.form.insertRow(self.form.rowCount() - 1, "Gates", self._gates)
        for name in ("switches", "objectives"):
            self.numbers[name].valueChanged.connect(self._suggest_gates)
        self.making.activated.connect(self._making_chosen)
        self.classes.activated.connect(self._class_chosen)
        self._show_preset()
        self.lay_out()
        self._show_rows()

    def source(self) -> Source:
        if self._varies and (path := self._original):
            encoding = self.encoding.currentData()

            def of_file(count: int, seed: int, **options: Any) -> Levels:
                return variants(format.load(path, encoding), count, seed, **options)

            return Source(f"{path.stem}-variant", variant_key, of_file)
        numbers = {name: box.value() for name, box in self.numbers.items()}
        gates = range(self.fewest_gates.value(), self.most_gates.value() + 1)
        constraints = replace(self._preset(), gates=gates, **numbers)  # type: ignore[arg-type]
        return Source(constraints.name, puzzle_key, partial(generate, constraints))

    @property
    def _varies(self) -> bool:
        return bool(self.making.currentData() == "variants")

    def _preset(self) -> Constraints:
        return PRESETS.get(self.classes.currentData(), Constraints())

    def _making_chosen(self) -> None:
        if self._varies and not self._original and not self._pick_original():
            self.making.setCurrentIndex(0)
            return
        self._show_rows()
        self.start()

    def _choose_original(self) -> None:
        if self._pick_original():
            self.start()

    def _pick_original(self) -> bool:
        start = self.services.usual_folder(self._original)
        paths = dialogs.pick_files(self, "Level to Vary", start, "Circuit levels (*)")
        if paths:
            self._original = paths[0]
            self.file_button.setText(no_mnemonic(paths[0].name))
            self.file_button.setToolTip(plain_tip(str(paths[0])))
        return bool(paths)

    def _show_rows(self) -> None:
        for widget in (self.file_button, self.encoding):
            self.form.setRowVisible(widget, self._varies)
        for constraint in (self.classes, *self.numbers.values()):
            self.form.setRowVisible(constraint, not self._varies)
        self.form.setRowVisible(self._gates, not self._varies)

    def _class_chosen(self) -> None:
        self._show_preset()
        self.start()

    def _show_preset(self) -> None:
        for name, box in self.numbers.items():
            box.setValue(getattr(self._preset(), name))
        self._show_gates(self._preset().gates)

    def _suggest_gates(self) -> None:
        switches, objectives, _, *obfuscated, _ = (box.value() for box in self.numbers.values())
        self._show_gates(usual_gates(switches, objectives, sum(obfuscated)))

    def _show_gates(self, gates: range) -> None:
        self.fewest_gates.setValue(gates[0])
        self.most_gates.setValue(gates[-1])


class VariantsDialog(GalleryDialog):
    def __init__(self, editor: CanvasEditor[Level]) -> None:
        super().__init__(editor.view, editor.services, "Variants", 3)
        self._level, self._name = editor.level, editor.document.name.removesuffix(format.SUFFIX)
        note = "The same gates and difficulty, with another look and another solution."
        self.lay_out(label(note, "note", wrap=True))

    def source(self) -> Source:
        return Source(f"{self._name}-variant", variant_key, partial(variants, self._level))


def make_variants(editor: CanvasEditor[Level]) -> None:
    editor.levels_made.emit(VariantsDialog(editor).run())
