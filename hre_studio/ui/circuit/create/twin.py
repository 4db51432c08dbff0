"""The Make Twin dialog, which shows the level beside its twin."""

from PySide6.QtWidgets import QComboBox, QSizePolicy

from hre_studio.circuit.generation import TWIN_KINDS, Twin, twin_name, twins_of
from hre_studio.circuit.model import format
from hre_studio.circuit.model.level import Level
from hre_studio.ui.circuit.create.dialog import design_picture, twin_picture
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.preview_dialog import PreviewDialog
from hre_studio.ui.graphics.shapes import Picture
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import column, label, named, row
from hre_studio.ui.widgets.choosers import choice
from hre_studio.ui.widgets.task import Run

_Offer = tuple[Twin, Picture]


class TwinDialog(PreviewDialog):
    def __init__(self, editor: CanvasEditor[Level]) -> None:
        super().__init__(editor.view, editor.services, "Make Twin", "Open in New Tab")
        self._level = editor.level
        self._offers: list[_Offer] = []
        kinds = choice({kind: kind.capitalize() for kind in TWIN_KINDS})
        tip = "A blot hides a camouflaged gate. A covert gate shows a false symbol"
        self.kinds = named(kinds, "Kind", tip=tip)
        tip = "The gates that can mislead a player, the best first"
        self.gates = named(QComboBox(), "Gate", tip=tip)
        self.gates.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.plain, self.preview = self.picture_view("Level"), self.picture_view("Twin")
        self.kinds.activated.connect(lambda: self.search())
        self.gates.currentIndexChanged.connect(self._show)
        options = row(label("Kind"), self.kinds, label("Gate"), self.gates, spacing=10)
        sides = (
            column(label(view.accessibleName(), "section"), view)
            for view in (self.plain, self.preview)
        )
        self.arrange(column(options, row(*sides, spacing=10), spacing=10))
        self.resize(self.width(), min(self.height(), self.width() // 3 + 130))

    @property
    def twin(self) -> Twin | None:
        return self._offers[self.gates.currentIndex()][0] if self._offers else None

    def search(self) -> None:
        level, kind = self._level, self.kinds.currentData()

        def work(run: Run) -> tuple[Picture, list[_Offer]]:
            twins = twins_of(level, kind, run.checkpoint)
            offers = [(twin, twin_picture(twin, run.checkpoint)) for twin in twins]
            return design_picture(level, run.checkpoint), offers

        self._offer([])
        self.task.start("Looking for gates that mislead…", work, lambda found: self._found(*found))

    def _found(self, plain: Picture, offers: list[_Offer]) -> None:
        self.plain.show_picture(plain)
        self._offer(offers)

    def _offer(self, offers: list[_Offer]) -> None:
        self._offers = offers
        self.gates.clear()
        self.gates.addItems([twin.label for twin, _ in offers])
        self.gates.setEnabled(bool(offers))
        self.accept_button.setEnabled(bool(offers))

    def _show(self, index: int) -> None:
        if index < 0:
            self.preview.show_picture(None)
        else:
            twin, picture = self._offers[index]
            self.preview.show_picture(picture)
            self.task.say(twin.comparison)


def make_twin(editor: CanvasEditor[Level]) -> None:
    name, dialog = editor.document.name.removesuffix(format.SUFFIX), TwinDialog(editor)
    dialog.search()
    if dialogs.run(dialog) and (twin := dialog.twin):
        editor.levels_made.emit({twin_name(name, twin.kind): twin.level})
