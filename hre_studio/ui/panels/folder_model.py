"""The item model of the levels below a folder, with their thumbnails and problem counts."""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt, QUrl, Signal
from PySide6.QtGui import QImage, QStandardItem, QStandardItemModel

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import Signature, describe, signature, visible_files
from hre_studio.core.problems import LevelError
from hre_studio.ui.editor.kind import FileKind, Kinds, LevelKind, kind_found, kind_of
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.titles import distinct, title_of
from hre_studio.ui.graphics.look import untinted
from hre_studio.ui.graphics.theme import Theme
from hre_studio.ui.jobs.timers import single_shot
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.panels.thumbnails import no_thumbnail, thumbnail
from hre_studio.ui.storage.settings import Settings
from hre_studio.ui.widgets.basic import plain_tip

PATH = Qt.ItemDataRole.UserRole
IS_FOLDER, SEARCHED, _TITLE = range(PATH + 1, PATH + 4)
FOLDER_MIME = "application/x-hre-studio-folder"
"""Marks the drag of a whole folder, which is for a pool and not for opening."""
_POLL_MS, _SLOWEST_POLL_MS = 1500, 15_000
"""Between these, a scan takes a tenth of the time."""


class _Seen(NamedTuple):
    """What the last scan found at one path."""

    signature: Signature
    kind: FileKind[Any] | None
    """None for a file that is no level."""
    check_options: object = None
    fault: str = ""
    """Why a folder cannot be read."""


class _Caption(NamedTuple):
    """The texts of one level's row."""

    title: str
    status: str = ""
    """What is wrong with it."""
    details: str = ""


