"""The obvious cure of a circuit's problem, where it has one."""

from dataclasses import replace

from hre_studio.circuit import edits, wiring
from hre_studio.circuit.game_limits import NO_TIME_LINE
from hre_studio.circuit.level import Level, Ref, Twin
from hre_studio.circuit.lines import line_for
from hre_studio.circuit.records import HEIGHT, PITCH, WIDTH, Link
from hre_studio.circuit.spelling import mend_spelling
from hre_studio.core.problems import Mend, Problem


def mend_for(level: Level, problem: Problem) -> Mend[Level] | None:
    subject = problem.subjects[0] if problem.subjects else None
    if problem.code == "spelling":
        return Mend("Mend the spelling", mend_spelling)
    if problem.code == "syntax" and (line := problem.line):
        return Mend("Delete the line", lambda level: edits.delete_lines(level, {line}))
    if problem == NO_TIME_LINE:
        return Mend("Add a time line", lambda level: edits.set_time(level, 0))
    if isinstance(subject, Link):
        return _wire_mend(problem.code, subject)
    if isinstance(subject, int | Twin):
        return _element_mend(level, problem.code, subject)
    return None


def _wire_mend(code: str, link: Link) -> Mend[Level] | None:
    if code in ("unknown-id", "no-input", "no-output", "loop"):
        label = f"Remove wire {link.source} → {link.target}"
        return Mend(label, lambda level: wiring.disconnect(level, [link]))
    if code == "effective-wire":
        return Mend("Make it plain", lambda level: wiring.set_effective(level, link, False))
    return None


def _element_mend(level: Level, code: str, ref: Ref) -> Mend[Level] | None:
    id_ = level.placed[ref].id
    match code:
        case "duplicate-id":
            fresh = edits.fresh_ids(level, 1)[0]
            return Mend(f"Give it id {fresh}", lambda level: edits.set_id(level, ref, fresh))
        case "effective-wire" if level.sources[id_]:
            return Mend("Use the first input", lambda level: wiring.settle_effective(level, id_))
        case "dead-gate" | "unknown-type":
            return Mend("Delete it", lambda level: edits.delete(level, [ref]))
        case "off-canvas" | "overlap":
            return Mend("Move it to a free place", lambda level: _to_free_place(level, ref))
        case "game-undetected":
            return Mend("Write it plainly", lambda level: _plainly(level, ref))
    return None


def _to_free_place(level: Level, ref: Ref) -> Level:
    element = level.placed[ref]
    taken = {(other.x, other.y) for other in level.placed.values()}
    places = ((x, y) for x in range(PITCH, WIDTH, PITCH) for y in range(PITCH, HEIGHT, PITCH))
    x, y = min(places, key=lambda p: (p in taken, abs(p[0] - element.x) + abs(p[1] - element.y)))
    return edits.update(level, {ref: replace(element, x=x, y=y)})


def _plainly(level: Level, ref: Ref) -> Level:
    element, index = level.placed[ref], level.line_of[ref] - 1
    whole = replace(element, x=max(0, round(element.x)), y=max(0, round(element.y)))
    lines = (*level.lines[:index], line_for(whole), *level.lines[index + 1 :])
    return replace(level, lines=lines, bom=level.bom and index > 0)
