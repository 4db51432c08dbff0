"""Lists the single edits that can change a circuit's solutions or its start."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice, pairwise
from typing import NamedTuple

from hre_studio.circuit.editing import edits, wiring
from hre_studio.circuit.model.graph import nets, reach
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import (
    BATTERIES,
    DOWN,
    GATES,
    LEFT,
    MANY_INPUTS,
    NOUNS,
    OBJECTIVES,
    ONE_INPUT,
    PITCH,
    RIGHT,
    UP,
    WITH_OUTPUT,
    Element,
    Link,
    Type,
)
from hre_studio.circuit.repair.validation import EditOption
from hre_studio.circuit.routing.pins import city_block
from hre_studio.circuit.routing.router import Routing, route
from hre_studio.circuit.simulation.engine import Operation
from hre_studio.core.budget import Budget
from hre_studio.core.wording import with_article

_OPPOSITE_TYPES: dict[str, str] = {
    Type.AND: Type.OR,
    Type.OR: Type.AND,
    Type.BULB: Type.SIGN,
    Type.SIGN: Type.BULB,
    Type.VCC: Type.GND,
    Type.GND: Type.VCC,
}
_OPPOSITE_FUNCTIONS = {"and": "or", "or": "and", "inverter": "identity", "identity": "inverter"}
_MOST_POSITIONS = 4


class Change(NamedTuple):
    """Describes one change of the logic or the start, and the edits that can make it."""

    options: Iterable[EditOption]
    """The likeliest to be drawn cleanly first. They are worked out only when asked for."""
    kind: Hashable
    """Of the changes with one kind and the same solutions, one is enough to propose."""
    steps: tuple[Operation, ...] = ()
    start: tuple[int, bool] | None = None
    """A switch, and whether it is to start closed."""


class Changes:
    """Enumerates the changes that can be made to one level."""

    def __init__(self, level: Level, steps: Mapping[int, Operation], budget: Budget) -> None:
        self._level, self._steps, self._budget = level, steps, budget
        self._net = nets(level)
        self._alive = sorted(reach(level.objectives, level.sources))
        self._fresh = edits.fresh_ids(level, 1)[0]
        # An element without its input is an error as soon as it leads to an objective.
        unfed = [
            i for i, e in level.elements.items() if e.type in ONE_INPUT and not level.sources[i]
        ]
        self._signals = {
            net for net in self._net.values() if level.elements[net].type in WITH_OUTPUT - BATTERIES
        } - reach(unfed, level.targets)

    def by_size(self) -> list[Iterator[Change]]:
        """Returns the changes in groups, from those that disturb the level least."""
        return [self._starts(), self._swaps(), self._inversions(), self._rewirings()]

    def new_sources(self, target: int) -> list[int]:
        """Returns the elements whose signal could also feed the target, the nearest first."""
        level = self._level
        self._budget.spend(5 * (len(level.elements) + len(level.wires)))
        barred = reach([target], level.targets) | {self._net[s] for s in level.sources[target]}
        return _by_distance(level, self._signals - barred, target)

    def _starts(self) -> Iterator[Change]:
        for id_ in self._level.switches:
            for state, position in (("false", "open"), ("true", "closed")):
                if state != self._level.elements[id_].state:
                    edit = partial(edits.set_field, self._level, id_, 0, state)
                    option = EditOption(f"Start switch {id_} {position}", (id_,), edit)
                    yield Change([option], option.label, start=(id_, state == "true"))

    def _swaps(self) -> Iterator[Change]:
        level = self._level
        for id_ in self._alive:
            element, step = level.elements[id_], self._steps[id_]
            if function := _OPPOSITE_FUNCTIONS.get(element.function or ""):
                label = f"Make {element.name} work as {function}"
                edit = partial(edits.set_field, level, id_, 1, function)
            elif type_ := _OPPOSITE_TYPES.get(element.type):
                label = f"Turn {element.name} into {with_article(NOUNS[type_])}"
                edit = partial(edits.retype, level, id_, type_)
            else:
                continue
            if element.has_dummies or element.type in OBJECTIVES:
                swapped = step._replace(inverted=not step.inverted)
            else:
                swapped = step._replace(needs_all=not step.needs_all)
            yield Change([EditOption(label, (id_,), edit)], label, (swapped,))
            for link in self._links_into(id_):
                if level.is_dummy(link):
                    label = f"Make wire {link.source} → {id_} the effective one"
                    option = EditOption(
                        label, (link,), partial(wiring.set_effective, level, link, True)
                    )
                    yield Change([option], label, (step._replace(inputs=(link.source,)),))

    def _inversions(self) -> Iterator[Change]:
        level = self._level
        for id_ in self._alive:
            element, step = level.elements[id_], self._steps[id_]
            if element.type == Type.INVERTER:
                # A splitter in its place keeps the wires where they are.
                edit = partial(edits.retype, level, id_, Type.SPLITTER)
                option = EditOption(f"Turn {element.name} into a splitter", (id_,), edit)
                yield Change([option], "inversion", (step._replace(inverted=False),))
        for id_ in self._alive:
            step = self._steps[id_]
            for source in step.inputs:
                if level.elements[source].type not in BATTERIES:
                    inverter = Operation(self._fresh, (source,), inverted=True)
                    steps = inverter, _fed(step, source, self._fresh)
                    yield Change(self._insertions(Link(source, id_)), "inversion", steps)
        for id_ in self._alive:
            if level.elements[id_].type == Type.SPLITTER:
                step = self._steps[id_]._replace(inverted=True)
                yield Change(self._inverters_for(level.elements[id_]), "inversion", (step,))

    def _inverters_for(self, splitter: Element) -> Iterator[EditOption]:
        for rotation in (RIGHT, DOWN, UP):
            inverter = replace(splitter, type=Type.INVERTER, rotation=rotation, fields=())
            edit = partial(edits.update, self._level, {splitter.id: inverter})
            yield EditOption(f"Turn {splitter.name} into an inverter", (splitter.id,), edit)

    def _insertions(self, link: Link) -> Iterator[EditOption]:
        label = f"Put an inverter on wire {link.source} → {link.target}"
        for inverter in islice(self._inverters_on(link), _MOST_POSITIONS):
            yield EditOption(label, (link,), partial(_spliced, self._level, link, inverter))

    def _inverters_on(self, link: Link) -> Iterator[Element]:
        """Yields inverters on the wire's straight runs, clear of others, on the grid first."""
        positions = []
        path = () if link in self._routing.failed else self._routing.paths[link]
        for (ax, ay), (bx, by) in pairwise(path):
            length, half = city_block((ax, ay), (bx, by)), PITCH // 2
            rotation = (RIGHT if bx > ax else LEFT) if ay == by else (DOWN if by > ay else UP)
            for along in range(half, int(length) - half + 1, half):
                x, y = ax + (bx - ax) * along / length, ay + (by - ay) * along / length
                positions.append(Element(self._fresh, Type.INVERTER, rotation, round(x), round(y)))
        others = self._level.elements.values()
        for position in sorted(
            positions, key=lambda position: bool(position.x % PITCH) + bool(position.y % PITCH)
        ):
            self._budget.checkpoint()
            if all(max(abs(e.x - position.x), abs(e.y - position.y)) >= PITCH for e in others):
                yield position

    @cached_property
    def _routing(self) -> Routing:
        return route(self._level, self._budget.checkpoint)

    def _rewirings(self) -> Iterator[Change]:
        level = self._level
        for id_ in self._alive:
            element, step = level.elements[id_], self._steps[id_]
            if element.type not in GATES | OBJECTIVES:
                continue
            if len(step.inputs) > 2:
                for link in self._links_into(id_):
                    label = f"Remove wire {link.source} → {id_}"
                    option = EditOption(label, (link,), partial(wiring.disconnect, level, [link]))
                    yield Change([option], ("remove", id_), (_fed(step, link.source),))
            for net in self.new_sources(id_):
                name = level.elements[net].name
                for old in step.inputs:
                    before, link = level.elements[self._net[old]].name, Link(old, id_)
                    label = f"Feed {element.name} from {name}, not from {before}"
                    option = EditOption(label, (link, net), partial(_moved, level, link, net))
                    yield Change([option], ("move", id_), (_fed(step, old, net),))
                if element.type in MANY_INPUTS and not element.has_dummies:
                    label = f"Add a wire from {name} to {element.name}"
                    option = EditOption(label, (net, id_), partial(wiring.connect, level, net, id_))
                    yield Change([option], ("add", id_), (_fed(step, None, net),))

    def _links_into(self, target: int) -> list[Link]:
        return [Link(source, target) for source in self._level.sources[target]]


def _by_distance(level: Level, ids: Iterable[int], to: int) -> list[int]:
    """Sorts elements by distance from one, those to its left first.

    A short wire that runs with the flow is the likeliest to be drawn cleanly.
    """
    goal = level.elements[to]

    def remoteness(id_: int) -> tuple[bool, float, int]:
        element = level.elements[id_]
        return element.x >= goal.x, city_block((element.x, element.y), (goal.x, goal.y)), id_

    return sorted(ids, key=remoteness)


def _fed(step: Operation, without: int | None, *added: int) -> Operation:
    return step._replace(inputs=(*(id_ for id_ in step.inputs if id_ != without), *added))


def _spliced(level: Level, link: Link, element: Element) -> Level:
    return wiring.splice(edits.add(level, [element]), link, element.id)


def _moved(level: Level, link: Link, source: int) -> Level:
    return wiring.connect(wiring.disconnect(level, [link]), source, link.target)
