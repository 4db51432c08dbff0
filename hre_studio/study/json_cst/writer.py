"""Writes a tree as JSON. What was read keeps its spacing, and what is new follows the file's."""

from dataclasses import dataclass

from hre_studio.study.json_cst.reader import keep_within_limits, margin_after
from hre_studio.study.json_cst.tree import Array, Node, Object, Position, Scalar


@dataclass(frozen=True, slots=True)
class JsonStyle:
    """Holds the line end, indent and colon that new values are written with."""

    newline: str = "\n"
    """Empty if the file is all on one line."""
    indent: str = "\t"
    colon: str = ": "

    @property
    def space(self) -> str:
        return " " if self.colon.endswith(" ") else ""


def style_of(root: Object, around: str) -> JsonStyle:
    """Infers a file's style. `around` is the white space outside the root."""
    if not (root.members and root.spacing):
        return JsonStyle("\r\n" if "\r\n" in around else "\n")
    first, colon = root.spacing.gaps[0], root.members[0].colon or ""
    newline = next((ending for ending in ("\r\n", "\n") if ending in first), "")
    return JsonStyle(newline, margin_after(first, ""), ": " if "\n" in colon else colon)


def write(root: Object, style: JsonStyle, first_line: int = 1) -> tuple[str, dict[Position, int]]:
    """Returns the text, and the line of each value."""
    writer = _Writer(style, first_line)
    writer.value(root, "", ())
    return "".join(writer.pieces), writer.lines


class _Writer:
    def __init__(self, style: JsonStyle, line: int) -> None:
        self._style, self._line = style, line
        self.pieces: list[str] = []
        self.lines: dict[Position, int] = {}

    def value(self, node: Node, margin: str, position: Position) -> None:
        self.lines[position] = self._line
        keep_within_limits(len(self.lines), len(position))
        if isinstance(node, Scalar):
            self._add(node.text)
            return
        opening, closing = "[]" if isinstance(node, Array) else "{}"
        *gaps, last = self._gaps(node, margin)
        self._add(opening)
        for index, gap in enumerate(gaps):
            self._add(gap)
            margin = margin_after(gap, margin)
            if isinstance(node, Array):
                self.value(node.items[index], margin, (*position, index))
            else:
                member = node.members[index]
                colon = member.colon or self._style.colon
                self._add(member.key.text + colon)
                self.value(member.value, margin_after(colon, margin), (*position, index))
        self._add(last + closing)

    def _add(self, piece: str) -> None:
        self.pieces.append(piece)
        self._line += piece.count("\n")

    def _gaps(self, node: Array | Object, margin: str) -> list[str]:
        """Returns the text before each child, and that after the last."""
        count = len(node.items if isinstance(node, Array) else node.members)
        gaps = list(node.spacing.gaps) if node.spacing else []
        if node.spacing and node.spacing.margin != margin:
            gaps = [gap.replace("\n" + node.spacing.margin, "\n" + margin) for gap in gaps]
        if len(gaps) == count + 1:
            return gaps
        if count == 0:
            return [""]
        first, *between, last = gaps if len(gaps) > 1 else self._fresh_ends(node, margin)
        comma = between[-1] if between else "," + (first.lstrip(" \t") or self._style.space)
        return [first, *[*between, *[comma] * count][: count - 1], last]

    def _fresh_ends(self, node: Array | Object, margin: str) -> list[str]:
        is_flat = isinstance(node, Array) and all(isinstance(item, Scalar) for item in node.items)
        if is_flat or not self._style.newline:
            return ["", ""]
        return [self._style.newline + margin + self._style.indent, self._style.newline + margin]
