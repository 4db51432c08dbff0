"""Cuts the events in ReverSim's database into plays. It needs no level files.

It reads no secret, no address and no server's clock but the time of the last connection.
"""

import json
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from hre_studio.core.cancel import Checkpoint, ShareDone, part_of
from hre_studio.core.grouping import group_pairs
from hre_studio.core.problems import LevelError
from hre_studio.results import record
from hre_studio.results.record import Move, Play, Visit
from hre_studio.study.config import phases

STILL_THERE_MS = 15_000
"""A browser reports every second."""
_BATCH = 10_000
_SEPARATOR = "\x1e"
"""Neither JSON nor a pseudonym holds it."""
_LOAD, _START, _ASSIGN, _CONFIRM, _UNQUALIFIED = "load", "start", "assign", "confirm", "unqualified"
"""The events that are not moves as they stand."""
_BUTTONS = {"SKIP": record.SKIP, "CONTINUE": record.CONTINUE, "SIMULATE": record.SIMULATE}
_TOOLS = {"PEN_RED": "red", "PEN_GREEN": "green", "PEN_BLUE": "blue", "ERASER": "eraser"}
_STROKES = {"pen": record.DRAW, "eraser": record.ERASE, "purge": record.CLEAR}
_ENDINGS = {record.TIME_OUT: record.TIMED_OUT, record.SKIP: record.SKIPPED}

_Event = tuple[str, tuple[str, ...], str]
"""A move without its time. A load has its type and name as parts, and its annex as data."""
_new_move: Callable[[type[Move], tuple[Any, ...]], Move] = tuple.__new__
"""A third of the time of `Move(...)`, which counts for a million events."""


class LoggedPlay(NamedTuple):
    """A play as the database has it, before it is held against its level.

    The data of a click or a Confirm is JSON: `solved`, then the outputs of each type of element.
    """

    play: Play
    order: int
    """The id of its first event."""
    annex: str
    """JSON, with the roll of the random switches."""
    fewest_clicks: int | None
    """The game's own count, which it makes at the end of a level."""
    passed_at: float | None
    """The time of Next, if that came without an ending, as it can at Easy."""


class _LevelRow(NamedTuple):
    phase: str
    name: str
    fewest_clicks: int | None


@dataclass(slots=True)
class _Participant:
    """Collects one participant's events, up to the next load."""

    pseudonym: str
    group: str
    is_debug: bool
    has_finished: bool
    is_there: bool
    rows: Iterator[_LevelRow]
    events: list[tuple[_Event, int | None]] = field(default_factory=list)
    load: tuple[int, _LevelRow, str, str] | None = None
    """The event's id, the row, the annex and the group of the level that is loaded."""
    way: list[tuple[str, list[str]]] = field(default_factory=list)
    """Each group, with the phases entered in it."""


def read_log(
    database: sqlite3.Connection, checkpoint: Checkpoint, progress: ShareDone
) -> tuple[list[LoggedPlay], list[Visit]]:
    people = _participants(database)
    details = _details(database, checkpoint, part_of(progress, 0, 0.35))
    [(last,)] = database.execute("SELECT max(id) FROM event")
    plays: list[LoggedPlay | None] = []
    milliseconds = "CAST(julianday(timeClient) * 864e5 + 0.5 AS INTEGER)"
    with _batches(database, "event", "ifnull(pseudonym, '')", "id", milliseconds) as batches:
        for names, ids, times in batches:
            checkpoint()
            progress(0.35 + 0.65 * ids[0] / max(last, 1))
            rows = zip(ids, map(details.get, ids), map(people.get, names), times, strict=True)
            for id_, event, person, at in rows:
                if not (event and person):
                    continue
                if event[0] == _LOAD:
                    plays.append(_finish(person, is_running=False))
                    _begin(person, id_, event)
                elif event[0] == _ASSIGN:
                    person.group = event[2]
                    person.way.append((person.group, []))
                else:
                    person.events.append((event, at))
    plays += (_finish(person, person.is_there) for person in people.values())
    return list(filter(None, plays)), list(_visits(database, people))


@contextmanager
def _batches(
    database: sqlite3.Connection, table: str, text: str, *numbers: str
) -> Iterator[Iterator[list[list[Any]]]]:
    """Provides a table's rows by id, in batches that are each a list of columns.

    SQLite makes a whole batch without the GIL, so a thread prepares the next one meanwhile.
    """
    query = (
        f"SELECT max(id), group_concat({text}, char({ord(_SEPARATOR)})), {_arrays(*numbers)} "
        f"FROM {table} WHERE id > ?1 AND id <= "
        f"(SELECT max(id) FROM (SELECT id FROM {table} WHERE id > ?1 ORDER BY id LIMIT {_BATCH}))"
    )

    def fetch(after: int) -> Any:
        return database.execute(query, [after]).fetchone()

    def batches() -> Iterator[list[list[Any]]]:
        last, joined, *arrays = fetch(-1)
        while last is not None:
            coming = thread.submit(fetch, last)
            columns = [joined.split(_SEPARATOR), *map(json.loads, arrays)]
            if len(columns[0]) != len(columns[1]):
                raise LevelError.single("damaged", "The database holds text that is damaged.")
            yield columns
            last, joined, *arrays = coming.result()

    with ThreadPoolExecutor(1) as thread:
        yield batches()


