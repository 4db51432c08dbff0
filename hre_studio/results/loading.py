"""Finds the sources of results, reads them, and puts numbers in place of the pseudonyms."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from hre_studio import formats
from hre_studio.core import stores
from hre_studio.core.cancel import Checkpoint, ShareDone, ignore_progress, never_cancel, part_of
from hre_studio.core.files import UTF8, unreadable, visible_files
from hre_studio.core.grouping import group_pairs
from hre_studio.core.problems import LevelError
from hre_studio.results.levels import LevelKey, LevelVersions, PlayedLevel
from hre_studio.results.record import Play, Recording, Visit
from hre_studio.results.sources import pilot
from hre_studio.results.sources.reversim import read_database

_PLAYED = formats.CIRCUIT, formats.GRID, formats.PACK, formats.LEVEL_LIST, formats.STUDY
_NOTHING = (
    "There are no results here: no reversim.db, no player's file, no attempts, and no level that "
    "was played in this studio."
)


@dataclass(frozen=True)
class ResultsQuery:
    """Says which results to read, and how to show their participants."""

    sources: tuple[Path, ...] = ()
    """Files of results or folders of them; or levels, for this studio's attempts at them."""
    levels: Path | None = None
    keeps_debug: bool = False
    shows_pseudonyms: bool = False
    encoding: str = UTF8
    name: str = ""
    """The title of the results; by default the name of the first source."""
    codes: tuple[str, ...] = ()
    """Texts that hold solution codes."""
    nearby: tuple[Path, ...] = field(default=(), compare=False)
    """Packs, levels and folders that players may have played, for want of `levels`."""
    is_lenient: bool = False
    """Whether a bad player's file among the sources is only noted, like one in a folder."""


@dataclass(frozen=True)
class Results:
    """The plays of all sources, by participant and then in order of play."""

    title: str
    plays: Sequence[Play]
    visits: Sequence[Visit]
    levels: Mapping[LevelKey, PlayedLevel]
    """In the order in which they were usually played."""
    notes: Sequence[str] = ()
    debug_left_out: int = 0
    numbers: Mapping[str | int, int] = field(default_factory=dict, repr=False)
    """By pseudonym. It is only for the next `load`, and never to be shown."""


def load(
    query: ResultsQuery,
    checkpoint: Checkpoint = never_cancel,
    progress: ShareDone = ignore_progress,
    home: Path | None = None,
    numbers: Mapping[str | int, int] = {},
) -> Results:
    """Raises `LevelError`, whose problem's subject is the file. Earlier `numbers` are kept."""
    recordings = list(_read(query, home or stores.home(), checkpoint, progress))
    names = (formats.shown_path(source.absolute()).name for source in query.sources)
    title = query.name or next((r.title for r in recordings if r.title), None) or next(names, "")
    return assemble(title, recordings, query, checkpoint, numbers)


def _read(
    query: ResultsQuery, home: Path, checkpoint: Checkpoint, progress: ShareDone
) -> Iterator[Recording]:
    databases: list[Path] = []
    sent: dict[Path | str, bool] = dict.fromkeys(query.codes, not query.is_lenient)
    attempts: defaultdict[Path | None, list[Path]] = defaultdict(list)
    for source in query.sources:
        with _blaming(source):
            found = _results_at(source, checkpoint)
            if not found:
                if not (own := pilot.own_attempt_files(home, source)):
                    raise LevelError.single("no-results", _NOTHING)
                attempts[query.levels or source] += own
        for file, format_ in found.items():
            if format_ is formats.DATABASE:
                databases.append(file)
            elif format_ is formats.ATTEMPT:
                attempts[query.levels].append(file)
            else:
                sent[file] = file == source and not query.is_lenient
    for done, file in enumerate(databases):
        report = part_of(progress, done / len(databases), (done + 1) / len(databases))
        with _blaming(file):
            yield read_database(
                file, query.levels, query.encoding, query.keeps_debug, checkpoint, report
            )
    yield pilot.joined([pilot.read_pilot(files, at, checkpoint) for at, files in attempts.items()])
    if sent:
        yield _read_sent(sent, query, checkpoint, progress)


