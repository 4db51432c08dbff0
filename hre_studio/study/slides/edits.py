"""Edits of a slide. Each returns a new slide, or raises `Refusal`. Other bytes stay."""

import re
from collections.abc import Iterable, Mapping
from itertools import count

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted
from hre_studio.study.slides.slide import LABEL, Slide

_PREFIX = "slide_"
"""A label overwrites the game's own text of that name, and none of those starts so."""
HEADING = {"SIZE": 56, "X-POSITION": 640, "Y-POSITION": 90, "X-ORIGIN": 0.5, "ALIGNMENT": "center"}
BODY = {"SIZE": 30, "X-POSITION": 640, "Y-POSITION": 220, "X-ORIGIN": 0.5, "ALIGNMENT": "center"}


def add_block(slide: Slide, texts: Mapping[str, str], style: Mapping[str, object] = BODY) -> Slide:
    """Adds a block at the end, with a text for each language and a label of its own."""
    taken = {block.label for block in slide.blocks}
    label = next(name for n in count(1) if (name := f"{_PREFIX}{n}") not in taken)
    gap = slide.newline * (2 - slide.source.endswith("\n")) if slide.blocks else ""
    slide = Slide(slide.source + gap + LABEL + label + slide.newline)
    for key, value in {**style, **{code.upper(): text for code, text in texts.items()}}.items():
        slide = set_field(slide, len(slide.blocks) - 1, key, value)
    return slide


def remove_block(slide: Slide, index: int) -> Slide:
    sources = _sources(slide, index)
    if len(sources) == 1:
        raise Refusal("A slide needs at least one text.")
    del sources[index]
    return _joined(slide, sources)


def set_text(slide: Slide, index: int, language: str, text: str | None) -> Slide:
    """Sets a block's text in one language. None removes it, so that English is shown."""
    return set_field(slide, index, language.upper(), text)


def place_block(slide: Slide, index: int, x: float, y: float) -> Slide:
    slide = set_field(slide, index, "X-POSITION", round(x))
    return set_field(slide, index, "Y-POSITION", round(y))


def set_field(slide: Slide, index: int, key: str, value: object) -> Slide:
    """Sets one field of a block, such as SIZE or DE. None removes it."""
    sources = _sources(slide, index)
    pieces = sources[index].split("§")  # The first is the label.
    own = [at for at, piece in enumerate(pieces) if at and piece.partition(":")[0].strip() == key]
    if value is None:
        pieces = [piece for at, piece in enumerate(pieces) if at not in own]
    else:
        text = _storable(f"{value:g}" if isinstance(value, float) else str(value))
        if slide.blocks[index].fields.get(key) == text:
            return slide
        text = text.replace("\n", slide.newline)
        if own:
            name, _, old = pieces[own[-1]].partition(":")
            lead = old[: len(old) - len(old.lstrip())] if old.strip() else ""
            pieces[own[-1]] = f"{name}:{lead}{text}{_tail(old)}"
        else:
            last = pieces.pop()
            pieces += last.rstrip() + slide.newline, f"{key}:{text}{_tail(last)}"
    sources[index] = "§".join(pieces)
    return _joined(slide, sources)


def set_label(slide: Slide, index: int, label: str) -> Slide:
    sources, label = _sources(slide, index), _storable(label)
    if not label:
        raise Refusal("A text needs a label.")
    if any(block.label == label for at, block in enumerate(slide.blocks) if at != index):
        raise Refusal(f"The slide already has a label {quoted(label)}.")
    old, mark, rest = sources[index].partition("§")
    sources[index] = label + _tail(old) + mark + rest
    return _joined(slide, sources)


def _storable(text: str) -> str:
    if "§" in text:
        raise Refusal("A slide cannot show §, since the game starts a new field there.")
    return re.sub("\r\n?", "\n", text).strip()


def _tail(piece: str) -> str:
    return piece[len(piece.rstrip()) :]


def _sources(slide: Slide, index: int) -> list[str]:
    if not 0 <= index < len(slide.blocks):
        raise Refusal("That text is no longer on the slide.")
    return [block.source for block in slide.blocks]


def _joined(slide: Slide, sources: Iterable[str]) -> Slide:
    return Slide(LABEL.join([slide.head, *sources]))
