"""What the studio remembers from one start to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from hre_studio.ui.storage import read_record, write_record

T = TypeVar("T")
_FORMAT = "hre-settings"


class Settings:
    """A damaged file or value counts as absent, so that it never stops the studio."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._values = self._read()

    def get(self, key: str, default: T) -> T:
        value = self._values.get(key)
        return value if isinstance(value, type(default)) else default

    def items_of(self, key: str, type_: type[T]) -> list[T]:
        values: list[object] = self.get(key, [])
        return [value for value in values if isinstance(value, type_)]

    def update(self, **changed: object) -> None:
        """Other keys stay as they are on disk, where another studio may have changed them."""
        if any(self._values.get(key) != value for key, value in changed.items()):
            self._values |= changed
            with suppress(OSError):
                write_record(self._file, _FORMAT, self._read() | changed)

    def _read(self) -> dict[str, Any]:
        return read_record(self._file, _FORMAT) or {}
