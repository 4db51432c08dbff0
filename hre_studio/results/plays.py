"""The table with a row for each play, and its marks for plays that an analysis may leave out."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple, cast

from hre_studio import formats
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.table import BOOLEAN, INTEGER, NUMBER, TEXT, Column, Table
from hre_studio.results import record
from hre_studio.results.circuits import FEWEST
from hre_studio.results.levels import LevelKey, PlayedLevel
from hre_studio.results.loading import Results
from hre_studio.results.record import Play

TRIES, HASTE_SECONDS, COVERAGE, FEWEST_SWITCHES = 3, 10, 0.75, 3
BRUTE_FORCE_RULE = (
    f"The player tested at least {TRIES} different settings by a wrong Confirm or by Simulate, "
    f"with a median of under {HASTE_SECONDS} s from one test to the next; or went through more "
    f"than {COVERAGE:.0%} of all settings of a level with at least {FEWEST_SWITCHES} switches."
)
_Count = int | None
_Facts = tuple[str | None, _Count, _Count, _Count, _Count, _Count, _Count, _Count, _Count]
_NO_FACTS: _Facts = None, None, None, None, None, None, None, None, None
_TESTS = record.WRONG, record.SIMULATE
FACTS = "difficulty", "seed", "score", "cells", "ticks", "channels", "stars", "runs", "hints"
"""ReverSim's plays have none of these, and a table has only those that occur."""

PLAY_COLUMNS = (
    Column(
        "participant",
        "Participant",
        INTEGER,
        "The participant's number, or their pseudonym or name as text if that was asked for.",
        str,
    ),
    Column("play", "Play", INTEGER, "Counts the participant's plays, from 1."),
    Column("group", "Group", TEXT, "The participant's group at the time of the play."),
    Column("phase", "Phase", TEXT, "Exports have the game's name, such as Quali or Competition."),
    Column("level", "Level", TEXT, "The level's name."),
    Column(
        "outcome",
        "Outcome",
        TEXT,
        "solved; failed (a qualification, at the second wrong Confirm); skipped; timed-out (by "
        "the phase's or the study's limit, even with the right switches); or abandoned. In a "
        "player's file, failed is a claimed win that is none.",
    ),
    Column(
        "seconds",
        "Seconds",
        NUMBER,
        "From the level's first appearance to the outcome, by the player's clock. Cooldowns, "
        "pop-ups and reloads count. Empty if abandoned, and for a solution code.",
    ),
    Column("switch_clicks", "Clicks", INTEGER, "The clicks on switches."),
    Column(
        "min_flips",
        "Fewest",
        INTEGER,
        "The fewest clicks that win from this play's start. Without the level, the game's own "
        "count, which it makes only at a win.",
    ),
    Column("confirm_clicks", "Confirms", INTEGER, "The player's Confirms, not the game's own."),
    Column("wrong_confirms", "Wrong", INTEGER, "The player's Confirms of a setting that loses."),
    Column(
        "deceived_confirms",
        "Deceived",
        INTEGER,
        "The wrong Confirms that would have won if the covert gates were what they look like. "
        "Empty for a level without one.",
    ),
    Column("started_solved", "Started solved", BOOLEAN, "The start already wins."),
    Column("reloaded", "Reloaded", BOOLEAN, "The page was loaded again during the level."),
    Column("brute_force", "Brute force", BOOLEAN, BRUTE_FORCE_RULE),
    Column(
        "still_playing",
        "Still playing",
        BOOLEAN,
        "The play has no outcome yet, and the browser reported in the last seconds before the "
        "results were read. It is listed as abandoned, and counts in no rate.",
    ),
    Column("debug", "Debug", BOOLEAN, "The participant came by a debug link."),
    Column("simulations", "Simulations", INTEGER, "How often the player chose Simulate."),
    Column("drawings", "Drawings", INTEGER, "The strokes with a pen, erased or not."),
    Column("first_switch", "First switch", INTEGER, "The id of the switch clicked first.", str),
    Column(
        "start",
        "Start",
        TEXT,
        "One digit for each switch by ascending id, 1 for closed. R and pandas take it for a "
        "number and drop its first zeros, so use start_by_switch there.",
    ),
    Column("start_by_switch", "Start by switch", TEXT, "The same with the ids, as in 3=0 4=1."),
    Column(
        "level_file",
        "Level file",
        TEXT,
        "ok; or why the play has no start and no replay: missing, unreadable, or changed if the "
        "file no longer fits the recorded clicks.",
    ),
    Column(
        "level_version",
        "Version",
        INTEGER,
        "From 1. Tells apart levels that were played under one name and differ in their logic.",
    ),
    Column("difficulty", "Difficulty", TEXT, "In the studio: easy, medium, advanced or hard."),
    Column("seed", "Seed", INTEGER, "In the studio: the seed of the random switches.", str),
    Column("score", "Score", INTEGER, "In the studio: the last score."),
    Column(
        "cells",
        "Cells",
        INTEGER,
        "In a grid level: the player's cells, in the best win or at the end.",
    ),
    Column("ticks", "Ticks", INTEGER, "In a grid level: the ticks of that board's run."),
    Column("channels", "Channels", INTEGER, "In a pack: the channels of the best win."),
    Column("stars", "Stars", INTEGER, "In a pack: the stars of the best win, judged again."),
    Column("runs", "Runs", INTEGER, "In a pack: the boards that the player says they ran."),
    Column("hints", "Hints", INTEGER, "In a grid level: the cells that hints revealed."),
)


