"""Reads the results files and solution codes that players send back, and judges their boards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hre_studio import formats
from hre_studio.core import stores
from hre_studio.core.cancel import Checkpoint, ShareDone
from hre_studio.core.files import decode, read_regular
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.core.wording import counted, quoted
from hre_studio.grid.editing.edits import puzzle
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model import format
from hre_studio.grid.model.level import Level
from hre_studio.grid.packs import results_file, rules
from hre_studio.grid.packs.game import Game, GameLevel
from hre_studio.grid.packs.results_file import Board, LevelResult, PlayerResults
from hre_studio.grid.packs.rules import Score
from hre_studio.grid.packs.solution_code import read_codes, write_code
from hre_studio.grid.simulation.verdict import Outcome, over_stock_message
from hre_studio.results import record
from hre_studio.results.grids import BoardKey, PlayedGrid, change_between
from hre_studio.results.record import CODES, Move, Play, Recording, Visit
from hre_studio.results.sources.games import GameFinder

_REFUSED = "refused"


class SentResults(NamedTuple):
    """What one file or code holds, and the game that it is for."""

    origin: str
    results: PlayerResults
    game: Game

    @property
    def is_code(self) -> bool:
        return not self.results.pack


def read_sent(source: Path | str, finder: GameFinder) -> list[SentResults]:
    """Reads a file, or the codes in a text. Raises `LevelError` or `OSError`."""
    file = source if isinstance(source, Path) else None
    if file and formats.of_results(file) is not formats.SOLUTION_CODES:
        read = [results_file.from_bytes(read_regular(file))]
    else:
        text = decode(read_regular(file)) if file else str(source)
        read = [
            PlayerResults(
                "",
                f"code {stores.fingerprint(write_code(code))[:8]}",
                (LevelResult(code.level, code.puzzle, code.cells, code.cells),),
            )
            for code in read_codes(text)
        ]
    sent = []
    for results in read:
        if not (game := finder.find(results.pack, {each.puzzle for each in results.levels}, file)):
            name = results.title or results.pack or results.levels[0].id
            what = "game" if results.pack else "level"
            message = (
                f"The {what} {quoted(name)} is not found as it was played, so nothing can be "
                "judged. Name its pack with --levels, or with Results > Choose Study or Levels."
            )
            raise LevelError.single("missing-level", message)
        sent.append(SentResults(file.name if file else "A code", results, game))
    return sent


class _Judged(NamedTuple):
    """What the engine makes of one board."""

    level: Level | None
    """None if the board breaks the locks."""
    action: str
    reason: str
    score: Score | None = None


@dataclass
class _Player:
    """One player's latest result in each level of one game."""

    sent: SentResults
    levels: dict[str, tuple[str, LevelResult]] = field(default_factory=dict)
    """By the level's id, each with its origin."""


def read_players(
    everything: Sequence[SentResults], checkpoint: Checkpoint, progress: ShareDone
) -> Recording:
    """Makes a play of each level in which a player did anything. Later files replace earlier."""
    players: dict[tuple[str, str], _Player] = {}
    names: dict[str, str] = {}
    unknown: Counter[str] = Counter()
    for sent in sorted(everything, key=lambda sent: sent.results.saved):
        results, game = sent.results, sent.game
        player = players.setdefault((results.player, game.pack.id), _Player(sent))
        names[results.player] = results.name or names.get(results.player, "")
        for result in results.levels:
            level = game.find(result.id, result.puzzle)
            # In another game the same id means nothing.
            if not level or (level.puzzle != result.puzzle and game.pack.id != results.pack):
                unknown[result.id] += 1
            elif level.level.has_goal:
                player.levels[level.entry.id] = sent.origin, result
    judge = _Judge(checkpoint)
    has_many_games = len({game for _, game in players}) > 1
    plays, visits = [], []
    for done, ((id_, _), player) in enumerate(players.items()):
        progress(done / len(players))
        pack = player.sent.game.pack
        who = f"{names[id_]} ({id_})" if names[id_] else id_
        group = CODES if player.sent.is_code else (pack.title or pack.id) * has_many_games
        own = [play._replace(participant=who, group=group) for play in judge.plays(player)]
        won = {play.name for play in own if play.outcome == record.SOLVED}
        is_through = won >= player.sent.game.levels.keys() - player.sent.game.goalless
        phases = () if player.sent.is_code else tuple(dict.fromkeys(p.phase for p in own))
        has_left, last = not (is_through or player.sent.is_code), phases[-1] if phases else ""
        visits.append(Visit(who, group, phases, has_left, last))
        plays += own
    notes = list(judge.notes()) + [
        f"{id_} is missing or unreadable: {counted(count, 'play is', 'plays are')} left out."
        for id_, count in unknown.items()
    ]
    games = {player.sent.game.pack.id: player.sent.game for player in players.values()}
    levels = (level for game in games.values() for level in game.levels.values())
    designs = {judge.start(each)[1]: PlayedGrid(each.level, each.par) for each in levels}
    title = ", ".join(game.pack.title or game.pack.id for game in games.values())
    return Recording(plays, visits, notes, designs, title)


