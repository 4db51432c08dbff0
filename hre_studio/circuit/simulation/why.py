"""Explains a value in a settled circuit by the inputs that decide it."""

from collections.abc import Collection
from dataclasses import dataclass

from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import BATTERIES, OBJECTIVES, Element, Link, Type
from hre_studio.circuit.simulation.engine import CircuitState, Operation, compile_level, settle
from hre_studio.core.wording import counted


@dataclass(frozen=True, slots=True)
class ExplanationLine:
    """Explains one element's value. Splitters on the way to its causes have no line."""

    element: int
    sentence: str
    causes: list["ExplanationLine"]


@dataclass(frozen=True, slots=True)
class Explanation:
    """Holds the sentences that explain a value, and the elements and wires they are about."""

    lead: ExplanationLine
    elements: frozenset[int]
    links: frozenset[Link]


def why(level: Level, closed: Collection[int], id_: int) -> Explanation:
    """Explains why an element puts out, or an objective gets, 1 or 0 with these switches closed.

    An input that decides alone, as a 0 does at an and gate, hides the inputs that do not.
    """
    circuit = compile_level(level)
    steps = {step.id: step for step in circuit.steps}
    if id_ not in steps:
        ground = "it is in or behind a loop" if id_ in level.elements else "the game skips it"
        sentence = f"{level.placed[id_].name.capitalize()} has no value: {ground}."
        return Explanation(ExplanationLine(id_, sentence, []), frozenset([id_]), frozenset())
    state = settle(circuit, closed)
    top: list[ExplanationLine] = []
    elements: set[int] = set()
    links: set[Link] = set()
    waiting = [(top, id_)]
    while waiting:
        lines, id_ = waiting.pop()
        element, step = level.elements[id_], steps[id_]
        if id_ in elements:
            sentence = f"{element.name.capitalize()} gives {int(id_ in state.powered)}, as above."
            lines.append(ExplanationLine(id_, sentence, []))
            continue
        elements.add(id_)
        deciders = _deciders(step, state)
        links.update(Link(source, id_) for source in deciders)
        if lines is top or not (deciders and element.type == Type.SPLITTER):
            lines.append(ExplanationLine(id_, _sentence(level, element, step, state), []))
            lines = lines[-1].causes
        waiting += ((lines, source) for source in reversed(deciders))
    return Explanation(top[0], frozenset(elements), frozenset(links))


def _deciders(step: Operation, state: CircuitState) -> list[int]:
    dark = [source for source in step.inputs if source not in state.powered]
    lit = [source for source in step.inputs if source in state.powered]
    if step.is_switch and step.id not in state.closed:
        return []
    return (dark or lit) if step.needs_all else (lit or dark)


def _sentence(level: Level, element: Element, step: Operation, state: CircuitState) -> str:
    subject, value = element.name.capitalize(), int(element.id in state.powered)
    if element.type in OBJECTIVES:
        wanted = int(element.type == Type.BULB)
        outcome = "as it must" if value == wanted else f"but must get {wanted}"
        return f"{subject} gets {value}{'' if step.inputs else ' for lack of a wire'}, {outcome}."
    if element.type in BATTERIES:
        return f"{subject} gives {value}."
    if step.is_switch and step.id not in state.closed:
        return f"{subject} is open, so it gives 0."
    if not step.inputs:
        return f"{subject} gives {value}: it has no input."
    if step.is_switch:
        return f"{subject} is closed, and passes on {value}."
    if element.type == Type.COVERT:
        subject += f" works as {element.function}, and"
    dummies = len(level.sources[element.id]) - len(step.inputs)
    aside = f" It ignores {counted(dummies, 'dummy wire')}." if dummies else ""
    return f"{subject} gives {value}: {_inputs_in_words(step, state)}.{aside}"


def _inputs_in_words(step: Operation, state: CircuitState) -> str:
    deciders = _deciders(step, state)
    value = int(deciders[0] in state.powered)
    if len(step.inputs) == 1:
        return f"its input is {value}"
    if len(deciders) == len(step.inputs):
        return f"every input is {value}"
    return f"{counted(len(deciders), 'input is', 'inputs are')} {value}"
