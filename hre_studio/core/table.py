"""A table of a report or of results: described columns, rows of plain values, and their CSV."""

import csv
import io
from collections.abc import Callable, Container, Iterable, Sequence
from decimal import Decimal
from itertools import chain, compress
from typing import Any, NamedTuple

TEXT, INTEGER, NUMBER, BOOLEAN = "text", "integer", "number", "boolean"
_LONGEST_NUMBER = 10**9
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


class Column(NamedTuple):
    """One column, as its tooltip and the codebook describe it."""

    key: str
    """Its heading in the CSV."""
    title: str
    type: str
    help: str
    wording: Callable[[Any], str] | None = None
    """For people, where a value is not to be shown in the usual way."""

    def in_words(self, value: object) -> str:
        if value is None:
            return ""
        if self.wording:
            return self.wording(value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int):
            return f"{value:,}" if value < _LONGEST_NUMBER else f"{Decimal(value):.2e}"
        if isinstance(value, tuple):
            return ", ".join(map(str, value))
        return f"{value:,.1f}" if isinstance(value, float) else str(value)


class Table(NamedTuple):
    """Rows under described columns. None is a value that is not known or does not apply."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]

    def only(self, keys: Container[str]) -> "Table":
        kept = [column.key in keys for column in self.columns]
        rows = [tuple(compress(row, kept)) for row in self.rows]
        return Table(list(compress(self.columns, kept)), rows)

    def without_empty(self, among: Container[str] | None = None) -> "Table":
        """Leaves out the columns that have no value, by default all such."""
        return self.only(self.keys_in_use(among))

    def keys_in_use(self, among: Container[str] | None = None) -> set[str]:
        return {
            key
            for index, (key, *_) in enumerate(self.columns)
            if (among and key not in among) or any(row[index] is not None for row in self.rows)
        }

    def as_json(self) -> list[dict[str, Any]]:
        keys = [column.key for column in self.columns]
        return [dict(zip(keys, row, strict=True)) for row in self.rows]

    def as_csv(self) -> bytes:
        return tidy_csv(self.columns, self.rows)


def tidy_csv(columns: Sequence[Column], rows: Iterable[Sequence[object]]) -> bytes:
    """Writes for R, which would take a BOM into the first name."""
    return to_csv(chain([[column.key for column in columns]], rows), "utf-8")


def to_csv(rows: Iterable[Sequence[object]], encoding: str = "utf-8-sig") -> bytes:
    """Encodes rows, by default with the BOM that Excel needs. None is an empty cell."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode(encoding, "backslashreplace")


def _cell(value: object) -> object:
    if isinstance(value, str):  # A spreadsheet must not run it as a formula.
        return f"'{value}" if value.lstrip(" ").startswith(_FORMULA_STARTS) else value
    if isinstance(value, bool):  # R takes `True` for text.
        return "TRUE" if value else "FALSE"
    return " ".join(map(str, value)) if isinstance(value, tuple) else value