def _arrays(*columns: str) -> str:
    """Returns the SQL that gives each column as one JSON array, which is read faster than rows."""
    return ", ".join(f"json_group_array({column})" for column in columns)


def _participants(database: sqlite3.Connection) -> dict[str, _Participant]:
    columns = {name for _, name, *_ in database.execute("PRAGMA table_info(level)")}
    position = "levelPosition, " if "levelPosition" in columns else ""
    rows = defaultdict(list)
    for pseudonym, phase, name, fewest in database.execute(
        "SELECT pseudonym, name, fileName, minSwitchClicks FROM level "
        "JOIN phase ON phase.id = phaseID WHERE type = 'level' AND level.timeLoaded > 0 "
        f"ORDER BY phaseID, {position}level.id"
    ):
        count = fewest if isinstance(fewest, int) and fewest >= 0 else None
        rows[pseudonym].append(_LevelRow(str(phase), str(name), count))
    people = database.execute(
        "SELECT pseudonym, [group], isDebug, startedFinal, abs(lastConnection - ?) < ? "
        "FROM participant",
        (time.time() * 1000, STILL_THERE_MS),
    )
    return {
        name: _Participant(
            str(name), str(group), bool(debug), bool(final), bool(there), iter(rows[name])
        )
        for name, group, debug, final, there in people
    }


def _button(name: str) -> _Event | None:
    if name in _TOOLS:
        return record.TOOL, (), _TOOLS[name]
    return (_BUTTONS[name], (), "") if name in _BUTTONS else None


_DETAILS: dict[str, tuple[tuple[str, ...], Callable[..., _Event | None]]] = {
    "event_chronograph WHERE operation = 'load'": (
        ("timerType", "timerName", "annex"),
        lambda type_, name, annex: (_LOAD, (type_, name), annex),
    ),
    "event_chronograph WHERE operation = 'start' AND timerType = 'level' "
    "OR operation = 'stop' AND timerType = 'countdown'": (
        ("operation",),
        lambda operation: (_START if operation == "start" else record.TIME_OUT, (), ""),
    ),
    "event_click WHERE object NOT IN ('SWITCH', 'CONFIRM')": (("object",), _button),
    "event_click_switch": (("switchID",), lambda i: (record.CLICK, (record.switch_part(i),), "")),
    "event_click_confirm": (
        ("user",),
        lambda user: (record.AUTO_CONFIRM if user == "0" else _CONFIRM, (), ""),
    ),
    "event_qualified WHERE NOT qualified": (("qualified",), lambda _: (_UNQUALIFIED, (), "")),
    "event_draw": (("tool",), lambda tool: (_STROKES[tool], (), "") if tool in _STROKES else None),
    "event_popup": (
        ("dialogName", "action"),
        lambda name, on: (record.CLOSE_POP_UP if on == "0" else record.POP_UP, (), name),
    ),
    "event_group_assignment": (("[group]",), lambda group: (_ASSIGN, (), group)),
}
"""For the rows of each table of details: the columns to read, and the event that they make."""


def _details(
    database: sqlite3.Connection, checkpoint: Checkpoint, progress: ShareDone
) -> dict[int, _Event | None]:
    """Returns the events that matter, by id. Equal ones are one object."""
    details: dict[int, _Event | None] = {}

    def fetch(rows: str) -> Any:
        texts = (f"ifnull(CAST({column} AS TEXT), '')" for column in _DETAILS[rows][0])
        return database.execute(f"SELECT {_arrays('id', *texts)} FROM {rows}").fetchone()

    with ThreadPoolExecutor(1) as thread:
        answers = zip(thread.map(fetch, _DETAILS), _DETAILS.values(), strict=True)
        for done, (arrays, (_, decode)) in enumerate(answers):
            checkpoint()
            progress(0.4 * done / len(_DETAILS))
            ids, *values = map(json.loads, arrays)
            details.update(zip(ids, map(cache(decode), *values), strict=True))

    outputs = ("s_switch", "s_bulb", "s_danger", "s_not", "s_and", "s_or")
    joined = ", ".join(f"ifnull({column}, 'null')" for column in outputs)
    [(last,)] = database.execute("SELECT max(id) FROM level_state")
    text = f"printf('[%d{',%s' * len(outputs)}]', iif(solved, 1, 0), {joined})"
    with_state = cache(_with_state)
    done = 0
    with _batches(database, "level_state", text, "CAST(levelEvent_id AS INTEGER)") as batches:
        for states, ids in batches:
            checkpoint()
            progress(0.4 + 0.6 * (done := done + len(ids)) / max(last, done))
            events = map(with_state, map(details.get, ids), states)
            details.update(zip(ids, events, strict=True))
    return details


