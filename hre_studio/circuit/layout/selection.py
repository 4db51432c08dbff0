"""Lays out some elements among the others, which stay where they are."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from random import Random

from hre_studio.circuit.editing import arrange
from hre_studio.circuit.layout.evaluation import Drawing, draw
from hre_studio.circuit.layout.netlist import Cell, Netlist, loose_splitters, netlist_of
from hre_studio.circuit.layout.placement.annealing import Annealer
from hre_studio.circuit.layout.placement.sugiyama import InitialPlacement
from hre_studio.circuit.layout.placement_grid import (
    COLUMNS,
    MAX_CELLS,
    ROWS,
    cells_near,
    grid_of,
)
from hre_studio.circuit.layout.wires.rewire import rewire
from hre_studio.circuit.layout.wires.splitters import placed
from hre_studio.circuit.layout.wires.untangling import fix_wires, signal_wires
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import PITCH, Link, Type
from hre_studio.circuit.model.screen import square_around
from hre_studio.core.cancel import Checkpoint, ShareDone
from hre_studio.core.problems import Refusal

_MOST_SELECTED = 100
_MARGIN = 4
_TEMPERATURES = (3, 12, 25, 25)
"""The first temperature of each attempt. A cool one keeps what is good about the old places."""
_MOVES_PER_PART = 300


def lay_out_some(
    before: Drawing,
    ids: Collection[int],
    checkpoint: Checkpoint,
    progress: ShareDone,
) -> Drawing:
    """Takes the best of a few rearrangements, and fixes its flaws."""
    found = []
    for drawing in rearrangements(before, ids, _TEMPERATURES, checkpoint):
        found.append(drawing)
        progress(0.8 * len(found) / len(_TEMPERATURES))
    best = min(found, key=Drawing.rank)
    cut = _wires_at(before.level, ids)
    spared = {fault for fault in before.faults if cut.isdisjoint(fault)}
    return fix_wires(best, checkpoint, lambda share: progress(0.8 + 0.2 * share), spared)


def rearrangements(
    before: Drawing, ids: Collection[int], temperatures: Iterable[float], checkpoint: Checkpoint
) -> Iterator[Drawing]:
    """Yields a drawing for each temperature, with all signals at these elements rerouted."""
    level, rng = before.level, Random(0)
    movable = sorted(id_ for id_ in ids if level.elements[id_].type != Type.SPLITTER)
    if len(movable) > _MOST_SELECTED:
        raise Refusal(f"Select at most {_MOST_SELECTED} elements, or tidy the whole level.")
    cut = _wires_at(level, ids)
    levels: Iterator[Level] = (level for _ in temperatures)
    if movable:
        levels = _annealed(before, movable, cut, temperatures, rng, checkpoint)
    return (draw(rewire(before, moved, cut, rng, checkpoint), checkpoint) for moved in levels)


def _wires_at(level: Level, ids: Collection[int]) -> frozenset[Link]:
    return signal_wires(level, [*ids, *(source for id_ in ids for source in level.sources[id_])])


def _annealed(
    before: Drawing,
    movable: list[int],
    cut: frozenset[Link],
    temperatures: Iterable[float],
    rng: Random,
    checkpoint: Checkpoint,
) -> Iterator[Level]:
    """Anneals the selection on a grid around it, which counts from its own corner."""
    level = before.level
    homes = [_cell(level.elements[id_].x, level.elements[id_].y) for id_ in movable]
    left, columns = _span([x for x, _ in homes], COLUMNS)
    top, rows = _span([y for _, y in homes], ROWS)
    if columns * rows > MAX_CELLS:
        raise Refusal("The selected elements lie too far apart. Tidy the whole level.")
    dx, dy = -left * PITCH, -top * PITCH
    local = arrange.move(level, level.elements, dx, dy)
    grid = grid_of(local, columns, rows).with_controls(left, top)
    netlist, places = _around(level, movable, cut), {}
    for id_, part in netlist.parts.items():
        x, y = _cell(local.elements[id_].x, local.elements[id_].y)
        places[id_] = min(max(x, part.tail + 1), columns), min(max(y, 1), rows)
    others = [element for element in local.symbols if element.id not in movable]
    layer_columns = tuple(sorted({_cell(element.x, element.y)[0] for element in others}))
    is_ordered = all(level.elements[a].y < level.elements[b].y for a, b in pairwise(level.switches))
    switches = level.switches if is_ordered else ()
    draft = InitialPlacement(places, layer_columns, range(1, rows + 1), switches=switches)
    bodies = [
        cell
        for e in others
        if e.id not in places
        for cell in cells_near(square_around(e.x, e.y), PITCH - 1, columns, rows)
    ]
    wires = [
        (cell, int(run.left == run.right))
        for link, run in before.runs
        if link not in cut and link not in before.routing.failed
        for cell in cells_near(run.moved(dx, dy), PITCH / 2 + 1, columns, rows)
    ]
    parts = [id_ for id_ in movable if id_ in netlist.parts]
    for temperature in temperatures:
        annealer = Annealer(
            netlist, grid, draft, rng, movable=parts, fixed_wires=wires, fixed_bodies=bodies
        )
        for _ in annealer.run(_MOVES_PER_PART * len(parts), temperature, 0.5):
            checkpoint()
        moved = {i: (x + left, y + top) for i, (x, y) in annealer.places.items() if i in parts}
        yield placed(level, netlist, moved)


def _cell(x: float, y: float) -> Cell:
    return round(x / PITCH), round(y / PITCH)


def _span(homes: list[int], last: int) -> tuple[int, int]:
    """Returns the cell before the first and their number: the canvas, if the parts are on it."""
    if min(homes) >= -1 and max(homes) <= last + 2:
        return 0, last
    size = max(last, max(homes) - min(homes) + 2 * _MARGIN)
    return (min(homes) + max(homes) - size) // 2, size


def _around(level: Level, movable: list[int], cut: frozenset[Link]) -> Netlist:
    """Returns the netlist of the movable parts, the switches, and the cut edges with their ends."""
    whole = netlist_of(level, loose_splitters(level), movable)
    sources = {link.source for link in cut}
    edges = tuple(edge for edge in whole.edges if edge.source in sources)
    needed = {*movable, *level.switches, *(id_ for edge in edges for id_ in edge[:2])}
    parts = {id_: part for id_, part in whole.parts.items() if id_ in needed}
    return Netlist(parts, edges, frozenset())
