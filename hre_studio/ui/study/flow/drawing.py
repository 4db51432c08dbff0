"""Draws the flow of a study as shapes. The thumbnails are laid over them."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from textwrap import wrap

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

from hre_studio.core.wording import counted, duration
from hre_studio.study.config.phases import LEVEL_PHASES, QUALI
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import StudyGroup, StudyPhase
from hre_studio.study.lists import selection, twins
from hre_studio.study.lists.level_list import WEB_TYPES, Pool
from hre_studio.ui.graphics import paint
from hre_studio.ui.graphics.shapes import Layer, Rect, RectShape, Shape, Stroke, Symbol, TextShape
from hre_studio.ui.study.flow.layout import ARROW, MOST_TILES, PAD, PICTURE_HEIGHT, layout_of
from hre_studio.ui.study.flow.refs import (
    ConsentRef,
    EntryRef,
    FileRef,
    GroupRef,
    PhaseRef,
    PoolRef,
    Ref,
    file_behind,
)
from hre_studio.ui.study.flow.tools import PHASE_ICONS
from hre_studio.ui.study.wording import short_name

_ROW, _CARD, _POOL, _TILE, PICTURE, _TEXT, _VEIL, _MARK = range(8)
_LONGEST = 300


@lru_cache(maxsize=4)
def flow_layer(study: Study) -> Layer:
    layout = layout_of(study)
    layer: dict[Hashable, tuple[Shape, ...]] = {}
    users = Counter(
        name for g in study.groups.values() for name in {n for p in g.phases for n in p.pools}
    )
    for ref, rect in layout.rects.items():
        match ref:
            case GroupRef():
                shapes = _row(rect, ref.find(study).display_name, _about_group(ref.find(study)))
            case ConsentRef():
                has_text = ref.group.find(study).rules["disclaimer"]
                shapes = _small_card(rect, "study-consent", "Consent" if has_text else "No consent")
            case PhaseRef():
                shapes = _phase(rect, ref.find(study), ref.group.find(study))
            case PoolRef():
                name = ref.name(study)
                shapes = _box(rect, name, _about_pool(ref.find(study), users[name] > 1))
            case _:
                shapes = _tile(study, ref, rect)
        layer[ref] = tuple(shapes)
    for title, rect in layout.file_boxes.items():
        layer[title] = tuple(_box(rect, title, ""))
    frame = RectShape(layout.shelf, _ROW, "", "border", 8, dashed=True)
    advice = "Pools and files that no phase names wait here. Drag them into a phase."
    if not study.groups:
        advice = "The study has no group. Drag one here from the Toolbox, or see Problems."
    layer["shelf"] = frame, _text(advice, 10, frame.rect.y + 14, layout.width - 20, 11, "muted")
    return layer


def veil_layer(study: Study, words: str) -> Layer:
    """Dims the tiles that do not match a filter."""
    return {
        ("veil", ref): (RectShape(rect, _VEIL, "field", opacity=0.85),)
        for ref, rect in (layout_of(study).rects.items() if words.strip() else ())
        if isinstance(ref, EntryRef | FileRef) and not matches(study, ref, words)
    }


def matches(study: Study, tile: EntryRef | FileRef, words: str) -> bool:
    if isinstance(tile, EntryRef):
        return selection.matches(tile.find(study), words)
    return all(word in tile.name.casefold() for word in words.casefold().split())


def picture_rect(tile: Rect) -> Rect:
    return Rect(tile.x + 1, tile.y + 1, tile.width - 2, PICTURE_HEIGHT - 2)


def mark(rect: Rect, role: str) -> tuple[Shape, ...]:
    """Frames a part. A problem also gets a badge: square for an error, round for a warning."""
    if role not in ("error", "warning"):
        return (RectShape(Rect.around(rect.corners, 2), _MARK + 1, "", role, 6, 2),)
    at = rect.x + rect.width - 5, rect.y + 4
    return (
        RectShape(rect, _MARK, "", role, 5, 1.5),
        RectShape(Rect.around([at], 7), _MARK + 2, role, radius=2 if role == "error" else 7),
        TextShape("!", at, _MARK + 3, 11, "panel", bold=True),
    )


def _row(rect: Rect, name: str, about: str) -> Iterator[Shape]:
    yield RectShape(rect, _ROW, "sheet", "border", 8)
    yield (title := _text(name, 10, rect.y + 15, rect.width / 2, 14, bold=True))
    left = 2 * title.at[0]
    yield _text(about, left, rect.y + 16, rect.width - left - 16, 11, "muted")


def _phase(rect: Rect, phase: StudyPhase, group: StudyGroup) -> Iterator[Shape]:
    x, y = rect.x - 3, rect.y + 18
    head = (x - 4, y - 4), (x, y), (x - 4, y + 4)
    yield Stroke((((x - ARROW + 6, y), (x, y)), head), "muted", 1.5, _CARD)
    symbol = PHASE_ICONS[phase.name].symbol if phase.name in PHASE_ICONS else "unknown"
    if not phase.takes_pools:
        yield from _small_card(rect, symbol, phase.label)
        return
    room = rect.width - 34
    yield RectShape(rect, _CARD, "raised", "border", 6)
    yield Symbol(symbol, (rect.x + 17, rect.y + 18), _TEXT, scale=0.42)
    yield _text(phase.label, rect.x + 31, rect.y + 12, room, 12, bold=True)
    yield _text(" · ".join(_about_phase(phase, group)), rect.x + 31, rect.y + 26, room, 10, "muted")
    if not phase.pools:
        well = Rect(rect.x + PAD, rect.y + 38, rect.width - 2 * PAD, rect.height - 38 - PAD)
        yield RectShape(well, _POOL, "", "muted", 4, dashed=True)
        invitation = "Drop levels here" if phase.name in LEVEL_PHASES else "Drop web pages"
        yield _centred(phase.url or invitation, well, well.centre[1], 10, "muted")


def _small_card(rect: Rect, symbol: str, label: str) -> Iterator[Shape]:
    yield RectShape(rect, _CARD, "raised", "border", 6)
    yield Symbol(symbol, (rect.centre[0], rect.y + 27), _TEXT, scale=0.62)
    for at, line in enumerate(wrap(label[:_LONGEST], 10)[:2]):
        yield _centred(line, rect, rect.y + 58 + 14 * at, 11)


def _box(rect: Rect, name: str, about: str) -> Iterator[Shape]:
    room = rect.width - 2 * PAD
    yield RectShape(rect, _POOL, "field", "border", 4)
    yield _text(name, rect.x + PAD, rect.y + 10, room, 11, bold=True)
    yield _text(about, rect.x + PAD, rect.y + 23, room, 10, "muted")


def _tile(study: Study, ref: Ref, rect: Rect) -> Iterator[Shape]:
    assert isinstance(ref, EntryRef | FileRef)
    item = ref.find(study) if isinstance(ref, EntryRef) else ref
    picture, name = rect._replace(height=PICTURE_HEIGHT), short_name(item.name)
    yield RectShape(picture, _TILE, "sheet", "border")
    if not file_behind(study, ref):
        what = {"tutorial": "Lesson", **dict.fromkeys(WEB_TYPES, "Web page")}.get(item.type)
        yield _centred(what or "No file", picture, picture.centre[1], 11, "muted")
    # Twins look alike, and their names differ only at the end.
    plain = twins.plain_file(name)
    group = ref.find(study).group if isinstance(ref, EntryRef) else ""
    if tag := group or name.removeprefix(plain).removeprefix("-"):
        strip = Rect(picture.x, picture.y + PICTURE_HEIGHT - 12, picture.width, 12)
        yield RectShape(strip, _TEXT - 0.5, "raised", "border")
        yield _centred(tag, strip, strip.centre[1], 9)
        name = plain if name in (plain, f"{plain}-{tag}") else name
    yield _centred(name, Rect.around(rect.corners, 3), rect.y + PICTURE_HEIGHT + 8, 10)


def _about_group(group: StudyGroup) -> str:
    rules = group.rules
    facts = [f"rules: {rules.name}" if rules.name else "the game's rules"]
    if limit := rules.time_limit:
        facts.append(f"ends after {duration(limit.after)}")
    if pause := rules.pause:
        facts.append(f"pause after {duration(pause.after)}")
    surveys = {"urlPreSurvey": "opening survey", "urlPostSurvey": "closing survey"}
    return " · ".join([*facts, *(text for key, text in surveys.items() if rules[key])])


def _about_phase(phase: StudyPhase, group: StudyGroup) -> Iterator[str]:
    if phase["timeLimit"]:
        yield duration(phase["timeLimit"])
    for name, score in phase.thresholds.items():
        yield f"from {score:g} → {name}"
    if phase.name in LEVEL_PHASES:
        yield group.rules.difficulty(phase.name).lower()
    if phase.think_aloud_slide:
        yield "think aloud"
    if phase.name == QUALI:
        yield "until passed"


def _about_pool(pool: Pool | None, is_shared: bool) -> str:
    if pool is None:
        return "No such pool"
    size, facts = len(pool.entries), []
    drawn = len(pool.names) or (pool.amount if isinstance(pool.amount, int) else size)
    if size != 1:
        facts.append(
            "empty" if not size else f"all {size}" if drawn == size else f"{drawn} of {size}"
        )
        facts += ["shuffled" if pool.shuffle else "in order"] * bool(size)
    if pool.groups:
        facts.append(counted(len(pool.groups), "variant"))
    if size > MOST_TILES:
        facts.append(f"the first {MOST_TILES} shown")
    return " · ".join([*facts, *["shared"] * is_shared])


def _text(
    text: str,
    left: float,
    y: float,
    room: float,
    size: int,
    colour: str = "text",
    bold: bool = False,
) -> TextShape:
    text, width = _elided(text, room, size, bold, Qt.TextElideMode.ElideRight)
    return TextShape(text, (left + width / 2, y), _TEXT, size, colour, bold)


def _centred(text: str, within: Rect, y: float, size: int, colour: str = "text") -> TextShape:
    text, _ = _elided(text, within.width - 4, size, False, Qt.TextElideMode.ElideMiddle)
    return TextShape(text, (within.centre[0], y), _TEXT, size, colour)


@lru_cache(maxsize=1 << 13)
def _elided(
    text: str, room: float, size: int, bold: bool, mode: Qt.TextElideMode
) -> tuple[str, float]:
    metrics = QFontMetricsF(paint.font_of(TextShape("", size=size, bold=bold)))
    text = metrics.elidedText(" ".join(text[:_LONGEST].split()), mode, room)
    return text, metrics.horizontalAdvance(text)
