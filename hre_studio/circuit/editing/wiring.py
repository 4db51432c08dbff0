"""Adds, changes and removes wires. Their order is kept, since it decides how they are drawn."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import groupby

from hre_studio.circuit.model.graph import reach
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.lines import Line, line_for
from hre_studio.circuit.model.records import (
    ONE_INPUT,
    WITH_INPUT,
    WITH_OUTPUT,
    Connection,
    Link,
    Type,
)
from hre_studio.core.grouping import group_pairs
from hre_studio.core.problems import Refusal


def refusals(level: Level, anchor: int, *, as_source: bool) -> dict[int, str]:
    """Says for each element why it cannot be wired to the anchor. Empty where it can."""
    looping = reach([anchor], level.sources if as_source else level.targets)
    links = {id_: Link(anchor, id_) if as_source else Link(id_, anchor) for id_ in level.elements}
    return {id_: _refusal(level, link, id_ in looping) for id_, link in links.items()}


def _refusal(level: Level, link: Link, closes_loop: bool) -> str:
    source, target = level.elements[link.source], level.elements[link.target]
    if source.type not in WITH_OUTPUT:
        return f"{source.name.capitalize()} has no output."
    if target.type not in WITH_INPUT:
        return f"{target.name.capitalize()} has no input."
    if link in level.wires:
        return "That wire is there already."
    if closes_loop:
        return "That wire would close a loop, which crashes the game."
    if target.type in ONE_INPUT and level.sources[target.id]:
        return f"{target.name.capitalize()} takes one input, and has one."
    return ""


def connect(level: Level, source: int, target: int) -> Level:
    """Adds a wire, which is effective if it enters a covert gate that has no such wire."""
    link = Link(source, target)
    if reason := _refusal(level, link, target in reach([source], level.sources)):
        raise Refusal(reason)
    effective = level.elements[target].has_dummies and target not in _effective_wires(level)
    return with_wires(level, [(source, target, effective)])


def with_wires(level: Level, wires: Iterable[tuple[int, int, bool]]) -> Level:
    """Appends the wires that the level lacks, each given as (source, target, effective)."""
    lines = (
        line_for(Connection(source, (target,), effective))
        for source, target, effective in wires
        if Link(source, target) not in level.wires
    )
    return replace(level, lines=(*level.lines, *lines))


def disconnect(level: Level, links: Iterable[Link]) -> Level:
    return _rewrite(level, {}, removed=links)


def set_effective(level: Level, link: Link, effective: bool) -> Level:
    """Makes a wire effective or plain. A covert gate's other wires become dummies."""
    return set_all_effective(level, [link], effective)


def set_all_effective(level: Level, links: Collection[Link], effective: bool) -> Level:
    """Does the same for many wires. Of several into one gate, the last becomes effective."""
    if not effective:
        return _rewrite(level, dict.fromkeys(links, False))
    chosen = {link.target: link for link in links}
    if not all((e := level.elements.get(id_)) and e.type == Type.COVERT for id_ in chosen):
        raise Refusal("Only a wire into a covert gate can be effective.")
    return _rewrite(level, {k: k == chosen[k.target] for k in level.wires if k.target in chosen})


def settle_effective(level: Level, *targets: int) -> Level:
    """Gives elements that have changed the effective wires that they now need."""
    effective_into = _effective_wires(level) if targets else {}
    kinds: dict[Link, bool] = {}
    for element in filter(None, map(level.elements.get, targets)):
        effective, sources = effective_into.get(element.id, []), level.sources[element.id]
        if element.type != Type.COVERT:
            kinds |= dict.fromkeys(effective, False)
        elif element.has_dummies and sources:
            kinds |= dict.fromkeys(effective[1:], False)
            kinds[effective[0] if effective else Link(sources[0], element.id)] = True
    return _rewrite(level, kinds)


def splice(level: Level, link: Link, middle: int) -> Level:
    """Leads a wire through an element that has no wires yet."""
    if (element := level.elements[middle]).type not in WITH_OUTPUT:
        raise Refusal(f"{element.name.capitalize()} has no output.")
    effective = level.wires[link].effective
    level = connect(disconnect(level, [link]), link.source, middle)
    return with_wires(level, [(middle, link.target, effective)])


def _effective_wires(level: Level) -> dict[int, list[Link]]:
    """Returns the effective wires by their targets."""
    return group_pairs((link.target, link) for link, wire in level.wires.items() if wire.effective)


def _rewrite(level: Level, kinds: Mapping[Link, bool], removed: Iterable[Link] = ()) -> Level:
    """Changes each wire's kind where it first stands, splitting that line if it holds others.

    Its repeats go, and so do the removed wires.
    """
    waiting = {link: kind for link, kind in kinds.items() if level.wires[link].effective != kind}
    if not (changed := {*waiting, *removed}):
        return level
    lines: list[Line] = []
    for line in level.lines:
        if not isinstance(record := line.record, Connection) or changed.isdisjoint(record.links):
            lines.append(line)
            continue
        kept = [k for k in record.links if k in waiting or k not in changed]
        for is_changed, links in groupby(kept, changed.__contains__):
            if is_changed:
                pieces = [Connection(k[0], k[1:], waiting.pop(k)) for k in links if k in waiting]
            else:
                pieces = [replace(record, targets=tuple(link.target for link in links))]
            lines += map(line.with_record, pieces)
    return replace(level, lines=tuple(lines))
