"""Drops and slides steering splitters wherever the game then draws the wire as well or better."""

from collections.abc import Iterable, Iterator

from hre_studio.circuit.editing import edits
from hre_studio.circuit.editing.wiring import disconnect, with_wires
from hre_studio.circuit.layout.evaluation import Drawing, draw
from hre_studio.circuit.layout.netlist import Edge
from hre_studio.circuit.layout.wires.waypoints import splitter_at
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import PITCH, Link
from hre_studio.circuit.routing.pins import Point
from hre_studio.core.cancel import Checkpoint

_WORK = 40_000
"""The budget, in trials times wires: each trial draws the whole level."""
_FARTHEST_SLIDE = 3


def clean_up_splitters(
    drawing: Drawing, splitters: Iterable[int], checkpoint: Checkpoint
) -> Drawing:
    trials = _WORK // (len(drawing.routing.paths) or 1)
    for id_ in splitters:
        for level in _alternatives(drawing, id_):
            if (trials := trials - 1) < 0:
                return drawing
            trial = draw(level, checkpoint)
            if trial.flaw_rank <= drawing.flaw_rank and _score(trial) < _score(drawing):
                drawing = trial
                break
    return drawing


def _reordered(level: Level, link: Link) -> Level:
    """Moves this wire to the end, which settles a tie between two pins the other way."""
    return with_wires(disconnect(level, [link]), [Edge(*link, level.wires[link].effective)])


def _score(drawing: Drawing) -> tuple[int, ...]:
    level = drawing.level
    off_grid = sum(bool(e.x % PITCH or e.y % PITCH) for e in level.elements.values())
    looks = drawing.covered, drawing.overlaps, drawing.crossings, drawing.bends
    return *looks, off_grid, len(level.elements)


def _alternatives(drawing: Drawing, id_: int) -> Iterator[Level]:
    level = drawing.level
    if len(level.targets[id_]) != 1 or not level.sources[id_]:
        return
    [source], [target] = level.sources[id_], level.targets[id_]
    rivals = [Link(other, target) for other in level.sources[target] if other != id_]
    simpler = []
    if Link(source, target) not in level.wires:
        edge = Edge(source, target, level.wires[Link(id_, target)].effective)
        simpler.append(with_wires(edits.delete(level, [id_]), [edge]))
    here = level.elements[id_]
    if rivals or here.x % PITCH or here.y % PITCH:
        for point in _points_before(drawing.routing.paths[Link(source, id_)]):
            moved = edits.update(level, {id_: splitter_at(id_, point)})
            simpler.append(_reordered(moved, Link(id_, target)) if rivals else moved)
    for trial in simpler:
        yield trial
        if len(rivals) == 1:
            yield _reordered(trial, rivals[0])


def _points_before(path: tuple[Point, ...]) -> Iterator[Point]:
    """Yields the grid points on the last run of a wire, back from its end."""
    if len(path) > 1:
        start, end = path[-2:]
        axis = int(start[0] == end[0])
        way = 1 if start[axis] > end[axis] else -1
        at = way * (way * end[axis] // PITCH + 1) * PITCH
        for _ in range(_FARTHEST_SLIDE):
            if (start[axis] - at) * way > 0:
                yield (end[0], at) if axis else (at, end[1])
            at += way * PITCH
