"""The colours and letters of the channels, and the buttons that choose one."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from hre_studio.core.fields import Option
from hre_studio.grid.model.level import CHANNEL_MODULES, CHANNELS, Cell, Channel
from hre_studio.grid.model.notation import COLOURS, LETTERS
from hre_studio.ui.editor.runner import Chip
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import named

CHIPS = {channel: Chip(COLOURS[channel], LETTERS[channel]) for channel in CHANNELS}
OPTIONS = tuple(Option(channel, channel.capitalize(), *CHIPS[channel]) for channel in CHANNELS)


def channel_of(cell: Cell, part: str = "") -> Channel | None:
    """Returns the channel that `edits.with_channel` would change."""
    if cell.module in CHANNEL_MODULES and part not in ("toggle", "rotator"):
        return cell.channel
    return cell.toggle_channel if cell.toggle and part != "rotator" else cell.rotator


class ChannelButtons(QWidget):
    def __init__(
        self, look: Look, tip: str, choose: Callable[[Channel], object], columns: int, side: int
    ) -> None:
        """`{}` in the tip stands for the channel."""
        super().__init__()
        self._look = look
        self.buttons: dict[Channel, QToolButton] = {}
        self.grid = layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for index, channel in enumerate(CHANNELS):
            name = tip.format(channel)
            button = named(QToolButton(), name, "chip", tip=f"{name} (channel {index})")
            button.setIconSize(QSize(side, side))
            button.setFixedSize(side + 4, side + 4)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _=False, channel=channel: choose(channel))
            layout.addWidget(button, *divmod(index, columns))
            self.buttons[channel] = button
        look.changed.connect(self._recolour)
        self._recolour()

    def mark(self, chosen: Channel) -> None:
        for channel, button in self.buttons.items():
            button.setCheckable(True)
            button.setChecked(channel == chosen)

    def _recolour(self) -> None:
        for channel, button in self.buttons.items():
            button.setIcon(self._look.chip(*CHIPS[channel]))
