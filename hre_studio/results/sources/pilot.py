"""Gathers the studio's attempts at many levels, as a pilot with colleagues leaves them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from hre_studio import formats
from hre_studio.circuit.model import format
from hre_studio.core import stores
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import visible_files
from hre_studio.core.grouping import group_pairs
from hre_studio.core.problems import LevelError
from hre_studio.core.wording import counted
from hre_studio.results import record
from hre_studio.results.circuits import PlayedCircuit
from hre_studio.results.record import Play, Recording, Visit
from hre_studio.results.sources.attempts import attempts_folder, read_attempt
from hre_studio.results.sources.reversim import levels_folder


def own_attempt_files(home: Path, played: Path) -> list[Path]:
    """Returns this studio's attempts at a level, or at those of a folder, a list or a study."""
    folders = (attempts_folder(home, stores.key_of(file)) for file, _ in _levels_at(played))
    return [file for folder in folders for file in sorted(folder.glob("*.json"))]


def read_pilot(files: Sequence[Path], levels: Path | None, checkpoint: Checkpoint) -> Recording:
    """Reads attempts. With `levels`, it keeps those at its levels, named by their path there."""
    plays = []
    damaged, name_of = 0, _namer(levels)
    circuit_of = cache(lambda text: PlayedCircuit(format.loads(text)))
    for file in files:
        checkpoint()
        try:
            if not (play := read_attempt(file)):
                damaged += 1
            elif name := name_of(file, play):
                plays.append(_as_the_game_counts(play, circuit_of)._replace(name=name))
        except LevelError:
            damaged += 1
    note = f"{counted(damaged, 'attempt is', 'attempts are')} damaged or too new, and left out."
    return joined([Recording(plays, (), [note] if damaged else [])])


def joined(recordings: Sequence[Recording]) -> Recording:
    """Makes one pilot of several, in which a player's name stands for one person."""
    by_id = {play.id: play for recording in recordings for play in recording.plays}
    plays = [by_id[id_] for id_ in sorted(by_id)]
    notes = [note for recording in recordings for note in recording.notes]
    return Recording(plays, list(_visits(plays)), notes)


def _levels_at(played: Path) -> list[tuple[Path, str]]:
    """Returns each level's file and name."""
    kinds = formats.CIRCUIT, formats.GRID
    if played.is_file() and formats.of_named(played) in kinds:
        return [(played, played.name)]
    if played.is_file() and formats.of_named(played) is formats.PACK:
        from hre_studio.grid.packs.game import open_game

        return [(level.path, id_) for id_, level in open_game(played).levels.items()]
    folder = levels_folder(played)
    files = (f for f in visible_files(folder) if formats.of_found(f) in kinds)
    return [(file, file.relative_to(folder).as_posix()) for file in files]


def _namer(levels: Path | None) -> Callable[[Path, Play], str]:
    """Returns what names an attempt's level, or gives no name if that is none of `levels`."""
    if not levels:
        return lambda _, play: play.name
    found = _levels_at(levels)
    by_folder = {stores.fingerprint(stores.key_of(file)): name for file, name in found}

    @cache
    def by_path(folder: Path, file_name: str) -> str:
        """On a colleague's machine the level had another path, which its progress file holds."""
        progress = stores.PROGRESS.read(folder.parent.parent / "progress" / f"{folder.name}.json")
        path = (progress["level"] if progress else "").replace("\\", "/")
        alike = [name for file, name in found if file.name == file_name]
        if same := [name for name in alike if path.endswith(f"/{name}")]:
            return max(same, key=len)
        return file_name if len(alike) > 1 else "".join(alike)

    return lambda file, play: by_folder.get(file.parent.name) or by_path(file.parent, play.name)


def _as_the_game_counts(play: Play, circuit_of: Callable[[str], PlayedCircuit]) -> Play:
    """At Easy, Next comes with the click after a win. ReverSim's results count that as solved."""
    if play.facts.get("difficulty") != "easy" or play.outcome != record.ABANDONED:
        return play
    won = circuit_of(play.level).first_win(play._replace(moves=play.moves[:-1]))
    return play if won is None else play._replace(outcome=record.SOLVED, seconds=won)


def _visits(plays: Sequence[Play]) -> Iterator[Visit]:
    own = group_pairs(((play.participant, play.group), play) for play in plays)
    for (participant, group), played in own.items():
        phases = tuple(dict.fromkeys(play.phase for play in played if play.phase))
        has_left = played[-1].outcome == record.ABANDONED
        yield Visit(participant, group, phases, has_left, played[-1].phase)
