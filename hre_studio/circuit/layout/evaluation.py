"""Rates a layout by how the game would draw it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from hre_studio.circuit.layout import costs
from hre_studio.circuit.model import screen
from hre_studio.circuit.model.graph import nets
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import HEIGHT, PITCH, WIDTH, Link, Type
from hre_studio.circuit.model.screen import Box, run_between
from hre_studio.circuit.routing.flaws import SpatialIndex
from hre_studio.circuit.routing.pins import city_block
from hre_studio.circuit.routing.router import Routing, route, simplify
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import MOST_LISTED
from hre_studio.core.wording import counted


@dataclass(frozen=True)
class Drawing:
    """Holds a level with the game's wires, their flaws, crossings and bends."""

    level: Level
    routing: Routing
    faults: tuple[tuple[Link, ...], ...]
    """For each flaw, the wires of which one has to give way."""
    crossings: int
    bends: int

    @cached_property
    def net(self) -> dict[int, int]:
        return nets(self.level)

    @cached_property
    def runs(self) -> list[tuple[Link, Box]]:
        """Returns each straight run of each wire."""
        paths = self.routing.paths.items()
        return [(link, run_between(a, b)) for link, path in paths for a, b in pairwise(path)]

    @cached_property
    def overlaps(self) -> int:
        """Counts how often a signal branches where no dot shows it, or runs into itself."""
        net, elements, found = self.net, self.level.elements, set()
        runs = sorted(self.runs, key=lambda entry: (net[entry[0].source], entry[1].left))
        for at, (link, run) in enumerate(runs, 1):
            for other, other_run in map(runs.__getitem__, range(at, len(runs))):
                if net[other.source] != net[link.source] or other_run.left > run.right:
                    break
                if link != other and (shared := run.overlap(other_run)):
                    joints = (elements[id_] for id_ in link if id_ in other)
                    at_joint = any(city_block(shared[:2], (e.x, e.y)) < 1 for e in joints)
                    if not (at_joint and shared[:2] == shared[2:]):
                        found.add(frozenset((link, other)))
        return len(found)

    @cached_property
    def covered(self) -> int:
        """Counts the symbols and wires that reach under a control which the game always shows."""
        boxes = (screen.box_around(e.x, e.y) for e in self.level.symbols)
        wires = {link for link, run in self.runs if screen.covering(run)}
        return sum(bool(screen.covering(box)) for box in boxes) + len(wires)

    @cached_property
    def wire_cost(self) -> float:
        """Returns the cost of the wires' length, bends, crossings and overlaps."""
        return (
            sum(city_block(run[:2], run[2:]) for _, run in self.runs) / PITCH
            + costs.BEND * self.bends
            + costs.CROSSING * self.crossings
            + costs.CLASH * self.overlaps
        )

    @property
    def flaw_rank(self) -> tuple[int, int]:
        """Counts failed wires, then all flaws. With one failed wire, the game draws none."""
        return len(self.routing.failed), len(self.faults)

    def rank(self) -> tuple[tuple[int, int], int, float]:
        """Orders drawings of one circuit. The least is the best."""
        return self.flaw_rank, self.covered, self.wire_cost


@dataclass(frozen=True, slots=True)
class Tidied:
    """Holds the result of a layout operation, with its metrics and a message for the user."""

    level: Level
    fits: bool
    """Whether all but text boxes lies on the canvas."""
    flaws: int
    """The `unroutable`, `wires-touch` and `wire-through` problems that are left."""
    crossings: int
    bends: int
    message: str

    @property
    def is_clean(self) -> bool:
        return self.fits and not self.flaws


def draw(level: Level, checkpoint: Checkpoint) -> Drawing:
    routing = route(level, checkpoint)
    index = SpatialIndex(level, routing)
    faults: tuple[tuple[Link, ...], ...] = (
        *((link,) for link in sorted(routing.failed)),
        *((link,) for link, _ in islice(index.intrusions(checkpoint), MOST_LISTED)),
        *((touch.wire, touch.other) for touch in islice(index.touches(checkpoint), MOST_LISTED)),
    )
    return Drawing(
        level, routing, faults, index.count_crossings(checkpoint), _bends(level, routing)
    )


def is_hidden_splitter(level: Level, id_: int) -> bool:
    """Tells whether it only steers one wire, so that the game draws no dot for it."""
    is_splitter = level.elements[id_].type == Type.SPLITTER
    return is_splitter and len(level.sources[id_]) == len(level.targets[id_]) == 1


def visible_wire(level: Level, link: Link) -> list[Link]:
    """Returns what a player sees as one wire: this, and those that hidden splitters join to it."""
    links = [link]
    while is_hidden_splitter(level, first := links[0].source):
        links.insert(0, Link(level.sources[first][0], first))
    while is_hidden_splitter(level, last := links[-1].target):
        links.append(Link(last, level.targets[last][0]))
    return links


def _bends(level: Level, routing: Routing) -> int:
    """Counts the corners that a player sees, those on hidden splitters too."""
    bends = sum(max(0, len(path) - 2) for path in routing.paths.values())
    for id_ in level.elements:
        if is_hidden_splitter(level, id_):
            arriving = routing.paths[Link(level.sources[id_][0], id_)][-2:]
            leaving = routing.paths[Link(id_, level.targets[id_][0])][:2]
            bends += len(simplify([*arriving, *leaving])) > 2
    return bends


def fits(level: Level) -> bool:
    return all(e.type == Type.TEXT or e.is_on_canvas for e in level.elements.values())


def summarise(drawing: Drawing, done: str, advice: str, why_too_large: str = "") -> Tidied:
    """Makes the result. `done` starts its message, and `advice` ends it if flaws are left."""
    level, flaws = drawing.level, len(drawing.faults)
    message = f"{done}: {counted(drawing.crossings, 'crossing')}, {counted(drawing.bends, 'bend')}."
    if not fits(level):
        message += (
            f" The circuit does not fit the canvas of {WIDTH} x {HEIGHT}. {why_too_large}".rstrip()
        )
    elif drawing.covered:
        message += " A part of the circuit lies under the game's controls."
    if flaws:
        message += f" {counted(flaws, 'flaw is', 'flaws are')} left in the game's drawing. {advice}"
    return Tidied(level, fits(level), flaws, drawing.crossings, drawing.bends, message)
