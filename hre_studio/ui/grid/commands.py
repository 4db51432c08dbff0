"""The Grid menu."""

from hre_studio.grid.level import CHANNELS
from hre_studio.ui.commands import Command as C
from hre_studio.ui.commands import Menu
from hre_studio.ui.grid.placing import ENTRIES, LOCK, WALL_TOOL

_TOOLS = tuple(
    C(
        f"grid-tool-{id_}",
        label if index < 3 else f"Place {label}",
        keys,
        checkable=True,
        for_player=id_ not in (LOCK, WALL_TOOL),
    )
    for index, (id_, (label, keys, _)) in enumerate(ENTRIES.items())
)
_CHANNELS = tuple(
    C(f"channel-{channel}", f"Set Channel to {channel.capitalize()}", key, for_player=True)
    for channel, key in zip(CHANNELS, "1234567890-=", strict=True)
)
_PATTERN = (
    C("add-line", "Add Pattern Line"),
    C("remove-line", "Remove Pattern Line"),
    C("line-up", "Move Pattern Line Up"),
    C("line-down", "Move Pattern Line Down"),
    None,
    C("type-pattern", "Type or Paste Pattern…", "Ctrl+L"),
    C("take-pattern", "Take Pattern from Board", "Ctrl+Shift+L"),
)
MENU = Menu(
    "&Grid",
    (
        Menu("Grid &Tools", _TOOLS),
        Menu("&Channel", _CHANNELS),
        Menu("&Pattern", _PATTERN),
        None,
        C("lock-cells", "&Lock or Unlock Cells", "K", "lock-outline", in_toolbar=True),
        C("recolour", "R&ecolour Channel…", icon="palette-outline", in_toolbar=True),
        C("reset-board", "&Reset Board", icon="broom", in_toolbar=True, for_player=True),
        C("adopt-board", "&Use Playtest as Solution"),
        None,
        C("solve", "&Solve…", "Ctrl+Return", "auto-fix", in_toolbar=True),
        C("shrink", "S&hrink…", icon="arrow-collapse-all"),
        C("find-shortcuts", "Look for Sh&ortcuts…", icon="debug-step-over", in_toolbar=True),
        C("hint", "H&int", "Ctrl+H", "lightbulb-on-outline", for_player=True),
        None,
        C("find-repetition", "&Find Repetition"),
        C("split-lanes", "Three L&anes for Each Channel", checkable=True, for_player=True),
        C("copy-ticks", "Copy Ticks as Ta&ble…"),
        C("export-waveform", "E&xport Waveform (VCD)…"),
    ),
)
