"""A JSON file as a tree, which is written back byte for byte."""

from dataclasses import dataclass, field
from typing import ClassVar, Self

from hre_studio.core.files import AnyPath, decode, read_capped, within_limit
from hre_studio.core.problems import LevelError
from hre_studio.study.json_cst.reader import read
from hre_studio.study.json_cst.tree import Object, Position
from hre_studio.study.json_cst.writer import JsonStyle, style_of, write

_BOM = "\ufeff"


@dataclass(frozen=True)
class JsonFile:
    """One object, with the white space around it."""

    no_object: ClassVar[str] = "The file must be one object, in braces."

    json: Object = field(default_factory=Object)
    style: JsonStyle = field(default_factory=JsonStyle, compare=False)
    before: str = field(default="", compare=False)
    after: str = field(default="\n", compare=False)
    has_bom: bool = False

    @classmethod
    def load(cls, path: AnyPath) -> Self:
        return cls.from_bytes(read_capped(path))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises `LevelError` if the file is no JSON object in UTF-8."""
        root = read(decode(data))
        if not isinstance(root, Object):
            raise LevelError.single("syntax", cls.no_object, 1)
        before, after = data.partition(b"{")[0].decode(), data.rpartition(b"}")[2].decode()
        style = style_of(root, before + after)
        return cls(root, style, before.removeprefix(_BOM), after, before.startswith(_BOM))

    def to_bytes(self) -> bytes:
        """Raises `LevelError` if edits have made the file too large to open again."""
        text, _ = write(self.json, self.style)
        return within_limit((_BOM * self.has_bom + self.before + text + self.after).encode())

    def line_numbers(self) -> dict[Position, int]:
        """Returns the line on which a save puts each value."""
        return write(self.json, self.style, 1 + self.before.count("\n"))[1]
