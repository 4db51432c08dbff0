"""Edits a text box as one line for each language."""

from collections.abc import Sequence
from dataclasses import replace

from hre_studio.circuit.editing import edits
from hre_studio.circuit.model import text_boxes
from hre_studio.circuit.model.level import Level, Ref
from hre_studio.circuit.model.records import Element
from hre_studio.core.fields import Field, Text
from hre_studio.core.problems import Refusal

_HELP = (
    "What players of this language see. The game shows one line of a box for each language, so "
    "further lines need further boxes."
)


def language_fields(level: Level, ref: Ref, languages: Sequence[str]) -> list[Field[Level]]:
    """A field for each of these languages, and for any other that the box has."""
    box = level.placed[ref]
    codes = list(dict.fromkeys([*map(str.upper, languages), *text_boxes.languages_of(box)]))

    def field(code: str) -> Field[Level]:
        def apply(level: Level, text: str) -> Level:
            return edits.change(level, [ref], lambda box: with_line(box, code, text, codes))

        return Field(code, Text(), lines_of(box, codes).get(code, ""), apply, _HELP)

    return list(map(field, codes))


def lines_of(box: Element, codes: Sequence[str]) -> dict[str, str]:
    """The box's text by language. A single line without a prefix is that of all languages."""
    split = (line.partition(":") for line in box.fields)
    own = {prefix: text for prefix, _, text in split if prefix in codes}
    return dict.fromkeys(codes, box.fields[0]) if not own and len(box.fields) == 1 else own


def with_line(box: Element, code: str, text: str, codes: Sequence[str]) -> Element:
    lines = lines_of(box, codes)
    is_plain = not any(line.partition(":")[0] in codes for line in box.fields)
    if is_plain and len(box.fields) > 1:
        raise Refusal("The game shows one line for each language. Give each line a box first.")
    adds_colon = ":" in text and text.count(":") >= lines.get(code, "").count(":")
    if adds_colon or (is_plain and ":" in "".join(box.fields)):
        raise Refusal("The game cuts a language's text at a colon, so it cannot have one.")
    if len(edits.with_text(box, text).fields) > 1:
        raise Refusal("A language's text is one line, without §.")
    if is_plain:
        fields = [f"{each}:{text if each == code else lines.get(each, '')}" for each in codes]
    elif code in lines:
        fields = [f"{code}:{text}" if f.partition(":")[0] == code else f for f in box.fields]
    else:
        fields = [*box.fields, f"{code}:{text}"]
    return replace(box, fields=tuple(fields))