class PlayRow(NamedTuple):
    """The values of `PLAY_COLUMNS`, and last the play itself."""

    participant: str | int
    play: int
    group: str
    phase: str
    level: str
    outcome: str
    seconds: float | None
    switch_clicks: int | None
    min_flips: int | None
    confirm_clicks: int | None
    wrong_confirms: int | None
    deceived_confirms: int | None
    started_solved: bool | None
    reloaded: bool
    brute_force: bool | None
    still_playing: bool
    debug: bool
    simulations: int | None
    drawings: int
    first_switch: int | None
    start: str | None
    start_by_switch: str | None
    level_file: str
    level_version: int
    difficulty: str | None
    seed: int | None
    score: int | None
    cells: int | None
    ticks: int | None
    channels: int | None
    stars: int | None
    runs: int | None
    hints: int | None
    record: Play

    @property
    def level_key(self) -> LevelKey:
        return self.level, self.level_version


def play_rows(results: Results, checkpoint: Checkpoint = never_cancel) -> list[PlayRow]:
    rows: list[PlayRow] = []
    for play in results.plays:
        if not len(rows) % 200:
            checkpoint()
        is_next = rows and rows[-1].participant == play.participant
        level = results.levels[play.name, play.version]
        rows.append(_row(play, rows[-1].play + 1 if is_next else 1, level))
    return rows


def plays_table(rows: Sequence[PlayRow]) -> Table:
    return Table(PLAY_COLUMNS, rows).without_empty(FACTS)


def _row(play: Play, number: int, level: PlayedLevel) -> PlayRow:
    actions, circuit = [move[1] for move in play.moves], level.circuit
    clicks = confirms = wrong = simulations = first = is_brute = None
    start = spelt_out = deceived = fewest = None
    if level.format is formats.CIRCUIT:
        clicks, wrong = actions.count(record.CLICK), actions.count(record.WRONG)
        confirms, simulations = wrong + actions.count(record.SOLVED), actions.count(record.SIMULATE)
        first = _switch_id(play.moves[actions.index(record.CLICK)].parts) if clicks else None
        switches = len(circuit.bit_of) if circuit else 0
        is_brute = (wrong + simulations >= TRIES and _tests_hastily(play)) or (
            switches >= FEWEST_SWITCHES and _covers(play, clicks, COVERAGE * 2 ** min(switches, 64))
        )
    if circuit:
        setting = circuit.start_of(play)
        start, spelt_out = circuit.digits(setting), circuit.spelt_out(setting)
        fewest = circuit.fewest_clicks(setting)
        if gates := circuit.covert_gates:
            tried = circuit.wrong_settings(play) if wrong else ()
            deceived = sum(circuit.wins(each, gates) for each in tried)
    if fewest is None and isinstance(counted := play.facts.get(FEWEST), int):
        fewest = counted
    return PlayRow(
        play.participant,
        number,
        play.group,
        play.phase,
        play.name,
        play.outcome,
        float(play.seconds) if play.is_timed and play.outcome != record.ABANDONED else None,
        clicks,
        fewest,
        confirms,
        wrong,
        deceived,
        None if fewest is None else fewest == 0,
        record.RELOAD in actions,
        is_brute,
        play.is_running,
        play.is_debug,
        simulations,
        actions.count(record.DRAW),
        first,
        start,
        spelt_out,
        play.level_fault or "ok",
        play.version,
        *(_facts(play) if play.id or level.grid else _NO_FACTS),
        play,
    )


def _facts(play: Play) -> _Facts:
    difficulty, *counts = map(play.facts.get, FACTS)
    numbers = (n if isinstance(n, int) else None for n in counts)
    return cast(_Facts, (difficulty if isinstance(difficulty, str) else None, *numbers))


@lru_cache(maxsize=1024)
def _switch_id(parts: tuple[str, ...]) -> int | None:
    id_ = parts[0].rpartition(" ")[2] if parts else ""
    return int(id_) if id_.isdecimal() and len(id_) < 20 else None


def _flipped(play: Play) -> list[frozenset[str]]:
    """Returns the switches that differ from the start after each move. That needs no level."""
    flips = (move.parts for move in play.moves)
    return list(accumulate(flips, frozenset.symmetric_difference, initial=frozenset[str]()))[1:]


def _tests_hastily(play: Play) -> bool:
    moves = zip(play.moves, _flipped(play), strict=True)
    tests = [(move.seconds, setting) for move, setting in moves if move.action in _TESTS]
    gaps = (later - earlier for (earlier, _), (later, _) in pairwise(tests))
    return len({setting for _, setting in tests}) >= TRIES and median(gaps) < HASTE_SECONDS


def _covers(play: Play, clicks: int, settings: float) -> bool:
    return clicks + 1 > settings and len({frozenset(), *_flipped(play)}) > settings
