"""The Circuit menu, and the edits that its commands make of a selection."""

from collections.abc import Callable, Collection
from functools import partial

from hre_studio.circuit import arrange, edits
from hre_studio.circuit.level import Level, Ref
from hre_studio.circuit.records import GATES
from hre_studio.ui.circuit import notes
from hre_studio.ui.circuit.placing import PARTS
from hre_studio.ui.commands import Command as C
from hre_studio.ui.commands import Menu

Change = Callable[[Level, Collection[Ref]], Level]

_ALIGNMENTS: dict[str, tuple[int, arrange.Pick]] = {
    "Left": (0, min),
    "Centre": (0, arrange.middle),
    "Right": (0, max),
    "Top": (1, min),
    "Middle": (1, arrange.middle),
    "Bottom": (1, max),
}
_TOOLS = (
    C("circuit-tool-select", "Select", "V", checkable=True, for_player=True),
    C("circuit-tool-wire", "Wire", "W", checkable=True),
    None,
    *(
        C(f"circuit-tool-{p.id}", f"Place {p.label}", p.shortcut, checkable=True)
        for p in PARTS.values()
    ),
)
_ARRANGE = (
    *(C(f"align-{side.lower()}", f"Align {side}") for side in _ALIGNMENTS),
    None,
    C("distribute-across", "Distribute Across", icon="distribute-horizontal-center"),
    C("distribute-down", "Distribute Down", icon="distribute-vertical-center"),
)
_ANALYSIS = (
    C("analysis-figures", "&Figures and Study Class", "Ctrl+1"),
    C("analysis-table", "&Truth Table", "Ctrl+2"),
    C("analysis-reasoning", "&Reasoning", "Ctrl+3"),
    C("analysis-audit", "Obfuscation &Audit", "Ctrl+4"),
    C("analysis-mend", "&Mend the Solutions", "Ctrl+5"),
)
_PLAYING = (
    C("confirm", "Confirm", "Ctrl+Return", for_player=True),
    C("end-review", "Go On", "Shift+Return", for_player=True),
    C("simulate", "Simulate", for_player=True),
    C("skip", "Skip", for_player=True),
    C("restart", "Restart", "Ctrl+R", for_player=True),
    None,
    *(
        C(f"circuit-tool-{tool.id}", tool.label.title(), key, checkable=True, for_player=True)
        for tool, key in zip(notes.TOOLS, "123E", strict=True)
    ),
    C("clear-notes", "Clear All Notes", for_player=True),
)
MENU = Menu(
    "&Circuit",
    (
        Menu("Circuit &Tools", _TOOLS),
        Menu("&Arrange", _ARRANGE),
        Menu("Ana&lysis", _ANALYSIS),
        None,
        C("tidy", "T&idy…", "Ctrl+Shift+T", "auto-fix", in_toolbar=True),
        C("tidy-selection", "Tidy Selecti&on…"),
        C("untangle", "&Untangle…", "Ctrl+U", "vector-polyline-edit"),
        C("variants", "Ma&ke Variants…", icon="content-duplicate"),
        C("export-verilog", "Export Verilo&g…"),
        None,
        C("camouflage", "&Camouflage Gate", "Shift+K", "liquid-spot", in_toolbar=True),
        C("make-covert", "Make Gate Co&vert", "Shift+C", "incognito", in_toolbar=True),
        C("make-effective", "Make Wire &Effective", "Shift+E"),
        C("edit-text", "Edit Te&xt in Place", "Shift+T"),
        C("renumber", "&Renumber Elements"),
        None,
        C("sweep", "&Sweep All Settings", "Ctrl+T", "table-check", True, in_toolbar=True),
        C("next-winner", "&Next Winning Step", "N"),
        C("previous-winner", "&Previous Winning Step", "Shift+N"),
        C("gate-delays", "Open Step into Gate &Delays", "G", "timer-sand", True, in_toolbar=True),
        C("forget-steps", "&Forget Steps"),
        None,
        Menu("Pla&ying", _PLAYING),
    ),
)


def _each_gate(edit: Callable[[Level, Ref], Level]) -> Change:
    """A selection without any gate gets the edit's own refusal."""

    def change(level: Level, refs: Collection[Ref]) -> Level:
        for ref in [ref for ref in refs if level.placed[ref].type in GATES] or refs:
            level = edit(level, ref)
        return level

    return change


CHANGES: dict[str, tuple[str, Change]] = {
    "rotate": ("Rotate", arrange.rotate),
    "mirror-sideways": ("Mirror", partial(arrange.mirror, sideways=True)),
    "mirror-upright": ("Mirror", partial(arrange.mirror, sideways=False)),
    "camouflage": ("Camouflage", _each_gate(edits.camouflage)),
    "make-covert": ("Disguise", _each_gate(edits.make_covert)),
    "distribute-across": ("Distribute", partial(arrange.distribute, axis=0)),
    "distribute-down": ("Distribute", partial(arrange.distribute, axis=1)),
    **{
        f"align-{side.lower()}": ("Align", partial(arrange.align, axis=axis, pick=pick))
        for side, (axis, pick) in _ALIGNMENTS.items()
    },
}
