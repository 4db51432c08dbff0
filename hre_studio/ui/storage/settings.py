"""The user's settings, which last from one start to the next."""

from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QByteArray

from hre_studio.core.stores import SETTINGS
from hre_studio.ui.storage.files import is_path, is_within_reach
from hre_studio.ui.storage.log import logging_os_error

T = TypeVar("T")


def as_text(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()


def as_state(text: str) -> QByteArray:
    return QByteArray.fromBase64(text.encode(errors="replace"))


class Settings:
    """The values of `settings.json`. A damaged file or value counts as absent.

    Beside the file of a later version, changes last only until the studio ends.
    """

    def __init__(self, file: Path) -> None:
        self._file = file
        self._values = {key: _validated(key, value) for key, value in self._read().items()}

    def get(self, key: str, default: T) -> T:
        value = self._values.get(key)
        return value if isinstance(value, type(default)) else default

    def items_of(self, key: str, type_: type[T]) -> list[T]:
        values: list[object] = self.get(key, [])
        return [value for value in values if isinstance(value, type_)]

    def state_of(self, key: str) -> QByteArray:
        """Returns a window's geometry or dock layout, as Qt saved it."""
        return as_state(self.get(key, ""))

    def update(self, **changed: object) -> None:
        """Saves these keys. Others stay as on disk, where another studio may have changed them."""
        if any(self._values.get(key) != value for key, value in changed.items()):
            self._values |= changed
            with logging_os_error("save the settings"):
                SETTINGS.write(self._file, self._read() | changed)

    def _read(self) -> dict[str, Any]:
        return SETTINGS.read(self._file) or {}


def _validated(key: str, value: object) -> object:
    """Drops values that have the right type, and would still make Qt or the system raise."""
    match key, value:
        case "folder", _:
            return value if is_within_reach(value) else None
        case "recent", list(paths):
            return list(filter(is_path, paths))
        case _, int(number) if abs(number) >= 2**31:
            return None
    return value
