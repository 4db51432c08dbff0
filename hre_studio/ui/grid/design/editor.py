"""The designer's editor of a grid."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QInputDialog, QLineEdit

from hre_studio.core.fields import Field, PropertySheet
from hre_studio.core.wording import counted, listed
from hre_studio.grid.debugging.reasons import name
from hre_studio.grid.editing import edits
from hre_studio.grid.model.level import MAX_NOTE, Level, Module, Place, item_name
from hre_studio.grid.simulation.verdict import no_goal_message
from hre_studio.ui.editor.tools import Edit, Tool
from hre_studio.ui.grid.design import properties, recolouring, toolbox
from hre_studio.ui.grid.design.board_editor import BoardEditor
from hre_studio.ui.grid.solving.dialog import SearchDialog
from hre_studio.ui.grid.solving.shortcuts import ShortcutsDialog
from hre_studio.ui.grid.solving.solve import SolveDialog
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.commands import Handlers

_MOST_NAMED = 5


class GridEditor(BoardEditor):
    """Adds what the player may not do: lock, recolour, resize, and run the solver."""

    is_designer = True

    def own_tools(self) -> Sequence[Tool]:
        return toolbox.tools(self.channel)

    def handlers(self) -> Handlers:
        handlers = super().handlers() | {
            "lock-cells": self.on_targets(self._flip_locks),
            "edit-note": self.on_targets(self._edit_note),
            "stock-from-solution": self._set_stock,
        }
        if self.level.channels:
            handlers["recolour"] = lambda: recolouring.swap_channels(self, self.targets())
        if self.level.has_goal:
            handlers["solve"] = lambda: self._search(SolveDialog(self, shrinks=False))
            handlers["find-shortcuts"] = lambda: self._search(ShortcutsDialog(self))
            if any(not cell.locked for cell in self.level.cells.values()):
                handlers["shrink"] = lambda: self._search(SolveDialog(self, shrinks=True))
        else:
            handlers["solve"] = lambda: self.say(no_goal_message(self.level))
        return handlers

    def properties(self) -> PropertySheet[Level]:
        return super().properties() if self.selection else properties.for_level(self.level)

    def apply_field(self, field: Field[Level], value: object, run: Hashable = None) -> None:
        is_resize = field.label in (properties.WIDTH, properties.HEIGHT)
        if not is_resize or self._may_resize(field.apply(self.level, value)):
            super().apply_field(field, value, run)

    def perform(self, make: Callable[[], Edit[Level]]) -> bool:
        before, is_done = self.level, super().perform(make)
        for place, cell in self.level.locked_cells.items():
            if cell.module != Module.WIRE and not cell.wires and cell != before.at(place):
                self.say(
                    f"The {cell.module_name} at {place[0]},{place[1]} is locked without a "
                    "half-wire, so the player cannot join it. Draw one."
                )
                break
        return is_done

    def _search(self, dialog: SearchDialog) -> None:
        self.runner.pause()
        dialog.run()

    def _may_resize(self, resized: Level) -> bool:
        if not (lost := edits.cut_off(self.level, resized.width, resized.height)):
            return True
        names = [name(self.level, place) for place in lost[:_MOST_NAMED]]
        names += [f"{len(lost) - len(names):,} more"] if lost[_MOST_NAMED:] else []
        size = f"{resized.width} x {resized.height}"
        question = f"A board of {size} cuts off {counted(len(lost), 'cell')}: {listed(names)}."
        self.scene.show_layer("lost", {place: self.halo(place, "error") for place in lost})
        is_wanted = dialogs.confirm(self.view, "Shrink the Board", question, "Shrink")
        self.scene.show_layer("lost", {})
        return is_wanted

    def _flip_locks(self, places: Sequence[Place]) -> None:
        locks = not all(self.level.at(place).locked for place in places)
        action = f"{'Lock' if locks else 'Unlock'} {counted(len(places), 'cell')}"
        self.change_cells(action, places, lambda cell: replace(cell, locked=locks))

    def _edit_note(self, places: Sequence[Place]) -> None:
        place = places[0]
        dialog = QInputDialog(self.view)
        dialog.setWindowTitle(f"Note on Cell {place[0]},{place[1]}")
        dialog.setLabelText(properties.NOTE_HELP[self.level.at(place).locked])
        dialog.setTextValue(self.level.notes.get(place, ""))
        for field in dialog.findChildren(QLineEdit):
            field.setMaxLength(MAX_NOTE)
        dialog.resize(420, 0)
        if dialogs.run(dialog):
            note = {place: dialog.textValue().strip()}
            self.perform(lambda: Edit("Set note", edits.put_notes(self.level, note), [place]))

    def _set_stock(self) -> None:
        if self.perform(
            lambda: Edit("Set stock from solution", edits.stock_from_solution(self.level), ())
        ):
            given = [counted(n, item_name(item)) for item, n in self.level.stock.items() if n]
            self.say(f"The player may add {listed([*given, 'any wire'])}.")
