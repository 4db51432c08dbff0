"""Runs all checks on a circuit level."""

from collections.abc import Iterator
from dataclasses import dataclass

from hre_studio.circuit.analysis import Analysis, analyse
from hre_studio.circuit.analysis.obfuscation import idle_gates, obfuscated
from hre_studio.circuit.analysis.reasoning.conflicts import unsolvable
from hre_studio.circuit.checks.game_limits import game_problems
from hre_studio.circuit.checks.visibility import visibility_problems
from hre_studio.circuit.model.graph import reach
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.problems import of_element, of_level, of_wire
from hre_studio.circuit.model.records import GATES, HEIGHT, NOUNS, WIDTH, Element, Type
from hre_studio.circuit.model.spelling import spelling_problems
from hre_studio.circuit.model.structure import incoming, structural_problems
from hre_studio.circuit.routing.flaws import SpatialIndex, indexed_routing
from hre_studio.circuit.routing.pins import Point
from hre_studio.circuit.routing.router import Routing
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import Problem, capped, errors_first
from hre_studio.core.wording import quoted, suggestion


@dataclass(frozen=True, slots=True)
class CircuitReview:
    """Holds a level's problems, and the analysis that was made to find them."""

    problems: list[Problem]
    analysis: Analysis | None
    """None while a structural error stands."""


def check(level: Level) -> list[Problem]:
    """Returns every problem of the level, errors first."""
    return review(level).problems


def review(level: Level, checkpoint: Checkpoint = never_cancel) -> CircuitReview:
    problems = structural_problems(level)
    analysis = None if problems else analyse(level, checkpoint)
    if analysis is not None and level.objectives:
        problems += _logic(level, analysis, checkpoint)
        if analysis.count is not None and level.switches and obfuscated(level):
            problems += _obfuscation(level, checkpoint)
    problems += spelling_problems(level)
    problems += _elements(level)
    problems += _drawing(level, checkpoint)
    problems += visibility_problems(level)
    problems += game_problems(level)
    return CircuitReview(errors_first(problems), analysis)


def _logic(level: Level, analysis: Analysis, checkpoint: Checkpoint) -> Iterator[Problem]:
    if analysis.count is None:
        message = "The circuit is too complex to count its solutions. Use fewer switches or gates."
        yield of_level("too-complex", message)
    elif level.switches and analysis.count == 0:
        yield unsolvable(level, checkpoint)
    elif level.switches and analysis.solved_at_start == 1:
        message = "The level is won at every start. Change how a switch starts, or the circuit."
        yield of_level("starts-solved", message)

    alive = reach(level.objectives, level.sources)
    dummies = (link for link in level.sound_links if level.is_dummy(link) and link.target in alive)
    decoys = reach((link.source for link in dummies), level.sources)
    for id_ in analysis.idle_switches or ():
        if id_ not in decoys:
            message = "{} changes no objective. Wire it in, or delete it."
            yield of_element(level, id_, "idle-switch", message)
    for id_, element in level.elements.items():
        if id_ not in alive and (element.type in GATES or element.type == Type.SPLITTER):
            message = "{} reaches no objective. Wire its output, or delete it."
            yield of_element(level, id_, "dead-gate", message)


def _obfuscation(level: Level, checkpoint: Checkpoint) -> Iterator[Problem]:
    idle = idle_gates(level, checkpoint)
    if idle is None:
        message = "The circuit is too complex to tell whether its obfuscated gates matter."
        yield of_level("too-complex", message)
    for id_ in idle or ():
        is_camouflaged = level.elements[id_].look == "camouflaged"
        ways = "is an and or an or" if is_camouflaged else "does what it shows or what it hides"
        message = f"{{}} changes nothing: the same settings win whether it {ways}. "
        yield of_element(level, id_, "idle-obfuscation", message + "Obfuscate another gate.")


def _elements(level: Level) -> Iterator[Problem]:
    if not level.objectives:
        yield of_level("no-objective", "There is nothing to win. Add a bulb or a danger sign.")
    for ref, element in level.placed.items():
        if element.type not in NOUNS:
            message = f"{{}} has the type {quoted(element.type)}, which the game skips. "
            yield of_element(level, ref, "unknown-type", message + suggestion(element.type, Type))
    inputs = incoming(level)
    occupant: dict[Point, Element] = {}
    for id_, element in level.elements.items():
        is_and_or = element.type in (Type.AND, Type.OR) or element.function in ("and", "or")
        if is_and_or and len(inputs[id_]) < 2:
            yield of_element(level, id_, "few-inputs", "{} has fewer than two inputs. Add a wire.")
        if element.type == Type.COVERT and not _is_usual_pairing(element):
            message = (
                f'{{}} has the look "{element.look}" and the function "{element.function}". '
                "A camouflaged gate must work as an and-gate or or-gate, and a covert one as "
                "an inverter or identity."
            )
            yield of_element(level, id_, "gate-pairing", message)
        first = occupant.setdefault((element.x, element.y), element)
        if first is not element:
            yield of_element(level, id_, "overlap", f"{{}} lies on {first.name}. Move one of them.")
        if not element.is_on_canvas:
            message = f"{{}} lies outside the game's {WIDTH} x {HEIGHT} canvas. Move it in."
            yield of_element(level, id_, "off-canvas", message)


def _is_usual_pairing(gate: Element) -> bool:
    return gate.look in (("and", "or") if gate.has_dummies else ("camouflaged",))


def _drawing(level: Level, checkpoint: Checkpoint) -> Iterator[Problem]:
    routing, index = indexed_routing(level, checkpoint)
    yield from capped(_unroutable(level, routing))
    yield from capped(_touching(level, index, checkpoint))
    yield from capped(_intruding(level, index, checkpoint))


def _unroutable(level: Level, routing: Routing) -> Iterator[Problem]:
    for link in sorted(routing.failed):
        message = (
            f"The game gives up on the wire from {link.source} to {link.target}, and then draws "
            "no wires at all. Give its ends more room, or steer it with a splitter."
        )
        yield of_wire(level, link, "unroutable", message, link.source)


def _touching(level: Level, index: SpatialIndex, checkpoint: Checkpoint) -> Iterator[Problem]:
    for wire, other, (x, y) in index.touches(checkpoint):
        message = (
            f"The wires from {wire.source} to {wire.target} and from {other.source} to "
            f"{other.target} touch at {x:.0f}, {y:.0f}, and "
            "look like one signal. Move an element, or steer a wire with a splitter."
        )
        yield of_wire(level, wire, "wires-touch", message, wire.source, other)


def _intruding(level: Level, index: SpatialIndex, checkpoint: Checkpoint) -> Iterator[Problem]:
    for link, id_ in index.intrusions(checkpoint):
        message = (
            f"The wire from {link.source} to {link.target} runs through "
            f"{level.elements[id_].name}. Move that, or steer the wire with a splitter."
        )
        yield of_wire(level, link, "wire-through", message, id_)
