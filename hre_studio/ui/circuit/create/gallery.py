"""The base of the dialogs that show generated levels as thumbnails to pick from."""

import random
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import (
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from hre_studio.circuit.analysis import analyse
from hre_studio.circuit.generation import MAX_COUNT, TWIN_KINDS, Generated, Levels, twin_name
from hre_studio.circuit.generation.folder import Key, OutputFolder, levels_in
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Type
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.wording import counted
from hre_studio.ui.circuit.create.dialog import design_picture, twin_picture
from hre_studio.ui.editor.preview_dialog import PreviewDialog
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.look import untinted
from hre_studio.ui.graphics.picture import render
from hre_studio.ui.graphics.shapes import UNDERLAY, Rect
from hre_studio.ui.graphics.symbols import Symbols
from hre_studio.ui.graphics.theme import Theme
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import (
    check_box,
    column,
    holding,
    named,
    plain_tip,
    row,
    show_as_tiles,
)
from hre_studio.ui.widgets.choosers import choice
from hre_studio.ui.widgets.dialogs import plain_button
from hre_studio.ui.widgets.task import Run, run_task

_TILE = QSize(256, 160)
_MOST_TABS = 40
_MOST_SOLUTIONS = 3
_TWINS = "Gives each level a copy with one such gate, and the same solutions"
_NEVER_SOLVED = "Fixes as few switches as it takes. The others stay random"


class Source(NamedTuple):
    """Says where levels come from, how they are named, and which count as the same."""

    stem: str
    key: Key
    make: Callable[..., Levels]
    """Takes the arguments of `generate` from `count` on."""


def spin_box(name: str, tip: str, low: int, high: int, value: int = 0) -> QSpinBox:
    return named(QSpinBox(minimum=low, maximum=high, value=value), name, tip=plain_tip(tip))


class GalleryDialog(PreviewDialog):
    _source: Source
    """That of the candidates."""

    def __init__(self, parent: QWidget, services: Services, title: str, amount: int) -> None:
        super().__init__(parent, services, title, "Open in Tabs")
        self.candidates: list[Generated] = []
        self._kind: str | None = None
        self._folder: Path | None = None
        """The folder last saved to. Its puzzles are not made again."""
        self._files: dict[int, list[Path]] = {}
        """The files of each saved candidate and its twin, by its row."""
        self.form = QFormLayout()
        self.amount = spin_box("Levels", "How many candidates to make.", 1, MAX_COUNT, amount)
        self.seed = spin_box(
            "Seed", "The same seed and settings give the same levels.", -1, 10**8, -1
        )
        self.seed.setSpecialValueText("New each time")
        kinds = choice({"": "None"} | {kind: kind.capitalize() for kind in TWIN_KINDS})
        self.twins = named(kinds, "Twins", tip=_TWINS)
        self.twins.activated.connect(lambda: self.start())
        self.never_solved = check_box("Never starts solved", tip=_NEVER_SOLVED)
        self.overwrite = check_box("Number from 1, and replace those files")
        self.start_button = plain_button("Generate", self.start)
        self.save_button = plain_button("Save to Folder…", self._save)
        self.tiles = tiles = named(QListWidget(), "Candidates", "gallery")
        show_as_tiles(tiles)
        tiles.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        tiles.itemSelectionChanged.connect(self._enable_buttons)
        self.all_button = plain_button("Pick All", tiles.selectAll)
        self.task.result_published.connect(self._add)

    def source(self) -> Source:
        raise NotImplementedError

    def lay_out(self, *notes: QWidget) -> None:
        for field in (self.twins, self.amount, self.seed):
            self.form.addRow(field.accessibleName(), field)
        self.form.addRow(self.never_solved)
        side = holding(column(*notes, self.form, self.start_button, None, spacing=10))
        side.setFixedWidth(250)
        picking = row(self.all_button, None, self.overwrite, self.save_button, spacing=10)
        self.arrange(row(side, column(self.tiles, picking, spacing=8), spacing=12))
        self._enable_buttons()

    def start(self) -> None:
        source, amount, theme = self.source(), self.amount.value(), self.services.look.theme
        seed = self.seed.value() if self.seed.value() >= 0 else random.randrange(100_000)
        twins, never_solved = self.twins.currentData() or None, self.never_solved.isChecked()
        folder = None if self.overwrite.isChecked() else self._folder

        def work(run: Run) -> None:
            levels = source.make(
                amount,
                seed,
                twins=twins,
                never_starts_solved=never_solved,
                beside=levels_in(folder, run.checkpoint) if folder else [],
                checkpoint=run.checkpoint,
            )
            with closing(levels):
                for made, generated in enumerate(levels, 1):
                    image = _thumbnail(generated, theme, run.checkpoint)
                    run.publish((generated, image, _winners(generated.level, run.checkpoint)))
                    run.progress(made / amount)

        self.task.stop()
        self.tiles.clear()
        self.candidates, self._files = [], {}
        self._enable_buttons()
        self._source, self._kind = source, twins
        size = QSize(_TILE.width(), _TILE.height() * (2 if twins else 1))
        self.tiles.setIconSize(size)
        self.tiles.setGridSize(size + QSize(16, 34))
        picks = (
            "pairs that you want. Each twin is below its level" if twins else "levels that you want"
        )
        done = f"Made with the seed {seed}. Click the {picks}."
        self.task.start(f"Generating with the seed {seed}…", work, lambda _: self.task.say(done))

    def picked(self) -> dict[str, Level | Path]:
        """Returns the picked levels by name, each followed by its twin. Saved ones are paths."""
        levels: dict[str, Level | Path] = {}
        for at in self._picked_rows():
            if paths := self._files.get(at):
                levels |= {str(path): path for path in paths}
                continue
            generated, name = self.candidates[at], f"{self._source.stem}-{at + 1:02}"
            levels[name] = generated.level
            if twin := generated.twin:
                levels[twin_name(name, twin.kind)] = twin.level
        return levels

    def run(self) -> dict[str, Level | Path]:
        self.start()
        return self.picked() if dialogs.run(self) else {}

    def _picked_rows(self) -> list[int]:
        return sorted(index.row() for index in self.tiles.selectedIndexes())

    def _add(self, news: tuple[Generated, QImage, str]) -> None:
        generated, image, winners = news
        self.candidates.append(generated)
        caption = f"{len(self.candidates)} · {winners} · {counted(generated.crossings, 'crossing')}"
        item = QListWidgetItem(untinted(image), caption, self.tiles)
        item.setToolTip(plain_tip("\nTwin: ".join(made.message for made in generated.pair)))
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        picked = len(self._picked_rows())
        self.all_button.setEnabled(picked < len(self.candidates))
        self.save_button.setEnabled(picked > 0)
        self.accept_button.setEnabled(picked > 0 and len(self.picked()) <= _MOST_TABS)
        self.accept_button.setToolTip(f"Up to {_MOST_TABS} picked levels. Save more to a folder.")

    def _save(self) -> None:
        title, picked = "Save to Folder", {at: self.candidates[at] for at in self._picked_rows()}
        usual = self._folder or self.services.usual_folder(None)
        if not (folder := dialogs.pick_folder(self, title, usual)):
            return
        self._folder = folder
        (stem, key, _), twins, overwrite = self._source, self._kind, self.overwrite.isChecked()

        files: dict[int, list[Path]] = {}

        def work(run: Run) -> str:
            output = OutputFolder(
                folder,
                stem,
                key,
                len(picked),
                twins=twins,
                overwrite=overwrite,
                checkpoint=run.checkpoint,
            )
            for at, generated in picked.items():
                if paths := output.add(generated):
                    files[at] = paths
            return _saved(output, len(picked), folder)

        if message := run_task(self, self.services.files, title, "Saving…", work):
            self.task.say(message)
            self.cancel_button.setText("Close")
        # With `overwrite`, a file can now hold another candidate than before.
        taken = {paths[0] for paths in files.values()}
        self._files = {at: old for at, old in self._files.items() if old[0] not in taken} | files


def _thumbnail(generated: Generated, theme: Theme, checkpoint: Checkpoint) -> QImage:
    """Paints the level, and below it its twin at the same scale."""
    pictures = [design_picture(generated.level, checkpoint)]
    if generated.twin:
        pictures.append(twin_picture(generated.twin, checkpoint))
    elements = (e for made in generated.pair for e in made.level.elements.values())
    extent = QRectF(*Rect.around([(e.x, e.y) for e in elements if e.type != Type.TEXT], 50))
    size = _TILE * 2
    image = QImage(size.width(), size.height() * len(pictures), QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        for at, picture in enumerate(pictures):
            shapes = [shape for shape in picture.shapes if shape.z > UNDERLAY]
            half = render(shapes, extent, size, Symbols(theme), "sheet", checkpoint)
            painter.drawImage(0, at * size.height(), half)
    return image


def _winners(level: Level, checkpoint: Checkpoint) -> str:
    analysis = analyse(level, checkpoint)
    if analysis.solutions and len(analysis.solutions) <= _MOST_SOLUTIONS:
        return f"wins with {' '.join(analysis.solutions)}"
    return counted(analysis.count or 0, "solution")


def _saved(output: OutputFolder, picked: int, folder: Path) -> str:
    sentences, written = [], output.written
    if written:
        span = " to ".join(dict.fromkeys((written[0][0].name, written[-1][-1].name)))
        sentences.append(f"Saved {output.summary} in {folder.name}: {span}.")
    if held := picked - len(written):
        sentences.append(
            f"Left out {counted(held, 'puzzle')} that {folder.name} holds already. "
            "Generate again for new ones."
        )
    return " ".join(sentences)
