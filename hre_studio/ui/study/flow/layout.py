"""Where each part of a study lies in the flow, and where a drop at a point goes."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hre_studio.study.config.study import Study, file_of
from hre_studio.study.editing.rewriting import pool_blocks
from hre_studio.study.lists.level_list import Entry, Pool
from hre_studio.ui.graphics.shapes import Point, Rect
from hre_studio.ui.study.flow.refs import (
    ConsentRef,
    EntryRef,
    FileRef,
    GroupRef,
    PhaseRef,
    PoolRef,
    Ref,
)

TILE_WIDTH, PICTURE_HEIGHT, TILE_HEIGHT = 80, 50, 66
PAD, ARROW = 5, 14
ROW_HEAD, CARD_HEAD, POOL_HEAD = 28, 36, 32
_SMALL_CARD = 68, 86
_EMPTY_CARD = 124
_LEAST_WIDTH = 640
_MOST_COLUMNS, _SHELF_COLUMNS = 6, 7
_ROW_GAP = 10
MOST_TILES = 240
"""A larger pool shows its first entries. Its list can be opened as a level list."""


class Target(NamedTuple):
    """What lies under a drop, with the index that an insertion would get at each depth."""

    row: int
    group: GroupRef | None = None
    gap: int = 0
    phase: PhaseRef | None = None
    place: int | None = None
    pool: PoolRef | None = None
    entry: int | None = None


class FlowLayout:
    """The rectangles of a study's parts, each after the part that holds it."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self.rects: dict[Ref, Rect] = {}
        self.children: dict[Ref | None, list[Ref]] = {}
        self.file_boxes: dict[str, Rect] = {}
        """The boxes of files on the shelf, by their title."""
        top = 0.0
        for row in range(len(study.groups)):
            top = _bottom(self._add_group(GroupRef(row), top)) + _ROW_GAP
        self.width = max([_LEAST_WIDTH, *map(_right, self.rects.values())])
        self.shelf = self._add_shelf(top)
        """The area of the pools and files that no phase names."""
        for group in self.children.get(None, ()):
            if isinstance(group, GroupRef):
                self.rects[group] = self.rects[group]._replace(width=self.width)
        self.extent = Rect(0, 0, self.width, _bottom(self.shelf))

    def at(self, point: Point) -> Ref | None:
        """The innermost part at the point."""
        found = None
        while inner := next(
            (ref for ref in self.children.get(found, ()) if self.rects[ref].holds(point)), None
        ):
            found = inner
        return found

    def target_at(self, point: Point) -> Target:
        (x, y), found = point, self.at(point)
        rows = [ref for ref in self.children.get(None, ()) if isinstance(ref, GroupRef)]
        target = Target(sum(self.rects[ref].centre[1] < y for ref in rows))
        if group := next((g for g in rows if y < _bottom(self.rects[g]) + _ROW_GAP), None):
            cards = [ref for ref in self.children[group] if isinstance(ref, PhaseRef)]
            phase = next((card for card in cards if self.rects[card].holds(point)), None)
            place = self._left_of(self.children.get(phase, ()), x) if phase else None
            target = Target(target.row, group, self._left_of(cards, x), phase, place)
        pool = found.pool if isinstance(found, EntryRef) else found
        if not isinstance(pool, PoolRef):
            return target
        tiles = self.children.get(pool, ())
        tile = min(tiles, key=lambda ref: math.dist(self.rects[ref].centre, point), default=None)
        index = tile.key.entry + self._left_of([tile], x) if isinstance(tile, EntryRef) else None
        return target._replace(pool=pool, entry=index)

    def _left_of(self, refs: Iterable[Ref], x: float) -> int:
        return sum(self.rects[ref].centre[0] < x for ref in refs)

    def _add(self, parent: Ref | None, ref: Ref, rect: Rect) -> Rect:
        self.children.setdefault(parent, []).append(ref)
        self.rects[ref] = rect
        return rect

    def _enclose(self, ref: Ref, margin: float) -> Rect:
        inner = [self.rects[child] for child in self.children.get(ref, ())]
        self.rects[ref] = rect = _grown(self.rects[ref], inner, margin)
        return rect

    def _add_group(self, ref: GroupRef, top: float) -> Rect:
        self._add(None, ref, Rect(0, top, 0, 0))
        last = self._add(ref, ConsentRef(ref), Rect(8, top + ROW_HEAD, *_SMALL_CARD))
        for phase in ref.find(self._study).phases:
            card, left = PhaseRef(ref, phase.index), _right(last) + ARROW
            rect = Rect(left, last.y, *_SMALL_CARD)
            is_roomy = phase.takes_pools and not phase.pools
            self._add(ref, card, rect._replace(width=_EMPTY_CARD) if is_roomy else rect)
            for place in range(len(phase.pools)):
                pool = self._add_pool(card, PoolRef(card, place), left + PAD, last.y + CARD_HEAD)
                left = _right(pool)
            last = self._enclose(card, PAD)
        return self._enclose(ref, 8)

    def _add_pool(self, parent: PhaseRef | None, ref: PoolRef, left: float, top: float) -> Rect:
        self._add(parent, ref, Rect(left, top, TILE_WIDTH + 2 * PAD, POOL_HEAD + TILE_HEIGHT + PAD))
        if pool := ref.find(self._study):
            stacks = [_shown(pool, entry) for entry in pool.entries[:MOST_TILES]]
            depth, count = max(map(len, stacks), default=1), len(stacks)
            columns = min(_MOST_COLUMNS, count if depth > 1 or count < 3 else math.ceil(count / 2))
            for at, stack in enumerate(stacks):
                line, column = divmod(at, columns)
                for level, leaf in enumerate(stack):
                    tile = _tile(left, top, column, line * depth + level)
                    self._add(ref, EntryRef(ref, leaf.key), tile)
        return self._enclose(ref, PAD)

    def _add_shelf(self, top: float) -> Rect:
        study, boxes = self._study, list[Rect]()
        drawn = {name for group in study.groups.values() for p in group.phases for name in p.pools}

        def next_corner(width: float) -> Point:
            if boxes and _right(boxes[-1]) + width + 16 <= self.width:
                return _right(boxes[-1]) + 8, boxes[-1].y
            return 8, max((_bottom(box) + 8 for box in boxes), default=top + ROW_HEAD)

        for pool in study.level_list.pools:
            if pool.name not in drawn or study.pools[pool.name] is not pool:
                corner = next_corner(_width(min(_MOST_COLUMNS, max(1, len(pool.entries)))))
                boxes.append(self._add_pool(None, PoolRef(None, pool.key.pool), *corner))
        for title, files in _loose_files(study).items():
            corner = next_corner(_width(min(_SHELF_COLUMNS, max(2, len(files)))))
            tiles = [
                self._add(None, file, _tile(*corner, *reversed(divmod(at, _SHELF_COLUMNS))))
                for at, file in enumerate(files[:MOST_TILES])
            ]
            self.file_boxes[title] = _grown(Rect(*corner, _width(2), 0), tiles, PAD)
            boxes.append(self.file_boxes[title])
        return _grown(Rect(0, top, self.width, ROW_HEAD), boxes, 8)