def _with_state(event: _Event | None, state: str) -> _Event | None:
    return event and (*event[:2], state)


def says_solved(move: Move) -> bool:
    """Tells whether the game logged a click or a Confirm as solved."""
    return move.data.startswith("[1")


def _begin(person: _Participant, id_: int, load: _Event) -> None:
    _, (type_, timer), annex = load
    person.events, person.load = [], None
    if type_ == "phase" and person.way:
        person.way[-1][1].append(timer)
    elif type_ == "level":
        row = next(person.rows, None)
        # The timer has the phase and the name, less its extension. It counts if rows were deleted.
        if not row or timer != f"{row.phase}/{_logged_name(row.name)}":
            phase, _, name = timer.partition("/")
            row = _LevelRow(phase, name, None)
        person.load = id_, row, annex, person.group


@lru_cache(maxsize=1024)
def _logged_name(name: str) -> str:
    return name.strip().removesuffix(".txt").strip().strip(".")


def _finish(person: _Participant, is_running: bool) -> LoggedPlay | None:
    """Makes a play of the events since the last load, if that was of a level that was shown."""
    if not person.load:
        return None
    order, row, annex, group = person.load
    actions = [event[0] for event, _ in person.events]
    if _START not in actions:
        return None
    began = person.events[actions.index(_START)][1]
    began = began or next((at for _, at in person.events if at), 0)
    has_failed = _UNQUALIFIED in actions

    moves: list[Move] = []
    ending = passed_at = None
    seconds, has_started = 0.0, False
    power_clicks = 0  # How many SIMULATE events it takes to close the power view.
    for (action, parts, data), at in person.events:
        if at:
            seconds = (at - began) / 1000 if at > began else 0.0
        if action == record.CLICK:
            power_clicks = 0
        elif action == _START:
            if not has_started:
                has_started = True
                continue
            action, power_clicks = record.RELOAD, 0
        elif action == _CONFIRM:
            is_over = data.startswith("[1")
            if is_over and not ending:
                ending = record.FAILED if has_failed else record.SOLVED, seconds
            # The Confirm that fails a qualification is logged as solved.
            action = record.SOLVED if is_over and not has_failed else record.WRONG
            # A wrong one opens the power view, which only a qualification logs.
            power_clicks = 2 if row.phase == phases.QUALI else 1
        elif action == record.SIMULATE:
            if power_clicks == 2:
                power_clicks = 1
                continue
            action, power_clicks = (record.GO_ON, 0) if power_clicks else (action, 1)
        elif action == record.CONTINUE:
            passed_at = passed_at or seconds
        elif action == _UNQUALIFIED:
            continue
        elif action in _ENDINGS and not ending:
            ending = _ENDINGS[action], seconds
        moves.append(_new_move(Move, (seconds, action, parts, data)))

    outcome, seconds = ending or (record.ABANDONED, seconds)
    is_running = is_running and not ending and passed_at is None
    play = Play(
        row.name,
        "",
        moves=moves,
        outcome=outcome,
        seconds=seconds,
        participant=person.pseudonym,
        group=group,
        phase=row.phase,
        is_debug=person.is_debug,
        is_running=is_running,
    )
    return LoggedPlay(play, order, annex, row.fewest_clicks, None if ending else passed_at)


def _visits(database: sqlite3.Connection, people: dict[str, _Participant]) -> Iterator[Visit]:
    rows = database.execute("SELECT pseudonym, name FROM phase ORDER BY id")
    entered = group_pairs((pseudonym, str(phase)) for pseudonym, phase in rows)
    for key, person in people.items():
        # Without logging there are no events, but the phases are stored all the same.
        *earlier, (group, names) = person.way or [(person.group, entered[key])]
        if person.has_finished:  # The study's time limit leads there from any phase.
            names = [*names, phases.FINAL]
        name, debug = person.pseudonym, person.is_debug
        for other, passed in earlier:
            yield Visit(name, other, tuple(dict.fromkeys(passed)), False, is_debug=debug)
        last = names[-1] if names else ""
        has_left = last not in phases.ENDINGS and not person.is_there
        yield Visit(name, group, tuple(dict.fromkeys(names)), has_left, last, debug)
