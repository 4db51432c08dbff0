"""The levels that were played, each with its designed metrics, and the twins among them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from statistics import fmean
from typing import TYPE_CHECKING, Any

from hre_studio import formats
from hre_studio.circuit.analysis.equivalence import puzzle_key
from hre_studio.circuit.analysis.obfuscation import obfuscated
from hre_studio.circuit.model import format as circuit_format
from hre_studio.circuit.model.graph import nets
from hre_studio.circuit.model.records import TWIN_KINDS, twin_name
from hre_studio.circuit.simulation.engine import compile_level
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.grouping import group_pairs
from hre_studio.core.problems import LevelError
from hre_studio.core.report import ReportKind, Value
from hre_studio.results import record
from hre_studio.results.circuits import PlayedCircuit
from hre_studio.results.record import Play

if TYPE_CHECKING:
    from hre_studio.results.grids import PlayedGrid

LevelKey = tuple[str, int]
"""A play's `name` and `version`."""


@dataclass
class PlayedLevel:
    """One version of a level."""

    label: str
    format: formats.Format = formats.CIRCUIT
    level: Any = None
    """None if it has a fault."""
    circuit: PlayedCircuit | None = None
    grid: "PlayedGrid | None" = None
    fault: str = ""
    _design: Mapping[str, Value] | None = field(default=None, repr=False)

    @staticmethod
    def of(name: str, text: str, fault: str, checkpoint: Checkpoint) -> "PlayedLevel":
        if fault:
            return PlayedLevel(name, fault=fault)
        try:
            if not formats.GRID.is_in(text.encode(errors="replace")):
                level = circuit_format.loads(text)
                return PlayedLevel(name, formats.CIRCUIT, level, PlayedCircuit(level, checkpoint))
            from hre_studio.grid.editing.edits import puzzle
            from hre_studio.grid.model import format as grid_format
            from hre_studio.results.grids import PlayedGrid

            bare = puzzle(grid_format.loads(text))
            return PlayedLevel(name, formats.GRID, bare, grid=PlayedGrid(bare, None))
        except LevelError:
            return PlayedLevel(name, fault=record.UNREADABLE)

    @property
    def task(self) -> Hashable:
        """Is equal for versions that differ only in their drawing or their texts."""
        if not self.circuit:
            from hre_studio.grid.model import format as grid_format

            return grid_format.dumps(replace(self.level, title="", hint=""))
        level = self.circuit.level
        shown = {(e.id, e.type, e.fields) for e in level.symbols}
        net, steps = nets(level), compile_level(level).steps
        wires = {(net[i], s.id) for s in steps if net[s.id] == s.id for i in s.inputs}
        return frozenset(shown), frozenset(wires)

    def design(self, checkpoint: Checkpoint) -> Mapping[str, Value]:
        """Returns the metrics that a report gives for it."""
        if self._design is None:
            measure = report_kind(self.format).measure
            self._design = {} if self.level is None else measure(self.level, checkpoint).values
        return self._design


class LevelVersions:
    """Tells apart the levels that were played under one name."""

    def __init__(
        self,
        by_participant: Sequence[Sequence[Play]],
        designs: Mapping[str, "PlayedGrid"],
        checkpoint: Checkpoint,
    ) -> None:
        first: dict[tuple[str, str, str], Play] = {}
        for play in chain.from_iterable(by_participant):
            key = play.name, play.level, play.level_fault
            if key not in first or play.id < first[key].id:
                first[key] = play
        ways = (dict.fromkeys(play.name for play in plays) for plays in by_participant)
        places = group_pairs((name, place) for way in ways for place, name in enumerate(way))
        self._found: dict[tuple[str, str, str], tuple[int, str]] = {}
        tasks: defaultdict[str, dict[Hashable, int]] = defaultdict(dict)
        levels: dict[LevelKey, PlayedLevel] = {}
        for key in sorted(first, key=lambda key: (not key[2], first[key].id)):
            checkpoint()
            name, level = key[0], PlayedLevel.of(*key, checkpoint)
            level.grid = designs.get(key[1], level.grid)
            task = level.fault or level.task
            version = tasks[name].setdefault(task, len(tasks[name]) + 1)
            self._found[key], levels[name, version] = (version, level.fault), level
        counts = Counter(name for name, _ in levels)
        for (name, version), level in levels.items():
            which = level.fault or f"version {version}"
            level.label = f"{name} ({which})" if counts[name] > 1 else name
        order = sorted(levels, key=lambda k: (fmean(places[k[0]]), k))
        in_game = {grid: place for place, grid in enumerate(designs.values())}
        order.sort(key=lambda key: in_game.get(grid, -1) if (grid := levels[key].grid) else -1)
        self.levels = {key: levels[key] for key in order}

    def labelled(self, play: Play, participant: str | int) -> Play:
        version, fault = self._found[play.name, play.level, play.level_fault]
        return play._replace(participant=participant, version=version, level_fault=fault)


def report_kind(format_: formats.Format) -> ReportKind:
    if format_ is formats.GRID:
        from hre_studio.grid.report_row import REPORT_KIND
    else:
        from hre_studio.circuit.report_row import REPORT_KIND
    return REPORT_KIND


def twins(levels: Mapping[LevelKey, PlayedLevel]) -> Iterator[Sequence[LevelKey]]:
    """Yields each plain level with its obfuscated twins.

    A twin is named as `generate --twins` names it, or is the same puzzle with its switches and
    objectives in the same places.
    """
    stems = {key: key[0].removesuffix(circuit_format.SUFFIX) for key in levels}
    looks, disguised = {}, set()
    for key, played in levels.items():
        if played.circuit and (puzzle := puzzle_key(level := played.circuit.level)):
            ends = (level.elements[id_] for id_ in (*level.switches, *level.objectives))
            looks[key] = puzzle, sorted((e.type, e.x, e.y) for e in ends)
            disguised |= {key} if obfuscated(level) else set()
    for key in (key for key in levels if key not in disguised):
        names = [twin_name(stems[key], kind) for kind in TWIN_KINDS]
        if found := [
            other
            for other in levels
            if stems[other] in names or (other in disguised and looks[other] == looks.get(key))
        ]:
            yield key, *found
