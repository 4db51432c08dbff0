"""The Draw panel: what the participant with a seed gets from the selected pools."""

import random
from collections.abc import Callable, Collection, Hashable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from hre_studio.core.fields import Number
from hre_studio.core.problems import Refusal
from hre_studio.study.lists.draw import draw
from hre_studio.study.lists.level_list import Pool
from hre_studio.ui.graphics.look import Look
from hre_studio.ui.widgets.basic import (
    IconButton,
    column,
    label,
    named,
    plain_tip,
    push_button,
    row,
)
from hre_studio.ui.widgets.field_inputs import NumberInput
from hre_studio.ui.widgets.tables import plain_list


class DrawPanel(QWidget):
    """Lists the entries that a participant with a given seed would get."""

    def __init__(
        self, look: Look, play: Callable[[], object], complain: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.setWindowTitle("Draw")
        self._look = look
        self._pools: Sequence[Pool] = ()
        self._faulty: Collection[Hashable] = ()
        self.seed = 1
        self.seed_field = named(
            NumberInput(Number(0, 10**8), lambda seed, _: self._draw_with(seed), complain), "Seed"
        )
        self.note = label(style="note", wrap=True)
        self.entries = plain_list("Draw")
        self.entries.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.play_button = push_button("Play This Draw", play)
        another = IconButton(
            look,
            "dice-5-outline",
            "Another participant",
            lambda: self._draw_with(random.randrange(100_000)),
        )
        top = row(label("Seed"), self.seed_field, another)
        self.setLayout(column(top, self.note, self.entries, self.play_button, margin=6))

    def show_pools(self, pools: Sequence[Pool], faulty: Collection[Hashable]) -> None:
        self._pools, self._faulty = pools, faulty
        self._draw_with(self.seed)

    def _draw_with(self, seed: object) -> None:
        assert isinstance(seed, int)
        self.seed = seed
        self.seed_field.show_value(seed)
        self.entries.clear()
        try:
            drawn = draw(self._pools, seed)
            names = ", then ".join(pool.name for pool in self._pools)
            self.note.setText(
                f"From {names[:90]}:" if self._pools else "Select a pool, or several."
            )
        except Refusal as refusal:
            drawn = []
            self.note.setText(str(refusal))
        for entry in drawn:
            text = entry.name[:200] + (f" ({entry.group})" if entry.group else "")
            icon = "gate-and" if entry.is_level else "card-text-outline", "muted"
            if entry.key in self._faulty:
                icon = "alert", "error"
            item = QListWidgetItem(self._look.icon(*icon), text, self.entries)
            item.setToolTip(
                plain_tip(text if entry.is_level else f"{text}\nA slide, which the studio skips.")
            )
        self.play_button.setEnabled(any(entry.is_level for entry in drawn))
