"""Finds what is no error in a drawing, but looks odd enough to catch a player's eye."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise

from hre_studio.circuit.layout.evaluation import Drawing, is_hidden_splitter, visible_wire
from hre_studio.circuit.layout.placement_grid import text_box, texts
from hre_studio.circuit.model.graph import nets
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import PITCH, RIGHT, Link, Type
from hre_studio.circuit.model.screen import Box, box_around, run_between, square_around
from hre_studio.circuit.routing.pins import Point, city_block, heading
from hre_studio.circuit.routing.router import Polyline, simplify

_SHORTEST_RUN = 15
_NEAR = 24
"""Parallel wires are this far apart, but for the last stretch before a gate's pins."""
_LONGEST_APPROACH = 60
_AROUND_SYMBOL = 30

_VisibleWire = tuple[Link, Polyline]


def aesthetic_flaws(drawing: Drawing) -> Counter[str]:
    """Counts the aesthetic flaws of each kind."""
    level, wires = drawing.level, list(_visible_wires(drawing))
    found = Counter({"missing dot": drawing.overlaps, "under controls": drawing.covered})
    found.update(_of_shapes(level, wires))
    found.update(_of_neighbours(level, wires))
    return +found


def _visible_wires(drawing: Drawing) -> Iterator[_VisibleWire]:
    """Yields the wires as a player sees them, from one symbol or dot to the next."""
    level, paths = drawing.level, drawing.routing.paths
    for link in paths:
        if not is_hidden_splitter(level, link.source):
            links = visible_wire(level, link)
            points = (point for piece in links for point in paths[piece])
            yield Link(link.source, links[-1].target), simplify(points)


def _of_shapes(level: Level, wires: list[_VisibleWire]) -> Iterator[str]:
    facings = Counter(gate.rotation for gate in level.gates)
    flow = max(facings, key=facings.__getitem__, default=RIGHT)
    for link, points in wires:
        runs = list(pairwise(points))
        yield from ("backwards" for a, b in runs if heading(b, a) == flow)
        yield from (
            "turning back" for (a, b), (_, c) in pairwise(runs) if heading(a, b) == heading(c, b)
        )
        yield from ("off the grid" for run in runs if _is_off_grid(*run))
        in_the_open = runs if level.elements[link.target].type == Type.SPLITTER else runs[:-1]
        yield from ("small step" for run in in_the_open if city_block(*run) < _SHORTEST_RUN)


def _is_off_grid(a: Point, b: Point) -> bool:
    line = a[0] if a[0] == b[0] else a[1]
    return city_block(a, b) > _LONGEST_APPROACH and bool(line % (PITCH / 2))


def _of_neighbours(level: Level, wires: list[_VisibleWire]) -> Iterator[str]:
    net = nets(level)
    runs = [(link, run_between(*run)) for link, points in wires for run in pairwise(points)]
    symbols = level.symbols
    for (link, run), (other, other_run) in combinations(runs, 2):
        if net[link.source] != net[other.source] and _run_together(run, other_run):
            yield "close wires"
    sources = (level.elements[link.source] for link, _ in wires)
    dots = [square_around(e.x, e.y) for e in sources if net[e.id] != e.id]
    for symbol in symbols:
        around = square_around(symbol.x, symbol.y, _AROUND_SYMBOL)
        if any(map(around.meets, dots)):
            yield "dot at a symbol"
        if any(symbol.id not in link and run.meets(around) for link, run in runs):
            yield "wire at a symbol"
    for a, b in combinations(symbols, 2):
        if max(abs(a.x - b.x), abs(a.y - b.y)) < PITCH:
            yield "close symbols"
    drawn = [*(run for _, run in runs), *(box_around(e.x, e.y) for e in symbols)]
    yield from ("over text" for text in texts(level) for box in drawn if box.meets(text_box(text)))


def _run_together(a: Box, b: Box) -> bool:
    across = min(a.right, b.right) - max(a.left, b.left)
    down = min(a.bottom, b.bottom) - max(a.top, b.top)
    return max(across, down) > _LONGEST_APPROACH and min(across, down) > -_NEAR
