"""Lays out a whole circuit: on the canvas if it fits, else on a larger grid, else in rows."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from hre_studio.circuit.layout.evaluation import Drawing, draw, fits
from hre_studio.circuit.layout.netlist import Netlist, Plan, loose_splitters, netlist_of
from hre_studio.circuit.layout.placement import sugiyama
from hre_studio.circuit.layout.placement.fallback_rows import fallback_plan
from hre_studio.circuit.layout.placement_grid import (
    COLUMNS,
    MAX_CELLS,
    ROWS,
    grid_of,
    text_box,
    texts,
)
from hre_studio.circuit.layout.search import PlanSearch
from hre_studio.circuit.layout.wires.splitter_cleanup import clean_up_splitters
from hre_studio.circuit.layout.wires.splitters import apply_plan
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import PITCH
from hre_studio.core.cancel import Checkpoint, ShareDone

_MOST_EDGES = 300
"""With more, the search has no time to get anywhere."""
_TOP_ROW = 3
"""The first that is clear of the click counters and the score."""


def lay_out(
    level: Level, rng: Random, effort: float, checkpoint: Checkpoint, progress: ShareDone
) -> Drawing:
    netlist = _netlist(level)
    for plan in _plans(level, netlist, PlanSearch(netlist, rng, effort, checkpoint, progress)):
        drawing = draw(apply_plan(level, netlist, plan), checkpoint)
        if not drawing.faults:
            splitters = _before_gates(drawing.level, netlist) if fits(drawing.level) else ()
            return clean_up_splitters(drawing, splitters, checkpoint)
    plan = fallback_plan(netlist, checkpoint)
    return draw(apply_plan(level, netlist, plan.lowered(_top_row(level, plan))), checkpoint)


def why_too_large(level: Level) -> str:
    """Says why the level does not fit the canvas."""
    return _excess(_netlist(level)) or "No room was found for all its gates and wires."


def _netlist(level: Level) -> Netlist:
    return netlist_of(level, loose_splitters(level), level.elements)


def _excess(netlist: Netlist) -> str | None:
    needs = (
        (sugiyama.least_columns(netlist), COLUMNS, "columns from left to right"),
        (
            sum(sugiyama.is_input(netlist, id_) for id_ in netlist.parts),
            ROWS,
            "rows for its inputs",
        ),
        (sum(p.is_objective for p in netlist.parts.values()), ROWS, "rows for its objectives"),
        (sum(p.tail + 1 for p in netlist.parts.values()), COLUMNS * ROWS, "cells for its elements"),
    )
    lacks = (f"It needs {n:,} {what}, and there are {most}." for n, most, what in needs if n > most)
    return next(lacks, None)


def _plans(level: Level, netlist: Netlist, search: PlanSearch) -> Iterator[Plan]:
    """Yields plans, the most welcome first."""
    if not netlist.parts or len(netlist.edges) > _MOST_EDGES:
        return
    columns = sugiyama.least_columns(netlist)
    first = sugiyama.earliest(netlist, in_columns=False)
    objectives = sum(part.is_objective for part in netlist.parts.values())
    tallest = max(objectives, *Counter(first.values()).values())
    if not _excess(netlist):
        canvas = grid_of(level)
        clear = canvas.with_controls()
        # Partly under the controls is better than off the canvas.
        avoided = replace(canvas, covered_at_times=clear.covered)
        inputs = sum(not edges for edges in netlist.into.values())
        may_be_clear = columns < COLUMNS and inputs <= ROWS + 1 - _TOP_ROW
        grids = [clear, avoided] if may_be_clear else [avoided]
        yield from search.on_canvas(grids, canvas.clear_rows(2 * tallest - 1))
    for room in (1, 1.4):
        width = max(COLUMNS, math.ceil(room * max(1.3 * columns, 3 * max(first.values())))) + 3
        height = max(ROWS, math.ceil(room * max(2.5 * tallest, 20 * len(netlist.edges) / width)))
        if width * height <= MAX_CELLS:
            grid = grid_of(level, width, height).with_controls()
            yield from search.beyond_canvas(grid, grid.clear_rows(2 * tallest + 3))


def _top_row(level: Level, plan: Plan) -> int:
    """Returns the first row from which the plan meets no text."""
    height = max((row for _, row in plan.places.values()), default=0)
    top = _TOP_ROW
    for box in sorted(map(text_box, texts(level)), key=lambda box: box.top):
        if box.top < (top + height + 1) * PITCH:
            top = max(top, math.ceil(box.bottom / PITCH) + 1)
    return top


def _before_gates(level: Level, netlist: Netlist) -> list[int]:
    """Returns the new splitters in a gate's own row, from which a wire jogs to its pin."""
    return [
        source
        for id_, part in netlist.parts.items()
        if part.inputs > 1
        for source in level.sources[id_]
        if source not in netlist.parts
        and abs(level.elements[source].y - level.elements[id_].y) < PITCH
    ]
