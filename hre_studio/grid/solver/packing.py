"""Puts a level into the kernel's record, and reads boards out of it."""

from collections.abc import Sequence
from itertools import accumulate

from hre_studio.grid.model.level import (
    CHANNEL_MODULES,
    CHANNELS,
    DIODES,
    EMPTY,
    Cell,
    Line,
    Module,
    Place,
    Toggle,
    bits_of,
    in_channel_order,
    sides_of,
)
from hre_studio.grid.proof.observations import allowance
from hre_studio.grid.solver.kernel import state as kernel
from hre_studio.grid.solver.kernel.state import SLOTS, State, field
from hre_studio.grid.solver.task import Board, SearchTask

_MODULES = tuple(Module)
_ITEMS = (*_MODULES, "toggle", "rotator")
"""The kernel's `WIRE` to `ROTATORS` are indices into this, so a new module needs one there."""
_UNLIMITED = 1 << 30
_SPARE_CHANNELS = 3


class Packing:
    """Converts between a level's cells and the integers that the kernel works on."""

    def __init__(self, task: SearchTask) -> None:
        self._task = task
        self._level = level = task.level
        self._stride = level.width + 2
        self._free = sorted(
            (place for place in level.places if place not in level.locked_cells),
            key=lambda p: abs(2 * p[0] + 1 - level.width) + abs(2 * p[1] + 1 - level.height),
        )
        given = {c for cell in level.locked_cells.values() for c in cell.channels}
        given.update(*level.alphabet)
        started = {c for cell in task.start.values() for c in cell.channels} - given
        free = [channel for channel in CHANNELS if channel not in level.judged]
        needed = [*level.due_channels, *(c for c in free if c in given)]
        spare = sorted((c for c in free if c not in given), key=lambda c: c not in started)
        usable = min(_SPARE_CHANNELS, allowance(level, Module.EMITTER))
        spare = spare[: max(usable, len(started.intersection(free)))]
        self._channels = (None, *needed, *spare)
        self._numbers = {channel: number for number, channel in enumerate(self._channels)}
        self.needed_channels = len(needed)
        """How many channels the goal and the locked cells use. Spare free ones come after them."""

    def fill(self, s: State) -> None:
        """Puts the puzzle into a new state."""
        level = self._level
        s.steps[:] = -self._stride, 1, self._stride, -1
        s.channels, s.judged = len(self._channels) - 1, len(level.due_channels)
        if level.tests:
            self._fill_tests(s)
        else:
            s.lines, s.all_rounds = len(level.lines), level.repetitions
            self._fill_signals(s, level.lines)
        s.stock[: len(_ITEMS)] = [
            min(level.stock.get(item, _UNLIMITED), _UNLIMITED) for item in _ITEMS
        ]

        cells, is_free = s.cells, s.is_free
        wired = {self._index(p): self._code(c) for p, c in level.locked_cells.items() if c.wires}
        s.locked_count = s.used_count = len(wired)
        s.used[: len(wired)] = list(wired)
        for index, code in wired.items():
            cells[index] = code
        if self._task.spared:
            s.spared_place = self._index(self._task.spared)
            s.spared_cell = cells[s.spared_place]
            cells[s.spared_place] = self._code(self._task.stand_in)

        free = list(map(self._index, self._free))
        s.free_count = len(free)
        s.free[: len(free)] = free
        for index in free:
            is_free[index] = 1

    def pack(self, cells: Board) -> list[int]:
        """Encodes a cell for each free place, and 0 for one that never acts."""
        return [self._code(c) if self._acts(c := cells.get(p, EMPTY)) else 0 for p in self._free]

    def unpack(self, board: Sequence[int]) -> Board:
        codes = zip(self._free, board, strict=False)
        return {place: self._cell(int(code)) for place, code in codes if code}

    def _fill_tests(self, s: State) -> None:
        tests = sorted(self._level.tests or (), key=lambda test: len(test.steps))
        rows: dict[Line, int] = {}
        signals = (in_channel_order(step.inputs + step.outputs) for t in tests for step in t.steps)
        steps = [rows.setdefault(line, len(rows)) for line in signals]
        s.all_rounds = len(tests)
        s.step_rows[: len(steps)] = steps
        s.test_ends[: len(tests)] = list(accumulate(len(test.steps) for test in tests))
        self._fill_signals(s, list(rows))

    def _fill_signals(self, s: State, lines: Sequence[Line]) -> None:
        signals = s.signals
        for row, line in enumerate(lines):
            for channel in set(line):
                signals[row * SLOTS + self._numbers[channel]] = line.count(channel)

    def _acts(self, cell: Cell) -> bool:
        is_mute = cell.module in CHANNEL_MODULES and cell.channel not in self._channels[1:]
        stays_off = cell.toggle and not (cell.toggle.on or cell.toggle.channel in self._numbers)
        return bool(cell.wires) and not (is_mute or stays_off)

    def _index(self, place: Place) -> int:
        return (place[1] + 1) * self._stride + place[0] + 1

    def _code(self, cell: Cell) -> int:
        return (
            bits_of(cell.wires)
            | bits_of(cell.outputs if cell.module in DIODES else "") << kernel.OUTPUTS
            | _MODULES.index(cell.module) << kernel.MODULE
            | self._numbers.get(cell.channel, 0) * (cell.module in CHANNEL_MODULES)
            << kernel.CHANNEL
            | self._numbers.get(cell.toggle_channel, 0) << kernel.TOGGLE
            | self._numbers.get(cell.rotator, 0) << kernel.ROTATOR
            | bool(cell.toggle and not cell.toggle.on) << kernel.OFF
        )

    def _cell(self, code: int) -> Cell:
        toggle = self._channels[field(code, kernel.TOGGLE)]
        return Cell(
            _MODULES[field(code, kernel.MODULE)],
            sides_of(code),
            self._channels[field(code, kernel.CHANNEL)],
            sides_of(field(code, kernel.OUTPUTS)),
            Toggle(toggle, not field(code, kernel.OFF)) if toggle else None,
            self._channels[field(code, kernel.ROTATOR)],
        )