@lru_cache(maxsize=8)
def layout_of(study: Study) -> FlowLayout:
    return FlowLayout(study)


def _shown(pool: Pool, entry: Entry) -> Sequence[Entry]:
    """The entry's variants without the spare ones, which nobody gets, or else the entry."""
    named = [variant for variant in entry.variants if variant.group in pool.groups]
    return (named or entry.variants or [entry])[:_MOST_COLUMNS]


def _loose_files(study: Study) -> dict[str, list[FileRef]]:
    listed = {file_of(e.type, e.name) for e in study.level_list.leaves()}
    ruled = {file_of("info", phase.think_aloud_slide or "") for phase in pool_blocks(study)}
    ruled |= {file_of("special", p.slide) for r in study.gamerules.values() if (p := r.pause)}
    boxes: dict[str, list[FileRef]] = {}
    for file in sorted(study.files.keys() - listed, key=lambda file: (file not in ruled, file)):
        if ref := FileRef.at(file):
            title = "Pause and think aloud" if file in ruled else "Files in no pool"
            boxes.setdefault(title, []).append(ref)
    return boxes


def _tile(left: float, top: float, column: int, line: int) -> Rect:
    x, y = left + PAD + column * (TILE_WIDTH + PAD), top + POOL_HEAD + line * (TILE_HEIGHT + 2)
    return Rect(x, y, TILE_WIDTH, TILE_HEIGHT)


def _width(columns: int) -> float:
    return PAD + columns * (TILE_WIDTH + PAD)


def _grown(rect: Rect, inner: Iterable[Rect], margin: float) -> Rect:
    return Rect.around([*rect.corners, *((_right(r) + margin, _bottom(r) + margin) for r in inner)])


def _right(rect: Rect) -> float:
    return rect.x + rect.width


def _bottom(rect: Rect) -> float:
    return rect.y + rect.height
