"""The base class of the runners that the Timeline controls, and the data that it shows."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from PySide6.QtCore import QElapsedTimer, QObject, Signal

from hre_studio.ui.jobs.timers import repeating
from hre_studio.ui.jobs.worker import Latest, Worker

SPEEDS = (0.5, 1, 2, 4, 8, 16, 60, 250, 1000, 10_000, 1_000_000)
"""In steps a second. No engine reaches the last, so it means flat out."""
LAST_STEP = 10**12
_FRAME_MS = 16


class Chip(NamedTuple):
    """A small coloured badge in a lane."""

    colour: str
    mark: str = ""


class Lane(NamedTuple):
    """One row of the Timeline."""

    label: str
    chip: Chip | None = None
    topic: str = ""
    """What the canvas lights up while the pointer is on the lane."""
    help: str = ""
    """What the lane shows, for the tooltip of its label."""
    chips: int = 1
    """How many chips a cell should have room for."""


class LaneCell(NamedTuple):
    """What a lane holds at one step."""

    text: str = ""
    fill: str = ""
    outline: str = ""
    gauge: float = 0
    """From 0 to 1: the height of a thin bar."""
    chips: tuple[Chip, ...] = ()
    is_divided: bool = False
    """A line stands before it, where a part of the run begins."""


class RunTab(NamedTuple):
    """One of several runs that the Timeline can show, such as a test, with its verdict."""

    label: str
    icon: str
    colour: str
    tip: str
    is_enabled: bool
    is_shown: bool


class Marker(NamedTuple):
    """A labelled flag at one step of the Timeline."""

    step: int
    label: str
    colour: str


class Timeline(Protocol):
    """A frozen stretch of a run, from step 0 to `last`."""

    @property
    def last(self) -> int: ...

    @property
    def lanes(self) -> Sequence[Lane]: ...

    @property
    def flags(self) -> Sequence[Marker]: ...

    @property
    def summary(self) -> tuple[str, str]:
        """A sentence or two on the run, and their style: `good`, `error` or `note`."""

    def cells(self, step: int, lanes: range) -> Sequence[LaneCell]: ...

    def tip(self, step: int, lane: int) -> str: ...


class Runner(QObject):
    """Plays, pauses and seeks in a run. `position` and `timeline` change with the frame."""

    changed = Signal()
    frame_ready = Signal()
    lane_hovered = Signal(str)
    tab_wanted = Signal(int)
    why_wanted = Signal(object, int)
    """The user wants to know why a step (a large int) holds what it does in a lane."""
    unit: str
    speed_unit = "/s"

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._job = Latest(worker)
        self.position = 0
        self.timeline: Timeline | None = None
        self.tabs: Sequence[RunTab] = ()
        self.speed: float = 4
        self.progress = ""
        """What a long job is doing. `pause` ends it."""
        self.is_scrubbed = False
        """Whether the user is dragging the playhead."""
        self.is_shown: Callable[[], bool] = lambda: True
        """Whether the last frame has reached the screen."""
        self._wanted = 0
        self._scrubbed_to: int | None = None
        self._owed = 0.0
        self._clock = QElapsedTimer()
        self._timer = repeating(self, self._advance, _FRAME_MS)

    @abstractmethod
    def _request(self, step: int) -> None:
        """Has the worker compute this step's frame, and then calls `_arrive`."""

    def _play_towards(self, step: int) -> None:
        """Like `_request`, but it may arrive short of the step, and may end the playing."""
        self._request(step)

    def close(self) -> None:
        self._timer.stop()
        self._job.close()

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    @property
    def is_travelling(self) -> bool:
        return self.is_playing or self.is_scrubbed

    @property
    def is_in_use(self) -> bool:
        """Whether the user is working with the run, and so wants to see its lanes."""
        return self.is_playing or self.position > 0

    def seek(self, step: int) -> None:
        self._timer.stop()
        self._wanted, self._scrubbed_to = min(max(0, step), LAST_STEP), None
        self._request(self._wanted)

    def scrub(self, step: int) -> None:
        """Seeks once the pending frame has arrived, or a quick drag would show no frame."""
        if self._wanted == self.position:
            self.seek(step)
        else:
            self._scrubbed_to = step

    def step(self, by: int) -> None:
        self.seek((self.position if self.is_playing else self._wanted) + by)

    def play(self) -> None:
        self._owed = 1
        self._clock.start()
        self._timer.start()
        self.changed.emit()

    def pause(self) -> None:
        """Stays at the step that is shown, even if a later one is on its way."""
        self.seek(self.position)
        self.changed.emit()

    def _arrive(self, step: int, timeline: Timeline, *, halt: bool = False) -> None:
        if halt:
            self._timer.stop()
        self.position = self._wanted = step
        self.timeline, self.progress = timeline, ""
        self.frame_ready.emit()
        self.changed.emit()
        if self._scrubbed_to is not None:
            self.seek(self._scrubbed_to)

    def _advance(self) -> None:
        """Asks for a frame only when the last has come, so a slow engine builds no backlog."""
        self._owed = min(self._owed + self._clock.restart() / 1000 * self.speed, 1 + self.speed / 4)
        if self._owed >= 1 and self._wanted == self.position and self.is_shown():
            self._wanted = min(self.position + int(self._owed), LAST_STEP)
            self._owed %= 1
            self._play_towards(self._wanted)
