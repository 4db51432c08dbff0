"""The bar above every screen of a pilot, and the dialog that starts another session."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from hre_studio.study.lists.level_list import LEVEL
from hre_studio.study.session.engine import Session
from hre_studio.study.session.screens import MOST_SEEDS
from hre_studio.ui.study.pilot.clock import minutes
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import ElidedLabel, label, named, row
from hre_studio.ui.widgets.choosers import narrow_combo

SPEEDS = 1, 2, 5, 10, 60, 600


class PilotBar(QFrame):
    """Has the designer's controls. A named player gets only the language and the countdown."""

    def __init__(self, is_designers: bool) -> None:
        super().__init__()
        self.setObjectName("header")
        self._is_designers = is_designers
        self.group = _box("Group", "Starts a session in this group.", 9)
        self.phase = _box("Phase", "Jumps to the start of a phase.", 17)
        self.language = _box("Language", "The language of slides and text boxes.", 2)
        self.speed = _box("Clock", "Speeds up time limits, pauses and waits.", 4)
        self.speed.addItems([f"{speed} \u00d7" for speed in SPEEDS])
        self.again = QPushButton("New Session…")
        self.again.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.status = ElidedLabel("note")
        self.setLayout(line := row(margin=6, spacing=6))
        for box in (self.group, self.phase, self.language, self.speed):
            line.addWidget(caption := label(box.accessibleName(), "note"))
            line.addWidget(box)
            for part in (caption, box):
                part.setVisible(is_designers or box is self.language)
        line.addWidget(self.status, 1)
        line.addWidget(self.again)
        self.again.setVisible(is_designers)

    def show_session(self, session: Session, language: str) -> None:
        study, phases = session.study, session.group.phases
        _fill(self.group, list(study.groups), list(study.groups).index(session.group.name))
        _fill(self.phase, ["Welcome page", *(phase.label for phase in phases)], session.index + 1)
        codes = study.languages
        _fill(self.language, [code.upper() for code in codes], codes.index(language))
        self.language.setEnabled(session.screen.type != LEVEL)

    def show_time(self, session: Session, now: float) -> None:
        parts = []
        left = None if session.deadline is None else math.ceil(max(session.deadline - now, 0))
        if left is not None and (self._is_designers or left <= session.rules["reminderTime"]):
            parts.append(f"{minutes(left)} left")
        if self._is_designers:
            parts.append(f"Time {minutes(now)}")
            if session.skill_score is not None:
                parts.append(f"Skill {session.skill_score}")
            parts.append(f"Seed {session.seed}")
        self.status.show_text(" · ".join(parts))


def ask_for_session(parent: QWidget, last_seed: int) -> tuple[int | None, str] | None:
    """Asks for the seed and the player of a new session."""
    player = QLineEdit(placeholderText="Named by the time of the start", maxLength=80)
    seed = QSpinBox(minimum=-1, maximum=MOST_SEEDS, value=-1)
    seed.setSpecialValueText("A new one")
    note = (
        "In the results, a player's name stands for one participant.\n"
        f"The same seed gives the same draw and rolls. The last one was {last_seed}."
    )
    if dialogs.ask_form(parent, "New Session", note, ("&Player", player), ("&Seed", seed)):
        return None if seed.value() < 0 else seed.value(), player.text().strip()
    return None


def _box(name: str, tip: str, letters: int) -> QComboBox:
    box = narrow_combo(name, letters)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setIconSize(box.iconSize() * 0)
    return named(box, name, tip=tip)


def _fill(box: QComboBox, texts: list[str], chosen: int) -> None:
    box.clear()
    box.addItems(texts)
    box.setCurrentIndex(chosen)
