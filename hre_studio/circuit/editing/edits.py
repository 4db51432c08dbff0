"""Adds, changes and deletes elements. No edit touches a line that it does not concern."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import count, islice

from hre_studio.circuit.editing.wiring import disconnect, settle_effective, with_wires
from hre_studio.circuit.model.labels import with_labels
from hre_studio.circuit.model.level import MAX_ELEMENTS, Level, Ref
from hre_studio.circuit.model.lines import line_for, read_line
from hre_studio.circuit.model.records import MAX_ID, Connection, Element, Label, Time, Type
from hre_studio.core.problems import Refusal

_BREAK = re.compile("\r\n|[§\n\r\v\f\x85\u2028\u2029]")
_FIRST_FIELDS: dict[str, tuple[str, ...]] = {
    Type.SWITCH: ("false",),
    Type.TEXT: ("Text",),
}
_FUNCTION_OF: dict[str, str] = {Type.AND: "and", Type.OR: "or"}


def _ids_in_use(level: Level) -> set[int]:
    """Returns all ids that any line names, even a faulty one or a left-over label.

    A new element must not pick up their wires or labels.
    """
    used = {element.id for element in level.placed.values()} | level.broken_ids
    labelled = (label.id for label in level.records(Label).values())
    return used.union(labelled, *level.wires)


def fresh_ids(level: Level, number: int) -> list[int]:
    used = _ids_in_use(level)
    first = max(used, default=-1) + 1
    candidates = count(first if first + number <= MAX_ID else 0)
    return list(islice((id_ for id_ in candidates if id_ not in used), number))


def _check_size(elements: int) -> None:
    if elements > MAX_ELEMENTS:
        raise Refusal(f"A level holds at most {MAX_ELEMENTS:,} elements.")


def add(level: Level, elements: Collection[Element]) -> Level:
    """Adds elements below the last one, so that new wires follow them."""
    _check_size(len(level.placed) + len(elements))
    at = max(level.line_of.values(), default=len(level.lines))
    return replace(level, lines=(*level.lines[:at], *map(line_for, elements), *level.lines[at:]))


def update(level: Level, changed: Mapping[Ref, Element]) -> Level:
    if not all(math.isfinite(e.x) and math.isfinite(e.y) for e in changed.values()):
        raise Refusal("That place is too far out to be written down.")
    return level.with_records({level.line_of[ref]: element for ref, element in changed.items()})


def delete(level: Level, keys: Iterable[object]) -> Level:
    """Deletes elements and wires. An element's wires and label go too, unless a duplicate stays."""
    removed = set(keys)
    numbers = {number for ref, number in level.line_of.items() if ref in removed}
    kept = {element.id for ref, element in level.placed.items() if ref not in removed}
    gone = {element.id for element in level.placed.values()} - kept
    links = [link for link in level.wires if link in removed or not gone.isdisjoint(link)]
    unlabelled = dict.fromkeys(gone, "")
    return with_labels(disconnect(delete_lines(level, numbers), links), unlabelled)


def delete_lines(level: Level, numbers: Collection[int]) -> Level:
    lines = (line for number, line in enumerate(level.lines, 1) if number not in numbers)
    return replace(level, lines=tuple(lines))


def retype_line(level: Level, number: int, text: str) -> Level:
    """Replaces one line of the file with what was typed."""
    old = level.lines[number - 1]
    new = [read_line(piece, old.ending) for piece in re.split("\r\n?|\n", text)]
    edited = replace(level, lines=(*level.lines[: number - 1], *new, *level.lines[number:]))
    _check_size(len(edited.placed))
    return edited


def change(level: Level, refs: Collection[Ref], edit: Callable[[Element], Element]) -> Level:
    """Edits each element, and gives those that became something else their effective wires."""
    changed = {ref: edit(level.placed[ref]) for ref in refs}
    altered = [
        element.id
        for ref, element in changed.items()
        if Type.COVERT in (element.type, level.placed[ref].type)
        and (element.type, element.function) != (level.placed[ref].type, level.placed[ref].function)
    ]
    return settle_effective(update(level, changed), *altered)


def with_type(element: Element, type_: str) -> Element:
    if type_ == element.type:
        return element
    fields = _FIRST_FIELDS.get(type_, ())
    if type_ == Type.COVERT:
        fields = "camouflaged", _FUNCTION_OF.get(element.type, "and")
    return replace(element, type=type_, fields=fields)


def with_text(element: Element, text: str) -> Element:
    return replace(element, fields=tuple(_BREAK.split(text)))


def retype(level: Level, ref: Ref, type_: str, fields: tuple[str, ...] | None = None) -> Level:
    """Changes what an element is. Its id, place and wires stay."""
    if fields is None:
        return change(level, [ref], lambda element: with_type(element, type_))
    return change(level, [ref], lambda element: replace(element, type=type_, fields=fields))


