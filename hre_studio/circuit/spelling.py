"""What the studio understands but the game does not, and how a save mends it."""

from dataclasses import replace

from hre_studio.circuit.level import Level
from hre_studio.circuit.lines import Line
from hre_studio.circuit.records import Connection
from hre_studio.core.problems import Problem, Severity

_EARLY = "The wire stands above its elements: the game stops loading."


def spelling_problems(level: Level) -> list[Problem]:
    refs = {number: ref for ref, number in level.line_of.items()}
    problems = []
    for number, line in enumerate(level.lines, 1):
        slips = line.slips + ((_EARLY,) if _line_needed(level, line) > number else ())
        if not slips:
            continue
        message = " ".join(slips[:6]) + " Saving mends this."
        problem = Problem(Severity.ERROR, "spelling", message, number)
        if number in refs:
            ref = refs[number]
            problem = replace(problem, element=level.placed[ref].id, subjects=(ref,))
        elif isinstance(line.record, Connection):
            problem = replace(problem, subjects=tuple(line.record.links))
        problems.append(problem)
    return problems


def mend_spelling(level: Level) -> Level:
    """Respells lines, and moves early wires below their elements. Wires keep their order."""
    lines: list[Line] = []
    waiting: list[Line] = []
    wait_until = 0
    for number, line in enumerate(level.lines, 1):
        if line.slips:
            line = Line(line.mended, line.record, line.ending)
        wait_until = max(wait_until, _line_needed(level, line))
        is_early = isinstance(line.record, Connection) and number < wait_until
        (waiting if is_early else lines).append(line)
        if number == wait_until:
            lines += waiting
            waiting = []
    return replace(level, lines=tuple(lines))


def _line_needed(level: Level, line: Line) -> int:
    """The number of the last line that declares one of a wire's elements."""
    if not isinstance(line.record, Connection):
        return 0
    return max(level.line_of.get(id_, 0) for id_ in (line.record.source, *line.record.targets))
