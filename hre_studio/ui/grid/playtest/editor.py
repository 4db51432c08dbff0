"""The playtest of a grid, which is the player's screen."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from hre_studio import formats
from hre_studio.core.fields import PropertySheet
from hre_studio.core.wording import counted
from hre_studio.grid.editing.player_rules import as_player, own_cells, with_board, with_solution
from hre_studio.grid.model import format
from hre_studio.grid.model.level import Cell, Level, Place
from hre_studio.grid.packs import rules
from hre_studio.grid.packs.edits import id_from
from hre_studio.grid.packs.guide import parts_in
from hre_studio.grid.packs.solution_code import Solution
from hre_studio.grid.proof.smallest import is_smallest
from hre_studio.grid.simulation.goals import Expectation
from hre_studio.grid.simulation.verdict import Outcome, Verdict
from hre_studio.results.grids import change_between
from hre_studio.results.record import ABANDONED
from hre_studio.ui.editor.document import Document
from hre_studio.ui.editor.play_options import PlayItem
from hre_studio.ui.editor.recorder import Recorder
from hre_studio.ui.editor.services import Services
from hre_studio.ui.editor.tools import SELECT, Edit, Tool
from hre_studio.ui.grid.design import toolbox
from hre_studio.ui.grid.design.board_editor import BoardEditor
from hre_studio.ui.grid.design.gestures import BoardEdit
from hre_studio.ui.grid.playtest.code_dialog import copy_code
from hre_studio.ui.grid.playtest.guide import PartGuidePanel
from hre_studio.ui.grid.playtest.progress import LevelProgress, in_words
from hre_studio.ui.grid.playtest.screen import GameScreen
from hre_studio.ui.grid.playtest.win import Win
from hre_studio.ui.grid.solving.hints import Hints
from hre_studio.ui.jobs.worker import Latest
from hre_studio.ui.widgets.commands import Handlers

_LONGEST_PAUSE = 300
"""In seconds. Of a longer time without a move, only this much counts as played."""


class PackPlace(NamedTuple):
    """What a pack decides about one of its levels."""

    id: str
    chapter: str
    hints: Mapping[Place, Cell] | None
    """The cells that hints may reveal, in order. None is any, as for the designer."""
    progress_key: str
    handlers: Handlers
    """The commands of the game as a whole."""

    @staticmethod
    def alone(item: PlayItem) -> "PackPlace":
        id_ = id_from(formats.split_name(Path(item.name))[0])
        return PackPlace(id_, "", None if item.is_designers else {}, item.progress_key, {})


class GridPlaytest(BoardEditor):
    """Lets a player build around the locked cells, within the stock, and records the attempt."""

    is_designer = False
    is_game = True

    def __init__(
        self, level: Level, services: Services, item: PlayItem, place: PackPlace | None = None
    ) -> None:
        self._item, self._place = item, (place := place or PackPlace.alone(item))
        self.progress = LevelProgress(services.records, place.progress_key, level)
        stored = self.progress.board
        super().__init__(Document(with_board(level, stored)), services)
        self.view.fit_at_most = 2
        self._recorded, self._judged = self.level, Level()
        self._recorder = Recorder(services.records, item, format.dumps(self.level))
        self._moved_at = time.monotonic()
        self._lost = len(stored) - len(own_cells(self.level))
        self._edited_at: int | None = None
        self._shown_verdict: Verdict | None = None
        self._won: Level | None = None
        self.par: rules.Score | None = None
        self.hints = Hints(self, level, self._hint_given, place.hints, self.progress.stored.hints)
        self._parts = parts_in(level)
        guide = PartGuidePanel(services, self._parts, item.player)
        self.screen = screen = GameScreen(self, guide, self._run)
        self.runner.frame_ready.connect(self._judge)
        self.runner.changed.connect(screen.show_run)
        self.document.changed.connect(self._edited)
        self.document.history.indexChanged.connect(self._show_state)
        self.tools_changed.connect(screen.parts.refresh)
        self.refreshed.connect(screen.parts.refresh)
        screen.win.dismissed.connect(self.surface.setFocus)
        self._scoring = Latest(services.checks, until=self.closed)
        self._proving = Latest(services.tasks, until=self.closed)
        self._scoring.submit(partial(rules.score, level), partial(self._take_par, level))

    def build_page(self) -> QWidget:
        item, screen = self._item, self.screen
        number = f"Level {item.number} of {item.of}" if item.of > 1 else ""
        where = " \N{MIDDLE DOT} ".join(filter(None, (number, self._place.chapter)))
        screen.place.show_text(where.upper())
        screen.place.setVisible(bool(where))
        screen.title.show_text(self.level.title or formats.split_name(Path(item.name))[0])
        if screen.guide.new_parts:
            screen.guide.explain(screen.guide.new_parts[0])
        self.fit()
        self.redraw()
        self.hints.draw()
        self._show_state()
        return screen

    def tools(self) -> Sequence[Tool]:
        """Leaves out the designer's stamps."""
        return self.own_tools()

    def own_tools(self) -> Sequence[Tool]:
        return toolbox.player_tools(self.level, self.channel)

    def validate(self, edit: Edit[Level]) -> Edit[Level]:
        return replace(
            edit, level=as_player(self.level, edit.level, strict=not isinstance(edit, BoardEdit))
        )

    def handlers(self) -> Handlers:
        handlers = super().handlers() | self._place.handlers
        handlers.pop("keep-stamp", None)
        handlers["explain-part"] = self._explain_part
        handlers["toggle-timeline"] = partial(self.command_wanted.emit, "show-timeline")
        verdict, is_won = self.runner.verdict, self._won is self.level
        if verdict and not self.runner.is_playing:
            handlers["play"] = self._run_again
        if self.level.has_goal and self.hints.left != 0 and not is_won:
            handlers["hint"] = self.hints.give
        cells = own_cells(self.level)
        if (adopt := self._item.adopt) and cells and is_won:
            handlers["adopt-board"] = lambda: adopt(lambda level: with_solution(level, cells))
        if self._item.next_level and is_won:
            handlers["next-level"] = self._item.next_level
        best = self.progress.best
        board = cells if is_won else best.board if best and best.is_current else None
        if board is not None:
            handlers["copy-code"] = partial(self._copy_code, board)
        return handlers

    def properties(self) -> PropertySheet[Level]:
        if not self.selection:
            return PropertySheet("", note="Select a cell to see its properties.")
        sheet = super().properties()
        if any(self.level.at(place).locked for place in self.places()):
            sheet = PropertySheet(sheet.title, note="Locked cells belong to the puzzle.")
        notes = map(self.level.notes.get, self.places())
        return replace(sheet, note="\n".join(filter(None, (*notes, sheet.note))))

    def suspend(self) -> None:
        super().suspend()
        if self.progress.is_begun and self._won is not self.level:
            self._count_time()

    def close(self) -> None:
        self._recorder.leave()
        self.screen.guide.stop()
        self.screen.win.dismiss()
        super().close()

    def _run(self, id_: str) -> None:
        """Runs a button's command. Those of the Timeline belong to the window."""
        if id_ == "keep-building":
            self.screen.win.dismiss()
        elif handler := self.commands().get(id_):
            handler()
        else:
            self.command_wanted.emit(id_)

    def _run_again(self) -> None:
        self._won = None  # So that the run ends in its win again.
        self.runner.seek(0)
        self.runner.play()

    def _explain_part(self) -> None:
        """Explains the part that is pointed at, selected or in hand, or closes the guide."""
        guide, cells = self.screen.guide, map(self.level.at, self.targets())
        meant = [part for c in cells for part in (["wall"] if c.is_wall else c.stock_items)]
        wanted = next((part for part in (*meant, self.tool_id) if part in self._parts), None)
        if guide.isHidden() or wanted not in (None, guide.part):
            guide.explain(wanted or guide.part or self._parts[0])
        else:
            guide.dismiss()

    def _copy_code(self, board: Mapping[Place, Cell]) -> None:
        solution = Solution(self._place.id, rules.fingerprint(self.level), board)
        if copy_code(self.view, solution):
            self.say("Copied the code.")

    def _take_par(self, level: Level, par: rules.Score | None) -> None:
        self.par = par
        if par:
            self.hints.know(level)
        if self._lost:
            self.say(f"The level has changed: your board lost {counted(self._lost, 'cell')}.")
        self._judge()
        self._show_state()

    def _hint_given(self) -> None:
        self._record("hint")
        self.progress.keep_hints(len(self.hints.revealed))
        self._show_state()

    def _edited(self) -> None:
        level, self._edited_at = self.level, self.runner.position
        self._record("edit", *change_between(self._recorded, level))
        self._recorded = level
        self.hints.draw()
        self.progress.keep_board(level)
        if (tool := self.tool()) and tool.exhausted:
            self.take_tool(SELECT)
        if self._shown_verdict:  # That run is over, so the new board starts afresh.
            self.runner.seek(0)
        self._judge()

    def _count_time(self) -> None:
        before, self._moved_at = self._moved_at, time.monotonic()
        self.progress.add_time(min(self._moved_at - before, _LONGEST_PAUSE))

    def _record(
        self, action: str, parts: Sequence[str] = (), data: str = "", ticks: int | str = ""
    ) -> None:
        """Records a move. A win ends the attempt, and the next move begins another."""
        facts = {
            "cells": len(own_cells(self.level)),
            "ticks": ticks,
            "hints": len(self.hints.revealed),
        }
        self._recorder.add(
            action, facts, parts, data, action if action == Outcome.SOLVED else ABANDONED
        )
        self._count_time()
        if action == Outcome.SOLVED:
            self._recorder = Recorder(self.services.records, self._item, format.dumps(self.level))

    def _judge(self) -> None:
        """Records and shows the verdict, as the run reaches it. A win waits until par is known."""
        level, verdict = self.level, self.runner.verdict
        is_win = bool(verdict and verdict.is_solved)
        if self.runner.position != self._edited_at:
            self._edited_at = None
        if is_win and self._scoring.is_busy:
            return
        # A failure that an edit lays bare at the paused tick is no run of the player's.
        if verdict and (is_win or self._edited_at is None) and self._judged is not level:
            self._judged = level
            self._record(verdict.outcome.value, ticks=verdict.tick)
            self.progress.keep_run(level)
        if verdict == self._shown_verdict:
            return
        self._shown_verdict, screen = verdict, self.screen
        loss = None if is_win else verdict
        screen.show_failure(loss, self._expectation(loss) if loss else None)
        if verdict and is_win and self._won is not level:
            self._win(sum(each.tick for each in self.runner.verdicts or [verdict]))
        elif not is_win:
            screen.win.dismiss()
        self._show_state()

    def _expectation(self, verdict: Verdict) -> Expectation | None:
        history = self.runner.history
        if history and history.goal and history.verdict == verdict and not verdict.is_over_stock:
            return history.goal.expectation(history.state(verdict.tick))
        return None

    def _win(self, ticks: int) -> None:
        self._won, screen = self.level, self.screen
        win = Win(rules.score_of(own_cells(self.level), ticks), self.par, self.progress.best)
        self.progress.keep_win(self.level, win.score, win.par)
        screen.guide.dismiss()
        self._show_state()
        screen.win.celebrate(win)
        self._proving.cancel()
        if win.par and win.score.cells == win.par.cells:
            self._proving.submit(
                partial(is_smallest, self.level, win.par.cells),
                lambda is_proved: screen.win.describe(win._replace(is_par_smallest=is_proved)),
            )
        buttons = screen.win_buttons
        buttons["keep-building" if buttons["next-level"].isHidden() else "next-level"].setFocus()

    def _show_state(self) -> None:
        screen, best = self.screen, self.progress.best
        screen.offer(self.commands())
        screen.show_hints_left(self.hints.left)
        screen.show_run()
        screen.stars.setVisible(self.level.has_goal)
        screen.stars.show_stars(0 if self._scoring.is_busy else self.progress.stars(self.par))
        earlier = "" if not best or best.is_current else ", on an earlier version"
        screen.best.setText(f"Your best: {in_words(best.score)}{earlier}" if best else "")
        self.commands_changed.emit()
