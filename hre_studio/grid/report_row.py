"""Describes a grid level as one row of a folder's report."""

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.report import ReportKind, ReportRow, Value
from hre_studio.core.table import INTEGER, TEXT, Column
from hre_studio.grid.checks.review import review
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model import format
from hre_studio.grid.model.level import Level, line_in_words
from hre_studio.grid.model.validation import entry_problems

_COLUMNS = (
    Column("title", "Title", TEXT, "As the player sees it."),
    Column("width", "Width", INTEGER, "Of the board, in cells."),
    Column("height", "Height", INTEGER, "Of the board, in cells."),
    Column("pattern", "Pattern", TEXT, "The lines to emit, with a semicolon between them."),
    Column("repetitions", "Rounds", INTEGER, "How often the pattern must be emitted."),
    Column("verdict", "Verdict", TEXT, "Of the board in the file, with the designer's solution."),
    Column("cells", "Cells", INTEGER, "The unlocked cells that are used."),
    Column("locked", "Locked", INTEGER, "The cells that the player is given."),
    Column(
        "ticks",
        "Ticks",
        INTEGER,
        "Up to the verdict. In a stream level, of the test that decides it.",
    ),
    Column("inputs", "Inputs", TEXT, "The channels on which signals arrive."),
    Column("outputs", "Outputs", TEXT, "The channels that are judged, if others are free."),
    Column("tests", "Tests", INTEGER, "The tests of a stream level, the hidden ones included."),
)


def report_row(level: Level, checkpoint: Checkpoint) -> ReportRow:
    result = review(level, checkpoint)
    # As in `run`: without its invalid cells, it would be another board's verdict.
    verdict = None if any(entry_problems(level, with_stock=False)) else result.verdict
    pattern, cells = "; ".join(map(line_in_words, level.lines)), len(own_cells(level))
    inputs, outputs = ", ".join(level.inputs), ", ".join(level.outputs or ())
    tests = level.tests or ()
    hidden = sum(test.hidden for test in tests)
    values: dict[str, Value] = {
        "title": level.title,
        "width": level.width,
        "height": level.height,
        "pattern": pattern,
        "repetitions": None if level.is_stream else level.repetitions,
        "verdict": verdict.outcome.value if verdict else None,
        "cells": cells,
        "locked": len(level.board) - cells,
        "ticks": verdict.tick if verdict else None,
        "inputs": inputs,
        "outputs": outputs,
        "tests": len(tests) if level.is_stream else None,
    }
    facts = {
        "Title": level.title,
        "Pattern": pattern,
        "Inputs": inputs,
        "Outputs": outputs,
        "Tests": f"{len(tests) - hidden} open, {hidden} hidden" if tests else "",
        "Verdict": f"{verdict.headline}." if verdict else "",
        "Stock": ", ".join(f"{count} {item}" for item, count in level.stock.items()),
        "Hint": level.hint,
    }
    return ReportRow(result.problems, values, [fact for fact in facts.items() if fact[1]])


REPORT_KIND = ReportKind(
    "grid",
    _COLUMNS,
    lambda file: formats.of_found(file) is formats.GRID,
    lambda file, _: format.load(file),
    report_row,
)
