"""Rips up and reroutes some wires, around everything else, which stays as it is."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain, pairwise
from random import Random
from typing import NamedTuple

from hre_studio.circuit.editing import edits
from hre_studio.circuit.editing.wiring import disconnect
from hre_studio.circuit.layout import costs
from hre_studio.circuit.layout.evaluation import Drawing
from hre_studio.circuit.layout.netlist import Edge, loose_splitters
from hre_studio.circuit.layout.placement_grid import WIRE_MARGIN, text_box
from hre_studio.circuit.layout.wires.track_router import FLAW, Lane, TrackRouter
from hre_studio.circuit.layout.wires.waypoints import NewWiring, inlets_of, start_of, stops_along
from hre_studio.circuit.model import screen
from hre_studio.circuit.model.graph import nets
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import PITCH, Element, Link, Type
from hre_studio.circuit.model.screen import Box, run_between, square_around
from hre_studio.circuit.routing.flaws import BODY
from hre_studio.circuit.routing.pins import Inlet, Point, city_block, output_pin
from hre_studio.circuit.routing.router import all_inlets, simplify
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal

_SURROUNDINGS = ((BODY, FLAW), (25, FLAW / 4), (45, 1.5))
"""A body, the clearance that the game's router keeps, and the room that a symbol needs."""
_OFF_GRID_DOT, _HIDDEN_DOT = 6, 40
_LONGEST = 100_000


class _Branch(NamedTuple):
    edge: Edge
    points: list[Point]
    """From the source or a point of an earlier branch to the inlet's approach."""
    inlet: Inlet


def _dissolved_by(level: Level, cut: Collection[Link]) -> set[int]:
    """Returns the splitters that lie wholly on these wires."""
    return {
        id_
        for id_ in loose_splitters(level)
        if level.targets[id_]
        and any(Link(source, id_) in cut for source in level.sources[id_])
        and all(Link(id_, target) in cut for target in level.targets[id_])
    }


def rewire(
    before: Drawing, level: Level, cut: Collection[Link], rng: Random, checkpoint: Checkpoint
) -> Level:
    """Reroutes the cut wires. Raises `Refusal` if the level has no room for the splitters.

    `level` may have elements in new places, if all their wires are among those cut.
    """
    rewiring = _Rewiring(before, level, cut)
    sources = sorted(rewiring.edges)
    rng.shuffle(sources)
    # The second time round, each signal knows where all the others run.
    for source in sources * min(2, len(sources)):
        rewiring.route(source, checkpoint)
    return rewiring.result()


