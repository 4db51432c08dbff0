"""The levels of a course, with the player's progress in each."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QListWidgetItem, QWidget

from hre_studio.core.problems import LevelError
from hre_studio.core.stores import key_of
from hre_studio.ui.editor.kind import Kinds, level_kinds_in, read_file
from hre_studio.ui.editor.play_options import Course
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.look import untinted
from hre_studio.ui.graphics.theme import Theme
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.panels.thumbnails import no_thumbnail, thumbnail
from hre_studio.ui.storage.record_store import players_key
from hre_studio.ui.widgets.basic import column, label, plain_tip
from hre_studio.ui.widgets.choosers import narrow_combo
from hre_studio.ui.widgets.tables import plain_list


class LevelPicker(QWidget):
    """Lists the levels of a course, with thumbnails and the player's progress."""

    chosen = Signal(int)
    course_chosen = Signal(int)

    def __init__(self, kinds: Kinds, services: Services, courses: Sequence[Course]) -> None:
        super().__init__()
        self._kinds, self._services = kinds, services
        self._course = courses[0]
        self._keys: list[str] = []
        self._drawing = Latest(services.thumbnails)
        self.courses = narrow_combo("Pool", 8)
        self.courses.addItems([course.title for course in courses])
        self.courses.activated.connect(self.course_chosen)
        self.tally = label(style="note")
        self.list = plain_list("Levels", "levels")
        self.list.setIconSize(QSize(58, 36))
        self.list.setUniformItemSizes(True)
        for signal in (self.list.clicked, self.list.activated):
            signal.connect(lambda index: self.chosen.emit(index.row()))
        self.setLayout(column(column(self.courses, self.tally, margin=6), self.list, spacing=0))
        self.courses.setVisible(len(courses) > 1)
        services.records.changed.connect(self._show_progress)
        services.look.changed.connect(self._draw)

    def show_course(self, course: Course) -> None:
        self._course, services = course, self._services
        services.files.wait_for(lambda _: services.records.follow(course.files))
        self._keys = [players_key(key_of(file), course.player) for file in course.files]
        self.list.clear()
        blank = no_thumbnail()
        for index in range(len(course.files)):
            QListWidgetItem(blank, "", self.list).setToolTip(plain_tip(course.title_of(index)))
        self._show_progress()
        self.list.doItemsLayout()
        self._draw()

    def first_unsolved(self) -> int:
        progress = map(self._services.records.progress, self._keys)
        return next((index for index, one in enumerate(progress) if not one.best), 0)

    def stop(self) -> None:
        self._drawing.close()

    def _show_progress(self) -> None:
        progress = list(map(self._services.records.progress, self._keys))
        for index, one in enumerate(progress):
            status = f"✓ {one.best}" if one.best else "begun" if one.board else "not solved"
            self.list.item(index).setText(f"{self._course.title_of(index)}\n{status}")
        tally = f"{sum(bool(one.best) for one in progress)} of {len(progress)} solved"
        missing = self._course.missing
        self.tally.setText(f"{tally}; {len(missing)} missing" if missing else tally)
        self.tally.setToolTip(plain_tip("\n".join(missing)))

    def _draw(self, index: int = 0) -> None:
        """Draws the thumbnails from this index on, one job at a time."""
        self._drawing.cancel()
        kinds, course, theme = self._kinds, self._course, self._services.look.theme
        if index < self.list.count():
            self._drawing.submit(
                lambda _: _picture(kinds, course.files[index], course.encoding, theme),
                partial(self._drawn, index),
            )

    def _drawn(self, index: int, image: QImage) -> None:
        self.list.item(index).setIcon(untinted(image))
        self._draw(index + 1)


def _picture(kinds: Kinds, file: Path, encoding: str, theme: Theme) -> QImage:
    try:
        kind, level, _ = read_file(level_kinds_in(kinds), file, encoding)
        return thumbnail(kind.picture(kind.puzzle(level)), theme)
    except (LevelError, OSError):
        return thumbnail(None, theme, "!", "error")