def _read_sent(
    is_required: Mapping[Path | str, bool],
    query: ResultsQuery,
    checkpoint: Checkpoint,
    progress: ShareDone,
) -> Recording:
    """Reads players' files and codes. A bad one is only noted, unless it is required or all are."""
    # These load the grid's engine, which a study does not need.
    from hre_studio.results.sources.games import GameFinder
    from hre_studio.results.sources.players import read_players, read_sent

    with _blaming(query.levels or Path()):
        finder = GameFinder(query.levels, query.nearby, checkpoint)
    found, errors = [], []
    # Files name their game, and so help to find the levels of codes.
    in_turn = sorted(is_required, key=lambda s: isinstance(s, str) or s.suffix.lower() != ".json")
    for source in in_turn:
        checkpoint()
        try:
            with _blaming(source if isinstance(source, Path) else Path("A code")):
                found += read_sent(source, finder)
        except LevelError as error:
            if is_required[source]:
                raise
            errors.append(error)
    if not found:
        raise errors[0]
    recording = read_players(found, checkpoint, progress)
    refused = [f"{blamed(e).name} is left out. {e.problems[0].message}" for e in errors]
    return recording._replace(notes=[*refused, *recording.notes])


def blamed(error: LevelError) -> Path:
    """Returns the file that an error of `load` is about."""
    return Path(str(error.problems[0].subjects[0]))


def _results_at(source: Path, checkpoint: Checkpoint) -> dict[Path, formats.Format]:
    """Returns the files of results. There are none at levels."""
    if not source.is_dir():
        if format_ := formats.of_results(source):
            return {source: format_}
        if formats.of_found(source) in _PLAYED or formats.is_study(source):
            return {}
        # Its reader says what is wrong with it.
        is_json = source.suffix.lower() in formats.PLAYER_RESULTS.extensions
        return {source: formats.PLAYER_RESULTS if is_json else formats.DATABASE}
    os.scandir(source).close()
    found = {}
    for file in visible_files(source):
        checkpoint()
        if format_ := formats.of_results(file):
            found[file] = format_
    return found


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        subjects = (Path(error.filename or file),)
        raise LevelError([replace(unreadable(error), subjects=subjects)]) from None
    except LevelError as error:
        raise LevelError(replace(p, subjects=(file,)) for p in error.problems) from None


def assemble(
    title: str,
    recordings: Sequence[Recording],
    query: ResultsQuery,
    checkpoint: Checkpoint = never_cancel,
    numbers: Mapping[str | int, int] = {},
) -> Results:
    """Joins the sources. Someone in several, as in copies of one database, counts once."""
    plays: dict[str | int, list[Play]] = {}
    visits: dict[str | int, list[Visit]] = {}
    for recording in recordings:
        own_plays = group_pairs((play.participant, play) for play in recording.plays)
        for who, way in group_pairs((v.participant, v) for v in recording.visits).items():
            if who not in visits or _size(own_plays[who], way) > _size(plays[who], visits[who]):
                plays[who], visits[who] = own_plays[who], way

    # Pseudonyms are random, so their order tells nothing about who came when.
    everyone, numbers = sorted(visits, key=str), dict(numbers)
    for who in everyone:
        numbers.setdefault(who, len(numbers) + 1)
    shown = [who for who in everyone if query.keeps_debug or not visits[who][0].is_debug]
    if not query.shows_pseudonyms:
        shown.sort(key=numbers.__getitem__)
    designs = {text: grid for each in recordings for text, grid in each.designs.items()}
    versions = LevelVersions([plays[who] for who in shown], designs, checkpoint)
    all_plays: list[Play] = []
    all_visits: list[Visit] = []
    for who in shown:
        checkpoint()
        label = who if query.shows_pseudonyms else numbers[who]
        all_plays += (versions.labelled(play, label) for play in plays[who])
        all_visits += (visit._replace(participant=label) for visit in visits[who])
    notes = list(dict.fromkeys(note for recording in recordings for note in recording.notes))
    left_out = len(everyone) - len(shown)
    return Results(title, all_plays, all_visits, versions.levels, notes, left_out, numbers)


def _size(plays: Sequence[Play], visits: Sequence[Visit]) -> tuple[int, ...]:
    return len(plays), sum(len(p.moves) for p in plays), sum(len(v.phases) for v in visits)
