"""Renders a report, or results, as one self-contained web page."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hre_studio import __version__
from hre_studio.core.bundled import RESOURCES
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.grouping import group_pairs
from hre_studio.core.report import (
    FILE,
    PROBLEM_COLUMNS,
    Report,
    ReportEntry,
    level_table,
    report_csv,
)
from hre_studio.core.wording import counted

MOST_PROBLEMS = 50
"""The page lists at most so many for one level."""
MOST_OTHERS = 200
_DIGITS = re.compile("([0-9]+)")


def report_html(report: Report, checkpoint: Checkpoint = never_cancel) -> bytes:
    tables = {
        kind.name: level_table((FILE, *PROBLEM_COLUMNS, *kind.columns), entries)
        for kind in report.kinds
        if (entries := [entry for entry in report.entries if entry.kind is kind])
    }
    return render_page(
        "page.html",
        checkpoint,
        report=report,
        tables=tables,
        anchors={entry.name: f"level-{number}" for number, entry in enumerate(report.entries, 1)},
        by_code=_by_code(report),
        csv=report_csv(report),
        most_problems=MOST_PROBLEMS,
        most_others=MOST_OTHERS,
    )


def render_page(template: str, checkpoint: Checkpoint, **values: object) -> bytes:
    """Fills in one of the templates of `resources/report`, escaping all text."""
    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": counted, "base64": lambda data: b64encode(data).decode()}
    environment.globals |= {"version": __version__, "ranks": _ranks, "checkpoint": checkpoint}
    page = bytearray()
    for piece in environment.get_template(template).generate(values):
        checkpoint()
        page += piece.encode("utf-8", "backslashreplace")
    return bytes(page)


def _ranks(rows: Sequence[Sequence[object]]) -> list[dict[object, int]]:
    """Returns each value's place in its sorted column. A count may be too large for a browser."""
    columns = (sorted(set(column) - {None, ""}, key=_order) for column in zip(*rows, strict=True))
    return [{value: rank for rank, value in enumerate(known)} for known in columns]


def _order(value: object) -> Any:
    """Returns a natural sort key, so that level 9 comes before level 10."""
    if not isinstance(value, str):
        return value
    parts = enumerate(_DIGITS.split(value.casefold()))
    return [
        (len(part.lstrip("0")), part.lstrip("0")) if i % 2 else part for i, part in parts
    ], value


def _by_code(report: Report) -> Mapping[tuple[str, str], list[ReportEntry]]:
    """Groups the levels by the severity and code of their problems, errors first."""
    sorts = ((e, {(p.severity, p.code) for p in e.row.problems}) for e in report.entries)
    return dict(sorted(group_pairs((sort, e) for e, own in sorts for sort in own).items()))
