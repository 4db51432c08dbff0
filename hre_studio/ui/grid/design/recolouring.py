"""The dialogs that swap two channels everywhere, or recolour the selected cells."""

from collections.abc import Sequence
from functools import partial

from hre_studio.core.fields import Choice
from hre_studio.core.wording import counted
from hre_studio.grid.editing import edits
from hre_studio.grid.model.level import CHANNELS, Channel, Level, Place
from hre_studio.ui.editor.canvas.editor import CanvasEditor
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.grid.view.channels import OPTIONS, channel_of
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.field_inputs import ChoiceInput


def swap_channels(editor: CanvasEditor[Level], pointed_at: Sequence[Place]) -> None:
    level, used = editor.level, editor.level.channels
    first = next((c for p in pointed_at if (c := channel_of(level.at(p))) in used), used[0])
    unused = next((channel for channel in CHANNELS if channel not in used), CHANNELS[0])
    old, new = _chooser(editor, used, first), _chooser(editor, CHANNELS, unused)
    note = "Everywhere: on the board, and in the pattern or the tests."
    if dialogs.ask_form(editor.view, "Swap Channels", note, ("Swap", old), ("With", new)):
        one, other = used[old.currentIndex()], CHANNELS[new.currentIndex()]
        editor.perform(
            lambda: Edit(f"Swap {one} and {other}", edits.recolour(editor.level, one, other))
        )


def recolour_cells(editor: CanvasEditor[Level], places: Sequence[Place]) -> None:
    used = {channel for place in places for channel in editor.level.at(place).channels}
    choosers = {c: _chooser(editor, CHANNELS, c) for c in CHANNELS if c in used}
    if not choosers:
        editor.say("These cells use no channel.")
        return
    rows = ((f"{channel.capitalize()} becomes", box) for channel, box in choosers.items())
    cells = counted(len(places), "cell")
    if dialogs.ask_form(editor.view, "Recolour Selection", f"Only in the {cells} selected.", *rows):
        new_for = {channel: CHANNELS[box.currentIndex()] for channel, box in choosers.items()}
        edit = partial(edits.recoloured, new_for=new_for)
        editor.perform(lambda: Edit(f"Recolour {cells}", edits.change(editor.level, places, edit)))


def _chooser(editor: CanvasEditor[Level], among: Sequence[Channel], shown: object) -> ChoiceInput:
    options = Choice(tuple(option for option in OPTIONS if option.value in among))
    chooser = ChoiceInput(options, lambda *_: None, editor.services.look)
    chooser.show_value(shown)
    return chooser
