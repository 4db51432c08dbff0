"""Defines a circuit level: the lines of its file, and the elements and wires that they give."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from hre_studio.circuit.model.lines import Line, line_for
from hre_studio.circuit.model.records import (
    GATES,
    IN_GAME,
    OBJECTIVES,
    WITH_INPUT,
    WITH_OUTPUT,
    Connection,
    Element,
    Label,
    Link,
    Time,
    Type,
    Unreadable,
)

MAX_ELEMENTS = 5000
_PLACELESS = "wires", "sound_links", "sources", "targets", "switches", "objectives", "labels"


class Duplicate(NamedTuple):
    """Identifies an element whose id an earlier one has. The tag sets it apart from a `Link`."""

    id: int
    nth: int
    tag: str = "duplicate"


Ref = int | Duplicate
R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Wire:
    """Is one wire, with the number of the line that declares it."""

    source: int
    target: int
    effective: bool
    line: int


@dataclass(frozen=True)
class Level:
    """Is an immutable circuit level.

    `elements`, `wires`, `time`, `switches`, `objectives` and `labels` are public.
    """

    lines: tuple[Line, ...] = (line_for(Time(0)),)
    bom: bool = False
    newline: str = "\n"
    final_newline: bool = True
    foreign_encoding: str | None = field(default=None, compare=False)
    """The encoding that it was read in, where a save changes that."""

    def records(self, kind: type[R]) -> dict[int, R]:
        """Returns the records of one kind, by the number of their line."""
        lines = enumerate(self.lines, 1)
        return {number: line.record for number, line in lines if isinstance(line.record, kind)}

    def with_records(self, changed: Mapping[int, Element | Connection | Time | Label]) -> "Level":
        """Replaces the records on the lines of these numbers."""
        lines = list(self.lines)
        for number, record in changed.items():
            lines[number - 1] = lines[number - 1].with_record(record)
        return replace(self, lines=tuple(lines))

    @cached_property
    def _index(self) -> tuple[dict[Ref, Element], dict[Ref, int]]:
        placed: dict[Ref, Element] = {}
        numbers: dict[Ref, int] = {}
        duplicates: dict[int, int] = {}
        for number, element in self.records(Element).items():
            ref: Ref = element.id
            if ref in placed:
                duplicates[element.id] = duplicates.get(element.id, 0) + 1
                ref = Duplicate(element.id, duplicates[element.id])
            placed[ref], numbers[ref] = element, number
        return placed, numbers

    @cached_property
    def placed(self) -> dict[Ref, Element]:
        """Returns all that has a place on the canvas, also what the game would not load."""
        return self._index[0]

    @property
    def line_of(self) -> dict[Ref, int]:
        return self._index[1]

    @cached_property
    def elements(self) -> dict[int, Element]:
        """Returns the elements that the game plays, by id, in file order."""
        return {
            ref: element
            for ref, element in self.placed.items()
            if isinstance(ref, int) and element.type in IN_GAME
        }

    @cached_property
    def wires(self) -> dict[Link, Wire]:
        """Returns every wire once, by its ends, in file order."""
        wires: dict[Link, Wire] = {}
        for number, record in self.records(Connection).items():
            for link in record.links:
                first = wires.get(link)
                if first is None or (record.effective and not first.effective):
                    wires[link] = Wire(*link, record.effective, number)
        return wires

    @cached_property
    def sound_links(self) -> list[Link]:
        """Returns the wires that lead from an output to an input."""
        sources = {id_ for id_, element in self.elements.items() if element.type in WITH_OUTPUT}
        targets = {id_ for id_, element in self.elements.items() if element.type in WITH_INPUT}
        return [link for link in self.wires if link.source in sources and link.target in targets]

    @cached_property
    def sources(self) -> dict[int, list[int]]:
        """Returns what feeds each element, dummies included."""
        sources: dict[int, list[int]] = {id_: [] for id_ in self.elements}
        for source, target in self.sound_links:
            sources[target].append(source)
        return sources

    @cached_property
    def targets(self) -> dict[int, list[int]]:
        targets: dict[int, list[int]] = {id_: [] for id_ in self.elements}
        for source, target in self.sound_links:
            targets[source].append(target)
        return targets

    @cached_property
    def switches(self) -> tuple[int, ...]:
        return tuple(sorted(e.id for e in self.elements.values() if e.type == Type.SWITCH))

    @cached_property
    def objectives(self) -> tuple[int, ...]:
        return tuple(sorted(e.id for e in self.elements.values() if e.type in OBJECTIVES))

    @property
    def gates(self) -> list[Element]:
        return [element for element in self.elements.values() if element.type in GATES]

    @property
    def symbols(self) -> list[Element]:
        """Returns the elements that are drawn as a symbol: all but splitters and text boxes."""
        return [e for e in self.elements.values() if e.type not in (Type.SPLITTER, Type.TEXT)]

    @cached_property
    def time(self) -> float | None:
        return next((time.seconds for time in reversed(self.records(Time).values())), None)

    @cached_property
    def labels(self) -> dict[int, str]:
        """Returns the designer's names for elements, by id. The player never sees them."""
        return {r.id: r.text for r in self.records(Label).values() if r.id in self.placed}

    @cached_property
    def broken_ids(self) -> frozenset[int]:
        """Returns the ids on element lines that could not be read."""
        return frozenset(r.id for r in self.records(Unreadable).values() if r.id is not None)

    def with_places(self, lines: tuple[Line, ...]) -> "Level":
        """Takes lines in which only elements moved, and keeps the cached wiring for speed."""
        moved = replace(self, lines=lines)
        vars(moved).update({name: vars(self)[name] for name in _PLACELESS if name in vars(self)})
        return moved

    def is_dummy(self, link: Link) -> bool:
        target = self.elements.get(link.target)
        return target is not None and target.has_dummies and not self.wires[link].effective
