"""Holds the plays from ReverSim's database against the level files, which may have changed.

With each click the game logs the output of every switch, plain gate and objective. A play gets
its level only if the file gives just those outputs.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache

from hre_studio.circuit.model import format
from hre_studio.circuit.model.graph import reach
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Type
from hre_studio.circuit.simulation.engine import closed_at_start, simulate
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.files import read_regular
from hre_studio.core.problems import LevelError
from hre_studio.results import record
from hre_studio.results.circuits import FEWEST, START, PlayedCircuit
from hre_studio.results.record import Move, Play
from hre_studio.results.sources.reversim_log import LoggedPlay, says_solved
from hre_studio.study.lists.folder import FileFinder

_LOGGED_TYPES = Type.SWITCH, Type.BULB, Type.SIGN, Type.INVERTER, Type.AND, Type.OR
_WITH_OUTPUTS = frozenset((record.CLICK, record.WRONG, record.SOLVED, record.AUTO_CONFIRM))
_Claim = tuple[str, int]
"""What a play can bear out or contradict: the `outputs` or `fewest` clicks of a setting."""


def with_level(
    logged: Sequence[LoggedPlay], finder: FileFinder | None, encoding: str, checkpoint: Checkpoint
) -> list[Play]:
    """Completes the plays of one level, which are in the order of their start."""
    level = _read(finder, logged[0].play.name, encoding)
    if isinstance(level, str):
        return [_without_level(each, level) for each in logged]
    matcher = _Matcher(level, checkpoint)
    plays, refuted, first = [], set(), 0
    for index, each in enumerate(logged):
        if not index % 100:
            checkpoint()
        play, contradicted = matcher.match(each)
        plays.append(play)
        if contradicted:
            refuted |= contradicted
            first = index + 1
    # A play with few clicks fits any version. So after one that does not fit, the file counts
    # only from the first play that bears out what an earlier one has contradicted.
    while refuted and first < len(plays):
        if not refuted.isdisjoint(matcher.claims(plays[first], logged[first])):
            break
        first += 1
    return [_without_level(each, record.CHANGED) for each in logged[:first]] + plays[first:]


def _read(finder: FileFinder | None, name: str, encoding: str) -> Level | str:
    """Returns the level, or why there is none."""
    if not finder or not (file := finder.file(name) or finder.file(finder.respelt(name) or name)):
        return record.MISSING
    try:
        level = format.from_bytes(read_regular(file), encoding)
    except (OSError, LevelError):
        return record.UNREADABLE
    return level if format.is_level(level) else record.UNREADABLE


def _without_level(logged: LoggedPlay, fault: str) -> Play:
    facts = {} if logged.fewest_clicks is None else {FEWEST: logged.fewest_clicks}
    play = logged.play._replace(level_fault=fault, facts=facts)
    if logged.passed_at is None:
        return play
    wins = (m.seconds for m in play.moves if m.action == record.CLICK and says_solved(m))
    return play._replace(outcome=record.SOLVED, seconds=next(wins, 0.0))


class _Matcher:
    """Replays logged plays on one level, and compares the outputs."""

    def __init__(self, level: Level, checkpoint: Checkpoint) -> None:
        self._level, self._text = level, format.dumps(level)
        self._circuit = PlayedCircuit(level, checkpoint)
        # The game computes from the objectives backwards. What feeds none stays at 0.
        self._computed = reach(level.objectives, level.sources)
        self._agrees, self._start = cache(self._has_outputs), cache(self._rolled)

    def match(self, logged: LoggedPlay) -> tuple[Play, set[_Claim]]:
        """Returns the play on this level, and what it contradicts."""
        circuit, bit_of, agrees = self._circuit, self._circuit.bit_of_part, self._agrees
        start, facts, is_possible = self._start(logged.annex)
        contradicted: set[_Claim] = set() if is_possible else {("outputs", start)}
        setting, has_clicked, moves = start, False, logged.play.moves
        for index, (seconds, action, parts, data) in enumerate(logged.play.moves):
            if parts:
                setting, has_clicked = setting ^ bit_of.get(parts[0], 0), True
            if action in _WITH_OUTPUTS:
                if not agrees(setting, data):
                    contradicted.add(("outputs", setting))
            elif action == record.RELOAD and has_clicked:
                # The server restores outputs, so a closed switch without power comes back open.
                opened = sorted(circuit.closed(setting) - self._powered(setting))
                setting ^= circuit.setting_of(opened)
                reload = Move(seconds, action, tuple(map(record.switch_part, opened)))
                moves = [*moves[:index], reload, *moves[index + 1 :]]
        if (counted := logged.fewest_clicks) is not None:
            if (fewest := circuit.fewest_clicks(start)) is None:
                facts = {**facts, FEWEST: counted}
            elif fewest != counted:
                contradicted.add(("fewest", start))
        # `_replace` takes twice as long, which counts for a large study.
        play = Play(logged.play.name, self._text, facts, moves, *logged.play[4:])
        if logged.passed_at is not None:
            won = circuit.first_win(play)
            # Only the browser's console leads on from a level that was never right.
            outcome = record.SKIPPED if won is None else record.SOLVED
            play = play._replace(outcome=outcome, seconds=logged.passed_at if won is None else won)
        return play, contradicted

    def claims(self, play: Play, logged: LoggedPlay) -> Iterator[_Claim]:
        if logged.fewest_clicks is not None:
            yield "fewest", self._circuit.start_of(play)
        for move, setting in zip(play.moves, self._circuit.settings(play), strict=True):
            if move.action in _WITH_OUTPUTS:
                yield "outputs", setting

    def _rolled(self, annex: str) -> tuple[int, dict[str, int | str], bool]:
        """Returns the start, the same as a fact, and whether the level has the rolled switches."""
        roll = _parsed(annex)
        roll = roll.get("randSwitches") if isinstance(roll, dict) else None
        roll = roll if isinstance(roll, dict) else {}
        usual, switches = closed_at_start(self._level), self._level.switches
        closed = [id_ for id_ in switches if roll.get(str(id_), id_ in usual)]
        facts: dict[str, int | str] = {START: " ".join(map(str, closed))}
        return self._circuit.setting_of(closed), facts, roll.keys() <= set(map(str, switches))

    def _powered(self, setting: int) -> frozenset[int]:
        return simulate(self._level, self._circuit.closed(setting)).powered & self._computed

    def _has_outputs(self, setting: int, state: str) -> bool:
        powered, elements = self._powered(setting), self._level.elements.values()
        expected = [
            {str(e.id): int(e.id in powered) for e in elements if e.type == type_}
            for type_ in _LOGGED_TYPES
        ]
        logged = _parsed(state)
        return isinstance(logged, list) and [each or {} for each in logged[1:]] == expected


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