def set_field(level: Level, ref: Ref, index: int, value: str) -> Level:
    element = level.placed[ref]
    fields = (*element.fields[:index], value, *element.fields[index + 1 :])
    return retype(level, ref, element.type, fields)


def set_text(level: Level, ref: Ref, text: str) -> Level:
    return update(level, {ref: with_text(level.placed[ref], text)})


def _function(gate: Element) -> str | None:
    return gate.function or _FUNCTION_OF.get(gate.type)


def camouflage(level: Level, *refs: Ref) -> Level:
    """Camouflages each and or or, or takes the camouflage off again."""
    return change(level, refs, _camouflaged)


def _camouflaged(gate: Element) -> Element:
    function = gate.look if gate.has_dummies else _function(gate)
    if function not in ("and", "or"):
        raise Refusal("Only an and gate or an or gate can be camouflaged.")
    if gate.look == "camouflaged":
        return with_type(gate, Type.AND if function == "and" else Type.OR)
    return replace(gate, type=Type.COVERT, fields=("camouflaged", function))


def make_covert(level: Level, *refs: Ref) -> Level:
    """Makes gates covert. An inverter keeps its function, and an and or an or its look."""
    return change(level, refs, _covert)


def _covert(gate: Element) -> Element:
    if gate.has_dummies:
        function = "identity" if gate.function == "inverter" else "inverter"
        return replace(gate, fields=(gate.fields[0], function, *gate.fields[2:]))
    if gate.type == Type.INVERTER:
        return replace(gate, type=Type.COVERT, fields=("and", "inverter"))
    if not (look := _function(gate)):
        raise Refusal("Only a gate can be made covert.")
    return replace(gate, type=Type.COVERT, fields=(look, "identity"))


def set_id(level: Level, ref: Ref, new_id: int) -> Level:
    """Changes an id. Wires and label follow, unless they belong to a duplicate of the old id."""
    element = level.placed[ref]
    if new_id == element.id:
        return level
    if not 0 <= new_id <= MAX_ID:
        raise Refusal("An id is a whole number from 0, of up to 15 digits.")
    if new_id in _ids_in_use(level):
        raise Refusal(f"The id {new_id} is taken.")
    level = update(level, {ref: replace(element, id=new_id)})
    return _rewire_ids(level, {ref: new_id}) if isinstance(ref, int) else level


def renumber(level: Level) -> Level:
    """Numbers the elements from 0. Their order stays, and so the wires keep their shapes."""
    if level.broken_ids:
        raise Refusal("Fix the element lines that cannot be read, then renumber.")
    new_ids = {old: new for new, old in enumerate(sorted(_ids_in_use(level)))}
    changed = {
        ref: replace(element, id=new_ids[element.id]) for ref, element in level.placed.items()
    }
    return _rewire_ids(update(level, changed), new_ids)


def _rewire_ids(level: Level, new_ids: Mapping[int, int]) -> Level:
    def new(id_: int) -> int:
        return new_ids.get(id_, id_)

    labels = {n: Label(new(old.id), old.text) for n, old in level.records(Label).items()}
    wires = {
        number: Connection(new(old.source), tuple(map(new, old.targets)), old.effective)
        for number, old in level.records(Connection).items()
    }
    return level.with_records({**labels, **wires})


def set_time(level: Level, seconds: float) -> Level:
    if not 0 <= seconds < math.inf:
        raise Refusal("The time is a number of seconds, or 0 for none.")
    if times := level.records(Time):
        return level.with_records({max(times): Time(seconds)})
    return replace(level, lines=(line_for(Time(seconds)), *level.lines))


def extract(level: Level, refs: Collection[object]) -> Level:
    """Returns a level of just these elements, their labels and the wires between them."""
    elements = {e.id: e for ref, e in level.placed.items() if ref in refs}
    wires = (
        Connection(wire.source, (wire.target,), wire.effective)
        for link, wire in level.wires.items()
        if link.source in elements and link.target in elements
    )
    piece = Level((*map(line_for, elements.values()), *map(line_for, wires)))
    return with_labels(piece, {id_: text for id_, text in level.labels.items() if id_ in refs})


def paste(level: Level, piece: Level, dx: float, dy: float) -> tuple[Level, list[int]]:
    """Adds the piece, moved, under new ids in the order of its own. Returns those ids too."""
    elements = {ref: element for ref, element in piece.placed.items() if isinstance(ref, int)}
    new_ids = dict(zip(sorted(elements), fresh_ids(level, len(elements)), strict=True))
    moved = [replace(e, id=new_ids[e.id], x=e.x + dx, y=e.y + dy) for e in elements.values()]
    level = add(level, moved)
    wires = (
        (new_ids[source], new_ids[target], wire.effective)
        for (source, target), wire in piece.wires.items()
        if source in new_ids and target in new_ids
    )
    labels = {new_ids[id_]: text for id_, text in piece.labels.items()}
    return with_labels(with_wires(level, wires), labels), list(new_ids.values())