class _Rewiring:
    """Holds the trees of the rerouted signals, and turns them into splitters and wires."""

    def __init__(self, before: Drawing, level: Level, cut: Collection[Link]) -> None:
        gone = _dissolved_by(level, cut)
        self._level, self._net = level, nets(level)
        self._bare = disconnect(edits.delete(level, gone), cut)
        self.edges: defaultdict[int, list[Edge]] = defaultdict(list)
        for link in sorted(cut):
            if link.target not in gone:
                source = link.source
                while source in gone:
                    [source] = level.sources[source]
                self.edges[source].append(Edge(source, link.target, level.wires[link].effective))
        self._kept_inlets = {k: v for k, v in all_inlets(before.level).items() if k not in cut}
        self._kept_paths = [
            (self._net[link.source], path)
            for link, path in before.routing.paths.items()
            if link not in cut and link not in before.routing.failed
        ]
        self._trees: dict[int, list[_Branch]] = {}

    def route(self, source: int, checkpoint: Checkpoint) -> None:
        tree = self._trees[source] = []
        element = self._level.elements[source]
        root = start_of(element)
        entries = {edge: self._free_inlets(edge.target) for edge in self.edges[source]}
        ends = [inlet.approach for inlets in entries.values() for inlet in inlets]
        if max(city_block(root, end) for end in ends) > _LONGEST:
            raise Refusal(f"A wire longer than {_LONGEST:,} cannot be steered.")
        tracks = self._tracks(source, [root, *ends], checkpoint)
        for inlet in {inlet for inlets in entries.values() for inlet in inlets}:
            tracks.taken.add(inlet.approach)
            # A wire that got to the approach from the pin's side would leave a loose end.
            tracks.avoid_run(run_between(*inlet), is_own=True)
        onward = _axis((element.x, element.y), root)
        starts = {(root, axis): float(costs.BEND * (onward == 1 - axis)) for axis in (0, 1)}
        for edge in sorted(self.edges[source], key=lambda x: city_block(root, entries[x][0].pin)):
            free = {inlet.approach: inlet for inlet in self._free_inlets(edge.target)}
            points = tracks.shortest_path(
                starts, {p: _axis(*inlet) for p, inlet in free.items()}, checkpoint
            )
            tree.append(_Branch(edge, points, free[points[-1]]))
            for a, b in pairwise(simplify(points)):
                tracks.avoid_run(run_between(a, b), is_own=True)
            tracks.taken.update(points)
            starts |= _taps(points, element)

    def _free_inlets(self, target: int) -> list[Inlet]:
        free = inlets_of(self._level.elements[target], len(self._level.sources[target]))
        for source in self._bare.sources[target]:
            free.remove(self._kept_inlets[Link(source, target)])
        for branch in chain(*self._trees.values()):
            if branch.edge.target == target:
                free.remove(branch.inlet)
        return free

    def _tracks(self, source: int, ends: list[Point], checkpoint: Checkpoint) -> TrackRouter:
        tracks = TrackRouter(ends)
        for _, box, is_permanent in screen.CONTROLS:
            tracks.avoid_area(
                Box.around([box[:2], box[2:]], WIRE_MARGIN),
                costs.UNDER_CONTROL / (1 if is_permanent else 8),
            )
        for element in self._bare.elements.values():
            checkpoint()
            x, y = element.x, element.y
            if element.type == Type.SPLITTER:
                tracks.taken.add((x, y))
                continue
            if element.type == Type.TEXT:
                tracks.avoid_area(text_box(element), costs.OVER_TEXT / 2)
            for reach, penalty in _SURROUNDINGS:
                tracks.avoid_area(square_around(x, y, reach), penalty)
        for net, path in (*self._kept_paths, *self._new_paths(source)):
            checkpoint()
            for a, b in pairwise(path):
                tracks.avoid_run(run_between(a, b), is_own=net == self._net[source])
            tracks.taken.update(path)
        return tracks

    def _new_paths(self, but: int) -> Iterator[tuple[int, tuple[Point, ...]]]:
        """Yields the other rerouted signals' paths, or just their ends if not yet routed."""
        own_targets = {edge.target for edge in self.edges[but]}
        for source, edges in self.edges.items():
            if source != but:
                net, element = self._net[source], self._level.elements[source]
                yield net, simplify([output_pin(element), start_of(element)])
                for _, points, inlet in self._trees.get(source, ()):
                    yield net, simplify([*points, inlet.pin])
                for target in {edge.target for edge in edges} - own_targets:
                    yield from ((net, simplify(inlet)) for inlet in self._free_inlets(target))

    def result(self) -> Level:
        wiring, wanted = NewWiring(), {}
        for source, tree in sorted(self._trees.items()):
            for anchor, points, (edge, _, inlet) in self._last_stretches(source, tree, wiring):
                anchor = wiring.through(anchor, stops_along(points))
                if (link := Link(anchor, edge.target)) in wanted or link in self._bare.wires:
                    anchor = wiring.through(anchor, [inlet.approach])
                wiring.wires.append(edge._replace(source=anchor))
                wanted[Link(anchor, edge.target)] = inlet
        level = wiring.added_to(self._bare)
        new_links = [link for link in level.wires if link not in self._bare.wires]
        named = dict(zip((Link(*w[:2]) for w in wiring.wires), new_links, strict=True))
        return _pinned(level, self._kept_inlets | {named[k]: v for k, v in wanted.items()})

    def _last_stretches(
        self, source: int, tree: list[_Branch], wiring: NewWiring
    ) -> Iterator[tuple[int, list[Point], _Branch]]:
        """Adds the dots, and yields what is left of each branch after its last."""
        root = tree[0].points[0]
        taps = {branch.points[0] for branch in tree[1:]}
        dots = {root: source} if self._level.elements[source].type == Type.SPLITTER else {}
        for branch in tree:
            anchor, stretch = dots.get(branch.points[0], source), []
            for point in branch.points:
                stretch.append(point)
                if point in taps and point not in dots:
                    anchor = dots[point] = wiring.through(anchor, [*stops_along(stretch), point])
                    stretch = [point]
            yield anchor, stretch, branch


def _axis(a: Point, b: Point) -> int | None:
    return None if a == b else int(abs(a[1] - b[1]) > abs(a[0] - b[0]))


def _taps(points: list[Point], source: Element) -> dict[Lane, float]:
    """Returns where another branch may start, and at what cost."""
    taps: dict[Lane, float] = {}
    for x, y in points[:-1] or points:
        cost = _OFF_GRID_DOT * (bool(x % PITCH) + bool(y % PITCH))
        if source.type != Type.SPLITTER and city_block((x, y), (source.x, source.y)) < PITCH - 10:
            cost = _HIDDEN_DOT
        taps[(x, y), 0] = taps[(x, y), 1] = cost
    return taps


def _pinned(level: Level, wanted: dict[Link, Inlet]) -> Level:
    """Puts a splitter before each pin of a gate whose pins the game would assign otherwise."""
    confused = {
        link.target for link, inlet in all_inlets(level).items() if inlet != wanted.get(link, inlet)
    }
    links = [link for link in wanted if link.target in confused]
    wiring = NewWiring()
    for link in links:
        wiring.add(Edge(*link, level.wires[link].effective), [wanted[link].approach])
    return wiring.added_to(disconnect(level, links))
