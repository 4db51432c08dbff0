"""Offers the quick fix of a circuit's problem, where it has an obvious one."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import product, zip_longest

from hre_studio.circuit.checks import visibility
from hre_studio.circuit.checks.game_limits import NO_TIME_LINE
from hre_studio.circuit.editing import edits, wiring
from hre_studio.circuit.model import screen, text_boxes
from hre_studio.circuit.model.level import Duplicate, Level, Ref
from hre_studio.circuit.model.lines import line_for
from hre_studio.circuit.model.records import HEIGHT, PITCH, WIDTH, Link, Type
from hre_studio.circuit.model.spelling import fix_spelling
from hre_studio.circuit.routing.pins import city_block
from hre_studio.core.problems import Problem, QuickFix, Refusal

_COLON = re.compile(r"\s*:(?=\s)")


def quick_fix_for(level: Level, problem: Problem) -> QuickFix[Level] | None:
    if problem == NO_TIME_LINE:
        return QuickFix("Add a time line", lambda level: edits.set_time(level, 0))
    match problem.code, *problem.subjects[:1]:
        case "spelling", *_:
            return QuickFix("Fix the spelling", fix_spelling)
        case "syntax", *_ if line := problem.line:
            return QuickFix("Delete the line", lambda level: edits.delete_lines(level, {line}))
        case "unknown-id" | "no-input" | "no-output" | "loop", Link() as link:
            label = f"Remove wire {link.source} → {link.target}"
            return QuickFix(label, lambda level: wiring.disconnect(level, [link]))
        case "effective-wire", Link() as link:
            return QuickFix("Make it plain", lambda level: wiring.set_effective(level, link, False))
        case "effective-wire", int(id_) if level.sources[id_]:
            return QuickFix(
                "Use the first input", lambda level: wiring.settle_effective(level, id_)
            )
        case "duplicate-id", Duplicate() as ref:
            fresh = edits.fresh_ids(level, 1)[0]
            return QuickFix(f"Give it id {fresh}", lambda level: edits.set_id(level, ref, fresh))
        case "dead-gate" | "unknown-type", key:
            return QuickFix("Delete it", lambda level: edits.delete(level, [key]))
        case "off-canvas" | "overlap", int(id_):
            return QuickFix("Move it to a free place", lambda level: _to_free_place(level, id_))
        case "under-controls", int(id_):
            return QuickFix("Move it clear", lambda level: _to_free_place(level, id_))
        case "missing-language", int(id_):
            return _text_fix(level, id_)
        case "game-undetected", int(id_):
            return QuickFix("Write it plainly", lambda level: _plainly(level, id_))
    return None


def _to_free_place(level: Level, ref: Ref) -> Level:
    element = level.placed[ref]
    taken = {(other.x, other.y) for other in level.placed.values()}
    step = PITCH // 2 if element.type == Type.TEXT else PITCH
    places = sorted(
        product(range(step, WIDTH, step), range(step, HEIGHT, step)),
        key=lambda p: (p in taken, city_block(p, (element.x, element.y))),
    )
    boxes, canvas = visibility.boxes_of(level, element), screen.Box(0, 0, WIDTH, HEIGHT)
    for x, y in places:
        moved = (box.moved(x - element.x, y - element.y) for box in boxes)
        if all(canvas.holds(box) and not screen.covering(box) for box in moved):
            return edits.update(level, {ref: replace(element, x=x, y=y)})
    raise Refusal("The text is too large for the game's screen. Shorten it, or break its lines.")


def _text_fix(level: Level, ref: Ref) -> QuickFix[Level] | None:
    box = level.placed[ref]
    if visibility.dropped_lines(box):
        return QuickFix("Give each line its own box", lambda level: _split(level, ref))
    if visibility.cut_lines(box):
        fields = tuple(line[:3] + _COLON.sub(" \u2013", line[3:]) for line in box.fields)
        dashed = replace(box, fields=fields)
        if visibility.cut_lines(dashed):  # As in 10:30, where a dash would say something else.
            return None
        return QuickFix("Use a dash", lambda level: edits.update(level, {ref: dashed}))
    return QuickFix("Move it into view", lambda level: _to_free_place(level, ref))


def _split(level: Level, ref: Ref) -> Level:
    """Gives each line its own box. A line without a language continues the one above it."""
    box = level.placed[ref]
    rows: list[tuple[str, ...]] = []
    by_language: defaultdict[str, list[str]] = defaultdict(list)
    language = None
    for line in filter(str.strip, box.fields):
        language = (prefix := text_boxes.prefix_of(line)) or language
        if language:
            by_language[language].append(line[3:] if prefix else line)
        else:
            rows.append((line,))
    for row in zip_longest(*by_language.values(), fillvalue=""):
        rows.append(tuple(map(":".join, zip(by_language, row, strict=True))))
    pitch = round(text_boxes.LINE_HEIGHT / screen.Y_SCALE)
    top = box.y - pitch * (len(rows) - 1) // 2
    ids = [box.id, *edits.fresh_ids(level, len(rows) - 1)]
    first, *others = (
        replace(box, id=id_, y=top + number * pitch, fields=row)
        for number, (id_, row) in enumerate(zip(ids, rows, strict=True))
    )
    return edits.add(edits.update(level, {ref: first}), others)


def _plainly(level: Level, ref: Ref) -> Level:
    element, index = level.placed[ref], level.line_of[ref] - 1
    whole = replace(element, x=max(0, round(element.x)), y=max(0, round(element.y)))
    lines = (*level.lines[:index], line_for(whole), *level.lines[index + 1 :])
    return replace(level, lines=lines, bom=level.bom and index > 0)