class FolderModel(QStandardItemModel):
    """Holds a folder's levels as a tree, or some files as a list.

    It polls, as watchers miss network folders and replaced files.
    """

    scanned = Signal()

    def __init__(self, kinds: Kinds, services: Services, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._kinds, self._look, self._settings = kinds, services.look, services.settings
        self.folder: Path | None = None
        self.is_scanned = False
        self._seen: Mapping[Path, _Seen] = {}
        self._items: dict[Path, QStandardItem] = {}
        self._source: Path | Sequence[Path] = ()
        self._captions: dict[Path, _Caption] = {}
        self._undrawn: dict[Path, None] = {}
        self._scan, self._drawing = Latest(services.thumbnails), Latest(services.thumbnails)
        self._timer = single_shot(self, self.rescan)
        services.look.changed.connect(self._redraw_all)

    def show_levels(self, source: Path | Sequence[Path]) -> None:
        """Starts afresh with a folder, or with a list of files."""
        self._timer.stop()
        self._scan.cancel()
        self._drawing.cancel()
        self.is_scanned = False
        self.clear()
        self._source, self.folder = source, source if isinstance(source, Path) else None
        self._seen, self._items, self._captions, self._undrawn = {}, {}, {}, {}
        self.rescan()

    def index_of(self, path: Path) -> QModelIndex:
        return self._items[path].index() if path in self._items else QModelIndex()

    @property
    def level_count(self) -> int:
        return len(self._captions)

    def close(self) -> None:
        self._timer.stop()
        self._scan.close()
        self._drawing.close()

    def supportedDropActions(self) -> Qt.DropAction:
        """Allows only copying, so that a file manager cannot take a dragged file away."""
        return Qt.DropAction.CopyAction

    def mimeTypes(self) -> list[str]:
        return ["text/uri-list"]

    def mimeData(self, indexes: Sequence[QModelIndex], /) -> QMimeData:
        """A level is dragged as its file, and a folder as the files of the levels below it."""
        data = QMimeData()
        files: list[Path] = []
        for index in indexes:
            if index.data(IS_FOLDER):
                data.setData(FOLDER_MIME, b"1")
                levels = (p for p, seen in self._seen.items() if isinstance(seen.kind, LevelKind))
                files += (path for path in levels if path.is_relative_to(index.data(PATH)))
            else:
                files.append(index.data(PATH))
        data.setUrls([QUrl.fromLocalFile(str(file)) for file in dict.fromkeys(files)])
        return data

    def kind_at(self, path: Path) -> FileKind[Any] | None:
        return self._seen[path].kind if path in self._seen else None

    @property
    def unreadable(self) -> list[str]:
        """A sentence for each folder that cannot be read."""
        faults = ((path, seen.fault) for path, seen in self._seen.items() if seen.fault)
        return [f"{path.name} cannot be read. {fault}." for path, fault in faults]

    def rescan(self) -> None:
        if source := self._source:
            kinds, seen, settings = self._kinds, self._seen, self._settings
            self._scan.submit(
                lambda check: _scan(source, kinds, settings, seen, check), self._scanned
            )

    def _scanned(self, result: tuple[Mapping[Path, _Seen], float]) -> None:
        (seen, seconds), before = result, self._seen
        self._timer.start(min(max(_POLL_MS, round(seconds * 10_000)), _SLOWEST_POLL_MS))
        if seen is before and seen:
            return
        self._seen, self.is_scanned = seen, True
        levels = [path for path in seen if seen[path].kind]
        self._arrange(levels)
        # A level's problems depend on its namesakes, and a list's on all that it may name.
        changed = {p for p in before.keys() | seen.keys() if before.get(p) != seen.get(p)}
        names = set(map(_name, changed))
        for path in levels:
            if _name(path) in names or ((kind := seen[path].kind) and kind.refers_to_files):
                self._undrawn[path] = None
        self._write_captions()
        self._draw_next()
        self.scanned.emit()

    def _arrange(self, levels: Sequence[Path]) -> None:
        """Adds and removes rows, and leaves the others, so that they stay selected or unfolded."""
        parents: dict[Path, Path | None] = {}
        for level in levels:
            depth = len(level.relative_to(self.folder).parts) - 1 if self.folder else 0
            way = [*reversed(level.parents[:depth]), level]
            parents.update(zip(way, [None, *way], strict=False))
        for path in sorted(self._items.keys() - parents.keys(), reverse=True):  # Children first.
            item = self._items.pop(path)
            (item.parent() or self.invisibleRootItem()).removeRow(item.row())
            self._undrawn.pop(path, None)
            self._captions.pop(path, None)
        blank = no_thumbnail()
        rows: Counter[Path | None] = Counter()
        for path, parent in parents.items():
            if path not in self._items:
                self._items[path] = item = QStandardItem(path.name)
                item.setEditable(False)
                item.setData(path, PATH)
                if self.kind_at(path):
                    item.setIcon(blank)
                    self._captions[path] = _Caption(title_of("", _stem(path)))
                else:
                    item.setData(True, IS_FOLDER)
                    item.setToolTip(plain_tip(str(path)))
                holder = self._items[parent] if parent else self.invisibleRootItem()
                holder.insertRow(rows[parent], item)
            rows[parent] += 1

    def _write_captions(self, only_beside: Path | None = None) -> None:
        """Labels each level with a title that none beside it has, and with its problems."""
        groups = defaultdict(list)
        for path in self._captions:
            groups[path.parent if self.folder else None].append(path)
        for paths in groups.values():
            if only_beside and only_beside not in paths:
                continue
            titles = distinct([(self._captions[path].title, _stem(path)) for path in paths])
            for path, title in zip(paths, titles, strict=True):
                self._write_caption(path, title)

    def _write_caption(self, path: Path, title: str) -> None:
        status, item = self._captions[path].status, self._items[path]
        worst = status.partition(",")[0]  # The dock is too narrow for errors and warnings.
        below = worst if self.folder else formats.shown_path(path).parent.name
        item.setText(f"{title}\n{below}".removesuffix("\n"))
        item.setData(title, _TITLE)
        within = path.relative_to(self.folder).as_posix() if self.folder else path.name
        item.setData(f"{title}\n{within}\n{status}", SEARCHED)

    def _redraw_all(self) -> None:
        self._undrawn = dict.fromkeys(self._captions)
        self._draw_next()

    def _draw_next(self) -> None:
        """Draws one thumbnail at a time, so that a scan never waits behind a thousand."""
        self._drawing.cancel()
        if (path := next(iter(self._undrawn), None)) and (kind := self.kind_at(path)):
            theme, options = self._look.theme, self._seen[path].check_options
            self._drawing.submit(
                lambda check: _card(path, kind, options, theme, check),
                lambda card: self._drawn(path, *card),
            )

    def _drawn(self, path: Path, image: QImage, caption: _Caption) -> None:
        del self._undrawn[path]
        item = self._items[path]
        item.setIcon(untinted(image))
        before, self._captions[path] = self._captions[path], caption
        if before.title == caption.title:
            self._write_caption(path, item.data(_TITLE))
        else:
            self._write_captions(only_beside=path)
        lines = caption.title, path.name if self.folder else str(path), caption.details
        item.setToolTip(plain_tip("\n".join(filter(None, lines))))
        self._draw_next()


def _scan(
    source: Path | Sequence[Path],
    kinds: Kinds,
    settings: Settings,
    before: Mapping[Path, _Seen],
    checkpoint: Checkpoint,
) -> tuple[Mapping[Path, _Seen], float]:
    began = time.monotonic()
    seen = {}

    def note_fault(path: Path, error: OSError) -> None:
        seen[path] = _Seen(signature(path), None, fault=describe(error))

    files = visible_files(source, note_fault) if isinstance(source, Path) else source
    find_kind = kind_found if isinstance(source, Path) else _kind_named
    for path in files:
        checkpoint()
        now, known = signature(path), before.get(path)
        kind = known.kind if known and known.signature == now else find_kind(kinds, path)
        seen[path] = _Seen(now, kind, kind and kind.check_options(path, settings))
    return before if seen == before else seen, time.monotonic() - began


def _kind_named(kinds: Kinds, path: Path) -> FileKind[Any] | None:
    try:
        return kind_of(kinds, path) if path.is_file() else None
    except (LevelError, OSError):
        return None


def _stem(path: Path) -> str:
    return formats.split_name(formats.shown_path(path))[0]


def _name(path: Path) -> tuple[Path, str]:
    return path.parent, formats.split_name(path)[0].casefold()


def _card(
    path: Path, kind: FileKind[Any], options: object, theme: Theme, checkpoint: Checkpoint
) -> tuple[QImage, _Caption]:
    try:
        level = kind.from_bytes(kind.read(path))
    except (LevelError, OSError) as error:
        cause = describe(error) if isinstance(error, OSError) else error.problems[0].message
        return thumbnail(None, theme, "!", "error"), _Caption("", "unreadable", cause)
    report = kind.review(level, path, checkpoint, options)
    badge = str(min(len(report.problems), 99)) if report.problems else ""
    image = thumbnail(kind.picture(level), theme, badge, "error" if report.errors else "warning")
    details = f"{report.summary}\n{report.tally or 'No problems'}"
    return image, _Caption(title_of(kind.title(level), _stem(path)), report.tally, details)
