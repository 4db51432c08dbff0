"""The base of the grid's editor and playtest, which share their gestures and commands."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtWidgets import QMenu

from hre_studio.core.fields import PropertySheet
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.editing import blocks, edits
from hre_studio.grid.model import format
from hre_studio.grid.model.level import (
    CHANNELS,
    DIODES,
    EMPTY,
    SIDES,
    Cell,
    Channel,
    Level,
    Module,
    Place,
    in_order,
    in_row_order,
    turned,
)
from hre_studio.ui.editor.canvas.clipboard import PieceEditor
from hre_studio.ui.editor.canvas.gestures import EditDrag, Gesture, RubberBand
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import ERASER, SELECT, WIRE, Edit, Pointer, Tool
from hre_studio.ui.graphics.shapes import Point
from hre_studio.ui.grid.debugging import exports
from hre_studio.ui.grid.debugging.debugger import GridDebugger
from hre_studio.ui.grid.debugging.why_controller import WhyController
from hre_studio.ui.grid.design import gestures, recolouring, toolbox
from hre_studio.ui.grid.design.properties import cell_properties
from hre_studio.ui.grid.goal.editor_panel import GoalEditorPanel
from hre_studio.ui.grid.goal.panel import GoalPanel
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.grid.view.channels import ChannelButtons, channel_of
from hre_studio.ui.grid.view.geometry import CellHit, hit_at, middle, nearest_on_board, place_at
from hre_studio.ui.grid.view.level_of_detail import LEGIBLE_ZOOM
from hre_studio.ui.widgets.basic import column, holding, label
from hre_studio.ui.widgets.commands import Handlers
from hre_studio.ui.widgets.field_menu import add_fields

_CONTEXT_MENU = (
    *(None, "why", "probe", None),
    *("rotate", "cut", "copy", "paste", "delete", None),
    *("edit-note", "recolour-cells", "keep-stamp"),
)
_MOST_PROBED = 32
_PASTE = Tool("paste", "Paste", (), "R turns it, and X and Y mirror it.")
_TURNS: dict[str, tuple[str, Callable[[Level, Collection[Place]], blocks.BlockEdit]]] = {
    "rotate": ("Rotate", blocks.rotate),
    "mirror-sideways": ("Mirror", partial(blocks.mirror, sideways=True)),
    "mirror-upright": ("Mirror", partial(blocks.mirror, sideways=False)),
}


class BoardEditor(GridCanvas, PieceEditor[Level]):
    panel: GoalPanel

    def __init__(self, document: Document[Level], services: Services) -> None:
        super().__init__(document, services)
        self.channel = Channel.GREEN
        """The channel of what is placed next."""
        self.panel = GoalEditorPanel(self) if self.is_designer else GoalPanel(self)
        self.panel.refresh()
        self.channel_buttons = ChannelButtons(
            services.look, "Place {} from now on", self._take_channel, 6, 20
        )
        self.channel_buttons.mark(self.channel)
        self.tool_options = holding(
            column(label("Channel", "section"), self.channel_buttons, margin=6, spacing=2)
        )
        self._debugger = GridDebugger(self, self.runner)
        self._why = WhyController(self, self.runner)
        self._menu_hit: CellHit | None = None
        self._held = ""
        """The piece that follows the pointer after Paste."""

    def places(self) -> list[Place]:
        return in_row_order(cast(Collection[Place], self.selection))

    def targets(self) -> list[Place]:
        """Returns the cells that a key acts on: a block, else the one pointed at or selected."""
        under = place_at(self.pointer) if self.pointer else None
        if len(self.selection) < 2 and under and self._is_used(under):
            return [under]
        return self.places()

    def _is_used(self, place: Place) -> bool:
        return self.level.at(place) != EMPTY or place in self.level.notes

    # Pointing.

    def begin(self, pointer: Pointer) -> Gesture | None:
        level, hit = self.level, hit_at(self.level, pointer.at)
        cell, click = level.at(hit.place), partial(self._click, hit, pointer)
        if self.tool_id == WIRE:
            return EditDrag(
                self, gestures.drawing(self, pointer), lambda: self._flip_half_wire(hit)
            )
        if self.tool_id == ERASER:
            halves = [(hit.place, hit.part if hit.part in SIDES else SIDES)]
            erase = partial(self.perform, lambda: gestures.erased(self, halves))
            return EditDrag(self, gestures.erasing(self, pointer), erase)
        if pointer.shift or not level.holds(hit.place):
            return RubberBand(self, pointer, click)
        if len(self.selection) > 1 and hit.place in self.selection:
            return EditDrag(self, gestures.moving_block(level, self.places(), hit.place), click)
        is_on_module = hit.part == "module" and (cell.module != Module.WIRE or cell.is_wall)
        if (is_on_module or hit.part in ("toggle", "rotator")) and self._may_change(cell):
            return EditDrag(self, gestures.moving_part(self, pointer, hit), click)
        return EditDrag(self, gestures.drawing(self, pointer), click)

    def _may_change(self, cell: Cell) -> bool:
        return self.is_designer or not cell.locked

    def _click(self, hit: CellHit, pointer: Pointer) -> None:
        cell = self.level.at(hit.place)
        if not self._is_used(hit.place):
            self.select(self.selection if pointer.shift else ())
        elif hit.part == "toggle" and cell.toggle and not pointer.shift and self._may_change(cell):
            start = partial(edits.with_start, on=not cell.toggle.on)
            self.change_cells(
                f"Start toggle {'off' if cell.toggle.on else 'on'}", [hit.place], start
            )
            self.select([hit.place])
        elif cell.module in DIODES and hit.part in SIDES and not pointer.shift:
            side = turned(hit.part, -self.turns(cell))
            self.change_cells(
                "Set output", [hit.place], lambda c: edits.with_output_flipped(c, side)
            )
        else:
            self.pick(hit.place, pointer)

    def _flip_half_wire(self, hit: CellHit) -> None:
        if hit.part in SIDES and self.level.holds(hit.place):
            side = turned(hit.part, -self.turns(self.level.at(hit.place)))
            self.change_cells(
                "Set half-wire",
                [hit.place],
                lambda c: replace(c, wires=in_order(set(c.wires) ^ {side})),
            )

    def wheel(self, pointer: Pointer, notches: int) -> bool:
        if self.view.zoom < LEGIBLE_ZOOM:  # A change of channel would go unseen.
            return False
        place, part = hit_at(self.level, pointer.at)
        cell = self.level.at(place)
        if not (old := channel_of(cell, part)) or not self._may_change(cell):
            return False
        new = CHANNELS[(CHANNELS.index(old) - notches) % len(CHANNELS)]
        self.change_cells(
            "Set channel", [place], lambda cell: edits.with_channel(cell, new, part), (place, part)
        )
        return True

    def context_menu(self, pointer: Pointer, menu: QMenu) -> Sequence[str | None]:
        self._menu_hit = hit = hit_at(self.level, pointer.at)
        if hit.place not in self.selection:
            self.select([hit.place])
        if self.selection:
            add_fields(menu, self.properties().fields, self.services.look, self.apply_field)
            menu.addSeparator()
            self._debugger.add_cell_breakpoints(menu, hit.place)
        return _CONTEXT_MENU

    # Tools and pieces.

    def tool(self, tool_id: str | None = None) -> Tool | None:
        return _PASTE if (tool_id or self.tool_id) == _PASTE.id else super().tool(tool_id)

    def begin_placing(self, tool: Tool, pointer: Pointer) -> Gesture:
        """Paints along a drag. A piece is placed once, where the drag ends."""
        if tool is _PASTE:
            return gestures.PieceDrag(self, partial(self.placing, tool), pointer, self._land)
        if tool.stamp or not self.level.holds(place_at(pointer.at)):
            return super().begin_placing(tool, pointer)
        trail, is_player = gestures.Trail(self.level, pointer, retreats=False), not self.is_designer

        def painting(to: Pointer) -> Edit[Level]:
            places = trail.to(to)
            return toolbox.painting(self.level, tool.id, places, self.channel, is_player=is_player)

        return EditDrag(self, painting, lambda: self.perform(lambda: painting(pointer)))

    def paste(self, text: str) -> None:
        """Shows the piece at the pointer, until a click or Enter lands it."""
        try:
            self.validate(self.pasted(text, self.pointer))
        except Refusal as refusal:
            self.say(str(refusal))
            return
        self.take_tool(_PASTE.id)
        self._hold(text)

    def _hold(self, text: str) -> None:
        self._held = text
        self.pointer = self.pointer or middle(self._usual_corner())
        self.preview(lambda: self.pasted(text, self.pointer))

    def _turn_held(self, turn: Callable[[Level, Collection[Place]], blocks.BlockEdit]) -> None:
        piece = format.loads(self._held)
        side = max(piece.width, piece.height)
        places = list({**piece.board, **piece.notes})
        turned_piece = turn(
            replace(piece, width=side, height=side), list(filter(piece.holds, places))
        )
        self._hold(format.dumps(blocks.extract(*turned_piece)))

    def _land(self, pointer: Pointer) -> None:
        if self.perform(lambda: self.placing(_PASTE, pointer)):
            self.take_tool(SELECT)

    def _usual_corner(self) -> Place:
        return blocks.bounds(self.places())[:2] if self.selection else (0, 0)

    def placing_own(self, tool: Tool, pointer: Pointer) -> Edit[Level]:
        if tool is _PASTE:
            return self.pasted(self._held, pointer.at)
        return toolbox.placing(self.level, tool.id, place_at(pointer.at), self.channel)

    def all_keys(self) -> Sequence[Hashable]:
        return list({**self.level.board, **self.level.notes})

    def piece_text(self) -> str:
        if not any(place in self.level.board for place in self.places()):
            raise Refusal("The selected cells are empty.")
        return format.dumps(blocks.extract(self.level, self.places()))

    def pasting(self, label: str, text: str, at: Point | None) -> Edit[Level]:
        piece = format.loads(text)
        if not piece.board:
            raise LevelError.single("syntax", "It holds no cell.")
        if not self.is_designer:
            piece = replace(piece, notes={})
            piece = edits.change(piece, piece.board, lambda cell: replace(cell, locked=False))
        label = f"{label} {counted(len(piece.board), 'cell')}"
        corner = nearest_on_board(self.level, at) if at else self._usual_corner()
        return Edit(label, *blocks.paste(self.level, piece, corner))

    def deleting(self, label: str) -> Edit[Level]:
        return self._clearing(label, self.places())

    def _clearing(self, label: str, places: Collection[Place]) -> Edit[Level]:
        return gestures.BoardEdit(
            f"{label} {counted(len(places), 'cell')}", edits.clear(self.level, set(places)), ()
        )

    # Commands.

    def handlers(self) -> Handlers:
        handlers = super().handlers() | self._debugger.handlers() | self._why.handlers()
        handlers |= self.panel.handlers()
        handlers |= {
            f"channel-{channel}": partial(self._set_channel, channel) for channel in CHANNELS
        }
        handlers |= {
            "delete": self.on_targets(
                lambda places: self.perform_in_bulk(lambda: self._clearing("Clear", places))
            ),
            "why": self.on_targets(self._ask_why),
            "probe": self.on_targets(
                lambda places: self._debugger.flip_probes(places[:_MOST_PROBED])
            ),
            "reset-board": self._reset,
            "copy-ticks": lambda: exports.copy_ticks(self, self.runner),
            "export-waveform": lambda: exports.export_waveform(self, self.runner),
        }
        if self.selection:
            handlers["recolour-cells"] = lambda: recolouring.recolour_cells(self, self.places())
        for command, (verb, turn) in _TURNS.items():
            if self.tool_id == _PASTE.id:
                handlers[command] = partial(self._turn_held, turn)
            elif self.selection:
                handlers[command] = partial(self._move_block, verb, turn)
        return handlers

    def checked(self) -> Collection[str]:
        is_probed = self.selection and self.selection <= set(self.runner.probes)
        states = {"probe": is_probed, "split-lanes": self.runner.is_split}
        return [command for command, is_on in states.items() if is_on] + self.panel.checked()

    def on_targets(self, act: Callable[[list[Place]], object]) -> Callable[[], object]:
        def run() -> None:
            if places := self.targets():
                act(places)
            else:
                self.say("Point at a cell, or select one.")

        return run

    def nudge(self, across: int, down: int, *, finely: bool) -> bool:
        if self.selection:
            self._move_block("Nudge", partial(blocks.move, dx=across, dy=down), "nudge")
        return bool(self.selection)

    def change_cells(
        self,
        label: str,
        places: Sequence[Place],
        edit: Callable[[Cell], Cell],
        run: Hashable = None,
    ) -> None:
        self.perform_in_bulk(
            lambda: Edit(label, edits.change(self.level, places, edit), merge_key=run)
        )

    def properties(self) -> PropertySheet[Level]:
        return cell_properties(self.level, self.places(), self.channel, may_lock=self.is_designer)

    def _move_block(
        self,
        verb: str,
        move: Callable[[Level, Collection[Place]], blocks.BlockEdit],
        run: Hashable = None,
    ) -> None:
        places = self.places()
        label, run = f"{verb} {counted(len(places), 'cell')}", run and (run, len(places))
        self.perform_in_bulk(lambda: Edit(label, *move(self.level, places), merge_key=run))

    def _reset(self) -> None:
        places = {*self.level.cells, *self.level.notes}
        self.perform(lambda: gestures.BoardEdit("Reset board", edits.clear(self.level, places), ()))
        self.runner.seek(0)

    def _ask_why(self, places: Sequence[Place]) -> None:
        """Asks about a cell, and for a bridge or a diode about the side that was pointed at."""
        hit = hit_at(self.level, self.pointer) if self.pointer else self._menu_hit
        cell = self.level.at(places[0])
        has_sides = cell.module in (Module.BRIDGE, *DIODES)
        is_on_side = (
            hit and hit.place == places[0] and hit.part in turned(cell.wires, self.turns(cell))
        )
        self._why.about_cell(places[0], hit.part if hit and has_sides and is_on_side else None)

    def _take_channel(self, channel: Channel) -> None:
        self.channel = channel
        self.channel_buttons.mark(channel)
        self.cancel()
        self.tools_changed.emit()

    def _set_channel(self, channel: Channel) -> None:
        self._take_channel(channel)
        hit = hit_at(self.level, self.pointer) if self.pointer else None
        is_hit = hit and channel_of(self.level.at(hit.place), hit.part)
        if self.tool_id == SELECT or (is_hit and self.tool_id != _PASTE.id):
            places = self.targets()
            part = hit.part if hit and places == [hit.place] else ""
            self.change_cells("Set channel", places, lambda c: edits.with_channel(c, channel, part))
