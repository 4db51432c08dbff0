"""Finds the structural errors, with which it is not defined what a circuit computes."""

from collections.abc import Iterator

from hre_studio.circuit.model.graph import loops, reach
from hre_studio.circuit.model.level import Duplicate, Level
from hre_studio.circuit.model.problems import of_element, of_level, of_wire
from hre_studio.circuit.model.records import (
    ONE_INPUT,
    WITH_INPUT,
    WITH_OUTPUT,
    Link,
    Type,
    Unreadable,
)
from hre_studio.core.problems import LevelError, Problem, capped
from hre_studio.core.wording import listed


def structural_problems(level: Level) -> list[Problem]:
    checks = _syntax, _duplicates, _ends, _inputs, _loops
    return [problem for check in checks for problem in capped(check(level))]


def require_sound(level: Level) -> None:
    """Raises `LevelError` if a structural error stands."""
    if problems := structural_problems(level):
        raise LevelError(problems)


def _syntax(level: Level) -> Iterator[Problem]:
    for number, record in level.records(Unreadable).items():
        yield of_level("syntax", record.reason, number)


def _duplicates(level: Level) -> Iterator[Problem]:
    for ref in level.placed:
        if isinstance(ref, Duplicate):
            message = f"{{}} has the id of line {level.line_of[ref.id]}. Give it an id of its own."
            yield of_element(level, ref, "duplicate-id", message)


def _ends(level: Level) -> Iterator[Problem]:
    for link, wire in level.wires.items():
        start = f"The wire from {link.source} to {link.target}"
        for id_ in dict.fromkeys(link):
            if id_ not in level.elements and id_ not in level.broken_ids:
                why = "the game skips" if id_ in level.placed else "does not exist"
                message = f"{start} names element {id_}, which {why}. Remove the wire."
                yield of_wire(level, link, "unknown-id", message, id_)
        source, target = level.elements.get(link.source), level.elements.get(link.target)
        if source and source.type not in WITH_OUTPUT:
            message = f"{start} leaves {source.name}, which has no output. Remove the wire."
            yield of_wire(level, link, "no-output", message, source.id)
        if target and target.type not in WITH_INPUT:
            message = f"{start} enters {target.name}, which has no input. Remove the wire."
            yield of_wire(level, link, "no-input", message, target.id)
        if target and wire.effective and target.type != Type.COVERT:
            message = f"{start} is effective, but {target.name} is not covert. Make it plain."
            yield of_wire(level, link, "effective-wire", message, target.id)


def incoming(level: Level) -> dict[int, list[Link]]:
    """Returns the wires into each element, faulty ones too, so that one mistake is one problem."""
    links: dict[int, list[Link]] = {id_: [] for id_ in level.elements}
    for link in level.wires:
        if link.target in links:
            links[link.target].append(link)
    return links


def _inputs(level: Level) -> Iterator[Problem]:
    needed = reach(level.objectives, level.sources)
    for id_, links in incoming(level).items():
        element = level.elements[id_]
        if element.type in ONE_INPUT and len(links) > 1:
            sources = listed(link.source for link in links)
            message = f"{{}} takes one input, but has wires from {sources}. Keep one."
            yield of_element(level, id_, "input-count", message)
        elif element.type in ONE_INPUT and not links and id_ in needed:
            yield of_element(level, id_, "input-count", "{} has no input. Wire an output to it.")
        elif element.has_dummies:
            effective = sum(level.wires[link].effective for link in links)
            if effective != 1:
                message = (
                    f"{{}} has {effective or 'no'} effective wires. "
                    "Make exactly one of its inputs effective."
                )
                yield of_element(level, id_, "effective-wire", message)


def _loops(level: Level) -> Iterator[Problem]:
    for loop in loops(level):
        links = [Link(*ends) for ends in zip(loop, [*loop[1:], loop[0]], strict=True)]
        around = " → ".join(map(str, [*loop, loop[0]]))
        message = f"The wires run in a loop, {around}, which crashes the game. Remove one."
        yield of_wire(level, links[-1], "loop", message, loop[0], *links[:-1])