class _Judge:
    """Runs each board once, and turns results into plays."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        self._judged: dict[tuple[str, BoardKey], _Judged] = {}
        self._starts: dict[Path, tuple[Level, str]] = {}
        self._false_claims: list[str] = []
        self._outdated: dict[str, list[bool]] = {}
        """For each level that has changed, whether each play of an earlier version still wins."""

    def start(self, level: GameLevel) -> tuple[Level, str]:
        """Returns the puzzle and its text."""
        if level.path not in self._starts:
            self._starts[level.path] = (bare := puzzle(level.level)), format.dumps(bare)
        return self._starts[level.path]

    def notes(self) -> Iterator[str]:
        yield from self._false_claims
        for name, wins in self._outdated.items():
            yield (
                f"{name} has changed since {counted(len(wins), 'play')}: {sum(wins):,} with a "
                f"board that still wins kept, and {wins.count(False):,} left out."
            )

    def plays(self, player: _Player) -> Iterator[Play]:
        game = player.sent.game
        for index, chapter in enumerate(game.pack.chapters):
            for entry in chapter.levels:
                if entry.id not in player.levels:
                    continue
                (origin, result), level = player.levels[entry.id], game.levels[entry.id]
                play = self._play(level, result, is_code=player.sent.is_code)
                is_won = play.outcome == record.SOLVED
                if result.puzzle not in ("", level.puzzle):
                    self._outdated.setdefault(entry.id, []).append(is_won)
                    if not is_won:
                        continue
                elif result.best is not None and not (best := self._run(level, result.best)).score:
                    claim = f"{origin} claims a win in {entry.id} that is none. {best.reason}"
                    self._false_claims.append(claim)
                yield play._replace(phase=game.pack.chapter_title(index))

    def _play(self, level: GameLevel, result: LevelResult, *, is_code: bool) -> Play:
        runs = [(each.seconds, self._run(level, each.board)) for each in result.attempts]
        end = max([result.seconds, *(seconds for seconds, _ in runs)])
        # The best win may be older than the attempts that were kept, and has no time of its own.
        if result.best is not None:
            best = self._run(level, result.best)
            if all(best is not judged for _, judged in runs):
                runs.append((end, best))
        last = self._run(level, result.board)
        if result.board and (not runs or runs[-1][1] is not last):
            is_draft = last.level and not last.score
            runs.append((end, last._replace(action="edit") if is_draft else last))
        board, text = self.start(level)
        moves = []
        for seconds, judged in runs:
            before, board = board, judged.level or board
            moves.append(Move(seconds, judged.action, *change_between(before, board)))
        wins = [(seconds, judged.score) for seconds, judged in runs if judged.score]
        facts: dict[str, int | str] = {"cells": len(own_cells(board))}
        if wins:
            score = min((score for _, score in wins), key=lambda s: rules.rank(s, level.par))
            facts = {**score._asdict(), "stars": rules.stars(score, level.par)}
        if not is_code:
            facts |= {"runs": result.runs, "hints": result.hints}
        lost = record.ABANDONED if result.best is None else record.FAILED
        outcome, seconds = (record.SOLVED, wins[0][0]) if wins else (lost, end)
        return Play(level.entry.id, text, facts, moves, outcome, seconds, is_timed=not is_code)

    def _run(self, level: GameLevel, board: Board) -> _Judged:
        key = self.start(level)[1], frozenset(board.items())
        if key not in self._judged:
            self._checkpoint()
            self._judged[key] = _judge(level.level, board, self._checkpoint)
        return self._judged[key]


def _judge(level: Level, board: Board, checkpoint: Checkpoint) -> _Judged:
    try:
        filled = rules.with_exact_board(level, board)
    except Refusal as refusal:
        return _Judged(None, _REFUSED, str(refusal))
    if item := next(iter(filled.over_stock), None):  # It cannot win, and its run may be long.
        return _Judged(filled, Outcome.FAILED.value, over_stock_message(filled, item))
    verdict, score = rules.judge(filled, checkpoint)
    assert verdict
    return _Judged(filled, verdict.outcome.value, f"{verdict.headline}.", score)
