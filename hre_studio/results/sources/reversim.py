"""Reads the plays of a study from ReverSim's database and the study's level files."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint, ShareDone, part_of
from hre_studio.core.files import read_regular
from hre_studio.core.grouping import group_pairs
from hre_studio.core.wording import counted
from hre_studio.results import record
from hre_studio.results.record import Play, Recording
from hre_studio.results.sources.reversim_levels import with_level
from hre_studio.results.sources.reversim_log import read_log
from hre_studio.results.sources.snapshot import snapshot
from hre_studio.study.config import storage
from hre_studio.study.config.study import CONFIG, FOLDERS, Study
from hre_studio.study.lists.folder import BESIDE_THE_LIST, FileFinder
from hre_studio.study.lists.level_list import LEVEL

_FAULTS = {
    record.MISSING: "is missing",
    record.UNREADABLE: "cannot be read as a level",
    record.CHANGED: "no longer fits the recorded clicks",
}


def read_database(
    path: Path,
    levels: Path | None,
    encoding: str,
    keeps_debug: bool,
    checkpoint: Checkpoint,
    progress: ShareDone,
) -> Recording:
    """Raises `LevelError` or `OSError`. `levels` is by default the `conf` beside the database."""
    with snapshot(path, checkpoint, part_of(progress, 0, 0.1)) as database:
        logged, visits = read_log(database, checkpoint, part_of(progress, 0.1, 0.8))
    logged.sort(key=lambda each: each.order)
    # A designer's trial of an earlier version must not cast doubt on the study's plays.
    by_level = group_pairs((e.play.name, e) for e in logged if keeps_debug or not e.play.is_debug)
    levels = levels or _conf_beside(path)
    finder = FileFinder(levels_folder(levels)) if levels else None
    by_order: dict[int, Play] = {}
    for group in by_level.values():
        progress(0.8 + 0.2 * len(by_order) / len(logged))
        orders = (each.order for each in group)
        by_order.update(zip(orders, with_level(group, finder, encoding, checkpoint), strict=True))
    plays = [by_order[order] for order in sorted(by_order)]
    if plays and not finder:
        note = f"No conf folder lies beside {path.name}, so no play has its level."
        return Recording(plays, visits, [note])
    return Recording(plays, visits, _notes(plays))


def levels_folder(path: Path) -> Path:
    """Returns the folder that level names start from, given a study, a list or that folder."""
    if not formats.is_study(path) and formats.is_study(path / "conf"):
        path /= "conf"
    folder = path if path.is_dir() else path.parent
    if formats.is_study(folder):
        study = Study({CONFIG: read_regular(folder / CONFIG)})
        return storage.path_of(study, folder, FOLDERS[LEVEL])
    return folder / BESIDE_THE_LIST if (folder / BESIDE_THE_LIST).is_dir() else folder


def _conf_beside(database: Path) -> Path | None:
    """In ReverSim's instance folder, the database lies one folder deeper than `conf`."""
    parents = (*database.absolute().parents[:2], *database.resolve().parents[:2])
    return next((parent / "conf" for parent in parents if (parent / "conf").is_dir()), None)


def _notes(plays: Sequence[Play]) -> list[str]:
    faults = Counter((play.name, play.level_fault) for play in plays if play.level_fault)
    return [
        f"{name} {_FAULTS[fault]}: {counted(count, 'play has', 'plays have')} no start or replay."
        for (name, fault), count in faults.items()
    ]
